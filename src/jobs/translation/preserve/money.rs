//! Checks that sums stay in their currency.

use std::cell::LazyCell;

use super::facts::Fact;
use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings, Pair, Side, absent};
use crate::value::{Currency, Unit, currencies};

fn currency(fact: &Fact) -> Option<Currency> {
    if let Unit::Money(currency) = fact.quantity()?.unit { Some(currency) } else { None }
}

/// Each currency that a text names, once, with where it first stands.
fn named(side: &Side) -> Vec<(Span, Currency)> {
    absent(&currencies(side.text, side.locale()), &[], |(_, currency)| currency).into_iter().copied().collect()
}

fn lacking(named: &[(Span, Currency)], other: &[(Span, Currency)]) -> Option<Span> {
    named.iter().find(|(_, currency)| !other.iter().any(|(_, kept)| kept.matches(*currency))).map(|&(span, _)| span)
}

/// Compares the currencies of equal amounts, then those that stand apart from any amount.
pub(super) fn check(pair @ Pair { source, target }: &Pair, pairs: &[[&Fact; 2]], findings: &mut Findings) {
    let (from, to) = (named(source), LazyCell::new(|| named(target)));
    let mut changes = Vec::new();
    for [left, right] in pairs {
        match (currency(left), currency(right)) {
            (Some(before), Some(after)) if !before.matches(after) => changes.push((left.span(), right.span())),
            // "20 pounds" may be a weight.
            (Some(_), None) if to.is_empty() && left.mention.alternative.is_none() => {
                if target.locale().has_words() && right.quantity().is_some_and(|bare| bare.unit == Unit::None) {
                    changes.push((left.span(), right.span()));
                } else {
                    findings.limit(format!("numbers: the currency of {} was not found", source.quote(left.span())));
                }
            }
            _ => {}
        }
    }
    if changes.is_empty() && !from.is_empty() {
        changes.extend(lacking(&from, &to).zip(lacking(&to, &from)));
    }
    for (before, after) in changes {
        findings.changed(FailureCode::HardCurrencyChanged, pair, before, after);
    }
}
