//! Tables whose cells are parted by a character: Markdown's bars, CSV and TSV.

use super::labels;
use super::lines::{Line, Reader};
use super::table::{self, Row, Slot};
use crate::base::Span;
use crate::text::markdown;

/// A quote that stays open for longer than this was not a quoted cell.
const MAX_QUOTED_BYTES: usize = 4096;
/// A header's first cell ends within this many bytes.
const MAX_FIRST_CELL_BYTES: usize = 64;

/// Reads the table that starts on `line`, and returns where to go on.
pub(super) fn read(reader: &mut Reader, line: Line) -> Option<usize> {
    let head = &line.span.of(reader.text).as_bytes()[..line.span.len().min(MAX_FIRST_CELL_BYTES)];
    let barred = (head.contains(&b'|') || head.contains(&0xE2)).then(|| read_barred(reader, line)).flatten();
    let mut marks = [b'\t', b';', b','].into_iter().filter(|mark| head.contains(mark));
    barred.or_else(|| marks.find_map(|mark| read_separated(reader, line, mark)))
}

fn read_barred(reader: &mut Reader, first: Line) -> Option<usize> {
    let text = reader.text;
    let top = barred_row(text, first)?;
    let second = first.following(text);
    let is_ruled = second.is_some_and(|line| line.is_rule(text) && line.span.of(text).contains(['|', '+', '┼']));
    let is_framed = first.span.of(text).starts_with(['|', '│']);
    let is_header = table::is_header(&top.slots);
    let is_as_wide = |line: Line| barred_row(text, line).is_some_and(|row| row.slots.len() == top.slots.len());
    let is_titled = || top.slots.iter().filter(|slot| labels::is_known(&slot.text)).count() >= 2;
    if !(is_ruled || is_framed || (is_header && is_titled() && second.is_some_and(is_as_wide))) {
        return None;
    }
    let has_header = is_header || (is_ruled && !is_labelled_value(&top));
    let (header, mut rows) = if has_header { (Some(top), Vec::new()) } else { (None, vec![top]) };
    let mut next = first.next;
    for line in Line::all_from(text, first.next) {
        let drawn = line.span.of(text);
        if line.is_rule(text) && (next == first.next || !drawn.starts_with('|') || drawn.contains("--")) {
            reader.found.layout.push(line.span);
        } else if let Some(row) = barred_row(text, line) {
            rows.push(row);
        } else {
            break;
        }
        next = line.next;
    }
    (!rows.is_empty()).then(|| reader.add_table(header, rows)).map(|()| next)
}

/// Markdown must have a header, so a list of fields often puts its first field there.
fn is_labelled_value(row: &Row) -> bool {
    matches!(row.slots.as_slice(), [label, value]
        if label.text.ends_with(':') || value.text.contains(char::is_numeric) || !labels::is_naming(&label.text))
}

fn barred_row(text: &str, line: Line) -> Option<Row> {
    let row = Row::new(text, line.span, markdown::cells(text, line.span));
    (row.slots.len() > 1 || (row.slots.len() == 1 && line.span.of(text).starts_with('|'))).then_some(row)
}

fn read_separated(reader: &mut Reader, first: Line, mark: u8) -> Option<usize> {
    let text = reader.text;
    let raw = first.span.of(text);
    let is_spaced = raw.split_once(char::from(mark)).is_some_and(|(_, rest)| rest.starts_with(' '));
    // "Leeds, Cork" is prose unless the words are plainly headers.
    if (mark != b'\t' && is_spaced && !labels::is_known(raw))
        || raw.ends_with(['.', ':', ';', '!', '?']) && !raw.ends_with("No.")
    {
        return None;
    }
    let (header, mut next) = separated_row(text, first, mark);
    let width = header.slots.len();
    let is_title = |slot: &Slot| (slot.column == 0 || !slot.text.is_empty()) && !slot.text.contains(':');
    let is_of_parties = header.slots.iter().all(|slot| labels::is_party(&slot.text));
    if width < 2 || !header.slots.iter().all(is_title) || !table::is_header(&header.slots) || is_of_parties {
        return None;
    }
    let mut rows = Vec::new();
    while let Some(line) = Line::at(text, next).filter(|line| !line.span.is_empty()) {
        let (row, after) = separated_row(text, line, mark);
        let is_ragged = !rows.is_empty() && row.slots.len() > 1 && row.slots.len() < width;
        if row.slots.len() != width && !is_ragged {
            break;
        }
        rows.push(row);
        next = after;
    }
    (!rows.is_empty()).then(|| reader.add_table(Some(header), rows)).map(|()| next)
}

/// The row that starts on `line`, and where the next starts: a quoted cell may hold line breaks.
fn separated_row(text: &str, mut line: Line, mark: u8) -> (Row, usize) {
    let start = line.start;
    let mut slots = Vec::new();
    let mut at = start;
    loop {
        let quoted = quoted_cell(text, at);
        let from = quoted.map_or(at, |inner| inner.end + 1);
        if from > line.span.end {
            line = Line::at(text, from).unwrap_or(Line { start: from, span: Span::new(from, from), next: from });
        }
        let length = text.as_bytes()[from..line.next].iter().position(|&byte| byte == mark);
        let end = length.map_or(line.next, |length| from + length);
        let span = quoted.unwrap_or(Span::new(at, end)).trim(text);
        slots.push(Slot { column: slots.len(), span, text: span.of(text).replace("\"\"", "\"") });
        if length.is_none() {
            return (Row { span: Span::new(start, line.next).trim(text), slots }, line.next);
        }
        at = end + 1;
    }
}

/// What is between the quotes, if a quoted cell starts at `at`.
fn quoted_cell(text: &str, at: usize) -> Option<Span> {
    let start = at + ["\"", " \""].into_iter().find(|opening| text[at..].starts_with(opening))?.len();
    let bytes = &text.as_bytes()[..text.len().min(start + MAX_QUOTED_BYTES)];
    let mut end = start;
    loop {
        end += bytes.get(end..)?.iter().position(|&byte| byte == b'"')?;
        if bytes.get(end + 1) != Some(&b'"') {
            return Some(Span::new(start, end));
        }
        end += 2;
    }
}
