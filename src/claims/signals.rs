//! The numbers that a calibration weighs.

use super::figures::Presence;
use super::findings::Findings;
use super::logistic::logit;
use super::switches::Mismatch;
use crate::cascade::Inference;
use crate::value::Kind;

/// The model's probabilities are not trusted closer than this to 0 or 1.
const MODEL_MARGIN: f64 = 0.001;
/// Brings the model's log-odds to about the range of the other signals, so that one penalty suits all weights.
const MODEL_SCALE: f64 = 0.25;

type Signal = fn(&Findings<'_>, Option<Inference>) -> f64;

/// Every signal, by the name that calibrations store its weight under. A name never changes its meaning.
pub const SIGNALS: &[(&str, Signal)] = &[
    ("bias", |_, _| 1.0),
    ("entailment", |_, model| model.map_or(0.0, |model| log_odds(model.entailment))),
    ("contradiction", |_, model| model.map_or(0.0, |model| log_odds(model.contradiction))),
    ("key_words", |found, _| log_count(found.overlap.key_words)),
    ("novel_words", |found, _| log_count(found.overlap.novel.len())),
    ("novel_share", |found, _| novel_share(found)),
    ("novel_run", |found, _| log_count(found.overlap.novel_run)),
    ("novel_names", |found, _| log_count(found.overlap.novel.iter().filter(|word| word.is_name).count())),
    ("source_size", |found, _| log_count(found.passage_count)),
    ("in_best", |found, _| found.overlap.in_best),
    ("in_premise", |found, _| found.overlap.in_premise),
    ("pairs", |found, _| found.overlap.pairs),
    ("copied", |found, _| found.overlap.copied),
    ("copied_from_one", |found, _| found.overlap.copied_from_one),
    ("sentences", |found, _| found.premise.read.len() as f64),
    ("absent", |found, _| f64::from(found.figures.iter().any(|f| f.presence == Presence::Absent && !f.claimed.spelled))),
    ("absent_spelled", |found, _| f64::from(found.figures.iter().any(|f| f.presence == Presence::Absent && f.claimed.spelled))),
    ("absent_number", |found, _| f64::from(found.figures.iter().any(|f| f.presence == Presence::Absent && !f.claimed.spelled && f.claimed.kind() == Kind::Number))),
    ("elsewhere", |found, _| f64::from(found.figures.iter().any(|f| f.presence == Presence::Elsewhere))),
    ("matched", |found, _| f64::from(found.figures.iter().any(|f| f.presence == Presence::Read))),
    ("rival", |found, _| f64::from(found.figures.iter().any(|f| f.rival.is_some()))),
    ("conflict", |found, _| f64::from(found.conflict().is_some())),
    ("structured", |found, _| f64::from(found.is_structured)),
    ("empty_field", |found, _| f64::from(matches!(found.switch, Some((Mismatch::Empty, _))))),
    ("opposite_field", |found, _| f64::from(matches!(found.switch, Some((Mismatch::Opposite, _))))),
    ("agreeing_fields", |found, _| log_count(found.agreeing_switches)),
    ("timetable", |found, _| f64::from(found.schedule.is_some_and(|schedule| !schedule.allows(found.claim)))),
    ("timetable_ok", |found, _| f64::from(found.schedule.is_some_and(|schedule| schedule.allows(found.claim)))),
    ("other_subject", |found, _| f64::from(found.other_subject.is_some())),
    ("disjointed", |found, _| f64::from(found.is_disjointed)),
    ("negative", |found, _| f64::from(found.claim.is_negative())),
    ("objection", |found, _| found.objection.as_ref().map_or(0.0, |o| 1.0 + f64::from(o.qualifier as u8))),
    ("orphan", |found, _| f64::from(found.assumed_subject.is_some())),
];

/// The value of each of [`SIGNALS`].
pub fn read(findings: &Findings<'_>, model: Option<Inference>) -> Vec<f64> {
    SIGNALS.iter().map(|(_, signal)| signal(findings, model)).collect()
}

/// The same signals as they would be had the model not read the claim.
pub fn without_model(signals: &[f64]) -> Vec<f64> {
    let is_the_models = |name: &str| name.contains("entailment") || name.contains("contradiction");
    SIGNALS.iter().zip(signals).map(|((name, _), &value)| if is_the_models(name) { 0.0 } else { value }).collect()
}

/// The logarithm of one more than a count.
pub fn log_count(count: usize) -> f64 {
    libm::log(1.0 + count as f64)
}

fn log_odds(probability: f64) -> f64 {
    MODEL_SCALE * logit(probability, MODEL_MARGIN)
}

fn novel_share(found: &Findings<'_>) -> f64 {
    found.overlap.novel.len() as f64 / found.overlap.key_words.max(1) as f64
}
