//! Whether the data's own figures add up: each line, the lines to the subtotal, and that to the total.

use super::check::Checker;
use super::outline::Leaf;
use super::types::Inconsistency;
use crate::field::concepts::{Class, class, is_one_of};
use crate::value::{Decimal, Kind};

/// A figure of the data.
struct Figure<'a> {
    leaf: &'a Leaf<'a>,
    amount: Decimal,
}

impl Figure<'_> {
    /// Whether its key has one of the words, and says no more than they and `beside` do.
    fn is(&self, words: &str, beside: &str) -> bool {
        let named = &self.leaf.naming.in_item.key.named;
        let is_said = |concept: &str| [words, beside, "amount value"].iter().any(|words| is_one_of(concept, words));
        named.has_any(words) && named.iter().all(|concept| is_said(concept) || class(concept) == Class::Document)
    }
}

impl<'a> Checker<'a> {
    fn figure(&self, leaf: &'a Leaf<'a>) -> Option<Figure<'a>> {
        let mention =
            self.claims[leaf.index].mention.as_ref().filter(|own| matches!(own.kind(), Kind::Number | Kind::Money))?;
        (!leaf.naming.whole.key.own.has_any("id date postcode phone"))
            .then_some(Figure { leaf, amount: mention.number()? })
    }

    /// Every sum of the data that its other figures do not give. Figures that may change a sum in an unknown way excuse it.
    pub(super) fn inconsistencies(&self) -> Vec<Inconsistency> {
        let (outline, mut found, mut line_sums) = (self.outline, Vec::new(), Vec::new());
        for list in outline.lists.iter().filter(|list| !list.items.is_empty()) {
            let mut sum = Some(Decimal::from(0));
            for &item in &list.items {
                let line: Vec<_> =
                    outline.stated(&outline.items[item].leaves).filter_map(|leaf| self.figure(leaf)).collect();
                let find = |words, beside| line.iter().find(|figure| figure.is(words, beside));
                let total = find("total amount subtotal", "line price");
                let product = || Some(find("price", "unit")?.amount.times(find("quantity", "")?.amount));
                let usual = total.filter(|_| line.len() == 3);
                found
                    .extend(usual.and_then(|total| unless_among(total, &[product()?], "the quantity times the price")));
                sum = sum.zip(total).map(|(sum, total)| sum.plus(total.amount));
            }
            line_sums.extend(sum.filter(|_| !list.is_partial && list.parent.is_none()));
        }
        let top = outline.leaves.iter().filter(|leaf| leaf.item.is_none() && leaf.list.is_none());
        let top: Vec<_> = top.filter_map(|leaf| self.figure(leaf)).collect();
        let Some(subtotal) = top.iter().find(|figure| figure.is("subtotal", "")) else { return found };
        let (addends, others): (Vec<_>, Vec<_>) =
            top.iter().partition(|figure| figure.is("tax ship tip discount rounding service fee", "total"));
        let reached = |from: Decimal| {
            // Each may be added, taken off, or already be in the figure.
            addends.iter().take(5).fold(vec![from], |sums, addend| {
                sums.iter().flat_map(|&sum| [sum.plus(addend.amount), sum.minus(addend.amount), sum]).collect()
            })
        };
        if let [lines] = line_sums[..] {
            found.extend(unless_among(subtotal, &[&[lines][..], &reached(lines)].concat(), "the sum of the lines"));
        }
        let is_known =
            |figure: &&Figure| figure.leaf.naming.whole.key.own.has_any("total subtotal rate due cash change");
        let total = top.iter().find(|figure| figure.is("total", "grand"));
        if let Some(total) = total.filter(|_| !addends.is_empty() && others.iter().all(is_known)) {
            found.extend(unless_among(total, &reached(subtotal.amount), "the subtotal with its additions"));
        }
        found
    }
}

/// The first of the `expected` sums is the usual one. A cent may be lost in rounding.
fn unless_among(figure: &Figure<'_>, expected: &[Decimal], working: &str) -> Option<Inconsistency> {
    let is_close = |sum: &Decimal| sum.minus(figure.amount).abs().times(100.into()) <= 1.into();
    let reason = format!("this is {}, but {working} is {}", figure.amount, expected[0]);
    (!expected.iter().any(is_close)).then(|| Inconsistency { path: figure.leaf.pointer.clone(), reason })
}
