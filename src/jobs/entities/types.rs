//! The request and result of the entities job.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::base::{Decision, Usage};

/// A document, and the entities that were extracted from it.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EntitiesRequest {
    /// The document.
    pub source: String,
    /// What was extracted.
    pub entities: Vec<Entity>,
}

/// A named thing and what is said of it.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entity {
    /// Returned as given. Without one, the entity's place in the list stands in.
    #[serde(default)]
    pub id: Option<EntityId>,
    /// Its name.
    pub name: String,
    /// What sort of thing it is. It helps the judge, and is not itself checked.
    #[serde(default, rename = "type")]
    pub kind: Option<String>,
    /// Its properties. A value may be any JSON.
    #[serde(default)]
    pub properties: Option<Map<String, Value>>,
    /// Any other keys. They are not checked, and the result lists them.
    #[serde(flatten)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub others: Map<String, Value>,
}

/// An entity's id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "an id must be a string or a number")]
pub enum EntityId {
    /// A string.
    Text(String),
    /// A number.
    Number(serde_json::Number),
}

/// What the document says about each entity.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EntitiesResult {
    /// Every name is supported, and so is every property that states a value.
    pub passed: bool,
    /// One for each entity, in order.
    pub entities: Vec<EntityResult>,
    /// What the check cost.
    pub usage: Usage,
}

/// The outcome for an entity's name, and for its properties.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct EntityResult {
    /// The id that was given, or the entity's place in the list.
    pub id: EntityId,
    /// The name that was given.
    pub name: String,
    /// Whether the name is supported. The properties have their own.
    pub verified: bool,
    /// The decision on the name.
    #[serde(flatten)]
    pub decision: Decision,
    /// The lowest confidence of the name and its properties.
    pub overall_confidence: f64,
    /// One for each property, in order.
    pub properties: Vec<PropertyResult>,
    /// The entity's keys beside `id`, `name`, `type` and `properties`. What they say was not checked.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub ignored: Vec<String>,
}

/// The outcome for one property.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PropertyResult {
    /// The key that was given.
    pub key: String,
    /// The value that was given.
    pub value: Value,
    /// Whether it is supported: for a list or object, all of it.
    pub verified: bool,
    /// The decision on it.
    #[serde(flatten)]
    pub decision: Decision,
}
