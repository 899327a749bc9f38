//! A text as sentences of terms, which the grammars match patterns against.

mod clause;
mod meaning;
mod names;
mod pattern;
mod term;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

pub use meaning::spelling;
pub use names::{Form, Names, Referent, Role, Who};
pub use pattern::Pattern;
pub(super) use pattern::patterns;
use pattern::{Index, Places, each_place, last_place, place, places};
pub use term::{Number, Term, TermKind};

use crate::base::Span;
use crate::text::{Sentence, Word, WordSet, english, sentences};
use crate::value::{self, Locale, Mention};

/// A longer sentence is read in pieces, which keeps the work on each bounded and its places in one integer.
const LONGEST_SENTENCE: usize = 120;

crate::word_sets!("words.txt": PADDING);

/// What a rule pack adds to the reading of its texts.
pub struct Dialect {
    /// Further phrases that open a clause.
    pub connectives: &'static Pattern,
    /// Phrases within which none opens.
    pub joined: &'static Pattern,
    /// Further words that state nothing.
    pub chatter: &'static WordSet,
    /// Letters that are a word of their own before digits.
    pub number_prefixes: &'static [char],
    /// Words beside which an ordinary word in capitals is a subject's abbreviation.
    pub beside_abbreviation: &'static [&'static str],
}

/// One sentence with the record's names and its values marked, indexed for pattern matching.
pub struct Marked<'a> {
    /// The whole text.
    pub text: &'a str,
    /// Its terms, in order.
    pub terms: Vec<Term>,
    /// The values stated in it, each with the terms it covers.
    pub values: Vec<(Range<usize>, Mention)>,
    index: Index,
    edges: Places,
    statement_edges: OnceCell<Places>,
    dialect: Option<&'static Dialect>,
    plain: OnceCell<Rc<[Word]>>,
    concepts: OnceCell<Vec<String>>,
    /// The spellings of all its terms run together, and where each term starts in them.
    spelling: OnceCell<(String, Vec<usize>)>,
}

/// The sentences of `text`, with names and values marked.
pub fn read<'a>(
    text: &'a str,
    names: &'a Names,
    locale: &Locale,
    dialect: Option<&'static Dialect>,
) -> impl Iterator<Item = Marked<'a>> {
    let mut mentions = value::read(text, locale).into_iter().peekable();
    let mut recent = Vec::new();
    sentences(text).into_iter().flat_map(move |span| {
        let own: Vec<Mention> = std::iter::from_fn(|| mentions.next_if(|next| next.span.start < span.end)).collect();
        let terms = names.mark(text, term::terms(text, span, &own, locale, dialect), &mut recent, dialect);
        let mut own = own.into_iter().peekable();
        pieces(terms).map(move |terms| {
            let end = terms.last().map_or(0, |last| last.span.end);
            let values = std::iter::from_fn(|| own.next_if(|next| next.span.start < end)).collect();
            Marked::new(text, terms, values, dialect)
        })
    })
}

/// Cuts a run-on sentence, at a mark where there is one.
fn pieces(terms: Vec<Term>) -> impl Iterator<Item = Vec<Term>> {
    let mut rest = terms.into_iter();
    std::iter::from_fn(move || {
        let length = match rest.as_slice().get(..=LONGEST_SENTENCE) {
            Some(window) => window.iter().rposition(|term| matches!(term.word.as_str(), "," | ";")),
            None => Some(rest.len()),
        };
        let length = length.filter(|&length| length > 0).unwrap_or(LONGEST_SENTENCE);
        Some(rest.by_ref().take(length).collect::<Vec<_>>()).filter(|piece| !piece.is_empty())
    })
}

/// Whether the word says nothing that could be checked.
fn is_chatter(word: &str, dialect: Option<&Dialect>) -> bool {
    english::is_stop_word(word) || dialect.map_or(&PADDING, |dialect| dialect.chatter).contains(word)
}

/// Whether the word, opening a sentence, has its capital for that reason alone.
fn is_opener(word: &str, dialect: Option<&Dialect>) -> bool {
    is_chatter(word, dialect)
        || english::is_preposition(word)
        || ["ing", "ly", "ed"].iter().any(|ending| word.ends_with(ending))
}

impl<'a> Marked<'a> {
    fn new(text: &'a str, terms: Vec<Term>, mentions: Vec<Mention>, dialect: Option<&'static Dialect>) -> Self {
        let locate = |mention: Mention| {
            let start = terms.partition_point(|term| term.span.end <= mention.span.start);
            let covered = start..terms.partition_point(|term| term.span.start < mention.span.end);
            let is_name = |term: &Term| matches!(term.kind, TermKind::Name(_));
            (!terms.get(covered.clone())?.iter().all(is_name)).then_some((covered, mention))
        };
        let values = mentions.into_iter().filter_map(locate).collect();
        let (index, edges) = (Index::new(&terms), places([0, terms.len()]));
        let (statement_edges, plain, concepts, spelling) = Default::default();
        let mut sentence =
            Self { text, terms, values, index, edges, statement_edges, dialect, plain, concepts, spelling };
        sentence.edges = clause::edges(&sentence);
        sentence
    }

    /// How many terms it has.
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// All its terms.
    pub fn all(&self) -> Range<usize> {
        0..self.len()
    }

    /// The terms of the clause that holds term `at`.
    pub fn clause(&self, at: usize) -> Range<usize> {
        self.between(self.edges, at)
    }

    /// The terms of the statement that holds term `at`: the clauses that could stand as one sentence.
    pub fn statement(&self, at: usize) -> Range<usize> {
        self.between(*self.statement_edges.get_or_init(|| clause::statement_edges(self)), at)
    }

    /// Its statements, in order.
    pub fn statements(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(Some(self.statement(0)), |last| (last.end < self.len()).then(|| self.statement(last.end)))
    }

    fn between(&self, edges: Places, at: usize) -> Range<usize> {
        let so_far = place(at + 1).wrapping_sub(1);
        last_place(edges & so_far).unwrap_or(0)..each_place(edges & !so_far).next().unwrap_or(self.len())
    }

    /// Its clauses, in order.
    pub fn clauses(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(Some(self.clause(0)), |last| (last.end < self.len()).then(|| self.clause(last.end)))
    }

    /// Where a run of one or more terms stands in the text.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.terms[range.start].span.join(self.terms[range.end - 1].span)
    }

    /// A run of one or more terms, as written.
    pub fn written(&self, range: Range<usize>) -> &'a str {
        self.span(range).of(self.text)
    }

    /// The folded word at `at`, or nothing past the end.
    pub fn word(&self, at: usize) -> &str {
        self.terms.get(at).map_or("", |term| &term.word)
    }

    /// The folded word before `at`, or nothing at the start.
    pub fn before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    /// The first of the terms that is this word.
    pub fn first(&self, mut terms: Range<usize>, word: &str) -> Option<usize> {
        terms.find(|&at| self.word(at) == word)
    }

    /// The number at `at`, if it is one.
    pub fn number(&self, at: usize) -> Option<Number> {
        if let TermKind::Number(number) = self.terms.get(at)?.kind { Some(number) } else { None }
    }

    /// The two numbers of a score or record that starts at `at`: "113-107".
    pub fn pair(&self, at: usize) -> Option<[usize; 2]> {
        let is_spaced =
            self.word(at + 1) == "—" || self.word(at + 1) == "to" && self.word(at.wrapping_sub(2)) == "score";
        let second = at + 1 + usize::from(is_spaced);
        let is_plain = |at| self.number(at).is_some_and(|number| !number.signed && number.amount.fract() == 0.0);
        (is_plain(at) && is_plain(second) && (is_spaced || self.terms[second].hyphenated)).then_some([at, second])
    }

    /// What the name at `at` refers to, if it is one.
    pub fn name(&self, at: usize) -> Option<Referent> {
        if let TermKind::Name(referent) = self.terms.get(at)?.kind { Some(referent) } else { None }
    }

    /// The subject of the record that is named at `at`, if one is.
    pub fn subject(&self, at: usize) -> Option<usize> {
        self.name(at)?.id()
    }

    /// Whether any of the terms is a name.
    pub fn has_name(&self, mut terms: Range<usize>) -> bool {
        terms.any(|at| self.name(at).is_some())
    }

    /// The value that covers term `at`, with all its terms.
    pub fn covering(&self, at: usize) -> Option<&(Range<usize>, Mention)> {
        self.values.iter().find(|(terms, _)| terms.contains(&at))
    }

    /// The value that covers term `at`.
    pub fn value(&self, at: usize) -> Option<&Mention> {
        self.covering(at).map(|(_, mention)| mention)
    }

    /// Whether the term at `at` is a word that may carry a claim.
    pub fn is_content(&self, at: usize) -> bool {
        self.terms.get(at).is_some_and(|term| term.is_content)
    }

    /// Whether the term at `at` looks like a name that the record does not hold.
    pub fn is_stranger(&self, at: usize) -> bool {
        self.is_content(at) && self.terms[at].is_title_case && !(at == 0 && is_opener(self.word(at), self.dialect))
    }

    /// Whether the sentence denies what term `at` names.
    pub fn is_negated(&self, at: usize) -> bool {
        self.denies(at..at + 1)
    }

    /// The same for a run of terms.
    pub fn denies(&self, terms: Range<usize>) -> bool {
        let plain = self.plain();
        plain.positions(self.span(terms)).is_some_and(|run| plain.denial(run).is_some())
    }

    /// The sentence as every job reads it.
    pub fn plain(&self) -> Sentence<'a> {
        let Span { start, end } = self.span(self.all());
        // A closing sign is no term, yet it tells "AB-" from "AB".
        let end = self.text.len() - self.text[end..].trim_start_matches(['-', '−', '#']).len();
        let words = self.plain.get_or_init(|| Sentence::new(self.text, Span::new(start, end)).words);
        Sentence { text: self.text, words: Rc::clone(words) }
    }
}
