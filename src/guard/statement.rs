//! A sentence as the guards read it: words and punctuation, in clauses.

use std::cell::OnceCell;
use std::ops::Range;

use crate::base::Span;
use crate::text::{TokenKind, WordSet, english, scan};

static CLAUSE_OPENERS: WordSet =
    WordSet::new("but while whereas although though however which who because yet instead");

/// A token with its folded form and stem.
pub(super) struct Word {
    pub term: String,
    stem: OnceCell<String>,
    pub span: Span,
    pub kind: TokenKind,
}

impl Word {
    pub fn stem(&self) -> &str {
        self.stem.get_or_init(|| english::stem(&self.term))
    }

    pub fn is_content(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Number | TokenKind::Ideograph)
            && !english::is_stop_word(&self.term)
    }

    fn breaks_clause(&self) -> bool {
        matches!(self.term.as_str(), "," | ";" | "(" | ")") || CLAUSE_OPENERS.contains(&self.term)
    }
}

/// The words of a claim or of one passage.
pub(super) struct Statement<'a> {
    text: &'a str,
    pub words: Vec<Word>,
}

impl<'a> Statement<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        let inside = span.of(text);
        let tokens = scan(inside).filter(|token| token.kind != TokenKind::Markup && token.span.of(inside) != "*");
        let words = tokens.map(|token| {
            let term = token.term(inside);
            Word { term, stem: OnceCell::new(), span: token.span.shift(span.start), kind: token.kind }
        });
        Self { text, words: words.collect() }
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

    /// Whether a word is capitalised in mid-sentence, and so part of a name: "May", "Will", "Never Say Die".
    pub fn is_name(&self, position: usize) -> bool {
        let written = self.words[position].span.of(self.text);
        let opens = position == 0 || matches!(self.term_before(position), ":" | "." | "-" | ")");
        !opens && written.starts_with(char::is_uppercase) && written.contains(char::is_lowercase)
    }

    pub fn has(&self, test: impl Fn(&str) -> bool) -> bool {
        self.words.iter().any(|word| test(&word.term))
    }

    pub fn has_stem(&self, stem: &str) -> bool {
        self.words.iter().any(|word| word.stem() == stem)
    }

    /// The positions of the words that overlap `span`, if any do.
    pub fn positions(&self, span: Span) -> Option<Range<usize>> {
        let first = self.words.iter().position(|word| word.span.overlaps(span))?;
        Some(first..first + self.words[first..].iter().take_while(|word| word.span.overlaps(span)).count())
    }

    /// A run of words, widened to the clauses that it touches.
    pub fn clauses(&self, run: Range<usize>) -> Range<usize> {
        let start = self.words[..run.start].iter().rposition(Word::breaks_clause).map_or(0, |at| at + 1);
        let end =
            self.words[run.end..].iter().position(Word::breaks_clause).map_or(self.words.len(), |at| run.end + at);
        start..end
    }

    pub fn words_shared_with(&self, other: &Statement<'_>) -> impl Iterator<Item = &Word> {
        self.words.iter().filter(|word| word.is_content() && other.has_stem(word.stem()))
    }

    /// The shortest stretch that holds every content word that this shares with `claim`.
    pub fn closest_to(&self, claim: &Statement<'_>) -> Option<Span> {
        let shared: Vec<&Word> = self.words_shared_with(claim).collect();
        let ends_from = |start: usize| {
            let first_after =
                |word: &&Word| shared[start..].iter().find(|later| later.stem() == word.stem()).map(|later| later.span);
            shared.iter().map(first_after).try_fold(shared[start].span, |stretch, span| Some(stretch.join(span?)))
        };
        (0..shared.len()).map_while(ends_from).min_by_key(|stretch| stretch.len())
    }

    /// Whether `claim` has at least half of the content words of a run, and all of its numbers.
    pub fn is_kept_by(&self, run: Range<usize>, claim: &Statement<'_>) -> bool {
        let content: Vec<&Word> = self.words[run].iter().filter(|word| word.is_content()).collect();
        let kept = content.iter().filter(|word| claim.has_stem(word.stem())).count();
        let drops_number = content.iter().any(|word| word.kind == TokenKind::Number && !claim.has_stem(word.stem()));
        2 * kept >= content.len() && !drops_number
    }
}
