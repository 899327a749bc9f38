//! Tier 1 for each leaf: its label if it has one, its place if it is in an item, and otherwise a question for the model.

use std::cell::{OnceCell, RefCell};

use jiff::civil;
use rustc_hash::{FxHashMap, FxHashSet};

use super::conventions::{Convention, Conventions};
use super::outline::{Leaf, List, Outline};
use super::places::{Place, Placing, Unit, Units, is_row};
use super::search;
use super::shapes::Shaped;
use super::stretch::Stretch;
use crate::base::{Decision, FaultCode, Span, Status, Tier, work};
use crate::cascade::Step;
use crate::document::{Document, spelling};
use crate::field::claimed::{Claimed, Reading};
use crate::field::concepts::Concepts;
use crate::field::{Fields, Fit, Key, RowChoice};
use crate::jobs::binding::Binder;
use crate::text::quote;
use crate::value::{Currency, Kind, Mention};

/// One request's source and data.
pub(super) struct Checker<'a> {
    pub document: &'a Document<'a>,
    pub binder: &'a Binder<'a>,
    pub fields: &'a Fields<'a>,
    pub outline: &'a Outline<'a>,
    pub units: Units<'a>,
    /// For each item of the outline, where it is.
    pub placings: Vec<Placing>,
    pub conventions: Conventions<'a>,
    /// The row that the data as a whole is about.
    root_row: Option<usize>,
    pub currencies: OnceCell<Vec<(Span, Currency)>>,
    /// Where the values start whose labels some key of the data fits.
    pub spoken_for: OnceCell<FxHashSet<usize>>,
    /// Where the rows and fields start that some part of the data gives.
    pub accounted_for: OnceCell<FxHashSet<usize>>,
    /// The first and last of the source's full dates.
    dated: OnceCell<Option<(civil::Date, civil::Date)>>,
    /// How often the source has each value that an array repeats.
    counts: RefCell<FxHashMap<String, usize>>,
}

impl<'a> Checker<'a> {
    /// Places every item.
    pub fn new(document: &'a Document<'a>, binder: &'a Binder<'a>, outline: &'a Outline<'a>) -> Self {
        let fields = &binder.fields;
        let (units, placings) = (Units::new(document, fields), vec![Placing::Nowhere; outline.items.len()]);
        let mut checker = Self {
            document,
            binder,
            fields,
            outline,
            units,
            placings,
            currencies: OnceCell::new(),
            spoken_for: OnceCell::new(),
            accounted_for: OnceCell::new(),
            counts: RefCell::default(),
            dated: OnceCell::new(),
            root_row: None,
            conventions: Conventions::new(document),
        };
        for list in outline.lists.iter().filter(|list| !list.items.is_empty() && !work::is_spent()) {
            if checker.triple(list.items[0]).is_some() {
                continue;
            }
            let values = |&item: &usize| {
                let leaves = outline.items[item]
                    .leaves
                    .iter()
                    .map(|&leaf| &outline.leaves[leaf])
                    .filter(|leaf| !leaf.is_empty());
                leaves.map(|leaf| Claimed::new(&leaf.naming.in_item, leaf.value, *document.locale())).collect()
            };
            let placings = search::place(
                &checker.units,
                &list.items.iter().map(values).collect::<Vec<_>>(),
                checker.scope_of(list),
            );
            list.items.iter().zip(placings).for_each(|(&item, placing)| checker.placings[item] = placing);
        }
        checker.root_row = checker.find_root_row();
        checker
    }

    /// An array inside an item lists what stands between that item and the next of its kind.
    pub fn scope_of(&self, list: &List) -> Option<Span> {
        let parent = list.parent?;
        let place = self.place_of(Some(parent))?;
        let siblings = &self.outline.lists[self.outline.items[parent].list].items;
        let next =
            siblings.get(siblings.partition_point(|&item| item <= parent)).and_then(|&next| self.place_of(Some(next)));
        let end = next.map(|next| next.span.start).filter(|&start| start >= place.span.end);
        Some(Span::new(place.span.start, end.unwrap_or(self.document.text().len())))
    }

    pub fn place_of(&self, item: Option<usize>) -> Option<Place> {
        if let Placing::At(place) = self.placings[item?] { Some(place) } else { None }
    }

    /// The labels that fit a leaf's key, in its item's place if it has one.
    pub fn fits(&self, leaf: &Leaf) -> Vec<Fit<'a, 'a>> {
        match self.place_of(leaf.item) {
            Some(place) => {
                let records = self.units.records_in(&place);
                let fits = self.fields.fits_in(&leaf.naming.in_item, &records, RowChoice::Made);
                // The `id` of one of the `orders` may be labelled "Order".
                if fits.is_empty() { self.fields.fits_in(&leaf.naming.key, &records, RowChoice::Made) } else { fits }
            }
            None => self.fits_in_document(&leaf.naming.key),
        }
    }

    /// In a source that is one table, data that is not an array is about one of its rows.
    fn fits_in_document(&self, key: &Key) -> Vec<Fit<'a, 'a>> {
        let fits = self.fields.fits(key);
        match self.root_row {
            Some(row) if fits.is_empty() => self.fields.fits_in(key, &[row], RowChoice::Made),
            _ => fits,
        }
    }

    fn find_root_row(&self) -> Option<usize> {
        let ([first], records) = (&self.units.first_rows[..], &self.document.structure().records) else { return None };
        if self.units.table_of(*first).len() < records.len()
            || !self.outline.items.is_empty()
            || self.outline.leaves.len() > records[*first].cells.len()
        {
            return None;
        }
        let leaves = self.outline.leaves.iter().filter(|leaf| !leaf.is_empty());
        let values = leaves.map(|leaf| Claimed::new(&leaf.naming.key, leaf.value, *self.document.locale())).collect();
        match search::place(&self.units, &[values], None)[0] {
            Placing::At(Place { unit: Unit::Record(row), .. }) => Some(row),
            _ => None,
        }
    }

    /// Tier 1 for every leaf that is not null, in order.
    pub fn steps(&self) -> Vec<Step> {
        let mut seen: FxHashMap<(usize, String), usize> = FxHashMap::default();
        let step = |leaf: &'a Leaf<'a>| {
            let repeats = leaf
                .list
                .filter(|_| leaf.value.is_string() && (leaf.item.is_none() || !leaf.naming.in_item.own.is_empty()))
                .map(|list| {
                    let count = seen.entry((list, leaf.value.to_string().to_lowercase())).or_default();
                    *count += 1;
                    *count
                });
            match leaf.value.as_str() {
                _ if self.document.words().is_empty() => Step::Settled(Decision::unchecked("the source is empty")),
                _ if leaf.is_empty() => Step::Settled(Decision::unchecked("the value is empty, so it states nothing")),
                _ if work::is_spent() => Step::Settled(Decision::unchecked(work::SPENT)),
                Some(text) if repeats.is_some_and(|count| count > 1 && self.occurrence_count(text) < count) => {
                    Step::Settled(
                        Decision::new(
                            Status::Unsupported,
                            Tier::Match,
                            0.0,
                            "the array has this more often than the source does",
                        )
                        .blaming(FaultCode::Repeated, None),
                    )
                }
                _ => match self.step(leaf) {
                    // A judge sees one item at a time, and so cannot tell that it is a repeat.
                    Step::Settled(decision) if self.binder.cx.hears(&decision) && !is_repeat(&decision) => {
                        self.ask_judge_only(leaf, decision)
                    }
                    step => step,
                },
            }
        };
        self.outline.leaves.iter().filter(|leaf| !leaf.value.is_null()).map(step).collect()
    }

    fn occurrence_count(&self, words: &str) -> usize {
        *self.counts.borrow_mut().entry(words.to_owned()).or_insert_with(|| self.document.find(words).len())
    }

    fn step(&self, leaf: &Leaf) -> Step {
        let Some(item) = leaf.item else { return self.in_document(leaf) };
        if let Some(triple) = self.triple(item).filter(|triple| triple.iter().any(|own| own.pointer == leaf.pointer)) {
            return self.in_relation(triple);
        }
        let siblings = &self.outline.lists[self.outline.items[item].list].items;
        match self.placings[item] {
            Placing::At(place) => self.in_place(leaf, &place, siblings.len() == 1),
            Placing::Repeats(earlier, place) => {
                let reason = format!(
                    "the source has this row once, and {} already gives it",
                    self.outline.items[siblings[earlier]].pointer
                );
                Step::Settled(self.decided(Status::Unsupported, reason, place.span).blaming(FaultCode::Repeated, None))
            }
            Placing::Nowhere => match self.in_column(leaf, item) {
                Some(decision) => Step::Settled(decision),
                None if siblings.len() == 1 => self.in_document(leaf),
                None => self.unplaced(leaf, siblings),
            },
        }
    }

    fn in_document(&self, leaf: &Leaf) -> Step {
        let claimed = Claimed::new(&leaf.naming.key, leaf.value, *self.document.locale());
        let fits = self.fits_in_document(claimed.key);
        let labelled = self.binder.by_label(&claimed, &fits);
        // A bill has many labels with "total" in them, so there its sums come first.
        let is_settled = |convention: &Convention| {
            *convention != Convention::Total && labelled.as_ref().is_some_and(Decision::is_supported)
        };
        let customary = Convention::of(claimed.key).filter(|convention| !is_settled(convention));
        match (
            customary.and_then(|convention| {
                self.conventions.decide(convention, &claimed, |span| self.objection(claimed.key, span))
            }),
            &labelled,
        ) {
            (Some(custom), Some(label))
                if custom.status == Status::Unsupported && label.status == Status::Contradicted => {}
            (Some(custom), _) => return Step::Settled(custom),
            (None, Some(label)) if customary == Some(Convention::Total) => {
                return Step::Settled(self.conventions.review_total(&claimed, label.clone()));
            }
            (None, _) => {}
        }

        let decision = match labelled {
            Some(decision) if decision.is_supported() || leaf.list.is_none() => Some(decision),
            other => {
                leaf.list.and_then(|_| self.in_section(&claimed)).or(other).or_else(|| self.read_unlabelled(&claimed))
            }
        };
        decision.map_or_else(|| self.ask(leaf, &claimed, None, &fits), Step::Settled)
    }

    fn in_section(&self, claimed: &Claimed) -> Option<Decision> {
        let is_listed = |span: &Span| {
            spelling(span.of(self.document.text())) == spelling(&claimed.text)
                && !self.document.structure().is_struck(*span)
        };
        self.decided_by(
            Reading::Same,
            "the list under that heading",
            self.listed_under(claimed.key).into_iter().find(is_listed)?,
        )
    }

    fn in_place(&self, leaf: &Leaf, place: &Place, is_only_item: bool) -> Step {
        let mut claimed = Claimed::new(&leaf.naming.in_item, leaf.value, *self.document.locale());
        claimed.implied_year = self.implied_year(&claimed);
        let fits = self.fits(leaf);
        let decision = match place.unit {
            Unit::Record(record) if !is_row(&self.document.structure().records[record]) => {
                self.in_party(&claimed, record)
            }
            Unit::Record(record) => {
                self.binder.by_label(&claimed, &fits).or_else(|| self.in_row(&claimed, record, &fits))
            }
            Unit::Entry(_) => self.binder.by_label(&claimed, &fits).or_else(|| self.in_entry(leaf, &claimed, place)),
        };
        match decision {
            Some(decision) => Step::Settled(decision),
            None if is_only_item
                && fits.is_empty()
                && Stretch::new(self.document, place.span).locate(&claimed).is_none() =>
            {
                self.in_document(leaf)
            }
            None => self.ask(leaf, &claimed, Some(place), &fits),
        }
    }

    /// The year of a claimed date that lies within the source's own dates, or in their only year.
    fn implied_year(&self, claimed: &Claimed) -> Option<i16> {
        let day = claimed.mention.as_ref().filter(|mention| mention.kind() == Kind::Date)?.date()?.civil()?;
        let (first, last) = (*self.dated.get_or_init(|| {
            let days =
                || self.conventions.values(Kind::Date).flat_map(Mention::parts).filter_map(|date| date.date()?.civil());
            days().min().zip(days().max())
        }))?;
        let is_within = (first..=last).contains(&day) && last.year() - first.year() <= 1;
        (is_within || [first, last].iter().all(|end| end.year() == day.year())).then_some(day.year())
    }

    /// An item such as `{name, role}` for `Acme Ltd ("Landlord")`.
    fn in_party(&self, claimed: &Claimed, record: usize) -> Option<Decision> {
        let slot = self.fields.slots_of(record).first()?;
        if claimed.key.own.has_any("role type capacity") {
            let reading = Reading::of_match(Concepts::of(&claimed.text) == *slot.label);
            return self.decided_by(reading, "the party's label", slot.span).filter(|_| {
                reading == Reading::Same
                    || Concepts::of(&claimed.text).role().is_some()
                    || claimed.against(&slot.cells, false) == Reading::Same
            });
        }
        claimed
            .key
            .part
            .and_then(|_| self.decided_by(claimed.against(&slot.cells, true), &quote(&slot.name), slot.span))
    }

    /// What a row says of a field that has no column of its own.
    fn in_row(&self, claimed: &Claimed, record: usize, fits: &[Fit]) -> Option<Decision> {
        let (row, slots) = (&self.document.structure().records[record], self.fields.slots_of(record));
        let own = &claimed.key.own;
        if !fits.is_empty() {
            return None;
        }
        let is_name = own.has_any("name description item product title test")
            && row.subject.as_deref().is_some_and(|name| spelling(name) == spelling(&claimed.text));
        let is_in_sum = own.has_any("unit currency")
            && slots.iter().any(|slot| claimed.against(&slot.cells, true) == Reading::Same);
        let is_unkeyed =
            own.is_empty() && slots.iter().any(|slot| claimed.against(&slot.cells, false) == Reading::Same);
        if let [_, result] = slots
            && own.has_any("result value")
            && row.subject.as_deref() == Some(&row.cells[0].text)
        {
            return self.decided_by(claimed.against(&result.cells, false), "its row", row.span);
        }
        if is_name || is_in_sum || is_unkeyed {
            return self.decided_by(Reading::Same, "its row", row.span);
        }
        own.has_any("currency").then(|| self.read_unlabelled(claimed))?
    }

    fn in_entry(&self, leaf: &Leaf, claimed: &Claimed, place: &Place) -> Option<Decision> {
        let list = &self.outline.lists[self.outline.items[leaf.item?].list].naming.key;
        let entry = Stretch::new(self.document, place.span);
        let Some((reading, span)) = Shaped::new(&entry, place.anchor).read(claimed, list) else {
            return claimed.key.own.has_any("currency").then(|| self.read_unlabelled(claimed))?;
        };
        let is_doubted = reading == Reading::Same && self.objection(claimed.key, span).is_some();
        // Of two bare numbers that open an entry, either may be its count and the other its position.
        let next = self.document.words().term(self.document.words().within(span).end);
        let is_displaced =
            reading == Reading::Different && span.start == place.span.start && next == Some(&claimed.text);
        self.decided_by(reading, "its entry", span).filter(|_| !is_doubted && !is_displaced)
    }

    /// A table may give each item a column, headed by its first value: `{year: 2025, revenue: 150}`.
    fn in_column(&self, leaf: &Leaf, item: usize) -> Option<Decision> {
        let [first, second, ..] = self.outline.items[item].leaves[..] else { return None };
        let header = self.outline.leaves[first].value.to_string();
        if leaf.pointer == self.outline.leaves[first].pointer {
            let slot = self.fields.fits_in_column(&self.outline.leaves[second].naming.in_item, &header).first()?.slot;
            return Some(self.decided(
                Status::Supported,
                format!("a column is headed {}", quote(&slot.name)),
                slot.span,
            ));
        }
        let claimed = Claimed::new(&leaf.naming.in_item, leaf.value, *self.document.locale());
        self.binder.by_label(&claimed, &self.fields.fits_in_column(claimed.key, &header))
    }

    /// An item with no row, among others that have one, is made up. If none has, the source may word them all otherwise.
    fn unplaced(&self, leaf: &Leaf, siblings: &[usize]) -> Step {
        const SIBLINGS_TRIED: usize = 20;
        let is_in_table =
            |&item: &usize| self.place_of(Some(item)).is_some_and(|place| matches!(place.unit, Unit::Record(_)));
        let decision =
            Decision::new(Status::Unsupported, Tier::Match, 0.0, "no row or passage of the source matches this item");
        if siblings.iter().take(SIBLINGS_TRIED).any(is_in_table) {
            Step::Settled(decision)
        } else {
            self.ask_judge_only(leaf, Decision { status: Status::Uncertain, ..decision })
        }
    }

    /// A Tier 1 decision that cites `span`.
    pub fn decided(&self, status: Status, reason: String, span: Span) -> Decision {
        let confidence = if status == Status::Supported { 1.0 } else { 0.0 };
        Decision::new(status, Tier::Match, confidence, reason).citing([self.document.evidence(span)])
    }

    /// The decision that a reading of `span` makes, if it makes one. `holder` says what the span is part of.
    pub fn decided_by(&self, reading: Reading, holder: &str, span: Span) -> Option<Decision> {
        match reading {
            Reading::Same => Some(self.decided(Status::Supported, format!("{holder} has {}", self.quoted(span)), span)),
            Reading::Different => Some(self.decided(
                Status::Contradicted,
                format!("{holder} does not have that in this role: {}", self.quoted(span)),
                span,
            )),
            Reading::Open | Reading::Unrelated => None,
        }
    }

    pub fn quoted(&self, span: Span) -> String {
        quote(&span.of(self.document.text()).split_whitespace().take(20).collect::<Vec<_>>().join(" "))
    }
}

fn is_repeat(decision: &Decision) -> bool {
    decision.faults.iter().any(|fault| fault.code == FaultCode::Repeated)
}
