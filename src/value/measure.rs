//! Units of measure and their exact sizes.

use super::lexicon::Role;
use super::{Decimal, Locale, read};
use crate::base::Span;

/// What a unit measures. Only units of one dimension convert.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Dimension {
    Length,
    Area,
    Volume,
    Mass,
    Time,
    WorkingTime,
    Speed,
    Temperature,
    Data,
    DataRate,
    Power,
    Energy,
    Frequency,
    Voltage,
    Charge,
    Points,
}

/// Each dimension's units, as a symbol and a size in the unit of size 1. The word tables refer to the symbols.
const UNITS: &[(Dimension, &[(&str, &str)])] = &[
    (
        Dimension::Length,
        &[
            ("nm", "1e-9"),
            ("µm", "1e-6"),
            ("mm", "0.001"),
            ("cm", "0.01"),
            ("m", "1"),
            ("km", "1000"),
            ("in", "0.0254"),
            ("ft", "0.3048"),
            ("yd", "0.9144"),
            ("mi", "1609.344"),
            ("nmi", "1852"),
        ],
    ),
    (
        Dimension::Area,
        &[
            ("m²", "1"),
            ("km²", "1e6"),
            ("ha", "1e4"),
            ("ft²", "0.09290304"),
            ("acre", "4046.8564224"),
            ("mi²", "2589988.110336"),
        ],
    ),
    (
        Dimension::Volume,
        &[
            ("ml", "0.001"),
            ("cl", "0.01"),
            ("l", "1"),
            ("m³", "1000"),
            ("gal", "3.785411784"),
            ("fl oz", "0.0295735295625"),
        ],
    ),
    (
        Dimension::Mass,
        &[
            ("µg", "1e-6"),
            ("mg", "0.001"),
            ("g", "1"),
            ("kg", "1000"),
            ("t", "1e6"),
            ("oz", "28.349523125"),
            ("lb", "453.59237"),
            ("st", "6350.29318"),
        ],
    ),
    (
        Dimension::Time,
        &[
            ("ms", "0.001"),
            ("second", "1"),
            ("minute", "60"),
            ("hour", "3600"),
            ("day", "86400"),
            ("week", "604800"),
            ("fortnight", "1209600"),
            ("month", "2629800"),
            ("year", "31557600"),
            ("decade", "315576000"),
            ("century", "3155760000"),
        ],
    ),
    (Dimension::WorkingTime, &[("working day", "1")]),
    (Dimension::Speed, &[("km/h", "1"), ("mph", "1.609344"), ("m/s", "3.6"), ("knot", "1.852")]),
    (Dimension::Temperature, &[("°F", "1"), (CELSIUS, "1.8")]),
    (
        Dimension::Data,
        &[
            ("byte", "1"),
            ("kB", "1e3"),
            ("MB", "1e6"),
            ("GB", "1e9"),
            ("TB", "1e12"),
            ("KiB", "1024"),
            ("MiB", "1048576"),
            ("GiB", "1073741824"),
        ],
    ),
    (Dimension::DataRate, &[("kbit/s", "1"), ("Mbit/s", "1e3"), ("Gbit/s", "1e6")]),
    (Dimension::Power, &[("W", "1"), ("kW", "1e3"), ("MW", "1e6"), ("GW", "1e9"), ("hp", "745.7")]),
    (
        Dimension::Energy,
        &[("kJ", "1"), ("kcal", "4.184"), ("Wh", "3.6"), ("kWh", "3600"), ("MWh", "3.6e6"), ("GWh", "3.6e9")],
    ),
    (Dimension::Frequency, &[("Hz", "1"), ("kHz", "1e3"), ("MHz", "1e6"), ("GHz", "1e9")]),
    (Dimension::Voltage, &[("V", "1"), ("kV", "1e3")]),
    (Dimension::Charge, &[("mAh", "1")]),
    (Dimension::Points, &[("percentage point", "1"), ("basis point", "0.01")]),
];

const CELSIUS: &str = "°C";
const FREEZING_FAHRENHEIT: i64 = 32;

/// Every unit in `text`, with or without an amount.
pub fn measures(text: &str, locale: &Locale) -> Vec<(Span, Measure)> {
    let terms = read::terms(text, locale, &[Role::Unit]);
    terms.into_iter().filter_map(|(span, meaning)| Some((span, Measure::from_symbol(meaning.text)?))).collect()
}

/// A unit of measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Measure {
    dimension: Dimension,
    unit: &'static (&'static str, &'static str),
}

impl Measure {
    /// The unit that an English word or a symbol names: "kilometres", "kg".
    pub fn named(name: &str) -> Option<Self> {
        Self::from_symbol(Locale::default().lexicon().meaning(name, Role::Unit)?.text)
    }

    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        UNITS
            .iter()
            .find_map(|&(dimension, units)| Some(Self { dimension, unit: units.iter().find(|unit| unit.0 == symbol)? }))
    }

    /// Its symbol, or its English name in the singular.
    pub fn symbol(self) -> &'static str {
        self.unit.0
    }

    /// Its symbol, or its English name in the plural.
    pub fn plural(self) -> String {
        match self.symbol() {
            "century" => "centuries".to_owned(),
            name @ ("acre" | "knot" | "byte" | "percentage point" | "basis point") => format!("{name}s"),
            name if self.is_duration() && name != "ms" => format!("{name}s"),
            symbol => symbol.to_owned(),
        }
    }

    /// Whether it is a length of time.
    pub fn is_duration(self) -> bool {
        matches!(self.dimension, Dimension::Time | Dimension::WorkingTime)
    }

    /// Whether amounts of the two can be compared.
    pub fn converts_to(self, other: Self) -> bool {
        self.dimension == other.dimension
    }

    /// Whether it is `other` with something added that a text may put in words: "km/h", "m²", "kWh", "fl oz".
    pub fn is_built_on(self, other: Self) -> bool {
        let (symbol, base) = (self.symbol(), other.symbol());
        symbol.strip_prefix(base).is_some_and(|rest| rest.starts_with(['/', '²', '³', 'h']))
            || matches!((symbol, base), ("fl oz", "oz"))
    }

    /// An amount of this unit, in the base unit of its dimension.
    pub fn to_base(self, amount: Decimal) -> Decimal {
        let zero = if self.symbol() == CELSIUS { FREEZING_FAHRENHEIT } else { 0 };
        amount.times(self.size()).plus(zero.into())
    }

    /// Its size in the base unit of its dimension.
    pub(super) fn size(self) -> Decimal {
        Decimal::parse(self.unit.1).unwrap_or_default()
    }

    /// How many of `part` it holds, where the two are written together, as in "5 ft 10 in" or "2 hours 30 minutes".
    pub(super) fn subdivisions(self, part: Self) -> Option<i64> {
        match (self.symbol(), part.symbol()) {
            ("ft", "in") | ("year", "month") => Some(12),
            ("hour", "minute") | ("minute", "second") => Some(60),
            ("day", "hour") => Some(24),
            ("lb", "oz") => Some(16),
            ("st", "lb") => Some(14),
            _ => None,
        }
    }
}
