//! The numbers that a calibration weighs.

use super::figures::Presence;
use super::findings::Findings;
use crate::base::logistic::logit;
use crate::cascade::Inference;

/// The model's probabilities are not trusted closer than this to 0 or 1.
const MODEL_MARGIN: f64 = 0.001;
/// Brings the model's log-odds to about the range of the other signals, so that one penalty suits all weights.
const MODEL_SCALE: f64 = 0.25;
/// Sources of more sentences than this count as equally large, since no fit has seen much larger ones.
const LARGE_SOURCE: usize = 100;

type Signal = fn(&Findings<'_>, Option<Inference>) -> f64;

/// Every signal, by the name that calibrations store its weight under. A name never changes its meaning.
pub const SIGNALS: &[(&str, Signal)] = &[
    ("bias", |_, _| 1.0),
    ("entailment", |_, model| model.map_or(0.0, |model| log_odds(model.entailment))),
    ("contradiction", |_, model| model.map_or(0.0, |model| log_odds(model.contradiction))),
    ("contradiction_chance", |_, model| model.map_or(0.0, |model| model.contradiction)),
    ("key_words", |found, _| log_count(found.overlap.key_words)),
    ("novel_words", |found, _| log_count(found.overlap.novel.len())),
    ("novel_run", |found, _| log_count(found.overlap.novel_run)),
    ("novel_names", |found, _| log_count(found.overlap.novel_names())),
    // A word that a long source lacks says more than one that a single sentence lacks.
    ("novel_share_by_size", |found, _| novel_share(found) * source_size(found)),
    // Prose about records has to bring words of its own.
    ("novel_words_in_records", |found, _| f64::from(found.is_structured()) * log_count(found.overlap.novel.len())),
    ("source_size", |found, _| source_size(found)),
    ("structured", |found, _| f64::from(found.is_structured())),
    ("word_pairs", |found, _| found.overlap.pairs),
    ("copied_from_one", |found, _| found.overlap.copied_from_one),
    ("sentences", |found, _| found.read.len() as f64),
    ("negative", |found, _| f64::from(found.claim.is_negative())),
    ("absent_figure", |found, _| f64::from(has_absent_value(found, false))),
    ("absent_spelled_value", |found, _| f64::from(has_absent_value(found, true))),
    ("rival_value", |found, _| f64::from(found.figures.iter().any(|figure| figure.rival.is_some()))),
    ("misread_record", |found, _| f64::from(found.misreading.is_some() || found.breaks_timetable())),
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

/// The model's chance of a contradiction, from a claim's signals.
pub fn contradiction(signals: &[f64]) -> f64 {
    SIGNALS.iter().zip(signals).find(|((name, _), _)| *name == "contradiction_chance").map_or(0.0, |(_, &value)| value)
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

/// From 0 to 1.
fn source_size(found: &Findings<'_>) -> f64 {
    log_count(found.sources.passage_count().min(LARGE_SOURCE)) / log_count(LARGE_SOURCE)
}

fn has_absent_value(found: &Findings<'_>, spelled: bool) -> bool {
    found.figures.iter().any(|figure| figure.presence == Presence::Absent && figure.claimed.spelled == spelled)
}
