//! From what was read of a claim to its support and status. `eval` replays this step under other settings.

use serde::{Deserialize, Serialize};

use super::Ruling;
use super::calibration::{Calibration, Scale, in_order, signal_names};
use crate::base::logistic::predict;
use crate::base::{Status, round_score};

/// The support of a claim that the evidence states, and of one that it rules out or has nothing on.
pub const STATED_SUPPORT: f64 = 0.99;
const REFUTED_SUPPORT: f64 = 0.02;
/// The support of a claim that rests on the model's word alone.
const ENTAILED_SUPPORT: f64 = 0.9;
/// The most for a claim with a value or field that the evidence lacks: it is never likelier true than false.
const INVENTED_SUPPORT: f64 = 0.49;
/// The most that is reported for a claim that a rule keeps in doubt.
const QUALIFIED_SUPPORT: f64 = 0.7;

/// All that a claim's support and status depend on.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ClaimReading"))]
pub struct Reading {
    /// What the rules decided.
    pub ruling: Ruling,
    /// The value of each signal. Empty where the rules left nothing to weigh.
    pub signals: Vec<f64>,
    /// Whether the signals include the model's.
    pub has_model: bool,
}

/// One scale of a calibration, at one width of the doubtful band.
pub struct Grader {
    weights: Vec<f64>,
    without_model: Vec<f64>,
    /// Under the first a claim is unsupported, and from the second supported.
    pub band: [f64; 2],
}

impl Grader {
    /// `scale` is the calibration's for claims or for answers.
    pub fn new(calibration: &Calibration, scale: &Scale, width: f64) -> Self {
        let names = signal_names();
        Self {
            weights: in_order(&scale.weights, &names),
            without_model: in_order(&calibration.without_model, &names),
            band: scale.band_at(width),
        }
    }

    /// The probability that the evidence supports the claim.
    pub fn support(&self, reading: &Reading) -> f64 {
        let weighed = || predict(if reading.has_model { &self.weights } else { &self.without_model }, &reading.signals);
        round_score(match reading.ruling {
            Ruling::Stated => STATED_SUPPORT,
            Ruling::Entailed => ENTAILED_SUPPORT,
            Ruling::Conflicting | Ruling::Baseless => REFUTED_SUPPORT,
            _ if reading.signals.is_empty() => 0.0,
            Ruling::Invented => weighed().min(INVENTED_SUPPORT),
            Ruling::Qualified | Ruling::Undecided | Ruling::Open | Ruling::Foreign | Ruling::Unread => weighed(),
        })
    }

    /// The support that results show. The weights do not see what qualifies a claim, so they overrate it.
    pub fn reported_support(&self, reading: &Reading) -> f64 {
        self.support(reading).min(if reading.ruling == Ruling::Qualified { QUALIFIED_SUPPORT } else { 1.0 })
    }

    /// The claim's status before any judge.
    pub fn status(&self, reading: &Reading) -> Status {
        let [low, high] = self.band;
        match reading.ruling {
            Ruling::Stated | Ruling::Entailed => Status::Supported,
            Ruling::Conflicting => Status::Contradicted,
            Ruling::Invented | Ruling::Baseless => Status::Unsupported,
            Ruling::Unread => Status::Unchecked,
            Ruling::Open if self.support(reading) >= high => Status::Supported,
            Ruling::Open | Ruling::Qualified if self.support(reading) < low => Status::Unsupported,
            Ruling::Open | Ruling::Qualified | Ruling::Undecided | Ruling::Foreign => Status::Uncertain,
        }
    }
}
