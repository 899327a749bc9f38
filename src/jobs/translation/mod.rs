//! Checks a translation against its source: hard checks reject it, and soft ones lower its score.

pub(crate) mod failure;
pub(crate) mod glossary;
pub(crate) mod lexicon;
pub(crate) mod markup;
pub(crate) mod meaning;
pub(crate) mod pair;
pub(crate) mod preserve;
mod rank;
pub(crate) mod report;
pub(crate) mod safety;
mod style;
mod validate;
pub(crate) mod verify;

pub use failure::{Component, FailureCode};
pub use glossary::{GlossaryEntry, Terms};
pub use markup::MessageSyntax;
pub use rank::{RankedTranslation, Ranking, RankingRequest, TranslationCandidate, rank};
pub use report::{Components, Failure, FailureDetail, Scores, TaskId, TranslationNotes, TranslationReport};
pub use style::Style;
pub use validate::{ValidReport, ValidateReportRequest, validate_report};
pub use verify::{TranslationRequest, verify};
