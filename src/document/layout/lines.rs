//! The walk over a text's lines, which offers each to the readers in turn.

use super::form::Form;
use super::{Structure, aligned, definitions, delimited, headings, inline, json, labels, margins};
use crate::base::Span;
use crate::text::markdown;
use crate::value;

/// No row of a form or aligned table is longer.
const MAX_LAID_OUT_BYTES: usize = 400;
const TAB_WIDTH: usize = 8;
/// Two spaces after this many words and a full stop are a typist's habit, not a column.
const SENTENCE_WORDS: usize = 4;

/// One line of the text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line {
    /// Where it starts, before any indent.
    pub start: usize,
    /// Its words, without the space around them.
    pub span: Span,
    /// Where the next line starts.
    pub next: usize,
}

/// A stretch of a line between gaps.
#[derive(Debug, Clone, Copy)]
pub(super) struct Segment {
    /// Its bytes.
    pub span: Span,
    /// The character columns that it covers.
    pub columns: Span,
}

impl Segment {
    /// The stretch that covers both.
    pub fn join(self, other: Self) -> Self {
        Self { span: self.span.join(other.span), columns: self.columns.join(other.columns) }
    }
}

impl Line {
    /// The line that starts at `start`, unless the text ends there.
    pub fn at(text: &str, start: usize) -> Option<Self> {
        let rest = text.as_bytes().get(start..).filter(|rest| !rest.is_empty())?;
        let length = line_length(rest);
        let ending = if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        let next = (start + length + ending).min(text.len());
        Some(Self { start, span: Span::new(start, start + length).trim(text), next })
    }

    /// The lines from `start` on.
    pub fn all_from(text: &str, start: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::at(text, start), |line| line.following(text))
    }

    /// The line after this one.
    pub fn following(self, text: &str) -> Option<Self> {
        Self::at(text, self.next)
    }

    /// Whether it is short enough to be laid out in columns.
    pub fn is_short(self) -> bool {
        self.span.len() <= MAX_LAID_OUT_BYTES
    }

    /// Whether it only draws a line.
    pub fn is_rule(self, text: &str) -> bool {
        markdown::is_rule(self.span.of(text))
    }

    /// Whether it is too long for a label or heading, and has none of the marks of a field, row or box.
    fn is_plain_prose(self, text: &str) -> bool {
        let line = self.span.of(text);
        let is_mark = |(&byte, &next): (&u8, &u8)| {
            matches!(byte, b':' | b'\t' | b'|' | b'[' | b'{' | b'#' | b'?' | 0xE2..)
                | (matches!(byte, b' ' | b'.') & (next == byte))
                | (matches!(byte, b',' | b';') & (next != b' '))
                | (byte == b'(') & (next == b' ')
        };
        let pairs = || line.as_bytes().iter().zip(&line.as_bytes()[1..]);
        let has_mark = || pairs().fold(line.ends_with([':', ']']), |seen, pair| seen | is_mark(pair));
        let opens_label = || line.split(' ').next().is_some_and(labels::is_label_word);
        line.len() > labels::MAX_LABEL_BYTES && self.is_short() && !has_mark() && !opens_label()
    }

    /// Splits it at tabs, runs of spaces, dot leaders and spaced bars or bullets.
    pub fn segments(self, text: &str) -> Vec<Segment> {
        let body = inline::after_marker(text, self.span);
        let mut column = advance(0, &text[self.start..body.start]);
        if !self.is_short() {
            return vec![Segment { span: body, columns: Span::new(column, column + body.len()) }];
        }
        let mut segments = Vec::new();
        let mut start = body.start;
        while start < body.end {
            let gap = next_gap(&text[start..body.end]).shift(start);
            let end = advance(column, &text[start..gap.start]);
            if gap.start > start {
                segments.push(Segment { span: Span::new(start, gap.start), columns: Span::new(column, end) });
            }
            (start, column) = (gap.end, advance(end, gap.of(text)));
        }
        rejoined(text, segments)
    }
}

/// Puts a colon that was set apart back on its label, and a currency back on its figure.
fn rejoined(text: &str, parts: Vec<Segment>) -> Vec<Segment> {
    let is_currency = |words: &str| {
        words.len() <= "EUR".len() && !words.contains(char::is_lowercase) && value::currency(words).is_some()
    };
    let mut segments: Vec<Segment> = Vec::with_capacity(parts.len());
    for part in parts {
        let words = part.span.of(text);
        let is_figure = segments.len() == 2 && words.starts_with(char::is_numeric);
        match segments.last_mut() {
            Some(last) if words.starts_with(':') || is_figure && is_currency(last.span.of(text)) => {
                *last = last.join(part)
            }
            _ => segments.push(part),
        }
    }
    segments
}

fn line_length(bytes: &[u8]) -> usize {
    const CHUNK: usize = 16;
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    // Folding a whole chunk has no early exit, so it vectorises.
    let clear =
        bytes.chunks_exact(CHUNK).take_while(|chunk| !chunk.iter().fold(false, |seen, byte| seen | is_break(byte)));
    let skipped = clear.count() * CHUNK;
    bytes[skipped..].iter().position(is_break).map_or(bytes.len(), |at| skipped + at)
}

fn advance(column: usize, text: &str) -> usize {
    text.chars().fold(column, |column, c| if c == '\t' { (column / TAB_WIDTH + 1) * TAB_WIDTH } else { column + 1 })
}

/// The first gap in `line`, or the empty span at its end.
fn next_gap(line: &str) -> Span {
    let bytes = line.as_bytes();
    let opens_gap = |&at: &usize| match bytes[at..] {
        [b' ', b' ', b' ', ..] | [b'\t', ..] | [b' ', b'\t', ..] | [b'.', b'.', b'.', b'.', ..] => true,
        [b' ', b' ', ..] => !ends_sentence(&line[..at]),
        [b' ', b'|' | 0xC2 | 0xE2, ..] => [" | ", " · ", " • ", " │ "].iter().any(|bar| line[at..].starts_with(bar)),
        _ => false,
    };
    let Some(start) = (0..bytes.len()).find(opens_gap) else { return Span::new(line.len(), line.len()) };
    let leader = line[start..].trim_start_matches([' ', '\t', '|', '·', '•', '│']);
    let rest = if leader.starts_with("..") { leader.trim_start_matches('.').trim_start() } else { leader };
    Span::new(line[..start].trim_end().len(), line.len() - rest.len())
}

fn ends_sentence(before: &str) -> bool {
    before.ends_with(['.', '?', '!']) && before.split(' ').count() > SENTENCE_WORDS
}

/// The text, what has been found in it, and what the lines so far leave open.
pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub found: Structure,
    pub form: Form,
    /// JSON failed to parse up to here, so no document starts earlier.
    pub json_failed_at: usize,
    groups: usize,
}

impl Reader<'_> {
    /// A group number that no record has yet.
    pub fn new_group(&mut self) -> usize {
        self.groups += 1;
        self.groups
    }

    /// Reads whatever starts on `line`, and returns where to go on.
    fn read_from(&mut self, line: Line) -> usize {
        if line.span.is_empty() || line.is_rule(self.text) {
            self.found.layout.extend(Some(line.span).filter(|span| !span.is_empty()));
            self.form.pause();
            return line.next;
        }
        if self.form.is_idle() && line.is_plain_prose(self.text) {
            self.form.pass(line.span);
            return line.next;
        }
        if let Some(next) = json::read(self, line).or_else(|| delimited::read(self, line)) {
            return next;
        }
        let segments = line.segments(self.text);
        aligned::read(self, line, &segments).or_else(|| headings::read(self, line, &segments)).unwrap_or_else(|| {
            self.read_form_line(line, &segments);
            line.next
        })
    }
}

/// Reads plain text or Markdown.
pub(super) fn read(text: &str) -> Structure {
    let mut reader = Reader { text, found: Structure::default(), form: Form::default(), json_failed_at: 0, groups: 0 };
    let mut at = text.len() - text.trim_start_matches('\u{FEFF}').len();
    while let Some(line) = Line::at(text, at) {
        at = reader.read_from(line);
    }
    reader.demote_lone_fields();
    margins::read(&mut reader);
    reader.found.struck = inline::struck(text);
    definitions::read(&mut reader);
    reader.found
}
