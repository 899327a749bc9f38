//! RoBERTa's tokenizer: byte-pair encoding within GPT-2's words.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Token;
use crate::sections::{Malformed, Sections, require};

const CONTRACTIONS: [&str; 7] = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"];
/// The option by which a text's first word is read as if after a space.
const ADDS_SPACE: u32 = 1;

/// The ids of a left and a right token, the merge's rank, and the id of the result.
type Merge = [u32; 4];

pub(super) struct BytePairs<'a> {
    id_of_byte: &'a [u32],
    /// Sorted.
    merges: &'a [Merge],
    adds_space: bool,
}

/// A token in a word that is being merged. It is kept at the index of its first byte.
#[derive(Clone, Copy)]
struct Part {
    id: u32,
    previous: Option<usize>,
    end: usize,
}

#[derive(PartialEq)]
enum Class {
    Letter,
    Number,
    Space,
    Other,
}

impl<'a> BytePairs<'a> {
    pub fn read(sections: &mut Sections<'a>, size: usize, options: u32) -> Result<Self, Malformed> {
        const NAME: &str = "merges";
        let id_of_byte: &[u32] = sections.exactly(NAME, 1 << u8::BITS)?;
        let merges: &[Merge] = sections.next(NAME)?;
        let mut ids = id_of_byte.iter().chain(merges.iter().map(|[.., merged]| merged));
        require(merges.is_sorted() && ids.all(|&id| (id as usize) < size), NAME)?;
        Ok(Self { id_of_byte, merges, adds_space: options & ADDS_SPACE != 0 })
    }

    /// The tokens of `text`, stopping at the first word that takes them past `limit`.
    pub fn tokens_beyond(&self, text: &str, limit: usize) -> Vec<Token> {
        let prefix = if self.adds_space && !text.is_empty() && !text.starts_with(' ') { " " } else { "" };
        let spaced = [prefix, text].concat();
        let (mut tokens, mut at) = (Vec::new(), 0);
        while at < spaced.len() && tokens.len() <= limit {
            let word = &spaced.as_bytes()[at..][..first_word_length(&spaced[at..])];
            let origin = |offset: usize| (at + offset).saturating_sub(prefix.len());
            for (start, Part { id, end, .. }) in self.merge(word) {
                // A token may be part of a character.
                tokens.push(Token {
                    id,
                    span: text.floor_char_boundary(origin(start))..text.ceil_char_boundary(origin(end)),
                });
            }
            at += word.len();
        }
        tokens
    }

    /// Merges neighbours, lowest rank first, and gives what is left with where each starts.
    fn merge(&self, word: &[u8]) -> impl Iterator<Item = (usize, Part)> {
        let part = |(at, &byte): (usize, &u8)| {
            Some(Part { id: self.id_of_byte[usize::from(byte)], previous: at.checked_sub(1), end: at + 1 })
        };
        let mut parts: Vec<Option<Part>> = word.iter().enumerate().map(part).collect();
        let candidate = |parts: &[Option<Part>], at: usize| {
            let left = parts[at]?;
            let right = (*parts.get(left.end)?)?;
            let found = self.merges.binary_search_by_key(&[left.id, right.id], |&[left, right, ..]| [left, right]);
            let [.., rank, id] = self.merges[found.ok()?];
            Some((Reverse((rank, at)), left.end, Part { id, end: right.end, ..left }))
        };
        let place = |parts: &[Option<Part>], at: usize| candidate(parts, at).map(|(place, ..)| place);
        let mut queue: BinaryHeap<_> = (0..parts.len()).filter_map(|at| place(&parts, at)).collect();
        while let Some(queued @ Reverse((_, at))) = queue.pop() {
            // An earlier merge may have used either part.
            let Some((_, right, merged)) = candidate(&parts, at).filter(|&(place, ..)| place == queued) else {
                continue;
            };
            (parts[at], parts[right]) = (Some(merged), None);
            if let Some(Some(next)) = parts.get_mut(merged.end) {
                next.previous = Some(at);
            }
            queue.extend(merged.previous.into_iter().chain([at]).filter_map(|at| place(&parts, at)));
        }
        parts.into_iter().enumerate().filter_map(|(at, part)| Some((at, part?)))
    }
}

/// A word is a contraction, or a run of one class of character with the space before it.
fn first_word_length(text: &str) -> usize {
    if let Some(contraction) = CONTRACTIONS.iter().find(|contraction| text.starts_with(**contraction)) {
        return contraction.len();
    }
    let body = text.strip_prefix(' ').filter(|rest| rest.starts_with(|c: char| !c.is_whitespace())).unwrap_or(text);
    let class = body.chars().next().map(class_of);
    let run = body.find(|character| Some(class_of(character)) != class).unwrap_or(body.len());
    if class != Some(Class::Space) || run == body.len() {
        return text.len() - body.len() + run;
    }
    // The last of several spaces is left for the next word.
    Some(body.floor_char_boundary(run - 1)).filter(|&shorter| shorter > 0).unwrap_or(run)
}

fn class_of(character: char) -> Class {
    match character.general_category_group() {
        _ if character.is_whitespace() => Class::Space,
        GeneralCategoryGroup::Letter => Class::Letter,
        GeneralCategoryGroup::Number => Class::Number,
        _ => Class::Other,
    }
}
