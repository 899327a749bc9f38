//! SentencePiece's text normalisation, from the character map that comes with the model.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::sections::{Malformed, Sections};

/// Hugging Face's tokenizer, which the model was tuned with, maps longer graphemes a character at a time.
const MAX_GRAPHEME_BYTES: usize = 5;

/// A double-array trie from UTF-8 sequences to offsets of their NUL-terminated replacements.
pub(super) struct Normaliser<'a> {
    trie: &'a [u32],
    replacements: &'a str,
}

impl<'a> Normaliser<'a> {
    pub fn read(sections: &mut Sections<'a>) -> Result<Self, Malformed> {
        const NAME: &str = "character map";
        let trie = sections.next(NAME)?;
        Ok(Self { trie, replacements: str::from_utf8(sections.next(NAME)?).map_err(|_| Malformed(NAME))? })
    }

    /// The characters of the normalised text, each with the bytes that it comes from. `text` starts at `offset`.
    pub fn normalise(&self, text: &str, offset: usize) -> Vec<(char, Range<usize>)> {
        let mut normal = Vec::new();
        for (at, grapheme) in text.grapheme_indices(true) {
            let origin = offset + at..offset + at + grapheme.len();
            let mut push = |part: &str| normal.extend(part.chars().map(|character| (character, origin.clone())));
            match self.replacement(grapheme).filter(|_| grapheme.len() <= MAX_GRAPHEME_BYTES) {
                Some(replacement) => push(replacement),
                None => grapheme.split_inclusive(|_| true).for_each(|c| push(self.replacement(c).unwrap_or(c))),
            }
        }
        normal
    }

    /// The replacement for the shortest prefix of `text` that has one.
    fn replacement(&self, text: &str) -> Option<&'a str> {
        let mut children = self.unit(0)?.offset();
        for byte in text.bytes().take_while(|&byte| byte != 0).map(u32::from) {
            let node = children ^ byte;
            let unit = self.unit(node).filter(|unit| unit.label() == byte)?;
            children = node ^ unit.offset();
            if unit.has_value() {
                return self.replacements.get(self.unit(children)?.value()..)?.split('\0').next();
            }
        }
        None
    }

    fn unit(&self, index: u32) -> Option<Unit> {
        self.trie.get(index as usize).copied().map(Unit)
    }
}

/// A trie node in the bit layout of darts-clone, which SentencePiece uses.
struct Unit(u32);

impl Unit {
    const IS_VALUE: u32 = 1 << 31;
    const HAS_VALUE: u32 = 1 << 8;
    const FAR_OFFSET: u32 = 1 << 9;

    fn label(&self) -> u32 {
        self.0 & (Self::IS_VALUE | 0xff)
    }

    fn has_value(&self) -> bool {
        self.0 & Self::HAS_VALUE != 0
    }

    fn value(&self) -> usize {
        (self.0 & !Self::IS_VALUE) as usize
    }

    fn offset(&self) -> u32 {
        self.0 >> 10 << if self.0 & Self::FAR_OFFSET == 0 { 0 } else { 8 }
    }
}
