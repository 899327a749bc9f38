//! A place in the caller's JSON, and the scalars under it.

use serde_json::Value;

use crate::base::pointer;

/// A JSON value and the way to it.
#[derive(Clone)]
pub struct Node<'a> {
    /// Its JSON Pointer.
    pub pointer: String,
    /// The keys that lead to it, outermost first, without array indices.
    pub keys: Vec<&'a str>,
    /// The value.
    pub value: &'a Value,
}

impl<'a> Node<'a> {
    /// The top of some JSON.
    pub fn root(value: &'a Value) -> Self {
        Self { pointer: String::new(), keys: Vec::new(), value }
    }

    /// The node under a key of this one.
    pub fn member(&self, key: &'a str, value: &'a Value) -> Self {
        Self { pointer: pointer::member(&self.pointer, key), keys: [&self.keys[..], &[key]].concat(), value }
    }

    /// The members of an object or the items of an array, in order.
    pub fn children(&self) -> impl Iterator<Item = Self> {
        let members = self.value.as_object().into_iter().flatten().map(|(key, value)| self.member(key, value));
        let item =
            |(index, value)| Self { pointer: format!("{}/{index}", self.pointer), keys: self.keys.clone(), value };
        members.chain(self.value.as_array().into_iter().flatten().enumerate().map(item))
    }

    /// The strings, numbers and booleans at it or under it.
    pub fn leaves(self) -> Vec<Self> {
        match self.value {
            Value::Null => Vec::new(),
            Value::Array(_) | Value::Object(_) => self.children().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }
}

/// Whether a scalar states nothing: it is null, or a blank string.
pub fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// A scalar as text: a string as it is, and anything else as JSON writes it.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
