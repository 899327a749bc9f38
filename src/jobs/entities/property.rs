//! A property's value as the scalars in it, Tier 1 for each, and their decisions as one.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::base::{Decision, Status, work};
use crate::cascade::Step;
use crate::field::{Claimed, Cues, Key, Node, is_blank};
use crate::jobs::binding::{Binder, Binding, Property, Subject};

/// What a value states. Nulls and empty strings, lists and objects state nothing.
pub(super) fn leaves<'a>(key: &'a str, value: &'a Value) -> Vec<Node<'a>> {
    let mut leaves = Node::root(value).member(key, value).leaves();
    leaves.retain(|leaf| !is_blank(leaf.value));
    leaves
}

/// The keys that have been read, as many entities have the same ones.
#[derive(Default)]
pub(super) struct Roles<'a>(FxHashMap<Vec<&'a str>, (Key, OnceCell<Cues>)>);

impl<'a> Roles<'a> {
    /// Tier 1 for one scalar: by its label if the layout gives it one, and otherwise in prose.
    pub fn check(&mut self, binder: &Binder<'_>, subject: &Subject<'_>, leaf: &Node<'a>) -> Step {
        let document = binder.document;
        if document.words().is_empty() {
            return Step::Settled(Decision::unchecked("the source is empty"));
        }
        if work::is_spent() {
            return Step::Settled(Decision::unchecked(work::SPENT));
        }
        let (key, cues) = &*self
            .0
            .entry(leaf.keys.clone())
            .or_insert_with(|| (Key::new(&leaf.keys, &binder.cx.options.labels.of(&leaf.keys)), OnceCell::new()));
        let claimed = Claimed::new(key, leaf.value, *document.locale());
        let has_labels = !document.structure().records.is_empty();
        match has_labels.then(|| binder.by_label(&claimed, &binder.fields.fits_about(key, subject.name))).flatten() {
            Some(decision) if !binder.cx.hears(&decision) => Step::Settled(decision),
            labelled => {
                let property = Property {
                    subject: Some(subject),
                    path: &leaf.keys,
                    title: None,
                    is_tenseless: false,
                    is_relation: false,
                };
                let binding =
                    Binding::new(binder, &property, &claimed, cues.get_or_init(|| Binding::cues(&property, &claimed)));
                labelled.map_or_else(
                    || binding.step(&binding.candidates(), |_| true),
                    |decision| binding.appealable(decision),
                )
            }
        }
    }
}

/// The decision on a whole value: that of its worst part or, if all are supported, the evidence for them all.
pub(super) fn combine(parts: Vec<Decision>) -> Option<Decision> {
    parts.into_iter().reduce(|so_far, part| {
        let confidence = so_far.confidence.min(part.confidence);
        if so_far.is_supported() && part.is_supported() {
            let (tier, reason) = (so_far.tier.max(part.tier), "every part of the value is supported".to_owned());
            return Decision { tier, confidence, reason, ..so_far }.citing(part.evidence);
        }
        let faults = [&so_far.faults[..], &part.faults].concat();
        Decision { confidence, faults, ..if severity(part.status) > severity(so_far.status) { part } else { so_far } }
    })
}

fn severity(status: Status) -> u8 {
    match status {
        Status::Supported => 0,
        Status::Unchecked => 1,
        Status::Uncertain => 2,
        Status::Unsupported => 3,
        Status::Contradicted => 4,
    }
}
