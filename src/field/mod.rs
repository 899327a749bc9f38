//! Fields: what a key means, where a source could give its value, and whether a value there agrees.

mod agree;
mod amounts;
mod aspect;
pub mod bill;
pub mod claimed;
pub mod concepts;
pub mod contrasts;
mod cues;
mod fit;
mod key;
mod labels;
pub mod lexicon;
mod locate;
mod node;
pub mod parts;
mod slots;
mod subject;
pub mod unit;
mod vicinity;
mod weigh;

use std::cell::{OnceCell, RefCell};

pub use self::agree::{agree, drops_limit, is_stated};
pub use self::aspect::{Aspect, naming_concepts};
pub use self::claimed::Claimed;
use self::concepts::Concepts;
pub use self::cues::{Cues, Naming};
pub use self::fit::{Fit, RowChoice};
pub use self::key::Key;
pub use self::labels::Labels;
pub use self::locate::{Query, Scope, locate};
pub use self::node::{Node, is_blank, text_of};
pub use self::slots::Slot;
use self::slots::Slots;
pub use self::vicinity::{Near, Vicinity};
pub use self::weigh::{Candidate, Signals, Weighing, weigh};
use crate::document::{Document, spelling};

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

    /// The slots that fit a key among the records about a subject, the best first.
    pub fn fits_about(&self, key: &Key, subject: &str) -> Vec<Fit<'_, 'd>> {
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
            let owner = fit.slot.context.role().or(fit.slot.label.role());
            owner.is_none_or(|owner| key.role.is_some() || Some(owner) == role)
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
}

fn ranked<'s, 'd>(fits: impl Iterator<Item = Fit<'s, 'd>>) -> Vec<Fit<'s, 'd>> {
    let mut fits: Vec<Fit> = fits.collect();
    fits.sort_by_key(|fit| fit.cost);
    fits
}
