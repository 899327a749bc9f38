//! The rules that come before any probability: what Tier 1 settles, and what it keeps the model from supporting.

use serde::{Deserialize, Serialize};

use super::excerpt::Stated;
use super::figures::{Figure, Presence};
use super::findings::Findings;
use super::{Blame, Grounds, joins, rivals, working};
use crate::base::{FaultCode, Span};
use crate::cascade::Inference;
use crate::guard::{Objection, Qualifier};
use crate::text::terms;
use crate::value::Kind;

/// From this share of a claim's key words, one passage is the claim's original, and its qualifiers are the claim's.
const RESTATED: f64 = 0.75;
/// The model's probability from which it is sure.
const SURE: f64 = 0.9;
/// The entailment from which the model outweighs a misgiving about a reply.
const VOUCHING: f64 = 0.85;
/// The contradiction from which the model speaks against a claim.
pub const DOUBTING: f64 = 0.5;
/// The entailment under which the model sees no support.
const UNLIKELY: f64 = 0.1;
/// On claims with no more key words than this the model is reliable, and shared words cannot outvote it.
const SHORTEST_CLAIMS: usize = 3;
/// The same where one of those words is novel.
const SHORT_CLAIMS: usize = 5;
/// Novel words listed in a reason.
const WORDS_LISTED: usize = 5;

/// How far the rules decide a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ClaimRuling"))]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// The evidence states it.
    Stated,
    /// The evidence gives another value for the same thing.
    Conflicting,
    /// The evidence lacks one of its values or fields.
    Invented,
    /// The evidence has nothing on it.
    Baseless,
    /// Its support decides, but it cannot be supported below Tier 3.
    Qualified,
    /// It leans on a conversation, and nothing speaks against it but words that the evidence does not use.
    Undecided,
    /// Its support decides.
    Open,
    /// Its words cannot be compared with the evidence's, but a model that reads both languages is sure of it.
    Entailed,
    /// No model settles it in its language, and words alone decide nothing.
    Foreign,
    /// It could not be checked.
    Unread,
}

/// What is settled without the model, and why.
pub fn settle(found: &Findings<'_>) -> Option<(Ruling, Grounds)> {
    if found.schedule.is_some_and(|schedule| schedule.states(found.claim)) && found.overlap.novel_names() == 0 {
        return Some((Ruling::Stated, Grounds::new("the timetable gives these days and hours")));
    }
    if !found.placing.stating.is_empty() && found.objection.is_none() && found.misreading.is_none() {
        return Some((Ruling::Stated, Grounds::new("the record gives these values under these names")));
    }
    let conflict = || found.conflict().map(|conflict| outvalued("evidence", conflict));
    Some((Ruling::Conflicting, working::false_comparison(found.claim).or_else(conflict)?))
}

fn outvalued(evidence: &str, (figure, rival): (&Figure<'_>, Stated<'_>)) -> Grounds {
    figure.blame().because(format!("the {evidence} gives {}, not {}", rival.written(), figure.written()))
}

/// A value or field that the evidence does not have, whatever the model says.
pub fn invention(found: &Findings<'_>) -> Option<Grounds> {
    if let Some(misreading) = &found.misreading {
        return Some(misreading.grounds(found.claim));
    }
    if found.breaks_timetable() {
        return Some(Blame::whole(FaultCode::ValueMismatch, None).because("the timetable gives other days or hours"));
    }
    let is_invented = |figure @ Figure { claimed, .. }: &&Figure| {
        // A count or order in words is often the writer's own: "two reviewers", "the first step".
        let is_own =
            claimed.spelled && matches!(claimed.kind(), Kind::Number | Kind::Ordinal | Kind::Duration | Kind::Pair);
        figure.presence == Presence::Absent && !is_own && !figure.may_be_worked_out(found.sources)
    };
    let absent = || found.figures.iter().filter(is_invented);
    let first = absent().next()?;
    let reason = match &first.intended {
        Some((right, working)) => format!("{working} is {right}, not {}", first.claimed.span.of(&found.claim.text)),
        None => format!("the evidence does not give {}", first.written()),
    };
    Some(Grounds { reason, blames: absent().map(Figure::blame).collect() })
}

/// Why a high score would not be enough.
pub fn qualification(found: &Findings<'_>, model: Inference) -> Option<Grounds> {
    // A reply has words of its own, which mislead the rules that go by words. The model was trained on such replies.
    let is_vouched_for = found.sources.is_reply() && model.entailment >= VOUCHING;
    unworked_value(found)
        .or_else(|| objection(found, is_vouched_for))
        .or_else(|| bare_denial(found))
        .or_else(|| found.misplacement())
        .or_else(|| unnamed_subject(found))
        .or_else(|| dropped_ceiling(found))
        .or_else(|| if is_vouched_for { None } else { misgiving(found, model) })
}

fn unworked_value(found: &Findings<'_>) -> Option<Grounds> {
    let figure = found.figures.iter().find(|figure| figure.may_be_worked_out(found.sources))?;
    let reason = format!("the evidence does not give {}, and no working for it was found", figure.written());
    Some(figure.blame().because(reason))
}

fn objection(found: &Findings<'_>, is_vouched_for: bool) -> Option<Grounds> {
    let is_restated = found.overlap.in_best >= RESTATED;
    let objection @ Objection { qualifier, cue, .. } = found.objection.as_ref()?;
    let stands = match qualifier {
        Qualifier::Failed => !is_vouched_for,
        Qualifier::Conditional | Qualifier::Heading | Qualifier::Rate if found.circumstances().is_none() => is_restated,
        _ => qualifier.is_plain() || is_restated && !is_vouched_for,
    };
    let lookalike = terms(cue).into_iter().next().filter(|_| *qualifier == Qualifier::Lookalike);
    let word = lookalike.and_then(|term| found.claim.words.iter().find(|word| word.term == term));
    let blame = found.claim.blame(qualifier.code(), word.map_or(Span::default(), |word| word.span), Some(cue));
    stands.then(|| blame.because(objection.to_string()))
}

/// The claim is all of its best sentence, with a denial that the sentence does not have.
fn bare_denial(found: &Findings<'_>) -> Option<Grounds> {
    let content = || found.best().words.iter().filter(|word| word.is_content);
    let is_all = content().count() > 1 && content().all(|word| found.claim.has_stem(word.stem()));
    (is_all && !found.is_structured() && found.claim.is_negative() && !found.best().is_negative())
        .then(|| Blame::whole(FaultCode::Negated, None).because("the evidence says this without the denial"))
}

fn unnamed_subject(found: &Findings<'_>) -> Option<Grounds> {
    let subject = found.assumed_subject()?;
    let blame = found.claim.blame(FaultCode::NameAbsent, Span::new(0, subject.len()), None);
    Some(blame.because(format!("the evidence does not name {subject}")))
}

fn dropped_ceiling(found: &Findings<'_>) -> Option<Grounds> {
    let (figure, limit) = found.figures.iter().find_map(|figure| Some((figure, figure.ceiling()?)))?;
    let blame = found.claim.blame(FaultCode::QualifierDropped, figure.claimed.extent, Some(limit));
    Some(blame.because(format!("the evidence says only \"{limit}\"")))
}

/// What the words around a claim's values and subject hold against it.
fn misgiving(found: &Findings<'_>, model: Inference) -> Option<Grounds> {
    // A claim that a working or its cells bear out need not stand in one sentence.
    let loose = Some(found).filter(|_| found.workings().next().is_none() && !found.placing.is_bound);
    let is_refuted = found.overlap.in_best >= RESTATED && model.contradiction >= SURE;
    joins::other_subject(found)
        .or_else(|| joins::disjointed(loose?))
        .or_else(|| found.rivalled().next().map(|rivalled| outvalued("closest evidence", rivalled)))
        .or_else(|| loose?.claim.values().iter().find_map(|claimed| rivals::outnamed(found, claimed)))
        .or_else(|| rivals::displaced(loose?))
        .or_else(|| scattered_value(found))
        .or_else(|| is_refuted.then(|| Grounds::new("the model reads the evidence as saying otherwise")))
        .or_else(|| short_and_unentailed(loose?, model))
}

fn scattered_value(found: &Findings<'_>) -> Option<Grounds> {
    let figure = found.figures.iter().find(|figure| figure.presence == Presence::Scattered)?;
    let written = figure.claimed.span.of(&found.claim.text);
    Some(figure.blame().because(format!("the evidence gives {written} only in parts")))
}

fn short_and_unentailed(found: &Findings<'_>, model: Inference) -> Option<Grounds> {
    let is_short = match found.overlap.novel[..] {
        [] => found.overlap.key_words <= SHORTEST_CLAIMS && !found.is_structured(),
        _ => found.overlap.key_words <= SHORT_CLAIMS,
    };
    (is_short && model.entailment < UNLIKELY)
        .then(|| with_gaps(found, "the model does not find it in the closest evidence"))
}

/// Whether the evidence has none of the claim's words or values, and the model sees no paraphrase either.
pub fn is_baseless(found: &Findings<'_>, model: Inference) -> bool {
    let has_value = found.figures.iter().any(|figure| figure.presence == Presence::Read);
    found.overlap.in_premise == 0.0 && !has_value && found.circumstances().is_none() && model.entailment < UNLIKELY
}

/// Whether a low score would only show that a short reply has words of its own, as replies in a conversation do.
pub fn is_only_reworded(found: &Findings<'_>, model: Inference) -> bool {
    found.sources.is_reply()
        && model.contradiction < DOUBTING
        && found.misplacement().is_none()
        && found.rivalled().next().is_none()
        && found.overlap.novel_names() == 0
        && (found.overlap.in_premise > 0.0 || found.claim.refers_back())
}

/// A reason, and the words that the evidence lacks.
pub fn with_gaps(found: &Findings<'_>, reason: &str) -> Grounds {
    let novel = found.overlap.novel.iter().take(WORDS_LISTED);
    let gaps: Vec<_> = novel.map(|word| format!("\"{}\"", word.span.of(&found.claim.text))).collect();
    Grounds::new(if gaps.is_empty() { reason.to_owned() } else { format!("{reason}; it lacks {}", gaps.join(", ")) })
}
