//! Giving each item of an array one row or entry of the source, which no other item of that array may have.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::entries::Shape;
use super::places::{MOST_CANDIDATES, Place, Placing, Unit, Units};
use crate::base::{Span, work};
use crate::document::layout::Cell;
use crate::field::Slot;
use crate::field::claimed::{Claimed, Reading};
use crate::field::concepts::Concepts;
use crate::value::Kind;

/// Words tell rows apart better than numbers do.
const WORDS_WEIGHT: usize = 2;
/// A value is no longer than this many bytes beyond twice the cell that holds it, even if the cell is its abbreviation.
const LONGEST_EXPANSION: usize = 200;

/// Places the items of one array, each given as its values, within `scope`.
pub(super) fn place(units: &Units, items: &[Vec<&Claimed>], scope: Option<Span>) -> Vec<Placing> {
    let mut search = Search { units, items, scope, taken: FxHashMap::default(), passed: FxHashMap::default() };
    let mut placings = vec![Placing::Nowhere; items.len()];
    let mut doubtful = Vec::new();
    let mut last = None;
    for (item, placing) in placings.iter_mut().enumerate().take_while(|_| !work::is_spent()) {
        match search.perfect(item, last) {
            Some(place) => (*placing, last) = (search.take(item, place), Some(place.unit)),
            None => doubtful.push((Reverse(search.best_score(item)), item, last)),
        }
    }
    doubtful.sort_unstable();
    let any_taken = search.taken.keys().min().copied();
    for (_, item, last) in doubtful.into_iter().take_while(|_| !work::is_spent()) {
        placings[item] = search.best(item, last.or(any_taken));
    }
    units.share_entries(&mut placings);
    placings
}

/// The placing of one array's items.
struct Search<'s, 'd> {
    units: &'s Units<'d>,
    items: &'s [Vec<&'s Claimed<'s>>],
    scope: Option<Span>,
    /// The items in each unit, and where their words are.
    taken: FxHashMap<Unit, Vec<(usize, Option<Span>)>>,
    /// For each phrase, how many of its first units are taken, so that identical rows are not tried over and over.
    passed: FxHashMap<&'s str, usize>,
}

fn is_words(claimed: &Claimed) -> bool {
    claimed.value.is_string() && claimed.mention.as_ref().is_none_or(|mention| mention.kind() == Kind::Code)
}

fn weight(claimed: &Claimed) -> usize {
    if is_words(claimed) { WORDS_WEIGHT } else { usize::from(!claimed.value.is_boolean()) }
}

impl<'s> Search<'s, '_> {
    fn full_score(&self, item: usize) -> usize {
        self.items[item].iter().copied().map(weight).sum()
    }

    /// A free place that has all of the item's values.
    fn perfect(&mut self, item: usize, last: Option<Unit>) -> Option<Place> {
        let perfect = |search: &Self, unit: Unit| {
            let (score, place) = search.score(item, unit, true);
            (score >= search.full_score(item).max(1) && search.holder(&place).is_none()).then_some(place)
        };
        if let Some(place) = last.and_then(|last| perfect(self, self.units.near(last).next()?)) {
            return Some(place);
        }
        let lists = self.candidates(item);
        let choose = |units: &[Unit]| {
            units.iter().filter_map(|&unit| perfect(self, unit)).min_by_key(|place| self.rank(place.unit, last))
        };
        // A perfect place has all of the item's words, so those of its rarest are tried first.
        let rarest = lists.iter().min_by_key(|list| list.len()).filter(|list| list.len() < MOST_CANDIDATES);
        rarest.and_then(|list| choose(list)).or_else(|| choose(&union(lists)))
    }

    fn best_score(&mut self, item: usize) -> Option<usize> {
        union(self.candidates(item))
            .into_iter()
            .map(|unit| self.score(item, unit, false).0)
            .max()
            .filter(|&score| score > 0)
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
        let mut units = union(self.candidates(item));
        let first_rows = self.units.first_rows.iter().filter(|_| last.is_none()).copied().map(Unit::Record);
        let near = last.into_iter().flat_map(|last| self.units.near(last));
        units.extend(near.chain(first_rows).filter(|unit| self.is_in_scope(*unit)));
        let mut scored: Vec<_> = units.into_iter().map(|unit| self.score(item, unit, false)).collect();
        scored.sort_by_key(|(score, place)| (Reverse(*score), self.rank(place.unit, last)));
        let values = |item: usize| self.items[item].iter().map(|claimed| claimed.value);
        let full = self.full_score(item);
        let is_enough = |score: usize, place: &Place| {
            place.anchor.is_some() && score * 3 >= full || score >= 2 && score * 2 + WORDS_WEIGHT >= full
        };
        let free = scored.iter().find(|(score, place)| {
            // A few words alone do not move an item out of the series that its fellows are in.
            let is_in_series = score * 3 > full * 2 || last.is_none_or(|last| self.units.are_alike(last, place.unit));
            is_enough(*score, place) && is_in_series && self.holder(place).is_none()
        });
        if let Some(&(score, place)) = scored.first()
            && let Some(earlier) = self.holder(&place)
            && (values(earlier).eq(values(item)) || free.is_none() && is_enough(score, &place))
        {
            return Placing::Repeats(earlier, place);
        }
        free.map_or(Placing::Nowhere, |&(_, place)| self.take(item, place))
    }

    fn take(&mut self, item: usize, place: Place) -> Placing {
        self.taken.entry(place.unit).or_default().push((item, place.anchor));
        Placing::At(place)
    }

    /// The item that already has a place. Items may share prose or a form if their own words stand apart in it.
    fn holder(&self, place: &Place) -> Option<usize> {
        let is_shareable = self.units.entry(place.unit).is_some_and(|entry| entry.shape != Shape::Dated);
        let own = place.anchor.filter(|_| is_shareable);
        let is_apart =
            |other: Option<Span>| own.zip(other).and_then(|(a, b)| self.units.boundary_between(a, b)).is_some();
        self.taken.get(&place.unit)?.iter().find(|(_, anchor)| !is_apart(*anchor)).map(|(item, _)| *item)
    }

    fn is_in_scope(&self, unit: Unit) -> bool {
        self.scope.is_none_or(|scope| scope.overlaps(self.units.span(unit)))
    }

    /// For each of the item's words, the units that hold it: those not yet taken, and the last that is.
    fn candidates(&mut self, item: usize) -> Vec<Vec<Unit>> {
        let mut candidates = Vec::new();
        for claimed in self.items[item].iter().filter(|claimed| claimed.value.is_string()) {
            let holding = self.units.holding(&claimed.text);
            let in_scope =
                self.scope.map_or(0, |scope| holding.partition_point(|unit| self.units.span(*unit).end <= scope.start));
            let passed = self.passed.entry(&claimed.text).or_insert(in_scope);
            *passed += holding[*passed..].iter().take_while(|unit| self.taken.contains_key(unit)).count();
            let from = passed.saturating_sub(1);
            let units = holding[from..].iter().take(MOST_CANDIDATES).filter(|unit| self.is_in_scope(**unit));
            candidates.push(units.copied().collect());
        }
        candidates
    }

    /// How much of the item a unit has, in any role. If `only_all` of it will do, the count ends at the first miss.
    fn score(&self, item: usize, unit: Unit, only_all: bool) -> (usize, Place) {
        let (mut score, mut place) = (0, Place { unit, span: self.units.span(unit), anchor: None });
        for claimed in self.items[item].iter().filter(|claimed| weight(claimed) > 0) {
            let Some(found) = self.locate(claimed, &place) else { if only_all { break } else { continue } };
            score += weight(claimed);
            place.anchor = place.anchor.or(is_words(claimed).then_some(found));
        }
        (score, place)
    }

    /// Where a place has a value. A party's label is a value too: its role.
    fn locate(&self, claimed: &Claimed, place: &Place) -> Option<Span> {
        if let Unit::Entry(_) = place.unit {
            return self.units.stretch(place.span).locate(claimed);
        }
        let records = self.units.records_in(place);
        let slots = records.iter().flat_map(|&record| self.units.fields.slots_of(record));
        let cells = slots.flat_map(|slot| slot.cells_for(&claimed.text).iter().map(move |cell| (slot, cell)));
        let mut cells = cells.filter(|(_, cell)| cell.is_asserted());
        let means_it = |(slot, cell): &(&Slot, &Cell)| {
            claimed.text.len() <= 2 * cell.text.len() + LONGEST_EXPANSION
                && (claimed.against_line(&cell.text, false) == Reading::Same
                    || slot.label.role().is_some() && Concepts::of(&claimed.text) == *slot.label)
        };
        // Most values are copied as they stand, and those are found without reading the other cells.
        let (_, cell) = cells.clone().find(|(_, cell)| cell.text == claimed.text).or_else(|| cells.find(means_it))?;
        Some(cell.span)
    }
}

fn union(lists: Vec<Vec<Unit>>) -> Vec<Unit> {
    let mut units: Vec<Unit> = lists.into_iter().flatten().collect();
    units.sort_unstable();
    units.dedup();
    units
}
