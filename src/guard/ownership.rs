//! Signs that a value in a sentence belongs to another subject or another key.
//!
//! The model is weakest here: given the right words in the wrong roles, it accepts a third of them.

use super::{Objection, Qualifier};
use crate::base::Span;
use crate::document::Document;
use crate::text::english;

/// How many words before a bracket the subject's name may end and still own it: "Ada Rook, OBE (born 1904)".
const BRACKET_REACH: usize = 3;
const SHORTEST_NAME_PART: usize = 3;
/// How many words before a value "previously" may stand and still be about it.
const PAST_REACH: usize = 4;

crate::word_sets!("words.txt": MUTUAL, PAST_KEYS);

/// Who a value is claimed for, and under what key.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// Where the source names the subject, in order.
    pub mentions: &'a [Span],
    /// The stems that a sentence about the key is likely to hold.
    pub cues: &'a [String],
    /// The folded words of the key.
    pub key: &'a [String],
}

impl Owner<'_> {
    /// Why the value at `span` may not be the subject's, or not for the key.
    pub(super) fn objection(self, document: &Document<'_>, passage: usize, span: Span) -> Option<Objection> {
        let place =
            document.record(passage).is_none().then_some(Place { document, passage, span, mentions: self.mentions })?;
        let rival = (place.other_bracket_owner())
            .or_else(|| place.precedes_subject().then(|| place.positions().start))
            .or_else(|| place.other_subject())
            .or_else(|| place.reversed_verb(self.key))
            .or_else(|| place.other_year(self.cues))
            .or_else(|| place.other_acronym(self.cues))
            .or_else(|| place.past_marker(self.cues))
            .or_else(|| place.other_governor(self.cues))?;
        Some(Objection::new(Qualifier::Anothers, document.words().span(rival).of(document.text())))
    }
}

/// A value at one place in a passage, and where its subject is named.
struct Place<'a> {
    document: &'a Document<'a>,
    passage: usize,
    span: Span,
    mentions: &'a [Span],
}

impl Place<'_> {
    fn positions(&self) -> std::ops::Range<usize> {
        self.document.words().within(self.document.passages()[self.passage].span)
    }

    fn first_position(&self) -> usize {
        self.document.words().within(self.span).start
    }

    /// Whether there is a word at a position, and it passes the test.
    fn is(&self, position: usize, test: impl Fn(&str) -> bool) -> bool {
        self.document.words().term(position).is_some_and(test)
    }

    /// Whether a word is part of the subject's name, as a surname alone is.
    fn names_subject(&self, position: usize) -> bool {
        let words = self.document.words();
        let is_part = |term: &str| {
            self.mentions.first().is_some_and(|&name| words.within(name).any(|at| words.term(at) == Some(term)))
        };
        let may_be_part = |term: &&str| {
            term.len() >= SHORTEST_NAME_PART && !english::is_stop_word(term) && self.document.is_capitalised(position)
        };
        words.span(position).is_in_any(self.mentions) || words.term(position).filter(may_be_part).is_some_and(is_part)
    }

    /// The last word of another name whose brackets the value stands in.
    fn other_bracket_owner(&self) -> Option<usize> {
        let start = self.document.passages()[self.passage].span.start;
        let before = self.document.text().get(start..self.span.start)?;
        let open = before.rfind('(').filter(|&open| !before[open..].contains(')') && !self.mentions.is_empty())?;
        let outside = self.document.words().within(Span::new(start, start + open));
        let owner = outside.clone().next_back().filter(|&owner| self.document.is_capitalised(owner))?;
        let inside = outside.end..self.first_position();
        let is_subject = outside.rev().take(BRACKET_REACH).chain(inside).any(|position| self.names_subject(position));
        (!is_subject).then_some(owner)
    }

    /// Whether the subject is first named only in a later sentence, so that nothing here can refer back to it.
    fn precedes_subject(&self) -> bool {
        let end = self.document.passages()[self.passage].span.end;
        self.mentions.first().is_some_and(|first| first.start >= end)
            && !self.positions().any(|position| self.names_subject(position))
    }

    /// In "Kestrel is rated AA. Its rival Osprey is rated B", the name Osprey, when B is claimed for Kestrel.
    ///
    /// A name before the value proves little alone, so the sentence before must say the like of the subject.
    fn other_subject(&self) -> Option<usize> {
        let (document, words) = (self.document, self.document.words());
        let earlier = document.passages()[self.passage.checked_sub(1)?].span;
        let is_named_in = |span: Span| self.mentions.iter().any(|mention| span.overlaps(*mention));
        let is_small = |position: usize| self.is(position, english::is_stop_word);
        let mut subject = (self.positions().start + 1..self.first_position()).take_while(|&at| !is_small(at));
        let name = subject.find(|&position| document.is_capitalised(position) && !self.names_subject(position))?;
        let is_repeated = |position: usize| words.within(earlier).any(|at| words.stem(at) == words.stem(position));
        let value = words.within(self.span);
        let is_predicate = |&position: &usize| !is_small(position) && !document.is_capitalised(position);
        let beside =
            [(name..value.start).rfind(is_predicate), (value.end..self.positions().end).next().filter(is_predicate)];
        let is_parallel = beside.into_iter().flatten().any(is_repeated);
        (is_parallel && is_named_in(earlier) && !is_named_in(document.passages()[self.passage].span)).then_some(name)
    }

    /// In "A acquired B", the verb, when B is claimed to have `acquired` A or A to be `acquired_by` B.
    fn reversed_verb(&self, key: &[String]) -> Option<usize> {
        let (words, value) = (self.document.words(), self.first_position());
        let (verb, is_passive_key) = match key {
            [verb] => (verb, false),
            [.., verb, by] if by == "by" => (verb, true),
            _ => return None,
        };
        let is_name = self.document.is_capitalised(value) && !MUTUAL.contains(verb);
        let at = self.positions().find(|&at| {
            is_name && words.term(at) == Some(verb) && (verb.ends_with("ed") || verb.ends_with('s') || is_passive_key)
        })?;
        let is_passive_text = words.term(at + 1) == Some("by");
        let is_on = |mut side: std::ops::Range<usize>| side.any(|position| self.names_subject(position));
        let is_subject_first = value > at && is_on(self.positions().start..at);
        let is_value_first = value < at && is_on(at + 1..self.positions().end) && !is_on(self.positions().start..at);
        let is_reversed = if is_passive_key == is_passive_text { is_value_first } else { is_subject_first };
        // In "founded in Oslo by Ada" the value is no party to the verb.
        let is_placed = self.is(value.wrapping_sub(1), |lead| lead != "by" && english::is_preposition(lead));
        (is_reversed && !is_placed).then_some(at)
    }

    /// In "$4m in 2023, up from $3m in 2022", the year 2023 when $4m is claimed for `revenue_2022`.
    fn other_year(&self, cues: &[String]) -> Option<usize> {
        let words = self.document.words();
        let is_year = |term: &str| term.len() == 4 && (term.starts_with("19") || term.starts_with("20"));
        cues.iter().find(|cue| is_year(cue))?;
        let value = words.within(self.span);
        let years = self.positions().filter(|&position| !value.contains(&position) && is_year(words.stem(position)));
        let nearest = years.min_by_key(|&at| if at < value.start { value.start - at } else { at - value.end })?;
        (!self.is_cue(cues, nearest)).then_some(nearest)
    }

    /// "CEO" when the key is `cfo`. The model does not tell such titles apart.
    fn other_acronym(&self, cues: &[String]) -> Option<usize> {
        let words = self.document.words();
        let is_rival = |&position: &usize| {
            let is_acronym =
                words.span(position).of(self.document.text()).bytes().all(|byte| byte.is_ascii_uppercase());
            is_acronym && cues.iter().any(|cue| cue.len() > 1 && strsim::hamming(cue, words.stem(position)) == Ok(1))
        };
        self.positions().find(is_rival).filter(|_| !self.positions().any(|position| self.is_cue(cues, position)))
    }

    /// "previously" in "She previously worked at Orla", unless the key is about the past too.
    fn past_marker(&self, cues: &[String]) -> Option<usize> {
        let value = self.first_position();
        let mut before = value.saturating_sub(PAST_REACH).max(self.positions().start)..value;
        let marker =
            before.find(|&position| matches!(self.document.words().term(position), Some("previously" | "formerly")))?;
        (!cues.iter().any(|cue| PAST_KEYS.has_stem(cue))).then_some(marker)
    }

    fn is_cue(&self, cues: &[String], position: usize) -> bool {
        cues.iter().any(|cue| cue == self.document.words().stem(position))
    }

    /// In "born in Leeds and died in Hull", the word "died" when Hull is claimed as a birthplace.
    fn other_governor(&self, cues: &[String]) -> Option<usize> {
        let (words, value) = (self.document.words(), self.first_position());
        let is_number = |at| self.is(at, |term| term.starts_with(char::is_numeric));
        let is_content = |term: &str| term.starts_with(char::is_alphabetic) && !english::is_stop_word(term);
        let is_common = |&at: &usize| self.is(at, is_content) && !self.document.is_capitalised(at);
        let governor = (self.positions().start..value).rfind(is_common)?;
        let cue = (self.positions().start..=governor).rfind(|at| is_common(at) && self.is_cue(cues, *at))?;
        let is_introduced = (governor + 1..value).any(|at| self.is(at, english::is_preposition));
        let has_number = words.within(self.span).any(is_number);
        let is_like_value = |at| if has_number { is_number(at) } else { self.document.is_capitalised(at) };
        let is_filled = (cue + 1..governor).any(|at| is_like_value(at) && !self.names_subject(at));
        let starts_anew =
            (cue + 1..governor).any(|at| matches!(words.term(at), Some("and" | "has" | "was" | "is" | "but")));
        (is_introduced && is_filled && starts_anew).then_some(governor)
    }
}
