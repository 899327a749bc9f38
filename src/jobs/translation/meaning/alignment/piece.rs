//! Stretches of text as the encoder reads them.

use std::rc::Rc;

use crate::base::Span;
use crate::cascade::{Encoded, Vector};
use crate::jobs::Context;
use crate::jobs::translation::Side;
use crate::jobs::translation::meaning::length::Length;
use crate::text::sentences;

/// The encoder was trained on sentences, so a longer run of words is cut.
pub(crate) const MAX_PIECE_BYTES: usize = 1200;

/// A sentence or a cue, with its meaning.
pub(crate) struct Piece {
    pub span: Span,
    pub length: Length,
    /// The size of each token in English letters.
    letters: Vec<f64>,
    encoded: Rc<Encoded>,
}

/// A token that has letters or digits.
pub(super) struct Token<'a> {
    pub span: Span,
    pub letters: f64,
    pub vector: &'a Vector,
}

impl Piece {
    /// Has the encoder read `span` of a text. An error says why it could not.
    pub async fn read(side: &Side<'_>, span: Span, cx: &Context<'_>) -> Result<Self, String> {
        let text = span.of(side.text);
        let encoded = cx.encode(&unshouted(text)).await?;
        let length = |text| Length::of(text, side.tag);
        let size =
            |(token, _): &(Span, Vector)| text.get(token.start..token.end).map_or(0.0, |text| length(text).letters);
        Ok(Self { span, length: length(text), letters: encoded.tokens.iter().map(size).collect(), encoded })
    }
}

/// A text that is all in capitals, which the encoder reads badly, in lower case. Every offset stays as it was.
fn unshouted(text: &str) -> String {
    if text.contains(char::is_lowercase) {
        return text.to_owned();
    }
    let lower = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    text.chars().map(lower).collect()
}

/// The sentences of a text that say anything, none of them too long for the encoder.
pub(crate) fn spans(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for mut rest in sentences(text) {
        while rest.len() > MAX_PIECE_BYTES {
            let share = rest.len() / rest.len().div_ceil(MAX_PIECE_BYTES);
            let head = &text[rest.start..text.floor_char_boundary(rest.start + share)];
            let cut = rest.start + head.rfind(char::is_whitespace).filter(|&at| at > share / 2).unwrap_or(head.len());
            spans.push(Span::new(rest.start, cut).trim(text));
            rest.start = cut;
        }
        spans.push(rest.trim(text));
    }
    spans.retain(|span| span.of(text).contains(char::is_alphanumeric));
    spans
}

/// The meaning of consecutive pieces together.
pub(crate) fn meaning(pieces: &[Piece]) -> Vector {
    Vector::mean(pieces.iter().map(|piece| (&piece.encoded.whole, piece.length.letters)))
}

/// Their size.
pub(crate) fn length(pieces: &[Piece]) -> Option<Length> {
    let mut length = pieces.first()?.length;
    length.letters = pieces.iter().map(|piece| piece.length.letters).sum();
    Some(length)
}

/// Their place in the text.
pub(super) fn extent(pieces: &[Piece]) -> Option<Span> {
    Some(pieces.first()?.span.join(pieces.last()?.span))
}

/// Their tokens, without the punctuation.
pub(super) fn tokens(pieces: &[Piece]) -> Vec<Token<'_>> {
    let all = pieces.iter().flat_map(|piece| {
        let tokens = piece.encoded.tokens.iter().zip(&piece.letters);
        tokens.map(|((span, vector), &letters)| Token { span: span.shift(piece.span.start), letters, vector })
    });
    all.filter(|token| token.letters > 0.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_text_in_capitals_is_lowered() {
        assert_eq!([unshouted("ЧТО İŞ?"), unshouted("The UN")], ["что İş?", "The UN"]);
    }

    #[test]
    fn an_endless_sentence_is_cut_and_nothing_is_lost() {
        for text in ["word ".repeat(700), "港".repeat(1000)] {
            let spans = spans(&text);
            assert!(spans.len() > 2 && spans.iter().all(|span| span.len() <= MAX_PIECE_BYTES));
            let kept: String = spans.iter().map(|span| span.of(&text)).collect();
            assert_eq!(kept.replace(' ', ""), text.replace(' ', ""));
        }
    }
}
