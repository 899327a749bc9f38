//! Handing a leaf to the prose binding, with only those places of its value that could be in its role.

use super::check::{Checker, Field};
use super::outline::Leaf;
use super::places::is_row;
use super::suits::suits;
use crate::base::{Decision, Span, Status};
use crate::cascade::{Step, Trial};
use crate::document::Document;
use crate::field::claimed::Reading;
use crate::field::concepts::Concepts;
use crate::field::{Candidate, Claimed, Cues, Key, Slot};
use crate::guard::{self, Focus, Objection, Qualifier};
use crate::jobs::binding::{Binding, Subject};

impl<'a> Checker<'a> {
    /// The step for a field that the layout does not settle.
    pub(super) fn ask(&self, field: &Field) -> Step {
        let (&Field { leaf, claimed, place, .. }, document) = (field, self.document);
        let found = place.and_then(|place| self.units.stretch(place.span).locate(claimed));
        let lacking = place.filter(|_| found.is_none());
        if let Some(decision) = lacking.and_then(|place| self.elsewhere(claimed, place.span)) {
            return Step::Settled(decision);
        }
        let binding = self.bind(field, found);
        let mut candidates = found.map_or_else(|| binding.candidates(), |span| binding.at(&[span]));
        // Another item's value, or another of a list, is no rival.
        candidates.retain(|candidate| candidate.may_agree() || leaf.item.is_none() && leaf.list.is_none());
        let mut step = binding.step(&candidates, |candidate| match document.record(candidate.signals.passage) {
            Some(_) => self.slot_for(candidate.signals.passage, field, binding.cues).is_some(),
            None => suits(document, claimed, binding.cues, candidate),
        });
        if let Step::Open(inquiry) = &mut step {
            let may_be_reworded =
                candidates.iter().any(Candidate::may_agree) || claimed.value.is_boolean() || claimed.is_enum();
            inquiry.trials.retain_mut(|trial| {
                place.is_none_or(|place| place.span.overlaps(document.passages()[trial.passage].span))
                    && (may_be_reworded || binding.cues.are_in(document, trial.passage))
                    && self.narrow(trial, field, binding.cues)
            });
        }
        step
    }

    /// An item's first words are the subject of its other values, which stand at `found` if anywhere.
    pub(super) fn bind<'f>(&'f self, field: &Field<'f>, found: Option<Span>) -> Binding<'f, 'a> {
        let anchor = field.place.and_then(|place| place.anchor).filter(|at| found.is_none_or(|own| !own.overlaps(*at)));
        let subject = anchor.map(|anchor| Subject { name: anchor.of(self.document.text()), mentions: [anchor].into() });
        let task = || field.claimed.mention.as_ref().and_then(|_| self.task_of(field.leaf));
        self.binder.bind(subject.or_else(task).as_ref(), field.property, field.claimed)
    }

    /// A number, date or name that the item's own place lacks is wrong, wherever else the source has it.
    fn elsewhere(&self, claimed: &Claimed, place: Span) -> Option<Decision> {
        let mut headings = self.document.structure().headings_at(place.start);
        if let Some(heading) = headings.find(|heading| claimed.against_words(&heading.text) == Reading::Same) {
            let is_group = claimed.key.own.has_any("category group panel section");
            return self.decided_by(Reading::Same, "the heading over it", heading.span).filter(|_| is_group);
        }
        let is_named = || claimed.value.is_string() && !self.units.holding(&claimed.text).is_empty();
        let reason = format!("this item's row or passage does not have {}", claimed.text);
        (claimed.mention.is_some() || is_named()).then(|| self.decided(Status::Unsupported, reason, place))
    }

    /// Cuts a row down to the column that holds the value, and says whether a record could have it in its role.
    fn narrow(&self, trial: &mut Trial, field: &Field, cues: &Cues) -> bool {
        let Some(record) = self.document.record(trial.passage) else { return true };
        let Some(slot) = self.slot_for(trial.passage, field, cues) else { return false };
        let mut statements = record.statements().into_iter().filter(|_| is_row(record));
        if let Some(statement) = statements.find(|statement| statement.span.overlaps(slot.cells[0].span)) {
            trial.premise = statement.text;
        }
        true
    }

    /// The slot of a record that holds the value under a label that could be the key's.
    ///
    /// The model takes a row's total for its unit price, so it never sees a value that may be in another role.
    fn slot_for(&self, passage: usize, field: &Field, cues: &Cues) -> Option<&Slot<'_>> {
        let Field { claimed, fits, place, .. } = field;
        let slots = self.fields.slots_of(self.document.passages()[passage].record?);
        let is_fitted = |slot: &Slot| fits.iter().any(|fit| fit.cost == fits[0].cost && std::ptr::eq(fit.slot, slot));
        // Another key's slot may hold more than its own value.
        let is_all = |slot: &Slot| {
            claimed.mention.is_some()
                || slot.label.role().is_some()
                || claimed.against_words(&slot.cells[0].text) == Reading::Same
        };
        let is_free = |slot: &Slot| {
            fits.is_empty()
                && cues.count(&slot.label) + cues.count(&Concepts::of(&slot.cells[0].text)) > 0
                && !(is_all(slot) && self.is_taken(slot))
                && !is_anothers(slot, claimed.key)
        };
        let reading = |slot: &Slot| claimed.against(slot.cells_for(&claimed.text), false);
        let slot = slots.iter().find(|slot| (is_fitted(slot) || is_free(slot)) && reading(slot) >= Reading::Open)?;
        let is_rival = |other: &Slot| reading(other) == Reading::Different && !self.is_taken(other);
        (is_fitted(slot) || slot.row.is_none() || place.is_some() && !slots.iter().any(is_rival)).then_some(slot)
    }

    /// Whether some key of the data fits the slot's label best.
    fn is_taken(&self, slot: &Slot) -> bool {
        let best = |leaf: &Leaf| Some(self.field(leaf).fits.first()?.slot.cells[0].span.start);
        let taken = self.spoken_for.get_or_init(|| self.outline.leaves.iter().filter_map(best).collect());
        taken.contains(&slot.cells[0].span.start)
    }
}

/// Why the words at `span` do not assert the value that they agree with, by an objection that the caller `heeds`.
pub(super) fn objection(
    document: &Document<'_>,
    field: &Claimed,
    span: Span,
    heeds: impl Fn(Qualifier) -> bool,
) -> Option<Objection> {
    let stands = |objection: &Objection| objection.qualifier != Qualifier::Bounded && heeds(objection.qualifier);
    let words = guard::Claim::new(span.of(document.text()));
    let claim = guard::Claim { field: Some(field), is_tenseless: true, stands: &stands, ..words };
    guard::objection(document, Focus::Words(span), &claim)
}

/// Whether the slot is plainly about another party than the key is.
fn is_anothers(slot: &Slot, key: &Key) -> bool {
    match slot.label.role().or(slot.context.role()) {
        Some(owner) => key.role.as_deref().map_or(slot.is_mail_header(), |wanted| wanted != owner),
        None => slot.is_in_letterhead && !key.may_be_issuers(),
    }
}
