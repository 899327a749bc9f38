//! The labels that a user adds for their own keys.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::text::plain_key;

/// For a key, the other labels that documents give it.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Labels(BTreeMap<String, Vec<String>>);

impl Labels {
    /// The labels for a path, under its last key or under all its keys. Case and separators do not count.
    pub fn of(&self, path: &[&str]) -> Vec<&str> {
        let names =
            || [path.last().copied().unwrap_or_default().to_owned(), path.concat()].map(|name| plain_key(&name));
        let own = self.0.iter().filter(|(key, _)| names().contains(&plain_key(key)));
        own.flat_map(|(_, labels)| labels).map(String::as_str).collect()
    }
}
