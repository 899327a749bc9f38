//! Tidying a grid as spreadsheets and converters emit it: placeholders, merged cells, stacked and displaced headers.

use super::labels;
use super::table::{Row, Slot, is_header};
use crate::base::Span;

/// Each scale, and the ways that a label or a note gives it for the figures under it.
const SCALES: [(&str, &str); 3] = [
    ("thousand", "thousands $000 €000 £000 '000 ’000 000s $k €k £k"),
    ("million", "million millions $m €m £m $mm mn"),
    ("billion", "billion billions $b $bn €bn £bn bn"),
];
/// How far above a table its note on scale may stand.
const NOTE_BYTES: usize = 240;
const NOTE_LINES: usize = 3;

/// The tables in a grid, each as its header and its rows. A row that only names columns starts a new one.
pub(super) fn tables(mut header: Option<Row>, mut rows: Vec<Row>) -> Vec<(Option<Row>, Vec<Row>)> {
    let is_placeholder = |slot: &Slot| slot.text.starts_with("Unnamed: ") || slot.text == "NaN";
    let was_unnamed = header.as_ref().is_some_and(|header| header.slots.iter().any(is_placeholder));
    for slot in header.iter_mut().chain(&mut rows).flat_map(|row| &mut row.slots).filter(|slot| is_placeholder(slot)) {
        slot.text.clear();
    }
    // A sheet's first row is made the header, though it may be a title or a field.
    if let Some(first) = header.take_if(|header| was_unnamed && header.filled().count() < 2 || holds_fields(header)) {
        rows.insert(0, first);
    }
    rows.retain(|row| row.filled().next().is_some_and(|first| !labels::is_carried(&first.text)));
    if let Some(top) = header.as_mut().filter(|top| rows.len() > 1 && is_stacked(top, &rows[0])) {
        stack(top, &rows.remove(0));
    }
    let (mut tables, mut own) = (Vec::new(), Vec::new());
    let is_same = |top: &Row, row: &Row| {
        top.slots[0].text == row.slots[0].text
            && top.filled().map(|slot| &slot.text).eq(row.filled().map(|slot| &slot.text))
    };
    for mut row in rows {
        if header.is_none() && names_columns(&row) {
            tables.push((header.replace(row), std::mem::take(&mut own)));
        } else if !header.as_ref().is_some_and(|top| is_same(top, &row)) {
            unmerge(&mut row);
            own.push(row);
        }
    }
    tables.push((header, own));
    tables
}

/// Whether a row is a line of a form: labels that end in a colon, each with its value.
pub(super) fn holds_fields(row: &Row) -> bool {
    row.filled().next().is_some_and(|first| first.text.ends_with(':'))
        && row.filled().any(|slot| !slot.text.ends_with(':'))
}

fn names_columns(row: &Row) -> bool {
    let is_title = |slot: &Slot| labels::has_label_word(&slot.text) && !slot.text.ends_with(':');
    is_header(&row.slots) && row.filled().count() > 2 && row.filled().filter(|slot| is_title(slot)).count() >= 2
}

/// A header whose titles span columns, over a row that tells those columns apart.
fn is_stacked(top: &Row, second: &Row) -> bool {
    let spans = top.slots.windows(2).skip(1).any(|pair| pair[1].text.is_empty() || pair[0].text == pair[1].text);
    let has_no_name = second.slots[0].text.is_empty() || second.slots[0].text == top.slots[0].text;
    spans && has_no_name && top.slots.len() == second.slots.len() && is_header(&second.slots)
}

fn stack(top: &mut Row, second: &Row) {
    let mut spanning = String::new();
    for (over, under) in top.slots.iter_mut().zip(&second.slots) {
        if !over.text.is_empty() {
            spanning.clone_from(&over.text);
        }
        // "Year ended 31 December" adds nothing to the years under it.
        let is_period =
            ["year", "fiscal year", "as at", "as of"].iter().any(|lead| spanning.to_lowercase().starts_with(lead));
        over.text = if under.text == spanning || is_period && under.text.parse::<u16>().is_ok() {
            under.text.clone()
        } else {
            format!("{spanning} {}", under.text).trim().to_owned()
        };
    }
    top.span = top.span.join(second.span);
}

/// A cell that spans columns is written once for each.
fn unmerge(row: &mut Row) {
    let is_label = labels::ends_like_sum(&row.slots[0].text) || row.slots[0].text.ends_with(':');
    let copies = row.slots[1..].iter().take_while(|slot| is_label && slot.text == row.slots[0].text).count();
    row.slots[1..=copies].iter_mut().for_each(|slot| slot.text.clear());
}

/// The scale that a label gives for the figures under it: "Revenue ($m)".
pub fn scale_of(label: &str) -> Option<&'static str> {
    let label = label.to_lowercase();
    let is_given =
        |ways: &str| label.split([' ', '(', ')', ',', '*', '|']).any(|word| ways.split(' ').any(|way| way == word));
    SCALES.into_iter().find(|(_, ways)| is_given(ways)).map(|(scale, _)| scale)
}

/// The scale that a note over a table gives: "(In millions of dollars)". A line with a figure of its own is none.
pub(super) fn noted_scale(text: &str, table: Span) -> Option<&'static str> {
    let above = &text[text.floor_char_boundary(table.start.saturating_sub(NOTE_BYTES))..table.start];
    let is_note = |line: &&str| {
        let lower = line.to_lowercase();
        ["in thousands", "in millions", "in billions"].iter().any(|note| lower.contains(note))
            || !line.replace("000", "").contains(char::is_numeric) && line.contains(['(', '$', '€', '£'])
    };
    above.lines().rev().filter(|line| !line.trim().is_empty()).take(NOTE_LINES).filter(is_note).find_map(scale_of)
}
