//! What the reader finds: a value, where it stands and how it is qualified.

use super::{Currency, Date, Decimal, Measure, Time, Weekday};
use crate::base::Span;

/// A value as a text states it.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    /// The value with its sign, scale, currency and unit: "$3.2 million".
    pub span: Span,
    /// The same with the words that qualify it: "more than $3.2 million".
    pub extent: Span,
    /// The likelier reading.
    pub value: Value,
    /// The other reading of an ambiguous form: `3/4/25`, `1,250`, `5m`, `20 pounds`, `1962`.
    pub alternative: Option<Box<Value>>,
    /// How the words around it loosen it.
    pub bound: Bound,
    /// Written in words, not digits.
    pub spelled: bool,
    /// Written with a plus or minus sign.
    pub signed: bool,
}

/// One reading of a mention.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// A number, percentage, sum of money, measure or duration.
    Quantity(Quantity),
    /// A place in an order: "third", "21st".
    Ordinal(u32),
    /// A day, month, quarter, year, decade or century.
    Date(Date),
    /// A day of the week.
    Weekday(Weekday),
    /// A time of day.
    Time(Time),
    /// Anything between two ends: "5–10 km", "between 1990 and 1995", "9am to 5pm".
    Range(Box<[Mention; 2]>),
    /// Two bare numbers that belong together: "102-95", "5-of-9", "3 out of 4". A rising "5-9" may also be a range.
    Pair(Box<[Mention; 2]>),
    /// Digits that count nothing ("A17", "v2.1.3", a phone number), in lower case and without hyphens or spaces.
    Code(String),
}

/// An amount of something.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Quantity {
    /// With its scale applied: 3200000 for "3.2m".
    pub amount: Decimal,
    /// What it is an amount of.
    pub unit: Unit,
    /// How far it may have been rounded.
    pub precision: Precision,
}

/// What the way a number is written says about its rounding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// Written out in full, down to this power of ten: -2 for "3.50".
    Digits(i32),
    /// Shortened by a scale word, down to this power of ten: 5 for "3.2 million".
    Scaled(i32),
    /// A fraction: "two thirds".
    Fraction,
}

/// What a quantity counts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unit {
    /// Nothing that the reader knows.
    None,
    /// Hundredths.
    Percent,
    /// Money.
    Money(Currency),
    /// A physical measure or a length of time.
    Measure(Measure),
}

/// How a value is loosened. For dates and times, `Over` is "after" and `Under` is "before".
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Bound {
    /// Not at all.
    #[default]
    Exact,
    /// "about", "roughly", "~".
    About,
    /// "nearly", "almost": a little under.
    Nearly,
    /// "more than", "over", "after".
    Over,
    /// "at least", "or more".
    AtLeast,
    /// "less than", "under", "before".
    Under,
    /// "at most", "up to", "within".
    AtMost,
}

/// The broad sort of a value. A range has the kind of its ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// A bare number.
    Number,
    /// A percentage.
    Percent,
    /// A sum of money.
    Money,
    /// A physical measure.
    Measure,
    /// A length of time.
    Duration,
    /// A place in an order.
    Ordinal,
    /// A day or a longer stretch of the calendar.
    Date,
    /// A day of the week.
    Weekday,
    /// A time of day.
    Time,
    /// A score, record or share.
    Pair,
    /// An identifier or phone number.
    Code,
}

impl Mention {
    /// An exact value that stands at `span`.
    pub fn new(value: Value, span: Span) -> Self {
        Self { span, extent: span, value, alternative: None, bound: Bound::Exact, spelled: false, signed: false }
    }

    /// A JSON number, with an empty span. One that could be a year has that reading too.
    pub fn from_json(number: &serde_json::Number) -> Option<Self> {
        Decimal::parse(&number.to_string()).map(Self::from_number)
    }

    /// A bare number, with an empty span. One that could be a year has that reading too.
    pub fn from_number(amount: Decimal) -> Self {
        let mention = Self::new(Value::Quantity(Quantity::new(amount, Unit::None)), Span::default());
        mention.or(Date::from_likely_year(amount).map(Value::Date))
    }

    /// The same mention with a second reading.
    #[must_use]
    pub fn or(self, alternative: Option<Value>) -> Self {
        Self { alternative: alternative.filter(|other| *other != self.value).map(Box::new), ..self }
    }

    /// A mention read from a slice, as counted in the text where that slice starts at `offset`.
    #[must_use]
    pub fn shift(mut self, offset: usize) -> Self {
        (self.span, self.extent) = (self.span.shift(offset), self.extent.shift(offset));
        if let Value::Range(ends) | Value::Pair(ends) = &mut self.value {
            **ends = (*ends).clone().map(|end| end.shift(offset));
        }
        self
    }

    /// Its readings, the likelier first.
    pub fn readings(&self) -> impl Iterator<Item = &Value> {
        std::iter::once(&self.value).chain(self.alternative.as_deref())
    }

    /// The two ends of a range or pair; otherwise the mention itself.
    pub fn parts(&self) -> &[Self] {
        match &self.value {
            Value::Range(ends) | Value::Pair(ends) => &ends[..],
            _ => std::slice::from_ref(self),
        }
    }

    /// The kind of its likelier reading.
    pub fn kind(&self) -> Kind {
        self.value.kind()
    }

    /// Its first reading as a quantity.
    pub fn quantity(&self) -> Option<Quantity> {
        self.readings().find_map(|value| if let Value::Quantity(quantity) = value { Some(*quantity) } else { None })
    }

    /// The amount of [`Self::quantity`], whatever the unit.
    pub fn number(&self) -> Option<Decimal> {
        self.quantity().map(|quantity| quantity.amount)
    }

    /// Its first reading as a date.
    pub fn date(&self) -> Option<Date> {
        self.readings().find_map(|value| if let Value::Date(date) = value { Some(*date) } else { None })
    }
}

impl Value {
    /// Its broad sort.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Quantity(quantity) => match quantity.unit {
                Unit::None => Kind::Number,
                Unit::Percent => Kind::Percent,
                Unit::Money(_) => Kind::Money,
                Unit::Measure(measure) if measure.is_duration() => Kind::Duration,
                Unit::Measure(_) => Kind::Measure,
            },
            Self::Ordinal(_) => Kind::Ordinal,
            Self::Date(_) => Kind::Date,
            Self::Weekday(_) => Kind::Weekday,
            Self::Time(_) => Kind::Time,
            Self::Range(ends) => ends[1].kind(),
            Self::Pair(_) => Kind::Pair,
            Self::Code(_) => Kind::Code,
        }
    }
}

impl Bound {
    /// Whether it leaves one side open.
    pub fn is_limit(self) -> bool {
        !matches!(self, Self::Exact | Self::About | Self::Nearly)
    }
}

impl Quantity {
    /// An amount that is exact to its last digit.
    pub fn new(amount: Decimal, unit: Unit) -> Self {
        Self { amount, unit, precision: Precision::Digits(amount.last_place().min(0)) }
    }
}
