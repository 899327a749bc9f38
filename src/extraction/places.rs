//! Giving each item of an array one row or entry of the source, which no other item of that array may have.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::entries::{self, Entry, Shape};
use super::stretch::Stretch;
use crate::binding::fields::agree::{Claimed, Reading};
use crate::binding::fields::concepts::Concepts;
use crate::binding::fields::{Fields, Slot};
use crate::sort::Sort;
use crate::text::structure::{Record, RecordKind, labels};
use crate::text::{Document, Span};

/// Rows tried for each of an item's words, and unclaimed rows tried for an item that has found none.
const MOST_CANDIDATES: usize = 24;
/// Words tell rows apart better than numbers do.
const WORDS_WEIGHT: usize = 2;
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
    fields: &'d Fields<'d>,
    entries: OnceCell<Vec<Entry>>,
    /// The records of each table or array.
    tables: FxHashMap<usize, Vec<usize>>,
    holders: RefCell<FxHashMap<String, Rc<[Unit]>>>,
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
        Self { document, fields, entries: OnceCell::new(), tables, holders: RefCell::default() }
    }

    pub fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(|| entries::split(self.document))
    }

    /// The rows of the table that a record is in.
    pub fn table_of(&self, record: usize) -> &[usize] {
        self.tables.get(&self.document.structure().records[record].group).map_or(&[], Vec::as_slice)
    }

    /// The first row of each table, in order.
    pub fn first_rows(&self) -> Vec<usize> {
        let mut rows: Vec<usize> = self.tables.values().map(|rows| rows[0]).collect();
        rows.order();
        rows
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
        match place.unit {
            Unit::Record(record) if records[record].kind != RecordKind::Object => vec![record],
            _ => {
                let first = records.partition_point(|record| record.span.start < place.span.start);
                (first..records.len())
                    .take_while(|&record| records[record].span.start < place.span.end)
                    .take(MOST_CANDIDATES)
                    .collect()
            }
        }
    }

    /// Places the items of one array, each given as its values, within `scope`.
    pub fn place(&self, items: &[Vec<Claimed>], scope: Option<Span>) -> Vec<Placing> {
        let mut search =
            Search { units: self, items, scope, taken: FxHashMap::default(), passed: FxHashMap::default() };
        let mut placings = vec![Placing::Nowhere; items.len()];
        let mut doubtful = Vec::new();
        let mut last = None;
        for (item, placing) in placings.iter_mut().enumerate() {
            match search.perfect(item, last) {
                Ok(place) => (*placing, last) = (search.take(item, place), Some(place.unit)),
                Err(score) => doubtful.push((std::cmp::Reverse(score), item, last)),
            }
        }
        doubtful.order();
        let any_taken = search.taken.keys().min().copied();
        for (_, item, last) in doubtful {
            placings[item] = search.best(item, last.or(any_taken));
        }
        self.share_entries(&mut placings);
        placings
    }

    /// The units that hold these words, in order.
    pub fn holding(&self, words: &str) -> Rc<[Unit]> {
        let mut known = self.holders.borrow_mut();
        let units = known.entry(words.to_owned()).or_insert_with(|| {
            let mut units: Vec<Unit> =
                self.document.find(words).into_iter().filter_map(|span| self.unit_at(span)).collect();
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

    /// The units around one, the next first.
    fn near(&self, unit: Unit) -> Vec<Unit> {
        let outwards = |at: usize, length: usize| {
            let steps = (1..=MOST_CANDIDATES / 2).flat_map(move |step| [Some(at + step), at.checked_sub(step)]);
            steps.flatten().filter(move |&index| index < length)
        };
        match unit {
            Unit::Record(record) => {
                let rows = self.table_of(record);
                outwards(rows.partition_point(|&row| row < record), rows.len())
                    .map(|row| Unit::Record(rows[row]))
                    .collect()
            }
            Unit::Entry(entry) => outwards(entry, self.entries().len())
                .map(Unit::Entry)
                .filter(|other| self.are_alike(unit, *other))
                .collect(),
        }
    }

    /// Whether two units could be items of one array.
    fn are_alike(&self, a: Unit, b: Unit) -> bool {
        let sort = |unit: Unit| {
            if let Unit::Entry(entry) = unit {
                Some((self.entries()[entry].shape, self.entries()[entry].section))
            } else {
                None
            }
        };
        sort(a) == sort(b)
    }

    /// Cuts an entry that lists several items, such as one sentence, between them.
    fn share_entries(&self, placings: &mut [Placing]) {
        let mut places: Vec<&mut Place> = placings
            .iter_mut()
            .filter_map(|placing| if let Placing::At(place) = placing { Some(place) } else { None })
            .collect();
        places.order_by_key(|place| (place.unit, place.anchor));
        for index in 1..places.len() {
            let (Some(earlier), Some(later)) = (places[index - 1].anchor, places[index].anchor) else { continue };
            if places[index - 1].unit == places[index].unit && earlier.end <= later.start {
                let between = &self.document.text()[earlier.end..later.start];
                let cut = BOUNDARIES
                    .iter()
                    .find_map(|boundary| between.rfind(boundary))
                    .map_or(later.start, |at| earlier.end + at);
                (places[index - 1].span.end, places[index].span.start) = (cut, cut);
            }
        }
    }
}

/// The placing of one array's items.
struct Search<'s, 'd> {
    units: &'s Units<'d>,
    items: &'s [Vec<Claimed<'s>>],
    scope: Option<Span>,
    /// The items in each unit, and where their words are.
    taken: FxHashMap<Unit, Vec<(usize, Option<Span>)>>,
    /// For each phrase, how many of its first units are taken, so that identical rows are not tried over and over.
    passed: FxHashMap<&'s str, usize>,
}

fn is_words(claimed: &Claimed) -> bool {
    claimed.value.is_string()
        && claimed.mention.as_ref().is_none_or(|mention| mention.kind() == crate::value::Kind::Code)
}

fn weight(claimed: &Claimed) -> usize {
    if is_words(claimed) { WORDS_WEIGHT } else { usize::from(!claimed.value.is_boolean()) }
}

impl<'s> Search<'s, '_> {
    fn full_score(&self, item: usize) -> usize {
        self.items[item].iter().map(weight).sum()
    }

    /// A free place that has all of the item's values, or else the best score of any.
    fn perfect(&mut self, item: usize, last: Option<Unit>) -> Result<Place, usize> {
        let full = self.full_score(item).max(1);
        let next = last.and_then(|last| self.units.near(last).first().copied()).map(|unit| self.score(item, unit));
        let is_perfect =
            |search: &Self, (score, place): &(usize, Place)| *score >= full && search.holder(place).is_none();
        if let Some((_, place)) = next.filter(|next| is_perfect(self, next)) {
            return Ok(place);
        }
        let scored: Vec<_> = self.candidates(item).into_iter().map(|unit| self.score(item, unit)).collect();
        let perfect = scored
            .iter()
            .filter(|scored| is_perfect(self, scored))
            .min_by_key(|(_, place)| self.rank(place.unit, last));
        perfect.map(|(_, place)| *place).ok_or_else(|| scored.iter().map(|(score, _)| *score).max().unwrap_or(0))
    }

    /// Of equally good units, one of a series comes before a passing mention, and the array's own table before another.
    fn rank(&self, unit: Unit, last: Option<Unit>) -> (bool, bool) {
        match (unit, last) {
            (Unit::Record(record), Some(Unit::Record(last))) => {
                (false, self.units.table_of(record).first() != self.units.table_of(last).first())
            }
            (Unit::Record(_), _) => (false, last.is_some()),
            (Unit::Entry(entry), _) => (self.units.entries()[entry].shape == Shape::Plain, true),
        }
    }

    /// The best that is left for an item with a wrong, missing or repeated value.
    fn best(&mut self, item: usize, last: Option<Unit>) -> Placing {
        let mut units = self.candidates(item);
        let first_rows = || self.units.first_rows().into_iter().take(MOST_CANDIDATES).map(Unit::Record).collect();
        units.extend(
            last.map_or_else(first_rows, |last| self.units.near(last))
                .into_iter()
                .filter(|unit| self.is_in_scope(*unit)),
        );
        let mut scored: Vec<_> = units.into_iter().map(|unit| self.score(item, unit)).collect();
        scored.order_by_key(|(score, place)| (std::cmp::Reverse(*score), self.rank(place.unit, last)));
        let values = |item: usize| self.items[item].iter().map(|claimed| claimed.value);
        let repeated = scored.first().and_then(|(_, place)| Some((self.holder(place)?, *place)));
        let is_enough = |(score, place): &&(usize, Place)| {
            (place.anchor.is_some() && *score * 3 >= self.full_score(item))
                || (*score >= 2 && *score * 2 + WORDS_WEIGHT >= self.full_score(item))
        };
        // A few words alone do not move an item out of the series that its fellows are in.
        let is_in_series = |(score, place): &&(usize, Place)| {
            *score * 3 > self.full_score(item) * 2 || last.is_none_or(|last| self.units.are_alike(last, place.unit))
        };
        let free = scored.iter().filter(is_enough).filter(is_in_series).find(|(_, place)| self.holder(place).is_none());
        match (repeated, free) {
            (Some((earlier, place)), _) if values(earlier).eq(values(item)) => Placing::Repeats(earlier, place),
            (_, Some(&(_, place))) => self.take(item, place),
            (Some((earlier, place)), None) if scored.first().is_some_and(|best| is_enough(&best)) => {
                Placing::Repeats(earlier, place)
            }
            _ => Placing::Nowhere,
        }
    }

    fn take(&mut self, item: usize, place: Place) -> Placing {
        self.taken.entry(place.unit).or_default().push((item, place.anchor));
        Placing::At(place)
    }

    /// The item that already has a place. Items may share prose or a form if their own words stand apart in it.
    fn holder(&self, place: &Place) -> Option<usize> {
        let is_shareable =
            matches!(place.unit, Unit::Entry(entry) if self.units.entries()[entry].shape != Shape::Dated);
        let is_apart = |other: Option<Span>| {
            is_shareable && place.anchor.zip(other).is_some_and(|(own, other)| !own.overlaps(other))
        };
        self.taken.get(&place.unit)?.iter().find(|(_, anchor)| !is_apart(*anchor)).map(|(item, _)| *item)
    }

    fn is_in_scope(&self, unit: Unit) -> bool {
        self.scope.is_none_or(|scope| scope.overlaps(self.units.span(unit)))
    }

    /// The units that hold any of the item's words: those not yet taken, and the last that is.
    fn candidates(&mut self, item: usize) -> Vec<Unit> {
        let mut candidates = Vec::new();
        for claimed in self.items[item].iter().filter(|claimed| claimed.value.is_string()) {
            let holding = self.units.holding(&claimed.text);
            let in_scope =
                self.scope.map_or(0, |scope| holding.partition_point(|unit| self.units.span(*unit).end <= scope.start));
            let passed = self.passed.entry(&claimed.text).or_insert(in_scope);
            *passed += holding[*passed..].iter().take_while(|unit| self.taken.contains_key(unit)).count();
            let from = passed.saturating_sub(1);
            candidates.extend(holding[from..].iter().take(MOST_CANDIDATES).filter(|unit| self.is_in_scope(**unit)));
        }
        candidates.order();
        candidates.dedup();
        candidates
    }

    /// How much of the item a unit has, in any role.
    fn score(&self, item: usize, unit: Unit) -> (usize, Place) {
        let mut place = Place { unit, span: self.units.span(unit), anchor: None };
        let stretch = matches!(unit, Unit::Entry(_)).then(|| Stretch::new(self.units.document, place.span));
        let records = if stretch.is_none() { self.units.records_in(&place) } else { Vec::new() };
        let mut score = 0;
        for claimed in self.items[item].iter().filter(|claimed| weight(claimed) > 0) {
            let in_slots = || {
                records
                    .iter()
                    .flat_map(|&record| self.units.fields.slots_of(record))
                    .find_map(|slot| locate_in(slot, claimed))
            };
            let found = stretch.as_ref().map_or_else(in_slots, |stretch| stretch.locate(claimed));
            score += found.map_or(0, |_| weight(claimed));
            place.anchor = place.anchor.or(found.filter(|_| is_words(claimed)));
        }
        (score, place)
    }
}

/// Where a slot has a value. A party's label is a value too: its role.
fn locate_in(slot: &Slot, claimed: &Claimed) -> Option<Span> {
    let is_role = || slot.label.role().is_some() && Concepts::of(&claimed.text) == *slot.label;
    let holds = |words: &str| claimed.against_line(words, false) == Reading::Same;
    slot.cells.iter().find(|cell| cell.is_asserted() && (holds(&cell.text) || is_role())).map(|cell| cell.span)
}
