//! The sums of a receipt or invoice, read as a run of figures, since OCR keeps their order and little else.

use super::concepts::Concepts;
use crate::base::Span;
use crate::document::Document;
use crate::text::key_words;
use crate::value::{self, Bound, Decimal, Kind, Mention, Precision};

crate::word_sets!("words.txt": COUNTED, PAYMENTS, SUMMARIES);

/// A longer line is prose, and a longer text a report in which no one sum is the total.
const LONGEST_LINE: usize = 160;
const MOST_FIGURES: usize = 600;
const LONGEST_BILL: usize = 60_000;

/// What a label makes of a figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sum {
    /// The sum before tax.
    Subtotal,
    /// A net sum, which is before tax on an invoice and after it on many receipts.
    Net,
    /// A total.
    Total,
    /// A total that is said to be the last: grand, rounded, payable or with tax.
    Final,
    /// A tax.
    Tax,
    /// A discount or saving.
    Discount,
    /// An adjustment to the coinage.
    Rounding,
    /// What was tendered or paid.
    Paid,
    /// What was handed back.
    Change,
    /// A line, a count or anything else.
    Other,
}

/// One sum of money.
#[derive(Debug, Clone)]
pub struct Figure {
    /// The figure as it is written.
    pub mention: Mention,
    /// Its size. OCR loses signs, and receipts put them on payments as they please.
    pub amount: Decimal,
    /// What its label makes of it.
    pub sum: Sum,
    /// It stands in a table that breaks the tax down.
    pub is_in_summary: bool,
    /// No figure follows it on its line.
    pub ends_line: bool,
}

/// The figures of a document in order, or none if it is not laid out as a bill.
pub fn figures(document: &Document<'_>) -> Vec<Figure> {
    let text = document.text();
    let lines = text.lines().map(|line| Span::within(text, line).trim(text));
    let lines = lines.filter(|line| !line.is_empty() && line.len() <= LONGEST_LINE);
    let lines: Vec<(Span, Vec<Mention>)> =
        lines.take_while(|_| text.len() <= LONGEST_BILL).map(|line| (line, document.values_by_column(line))).collect();
    let shows_cents = |value: &Mention| value.quantity().is_some_and(|own| own.precision == Precision::Digits(-2));
    let is_money = |value: &Mention| value.kind() == Kind::Money || value.kind() == Kind::Number && shows_cents(value);
    // Some currencies have no cents, and then a sum is any number that ends a line.
    let has_cents = lines.iter().flat_map(|(_, values)| values).filter(|value| is_money(value)).nth(1).is_some();
    let mut reader = Reader::default();
    for (line, mut values) in lines {
        let is_whole_sum = |value: &Mention| !has_cents && value.kind() == Kind::Number && value.span.end == line.end;
        let is_plain = |value: &Mention| !value.spelled && value.bound == Bound::Exact && value.parts().len() == 1;
        values.retain(|value| (is_money(value) || is_whole_sum(value)) && is_plain(value));
        values.retain(|value| !document.structure().is_struck(value.span));
        reader.read_line(text, line, values);
    }
    if reader.figures.len() > MOST_FIGURES { Vec::new() } else { reader.figures }
}

#[derive(Default)]
struct Reader {
    figures: Vec<Figure>,
    /// The labels that stand alone on the lines just read, each of which awaits a figure.
    waiting: Vec<Sum>,
    /// Figures have begun to take those labels.
    is_filling: bool,
    is_in_summary: bool,
}

impl Reader {
    fn read_line(&mut self, text: &str, line: Span, values: Vec<Mention>) {
        if values.is_empty() {
            return self.read_label(line.of(text));
        }
        let (mut start, last) = (line.start, values.len() - 1);
        for (index, mention) in values.into_iter().enumerate() {
            let label = &text[start.min(mention.span.start)..mention.span.start];
            start = mention.span.end;
            let sum = if has_words(label) {
                self.waiting.clear();
                // A count may stand in the column before: "QTY 8  TOTAL 41.50".
                let mut columns = label.rsplit("  ").filter(|column| has_words(column)).map(sum_of);
                columns.next().filter(|&sum| sum != Sum::Other).unwrap_or_else(|| sum_of(label))
            } else {
                self.is_filling = true;
                if self.waiting.is_empty() { Sum::Other } else { self.waiting.remove(0) }
            };
            self.is_in_summary &= !matches!(sum, Sum::Paid | Sum::Change | Sum::Rounding);
            let amount = mention.number().map_or(Decimal::from(0), Decimal::abs);
            let ends_line = index == last;
            self.figures.push(Figure { mention, amount, sum, is_in_summary: self.is_in_summary, ends_line });
        }
    }

    fn read_label(&mut self, line: &str) {
        if !has_words(line) {
            return;
        }
        let sum = sum_of(line);
        let is_summary = sum == Sum::Tax && key_words(line).iter().any(|word| SUMMARIES.contains(word));
        self.is_in_summary |= is_summary;
        // Labels queue only while they all name sums: "SUBTOTAL / DISCOUNT / TOTAL" over their three figures.
        let are_sums = sum != Sum::Other && !self.waiting.contains(&Sum::Other);
        if std::mem::take(&mut self.is_filling) || !are_sums || self.is_in_summary {
            self.waiting.clear();
        }
        self.waiting.push(if line.contains(char::is_numeric) && is_summary { Sum::Other } else { sum });
    }
}

/// A colon, a currency or a tax code is no label.
fn has_words(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && value::currency(word).is_none())
}

fn sum_of(label: &str) -> Sum {
    let (concepts, words) = (Concepts::of(label), key_words(label));
    let says = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_total = concepts.has_any("total");
    let is_final =
        concepts.has_any("grand") || concepts.has_any("including") && (is_total || concepts.has_any("amount sales"));
    match () {
        () if concepts.has_any("change") => Sum::Change,
        () if says(&["net", "nett"]) && !concepts.has_any("tax weight") => Sum::Net,
        () if concepts.has_any("subtotal excluding") || is_total && says(&["before"]) => Sum::Subtotal,
        () if is_total && says(&["after", "rounded"]) || is_final && !says(&["included"]) => Sum::Final,
        () if is_total && concepts.has_any("rounding adjustment") => Sum::Final,
        () if concepts.has_any("rounding adjustment") => Sum::Rounding,
        () if concepts.has_any("discount saving coupon voucher") => Sum::Discount,
        () if concepts.has_any("tax") => Sum::Tax,
        () if concepts.has_any("due payable") => Sum::Final,
        () if words.iter().any(|word| PAYMENTS.contains(word)) || concepts.has_any("cash") => Sum::Paid,
        () if is_total && !label.contains('%') && !words.iter().any(|word| COUNTED.contains(word)) => Sum::Total,
        () => Sum::Other,
    }
}
