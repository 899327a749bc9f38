//! Handing a leaf to the prose binding, with only those places of its value that could be in its role.

use super::check::Checker;
use super::cues::Cues;
use super::outline::Leaf;
use super::places::{Place, is_row};
use super::stretch::Stretch;
use crate::base::{Decision, Span, Status};
use crate::cascade::{Step, Trial};
use crate::field::agree::{Claimed, Reading};
use crate::field::concepts::Concepts;
use crate::field::{Fit, Key, Slot};
use crate::guard::{self, Objection, Qualifier};
use crate::jobs::binding::{Hints, Property, Subject};
use crate::text::key_words;

const PERIODS: &str = "hour day week month quarter year";
/// Places of a value that are weighed.
const MOST_PLACES: usize = 32;
/// Up to this many passages, all are searched for a number. Beyond, those with the key's words are.
const SEARCHED_WHOLE: usize = 400;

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
        let cues = leaf.naming.cues.get_or_init(|| Cues::new(claimed.key));
        let found = self.occurrences(claimed, place, cues);
        if let Some(decision) = place.filter(|_| found.is_empty()).and_then(|place| self.is_elsewhere(claimed, place)) {
            return Step::Settled(decision);
        }
        let search = SlotSearch { claimed, cues, fits, is_placed: place.is_some() };
        let strength = |&span: &Span| {
            let passage = self.document.passage_at(span.start)?;
            let is_prose = self.document.record(passage).is_none();
            let in_label = || usize::from(self.slot_for(passage, &search).is_some());
            Some((if is_prose { cues.strength(self.document, claimed, passage, span) } else { in_label() }, span))
        };
        let weighed: Vec<(usize, Span)> = found.iter().filter_map(strength).collect();
        let best = weighed.iter().map(|(strength, _)| *strength).max().unwrap_or(0);
        let places: Vec<Span> =
            weighed.iter().filter(|(strength, _)| *strength == best).map(|(_, span)| *span).collect();
        let mut step = self.in_prose(leaf, claimed, place, &places);
        if let Step::Open(inquiry) = &mut step {
            inquiry.trials.retain_mut(|trial| {
                let is_in_place =
                    place.is_none_or(|place| place.span.overlaps(self.document.passages()[trial.passage].span));
                let is_cued = best > 0
                    || (found.is_empty()
                        && (claimed.value.is_boolean()
                            || claimed.is_enum()
                            || cues.are_in(self.document, trial.passage)));
                is_in_place && is_cued && self.narrow(trial, &search)
            });
        }
        step
    }

    /// The step for a leaf that only a judge could find support for.
    pub(super) fn ask_judge_only(&self, leaf: &Leaf, so_far: Decision) -> Step {
        let claimed = Claimed::new(&leaf.naming.key, leaf.value, *self.document.locale());
        let mut step = self.in_prose(leaf, &claimed, None, &[]);
        if let Step::Open(inquiry) = &mut step {
            inquiry.trials.clear();
            inquiry.so_far = Decision { status: Status::Uncertain, ..so_far };
        }
        step
    }

    /// Why the words at `span` do not assert a value for the key, if they do not.
    pub(super) fn objection(&self, key: &Key, span: Span) -> Option<Objection> {
        let objection = guard::objection(self.document, span, span.of(self.document.text()));
        objection.filter(|objection| !is_waived(objection, key, false))
    }

    /// The passages that could hold a key's value.
    pub(super) fn passages_about(&self, cues: &Cues) -> Vec<usize> {
        let count = self.document.passages().len();
        if count <= SEARCHED_WHOLE {
            return (0..count).collect();
        }
        let holding = cues.named().iter().flat_map(|stem| self.document.passages_with(stem).iter().take(MOST_PLACES));
        holding.map(|&passage| passage as usize).collect()
    }

    /// Where the value stands, in any role.
    fn occurrences(&self, claimed: &Claimed, place: Option<&Place>, cues: &Cues) -> Vec<Span> {
        if let Some(place) = place {
            return Stretch::new(self.document, place.span).locate(claimed).into_iter().collect();
        }
        let passages = if claimed.mention.is_some() { self.passages_about(cues) } else { Vec::new() };
        let stated = passages.into_iter().flat_map(|passage| self.document.values(passage));
        let mut found: Vec<Span> = stated.filter_map(|stated| claimed.place_in(stated)).take(MOST_PLACES).collect();
        if found.is_empty()
            && claimed.value.is_string()
            && claimed.mention.as_ref().is_none_or(|mention| mention.number().is_none())
        {
            found = self.document.find(&claimed.text);
            found.truncate(MOST_PLACES);
        }
        found
    }

    fn in_prose(&self, leaf: &Leaf, claimed: &Claimed, place: Option<&Place>, places: &[Span]) -> Step {
        let naming = &leaf.naming;
        let anchor =
            place.and_then(|place| place.anchor).filter(|anchor| !places.iter().any(|place| place.overlaps(*anchor)));
        let subject = anchor.map(|anchor| Subject { name: anchor.of(self.document.text()), mentions: vec![anchor] });
        let is_relative = place.is_some() && naming.item_depth < naming.path.len();
        let path = if is_relative { &naming.path[naming.item_depth..] } else { &naming.path };
        // The source's wording of the value brings its own unit: "The notice is 60 days".
        let without_unit = claimed
            .key
            .unit
            .as_ref()
            .zip(path.last())
            .map(|(unit, key)| key_words(key).join(" ").replace(unit.as_str(), ""));
        let property = Property {
            subject: subject.as_ref(),
            path,
            title: naming.title.or(without_unit.as_deref()),
            value: leaf.value,
        };
        let waives = |objection: &Objection| is_waived(objection, claimed.key, leaf.value.is_boolean());
        self.binder.bind_in_prose(&property, &Hints { places, waives: &waives })
    }

    /// A number, date or name that the item's own place lacks is wrong, wherever else the source has it.
    fn is_elsewhere(&self, claimed: &Claimed, place: &Place) -> Option<Decision> {
        let is_literal =
            claimed.mention.is_some() || (claimed.value.is_string() && !self.units.holding(&claimed.text).is_empty());
        let mut headings = self.document.structure().headings_at(place.span.start);
        if let Some(heading) = headings.find(|heading| claimed.against_words(&heading.text) == Reading::Same) {
            return self
                .decided_by(Reading::Same, "the heading over it", heading.span)
                .filter(|_| claimed.key.own.has_any("categori group panel section"));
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
                && cues.are_in_slot(slot)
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

/// A field has no tense or mood of its own: "Please deliver by 3 May" gives a `delivery_date`, and "$900 a month" a
/// `rent`. That does not hold for a key that says something was done, a flag, or a sum over another period.
fn is_waived(objection: &Objection, key: &Key, is_flag: bool) -> bool {
    match objection.qualifier {
        Qualifier::Planned | Qualifier::Ordered if is_flag => key.own.has_any("requir allow renew permit request"),
        Qualifier::Planned | Qualifier::Ordered => !key.is_past && !key.own.has("status"),
        Qualifier::Rate => {
            let stated = Concepts::of(&objection.cue);
            !key.own.has("total") && PERIODS.split(' ').all(|period| !key.own.has(period) || stated.has(period))
        }
        // A contract grants its notice with "may".
        Qualifier::Hedged => key.own.has("notic") && objection.cue == "may",
        _ => false,
    }
}
