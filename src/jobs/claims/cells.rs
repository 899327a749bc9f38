//! The values in the evidence's tables and JSON, each as what it stands for and with the words that say whose it is.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Claim, Scoped, Sources};
use crate::base::Span;
use crate::document::Document;
use crate::document::layout::{Cell, Record, RecordKind, scale_of};
use crate::field::{Key, agree, lexicon};
use crate::text::{english, fold, key_words, terms};
use crate::value::{self, Currency, Decimal, Kind, Mention, Quantity, Unit};

/// Beyond this many, cells are found by their digits alone.
const MOST_CELLS: usize = 3000;
/// A wider record is not reworded for each claim.
const WIDEST_RECORD: usize = 200;
/// A longer cell is prose: neither a value nor a name.
const LONGEST_CELL: usize = 48;
/// How many passages above a table its scale may be given.
const NOTE_REACH: usize = 3;

crate::word_sets!("words.txt": pub FALLING, UNSCALED);

/// One cell that is a value.
pub struct ValueCell<'a> {
    /// The index of its document.
    pub document: usize,
    /// The record that it stands in, and the cell as it is written.
    pub record: &'a Record,
    pub cell: &'a Cell,
    /// What it stands for under a scale, and its label without that: `$25.00` and "amount" for `amount_cents: 2500`.
    meant: Option<(String, String)>,
    /// Its value, with any scale applied. A bare number has an empty span, and so fits any unit.
    pub value: Mention,
    /// The concepts of its label.
    pub column: Vec<String>,
    /// The concepts of its record's other words, and of the keys above it.
    pub row: Rc<[String]>,
}

/// The value cells of every document's records, by document and then by place.
pub fn read<'a>(documents: &'a [Document<'a>]) -> Vec<ValueCell<'a>> {
    let mut cells = Vec::new();
    for (index, document) in documents.iter().enumerate() {
        let currency = stated_currency(document);
        let mut reader = Reader { index, document, currency, keys: FxHashMap::default(), tables: FxHashMap::default() };
        let records = document.structure().records.iter();
        let records = records.filter(|record| !record.is_prose() && record.cells.len() <= WIDEST_RECORD);
        let room = MOST_CELLS - cells.len();
        cells.extend(records.flat_map(|record| reader.read(record)).take(room));
    }
    cells.sort_by_key(|own| (own.document, own.cell.span));
    cells
}

/// Whether a stay "from 24 to 26 May" has a field for each end, or a score such as "4-3" is one field of two records.
pub fn give_in_parts(sources: Scoped<'_>, claimed: &Mention) -> bool {
    let [first, last] = claimed.parts() else { return false };
    let cells = |part| sources.cells_with(part).take(WIDEST_RECORD).collect::<Vec<_>>();
    match claimed.kind() {
        Kind::Date => !cells(first).is_empty() && !cells(last).is_empty(),
        Kind::Pair => {
            let are_sides = |a: &ValueCell, b: &ValueCell| {
                a.document == b.document && a.cell.label == b.cell.label && !a.shares_record(b)
            };
            let (left, right) = (cells(first), cells(last));
            left.iter().any(|a| right.iter().any(|b| are_sides(a, b)))
        }
        _ => false,
    }
}

/// The figures in a stretch of a document that stand for others.
pub fn scaled<'a>(sources: &'a Sources<'a>, document: usize, span: Span) -> impl Iterator<Item = &'a ValueCell<'a>> {
    let before = sources.cells.partition_point(|own| (own.document, own.cell.span.start) < (document, span.start));
    let inside =
        sources.cells[before..].iter().take_while(move |own| own.document == document && span.contains(own.cell.span));
    inside.filter(|own| own.meant.is_some())
}

/// A record with its scaled figures written out, if it has any.
pub fn spelt_out(sources: &Sources<'_>, document: usize, record: &Record, claim: &Claim) -> Option<Record> {
    let scaled = |cell: &Cell| scaled(sources, document, cell.span).find(|own| own.cell.span == cell.span);
    Some(&record.cells).filter(|cells| cells.len() <= WIDEST_RECORD)?.iter().find_map(scaled)?;
    let mut record = record.clone();
    for cell in &mut record.cells {
        let Some(found @ ValueCell { meant: Some((text, label)), .. }) = scaled(cell) else { continue };
        cell.scale = None;
        if !claim.values().iter().any(|claimed| found.is_counted_by(claimed)) {
            let loss = text.strip_prefix('-').filter(|_| claim.has_form_of(&FALLING));
            (cell.text, cell.label) = (loss.map_or(text.clone(), |size| format!("a loss of {size}")), label[..].into());
        }
    }
    Some(record)
}

impl ValueCell<'_> {
    /// Whether it shows the claimed value. A weekday or a bound would match too many.
    pub fn bears_out(&self, claimed: &Mention) -> bool {
        let is_pointed =
            claimed.kind() != Kind::Weekday && !matches!(claimed.bound, value::Bound::Over | value::Bound::Under);
        let is_loss = || self.value.number().is_some_and(|own| own.is_negative() && claimed.number() == Some(-own));
        is_pointed && (agree(claimed, &self.value).supports() || is_loss() || self.is_counted_by(claimed))
    }

    /// A table "in thousands of dollars" may have a column of plain counts.
    fn is_counted_by(&self, claimed: &Mention) -> bool {
        self.meant.is_some()
            && claimed.kind() == Kind::Number
            && claimed.number().is_some_and(|count| Decimal::parse(&self.cell.text.replace(',', "")) == Some(count))
    }

    /// How a message shows it.
    pub fn written(&self) -> &str {
        self.meant.as_ref().map_or(&self.cell.text, |(text, _)| text)
    }

    /// The concepts that say whose it is.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.column.iter().chain(&*self.row)
    }

    /// Whether a concept is one of those.
    pub fn is_called(&self, concept: &String) -> bool {
        self.names().any(|name| name == concept)
    }

    /// Whether it stands in a table.
    pub fn is_in_table(&self) -> bool {
        self.record.kind == RecordKind::Row
    }

    /// Whether the other is the same field of another row or object.
    pub fn shares_column(&self, other: &ValueCell<'_>) -> bool {
        (self.document, self.record.group, &self.column) == (other.document, other.record.group, &other.column)
    }

    /// Whether the two stand in one row or object.
    pub fn shares_record(&self, other: &ValueCell<'_>) -> bool {
        (self.document, self.record.span) == (other.document, other.record.span)
    }
}

/// What the words of a label or a name stand for.
pub fn concepts(text: &str) -> Vec<String> {
    // "Q2" is one word, and "unitPrice" two.
    let split = |word: &str| if word.contains(char::is_numeric) { vec![fold(word)] } else { key_words(word) };
    let words = text.split(|c: char| !c.is_alphanumeric()).flat_map(split);
    let words = words.filter(|word| !word.is_empty() && !english::is_stop_word(word));
    words.map(|word| lexicon::prose_concept(&word)).collect()
}

/// What stands over all the rows of a table.
#[derive(Default)]
struct Table {
    /// The note that gives its scale: "in millions of dollars".
    note: String,
    currency: Option<Currency>,
    /// Its first row, if that is all words: a second row of headers.
    subheaders: Vec<String>,
}

struct Reader<'a> {
    index: usize,
    document: &'a Document<'a>,
    /// What a field called `currency` gives.
    currency: Option<Currency>,
    keys: FxHashMap<&'a str, Key>,
    tables: FxHashMap<usize, Table>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, record: &'a Record) -> Vec<ValueCell<'a>> {
        let document = self.document;
        let table = self.tables.entry(record.group).or_insert_with(|| Table::over(document, record));
        let short =
            || record.cells.iter().enumerate().filter(|(_, own)| own.is_asserted() && own.text.len() <= LONGEST_CELL);
        let values: Vec<_> = short().filter_map(|(at, cell)| Some((at, cell, value_of(cell, document)?))).collect();
        let names =
            short().filter(|(at, _)| values.iter().all(|(own, ..)| own != at)).map(|(_, cell)| cell.text.as_str());
        let names = names.chain(record.subject.as_deref()).chain([&*record.context]);
        let row: Rc<[String]> = names.flat_map(concepts).collect();
        let in_cents = record.cells.iter().any(|cell| cell.label.contains("unit") && fold(&cell.text) == "cents");
        let is_exempt = table.note.contains("except") && row.iter().any(|word| UNSCALED.has_stem(word));

        let cell = |(at, cell, plain): (usize, &'a Cell, Mention)| {
            let key = self.keys.entry(&cell.label).or_insert_with(|| Key::new(&[&cell.label], &[]));
            let is_bare = !cell.text.contains(char::is_alphabetic) && record.subject.as_deref() != Some(&cell.text);
            let figure = plain.quantity().filter(|own| is_bare && matches!(own.unit, Unit::None | Unit::Money(_)));
            let meant = figure.and_then(|Quantity { amount, unit, .. }| {
                let currency = |unit| if let Unit::Money(currency) = unit { Some(currency) } else { None };
                let currency = currency(unit).or(key.unit.and_then(currency)).or(table.currency).or(self.currency);
                let scale = scale_of(&cell.label).or(cell.scale).or(scale_of(&table.note).filter(|_| !is_exempt));
                let is_money = key.scale == 0 && key.kind() == Some(Kind::Money);
                let text = match scale {
                    _ if key.scale == -2 => return Some((money(amount.shift(-2), currency, 2), key.words.join(" "))),
                    Some(scale) => format!("{} {scale}", money(amount, currency, 0)),
                    None if is_money && in_cents => money(amount.shift(-2), currency, 2),
                    None if is_money && unit == Unit::None && currency.is_some() => money(amount, currency, 2),
                    None => return None,
                };
                Some((text, cell.label.to_string()))
            });
            let scaled = meant.as_ref().and_then(|(text, _)| value::parse(text, &value::Locale::default()));
            let value = scaled.or_else(|| key.meaning(&plain, None)).unwrap_or(plain);
            let span = if value.kind() == Kind::Number { Span::default() } else { cell.span };
            let label = if record.kind == RecordKind::Row { &*cell.label } else { &key.words.join(" ") };
            let column =
                [label].into_iter().chain(table.subheaders.get(at).map(String::as_str)).flat_map(concepts).collect();
            let value = Mention { span, extent: span, ..value };
            ValueCell { document: self.index, record, cell, meant, value, column, row: Rc::clone(&row) }
        };
        values.into_iter().map(cell).collect()
    }
}

impl Table {
    fn over(document: &Document<'_>, first: &Record) -> Self {
        if first.kind != RecordKind::Row {
            return Self::default();
        }
        let start = document.passages().partition_point(|passage| passage.span.start < first.span.start);
        let mut above = (start.saturating_sub(NOTE_REACH)..start).rev().take_while(|&at| {
            document.record(at).is_none_or(|record| record.group != first.group && record.kind != RecordKind::Row)
        });
        let note = |at: usize| {
            let (text, words) = (document.wording(at), terms(document.wording(at)));
            let is_note = words.windows(2).any(|pair| pair[0] == "in" && scale_of(&pair[1]).is_some())
                && !words.iter().any(|word| english::is_negation(word));
            // A title may end in its unit: "Year to 31 March (£000)".
            let unit = text.trim_end_matches('.').strip_suffix(')').and_then(|text| Some(text.rsplit_once('(')?.1));
            let is_unit =
                |unit: &&str| terms(unit).len() <= 2 && (scale_of(unit).is_some() || value::currency(unit).is_some());
            is_note.then_some(text).or(unit.filter(is_unit))
        };
        let is_worded = first.cells.iter().all(|cell| !cell.text.contains(char::is_numeric));
        let repeats = first.cells.windows(2).any(|pair| pair[0].label == pair[1].label || pair[1].label.is_empty());
        let note = above.find_map(note).unwrap_or_default();
        Self {
            note: note.to_owned(),
            currency: value::currencies(note, document.locale()).first().map(|&(_, currency)| currency),
            subheaders: first.cells.iter().filter(|_| is_worded && repeats).map(|cell| cell.text.clone()).collect(),
        }
    }
}

/// The amount, date or time that is all of a cell. Accounts put a loss in brackets.
fn value_of(cell: &Cell, document: &Document<'_>) -> Option<Mention> {
    let bracketed = cell.text.strip_prefix('(').filter(|rest| rest.contains(')'));
    let text = bracketed.map_or(cell.text.clone(), |rest| format!("-{}", rest.replacen(')', "", 1)));
    let value = text.contains(char::is_numeric).then(|| value::parse(&text, document.locale()))??;
    (value.kind() != Kind::Code).then_some(value)
}

fn stated_currency(document: &Document<'_>) -> Option<Currency> {
    let mut cells = document.structure().records.iter().flat_map(|record| &record.cells).take(MOST_CELLS);
    cells.find_map(|cell| cell.label.eq_ignore_ascii_case("currency").then(|| value::currency(&cell.text))?)
}

/// An amount with its currency's sign, and with `places` decimals if it has any.
fn money(amount: Decimal, currency: Option<Currency>, places: i32) -> String {
    let sign = match currency.map(Currency::code) {
        None => String::new(),
        Some("USD") => "$".to_owned(),
        Some("EUR") => "€".to_owned(),
        Some("GBP") => "£".to_owned(),
        Some(code) => format!("{code} "),
    };
    let padding = if places == 2 && amount.last_place() == -1 { "0" } else { "" };
    format!("{}{sign}{:#}{padding}", if amount.is_negative() { "-" } else { "" }, amount.abs())
}
