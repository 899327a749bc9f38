//! Units of measure and their exact sizes.

use std::sync::LazyLock;

use super::lexicon::Role;
use super::{Decimal, Locale, name_rows, read};
use crate::base::Span;

/// A unit as `data/units.txt` gives it.
#[derive(Debug, PartialEq, Eq)]
struct Listed {
    /// What it measures. Only units of one dimension convert.
    dimension: &'static str,
    symbol: &'static str,
    size: Decimal,
}

static UNITS: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    let units = name_rows(include_str!("data/units.txt")).flat_map(|(dimension, units)| {
        units.map(move |unit| {
            let (symbol, size) = unit.rsplit_once(' ')?;
            Some(Listed { dimension, symbol, size: Decimal::parse(size)? })
        })
    });
    units.collect::<Option<_>>().expect("a symbol and a size for each unit")
});

const CELSIUS: &str = "°C";
const FREEZING_FAHRENHEIT: i64 = 32;

/// Every unit in `text`, with or without an amount.
pub fn measures(text: &str, locale: &Locale) -> Vec<(Span, Measure)> {
    let terms = read::terms(text, locale, &[Role::Unit]);
    terms.into_iter().filter_map(|(span, meaning)| Some((span, Measure::from_symbol(meaning.text)?))).collect()
}

/// A unit of measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Measure(&'static Listed);

impl Measure {
    /// The unit that an English word or a symbol names: "kilometres", "kg".
    pub fn named(name: &str) -> Option<Self> {
        Self::from_symbol(Locale::default().lexicon().meaning(name, Role::Unit)?.text)
    }

    pub(super) fn from_symbol(symbol: &str) -> Option<Self> {
        UNITS.iter().find(|unit| unit.symbol == symbol).map(Self)
    }

    /// Its symbol, or its English name in the singular.
    pub fn symbol(self) -> &'static str {
        self.0.symbol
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
        matches!(self.0.dimension, "time" | "working time")
    }

    /// Whether amounts of the two can be compared.
    pub fn converts_to(self, other: Self) -> bool {
        self.0.dimension == other.0.dimension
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
        self.0.size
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
