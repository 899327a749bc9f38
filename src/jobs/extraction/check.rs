//! Tier 1 for each leaf: its label if it has one, its place if it is in an item, and otherwise a question for the model.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ask::objection;
use super::conventions::Conventions;
use super::outline::{Leaf, List, Naming, Outline};
use super::places::{Place, Placing, Unit, Units};
use super::shapes::Shaped;
use super::{relations, search};
use crate::base::{Decision, FaultCode, Span, Status, work};
use crate::cascade::Step;
use crate::document::{Document, names, spelling};
use crate::field::claimed::{Claimed, Reading};
use crate::field::concepts::Concepts;
use crate::field::{Fields, Fit, RowChoice};
use crate::jobs::binding::{Binder, Property, decided, refused};
use crate::text::quote;
use crate::value::{Currency, Kind};

/// One request's source and data.
pub(super) struct Checker<'a> {
    pub document: &'a Document<'a>,
    pub binder: &'a Binder<'a>,
    pub fields: &'a Fields<'a>,
    pub outline: &'a Outline<'a>,
    pub units: Units<'a>,
    pub conventions: Conventions<'a>,
    /// For each leaf, its value under the key that it is looked for by.
    pub claims: Vec<Claimed<'a>>,
    /// For each item of the outline, where it is.
    placings: Vec<Placing>,
    /// The row that the data as a whole is about.
    root_row: Option<usize>,
    pub currencies: OnceCell<Vec<(Span, Currency)>>,
    /// Where the values start whose labels some key of the data fits.
    pub spoken_for: OnceCell<FxHashSet<usize>>,
}

/// A leaf as it is looked for: in its item's place if it has one, and otherwise in the whole document.
pub(super) struct Field<'f> {
    pub leaf: &'f Leaf<'f>,
    pub property: &'f Property<'f>,
    pub claimed: &'f Claimed<'f>,
    pub place: Option<Place>,
    /// The labels there that fit its key.
    pub fits: Vec<Fit<'f, 'f>>,
}

impl<'a> Checker<'a> {
    /// Places every item.
    pub fn new(binder: &'a Binder<'a>, outline: &'a Outline<'a>) -> Self {
        let (document, fields) = (binder.document, &binder.fields);
        let mut checker = Self {
            document,
            binder,
            fields,
            outline,
            units: Units::new(document, fields),
            conventions: Conventions::new(document),
            claims: outline.leaves.iter().map(|leaf| leaf.claimed(leaf.item.is_some(), document)).collect(),
            placings: vec![Placing::Nowhere; outline.items.len()],
            root_row: None,
            currencies: OnceCell::new(),
            spoken_for: OnceCell::new(),
        };
        for list in outline.lists.iter().filter(|list| !list.items.is_empty() && !work::is_spent()) {
            if relations::triple(outline, list.items[0]).is_some() {
                continue;
            }
            let items: Vec<_> = list.items.iter().map(|&item| checker.claims_of(&outline.items[item].leaves)).collect();
            let placings = search::place(&checker.units, &items, checker.scope_of(list));
            list.items.iter().zip(placings).for_each(|(&item, placing)| checker.placings[item] = placing);
        }
        for leaf in outline.leaves.iter().filter(|leaf| leaf.item.is_some() && !work::is_spent()) {
            let (place, claimed) = (checker.place_of(leaf.item), &mut checker.claims[leaf.index]);
            if place.is_none() {
                *claimed = leaf.claimed(false, document);
            } else if let Some(date) =
                claimed.mention.as_ref().filter(|own| own.kind() == Kind::Date && own.number().is_none())
            {
                claimed.implied_year = checker.conventions.calendar().implied_year(date);
            }
        }
        checker.root_row = checker.find_root_row();
        checker
    }

    /// The values that some leaves state.
    pub fn claims_of(&self, leaves: &[usize]) -> Vec<&Claimed<'a>> {
        self.outline.stated(leaves).map(|leaf| &self.claims[leaf.index]).collect()
    }

    /// An array inside an item lists what stands between that item and the next of its kind.
    pub fn scope_of(&self, list: &List) -> Option<Span> {
        let (place, siblings) = (self.place_of(list.parent)?, &self.outline.list_of(list.parent?).items);
        let next = siblings.get(siblings.partition_point(|&item| Some(item) <= list.parent)).copied();
        let end = self.place_of(next).map(|next| next.span.start).filter(|&start| start >= place.span.end);
        Some(Span::new(place.span.start, end.unwrap_or(self.document.text().len())))
    }

    pub fn place_of(&self, item: Option<usize>) -> Option<Place> {
        if let Placing::At(place) = self.placings[item?] { Some(place) } else { None }
    }

    /// In a source that is one table, data that is not an array is about one of its rows.
    fn find_root_row(&self) -> Option<usize> {
        let (&[first], records) = (&self.units.first_rows[..], &self.document.structure().records) else { return None };
        let is_one_row = self.outline.items.is_empty() && self.claims.len() <= records[first].cells.len();
        if !is_one_row || self.units.table_of(first).len() < records.len() {
            return None;
        }
        match search::place(&self.units, &[self.claims_of(&Vec::from_iter(0..self.claims.len()))], None)[0] {
            Placing::At(Place { unit: Unit::Record(row), .. }) => Some(row),
            _ => None,
        }
    }

    /// The labels that fit a field, in a place or else anywhere.
    pub fn fits(&self, naming: &Naming, place: Option<Place>) -> Vec<Fit<'a, 'a>> {
        let records = place.map_or_else(|| Vec::from_iter(self.root_row), |place| self.units.records_in(&place));
        let fits = match place {
            Some(_) => self.fields.fits_in(&naming.in_item.key, &records, RowChoice::Made),
            None => self.fields.fits(&naming.whole.key),
        };
        // The `id` of one of the `orders` may be labelled "Order".
        if fits.is_empty() { self.fields.fits_in(&naming.whole.key, &records, RowChoice::Made) } else { fits }
    }

    pub fn field<'f>(&'f self, leaf: &'f Leaf) -> Field<'f> {
        let (place, claimed) = (self.place_of(leaf.item), &self.claims[leaf.index]);
        Field { leaf, property: leaf.naming.of(place.is_some()), claimed, place, fits: self.fits(&leaf.naming, place) }
    }

    /// Tier 1 for every leaf that is not null, in order.
    pub fn steps(&self) -> Vec<Step> {
        let triples: Vec<_> = (0..self.outline.items.len()).map(|item| relations::triple(self.outline, item)).collect();
        let (mut counts, mut settled) = (FxHashMap::default(), FxHashMap::default());
        let step = |leaf: &Leaf<'a>| {
            let blank = leaf.is_empty().then(|| Decision::unchecked("the value is empty, so it states nothing"));
            let unchecked = blank.or_else(|| self.binder.unchecked());
            // A judge sees one item at a time, and so cannot tell that it is a repeat.
            if let Some(decision) = unchecked.or_else(|| self.repeat(leaf, &mut counts)) {
                return Step::Settled(decision);
            }
            let triple = leaf.item.and_then(|item| triples[item]);
            if let Some(triple) = triple.filter(|triple| triple.iter().any(|own| own.index == leaf.index)) {
                return self.in_relation(triple);
            }
            // The equal values of a list share one decision.
            let in_list = leaf.list.filter(|_| leaf.item.is_none()).map(|list| (list, leaf.value));
            if let Some(decision) = in_list.and_then(|value| settled.get(&value).cloned()) {
                return Step::Settled(decision);
            }
            let step = self.step(&self.field(leaf));
            if let (Some(value), Step::Settled(decision)) = (in_list, &step) {
                settled.insert(value, decision.clone());
            }
            step
        };
        self.outline.leaves.iter().filter(|leaf| !leaf.value.is_null()).map(step).collect()
    }

    /// The decision on a row or on words that an array has more often than the source. `counts` are of its words so far.
    fn repeat(&self, leaf: &Leaf, counts: &mut FxHashMap<(usize, String), usize>) -> Option<Decision> {
        if let Some(Placing::Repeats(earlier, place)) = leaf.item.map(|item| self.placings[item]) {
            let earlier = &self.outline.items[self.outline.list_of(leaf.item?).items[earlier]].pointer;
            let reason = format!("the source has this row once, and {earlier} already gives it");
            return Some(refused(FaultCode::Repeated, reason).citing([self.document.evidence(place.span)]));
        }
        let words = leaf.value.as_str().filter(|_| leaf.item.is_none() || !leaf.naming.in_item.key.own.is_empty())?;
        let count = *counts.entry((leaf.list?, words.to_lowercase())).and_modify(|count| *count += 1).or_insert(1);
        (count > 1 && names::locate(self.document, words).is_none_or(|found| found.spans.len() < count))
            .then(|| refused(FaultCode::Repeated, "the array has this more often than the source does"))
    }

    fn step(&self, field: &Field) -> Step {
        let siblings = field.leaf.item.map_or(&[][..], |item| &self.outline.list_of(item).items);
        let step = match field.place {
            Some(place) => self.in_place(field, place, siblings.len() == 1),
            None => match self.in_column(field.leaf) {
                Some(decision) => Step::Settled(decision),
                None if siblings.len() > 1 => Step::Settled(self.unplaced(siblings)),
                None => self.in_document(field),
            },
        };
        match step {
            Step::Settled(decision) if self.binder.cx.hears(&decision) => self.bind(field, None).appealable(decision),
            step => step,
        }
    }

    fn in_document(&self, field: &Field) -> Step {
        let labelled = self.binder.by_label(field.claimed, &field.fits);
        let is_supported = labelled.as_ref().is_some_and(Decision::is_supported);
        let customary = self.conventions.decide(field.claimed, labelled.as_ref());
        let listed = || field.leaf.list.filter(|_| !is_supported).and_then(|_| self.in_section(field.claimed));
        let decision = customary.or_else(listed).or(labelled).or_else(|| self.read_unlabelled(field.claimed));
        decision.map_or_else(|| self.ask(field), Step::Settled)
    }

    fn in_section(&self, claimed: &Claimed) -> Option<Decision> {
        let (text, wanted) = (self.document.text(), spelling(&claimed.text));
        let is_listed = |span: &Span| spelling(span.of(text)) == wanted && !self.document.structure().is_struck(*span);
        let span = self.listed_under(claimed.key).into_iter().find(is_listed)?;
        self.decided_by(Reading::Same, "the list under that heading", span)
    }

    fn in_place(&self, field: &Field, place: Place, is_only_item: bool) -> Step {
        let Field { leaf, claimed, fits, .. } = field;
        let decision = match place.unit {
            Unit::Record(record) if !self.units.is_row(record) => self.in_party(claimed, record),
            Unit::Record(record) if fits.is_empty() => self.in_row(claimed, record),
            Unit::Record(_) => self.binder.by_label(claimed, fits),
            Unit::Entry(_) => self.binder.by_label(claimed, fits).or_else(|| self.in_entry(leaf, claimed, place)),
        };
        match decision {
            Some(decision) => Step::Settled(decision),
            None if is_only_item && fits.is_empty() && self.units.stretch(place.span).locate(claimed).is_none() => {
                let (property, fits) = (&leaf.naming.whole, self.fits(&leaf.naming, None));
                self.in_document(&Field {
                    leaf,
                    property,
                    claimed: &leaf.claimed(false, self.document),
                    place: None,
                    fits,
                })
            }
            None => self.ask(field),
        }
    }

    /// An item such as `{name, role}` for `Acme Ltd ("Landlord")`.
    fn in_party(&self, claimed: &Claimed, record: usize) -> Option<Decision> {
        let slot = self.fields.slots_of(record).first()?;
        if claimed.key.own.has_any("role type capacity") {
            let role = Concepts::of(&claimed.text);
            let is_other = role.role().is_some() || claimed.against(&slot.cells, false) == Reading::Same;
            let reading = (role == *slot.label).then_some(Reading::Same).or(is_other.then_some(Reading::Different));
            return self.decided_by(reading?, "the party's label", slot.span);
        }
        self.decided_by(claimed.key.part.map(|_| claimed.against(&slot.cells, true))?, &quote(&slot.name), slot.span)
    }

    /// What a row says of a field that has no column of its own.
    fn in_row(&self, claimed: &Claimed, record: usize) -> Option<Decision> {
        let (row, slots) = (&self.document.structure().records[record], self.fields.slots_of(record));
        let (own, subject) = (&claimed.key.own, row.subject.as_deref());
        if slots.len() == 2 && own.has_any("result value") && subject == Some(&row.cells[0].text) {
            return self.decided_by(claimed.against(&slots[1].cells, false), "its row", row.span);
        }
        let is_name = own.has_any("name description item product title test")
            && subject.is_some_and(|name| spelling(name) == spelling(&claimed.text));
        let is_held = |is_whole| slots.iter().any(|slot| claimed.against(&slot.cells, is_whole) == Reading::Same);
        if is_name || own.has_any("unit currency") && is_held(true) || own.is_empty() && is_held(false) {
            return self.decided_by(Reading::Same, "its row", row.span);
        }
        self.read_currency(claimed)
    }

    fn in_entry(&self, leaf: &Leaf, claimed: &Claimed, place: Place) -> Option<Decision> {
        let (entry, list) = (self.units.stretch(place.span), &self.outline.list_of(leaf.item?).naming.whole.key);
        let Some((reading, span)) = Shaped::new(&entry, place.anchor).read(claimed, list) else {
            return self.read_currency(claimed);
        };
        let is_doubted = reading == Reading::Same && objection(self.document, claimed, span, |_| true).is_some();
        // Of two bare numbers that open an entry, either may be its count and the other its position.
        let next = self.document.words().term(self.document.words().within(span).end);
        let is_displaced =
            reading == Reading::Different && span.start == place.span.start && next == Some(&claimed.text);
        self.decided_by(reading, "its entry", span).filter(|_| !is_doubted && !is_displaced)
    }

    /// A table may give each item a column, headed by its first value: `{year: 2025, revenue: 150}`.
    fn in_column(&self, leaf: &Leaf) -> Option<Decision> {
        let [first, second, ..] = self.outline.items[leaf.item?].leaves[..] else { return None };
        let header = self.outline.leaves[first].value.to_string();
        let fits = |leaf: &Leaf| self.fields.fits_in_column(&leaf.naming.in_item.key, &header);
        if leaf.index == first {
            let slot = fits(&self.outline.leaves[second]).first()?.slot;
            let reason = format!("a column is headed {}", quote(&slot.name));
            return Some(self.decided(Status::Supported, reason, slot.span));
        }
        self.binder.by_label(&leaf.claimed(true, self.document), &fits(leaf))
    }

    /// An item with no row, among others that have one, is made up. If none has, the source may word them all otherwise.
    fn unplaced(&self, siblings: &[usize]) -> Decision {
        const SIBLINGS_TRIED: usize = 20;
        let mut places = siblings.iter().take(SIBLINGS_TRIED).filter_map(|&item| self.place_of(Some(item)));
        let is_table = places.any(|place| matches!(place.unit, Unit::Record(_)));
        let status = if is_table { Status::Unsupported } else { Status::Uncertain };
        decided(status, "no row or passage of the source matches this item")
    }

    /// A Tier 1 decision that cites `span`.
    pub fn decided(&self, status: Status, reason: String, span: Span) -> Decision {
        decided(status, reason).citing([self.document.evidence(span)])
    }

    /// The decision that a reading of `span` makes, if it makes one. `holder` says what the span is part of.
    pub fn decided_by(&self, reading: Reading, holder: &str, span: Span) -> Option<Decision> {
        let (status, has) = match reading {
            Reading::Same => (Status::Supported, "has"),
            Reading::Different => (Status::Contradicted, "does not have that in this role:"),
            Reading::Open | Reading::Unrelated => return None,
        };
        Some(self.decided(status, format!("{holder} {has} {}", self.quoted(span)), span))
    }

    pub fn quoted(&self, span: Span) -> String {
        quote(&span.of(self.document.text()).split_whitespace().take(20).collect::<Vec<_>>().join(" "))
    }
}
