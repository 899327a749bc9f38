//! Whether the data's own figures add up: each line, the lines to the subtotal, and that to the total.

use super::outline::{Leaf, Outline};
use super::types::Inconsistency;
use crate::field::Claimed;
use crate::field::concepts::{Class, class, is_one_of};
use crate::value::{Decimal, Kind, Locale};

/// A figure of the data.
struct Figure<'a> {
    leaf: &'a Leaf<'a>,
    amount: Decimal,
}

impl Figure<'_> {
    /// Whether its key has one of the words, and says no more than they and `beside` do.
    fn is(&self, words: &str, beside: &str) -> bool {
        let key = &self.leaf.naming.in_item;
        let is_said = |concept: &str| {
            class(concept) == Class::Document
                || [words, beside, "amount value"].iter().any(|words| is_one_of(concept, words))
        };
        key.named.has_any(words) && key.named.iter().all(is_said)
    }
}

/// Every sum of the data that its other figures do not give. Figures that may change a sum in an unknown way excuse it.
pub(super) fn inconsistencies(outline: &Outline<'_>, locale: Locale) -> Vec<Inconsistency> {
    let figures = |leaves: &mut dyn Iterator<Item = usize>| -> Vec<Figure<'_>> {
        let figure = |at: usize| {
            let leaf = &outline.leaves[at];
            let mention = Claimed::new(&leaf.naming.key, leaf.value, locale).mention?;
            let is_amount = matches!(mention.kind(), Kind::Number | Kind::Money)
                && !leaf.naming.key.own.has_any("id date postcode phone");
            Some(Figure { leaf, amount: mention.number().filter(|_| is_amount)? })
        };
        leaves.filter_map(figure).collect()
    };
    let top = figures(
        &mut (0..outline.leaves.len())
            .filter(|&at| outline.leaves[at].item.is_none() && outline.leaves[at].list.is_none()),
    );
    let mut found = Vec::new();
    let mut line_sums = Vec::new();
    for list in outline.lists.iter().filter(|list| !list.items.is_empty()) {
        let mut sum = Some(Decimal::from(0));
        for &item in &list.items {
            let line = figures(&mut outline.items[item].leaves.iter().copied());
            let total = line.iter().find(|figure| figure.is("total amount subtotal", "line price"));
            let each = line.iter().find(|figure| figure.is("price", "unit"));
            if let (Some(total), Some(each), Some(count), 3) =
                (total, each, line.iter().find(|figure| figure.is("quantity", "")), line.len())
            {
                found.extend(unless_among(total, &[each.amount.times(count.amount)], "the quantity times the price"));
            }
            sum = sum.zip(total).map(|(sum, total)| sum.plus(total.amount));
        }
        line_sums.extend(sum.filter(|_| !list.is_partial && list.parent.is_none()));
    }
    let Some(subtotal) = top.iter().find(|figure| figure.is("subtotal", "")) else { return found };
    let addends: Vec<&Figure> =
        top.iter().filter(|figure| figure.is("tax ship tip discount rounding service fee", "total")).collect();
    let reached = |from: Decimal| {
        // Each may be added, taken off, or already be in the figure.
        addends.iter().take(5).fold(vec![from], |sums, addend| {
            sums.iter().flat_map(|&sum| [sum.plus(addend.amount), sum.minus(addend.amount), sum]).collect()
        })
    };
    if let [lines] = line_sums[..] {
        found.extend(unless_among(subtotal, &[&[lines][..], &reached(lines)].concat(), "the sum of the lines"));
    }
    let total = top.iter().find(|figure| figure.is("total", "grand"));
    let is_understood = top.iter().all(|figure| {
        addends.iter().any(|addend| addend.leaf.pointer == figure.leaf.pointer)
            || figure.leaf.naming.key.own.has_any("total subtotal rate due cash change")
    });
    if let Some(total) = total.filter(|_| is_understood && !addends.is_empty()) {
        found.extend(unless_among(total, &reached(subtotal.amount), "the subtotal with its additions"));
    }
    found
}

/// The first of the `expected` sums is the usual one. A cent may be lost in rounding.
fn unless_among(figure: &Figure<'_>, expected: &[Decimal], working: &str) -> Option<Inconsistency> {
    let is_close = |sum: &Decimal| sum.minus(figure.amount).abs().times(100.into()) <= 1.into();
    let reason = format!("this is {}, but {working} is {}", figure.amount, expected[0]);
    (!expected.iter().any(is_close)).then(|| Inconsistency { path: figure.leaf.pointer.clone(), reason })
}
