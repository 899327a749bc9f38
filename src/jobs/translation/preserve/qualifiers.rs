//! Equal numbers that say different things: by their unit, their bound or what they are per.

use super::facts::{Fact, Sort};
use crate::base::Span;
use crate::jobs::translation::meaning::negation::negations;
use crate::jobs::translation::{FailureCode, Findings, Pair};
use crate::value::{self, Bound, Kind, Measure};

/// How far from an amount its rate may stand, or a negation that turns its bound round: "must not be more than 5".
const REACH_BYTES: usize = 80;
/// "per", "pro", "в", "al".
const LONGEST_LINK_LETTERS: usize = 4;
const REVERSED_BOUND_PENALTY: f64 = 0.4;

crate::word_sets!("data/words.txt": VERSION_ENDINGS);

/// Checks facts that were paired by their value.
pub(super) fn check(pair: &Pair, pairs: &[[&Fact; 2]], findings: &mut Findings) {
    let changed = pairs.iter().copied().filter(|&facts| has_other_unit(facts) || is_other_version(facts));
    for [left, right] in changed.chain(pairs.windows(2).filter_map(|two| moved_unit(two[0], two[1]))) {
        left.became(right, pair, findings);
    }
    for [left, right] in pairs.iter().filter(|&&facts| is_reversed(facts)) {
        let finding = findings.changed(FailureCode::SoftContradiction, pair, left.mention.extent, right.mention.extent);
        finding.costing(REVERSED_BOUND_PENALTY).doubtful();
    }
    for [before, after] in pairs.iter().filter_map(|&facts| changed_rate(facts)) {
        findings.changed(FailureCode::HardNumberChanged, pair, before, after);
    }
}

/// "5 miles" is not "5 km", nor "20%" "20 €".
fn has_other_unit(facts: [&Fact; 2]) -> bool {
    // Only symbols show a change of dimension: "キロ" is a length or a weight, and "km an hour" is read in part.
    let is_symbol = |fact: &Fact, unit: Measure| !unit.is_duration() && fact.written().ends_with(unit.symbol());
    let differs = match facts.map(Fact::measure) {
        [Some(from), Some(to)] => {
            let is_part = from.is_built_on(to) || to.is_built_on(from);
            from != to && (from.converts_to(to) || is_symbol(facts[0], from) && is_symbol(facts[1], to) && !is_part)
        }
        _ => [Kind::Percent, Kind::Money].iter().all(|kind| facts.iter().any(|fact| fact.mention.kind() == *kind)),
    };
    differs && facts.iter().all(|fact| fact.mention.alternative.is_none())
}

/// Version 2.10 is not 2.1, though a price of 2.10 is.
fn is_other_version([left, right]: [&Fact; 2]) -> bool {
    let is_version = |fact: &Fact| {
        let before = fact.side.text[..fact.span().start].trim_end_matches(' ');
        fact.sort == Sort::Identifier && fact.written().starts_with(['v', 'V'])
            || VERSION_ENDINGS.iter().any(|word| before.ends_with(word))
    };
    let digits = |fact: &Fact| fact.written().matches(char::is_numeric).count();
    let is_decimal = left.number().is_some_and(|number| number.last_place() < 0);
    is_decimal && digits(left) != digits(right) && (is_version(left) || is_version(right))
}

/// "2 tablets every 4 hours" is not "4 tablets every 2 hours": a unit must stay with its number.
fn moved_unit<'a>(first: [&'a Fact<'a>; 2], second: [&'a Fact<'a>; 2]) -> Option<[&'a Fact<'a>; 2]> {
    let only_in = |with: &Fact, without: &Fact| {
        let is_bare = without.mention.kind() == Kind::Number && !without.mention.spelled;
        with.measure().filter(|_| is_bare && !with.mention.spelled && with.mention.parts().len() == 1)
    };
    [(first, second), (second, first)].into_iter().find_map(|([a, a_after], [b, b_after])| {
        (only_in(a, a_after)? == only_in(b_after, b)? && a.number() != b.number()).then_some([a, b_after])
    })
}

/// Whether a floor has become a ceiling: "at least 5" as "höchstens 5".
fn is_reversed(facts: [&Fact; 2]) -> bool {
    let has = |bounds: [Bound; 2]| facts.iter().any(|fact| bounds.contains(&fact.mention.bound));
    let is_affirmed = |Fact { side, mention, .. }: &Fact| {
        let around = side.with_text(mention.extent.widen(side.text, REACH_BYTES).of(side.text));
        negations(&around).is_some_and(|found| found.is_empty())
    };
    let are_opposed = has([Bound::Over, Bound::AtLeast]) && has([Bound::Under, Bound::AtMost]);
    are_opposed && !facts[0].is_calendar() && facts.into_iter().all(is_affirmed)
}

/// Both amounts with their rates, if one has become per something else: "a month" as "pro Jahr", "mg/kg" as "mg".
fn changed_rate([left, right]: [&Fact; 2]) -> Option<[Span; 2]> {
    let (kind, are_read) = (left.mention.kind(), left.side.locale().has_words() && right.side.locale().has_words());
    let near_left = (are_read && matches!(kind, Kind::Money | Kind::Measure)).then(|| units_near(left))?;
    let (before, lost, is_slashed) = rate(left, &near_left)?;
    let has = |units: &[(Span, Measure)], wanted| units.iter().any(|&(_, unit)| unit == wanted);
    let near_right = units_near(right);
    let after = rate(right, &near_right);
    let is_changed = match after {
        Some((_, added, _)) => !has(&near_left, added) && !has(&near_right, lost) && lost.converts_to(added),
        // A period may have become an adverb, such as "daily", and a price's unit a compound: "Kilopreis".
        None => kind == Kind::Measure && is_slashed && !lost.is_duration() && near_right.is_empty(),
    };
    is_changed.then(|| [before, after.map_or(right.span(), |(span, ..)| span)])
}

/// The units on either side of an amount, as a language may put its rate first.
fn units_near(fact @ Fact { side, .. }: &Fact) -> Vec<(Span, Measure)> {
    let around = fact.span().widen(side.text, REACH_BYTES);
    let units = value::measures(around.of(side.text), side.locale()).into_iter();
    units.map(|(span, unit)| (span.shift(around.start), unit)).filter(|unit| !unit.0.overlaps(fact.span())).collect()
}

/// An amount through the unit that it is per, that unit, and whether a slash links them.
fn rate(fact: &Fact, nearby: &[(Span, Measure)]) -> Option<(Span, Measure, bool)> {
    let &(span, unit) = nearby.iter().find(|(span, _)| span.start >= fact.span().end)?;
    let link = fact.side.text[fact.span().end..span.start].trim();
    let is_word = link.chars().all(char::is_alphabetic) && (1..=LONGEST_LINK_LETTERS).contains(&link.chars().count());
    (is_word || link == "/").then(|| (fact.span().join(span), unit, link == "/"))
}
