//! Handing a leaf to the prose binding, with only those places of its value that could be in its role.

use super::check::Checker;
use super::outline::Leaf;
use super::places::{Place, is_row};
use super::stretch::Stretch;
use super::suits::suits;
use crate::base::{Decision, Span, Status};
use crate::cascade::{Step, Trial};
use crate::field::claimed::Reading;
use crate::field::concepts::Concepts;
use crate::field::{Candidate, Claimed, Cues, Fit, Key, Slot};
use crate::guard::{self, Focus, Objection, Qualifier};
use crate::jobs::binding::{Binding, Property, Subject};

/// What tells whether a label could be a leaf's.
struct SlotSearch<'s, 'd> {
    claimed: &'s Claimed<'s>,
    cues: &'s Cues,
    fits: &'s [Fit<'s, 'd>],
    /// The leaf's item has a row or entry of its own.
    is_placed: bool,
}

impl Checker<'_> {
    /// The step for a leaf that the layout does not settle. `fits` are the labels that fit its key.
    pub(super) fn ask(&self, leaf: &Leaf, claimed: &Claimed, place: Option<&Place>, fits: &[Fit]) -> Step {
        let found = place.and_then(|place| Stretch::new(self.document, place.span).locate(claimed));
        if let Some(decision) = place.filter(|_| found.is_none()).and_then(|place| self.is_elsewhere(claimed, place)) {
            return Step::Settled(decision);
        }
        let cues = leaf.naming.cues.get_or_init(|| Cues::new(claimed.key, &[]));
        let search = SlotSearch { claimed, cues, fits, is_placed: place.is_some() };
        let is_in_place =
            |passage: usize| place.is_none_or(|place| place.span.overlaps(self.document.passages()[passage].span));
        self.with_binding(leaf, claimed, place, found, |binding| {
            let mut candidates = found.map_or_else(|| binding.candidates(), |span| binding.at(&[span]));
            // Another item's value, or another of a list, is no rival.
            candidates.retain(|candidate| candidate.may_agree() || leaf.item.is_none() && leaf.list.is_none());
            let mut step =
                binding.step(&candidates, |candidate| match self.document.record(candidate.signals.passage) {
                    Some(_) => self.slot_for(candidate.signals.passage, &search).is_some(),
                    None => suits(self.document, claimed, cues, candidate),
                });
            if let Step::Open(inquiry) = &mut step {
                let may_be_reworded =
                    candidates.iter().any(Candidate::may_agree) || claimed.value.is_boolean() || claimed.is_enum();
                inquiry.trials.retain_mut(|trial| {
                    let is_cued = may_be_reworded || cues.are_in(self.document, trial.passage);
                    is_in_place(trial.passage) && is_cued && self.narrow(trial, &search)
                });
            }
            step
        })
    }

    /// The step for a leaf that only a judge could find support for.
    pub(super) fn ask_judge_only(&self, leaf: &Leaf, so_far: Decision) -> Step {
        let place = self.place_of(leaf.item);
        let key = if place.is_some() { &leaf.naming.in_item } else { &leaf.naming.key };
        let claimed = Claimed::new(key, leaf.value, *self.document.locale());
        self.with_binding(leaf, &claimed, place.as_ref(), None, |binding| binding.appealable(so_far))
    }

    /// Why the words at `span` do not assert a value for the key, if they do not.
    pub(super) fn objection(&self, key: &Key, span: Span) -> Option<Objection> {
        let words = span.of(self.document.text());
        let value = words.into();
        let field = Claimed::new(key, &value, *self.document.locale());
        let stands = |objection: &Objection| objection.qualifier != Qualifier::Bounded;
        let claim =
            guard::Claim { field: Some(&field), is_tenseless: true, stands: &stands, ..guard::Claim::new(words) };
        guard::objection(self.document, Focus::Words(span), &claim)
    }

    /// An item's first words are the subject of its other values, which stand at `found` if anywhere.
    fn with_binding(
        &self,
        leaf: &Leaf,
        claimed: &Claimed,
        place: Option<&Place>,
        found: Option<Span>,
        decide: impl FnOnce(&Binding) -> Step,
    ) -> Step {
        let naming = &leaf.naming;
        let anchor =
            place.and_then(|place| place.anchor).filter(|anchor| found.is_none_or(|found| !found.overlaps(*anchor)));
        let subject = anchor.map(|anchor| Subject { name: anchor.of(self.document.text()), mentions: vec![anchor] });
        let subject = subject.or_else(|| self.task_of(leaf).filter(|_| claimed.mention.is_some()));
        let is_relative = place.is_some() && naming.item_depth < naming.path.len();
        let path = if is_relative { &naming.path[naming.item_depth..] } else { &naming.path };
        let property =
            Property { subject: subject.as_ref(), path, title: naming.title, is_tenseless: true, is_relation: false };
        decide(&Binding::new(self.binder, &property, claimed, naming.cues.get_or_init(|| Cues::new(claimed.key, &[]))))
    }

    /// A number, date or name that the item's own place lacks is wrong, wherever else the source has it.
    fn is_elsewhere(&self, claimed: &Claimed, place: &Place) -> Option<Decision> {
        let is_literal =
            claimed.mention.is_some() || (claimed.value.is_string() && !self.units.holding(&claimed.text).is_empty());
        let mut headings = self.document.structure().headings_at(place.span.start);
        if let Some(heading) = headings.find(|heading| claimed.against_words(&heading.text) == Reading::Same) {
            return self
                .decided_by(Reading::Same, "the heading over it", heading.span)
                .filter(|_| claimed.key.own.has_any("category group panel section"));
        }
        is_literal.then(|| {
            self.decided(
                Status::Unsupported,
                format!("this item's row or passage does not have {}", claimed.text),
                place.span,
            )
        })
    }

    /// Cuts a row down to the column that holds the value, and says whether a record could have it in its role.
    fn narrow(&self, trial: &mut Trial, search: &SlotSearch) -> bool {
        let Some(record) = self.document.record(trial.passage) else { return true };
        let Some(slot) = self.slot_for(trial.passage, search) else { return false };
        let mut statements = record.statements().into_iter().filter(|_| is_row(record));
        if let Some(statement) = statements.find(|statement| statement.span.overlaps(slot.cells[0].span)) {
            trial.premise = statement.text;
        }
        true
    }

    /// The slot of a record that holds the value under a label that could be the key's.
    ///
    /// The model takes a row's total for its unit price, so it never sees a value that may be in another role.
    fn slot_for(&self, passage: usize, search: &SlotSearch) -> Option<&Slot<'_>> {
        let &SlotSearch { claimed, cues, fits, is_placed } = search;
        let slots = self.fields.slots_of(self.document.passages()[passage].record?);
        let is_fitted = |slot: &Slot| fits.iter().any(|fit| fit.cost == fits[0].cost && std::ptr::eq(fit.slot, slot));
        let is_free = |slot: &&Slot| {
            fits.is_empty()
                && cues.count(&slot.label) + cues.count(&Concepts::of(&slot.cells[0].text)) > 0
                && !self.is_spoken_for(slot, claimed)
                && !is_anothers(slot, claimed.key)
        };
        let reading = |slot: &Slot| claimed.against(slot.cells_for(&claimed.text), false);
        let slot = slots.iter().find(|slot| reading(slot) >= Reading::Open && (is_fitted(slot) || is_free(slot)))?;
        let is_rival = |other: &&Slot| {
            !std::ptr::eq(*other, slot) && reading(other) == Reading::Different && !self.is_taken(other)
        };
        let is_told_apart = slot.row.is_none() || (is_placed && !slots.iter().any(|other| is_rival(&other)));
        (is_fitted(slot) || is_told_apart).then_some(slot)
    }

    /// Whether some key of the data fits the slot's label best.
    fn is_taken(&self, slot: &Slot) -> bool {
        let best = |leaf: &Leaf| self.fits(leaf).first().map(|fit| fit.slot.cells[0].span.start);
        self.spoken_for
            .get_or_init(|| self.outline.leaves.iter().filter_map(best).collect())
            .contains(&slot.cells[0].span.start)
    }

    /// Whether the slot is another key's, and holds nothing more than this value.
    fn is_spoken_for(&self, slot: &Slot, claimed: &Claimed) -> bool {
        let is_all = claimed.mention.is_some()
            || slot.label.role().is_some()
            || claimed.against_words(&slot.cells[0].text) == Reading::Same;
        is_all && self.is_taken(slot)
    }
}

/// Whether the slot is plainly about another party than the key is.
fn is_anothers(slot: &Slot, key: &Key) -> bool {
    match slot.label.role().or(slot.context.role()) {
        Some(owner) => {
            key.role.as_deref().is_none_or(|wanted| wanted != owner) && (key.role.is_some() || slot.is_mail_header())
        }
        None => slot.is_in_letterhead && !key.may_be_issuers(),
    }
}
