//! One sentence as every job reads it: its words and marks, its clauses, what it denies and in what mood.

mod mood;
mod polarity;
mod speech_act;

use std::ops::Range;
use std::rc::Rc;

pub use self::polarity::opens_statement;
pub use self::speech_act::SpeechAct;
use super::{TokenKind, Word, scan};
use crate::base::{Span, work};

crate::word_sets!("words.txt": CONNECTIVES);

/// The words and punctuation of a claim or of one passage. Positions count both.
pub struct Sentence<'a> {
    /// The whole text.
    pub text: &'a str,
    /// Its words and marks, with their spans in the whole text.
    pub words: Rc<[Word]>,
}

impl<'a> Sentence<'a> {
    /// Reads the part of `text` at `span`.
    pub fn new(text: &'a str, span: Span) -> Self {
        work::spend(span.len());
        let inside = span.of(text);
        let tokens = scan(inside).filter(|token| token.kind != TokenKind::Markup && token.span.of(inside) != "*");
        let mut words: Vec<Word> = tokens.map(|token| Word::new(inside, token)).collect();
        words.iter_mut().for_each(|word| word.span = word.span.shift(span.start));
        Self { text, words: words.into() }
    }

    /// Reads all of `text`.
    pub fn whole(text: &'a str) -> Self {
        Self::new(text, Span::new(0, text.len()))
    }

    /// All its positions.
    pub fn all(&self) -> Range<usize> {
        0..self.words.len()
    }

    /// The folded word at a position, or nothing past the end.
    pub fn term(&self, position: usize) -> &str {
        self.words.get(position).map_or("", |word| &word.term)
    }

    /// The folded word before a position, or nothing at the start.
    pub fn term_before(&self, position: usize) -> &str {
        position.checked_sub(1).map_or("", |before| self.term(before))
    }

    /// A non-empty run of words as it is written.
    pub fn quote(&self, run: Range<usize>) -> &'a str {
        self.words[run.start].span.join(self.words[run.end.min(self.words.len()) - 1].span).of(self.text)
    }

    /// Whether a word is part of a name, and so no cue: "May", "Will", "Never Say Die", but not "NEVER".
    pub fn is_name(&self, position: usize) -> bool {
        self.words[position].is_name && self.quote(position..position + 1).contains(char::is_lowercase)
    }

    /// Whether any folded word passes the test.
    pub fn has(&self, test: impl Fn(&str) -> bool) -> bool {
        self.words.iter().any(|word| test(&word.term))
    }

    /// Whether it has a word with this stem.
    pub fn has_stem(&self, stem: &str) -> bool {
        self.words.iter().any(|word| word.stem() == stem)
    }

    /// The positions of the words that overlap `span`, if any do.
    pub fn positions(&self, span: Span) -> Option<Range<usize>> {
        let first = self.words.partition_point(|word| word.span.end <= span.start);
        let run = first..first + self.words[first..].iter().take_while(|word| word.span.overlaps(span)).count();
        (!run.is_empty()).then_some(run)
    }

    /// A run of words, widened to the clauses that it touches. A comma, a bracket or a connective ends one.
    pub fn clauses(&self, run: Range<usize>) -> Range<usize> {
        let breaks = |word: &Word| matches!(word.term.as_str(), "," | ";" | "(" | ")") || is_connective(&word.term);
        let start = self.words[..run.start].iter().rposition(breaks).map_or(0, |at| at + 1);
        start..self.words[run.end..].iter().position(breaks).map_or(self.words.len(), |at| run.end + at)
    }

    /// Its content words that `other` has too, in any form.
    pub fn words_shared_with(&self, other: &Sentence<'_>) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| word.is_content && other.has_stem(word.stem()))
    }

    /// The shortest stretch that holds every content word that this shares with `claim`.
    pub fn closest_to(&self, claim: &Sentence<'_>) -> Option<Span> {
        let shared: Vec<&Word> = self.words_shared_with(claim).collect();
        let ends_from = |start: usize| {
            let first_after =
                |word: &&Word| shared[start..].iter().find(|later| later.stem() == word.stem()).map(|later| later.span);
            shared.iter().map(first_after).try_fold(shared[start].span, |stretch, span| Some(stretch.join(span?)))
        };
        (0..shared.len()).map_while(ends_from).min_by_key(|stretch| stretch.len())
    }

    /// Whether `claim` has at least half of the content words of a run, and all of its numbers.
    pub fn is_kept_by(&self, run: Range<usize>, claim: &Sentence<'_>) -> bool {
        let content: Vec<&Word> = self.words[run].iter().filter(|word| word.is_content).collect();
        let kept = content.iter().filter(|word| claim.has_stem(word.stem())).count();
        let drops_number = content.iter().any(|word| word.kind == TokenKind::Number && !claim.has_stem(word.stem()));
        2 * kept >= content.len() && !drops_number
    }
}

/// Whether the folded word always opens a clause: "but", "which", "because".
pub fn is_connective(term: &str) -> bool {
    CONNECTIVES.contains(term)
}
