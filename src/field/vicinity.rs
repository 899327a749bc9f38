//! The words around a value in prose, which say what it is a value of.

use std::ops::Range;

use crate::base::Span;
use crate::text::{Sentence, TokenKind, Word, english};
use crate::value::Mention;

crate::word_sets!("words.txt": NAME_ENDS);

/// How many words after a value may name it: "30 hours of battery life".
const REACH: usize = 4;
/// What a word is worth straight after the value, before it, and further off. Each step away takes one off.
const AFTER: i32 = 100;
pub(super) const BEFORE: i32 = 90;
const EARLIER: i32 = 50;

/// What a word or mark is to the values near it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Near {
    /// Part of a value that words could be about instead.
    Value,
    /// A comma, "and" or "with": the words before it are not the next value's.
    Joiner,
    /// Another mark, or a word that starts a new phrase.
    Break,
    /// A verb that sets what follows apart.
    Auxiliary,
    /// A word of substance.
    Content,
    /// Any other word.
    Small,
}

impl Near {
    /// For a folded word or mark that is no part of a value.
    pub fn of(term: &str, is_word: bool, is_content: bool) -> Self {
        match term {
            "," | "and" | "with" => Self::Joiner,
            _ if !is_word || NAME_ENDS.contains(term) => Self::Break,
            _ if english::is_auxiliary(term) => Self::Auxiliary,
            _ if is_content => Self::Content,
            _ => Self::Small,
        }
    }
}

/// The positions in a sentence that belong to one value.
pub struct Vicinity {
    /// The value's own.
    pub value: Range<usize>,
    /// Those before it in its clause, back to the words of another value.
    pub before: Range<usize>,
    /// Those of the phrase after it.
    pub after: Range<usize>,
    /// Where a verb ends the part of `after` that names the value directly.
    verb: usize,
}

impl Vicinity {
    /// The vicinity of the value at some positions of a clause.
    pub fn new(value: Range<usize>, clause: Range<usize>, near: impl Fn(usize) -> Near) -> Self {
        let previous = (clause.start..value.start).rev().find(|&at| near(at) == Near::Value);
        let start = previous.map_or(clause.start, |last| {
            let noun = usize::from(last + 1 < value.start && near(last + 1) == Near::Content);
            (last + 1..value.start).find(|&at| near(at) == Near::Joiner).map_or(last + 1 + noun, |at| at + 1)
        });
        let names = |&at: &usize| matches!(near(at), Near::Content | Near::Small | Near::Auxiliary);
        let after = value.end..value.end + (value.end..clause.end).take(REACH).take_while(names).count();
        let verb = after.clone().find(|&at| near(at) == Near::Auxiliary).unwrap_or(after.end);
        Self { before: start..value.start, value, after, verb }
    }

    /// The vicinity of the words at `span`, among the ordered `values` of their sentence.
    pub fn of(sentence: &Sentence<'_>, values: &[Mention], span: Span) -> Self {
        let own = sentence.positions(span).unwrap_or(0..0);
        let holding = |span: Span| {
            let next = values.get(values.partition_point(|value| value.extent.end <= span.start));
            next.filter(|value| value.extent.overlaps(span))
        };
        let kind = holding(span).map(Mention::kind);
        let near = |at: usize| {
            let word = &sentence.words[at];
            // Only a value of the same kind competes, and "from 1 May to 3 May" shares the words before it.
            let is_rival = |other: &Mention| {
                let is_paired = own.start >= 2
                    && other.extent.overlaps(sentence.words[own.start - 2].span)
                    && !sentence.words[own.start - 1].is_content;
                Some(other.kind()) == kind && !other.extent.overlaps(span) && !is_paired
            };
            let is_word = word.kind != TokenKind::Punctuation || matches!(word.term.as_str(), "-" | "'" | "'s");
            let is_value = holding(word.span).is_some_and(is_rival);
            if is_value { Near::Value } else { Near::of(&word.term, is_word, word.is_content) }
        };
        Self::new(own.clone(), sentence.clauses(own.clone()), near)
    }

    /// The position of the word that best names the value among those that are cues, and its worth there.
    ///
    /// A cue earlier in the sentence counts only where `may_look_back` allows.
    pub fn find(&self, is_cue: impl Fn(usize) -> bool, may_look_back: impl Fn(usize) -> bool) -> Option<(usize, i32)> {
        let weigh = |at: usize, worth: i32| (at, worth - (at.abs_diff(self.value.start) as i32).min(worth / 2));
        let after = self.after.clone().find(|&at| is_cue(at));
        let after = after.map(|at| weigh(at, if at <= self.verb { AFTER } else { EARLIER }));
        let before =
            || self.before.clone().rev().chain(self.value.clone()).find(|&at| is_cue(at)).map(|at| weigh(at, BEFORE));
        let earlier =
            || (0..self.before.start).rev().find(|&at| is_cue(at) && may_look_back(at)).map(|at| weigh(at, EARLIER));
        after.or_else(before).or_else(earlier)
    }

    /// Up to `count` content words on either side, the nearest first.
    pub fn nearest_words<'s>(&self, sentence: &'s Sentence<'_>, count: usize) -> Vec<&'s Word> {
        let word =
            |at: usize| Some(&sentence.words[at]).filter(|word| word.is_content && word.kind != TokenKind::Number);
        let before = self.before.clone().rev().filter_map(word).take(count);
        before.chain(self.after.clone().filter_map(word).take(count)).collect()
    }
}
