//! Numbers from digits, number words and scales: "3.2 million", "two hundred and five", "2億5000万", "two thirds".

use super::{Reader, Step};
use crate::value::lexicon::Role;
use crate::value::{Decimal, Precision};

/// The most words that one number may run to.
const MAX_PARTS: usize = 32;
const HALF: Decimal = Decimal::new(5, -1);
const ONE: Decimal = Decimal::new(1, 0);

/// A number before its sign and unit.
#[derive(Debug, Clone, Copy)]
pub(super) struct Number {
    pub amount: Decimal,
    /// The amount under the other convention for separators.
    pub other: Option<Decimal>,
    pub precision: Precision,
}

impl Number {
    pub fn exact(amount: Decimal) -> Self {
        Self { amount, other: None, precision: Precision::Digits(amount.last_place().min(0)) }
    }

    pub fn fraction(amount: Decimal) -> Self {
        Self { amount, other: None, precision: Precision::Fraction }
    }

    /// Times ten to the power of `places`, as a scale word makes it.
    pub fn scaled(self, places: i32) -> Self {
        let last = match self.precision {
            Precision::Digits(place) | Precision::Scaled(place) => place,
            Precision::Fraction => self.amount.last_place(),
        };
        let other = self.other.map(|other| other.shift(places));
        Self { amount: self.amount.shift(places), other, precision: Precision::Scaled(last + places) }
    }

    /// The amount, if it is whole and fits.
    pub fn count(self) -> Option<u32> {
        self.amount.to_i64()?.try_into().ok()
    }

    fn plus(self, amount: Decimal) -> Self {
        Self { amount: self.amount.plus(amount), other: self.other.map(|other| other.plus(amount)), ..self }
    }
}

fn whole(number: i32) -> Decimal {
    i64::from(number).into()
}

impl Reader<'_> {
    /// Any unsigned number.
    pub(super) fn number(&self, at: usize) -> Step<Number> {
        let (mut number, mut next) = self.leading_number(at)?;
        if let Some(multiple) = self.then(next, Role::Multiple) {
            return Some((Number::exact(number.amount.times(whole(multiple.number))), next + 1));
        }
        if let Some(fraction) = self.fraction_after(at, number, next) {
            (number, next) = fraction;
        } else if let Some(end) = self.and_a_half(next) {
            (number, next) = (Number::exact(number.amount.plus(HALF)), end);
        }
        let (number, next) = self.with_scales(number, next);
        Some((number, self.repeated_in_digits(number, next).filter(|_| !self.is_digits(at)).unwrap_or(next)))
    }

    /// The end of the "(30)" that a contract puts after "thirty".
    fn repeated_in_digits(&self, number: Number, at: usize) -> Option<usize> {
        self.mark(at).filter(|&mark| mark == '(' && self.follows(at))?;
        let (again, next) = self.numeral(at + 1)?;
        (again.amount == number.amount && self.attached(next, ')')).then_some(next + 1)
    }

    /// "nineteen ninety-five".
    pub(super) fn spoken_year(&self, at: usize) -> Step<Decimal> {
        let century = self.meaning(at, Role::Cardinal).filter(|century| (17..=20).contains(&century.number))?;
        let year = self.then(at + 1, Role::Cardinal).filter(|year| (10..100).contains(&year.number))?;
        self.locale.is_english().then_some((whole(century.number * 100 + year.number), at + 2))
    }

    /// The first part of a number, which a scale may follow.
    fn leading_number(&self, at: usize) -> Step<Number> {
        if let Some(numeral) = self.numeral(at) {
            return Some(numeral);
        }
        if let Some(meaning) = self.meaning(at, Role::AndHalf) {
            return Some((Number::exact(whole(meaning.number).plus(HALF)), at + 1));
        }
        if self.is(at, Role::Scale) && self.is(at, Role::Cardinal) {
            // A scale that may stand alone, such as "mille", has an unspoken one before it.
            return Some((Number::exact(ONE).scaled(self.meaning(at, Role::Scale)?.number), at + 1));
        }
        let spelled = self.digit_by_digit(at).or_else(|| self.spoken_year(at)).or_else(|| self.small_cardinal(at));
        if let Some((amount, next)) = spelled {
            return Some(self.with_spoken_decimals(amount, next));
        }
        self.article_as_one(at).or_else(|| self.bare_half(at))
    }

    /// A number word, or tens and units in either order.
    fn small_cardinal(&self, at: usize) -> Step<Decimal> {
        let mut sum = self.meaning(at, Role::Cardinal)?.number;
        let mut next = at + 1;
        loop {
            let joined = self.skip(self.skip_hyphen(next), Role::And);
            let Some(part) = self.then(joined, Role::Cardinal).filter(|_| !self.is(joined, Role::Scale)) else { break };
            let room = if sum % 100 == 0 { 100 } else { 10 };
            let descends = sum >= 20 && sum % room == 0 && (1..room).contains(&part.number);
            let is_tens = (20..100).contains(&part.number) && part.number % 10 == 0;
            let ascends = self.locale.says_units_first() && (1..10).contains(&(sum % 100)) && is_tens;
            if !(descends || ascends) || (joined > next && self.before(at, Role::Between).is_some()) {
                break;
            }
            (sum, next) = (sum + part.number, joined + 1);
        }
        Some((whole(sum), next))
    }

    /// "二〇一八".
    fn digit_by_digit(&self, at: usize) -> Step<Decimal> {
        let (digits, next) = self.spoken_digits(at, |index| index == at || self.touches(index));
        (digits.len() > 2).then(|| Some((Decimal::parse(&digits)?, next)))?
    }

    /// "three point one four".
    fn with_spoken_decimals(&self, amount: Decimal, at: usize) -> (Number, usize) {
        let spoken = self.then(at, Role::Point).map(|_| self.spoken_digits(at + 1, |index| self.follows(index)));
        let decimals = spoken.and_then(|(digits, next)| Some((Decimal::parse(&format!(".{digits}"))?, next)));
        decimals.map_or((Number::exact(amount), at), |(decimals, next)| (Number::exact(amount.plus(decimals)), next))
    }

    fn spoken_digits(&self, at: usize, joined: impl Fn(usize) -> bool) -> (String, usize) {
        let digit =
            |index| char::from_digit(self.meaning(index, Role::Cardinal).filter(|_| joined(index))?.number as u32, 10);
        let digits: String = (at..at + MAX_PARTS).map_while(digit).collect();
        let next = at + digits.len();
        (digits, next)
    }

    /// "a million", "a dozen", "a third of".
    fn article_as_one(&self, at: usize) -> Step<Number> {
        self.meaning(at, Role::Article)?;
        let share = self.then(at + 1, Role::Fraction).is_some() && self.then(at + 2, Role::Of).is_some();
        let counts = self.then(at + 1, Role::Scale).or_else(|| self.then(at + 1, Role::Multiple)).is_some();
        let measures = self.then(at + 1, Role::Unit).is_some()
            && (self.before(at, Role::Bound).is_some() || self.is_subdivided(at + 1));
        (share || counts || measures).then_some((Number::exact(ONE), at + 1))
    }

    /// "half a million", "half an hour", "half of"; not "the first half".
    fn bare_half(&self, at: usize) -> Step<Number> {
        self.meaning(at, Role::Fraction).filter(|fraction| fraction.number == 2)?;
        let counted = self.skip(self.skip_hyphen(at + 1), Role::Article);
        if self.then(counted, Role::Scale).or_else(|| self.then(counted, Role::Unit)).is_some() {
            return Some((Number::exact(HALF), counted));
        }
        let is_period = at > 0 && (self.is(at - 1, Role::Ordinal) || self.is(at - 1, Role::Of) || self.touches(at));
        (self.then(at + 1, Role::Of).is_some() && !is_period).then_some((Number::fraction(HALF), at + 1))
    }

    /// The end of "and a half".
    pub(super) fn and_a_half(&self, at: usize) -> Option<usize> {
        let and = self.skip_hyphen(at);
        self.then(and, Role::And)?;
        let half = self.skip_hyphen(self.skip(self.skip_hyphen(and + 1), Role::Article));
        self.then(half, Role::Fraction).filter(|fraction| fraction.number == 2).map(|_| half + 1)
    }

    /// "two thirds", and "三分之二" with its denominator first.
    fn fraction_after(&self, start: usize, first: Number, at: usize) -> Step<Number> {
        let first = first.amount.to_i64()?;
        if self.then(at, Role::PartsOf).is_some() {
            let (numerator, next) = self.leading_number(at + 1)?;
            return Some((Number::fraction(Decimal::ratio(numerator.amount.to_i64()?, first)?), next));
        }
        let word = self.skip_hyphen(at);
        let denominator = i64::from(self.then(word, Role::Fraction)?.number);
        // "three quarters" may be periods of a game, and "two third places" has an ordinal.
        let has_other_role = self.is(word, Role::Quarter) || (self.is(word, Role::Ordinal) && first > 1);
        let is_share = word > at || !has_other_role || self.then(word + 1, Role::Of).is_some();
        if !is_share || self.is_digits(start) || !(1..denominator).contains(&first) {
            return None;
        }
        let scale = self.skip(self.skip(word + 1, Role::Of), Role::Article);
        let next = if self.then(scale, Role::Scale).is_some() { scale } else { word + 1 };
        Some((Number::fraction(Decimal::ratio(first, denominator)?), next))
    }

    /// Applies the scale words that follow, and adds the smaller parts after each.
    fn with_scales(&self, first: Number, at: usize) -> (Number, usize) {
        // Parts already scaled, with their powers of ten in falling order.
        let mut scaled: Vec<(Decimal, i32)> = Vec::new();
        let mut open = Some(first);
        if let Precision::Scaled(place) = first.precision {
            (scaled, open) = (vec![(first.amount, place)], None);
        }
        let (mut read, mut closed) = ((first, at), (first, at));
        for _ in 0..MAX_PARTS {
            let Some((place, next)) = self.scale(read.1, open.is_some()) else {
                let room = scaled.last().filter(|_| open.is_none()).map(|&(_, place)| place);
                let Some((part, next)) = room.and_then(|place| self.smaller_part(read.1, place)) else { break };
                (open, read) = (Some(part), (part.plus(read.0.amount), next));
                continue;
            };
            let kept = scaled.iter().take_while(|part| part.1 >= place).count();
            if scaled[..kept].last().is_some_and(|part| part.1 == place) {
                // "two hundred and three hundred": the open part starts another number.
                return closed;
            }
            let unspoken = Number::exact(if kept == scaled.len() { ONE } else { Decimal::default() });
            let part =
                scaled.drain(kept..).fold(open.take().unwrap_or(unspoken), |sum, part| sum.plus(part.0)).scaled(place);
            read = (scaled.iter().fold(part, |sum, part| sum.plus(part.0)), next);
            closed = read;
            scaled.push((part.amount, place));
        }
        read
    }

    fn scale(&self, at: usize, after_count: bool) -> Step<i32> {
        // "20多万" is "twenty-odd myriad".
        let odd = self.touches(at) && self.touches(at + 1) && self.is(at, Role::Of);
        let word = if after_count { self.skip_hyphen(at) } else { at } + usize::from(odd);
        Some((self.then(word, Role::Scale)?.number, word + 1))
    }

    /// What follows a scale and is less than it: the "and five" of "two hundred and five".
    fn smaller_part(&self, at: usize, place: i32) -> Step<Number> {
        let start = self.skip(at, Role::And);
        let (part, next) = if self.is_digits(start) {
            self.numeral(start).filter(|&(_, next)| start == at && (self.touches(at) || self.is(next, Role::Scale)))?
        } else {
            self.small_cardinal(start).map(|(amount, next)| (Number::exact(amount), next))?
        };
        // "3 million and two others" is two numbers.
        let mixes_forms = !self.is_digits(start) && at >= 2 && self.is_digits(at - 2);
        (self.follows(start) && !mixes_forms && part.amount < ONE.shift(place)).then_some((part, next))
    }
}
