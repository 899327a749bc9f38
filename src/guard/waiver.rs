//! Objections that do not touch a field, since a key and a value cannot keep a rate or a tense as a sentence can.

use super::{Claim, Objection, Qualifier};
use crate::field::concepts::{Concepts, is_one_of};
use crate::text::terms;
use crate::value::{Kind, Measure, Mention};

const PERIODS: &str = "hour day week month quarter year";

/// "$900 a month" gives a `rent`, and on a form "Please deliver by 3 May" gives a `delivery_date`. That does not hold
/// for a total, a sum over another period, a flag, or a key that says something was done.
pub(super) fn is_waived(objection: &Objection, claim: &Claim<'_>) -> bool {
    let Some(field) = claim.field else { return false };
    let key = field.key;
    match objection.qualifier {
        Qualifier::Rate => {
            let stated = Concepts::of(&objection.cue);
            let is_other_period = key.own.iter().any(|own| is_one_of(own, PERIODS) && !stated.has(own));
            let is_per_measure =
                |word: &String| Measure::named(word).is_some_and(|unit| !unit.is_duration()) && !key.own.has(word);
            !key.own.has_any("total") && !is_other_period && !terms(&objection.cue).iter().skip(1).any(is_per_measure)
        }
        _ if !claim.is_tenseless => false,
        Qualifier::Planned | Qualifier::Ordered if field.value.is_boolean() => {
            key.own.has_any("require allow renew permit request")
        }
        Qualifier::Planned | Qualifier::Ordered => !key.is_past && !key.own.has_any("status"),
        // A right is granted with "may", and the period that comes with it is no less sure for that.
        Qualifier::Hedged => objection.cue == "may" && field.meaning().map(Mention::kind) == Some(Kind::Duration),
        _ => false,
    }
}
