//! SentencePiece unigram tokenization of a premise and a hypothesis.

use std::fmt;

use crate::Shape;
use crate::normaliser::Normaliser;
use crate::sections::{Malformed, Sections, require};
use crate::vocabulary::Vocabulary;

/// How pieces spell the space before a word.
const WORD_START: char = '▁';
/// How far below the rarest piece an unknown character scores.
const UNKNOWN_PENALTY: f64 = 10.0;
/// `[CLS]` and a `[SEP]` after each text.
const MARKERS: usize = 3;

/// Turns a pair of texts into token ids. Text that spells a marker, such as `[SEP]`, stays text.
pub struct Tokenizer<'a> {
    normaliser: Normaliser<'a>,
    vocabulary: Vocabulary<'a>,
    start_id: u32,
    separator_id: u32,
    unknown_id: u32,
    unknown_score: f64,
    max_tokens: usize,
}

/// The model's input for one pair.
#[derive(Debug, PartialEq, Eq)]
pub struct Encoding {
    /// `[CLS] premise [SEP] hypothesis [SEP]`.
    pub ids: Vec<u32>,
    /// Whether the end of the premise was dropped to fit.
    pub truncated: bool,
}

/// The hypothesis leaves no room for a premise.
#[derive(Debug, PartialEq, Eq)]
pub struct HypothesisTooLong {
    /// The most tokens a hypothesis may have.
    pub limit: usize,
}

impl fmt::Display for HypothesisTooLong {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "hypothesis is too long: the model reads at most {} tokens of it", self.limit)
    }
}

impl std::error::Error for HypothesisTooLong {}

/// The last piece of the likeliest split of a word up to some offset.
#[derive(Clone, Copy)]
struct Split {
    score: f64,
    id: u32,
    start: usize,
}

impl<'a> Tokenizer<'a> {
    pub(crate) fn read(sections: &mut Sections<'a>, shape: &Shape) -> Result<Self, Malformed> {
        const NAME: &str = "special tokens";
        let special = sections.exactly::<[u32; 3]>(NAME, 1)?[0];
        require(special.iter().all(|&id| (id as usize) < shape.vocabulary), NAME)?;
        let [start_id, separator_id, unknown_id] = special;
        let normaliser = Normaliser::read(sections)?;
        let vocabulary = Vocabulary::read(sections, shape.vocabulary)?;
        let unknown_score = vocabulary.lowest_score() - UNKNOWN_PENALTY;
        let max_tokens = shape.max_tokens;
        Ok(Self { normaliser, vocabulary, start_id, separator_id, unknown_id, unknown_score, max_tokens })
    }

    /// Encodes a pair, shortening the premise if the model could not read it all.
    pub fn encode(&self, premise: &str, hypothesis: &str) -> Result<Encoding, HypothesisTooLong> {
        let room = self.max_tokens - MARKERS;
        let hypothesis = self.tokens_beyond(hypothesis, room);
        if hypothesis.len() >= room {
            return Err(HypothesisTooLong { limit: room - 1 });
        }
        let room = room - hypothesis.len();
        let mut premise = self.tokens_beyond(premise, room);
        let truncated = premise.len() > room;
        premise.truncate(room);
        let separator = &[self.separator_id][..];
        Ok(Encoding { ids: [&[self.start_id], &premise[..], separator, &hypothesis, separator].concat(), truncated })
    }

    /// The tokens of `text`, stopping at the first word that takes them past `limit`.
    fn tokens_beyond(&self, text: &str, limit: usize) -> Vec<u32> {
        let mut ids = Vec::new();
        let mut word = String::new();
        let mut after_space = false;
        for character in self.normaliser.normalise(text).chars() {
            let is_space = character == ' ';
            if std::mem::replace(&mut after_space, is_space) && is_space {
                continue;
            }
            let is_boundary = is_space || character == WORD_START;
            if is_boundary || word.is_empty() {
                self.split_word(&word, &mut ids);
                if ids.len() > limit {
                    return ids;
                }
                word.clear();
                word.push(WORD_START);
            }
            if !is_boundary {
                word.push(character);
            }
        }
        self.split_word(&word, &mut ids);
        ids
    }

    /// Appends the likeliest pieces of `word`, with one unknown token for each run of unknown characters.
    fn split_word(&self, word: &str, ids: &mut Vec<u32>) {
        let best = self.best_splits(word);
        let first = ids.len();
        let mut end = word.len();
        while end > 0 {
            let Split { id, start, .. } = best[end];
            if id != self.unknown_id || ids[first..].last() != Some(&id) {
                ids.push(id);
            }
            end = start;
        }
        ids[first..].reverse();
    }

    /// The Viterbi table of `word`, by byte offset.
    fn best_splits(&self, word: &str) -> Vec<Split> {
        let mut best = vec![Split { score: f64::NEG_INFINITY, id: self.unknown_id, start: 0 }; word.len() + 1];
        best[0].score = 0.0;
        for (start, character) in word.char_indices() {
            let pieces = self.vocabulary.prefixes_of(&word[start..]);
            let known = pieces.map(|(id, length)| (id, length, self.vocabulary.score(id)));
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
