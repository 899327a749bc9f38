//! Tier 1 for a value that the layout binds. Labels compete, so a value under a lesser label is never support.

use super::{Binder, decided};
use crate::base::{Decision, FaultCode, Status};
use crate::document::layout::Cell;
use crate::document::spelling;
use crate::field::{Claimed, Fit, Scope, Slot, Weighing, locate, weigh};
use crate::guard::{self, Focus, Objection, Qualifier};
use crate::text::{quote, terms};

impl Binder<'_> {
    /// What the labels that fit a key say of a value, or none if they do not settle it.
    pub fn by_label(&self, claimed: &Claimed, fits: &[Fit]) -> Option<Decision> {
        let candidates = locate(claimed, Scope::Labels(fits));
        let (status, best) = match weigh(&candidates) {
            Weighing::Agrees(best) => (Status::Supported, best),
            Weighing::Conflicts(best) if self.is_conflict(claimed) => (Status::Contradicted, best),
            Weighing::Blank(best) => (Status::Unsupported, best),
            Weighing::Conflicts(_) | Weighing::Open => return None,
        };
        let slot = best.fit?.slot;
        (!self.is_qualified(claimed, slot)).then(|| self.decision(status, slot, slot.cells_for(&claimed.text)))
    }

    /// Other words may be another name for the same thing, unless the source uses the claimed ones elsewhere.
    fn is_conflict(&self, claimed: &Claimed) -> bool {
        !claimed.value.is_string()
            || claimed.text.contains(char::is_numeric)
            || claimed.key.own.has_any("currency country email")
            || terms(&claimed.text).iter().all(|term| self.document.words().contains(term))
    }

    /// "Fee: $50 if paid late" does not give a fee of $50, nor "Status: Paid?" a status.
    fn is_qualified(&self, claimed: &Claimed, slot: &Slot) -> bool {
        const FEWEST_WORDS: usize = 3;
        let [cell] = &*slot.cells else { return false };
        if cell.text.trim_end_matches(')').ends_with('?') && !claimed.text.contains('?') {
            return true;
        }
        let is_worded = !claimed.value.is_boolean() && terms(&cell.text).len() >= FEWEST_WORDS;
        if !is_worded && !cell.text.contains('(') || spelling(&cell.text) == spelling(&claimed.text) {
            return false;
        }
        // A currency sign is a word of its own, so the value may be the second.
        let words = self.document.words();
        let mut spans = words.within(cell.span).map(|at| words.span(at));
        let focus = spans.find(|word| word.of(self.document.text()).contains(char::is_alphanumeric));
        let tense = if claimed.key.mentions("current") { "current " } else { "" };
        let claim = format!("{tense}{} {}", slot.name, claimed.text);
        let stands = |objection: &Objection| match objection.qualifier {
            Qualifier::Negated | Qualifier::Conditional | Qualifier::Disowned | Qualifier::Hedged => is_worded,
            qualifier => matches!(qualifier, Qualifier::Remarked | Qualifier::Rate),
        };
        let claim = guard::Claim { field: Some(claimed), stands: &stands, ..guard::Claim::new(&claim) };
        focus.and_then(|focus| guard::objection(self.document, Focus::Words(focus), &claim)).is_some()
    }

    fn decision(&self, status: Status, slot: &Slot, cells: &[Cell]) -> Decision {
        let asserted = cells.iter().filter(|cell| cell.is_asserted()).map(|cell| cell.text.as_str());
        let actual = asserted.collect::<Vec<_>>().join(", ");
        let stated = quote(&actual);
        let name = if slot.name.is_empty() { "the tick boxes" } else { &slot.name };
        let reason = match status {
            Status::Supported => format!("under \"{name}\" the source has {stated}"),
            Status::Contradicted if !slot.is_blank() => format!("under \"{name}\" the source has {stated} instead"),
            _ => format!("the source leaves \"{name}\" blank"),
        };
        let code = if status == Status::Contradicted { FaultCode::ValueMismatch } else { FaultCode::NotStated };
        decided(status, reason)
            .blaming(code, Some(actual.as_str()).filter(|actual| !actual.is_empty()))
            .citing(slot.spans_for(cells).into_iter().map(|span| self.document.evidence(span)))
    }
}
