//! A source, read once: its words, structure, passages and values.

mod index;
pub mod layout;
pub mod names;
mod passage;
mod readable;
mod select;
mod shelf;
#[cfg(test)]
mod tests;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use index::{WordIndex, spelling};
use layout::{Record, Structure};
use names::NameMatch;
pub use passage::Passage;
use select::StemIndex;
pub use select::{Hit, content_stems, select, select_where};
pub use shelf::Shelf;

use crate::base::{Evidence, Span, Utf16Map, work};
use crate::text::{Sentence, Word, language, terms};
use crate::value::{self, Locale, Mention};

/// How many earlier passages may still be open at an offset. Only side-by-side blocks and nested records overlap.
const OVERLAPPING_PASSAGES: usize = 8;
const REMEMBERED_SENTENCES: usize = 64;

/// A text prepared for checking against. What is costly is worked out on first use.
pub struct Document<'a> {
    text: &'a str,
    id: Option<String>,
    passage_index: Option<usize>,
    reading: Rc<Reading>,
    utf16: Utf16Map<'a>,
    /// Names already looked for. Many entities share a value, and a common one has many places.
    pub(super) located: RefCell<FxHashMap<String, Option<NameMatch>>>,
    /// The words of the stretches read last, as one sentence is asked about for each value in it.
    sentences: RefCell<FxHashMap<Span, Rc<[Word]>>>,
}

/// What follows from a text and its locale alone, so that requests can share it.
#[derive(Default)]
struct Reading {
    locale: Locale,
    structure: Structure,
    words: WordIndex,
    passages: Vec<Passage>,
    stems: OnceCell<StemIndex>,
    is_english: OnceCell<bool>,
    language: OnceCell<Option<&'static str>>,
    page_breaks: OnceCell<Vec<usize>>,
    countries: OnceCell<Vec<(Span, &'static str)>>,
}

impl Reading {
    fn new(text: &str, locale: Locale) -> Self {
        work::spend(text.len());
        let structure = layout::read(text);
        let (words, passages) = (WordIndex::new(text), passage::split(text, &structure));
        Self { locale, words, passages, structure, ..Self::default() }
    }
}

impl<'a> Document<'a> {
    /// Reads `text`. Its evidence carries `id` as `source_id`; `locale` settles its ambiguous values.
    pub fn new(text: &'a str, id: Option<String>, locale: Locale) -> Self {
        Self::of_reading(text, id, Rc::new(Reading::new(text, locale)))
    }

    fn of_reading(text: &'a str, id: Option<String>, reading: Rc<Reading>) -> Self {
        let (located, sentences) = Default::default();
        Self { text, id, passage_index: None, reading, utf16: Utf16Map::new(text), located, sentences }
    }

    /// The document as one of a request's `passages`, if it is one.
    #[must_use]
    pub fn at_index(self, passage_index: Option<usize>) -> Self {
        Self { passage_index, ..self }
    }

    /// Reads a text that has no id and no known locale.
    pub fn plain(text: &'a str) -> Self {
        Self::new(text, None, Locale::default())
    }

    /// The original text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The id that its evidence carries.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The locale that its values are read in.
    pub fn locale(&self) -> &Locale {
        &self.reading.locale
    }

    /// Its tables, fields, headings and deletions.
    pub fn structure(&self) -> &Structure {
        &self.reading.structure
    }

    /// Its words.
    pub fn words(&self) -> &WordIndex {
        &self.reading.words
    }

    /// Its sentences and records, by where they start. Other methods take indices into this.
    pub fn passages(&self) -> &[Passage] {
        &self.reading.passages
    }

    /// Whether it can be taken for English.
    pub fn is_english(&self) -> bool {
        *self.reading.is_english.get_or_init(|| language::is_english(self.text))
    }

    /// Its language, if it shows one.
    pub fn language(&self) -> Option<&'static str> {
        *self.reading.language.get_or_init(|| language::detect(self.text))
    }

    /// The countries that it names in any form, with their ISO codes.
    pub fn countries(&self) -> &[(Span, &'static str)] {
        self.reading.countries.get_or_init(|| value::countries(self.text))
    }

    fn stems(&self) -> &StemIndex {
        self.reading.stems.get_or_init(|| StemIndex::new(self))
    }

    /// The passage that holds a byte offset.
    pub fn passage_at(&self, offset: usize) -> Option<usize> {
        let started = self.reading.passages.partition_point(|passage| passage.span.start <= offset);
        (0..started).rev().take(OVERLAPPING_PASSAGES).find(|&index| offset < self.reading.passages[index].span.end)
    }

    /// The record that a passage is, or is part of.
    pub fn record(&self, passage: usize) -> Option<&Record> {
        self.reading.passages[passage].record.map(|index| &self.reading.structure.records[index])
    }

    /// The nearest heading over a passage, unless the passage is that heading.
    pub fn heading(&self, passage: usize) -> Option<&str> {
        let span = self.reading.passages[passage].span;
        Some(&self.structure().headings_at(span.start).find(|heading| !heading.span.overlaps(span))?.text)
    }

    /// A passage as the model should read it: a record as sentences, prose without markup or deletions.
    pub fn wording(&self, passage: usize) -> &str {
        self.reading.passages[passage].wording.get_or_init(|| match self.record(passage) {
            Some(record) => record.wording(),
            None => readable::readable(self.text, self.reading.passages[passage].span, &self.reading.structure),
        })
    }

    /// The words of a passage or a cell.
    pub fn sentence(&self, span: Span) -> Sentence<'a> {
        let mut known = self.sentences.borrow_mut();
        if known.len() == REMEMBERED_SENTENCES {
            known.clear();
        }
        let words = known.entry(span).or_insert_with(|| Sentence::new(self.text, span).words);
        Sentence { text: self.text, words: Rc::clone(words) }
    }

    /// Whether a passage, or the label of one of its values, has a word with one of the stems.
    pub fn has_any_stem(&self, passage: usize, stems: &[String]) -> bool {
        let Passage { record: None, span, .. } = self.passages()[passage] else {
            return content_stems(self.wording(passage)).iter().any(|stem| stems.contains(stem));
        };
        self.words().within(span).any(|word| stems.iter().any(|stem| stem == self.words().stem(word)))
    }

    /// The values that a passage states, with their spans in the original.
    pub fn values(&self, passage: usize) -> &[Mention] {
        let span = self.reading.passages[passage].span;
        self.reading.passages[passage].values.get_or_init(|| match self.record(passage) {
            // Cell by cell, or the comma between two columns would be read as part of a number.
            Some(Record { cells, .. }) => {
                let from = cells.partition_point(|cell| cell.span.end <= span.start);
                let inside = cells[from..].iter().take_while(|cell| cell.span.start < span.end);
                inside.filter(|cell| cell.is_asserted()).flat_map(|cell| self.values_in(cell.span)).collect()
            }
            None => self.values_in(span),
        })
    }

    /// The values in a stretch, read line by line and column by column, so that none runs across a gap.
    pub fn values_by_column(&self, span: Span) -> Vec<Mention> {
        let parts = span.of(self.text).split(['\n', '\t', '|']).flat_map(|line| line.split("  "));
        let filled = parts.filter(|part| !part.trim().is_empty());
        filled.flat_map(|part| self.values_in(Span::within(self.text, part))).collect()
    }

    fn values_in(&self, span: Span) -> Vec<Mention> {
        value::read(span.of(self.text), self.locale()).into_iter().map(|mention| mention.shift(span.start)).collect()
    }

    /// Where `phrase` stands as whole words, whatever its case, accents, punctuation and spacing.
    ///
    /// A match does not run across cells, paragraphs or sentences, unless the phrase could.
    pub fn find(&self, phrase: &str) -> Vec<Span> {
        let may_cross = phrase.trim_end_matches('.').contains(['.', '!', '?', '。', '\n', '|', '\t', '"']);
        let runs = self.words().runs(&terms(phrase)).into_iter();
        runs.filter(|run| may_cross || self.is_unbroken(run.clone())).map(|run| self.words().span_of(run)).collect()
    }

    /// Whether there is a word at a position, and it starts with a capital.
    pub fn is_capitalised(&self, position: usize) -> bool {
        position < self.words().len() && self.text[self.words().span(position).start..].starts_with(char::is_uppercase)
    }

    /// Whether a run of words reads as one phrase.
    pub fn is_unbroken(&self, run: Range<usize>) -> bool {
        (run.start + 1..run.end).all(|position| {
            let (before, after) = (self.reading.words.span(position - 1), self.reading.words.span(position));
            let gap = &self.text[before.end..after.start];
            let is_parted = || gap.contains(['|', '\t']) || gap.matches('\n').count() > 1;
            let is_one_passage = || self.passage_at(before.start) == self.passage_at(after.start);
            gap == " " || !is_parted() && (gap.trim().is_empty() || is_one_passage())
        })
    }

    /// A span as it is reported.
    pub fn evidence(&self, span: Span) -> Evidence {
        Evidence {
            start: self.utf16.offset(span.start),
            end: self.utf16.offset(span.end),
            text: span.of(self.text).to_owned(),
            source_id: self.id.clone(),
            passage_index: self.passage_index,
            page: self.page_at(span.start),
            path: self.structure().pointer_to(span),
            ..Evidence::default()
        }
    }

    /// Converters part pages with form feeds.
    fn page_at(&self, offset: usize) -> Option<usize> {
        let breaks =
            self.reading.page_breaks.get_or_init(|| self.text.match_indices('\u{C}').map(|(at, _)| at).collect());
        (!breaks.is_empty()).then(|| 1 + breaks.partition_point(|&at| at < offset))
    }

    /// A passage as it is reported.
    pub fn passage_evidence(&self, passage: usize) -> Evidence {
        self.evidence(self.reading.passages[passage].span)
    }
}
