//! The Markdown layout of an answer: what is prose, a list item or a table row, and what is not to be checked.

use crate::base::Span;
use crate::text::markdown::{cells, is_rule};
use crate::text::{WordSet, line_mark_length, terms};

/// A line in bold with more words than this is a statement, not a heading.
const LONGEST_BOLD_HEADING: usize = 6;

/// Titles of the list of sources that ends some answers.
static BIBLIOGRAPHY_TITLES: WordSet = WordSet::new("source sources reference references citations bibliography");

/// A stretch of an answer that may hold claims.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Block {
    /// Running text.
    Prose(Span),
    /// A list item, without its mark.
    Item(Span),
    /// A table row, as pairs of column header and cell.
    Row(Vec<(Span, Span)>),
}

/// The blocks of `text`, in order. Code, headings, rules and lists of sources give none.
pub fn read(text: &str) -> Vec<Block> {
    let mut at = 0;
    let lines: Vec<Span> = (text.split_inclusive('\n'))
        .map(|line| {
            at += line.len();
            Span::new(at - line.len(), at).trim(text)
        })
        .collect();
    let mut reader = Reader { text, ..Reader::default() };
    for (index, &line) in lines.iter().enumerate() {
        reader.take(line, lines.get(index + 1).map_or("", |next| next.of(text)));
    }
    reader.blocks
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    blocks: Vec<Block>,
    fence: Option<&'a str>,
    headers: Vec<Span>,
    in_bibliography: bool,
    /// The line before was part of the last block.
    is_open: bool,
}

impl Reader<'_> {
    fn take(&mut self, span: Span, next: &str) {
        let line = span.of(self.text);
        let was_open = std::mem::take(&mut self.is_open);
        if !line.contains('|') {
            self.headers.clear();
        }
        if let Some(fence) = self.fence {
            self.fence = (!line.starts_with(fence)).then_some(fence);
        } else if let Some(fence) = opening_fence(line) {
            self.fence = Some(fence);
        } else if line.is_empty() || is_rule(line) || is_footnote(line) {
        } else if line.contains('|') && next.contains('|') && is_rule(next) {
            self.headers = cells(self.text, span);
        } else if !self.headers.is_empty() {
            self.take_row(span);
        } else if is_bibliography_title(line) || is_heading(line, next) {
            self.in_bibliography = is_bibliography_title(line);
        } else {
            self.take_text(span, was_open);
        }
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

fn opening_fence(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(['`', '~']);
    let fence = &line[..line.len() - rest.len()];
    ((fence.starts_with("```") || fence.starts_with("~~~")) && !rest.contains('`')).then_some(fence)
}

fn is_footnote(line: &str) -> bool {
    line.starts_with('[') && line.split_once(']').is_some_and(|(_, rest)| rest.starts_with(':'))
}

fn is_heading(line: &str, next: &str) -> bool {
    let bold = line.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let is_title = |words: &str| {
        !words.contains(|c: char| c.is_numeric() || ".*:".contains(c))
            && words.split(' ').count() <= LONGEST_BOLD_HEADING
    };
    let is_underlined = next.starts_with("===") || next.starts_with("---") && is_title(line);
    line.starts_with('#') && line_mark_length(line).is_some() || bold.is_some_and(is_title) || is_underlined
}

fn is_bibliography_title(line: &str) -> bool {
    matches!(&terms(line)[..], [title] if BIBLIOGRAPHY_TITLES.contains(title))
}
