//! Values that a model hands over by field name, compared without any reading of prose.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::calendar::Moment;
use super::general::{Column, Content, Truth};
use super::ledger::{Fault, Outcome};
use super::record::{Field, Record, number_in, plain_key};
use super::report::FactCode;
use super::rules::Rules;
use super::sport::Sport;
use crate::field::{Key, Node};
use crate::text::{lookalike, terms, truth};
use crate::value::{self, Locale, Mention};

/// What claimed values are compared with.
pub struct Claims<'a> {
    /// The ground truth.
    pub record: &'a Record<'a>,
    /// The caller's rules.
    pub rules: &'a Rules,
    /// The rule pack, for a game.
    pub sport: Option<&'a Sport<'a>>,
    /// How numbers and dates in strings are written.
    pub locale: &'a Locale,
}

impl Claims<'_> {
    /// The key, value and outcome of each claimed value, nested ones included.
    pub fn check<'v>(&self, claimed: &'v Map<String, Value>) -> Vec<(String, &'v Value, Outcome)> {
        let mut fields = FxHashMap::default();
        for (subject, own) in self.record.subjects.iter().enumerate() {
            for field in &own.fields {
                let named = own.names.first().map(|name| format!("{name}{}", field.key));
                for name in std::iter::once(&field.path).chain(self.rules.aliases_of(&field.path)).chain(&named) {
                    fields.entry(plain_key(name)).or_insert((subject, field));
                }
            }
        }
        let dotted = |pointer: &str| pointer.replace('/', ".").replace("~1", "/").replace("~0", "~");
        let leaves = claimed.iter().flat_map(|(key, value)| {
            Node::root(value)
                .leaves()
                .into_iter()
                .map(move |leaf| (format!("{key}{}", dotted(&leaf.pointer)), leaf.value))
        });
        let outcome = |key: &str, value| match fields.get(&plain_key(key)) {
            Some(&(subject, field)) => self.compare(subject, field, value),
            None => Outcome::Unchecked { reason: "The record has no such field.".to_owned(), about_record: true },
        };
        leaves.map(|(key, value)| (key.clone(), value, outcome(&key, value))).collect()
    }

    fn compare(&self, subject: usize, field: &Field, claimed: &Value) -> Outcome {
        let (code, holds) = self.compare_as_sport(field, claimed).unwrap_or_else(|| {
            let column =
                Column::new(field, Key::new(&field.keys, &[]).into(), subject, self.record, self.rules, self.locale);
            (FactCode::ValueMismatch, claimed == field.value || self.agrees(&column, claimed).unwrap_or(false))
        });
        if holds {
            return Outcome::Agrees(field.path.clone());
        }
        let truth = format!("{} is {}", field.path, field.value);
        Outcome::Wrong(Box::new(Fault::new(code, &field.path, claimed.clone(), field.value.clone(), truth)))
    }

    fn compare_as_sport(&self, field: &Field, claimed: &Value) -> Option<(FactCode, bool)> {
        let sport = self.sport?;
        let Some((code, tolerance)) = sport.line_rule(self.record, self.rules, &field.path) else {
            return sport.team_rule(self.record, &field.path, claimed.as_str()?);
        };
        Some((
            code,
            number_in(claimed).zip(field.number()).is_some_and(|(claimed, actual)| tolerance.allows(claimed, actual)),
        ))
    }

    fn agrees(&self, column: &Column, claimed: &Value) -> Option<bool> {
        match &column.content {
            Content::Moment(moment) => Some(moment.is_given_by(Moment::from_json(claimed)?)),
            Content::Flag(flag) => Some(claimed.as_bool().or_else(|| truth(claimed.as_str()?))? == *flag),
            Content::Text(_) => {
                let (claimed, own) = (claimed.as_str()?, column.field.value.as_str()?);
                Some(terms(claimed) == terms(own) && lookalike(own, claimed).is_none())
            }
            Content::Value(_) => {
                let in_stored_unit =
                    number_in(claimed).zip(column.field.value.as_f64()).filter(|_| claimed.is_number());
                if let Some((claimed, actual)) = in_stored_unit {
                    return Some(
                        column.tolerance.map_or(claimed == actual, |tolerance| tolerance.allows(claimed, actual)),
                    );
                }
                let mention = claimed
                    .as_number()
                    .and_then(Mention::from_json)
                    .or_else(|| value::parse(claimed.as_str()?, self.locale))?;
                Some(Truth::of(column, &mention)?.supports(&mention))
            }
        }
    }
}
