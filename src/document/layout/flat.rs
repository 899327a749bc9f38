//! A text rewritten for the readers of lines, with a way back to its own positions.

use super::Structure;
use crate::base::Span;

const NO_BREAK_SPACE: char = '\u{A0}';

/// The rewritten text.
#[derive(Default)]
pub(super) struct Flat {
    /// What the readers see.
    pub text: String,
    /// For each piece of `text`: where it starts, and what it stands for in the original.
    pieces: Vec<(usize, Span)>,
    /// The markup of the original.
    pub tags: Vec<Span>,
}

impl Flat {
    /// `text` with plain spaces, if it has the no-break ones of a copied web page or email. One that ties a number to
    /// its next digits or its unit is kept.
    pub fn with_plain_spaces(text: &str) -> Option<Self> {
        let (mut flat, mut start) = (Self::default(), 0);
        for (at, space) in text.match_indices(NO_BREAK_SPACE) {
            let end = at + space.len();
            if !text[..at].ends_with(char::is_numeric) || text[end..].starts_with(char::is_whitespace) {
                flat.push(&text[start..at], Span::new(start, at));
                flat.push(" ", Span::new(at, end));
                start = end;
            }
        }
        (start > 0).then(|| {
            flat.push(&text[start..], Span::new(start, text.len()));
            flat
        })
    }

    /// Adds what stands for `origin`. A piece as long as its origin maps to it byte by byte.
    pub fn push(&mut self, piece: &str, origin: Span) {
        if piece.is_empty() {
            return;
        }
        let is_byte = piece.len() == 1 && origin.len() == 1;
        match self.pieces.last_mut() {
            Some((start, last)) if is_byte && last.end == origin.start && self.text.len() - *start == last.len() => {
                last.end += 1
            }
            _ => self.pieces.push((self.text.len(), origin)),
        }
        self.text.push_str(piece);
    }

    /// The bytes of the original that the byte at `offset` stands for.
    fn origin(&self, offset: usize) -> Span {
        let index = self.pieces.partition_point(|(start, _)| *start <= offset).saturating_sub(1);
        let Some(&(start, origin)) = self.pieces.get(index) else { return Span::default() };
        let end = self.pieces.get(index + 1).map_or(self.text.len(), |(next, _)| *next);
        let is_verbatim = end - start == origin.len() && offset < end;
        if is_verbatim { Span::new(0, 1).shift(origin.start + offset - start) } else { origin }
    }

    /// Moves what was read in this text to its place in `source`.
    pub fn restore(&self, source: &str, mut structure: Structure) -> Structure {
        let restore = |span: &mut Span| {
            let start = source.floor_char_boundary(self.origin(span.start).start);
            let end = if span.is_empty() { start } else { source.ceil_char_boundary(self.origin(span.end - 1).end) };
            *span = Span::new(start, end.max(start));
        };
        for record in &mut structure.records {
            record.cells.iter_mut().map(|cell| &mut cell.span).chain([&mut record.span]).for_each(restore);
        }
        for heading in &mut structure.headings {
            restore(&mut heading.span);
            heading.section.start = heading.span.end;
        }
        structure.letterhead.iter_mut().chain(&mut structure.signature).for_each(|cell| restore(&mut cell.span));
        structure.struck.iter_mut().chain(&mut structure.layout).for_each(restore);
        structure.members.iter_mut().for_each(|member| restore(&mut member.span));
        structure.layout.extend(&self.tags);
        structure
    }
}
