//! What the caller gets back.

use serde::Serialize;
use serde_json::Value;

use super::Signal;
use crate::base::{Tier, Usage};

/// Whether a text agrees with its record, and where it does not.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FactsResult {
    /// No finding, at least one statement checked and, if strict, none unchecked.
    pub passed: bool,
    /// Why it did not pass, in sentences that can be handed back to the generator.
    pub issues: Vec<String>,
    /// `text` (or else the signal's `tweet_text`) put right. Given only if every finding has one sure correction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrected_text: Option<String>,
    /// The signal put right, on the same condition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrected_signal: Option<Signal>,
    /// The statements that the record contradicts or lacks.
    pub findings: Vec<FactFinding>,
    /// The statements that were compared with the record, right or wrong.
    pub checked: Vec<CheckedStatement>,
    /// The statements that could not be bound to the record.
    pub unchecked: Vec<UncheckedStatement>,
    /// What the request cost.
    pub usage: Usage,
}

/// The kind of a finding. The serialised names are public and stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FactCode {
    /// A value differs from its field.
    ValueMismatch,
    /// The values are right, but for someone else.
    WrongSubject,
    /// The record rules out what the words say: a win, a team high, being in stock.
    FalseStatement,
    /// A value lies beyond a plausibility limit.
    ImplausibleStat,
    /// The spread is of another size.
    SpreadMismatch,
    /// The favourite is called the underdog, or the reverse.
    WrongSide,
    /// The over/under differs.
    TotalMismatch,
    /// The moneyline differs.
    MoneylineMismatch,
    /// The line held earlier, but has moved.
    StaleLine,
    /// The team is not in this game, or is not the player's.
    WrongTeam,
    /// Home and away are the wrong way round.
    WrongVenue,
    /// The weekday differs.
    DayMismatch,
    /// The date differs.
    DateMismatch,
    /// The time of day differs.
    TimeMismatch,
    /// A score, margin or won-lost record differs.
    ScoreMismatch,
    /// The record nowhere has this name, value or detail.
    NotInRecord,
    /// A rise is called a fall, or the two ends of a route are swapped.
    WrongDirection,
}

/// Where a statement stands in the request.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StatementPlace {
    /// `text`, `pick`, `reasoning`, `tweet_text`, or the key of a `claimed` value.
    pub field: String,
    /// The UTF-16 offset where its words start. A `claimed` value has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<usize>,
    /// The UTF-16 offset where they end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
    /// The words themselves.
    pub text: String,
}

/// A statement that the record contradicts.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FactFinding {
    /// The kind of fault.
    pub code: FactCode,
    /// The wrong words.
    #[serde(flatten)]
    pub place: StatementPlace,
    /// A JSON Pointer to the record's field; empty if the fault concerns no one field.
    pub path: String,
    /// What was stated.
    pub claimed: Value,
    /// What the record holds, or the limit that was passed.
    pub actual: Value,
    /// The fault, in a sentence.
    pub message: String,
    /// The tier that found it.
    pub tier: Tier,
    /// For a stale line, when it held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held: Option<HeldPeriod>,
}

/// The time over which a line held, in the snapshots' own timestamps.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct HeldPeriod {
    /// The first snapshot with that line.
    pub from: String,
    /// The next snapshot with another, if there is one.
    pub until: Option<String>,
}

/// A statement that was compared with the record.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CheckedStatement {
    /// Its words.
    #[serde(flatten)]
    pub place: StatementPlace,
    /// A JSON Pointer to the field that it was compared with.
    pub path: String,
    /// Whether the two agree.
    pub agrees: bool,
    /// The tier that decided.
    pub tier: Tier,
    /// The working, for a value that the record gives only by way of others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub derivation: Option<String>,
}

/// A statement that the record can neither confirm nor contradict.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct UncheckedStatement {
    /// Its words.
    #[serde(flatten)]
    pub place: StatementPlace,
    /// Why it was not checked.
    pub reason: String,
    /// Whether it speaks of the record's own teams, people or things.
    pub about_record: bool,
}

impl FactCode {
    /// The words that open its message.
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::ValueMismatch => "Value mismatch",
            Self::WrongSubject => "Wrong subject",
            Self::FalseStatement => "False statement",
            Self::ImplausibleStat => "Implausible stat",
            Self::SpreadMismatch => "Spread mismatch",
            Self::WrongSide => "Spread mismatch, wrong side",
            Self::TotalMismatch => "Total mismatch",
            Self::MoneylineMismatch => "Moneyline mismatch",
            Self::StaleLine => "Stale line",
            Self::WrongTeam => "Team identity error",
            Self::WrongVenue => "Home team wrong",
            Self::DayMismatch => "Day mismatch",
            Self::DateMismatch => "Date mismatch",
            Self::TimeMismatch => "Time mismatch",
            Self::NotInRecord => "Not in the record",
            Self::WrongDirection => "Wrong direction",
            Self::ScoreMismatch => "Score mismatch",
        }
    }
}
