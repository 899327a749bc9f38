//! The count, unit price and total on a line of a bill.

use super::Shaped;
use crate::base::Span;
use crate::field::Key;
use crate::field::claimed::{Claimed, Reading};
use crate::value::{Decimal, Kind, Mention};

const TIMES: [&str; 4] = ["@", "x ", "X ", "×"];
const EACH: [&str; 6] = ["ea", "EA", "per ", "apiece", "/", "a "];

/// The figures of one line, as far as their roles show.
pub(super) struct Priced<'m> {
    line: Span,
    count: Option<(&'m Mention, Decimal)>,
    each: Option<&'m Mention>,
    pub total: Option<&'m Mention>,
}

impl<'m> Priced<'m> {
    pub fn new(shaped: &Shaped<'m>) -> Self {
        let entry = shaped.entry;
        let mut priced = Self { line: entry.span, count: None, each: None, total: None };
        let mut sums = Vec::new();
        for &figure in shaped.figures.iter().filter(|figure| figure.kind() != Kind::Percent) {
            let (written, after) = (figure.span.of(entry.document.text()), entry.after(figure.span));
            // "2x" and "x2" are read as codes, and are counts here.
            let Some(number) = figure.number().or_else(|| Decimal::parse(written.trim_matches(['x', 'X', '×'])))
            else {
                continue;
            };
            let is_sum = figure.kind() == Kind::Money || written.contains(['.', ',']);
            let is_before = |words: &[&str]| words.iter().any(|word| after.starts_with(word));
            if priced.count.is_none() && sums.is_empty() && (!is_sum || is_before(&TIMES)) {
                priced.count = Some((figure, number));
            } else if is_sum && (entry.before(figure.span).ends_with('@') || is_before(&EACH)) {
                priced.each = Some(figure);
            } else if is_sum {
                sums.push(figure);
            }
        }
        let product = |each: &Mention| Some(priced.count?.1.times(each.number()?).round_to(-2));
        match sums[..] {
            // "2 chairs at $45" does not say whether that is for one or for both.
            [only] if entry.before(only.span).ends_with(" at") && !priced.is_single() => {}
            [only] => priced.total = Some(only),
            [each, total] if product(each) == total.number() => (priced.each, priced.total) = (Some(each), Some(total)),
            _ => {}
        }
        priced
    }

    fn is_single(&self) -> bool {
        self.count.is_none_or(|(_, count)| count == 1.into())
    }

    /// The figure for a key.
    pub fn figure(&self, key: &Key) -> Option<&'m Mention> {
        let own = &key.own;
        if own.has_any("tax discount") {
            None
        } else if own.has_any("quantity") {
            self.count.map(|(count, _)| count)
        } else if own.has_any("rate") || (own.has_any("unit") && own.has_any("price")) {
            self.each.or(self.total.filter(|_| self.is_single()))
        } else if own.has_any("total amount subtotal") {
            self.total.or(self.each.filter(|_| self.is_single()))
        } else {
            self.each.or(self.total).filter(|_| own.has_any("price"))
        }
    }

    /// A line with a price and no count is for one.
    pub fn read_count(&self, claimed: &Claimed) -> Option<(Reading, Span)> {
        let (span, stated) = match self.count {
            Some((count, number)) => (count.span, number),
            None => (self.total.filter(|_| self.each.is_none()).map(|_| self.line)?, 1.into()),
        };
        Some((Reading::of_match(claimed.mention.as_ref()?.number()? == stated), span))
    }
}
