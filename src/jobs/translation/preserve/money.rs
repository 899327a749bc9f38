//! Checks that sums stay in their currency.

use rustc_hash::FxHashSet;

use super::facts::Fact;
use super::{Reading, changed};
use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::value::{Currency, Unit};

fn currency(fact: &Fact) -> Option<Currency> {
    if let Unit::Money(currency) = fact.quantity()?.unit { Some(currency) } else { None }
}

/// Each currency that a text names, once, with where it first stands.
fn named(reading: &Reading) -> Vec<(Span, Currency)> {
    let mut seen = FxHashSet::default();
    reading.currencies.iter().copied().filter(|&(_, currency)| seen.insert(currency)).collect()
}

fn lacking(named: &[(Span, Currency)], other: &[(Span, Currency)]) -> Option<Span> {
    named.iter().find(|(_, currency)| !other.iter().any(|(_, kept)| kept.matches(*currency))).map(|&(span, _)| span)
}

/// Compares the currencies of equal amounts, then those that stand apart from any amount.
pub(super) fn check(source: &Reading, target: &Reading, pairs: &[(&Fact, &Fact)], findings: &mut Findings) {
    let (from, to) = (named(source), named(target));
    let mut changes = Vec::new();
    for (left, right) in pairs {
        match (currency(left), currency(right)) {
            (Some(before), Some(after)) if !before.matches(after) => changes.push((left.span(), right.span())),
            // "20 pounds" may be a weight.
            (Some(_), None) if to.is_empty() && left.mention.alternative.is_none() => {
                if target.locale.has_words() && right.quantity().is_some_and(|bare| bare.unit == Unit::None) {
                    changes.push((left.span(), right.span()));
                } else {
                    findings.limit(format!("numbers: the currency of {} was not found", source.quote(left.span())));
                }
            }
            _ => {}
        }
    }
    if changes.is_empty() {
        changes.extend(lacking(&from, &to).zip(lacking(&to, &from)));
    }
    for (before, after) in changes {
        changed(findings, FailureCode::HardCurrencyChanged, (source, before), (target, after));
    }
}
