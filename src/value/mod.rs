//! The value reader under every job: numbers, money, measures, dates and times, read by locale and compared as values.
//!
//! The grammar in `read` knows no language. Each language's words are tables under `data/`, which give every word a
//! role such as month, scale or bound.

mod calendar;
mod compare;
mod country;
mod currency;
mod decimal;
pub mod derive;
mod display;
mod hint;
mod lexicon;
mod locale;
mod measure;
mod mention;
mod read;
#[cfg(test)]
mod tests;
pub(crate) mod trie;

pub use calendar::{Date, Offset, Period, Time, Weekday};
pub use compare::{Agreement, best_match, compare};
pub(crate) use country::{COUNTRY_WORDS, name_rows};
pub use country::{countries, country};
pub use currency::{Currency, currencies, currency};
pub use decimal::Decimal;
pub(crate) use hint::{Hint, hints};
pub use locale::Locale;
pub use measure::{Measure, measures};
pub use mention::{Bound, Kind, Mention, Precision, Quantity, Unit, Value};
pub use read::{number_at, parse, read};
