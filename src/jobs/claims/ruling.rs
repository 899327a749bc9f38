//! The rules that come before any probability: what Tier 1 settles, and what it keeps the model from supporting.

use serde::{Deserialize, Serialize};

use super::figures::{self, Presence};
use super::findings::Findings;
use super::switches::Mismatch;
use crate::cascade::Inference;
use crate::guard::Qualifier;
use crate::text::lookalike_caveat;
use crate::value::Kind;

/// From this share of a claim's key words, one passage is the claim's original, and its qualifiers are the claim's.
const RESTATED: f64 = 0.75;
/// The model's probability from which it is sure.
const SURE: f64 = 0.9;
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
    /// Its support decides.
    Open,
    /// The model cannot read its language, and words alone decide nothing.
    Foreign,
    /// It could not be checked.
    Unread,
}

/// What is settled without the model, and why.
pub fn settle(found: &Findings<'_>) -> Option<(Ruling, String)> {
    if found.schedule.is_some_and(|schedule| schedule.states(found.claim))
        && !found.overlap.novel.iter().any(|word| word.is_name)
    {
        return Some((Ruling::Stated, "the timetable gives these days and hours".to_owned()));
    }
    let (figure, rival) = found.conflict()?;
    let claimed = figure.claimed.extent.of(&found.claim.text);
    Some((Ruling::Conflicting, format!("the evidence gives {}, not {claimed}", rival.written)))
}

/// A value or field that the evidence does not have, whatever the model says.
pub fn invention(found: &Findings<'_>) -> Option<(Ruling, String)> {
    let field = found.switch.map(|(mismatch, switch)| match mismatch {
        Mismatch::Opposite => format!("the field \"{}\" says the opposite", switch.label),
        Mismatch::Empty => format!("the field \"{}\" has no value, which is neither yes nor no", switch.label),
    });
    let timetable = || found.breaks_timetable().then(|| "the timetable gives other days or hours".to_owned());
    let value = || {
        let mut absent = found.figures.iter().filter(|figure| figure.presence == Presence::Absent);
        // A count or order in words is often the writer's own: "two reviewers", "the first step".
        let figure = absent.find(|figure| {
            !figure.claimed.spelled
                || !matches!(figure.claimed.kind(), Kind::Number | Kind::Ordinal | Kind::Duration | Kind::Pair)
        })?;
        Some(format!("the evidence does not give {}", figure.claimed.extent.of(&found.claim.text)))
    };
    field.or_else(timetable).or_else(value).map(|reason| (Ruling::Invented, reason))
}

/// Why a high score would not be enough.
pub fn qualification(found: &Findings<'_>, model: Inference) -> Option<String> {
    let overlap = &found.overlap;
    let is_restated = overlap.in_best >= RESTATED;
    let is_plain = |qualifier| {
        matches!(qualifier, Qualifier::Failed | Qualifier::Struck | Qualifier::Unticked | Qualifier::Remarked)
    };
    if let Some(objection) = found.objection.as_ref().filter(|objection| is_restated || is_plain(objection.qualifier)) {
        return Some(objection.to_string());
    }
    if let Some(caveat) = lookalike_caveat(&found.premise.text(), &found.claim.text) {
        return Some(caveat);
    }
    if let Some(subject) = found.assumed_subject {
        return Some(format!("the evidence does not name {subject}"));
    }
    if let Some(subject) = &found.other_subject {
        return Some(format!("the evidence says this of \"{subject}\""));
    }
    if found.is_disjointed {
        return Some("its words are found only in unrelated sentences".to_owned());
    }
    let mut misplaced = found.figures.iter().filter(|figure| figure.presence != Presence::Read);
    if let Some((figure, rival)) = misplaced.find_map(|figure| Some((figure, figure.rival.as_ref()?))) {
        let claimed = figure.claimed.extent.of(&found.claim.text);
        return Some(format!("the closest evidence gives {}, not {claimed}", rival.written));
    }
    if let Some(ceiling) = found.figures.iter().find_map(|figure| figure.ceiling) {
        return Some(format!("the evidence says only \"{ceiling}\""));
    }
    if let Some(stated) = figures::displaced(found.claim, found.premise) {
        return Some(format!("the sentence that is about this gives {stated}"));
    }
    if let Some(figure) = found.figures.iter().find(|figure| figure.presence == Presence::Scattered) {
        return Some(format!("the evidence gives {} only in parts", figure.claimed.span.of(&found.claim.text)));
    }
    if is_restated && model.contradiction >= SURE {
        return Some("the model reads the evidence as saying otherwise".to_owned());
    }
    let is_short = match overlap.novel[..] {
        [] => overlap.key_words <= SHORTEST_CLAIMS && !found.is_structured,
        _ => overlap.key_words <= SHORT_CLAIMS,
    };
    let is_unentailed = is_short && model.entailment < UNLIKELY;
    is_unentailed.then(|| format!("the model does not find it in the closest evidence{}", gaps(found)))
}

/// Whether the evidence has none of the claim's words or values, and the model sees no paraphrase either.
pub fn is_baseless(found: &Findings<'_>, model: Inference) -> bool {
    let has_value = found.figures.iter().any(|figure| figure.presence == Presence::Read);
    found.overlap.in_premise == 0.0 && !has_value && model.entailment < UNLIKELY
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
