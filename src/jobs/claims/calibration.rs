//! The fitted weights that turn signals into probabilities, and their stored form.

use serde::{Deserialize, Serialize};

use super::signals::SIGNALS;
use crate::base::logistic::{logit, sigmoid};
use crate::jobs::answer::risk::RISK_SIGNALS;

/// The only version of the stored form so far.
const VERSION: u32 = 1;
/// The ends of a band are kept this far from 0 and 1.
const BAND_MARGIN: f64 = 1e-6;
const HEAVIEST: f64 = 1000.0;
const SHIPPED: &str = include_str!("calibration.json");

/// Weights by signal name. A signal that is left out has none.
pub type Weights = serde_json::Map<String, serde_json::Value>;

/// What `veracade eval --fit` writes and the `calibration` option takes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    /// The version of this format.
    pub version: u32,
    /// The model that it was fitted for, if known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// For lone claims, of which half are taken to be false.
    pub claims: Scale,
    /// For the claims of an answer, most of which are true.
    pub answers: Scale,
    /// For those of a short reply to a question, which has more words of its own. The default is `answers`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replies: Option<Scale>,
    /// For claims that the model did not read.
    pub without_model: Weights,
    /// For the chance that an answer as a whole is hallucinated.
    pub risk: Weights,
    /// The chance from which that is `high` risk.
    pub high_risk: f64,
}

/// Weights, and the range of support that they leave in doubt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CalibrationScale"))]
#[serde(deny_unknown_fields)]
pub struct Scale {
    /// The weights of a logistic regression.
    pub weights: Weights,
    /// `[low, high]`: under `low` a claim is unsupported, and from `high` supported.
    pub band: [f64; 2],
}

impl Default for Calibration {
    fn default() -> Self {
        serde_json::from_str(SHIPPED).expect("the shipped calibration is valid, which a test checks")
    }
}

impl Calibration {
    /// The scale for the claims of an answer.
    pub fn for_answer(&self, is_reply: bool) -> &Scale {
        self.replies.as_ref().filter(|_| is_reply).unwrap_or(&self.answers)
    }

    /// Checks a calibration that a user supplied.
    ///
    /// # Errors
    /// With what is wrong.
    pub fn validate(&self) -> Result<(), String> {
        if self.version != VERSION {
            return Err(format!("version {} is not supported; this release reads version {VERSION}", self.version));
        }
        let names = signal_names();
        let scales = [&self.claims, &self.answers, self.for_answer(true)];
        let of_claims = scales.iter().map(|scale| &scale.weights).chain([&self.without_model]);
        for (weights, known) in of_claims.map(|set| (set, &names[..])).chain([(&self.risk, &RISK_SIGNALS[..])]) {
            if let Some(name) = weights.keys().find(|name| !known.contains(&name.as_str())) {
                return Err(format!("there is no signal called `{name}`"));
            }
            let is_usable = |weight: &serde_json::Value| weight.as_f64().is_some_and(|weight| weight.abs() <= HEAVIEST);
            if let Some((name, _)) = weights.iter().find(|(_, weight)| !is_usable(weight)) {
                return Err(format!("the weight of `{name}` is not a number from -{HEAVIEST} to {HEAVIEST}"));
            }
        }
        let is_band = |[low, high]: [f64; 2]| 0.0 <= low && low <= high && high <= 1.0;
        if scales.iter().all(|scale| is_band(scale.band)) && is_band([self.high_risk, 1.0]) {
            Ok(())
        } else {
            Err("bands must rise, and they and high_risk must lie between 0 and 1".to_owned())
        }
    }
}

impl Scale {
    /// The band, stretched about its middle in log-odds.
    pub fn band_at(&self, width: f64) -> [f64; 2] {
        let [low, high] = self.band.map(|end| logit(end, BAND_MARGIN));
        let (middle, half) = ((low + high) / 2.0, width * (high - low) / 2.0);
        [middle - half, middle + half].map(|end| crate::base::round_score(sigmoid(end)))
    }
}

/// The names of a claim's signals, in order.
pub fn signal_names() -> Vec<&'static str> {
    SIGNALS.iter().map(|(name, _)| *name).collect()
}

/// The weight of each of `names`.
pub fn in_order(weights: &Weights, names: &[&str]) -> Vec<f64> {
    names.iter().map(|name| weights.get(*name).and_then(serde_json::Value::as_f64).unwrap_or(0.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_calibration_is_valid() {
        assert_eq!(Calibration::default().validate(), Ok(()));
    }

    #[test]
    fn another_version_or_an_unknown_signal_is_refused() {
        assert!(Calibration { version: 2, ..Calibration::default() }.validate().unwrap_err().contains("version 2"));
        let without_model = Weights::from_iter([("luck".to_owned(), 1.0.into())]);
        assert!(Calibration { without_model, ..Calibration::default() }.validate().unwrap_err().contains("`luck`"));
    }

    #[test]
    fn without_a_scale_for_replies_that_of_answers_serves() {
        let older = Calibration { replies: None, ..Calibration::default() };
        assert_eq!(older.for_answer(true), &older.answers);
        assert_ne!(Calibration::default().for_answer(true), &older.answers);
    }

    #[test]
    fn the_width_moves_both_ends_of_the_band() {
        let scale = Scale { weights: Weights::new(), band: [0.25, 0.75] };
        assert_eq!([0.0, 1.0, 2.0].map(|width| scale.band_at(width)), [[0.5, 0.5], [0.25, 0.75], [0.1, 0.9]]);
    }
}
