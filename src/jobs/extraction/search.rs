//! Giving each item of an array one row or entry of the source, which no other item of that array may have.

use rustc_hash::FxHashMap;

use super::entries::Shape;
use super::places::{MOST_CANDIDATES, Place, Placing, Unit, Units};
use super::stretch::Stretch;
use crate::base::{Span, work};
use crate::field::Slot;
use crate::field::claimed::{Claimed, Reading};
use crate::field::concepts::Concepts;
use crate::value::Kind;

/// Words tell rows apart better than numbers do.
const WORDS_WEIGHT: usize = 2;

/// Places the items of one array, each given as its values, within `scope`.
pub(super) fn place(units: &Units, items: &[Vec<Claimed>], scope: Option<Span>) -> Vec<Placing> {
    let mut search = Search { units, items, scope, taken: FxHashMap::default(), passed: FxHashMap::default() };
    let mut placings = vec![Placing::Nowhere; items.len()];
    let mut doubtful = Vec::new();
    let mut last = None;
    for (item, placing) in placings.iter_mut().enumerate().take_while(|_| !work::is_spent()) {
        match search.perfect(item, last) {
            Ok(place) => (*placing, last) = (search.take(item, place), Some(place.unit)),
            Err(score) => doubtful.push((std::cmp::Reverse(score), item, last)),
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
    items: &'s [Vec<Claimed<'s>>],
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
        let lists = self.candidates(item);
        let scored = |units: Vec<Unit>| units.into_iter().map(|unit| self.score(item, unit)).collect::<Vec<_>>();
        let choose = |scored: &[(usize, Place)]| {
            let perfect = scored.iter().filter(|scored| is_perfect(self, scored));
            perfect.map(|&(_, place)| place).min_by_key(|place| self.rank(place.unit, last))
        };
        // A perfect place has all of the item's words, so those of its rarest are tried first.
        let rarest = lists.iter().min_by_key(|list| list.len()).filter(|list| list.len() < MOST_CANDIDATES);
        if let Some(place) = rarest.filter(|_| lists.len() > 1).and_then(|list| choose(&scored(list.clone()))) {
            return Ok(place);
        }
        let all = scored(union(lists));
        choose(&all).ok_or_else(|| all.iter().map(|(score, _)| *score).max().unwrap_or(0))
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
        let first_rows = || self.units.first_rows.iter().copied().map(Unit::Record).collect();
        units.extend(
            last.map_or_else(first_rows, |last| self.units.near(last))
                .into_iter()
                .filter(|unit| self.is_in_scope(*unit)),
        );
        let mut scored: Vec<_> = units.into_iter().map(|unit| self.score(item, unit)).collect();
        scored.sort_by_key(|(score, place)| (std::cmp::Reverse(*score), self.rank(place.unit, last)));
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
            is_shareable
                && place.anchor.zip(other).is_some_and(|(own, other)| self.units.boundary_between(own, other).is_some())
        };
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

fn union(lists: Vec<Vec<Unit>>) -> Vec<Unit> {
    let mut units: Vec<Unit> = lists.into_iter().flatten().collect();
    units.sort_unstable();
    units.dedup();
    units
}

/// Where a slot has a value. A party's label is a value too: its role.
fn locate_in(slot: &Slot, claimed: &Claimed) -> Option<Span> {
    let is_role = || slot.label.role().is_some() && Concepts::of(&claimed.text) == *slot.label;
    let holds = |words: &str| claimed.against_line(words, false) == Reading::Same;
    slot.cells_for(&claimed.text)
        .iter()
        .find(|cell| cell.is_asserted() && (holds(&cell.text) || is_role()))
        .map(|cell| cell.span)
}
