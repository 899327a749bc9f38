//! The units that evidence comes in: a sentence of prose, or one record of a table, form or JSON.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::layout::{RecordKind, Structure};
use crate::base::Span;
use crate::text::sentences;
use crate::value::Mention;

/// Text that runs on for more bytes than this is cut, so that any passage fits the model beside a claim.
const LONGEST_PASSAGE: usize = 900;

crate::word_sets!("layout/words.txt": INLINE_TAGS);

/// One unit of evidence.
pub struct Passage {
    /// Where it stands in the original.
    pub span: Span,
    /// Its index in [`Structure::records`], unless it is prose.
    pub record: Option<usize>,
    pub(super) wording: OnceCell<String>,
    pub(super) values: OnceCell<Vec<Mention>>,
}

impl Passage {
    fn new(span: Span, record: Option<usize>) -> Self {
        Self { span, record, wording: OnceCell::new(), values: OnceCell::new() }
    }
}

/// The passages of a text, by where they start.
pub(super) fn split(text: &str, structure: &Structure) -> Vec<Passage> {
    let prose = without_layout(text, structure);
    let mut passages: Vec<_> =
        prose_spans(&prose, Span::new(0, text.len())).map(|span| Passage::new(span, None)).collect();
    for (number, record) in structure.records.iter().enumerate().filter(|(_, record)| !record.is_prose()) {
        if record.kind != RecordKind::Object && record.span.len() <= LONGEST_PASSAGE {
            passages.push(Passage::new(record.span, Some(number)));
            continue;
        }
        for statement in record.statements() {
            if statement.text.len() > LONGEST_PASSAGE {
                passages.extend(prose_spans(text, statement.span).map(|span| Passage::new(span, None)));
            } else {
                passages.push(Passage { wording: statement.text.into(), ..Passage::new(statement.span, Some(number)) });
            }
        }
    }
    passages.sort_by_key(|passage| passage.span.start);
    passages
}

fn prose_spans(text: &str, within: Span) -> impl Iterator<Item = Span> {
    sentences(within.of(text)).into_iter().flat_map(move |sentence| cut_to_length(text, sentence.shift(within.start)))
}

/// The text at the same offsets, with line breaks in place of everything that is not prose.
fn without_layout<'a>(text: &'a str, structure: &Structure) -> Cow<'a, str> {
    if structure.layout.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut prose = String::with_capacity(text.len());
    for span in &structure.layout {
        prose.push_str(&text[prose.len()..span.start]);
        prose.extend(std::iter::repeat_n(if is_inline_markup(span.of(text)) { ' ' } else { '\n' }, span.len()));
    }
    prose.push_str(&text[prose.len()..]);
    Cow::Owned(prose)
}

fn is_inline_markup(layout: &str) -> bool {
    layout.starts_with('<')
        && layout.split('<').skip(1).all(|tag| {
            let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap_or_default();
            INLINE_TAGS.contains(&name.to_ascii_lowercase())
        })
}

fn cut_to_length(text: &str, mut rest: Span) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let piece =
            if rest.len() <= LONGEST_PASSAGE { rest } else { Span::new(rest.start, cut_point(text, rest.start)) };
        rest.start = piece.end;
        (!piece.is_empty()).then(|| piece.trim(text))
    })
    .filter(|piece| !piece.is_empty())
}

/// The end of the longest piece from `start`: after a clause if one ends late enough, else after a word.
fn cut_point(text: &str, start: usize) -> usize {
    let middle = text.floor_char_boundary(start + LONGEST_PASSAGE / 2);
    let window = &text[middle..text.floor_char_boundary(start + LONGEST_PASSAGE)];
    let after = |mark: &str| window.rfind(mark).map(|at| at + mark.len());
    middle + ["; ", ", ", "，", " "].into_iter().find_map(after).unwrap_or(window.len())
}
