//! Numbers written in digits, under either convention for separators.

use std::ops::RangeInclusive;

use super::atoms::{Gap, digit};
use super::number::Number;
use super::{Reader, Step};
use crate::base::unicode::decompose_compatible;
use crate::value::lexicon::Role;
use crate::value::{Decimal, Precision};

/// More groups than any number that fits a [`Decimal`] has.
const MAX_GROUPS: usize = 18;
const MAX_DENOMINATOR: u32 = 16;
const VULGAR_FRACTIONS: [char; 10] = ['½', '⅓', '⅔', '¼', '¾', '⅕', '⅛', '⅜', '⅝', '⅞'];

impl Reader<'_> {
    /// How many digits the atom has.
    pub(super) fn width(&self, at: usize) -> usize {
        self.atoms.get(at).map_or(0, |atom| atom.width)
    }

    /// The atom's digits in ASCII.
    pub(super) fn ascii_digits(&self, at: usize) -> impl Iterator<Item = char> {
        self.written(at).chars().filter_map(|c| char::from_digit(digit(c)?, 10))
    }

    pub(super) fn has_leading_zero(&self, at: usize) -> bool {
        self.written(at).chars().next().and_then(digit) == Some(0)
    }

    /// The value of one run of digits whose length is within `widths`, which must stay below ten.
    pub(super) fn integer(&self, at: usize, widths: RangeInclusive<usize>) -> Option<u32> {
        self.atoms.get(at).filter(|atom| widths.contains(&atom.width)).map(|atom| atom.integer)
    }

    /// A number in digits, with its separators, exponent or fraction.
    pub(super) fn numeral(&self, at: usize) -> Step<Number> {
        if let Some(fraction) = self.vulgar_fraction(at) {
            return Some((Number::fraction(fraction), at + 1));
        }
        if self.link_opens_decimal(at) {
            return Some((self.assemble(at..at, Some(at + 1))?, at + 2));
        }
        if !self.is_digits(at) {
            return None;
        }
        let (number, next) = self.either_convention(at)?;
        self.with_exponent(number, next)
            .or_else(|| self.power_of_ten(at))
            .or_else(|| self.with_fraction(number, next))
            .or(Some((number, next)))
    }

    /// Whether a point with no digits before it opens a number: ".500".
    fn link_opens_decimal(&self, at: usize) -> bool {
        let stands_free = !self.touches(at) || self.mark(at - 1).is_some_and(|mark| "($-+−".contains(mark));
        self.mark(at) == Some('.') && stands_free && self.is_digits(at + 1) && self.touches(at + 1)
    }

    fn either_convention(&self, at: usize) -> Step<Number> {
        if let Some(whole) = self.integer(at, 1..=9).filter(|_| self.link(at + 1).is_none() && !self.is_digits(at + 1))
        {
            return Some((Number::exact(i64::from(whole).into()), at + 1));
        }
        let point = self.convention(at, ',', '.')?;
        if point.1 == at + 1 && self.link(at + 1).is_none() {
            return Some(point);
        }
        let Some(comma) = self.convention(at, '.', ',').filter(|&(_, next)| !self.is_list(at, next)) else {
            return Some(point);
        };
        if point.1 != comma.1 || point.0.amount == comma.0.amount {
            return Some(if comma.1 > point.1 { comma } else { point });
        }
        // Among English words, "1,500" is never one and a half.
        let is_padded = comma.0.precision == Precision::Digits(-3) && comma.0.amount.last_place() > -3;
        Some(match self.locale.decimal_mark() {
            Some(',') => comma,
            Some(_) => point,
            None if self.locale.prefers_comma => (Number { other: Some(point.0.amount), ..comma.0 }, comma.1),
            None if self.locale.is_english() && is_padded => point,
            None => (Number { other: Some(comma.0.amount), ..point.0 }, point.1),
        })
    }

    /// Whether commas here part items, as in "[1,2]" or a line of CSV.
    fn is_list(&self, at: usize, next: usize) -> bool {
        let opened = self.touches(at) && (self.mark(at - 1) == Some('[') || self.attached(at - 1, ','));
        opened || self.link(next) == Some(',') || (self.link(next) == Some('.') && next > at + 1)
    }

    /// The longest number that starts at `at` with the given separators.
    fn convention(&self, at: usize, group: char, decimal: char) -> Step<Number> {
        let whole_end = self.groups_end(at, group);
        let fraction = self.link(whole_end).filter(|&mark| mark == decimal || mark == '٫').map(|_| whole_end + 1);
        Some((self.assemble(at..whole_end, fraction)?, fraction.map_or(whole_end, |fraction| fraction + 1)))
    }

    /// The end of the groups of thousands. Groups of two, as in India, count once a group of three closes them.
    fn groups_end(&self, at: usize, separator: char) -> usize {
        let (mut end, mut next) = (at + 1, at + 1);
        if self.width(at) > 3 || self.has_leading_zero(at) {
            return end;
        }
        for _ in 0..MAX_GROUPS {
            let marked = self.link(next).is_some_and(|mark| mark == separator || matches!(mark, '\'' | '٬' | '،'));
            let group = next + usize::from(marked);
            match self.width(group) {
                3 if marked || self.is_spaced_group(group) => (end, next) = (group + 1, group + 1),
                2 if marked && separator == ',' && end == at + 1 && self.width(at) <= 2 => next = group + 1,
                _ => break,
            }
        }
        end
    }

    /// In English "2 100" is more often two numbers, so a plain space needs a further sign.
    fn is_spaced_group(&self, at: usize) -> bool {
        let continental = || {
            let more_groups =
                self.gap(at + 1) == Gap::Space && self.width(at + 1) == 3 && self.link(at + 2) == Some(',');
            let decimal_comma = self.link(at + 1) == Some(',') && self.width(at + 2) <= 2;
            let closing_sign = self.then(at + 1, Role::Sign).is_some() && !self.is_digits(at + 2);
            self.has_leading_zero(at) || decimal_comma || more_groups || closing_sign
        };
        self.gap(at) == Gap::Thin || (self.gap(at) == Gap::Space && (self.locale.prefers_comma || continental()))
    }

    fn assemble(&self, whole: std::ops::Range<usize>, fraction: Option<usize>) -> Option<Number> {
        let places = fraction.map_or(0, |at| self.width(at)) as i32;
        let digits = whole.chain(fraction).flat_map(|at| self.written(at).chars()).filter_map(digit);
        let amount = Decimal::from_digits(digits)?.shift(-places);
        Some(Number { amount, other: None, precision: Precision::Digits(-places) })
    }

    /// "1.5e-3". A whole number needs the exponent's sign, since "5e3" is as often an identifier.
    fn with_exponent(&self, number: Number, at: usize) -> Step<Number> {
        if !self.touches(at) || !self.written(at).eq_ignore_ascii_case("e") {
            return None;
        }
        let sign = self.link(at + 1).filter(|sign| matches!(sign, '-' | '+'));
        let digits = at + 1 + usize::from(sign.is_some());
        let size = self.integer(digits, 1..=2).filter(|_| self.touches(digits))? as i32;
        let amount = number.amount.shift(if sign == Some('-') { -size } else { size });
        (sign.is_some() || number.precision != Precision::Digits(0)).then(|| (Number::exact(amount), digits + 1))
    }

    /// "10^6" and "10⁶".
    fn power_of_ten(&self, at: usize) -> Step<Number> {
        self.integer(at, 2..=2).filter(|&base| base == 10 && self.touches(at + 1))?;
        let (power, next) = match self.mark(at + 1)? {
            '^' => (self.integer(at + 2, 1..=2)? as usize, at + 3),
            raised => ("⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == raised)?, at + 2),
        };
        Some((Number::exact(Decimal::new(1, power as i32)), next))
    }

    /// "2½" and "2 1/2".
    fn with_fraction(&self, whole: Number, at: usize) -> Step<Number> {
        if whole.precision != Precision::Digits(0) || !self.follows(at) {
            return None;
        }
        let (part, next) = self.vulgar_fraction(at).map(|part| (part, at + 1)).or_else(|| self.slashed_fraction(at))?;
        Some((Number::exact(whole.amount.plus(part)), next))
    }

    pub(super) fn vulgar_fraction(&self, at: usize) -> Option<Decimal> {
        let mark = self.mark(at).filter(|mark| VULGAR_FRACTIONS.contains(mark))?;
        let mut digits = Vec::new();
        decompose_compatible(mark, |part| digits.extend(part.to_digit(10)));
        Decimal::ratio(digits[0].into(), digits[1].into())
    }

    /// A proper fraction of the sort that recipes and rulers use: "3/4".
    pub(super) fn slashed_fraction(&self, at: usize) -> Step<Decimal> {
        let (numerator, denominator) = (self.integer(at, 1..=2)?, self.integer(at + 2, 1..=2)?);
        let usual = matches!(denominator, 2..=4 | 8 | MAX_DENOMINATOR) && numerator < denominator;
        let alone = self.link(at + 1) == Some('/') && self.link(at + 3) != Some('/');
        let unpadded = !self.has_leading_zero(at) && !self.has_leading_zero(at + 2);
        (usual && alone && unpadded).then(|| Some((Decimal::ratio(numerator.into(), denominator.into())?, at + 3)))?
    }
}
