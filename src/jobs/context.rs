//! What a job is given beside its request.

use std::ops::Deref;
use std::rc::Rc;

use super::Options;
use crate::cascade::{Cascade, Encoder, Host, Idle, Judge, Nli};
use crate::document::Shelf;

/// The verifier's options, and one request's use of the upper tiers.
pub struct Context<'a> {
    /// The verifier's settings.
    pub options: &'a Options,
    /// Where a job gets the documents that it checks against.
    pub shelf: Rc<Shelf>,
    cascade: Cascade<'a>,
}

impl<'a> Context<'a> {
    /// Starts a request.
    pub fn new(
        options: &'a Options,
        nli: Option<&'a dyn Nli>,
        judge: Option<&'a dyn Judge>,
        host: &'a dyn Host,
    ) -> Self {
        Self { options, shelf: Rc::default(), cascade: Cascade::new(options.cascade_settings(), nli, judge, host) }
    }

    /// Gives the request an encoder for translations and subtitles.
    #[must_use]
    pub fn with_encoder(self, encoder: Option<&'a dyn Encoder>) -> Self {
        Self { cascade: self.cascade.with_encoder(encoder), ..self }
    }

    /// Lets the request share indexes with the verifier's others.
    #[must_use]
    pub fn with_shelf(self, shelf: Rc<Shelf>) -> Self {
        Self { shelf, ..self }
    }

    /// Starts a request that has Tier 1 only.
    pub fn tier_one(options: &'a Options) -> Self {
        Self::new(options, None, None, &Idle)
    }
}

impl<'a> Deref for Context<'a> {
    type Target = Cascade<'a>;

    fn deref(&self) -> &Self::Target {
        &self.cascade
    }
}
