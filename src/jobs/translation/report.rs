//! The report on a translation or a subtitle file, and how it is scored.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Component, FailureCode, Finding, Findings, Pair};
use crate::base::{Error, Evidence, Result, Span, Tier, Usage, Utf16Map, round_score};
use crate::jobs::Context;

/// The version of the report's format.
pub(super) const VERSION: &str = "1.0";

/// The caller's name for a task, which the report repeats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a string or a whole number")]
pub enum TaskId {
    /// A name.
    Text(String),
    /// A number.
    Number(i64),
}

/// A number for each of the six components: their scores from 0 to 1, or their weights.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Components {
    /// The meaning is kept.
    pub fidelity: f64,
    /// The glossary is followed.
    pub glossary: f64,
    /// Names are kept.
    pub entities: f64,
    /// Numbers, dates, currencies and cue times are right.
    pub numbers: f64,
    /// The register fits, and subtitles can be read.
    pub style: f64,
    /// Placeholders and markup survive, and no link or script is added.
    pub safety: f64,
}

impl Default for Components {
    fn default() -> Self {
        Self { fidelity: 1.0, glossary: 1.0, entities: 1.0, numbers: 1.0, style: 1.0, safety: 1.0 }
    }
}

impl Components {
    /// In the order of [`Component`].
    fn values(self) -> [f64; 6] {
        [self.fidelity, self.glossary, self.entities, self.numbers, self.style, self.safety]
    }

    /// The weighted mean.
    pub(super) fn mean(self, weights: Self) -> f64 {
        let weighted: f64 = self.values().iter().zip(weights.values()).map(|(score, weight)| score * weight).sum();
        weighted / weights.values().iter().sum::<f64>()
    }

    /// Refuses weights that give no mean.
    pub(crate) fn validate_weights(self) -> Result<()> {
        let sum: f64 = self.values().iter().sum();
        if self.values().iter().all(|&weight| weight >= 0.0) && sum > 0.0 && sum.is_finite() {
            return Ok(());
        }
        Err(Error::option("translation_weights: none may be negative, and one must be above 0"))
    }
}

/// The scores of a report.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Scores {
    /// The mean of the components, or 0 after any hard failure.
    pub total: f64,
    /// The score of each kind of check.
    pub components: Components,
}

/// One fault.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Failure {
    /// Its kind.
    pub code: FailureCode,
    /// The score that it lowers.
    pub component: Component,
    /// What is wrong, for a person.
    pub message: String,
}

/// Where a failure is, and what found it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FailureDetail {
    /// The tier that found it.
    pub tier: Tier,
    /// The line of the subtitle file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The words of the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Evidence>,
    /// The words of the translation or subtitles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Evidence>,
}

/// What a report says besides its scores.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TranslationNotes {
    /// There is no hard failure.
    pub passed: bool,
    /// The source's language, as given or detected.
    pub source_lang: Option<String>,
    /// The translation's language, as given or detected.
    pub target_lang: Option<String>,
    /// For subtitles, the cues that a player would load.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cue_count: Option<usize>,
    /// What could not be checked. The scores say nothing about it.
    pub limited: Vec<String>,
    /// One for each failure, in the same order.
    pub details: Vec<FailureDetail>,
    /// The weights behind the total, if they are not all 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Components>,
    /// The same request gives the same bytes: no judge and no time budget is configured.
    pub reproducible: bool,
    /// The judge ruled on the meaning.
    pub judged: bool,
    /// What the check cost beyond Tier 1.
    pub usage: Usage,
}

/// The outcome for one translation or subtitle file.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TranslationReport {
    /// As in the request.
    pub task_id: TaskId,
    /// The verifier that wrote the report.
    pub verifier_id: &'static str,
    /// The version of this format.
    pub version: &'static str,
    /// The total and its components.
    pub scores: Scores,
    /// Every fault, hard ones first.
    pub failures: Vec<Failure>,
    /// Whether it passed, what was not checked, and where the faults are.
    pub notes: TranslationNotes,
}

impl TranslationReport {
    /// Scores the findings in the texts as the caller gave them. Each takes its share of what is left of its component.
    pub(crate) fn new(
        verifier_id: &'static str,
        task: Option<TaskId>,
        texts: &Pair,
        all: Findings,
        cx: &Context,
    ) -> Self {
        let passed = !all.has_hard();
        let Findings { mut found, mut limited, judged, unlikeness, .. } = all;
        found.sort_by_key(|finding| !finding.code.is_hard());
        let mut seen = FxHashSet::default();
        limited.retain(|note| seen.insert(note.clone()));

        let mut scores = Components { fidelity: 1.0 - unlikeness, ..Components::default() }.values();
        found.iter().for_each(|finding| scores[finding.code.component() as usize] *= 1.0 - finding.penalty);
        let [fidelity, glossary, entities, numbers, style, safety] = scores.map(round_score);
        let components = Components { fidelity, glossary, entities, numbers, style, safety };
        let weights = cx.options.translation_weights;

        let (in_source, in_target) = (locator(texts.source.text), locator(texts.target.text));
        let detail = |finding: &Finding| FailureDetail {
            tier: finding.tier,
            line: finding.line,
            source: finding.source.map(&in_source),
            target: finding.target.map(&in_target),
        };
        let known = |tag: &str| (!tag.is_empty()).then(|| tag.to_owned());
        let notes = TranslationNotes {
            passed,
            source_lang: known(texts.source.tag),
            target_lang: known(texts.target.tag),
            cue_count: None,
            limited,
            details: found.iter().map(detail).collect(),
            weights: (weights != Components::default()).then_some(weights),
            reproducible: !cx.has_judge() && cx.options.max_nli_ms.is_none(),
            judged,
            usage: cx.usage(),
        };
        let failure = |Finding { code, message, .. }| Failure { code, component: code.component(), message };
        Self {
            task_id: task.unwrap_or(TaskId::Text(String::new())),
            verifier_id,
            version: VERSION,
            scores: Scores { total: if passed { round_score(components.mean(weights)) } else { 0.0 }, components },
            failures: found.into_iter().map(failure).collect(),
            notes,
        }
    }
}

/// The most of a stretch that a detail repeats, so that many faults in one long stretch stay cheap.
const MAX_EVIDENCE_BYTES: usize = 1000;

fn locator(text: &str) -> impl Fn(Span) -> Evidence {
    let map = Utf16Map::new(text);
    move |span| {
        let end = text.ceil_char_boundary(span.end.min(span.start + MAX_EVIDENCE_BYTES));
        let start = text.floor_char_boundary(span.start);
        let text = text[start..end].to_owned();
        Evidence { start: map.offset(start), end: map.offset(end), text, ..Evidence::default() }
    }
}
