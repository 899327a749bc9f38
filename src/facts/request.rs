//! What the caller hands over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::text::key_words;

/// Generated text or values, and the record that they must agree with.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FactsRequest {
    /// The ground truth: a JSON object, or a list of them.
    pub record: Value,
    /// Prose to check.
    pub text: Option<String>,
    /// A betting signal to check.
    pub signal: Option<Signal>,
    /// Values to compare directly, by field name, dotted path or JSON Pointer.
    pub claimed: Option<Map<String, Value>>,
    /// Earlier states of a game's lines, each with a `timestamp`.
    pub snapshots: Option<Vec<Value>>,
    /// Aliases, tolerances and limits, added to those of the verifier.
    pub rules: Option<Rules>,
    /// Whether an unchecked statement fails the text. Overrides the verifier's option.
    pub strict: Option<bool>,
    /// The zone that the record's times are meant in. Overrides the verifier's option.
    pub time_zone: Option<String>,
    /// When the text will be published, as an ISO 8601 time. With it, "tonight" and "tomorrow" are checked.
    pub now: Option<String>,
}

/// A model's betting pick, in three texts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Signal {
    /// The bet: "Celtics -7.5".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<String>,
    /// The case for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<String>,
    /// The post to publish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tweet_text: Option<String>,
}

/// What the caller knows about a kind of record.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Other words for a subject or a field, keyed by its name in the record.
    pub aliases: BTreeMap<String, Vec<String>>,
    /// How far a stated value may be from a field's, keyed by field name.
    pub tolerances: BTreeMap<String, Tolerance>,
    /// The values that are believable, keyed by what is measured. The record need not hold it.
    pub limits: BTreeMap<String, Limit>,
}

/// A permitted difference.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number, or {percent: number}")]
pub enum Tolerance {
    /// In the field's own unit.
    Absolute(f64),
    /// As a share of the field's value.
    Relative {
        /// That share, in hundredths.
        percent: f64,
    },
}

/// The range of believable values.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Limit {
    /// The lowest.
    pub min: Option<f64>,
    /// The highest.
    pub max: Option<f64>,
}

/// Absorbs the error of binary fractions, so that 0.3 is within 0.1 of 0.2.
const EPSILON: f64 = 1e-9;

impl Tolerance {
    /// No difference at all.
    pub(super) const EXACT: Self = Self::Absolute(0.0);

    pub(super) fn allows(self, claimed: f64, actual: f64) -> bool {
        let allowed = match self {
            Self::Absolute(amount) => amount,
            Self::Relative { percent } => actual.abs() * percent / 100.0,
        };
        (claimed - actual).abs() <= allowed + EPSILON
    }
}

impl Limit {
    /// The end of the range that `amount` lies beyond.
    pub(super) fn broken_by(self, amount: f64) -> Option<f64> {
        self.max.filter(|&max| amount > max).or(self.min.filter(|&min| amount < min))
    }
}

impl Rules {
    /// These rules with `more` laid over them. Tolerances are keyed as [`plain_key`] gives.
    pub(super) fn merged(&self, more: Option<&Self>) -> Result<Self> {
        let mut merged = Self::default();
        for rules in std::iter::once(self).chain(more) {
            rules.validate()?;
            for (name, aliases) in &rules.aliases {
                merged.aliases.entry(plain_key(name)).or_default().extend(aliases.iter().cloned());
            }
            for (field, tolerance) in &rules.tolerances {
                merged.tolerances.insert(plain_key(field), *tolerance);
            }
            for (name, limit) in &rules.limits {
                merged.limits.insert(key_words(name).join(" "), *limit);
            }
        }
        Ok(merged)
    }

    fn validate(&self) -> Result<()> {
        for (field, &(Tolerance::Absolute(amount) | Tolerance::Relative { percent: amount })) in &self.tolerances {
            if amount < 0.0 {
                return Err(Error::input(format!("rules.tolerances.{field}: must not be negative")));
            }
        }
        match self.limits.iter().find(|(_, limit)| limit.min.zip(limit.max).is_some_and(|(min, max)| min > max)) {
            Some((name, _)) => Err(Error::input(format!("rules.limits.{name}: min is above max"))),
            None => Ok(()),
        }
    }

    /// The caller's other words for the subject or field called `name`.
    pub(super) fn aliases_of(&self, name: &str) -> &[String] {
        if self.aliases.is_empty() { &[] } else { self.aliases.get(&plain_key(name)).map_or(&[], Vec::as_slice) }
    }
}

/// A name without its letter case or separators: `homeML` and `home_ml` give the same one.
pub(super) fn plain_key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
