//! From a grid of cells, however it was drawn, to records.

use std::rc::Rc;

use super::lines::Reader;
use super::{Cell, CellKind, Record, RecordKind, choices, grid, inline, labels};
use crate::base::Span;

/// Stands for the cell above.
pub(super) const DITTO: &str = "〃";
/// A header or subject is repeated for every cell, so a longer one is cut.
const MAX_REPEATED_BYTES: usize = 120;

crate::word_sets!("words.txt": KEY_TITLES, VALUE_TITLES);

/// The words in one column of one row.
#[derive(Debug, Clone)]
pub(super) struct Slot {
    pub column: usize,
    pub span: Span,
    pub text: String,
}

/// One row of a grid.
#[derive(Debug, Clone)]
pub(super) struct Row {
    pub span: Span,
    pub slots: Vec<Slot>,
}

impl Slot {
    /// The words at `span`, without their markup.
    pub fn new(text: &str, column: usize, span: Span) -> Self {
        Self { column, span, text: inline::plain(span.of(text)) }
    }
}

impl Row {
    /// A line whose cells fill the columns from the first on.
    pub fn new(text: &str, span: Span, cells: impl IntoIterator<Item = Span>) -> Self {
        Self {
            span,
            slots: cells.into_iter().enumerate().map(|(column, cell)| Slot::new(text, column, cell)).collect(),
        }
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| !slot.text.is_empty())
    }
}

/// `text` as a label or subject that many records share.
pub(super) fn shared(text: &str) -> Rc<str> {
    text[..text.floor_char_boundary(MAX_REPEATED_BYTES)].into()
}

/// Whether the cells name columns, as opposed to holding values.
pub(super) fn is_header(slots: &[Slot]) -> bool {
    let is_period = |text: &str| text.len() == 4 && (text.starts_with("19") || text.starts_with("20"));
    let is_title = |text: &str| labels::could_label(text) && !text.starts_with(char::is_numeric) && !has_decimal(text);
    let names_column =
        |slot: &Slot| matches!(&*slot.text, "" | "#" | "%") || is_title(&slot.text) || is_period(&slot.text);
    slots.iter().all(names_column) && !is_pairs(slots)
}

fn has_decimal(text: &str) -> bool {
    text.as_bytes().windows(3).any(|run| matches!(run, [b'0'..=b'9', b'.' | b',', b'0'..=b'9']))
}

/// Whether the cells are labels and values by turns: "Name, Ada Rook, Sex, F".
fn is_pairs(slots: &[Slot]) -> bool {
    let is_pair = |pair: &[Slot]| {
        let is_label = pair[0].text.ends_with(':') || labels::is_known(&pair[0].text);
        let is_value = !labels::has_label_word(&pair[1].text) || pair[1].text.contains(char::is_numeric);
        is_label && !pair[1].text.ends_with(':') && is_value
    };
    slots.len().is_multiple_of(2) && slots.chunks(2).all(is_pair)
}

impl Reader<'_> {
    /// Adds the tables in a grid.
    pub(super) fn add_table(&mut self, header: Option<Row>, rows: Vec<Row>) {
        let (context, first) = (self.form.close(), self.found.records.len());
        let Some(whole) = header.iter().chain(&rows).map(|row| row.span).reduce(Span::join) else { return };
        let in_corner = || header.as_ref().and_then(|header| grid::scale_of(&header.slots.first()?.text));
        let scale = grid::noted_scale(self.text, whole).or_else(in_corner);
        self.found.layout.push(whole);
        for (header, rows) in grid::tables(header, rows) {
            self.add_rows(header, rows);
        }
        for record in &mut self.found.records[first..] {
            record.context = Rc::clone(&context);
            if scale.is_some() && !record.subject.as_deref().is_some_and(is_unscaled) {
                let cells = record.cells.iter_mut().skip(usize::from(record.kind == RecordKind::Row));
                let figures = cells.filter(|cell| is_figure(&cell.text) && !is_unscaled(&cell.label));
                figures.for_each(|cell| cell.scale = scale);
            }
        }
    }

    /// Rows without a header are read as labels and values where they have that shape.
    fn add_rows(&mut self, header: Option<Row>, mut rows: Vec<Row>) {
        let titles = header.iter().flat_map(|header| &header.slots);
        let titles: Vec<Rc<str>> = titles.map(|slot| shared(slot.text.trim_end_matches(':'))).collect();
        let lists_fields = titles.iter().all(|title| title.is_empty()) || is_field_and_value(&titles);
        let naming = naming_column(&titles, &rows);
        let (group, fields_group) = (self.new_group(), self.new_group());
        fill_dittos(&mut rows);
        for mut row in rows {
            let is_sum = is_sum(&row);
            if is_sum {
                row.slots.retain(|slot| !slot.text.is_empty());
            }
            let records = &mut self.found.records;
            if grid::holds_fields(&row) && (lists_fields || row.filled().count() == 2) {
                let slots: Vec<&Slot> = row.filled().collect();
                let pairs = slots.windows(2).filter(|pair| pair[0].text.ends_with(':') && !pair[1].text.ends_with(':'));
                records.extend(pairs.map(|pair| field(pair[0], pair[1], fields_group)));
            } else if (lists_fields && is_pairs(&row.slots)) || ((lists_fields || is_sum) && row.slots.len() == 2) {
                records.extend(row.slots.chunks_exact(2).map(|pair| field(&pair[0], &pair[1], fields_group)));
            } else if row.filled().next().is_some() {
                records.push(record(row, &titles, naming, if is_sum { fields_group } else { group }));
            }
        }
    }
}

fn is_figure(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}

/// A note's scale is not that of a rate, a year or a figure per share.
fn is_unscaled(label: &str) -> bool {
    let label = label.to_lowercase();
    label.contains('%')
        || label.split([' ', '(', '-']).any(|word| matches!(word, "per" | "eps" | "note" | "year" | "margin" | "ratio"))
}

fn is_field_and_value(titles: &[Rc<str>]) -> bool {
    let is_any = |title: &str, set| title.is_empty() || labels::lists(set, title);
    matches!(titles, [left, right] if is_any(left, &KEY_TITLES) && is_any(right, &VALUE_TITLES))
}

/// Whether the row adds up the others. A priced row that is merely called "Shipping" does not.
fn is_sum(row: &Row) -> bool {
    let Some(Slot { text: label, .. }) = row.filled().next() else { return false };
    let is_pair = row.filled().count() == 2;
    let is_named = labels::is_sum(label) && (is_pair || label.to_ascii_lowercase().contains("total"));
    is_named || (is_pair && row.slots.len() > 2 && labels::ends_like_sum(label))
}

/// The column that names the rows: by its header, or else the first that holds words.
fn naming_column(titles: &[Rc<str>], rows: &[Row]) -> usize {
    let first_row = rows.first().map_or(&[][..], |row| &row.slots);
    let worded = || first_row.iter().filter(|slot| slot.text.starts_with(char::is_alphabetic)).map(|slot| slot.column);
    let is_titled = |column: &usize| titles.get(*column).is_some_and(|title| labels::is_naming(title));
    worded().find(is_titled).or_else(|| worded().next()).unwrap_or(0)
}

fn fill_dittos(rows: &mut [Row]) {
    for index in 1..rows.len() {
        let (above, below) = rows.split_at_mut(index);
        for (slot, over) in below[0].slots.iter_mut().zip(&above[index - 1].slots) {
            if slot.text == DITTO && slot.column == over.column && over.text.len() <= MAX_REPEATED_BYTES {
                slot.text.clone_from(&over.text);
            }
        }
    }
}

fn cell(label: &Rc<str>, slot: &Slot) -> Cell {
    Cell::new(label, slot.span, choices::lone_mark(&slot.text).unwrap_or(&slot.text).to_owned())
}

fn field(label: &Slot, value: &Slot, group: usize) -> Record {
    let cell = cell(&shared(label.text.trim_end_matches(':')), value);
    Record::new(RecordKind::Field, label.span.join(value.span), group, vec![cell])
}

fn record(row: Row, titles: &[Rc<str>], naming: usize, group: usize) -> Record {
    let untitled = Rc::default();
    let cells: Vec<Cell> =
        row.slots.iter().map(|slot| cell(titles.get(slot.column).unwrap_or(&untitled), slot)).collect();
    let name = row.slots.iter().position(|slot| slot.column == naming).map(|index| &cells[index]);
    let subject = name.filter(|cell| cell.kind == CellKind::Text).map(|cell| shared(&cell.text));
    Record { subject, ..Record::new(RecordKind::Row, row.span, group, cells) }
}
