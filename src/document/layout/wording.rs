//! Records as sentences, since the model misreads tables, forms and JSON.

use super::{Cell, CellKind, Record, RecordKind, labels};
use crate::base::Span;
use crate::text::{key_words, truth};

/// One label of a record and its value, in a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    /// The value in the original.
    pub span: Span,
    /// The sentence.
    pub text: String,
}

impl Record {
    /// All that the record asserts, in sentences. A blank or null cell asserts nothing.
    pub fn wording(&self) -> String {
        self.statements().into_iter().map(|statement| statement.text).collect::<Vec<_>>().join(" ")
    }

    /// A sentence for each label that has a value, and for each tick box.
    pub fn statements(&self) -> Vec<Statement> {
        let is_one_value = |a: &Cell, b: &Cell| a.label == b.label && self.kind != RecordKind::Choice;
        self.cells.chunk_by(is_one_value).filter_map(|cells| self.statement(cells)).collect()
    }

    fn statement(&self, cells: &[Cell]) -> Option<Statement> {
        let filled = || cells.iter().filter(|cell| cell.kind != CellKind::Blank);
        let span = filled().map(|cell| cell.span).reduce(Span::join)?;
        let separator = if self.kind == RecordKind::Row && !cells[0].label.is_empty() { " " } else { ", " };
        let value = filled().map(Cell::in_full).collect::<Vec<_>>().join(separator);
        let label = self.spoken(&cells[0].label);
        let mut text = match self.kind {
            RecordKind::Choice => choice(&label, &cells[0])?,
            _ if self.kind == RecordKind::Paragraph || self.is_turn(&cells[0]) => {
                format!("{}: {value}", cells[0].label)
            }
            _ => self.sentence(&label, &value),
        };
        if !text.ends_with(['.', '!', '?']) {
            text.push('.');
        }
        Some(Statement { span, text })
    }

    /// Whether a line is a speaker and their words, as in "Marcus: I can do that."
    fn is_turn(&self, cell: &Cell) -> bool {
        let is_said = self.kind == RecordKind::Field && cell.text.ends_with(['.', '!', '?']);
        is_said && !cell.label.ends_with('?') && !labels::has_label_word(&cell.label)
    }

    /// A key such as `unitPrice` in words. A label that a person wrote is left as it is.
    fn spoken(&self, label: &str) -> String {
        let is_key = self.kind == RecordKind::Object || label.contains('_');
        if is_key { key_words(label).join(" ") } else { label.to_owned() }
    }

    fn sentence(&self, label: &str, value: &str) -> String {
        let context = self.spoken(&self.context);
        let subject = self.subject.as_deref().filter(|subject| *subject != value);
        if label.is_empty() {
            return value.to_owned();
        }
        if label.ends_with('?') {
            return format!("{label} {value}");
        }
        // "X" and "None" are as often values of their own.
        let is_own_value = value.eq_ignore_ascii_case("x") || value.eq_ignore_ascii_case("none");
        if let Some(holds) = truth(value).filter(|_| !is_own_value) {
            return flag(subject, &context, label, holds);
        }
        let topic = if context.is_empty() { label.to_owned() } else { format!("{context} {label}") };
        let ends_in_preposition =
            [" to", " by", " on", " at", " in", " from", " for"].iter().any(|end| topic.ends_with(end));
        match subject {
            Some(subject) if ends_in_preposition => format!("{subject} is {topic} {value}"),
            Some(subject) => format!("The {topic} of {subject} is {value}"),
            None if ends_in_preposition || matches!(label, "To" | "From") => format!("{topic} {value}"),
            None => format!("The {topic} is {value}"),
        }
    }
}

/// "Rosa's has no outdoor seating" for `"OutdoorSeating": false`.
fn flag(subject: Option<&str>, context: &str, label: &str, holds: bool) -> String {
    let is_telling = |word: &&str| !matches!(*word, "" | "attributes" | "data" | "properties" | "result");
    let inner = context.rsplit(' ').next().filter(is_telling);
    let owner = subject.map_or_else(|| inner.map_or("It".to_owned(), |_| format!("The {context}")), str::to_owned);
    let kind = inner.filter(|_| subject.is_some()).map(|word| format!(" ({word})")).unwrap_or_default();
    let has_ending = ["ed", "ble", "ive", "ent", "id"].iter().any(|end| label.ends_with(end));
    let is_adjective = has_ending && !labels::is_sum(label) || label == "paid";
    let (verb, rest) = match (label.strip_prefix("is "), label.strip_prefix("has ")) {
        (None, None) if !is_adjective => (if holds { "has" } else { "has no" }, label),
        (None, Some(rest)) => (if holds { "has" } else { "has no" }, rest),
        (rest, _) => (if holds { "is" } else { "is not" }, rest.unwrap_or(label)),
    };
    format!("{owner} {verb} {rest}{kind}")
}

/// An option that is not ticked is denied, except a "Yes" or "No", where the other box speaks.
fn choice(question: &str, option: &Cell) -> Option<String> {
    let (is_ticked, words) = (option.kind == CellKind::Ticked, &option.text);
    if let Some(holds) = truth(words) {
        let sentence =
            if question.ends_with('?') { format!("{question} {words}") } else { flag(None, "", question, holds) };
        return is_ticked.then_some(sentence);
    }
    Some(match (question.is_empty() || question.ends_with('?'), is_ticked) {
        (true, true) => format!("{question} {words}").trim_start().to_owned(),
        (true, false) => format!("It is not the case that: {words}"),
        (false, true) => format!("The {question} is {words}"),
        (false, false) => format!("The {question} is not {words}"),
    })
}
