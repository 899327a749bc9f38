//! Pairs the numbers, dates and times of the two texts, and reports those left over.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Fact, Key, Sort, digit_groups, excuses, facts, renderings};
use super::{Reading, bounds, changed, money, rates};
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::value::{Agreement, Bound, Kind, Measure, Mention, Precision, Quantity, Unit, compare};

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

crate::word_sets!("data/words.txt": RADIX_WORDS, VERSION_ENDINGS);

pub(super) fn check(source: &Reading, target: &Reading, findings: &mut Findings) {
    let (from, to) = (facts(source), facts(target));
    let Pairing { pairs, mut lost, mut added } = Pairing::new(&from, &to);
    let mut check = Check { source, target, findings };
    for &(left, right) in &pairs {
        check.same_unit(left, right);
        check.same_version(left, right);
    }
    check.units_in_place(&pairs);
    bounds::check(source, target, &pairs, check.findings);
    rates::check(source, target, &pairs, check.findings);
    money::check(source, target, &pairs, check.findings);
    if lost.is_empty() && added.is_empty() {
        return;
    }
    remove_pairs(&mut lost, &mut added, &|left, right| {
        is_conversion(left, right) || is_other_calendar(left, right, target) || is_other_calendar(right, left, source)
    });
    check.report(Leftover::all(lost, source, (target, &to)), Leftover::all(added, target, (source, &from)));
}

/// Facts paired one to one by value.
struct Pairing<'a> {
    pairs: Vec<(&'a Fact<'a>, &'a Fact<'a>)>,
    lost: Vec<&'a Fact<'a>>,
    added: Vec<&'a Fact<'a>>,
}

impl<'a> Pairing<'a> {
    fn new(from: &'a [Fact], to: &'a [Fact]) -> Self {
        let (mut lost, mut added, mut pairs): (Vec<_>, Vec<_>, _) =
            (from.iter().collect(), to.iter().collect(), Vec::new());
        // Like with like first, so that "5 May" does not take the 5 of "5 km".
        for strict in [true, false] {
            let label = |fact: &Fact, key: Key| {
                (key, strict.then(|| (fact.mention.kind(), fact.mention.spelled, measure(fact).map(Measure::symbol))))
            };
            let mut waiting: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
            for (index, fact) in added.iter().enumerate() {
                fact.keys.iter().for_each(|&key| waiting.entry(label(fact, key)).or_default().push_back(index));
            }
            let mut free: Vec<_> = added.into_iter().map(Some).collect();
            lost.retain(|&fact| {
                let partner = fact.keys.iter().find_map(|&key| {
                    let queue = waiting.get_mut(&label(fact, key))?;
                    std::iter::from_fn(|| queue.pop_front()).find_map(|index| free[index].take())
                });
                pairs.extend(partner.map(|partner| (fact, partner)));
                partner.is_none()
            });
            added = free.into_iter().flatten().collect();
        }
        Self { pairs, lost, added }
    }
}

fn remove_pairs(lost: &mut Vec<&Fact>, added: &mut Vec<&Fact>, is_pair: &dyn Fn(&Fact, &Fact) -> bool) {
    let mut free: VecDeque<&Fact> = added.drain(..).collect();
    lost.retain(|fact| {
        let partner = free.iter().take(WINDOW).position(|other| is_pair(fact, other));
        partner.and_then(|index| free.remove(index)).is_none()
    });
    added.extend(free);
}

/// Whether `local` is the same year as `year` in a calendar that its text's language uses.
fn is_other_calendar(year: &Fact, local: &Fact, reading: &Reading) -> bool {
    let apart = year.number().zip(local.number()).and_then(|(year, local)| year.minus(local).to_i64());
    year.sort == Sort::Year && apart.is_some_and(|apart| ERAS.contains(&(reading.language, apart)))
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
    fn all(unpaired: Vec<&'a Fact<'a>>, this: &Reading, (other, other_facts): (&Reading, &[Fact])) -> VecDeque<Self> {
        if unpaired.is_empty() {
            return VecDeque::new();
        }
        let mut known: FxHashSet<Key> = excuses(other, other_facts).into_iter().collect();
        known.extend(other_facts.iter().flat_map(renderings));
        let excused = |fact: &Fact| {
            let groups = digit_groups(fact.span().of(this.text));
            let is_regrouped = !groups.is_empty() && groups.iter().all(|key| known.contains(key));
            is_regrouped || renderings(fact).iter().any(|key| known.contains(key))
        };
        unpaired.into_iter().map(|fact| Self { fact, excused: excused(fact) }).collect()
    }

    fn is_spelled(&self) -> bool {
        self.fact.mention.spelled && !matches!(self.fact.sort, Sort::Month | Sort::Weekday)
    }

    fn is_small(&self) -> bool {
        self.fact.number().is_some_and(|number| number.abs() <= MAX_LOOSE_NUMBER.into() && number.last_place() >= 0)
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
}

struct Check<'a, 'b> {
    source: &'a Reading<'a>,
    target: &'a Reading<'a>,
    findings: &'b mut Findings,
}

fn measure(fact: &Fact) -> Option<Measure> {
    if let Unit::Measure(measure) = fact.quantity()?.unit { Some(measure) } else { None }
}

fn is_version(fact: &Fact, reading: &Reading) -> bool {
    let before = reading.text[..fact.span().start].trim_end_matches(' ');
    let is_named = || VERSION_ENDINGS.iter().any(|word| before.ends_with(word));
    fact.sort == Sort::Identifier && fact.span().of(reading.text).starts_with(['v', 'V']) || is_named()
}

fn code(fact: &Fact) -> FailureCode {
    if fact.is_calendar() { FailureCode::HardDateChanged } else { FailureCode::HardNumberChanged }
}

impl Check<'_, '_> {
    /// The same number in another unit is another value: "5 miles" is not "5 km".
    fn same_unit(&mut self, left: &Fact, right: &Fact) {
        let kinds = [left, right].map(|fact| Some(fact.mention.kind()).filter(|_| fact.mention.alternative.is_none()));
        if kinds.contains(&Some(Kind::Percent)) && kinds.contains(&Some(Kind::Money)) {
            return self.changed(left, right);
        }
        let Some((from, to)) = measure(left).zip(measure(right)).filter(|(from, to)| from != to) else { return };
        // Only symbols show a change of dimension: "キロ" is a length or a weight, and "km an hour" is read in part.
        let is_symbol = |fact: &Fact, unit: Measure, reading: &Reading| {
            !unit.is_duration() && fact.span().of(reading.text).ends_with(unit.symbol())
        };
        let is_part = from.is_built_on(to) || to.is_built_on(from);
        let differs =
            from.converts_to(to) || is_symbol(left, from, self.source) && is_symbol(right, to, self.target) && !is_part;
        if differs && left.mention.alternative.is_none() && right.mention.alternative.is_none() {
            self.changed(left, right);
        }
    }

    /// Version 2.10 is not 2.1, though a price of 2.10 is.
    fn same_version(&mut self, left: &Fact, right: &Fact) {
        let digits =
            |fact: &Fact, reading: &Reading| fact.span().of(reading.text).chars().filter(|c| c.is_numeric()).count();
        let is_decimal = left.number().is_some_and(|number| number.last_place() < 0);
        if is_decimal
            && (is_version(left, self.source) || is_version(right, self.target))
            && digits(left, self.source) != digits(right, self.target)
        {
            self.changed(left, right);
        }
    }

    /// "2 tablets every 4 hours" is not "4 tablets every 2 hours": a unit must stay with its number.
    fn units_in_place(&mut self, pairs: &[(&Fact, &Fact)]) {
        let moved = |with: &Fact, without: &Fact| {
            let is_bare = without.mention.kind() == Kind::Number && !without.mention.spelled;
            measure(with).filter(|_| is_bare && !with.mention.spelled && with.mention.parts().len() == 1)
        };
        for neighbours in pairs.windows(2) {
            let [(a, a_after), (b, b_after)] = [neighbours[0], neighbours[1]];
            let swaps = [
                (moved(a, a_after), moved(b_after, b), a, b_after),
                (moved(b, b_after), moved(a_after, a), b, a_after),
            ];
            if let Some(&(.., before, after)) =
                swaps.iter().find(|swap| swap.0.is_some() && swap.0 == swap.1 && a.number() != b.number())
            {
                self.changed(before, after);
            }
        }
    }

    fn changed(&mut self, left: &Fact, right: &Fact) {
        let spans = (Some(left.span()), Some(right.span()));
        // One date may have several changed parts.
        if self.findings.found.last().is_none_or(|last| (last.source, last.target) != spans) {
            changed(self.findings, code(left), (self.source, left.span()), (self.target, right.span()));
        }
    }

    fn report(&mut self, lost: VecDeque<Leftover>, mut added: VecDeque<Leftover>) {
        for leftover in lost {
            let replacement = added.iter().take(WINDOW).position(|other| leftover.is_replaced_by(other));
            match replacement.and_then(|index| added.remove(index)) {
                Some(other) if self.may_hide_scale(leftover.fact, other.fact) => self.dropped(&leftover),
                Some(other) => self.changed(leftover.fact, other.fact),
                None if leftover.excused => {}
                None => self.dropped(&leftover),
            }
        }
        added.iter().filter(|leftover| !leftover.excused).for_each(|leftover| self.added(leftover));
    }

    /// Whether the smaller number is in a language whose word for "million" would have gone unread.
    fn may_hide_scale(&self, left: &Fact, right: &Fact) -> bool {
        let Some((from, to)) = left.number().zip(right.number()) else { return false };
        (!self.target.locale.has_words() && to.abs().shift(MIN_SCALE) <= from.abs())
            || (!self.source.locale.has_words() && from.abs().shift(MIN_SCALE) <= to.abs())
    }

    fn dropped(&mut self, leftover: &Leftover) {
        let (fact, words) = (leftover.fact, self.source.quote(leftover.fact.span()));
        if is_firm(leftover, self.source, self.target) {
            self.findings.fail(code(fact), format!("{words} is not in the translation")).in_source(fact.span());
        } else if !leftover.is_small() {
            self.findings.limit(format!("numbers: {words} was not found, but may be rendered in other words"));
        }
    }

    fn added(&mut self, leftover: &Leftover) {
        let (fact, words) = (leftover.fact, self.target.quote(leftover.fact.span()));
        if is_firm(leftover, self.target, self.source) {
            self.findings.fail(code(fact), format!("{words} is not in the source")).in_target(fact.span());
        } else if !leftover.is_small() {
            self.findings.limit(format!("numbers: {words} in the translation could not be traced to the source"));
        }
    }
}

/// Whether a value on one side only is surely a fault, given how well the two can be read.
fn is_firm(leftover: &Leftover, this: &Reading, other: &Reading) -> bool {
    let fact = leftover.fact;
    let is_optional = match fact.sort {
        // "COVID-19" may be put in other words, and "A17" may not.
        Sort::Identifier => fact.span().of(this.text).chars().take(MIN_WORD_LETTERS).all(char::is_alphabetic),
        Sort::Weekday => this.language == "en" && opens_title(&this.text[fact.span().end..]),
        Sort::Amount => is_restatement(fact, this) || fact.quantity().is_some_and(is_everything),
        _ => false,
    };
    // "hex" is "16進数", and "octal" "8-ричный".
    let is_radix = RADIX_WORDS.iter().any(|word| this.text[fact.span().end..].trim_start().starts_with(word));
    this.locale.has_words()
        && other.locale.has_words()
        && !leftover.is_spelled()
        && !leftover.is_small()
        && !is_optional
        && !is_radix
}

/// Whether a capitalised word comes next, as in "Sunday Times".
fn opens_title(after: &str) -> bool {
    let mut letters = after.strip_prefix(' ').unwrap_or_default().chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase)
}

/// "100 per cent" is often "completely".
fn is_everything(quantity: Quantity) -> bool {
    quantity.unit == Unit::Percent && quantity.amount == 100.into()
}

/// Whether the amount is one of a pair such as "300 km (190 miles)" or "€3bn ($3.5bn)", of which one may go.
fn is_restatement(fact: &Fact, this: &Reading) -> bool {
    let index = this.mentions.partition_point(|mention| mention.span.end <= fact.span().start);
    let around = &this.mentions[index.saturating_sub(1)..this.mentions.len().min(index + 2)];
    around.windows(2).any(|two| {
        let between = &this.text[two[0].span.end..two[1].span.start];
        let is_aside = between.len() <= MAX_ASIDE_GAP && between.contains(['(', '（']);
        is_aside
            && two[0].quantity().zip(two[1].quantity()).is_some_and(|(first, second)| match (first.unit, second.unit) {
                (Unit::Money(from), Unit::Money(to)) => !from.matches(to),
                (Unit::Measure(from), Unit::Measure(to)) => from != to && from.converts_to(to),
                _ => false,
            })
    })
}
