//! Exact decimal numbers, so that 0.1 + 0.2 is 0.3 and no digit of a long amount is lost.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// The most significant digits that a number may be written with.
const MAX_DIGITS: usize = 36;
/// The largest power of ten, either way, that a number may be written with.
const MAX_EXPONENT: u32 = 400;
/// Decimal places kept of a quotient that does not end.
const QUOTIENT_PLACES: i32 = 12;
/// Beyond this many padding zeros, a number is shown with an exponent.
const MAX_SHOWN_ZEROS: u32 = 24;

/// Wasm has no 128-bit division or checked product, so numbers that fit 64 bits are spared them.
const fn is_narrow(digits: i128) -> bool {
    digits as i64 as i128 == digits
}

const fn ends_in_zero(digits: i128) -> bool {
    if is_narrow(digits) { digits as i64 % 10 == 0 } else { digits % 10 == 0 }
}

fn product(left: i128, right: i128) -> Option<i128> {
    if is_narrow(left) && is_narrow(right) { Some(left * right) } else { left.checked_mul(right) }
}

/// A decimal number. Arithmetic is exact up to 36 significant digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// Never ends in zero, so that equal numbers have equal fields.
    digits: i128,
    exponent: i32,
}

impl Decimal {
    /// Beyond any number that can be read.
    pub(super) const INFINITY: Self = Self { digits: 1, exponent: 100_000 };

    /// `digits` times ten to the power of `exponent`.
    pub const fn new(mut digits: i128, mut exponent: i32) -> Self {
        if digits == 0 {
            return Self { digits, exponent: 0 };
        }
        while ends_in_zero(digits) {
            digits /= 10;
            exponent += 1;
        }
        Self { digits, exponent }
    }

    /// Reads a number as JSON writes it: `-7.5`, `1e21`.
    pub fn parse(text: &str) -> Option<Self> {
        let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent = exponent.parse::<i32>().ok().filter(|exponent| exponent.unsigned_abs() <= MAX_EXPONENT)?;
        let unsigned = number.strip_prefix(['-', '+']).unwrap_or(number);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = whole.chars().chain(fraction.chars());
        if !digits.clone().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let size =
            Self::from_digits(digits.filter_map(|digit| digit.to_digit(10)))?.shift(exponent - fraction.len() as i32);
        Some(if number.starts_with('-') { -size } else { size })
    }

    /// A whole number from its digits, unless there are none or too many.
    pub(super) fn from_digits(mut digits: impl Iterator<Item = u32>) -> Option<Self> {
        let first = i128::from(digits.next()?);
        let number = digits.by_ref().take(MAX_DIGITS - 1).fold(first, |sum, digit| sum * 10 + i128::from(digit));
        digits.next().is_none().then(|| Self::new(number, 0))
    }

    /// The shortest decimal that reads back as `number`; none for infinity and NaN.
    pub fn from_f64(number: f64) -> Option<Self> {
        Self::parse(&serde_json::Number::from_f64(number)?.to_string())
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        serde_json::from_str(&format!("{}e{}", self.digits, self.exponent)).unwrap_or(f64::INFINITY)
    }

    /// The number, if it is whole and fits.
    pub fn to_i64(self) -> Option<i64> {
        i64::try_from(self.digits_at(0)?).ok()
    }

    /// Whether it is zero.
    pub const fn is_zero(self) -> bool {
        self.digits == 0
    }

    /// Whether it is below zero.
    pub const fn is_negative(self) -> bool {
        self.digits < 0
    }

    /// The power of ten of its last digit other than zero: 2 for 4300, -1 for 7.5.
    pub const fn last_place(self) -> i32 {
        self.exponent
    }

    /// The number without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self { digits: self.digits.abs(), ..self }
    }

    /// The number times ten to the power of `places`.
    #[must_use]
    pub const fn shift(self, places: i32) -> Self {
        if self.is_zero() { self } else { Self { exponent: self.exponent + places, ..self } }
    }

    /// The sum.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        let lowest_kept = self.first_place().max(other.first_place()) - MAX_DIGITS as i32;
        let place = self.exponent.min(other.exponent).max(lowest_kept);
        let digits = |number: Self| number.round_to(place).digits_at(place).unwrap_or_default();
        Self::new(digits(self) + digits(other), place)
    }

    /// The difference.
    #[must_use]
    pub fn minus(self, other: Self) -> Self {
        self.plus(-other)
    }

    /// The product.
    #[must_use]
    pub fn times(self, other: Self) -> Self {
        match product(self.digits, other.digits) {
            Some(digits) => Self::new(digits, self.exponent + other.exponent),
            None if self.digits.abs() > other.digits.abs() => self.round_to(self.exponent + 1).times(other),
            None => other.round_to(other.exponent + 1).times(self),
        }
    }

    /// A fraction, to twelve decimal places; none if the denominator is zero.
    pub fn ratio(numerator: i64, denominator: i64) -> Option<Self> {
        let scaled = i128::from(numerator) * 10_i128.pow(QUOTIENT_PLACES.unsigned_abs());
        Some(Self::new(scaled.checked_div(denominator.into())?, -QUOTIENT_PLACES))
    }

    /// The nearest multiple of ten to the power of `place`; a half goes away from zero.
    #[must_use]
    pub fn round_to(self, place: i32) -> Self {
        if place <= self.exponent {
            return self;
        }
        let Some(unit) = 10_i128.checked_pow(place.abs_diff(self.exponent)) else { return Self::default() };
        let carry = i128::from(self.digits.abs() % unit >= unit / 2) * self.digits.signum();
        Self::new(self.digits / unit + carry, place)
    }

    /// The power of ten of its first digit.
    pub(super) fn first_place(self) -> i32 {
        self.exponent + self.digits.unsigned_abs().checked_ilog10().unwrap_or(0) as i32
    }

    /// How many of the given power of ten it is, if a whole number that fits.
    fn digits_at(self, place: i32) -> Option<i128> {
        if self.is_zero() || self.exponent == place {
            return Some(self.digits);
        }
        let power = u32::try_from(self.exponent - place).ok()?;
        product(self.digits, 10_i64.checked_pow(power).map(i128::from).or_else(|| 10_i128.checked_pow(power))?)
    }
}

impl From<i64> for Decimal {
    fn from(number: i64) -> Self {
        Self::new(number.into(), 0)
    }
}

impl Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        Self { digits: -self.digits, ..self }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let place = self.exponent.min(other.exponent);
        // Only one side is scaled up, and if that overflows it is the further from zero.
        match (self.digits_at(place), other.digits_at(place)) {
            (Some(left), Some(right)) => left.cmp(&right),
            (None, _) => self.digits.cmp(&0),
            (_, None) => 0.cmp(&other.digits),
        }
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Plain digits (`4310.5`); the alternate form `{:#}` groups thousands (`4,310.5`).
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.exponent.unsigned_abs() > MAX_SHOWN_ZEROS {
            return write!(f, "{}e{}", self.digits, self.exponent);
        }
        let (places, zeros) = ((-self.exponent).max(0) as usize, self.exponent.max(0) as usize);
        let digits = format!("{:0width$}{}", self.digits.unsigned_abs(), "0".repeat(zeros), width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        f.write_str(if self.is_negative() { "-" } else { "" })?;
        for (index, digit) in whole.char_indices() {
            let starts_group = f.alternate() && index > 0 && (whole.len() - index) % 3 == 0;
            write!(f, "{}{digit}", if starts_group { "," } else { "" })?;
        }
        if fraction.is_empty() { Ok(()) } else { write!(f, ".{fraction}") }
    }
}
