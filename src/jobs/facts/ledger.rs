//! What each statement of a text came to.

use serde_json::Value;

use super::check::json_number;
use super::record::Field;
use super::report::{FactCode, HeldPeriod};
use crate::base::{Span, Tier};

/// The outcome for some words.
pub struct Entry {
    /// The words.
    pub span: Span,
    /// The sentence that holds them.
    pub sentence: Span,
    /// What they came to.
    pub outcome: Outcome,
    /// The tier that decided.
    pub tier: Tier,
    /// The working, for a value that the record gives only by way of others.
    pub derivation: Option<String>,
    /// What the model may be asked, for words that rules left open.
    pub query: Option<Box<Query>>,
}

/// What a statement came to.
pub enum Outcome {
    /// It agrees with the field at this path.
    Agrees(String),
    /// The record contradicts it, or does not have it.
    Wrong(Box<Fault>),
    /// It could not be compared. It may still be about the record's own subjects.
    Unchecked { reason: String, about_record: bool },
}

/// How a statement differs from the record.
pub struct Fault {
    /// Its kind.
    pub code: FactCode,
    /// The field that it differs from.
    pub path: String,
    /// What was stated, if that is not just the entry's words.
    pub claimed: Option<Value>,
    /// What the record holds.
    pub actual: Value,
    /// What is so, as a clause: "the total is 224.5".
    pub truth: String,
    /// The one sure correction.
    pub fix: Option<String>,
    /// What that replaces, if not just the entry's words.
    pub fixed: Option<Span>,
    /// When a stale line held.
    pub held: Option<HeldPeriod>,
}

/// A statement with words that no rule could bind.
pub struct Query {
    /// The statement as a sentence, with the dates and times that rules confirmed written as the record has them.
    pub hypothesis: String,
    /// The same without an added item, or with the field in the place of the words that displace it.
    pub counterpart: Option<String>,
    /// The paths of the fields that rules bound in it.
    pub bound: Vec<String>,
    /// The paths of the fields in words that the text nowhere gives, which its own words may stand for.
    pub unspoken: Vec<String>,
    /// How the open words stand in it.
    pub stance: Stance,
}

/// How words that no rule could bind stand in their statement.
#[derive(Clone, PartialEq, Eq)]
pub enum Stance {
    /// They only frame what rules confirmed: "_pick up_ your bags at carousel 9".
    Framing,
    /// They say something of their own.
    Own,
    /// They add an item to what rules confirmed: "a garage _and a pool_".
    Added,
    /// They stand where the field at this path belongs.
    Displacing(String),
}

impl Entry {
    /// What rules made of some words.
    pub fn new(span: Span, sentence: Span, outcome: Outcome) -> Self {
        Self { span, sentence, outcome, tier: Tier::Match, derivation: None, query: None }
    }

    /// The path of the field that it agrees with or differs from.
    pub fn path(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Agrees(path) => Some(path),
            Outcome::Wrong(fault) => Some(&fault.path),
            Outcome::Unchecked { .. } => None,
        }
    }

    /// Whether the record bears it out.
    pub fn agrees(&self) -> bool {
        matches!(self.outcome, Outcome::Agrees(_))
    }

    /// What is wrong with it, if anything is.
    pub fn fault(&self) -> Option<&Fault> {
        if let Outcome::Wrong(fault) = &self.outcome { Some(fault) } else { None }
    }
}

impl Fault {
    /// A fault with no sure correction.
    pub fn new(code: FactCode, path: &str, actual: Value, truth: String) -> Self {
        Self { code, path: path.to_owned(), claimed: None, actual, truth, fix: None, fixed: None, held: None }
    }

    /// A fault between two numbers.
    pub fn numeric(code: FactCode, path: &str, claimed: f64, actual: f64, truth: String) -> Self {
        Self { claimed: Some(json_number(claimed)), ..Self::new(code, path, json_number(actual), truth) }
    }

    /// A fault of words that the record rules out.
    pub fn untrue(path: &str, actual: Value, truth: String) -> Self {
        Self::new(FactCode::FalseStatement, path, actual, truth)
    }

    /// A fault of words that differ from a field.
    pub fn against(code: FactCode, field: &Field) -> Self {
        Self::new(code, &field.path, field.value.clone(), format!("{} is {}", field.path, field.value))
    }

    /// A fault of words that the record nowhere has.
    pub fn absent() -> Self {
        Self::new(FactCode::NotInRecord, "", Value::Null, "the record has no such thing".to_owned())
    }

    /// Adds the correction, if there is a sure one.
    #[must_use]
    pub fn fixed_by(self, fix: Option<String>) -> Self {
        Self { fix, ..self }
    }
}
