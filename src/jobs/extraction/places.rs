//! The rows and entries of a source, as places where the items of an array can be.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::entries::{self, Entry};
use super::stretch::Stretch;
use crate::base::Span;
use crate::document::layout::{Record, RecordKind, labels};
use crate::document::{Document, spelling};
use crate::field::Fields;

/// Rows tried for each of an item's words, and unclaimed rows tried for an item that has found none.
pub(super) const MOST_CANDIDATES: usize = 24;
/// Where one item's part of an entry may end and the next one's begin, the surest first.
const BOUNDARIES: [&str; 7] = ["\n", ". ", "; ", ", and ", " and ", " plus ", ", "];

/// A row, or an entry of the text around the tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Unit {
    /// A table row, JSON object or party, by its index among the records.
    Record(usize),
    /// By its index among the entries.
    Entry(usize),
}

/// Where an item is in the source.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub unit: Unit,
    /// The unit, or the item's part of an entry that several share.
    pub span: Span,
    /// The item's first words that are there.
    pub anchor: Option<Span>,
}

/// What became of an item.
#[derive(Debug, Clone, Copy)]
pub(super) enum Placing {
    At(Place),
    /// Its place is that of an earlier item, given by its position in the array.
    Repeats(usize, Place),
    Nowhere,
}

/// The rows and entries of one document.
pub(super) struct Units<'d> {
    pub document: &'d Document<'d>,
    pub fields: &'d Fields<'d>,
    entries: OnceCell<Vec<Entry>>,
    /// The records of each table or array.
    tables: FxHashMap<usize, Vec<usize>>,
    /// The first row of each of the first tables.
    pub first_rows: Vec<usize>,
    /// The rows that have a cell with each spelling.
    cells: OnceCell<FxHashMap<String, Vec<Unit>>>,
    holders: RefCell<FxHashMap<String, Rc<[Unit]>>>,
    stretches: RefCell<FxHashMap<Span, Rc<Stretch<'d>>>>,
}

/// Whether the record is a row or object, as opposed to a field.
pub(super) fn is_row(record: &Record) -> bool {
    matches!(record.kind, RecordKind::Row | RecordKind::Object)
}

impl<'d> Units<'d> {
    pub fn new(document: &'d Document<'d>, fields: &'d Fields<'d>) -> Self {
        let mut tables: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (index, record) in document.structure().records.iter().enumerate().filter(|(_, record)| is_row(record)) {
            tables.entry(record.group).or_default().push(index);
        }
        let mut first_rows: Vec<usize> = tables.values().map(|rows| rows[0]).collect();
        first_rows.sort_unstable();
        first_rows.truncate(MOST_CANDIDATES);
        let (entries, cells, holders, stretches) = Default::default();
        Self { document, fields, entries, tables, first_rows, cells, holders, stretches }
    }

    pub fn is_row(&self, record: usize) -> bool {
        is_row(&self.document.structure().records[record])
    }

    /// The text at `span`, whose values are read once for all the fields of an item.
    pub fn stretch(&self, span: Span) -> Rc<Stretch<'d>> {
        Rc::clone(self.stretches.borrow_mut().entry(span).or_insert_with(|| Stretch::new(self.document, span).into()))
    }

    pub fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(|| entries::split(self.document))
    }

    /// The rows of the table that a record is in.
    pub fn table_of(&self, record: usize) -> &[usize] {
        self.tables.get(&self.document.structure().records[record].group).map_or(&[], Vec::as_slice)
    }

    fn index_cells(&self) -> FxHashMap<String, Vec<Unit>> {
        let mut cells: FxHashMap<String, Vec<Unit>> = FxHashMap::default();
        for (row, record) in self.document.structure().records.iter().enumerate().filter(|(_, record)| is_row(record)) {
            record.cells.iter().for_each(|cell| cells.entry(spelling(&cell.text)).or_default().push(Unit::Record(row)));
        }
        cells
    }

    pub fn span(&self, unit: Unit) -> Span {
        match unit {
            Unit::Record(record) => self.document.structure().records[record].span,
            Unit::Entry(entry) => self.entries()[entry].span,
        }
    }

    /// The records that start inside a place: an entry's fields, or an object and those nested in it.
    pub fn records_in(&self, place: &Place) -> Vec<usize> {
        let records = &self.document.structure().records;
        let starting = |offset: usize| records.partition_point(|record| record.span.start < offset);
        match place.unit {
            Unit::Record(record) if records[record].kind != RecordKind::Object => vec![record],
            _ => (starting(place.span.start)..starting(place.span.end)).take(MOST_CANDIDATES).collect(),
        }
    }

    /// The units that hold these words, in order.
    pub fn holding(&self, words: &str) -> Rc<[Unit]> {
        let mut known = self.holders.borrow_mut();
        let units = known.entry(words.to_owned()).or_insert_with(|| {
            let rows = self.cells.get_or_init(|| self.index_cells()).get(&spelling(words)).cloned();
            let found = || self.document.find(words).into_iter().filter_map(|span| self.unit_at(span)).collect();
            let mut units = rows.unwrap_or_else(found);
            units.dedup();
            units.into()
        });
        Rc::clone(units)
    }

    fn unit_at(&self, span: Span) -> Option<Unit> {
        let records = &self.document.structure().records;
        let passage = self.document.passage_at(span.start).and_then(|passage| self.document.passages()[passage].record);
        let started = records.partition_point(|record| record.span.start <= span.start);
        let record = passage.or(started.checked_sub(1).filter(|&last| records[last].span.contains(span)));
        let is_party =
            |record: &Record| record.kind == RecordKind::Definition || labels::is_party(&record.cells[0].label);
        if let Some(record) = record.filter(|&record| is_row(&records[record]) || is_party(&records[record])) {
            return Some(Unit::Record(record));
        }
        let entry = self.entries().partition_point(|entry| entry.span.end <= span.start);
        self.entries().get(entry).filter(|entry| entry.span.overlaps(span)).map(|_| Unit::Entry(entry))
    }

    /// The units of the same table or series around one, the next first.
    pub fn near(&self, unit: Unit) -> impl Iterator<Item = Unit> {
        let at = move |step: isize| match unit {
            Unit::Record(record) => {
                let rows = self.table_of(record);
                rows.get(rows.partition_point(|&row| row < record).checked_add_signed(step)?).copied().map(Unit::Record)
            }
            Unit::Entry(entry) => {
                entry.checked_add_signed(step).filter(|&at| at < self.entries().len()).map(Unit::Entry)
            }
        };
        let steps = (1..).take(MOST_CANDIDATES / 2).flat_map(|step| [step, -step]);
        steps.filter_map(at).filter(move |&other| self.are_alike(unit, other))
    }

    /// The entry that a unit is, unless it is a record.
    pub fn entry(&self, unit: Unit) -> Option<&Entry> {
        if let Unit::Entry(entry) = unit { Some(&self.entries()[entry]) } else { None }
    }

    /// Whether two units could be items of one array.
    pub fn are_alike(&self, a: Unit, b: Unit) -> bool {
        let sort = |unit| self.entry(unit).map(|entry| (entry.shape, entry.section));
        sort(a) == sort(b)
    }

    /// Where one item could end and the next begin, between their words.
    pub fn boundary_between(&self, a: Span, b: Span) -> Option<usize> {
        let start = a.end.min(b.end);
        let between = self.document.text().get(start..a.start.max(b.start))?;
        BOUNDARIES.iter().find_map(|boundary| between.rfind(boundary)).map(|at| start + at)
    }

    /// Cuts an entry that lists several items, such as one sentence, between them.
    pub fn share_entries(&self, placings: &mut [Placing]) {
        let placed =
            placings.iter_mut().filter_map(|placing| if let Placing::At(at) = placing { Some(at) } else { None });
        let mut places: Vec<&mut Place> = placed.collect();
        places.sort_by_key(|place| (place.unit, place.anchor));
        for index in 1..places.len() {
            let (Some(earlier), Some(later)) = (places[index - 1].anchor, places[index].anchor) else { continue };
            if places[index - 1].unit == places[index].unit && earlier.end <= later.start {
                let cut = self.boundary_between(earlier, later).unwrap_or(later.start);
                (places[index - 1].span.end, places[index].span.start) = (cut, cut);
            }
        }
    }
}
