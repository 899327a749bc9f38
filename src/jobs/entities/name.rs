//! Tier 1 for an entity's name.

use std::rc::Rc;

use super::Entity;
use crate::base::FaultCode::{Lookalike, NameAbsent, NotAsserted};
use crate::base::Status::{Supported, Uncertain, Unsupported};
use crate::base::{Decision, Span, Tier};
use crate::cascade::{Inquiry, Item, Step, Trial};
use crate::document::names::{self, Likeness, NameMatch};
use crate::document::{Document, select};
use crate::guard::{self, Focus, Objection, Qualifier};
use crate::jobs::binding::{Binder, decided, has_absent_number, refused};

/// Passages that the model and the judge see for a name that is not in the source.
const PASSAGES_READ: usize = 2;

/// What Tier 1 makes of the name, and where the source has it.
pub(super) fn check(binder: &Binder<'_>, entity: &Entity) -> (Step, Rc<[Span]>) {
    let blank = || entity.name.trim().is_empty().then(|| Decision::unchecked("the name is empty"));
    if let Some(decision) = binder.unchecked().or_else(blank) {
        return (Step::Settled(decision), Rc::default());
    }
    let Some(found) = names::locate(binder.document, &entity.name) else {
        return (absent_step(binder.document, entity), Rc::default());
    };
    (
        found_step(binder, entity, &found),
        if found.likeness == Likeness::OtherDigits { Rc::default() } else { found.spans },
    )
}

fn found_step(binder: &Binder<'_>, entity: &Entity, found: &NameMatch) -> Step {
    let document = binder.document;
    let standing = [found.closest].iter().chain(&*found.spans).copied().find(|&at| !document.structure().is_struck(at));
    let span = standing.unwrap_or(found.closest);
    let written = span.of(document.text());
    let (status, fault, reason) = match found.likeness {
        Likeness::OtherDigits => {
            (Unsupported, Some(Lookalike), format!("the source has \"{written}\", with other digits"))
        }
        // The model would take a misspelt name for the real one.
        _ if !found.is_accepted(binder.cx.options.exact_match_threshold) => {
            (Uncertain, Some(Lookalike), format!("the name is not in the source, which has \"{written}\""))
        }
        _ if standing.is_none() => (Uncertain, Some(NotAsserted), "the name is struck out in the source".to_owned()),
        Likeness::Exact => (Supported, None, "the name is in the source".to_owned()),
        Likeness::Variant(how) => (Supported, None, format!("the name is in the source as \"{written}\", {how}")),
        _ => (Supported, None, format!("the name is in the source as \"{written}\"")),
    };
    let decision = Decision::new(status, Tier::Match, found.score, reason).citing([document.evidence(span)]);
    let Some(fault) = fault else { return Step::Settled(decision) };
    inquiry(entity, decision.blaming(fault, Some(written)), Vec::from_iter(document.passage_at(span.start)), None)
}

fn absent_step(document: &Document<'_>, entity: &Entity) -> Step {
    let hits = select(std::slice::from_ref(document), &entity.name, PASSAGES_READ);
    let mut passages: Vec<usize> = hits.iter().map(|hit| hit.passage).collect();
    if passages.is_empty() {
        passages.extend(0..document.passages().len().min(PASSAGES_READ));
    }
    if has_absent_number(document, &entity.name, &passages) {
        return inquiry(
            entity,
            refused(NameAbsent, "the name holds a number that is not in the source"),
            passages,
            None,
        );
    }
    let trial = passages.first().map(|&passage| {
        let mut in_order = passages.clone();
        in_order.sort_unstable();
        let premise = in_order.iter().map(|&passage| document.wording(passage)).collect::<Vec<_>>().join(" ");
        let stands = |objection: &Objection| objection.qualifier == Qualifier::Lookalike;
        let name = guard::Claim { read: Some(&premise), stands: &stands, ..guard::Claim::new(&entity.name) };
        let caveat = guard::objection(document, Focus::Passage(passage), &name);
        Trial { premise, passage, hypotheses: vec![format!("{} is mentioned.", entity.name.trim())], caveat }
    });
    inquiry(entity, decided(Uncertain, "the name is not in the source").blaming(NameAbsent, None), passages, trial)
}

fn inquiry(entity: &Entity, so_far: Decision, passages: Vec<usize>, trial: Option<Trial>) -> Step {
    let kind = entity.kind.as_ref().map(|kind| format!(" ({kind})")).unwrap_or_default();
    let claim = format!("The text mentions \"{}\"{kind}.", entity.name);
    Step::Open(Inquiry { claim, item: Item::Name, so_far, passages, trials: Vec::from_iter(trial) })
}
