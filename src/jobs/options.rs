//! The settings of a verifier. Names are the same in JavaScript, YAML and on the command line.

use serde::Deserialize;

use crate::base::json::from_json;
use crate::base::{Error, ErrorCode, Result};
use crate::cascade::{Appeal, Settings};
use crate::document::Shelf;
use crate::jobs::claims::Calibration;
use crate::judge::JudgeOptions;
use crate::value::Locale;

/// Thresholds, budgets and per-job settings. Every one is optional.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    // Every job
    /// A BCP 47 tag that settles ambiguous numbers and dates. Without it, either reading matches.
    pub locale: Option<String>,
    /// Units of work that Tier 1 may spend on one request. What is left over is reported as unchecked.
    pub max_work: Option<u64>,
    /// Bytes of text whose indexes are kept for later requests, besides the latest request's. 0 keeps none.
    pub index_cache_bytes: usize,
    /// Tokens that Tier 2 may read for one request. What is left over goes to the judge.
    pub max_nli_tokens: u32,
    /// Milliseconds that Tier 2 may spend on one request. Unset by default, as it makes results depend on the machine.
    pub max_nli_ms: Option<f64>,
    /// Requests that may be sent to the judge for one check.
    pub max_judge_calls: u32,
    /// The language model that settles what Tiers 1 and 2 leave in doubt. Without one, no text leaves the process.
    pub judge: Option<JudgeOptions>,
    /// What the judge hears: `doubts`, also `absences` (the default), or `all` that is not supported.
    pub appeal: Appeal,

    // Entities and extraction
    /// The Levenshtein similarity from which Tier 1 accepts a name that differs in case, punctuation or spacing.
    pub exact_match_threshold: f64,
    /// The entailment from which Tier 2 accepts.
    pub nli_entailment_threshold: f64,
    /// The entailment scores, as `[low, high]`, that go to the judge.
    pub nli_uncertainty_range: [f64; 2],
    /// Whether scores between that range and the entailment threshold go to the judge too.
    pub escalate_above_range: bool,
    /// Properties checked for each entity. The rest are reported as unchecked.
    pub max_properties: usize,
    /// Other labels for your keys, such as `{"total": ["Yhteensä"]}`.
    pub labels: crate::field::Labels,
    // Claims and answers
    /// Scales the band of support in which a claim is doubtful and goes to the judge. 0 leaves no band.
    pub doubt_width: f64,
    /// Weights that `veracade eval --fit` made from your own labelled rows, in place of the shipped ones.
    pub calibration: Calibration,
    /// Whether a claim with no citation is an issue.
    pub require_citations: bool,
    /// How many ungrounded claims an answer may have and not be rejected, if none invents a number, date or name.
    pub max_ungrounded_claims: usize,
    /// A sentence of an answer that has one of these phrases is no claim, unless the evidence lacks a value or address in it.
    pub skip_phrases: Vec<String>,
    /// The confidence under which an answer is rejected.
    pub medium_threshold: f64,
    /// The confidence under which an answer is flagged for human review.
    pub high_threshold: f64,
    /// The age at a request's `as_of` beyond which a dated passage may be out of date.
    pub max_passage_age_days: u32,

    // Facts
    /// Whether a statement that cannot be bound to the record fails the text.
    pub strict: bool,
    /// The zone that a record's times are meant in, such as `America/Chicago`, for stores that return UTC.
    pub time_zone: Option<String>,
    /// Aliases, tolerances and plausibility limits for every record.
    pub rules: crate::jobs::facts::FactRules,

    // Translations and subtitles
    /// The weight of each component in a translation's total. One left out is 1.
    pub translation_weights: crate::jobs::translation::Components,
    /// Limits on subtitles, under a language tag or `default`.
    pub subtitle_limits: crate::jobs::subtitles::LimitsByLanguage,
}

impl Default for Options {
    fn default() -> Self {
        let cascade = Settings::default();
        Self {
            // Every job
            locale: None,
            max_work: None,
            index_cache_bytes: 2_000_000,
            max_nli_tokens: cascade.max_nli_tokens,
            max_nli_ms: cascade.max_nli_ms,
            max_judge_calls: cascade.max_judge_calls,
            judge: None,
            appeal: cascade.appeal,

            // Entities and extraction
            exact_match_threshold: 0.95,
            nli_entailment_threshold: cascade.nli_entailment_threshold,
            nli_uncertainty_range: cascade.nli_uncertainty_range,
            escalate_above_range: cascade.escalate_above_range,
            max_properties: 20,
            labels: Default::default(),
            // Claims and answers
            doubt_width: 1.0,
            calibration: Calibration::default(),
            require_citations: true,
            max_ungrounded_claims: 0,
            skip_phrases: Vec::new(),
            medium_threshold: 0.5,
            high_threshold: 0.8,
            max_passage_age_days: 365,

            // Facts
            strict: false,
            time_zone: None,
            rules: Default::default(),

            // Translations and subtitles
            translation_weights: Default::default(),
            subtitle_limits: Default::default(),
        }
    }
}

impl Options {
    /// Reads options from JSON, with defaults for those left out.
    ///
    /// # Errors
    /// If an option is unknown, mistyped or out of range.
    pub fn from_json(json: serde_json::Value) -> Result<Self> {
        let options: Self = from_json(json, ErrorCode::InvalidOption)?;
        options.validate()?;
        Ok(options)
    }

    /// The budgets and thresholds of Tiers 2 and 3.
    pub fn cascade_settings(&self) -> Settings {
        Settings {
            max_nli_tokens: self.max_nli_tokens,
            max_nli_ms: self.max_nli_ms,
            max_judge_calls: self.max_judge_calls,
            appeal: self.appeal,
            nli_entailment_threshold: self.nli_entailment_threshold,
            nli_uncertainty_range: self.nli_uncertainty_range,
            escalate_above_range: self.escalate_above_range,
        }
    }

    /// A verifier's kept indexes. Under `max_work` it has none, as a request's work would depend on those before it.
    pub fn shelf(&self) -> Shelf {
        Shelf::new(if self.max_work.is_some() { 0 } else { self.index_cache_bytes })
    }

    /// The locale that sources are read in.
    pub fn source_locale(&self) -> Locale {
        self.locale.as_deref().and_then(Locale::parse).unwrap_or_default()
    }

    fn validate(&self) -> Result<()> {
        if let Some(tag) = self.locale.as_deref().filter(|tag| Locale::parse(tag).is_none()) {
            return Err(Error::option(format!("locale: \"{tag}\" is not a language tag such as en-GB")));
        }
        self.rules.validate()?;
        require_fraction("exact_match_threshold", self.exact_match_threshold)?;
        require_fraction("nli_entailment_threshold", self.nli_entailment_threshold)?;
        require_range("nli_uncertainty_range", self.nli_uncertainty_range)?;
        self.judge.as_ref().map_or(Ok(()), JudgeOptions::validate)?;
        self.translation_weights.validate_weights()?;
        require_fraction("medium_threshold", self.medium_threshold)?;
        require_fraction("high_threshold", self.high_threshold)?;
        require_range("medium_threshold", [self.medium_threshold, self.high_threshold])?;
        self.calibration.validate().map_err(|fault| Error::option(format!("calibration: {fault}")))?;
        if self.doubt_width < 0.0 {
            return Err(Error::option("doubt_width: must not be negative"));
        }
        if self.max_nli_ms.is_some_and(|ms| ms < 0.0) {
            return Err(Error::option("max_nli_ms: must not be negative"));
        }
        Ok(())
    }
}

fn require_fraction(name: &str, value: f64) -> Result<()> {
    if (0.0..=1.0).contains(&value) {
        Ok(())
    } else {
        Err(Error::option(format!("{name}: {value} is not between 0 and 1")))
    }
}

fn require_range(name: &str, [low, high]: [f64; 2]) -> Result<()> {
    require_fraction(name, low)?;
    require_fraction(name, high)?;
    if low <= high { Ok(()) } else { Err(Error::option(format!("{name}: {low} is above {high}"))) }
}
