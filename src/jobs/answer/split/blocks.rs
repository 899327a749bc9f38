//! The Markdown layout of an answer: what is prose, a list item or a table row, and what is not to be checked.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::base::Span;
use crate::text::markdown::{cells, is_rule};
use crate::text::{line_mark_length, terms};

/// A line in bold with more words than this is a statement, not a heading.
const LONGEST_BOLD_HEADING: usize = 6;

crate::word_sets!("words.txt": BIBLIOGRAPHY_TITLES);

/// A stretch of an answer that may hold claims.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// Running text.
    Prose(Span),
    /// A list item, without its mark.
    Item(Span),
    /// A heading, without its marks.
    Heading(Span),
    /// A block of code, with its fences.
    Code(Span),
    /// A table row, as pairs of column header and cell.
    Row(Vec<(Span, Span)>),
}

/// The blocks of `text`, in order. Rules and lists of sources give none.
pub fn read(text: &str) -> Vec<Block> {
    let mut reader = Reader { text, ..Reader::default() };
    let mut at = 0;
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let span = Span::new(range.start, range.end).trim(text);
        let written = span.of(text);
        let is_set_apart = match &event {
            // Text that is only indented is as often prose.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)) | Tag::TableHead) => true,
            Event::Start(Tag::TableRow) => written.contains('|'),
            Event::Start(Tag::Heading { .. }) => {
                written.starts_with('#')
                    || written.ends_with('=')
                    || is_title(written.trim_end_matches(['-', '\n', '\r']))
            }
            _ => false,
        };
        if !is_set_apart || range.start < at {
            continue;
        }
        reader.take_lines(Span::new(at, range.start));
        (at, reader.is_open) = (range.end, false);
        match event {
            Event::Start(Tag::TableHead) => reader.headers = cells(text, span),
            Event::Start(Tag::TableRow) => reader.take_row(span),
            Event::Start(Tag::Heading { .. }) => reader.take_heading(written.lines().next().unwrap_or_default()),
            Event::Start(Tag::CodeBlock(_)) => reader.blocks.push(Block::Code(span)),
            _ => {}
        }
    }
    reader.take_lines(Span::new(at, text.len()));
    reader.blocks
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    blocks: Vec<Block>,
    headers: Vec<Span>,
    in_bibliography: bool,
    /// The line before was part of the last block.
    is_open: bool,
}

impl Reader<'_> {
    /// Running text is read by the line, as answers also list things under bullets that Markdown does not know.
    fn take_lines(&mut self, lines: Span) {
        for line in lines.of(self.text).lines() {
            let span = Span::within(self.text, line).trim(self.text);
            let words = span.of(self.text);
            let was_open = std::mem::take(&mut self.is_open);
            let bold = words.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
            if words.is_empty() || is_rule(words) || is_footnote(words) || line_mark_length(line) == Some(line.len()) {
                continue;
            }
            if is_bibliography_title(words) || bold.is_some_and(is_title) {
                self.take_heading(words);
            } else {
                self.take_text(span, was_open);
            }
        }
    }

    fn take_heading(&mut self, line: &str) {
        self.in_bibliography = is_bibliography_title(line);
        self.blocks.push(Block::Heading(Span::within(self.text, line.trim_matches(['#', '*', ' ']))));
    }

    fn take_row(&mut self, line: Span) {
        let header = |column| self.headers.get(column).copied().unwrap_or_default();
        let row = cells(self.text, line).into_iter().enumerate().map(|(column, cell)| (header(column), cell)).collect();
        self.blocks.push(Block::Row(row));
    }

    fn take_text(&mut self, span: Span, reads_on: bool) {
        let line = span.of(self.text);
        let mark = line_mark_length(line);
        self.in_bibliography &= mark.is_some() || line.starts_with(['[', '【']) || line.starts_with("http");
        if self.in_bibliography {
            return;
        }
        self.is_open = true;
        match (mark, self.blocks.last_mut()) {
            (Some(mark), _) => self.blocks.push(Block::Item(Span::new(span.start + mark, span.end))),
            (None, Some(Block::Prose(block))) if reads_on => block.end = span.end,
            (None, Some(Block::Item(block))) if reads_on && line.starts_with(char::is_lowercase) => {
                block.end = span.end
            }
            (None, _) => self.blocks.push(Block::Prose(span)),
        }
    }
}

fn is_footnote(line: &str) -> bool {
    line.starts_with('[') && line.split_once(']').is_some_and(|(_, rest)| rest.starts_with(':'))
}

fn is_title(words: &str) -> bool {
    !words.contains(|c: char| c.is_numeric() || ".*:".contains(c)) && words.split(' ').count() <= LONGEST_BOLD_HEADING
}

fn is_bibliography_title(line: &str) -> bool {
    matches!(&terms(line)[..], [title] if BIBLIOGRAPHY_TITLES.contains(title))
}
