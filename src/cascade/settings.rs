//! The budgets and thresholds of Tiers 2 and 3.

use serde::Deserialize;

/// What the judge hears.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Appeal {
    /// What is uncertain or unchecked.
    Doubts,
    /// That, and what was merely not found.
    #[default]
    Absences,
    /// All that is not supported.
    All,
}

/// What the cascade needs of a verifier's options. Each field is documented there.
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub max_nli_tokens: u32,
    pub max_nli_ms: Option<f64>,
    pub max_judge_calls: u32,
    pub appeal: Appeal,
    pub nli_entailment_threshold: f64,
    pub nli_uncertainty_range: [f64; 2],
    pub escalate_above_range: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_nli_tokens: 200_000,
            max_nli_ms: None,
            max_judge_calls: 10,
            appeal: Appeal::default(),
            nli_entailment_threshold: 0.8,
            nli_uncertainty_range: [0.4, 0.6],
            escalate_above_range: true,
        }
    }
}
