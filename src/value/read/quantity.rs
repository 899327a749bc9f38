//! A number with its sign, currency or unit; also ordinals, and numbers that are years.

use super::atoms::{Gap, Shape};
use super::number::Number;
use super::{Reader, Step};
use crate::value::lexicon::Role;
use crate::value::{Currency, Date, Decimal, Measure, Mention, Precision, Quantity, Unit, Value};

impl Reader<'_> {
    /// A quantity that starts at `at`.
    pub(super) fn quantity(&self, at: usize) -> Step<Mention> {
        if let Some(measure) = self.measure(at, Role::Dual) {
            return self.found(Value::Quantity(Quantity::new(2.into(), Unit::Measure(measure))), None, at, at + 1);
        }
        let (negative, lead, start) = self.lead(at);
        let (number, next) = self.number(start)?;
        if self.then(next, Role::PriceShare).is_some() {
            let left = if number.amount < 10.into() { number.amount.shift(1) } else { number.amount };
            let off = Quantity::new(Decimal::from(100).minus(left), Unit::Percent);
            return self.found(Value::Quantity(off), None, at, next + 1);
        }
        let (mut reading, mut other, next) = self.with_unit(number, lead, next);
        if next == at + 1 && self.is(at, Role::Article) {
            // "une" and "ein" are seldom counts.
            return None;
        }
        let negated = |quantity: Quantity| Quantity { amount: -quantity.amount, ..quantity };
        if negative == Some(true) {
            (reading, other) = (negated(reading), other.map(negated));
        }
        if self.is_bracketed_amount(at, next, reading) {
            other = Some(negated(reading));
        }
        let (value, other) = (Value::Quantity(reading), other.map(Value::Quantity));
        let is_bare =
            || (next == at + 1 && self.width(at) == 4) || self.spoken_year(at).is_some_and(|year| year.1 == next);
        let year = Date::from_likely_year(reading.amount).filter(|_| is_bare()).map(Value::Date);
        let (mention, next) = match year {
            Some(year) if self.expects_date(at) => self.found(year, Some(value), at, next),
            year => self.found(value, year.or(other), at, next),
        }?;
        Some((Mention { signed: negative.is_some(), ..mention }, next))
    }

    /// Whether brackets may make the amount negative, as in accounts: "($3.2 million)", "(1,250.00)".
    fn is_bracketed_amount(&self, at: usize, next: usize, quantity: Quantity) -> bool {
        let is_sum = matches!(quantity.unit, Unit::Money(_))
            || (quantity.unit == Unit::None && quantity.precision == Precision::Digits(-2));
        is_sum && self.touches(at) && self.mark(at - 1) == Some('(') && self.attached(next, ')')
    }

    /// "$(1,250)", which is negative.
    pub(super) fn accounting_loss(&self, at: usize) -> Step<Mention> {
        let is_bracketed = || self.mark(at + 1) == Some('(') && self.follows(at + 1) && self.mark(at).is_some();
        let unit = Unit::Money(Currency::listed(self.meaning(at, Role::Sign).filter(|_| is_bracketed())?.text));
        let (number, next) = self.number(at + 2).filter(|&(_, next)| self.attached(next, ')'))?;
        let loss = Quantity { amount: -number.amount, unit, precision: number.precision };
        self.found(Value::Quantity(loss), None, at, next + 1)
    }

    /// An ordinal in digits or words.
    pub(super) fn ordinal(&self, at: usize) -> Step<u32> {
        if self.is(at, Role::OrdinalBefore) && self.follows(at + 1) {
            let (number, next) = self.number(at + 1)?;
            return Some((number.count()?, next));
        }
        if self.is_digits(at) {
            let (place, next) = self.roles.has(Role::OrdinalAfter).then(|| self.numeral(at))??;
            let suffix = self.skip_hyphen(self.skip_mark(next, '.'));
            self.meaning(suffix, Role::OrdinalAfter).filter(|_| self.touches(suffix))?;
            return Some((place.count()?, suffix + 1));
        }
        let tens = self.meaning(at, Role::Cardinal).or_else(|| self.meaning(at, Role::Ordinal));
        let units = self.skip_hyphen(at + 1);
        match (tens.map(|tens| tens.number), self.then(units, Role::Ordinal).map(|units| units.number)) {
            (Some(tens @ 20..), Some(last @ 1..10)) if tens % 10 == 0 => Some(((tens + last) as u32, units + 1)),
            _ => {
                Some((self.meaning(at, Role::Ordinal).filter(|_| !self.is(at, Role::Cardinal))?.number as u32, at + 1))
            }
        }
    }

    /// What stands before a number, in either order: whether any sign is a minus, and a unit. Then the number's index.
    fn lead(&self, at: usize) -> (Option<bool>, Option<Unit>, usize) {
        let negative = self.sign(at);
        let next = at + usize::from(negative.is_some());
        if self.is(next, Role::PercentBefore) && self.follows(next + 1) {
            return (negative, Some(Unit::Percent), next + 1);
        }
        if let Some(sign) = self.meaning(next, Role::Sign) {
            let start =
                if self.written(next).ends_with(char::is_lowercase) { self.skip_mark(next + 1, '.') } else { next + 1 };
            let signed = matches!(self.mark(start), Some('-' | '−')) && self.touches(start + 1);
            let digits = start + usize::from(signed);
            if self.gap(start) < Gap::Line && self.shape(digits) != Some(Shape::Word) {
                return (signed.then_some(true).or(negative), Some(Unit::Money(Currency::listed(sign.text))), digits);
            }
        }
        (negative, None, next)
    }

    /// Whether a sign stands at `at`, and if so whether it is a minus.
    fn sign(&self, at: usize) -> Option<bool> {
        if self.is(at, Role::Minus) && self.follows(at + 1) && (at == 0 || at > self.floor) {
            return Some(true);
        }
        let mark = self.mark(at).filter(|mark| matches!(mark, '-' | '−' | '–' | '+'))?;
        let opens = || self.mark(at - 1).is_some_and(|before| "([{:=,;/|*\"“~≈<>".contains(before));
        let after_name = || self.shape(at - 1) == Some(Shape::Word) && (mark == '−' || self.is_betting_line(at + 1));
        let before_digits =
            self.touches(at + 1) && (self.shape(at + 1) != Some(Shape::Word) || self.is(at + 1, Role::Sign));
        (before_digits && (!self.touches(at) || opens() || after_name())).then_some(mark != '+')
    }

    /// Whether the digits end in a half, as in "BOS-7.5", after a name that is no product's.
    pub(super) fn is_betting_line(&self, at: usize) -> bool {
        let is_model = at >= 2 && self.written(at - 2).eq_ignore_ascii_case("gpt");
        let goes_on = || self.touches(at + 3) && self.shape(at + 3) == Some(Shape::Word);
        self.link(at + 1) == Some('.') && self.written(at + 2) == "5" && !goes_on() && !is_model
    }

    /// The likelier and the other reading of a number with what follows it.
    fn with_unit(&self, number: Number, lead: Option<Unit>, at: usize) -> (Quantity, Option<Quantity>, usize) {
        let unscaled = number;
        let (number, after_scale) = self.with_short_scale(number, lead.is_some(), at);
        // "1080p" is no price.
        let is_resolution =
            self.is(after_scale, Role::Cents) && self.written(after_scale) == "p" && number.amount >= 144.into();
        let (unit, places, next) = match (lead, self.unit(after_scale, number.precision).filter(|_| !is_resolution)) {
            (Some(Unit::Money(sign)), Some((Unit::Money(name), 0, next))) if sign.matches(name) => {
                (Unit::Money(if name.0.len() < sign.0.len() { name } else { sign }), 0, next)
            }
            (Some(lead), _) => (lead, 0, after_scale),
            (None, found) => found.unwrap_or((Unit::None, 0, after_scale + usize::from(self.is_counter(after_scale)))),
        };
        let precision = match number.precision {
            Precision::Digits(place) => Precision::Digits(place + places),
            other => other,
        };
        let reading = Quantity { amount: number.amount.shift(places), unit, precision };
        // "5m" and "20 pounds" may be measures too.
        let measure = self.measure(next - 1, Role::Unit).filter(|_| next > at && lead.is_none());
        if let (Some(measure), Unit::None | Unit::Money(_)) = (measure, unit) {
            let amount = if next == at + 1 { unscaled.amount } else { number.amount };
            return (reading, Some(Quantity::new(amount, Unit::Measure(measure))), next);
        }
        if let Some((sum, next)) = self.with_subdivision(reading, next) {
            return (sum, None, next);
        }
        let other = number.other.map(|amount| Quantity::new(amount.shift(places), unit));
        match (unit, other) {
            // Prices seldom have three decimals: "$1,250" is whole, and "€1.250" probably is.
            (Unit::Money(_), Some(_)) if reading.precision == Precision::Digits(0) => (reading, None, next),
            _ => (reading, other, next),
        }
    }

    fn with_short_scale(&self, number: Number, is_money: bool, at: usize) -> (Number, usize) {
        let is_money = is_money || self.then(at + 1, Role::Sign).or_else(|| self.then(at + 1, Role::Money)).is_some();
        let scale = self.then(at, Role::ShortScale).or_else(|| self.then(at, Role::MoneyScale).filter(|_| is_money));
        scale.filter(|_| self.is_digits(at - 1)).map_or((number, at), |scale| (number.scaled(scale.number), at + 1))
    }

    fn is_counter(&self, at: usize) -> bool {
        self.is(at, Role::Counter) && self.touches(at)
    }

    /// The unit after a number, the power of ten that it implies, and its end.
    pub(super) fn unit(&self, at: usize, precision: Precision) -> Option<(Unit, i32, usize)> {
        // The hyphen of "$5-$10" leads to no unit.
        let start = self.skip_round_price(at);
        let mut word = if self.is(at + 1, Role::Sign) { start } else { self.skip_hyphen(start) };
        if matches!(precision, Precision::Scaled(_)) && self.unit_word(word).is_none() {
            // "5 млн. долларов", "5 millions de dollars".
            let abbreviated = self.is(at - 1, Role::ShortScale) || self.written(at + 1).starts_with(char::is_lowercase);
            word = self.skip(if abbreviated { self.skip_mark(word, '.') } else { word }, Role::Of);
        }
        let (unit, places) = self.unit_word(word)?;
        Some((unit, places, word + 1))
    }

    /// The index after the ",-" of "20,- €".
    fn skip_round_price(&self, at: usize) -> usize {
        let is_dash = self.attached(at + 1, '-') || self.attached(at + 1, '–');
        if self.attached(at, ',') && is_dash { at + 2 } else { at }
    }

    fn unit_word(&self, at: usize) -> Option<(Unit, i32)> {
        // "17 second-half points" has no seconds.
        let period = self.skip_hyphen(at + 1);
        let is_ordinal =
            self.is(at, Role::Ordinal) && (self.is(period, Role::Quarter) || self.is(period, Role::Fraction));
        if !self.follows(at) || is_ordinal {
            return None;
        }
        let sign = self.meaning(at, Role::Sign).filter(|_| !self.sign_opens_next_amount(at));
        let money =
            sign.or_else(|| self.meaning(at, Role::Money)).map(|money| (Unit::Money(Currency::listed(money.text)), 0));
        money
            .or_else(|| self.meaning(at, Role::Percent).map(|percent| (Unit::Percent, percent.number)))
            .or_else(|| self.meaning(at, Role::Cents).map(|cents| (Unit::Money(Currency::listed(cents.text)), -2)))
            .or_else(|| self.measure(at, Role::Unit).map(|measure| (Unit::Measure(measure), 0)))
    }

    /// In "2 €40.00" and "2 EUR 40.00" the currency is not the first number's.
    fn sign_opens_next_amount(&self, at: usize) -> bool {
        let has_own_sign =
            |(_, next): (Number, usize)| self.then(next, Role::Sign).is_some() && !self.is_digits(next + 1);
        !self.touches(at) && self.follows(at + 1) && self.numeral(at + 1).is_some_and(|amount| !has_own_sign(amount))
    }

    pub(super) fn measure(&self, at: usize, role: Role) -> Option<Measure> {
        Measure::from_symbol(self.meaning(at, role)?.text)
    }

    /// Whether the measure at `at` goes on in a smaller one: "hour and 20 minutes".
    pub(super) fn is_subdivided(&self, at: usize) -> bool {
        let one = self.measure(at, Role::Unit).map(|measure| Quantity::new(1.into(), Unit::Measure(measure)));
        one.is_some_and(|one| self.with_subdivision(one, at + 1).is_some())
    }

    /// "5 ft 10 in" as inches, and "an hour and a half".
    fn with_subdivision(&self, first: Quantity, at: usize) -> Step<Quantity> {
        let Unit::Measure(measure) = first.unit else { return None };
        if let Some(next) = self.and_a_half(at) {
            return Some((Quantity::new(first.amount.plus(Decimal::new(5, -1)), first.unit), next));
        }
        let start = self.skip(at, Role::And);
        let (count, word) = self.number(start).filter(|&(_, word)| self.follows(start) && self.follows(word))?;
        let part = match (measure.symbol(), self.written(word)) {
            ("hour", "m") => Measure::from_symbol("minute"),
            ("ft", "in" | "\"" | "″") => Measure::from_symbol("in"),
            _ => self.measure(word, Role::Unit),
        }?;
        let per_unit = measure.subdivisions(part).map(Decimal::from).filter(|&per_unit| count.amount < per_unit)?;
        let sum = Quantity::new(first.amount.times(per_unit).plus(count.amount), Unit::Measure(part));
        self.with_subdivision(sum, word + 1).or(Some((sum, word + 1)))
    }
}
