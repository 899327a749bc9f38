//! Whether a source gives a value for a key, and for the right subject. Entities and extraction both bind here.
//!
//! That the value occurs somewhere proves little. Tier 1 confirms only what the layout binds, and rejects numbers and
//! dates that are absent; a value in prose goes to the model as a sentence.

mod hypothesis;
mod misreading;
mod occurrence;
mod ownership;
mod premise;
mod prose;
mod relations;

pub(crate) use occurrence::has_absent_number;
use serde_json::Value;

use crate::base::{Decision, Span};
use crate::cascade::Step;
use crate::document::Document;
use crate::field::Fields;
use crate::guard::Objection;
use crate::jobs::Options;

/// What a property is said of.
pub struct Subject<'a> {
    /// Its name.
    pub name: &'a str,
    /// Where the source names it, in order.
    pub mentions: Vec<Span>,
}

/// One scalar value in its role.
pub struct Property<'a> {
    /// What it is said of, if that has a name.
    pub subject: Option<&'a Subject<'a>>,
    /// The keys that lead to it, outermost first, without array indices.
    pub path: &'a [&'a str],
    /// What a schema calls it.
    pub title: Option<&'a str>,
    /// A string, number or boolean.
    pub value: &'a Value,
}

/// What a caller that has read the layout knows about a property.
pub struct Hints<'a> {
    /// Where the value stands in what could be its role. If there are none, it is looked for.
    pub places: &'a [Span],
    /// Whether an objection to the evidence does not touch this property.
    pub waives: &'a dyn Fn(&Objection) -> bool,
}

/// Binds properties in one document.
pub struct Binder<'a> {
    document: &'a Document<'a>,
    options: &'a Options,
    fields: Fields<'a>,
}

impl<'a> Binder<'a> {
    /// Prepares to bind in `document`.
    pub fn new(document: &'a Document<'a>, options: &'a Options) -> Self {
        Self { document, options, fields: Fields::new(document) }
    }

    /// The document's labelled values.
    pub(crate) fn fields(&self) -> &Fields<'a> {
        &self.fields
    }

    /// Tier 1 for one property. [`crate::cascade::Cascade::settle`] takes the steps on from there.
    pub fn bind(&self, property: &Property<'_>) -> Step {
        let in_prose = || self.bind_in_prose(property, &Hints { places: &[], waives: &|_| false });
        self.fields.bind(property).map_or_else(in_prose, Step::Settled)
    }

    /// The same without looking at the layout, for a caller that has already done so.
    pub fn bind_in_prose(&self, property: &Property<'_>, hints: &Hints<'_>) -> Step {
        if self.document.words().is_empty() {
            return Step::Settled(Decision::unchecked("the source is empty"));
        }
        prose::bind(self.document, self.options, property, hints)
    }
}
