//! A property's value as the scalars in it, and their decisions as one.

use serde_json::Value;

use crate::base::Decision;
use crate::base::Status::{Contradicted, Supported, Uncertain, Unchecked, Unsupported};
use crate::field::{Node, is_blank};

/// What a value states. Nulls and empty strings, lists and objects state nothing.
pub(super) fn leaves<'a>(key: &'a str, value: &'a Value) -> Vec<Node<'a>> {
    let mut leaves = Node::root(value).member(key, value).leaves();
    leaves.retain(|leaf| !is_blank(leaf.value));
    leaves
}

/// The decision on two parts of a value: that of the worse or, if both are supported, the evidence for both.
pub(super) fn combine(so_far: Decision, part: Decision) -> Decision {
    let confidence = so_far.confidence.min(part.confidence);
    if so_far.is_supported() && part.is_supported() {
        let (tier, reason) = (so_far.tier.max(part.tier), "every part of the value is supported".to_owned());
        return Decision { tier, confidence, reason, ..so_far }.citing(part.evidence);
    }
    let worst_last = [Supported, Unchecked, Uncertain, Unsupported, Contradicted];
    let severity = |decision: &Decision| worst_last.iter().position(|&status| status == decision.status);
    let faults = [&so_far.faults[..], &part.faults].concat();
    Decision { confidence, faults, ..if severity(&part) > severity(&so_far) { part } else { so_far } }
}
