//! Everything that the claims of one request may rest on.

use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::cells::{self, ValueCell};
use super::premise::LONGEST_TURN;
use super::schedule::Schedule;
use super::switches::Switches;
use super::working::{self, Said};
use super::{Claim, LONGEST_CLAIM, Wording};
use crate::document::{Document, Hit, select_where};
use crate::field::{is_stated, lexicon};
use crate::text::english;
use crate::value::{self, Bound, Kind, Locale, Mention};

/// Words that share this many opening letters count as forms of one word: "Australia", "Australian".
const SHARED_OPENING: usize = 5;
/// An answer of more statements, or of more bytes in them, is an essay or a summary.
const LONGEST_REPLY: usize = 5;
const REPLY_BYTES: usize = 400;
/// How much of the end of what the user said is read with each claim.
const LONGEST_QUESTION: usize = 8000;
/// How many statements of an answer lend each other their values.
const MOST_STATEMENTS: usize = 200;
/// How many passages are searched for a value that is written with other digits: "30 cents" for "$0.30".
const PASSAGES_SCANNED: usize = 200;

/// Whether the document with an index may be used for a claim.
pub type Scope<'a> = &'a dyn Fn(usize) -> bool;
/// A passage, as the index of its document and its index there.
pub type Place = (usize, usize);

/// The documents of a request, and what is looked up across them.
pub struct Sources<'a> {
    /// The documents.
    pub documents: &'a [Document<'a>],
    /// The locale that values are read in.
    pub locale: Locale,
    /// The turn that the claims reply to, if they come from an answer.
    pub last_turn: &'a str,
    /// The statements of that answer.
    pub(super) said: Vec<Said>,
    /// All that the user said. It is not evidence, but an answer that repeats its values has not invented them.
    pub(super) question: Wording,
    /// By document, and then by place.
    pub(super) cells: Vec<ValueCell<'a>>,
    pub(super) switches: Switches<'a>,
    pub(super) schedules: Vec<Schedule>,
    is_structured: Vec<bool>,
    openings: Vec<FxHashSet<[u8; SHARED_OPENING]>>,
    asked: FxHashSet<String>,
}

impl<'a> Sources<'a> {
    /// Indexes `documents`. `question` is all that the user said, if anything, and `last_turn` the end of it.
    pub fn new(documents: &'a [Document<'a>], question: &str, last_turn: &'a str, locale: Locale) -> Self {
        let question = &question[question.ceil_char_boundary(question.len().saturating_sub(LONGEST_QUESTION))..];
        let question = Wording::new(question.to_owned(), locale);
        let openings = |document: &Document<'_>| document.words().vocabulary().filter_map(opening).collect();
        Self {
            cells: cells::read(documents),
            switches: Switches::new(documents),
            schedules: Schedule::all_in(documents),
            said: Vec::new(),
            asked: question.words.iter().filter(|word| word.is_content).map(|word| word.stem().to_owned()).collect(),
            is_structured: documents.iter().map(is_mostly_records).collect(),
            openings: documents.iter().map(openings).collect(),
            documents,
            question,
            last_turn,
            locale,
        }
    }

    /// Those of them that `scope` admits.
    pub fn within(&'a self, scope: Scope<'a>) -> Scoped<'a> {
        Scoped { all: self, admits: scope }
    }

    /// Notes the answer that the claims come from, whose statements lend each other their subject and their operands.
    pub fn note_answer<'s>(&mut self, statements: impl Iterator<Item = &'s str>, scope: Scope<'_>) {
        let statements = statements.filter(|statement| statement.len() <= LONGEST_CLAIM).take(MOST_STATEMENTS);
        self.said = working::read_answer(self.within(scope), statements);
    }

    /// Whether the answer is a short reply to a question.
    pub fn is_reply(&self) -> bool {
        (1..=LONGEST_TURN).contains(&self.last_turn.len())
            && self.said.len() <= LONGEST_REPLY
            && self.said.iter().map(|said| said.claim.text.len()).sum::<usize>() <= REPLY_BYTES
    }

    /// Whether the claim, or the answer that it is part of, also gives this value.
    pub(super) fn is_said(&self, stated: &Mention, claim: &Claim) -> bool {
        let mut values = self.said.iter().map(|said| &said.claim).chain([claim]).flat_map(|claim| claim.values());
        values.any(|value| value.kind() != Kind::Weekday && value::compare(value, stated).supports())
    }

    /// Whether a document is mostly JSON, tables or fields.
    pub fn is_structured(&self, document: usize) -> bool {
        self.is_structured[document]
    }

    /// How many sentences and records there are.
    pub fn passage_count(&self) -> usize {
        self.documents.iter().map(|document| document.passages().len()).sum()
    }
}

/// The sources as one claim may use them.
#[derive(Clone, Copy)]
pub struct Scoped<'a> {
    all: &'a Sources<'a>,
    pub(super) admits: Scope<'a>,
}

impl<'a> Deref for Scoped<'a> {
    type Target = &'a Sources<'a>;

    fn deref(&self) -> &Self::Target {
        &self.all
    }
}

impl<'a> Scoped<'a> {
    /// The documents, each with its index.
    pub fn usable(self) -> impl Iterator<Item = (usize, &'a Document<'a>)> {
        self.documents.iter().enumerate().filter(move |&(index, _)| (self.admits)(index))
    }

    /// Their passages.
    pub fn passages(self) -> impl Iterator<Item = Place> {
        self.usable().flat_map(|(index, document)| (0..document.passages().len()).map(move |at| (index, at)))
    }

    /// Up to `limit` passages that together cover the most of a text, the best first.
    pub(super) fn select(self, text: &str, limit: usize) -> Vec<Hit> {
        select_where(self.documents, text, limit, self.admits)
    }

    /// Their cells that are values.
    pub(super) fn value_cells(self) -> impl Iterator<Item = &'a ValueCell<'a>> {
        self.all.cells.iter().filter(move |cell| (self.admits)(cell.document))
    }

    /// Those that bear out a claimed value.
    pub(super) fn cells_with(self, claimed: &Mention) -> impl Iterator<Item = &'a ValueCell<'a>> {
        self.value_cells().filter(|cell| cell.bears_out(claimed))
    }

    /// Whether the evidence or the user gives a value of a claim anywhere, for whatever thing.
    pub fn gives(self, claim: &Claim, value: &Mention) -> bool {
        let exact = Mention { bound: Bound::Exact, ..value.clone() };
        let is_in = |(document, at): Place| is_stated(&exact, self.documents[document].values(at));
        value.spelled && value.kind() == Kind::Number
            || is_stated(value, self.question.values())
            || self.cells_with(&exact).next().is_some()
            || super::figures::occurs(self, claim, value)
            || self.passages().take(PASSAGES_SCANNED).any(is_in)
    }

    /// Whether a word, in any of its forms, occurs in the evidence or the question.
    pub fn knows(self, stem: &str) -> bool {
        self.asked.contains(stem)
            || self.switches.knows(stem)
            || self.usable().any(|(index, document)| {
                opening(stem).is_some_and(|opening| self.openings[index].contains(&opening))
                    || !document.passages_with(stem).is_empty()
            })
    }

    /// Takes a field's name that the evidence lacks as the synonym that it has: "tax" as "VAT".
    pub(super) fn adopt_synonyms(self, claim: &mut Claim) {
        for word in claim.wording.words.iter_mut().filter(|word| word.is_content && !self.knows(word.stem())) {
            if let Some(synonym) = lexicon::synonyms(&word.term).find(|other| self.knows(&english::stem(other))) {
                word.take_as(synonym);
            }
        }
    }
}

/// A source as text: a string as it is, null as nothing, and other JSON as it would be written.
pub fn text_of(source: &serde_json::Value) -> String {
    if source.is_null() { String::new() } else { crate::field::text_of(source) }
}

fn is_mostly_records(document: &Document<'_>) -> bool {
    2 * document.structure().layout.iter().map(|span| span.len()).sum::<usize>() > document.text().len()
}

fn opening(word: &str) -> Option<[u8; SHARED_OPENING]> {
    word.as_bytes().first_chunk().copied().filter(|opening| opening.iter().all(u8::is_ascii_alphabetic))
}
