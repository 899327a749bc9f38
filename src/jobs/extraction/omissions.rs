//! What the source has and the data lacks: rows of an array, and values for fields left null.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::Omission;
use super::ask::objection;
use super::check::{Checker, Field};
use super::conventions::Convention;
use super::entries::{Entry, Shape};
use super::outline::List;
use super::places::Unit;
use super::shapes::{self, Shaped};
use super::unlabelled::is_named_by;
use crate::base::{Span, work};
use crate::document::layout::{CellKind, RecordKind, labels};
use crate::document::{Document, spelling};
use crate::field::claimed::{self, Claimed, Reading};
use crate::field::concepts::Concepts;
use crate::field::parts::Part;
use crate::field::{Cues, Key, Query, RowChoice};
use crate::text::{line_mark_length, quote};

/// How many values or tables one list item or array is compared with, beyond an exact look-up.
const MOST_COMPARED: usize = 50;

crate::word_sets!("words.txt": NOTHING);

impl Checker<'_> {
    /// Every omission: the nulls in order, then the arrays in order. If the work runs out first, every leaf is unchecked.
    pub(super) fn omissions(&self) -> Vec<Omission> {
        let given = LazyCell::new(|| self.given_places());
        let is_left = |unit: Unit| !given.contains(&self.units.span(unit).start);
        let nulls =
            self.outline.leaves.iter().filter(|leaf| leaf.is_empty() && leaf.list.is_none() && !work::is_spent());
        let mut omissions: Vec<Omission> = nulls.filter_map(|leaf| self.filled(&self.field(leaf))).collect();
        for list in self.outline.lists.iter().filter(|list| !list.is_partial && !work::is_spent()) {
            let reason = |span| format!("the source also has {}, which no item gives", self.quoted(span));
            let missing = self.missing_from(list, &is_left).into_iter();
            omissions.extend(missing.map(|span| self.omission(&list.pointer, reason(span), span)));
        }
        omissions
    }

    fn omission(&self, path: &str, reason: String, span: Span) -> Omission {
        Omission { path: path.to_owned(), reason, evidence: vec![self.document.evidence(span)] }
    }

    /// Where the rows start that the data gives. One may have gone into another array, or a field such as `shipping`.
    fn given_places(&self) -> FxHashSet<usize> {
        let places = (0..self.outline.items.len()).filter_map(|item| self.place_of(Some(item)));
        let fields = self.outline.leaves.iter().filter(|leaf| leaf.item.is_none() && !leaf.is_empty());
        let labelled = fields.filter_map(|leaf| Some(self.field(leaf).fits.first()?.slot.span.start));
        places.map(|place| self.units.span(place.unit).start).chain(labelled).collect()
    }

    /// The value that the source has for a null.
    fn filled(&self, field: &Field) -> Option<Omission> {
        let (key, text) = (field.claimed.key, self.document.text());
        let (holder, stated, span) = match (field.fits.first(), field.place) {
            (_, None) if field.leaf.item.is_some() => return None,
            (Some(fit), _) => {
                let stated = fit.stated(key).filter(|_| fit.is_sure())?;
                (format!("under \"{}\" the source", fit.slot.name), stated, fit.slot.span)
            }
            (None, Some(place)) => {
                let entry = self.units.entry(place.unit).map(|_| self.units.stretch(place.span))?;
                let span = Shaped::new(&entry, place.anchor).stated(key)?;
                ("its entry".to_owned(), span.of(text).to_owned(), span)
            }
            (None, None) => self.unlabelled_value(key)?,
        };
        let reason = format!("this is null, but {holder} has {}", quote(&stated));
        (!NOTHING.contains(&spelling(&stated))).then(|| self.omission(&field.leaf.pointer, reason, span))
    }

    /// What holds a key's value outside any label, that value, and where it is.
    fn unlabelled_value(&self, key: &Key) -> Option<(String, String, Span)> {
        let is_writers = key.role.is_some() || key.part.is_some_and(Part::is_contact);
        if let Some(mut margin) = self.margins(key).into_iter().find(|_| is_writers) {
            return Some((margin.name.to_owned(), margin.readings.swap_remove(0), margin.span));
        }
        let span = if key.own == Concepts::stems("currency") {
            self.currencies().first()?.0
        } else {
            self.date_at_top(key).map(|date| date.span).or_else(|| named_in_prose(self.document, key))?
        };
        Some(("the source".to_owned(), span.of(self.document.text()).to_owned(), span))
    }

    /// What an array lacks, of the rows for which `is_left` says that the data has them nowhere else.
    fn missing_from(&self, list: &List, is_left: &dyn Fn(Unit) -> bool) -> Vec<Span> {
        if !list.items.is_empty() {
            return self.missing_rows(list, is_left);
        }
        let listed = self.missing_scalars(list);
        if !listed.is_empty() || !list.scalars.is_empty() || list.parent.is_some() {
            return listed;
        }
        let is_meant = |&&row: &&usize| self.is_table_for(list, row) && is_left(Unit::Record(row));
        let rows = self.units.first_rows.iter().find(is_meant).map_or(&[][..], |&row| self.units.table_of(row));
        rows.iter().map(|&row| self.units.span(Unit::Record(row))).collect()
    }

    /// The rest of each table, and of each series of entries, that the array's items come from.
    fn missing_rows(&self, list: &List, is_left: &dyn Fn(Unit) -> bool) -> Vec<Span> {
        let mut taken = Vec::from_iter(list.items.iter().filter_map(|&item| Some(self.place_of(Some(item))?.unit)));
        taken.sort_unstable();
        let (records, scope) = (&self.document.structure().records, self.scope_of(list));
        let (mut series, mut tables) = (FxHashSet::from_iter(taken.iter().copied()), FxHashSet::default());
        let terms = (0..records.len().min(MOST_COMPARED)).filter(|&at| records[at].kind == RecordKind::Definition);
        let parties = terms.filter(|&at| labels::is_party(&records[at].cells[0].label)).map(Unit::Record);
        for &unit in &taken {
            match unit {
                Unit::Record(record) if !self.units.is_row(record) => series.extend(parties.clone()),
                Unit::Record(row) if tables.insert(records[row].group) => series.extend(self.rows_like(row, scope)),
                Unit::Record(_) => {}
                Unit::Entry(entry) => {
                    let entries = self.units.entries();
                    let mut add = |other: usize| {
                        !series.contains(&Unit::Entry(other))
                            && is_like(self.document, &entries[entry], &entries[other])
                            && series.insert(Unit::Entry(other))
                    };
                    (0..entry).rev().all(&mut add);
                    (entry + 1..entries.len()).all(&mut add);
                }
            }
        }
        let missing = series.into_iter().filter(|unit| taken.binary_search(unit).is_err() && is_left(*unit));
        let mut spans: Vec<Span> = missing.map(|unit| self.units.span(unit)).collect();
        spans.retain(|span| scope.is_none_or(|scope| scope.contains(*span)));
        spans.sort_unstable();
        spans
    }

    /// The rows of a record's table within `scope`. A row with one cell is a subheading, and one with none is struck out.
    fn rows_like(&self, record: usize, scope: Option<Span>) -> impl Iterator<Item = Unit> {
        let (records, rows) = (&self.document.structure().records, self.units.table_of(record));
        let starting = |offset: usize| rows.partition_point(|&row| records[row].span.start < offset);
        let filled = |row: usize| records[row].cells.iter().filter(|cell| cell.kind == CellKind::Text).take(2).count();
        let rows = scope.map_or(rows, |scope| &rows[starting(scope.start)..starting(scope.end)]);
        rows.iter().copied().filter(move |&row| filled(row) >= filled(record)).map(Unit::Record)
    }

    /// The items of the labelled list, the section or the bullet points that an array of scalars stands for.
    fn listed_for(&self, list: &List) -> Vec<Span> {
        let (text, place) = (self.document.text(), self.place_of(list.parent));
        let fit = self.fits(&list.naming, place).into_iter().next().filter(|fit| fit.is_sure() && !fit.is_whole);
        match (fit, place) {
            (_, None) if list.parent.is_some() => Vec::new(),
            (Some(fit), _) => {
                let cells =
                    fit.slot.cells.iter().filter(|cell| cell.is_asserted() && !NOTHING.contains(&spelling(&cell.text)));
                cells.flat_map(|cell| claimed::list_items(text, cell.span)).collect()
            }
            (None, Some(place)) => {
                let lines =
                    place.span.of(text).lines().skip(1).filter(|_| shapes::lists_bullets(&list.naming.in_item.key));
                lines.filter_map(|line| Some(Span::within(text, line[line_mark_length(line)?..].trim()))).collect()
            }
            (None, None) => self.listed_under(&list.naming.whole.key),
        }
    }

    fn missing_scalars(&self, list: &List) -> Vec<Span> {
        // Under "Parties" a contract has a preamble, which its commas do not make a list.
        if Convention::of(&list.naming.whole.key) == Some(Convention::Party) && !list.scalars.is_empty() {
            return Vec::new();
        }
        let given: Vec<_> = self.claims_of(&list.scalars).into_iter().map(|own| (own, spelling(&own.text))).collect();
        let spellings: FxHashSet<&str> = given.iter().map(|(_, own)| own.as_str()).collect();
        let (found, mut missing): (Vec<_>, Vec<_>) = self.listed_for(list).into_iter().partition(|span| {
            let (words, stated) = (span.of(self.document.text()), spelling(span.of(self.document.text())));
            let overlaps = |(claimed, own): &(&Claimed, String)| {
                own.contains(&stated)
                    || stated.contains(own) && claimed.text.len() > 2
                    || claimed.against_line(words, false) == Reading::Same
            };
            spellings.contains(&*stated) || given.iter().take(MOST_COMPARED).any(overlaps)
        });
        // If the array has none of them, it is not this list that it stands for.
        missing.retain(|span| (given.is_empty() || !found.is_empty()) && !self.document.structure().is_struck(*span));
        missing
    }

    /// Whether an empty array stands for a row's table: by its title, by the schema's columns, or as the list of items.
    fn is_table_for(&self, list: &List, row: usize) -> bool {
        let (structure, own) = (self.document.structure(), &list.naming.whole.key.own);
        let (record, is_named) = (&structure.records[row], |title: &str| is_named_by(&list.naming.whole.key, title));
        let fits = |column: &&&str| !self.fields.fits_in(&Key::new(&[column], &[]), &[row], RowChoice::Made).is_empty();
        let is_of_items = own.has_any("item line product")
            && self.fields.slots_of(row).iter().any(|slot| slot.label.has_any("quantity price amount"));
        let is_titled = is_named(&record.context)
            || structure.headings_at(record.span.start).next().is_some_and(|heading| is_named(&heading.text));
        (record.kind == RecordKind::Row || !record.context.is_empty())
            && (is_titled || is_of_items || list.columns.iter().filter(fits).count() * 2 > list.columns.len().max(2))
    }
}

/// A value of the key's kind that a sentence asserts with all of the key's words.
fn named_in_prose(document: &Document<'_>, key: &Key) -> Option<Span> {
    let (kind, cues) = (key.kind()?, Cues::new(key, &[]));
    let passages = Query { document, cues: &cues, mentions: &[] }.about_key("").into_iter();
    passages.filter(|&at| document.record(at).is_none() && cues.are_in(document, at)).find_map(|passage| {
        let mut values = document.values(passage).iter().filter(|stated| stated.kind() == kind);
        let span = values.find(|stated| cues.naming(document, passage, stated.span).is_complete)?.span;
        let value = span.of(document.text()).into();
        objection(document, &Claimed::new(key, &value, *document.locale()), span, |_| true).is_none().then_some(span)
    })
}

/// Whether another entry is of the same series as one that the data gives.
fn is_like(document: &Document<'_>, given: &Entry, other: &Entry) -> bool {
    let (text, words) = (document.text(), document.words());
    let opening = |entry: &Entry| words.term(words.within(entry.span).next()?);
    let ends_name = |c: char| c.is_numeric() || matches!(c, ':' | '$' | '€' | '£' | '(');
    let name = other.span.of(text).split(ends_name).next().unwrap_or_default();
    let is_priced =
        |entry: &Entry| entry.span.of(text).rsplit(' ').take(2).any(|word| word.contains(['.', ',', '$', '€', '£']));
    let is_line =
        || !labels::is_sum(name.trim()) && !labels::ends_like_sum(name) && (is_priced(other) || !is_priced(given));
    let is_in_series = match given.shape {
        Shape::Plain => false,
        Shape::Dated => given.section > 0 || given.block == other.block,
        Shape::Form => opening(given) == opening(other),
        Shape::Bulleted => given.block == other.block,
        Shape::Figures => given.block == other.block && is_line(),
    };
    is_in_series && given.shape == other.shape && given.section == other.section
}
