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

pub use self::prose::{Binding, has_absent_number};
use super::Context;
use crate::base::Span;
use crate::document::Document;
use crate::field::Fields;
pub use prose::PRESENT;

/// What a property is said of.
pub struct Subject<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where the source names it, in order.
    pub mentions: Vec<Span>,
}

/// The role of one scalar value.
pub struct Property<'a> {
    /// What it is said of, if that has a name.
    pub subject: Option<&'a Subject<'a>>,
    /// The keys that lead to it, outermost first, without array indices.
    pub path: &'a [&'a str],
    /// What a schema calls it.
    pub title: Option<&'a str>,
    /// It fills a slot of a form, so a plan or an order gives it too.
    pub is_tenseless: bool,
    /// Its key is known to be a predicate.
    pub is_relation: bool,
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
}
