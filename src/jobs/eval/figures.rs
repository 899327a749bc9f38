//! How a calibration fares on labelled rows.

use serde::Serialize;

use super::FileReport;
use super::measure::Measurement;
use crate::base::{Status, round_score};
use crate::jobs::Options;
use crate::jobs::answer::HallucinationRisk;
use crate::jobs::answer::risk::{self, Standing};
use crate::jobs::claims::{Calibration, Grader};

/// The widths that are reported besides the configured one.
const WIDTHS: [f64; 5] = [0.0, 0.5, 1.0, 1.5, 2.0];

/// Rates from 0 to 1 at one width of the doubtful band. A rate of no rows is null.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "EvalFigures"))]
pub struct Figures {
    /// The `doubt_width` option.
    pub doubt_width: f64,
    /// Balanced accuracy. For claims, on those not left in doubt; for answers, of a high risk.
    pub accuracy: Option<f64>,
    /// True claims called unsupported or contradicted, or sound answers rated high risk.
    pub false_alarms: Option<f64>,
    /// False claims called supported, or hallucinated answers with every claim grounded.
    pub misses: Option<f64>,
    /// True claims called supported, or sound answers with every claim grounded.
    pub accepted: Option<f64>,
    /// Claims that would go to the judge.
    pub escalated: Option<f64>,
}

/// What became of one row.
struct Outcome {
    is_sound: bool,
    is_accepted: bool,
    is_refused: bool,
    /// It counts towards accuracy.
    is_decided: bool,
    are_doubtful: Vec<bool>,
}

/// How one file fares. Fold `k` is graded by `calibrations[k]`, or all by the only one.
pub fn report(rows: &[Measurement], calibrations: &[Calibration], options: &Options) -> FileReport {
    let outcomes = |width| -> Vec<Outcome> {
        rows.iter().map(|row| outcome(row, for_row(calibrations, row), width, options.max_ungrounded_claims)).collect()
    };
    let mut widths = [&WIDTHS[..], &[options.doubt_width]].concat();
    widths.sort_by(f64::total_cmp);
    widths.dedup();
    let configured = outcomes(options.doubt_width);
    let is_wrong = |outcome: &Outcome| if outcome.is_sound { outcome.is_refused } else { outcome.is_accepted };
    FileReport {
        rows: rows.len(),
        support_accuracy: support_accuracy(rows, calibrations),
        wrong: (0..rows.len()).filter(|&at| is_wrong(&configured[at])).collect(),
        bands: widths.into_iter().map(|width| figures(&outcomes(width), width)).collect(),
    }
}

fn figures(outcomes: &[Outcome], doubt_width: f64) -> Figures {
    let labelled = |is_sound| outcomes.iter().filter(move |outcome| outcome.is_sound == is_sound);
    let decided = outcomes.iter().filter(|outcome| outcome.is_decided);
    Figures {
        doubt_width,
        accuracy: balanced_accuracy(decided.map(|outcome| (outcome.is_sound, !outcome.is_refused)).collect()),
        false_alarms: rate(&mut labelled(true).map(|outcome| outcome.is_refused)),
        misses: rate(&mut labelled(false).map(|outcome| outcome.is_accepted)),
        accepted: rate(&mut labelled(true).map(|outcome| outcome.is_accepted)),
        escalated: rate(&mut outcomes.iter().flat_map(|outcome| outcome.are_doubtful.iter().copied())),
    }
}

/// The balanced accuracy of a support of 0.5 or more, over rows of one claim.
fn support_accuracy(rows: &[Measurement], calibrations: &[Calibration]) -> Option<f64> {
    let call = |row: &Measurement| {
        let (calibration, claim) = (for_row(calibrations, row), row.claims.first()?);
        let support = Grader::new(calibration, &calibration.claims, 1.0).support(&claim.reading);
        Some((claim.supported?, support >= 0.5))
    };
    balanced_accuracy(rows.iter().filter(|row| row.hallucinated.is_none()).filter_map(call).collect())
}

/// The status and support of each claim of a row.
pub fn standings(row: &Measurement, grader: &Grader) -> Vec<Standing> {
    let graded = row.claims.iter().map(|claim| (claim, grader.status(&claim.reading), grader.support(&claim.reading)));
    graded.map(|(claim, status, support)| Standing { status, support, invents: claim.invents }).collect()
}

fn for_row<'a>(calibrations: &'a [Calibration], row: &Measurement) -> &'a Calibration {
    &calibrations[usize::from(row.fold) % calibrations.len()]
}

fn outcome(row: &Measurement, calibration: &Calibration, doubt_width: f64, max_ungrounded: usize) -> Outcome {
    let scale = if row.hallucinated.is_some() { calibration.for_answer(row.is_reply) } else { &calibration.claims };
    let claims = standings(row, &Grader::new(calibration, scale, doubt_width));
    let is_accepted = claims.iter().all(|claim| claim.status == Status::Supported);
    let are_doubtful: Vec<bool> =
        claims.iter().map(|claim| matches!(claim.status, Status::Uncertain | Status::Unchecked)).collect();
    let (is_sound, is_refused, is_decided) = match row.hallucinated {
        Some(hallucinated) => {
            let risk = risk::assess(&claims, row.is_structured, row.is_reply, calibration, max_ungrounded);
            (!hallucinated, risk == HallucinationRisk::High, true)
        }
        None => {
            let is_decided = !are_doubtful.contains(&true);
            (row.claims.iter().all(|claim| claim.supported == Some(true)), is_decided && !is_accepted, is_decided)
        }
    };
    Outcome { is_sound, is_accepted, is_refused, is_decided, are_doubtful }
}

/// Of pairs of label and call.
fn balanced_accuracy(calls: Vec<(bool, bool)>) -> Option<f64> {
    let recall =
        |label| rate(&mut calls.iter().filter(|(truth, _)| *truth == label).map(|(truth, call)| truth == call));
    Some(round_score((recall(true)? + recall(false)?) / 2.0))
}

fn rate(cases: &mut dyn Iterator<Item = bool>) -> Option<f64> {
    let (hits, all) = cases.fold((0u32, 0u32), |(hits, all), hit| (hits + u32::from(hit), all + 1));
    (all > 0).then(|| round_score(f64::from(hits) / f64::from(all)))
}
