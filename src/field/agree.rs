//! Whether a value that is stated bears out one that is claimed, in every job.

use crate::value::{self, Agreement, Bound, Kind, Mention};

/// How a claimed value stands to a stated one.
///
/// A limit is a term of its own. "Within 14 days" implies "within 30 days", but does not show that the limit is 30. Nor
/// does a field of 20 bear out a promise of "up to 30".
pub fn agree(claimed: &Mention, stated: &Mention) -> Agreement {
    let agreement = value::compare(claimed, stated);
    let is_same_limit = matches!(claimed.bound, Bound::AtMost | Bound::AtLeast) && stated.bound == claimed.bound;
    let is_promise = claimed.bound == Bound::AtMost && stated.span.is_empty();
    let is_amount = claimed.kind() != Kind::Date && claimed.number().is_some_and(|amount| !amount.is_negative());
    let exact = |mention: &Mention| Mention { bound: Bound::Exact, ..mention.clone() };
    let is_other_limit =
        (is_same_limit || is_promise) && is_amount && !value::compare(&exact(claimed), &exact(stated)).supports();
    if is_other_limit { agreement.min(Agreement::Compatible) } else { agreement }
}

/// Whether the stated values show the claimed one: one of them alone, or two that give its parts.
pub fn is_stated(claimed: &Mention, stated: &[Mention]) -> bool {
    let is_in_parts =
        |(at, agreement): (usize, Agreement)| agreement.supports() && !value::compare(claimed, &stated[at]).supports();
    stated.iter().any(|stated| agree(claimed, stated).supports())
        || value::best_match(claimed, stated).is_some_and(is_in_parts)
}

/// Whether the claim gives as exact a number that is stated only as a limit: "10 days" for "up to 10 days".
pub fn drops_limit(claimed: &Mention, stated: &Mention) -> bool {
    let is_limit = stated.bound.is_limit() && stated.kind() != Kind::Date;
    is_limit && claimed.bound == Bound::Exact && claimed.number().is_some() && claimed.number() == stated.number()
}
