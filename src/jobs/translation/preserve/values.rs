//! Pairs the numbers, dates and times of the two texts, and reports those left over.

use std::cell::LazyCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Key, Sort, digit_groups, excuses, facts, renderings};
use super::{money, qualifiers};
use crate::jobs::translation::{Findings, Pair};
use crate::value::{Agreement, Bound, Kind, Measure, Mention, Precision, Unit, compare};

/// How many unpaired facts of the other text are tried as a conversion or replacement, which keeps the work linear.
const WINDOW: usize = 16;
/// Up to this, a number may become a word of another kind or go unsaid: "both", "a couple", a dual form.
const MAX_LOOSE_NUMBER: i64 = 2;
/// The years by which other calendars trail the Gregorian: Japan's eras, Taiwan's, Iran's and Thailand's.
const ERAS: [(&str, i64); 7] =
    [("ja", 2018), ("ja", 1988), ("ja", 1925), ("zh", 1911), ("fa", 621), ("fa", 622), ("th", -543)];
/// The least power of ten by which a scale word that could not be read makes a number seem smaller.
const MIN_SCALE: i32 = 3;
/// Letters before the digits of an identifier that is also a word.
const MIN_WORD_LETTERS: usize = 5;
/// The most bytes between an amount and its restatement in brackets.
const MAX_ASIDE_GAP: usize = 32;

crate::word_sets!("data/words.txt": RADIX_WORDS);

pub(super) fn check(pair @ Pair { source, target }: &Pair, findings: &mut Findings) {
    let (from, to) = (facts(source), facts(target));
    let (mut lost, mut added): (Vec<&Fact>, VecDeque<&Fact>) = (from.iter().collect(), to.iter().collect());
    // Like with like first, so that "5 May" does not take the 5 of "5 km".
    let pairs = [true, false].map(|is_strict| take_equal(&mut lost, &mut added, is_strict)).concat();
    qualifiers::check(pair, &pairs, findings);
    money::check(pair, &pairs, findings);
    lost.retain(|left| {
        let is_same =
            |right: &&Fact| is_conversion(left, right) || is_same_year(left, right) || is_same_year(right, left);
        take_near(&mut added, is_same).is_none()
    });

    let mut added = Leftover::all(added, || excuses(source, &from));
    for leftover in Leftover::all(lost.into(), || excuses(target, &to)) {
        match take_near(&mut added, |other| leftover.is_replaced_by(other)) {
            Some(other) if !may_hide_scale(leftover.fact, other.fact) => {
                leftover.fact.became(other.fact, pair, findings)
            }
            None if leftover.excused => {}
            _ => leftover.report(true, pair, findings),
        }
    }
    added.iter().filter(|leftover| !leftover.excused).for_each(|leftover| leftover.report(false, pair, findings));
}

/// Takes out the facts that pair off one to one by value, and if `is_strict` also by kind and unit.
fn take_equal<'a>(lost: &mut Vec<&'a Fact>, added: &mut VecDeque<&'a Fact>, is_strict: bool) -> Vec<[&'a Fact<'a>; 2]> {
    let label = |fact: &Fact, key: Key| {
        (key, is_strict.then(|| (fact.mention.kind(), fact.mention.spelled, fact.measure().map(Measure::symbol))))
    };
    let mut waiting: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
    for (index, fact) in added.iter().enumerate() {
        fact.keys.iter().for_each(|&key| waiting.entry(label(fact, key)).or_default().push_back(index));
    }
    let (mut free, mut pairs): (Vec<_>, _) = (added.drain(..).map(Some).collect(), Vec::new());
    lost.retain(|&fact| {
        let partner = fact.keys.iter().find_map(|&key| {
            let queue = waiting.get_mut(&label(fact, key))?;
            std::iter::from_fn(|| queue.pop_front()).find_map(|index| free[index].take())
        });
        pairs.extend(partner.map(|partner| [fact, partner]));
        partner.is_none()
    });
    added.extend(free.into_iter().flatten());
    pairs
}

/// Takes out the first of the next few that passes a test.
fn take_near<T>(unpaired: &mut VecDeque<T>, test: impl Fn(&T) -> bool) -> Option<T> {
    unpaired.remove(unpaired.iter().take(WINDOW).position(test)?)
}

/// Whether `local` is the same year as `year` in a calendar that its text's language uses.
fn is_same_year(year: &Fact, local: &Fact) -> bool {
    let apart = year.number().zip(local.number()).and_then(|(year, local)| year.minus(local).to_i64());
    year.sort == Sort::Year && apart.is_some_and(|apart| ERAS.contains(&(local.side.language, apart)))
}

/// Whether the two state one value in other units or zones: "10 miles" and "16 km", "two weeks" and "14 days".
fn is_conversion(left: &Fact, right: &Fact) -> bool {
    let exact = |fact: &Fact| Mention { bound: Bound::Exact, ..fact.mention.clone() };
    let agreement = || compare(&exact(left), &exact(right)).max(compare(&exact(right), &exact(left)));
    match (left.quantity(), right.quantity()) {
        (Some(from), Some(to)) if from.unit != to.unit || from.precision == Precision::Fraction => {
            let measures = |fact: &Fact| {
                fact.mention.readings().any(|value| matches!(value.kind(), Kind::Measure | Kind::Duration))
            };
            agreement() >= if measures(left) && measures(right) { Agreement::Compatible } else { Agreement::Implied }
        }
        _ => left.sort == Sort::Time && right.sort == Sort::Time && agreement().supports(),
    }
}

/// A fact with no partner.
struct Leftover<'a> {
    fact: &'a Fact<'a>,
    /// The other text has the same value elsewhere, or a word that suggests it.
    excused: bool,
}

impl<'a> Leftover<'a> {
    fn all(unpaired: VecDeque<&'a Fact<'a>>, excuses: impl Fn() -> FxHashSet<Key>) -> VecDeque<Self> {
        let known = LazyCell::new(excuses);
        let excused = |fact: &Fact| {
            let groups = digit_groups(fact.written());
            let is_regrouped = !groups.is_empty() && groups.iter().all(|key| known.contains(key));
            is_regrouped || renderings(fact).iter().any(|key| known.contains(key))
        };
        unpaired.into_iter().map(|fact| Self { fact, excused: excused(fact) }).collect()
    }

    fn is_spelled(&self) -> bool {
        self.fact.mention.spelled && !matches!(self.fact.sort, Sort::Month | Sort::Weekday)
    }

    /// Whether one of the two stands where the other should.
    fn is_replaced_by(&self, other: &Self) -> bool {
        let (sort, other_sort) = (self.fact.sort, other.fact.sort);
        if sort == Sort::Time && other_sort == Sort::Time {
            return true;
        }
        if self.is_spelled() || other.is_spelled() {
            return sort == other_sort && !self.excused && !other.excused;
        }
        let are_numbers = self.fact.number().is_some() && other.fact.number().is_some();
        (sort == other_sort || are_numbers) && !(self.excused && other.excused)
    }

    /// Fails a value that is on one side only if that is surely a fault, given how well the two can be read.
    fn report(&self, is_lost: bool, Pair { source, target }: &Pair, findings: &mut Findings) {
        let (fact, words) = (self.fact, self.fact.side.quote(self.fact.span()));
        if fact.number().is_some_and(|number| number.abs() <= MAX_LOOSE_NUMBER.into() && number.last_place() >= 0) {
            return;
        }
        let are_read = source.locale().has_words() && target.locale().has_words();
        let is_sure = are_read && !self.is_spelled() && !may_go_unsaid(fact);
        if is_sure && is_lost {
            findings.fail(fact.code(), format!("{words} is not in the translation")).in_source(fact.span());
        } else if is_sure {
            findings.fail(fact.code(), format!("{words} is not in the source")).in_target(fact.span());
        } else if is_lost {
            findings.limit(format!("numbers: {words} was not found, but may be rendered in other words"));
        } else {
            findings.limit(format!("numbers: {words} in the translation could not be traced to the source"));
        }
    }
}

/// Whether the smaller number is in a language whose word for "million" would have gone unread.
fn may_hide_scale(left: &Fact, right: &Fact) -> bool {
    [(left, right), (right, left)].iter().any(|(small, large)| {
        let numbers = small.number().zip(large.number()).filter(|_| !small.side.locale().has_words());
        numbers.is_some_and(|(small, large)| small.abs().shift(MIN_SCALE) <= large.abs())
    })
}

/// Whether a translator may put the value in words that are not read as one, or leave it out.
fn may_go_unsaid(fact: &Fact) -> bool {
    let after = &fact.side.text[fact.span().end..];
    // "100 per cent" is often "completely".
    let is_everything = fact.quantity().is_some_and(|share| share.unit == Unit::Percent && share.amount == 100.into());
    // "hex" is "16進数", and "octal" "8-ричный".
    let is_radix = RADIX_WORDS.iter().any(|word| after.trim_start().starts_with(word));
    match fact.sort {
        _ if is_everything || is_radix => true,
        // "COVID-19" may be put in other words, and "A17" may not.
        Sort::Identifier => fact.written().chars().take(MIN_WORD_LETTERS).all(char::is_alphabetic),
        Sort::Weekday => fact.side.language == "en" && opens_title(after),
        sort => sort == Sort::Amount && is_restatement(fact),
    }
}

/// Whether a capitalised word comes next, as in "Sunday Times".
fn opens_title(after: &str) -> bool {
    let mut letters = after.strip_prefix(' ').unwrap_or_default().chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

/// Whether the amount is one of a pair such as "300 km (190 miles)" or "€3bn ($3.5bn)", of which one may go.
fn is_restatement(fact: &Fact) -> bool {
    let values = fact.side.values();
    let index = values.partition_point(|mention| mention.span.end <= fact.span().start);
    values[index.saturating_sub(1)..values.len().min(index + 2)].windows(2).any(|two| {
        let between = &fact.side.text[two[0].span.end..two[1].span.start];
        let is_aside = between.len() <= MAX_ASIDE_GAP && between.contains(['(', '（']);
        match two[0].quantity().zip(two[1].quantity()).map(|(first, second)| (first.unit, second.unit)) {
            Some((Unit::Money(from), Unit::Money(to))) => is_aside && !from.matches(to),
            Some((Unit::Measure(from), Unit::Measure(to))) => is_aside && from != to && from.converts_to(to),
            _ => false,
        }
    })
}
