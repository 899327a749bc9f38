//! The source's value for a wrong field, in the form that the field has.

use serde_json::Value;

use super::outline::Leaf;
use crate::base::{Decision, FaultCode, Tier};
use crate::text::opening_truth;
use crate::value::{self, Decimal, Locale, Mention};

/// The one other value that Tier 1 found in the leaf's role, if it is plainly a value of the leaf's type.
pub(super) fn suggested(leaf: &Leaf, decision: &Decision, locale: Locale) -> Option<Value> {
    let [fault] = &decision.faults[..] else { return None };
    let is_rival =
        matches!(fault.code, FaultCode::ValueMismatch | FaultCode::ValueAbsent) && decision.tier == Some(Tier::Match);
    let actual =
        fault.actual.as_deref().filter(|_| is_rival && leaf.list.is_none() && leaf.naming.whole.key.part.is_none())?;
    let stated = value::parse(actual, &locale).filter(|stated| stated.parts().len() == 1);
    let is_plain = |stated: &&Mention| stated.alternative.as_ref().is_none_or(|other| other.kind() != stated.kind());
    match leaf.value {
        Value::Bool(_) => opening_truth(actual).map(Value::Bool),
        Value::Number(_) => {
            let (key, stated) = (&leaf.naming.whole.key, stated.as_ref().filter(is_plain)?.quantity()?);
            // A figure in another unit would need converting, and a rate may be wanted as a fraction.
            let is_as_stored = key.unit.map_or(stated.unit != value::Unit::Percent, |unit| {
                unit == stated.unit || stated.unit == value::Unit::None
            });
            let amount = stated.amount.times(Decimal::parse(&format!("1e{}", -key.scale))?);
            amount.to_string().parse().ok().filter(|_| is_as_stored && key.scale <= 0).map(Value::Number)
        }
        Value::String(own) if own.parse::<jiff::civil::Date>().is_ok() => {
            Some(stated.as_ref().filter(is_plain)?.date()?.civil()?.to_string().into())
        }
        _ => Some(actual.into()),
    }
}
