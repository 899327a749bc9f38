//! Finds listed phrases in running text, whatever their case, accents or width, in spaced and unspaced scripts.

use rustc_hash::FxHashMap;

use crate::base::unicode::{decompose_compatible, is_combining_mark};

/// The most letters that may follow a stem.
const MAX_ENDING: usize = 3;
/// The most spaces or marks that may stand where a phrase has one space or none.
const MAX_SKIPPED: usize = 3;

/// How a character joins its neighbours into words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    /// Not part of a word.
    Other,
    /// A letter or mark of a spaced script.
    Letter,
    /// Runs of katakana are words.
    Katakana,
    /// A word may begin or end at any such character.
    Unspaced,
}

impl Class {
    pub fn of(c: char) -> Self {
        match c {
            'a'..='z' | 'A'..='Z' => Self::Letter,
            '\0'..='\x7f' => Self::Other,
            'ァ'..='ヺ' | 'ー' => Self::Katakana,
            '々'..='〇' | 'ぁ'..='ゟ' | '\u{3400}'..='\u{9fff}' | 'ก'..='๎' => Self::Unspaced,
            'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ʯ' | 'Ѐ'..='ҁ' => Self::Letter,
            _ if c.is_alphabetic() || is_combining_mark(c) => Self::Letter,
            _ => Self::Other,
        }
    }

    /// The end of the run of this class that starts at `from`.
    pub fn run_end(self, text: &str, from: usize) -> usize {
        if matches!(self, Self::Other | Self::Unspaced) {
            return from;
        }
        let from = match self {
            Self::Letter => from + text.as_bytes()[from..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count(),
            _ => from,
        };
        text[from..].find(|c| Self::of(c) != self).map_or(text.len(), |length| from + length)
    }
}

/// The one character that stands for all spellings of `c`; none for a mark that spelling may leave out.
pub(crate) fn key(c: char) -> Option<char> {
    match c {
        '-' | '\t' | '\n' | '\r' | '‐' | '‑' | '\u{200c}' => Some(' '),
        '\0'..='\x7f' => Some(c.to_ascii_lowercase()),
        '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{65f}' | 'ـ' | '\u{93c}' | '\u{ad}' => None,
        '’' | 'ʼ' => Some('\''),
        'ى' | 'ی' => Some('ي'),
        'ک' => Some('ك'),
        'ँ' => Some('ं'),
        '\u{2100}'..='\u{feff}' => Some(c),
        _ => {
            let mut base = None;
            decompose_compatible(c, |part| base = base.or(Some(part)));
            base?.to_lowercase().next()
        }
    }
}

struct Node<T> {
    whole: Vec<T>,
    stem: Vec<T>,
}

/// Phrases and what each stands for.
pub(crate) struct Trie<T> {
    edges: FxHashMap<(u32, char), u32>,
    nodes: Vec<Node<T>>,
}

/// A phrase found in a text.
pub(crate) struct Hit<'a, T> {
    pub end: usize,
    pub items: &'a [T],
    /// Whether a word ends there too.
    pub at_boundary: bool,
}

impl<T> Trie<T> {
    pub fn new() -> Self {
        Self { edges: FxHashMap::default(), nodes: vec![Node { whole: Vec::new(), stem: Vec::new() }] }
    }

    /// Adds a phrase. One that ends in `*` is a stem, which a short ending may follow.
    pub fn insert(&mut self, phrase: &str, item: T) {
        let mut node = 0;
        for c in phrase.trim_end_matches('*').chars().filter_map(key) {
            node = *self.edges.entry((node, c)).or_insert_with(|| {
                self.nodes.push(Node { whole: Vec::new(), stem: Vec::new() });
                self.nodes.len() as u32 - 1
            });
        }
        let node = &mut self.nodes[node as usize];
        if phrase.ends_with('*') { &mut node.stem } else { &mut node.whole }.push(item);
    }

    /// Gives each whole phrase the items of the stems that also match it, so that one hit has them all.
    pub fn extend_stems_to_words(&mut self)
    where
        T: Copy,
    {
        let mut parents = vec![(0, ' '); self.nodes.len()];
        self.edges.iter().for_each(|(&(parent, letter), &child)| parents[child as usize] = (parent as usize, letter));
        for index in (0..self.nodes.len()).filter(|&index| !self.nodes[index].whole.is_empty()).collect::<Vec<_>>() {
            let shorter =
                |&node: &usize| Some(parents[node]).filter(|&(_, letter)| letter != ' ').map(|(parent, _)| parent);
            let stems = std::iter::successors(Some(index), shorter).take(MAX_ENDING + 1);
            let inherited: Vec<T> = stems.flat_map(|node| self.nodes[node].stem.iter().copied()).collect();
            self.nodes[index].whole.extend(inherited);
        }
    }

    /// Visits every phrase that starts at `start`, the shortest first, and a stem before the same letters as a word.
    pub fn walk<'a>(&'a self, text: &str, start: usize, mut visit: impl FnMut(Hit<'a, T>)) {
        let (mut node, mut previous, mut skipped) = (0, '\0', 0);
        for (offset, c) in text[start..].char_indices() {
            match key(c).filter(|&key| key != ' ' || previous != ' ') {
                Some(key) => {
                    let Some(&next) = self.edges.get(&(node, key)) else { return };
                    (node, previous, skipped) = (next, key, 0);
                }
                None if skipped == MAX_SKIPPED => return,
                None => skipped += 1,
            }
            let Node { whole, stem } = &self.nodes[node as usize];
            if whole.is_empty() && stem.is_empty() {
                continue;
            }
            let (end, class) = (start + offset + c.len_utf8(), Class::of(c));
            let continues = |next: &char| matches!(class, Class::Letter | Class::Katakana) && Class::of(*next) == class;
            let ending = || text[end..].chars().take(MAX_ENDING + 1).take_while(continues);
            if !stem.is_empty() && ending().count() <= MAX_ENDING {
                visit(Hit { end: end + ending().map(char::len_utf8).sum::<usize>(), items: stem, at_boundary: true });
            }
            if !whole.is_empty() {
                visit(Hit { end, items: whole, at_boundary: ending().next().is_none() });
            }
        }
    }
}
