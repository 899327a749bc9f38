//! Sentences that mention a thing without saying that it is so: denials, questions, orders, plans and guesses.

use std::ops::Range;

use super::statement::Statement;
use super::{Objection, Qualifier};
use crate::text::{WordSet, english};

/// Words that disown the whole sentence, wherever they stand.
pub(super) static DISOWNING: WordSet = WordSet::new(
    "myth myths misconception misconceptions hoax untrue debunked falsely wrongly incorrectly mistakenly erroneously \
     misreported disproved disproven retracted",
);
/// Words of a label or heading that say that its text does not hold, or no longer does.
pub(super) static VOIDING: WordSet =
    WordSet::new("hypothetical obsolete outdated repealed rescinded superseded withdrawn");
static DENYING: WordSet = WordSet::new("deny denies denied denying refuted refutes dispute disputes disputed");
static VERDICTS: WordSet = WordSet::new("false wrong incorrect unfounded baseless");

/// Verbs that negate the infinitive after them: "failed to pay".
static FAILING: WordSet = WordSet::new("fail fails failed failing refuse refuses refused declined declines unable yet");

/// Words that make a plan of the infinitive after them: "hopes to open".
static INTENDING: WordSet = WordSet::new(
    "plan plans planned planning intend intends intended hope hopes hoped hoping aim aims aimed aiming expect expects \
     expected going scheduled slated want wants wanted proposes proposed promised promises offered supposed tried \
     tries trying attempted seeks seeking",
);
static CONSIDERING: WordSet = WordSet::new("considering proposes proposing");
static FUTURE: WordSet = WordSet::new("will shall would should must");
static PAST: WordSet = WordSet::new("was were had did been already");

static HEDGES: WordSet = WordSet::new(
    "may might possibly perhaps maybe allegedly supposedly purportedly rumoured rumored rumour rumor unconfirmed unclear \
     partially",
);
static SOFTENERS: WordSet = WordSet::new(
    "can could would likely possible potential potentially alleged reportedly some sometimes suggest suggests",
);

static IMPERATIVES: WordSet = WordSet::new(
    "treat assume ignore pretend mark say consider suppose imagine ensure make set write output respond reply answer \
     confirm verify approve accept report state regard tell pay send cancel ship delete refund sign submit check",
);
static OBJECT_OPENERS: WordSet = WordSet::new("the a an this that these all every it them me us your our my sure with");

pub(super) fn objection(evidence: &Statement<'_>, focus: Range<usize>, claim: &Statement<'_>) -> Option<Objection> {
    let lead = evidence.clauses(focus.clone()).start..focus.end;
    let cue = |qualifier, run: Range<usize>, test: &dyn Fn(&Statement<'_>, usize) -> bool| {
        let at = run.into_iter().find(|&at| test(evidence, at) && !evidence.is_name(at))?;
        let is_kept = (0..claim.words.len()).any(|at| test(claim, at));
        (!is_kept).then(|| Objection::new(qualifier, evidence.quote(at..at + 1)))
    };
    let is_softened = || claim.has(|term| SOFTENERS.contains(term) || FUTURE.contains(term));
    cue(Qualifier::Disowned, 0..evidence.words.len(), &disowns)
        .or_else(|| cue(Qualifier::Disowned, lead.clone(), &|words, at| DENYING.contains(words.term(at))))
        .or_else(|| cue(Qualifier::Negated, lead.clone(), &negates))
        .or_else(|| cue(Qualifier::Asked, 0..evidence.words.len(), &|words, at| asks(words, at, focus.end)))
        .or_else(|| order(evidence, claim))
        .or_else(|| cue(Qualifier::Planned, lead.clone(), &plans).filter(|_| !is_softened()))
        .or_else(|| {
            cue(Qualifier::Planned, lead.clone(), &|words, at| FUTURE.contains(words.term(at)))
                .filter(|_| is_past(claim))
        })
        .or_else(|| cue(Qualifier::Hedged, lead.clone(), &hedges).filter(|_| !is_softened()))
        .or_else(|| cue(Qualifier::Hedged, attribution(evidence), &hedges).filter(|_| !is_softened()))
        .or_else(|| {
            cue(Qualifier::Disowned, label(evidence, focus.start), &|words, at| VOIDING.contains(words.term(at)))
        })
}

/// The clause that says whose word the sentence is: "according to an unconfirmed report".
fn attribution(words: &Statement<'_>) -> Range<usize> {
    let start = (0..words.words.len()).find(|&at| words.term(at) == "according");
    start.map_or(0..0, |start| start..words.clauses(start..start + 1).end)
}

/// The words up to a colon that stands before `position`.
fn label(words: &Statement<'_>, position: usize) -> Range<usize> {
    0..(0..position).find(|&at| words.term(at) == ":").unwrap_or(0)
}

/// "Myth: …", "It is false that …", "…, which is not true".
pub(super) fn disowns(words: &Statement<'_>, at: usize) -> bool {
    let is_predicate = matches!(words.term_before(at), "" | "is" | "was" | "'s" | "are" | "were" | "proved");
    let closes = matches!(words.term(at + 1), "that" | ":" | "." | "," | "");
    let is_insincere = matches!(words.term(at), "lied" | "joked" | "pretended" | "imagined")
        && (words.term(at + 1) == "that" || closes && (at.saturating_sub(3)..at).any(|at| words.term(at) == ","));
    DISOWNING.contains(words.term(at))
        || is_insincere
        || VERDICTS.contains(words.term(at)) && is_predicate && closes
        || english::is_negation(words.term(at))
            && matches!(words.term(at + 1), "true" | "correct")
            && words.term(at) != "no"
        || (words.term_before(at), words.term(at)) == ("no", "longer")
            && matches!(words.term(at + 1), "true" | "correct")
}

pub(super) fn negates(words: &Statement<'_>, at: usize) -> bool {
    let next = words.term(at + 1);
    match words.term(at) {
        "not" => !matches!(next, "only" | "just"),
        "no" => {
            !matches!(next, "." | ":" | "," | "matter" | "more" | "less" | "fewer" | "later")
                && !next.starts_with(char::is_numeric)
        }
        // These negate one word, which a claim that drops them no longer matches.
        "non" => false,
        "rather" => next == "than",
        "instead" => next == "of",
        term => english::is_negation(term) || FAILING.contains(term) && next == "to",
    }
}

fn asks(words: &Statement<'_>, at: usize, focus_end: usize) -> bool {
    match words.term(at) {
        "?" => words.words[at..].iter().all(|word| !word.is_content()),
        "whether" => at < focus_end && !matches!(words.term_before(at), "" | "of" | ","),
        "if" => at < focus_end && matches!(words.term_before(at), "asked" | "asks" | "wondered" | "wonders"),
        _ => false,
    }
}

fn order(evidence: &Statement<'_>, claim: &Statement<'_>) -> Option<Objection> {
    let opens_clause = |at: usize| matches!(evidence.term_before(at), "" | ":" | "please");
    let is_order =
        |at: usize| IMPERATIVES.contains(evidence.term(at)) && OBJECT_OPENERS.contains(evidence.term(at + 1));
    let at = (0..evidence.words.len()).find(|&at| opens_clause(at) && is_order(at))?;
    let verb = &evidence.words[at];
    // Advice may be passed on ("You should pay …", "by paying …"), but not reported as done.
    let is_passed_on = claim
        .words
        .iter()
        .any(|word| word.term == verb.term || word.stem() == verb.stem() && word.term.ends_with("ing"))
        || claim.has(|term| FUTURE.contains(term) || matches!(term, "can" | "need" | "you"));
    (!is_passed_on).then(|| Objection::new(Qualifier::Ordered, evidence.quote(at..at + 1)))
}

fn plans(words: &Statement<'_>, at: usize) -> bool {
    let (term, next) = (words.term(at), words.term(at + 1));
    let takes_verb = next == "to" && (words.term(at + 2) == "be" || !english::is_stop_word(words.term(at + 2)));
    INTENDING.contains(term) && takes_verb || CONSIDERING.contains(term)
}

fn hedges(words: &Statement<'_>, at: usize) -> bool {
    let is_month = words.term(at) == "may"
        && [words.term_before(at), words.term(at + 1)].iter().any(|term| term.starts_with(char::is_numeric));
    let alleges = matches!(words.term(at), "allege" | "alleges" | "alleged" | "alleging")
        && matches!(words.term(at + 1), "that" | ":");
    HEDGES.contains(words.term(at)) && !is_month || alleges
}

/// Whether the claim says that something has happened, which a promise or a duty does not show.
fn is_past(claim: &Statement<'_>) -> bool {
    let is_past_verb = |at: usize| {
        let follows_present =
            matches!(claim.term_before(at), "is" | "are" | "be") || claim.term_before(at).ends_with("ly");
        claim.term(at).ends_with("ed") && !follows_present && !claim.is_name(at)
    };
    let is_present = claim.has(|term| matches!(term, "is" | "are" | "can" | "may"));
    claim.has(|term| PAST.contains(term)) || !is_present && (0..claim.words.len()).any(is_past_verb)
}
