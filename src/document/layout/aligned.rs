//! Tables laid out with spaces, including those whose gaps a PDF reader has closed up.

use super::lines::{Line, Reader, Segment};
use super::table::{self, Row, Slot};
use super::{labels, pairs};
use crate::base::Span;

const MAX_CLOSED_HEADER_BYTES: usize = 100;
const FEWEST_CLOSED_COLUMNS: usize = 3;

crate::word_sets!("words.txt": TITLE_CLOSERS, TITLE_OPENERS);

/// Reads the table that `line` heads, and returns where to go on.
pub(super) fn read(reader: &mut Reader, line: Line, segments: &[Segment]) -> Option<usize> {
    let text = reader.text;
    let (header, rows, next) = match segments {
        [] => return None,
        [_] => closed_table(text, line)?,
        _ => spaced_table(text, line, segments)?,
    };
    let last = rows.last()?.span;
    reader.found.layout.push(header.span.join(last));
    reader.add_table(Some(header), rows);
    Some(next)
}

fn spaced_table(text: &str, first: Line, titles: &[Segment]) -> Option<(Row, Vec<Row>, usize)> {
    let header = Row::new(text, first.span, titles.iter().map(|title| title.span));
    if !heads_table(text, first, &header) {
        return None;
    }
    let mut rows: Vec<Row> = Vec::new();
    let (mut next, mut is_after_gap) = (first.next, false);
    for line in Line::all_from(text, first.next) {
        if line.span.is_empty() || line.is_rule(text) {
            is_after_gap = !rows.is_empty();
            continue;
        }
        let segments = line.segments(text);
        let is_header_again = line.span.of(text) == first.span.of(text);
        let is_carried = || segments.first().is_some_and(|first| labels::is_carried(first.span.of(text)));
        if !rows.is_empty() && (is_header_again || is_carried()) {
            (next, is_after_gap) = (line.next, false);
            continue;
        }
        let slots = place(text, &segments, titles);
        let is_another = is_after_gap && !rows.last().is_some_and(|row| is_alike(row, &slots));
        if ends_table(text, &segments, slots.len() == titles.len()) || is_another {
            break;
        }
        if segments.len() > 1 {
            rows.push(Row { span: line.span, slots });
        } else if !absorb_lone_line(text, line, &slots, &mut rows) {
            break;
        }
        (next, is_after_gap) = (line.next, false);
    }
    Some((header, rows, next))
}

fn heads_table(text: &str, line: Line, header: &Row) -> bool {
    let titles = || header.slots.iter().map(|slot| slot.text.as_str());
    let opens_block = |title: &str| title.contains(':') || title.to_ascii_lowercase().ends_with(" to");
    if titles().any(opens_block) || titles().all(labels::is_party) || !table::is_header(&header.slots) {
        return false;
    }
    let known = titles().filter(|title| labels::has_label_word(title)).count();
    let next = line.following(text);
    let is_as_wide = |next: Line| header.slots.len() > 2 && next.segments(text).len() == header.slots.len();
    let is_gapped = !line.span.of(text).contains(['|', '·', '•']);
    known >= 2 || (is_gapped && next.is_some_and(|next| next.is_rule(text) || is_as_wide(next)))
}

/// Totals and other fields under a table are left to the form reader.
fn ends_table(text: &str, segments: &[Segment], is_full: bool) -> bool {
    let Some(first) = segments.first() else { return true };
    let is_sum = labels::is_sum(first.span.of(text)) || (!is_full && labels::ends_like_sum(first.span.of(text)));
    (is_sum && segments.len() == 2) || (!is_full && !pairs::with_colons(text, first.span).is_empty())
}

/// Whether the slots fill the same columns as the row, with numbers in the same ones.
fn is_alike(row: &Row, slots: &[Slot]) -> bool {
    let shape = |slot: &Slot| (slot.column, slot.text.contains(char::is_alphabetic));
    let has_number = slots.iter().any(|slot| !slot.text.contains(char::is_alphabetic));
    slots.len() > 1 && has_number && row.slots.iter().map(shape).eq(slots.iter().map(shape))
}

/// Takes a line with one cell as a subheading or the wrapped end of the cell above, unless the table is over.
fn absorb_lone_line(text: &str, line: Line, slots: &[Slot], rows: &mut [Row]) -> bool {
    let words = line.span.of(text);
    let table_goes_on = line.following(text).is_some_and(|next| next.segments(text).len() > 1);
    let is_wrapped = words.starts_with(|c: char| c.is_lowercase() || c == '(');
    let ([wrapped], true) = (slots, table_goes_on || is_wrapped) else { return false };
    if let Some(row) = rows.last_mut().filter(|_| words.contains(char::is_lowercase)) {
        row.span = row.span.join(line.span);
        if let Some(above) = row.slots.iter_mut().find(|slot| slot.column == wrapped.column) {
            above.text.extend([" ", &wrapped.text]);
        }
    }
    true
}

/// Puts each segment under its header, splitting one that runs under two.
fn place(text: &str, segments: &[Segment], titles: &[Segment]) -> Vec<Slot> {
    if segments.len() == titles.len() {
        return segments.iter().enumerate().map(|(column, segment)| Slot::new(text, column, segment.span)).collect();
    }
    let mut placed: Vec<(usize, Span)> = Vec::new();
    for segment in segments {
        let is_straddling = titles.iter().filter(|title| title.columns.overlaps(segment.columns)).count() > 1;
        for part in if is_straddling { words(text, *segment) } else { vec![*segment] } {
            let column = column_under(titles, part.columns, is_straddling);
            match placed.last_mut() {
                Some((last, span)) if *last >= column => *span = span.join(part.span),
                _ => placed.push((column, part.span)),
            }
        }
    }
    placed.into_iter().map(|(column, span)| Slot::new(text, column, span)).collect()
}

fn column_under(titles: &[Segment], columns: Span, is_word: bool) -> usize {
    let distance =
        |title: &Segment| title.columns.start.max(columns.start).saturating_sub(title.columns.end.min(columns.end));
    let overlapping = titles.iter().position(|title| title.columns.overlaps(columns));
    let to_the_left = || titles.iter().rposition(|title| is_word && title.columns.start <= columns.start);
    let nearest = || (0..titles.len()).min_by_key(|&column| distance(&titles[column]));
    overlapping.or_else(to_the_left).or_else(nearest).unwrap_or(0)
}

/// The words of a segment. A lone sign, such as a currency's, stays with the word after it.
fn words(text: &str, segment: Segment) -> Vec<Segment> {
    let is_sign = |word: &str| matches!(word, "$" | "€" | "£" | "¥" | "₹" | "<" | ">");
    let mut words: Vec<Segment> = Vec::new();
    let (mut start, mut column) = (segment.span.start, segment.columns.start);
    for word in segment.span.of(text).split(' ') {
        let word = Segment {
            span: Span::new(0, word.len()).shift(start),
            columns: Span::new(0, word.chars().count()).shift(column),
        };
        match words.last_mut() {
            Some(last) if is_sign(last.span.of(text)) => *last = last.join(word),
            _ => words.push(word),
        }
        (start, column) = (word.span.end + 1, word.columns.end + 1);
    }
    words
}

/// A table with single spaces between its cells: one column holds a name, and each of the others one word.
fn closed_table(text: &str, first: Line) -> Option<(Row, Vec<Row>, usize)> {
    let raw = first.span.of(text);
    if raw.len() > MAX_CLOSED_HEADER_BYTES || !raw.split(' ').all(|word| labels::is_label_word(word) || word == "#") {
        return None;
    }
    let header = Row::new(text, first.span, closed_titles(text, first));
    let wide = header.slots.iter().rposition(|slot| labels::is_naming(&slot.text))?;
    if header.slots.len() < FEWEST_CLOSED_COLUMNS || !header.slots.iter().any(|slot| labels::is_numeric(&slot.text)) {
        return None;
    }
    let body = Line::all_from(text, first.next).skip_while(|line| line.is_rule(text));
    let (rows, ends): (Vec<Row>, Vec<usize>) =
        body.map_while(|line| Some((closed_row(text, line, &header.slots, wide)?, line.next))).unzip();
    Some((header, rows, *ends.last()?))
}

fn line_words(text: &str, line: Line) -> Vec<Span> {
    words(text, Segment { span: line.span, columns: Span::default() }).iter().map(|word| word.span).collect()
}

fn closed_titles(text: &str, line: Line) -> Vec<Span> {
    let is_any = |span: Span, set| labels::lists(set, span.of(text));
    let mut titles: Vec<Span> = Vec::new();
    for word in line_words(text, line) {
        let are_both_names = |last: Span| labels::is_naming(last.of(text)) && labels::is_naming(word.of(text));
        match titles.last_mut() {
            Some(last) if is_any(*last, &TITLE_OPENERS) || is_any(word, &TITLE_CLOSERS) || are_both_names(*last) => {
                *last = last.join(word)
            }
            _ => titles.push(word),
        }
    }
    titles
}

fn closed_row(text: &str, line: Line, titles: &[Slot], wide: usize) -> Option<Row> {
    let mut spans = line.is_short().then(|| line_words(text, line))?;
    let last_of_name = wide + spans.len().checked_sub(titles.len())?;
    spans[wide] = spans[wide].join(spans[last_of_name]);
    spans.drain(wide + 1..=last_of_name);
    let row = Row::new(text, line.span, spans);
    let fits = |(slot, title): (&Slot, &Slot)| !labels::is_numeric(&title.text) || slot.text.contains(char::is_numeric);
    (row.slots.iter().zip(titles).all(fits) && !labels::is_sum(&row.slots[wide].text)).then_some(row)
}
