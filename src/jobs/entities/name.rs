//! Tier 1 for an entity's name.

use super::Entity;
use crate::base::{Decision, FaultCode, Span, Status, Tier, work};
use crate::cascade::{Inquiry, Item, Step, Trial};
use crate::document::names::{self, Likeness, NameMatch};
use crate::document::{Document, select};
use crate::guard::{self, Focus, Objection, Qualifier};
use crate::jobs::Context;
use crate::jobs::Options;
use crate::jobs::binding::has_absent_number;

/// Passages that the model and the judge see for a name that is not in the source.
const PASSAGES_READ: usize = 2;

/// What Tier 1 makes of the name, and where the source has it.
pub(super) fn check(document: &Document<'_>, cx: &Context<'_>, entity: &Entity) -> (Step, Vec<Span>) {
    if document.words().is_empty() {
        return (Step::Settled(Decision::unchecked("the source is empty")), Vec::new());
    }
    if work::is_spent() {
        return (Step::Settled(Decision::unchecked(work::SPENT)), Vec::new());
    }
    if entity.name.trim().is_empty() {
        return (Step::Settled(Decision::unchecked("the name is empty")), Vec::new());
    }
    match names::locate(document, &entity.name) {
        Some(found) => {
            let step = found_step(document, cx.options, entity, &found);
            (step, if found.likeness == Likeness::OtherDigits { Vec::new() } else { found.spans.to_vec() })
        }
        None => (absent_step(document, entity), Vec::new()),
    }
}

fn found_step(document: &Document<'_>, options: &Options, entity: &Entity, found: &NameMatch) -> Step {
    let standing =
        [found.closest].iter().chain(&*found.spans).copied().find(|&span| !document.structure().is_struck(span));
    let span = standing.unwrap_or(found.closest);
    let written = span.of(document.text());
    let decision = |status, reason: String| {
        Decision::new(status, Tier::Match, found.score, reason).citing([document.evidence(span)])
    };
    let for_judge = |status, code, reason: String| {
        let passages = document.passage_at(span.start).into_iter().collect();
        Step::Open(Inquiry {
            claim: claim(entity),
            item: Item::Name,
            so_far: decision(status, reason).blaming(code, Some(written)),
            passages,
            trials: Vec::new(),
        })
    };
    let supported = |reason: String| Step::Settled(decision(Status::Supported, reason));
    match found.likeness {
        Likeness::OtherDigits => for_judge(
            Status::Unsupported,
            FaultCode::Lookalike,
            format!("the source has \"{written}\", with other digits"),
        ),
        // The model would take a misspelt name for the real one.
        _ if !found.is_accepted(options.exact_match_threshold) => for_judge(
            Status::Uncertain,
            FaultCode::Lookalike,
            format!("the name is not in the source, which has \"{written}\""),
        ),
        _ if standing.is_none() => {
            for_judge(Status::Uncertain, FaultCode::NotAsserted, "the name is struck out in the source".to_owned())
        }
        Likeness::Exact => supported("the name is in the source".to_owned()),
        Likeness::Normalised | Likeness::NearMiss => supported(format!("the name is in the source as \"{written}\"")),
        Likeness::Variant(difference) => supported(format!("the name is in the source as \"{written}\", {difference}")),
    }
}

fn absent_step(document: &Document<'_>, entity: &Entity) -> Step {
    let hits = select(std::slice::from_ref(document), &entity.name, PASSAGES_READ);
    let mut passages: Vec<usize> = hits.iter().map(|hit| hit.passage).collect();
    if passages.is_empty() {
        passages.extend(0..document.passages().len().min(PASSAGES_READ));
    }
    if has_absent_number(document, &entity.name, &passages) {
        let so_far =
            Decision::new(Status::Unsupported, Tier::Match, 0.0, "the name holds a number that is not in the source");
        let so_far = so_far.blaming(FaultCode::NameAbsent, None);
        return Step::Open(Inquiry { claim: claim(entity), item: Item::Name, so_far, passages, trials: Vec::new() });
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
    let so_far = Decision::new(Status::Uncertain, Tier::Match, 0.0, "the name is not in the source")
        .blaming(FaultCode::NameAbsent, None);
    Step::Open(Inquiry {
        claim: claim(entity),
        item: Item::Name,
        so_far,
        passages,
        trials: trial.into_iter().collect(),
    })
}

fn claim(entity: &Entity) -> String {
    match &entity.kind {
        Some(kind) => format!("The text mentions \"{}\" ({kind}).", entity.name),
        None => format!("The text mentions \"{}\".", entity.name),
    }
}
