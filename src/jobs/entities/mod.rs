//! Checks the entities extracted from a document: that it names each, and says what their properties say.

mod name;
mod property;
mod types;

#[cfg(test)]
mod tests;

pub use types::{EntitiesRequest, EntitiesResult, Entity, EntityId, EntityResult, PropertyResult};

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::base::limits::{count_values, require_at_most, require_length};
use crate::base::{Decision, Result};
use crate::cascade::Step;
use crate::field::{Claimed, Key, text_of};
use crate::jobs::Context;
use crate::jobs::binding::{Binder, Property, Sort, Subject};

const MOST_ENTITIES: usize = 10_000;
/// Scalars in the properties of all entities.
const MOST_VALUES: usize = 200_000;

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

    // Many entities have the same keys.
    let (mut known, mut steps) = (FxHashMap::default(), Vec::new());
    for entity in &request.entities {
        let (step, mentions) = name::check(&binder, entity);
        steps.push(step);
        let subject = Subject { name: entity.name.trim(), mentions };
        let checked = entity.properties.iter().flatten().take(options.max_properties);
        steps.extend(checked.flat_map(|(key, value)| property::leaves(key, value)).map(|leaf| {
            if let Some(decision) = binder.unchecked() {
                return Step::Settled(decision);
            }
            let property = &*known.entry(leaf.keys).or_insert_with_key(|path| {
                Property::new(Sort::Attribute, Key::new(path, &options.labels.of(path)), path, None)
            });
            binder.about(&subject, property, &Claimed::new(&property.key, leaf.value, *document.locale()))
        }));
    }

    let mut decisions = cx.settle(&document, steps).await?.into_iter();
    let results = request.entities.iter().enumerate();
    let entities: Vec<_> =
        results.filter_map(|(place, entity)| assemble(place, entity, options.max_properties, &mut decisions)).collect();
    let passed =
        entities.iter().all(|entity| entity.verified && stated(&entity.properties).all(Decision::is_supported));
    Ok(EntitiesResult { passed, entities, usage: cx.usage() })
}

/// An entity's result, from the next of the request's decisions.
fn assemble(
    place: usize,
    entity: &Entity,
    max_properties: usize,
    decisions: &mut impl Iterator<Item = Decision>,
) -> Option<EntityResult> {
    let name = decisions.next()?.about(&entity.name);
    let property = |(place, (key, value)): (usize, (&String, &Value))| {
        let leaves = property::leaves(key, value);
        let unchecked = |reason| Decision::unchecked(reason).about(&text_of(value));
        let decision = if leaves.is_empty() {
            unchecked("the value is null or empty, so it states nothing")
        } else if place >= max_properties {
            unchecked("the entity has more properties than max_properties allows")
        } else {
            let parts = leaves.iter().zip(&mut *decisions).map(|(leaf, part)| part.about(&text_of(leaf.value)));
            subject_to(&name, parts.reduce(property::combine)?)
        };
        Some(PropertyResult { key: key.clone(), value: value.clone(), verified: decision.is_supported(), decision })
    };
    let properties: Vec<_> = entity.properties.iter().flatten().enumerate().map(property).collect::<Option<_>>()?;
    Some(EntityResult {
        id: entity.id.clone().unwrap_or_else(|| EntityId::Text(place.to_string())),
        name: entity.name.clone(),
        verified: name.is_supported(),
        overall_confidence: stated(&properties).map(|decision| decision.confidence).fold(name.confidence, f64::min),
        decision: name,
        properties,
        ignored: entity.others.keys().cloned().collect(),
    })
}

/// The decisions on the properties that state something.
fn stated(properties: &[PropertyResult]) -> impl Iterator<Item = &Decision> {
    properties.iter().filter(|own| !property::leaves(&own.key, &own.value).is_empty()).map(|own| &own.decision)
}

/// Nothing is verified of an entity that is itself in doubt.
fn subject_to(name: &Decision, property: Decision) -> Decision {
    if name.is_supported() || !property.is_supported() {
        return property;
    }
    let reason = "the source gives this value, but the entity's name is not verified".to_owned();
    let confidence = name.confidence.min(property.confidence);
    Decision { status: name.status, confidence, reason, faults: name.faults.clone(), ..property }
}
