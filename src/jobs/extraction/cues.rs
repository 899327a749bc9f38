//! Whether the words around a value in prose point to a key.
//!
//! The model accepts "The X is V" for most values that its premise has, so it is asked only where they do.

use std::ops::Range;

use super::shapes::named;
use crate::base::Span;
use crate::document::{Document, content_stems};
use crate::field::agree::Claimed;
use crate::field::concepts::{Class, Concepts, class, entries};
use crate::field::parts::{self, Part};
use crate::field::{Key, Slot};
use crate::text::english;
use crate::value::{self, Agreement, Kind, Mention};

/// Each line is a word of a key, then what a sentence may say in its place.
const CUES: &str = include_str!("cues.txt");
/// How many words before and after a value are read.
const BEFORE: usize = 14;
const AFTER: usize = 5;
/// Words need their cue closer than numbers do, as a sentence has many more of them.
const BEFORE_WORDS: usize = 7;
/// A small word such as "at" counts only this close before the value.
const PREPOSITION_REACH: usize = 2;
/// Fewer words than this, or no small word among them, make a list or a title and not a sentence.
const FEWEST_SENTENCE_WORDS: usize = 3;
/// Concepts of keys whose value is a sum of money.
const SUMS: &str = "amount bonus budget cap deposit fee premium price rent salari total";

/// What a sentence about a key is likely to say.
pub(super) struct Cues {
    /// The key's own telling words.
    named: Concepts,
    /// Those and the words that may stand for them.
    concepts: Concepts,
    prepositions: Vec<&'static str>,
}

impl Cues {
    pub fn new(key: &Key) -> Self {
        let is_telling = |concept: &str| class(concept) != Class::Generic && !matches!(concept, "year" | "period");
        let own = key.own.keeping(is_telling);
        let named = if own.is_empty() { key.above.keeping(is_telling) } else { own };
        let mut cues = Self { concepts: named.clone(), named, prepositions: Vec::new() };
        let is_own =
            |word: &str| Concepts::of(word).iter().all(|concept| key.own.has(concept) || cues.named.has(concept));
        let words: Vec<&str> = entries(CUES).filter(|(word, _)| is_own(word)).flat_map(|(_, words)| words).collect();
        cues.prepositions = words
            .iter()
            .filter_map(|word| word.rsplit(' ').next())
            .filter(|word| english::is_stop_word(word))
            .collect();
        cues.concepts = words.iter().fold(cues.concepts, |concepts, word| concepts.with(&Concepts::of(word)));
        cues
    }

    /// How surely the prose at `place` is about the key: 0 if it is not.
    pub fn strength(&self, document: &Document, claimed: &Claimed, passage: usize, place: Span) -> usize {
        let (words, sentence) = (document.words(), document.words().within(document.passages()[passage].span));
        let is_small = |position: usize| words.term(position).is_some_and(english::is_stop_word);
        let is_sentence = sentence.len() >= FEWEST_SENTENCE_WORDS && sentence.clone().any(is_small);
        let own = self.count_around(
            document,
            &sentence,
            place,
            if claimed.mention.is_some() { BEFORE } else { BEFORE_WORDS },
        );
        if !fits_by_shape(claimed).unwrap_or(true)
            || mistakes_money(claimed.key, document.values(passage), place)
            || (own == 0 && !is_sentence)
        {
            return 0;
        }
        let in_heading = document
            .heading(passage)
            .map_or(0, |heading| self.count(&Concepts::of(heading).keeping(|word| class(word) != Class::Document)));
        let is_vague = self.named.is_empty() && claimed.mention.is_some();
        let by_sort = usize::from(fits_by_shape(claimed).is_some() || is_vague);
        match claimed.mention.as_ref() {
            Some(mention) if self.has_closer_rival(document, passage, mention, place) => 0,
            Some(_) => 2 * own + in_heading + by_sort,
            None => 2 * own + by_sort,
        }
    }

    /// Whether a label, or the words under it, have any of the cues.
    pub fn are_in_slot(&self, slot: &Slot) -> bool {
        self.count(&slot.label) + self.count(&Concepts::of(&slot.cells[0].text)) > 0
    }

    /// Whether a passage has any of the cues.
    pub fn are_in(&self, document: &Document, passage: usize) -> bool {
        content_stems(document.wording(passage)).iter().any(|stem| self.concepts.has(stem))
    }

    /// The value of the key's sort that follows all of its words in a passage: "a deposit of $900" for `deposit`.
    pub fn stated(&self, document: &Document, key: &Key, passage: usize) -> Option<Span> {
        let wanted = sort_of(key)?;
        let mut from = document.passages()[passage].span.start;
        document.values(passage).iter().filter(|mention| mention.kind() == wanted).find_map(|mention| {
            let before = document.words().within(Span::new(from.min(mention.span.start), mention.span.start));
            from = mention.span.end;
            let near =
                concepts_at(document, before.end.saturating_sub(BEFORE_WORDS).max(before.start)..before.end + AFTER);
            (!self.named.is_empty() && self.named.iter().all(|concept| near.has(concept))).then_some(mention.span)
        })
    }

    /// The key's own words, by which to look for passages.
    pub fn named(&self) -> &Concepts {
        &self.named
    }

    fn count(&self, words: &Concepts) -> usize {
        words.iter().filter(|word| self.concepts.has(word)).count()
    }

    fn count_around(&self, document: &Document, sentence: &Range<usize>, place: Span, reach: usize) -> usize {
        let value = document.words().within(place);
        let before = value.start.saturating_sub(reach).max(sentence.start)..value.start;
        let is_cue =
            |position: usize| document.words().term(position).is_some_and(|term| self.prepositions.contains(&term));
        let by_preposition = before.clone().rev().take(PREPOSITION_REACH).any(is_cue);
        let near =
            concepts_at(document, before).with(&concepts_at(document, value.end..sentence.end.min(value.end + AFTER)));
        self.count(&near) + usize::from(by_preposition)
    }

    /// In "rent of $900 and a deposit of $1,200", the cue for `rent` stands before another sum than $1,200.
    fn has_closer_rival(&self, document: &Document, passage: usize, claimed: &Mention, place: Span) -> bool {
        let sentence = document.words().within(document.passages()[passage].span);
        let values = document.values(passage);
        let kind = values.iter().find(|stated| stated.span.overlaps(place)).map(Mention::kind);
        let is_alike =
            |stated: &&Mention| Some(stated.kind()) == kind && value::compare(claimed, stated) != Agreement::Unrelated;
        let mut start = sentence.start;
        let (mut own, mut rival, mut last) = (0, 0, 0);
        for stated in values.iter().filter(is_alike) {
            let value = document.words().within(stated.span);
            // "From 1 May to 3 May" shares the words before it.
            if value.start > start + 1 || start == sentence.start {
                last = self.count_around(
                    document,
                    &(start..sentence.end.min(value.end + PREPOSITION_REACH)),
                    stated.span,
                    BEFORE,
                );
            }
            if stated.span.overlaps(place) {
                own = last
            } else {
                rival = rival.max(last)
            }
            start = value.end;
        }
        rival > own
    }
}

fn concepts_at(document: &Document, positions: Range<usize>) -> Concepts {
    Concepts::of(&positions.filter_map(|position| document.words().term(position)).collect::<Vec<_>>().join(" "))
}

/// Whether a value looks like what its key asks for, if both show: an email address, a job, a company.
fn fits_by_shape(claimed: &Claimed) -> Option<bool> {
    let contact = parts::contact_kind(&claimed.text)
        .filter(|kind| *kind != Part::Phone || claimed.text.starts_with(['+', '(', '0']));
    match claimed.key.part {
        Some(Part::Phone) => Some(parts::contact_kind(&claimed.text) == Some(Part::Phone)),
        Some(part @ (Part::Email | Part::Website)) => Some(contact == Some(part)),
        Some(_) if contact.is_some() => Some(false),
        _ => Some(named::wanted(claimed.key)? == named::kind_of(&claimed.text)?),
    }
}

/// In "48 instalments of £842", 48 is no amount and £842 no count.
fn mistakes_money(key: &Key, values: &[Mention], place: Span) -> bool {
    let mut sums = values.iter().filter(|stated| stated.kind() == Kind::Money).peekable();
    let (has_sum, is_sum) = (sums.peek().is_some(), sums.any(|sum| sum.span.overlaps(place)));
    if is_sum { key.own.has_any("id quantiti") } else { has_sum && sort_of(key) == Some(Kind::Money) }
}

/// The kind of value that a key asks for, if its words show.
fn sort_of(key: &Key) -> Option<Kind> {
    if key.unit.as_deref().and_then(value::Measure::named).is_some_and(value::Measure::is_duration) {
        Some(Kind::Duration)
    } else if key.own.has("date") {
        Some(Kind::Date)
    } else if key.own.has("rate") {
        Some(Kind::Percent)
    } else {
        key.own.iter().next_back().filter(|last| SUMS.split(' ').any(|sum| sum == *last)).map(|_| Kind::Money)
    }
}
