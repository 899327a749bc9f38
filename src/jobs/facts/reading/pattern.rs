//! The small pattern language that the grammars are written in.
//!
//! A pattern is a run of folded words, with `a|b` for a choice, `( )` for a group and `?` for an optional part.
//! `#` is any number, `_` any plain word, `~` up to three plain words, and `^` and `$$` a clause's two ends.
//! Names and dates appear as their class (`@team`, `@person`, `@date`), and brackets as `[` and `]`.
//!
//! In a text file, a pattern stands under its `[NAME]` and runs on to the next blank line, so a `#` there is no comment.
//!
//! A set of places in a sentence is one integer, so every start is tried at once and nothing backtracks.

use std::cell::RefCell;
use std::iter::Peekable;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Marked, Term, TermKind};
use crate::text::WordSet;

/// A set of places in a sentence. Bit `n` is term `n`, or the gap before it.
pub type Places = u128;

const LONGEST_GAP: usize = 3;
/// How many groups a sentence's words are hashed into.
const SLOTS: usize = 256;
/// About as many patterns as are searched in one sentence.
const PATTERNS_EXPECTED: usize = 112;

/// Declares a [`Pattern`] for each named list of a file. A name that the file lacks fails the build.
macro_rules! patterns {
    ($file:literal: $($visibility:vis $name:ident),+) => {$(
        $visibility static $name: Pattern =
            Pattern::of($crate::text::WordSet::listed(include_str!($file), concat!("[", stringify!($name), "]")));
    )+};
}
pub(crate) use patterns;

/// A phrase pattern, compiled on first use.
pub struct Pattern {
    source: WordSet,
    compiled: OnceLock<Node>,
}

/// Where a sentence has what.
pub struct Index {
    /// The places of the words of each [`slot`].
    slots: Vec<Places>,
    words: Places,
    numbers: Places,
    /// Where the matches of each pattern start and end. The rules ask about the same ones at term after term.
    matches: RefCell<FxHashMap<*const Pattern, [Places; 2]>>,
}

enum Node {
    Word(&'static str, usize),
    AnyWord,
    AnyNumber,
    Edge,
    Optional(Box<Node>),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forwards,
    Backwards,
}

impl Pattern {
    /// A pattern for a `static`.
    pub const fn new(source: &'static str) -> Self {
        Self::of(WordSet::new(source))
    }

    /// The pattern that the lines of a list spell.
    pub const fn of(source: WordSet) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    fn run(&self, sentence: &Marked, from: Places, direction: Direction) -> Places {
        let node = self.compiled.get_or_init(|| parse_choice(&mut self.source.iter().flat_map(symbols).peekable()));
        if from == 0 { 0 } else { node.advance(sentence, from, direction) }
    }
}

impl Index {
    pub fn new(terms: &[Term]) -> Self {
        let matches = RefCell::new(FxHashMap::with_capacity_and_hasher(PATTERNS_EXPECTED, Default::default()));
        let mut index = Self { slots: vec![0; SLOTS], words: 0, numbers: 0, matches };
        for (at, term) in terms.iter().enumerate() {
            index.slots[slot(&term.word)] |= place(at);
            match term.kind {
                TermKind::Word => index.words |= place(at),
                TermKind::Number(_) => index.numbers |= place(at),
                _ => {}
            }
        }
        index
    }
}

impl Marked<'_> {
    fn matches(&self, pattern: &Pattern) -> [Places; 2] {
        let search = || {
            let ends = pattern.run(self, Places::MAX, Direction::Forwards);
            [pattern.run(self, ends, Direction::Backwards), ends]
        };
        *self.index.matches.borrow_mut().entry(pattern).or_insert_with(search)
    }

    /// Where the longest match that starts at term `at` ends.
    pub fn match_from(&self, at: usize, pattern: &Pattern) -> Option<usize> {
        last_place(pattern.run(self, self.matches(pattern)[0] & place(at), Direction::Forwards))
    }

    /// Where the longest match that ends just before term `at` starts.
    pub fn match_until(&self, at: usize, pattern: &Pattern) -> Option<usize> {
        each_place(pattern.run(self, self.matches(pattern)[1] & place(at), Direction::Backwards)).next()
    }

    /// Whether a match starts at term `at`.
    pub fn starts(&self, at: usize, pattern: &Pattern) -> bool {
        self.matches(pattern)[0] & place(at) != 0
    }

    /// Whether a match ends just before term `at`.
    pub fn follows(&self, at: usize, pattern: &Pattern) -> bool {
        self.matches(pattern)[1] & place(at) != 0
    }

    /// The first match that lies within `range`.
    pub fn find(&self, range: Range<usize>, pattern: &Pattern) -> Option<Range<usize>> {
        let within = place(range.end + 1).wrapping_sub(1) & !place(range.start).wrapping_sub(1);
        let from = |start| Some(start..last_place(pattern.run(self, place(start), Direction::Forwards) & within)?);
        each_place(self.matches(pattern)[0] & within).find_map(from)
    }

    /// Every match in the sentence, from left to right.
    pub fn find_all(&self, pattern: &Pattern) -> Vec<Range<usize>> {
        let next = |previous: &Range<usize>| self.find(previous.end.max(previous.start + 1)..self.len(), pattern);
        std::iter::successors(self.find(self.all(), pattern), next).collect()
    }

    /// Whether a match lies within `range`.
    pub fn has(&self, range: Range<usize>, pattern: &Pattern) -> bool {
        self.find(range, pattern).is_some()
    }

    /// Whether a match lies within the clause of term `at`.
    pub fn clause_has(&self, at: usize, pattern: &Pattern) -> bool {
        self.has(self.clause(at), pattern)
    }

    /// Whether a match lies between the start of its clause and term `at`.
    pub fn led_by(&self, at: usize, pattern: &Pattern) -> bool {
        self.has(self.clause(at).start..at, pattern)
    }
}

impl Node {
    fn advance(&self, sentence: &Marked, from: Places, direction: Direction) -> Places {
        let (index, is_forwards) = (&sentence.index, direction == Direction::Forwards);
        let next = if is_forwards { from } else { from >> 1 };
        let past = |terms: Places| if is_forwards { terms << 1 } else { terms };
        let then = |from: Places, node: &Self| match node {
            // Most words of a pattern are not in the sentence, and this rules them out cheaply.
            Self::Word(_, slot) if index.slots[*slot] == 0 => 0,
            _ if from == 0 => 0,
            _ => node.advance(sentence, from, direction),
        };
        match self {
            Self::Word(word, slot) => {
                past(places(each_place(next & index.slots[*slot]).filter(|&at| sentence.word(at) == *word)))
            }
            Self::AnyWord => past(next & index.words),
            Self::AnyNumber => past(next & index.numbers),
            Self::Edge => from & sentence.edges,
            Self::Optional(node) => from | then(from, node),
            Self::Sequence(nodes) if is_forwards => nodes.iter().fold(from, then),
            Self::Sequence(nodes) => nodes.iter().rev().fold(from, then),
            Self::Choice(nodes) => nodes.iter().fold(0, |reached, node| reached | then(from, node)),
        }
    }
}

/// The set that holds only `at`, or nothing if no sentence is that long.
pub fn place(at: usize) -> Places {
    u32::try_from(at).ok().and_then(|at| Places::checked_shl(1, at)).unwrap_or(0)
}

/// The set of some places.
pub fn places(each: impl IntoIterator<Item = usize>) -> Places {
    each.into_iter().fold(0, |all, at| all | place(at))
}

/// The members of a set, in order.
pub fn each_place(places: Places) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(places), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The last member of a set.
pub fn last_place(places: Places) -> Option<usize> {
    places.checked_ilog2().map(|at| at as usize)
}

fn slot(word: &str) -> usize {
    word.bytes().fold(0_usize, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())) % SLOTS
}

fn symbols(source: &'static str) -> impl Iterator<Item = &'static str> {
    const OPERATORS: [char; 4] = ['(', ')', '|', '?'];
    let split = |part: &'static str| <[&str; 2]>::from(part.split_at(part.trim_end_matches(OPERATORS).len()));
    source.split_inclusive(OPERATORS).flat_map(split).filter(|symbol| !symbol.is_empty())
}

fn parse_choice(symbols: &mut Peekable<impl Iterator<Item = &'static str>>) -> Node {
    let mut choices = vec![parse_sequence(symbols)];
    while symbols.next() == Some("|") {
        choices.push(parse_sequence(symbols));
    }
    if choices.len() == 1 { choices.remove(0) } else { Node::Choice(choices) }
}

fn parse_sequence(symbols: &mut Peekable<impl Iterator<Item = &'static str>>) -> Node {
    let mut nodes = Vec::new();
    while let Some(symbol) = symbols.next_if(|symbol| !matches!(*symbol, "|" | ")")) {
        let node = match symbol {
            "(" => parse_choice(symbols),
            "^" | "$$" => Node::Edge,
            "~" => Node::Sequence((0..LONGEST_GAP).map(|_| Node::Optional(Node::AnyWord.into())).collect()),
            "_" => Node::AnyWord,
            "#" => Node::AnyNumber,
            word => Node::Word(word, slot(word)),
        };
        nodes.push(if symbols.next_if_eq(&"?").is_some() { Node::Optional(Box::new(node)) } else { node });
    }
    if nodes.len() == 1 { nodes.remove(0) } else { Node::Sequence(nodes) }
}

#[cfg(test)]
mod tests {
    use super::super::{Names, read};
    use super::*;
    use crate::value::Locale;

    #[test]
    fn a_match_is_the_longest_within_its_gaps_and_clauses() {
        for (source, text, expected) in [
            ("# (point|point game)?", "A 7-point game, then 3 more", &["7-point game", "3"][..]),
            ("total ~ #", "The total is set at 49", &["total is set at 49"]),
            ("total ~ #", "The total is now set at 49", &[]),
            ("^ go", "We go; go on", &["go"]),
        ] {
            let names = Names::default();
            let sentence = read(text, &names, &Locale::default(), None).next().unwrap();
            let found = sentence.find_all(&Pattern::new(source));
            assert_eq!(found.into_iter().map(|run| sentence.written(run)).collect::<Vec<_>>(), expected);
        }
    }
}
