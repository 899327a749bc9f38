//! SentencePiece's unigram tokenizer, which DeBERTa-v3 and XLM-R use.

use super::Token;
use super::normaliser::Normaliser;
use super::vocabulary::Vocabulary;
use super::word::Word;
use crate::sections::{Malformed, Sections};

/// How pieces spell the space before a word.
const WORD_START: char = '▁';
/// How far below the rarest piece an unknown character scores.
const UNKNOWN_PENALTY: f64 = 10.0;
/// The option by which any white space parts words, and none is a token on its own.
const DROPS_SPACES: u32 = 1;

pub(super) struct Unigram<'a> {
    normaliser: Normaliser<'a>,
    vocabulary: Vocabulary<'a>,
    /// Each piece's log-probability.
    scores: &'a [f32],
    unknown_id: u32,
    unknown_score: f64,
    drops_spaces: bool,
}

/// The last piece of the likeliest split of a word up to some offset.
#[derive(Clone, Copy)]
struct Split {
    score: f64,
    id: u32,
    start: usize,
}

impl<'a> Unigram<'a> {
    pub fn read(sections: &mut Sections<'a>, size: usize, unknown_id: u32, options: u32) -> Result<Self, Malformed> {
        let normaliser = Normaliser::read(sections)?;
        let vocabulary = Vocabulary::read(sections, size)?;
        let scores = sections.floats("vocabulary", size)?;
        let unknown_score = f64::from(scores.iter().copied().fold(0.0, f32::min)) - UNKNOWN_PENALTY;
        Ok(Self {
            normaliser,
            vocabulary,
            scores,
            unknown_id,
            unknown_score,
            drops_spaces: options & DROPS_SPACES != 0,
        })
    }

    /// The tokens of `text`, stopping at the first word that takes them past `limit`.
    pub fn tokens_beyond(&self, text: &str, limit: usize) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut word = Word::default();
        let mut after_space = false;
        let (text, offset) =
            if self.drops_spaces { (text, 0) } else { (text.trim(), text.len() - text.trim_start().len()) };
        for (character, origin) in self.normaliser.normalise(text, offset) {
            let is_space = character == ' ' || self.drops_spaces && character.is_whitespace();
            if std::mem::replace(&mut after_space, is_space) && is_space {
                continue;
            }
            let is_boundary = is_space || character == WORD_START;
            if is_boundary || word.text.is_empty() {
                self.split_word(&word, &mut tokens);
                if tokens.len() > limit {
                    return tokens;
                }
                word.clear();
                if !(is_space && self.drops_spaces) {
                    let start = if is_boundary { origin.end } else { origin.start };
                    word.push(WORD_START, start..start);
                }
            }
            if !is_boundary {
                word.push(character, origin);
            }
        }
        self.split_word(&word, &mut tokens);
        tokens
    }

    /// Appends the likeliest pieces of `word`, with one unknown token for each run of unknown characters.
    fn split_word(&self, word: &Word, tokens: &mut Vec<Token>) {
        let best = self.best_splits(&word.text);
        let first = tokens.len();
        let mut end = word.text.len();
        while end > 0 {
            let Split { id, start, .. } = best[end];
            let token = word.token(id, start..end);
            match tokens[first..].last_mut() {
                Some(next) if id == self.unknown_id && next.id == id => next.span.start = token.span.start,
                _ => tokens.push(token),
            }
            end = start;
        }
        tokens[first..].reverse();
    }

    /// The Viterbi table of `word`, by byte offset.
    fn best_splits(&self, word: &str) -> Vec<Split> {
        let mut best = vec![Split { score: f64::NEG_INFINITY, id: self.unknown_id, start: 0 }; word.len() + 1];
        best[0].score = 0.0;
        for (start, character) in word.char_indices() {
            let pieces = self.vocabulary.prefixes_of(&word[start..]);
            let known = pieces.map(|(id, length)| (id, length, f64::from(self.scores[id as usize])));
            for (id, length, score) in known.chain([(self.unknown_id, character.len_utf8(), self.unknown_score)]) {
                let score = best[start].score + score;
                if score > best[start + length].score {
                    best[start + length] = Split { score, id, start };
                }
            }
        }
        best
    }
}
