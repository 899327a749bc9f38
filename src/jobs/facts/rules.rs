//! What the caller knows about a kind of record: other names, tolerances and limits.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::record::number_in;
use crate::base::json::from_json;
use crate::base::limits::require_at_most;
use crate::base::{Error, ErrorCode, Result};
use crate::field::naming_concepts;
use crate::text::{key_words, plain_key};

const MOST_LIMITS: usize = 1000;
/// Absorbs the error of binary fractions, so that 0.3 is within 0.1 of 0.2.
const EPSILON: f64 = 1e-9;

/// Aliases, tolerances and plausibility limits.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FactRules {
    /// Other words for a subject or a field, keyed by its name in the record.
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, Vec<String>>"))]
    pub aliases: Map<String, Value>,
    /// How far a stated value may be from a field's, keyed by field name: a number in the field's unit, or "2%".
    pub tolerances: Map<String, Value>,
    /// The values that are believable, keyed by what is measured. The record need not hold it.
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, FactLimit>"))]
    pub limits: Map<String, Value>,
}

/// The range of believable values.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FactLimit {
    /// The lowest.
    pub min: Option<f64>,
    /// The highest.
    pub max: Option<f64>,
}

/// A permitted difference.
#[derive(Debug, Clone, Copy)]
pub enum Tolerance {
    /// In the field's own unit.
    Absolute(f64),
    /// In hundredths of the field's value.
    Percent(f64),
}

/// The verifier's and the request's rules, read and merged.
#[derive(Default)]
pub struct Rules {
    aliases: FxHashMap<String, Vec<String>>,
    tolerances: FxHashMap<String, Tolerance>,
    /// Each with its key's words, joined by spaces, and their concepts.
    pub limits: Vec<(String, Vec<String>, FactLimit)>,
}

impl FactRules {
    /// Checks the rules given as an option.
    pub(crate) fn validate(&self) -> Result<()> {
        Rules::default().add(self).map_err(|error| Error::option(error.message))
    }
}

impl Tolerance {
    /// No difference at all.
    pub const EXACT: Self = Self::Absolute(0.0);

    fn from_json(json: &Value) -> Option<Self> {
        let amount = number_in(json).filter(|&amount| amount >= 0.0)?;
        let is_percent = json.as_str().is_some_and(|text| text.ends_with('%'));
        Some(if is_percent { Self::Percent(amount) } else { Self::Absolute(amount) })
    }

    /// Whether `claimed` is near enough.
    pub fn allows(self, claimed: f64, actual: f64) -> bool {
        let allowed = match self {
            Self::Absolute(amount) => amount,
            Self::Percent(percent) => actual.abs() * percent / 100.0,
        };
        (claimed - actual).abs() <= allowed + EPSILON
    }
}

impl FactLimit {
    /// The end of the range that `amount` lies beyond.
    pub(super) fn broken_by(self, amount: f64) -> Option<f64> {
        self.max.filter(|&max| amount > max).or(self.min.filter(|&min| amount < min))
    }
}

impl Rules {
    /// Lays a request's rules over the verifier's.
    ///
    /// # Errors
    /// Naming a rule that cannot be used.
    pub fn new(own: &FactRules, requested: Option<&FactRules>) -> Result<Self> {
        let mut rules = Self::default();
        [own].into_iter().chain(requested).try_for_each(|more| rules.add(more))?;
        Ok(rules)
    }

    fn add(&mut self, more: &FactRules) -> Result<()> {
        let refuse =
            |kind: &str, name: &str, wanted: &str| Error::input(format!("rules.{kind}.{name}: expected {wanted}"));
        for (name, aliases) in &more.aliases {
            let aliases: Vec<String> = from_json(aliases.clone(), ErrorCode::InvalidInput)
                .map_err(|_| refuse("aliases", name, "a list of strings"))?;
            self.aliases.entry(plain_key(name)).or_default().extend(aliases);
        }
        for (name, tolerance) in &more.tolerances {
            let unusable = || refuse("tolerances", name, "a number of 0 or more, or a share such as \"2%\"");
            self.tolerances.insert(plain_key(name), Tolerance::from_json(tolerance).ok_or_else(unusable)?);
        }
        require_at_most("rules.limits", more.limits.len(), MOST_LIMITS, "limits")?;
        for (name, limit) in &more.limits {
            let is_ordered = |limit: &FactLimit| limit.min.zip(limit.max).is_none_or(|(min, max)| min <= max);
            let limit = from_json(limit.clone(), ErrorCode::InvalidInput).ok().filter(is_ordered);
            let limit = limit.ok_or_else(|| refuse("limits", name, "{min, max}, with min no more than max"))?;
            let (name, label) = (key_words(name).join(" "), naming_concepts(&key_words(name)));
            self.limits.retain(|(earlier, ..)| *earlier != name);
            self.limits.push((name, label, limit));
        }
        Ok(())
    }

    /// The caller's other words for the subject or field called `name`.
    pub fn aliases_of(&self, name: &str) -> &[String] {
        if self.aliases.is_empty() { &[] } else { self.aliases.get(&plain_key(name)).map_or(&[], Vec::as_slice) }
    }

    /// The caller's tolerance for the field called `name`.
    pub fn tolerance(&self, name: &str) -> Option<Tolerance> {
        if self.tolerances.is_empty() { None } else { self.tolerances.get(&plain_key(name)).copied() }
    }

    /// The caller's limit for what is called `name`.
    pub fn limit(&self, name: &str) -> Option<FactLimit> {
        let name = key_words(name).join(" ");
        self.limits.iter().find(|(own, ..)| *own == name).map(|&(.., limit)| limit)
    }
}
