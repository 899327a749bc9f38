//! The rules that come before any probability: what Tier 1 settles, and what it keeps the model from supporting.

use serde::{Deserialize, Serialize};

use super::blame::Blame;
use super::figures::{self, Figure, Presence};
use super::findings::Findings;
use super::subject::subject;
use super::switches::Mismatch;
use crate::base::{FaultCode, Span};
use crate::cascade::Inference;
use crate::guard::{Objection, Qualifier};
use crate::text::{Word, terms};
use crate::value::{Kind, Mention};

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

/// What a rule holds against a claim.
#[derive(Clone)]
pub struct Grounds {
    /// As a clause for the result's reason.
    pub reason: String,
    /// The words at fault, where the rule knows them.
    pub blames: Vec<Blame>,
}

impl Grounds {
    /// Grounds that blame no particular words.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), blames: Vec::new() }
    }

    fn blaming(reason: String, blame: Blame) -> Self {
        Self { reason, blames: vec![blame] }
    }

    fn against(found: &Findings<'_>, objection: &Objection) -> Self {
        let lookalike = (objection.qualifier == Qualifier::Lookalike).then(|| terms(&objection.cue).into_iter().next());
        let word = lookalike.flatten().and_then(|term| found.claim.words.iter().find(|word| word.term == term));
        let at = |word: &Word| Blame::at(FaultCode::Lookalike, &found.claim.words, word.span, Some(&objection.cue));
        Self::blaming(objection.to_string(), word.map_or(objection.into(), at))
    }
}

/// What is settled without the model, and why.
pub fn settle(found: &Findings<'_>) -> Option<(Ruling, Grounds)> {
    if found.schedule.is_some_and(|schedule| schedule.states(found.claim))
        && !found.overlap.novel.iter().any(|word| word.is_name)
    {
        return Some((Ruling::Stated, Grounds::new("the timetable gives these days and hours")));
    }
    if !found.placing.stating.is_empty() && found.objection.is_none() && found.switch.is_none() {
        return Some((Ruling::Stated, Grounds::new("the record gives these values under these names")));
    }
    if let Some((span, reason)) = super::working::false_comparison(found.claim) {
        let blame = Blame::at(FaultCode::ValueMismatch, &found.claim.words, span, None);
        return Some((Ruling::Conflicting, Grounds::blaming(reason, blame)));
    }
    let (figure, rival) = found.conflict()?;
    let reason = format!("the evidence gives {}, not {}", rival.written, figure.written(found.claim));
    Some((Ruling::Conflicting, Grounds::blaming(reason, figure.blame(found.claim))))
}

/// A value or field that the evidence does not have, whatever the model says.
pub fn invention(found: &Findings<'_>) -> Option<Grounds> {
    let claim = found.claim;
    let field = found.switch.map(|(mismatch, switch, span)| {
        let (fault, code, actual) = match mismatch {
            Mismatch::Opposite => {
                ("says the opposite", FaultCode::ValueMismatch, switch.state.map(|on| on.to_string()))
            }
            Mismatch::Empty => ("has no value, which is neither yes nor no", FaultCode::NotStated, None),
        };
        Grounds::blaming(
            format!("the field \"{}\" {fault}", switch.label),
            Blame::at(code, &claim.words, span, actual.as_deref()),
        )
    });
    let timetable = || {
        let blame = Blame::whole(FaultCode::ValueMismatch, None);
        found.breaks_timetable().then(|| Grounds::blaming("the timetable gives other days or hours".to_owned(), blame))
    };
    let values = || {
        // A count or order in words is often the writer's own: "two reviewers", "the first step".
        let is_own = |value: &Mention| {
            value.spelled && matches!(value.kind(), Kind::Number | Kind::Ordinal | Kind::Duration | Kind::Pair)
        };
        let is_invented = |figure: &&Figure| {
            figure.presence == Presence::Absent && !is_own(figure.claimed) && !figure.may_be_worked_out
        };
        let absent = || found.figures.iter().filter(is_invented);
        let first = absent().next()?;
        let reason = match &first.intended {
            Some((right, working)) => format!("{working} is {right}, not {}", first.claimed.span.of(&claim.text)),
            None => format!("the evidence does not give {}", first.written(claim)),
        };
        Some(Grounds { reason, blames: absent().map(|figure| figure.blame(claim)).collect() })
    };
    field.or_else(timetable).or_else(values)
}

/// Why a high score would not be enough.
pub fn qualification(found: &Findings<'_>, model: Inference) -> Option<Grounds> {
    let (claim, overlap) = (found.claim, &found.overlap);
    let is_restated = overlap.in_best >= RESTATED;
    let at = |code, span, actual| Blame::at(code, &claim.words, span, actual);
    if let Some(figure) = found.figures.iter().find(|figure| figure.may_be_worked_out) {
        let reason = format!("the evidence does not give {}, and no working for it was found", figure.written(claim));
        return Some(Grounds::blaming(reason, figure.blame(claim)));
    }
    // A reply has words of its own, which mislead the rules that go by words. The model was trained on such replies.
    let is_vouched_for = found.is_in_reply && model.entailment >= VOUCHING;
    let stands = |objection: &&Objection| match objection.qualifier {
        Qualifier::Failed => !is_vouched_for,
        Qualifier::Conditional | Qualifier::Heading | Qualifier::Rate if found.circumstances.is_none() => is_restated,
        qualifier => qualifier.is_plain() || is_restated && !is_vouched_for,
    };
    if let Some(objection) = found.objection.as_ref().filter(stands) {
        return Some(Grounds::against(found, objection));
    }
    if found.denies_its_original() {
        return Some(Grounds::blaming(
            "the evidence says this without the denial".to_owned(),
            Blame::whole(FaultCode::Negated, None),
        ));
    }
    if let Some(fault) = &found.placing.fault {
        return Some(fault.clone());
    }
    if let Some(subject) = found.assumed_subject {
        let blame = at(FaultCode::NameAbsent, Span::new(0, subject.len()), None);
        return Some(Grounds::blaming(format!("the evidence does not name {subject}"), blame));
    }
    if let Some((figure, limit)) = found.figures.iter().find_map(|figure| Some((figure, figure.ceiling?))) {
        let blame = at(FaultCode::QualifierDropped, figure.claimed.extent, Some(limit));
        return Some(Grounds::blaming(format!("the evidence says only \"{limit}\""), blame));
    }
    if is_vouched_for { None } else { misgiving(found, model) }
}

/// What the words around a claim's values and subject hold against it.
fn misgiving(found: &Findings<'_>, model: Inference) -> Option<Grounds> {
    let (claim, overlap) = (found.claim, &found.overlap);
    let at = |code, span, actual| Blame::at(code, &claim.words, span, actual);
    if let Some(other) = &found.other_subject {
        let own = Span::new(0, subject(&claim.text).map_or(0, str::len));
        let blame = at(FaultCode::WrongSubject, own, Some(other));
        return Some(Grounds::blaming(format!("the evidence says this of \"{other}\""), blame));
    }
    let is_worked_out = found.workings().next().is_some();
    let is_settled = is_worked_out || found.placing.is_bound;
    if found.is_disjointed && !is_settled {
        let blame = Blame::whole(FaultCode::WrongSubject, None);
        return Some(Grounds::blaming("its words are found only in unrelated sentences".to_owned(), blame));
    }
    let mut misplaced = found.figures.iter().filter(|figure| figure.presence != Presence::Read);
    if let Some((figure, rival)) = misplaced.find_map(|figure| Some((figure, figure.rival.as_ref()?))) {
        let reason = format!("the closest evidence gives {}, not {}", rival.written, figure.written(claim));
        return Some(Grounds::blaming(reason, figure.blame(claim)));
    }
    for claimed in claim.values.iter().filter(|_| !is_settled) {
        if let Some(stated) = figures::outnamed(claim, claimed, found.premise) {
            let reason = format!(
                "the evidence gives {stated} for this, and {} for something else",
                claimed.extent.of(&claim.text)
            );
            return Some(Grounds::blaming(reason, at(FaultCode::WrongSubject, claimed.extent, Some(stated))));
        }
    }
    if let Some(stated) = figures::displaced(claim, found.premise).filter(|_| !is_settled) {
        let blame = at(FaultCode::ValueMismatch, claim.values[0].extent, Some(stated));
        return Some(Grounds::blaming(format!("the sentence that is about this gives {stated}"), blame));
    }
    if let Some(figure) = found.figures.iter().find(|figure| figure.presence == Presence::Scattered) {
        let reason = format!("the evidence gives {} only in parts", figure.claimed.span.of(&claim.text));
        return Some(Grounds::blaming(reason, figure.blame(claim)));
    }
    if overlap.in_best >= RESTATED && model.contradiction >= SURE {
        return Some(Grounds::new("the model reads the evidence as saying otherwise"));
    }
    let is_short = match overlap.novel[..] {
        [] => overlap.key_words <= SHORTEST_CLAIMS && !found.is_structured,
        _ => overlap.key_words <= SHORT_CLAIMS,
    };
    let is_unentailed = is_short && !is_settled && model.entailment < UNLIKELY;
    is_unentailed.then(|| Grounds::new(format!("the model does not find it in the closest evidence{}", gaps(found))))
}

/// Whether the evidence has none of the claim's words or values, and the model sees no paraphrase either.
pub fn is_baseless(found: &Findings<'_>, model: Inference) -> bool {
    let has_value = found.figures.iter().any(|figure| figure.presence == Presence::Read);
    found.overlap.in_premise == 0.0 && !has_value && found.circumstances.is_none() && model.entailment < UNLIKELY
}

/// Whether a low score would only show that a short reply has words of its own, as replies in a conversation do.
pub fn is_only_reworded(found: &Findings<'_>, model: Inference) -> bool {
    found.is_in_reply
        && model.contradiction < DOUBTING
        && found.placing.fault.is_none()
        && found.figures.iter().all(|figure| figure.rival.is_none() || figure.presence == Presence::Read)
        && !found.overlap.novel.iter().any(|word| word.is_name)
        && (found.overlap.in_premise > 0.0 || super::premise::refers_back(found.claim))
}

/// What the evidence lacks, as the end of a reason.
pub fn gaps(found: &Findings<'_>) -> String {
    let written =
        found.overlap.novel.iter().take(WORDS_LISTED).map(|word| format!("\"{}\"", word.span.of(&found.claim.text)));
    match written.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        words => format!("; it lacks {words}"),
    }
}
