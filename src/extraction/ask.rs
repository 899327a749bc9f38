//! Handing a leaf to the prose binding, and keeping the model to evidence that could be in the leaf's role.

use rustc_hash::FxHashSet;

use super::check::Checker;
use super::outline::Leaf;
use super::places::{Place, is_row};
use super::stretch::Stretch;
use crate::binding::fields::agree::{Claimed, Reading};
use crate::binding::fields::{Fit, Key, Slot};
use crate::binding::{Property, Subject};
use crate::cascade::{Step, Trial};
use crate::report::{Decision, Status};
use crate::text::Span;
use crate::text::assertion::{self, Objection, Qualifier};

const PERIODS: &str = "hour day week month quarter year";

impl Checker<'_> {
    /// The step for a leaf that the layout does not settle. `fits` are the labels that fit its key.
    pub(super) fn ask(&self, leaf: &Leaf, claimed: &Claimed, place: Option<&Place>, fits: &[Fit]) -> Step {
        if let Some(decision) = place.and_then(|place| self.is_elsewhere(claimed, place)) {
            return Step::Settled(decision);
        }
        let mut inquiry = match self.in_prose(leaf, place) {
            Step::Open(inquiry) => inquiry,
            settled => return settled,
        };
        inquiry.trials.retain_mut(|trial| {
            
            let is_in_place =
                place.is_none_or(|place| place.span.overlaps(self.document.passages()[trial.passage].span));
            is_in_place && self.narrow(trial, claimed, place.is_some(), fits)
        });
        Step::Open(inquiry)
    }

    /// The step for a leaf that only a judge could find support for.
    pub(super) fn ask_judge_only(&self, leaf: &Leaf, so_far: Decision) -> Step {
        match self.in_prose(leaf, None) {
            Step::Open(mut inquiry) => {
                inquiry.trials.clear();
                inquiry.so_far = Decision { status: Status::Uncertain, ..so_far };
                Step::Open(inquiry)
            }
            settled => settled,
        }
    }

    /// Why the words at `span` do not assert the value, if they do not.
    pub(super) fn objection(&self, claimed: &Claimed, span: Span) -> Option<Objection> {
        assertion::objection(self.document, span, span.of(self.document.text()))
            .filter(|objection| !is_waived(objection, claimed))
    }

    fn in_prose(&self, leaf: &Leaf, place: Option<&Place>) -> Step {
        let naming = &leaf.naming;
        let name = |anchor: Span| Subject { name: anchor.of(self.document.text()), mentions: vec![anchor] };
        let is_own_name =
            |subject: &Subject| leaf.value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(subject.name));
        let subject = place.and_then(|place| place.anchor).map(name).filter(|subject| !is_own_name(subject));
        let path = if subject.is_some() && naming.item_depth < naming.path.len() {
            &naming.path[naming.item_depth..]
        } else {
            &naming.path
        };
        self.binder.bind_in_prose(&Property { subject: subject.as_ref(), path, title: naming.title, value: leaf.value })
    }

    /// A number, date or name that the item's own place lacks is wrong, wherever else the source has it.
    fn is_elsewhere(&self, claimed: &Claimed, place: &Place) -> Option<Decision> {
        let is_literal = claimed.mention.is_some()
            || (claimed.text.contains(char::is_uppercase) && !self.document.find(&claimed.text).is_empty());
        let is_heading = || {
            self.document
                .structure()
                .headings_at(place.span.start)
                .any(|heading| claimed.against_words(&heading.text) == Reading::Same)
        };
        (is_literal && Stretch::new(self.document, place.span).locate(claimed).is_none() && !is_heading()).then(|| {
            self.decided(
                Status::Unsupported,
                format!("this item's row or passage does not have {}", claimed.text),
                place.span,
            )
        })
    }

    /// Cuts a record down to the label that holds the value, and says whether that label could be the key's.
    ///
    /// The model takes a row's total for its unit price, so it never sees a value that is known to be in another role.
    fn narrow(&self, trial: &mut Trial, claimed: &Claimed, is_placed: bool, fits: &[Fit]) -> bool {
        let Some(index) = self.document.passages()[trial.passage].record else { return true };
        let record = &self.document.structure().records[index];
        let is_fitted = |slot: &Slot| {
            fits.first()
                .is_some_and(|best| fits.iter().any(|fit| fit.cost == best.cost && std::ptr::eq(fit.slot, slot)))
        };
        let is_free =
            |slot: &Slot| fits.is_empty() && !self.is_spoken_for(slot, claimed) && !is_anothers(slot, claimed.key);
        let holds = |slot: &Slot| claimed.against(&slot.cells, false) >= Reading::Open;
        let mut slots =
            self.fields.slots_of(index).iter().filter(|slot| holds(slot) && (is_fitted(slot) || is_free(slot)));
        let Some(slot) = slots.next() else { return false };
        if is_row(record) {
            let Some(statement) =
                record.statements().into_iter().find(|statement| statement.span.overlaps(slot.cells[0].span))
            else {
                return false;
            };
            trial.premise = statement.text;
        }
        is_placed || slot.row.is_none() || is_fitted(slot)
    }

    /// Whether the slot is another key's, and holds nothing more than this value.
    fn is_spoken_for(&self, slot: &Slot, claimed: &Claimed) -> bool {
        let spoken_for = self.spoken_for.get_or_init(|| {
            let best = self
                .outline
                .leaves
                .iter()
                .filter_map(|leaf| self.fits(leaf).first().map(|fit| fit.slot.cells[0].span.start));
            best.collect::<FxHashSet<_>>()
        });
        let is_all = claimed.against(&slot.cells, false) == Reading::Same
            && (claimed.mention.is_some()
                || slot.label.role().is_some()
                || claimed.against_words(&slot.cells[0].text) == Reading::Same);
        spoken_for.contains(&slot.cells[0].span.start) && is_all
    }
}

/// Whether the slot is plainly about another party than the key is.
fn is_anothers(slot: &Slot, key: &Key) -> bool {
    let owner = slot.label.role().or(slot.context.role());
    let is_other = owner.zip(key.role.as_deref()).is_some_and(|(owner, wanted)| owner != wanted);
    (is_other && !slot.is_mail_header())
        || (key.role.is_some() && !key.may_be_issuers() && slot.is_in_letterhead && owner.is_none())
}

/// A field has no tense or mood of its own: "Please deliver by 3 May" gives a `delivery_date`, and "$900 a month" a
/// `rent`. That does not hold for a key that says something was done, a flag, or a sum over another period.
fn is_waived(objection: &Objection, claimed: &Claimed) -> bool {
    let key = claimed.key;
    match objection.qualifier {
        Qualifier::Planned | Qualifier::Ordered => {
            !key.is_past
                && !key.own.has("status")
                && (!claimed.value.is_boolean() || key.own.has_any("requir allow renew permit"))
        }
        Qualifier::Rate => {
            let stated = crate::binding::fields::concepts::Concepts::of(&objection.cue);
            !key.own.has("total") && PERIODS.split(' ').all(|period| !key.own.has(period) || stated.has(period))
        }
        _ => false,
    }
}
