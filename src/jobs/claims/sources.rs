//! Everything that the claims of one request may rest on.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::cells::Cells;
use super::claim::Claim;
use super::schedule::Schedules;
use super::switches::Switches;
use super::working::{self, Said};
use crate::document::{Document, content_stems};
use crate::field::{is_stated, lexicon};
use crate::text::english;
use crate::value::{self, Locale, Mention};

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

/// The documents of a request, and what is looked up across them.
pub struct Sources<'a> {
    /// The documents.
    pub documents: Vec<Document<'a>>,
    /// The locale that values are read in.
    pub locale: Locale,
    pub(super) switches: Switches,
    pub(super) schedules: Schedules,
    /// The values of the question. They are not evidence, but an answer that repeats one has not invented it.
    pub(super) asked_values: Vec<Mention>,
    /// All that the user said.
    pub(super) question: String,
    /// The statements of the answer that the claims come from, if they come from one.
    pub(super) said: Vec<Said>,
    /// The turn that that answer replies to.
    pub(super) last_turn: String,
    cells: OnceCell<Cells>,
    is_structured: Vec<bool>,
    openings: Vec<FxHashSet<String>>,
    asked: FxHashSet<String>,
}

impl<'a> Sources<'a> {
    /// Indexes `documents`. `question` is all that the user said, if anything.
    pub fn new(documents: Vec<Document<'a>>, question: &str, locale: Locale) -> Self {
        let question = &question[question.ceil_char_boundary(question.len().saturating_sub(LONGEST_QUESTION))..];
        Self {
            switches: Switches::new(&documents),
            schedules: Schedules::new(&documents),
            asked_values: value::read(question, &locale),
            question: question.to_owned(),
            said: Vec::new(),
            last_turn: String::new(),
            cells: OnceCell::new(),
            asked: content_stems(question).into_iter().collect(),
            is_structured: documents.iter().map(is_mostly_records).collect(),
            openings: documents.iter().map(openings).collect(),
            documents,
            locale,
        }
    }

    /// Notes the answer that the claims come from, whose statements lend each other their subject and their operands.
    pub fn note_answer(&mut self, last_turn: &str, statements: &[&str], scope: Scope<'_>) {
        let statements = statements.iter().copied().filter(|statement| statement.len() <= super::check::LONGEST_CLAIM);
        self.said = working::read_answer(self, &statements.take(MOST_STATEMENTS).collect::<Vec<_>>(), scope);
        last_turn.clone_into(&mut self.last_turn);
    }

    pub(super) fn cells(&self) -> &Cells {
        self.cells.get_or_init(|| Cells::new(&self.documents))
    }

    /// Whether the evidence or the user gives a value of a claim anywhere, for whatever thing.
    pub fn gives(&self, claim: &Claim, value: &Mention, scope: Scope<'_>) -> bool {
        let exact = Mention { bound: value::Bound::Exact, ..value.clone() };
        let is_in = |(document, at): (usize, usize)| is_stated(&exact, self.documents[document].values(at));
        value.spelled && value.kind() == value::Kind::Number
            || is_stated(value, &self.asked_values)
            || !self.cells().agreeing(&exact, scope).is_empty()
            || super::figures::occurs(self, claim, value, scope)
            || self.passages(scope).take(PASSAGES_SCANNED).any(is_in)
    }

    /// Whether the answer is a short reply to a question.
    pub fn is_reply(&self) -> bool {
        (1..=super::premise::LONGEST_TURN).contains(&self.last_turn.len())
            && self.said.len() <= LONGEST_REPLY
            && self.said.iter().map(|said| said.claim.text.len()).sum::<usize>() <= REPLY_BYTES
    }

    /// Whether the claim, or the answer that it is part of, also gives this value.
    pub(super) fn is_said(&self, stated: &Mention, claim: &Claim) -> bool {
        let mut values = self.said.iter().map(|said| &said.claim).chain([claim]).flat_map(|claim| &claim.values);
        values.any(|value| value.kind() != value::Kind::Weekday && value::compare(value, stated).supports())
    }

    /// Whether the answer has a word with this stem.
    pub(super) fn is_named_earlier(&self, stem: &str) -> bool {
        self.said.iter().any(|said| said.claim.has_stem(stem))
    }

    /// What the answer says just before a claim.
    pub(super) fn statement_before(&self, claim: &Claim) -> Option<&str> {
        let own = self.said.iter().position(|said| said.claim.text == claim.text)?;
        Some(&self.said[own.checked_sub(1)?].claim.text)
    }

    /// Whether there is nothing to check against.
    pub fn is_empty(&self) -> bool {
        self.documents.iter().all(|document| document.passages().is_empty())
    }

    /// Whether a word, in any of its forms, occurs in the evidence or the question.
    pub fn knows(&self, stem: &str, scope: Scope<'_>) -> bool {
        self.asked.contains(stem)
            || self.switches.knows(stem)
            || (0..self.documents.len()).filter(|&index| scope(index)).any(|index| {
                opening(stem).is_some_and(|opening| self.openings[index].contains(opening))
                    || !self.documents[index].passages_with(stem).is_empty()
            })
    }

    /// Reads a statement, taking a field's name that the evidence lacks as the synonym that it has: "tax" as "VAT".
    pub fn read(&self, statement: &str, scope: Scope<'_>) -> Claim {
        let mut claim = Claim::new(statement, &self.locale);
        for word in claim.words.iter_mut().filter(|word| word.is_content && !self.knows(word.stem(), scope)) {
            if let Some(synonym) = lexicon::synonyms(&word.term).find(|other| self.knows(&english::stem(other), scope))
            {
                word.take_as(synonym);
            }
        }
        claim
    }

    /// Whether a document is mostly JSON, tables or fields.
    pub fn is_structured(&self, document: usize) -> bool {
        self.is_structured[document]
    }

    /// Every passage in `scope`, as indices of document and passage.
    pub fn passages(&self, scope: Scope<'_>) -> impl Iterator<Item = (usize, usize)> {
        let documents = self.documents.iter().enumerate().filter(move |&(index, _)| scope(index));
        documents.flat_map(|(index, document)| (0..document.passages().len()).map(move |at| (index, at)))
    }

    /// How many sentences and records there are.
    pub fn passage_count(&self) -> usize {
        self.documents.iter().map(|document| document.passages().len()).sum()
    }
}

/// A source as text: a string as it is, null as nothing, and other JSON as it would be written.
pub fn text_of(source: &serde_json::Value) -> Cow<'_, str> {
    match source {
        serde_json::Value::String(text) => Cow::Borrowed(text),
        serde_json::Value::Null => Cow::Borrowed(""),
        json => Cow::Owned(json.to_string()),
    }
}

fn is_mostly_records(document: &Document<'_>) -> bool {
    2 * document.structure().layout.iter().map(|span| span.len()).sum::<usize>() > document.text().len()
}

fn openings(document: &Document<'_>) -> FxHashSet<String> {
    document.words().vocabulary().filter_map(opening).map(str::to_owned).collect()
}

fn opening(word: &str) -> Option<&str> {
    word.get(..SHARED_OPENING).filter(|opening| opening.bytes().all(|byte| byte.is_ascii_alphabetic()))
}
