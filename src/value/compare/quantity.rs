//! Compares amounts, through units, bounds and rounding.

use super::interval::Interval;
use super::{Agreement, Reading};
use crate::value::{Bound, Decimal, Precision, Quantity, Unit};

const HALF: Decimal = Decimal::new(5, -1);
/// "About" reaches half the last place written, but no less and no more than these shares of the amount.
const ABOUT_LEAST: Decimal = Decimal::new(2, -2);
const ABOUT_MOST: Decimal = Decimal::new(1, -1);
/// Within this many times the reach of "about", a miss is not yet a conflict.
const DOUBTFUL_REACH: Decimal = Decimal::new(25, -1);
/// The share by which a rounded conversion may be off: "6 miles" for 10 km.
const CONVERSION_ERROR: Decimal = Decimal::new(5, -2);
/// The share by which a percentage may differ from the fraction that it stands for: 33% is a third.
const FRACTION_ERROR: Decimal = Decimal::new(15, -3);

/// A quantity in the unit that both sides share.
#[derive(Clone, Copy)]
struct Amount {
    size: Decimal,
    /// The size of the last place written.
    step: Decimal,
    /// The size of the last place that is not zero.
    round_step: Decimal,
    precision: Precision,
    bound: Bound,
}

impl Amount {
    fn new(quantity: Quantity, bound: Bound, convert: bool) -> Self {
        let (size, unit) = match quantity.unit {
            Unit::Measure(measure) if convert => (measure.to_base(quantity.amount), measure.size()),
            Unit::None if convert => (quantity.amount.shift(2), 100.into()),
            _ => (quantity.amount, 1.into()),
        };
        let last = quantity.amount.last_place();
        let written =
            if let Precision::Digits(place) | Precision::Scaled(place) = quantity.precision { place } else { last };
        Self { size, step: unit.shift(written), round_step: unit.shift(last), precision: quantity.precision, bound }
    }

    fn share(self, share: Decimal) -> Decimal {
        self.size.abs().times(share)
    }

    fn interval(self, reach: Decimal) -> Interval {
        let slack = self.round_step.times(HALF).max(self.share(ABOUT_LEAST)).min(self.share(ABOUT_MOST));
        Interval::new(self.size, self.size, self.bound, slack.times(reach))
    }

    fn distance(self, other: Self) -> Decimal {
        self.size.minus(other.size).abs()
    }

    /// Whether `exact` rounds to this, as far as this is written.
    fn rounds(self, exact: Self) -> bool {
        self.distance(exact) <= self.step.times(HALF)
    }
}

pub(super) fn compare((claimed, claim): (Reading<'_>, Quantity), (stated, fact): (Reading<'_>, Quantity)) -> Agreement {
    let in_shared_unit = |convert| {
        let [own, other] = [(claim, claimed), (fact, stated)]
            .map(|(quantity, side)| Amount::new(quantity, side.mention.bound, convert));
        amounts(own, other, convert)
    };
    let has_data = claimed.is_data() || stated.is_data();
    match (claim.unit, fact.unit) {
        (Unit::Money(left), Unit::Money(right)) if left.matches(right) => in_shared_unit(false),
        // Other amounts may be one price in two currencies.
        (Unit::Money(_), Unit::Money(_)) if claim.amount != fact.amount => Agreement::Unrelated,
        (Unit::Money(_), Unit::Money(_)) => Agreement::Conflict,
        (Unit::Measure(left), Unit::Measure(right)) if left.converts_to(right) => in_shared_unit(left != right),
        (Unit::None, Unit::None) | (Unit::Percent, Unit::Percent) => in_shared_unit(false),
        (Unit::None, Unit::Percent) | (Unit::Percent, Unit::None) => {
            let is_fraction = claim.precision == Precision::Fraction || fact.precision == Precision::Fraction;
            match in_shared_unit(false) {
                _ if is_fraction => in_shared_unit(true),
                direct if has_data && in_shared_unit(true) == Agreement::Same => direct.max(Agreement::Same),
                direct if has_data => direct,
                Agreement::Same => Agreement::Compatible,
                _ => Agreement::Unrelated,
            }
        }
        (Unit::None, _) | (_, Unit::None) => match in_shared_unit(false) {
            agreement if has_data || agreement == Agreement::Same || claim.amount == fact.amount => agreement,
            _ => Agreement::Unrelated,
        },
        _ => Agreement::Unrelated,
    }
}

fn amounts(claim: Amount, fact: Amount, converted: bool) -> Agreement {
    let equal = claim.size == fact.size;
    if (claim.bound, fact.bound) == (Bound::Exact, Bound::Exact) {
        return if equal { Agreement::Same } else { rounding(claim, fact, converted) };
    }
    let agreement = claim.interval(1.into()).against(fact.interval(1.into()));
    match (claim.bound, fact.bound) {
        (Bound::Exact | Bound::About | Bound::Nearly, Bound::About) if equal => agreement.max(Agreement::Implied),
        (left, right) if left == right && !equal && converted && rounding(claim, fact, true).supports() => {
            Agreement::Implied
        }
        // A limit is mostly a rule, which another limit does not imply: "within 60 days" is not "within 30 days".
        (Bound::AtMost, Bound::AtMost) if !equal => Agreement::Conflict,
        (left, right) if left.is_limit() && right.is_limit() && !equal => agreement.min(Agreement::Compatible),
        (left, right) if left.is_limit() && right.is_limit() => agreement,
        _ if agreement != Agreement::Conflict => agreement,
        // "over 3 years" may mean "during".
        _ if equal => Agreement::Compatible,
        _ => claim.interval(DOUBTFUL_REACH).against(fact.interval(DOUBTFUL_REACH)).min(Agreement::Compatible),
    }
}

/// How two unequal amounts stand when neither says that it is rounded.
fn rounding(claim: Amount, fact: Amount, converted: bool) -> Agreement {
    let within = |share| claim.distance(fact) <= fact.share(share);
    if claim.precision == Precision::Fraction || fact.precision == Precision::Fraction {
        return match (within(FRACTION_ERROR), within(CONVERSION_ERROR)) {
            (true, _) => Agreement::Implied,
            (false, true) => Agreement::Compatible,
            (false, false) => Agreement::Conflict,
        };
    }
    if converted {
        let rounds = claim.distance(fact) <= claim.round_step.max(fact.step).times(HALF);
        return match (rounds, within(CONVERSION_ERROR)) {
            (true, true) => Agreement::Implied,
            (false, false) => Agreement::Conflict,
            _ => Agreement::Compatible,
        };
    }
    let is_shortened = matches!(claim.precision, Precision::Scaled(_)) && within(CONVERSION_ERROR);
    if claim.step > fact.step && claim.rounds(fact) {
        if is_shortened { Agreement::Implied } else { Agreement::Compatible }
    } else if fact.step > claim.step && fact.rounds(claim) && matches!(fact.precision, Precision::Scaled(_)) {
        Agreement::Compatible
    } else {
        Agreement::Conflict
    }
}
