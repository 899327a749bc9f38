//! Fixed lists of words, kept as data.
//!
//! A list stands in a text file beside the code that uses it, as plain words under a line that reads `[NAME]`.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::english;

/// Declares a [`WordSet`] for each named list of a file. A name that the file lacks fails the build.
#[doc(hidden)]
#[macro_export]
macro_rules! word_sets {
    ($file:literal: $($visibility:vis $name:ident),+ $(,)?) => {$(
        $visibility static $name: $crate::text::WordSet =
            $crate::text::WordSet::listed(include_str!($file), concat!("[", stringify!($name), "]"));
    )+};
}

/// A set of folded words, indexed on first use.
pub struct WordSet {
    words: &'static str,
    index: OnceLock<Box<Index>>,
    stems: OnceLock<Box<Index>>,
}

struct Index {
    words: FxHashSet<Box<str>>,
    /// A bit for each word's first letter and length, which turns most other words away before they are hashed.
    outlines: [u32; 32],
}

impl Index {
    fn new(words: impl Iterator<Item = Box<str>>) -> Box<Self> {
        let (words, mut outlines) = (words.collect::<FxHashSet<_>>(), [0; 32]);
        words.iter().map(|word| outline(word)).for_each(|(letter, length)| outlines[letter] |= length);
        Box::new(Self { words, outlines })
    }

    fn contains(&self, word: &str) -> bool {
        let (letter, length) = outline(word);
        self.outlines[letter] & length != 0 && self.words.contains(word)
    }
}

fn outline(word: &str) -> (usize, u32) {
    (word.bytes().next().map_or(0, |first| usize::from(first % 32)), 1 << (word.len() % 32))
}

impl WordSet {
    /// A set of words separated by white space.
    pub const fn new(words: &'static str) -> Self {
        Self { words, index: OnceLock::new(), stems: OnceLock::new() }
    }

    /// The list under a heading of a file.
    ///
    /// # Panics
    /// If the file has no such heading.
    pub const fn listed(file: &'static str, heading: &str) -> Self {
        let mut rest = file;
        loop {
            assert!(rest.len() >= heading.len(), "the file has no list of this name");
            let mut same = 0;
            while same < heading.len() && rest.as_bytes()[same] == heading.as_bytes()[same] {
                same += 1;
            }
            if same == heading.len() {
                return Self::new(rest.split_at(same).1);
            }
            let mut end = 0;
            while end + 1 < rest.len() && rest.as_bytes()[end] != b'\n' {
                end += 1;
            }
            rest = rest.split_at(end + 1).1;
        }
    }

    /// Its lines, for a list whose lines are groups. A blank line ends the list.
    pub fn lines(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.words.trim_start().lines().take_while(|line| !line.is_empty())
    }

    /// Its words, in order.
    pub fn iter(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.lines().flat_map(str::split_ascii_whitespace)
    }

    /// The number of the first line that has the folded word.
    pub fn line_of(&self, term: &str) -> Option<usize> {
        if !self.contains(term) {
            return None;
        }
        self.lines().position(|line| line.split(' ').any(|word| word == term))
    }

    /// Whether the folded word is in the set.
    pub fn contains(&self, term: &str) -> bool {
        self.index.get_or_init(|| Index::new(self.iter().map(Box::from))).contains(term)
    }

    /// Whether a word of the set has this stem.
    pub fn has_stem(&self, stem: &str) -> bool {
        self.stems.get_or_init(|| Index::new(self.iter().map(|word| english::stem(word).into()))).contains(stem)
    }
}
