//! BERT's WordPiece tokenizer.

use unicode_normalization::char::decompose_canonical;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Token;
use super::vocabulary::Vocabulary;
use super::word::Word;
use crate::sections::{Malformed, Sections};

/// How pieces spell that they are not the start of a word.
const CONTINUATION: &str = "##";
/// A longer word is one unknown token.
const MAX_WORD_CHARACTERS: usize = 100;

const LOWERS_CASE: u32 = 1;
const STRIPS_ACCENTS: u32 = 2;
const SPLITS_IDEOGRAPHS: u32 = 4;

pub(super) struct WordPiece<'a> {
    vocabulary: Vocabulary<'a>,
    unknown_id: u32,
    options: u32,
}

impl<'a> WordPiece<'a> {
    pub fn read(sections: &mut Sections<'a>, size: usize, unknown_id: u32, options: u32) -> Result<Self, Malformed> {
        Ok(Self { vocabulary: Vocabulary::read(sections, size)?, unknown_id, options })
    }

    /// The tokens of `text`, stopping at the first word that takes them past `limit`.
    pub fn tokens_beyond(&self, text: &str, limit: usize) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut word = Word::default();
        for (at, original) in text.char_indices().filter(|&(_, character)| !is_ignored(character)) {
            if tokens.len() > limit {
                return tokens;
            }
            self.normalise(original, |character| {
                let stands_alone = is_punctuation(character) || self.has(SPLITS_IDEOGRAPHS) && is_ideograph(original);
                if stands_alone || character.is_whitespace() {
                    self.take_word(&mut word, &mut tokens);
                }
                if !character.is_whitespace() {
                    word.push(character, at..at + original.len_utf8());
                }
                if stands_alone {
                    self.take_word(&mut word, &mut tokens);
                }
            });
        }
        self.take_word(&mut word, &mut tokens);
        tokens
    }

    fn has(&self, option: u32) -> bool {
        self.options & option != 0
    }

    fn normalise(&self, character: char, mut emit: impl FnMut(char)) {
        let mut in_case = |character: char| {
            if self.has(LOWERS_CASE) { character.to_lowercase().for_each(&mut emit) } else { emit(character) }
        };
        if !self.has(STRIPS_ACCENTS) {
            return in_case(character);
        }
        decompose_canonical(character, |part| {
            if part.general_category() != GeneralCategory::NonspacingMark {
                in_case(part);
            }
        });
    }

    fn take_word(&self, word: &mut Word, tokens: &mut Vec<Token>) {
        tokens.extend(self.pieces(word).unwrap_or_else(|| vec![word.token(self.unknown_id, 0..word.text.len())]));
        word.clear();
    }

    /// The longest piece at each place in turn; none if some part of the word has no piece.
    fn pieces(&self, word: &Word) -> Option<Vec<Token>> {
        if word.text.chars().count() > MAX_WORD_CHARACTERS {
            return None;
        }
        let (mut pieces, mut start) = (Vec::new(), 0);
        while start < word.text.len() {
            let prefix = if start == 0 { "" } else { CONTINUATION };
            let (id, length) = self.vocabulary.prefixes_of(&[prefix, &word.text[start..]].concat()).last()?;
            let end = start + length.checked_sub(prefix.len()).filter(|&length| length > 0)?;
            pieces.push(word.token(id, start..end));
            start = end;
        }
        Some(pieces)
    }
}

fn is_ignored(character: char) -> bool {
    use GeneralCategory::{Control, Format, PrivateUse};
    character == char::REPLACEMENT_CHARACTER
        || matches!(character.general_category(), Control | Format | PrivateUse)
            && !matches!(character, '\t' | '\n' | '\r')
}

fn is_punctuation(character: char) -> bool {
    character.is_ascii_punctuation() || character.general_category_group() == GeneralCategoryGroup::Punctuation
}

/// The blocks that BERT's vocabulary was made with.
fn is_ideograph(character: char) -> bool {
    matches!(
        u32::from(character),
        0x3400..=0x4DBF
            | 0x4E00..=0x9FFF
            | 0xF900..=0xFAFF
            | 0x20000..=0x2A6DF
            | 0x2A700..=0x2B81F
            | 0x2B920..=0x2CEAF
            | 0x2F800..=0x2FA1F
    )
}
