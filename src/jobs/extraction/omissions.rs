//! What the source has and the data lacks: rows of an array, and values for fields left null.

use rustc_hash::FxHashSet;

use super::Omission;
use super::check::Checker;
use super::conventions::Convention;
use super::entries::{Entry, Shape};
use super::outline::{Leaf, List};
use super::places::{Placing, Unit, is_row};
use super::shapes::{self, Shaped};
use super::stretch::Stretch;
use crate::base::{Span, work};
use crate::document::layout::{CellKind, RecordKind, labels};
use crate::document::spelling;
use crate::field::claimed::{self, Claimed, Reading};
use crate::field::concepts::Concepts;
use crate::field::parts::Part;
use crate::field::{Cues, Query};
use crate::field::{Key, RowChoice};
use crate::text::{line_mark_length, quote};

/// How many values or tables one list item or array is compared with, beyond an exact look-up.
const MOST_COMPARED: usize = 50;

crate::word_sets!("words.txt": NOTHING);

impl Checker<'_> {
    /// Every omission: the nulls in order, then the arrays in order. If the work runs out first, every leaf is unchecked.
    pub(super) fn omissions(&self) -> Vec<Omission> {
        let nulls =
            self.outline.leaves.iter().filter(|leaf| leaf.is_empty() && leaf.list.is_none() && !work::is_spent());
        let lists = self.outline.lists.iter().filter(|list| !list.is_partial && !work::is_spent());
        nulls.filter_map(|leaf| self.filled(leaf)).chain(lists.flat_map(|list| self.missing_from(list))).collect()
    }

    fn omission(&self, path: &str, reason: String, span: Span) -> Omission {
        Omission { path: path.to_owned(), reason, evidence: vec![self.document.evidence(span)] }
    }

    /// The value that the source has for a null.
    fn filled(&self, leaf: &Leaf) -> Option<Omission> {
        let place = self.place_of(leaf.item);
        if leaf.item.is_some() && place.is_none() {
            return None;
        }
        let key = if place.is_some() { &leaf.naming.in_item } else { &leaf.naming.key };
        let fits = self.fits(leaf);
        let (holder, stated, span) = match (fits.first(), place) {
            (Some(fit), _) => (
                format!("under \"{}\" the source", fit.slot.name),
                fit.stated(key).filter(|_| fit.is_sure())?,
                fit.slot.span,
            ),
            (None, Some(place)) if matches!(place.unit, Unit::Entry(_)) => {
                let span = Shaped::new(&Stretch::new(self.document, place.span), place.anchor).stated(key)?;
                ("its entry".to_owned(), span.of(self.document.text()).to_owned(), span)
            }
            (None, Some(_)) => return None,
            (None, None) => self.unlabelled_value(key)?,
        };
        let reason = format!("this is null, but {holder} has {}", quote(&stated));
        (!NOTHING.contains(&spelling(&stated))).then(|| self.omission(&leaf.pointer, reason, span))
    }

    /// What holds a key's value outside any label, that value, and where it is.
    fn unlabelled_value(&self, key: &Key) -> Option<(String, String, Span)> {
        if let Some(mut margin) = self
            .margins(key)
            .into_iter()
            .next()
            .filter(|_| key.role.is_some() || key.part.is_some_and(Part::is_contact))
        {
            return Some((margin.name.to_owned(), margin.readings.swap_remove(0), margin.span));
        }
        let currency = || self.currencies().first().map(|(span, _)| *span);
        let in_prose = || {
            let (document, kind, cues) = (self.document, key.kind()?, Cues::new(key, &[]));
            let passages = Query { document, cues: &cues, mentions: &[] }.about_key("").into_iter();
            passages.filter(|&at| document.record(at).is_none() && cues.are_in(document, at)).find_map(|passage| {
                let mut values =
                    document.values(passage).iter().filter(|stated| stated.kind() == kind).map(|stated| stated.span);
                values
                    .find(|&span| cues.naming(document, passage, span).is_complete)
                    .filter(|&span| self.objection(key, span).is_none())
            })
        };
        let span = if key.own == Concepts::stems("currency") {
            currency()
        } else {
            self.date_at_top(key).map(|date| date.span).or_else(in_prose)
        }?;
        Some(("the source".to_owned(), span.of(self.document.text()).to_owned(), span))
    }

    fn missing_from(&self, list: &List) -> Vec<Omission> {
        let mut spans = if list.items.is_empty() { self.missing_scalars(list) } else { self.missing_rows(list) };
        if list.items.is_empty() && list.scalars.is_empty() && spans.is_empty() && list.parent.is_none() {
            spans = self.table_for(list).iter().map(|&row| self.units.span(Unit::Record(row))).collect();
        }
        let omission = |span: Span| {
            self.omission(
                &list.pointer,
                format!("the source also has {}, which no item gives", self.quoted(span)),
                span,
            )
        };
        spans.into_iter().map(omission).collect()
    }

    /// The rest of each table, and of each series of entries, that the array's items come from.
    fn missing_rows(&self, list: &List) -> Vec<Span> {
        let placed = |&item: &usize| if let Placing::At(place) = self.placings[item] { Some(place.unit) } else { None };
        let mut taken: Vec<Unit> = list.items.iter().filter_map(placed).collect();
        taken.sort_unstable();
        let mut seen: FxHashSet<Unit> = taken.iter().copied().collect();
        let mut tables = FxHashSet::default();
        let mut missing = Vec::new();
        let scope = self.scope_of(list);
        for unit in taken {
            match unit {
                Unit::Record(record) if !is_row(&self.document.structure().records[record]) => {
                    missing.extend(self.parties().filter(|party| seen.insert(*party)))
                }
                Unit::Record(record) => {
                    missing.extend(self.rows_like(record, scope, &mut tables).filter(|row| seen.insert(*row)))
                }
                Unit::Entry(entry) => {
                    let entries = self.units.entries();
                    let mut is_next = |other: &usize| {
                        self.is_like(&entries[entry], &entries[*other]) && seen.insert(Unit::Entry(*other))
                    };
                    missing.extend((0..entry).rev().take_while(&mut is_next).map(Unit::Entry));
                    missing.extend((entry + 1..entries.len()).take_while(&mut is_next).map(Unit::Entry));
                }
            }
        }
        let mut spans: Vec<Span> = missing
            .into_iter()
            .filter(|unit| !self.is_accounted_for(*unit))
            .map(|unit| self.units.span(unit))
            .collect();
        spans.retain(|span| scope.is_none_or(|scope| scope.contains(*span)));
        spans.sort_unstable();
        spans
    }

    /// The rows of a record's table, once for each table, that have a figure wherever it has its last.
    fn rows_like(
        &self,
        record: usize,
        scope: Option<Span>,
        tables: &mut FxHashSet<usize>,
    ) -> impl Iterator<Item = Unit> + use<'_> {
        let records = &self.document.structure().records;
        let rows = if tables.insert(records[record].group) { self.units.table_of(record) } else { &[] };
        let from = scope.map_or(0, |scope| rows.partition_point(|&row| records[row].span.start < scope.start));
        let in_scope =
            rows[from..].iter().take_while(move |&&row| scope.is_none_or(|scope| records[row].span.start < scope.end));
        let filled = |row: usize| records[row].cells.iter().filter(|cell| cell.kind == CellKind::Text).count();
        // A row with one cell is a subheading, and one with none is struck out.
        let fewest = filled(record).min(2);
        in_scope.filter(move |&&row| filled(row) >= fewest).map(|&row| Unit::Record(row))
    }

    /// The parties that a contract defines.
    fn parties(&self) -> impl Iterator<Item = Unit> + use<'_> {
        let records = self.document.structure().records.iter().enumerate().take(MOST_COMPARED);
        records
            .filter(|(_, record)| record.kind == RecordKind::Definition && labels::is_party(&record.cells[0].label))
            .map(|(index, _)| Unit::Record(index))
    }

    /// The bullet points of an entry.
    fn bullets_in(&self, span: Span) -> Vec<Span> {
        let mut start = span.start;
        let bullet = |line: &str| {
            let whole = Span::new(start, start + line.len());
            start = whole.end;
            line_mark_length(line)
                .filter(|_| whole.start > span.start)
                .map(|mark| Span::new(whole.start + mark, whole.end).trim(self.document.text()))
        };
        span.of(self.document.text()).split_inclusive('\n').filter_map(bullet).collect()
    }

    fn is_like(&self, given: &Entry, other: &Entry) -> bool {
        let opening = |entry: &Entry| {
            self.document.words().within(entry.span).next().and_then(|first| self.document.words().term(first))
        };
        let name = other
            .span
            .of(self.document.text())
            .split(|c: char| c.is_numeric() || matches!(c, ':' | '$' | '€' | '£' | '('))
            .next()
            .unwrap_or_default();
        let ending = |entry: &Entry| {
            entry.span.of(self.document.text()).rsplit(' ').take(2).any(|word| word.contains(['.', ',', '$', '€', '£']))
        };
        given.shape == other.shape
            && given.section == other.section
            && match given.shape {
                Shape::Plain => false,
                Shape::Dated => given.section > 0 || given.block == other.block,
                Shape::Form => opening(given) == opening(other),
                Shape::Bulleted => given.block == other.block,
                Shape::Figures => {
                    given.block == other.block
                        && !labels::is_sum(name.trim())
                        && !labels::ends_like_sum(name)
                        && (ending(other) || !ending(given))
                }
            }
    }

    /// A row may have gone into another array, or into a field of its own such as `shipping`.
    fn is_accounted_for(&self, unit: Unit) -> bool {
        let accounted = self.accounted_for.get_or_init(|| {
            let placed = (0..self.placings.len())
                .filter_map(|item| self.place_of(Some(item)))
                .map(|place| self.units.span(place.unit).start);
            let fields = self.outline.leaves.iter().filter(|leaf| leaf.item.is_none() && !leaf.is_empty());
            placed.chain(fields.filter_map(|leaf| self.fits(leaf).first().map(|fit| fit.slot.span.start))).collect()
        });
        accounted.contains(&self.units.span(unit).start)
    }

    /// The items of the labelled list or section that an array of scalars stands for, which it lacks.
    fn missing_scalars(&self, list: &List) -> Vec<Span> {
        let (text, place) = (self.document.text(), self.place_of(list.parent));
        let fits = match place {
            Some(place) => self.fields.fits_in(&list.naming.in_item, &self.units.records_in(&place), RowChoice::Made),
            None if list.parent.is_some() => return Vec::new(),
            None => self.fields.fits(&list.naming.key),
        };
        // Under "Parties" a contract has a preamble, which its commas do not make a list.
        if Convention::of(&list.naming.key) == Some(Convention::Party) && !list.scalars.is_empty() {
            return Vec::new();
        }
        let labelled = fits.first().filter(|fit| fit.is_sure() && !fit.is_whole).map(|fit| {
            let cells =
                fit.slot.cells.iter().filter(|cell| cell.is_asserted() && !NOTHING.contains(&spelling(&cell.text)));
            cells.flat_map(|cell| claimed::list_items(text, cell.span)).collect::<Vec<_>>()
        });
        let listed = labelled.unwrap_or_else(|| match place {
            Some(place) if shapes::lists_bullets(&list.naming.in_item) => self.bullets_in(place.span),
            Some(_) => Vec::new(),
            None => self.listed_under(&list.naming.key),
        });
        let values = list.scalars.iter().map(|&leaf| &self.outline.leaves[leaf]).filter(|leaf| !leaf.is_empty());
        let given: Vec<Claimed> =
            values.map(|leaf| Claimed::new(&leaf.naming.key, leaf.value, *self.document.locale())).collect();
        let spellings: FxHashSet<String> = given.iter().map(|claimed| spelling(&claimed.text)).collect();
        let is_given = |span: &Span| {
            let words = span.of(text);
            let overlaps = |claimed: &Claimed| {
                spelling(&claimed.text).contains(&spelling(words))
                    || claimed.against_line(words, false) == Reading::Same
                    || spelling(words).contains(&spelling(&claimed.text)) && claimed.text.len() > 2
            };
            spellings.contains(&spelling(words)) || given.iter().take(MOST_COMPARED).any(overlaps)
        };
        // If the array has none of them, it is not this list that it stands for.
        let is_this_list = given.is_empty() || listed.iter().any(is_given);
        listed
            .into_iter()
            .filter(|span| is_this_list && !is_given(span) && !self.document.structure().is_struck(*span))
            .collect()
    }

    /// The table that an empty array stands for: by its title, by the schema's columns, or as the one list of items.
    fn table_for(&self, list: &List) -> &[usize] {
        let (structure, own) = (self.document.structure(), &list.naming.key.own);
        let is_named = |title: &str| !own.is_empty() && own.iter().all(|concept| Concepts::of(title).has(concept));
        let is_meant = |&row: &usize| {
            let record = &structure.records[row];
            let fitting = list
                .columns
                .iter()
                .filter(|column| !self.fields.fits_in(&Key::new(&[column], &[]), &[row], RowChoice::Made).is_empty());
            let is_of_items = own.has_any("item line product")
                && self.fields.slots_of(row).iter().any(|slot| slot.label.has_any("quantity price amount"));
            let is_titled = is_named(&record.context)
                || structure.headings_at(record.span.start).next().is_some_and(|heading| is_named(&heading.text));
            let is_table = record.kind == RecordKind::Row || !record.context.is_empty();
            is_table
                && (is_titled || is_of_items || fitting.count() * 2 > list.columns.len().max(2))
                && !self.is_accounted_for(Unit::Record(row))
        };
        self.units.first_rows.iter().copied().find(is_meant).map_or(&[], |row| self.units.table_of(row))
    }
}
