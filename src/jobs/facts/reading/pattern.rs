//! The small pattern language that the grammars are written in.
//!
//! A pattern is a run of folded words, with `a|b` for a choice, `( )` for a group and `?` for an optional part.
//! `#` is any number, `_` any plain word, `~` up to three plain words, and `^` and `$$` a clause's two ends.
//! Names and dates appear as their class (`@team`, `@person`, `@date`), and brackets as `[` and `]`.
//!
//! A set of places in a sentence is one integer, so every start is tried at once and nothing backtracks.

use std::iter::Peekable;
use std::ops::Range;
use std::sync::OnceLock;

use super::Marked;

/// A set of places in a sentence. Bit `n` is term `n`, or the gap before it.
pub type Places = u128;

const LONGEST_GAP: usize = 3;

/// A phrase pattern, compiled on first use.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Node>,
}

enum Node {
    Word(&'static str, Places),
    Edge,
    Gap,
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
        Self { source, compiled: OnceLock::new() }
    }

    fn run(&self, sentence: &Marked, from: Places, direction: Direction) -> Places {
        let node = self.compiled.get_or_init(|| parse_choice(&mut symbols(self.source).peekable()));
        node.advance(sentence, from, direction)
    }
}

impl Marked<'_> {
    /// Where the longest match that starts at term `at` ends.
    pub fn match_from(&self, at: usize, pattern: &Pattern) -> Option<usize> {
        last_place(pattern.run(self, place(at), Direction::Forwards))
    }

    /// Where the longest match that ends just before term `at` starts.
    pub fn match_until(&self, at: usize, pattern: &Pattern) -> Option<usize> {
        first_place(pattern.run(self, place(at), Direction::Backwards))
    }

    /// Whether a match starts at term `at`.
    pub fn starts(&self, at: usize, pattern: &Pattern) -> bool {
        self.match_from(at, pattern).is_some()
    }

    /// Whether a match ends just before term `at`.
    pub fn follows(&self, at: usize, pattern: &Pattern) -> bool {
        self.match_until(at, pattern).is_some()
    }

    /// The first match that lies within `range`.
    pub fn find(&self, range: Range<usize>, pattern: &Pattern) -> Option<Range<usize>> {
        let within = place(range.end + 1).wrapping_sub(1) & !place(range.start).wrapping_sub(1);
        let ends = pattern.run(self, within, Direction::Forwards) & within;
        let start = first_place(pattern.run(self, ends, Direction::Backwards) & within)?;
        let end = last_place(pattern.run(self, place(start), Direction::Forwards) & within)?;
        Some(start..end)
    }

    /// Every match in the sentence, from left to right.
    pub fn find_all(&self, pattern: &Pattern) -> Vec<Range<usize>> {
        let next = |previous: &Range<usize>| self.find(previous.end.max(previous.start + 1)..self.len(), pattern);
        std::iter::successors(self.find(0..self.len(), pattern), next).collect()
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
        if from == 0 {
            return 0;
        }
        let step = |from: Places, word: &str| match direction {
            Direction::Forwards => (from & sentence.places_of(word)) << 1,
            Direction::Backwards => (from >> 1) & sentence.places_of(word),
        };
        let then = |from: Places, node: &Self| node.advance(sentence, from, direction);
        match self {
            Self::Word(_, print) if sentence.fingerprints & print == 0 => 0,
            Self::Word(word, _) => step(from, word),
            Self::Edge => from & sentence.clause_edges(),
            Self::Gap => (0..LONGEST_GAP).fold(from, |reached, _| reached | step(reached, "_")),
            Self::Optional(node) => from | then(from, node),
            Self::Sequence(nodes) if direction == Direction::Forwards => nodes.iter().fold(from, then),
            Self::Sequence(nodes) => nodes.iter().rev().fold(from, then),
            Self::Choice(nodes) => {
                let is_absent =
                    |node: &Self| matches!(node, Self::Word(_, print) if sentence.fingerprints & print == 0);
                nodes.iter().filter(|node| !is_absent(node)).fold(0, |reached, node| reached | then(from, node))
            }
        }
    }
}

/// The set that holds only `at`, or nothing if no sentence is that long.
pub fn place(at: usize) -> Places {
    u32::try_from(at).ok().and_then(|at| Places::checked_shl(1, at)).unwrap_or(0)
}

/// One bit that stands for a word. Most words of a pattern are not in the sentence, and this rules them out cheaply.
pub fn fingerprint(word: &str) -> Places {
    let hash = word.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    1 << (hash % Places::BITS)
}

fn first_place(places: Places) -> Option<usize> {
    (places != 0).then(|| places.trailing_zeros() as usize)
}

fn last_place(places: Places) -> Option<usize> {
    places.checked_ilog2().map(|at| at as usize)
}

fn symbols(source: &'static str) -> impl Iterator<Item = &'static str> {
    let is_operator = |c: char| "()|? ".contains(c);
    let parts = source.split_inclusive(is_operator);
    parts
        .flat_map(move |part| <[&str; 2]>::from(part.split_at(part.trim_end_matches(is_operator).len())))
        .filter(|symbol| !symbol.trim().is_empty())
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
            "~" => Node::Gap,
            word => Node::Word(word, fingerprint(word)),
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

    fn found(source: &'static str, text: &str) -> Vec<String> {
        let names = Names::default();
        let sentence = read(text, &names, &Locale::default(), None).next().unwrap();
        let matches = sentence.find_all(&Pattern::new(source));
        matches.into_iter().map(|range| sentence.span(range).of(text).to_owned()).collect()
    }

    #[test]
    fn takes_the_longest_choice() {
        assert_eq!(found("# (point|point game)?", "A 7-point game, then 3 more"), ["7-point game", "3"]);
    }

    #[test]
    fn a_gap_spans_three_words_at_most() {
        assert_eq!(found("total ~ #", "The total is set at 49"), ["total is set at 49"]);
        assert!(found("total ~ #", "The total is now set at 49").is_empty());
    }

    #[test]
    fn edges_are_those_of_clauses() {
        assert_eq!(found("^ go", "We go; go on").len(), 1);
    }
}
