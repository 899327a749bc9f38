//! A claim's numbers, dates and codes, compared with those of its evidence.

use super::claim::{Claim, Word};
use super::premise::{Excerpt, Premise};
use super::sources::{Scope, Sources};
use crate::base::Span;
use crate::document::content_stems;
use crate::text::WordSet;
use crate::value::{self, Agreement, Bound, Decimal, Kind, Mention, Value};

/// How many passages with a value's digits are searched for that value.
const PASSAGES_SEARCHED: usize = 20;
/// Content words on either side of a value that say what it is a value of.
const NEIGHBOURS: usize = 2;
/// "4 out of 5" names the usual scale of a rating, which evidence seldom spells out.
const RATING_SCALES: [i64; 3] = [5, 10, 100];

/// Words by which a claim can keep a ceiling: "a maximum of 10 days", "it can take 10 days".
static CEILING_WORDS: WordSet = WordSet::new("max maximum limit limited cap capped can could may might");

/// Where the evidence has one of the claim's values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// In the passages that the model reads.
    Read,
    /// Somewhere else in the evidence, or in the question.
    Elsewhere,
    /// Only in parts: a day here and its year there, or the number without its unit.
    Scattered,
    /// Nowhere.
    Absent,
}

/// One value of a claim, and what the evidence says of it.
pub struct Figure<'a> {
    /// The value as the claim gives it.
    pub claimed: &'a Mention,
    /// Where the evidence has it.
    pub presence: Presence,
    /// The evidence's value for the same thing, where that implies the claim's without being it.
    pub implied_by: Option<&'a str>,
    /// The evidence's wording of the same time of day. The model does not know that 17:00 is 5pm.
    pub same_time: Option<&'a str>,
    /// The evidence's wording, where it has the claim's exact number only as a ceiling: "up to 10 days".
    pub ceiling: Option<&'a str>,
    /// The evidence's value for the same thing, where that conflicts.
    pub rival: Option<Rival<'a>>,
}

/// A conflicting value among the same words as the claimed one.
pub struct Rival<'a> {
    /// Its passage.
    pub excerpt: &'a Excerpt,
    /// The value as written there.
    pub written: &'a str,
}

/// Looks up each value of the claim. Days and times that a timetable settles are left to it.
pub fn compare<'a>(sources: &Sources<'_>, claim: &'a Claim, premise: &'a Premise, scope: Scope<'_>) -> Vec<Figure<'a>> {
    let has_timetable = sources.schedules.holding(claim).is_some();
    let is_timetabled = |value: &Mention| has_timetable && matches!(value.kind(), Kind::Time | Kind::Weekday);
    let values = claim.values.iter().filter(|value| !is_timetabled(value));
    values.flat_map(|value| parts(value, premise)).map(|value| figure(sources, claim, value, premise, scope)).collect()
}

/// A range or score that the evidence does not state whole is looked for in parts.
fn parts<'a>(value: &'a Mention, premise: &Premise) -> &'a [Mention] {
    match &value.value {
        Value::Pair(pair) if RATING_SCALES.iter().any(|&scale| pair[1].number() == Some(Decimal::from(scale))) => {
            let is_rated = premise.all().any(|excerpt| excerpt.values.iter().any(|stated| stated.kind() == Kind::Pair));
            if is_rated { std::slice::from_ref(value) } else { &pair[..1] }
        }
        _ => std::slice::from_ref(value),
    }
}

fn figure<'a>(
    sources: &Sources<'_>,
    claim: &Claim,
    claimed: &'a Mention,
    premise: &'a Premise,
    scope: Scope<'_>,
) -> Figure<'a> {
    let counterpart = counterpart(claim, claimed, premise);
    let written = |(excerpt, stated, _): (&'a Excerpt, &'a Mention, Agreement)| stated.extent.of(&excerpt.text);
    let rival = counterpart.filter(|(.., agreement)| *agreement == Agreement::Conflict);
    // Text that was tokenised and joined again has "3, 800" and "7. 8".
    let digits = claimed.span.of(&claim.text);
    let spaced = digits.replace(',', ", ").replace('.', ". ");
    let has_it = |excerpt: &Excerpt| {
        let stands_alone = |(at, _)| {
            !excerpt.text[..at].ends_with(char::is_numeric)
                && !excerpt.text[at + spaced.len()..].starts_with(char::is_numeric)
        };
        states(&excerpt.values, claimed) || spaced != digits && excerpt.text.match_indices(&spaced).any(stands_alone)
    };
    let presence = if premise.read.iter().any(has_it) {
        Presence::Read
    } else if premise.others.iter().any(has_it)
        || states(&sources.asked_values, claimed)
        || occurs(sources, claim, claimed, scope)
    {
        Presence::Elsewhere
    } else if rival.is_none() && is_scattered(sources, claim, claimed, scope) {
        Presence::Scattered
    } else {
        Presence::Absent
    };
    Figure {
        claimed,
        presence,
        implied_by: counterpart.filter(|(.., agreement)| *agreement == Agreement::Implied).map(written),
        same_time: counterpart
            .filter(|(.., agreement)| {
                *agreement == Agreement::Same && claimed.kind() == Kind::Time && claimed.bound == Bound::Exact
            })
            .map(written),
        ceiling: counterpart
            .filter(|(_, stated, _)| drops_ceiling(claim, claimed, stated))
            .map(written)
            .filter(|words| !words.starts_with("within")),
        rival: rival.map(|found| Rival { excerpt: found.0, written: written(found) }),
    }
}

fn drops_ceiling(claim: &Claim, claimed: &Mention, stated: &Mention) -> bool {
    let is_ceiling = matches!(stated.bound, Bound::AtMost | Bound::Under) && stated.kind() != Kind::Date;
    let keeps_it = claimed.bound != Bound::Exact || claim.words.iter().any(|word| CEILING_WORDS.contains(&word.term));
    is_ceiling && !keeps_it && claimed.number().is_some() && claimed.number() == stated.number()
}

fn states(stated: &[Mention], claimed: &Mention) -> bool {
    value::best_match(claimed, stated).is_some_and(|(_, agreement)| agreement.supports())
}

/// Whether any passage has the value's digits, and has them as this value or as a bare number.
fn occurs(sources: &Sources<'_>, claim: &Claim, claimed: &Mention, scope: Scope<'_>) -> bool {
    let stems = content_stems(claimed.span.of(&claim.text));
    let Some(digits) = stems.iter().find(|stem| stem.contains(char::is_numeric)).or(stems.first()) else {
        return false;
    };
    sources.documents.iter().enumerate().filter(|&(index, _)| scope(index)).any(|(_, document)| {
        let mut passages =
            document.passages_with(digits).iter().take(PASSAGES_SEARCHED).map(|&passage| passage as usize);
        passages.any(|passage| {
            let is_written =
                stems.iter().all(|stem| document.passages_with(stem).binary_search(&(passage as u32)).is_ok());
            states(document.values(passage), claimed) || is_written && claimed.kind() != Kind::Money
        })
    })
}

/// Whether the value is a date, age or rank whose parts are somewhere in the evidence.
fn is_scattered(sources: &Sources<'_>, claim: &Claim, claimed: &Mention, scope: Scope<'_>) -> bool {
    let parts = content_stems(claimed.span.of(&claim.text));
    let is_known = |part: &String| {
        ["", "st", "nd", "rd", "th"].iter().any(|ending| sources.knows(&format!("{part}{ending}"), scope))
    };
    match claimed.kind() {
        Kind::Date => parts.len() > 1 && parts.iter().all(is_known),
        Kind::Duration | Kind::Ordinal if !claimed.spelled => {
            parts.first().is_some_and(|number| sources.knows(number.trim_end_matches(char::is_alphabetic), scope))
        }
        _ => false,
    }
}

/// The value that the premise gives for the same thing: the very value, or else the one among the most alike words.
fn counterpart<'a>(
    claim: &Claim,
    claimed: &Mention,
    premise: &'a Premise,
) -> Option<(&'a Excerpt, &'a Mention, Agreement)> {
    let own = neighbours(&claim.words, claimed.extent);
    let is_claimed_too = |stated: &Mention| {
        claim.values.iter().any(|other| other.span != claimed.span && value::compare(other, stated) == Agreement::Same)
    };
    let candidates = premise.read.iter().flat_map(|excerpt| excerpt.values.iter().map(move |stated| (excerpt, stated)));
    let scored = candidates.filter_map(|(excerpt, stated)| {
        let agreement = value::compare(claimed, stated);
        let likeness = likeness(&own, &neighbours(&excerpt.words, stated.extent));
        let is_same = agreement == Agreement::Same;
        let is_candidate = match agreement {
            Agreement::Unrelated => false,
            Agreement::Same => true,
            Agreement::Implied => !is_claimed_too(stated),
            Agreement::Conflict | Agreement::Compatible => !is_claimed_too(stated) && likeness > 0,
        };
        let settles = is_same || agreement == Agreement::Implied && claimed.bound == Bound::Exact;
        is_candidate.then_some(((settles, likeness, agreement), (excerpt, stated, agreement)))
    });
    scored.max_by_key(|(rank, _)| *rank).map(|(_, found)| found)
}

/// The conflicting value of a sentence that has all the words of a claim whose one value stands only in another.
pub fn displaced<'a>(claim: &Claim, premise: &'a Premise) -> Option<&'a str> {
    let [claimed] = &claim.values[..] else { return None };
    let has_all_words = |excerpt: &&Excerpt| claim.key_words().all(|word| excerpt.has_stem(&word.stem));
    let restatements = || premise.all().filter(has_all_words);
    let is_stated =
        claim.key_words().next().is_none() || restatements().any(|excerpt| states(&excerpt.values, claimed));
    restatements().filter(|_| !is_stated).find_map(|excerpt| {
        let conflicting =
            excerpt.values.iter().find(|stated| value::compare(claimed, stated) == Agreement::Conflict)?;
        Some(conflicting.extent.of(&excerpt.text))
    })
}

/// The content stems before a value and after it, nearest first.
fn neighbours(words: &[Word], value: Span) -> [Vec<&str>; 2] {
    let content = || words.iter().filter(|word| word.is_content && !word.term.starts_with(char::is_numeric));
    let before = content().rev().filter(|word| word.span.end <= value.start);
    let after = content().filter(|word| word.span.start >= value.end);
    [
        before.take(NEIGHBOURS).map(|word| word.stem.as_str()).collect(),
        after.take(NEIGHBOURS).map(|word| word.stem.as_str()).collect(),
    ]
}

/// Shared neighbours. The word after a number usually names what is counted, so it weighs most.
fn likeness(own: &[Vec<&str>; 2], other: &[Vec<&str>; 2]) -> usize {
    let shared = own.iter().flatten().filter(|stem| other.iter().any(|side| side.contains(stem))).count();
    let counts_the_same = other[1].first().is_some_and(|noun| own[1].contains(noun));
    shared + NEIGHBOURS * usize::from(counts_the_same)
}

/// The claim with the evidence's own values in place of those they imply, since the model cannot compare numbers.
pub fn in_stated_values(claim: &Claim, figures: &[Figure<'_>]) -> String {
    let mut text = claim.text.clone();
    // Under a negation, the implication runs the other way.
    for figure in figures.iter().rev().filter(|_| !claim.is_negative()) {
        let implied_by = figure.implied_by.filter(|_| figure.claimed.bound != Bound::Exact);
        let Some(stated) = implied_by.or(figure.same_time) else { continue };
        let extent = figure.claimed.extent;
        let preposition =
            if figure.claimed.kind() == Kind::Date && !stated.starts_with(char::is_lowercase) { "in " } else { "" };
        if text.get(extent.start..extent.end) == Some(extent.of(&claim.text)) {
            text.replace_range(extent.start..extent.end, &format!("{preposition}{stated}"));
        }
    }
    text
}
