//! Compares a stated value with the field that it has been bound to.

use super::column::stored;
use super::{Column, Content, Context};
use crate::base::Span;
use crate::field::lexicon::prose_concept as concept;
use crate::field::{Aspect, agree, unit};
use crate::jobs::facts::{Tolerance, show};
use crate::value::{self, Agreement, Bound, Decimal, Kind, Mention, Precision, Quantity, Unit, Value};

/// A bound such as "more than 800" is about a field that lies within this share of it.
const NEAR: f64 = 0.25;
/// The words of fields that an ordinal may state.
const RANKS: &str = "rank place position seed round week floor edition generation";

/// The value that a mention claims. "4.6 out of 5" claims 4.6, and "fell 3%" claims -3%.
pub fn claimed_value(mention: &Mention, is_negative: bool) -> Mention {
    let mention = if let Value::Pair(parts) = &mention.value { &parts[0] } else { mention };
    let is_turned = is_negative && mention.number().is_some_and(|amount| !amount.is_negative());
    let Some(turned) = opposite(mention).filter(|_| is_turned) else { return mention.clone() };
    let bound = match mention.bound {
        Bound::Over => Bound::Under,
        Bound::Under => Bound::Over,
        Bound::AtLeast => Bound::AtMost,
        Bound::AtMost => Bound::AtLeast,
        other => other,
    };
    Mention { bound, alternative: None, ..turned }
}

/// The same amount with the other sign.
pub fn opposite(mention: &Mention) -> Option<Mention> {
    let own = mention.quantity()?;
    Some(Mention { value: Value::Quantity(Quantity { amount: -own.amount, ..own }), ..mention.clone() })
}

/// Which end of a field's range of times a claim gives. "From 9am to 5pm" is two values, and each is one.
pub fn end_given(own: &Mention, claimed: &Mention) -> Option<usize> {
    let (Value::Range(ends), Kind::Time) = (&own.value, claimed.kind()) else { return None };
    let time = if claimed.bound == Bound::About { claimed } else { &exactly(claimed) };
    ends.iter().position(|end| value::compare(time, end).supports())
}

fn exactly(mention: &Mention) -> Mention {
    Mention { bound: Bound::Exact, ..mention.clone() }
}

impl Column<'_> {
    /// Whether it could hold a value of this sort.
    pub fn could_hold(&self, claimed: &Mention) -> bool {
        let is_related = |own| value::compare(claimed, own) != Agreement::Unrelated;
        match (&self.content, claimed.parts()[0].quantity().map(|quantity| quantity.unit)) {
            (Content::Moment(_), _) => {
                matches!(claimed.kind(), Kind::Date | Kind::Weekday | Kind::Time) || claimed.date().is_some()
            }
            (Content::Flag(_), _) => false,
            (Content::Value(_), None) if claimed.kind() == Kind::Ordinal => {
                RANKS.split(' ').any(|rank| self.is_named(&concept(rank)))
            }
            (Content::Text(values), _) => values.iter().any(|own| own.kind() == claimed.kind() && is_related(own)),
            (Content::Value(own), unit) => match (unit, own.quantity().map(|quantity| quantity.unit)) {
                (Some(Unit::Money(_)), Some(Unit::Money(_))) => true,
                (Some(Unit::Percent), Some(Unit::None)) => !self.is_money(),
                (Some(Unit::None), Some(Unit::Percent)) => false,
                _ => is_related(own),
            },
        }
    }

    /// Whether it has this very value. A bound must lie near it, or "over 5" would be true of most fields.
    pub fn holds(&self, claimed: &Mention) -> bool {
        let (exact, kind) = (exactly(claimed), claimed.kind());
        match self.content {
            Content::Moment(moment) if kind == Kind::Number => return claimed.date().is_some() && moment.has(&exact),
            Content::Moment(moment) => return moment.has(if claimed.bound == Bound::About { claimed } else { &exact }),
            _ => {}
        }
        let is_held = |own: &Mention| {
            let sizes = sizes(claimed, own);
            let is_near = sizes.is_some_and(|(claim, own)| (claim - own).abs() <= NEAR * own.abs());
            let is_deduction = kind == Kind::Money
                && sizes.is_some_and(|(claim, own)| claim == -own && own < 0.0)
                && self.key.aspect != Aspect::Change
                && self.key.mentions("discount credit refund amount debit adjustment");
            let supports = |claimed| self.supports(own, claimed, self.tolerance);
            supports(&exact) || is_near && supports(claimed) || is_deduction
        };
        // The "min" of `delay_min` is as often a minimum, so it is no unit until a text makes it one.
        let in_minutes = self.quantity().filter(|_| kind == Kind::Duration && self.ends_with("min"));
        let in_minutes = in_minutes.and_then(|own| Some(stored(own.amount, unit::named("minutes")?)));
        (kind == Kind::Ordinal || self.could_hold(&exact)) && self.value_for(&exact).is_some_and(is_held)
            || in_minutes.is_some_and(|own| agree(&exact, &own).supports())
    }

    /// Whether its key says that it is such a bound, as `collect_after` does.
    fn is_limit_for(&self, bound: Bound) -> bool {
        match bound {
            Bound::AtLeast => self.key.own.has_any("min"),
            Bound::Over => self.has_word("after") || self.has_word("over"),
            Bound::Under => self.has_word("before") || self.has_word("under"),
            _ => false,
        }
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
            (Kind::Money, Kind::Number) => self.is_money() || self.key.kind() == Some(Kind::Money),
            (Kind::Percent, Kind::Number) => !self.is_money() && !self.is_identifier(),
            (Kind::Duration, Kind::Number) => self.ends_with("min"),
            (Kind::Measure, Kind::Measure) | (Kind::Ordinal | Kind::Date, Kind::Number) => self.could_hold(claimed),
            (Kind::Number, Kind::Code) | (Kind::Code, Kind::Number) => self.is_identifier(),
            (claimed, own) => claimed == own,
        }
    }

    /// Its own value; for a text, the one of its values that fits the claim best.
    pub fn value_for(&self, claimed: &Mention) -> Option<&Mention> {
        match &self.content {
            Content::Value(value) => Some(value),
            Content::Text(values) => Some(&values[value::best_match(claimed, values)?.0]),
            Content::Moment(_) | Content::Flag(_) => None,
        }
    }

    /// Whether its own value bears out the claim.
    pub fn bears_out(&self, claimed: &Mention) -> bool {
        self.value_for(claimed).is_some_and(|own| self.supports(own, claimed, self.tolerance))
    }

    /// Whether a value that it gives bears out the claim. Percentages may be rounded; prices and counts may not.
    pub fn supports(&self, own: &Mention, claimed: &Mention, tolerance: Option<Tolerance>) -> bool {
        if self.is_limit_for(claimed.bound) {
            return self.supports(own, &exactly(claimed), tolerance);
        }
        let is_rounded = |(claim, own): (Quantity, Quantity)| {
            let (Unit::Percent, Precision::Digits(place)) = (claim.unit, claim.precision) else { return false };
            let is_fraction = own.unit == Unit::None && own.amount.abs() < 1.into();
            own.amount.times(if is_fraction { 100 } else { 1 }.into()).round_to(place) == claim.amount
        };
        // A value that the record writes out is data too, so "up to" is a promise against it.
        let span = if claimed.bound == Bound::AtMost { Span::default() } else { own.span };
        agree(claimed, &Mention { span, ..own.clone() }).supports()
            || end_given(own, claimed).is_some()
            || claimed.bound == Bound::Exact && claimed.quantity().zip(own.quantity()).is_some_and(is_rounded)
            || tolerance
                .is_some_and(|allowed| sizes(claimed, own).is_some_and(|(claim, own)| allowed.allows(claim, own)))
    }

    /// The change to it from `prior`, as a percentage or an amount.
    pub fn change_from(&self, prior: &Column, kind: Kind) -> Option<Mention> {
        let (now, then) = self.quantity().zip(prior.quantity())?;
        let difference =
            Some(now.amount.minus(then.amount)).filter(|_| !then.amount.is_zero() && now.unit != Unit::Percent)?;
        if kind != Kind::Percent {
            return Some(stored(difference, now.unit));
        }
        let percent = Decimal::from_f64(100.0 * difference.to_f64() / then.amount.abs().to_f64())?;
        Some(stored(percent.round_to(-2), Unit::Percent))
    }
}

/// The two amounts, in the unit of the field's.
fn sizes(claimed: &Mention, own: &Mention) -> Option<(f64, f64)> {
    let (claim, own) = (claimed.quantity()?, own.quantity()?);
    let size = match (claim.unit, own.unit) {
        (Unit::Money(from), Unit::Money(to)) if !from.matches(to) => return None,
        (Unit::Measure(from), Unit::Measure(to)) => {
            let [zero, one] = [0, 1].map(|amount| to.to_base(amount.into()).to_f64());
            (from.to_base(claim.amount).to_f64() - zero) / (one - zero)
        }
        _ => claim.amount.to_f64(),
    };
    Some((size, own.amount.to_f64()))
}

/// The written value with the digits of `own`: the same sign, currency, scale and unit.
pub fn correction(own: &Mention, claimed: &Mention, context: &Context) -> Option<String> {
    let (written, claim, own) = (claimed.span.of(context.sentence.text), claimed.quantity()?, own.quantity()?);
    let is_same_unit =
        claim.unit == own.unit || own.unit == Unit::None || matches!(claim.unit, Unit::Money(_) | Unit::None);
    let keeps_direction = claim.amount.is_negative() == own.amount.is_negative() && !claim.amount.is_zero();
    let is_plain = matches!(claimed.bound, Bound::Exact | Bound::AtMost);
    let start = written.find(|c: char| c.is_ascii_digit()).filter(|_| is_same_unit && keeps_direction && is_plain)?;
    let (number, end) = value::number_at(written, start, &value::Locale::default())?;
    let digits = written[start..end].trim_end_matches(|c: char| !c.is_ascii_digit());
    let shown = Decimal::parse(&digits.replace(',', "")).unwrap_or(number).to_f64();
    let amount = (own.amount.to_f64() / claim.amount.to_f64() * shown).abs();
    let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let is_rounded = matches!(claim.precision, Precision::Scaled(_)) || context.aspect == Aspect::Change;
    let mut replacement = if is_rounded || amount.fract() == 0.0 { format!("{amount:.places$}") } else { show(amount) };
    if digits.contains(',') {
        replacement = stored(Decimal::parse(&replacement)?, Unit::None).to_string();
    }
    let is_single = !matches!(claimed.value, Value::Range(_));
    is_single.then(|| [&written[..start], &replacement, &written[start + digits.len()..]].concat())
}
