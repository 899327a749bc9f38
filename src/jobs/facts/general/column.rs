//! A field as the general rules see it: its names, its aspect and its value with the unit that its key implies.

use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::inventory::MOST_FIELDS;
use crate::base::Span;
use crate::field::contrasts::{Member, members_of};
use crate::field::unit::{self, MONEY};
use crate::field::{Aspect, Key, is_stated, lexicon, naming_concepts};
use crate::jobs::facts::reading::spelling;
use crate::jobs::facts::{Engine, Field, Marked, Moment, Record, Tolerance};
use crate::text::{english, key_words, plain_key};
use crate::value::{self, Decimal, Locale, Mention, Quantity, Unit, Value};

/// A longer text is a description, whose values are too loosely tied to its key to compare.
const LONGEST_SHORT_TEXT: usize = 120;

const IDENTIFIERS: &str = "id reference sku postcode phone";

crate::word_sets!("words.txt": EXCLUDING, SHARES, TIMES);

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
    pub field: &'a Field<'a>,
    pub subject: usize,
    /// Whether its value is what that subject is called.
    pub is_subjects_name: bool,
    /// The folded words of its value, if that is a short text or a code.
    pub words: Vec<String>,
    /// The same as a sentence is searched for them.
    pub spelling: String,
    /// What its value is among values that rule each other out.
    pub members: Vec<&'static Member>,
    /// What its key means.
    pub key: Rc<Key>,
    /// Each way to name it, as concepts.
    pub labels: Vec<Vec<String>>,
    /// The concepts of the keys above its own.
    pub qualifiers: Vec<String>,
    pub content: Content,
    /// How far a stated value may differ.
    pub tolerance: Option<Tolerance>,
    /// The first values of its text, of whatever length, and the plain forms of the rest.
    stated: OnceCell<(Vec<Mention>, FxHashSet<String>)>,
}

impl<'a> Column<'a> {
    /// Reads a field of `subject`.
    pub fn new(engine: &Engine<'a>, subject: usize, field: &'a Field<'a>) -> Self {
        let (key, Engine { record, rules, locale, .. }) = (engine.inventory.key(field), engine);
        let name = field.keys.last().copied().unwrap_or_default();
        let (words, above) = (with_periods(&key.words), with_periods(&key.outer_words));
        let unit = key.unit.or_else(|| implied_unit(&[&above[..], &words[..]].concat(), field, subject, record));
        let (mut label, mut qualifiers) = (naming_concepts(&words), naming_concepts(&above));
        if label.is_empty() {
            label = std::mem::take(&mut qualifiers);
        }
        let content = content_of(field, &key, unit, locale);
        let aliases = [name, &field.path].into_iter().flat_map(|name| rules.aliases_of(name)).map(String::as_str);
        let in_full = words.iter().filter_map(|word| lexicon::usual_label(word)).filter(|label| label.contains(' '));
        let mut labels: Vec<_> = aliases.chain(in_full).map(|alias| naming_concepts(&key_words(alias))).collect();
        if let (Content::Text(values), Some(text)) = (&content, field.value.as_str()) {
            labels.extend((!values.is_empty()).then(|| naming_concepts(&key_words(text))));
        }
        labels.insert(0, label);
        let tolerance = [&field.path, name].into_iter().find_map(|name| rules.tolerance(name));
        let text = field.value.as_str().filter(|text| text.len() <= LONGEST_SHORT_TEXT);
        let is_subjects_name = text.is_some_and(|text| record.subjects[subject].names.iter().any(|name| name == text));
        let is_spelt = |text: &&str| match &content {
            Content::Value(value) => {
                value.kind() == value::Kind::Code
                    || text.starts_with(char::is_uppercase) && key.own.has_any(IDENTIFIERS)
                    || text.starts_with('0') && !text.contains([':', '.'])
            }
            content => matches!(content, Content::Text(_)),
        };
        let text = text.filter(is_spelt).unwrap_or_default();
        let (words, spelling) = (key_words(text), spelling(text));
        let is_name = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
        let members = if is_subjects_name { Vec::new() } else { members_of(&words, &key.words, is_name) };
        let stated = OnceCell::new();
        Self {
            field,
            subject,
            is_subjects_name,
            words,
            spelling,
            members,
            labels,
            qualifiers,
            stated,
            key,
            content,
            tolerance,
        }
    }

    /// Whether its text gives a value. Past the first of them only the very same one counts, which can be looked up.
    pub fn states(&self, claimed: &Mention, locale: &Locale) -> bool {
        let (first, rest) = self.stated.get_or_init(|| {
            let mut values = value::read(self.text(), locale).into_iter();
            (values.by_ref().take(MOST_FIELDS).collect(), values.map(|value| value.to_string()).collect())
        });
        !rest.is_empty() && rest.contains(&claimed.to_string()) || is_stated(claimed, first)
    }

    /// How many words of its name stand among the terms, in full or as the key abbreviates them.
    pub fn naming(&self, sentence: &Marked, terms: Range<usize>) -> usize {
        const ABBREVIATION: RangeInclusive<usize> = 3..=4;
        let concepts = sentence.concepts();
        let is_said = |concept: &&String| {
            let abbreviates = |at| ABBREVIATION.contains(&concept.len()) && sentence.word(at).starts_with(*concept);
            terms.clone().any(|at| concepts[at] == **concept || !concepts[at].is_empty() && abbreviates(at))
        };
        let best = self.labels.iter().map(|label| label.iter().filter(is_said).count()).max();
        best.unwrap_or(0) + self.qualifiers.iter().filter(is_said).count()
    }

    /// Its value as it is stored, if that is a string.
    pub fn text(&self) -> &'a str {
        self.field.value.as_str().unwrap_or_default()
    }

    /// Whether it holds words, and not a value.
    pub fn is_text(&self) -> bool {
        matches!(self.content, Content::Text(_))
    }

    /// Whether its key has this very word.
    pub fn has_word(&self, word: &str) -> bool {
        self.key.words.iter().any(|own| own == word)
    }

    /// Whether its key ends with this very word.
    pub fn ends_with(&self, word: &str) -> bool {
        self.key.words.last().is_some_and(|last| last == word)
    }

    /// Whether it is a sum for each of what a claim counts: `rate_per_night` for "four nights".
    pub fn is_rate_for(&self, claimed: &Mention) -> bool {
        let is_money = self.quantity().is_some_and(|own| matches!(own.unit, Unit::Money(_)));
        is_money && claimed.spelled && claimed.kind() != value::Kind::Money && self.has_word("per")
    }

    /// Whether its key speaks of a sum of money, whatever its currency.
    pub fn is_money(&self) -> bool {
        let mut words = self.field.keys.iter().flat_map(|key| key_words(key));
        let has_currency = matches!(self.key.unit, Some(Unit::Money(_))) || self.key.scale < 0;
        self.key.aspect != Aspect::Change && (has_currency || words.any(|word| names_money(&word)))
    }

    /// Whether it is an item of a list.
    pub fn is_listed(&self) -> bool {
        self.field.path.rsplit('/').next().is_some_and(|step| step.parse::<usize>().is_ok())
    }

    /// Whether it says what has become of its subject.
    pub fn is_state(&self) -> bool {
        self.members.iter().any(|member| member.is_state()) || self.has_word("status")
    }

    /// Whether its value or its key denies something: `not_started`, `excluded`.
    pub fn is_negative(&self) -> bool {
        self.words.iter().chain(&self.key.words).any(|word| english::is_negation(word) || EXCLUDING.contains(word))
    }

    /// Whether it only tells its subject from others.
    pub fn is_identifier(&self) -> bool {
        let has_digits = self.field.value.as_str().is_none_or(|text| text.contains(char::is_numeric));
        self.key.own.has_any(IDENTIFIERS) && has_digits || self.ends_with("4")
    }

    /// Whether its value is something that a text could give in words of its own.
    pub fn is_worded(&self) -> bool {
        let is_technical = || self.is_identifier() || self.key.own.has_any("currency unit website timezone locale");
        matches!(self.content, Content::Flag(_) | Content::Text(_)) && !is_technical()
    }

    /// Whether its value is written as a name is.
    pub fn is_name_like(&self) -> bool {
        let is_written_so = !self.words.is_empty() && self.text().contains(char::is_uppercase);
        is_written_so && !self.text().contains('_') && !self.is_state() && self.is_worded()
    }

    /// Its value, as it would be written in the place of other words.
    pub fn in_style_of(&self, written: &str) -> String {
        let own = self.text();
        let is_constant = own.contains('_')
            || !own.contains(char::is_lowercase) && own.len() > "ABC".len() && !own.contains(char::is_numeric);
        match (is_constant || !own.contains(char::is_uppercase), written.starts_with(char::is_uppercase)) {
            (false, _) => own.to_owned(),
            (true, true) => crate::jobs::claims::subject::capitalised(&self.words.join(" ")),
            (true, false) => self.words.join(" "),
        }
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

/// The words of a key, with "q1" kept whole as a text writes it.
fn with_periods(words: &[String]) -> Vec<String> {
    let mut words = words.to_vec();
    words.dedup_by(|next, word| {
        let is_period = matches!(word.as_str(), "q" | "h" | "fy") && next.starts_with(char::is_numeric);
        word.extend(is_period.then_some(next.as_str()));
        is_period
    });
    words
}

/// The unit that a key's meaning or a neighbouring `currency` or `unit` field gives.
fn implied_unit(words: &[String], field: &Field, subject: usize, record: &Record) -> Option<Unit> {
    let parent = plain_key(&field.keys[..field.keys.len().saturating_sub(1)].concat());
    let own_keys = format!("{0}unit {parent}unit {0}currency {parent}currency", field.key);
    let own = || record.text(subject, &own_keys);
    let currency = || record.lineage(subject).find_map(|subject| value::currency(record.text(subject, "currency")?));
    if words.iter().any(|word| SHARES.contains(word)) && !words.iter().any(|word| word == "rate") {
        Some(Unit::Percent)
    } else if words.last().is_some_and(|word| MONEY.contains(word)) || words.iter().any(|word| names_money(word)) {
        own().and_then(value::currency).or_else(currency).map(Unit::Money)
    } else if let Some(unit) = words.iter().find_map(|word| plural_duration(word)) {
        Some(unit)
    } else if words.last().is_some_and(|word| is_count(word)) {
        None
    } else {
        own().filter(|_| !parent.is_empty() || record.text(subject, "unit").is_none()).and_then(unit::named)
    }
}

/// Whether a key that ends so counts things, and takes no currency from the record: `employees`.
fn is_count(word: &str) -> bool {
    matches!(word, "count" | "quantity" | "qty" | "year") || word.ends_with('s') && !word.ends_with("ss")
}

/// The unit that opens a key such as `weeks_out`.
fn plural_duration(word: &str) -> Option<Unit> {
    let unit = word.ends_with('s').then(|| unit::named(word))?;
    unit.filter(|unit| word.len() > "ms".len() && matches!(unit, Unit::Measure(measure) if measure.is_duration()))
}

fn content_of(field: &Field, key: &Key, unit: Option<Unit>, locale: &Locale) -> Content {
    let words = key_words(field.keys.last().copied().unwrap_or_default());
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
    // A share below one, under a key that does not say "percent", is a fraction.
    let is_share = unit == Some(Unit::Percent) && words.last().is_some_and(|word| SHARES.contains(word));
    let fraction = mention.quantity().filter(|own| is_share && own.unit == Unit::None && own.amount.abs() < 1.into());
    let meant =
        fraction.map(|own| stored(own.amount.times(100.into()), Unit::Percent)).or_else(|| key.meaning(&mention, unit));
    let span = if mention.kind() == value::Kind::Number { Span::default() } else { mention.span };
    Content::Value(meant.unwrap_or(Mention { span, ..mention }))
}

/// An exact amount from a record.
pub fn stored(amount: Decimal, unit: Unit) -> Mention {
    Mention::new(Value::Quantity(Quantity::new(amount, unit)), Span::default())
}

/// `total_points` and `cap_size` are no sums of money.
fn names_money(word: &str) -> bool {
    MONEY.contains(word) && !matches!(word, "total" | "amount" | "cap")
}
