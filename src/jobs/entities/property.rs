//! A property's value as the scalars in it, and their decisions as one.

use serde_json::Value;

use crate::base::{Decision, Status};

/// A string, number or boolean, and the keys that lead to it.
pub(super) struct Leaf<'a> {
    pub path: Vec<&'a str>,
    pub value: &'a Value,
}

/// What a value states. Nulls and empty strings, lists and objects state nothing.
pub(super) fn leaves<'a>(path: &[&'a str], value: &'a Value) -> Vec<Leaf<'a>> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) if text.trim().is_empty() => Vec::new(),
        Value::Array(items) => items.iter().flat_map(|item| leaves(path, item)).collect(),
        Value::Object(members) => {
            members.iter().flat_map(|(key, member)| leaves(&[path, &[key.as_str()]].concat(), member)).collect()
        }
        _ => vec![Leaf { path: path.to_vec(), value }],
    }
}

/// The decision on a whole value: that of its worst part or, if all are supported, the evidence for them all.
pub(super) fn combine(parts: Vec<Decision>) -> Option<Decision> {
    parts.into_iter().reduce(|so_far, part| {
        let confidence = so_far.confidence.min(part.confidence);
        if so_far.is_supported() && part.is_supported() {
            let (tier, reason) = (so_far.tier.max(part.tier), "every part of the value is supported".to_owned());
            return Decision { tier, confidence, reason, ..so_far }.citing(part.evidence);
        }
        Decision { confidence, ..if severity(part.status) > severity(so_far.status) { part } else { so_far } }
    })
}

fn severity(status: Status) -> u8 {
    match status {
        Status::Supported => 0,
        Status::Unchecked => 1,
        Status::Uncertain => 2,
        Status::Unsupported => 3,
        Status::Contradicted => 4,
    }
}
