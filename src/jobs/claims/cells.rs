//! The values in the evidence's tables and JSON, each as what it stands for and with the words that say whose it is.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::claim::Claim;
use super::sources::Scope;
use crate::base::Span;
use crate::document::Document;
use crate::document::layout::{Cell, Record, RecordKind, scale_of};
use crate::field::{Key, agree, lexicon};
use crate::text::{english, fold, key_words, terms};
use crate::value::{self, Currency, Decimal, Kind, Mention, Unit};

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
pub struct ValueCell {
    /// The index of its document.
    pub document: usize,
    /// Its value in the original.
    pub span: Span,
    /// The record that it stands in, and that record's group.
    pub record: (Span, usize),
    /// It stands in a table.
    pub is_in_table: bool,
    /// Its label as written.
    pub label: Rc<str>,
    /// What its row or object is called.
    pub subject: Option<Rc<str>>,
    /// Its text.
    pub text: String,
    /// What it stands for under a scale, and its label without that: `$25.00` and "amount" for `amount_cents: 2500`.
    pub meant: Option<(String, String)>,
    /// Its value, with any scale applied. A bare number has an empty span, and so fits any unit.
    pub value: Mention,
    /// The concepts of its label.
    pub column: Vec<String>,
    /// The concepts of its record's other words, and of the keys above it.
    pub row: Rc<[String]>,
}

/// The value cells of a request, by document and then by place.
pub struct Cells(Vec<ValueCell>);

impl Cells {
    /// Reads the records of every document.
    pub fn new(documents: &[Document<'_>]) -> Self {
        let mut cells = Vec::new();
        for (index, document) in documents.iter().enumerate() {
            let mut reader = Reader { index, document, keys: FxHashMap::default(), tables: FxHashMap::default() };
            let records = document.structure().records.iter();
            let records = records.filter(|record| !record.is_prose() && record.cells.len() <= WIDEST_RECORD);
            let currency = stated_currency(document);
            let room = MOST_CELLS - cells.len();
            cells.extend(records.flat_map(|record| reader.read(record, currency)).take(room));
        }
        cells.sort_by_key(|cell| (cell.document, cell.span));
        Self(cells)
    }

    /// Those in `scope`.
    pub fn within<'c>(&'c self, scope: Scope<'_>) -> impl Iterator<Item = &'c ValueCell> {
        self.0.iter().filter(move |cell| scope(cell.document))
    }

    /// Those that bear out a claimed value.
    pub fn agreeing(&self, claimed: &Mention, scope: Scope<'_>) -> Vec<&ValueCell> {
        self.within(scope).filter(|cell| cell.bears_out(claimed)).collect()
    }

    /// Whether the halves of a score such as "4-3" are one field of two objects, or of two rows.
    pub fn has_score(&self, claimed: &Mention, scope: Scope<'_>) -> bool {
        let value::Value::Pair(halves) = &claimed.value else { return false };
        let [left, right] = halves.each_ref().map(|half| self.agreeing(half, scope));
        let are_sides =
            |a: &ValueCell, b: &ValueCell| a.document == b.document && a.label == b.label && !a.shares_record(b);
        left.iter().take(WIDEST_RECORD).any(|a| right.iter().take(WIDEST_RECORD).any(|b| are_sides(a, b)))
    }

    /// Whether a stretch of a document has a figure that stands for another.
    pub fn is_scaled(&self, document: usize, span: Span) -> bool {
        let after = &self.0[self.0.partition_point(|cell| (cell.document, cell.span.start) < (document, span.start))..];
        after
            .iter()
            .take_while(|cell| cell.document == document && span.contains(cell.span))
            .any(|cell| cell.meant.is_some())
    }

    /// A record with its scaled figures written out, if it has any.
    pub fn spelt_out(&self, document: usize, record: &Record, claim: &Claim) -> Option<Record> {
        let scaled = |cell: &Cell| {
            let at = self.0.binary_search_by_key(&(document, cell.span), |own| (own.document, own.span)).ok()?;
            Some(&self.0[at]).filter(|found| found.meant.is_some())
        };
        record.cells.iter().take(WIDEST_RECORD).find_map(scaled)?;
        let falls = claim.words.iter().any(|word| FALLING.has_stem(word.stem()));
        let mut record = record.clone();
        for cell in &mut record.cells {
            let Some(found) = scaled(cell) else { continue };
            cell.scale = None;
            if let Some((text, label)) =
                found.meant.as_ref().filter(|_| !claim.values.iter().any(|claimed| found.is_counted_by(claimed)))
            {
                let loss = text.strip_prefix('-').filter(|_| falls).map(|size| format!("a loss of {size}"));
                (cell.text, cell.label) = (loss.unwrap_or_else(|| text.clone()), label.as_str().into());
            }
        }
        Some(record)
    }
}

impl ValueCell {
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
            && claimed.number().is_some_and(|count| Decimal::parse(&self.text.replace(',', "")) == Some(count))
    }

    /// How a message shows it.
    pub fn written(&self) -> &str {
        self.meant.as_ref().map_or(&self.text, |(text, _)| text)
    }

    /// Whether the other is the same field of another row or object.
    pub fn shares_column(&self, other: &Self) -> bool {
        (self.document, self.record.1, &self.column) == (other.document, other.record.1, &other.column)
    }

    /// Whether the two stand in one row or object.
    pub fn shares_record(&self, other: &Self) -> bool {
        (self.document, self.record.0) == (other.document, other.record.0)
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
    /// Its first row, if that is all words: a second row of headers.
    subheaders: Vec<String>,
}

struct Reader<'a> {
    index: usize,
    document: &'a Document<'a>,
    keys: FxHashMap<Rc<str>, Key>,
    tables: FxHashMap<usize, Table>,
}

impl Reader<'_> {
    fn read(&mut self, record: &Record, currency: Option<Currency>) -> Vec<ValueCell> {
        let document = self.document;
        let is_in_table = record.kind == RecordKind::Row;
        let table = self.tables.entry(record.group).or_insert_with(|| Table::over(document, record));
        let short = || {
            record.cells.iter().enumerate().filter(|(_, cell)| cell.is_asserted() && cell.text.len() <= LONGEST_CELL)
        };
        let values: Vec<_> = short().filter_map(|(at, cell)| Some((at, cell, value_of(cell, document)?))).collect();
        let names =
            short().filter(|(at, _)| values.iter().all(|(own, ..)| own != at)).map(|(_, cell)| cell.text.as_str());
        let names = names.chain(record.subject.as_deref()).chain([&*record.context]);
        let row: Rc<[String]> = names.flat_map(concepts).collect();
        let in_cents = record.cells.iter().any(|cell| cell.label.contains("unit") && fold(&cell.text) == "cents");

        let cell = |(at, cell, plain): (usize, &Cell, Mention)| {
            let key = self.keys.entry(Rc::clone(&cell.label)).or_insert_with(|| Key::new(&[&cell.label], &[]));
            let amount = plain.quantity().filter(|quantity| matches!(quantity.unit, Unit::None | Unit::Money(_)));
            let own_currency = |unit| if let Some(Unit::Money(currency)) = unit { Some(currency) } else { None };
            let currency = (own_currency(amount.map(|amount| amount.unit)).or(own_currency(key.unit)))
                .or_else(|| Some(value::currencies(&table.note, document.locale()).first()?.1))
                .or(currency);
            let is_exempt = table.note.contains("except") && row.iter().any(|word| UNSCALED.has_stem(word));
            let scale = scale_of(&cell.label).or(cell.scale).or(scale_of(&table.note).filter(|_| !is_exempt));
            let is_bare =
                cell.text.chars().all(|c| !c.is_alphabetic()) && record.subject.as_deref() != Some(&cell.text);
            let meant = amount.filter(|_| is_bare).and_then(|quantity| match (key.scale, scale) {
                (-2, _) => Some((money(quantity.amount.shift(-2), currency, 2), key.words.join(" "))),
                (0, None) if in_cents && key.kind() == Some(Kind::Money) => {
                    Some((money(quantity.amount.shift(-2), currency, 2), cell.label.to_string()))
                }
                (_, Some(scale)) => {
                    Some((format!("{} {scale}", money(quantity.amount, currency, 0)), cell.label.to_string()))
                }
                (0, None) if quantity.unit == Unit::None && currency.is_some() && key.kind() == Some(Kind::Money) => {
                    Some((money(quantity.amount, currency, 2), cell.label.to_string()))
                }
                _ => None,
            });
            let scaled = meant.as_ref().and_then(|(text, _)| value::parse(text, &value::Locale::default()));
            let value = scaled.or_else(|| key.meaning(&plain, None)).unwrap_or(plain);
            let span = if value.kind() == Kind::Number { Span::default() } else { cell.span };
            let mut column = concepts(&if is_in_table { cell.label.to_string() } else { key.words.join(" ") });
            column.extend(table.subheaders.get(at).into_iter().flat_map(|subheader| concepts(subheader)));
            ValueCell {
                document: self.index,
                span: cell.span,
                record: (record.span, record.group),
                label: Rc::clone(&cell.label),
                subject: record.subject.clone(),
                text: cell.text.clone(),
                value: Mention { span, extent: span, ..value },
                row: Rc::clone(&row),
                is_in_table,
                meant,
                column,
            }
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
        Self {
            note: above.find_map(note).unwrap_or_default().to_owned(),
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
