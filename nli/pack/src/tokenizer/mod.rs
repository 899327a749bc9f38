//! Turns texts into a model's token ids, as Hugging Face's tokenizers do.

mod byte_pairs;
mod normaliser;
mod unigram;
mod vocabulary;
mod word;
mod word_piece;

use std::fmt;
use std::ops::Range;

use crate::sections::{Malformed, Sections, require};
use crate::{Shape, Version};
use byte_pairs::BytePairs;
use unigram::Unigram;
use word_piece::WordPiece;

/// The start marker and the closing separator.
const OUTER_MARKERS: usize = 2;

/// A model's tokenizer. Text that spells a marker, such as `[SEP]`, stays text.
pub struct Tokenizer<'a> {
    splitter: Splitter<'a>,
    start_id: u32,
    separator_id: u32,
    /// How many separators stand between the texts of a pair.
    separators: usize,
    max_tokens: usize,
}

enum Splitter<'a> {
    Unigram(Unigram<'a>),
    WordPiece(WordPiece<'a>),
    BytePairs(BytePairs<'a>),
}

/// A token, and the bytes of the text that it stands for.
#[derive(Debug, PartialEq, Eq)]
pub struct Token {
    /// Its row of the embeddings.
    pub id: u32,
    /// On character boundaries. It may be empty, or overlap its neighbour's.
    pub span: Range<usize>,
}

/// The model's input.
#[derive(Debug, PartialEq, Eq)]
pub struct Encoding {
    /// `[CLS] premise [SEP] hypothesis [SEP]`, or `[CLS] text [SEP]`.
    pub ids: Vec<u32>,
    /// How many of the ids come before the hypothesis.
    pub first_length: usize,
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

impl<'a> Tokenizer<'a> {
    pub(crate) fn read(sections: &mut Sections<'a>, shape: &Shape, version: Version) -> Result<Self, Malformed> {
        const NAME: &str = "special tokens";
        let size = shape.vocabulary;
        let special = sections.exactly::<[u32; 3]>(NAME, 1)?[0];
        require(special.iter().all(|&id| (id as usize) < size), NAME)?;
        let [start_id, separator_id, unknown_id] = special;
        let [kind, options, separators] = match version {
            Version::Deberta | Version::SettlingDeberta => [0, 0, 1],
            Version::Bert => sections.exactly::<[u32; 3]>("tokenizer", 1)?[0],
        };
        let (separators, max_tokens) = (separators as usize, shape.max_tokens);
        require((1..=2).contains(&separators), "tokenizer")?;
        let splitter = match kind {
            0 => Splitter::Unigram(Unigram::read(sections, size, unknown_id, options)?),
            1 => Splitter::WordPiece(WordPiece::read(sections, size, unknown_id, options)?),
            2 => Splitter::BytePairs(BytePairs::read(sections, size, options)?),
            _ => return Err(Malformed("tokenizer")),
        };
        Ok(Self { splitter, start_id, separator_id, separators, max_tokens })
    }

    /// Encodes a pair, shortening the premise if the model could not read it all.
    pub fn encode(&self, premise: &str, hypothesis: &str) -> Result<Encoding, HypothesisTooLong> {
        let room = self.max_tokens - OUTER_MARKERS - self.separators;
        let hypothesis = self.tokens_beyond(hypothesis, room);
        if hypothesis.len() >= room {
            return Err(HypothesisTooLong { limit: room - 1 });
        }
        let room = room - hypothesis.len();
        let premise = self.tokens_beyond(premise, room);
        let mut ids = vec![self.start_id];
        ids.extend(premise.iter().take(room).map(|token| token.id));
        ids.resize(ids.len() + self.separators, self.separator_id);
        let first_length = ids.len();
        ids.extend(hypothesis.iter().map(|token| token.id).chain([self.separator_id]));
        Ok(Encoding { ids, first_length, truncated: premise.len() > room })
    }

    /// All the tokens of one text.
    pub fn tokens(&self, text: &str) -> Vec<Token> {
        self.tokens_beyond(text, usize::MAX)
    }

    /// Cuts one text's tokens into the fewest inputs that the model can read, of about one length.
    pub fn windows(&self, tokens: &[Token]) -> Vec<Encoding> {
        let count = tokens.len().div_ceil(self.max_tokens - OUTER_MARKERS).max(1);
        let window = |tokens: &[Token]| {
            let inner = tokens.iter().map(|token| token.id);
            let ids: Vec<u32> = [self.start_id].into_iter().chain(inner).chain([self.separator_id]).collect();
            Encoding { first_length: ids.len(), ids, truncated: false }
        };
        tokens.chunks(tokens.len().div_ceil(count).max(1)).map(window).collect()
    }

    fn tokens_beyond(&self, text: &str, limit: usize) -> Vec<Token> {
        match &self.splitter {
            Splitter::Unigram(splitter) => splitter.tokens_beyond(text, limit),
            Splitter::WordPiece(splitter) => splitter.tokens_beyond(text, limit),
            Splitter::BytePairs(splitter) => splitter.tokens_beyond(text, limit),
        }
    }
}
