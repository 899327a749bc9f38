//! Orders several translations of one source.

use serde::{Deserialize, Serialize};

use super::meaning::judge;
use super::verify::Candidate;
use super::{GlossaryEntry, MessageSyntax, Style, TaskId, TranslationReport, TranslationRequest};
use crate::base::limits::require_at_most;
use crate::base::{Result, Tier, Usage};
use crate::jobs::Context;

const MOST_CANDIDATES: usize = 1000;

/// One translation to rank.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a string, or an object with `hypothesis_text`")]
pub enum TranslationCandidate {
    /// The translation.
    Text(String),
    /// The translation, with more about it.
    Described {
        /// Repeated in the result.
        id: Option<TaskId>,
        /// The translation.
        #[serde(alias = "text")]
        hypothesis_text: String,
        /// The translation put back into English.
        back_translation: Option<String>,
    },
}

/// Translations of one source.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RankingRequest {
    /// Repeated in each report.
    pub task_id: Option<TaskId>,
    /// The original.
    pub source_text: String,
    /// The translations.
    pub candidates: Vec<TranslationCandidate>,
    /// The original's language. Detected if left out.
    pub source_lang: Option<String>,
    /// The translations' language. Detected if left out.
    pub target_lang: Option<String>,
    /// Required and forbidden terms.
    pub glossary: Option<Vec<GlossaryEntry>>,
    /// The register to check for.
    pub style: Option<Style>,
    /// The rules by which the app reads the string. Guessed from the source if left out.
    pub syntax: Option<MessageSyntax>,
}

/// A candidate and its report.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RankedTranslation {
    /// Its place in the request, from 0.
    pub index: usize,
    /// As in the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<TaskId>,
    /// The translation.
    pub hypothesis_text: String,
    /// Its scores and failures.
    pub report: TranslationReport,
}

/// The candidates, sorted.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Ranking {
    /// At least one candidate has no hard failure.
    pub passed: bool,
    /// Those with no hard failure, best first. Equal totals keep the request's order.
    pub ranked: Vec<RankedTranslation>,
    /// Those with a hard failure.
    pub discarded: Vec<RankedTranslation>,
    /// What all of them cost beyond Tier 1.
    pub usage: Usage,
}

/// Checks each candidate and orders those that pass.
///
/// # Errors
/// As [`verify`](super::verify).
pub async fn rank(request: &RankingRequest, cx: &Context<'_>) -> Result<Ranking> {
    require_at_most("candidates", request.candidates.len(), MOST_CANDIDATES, "translations")?;
    let shared = TranslationRequest {
        task_id: request.task_id.clone(),
        source_text: request.source_text.clone(),
        hypothesis_text: String::new(),
        source_lang: request.source_lang.clone(),
        target_lang: request.target_lang.clone(),
        glossary: request.glossary.clone(),
        style: request.style,
        syntax: request.syntax,
        back_translation: None,
    };
    let (mut candidates, mut ids) = (Vec::new(), Vec::new());
    for candidate in &request.candidates {
        cx.step(Tier::Match, candidates.len(), request.candidates.len())?;
        let (id, text, back) = match candidate {
            TranslationCandidate::Text(text) => (&None, text, &None),
            TranslationCandidate::Described { id, hypothesis_text, back_translation } => {
                (id, hypothesis_text, back_translation)
            }
        };
        candidates.push(Candidate::examine(&shared, text, back.as_deref(), cx).await?);
        ids.push(id.clone());
    }
    judge::settle(candidates.iter_mut().map(Candidate::case).collect(), cx).await?;

    let all = candidates.into_iter().zip(ids).enumerate().map(|(index, (candidate, id))| RankedTranslation {
        index,
        id,
        hypothesis_text: candidate.target.to_owned(),
        report: candidate.report(cx),
    });
    let (mut ranked, discarded): (Vec<_>, Vec<_>) = all.partition(|entry| entry.report.notes.passed);
    ranked.sort_by(|a, b| b.report.scores.total.total_cmp(&a.report.scores.total));
    Ok(Ranking { passed: !ranked.is_empty(), ranked, discarded, usage: cx.usage() })
}
