//! Fixed lists of words, written as one string each.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

/// A set of folded words, given separated by white space and indexed on first use.
pub struct WordSet {
    words: &'static str,
    index: OnceLock<FxHashSet<&'static str>>,
}

impl WordSet {
    /// A set for a `static`.
    pub const fn new(words: &'static str) -> Self {
        Self { words, index: OnceLock::new() }
    }

    /// Whether the folded word is in the set.
    pub fn contains(&self, term: &str) -> bool {
        self.index.get_or_init(|| self.words.split_ascii_whitespace().collect()).contains(term)
    }
}
