//! What is wrong with an item that is not supported.

use serde::Serialize;

use super::Status;

/// The kind of a fault, in every job. The serialised names are public and stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum FaultCode {
    /// The evidence gives another value for the same thing.
    ValueMismatch,
    /// The evidence does not have this number, date or code.
    ValueAbsent,
    /// The evidence does not have this name.
    NameAbsent,
    /// The evidence has something that only looks the same: another spelling, sign or unit.
    Lookalike,
    /// The evidence denies it.
    Negated,
    /// The evidence only mentions it: asked, ordered, planned, hedged, struck out, unticked or failed.
    NotAsserted,
    /// The evidence says it under a condition, rate, limit, heading or remark that is left out.
    QualifierDropped,
    /// The evidence says it of something else.
    WrongSubject,
    /// The evidence has the value, but nothing shows that it has this role.
    RoleUnknown,
    /// It is given more often than the evidence has it.
    Repeated,
    /// The evidence does not say it.
    NotStated,
    /// It was not checked.
    NotChecked,
}

/// One thing that is wrong with an item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fault {
    /// Its kind.
    pub code: FaultCode,
    /// The UTF-16 offset where the wrong words start in the answer or claim, if particular words are to blame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<usize>,
    /// The UTF-16 offset where they end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
    /// The wrong words, or else the whole claim or value.
    pub text: String,
    /// What the evidence gives instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
}

impl Fault {
    /// A fault of a whole item.
    pub fn new(code: FaultCode, text: &str, actual: Option<&str>) -> Self {
        Self { code, start: None, end: None, text: text.to_owned(), actual: actual.map(str::to_owned) }
    }
}

impl FaultCode {
    /// The code for a status of which no more is known. A supported item has none.
    pub fn of_status(status: Status) -> Option<Self> {
        match status {
            Status::Supported => None,
            Status::Contradicted => Some(Self::ValueMismatch),
            Status::Unsupported | Status::Uncertain => Some(Self::NotStated),
            Status::Unchecked => Some(Self::NotChecked),
        }
    }
}
