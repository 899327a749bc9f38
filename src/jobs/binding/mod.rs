//! Whether a source gives a value for a key, and for the right subject. This is the policy of entities and extraction.
//!
//! That the value occurs somewhere proves little. Tier 1 confirms only what the layout binds, and rejects numbers and
//! dates that are absent; a value in prose goes to the model as a sentence.

mod hypothesis;
mod labelled;
mod premise;
mod prose;

#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;

pub use self::prose::{Binding, PRESENT, has_absent_number};
use super::Context;
use crate::base::{Decision, FaultCode, Span, Status, Tier, work};
use crate::document::Document;
use crate::document::names::{self, NameMatch};
use crate::field::{Cues, Fields, Key};

/// What a property is said of.
pub struct Subject<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where the source names it, in order.
    pub mentions: Rc<[Span]>,
}

/// What sort of thing a key is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// An attribute of an entity.
    Attribute,
    /// The predicate of a relation.
    Predicate,
    /// A slot of a form. It has no tense, so a plan or an order fills it too.
    Slot,
}

/// What a value is called. All the values under one key share it.
pub struct Property<'a> {
    /// What its key means.
    pub key: Key,
    /// The keys that lead to it, outermost first, without array indices.
    pub path: Vec<&'a str>,
    title: Option<&'a str>,
    sort: Sort,
    cues: OnceCell<Cues>,
}

impl<'a> Property<'a> {
    /// `title` is what a schema calls it, if that says more than its key.
    pub fn new(sort: Sort, key: Key, path: &[&'a str], title: Option<&'a str>) -> Self {
        Self { key, path: path.to_vec(), title, sort, cues: OnceCell::new() }
    }
}

/// Binds properties in one document.
pub struct Binder<'a> {
    /// The source.
    pub document: &'a Document<'a>,
    /// Its labelled values.
    pub fields: Fields<'a>,
    /// The request's options and tiers.
    pub cx: &'a Context<'a>,
}

impl<'a> Binder<'a> {
    /// Prepares to bind in `document`.
    pub fn new(document: &'a Document<'a>, cx: &'a Context<'a>) -> Self {
        Self { document, fields: Fields::new(document), cx }
    }

    /// What the source has for a name, if that counts as the name.
    pub fn named(&self, name: &str) -> Option<NameMatch> {
        names::locate(self.document, name).filter(|found| found.is_accepted(self.cx.options.exact_match_threshold))
    }

    /// The decision on any item, if none can be looked for.
    pub fn unchecked(&self) -> Option<Decision> {
        let is_empty = self.document.words().is_empty().then_some("the source is empty");
        is_empty.or(work::is_spent().then_some(work::SPENT)).map(Decision::unchecked)
    }
}

/// A decision of Tier 1 that is sure of its support, or has none.
pub fn decided(status: Status, reason: impl Into<String>) -> Decision {
    Decision::new(status, Tier::Match, f64::from(status == Status::Supported), reason)
}

/// Tier 1's finding that the source does not give an item.
pub fn refused(code: FaultCode, reason: impl Into<String>) -> Decision {
    decided(Status::Unsupported, reason).blaming(code, None)
}
