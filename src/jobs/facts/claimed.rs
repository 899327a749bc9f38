//! Values that a model hands over by field name, compared without any reading of prose.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::general::{Column, Content};
use super::{Engine, FactCode, Fault, Field, Moment, Outcome};
use crate::field::Node;
use crate::text::{lookalike, plain_key, terms, truth};
use crate::value::{self, Mention};

impl<'a> Engine<'a> {
    /// The key, value and outcome of each claimed value, nested ones included.
    pub fn check_claimed<'v>(&self, claimed: &'v Map<String, Value>) -> Vec<(String, &'v Value, Outcome)> {
        let mut fields = FxHashMap::default();
        for (subject, own) in self.record.subjects.iter().enumerate() {
            for field in &own.fields {
                let named = own.names.first().map(|name| format!("{name}{}", field.key));
                for name in std::iter::once(&field.path).chain(self.rules.aliases_of(&field.path)).chain(&named) {
                    fields.entry(plain_key(name)).or_insert((subject, field));
                }
            }
        }
        let outcome = |(key, leaf): (&String, Node<'v>)| {
            let key = format!("{key}{}", leaf.pointer.replace('/', ".").replace("~1", "/").replace("~0", "~"));
            let outcome = match fields.get(&plain_key(&key)) {
                Some(&(subject, field)) => self.compare(subject, field, leaf.value),
                None => Outcome::Unchecked { reason: "The record has no such field.".to_owned(), about_record: true },
            };
            (key, leaf.value, outcome)
        };
        let leaves = |(key, value)| Node::root(value).leaves().into_iter().map(move |leaf| (key, leaf));
        claimed.iter().flat_map(leaves).map(outcome).collect()
    }

    fn compare(&self, subject: usize, field: &'a Field<'a>, claimed: &Value) -> Outcome {
        let is_given = || self.agrees(&Column::new(self, subject, field), claimed) == Some(true);
        let as_sport = self.sport.as_ref().and_then(|sport| sport.compare(field, claimed));
        match as_sport.unwrap_or_else(|| (FactCode::ValueMismatch, claimed == field.value || is_given())) {
            (_, true) => Outcome::Agrees(field.path.clone()),
            (code, _) => Outcome::Wrong(Fault { claimed: Some(claimed.clone()), ..Fault::against(code, field) }.into()),
        }
    }

    fn agrees(&self, column: &Column, claimed: &Value) -> Option<bool> {
        Some(match (&column.content, claimed.as_f64().zip(column.field.value.as_f64())) {
            (Content::Moment(moment), _) => moment.is_given_by(Moment::from_json(claimed)?),
            (Content::Flag(flag), _) => claimed.as_bool().or_else(|| truth(claimed.as_str()?))? == *flag,
            (Content::Text(_), _) => {
                let (claimed, own) = (claimed.as_str()?, column.field.value.as_str()?);
                terms(claimed) == terms(own) && lookalike(own, claimed).is_none()
            }
            // A bare number is in the unit that the field is stored in.
            (_, Some((claimed, own))) => claimed == own || column.tolerance?.allows(claimed, own),
            _ => {
                let number = claimed.as_number().and_then(Mention::from_json);
                column.bears_out(&number.or_else(|| value::parse(claimed.as_str()?, &self.locale))?)
            }
        })
    }
}
