//! The scale and unit that end a key such as `revenue_usd_millions`.

use crate::text::english;
use crate::value::{self, Measure, Unit};

crate::word_sets!("words.txt": DIMENSIONS, LETTERED, pub MONEY, NO_CURRENCIES);

/// How many of a key's words name the field, and the power of ten and the unit that the rest give.
pub(super) fn read(mut words: &[String]) -> (usize, i32, Option<Unit>) {
    // `charge_pence_per_day` is in pence, but `speed_km_per_hour` is not in kilometres.
    if let [sum @ .., per, _] = words
        && per == "per"
        && let (_, scale, unit @ (None | Some(Unit::Money(_)))) = read(sum)
    {
        return (words.len(), scale, unit);
    }
    let (mut scale, mut unit) = (0, None);
    while let [.., before, last] = words {
        match last.as_str() {
            // `price_per_kg` is no weight, and `vitamin_c` no temperature.
            _ if before == "per" || last.len() == 1 && LETTERED.contains(before) => break,
            "cents" | "pence" => scale = -2,
            "thousands" | "k" => scale = 3,
            "millions" | "million" | "mn" => scale = 6,
            "m" | "mm" if words.iter().any(|word| MONEY.contains(word) || word == "usd") => scale = 6,
            "billions" | "billion" | "bn" => scale = 9,
            "pct" | "percent" | "percentage" => unit = Some(Unit::Percent),
            "year" | "month" | "day" | "week" | "hour" | "min" => break,
            "in" if unit.is_some() || scale != 0 => {}
            "in" if DIMENSIONS.contains(before) => unit = named("inches"),
            word if unit.is_none() && !english::is_stop_word(word) && named(word).is_some() => unit = named(word),
            _ => break,
        }
        words = &words[..words.len() - 1];
    }
    (words.len(), scale, unit)
}

/// The unit that one word of a key names.
pub fn named(word: &str) -> Option<Unit> {
    let word = match word {
        "sqft" => "square feet",
        "sqm" => "square metres",
        "c" => "celsius",
        "f" => "fahrenheit",
        word => word,
    };
    let measure = Measure::named(word).or_else(|| Measure::named(&word.to_ascii_uppercase()));
    let money = || value::currency(word).filter(|_| !NO_CURRENCIES.contains(word)).map(Unit::Money);
    measure.map(Unit::Measure).or_else(money)
}
