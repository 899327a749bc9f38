//! A field as the general rules see it: its names, its aspect and its value with the unit that its key implies.

use super::concepts::{Aspect, aspect_of, expansion, naming_concepts};
use crate::base::Span;
use crate::jobs::facts::calendar::Moment;
use crate::jobs::facts::record::{Field, Record, plain_key};
use crate::jobs::facts::rules::{Rules, Tolerance};
use crate::text::{WordSet, key_words};
use crate::value::{self, Currency, Decimal, Locale, Measure, Mention, Quantity, Unit, Value};

/// A longer text is a description, whose values are too loosely tied to its key to compare.
const LONGEST_SHORT_TEXT: usize = 120;

static MONEY: WordSet = WordSet::new(
    "price cost revenue revenues sales income profit earnings eps cash debt fee salary budget dividend expenses msrp \
     rrp ebitda capex",
);
static SHARES: WordSet = WordSet::new("margin rate growth change yoy ratio yield");
static TIMES: WordSet = WordSet::new("date time at timestamp start starts");

/// What a field holds.
pub enum Content {
    /// An amount or another value.
    Value(Mention),
    /// A day, perhaps with a time.
    Moment(Moment),
    /// Yes or no.
    Flag(bool),
    /// Words, and the values among them.
    Text(Vec<Mention>),
}

/// One field, ready to be bound.
pub struct Column<'a> {
    /// The field.
    pub field: &'a Field<'a>,
    /// Each way to name it, as concepts.
    pub labels: Vec<Vec<String>>,
    /// The concepts of the keys above its own.
    pub qualifiers: Vec<String>,
    /// Which version of the figure it holds.
    pub aspect: Aspect,
    /// Its value.
    pub content: Content,
    /// How far a stated value may differ.
    pub tolerance: Option<Tolerance>,
}

impl<'a> Column<'a> {
    /// Reads a field of `subject`.
    pub fn new(field: &'a Field<'a>, subject: usize, record: &Record, rules: &Rules, locale: &Locale) -> Self {
        let (key, above) = field.keys.split_last().map_or(("", &[][..]), |(key, above)| (*key, above));
        let (mut words, above) = (words_of(key), words_of(&above.join(" ")));
        let all = [&above[..], &words[..]].concat();
        let (scale, unit) = take_unit(&mut words);
        let unit = unit.or_else(|| implied_unit(&all, field, subject, record));
        let (mut label, mut qualifiers) = (naming_concepts(&words), naming_concepts(&above));
        if label.is_empty() {
            label = std::mem::take(&mut qualifiers);
        }
        let content = content_of(field, &key_words(key), scale, unit, locale);
        let aliases = [key, &field.path].into_iter().flat_map(|name| rules.aliases_of(name));
        let mut labels: Vec<_> =
            aliases.map(|alias| naming_concepts(&key_words(alias))).chain(expansion(&words)).collect();
        if let (Content::Text(values), Some(text)) = (&content, field.value.as_str()) {
            labels.extend((!values.is_empty()).then(|| naming_concepts(&key_words(text))));
        }
        labels.insert(0, label);
        let tolerance = [&field.path, key].into_iter().find_map(|name| rules.tolerance(name));
        Self { field, labels, qualifiers, aspect: aspect_of(&all), content, tolerance }
    }

    /// Its amount, if it holds one.
    pub fn quantity(&self) -> Option<Quantity> {
        if let Content::Value(mention) = &self.content { mention.quantity() } else { None }
    }

    /// Whether its own name has the concept.
    pub fn is_named(&self, concept: &str) -> bool {
        self.labels[0].iter().any(|own| own == concept)
    }
}

/// Removes the words that end a key such as `revenue_usd_millions`, and gives their power of ten and unit.
fn take_unit(words: &mut Vec<String>) -> (i32, Option<Unit>) {
    let (mut scale, mut unit) = (0, None);
    while let [first, .., last] = &words[..] {
        match last.as_str() {
            "cents" => scale = -2,
            "thousands" | "k" => scale = 3,
            "millions" | "million" | "mn" => scale = 6,
            "m" | "mm" if MONEY.contains(first) || MONEY.contains(&words[words.len() - 2]) => scale = 6,
            "billions" | "billion" | "bn" => scale = 9,
            "pct" | "percent" | "percentage" => unit = Some(Unit::Percent),
            "year" | "month" | "day" | "week" | "min" => break,
            "in" if unit.is_some() || scale != 0 => {}
            "in" => unit = Measure::named("inches").map(Unit::Measure),
            word => match unit_named(word) {
                Some(named) if unit.is_none() => unit = Some(named),
                _ => break,
            },
        }
        words.pop();
    }
    (scale, unit)
}

/// The words of a key, with "q1" kept whole as a text writes it.
fn words_of(key: &str) -> Vec<String> {
    let mut words = key_words(key);
    words.dedup_by(|next, word| {
        let is_period = matches!(word.as_str(), "q" | "h" | "fy") && next.starts_with(char::is_numeric);
        word.extend(is_period.then_some(next.as_str()));
        is_period
    });
    words
}

fn unit_named(word: &str) -> Option<Unit> {
    let word = match word {
        "sqft" => "square feet",
        "sqm" => "square metres",
        word => word,
    };
    let measure = Measure::named(word).or_else(|| Measure::named(&word.to_ascii_uppercase()));
    measure.map(Unit::Measure).or_else(|| value::currency(&word.to_ascii_uppercase()).map(Unit::Money))
}

/// The unit that a key's meaning or a neighbouring `currency` or `unit` field gives.
fn implied_unit(words: &[String], field: &Field, subject: usize, record: &Record) -> Option<Unit> {
    let text_of = |subject, keys: &str| record.field(subject, keys).and_then(|field| field.value.as_str());
    let parent = plain_key(&field.keys[..field.keys.len().saturating_sub(1)].concat());
    let own_keys = format!("{0}unit {parent}unit {0}currency {parent}currency", field.key);
    let currency = || -> Option<Currency> {
        record.lineage(subject).find_map(|subject| value::currency(text_of(subject, "currency")?))
    };
    if words.iter().any(|word| SHARES.contains(word)) && !words.iter().any(|word| word == "rate") {
        Some(Unit::Percent)
    } else if words.iter().any(|word| MONEY.contains(word)) {
        text_of(subject, &own_keys).and_then(value::currency).or_else(currency).map(Unit::Money)
    } else {
        text_of(subject, &own_keys)
            .filter(|_| !parent.is_empty() || text_of(subject, "unit").is_none())
            .and_then(unit_named)
    }
}

fn content_of(field: &Field, words: &[String], scale: i32, unit: Option<Unit>, locale: &Locale) -> Content {
    let is_time = words.iter().any(|word| TIMES.contains(word));
    let is_question = matches!(words.first().map(String::as_str), Some("is" | "has" | "in"));
    let text = field.value.as_str();
    let whole = text.and_then(|text| value::parse(text, locale));
    let is_day = whole.as_ref().and_then(Mention::date).is_some_and(|date| date.civil().is_some());
    if let Some(moment) = (is_time || is_day).then(|| Moment::from_json(field.value)).flatten() {
        return Content::Moment(moment);
    }
    if let Some(flag) = field.flag().filter(|_| is_question || field.value.is_boolean()) {
        return Content::Flag(flag);
    }
    let Some(mention) = field.value.as_number().and_then(Mention::from_json).or(whole) else {
        let short = text.filter(|text| text.len() <= LONGEST_SHORT_TEXT);
        return Content::Text(short.map(|text| value::read(text, locale)).unwrap_or_default());
    };
    match mention.quantity().filter(|quantity| quantity.unit == Unit::None && (scale != 0 || unit.is_some())) {
        Some(quantity) => {
            Content::Value(stored(scaled(quantity.amount, scale, unit, words), unit.unwrap_or(Unit::None)))
        }
        None if mention.kind() == value::Kind::Number => Content::Value(Mention { span: Span::default(), ..mention }),
        None => Content::Value(mention),
    }
}

/// A share below one, under a key that does not say "percent", is a fraction.
fn scaled(amount: Decimal, scale: i32, unit: Option<Unit>, words: &[String]) -> Decimal {
    let is_fraction = unit == Some(Unit::Percent)
        && amount.abs() < 1.into()
        && words.last().is_some_and(|word| SHARES.contains(word));
    amount.times(Decimal::parse(&format!("1e{}", if is_fraction { 2 } else { scale })).unwrap_or(1.into()))
}

/// An exact amount from a record.
pub fn stored(amount: Decimal, unit: Unit) -> Mention {
    Mention::new(Value::Quantity(Quantity::new(amount, unit)), Span::default())
}

/// Whether the field's key speaks of a sum of money, whatever its currency.
pub fn is_money(column: &Column) -> bool {
    column.aspect != Aspect::Change
        && column.field.keys.iter().flat_map(|key| key_words(key)).any(|word| MONEY.contains(&word))
}
