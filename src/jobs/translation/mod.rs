//! Checks a translation against its source: hard checks reject it, and soft ones lower its score.

mod failure;
pub(crate) mod glossary;
pub(crate) mod lexicon;
mod markup;
pub(crate) mod meaning;
mod pair;
mod preserve;
mod rank;
mod report;
pub(crate) mod safety;
mod style;
#[cfg(test)]
mod tests;
mod validate;
mod verify;

pub use failure::{Component, FailureCode};
pub(crate) use failure::{Finding, Findings};
pub use glossary::{GlossaryEntry, Terms};
pub use markup::MessageSyntax;
pub(crate) use pair::{Pair, Side, absent, blank, language_tag, paragraphs, primary_language, surplus};
pub use rank::{RankedTranslation, Ranking, RankingRequest, TranslationCandidate, rank};
pub use report::{Components, Failure, FailureDetail, Scores, TaskId, TranslationNotes, TranslationReport};
pub use style::Style;
pub use validate::{ValidReport, ValidateReportRequest, validate_report};
pub(crate) use verify::check_kept;
pub use verify::{TranslationRequest, verify};
