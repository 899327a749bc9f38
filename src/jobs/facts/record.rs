//! A JSON record as subjects that have fields.

use serde_json::{Map, Value};

use crate::base::{Error, Result};
use crate::document::layout::NAME_KEYS;
use crate::field::Node;
use crate::text::plain_key;
use crate::value::{self, Locale};

/// The subject that stands for the record as a whole.
pub const ROOT: usize = 0;

/// Everything that a record says.
pub struct Record<'a> {
    /// The record itself, then each named object in it.
    pub subjects: Vec<Subject<'a>>,
    /// A JSON Pointer to each list, with its length.
    pub lists: Vec<(String, usize)>,
}

/// Someone or something that the record describes.
pub struct Subject<'a> {
    /// A JSON Pointer to it.
    pub path: String,
    /// What it is called, the fullest name first.
    pub names: Vec<String>,
    /// The subject that it is part of.
    pub parent: Option<usize>,
    /// Its values, those of unnamed objects and lists within it included.
    pub fields: Vec<Field<'a>>,
}

/// One value of a subject.
pub struct Field<'a> {
    /// A JSON Pointer to it.
    pub path: String,
    /// The keys from its subject down to it, without list positions.
    pub keys: Vec<&'a str>,
    /// Those keys run together, as [`plain_key`] gives.
    pub key: String,
    /// A number, string or boolean.
    pub value: &'a Value,
}

impl<'a> Record<'a> {
    /// Reads a record.
    ///
    /// # Errors
    /// If it is missing or holds no value.
    pub fn new(json: &'a Value) -> Result<Self> {
        if !json.is_object() && !json.is_array() {
            return Err(Error::input("record: must be an object or a list; a missing record verifies nothing"));
        }
        let mut record = Self { subjects: Vec::new(), lists: Vec::new() };
        record.add_subject(String::new(), json.as_object().map(names_of).unwrap_or_default(), None);
        record.add_members(&Node::root(json), ROOT);
        if record.subjects.iter().all(|subject| subject.fields.is_empty()) {
            return Err(Error::input("record: holds no values"));
        }
        Ok(record)
    }

    /// Adds a subject with no fields yet, and gives its number.
    pub fn add_subject(&mut self, path: String, names: Vec<String>, parent: Option<usize>) -> usize {
        self.subjects.push(Subject { path, names, parent, fields: Vec::new() });
        self.subjects.len() - 1
    }

    /// The subject's field under the first of the space-separated plain `keys` that it has.
    pub fn field(&self, subject: usize, keys: &str) -> Option<&Field<'a>> {
        let is_called = |field: &Field, key: &str| field.key.strip_prefix("stats").unwrap_or(&field.key) == key;
        keys.split(' ').find_map(|key| self.searched_fields(subject).find(|field| is_called(field, key)))
    }

    /// The same, if that holds a text.
    pub fn text(&self, subject: usize, keys: &str) -> Option<&'a str> {
        self.field(subject, keys)?.value.as_str()
    }

    /// As many of a subject's fields as a rule pack looks through, so that a look-up costs the same in any record.
    pub fn searched_fields(&self, subject: usize) -> impl Iterator<Item = &Field<'a>> {
        const MOST_SEARCHED: usize = 512;
        self.subjects[subject].fields.iter().take(MOST_SEARCHED)
    }

    /// A JSON Pointer to a subject.
    pub fn path(&self, subject: usize) -> &str {
        &self.subjects[subject].path
    }

    /// What a subject is called in a message.
    pub fn name(&self, subject: usize) -> &str {
        self.subjects[subject].names.first().map_or("the record", String::as_str)
    }

    /// A subject, then each one that it is part of.
    pub fn lineage(&self, subject: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(subject), |&subject| self.subjects[subject].parent)
    }

    fn add_members(&mut self, holder: &Node<'a>, subject: usize) {
        self.lists.extend(holder.value.as_array().map(|items| (holder.pointer.clone(), items.len())));
        for node in holder.children() {
            let mut names = node.value.as_object().map(names_of).unwrap_or_default();
            match node.value {
                Value::Null => {}
                Value::Object(object) if holder.value.is_array() || !names.is_empty() => {
                    if names.is_empty() {
                        // A row of a table goes by its first text: {"quarter": "Q3", "revenue": 5}.
                        names.extend(object.values().find_map(Value::as_str).map(str::to_owned));
                    }
                    let own = self.add_subject(node.pointer.clone(), names, Some(subject));
                    self.add_members(&Node { keys: Vec::new(), ..node }, own);
                }
                Value::Array(_) | Value::Object(_) => self.add_members(&node, subject),
                value => {
                    let key = plain_key(&node.keys.concat());
                    self.subjects[subject].fields.push(Field { path: node.pointer, key, keys: node.keys, value });
                }
            }
        }
    }
}

impl Field<'_> {
    /// Its number, also where a store returns numbers as text ("+240").
    pub fn number(&self) -> Option<f64> {
        number_in(self.value)
    }

    /// Its number with its path.
    pub fn figure(&self) -> Option<(f64, &str)> {
        Some((self.number()?, &self.path))
    }

    /// Its truth value, also where a store returns 0 and 1.
    pub fn flag(&self) -> Option<bool> {
        self.value.as_bool().or_else(|| self.value.as_u64().filter(|&bit| bit <= 1).map(|bit| bit == 1))
    }
}

/// The number that a JSON number or numeric string holds.
pub fn number_in(json: &Value) -> Option<f64> {
    json.as_f64().or_else(|| Some(value::parse(json.as_str()?, &Locale::default())?.number()?.to_f64()))
}

fn names_of(object: &Map<String, Value>) -> Vec<String> {
    let texts = object.iter().filter_map(|(key, value)| Some((plain_key(key), value.as_str()?)));
    let texts: Vec<(String, &str)> = texts.filter(|(_, text)| !text.trim().is_empty()).collect();
    let get = |wanted: &str| texts.iter().find(|(key, _)| key == wanted).map(|&(_, text)| text);
    let joined = get("firstname").zip(get("lastname")).map(|(first, last)| format!("{first} {last}"));
    joined.into_iter().chain(NAME_KEYS.iter().filter_map(get).map(str::to_owned)).collect()
}
