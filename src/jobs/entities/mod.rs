//! Checks the entities extracted from a document: that it names each, and says what their properties say.

mod name;
mod property;
mod types;

#[cfg(test)]
mod tests;

pub use types::{EntitiesRequest, EntitiesResult, Entity, EntityId, EntityResult, PropertyResult};

use crate::base::limits::{count_values, require_at_most, require_length};
use crate::base::{Decision, Result};
use crate::field::text_of;
use crate::jobs::Context;
use crate::jobs::binding::{Binder, Subject};

const MOST_ENTITIES: usize = 10_000;
/// Scalars in the properties of all entities.
const MOST_VALUES: usize = 200_000;

/// How many of a request's steps are about one property.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Steps(usize),
    StatesNothing,
    PastLimit,
}

/// Verifies every name and property of a request.
///
/// # Errors
/// If the request is past a limit, or is aborted.
pub async fn verify(request: &EntitiesRequest, cx: &Context<'_>) -> Result<EntitiesResult> {
    require_length("source", &request.source)?;
    require_at_most("entities", request.entities.len(), MOST_ENTITIES, "entities")?;
    let values = request.entities.iter().flat_map(|entity| entity.properties.iter().flatten());
    require_at_most("entities", values.map(|(_, value)| count_values(value)).sum(), MOST_VALUES, "property values")?;
    let options = cx.options;
    let document = cx.shelf.read_one(&request.source, options.source_locale());
    let binder = Binder::new(&document, cx);
    let mut roles = property::Roles::default();

    let mut steps = Vec::new();
    let mut plans: Vec<Vec<Plan>> = Vec::new();
    for entity in &request.entities {
        let (step, mentions) = name::check(&document, cx, entity);
        steps.push(step);
        let subject = Subject { name: entity.name.trim(), mentions };
        let plan = entity.properties.iter().flatten().enumerate().map(|(place, (key, value))| {
            let leaves = property::leaves(key, value);
            if leaves.is_empty() {
                return Plan::StatesNothing;
            }
            if place >= options.max_properties {
                return Plan::PastLimit;
            }
            steps.extend(leaves.iter().map(|leaf| roles.check(&binder, &subject, leaf)));
            Plan::Steps(leaves.len())
        });
        plans.push(plan.collect());
    }

    let mut decisions = cx.settle(&document, steps).await?.into_iter();
    let outcomes = request.entities.iter().zip(&plans).enumerate();
    let (entities, passes): (Vec<_>, Vec<_>) =
        outcomes.filter_map(|(place, (entity, plan))| assemble(place, entity, plan, &mut decisions)).unzip();
    Ok(EntitiesResult { passed: !passes.contains(&false), entities, usage: cx.usage() })
}

/// An entity's result from the next of the request's decisions, and whether it passes.
fn assemble(
    place: usize,
    entity: &Entity,
    plans: &[Plan],
    decisions: &mut impl Iterator<Item = Decision>,
) -> Option<(EntityResult, bool)> {
    let name = decisions.next()?.about(&entity.name);
    let (mut passes, mut overall_confidence) = (name.is_supported(), name.confidence);
    let mut properties = Vec::new();
    for ((key, value), &plan) in entity.properties.iter().flatten().zip(plans) {
        let unchecked = |reason| Decision::unchecked(reason).about(&text_of(value));
        let decision = match plan {
            Plan::Steps(count) => {
                let parts = decisions.take(count).zip(property::leaves(key, value));
                subject_to(
                    &name,
                    property::combine(parts.map(|(part, leaf)| part.about(&text_of(leaf.value))).collect())?,
                )
            }
            Plan::StatesNothing => unchecked("the value is null or empty, so it states nothing"),
            Plan::PastLimit => unchecked("the entity has more properties than max_properties allows"),
        };
        if plan != Plan::StatesNothing {
            passes &= decision.is_supported();
            overall_confidence = overall_confidence.min(decision.confidence);
        }
        properties.push(PropertyResult {
            key: key.clone(),
            value: value.clone(),
            verified: decision.is_supported(),
            decision,
        });
    }
    let id = entity.id.clone().unwrap_or_else(|| EntityId::Text(place.to_string()));
    let verified = name.is_supported();
    Some((
        EntityResult {
            id,
            name: entity.name.clone(),
            verified,
            decision: name,
            overall_confidence,
            properties,
            ignored: entity.others.keys().cloned().collect(),
        },
        passes,
    ))
}

/// Nothing is verified of an entity that is itself in doubt.
fn subject_to(name: &Decision, property: Decision) -> Decision {
    if name.is_supported() || !property.is_supported() {
        return property;
    }
    let reason = "the source gives this value, but the entity's name is not verified".to_owned();
    Decision {
        status: name.status,
        confidence: name.confidence.min(property.confidence),
        reason,
        faults: name.faults.clone(),
        ..property
    }
}
