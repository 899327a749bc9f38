//! Compares a stated value with the field that it has been bound to.

use super::column::{Column, Content, is_money, stored};
use super::context::Context;
use super::direction::reject_direction;
use crate::base::Span;
use crate::field::lexicon::prose_concept as concept;
use crate::field::{Aspect, agree, unit};
use crate::jobs::facts::check::{Check, Fault, json_number, show};
use crate::jobs::facts::report::FactCode;
use crate::jobs::facts::rules::Tolerance;
use crate::value::{self, Agreement, Bound, Decimal, Kind, Mention, Precision, Quantity, Unit, Value};

/// A bound such as "more than 800" is about a field that lies within this share of it.
const NEAR: f64 = 0.25;
/// The words of fields that an ordinal may state.
const RANKS: &str = "rank place position seed round week floor edition generation";

/// What a value is compared with: a field's own, or one worked out from two fields.
pub struct Truth<'a> {
    /// The field, or the later of the two.
    pub column: &'a Column<'a>,
    /// The value.
    pub value: Mention,
    /// Whether it was worked out.
    pub is_derived: bool,
}

/// The value that a mention claims. "4.6 out of 5" claims 4.6, and "fell 3%" claims -3%.
pub fn claimed_value(mention: &Mention, is_negative: bool) -> Mention {
    let mention = if let Value::Pair(parts) = &mention.value { &parts[0] } else { mention };
    match mention.quantity().filter(|quantity| is_negative && !quantity.amount.is_negative()) {
        Some(quantity) => {
            let bound = match mention.bound {
                Bound::Over => Bound::Under,
                Bound::Under => Bound::Over,
                Bound::AtLeast => Bound::AtMost,
                Bound::AtMost => Bound::AtLeast,
                other => other,
            };
            let value = Value::Quantity(Quantity { amount: -quantity.amount, ..quantity });
            Mention { value, bound, alternative: None, ..mention.clone() }
        }
        None => mention.clone(),
    }
}

/// Whether a field could hold a value of this sort.
pub fn could_hold(column: &Column, claimed: &Mention) -> bool {
    let is_calendar = |mention: &Mention| matches!(mention.kind(), Kind::Date | Kind::Weekday | Kind::Time);
    match (&column.content, claimed.parts()[0].quantity().map(|quantity| quantity.unit)) {
        (Content::Moment(_), _) => is_calendar(claimed) || claimed.date().is_some(),
        (Content::Flag(_), _) => false,
        (Content::Value(_), None) if claimed.kind() == Kind::Ordinal => {
            RANKS.split(' ').any(|rank| column.is_named(&concept(rank)))
        }
        (Content::Text(values), _) => values
            .iter()
            .any(|value| value.kind() == claimed.kind() && value::compare(claimed, value) != Agreement::Unrelated),
        (Content::Value(own), unit) => match (unit, own.quantity().map(|quantity| quantity.unit)) {
            (Some(Unit::Money(_)), Some(Unit::Money(_))) => true,
            (Some(Unit::Percent), Some(Unit::None)) => !is_money(column),
            (Some(Unit::None), Some(Unit::Percent)) => false,
            _ => value::compare(claimed, own) != Agreement::Unrelated,
        },
    }
}

impl Column<'_> {
    /// Whether it has this very value. A bound must lie near it, or "over 5" would be true of most fields.
    pub fn holds(&self, claimed: &Mention) -> bool {
        let exact = Mention { bound: Bound::Exact, ..claimed.clone() };
        if let Content::Moment(moment) = self.content {
            return claimed.kind() != Kind::Number
                && moment.has(if claimed.bound == Bound::About { claimed } else { &exact })
                || claimed.kind() == Kind::Number && claimed.date().is_some() && moment.has(&exact);
        }
        let Some(truth) =
            Truth::of(self, &exact).filter(|_| could_hold(self, &exact) || claimed.kind() == Kind::Ordinal)
        else {
            return self.holds_in_minutes(&exact);
        };
        let sizes = truth.in_own_unit(claimed).zip(truth.value.number()).map(|(claim, own)| (claim, own.to_f64()));
        let is_near = sizes.is_some_and(|(claim, own)| (claim - own).abs() <= NEAR * own.abs());
        let is_deduction = claimed.kind() == Kind::Money
            && self.key.mentions("discount credit refund amount debit adjustment")
            && self.aspect != Aspect::Change
            && sizes.is_some_and(|(claim, own)| claim == -own && own < 0.0);
        truth.supports(&exact) || is_near && truth.supports(claimed) || is_deduction || self.holds_in_minutes(&exact)
    }

    /// Whether its key says that it is such a bound, as `collect_after` does.
    fn is_limit_for(&self, bound: Bound) -> bool {
        let has = |words: [&str; 2]| self.key.words.iter().any(|word| words.contains(&word.as_str()));
        match bound {
            Bound::AtLeast => self.key.own.has_any("min"),
            Bound::Over => has(["after", "over"]),
            Bound::Under => has(["before", "under"]),
            _ => false,
        }
    }

    /// The "min" of `delay_min` is as often a minimum, so it is no unit until a text makes it one.
    fn holds_in_minutes(&self, claimed: &Mention) -> bool {
        let minutes = self
            .quantity()
            .zip(unit::named("minutes"))
            .filter(|_| self.key.words.last().is_some_and(|last| last == "min"));
        minutes.is_some_and(|(own, unit)| {
            claimed.kind() == Kind::Duration && agree(claimed, &stored(own.amount, unit)).supports()
        })
    }

    /// Whether its value is of the very sort that is claimed, so that the claim may have taken its place.
    pub fn is_of_sort(&self, claimed: &Mention) -> bool {
        let own = match &self.content {
            Content::Moment(moment) => {
                return matches!(claimed.kind(), Kind::Date | Kind::Weekday)
                    || claimed.kind() == Kind::Time && moment.hour().is_some();
            }
            Content::Value(own) => own,
            Content::Text(values) => return values.iter().any(|own| own.kind() == claimed.kind()),
            Content::Flag(_) => return false,
        };
        match (claimed.kind(), own.kind()) {
            (Kind::Money, Kind::Number) => is_money(self) || self.key.kind() == Some(Kind::Money),
            (Kind::Percent, Kind::Number) => !is_money(self) && !self.is_identifier(),
            (Kind::Duration, Kind::Number) => self.key.words.last().is_some_and(|last| last == "min"),
            (Kind::Measure, Kind::Measure) => could_hold(self, claimed),
            (Kind::Ordinal | Kind::Date, Kind::Number) => could_hold(self, claimed),
            (Kind::Number, Kind::Code) | (Kind::Code, Kind::Number) => self.is_identifier(),
            (claimed, own) => claimed == own,
        }
    }
}

impl<'a> Truth<'a> {
    /// The field's own value; for a text, the one of its values that fits best.
    pub fn of(column: &'a Column<'a>, claimed: &Mention) -> Option<Self> {
        let value = match &column.content {
            Content::Value(value) => value,
            Content::Text(values) => &values[value::best_match(claimed, values)?.0],
            Content::Moment(_) | Content::Flag(_) => return None,
        };
        Some(Self { column, value: value.clone(), is_derived: false })
    }

    /// The change from `prior` to `present`, as a percentage or an amount.
    pub fn change(present: &'a Column<'a>, prior: &Column, claimed: &Mention) -> Option<Self> {
        let (now, then) = present.quantity().zip(prior.quantity()).filter(|(_, then)| !then.amount.is_zero())?;
        let difference = now.amount.minus(then.amount);
        let value = match claimed.kind() {
            _ if now.unit == Unit::Percent => return None,
            Kind::Percent => {
                let percent = Decimal::from_f64(100.0 * difference.to_f64() / then.amount.abs().to_f64())?;
                stored(percent.round_to(-2), Unit::Percent)
            }
            _ => stored(difference, now.unit),
        };
        Some(Self { column: present, value, is_derived: true })
    }

    /// Whether it bears out the claim. Percentages may be rounded; prices and counts may not.
    pub fn supports(&self, claimed: &Mention) -> bool {
        let is_rounded = |claim: Quantity, own: Quantity| {
            let Precision::Digits(place) = claim.precision else { return false };
            let percent = if own.unit == Unit::None && own.amount.abs() < 1.into() {
                own.amount.times(100.into())
            } else {
                own.amount
            };
            claim.unit == Unit::Percent && percent.round_to(place) == claim.amount
        };
        let is_tolerated = |tolerance: Tolerance| {
            self.in_own_unit(claimed)
                .zip(self.value.number())
                .is_some_and(|(claim, own)| tolerance.allows(claim, own.to_f64()))
        };
        if self.column.is_limit_for(claimed.bound) {
            return self.supports(&Mention { bound: Bound::Exact, ..claimed.clone() });
        }
        // A value that the record writes out is data too, so "up to" is a promise against it.
        let span = if claimed.bound == Bound::AtMost { Span::default() } else { self.value.span };
        agree(claimed, &Mention { span, ..self.value.clone() }).supports()
            || self.has_as_end(claimed)
            || claimed.bound == Bound::Exact
                && claimed.quantity().zip(self.value.quantity()).is_some_and(|(claim, own)| is_rounded(claim, own))
            || self.column.tolerance.filter(|_| !self.is_derived).is_some_and(is_tolerated)
    }

    /// "From 9am to 5pm" is two values, and each is an end of the field's range of times.
    fn has_as_end(&self, claimed: &Mention) -> bool {
        let Value::Range(ends) = &self.value.value else { return false };
        claimed.kind() == Kind::Time && ends.iter().any(|end| value::compare(claimed, end).supports())
    }

    fn in_own_unit(&self, claimed: &Mention) -> Option<f64> {
        let claim = claimed.quantity()?;
        match (claim.unit, self.value.quantity()?.unit) {
            (Unit::Money(from), Unit::Money(to)) if !from.matches(to) => None,
            (Unit::Measure(from), Unit::Measure(to)) => {
                let [amount, zero, one] =
                    [from.to_base(claim.amount), to.to_base(0.into()), to.to_base(1.into())].map(Decimal::to_f64);
                Some((amount - zero) / (one - zero))
            }
            _ => Some(claim.amount.to_f64()),
        }
    }

    /// Enters the outcome. `is_sure` says that no other field could be meant.
    pub fn settle(&self, check: &mut Check, context: &Context, claimed: &Mention, is_sure: bool) {
        let (terms, field) = (context.terms.clone(), self.column.field);
        let is_true = self.supports(claimed);
        if check.settle_objection(terms.clone(), self.column, is_true) {
            return;
        }
        if is_true {
            return check.confirm(terms, &field.path);
        }
        let written = claimed.span.of(check.sentence.text);
        let stated = claimed.number().map_or_else(|| written.into(), |amount| json_number(amount.to_f64()));
        let (actual, truth) = match self.value.number().filter(|_| self.is_derived) {
            Some(change) => {
                (json_number(change.to_f64()), format!("the difference in {} is {}", field.path, self.value))
            }
            None => (field.value.clone(), format!("{} is {}", field.path, self.value)),
        };
        let opposite = claimed
            .quantity()
            .map(|own| Mention { value: Value::Quantity(Quantity { amount: -own.amount, ..own }), ..claimed.clone() });
        if let Some(word) = context.direction().filter(|_| opposite.is_some_and(|opposite| self.supports(&opposite))) {
            check.consume(terms);
            return reject_direction(check, word, self.column, truth);
        }
        let fix = self.correction(written, claimed, context).filter(|_| is_sure);
        let fault = Fault::new(FactCode::ValueMismatch, &field.path, stated, actual, truth);
        check.reject(terms, fault.fixed_by(claimed.span, fix));
    }

    /// The written value with other digits: the same sign, currency, scale and unit.
    fn correction(&self, written: &str, claimed: &Mention, context: &Context) -> Option<String> {
        let (claim, own) = claimed.quantity().zip(self.value.quantity())?;
        let is_same_unit =
            claim.unit == own.unit || own.unit == Unit::None || matches!(claim.unit, Unit::Money(_) | Unit::None);
        let keeps_direction = claim.amount.is_negative() == own.amount.is_negative();
        let start = written
            .find(|c: char| c.is_ascii_digit())
            .filter(|_| is_same_unit && keeps_direction && !claim.amount.is_zero())?;
        let (number, end) = value::number_at(written, start, &value::Locale::default())?;
        let digits = written[start..end].trim_end_matches(|c: char| !c.is_ascii_digit());
        let shown = Decimal::parse(&digits.replace(',', "")).unwrap_or(number).to_f64();
        let amount = (own.amount.to_f64() / claim.amount.to_f64() * shown).abs();
        let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let is_rounded = matches!(claim.precision, Precision::Scaled(_)) || context.aspect == Aspect::Change;
        let mut replacement =
            if is_rounded || amount.fract() == 0.0 { format!("{amount:.places$}") } else { show(amount) };
        if digits.contains(',') {
            replacement = stored(Decimal::parse(&replacement)?, Unit::None).to_string();
        }
        let is_plain =
            matches!(claimed.bound, Bound::Exact | Bound::AtMost) && !matches!(claimed.value, Value::Range(_));
        is_plain.then(|| [&written[..start], &replacement, &written[start + digits.len()..]].concat())
    }
}
