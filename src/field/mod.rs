//! Tier 1 for one value: finding its key among the labels of a source, and comparing what stands there.
//!
//! Labels compete. Only those that fit the key best are read, so a value under a lesser label is never support.

pub mod agree;
mod amounts;
pub mod concepts;
mod fit;
mod key;
pub mod parts;
mod slots;
mod subject;

#[cfg(test)]
mod tests;

use std::cell::{OnceCell, RefCell};

use self::agree::{Claimed, Reading};
use self::concepts::Concepts;
pub use self::fit::{Fit, RowChoice};
pub use self::key::Key;
pub use self::slots::Slot;
use self::slots::Slots;
use crate::base::{Decision, Status, Tier};
use crate::document::layout::Cell;
use crate::document::{Document, spelling};
use crate::guard::{self, Qualifier};
use crate::jobs::binding::Property;
use crate::text::{quote, terms};

/// The labelled values of one document.
pub struct Fields<'d> {
    document: &'d Document<'d>,
    slots: OnceCell<Slots<'d>>,
    /// The last subject and its records, since its properties are asked for one after another.
    subject: RefCell<(String, Vec<usize>)>,
}

impl<'d> Fields<'d> {
    /// Prepares to bind values in `document`. Nothing is indexed until the first one.
    pub fn new(document: &'d Document<'d>) -> Self {
        Self { document, slots: OnceCell::new(), subject: RefCell::default() }
    }

    /// The decision on a value, or none if the layout does not settle it.
    pub fn bind(&self, property: &Property) -> Option<Decision> {
        if self.document.structure().records.is_empty() {
            return None;
        }
        let key = Key::new(property.path, property.title.as_slice());
        let fits = match property.subject {
            Some(subject) => self.fits_about(&key, subject.name),
            None => self.fits(&key),
        };
        self.decide(&Claimed::new(&key, property.value, *self.document.locale()), &fits)
    }

    /// The slots anywhere in the document that fit a key, the best first.
    pub fn fits(&self, key: &Key) -> Vec<Fit<'_, 'd>> {
        ranked(self.slots().candidates(key).filter_map(|slot| fit::fit(key, slot, RowChoice::Open)))
    }

    /// The same among some records only.
    pub fn fits_in(&self, key: &Key, records: &[usize], rows: RowChoice) -> Vec<Fit<'_, 'd>> {
        ranked(records.iter().flat_map(|&record| self.slots_of(record)).filter_map(|slot| fit::fit(key, slot, rows)))
    }

    /// The slots of one record.
    pub fn slots_of(&self, record: usize) -> &[Slot<'d>] {
        self.slots().of_record(record)
    }

    fn slots(&self) -> &Slots<'d> {
        self.slots.get_or_init(|| Slots::new(self.document))
    }

    fn fits_about(&self, key: &Key, subject: &str) -> Vec<Fit<'_, 'd>> {
        let mut known = self.subject.borrow_mut();
        if known.0 != subject {
            *known = (subject.to_owned(), subject::records_about(self.document, subject));
        }
        let records = &self.document.structure().records;
        let is_own =
            |record: usize| records[record].subject.as_deref().is_some_and(|name| spelling(name) == spelling(subject));
        let of_record = |&record: &usize| {
            self.fits_in(key, &[record], if is_own(record) { RowChoice::Made } else { RowChoice::Open })
        };
        // Under a subject's title, "Bill to: Phone" is someone else's, unless the subject is who is billed.
        let role = known.1.first().and_then(|&first| self.slots_of(first).first()?.label.role());
        let is_subjects = |fit: &Fit| {
            fit.slot
                .context
                .role()
                .or(fit.slot.label.role())
                .is_none_or(|owner| key.role.is_some() || Some(owner) == role)
        };
        let fits = ranked(known.1.iter().flat_map(of_record).filter(is_subjects));
        if fits.is_empty() { self.fits_in_column(key, subject) } else { fits }
    }

    /// A table that compares subjects gives each a column, and each key a row.
    pub fn fits_in_column(&self, key: &Key, subject: &str) -> Vec<Fit<'_, 'd>> {
        let in_column = Key { above: key.above.clone().with(&Concepts::of(subject)), ..key.clone() };
        let is_in_column = |fit: &Fit| fit.slot.row.is_some() && spelling(&fit.slot.name) == spelling(subject);
        self.fits(&in_column).into_iter().filter(is_in_column).collect()
    }

    /// What the best of the fitting slots say of a value, or none if they do not settle it.
    pub fn decide(&self, claimed: &Claimed, fits: &[Fit]) -> Option<Decision> {
        for equals in fits.chunk_by(|a, b| a.cost == b.cost) {
            let readings =
                equals.iter().rev().map(|fit| (claimed.against(fit.slot.cells_for(&claimed.text), fit.is_whole), fit));
            let (reading, fit) = readings.max_by_key(|(reading, _)| *reading)?;
            let status = match reading {
                Reading::Same if self.is_qualified(claimed, fit.slot) => return None,
                Reading::Same => Status::Supported,
                Reading::Different if fit.is_sure() && self.is_conflict(claimed) => Status::Contradicted,
                _ if fit.is_sure() && equals.iter().all(|fit| fit.slot.is_blank()) => Status::Unsupported,
                Reading::Unrelated => continue,
                Reading::Different | Reading::Open => return None,
            };
            return Some(self.decision(status, fit.slot, fit.slot.cells_for(&claimed.text)));
        }
        None
    }

    /// Other words may be another name for the same thing, unless the source uses the claimed ones elsewhere.
    fn is_conflict(&self, claimed: &Claimed) -> bool {
        !claimed.value.is_string()
            || claimed.text.contains(char::is_numeric)
            || claimed.key.own.has_any("currenc countri email")
            || terms(&claimed.text).iter().all(|term| self.document.words().contains(term))
    }

    /// "Fee: $50 if paid late" does not give a fee of $50, nor "Status: Paid?" a status.
    fn is_qualified(&self, claimed: &Claimed, slot: &Slot) -> bool {
        const FEWEST_WORDS: usize = 3;
        let [cell] = &*slot.cells else { return false };
        if cell.text.trim_end_matches(')').ends_with('?') && !claimed.text.contains('?') {
            return true;
        }
        let is_worded = !claimed.value.is_boolean() && terms(&cell.text).len() >= FEWEST_WORDS;
        if !is_worded && !cell.text.contains('(') || spelling(&cell.text) == spelling(&claimed.text) {
            return false;
        }
        let focus = self.document.words().within(cell.span).next().map(|first| self.document.words().span(first));
        let tense = if claimed.key.mentions("current") { "current " } else { "" };
        let claim = format!("{tense}{} {}", slot.name, claimed.text);
        let objection = focus.and_then(|focus| guard::objection(self.document, focus, &claim));
        objection.is_some_and(|objection| match objection.qualifier {
            Qualifier::Negated | Qualifier::Conditional | Qualifier::Disowned | Qualifier::Hedged => is_worded,
            qualifier => qualifier == Qualifier::Remarked,
        })
    }

    fn decision(&self, status: Status, slot: &Slot, cells: &[Cell]) -> Decision {
        let asserted = cells.iter().filter(|cell| cell.is_asserted()).map(|cell| cell.text.as_str());
        let stated = quote(&asserted.collect::<Vec<_>>().join(", "));
        let name = if slot.name.is_empty() { "the tick boxes" } else { &slot.name };
        let (confidence, reason) = match status {
            Status::Supported => (1.0, format!("under \"{name}\" the source has {stated}")),
            Status::Contradicted if !slot.is_blank() => {
                (0.0, format!("under \"{name}\" the source has {stated} instead"))
            }
            _ => (0.0, format!("the source leaves \"{name}\" blank")),
        };
        Decision::new(status, Tier::Match, confidence, reason)
            .citing(slot.spans_for(cells).into_iter().map(|span| self.document.evidence(span)))
    }
}

fn ranked<'s, 'd>(fits: impl Iterator<Item = Fit<'s, 'd>>) -> Vec<Fit<'s, 'd>> {
    let mut fits: Vec<Fit> = fits.collect();
    fits.sort_by_key(|fit| fit.cost);
    fits
}
