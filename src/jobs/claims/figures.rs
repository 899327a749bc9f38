//! A claim's numbers, dates and codes, compared with those of its evidence.

use super::blame::Blame;
use super::claim::Claim;
use super::premise::{Excerpt, Premise};
use super::sources::{Scope, Sources};
use super::working::{self, Working};
use crate::base::FaultCode;
use crate::document::content_stems;
use crate::field::{Vicinity, agree, drops_limit, is_stated};
use crate::text::{Sentence, Word};
use crate::value::{self, Agreement, Bound, Decimal, Kind, Mention, Value};

/// How many passages with a value's digits are searched for that value.
const PASSAGES_SEARCHED: usize = 20;
/// How many of a claim's values a working is searched for.
const MOST_WORKINGS: usize = 6;
const WORKING_ROUNDS: usize = 2;
/// Content words on either side of a value that say what it is a value of.
const NEIGHBOURS: usize = 2;
/// "4 out of 5" names the usual scale of a rating, which evidence seldom spells out.
const RATING_SCALES: [i64; 3] = [5, 10, 100];

crate::word_sets!("words.txt": CEILING_WORDS, LIMIT_NOUNS);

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
    /// How it follows from other values, where the evidence does not state it.
    pub working: Option<Working>,
    /// The right value and its working, where it is plainly miscalculated.
    pub intended: Option<(String, String)>,
    /// It is absent, but a reply may have worked it out from the user's own figures in a way that the search does not know.
    pub may_be_worked_out: bool,
}

/// A conflicting value among the same words as the claimed one.
pub struct Rival<'a> {
    /// Its passage.
    pub excerpt: &'a Excerpt,
    /// The value as written there.
    pub written: &'a str,
}

impl Figure<'_> {
    /// The value as the claim writes it.
    pub fn written<'c>(&self, claim: &'c Claim) -> &'c str {
        self.claimed.extent.of(&claim.text)
    }

    /// The fault of a value that the evidence does not give.
    pub fn blame(&self, claim: &Claim) -> Blame {
        if let Some((right, _)) = &self.intended {
            return Blame::at(FaultCode::ValueMismatch, &claim.words, self.claimed.span, Some(right));
        }
        let code = if self.rival.is_some() { FaultCode::ValueMismatch } else { FaultCode::ValueAbsent };
        Blame::at(code, &claim.words, self.claimed.extent, self.rival.as_ref().map(|rival| rival.written))
    }
}

/// Looks up each value of the claim. Days and times that a timetable settles are left to it.
pub fn compare<'a>(sources: &Sources<'_>, claim: &'a Claim, premise: &'a Premise, scope: Scope<'_>) -> Vec<Figure<'a>> {
    let has_timetable = sources.schedules.holding(claim).is_some();
    let is_timetabled = |value: &Mention| has_timetable && matches!(value.kind(), Kind::Time | Kind::Weekday);
    let values = claim.values.iter().filter(|value| !is_timetabled(value));
    let mut figures: Vec<Figure> = values
        .flat_map(|value| parts(value, premise))
        .map(|value| figure(sources, claim, value, premise, scope))
        .collect();
    // A total may rest on a part that is itself worked out, and comes after it.
    for _ in 0..WORKING_ROUNDS {
        let before = figures.iter().filter(|figure| figure.working.is_some()).count();
        work_out(sources, claim, &mut figures, premise, scope);
        if figures.iter().filter(|figure| figure.working.is_some()).count() == before {
            break;
        }
    }
    figures
}

/// Looks for a working of each figure that the premise does not state.
fn work_out(sources: &Sources<'_>, claim: &Claim, figures: &mut [Figure<'_>], premise: &Premise, scope: Scope<'_>) {
    let is_found = |figure: &&Figure| figure.presence != Presence::Absent || figure.claimed.spelled;
    let found: Vec<_> = figures.iter().filter(is_found).map(|figure| figure.claimed.span).collect();
    let is_right = |at: usize| found.contains(&claim.values[at].span);
    for figure in figures.iter_mut().filter(|figure| figure.presence != Presence::Read).take(MOST_WORKINGS) {
        let is_asked = is_stated(figure.claimed, &sources.asked_values);
        if figure.presence != Presence::Elsewhere || figure.rival.is_some() && !is_asked {
            // A small count in words is too easily reached to outweigh the evidence's own value for the same thing.
            let is_refuted = |rival: &Rival| claim.key_words().all(|word| rival.excerpt.has_stem(word.stem()));
            let is_open = !(figure.claimed.spelled && figure.rival.as_ref().is_some_and(is_refuted));
            figure.working =
                is_open.then(|| working::find(sources, claim, figure.claimed, premise, scope, &is_right)).flatten();
        }
        if figure.working.is_some() {
            (figure.presence, figure.rival, figure.intended) = (Presence::Read, None, None);
            figure.may_be_worked_out = false;
        } else if figure.presence == Presence::Absent && !figure.claimed.spelled {
            figure.intended = working::intended(sources, claim, figure.claimed, &is_right);
            figure.may_be_worked_out =
                figure.intended.is_none() && figure.rival.is_none() && working::has_operands(sources, figure.claimed);
        } else if figure.presence == Presence::Absent && figure.claimed.kind() == Kind::Weekday {
            figure.may_be_worked_out = figure.rival.is_none() && working::has_operands(sources, figure.claimed);
        } else if is_asked && claim.is_about_user() && claim.values.len() > 1 {
            // The user's own figure, to which the claim applies a rule, is no rival of the rule's.
            figure.rival = None;
        }
    }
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
    let has_it = |excerpt: &Excerpt| {
        is_stated(claimed, &excerpt.values) || excerpt.values.iter().any(|stated| names_limit(claim, claimed, stated))
    };
    let in_cells = |value: &Mention| !sources.cells().agreeing(value, scope).is_empty();
    // A stay "from 24 to 26 May" has a field for each end.
    let has_ends = claimed.kind() == Kind::Date && claimed.parts().len() > 1 && claimed.parts().iter().all(in_cells)
        || sources.cells().has_score(claimed, scope);
    let is_named_limit =
        premise.read.iter().flat_map(|excerpt| &excerpt.values).any(|stated| names_limit(claim, claimed, stated));
    let rival = rival.filter(|_| !has_ends && !is_named_limit);
    let presence = if has_ends || premise.read.iter().any(has_it) {
        Presence::Read
    } else if premise.others.iter().any(has_it)
        || is_stated(claimed, &sources.asked_values)
        || occurs(sources, claim, claimed, scope)
        || sources
            .cells()
            .within(scope)
            .any(|cell| claimed.bound == Bound::Exact && agree(claimed, &cell.value).supports())
    {
        Presence::Elsewhere
    } else if rival.is_none() && is_scattered(sources, claim, claimed, scope) || has_numbers(sources, claimed, premise)
    {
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
        working: None,
        intended: None,
        may_be_worked_out: false,
    }
}

/// Whether a reply's premise has all of a value's numbers, though apart or under another bound: "from the usual 50 to 200".
fn has_numbers(sources: &Sources<'_>, claimed: &Mention, premise: &Premise) -> bool {
    let exact = |value: &Mention| Mention { bound: Bound::Exact, ..value.clone() };
    let is_given = |part: &Mention| {
        let mut stated = premise.all().flat_map(|excerpt| &excerpt.values);
        stated.any(|stated| value::compare(&exact(part), &exact(stated)) == Agreement::Same)
    };
    sources.is_reply() && claimed.parts().iter().all(is_given)
}

/// "The $75 threshold" for "over $75".
fn names_limit(claim: &Claim, claimed: &Mention, stated: &Mention) -> bool {
    let following = claim.words.iter().filter(|word| word.span.start >= claimed.span.end).take(NEIGHBOURS + 1);
    let exact = Mention { bound: claimed.bound, ..stated.clone() };
    stated.bound != claimed.bound
        && value::compare(claimed, &exact) == Agreement::Same
        && following.into_iter().any(|word| LIMIT_NOUNS.contains(&word.term))
}

fn drops_ceiling(claim: &Claim, claimed: &Mention, stated: &Mention) -> bool {
    let keeps_it = claim.words.iter().any(|word| CEILING_WORDS.contains(&word.term));
    matches!(stated.bound, Bound::AtMost | Bound::Under) && drops_limit(claimed, stated) && !keeps_it
}

/// Whether any passage has the value's digits, and has them as this value or as a bare number.
pub fn occurs(sources: &Sources<'_>, claim: &Claim, claimed: &Mention, scope: Scope<'_>) -> bool {
    let stems = content_stems(claimed.span.of(&claim.text));
    let Some(digits) = stems.iter().find(|stem| stem.contains(char::is_numeric)).or(stems.first()) else {
        return false;
    };
    sources.documents.iter().enumerate().filter(|&(index, _)| scope(index)).any(|(index, document)| {
        let mut passages =
            document.passages_with(digits).iter().take(PASSAGES_SEARCHED).map(|&passage| passage as usize);
        passages.any(|passage| {
            let is_written =
                stems.iter().all(|stem| document.passages_with(stem).binary_search(&(passage as u32)).is_ok());
            // A figure under a scale is not what it reads as.
            let span = document.passages()[passage].span;
            let is_scaled = claimed.kind() == Kind::Money && sources.cells().is_scaled(index, span);
            document.values(passage).iter().any(|stated| names_limit(claim, claimed, stated))
                || !is_scaled && is_stated(claimed, document.values(passage))
                || is_written && claimed.kind() != Kind::Money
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
        // "When you turn 25" for "on your 25th birthday".
        Kind::Number if !claimed.spelled => parts.first().is_some_and(|number| {
            ["st", "nd", "rd", "th"].iter().any(|ending| sources.knows(&format!("{number}{ending}"), scope))
        }),
        _ => false,
    }
}

/// The value that the premise gives for the same thing: the very value, or else the one among the most alike words.
fn counterpart<'a>(
    claim: &Claim,
    claimed: &Mention,
    premise: &'a Premise,
) -> Option<(&'a Excerpt, &'a Mention, Agreement)> {
    let sentence = Sentence::whole(&claim.text);
    let own = Vicinity::of(&sentence, &claim.values, claimed.extent).nearest_words(&sentence, NEIGHBOURS);
    let is_claimed_too = |stated: &Mention| {
        claim.values.iter().any(|other| other.span != claimed.span && value::compare(other, stated) == Agreement::Same)
    };
    let candidates = premise.read.iter().flat_map(|excerpt| excerpt.values.iter().map(move |stated| (excerpt, stated)));
    let scored = candidates.filter_map(|(excerpt, stated)| {
        let agreement = Some(agree(claimed, stated)).filter(|agreement| *agreement != Agreement::Unrelated)?;
        let likeness = likeness(&own, excerpt, stated);
        let is_same = agreement == Agreement::Same;
        let is_candidate = match agreement {
            Agreement::Same => true,
            Agreement::Implied => !is_claimed_too(stated),
            // A year in a column's name is no rival of a count.
            _ => {
                !is_claimed_too(stated)
                    && likeness > 0
                    && (claimed.date().is_some() || !claimed.spelled || stated.date().is_none())
            }
        };
        let settles = is_same || agreement == Agreement::Implied && claimed.bound == Bound::Exact;
        is_candidate.then_some(((settles, likeness, agreement), (excerpt, stated, agreement)))
    });
    scored.max_by_key(|(rank, _)| *rank).map(|(_, found)| found)
}

/// How well the claim's words for a value name a value of the evidence.
fn likeness(own: &[&Word], excerpt: &Excerpt, stated: &Mention) -> i32 {
    let sentence = excerpt.sentence();
    let near = Vicinity::of(&sentence, &excerpt.values, stated.extent);
    let worth = |word: &&Word| near.find(|at| sentence.words[at].stem() == word.stem(), |_| false);
    own.iter().filter_map(worth).map(|(_, worth)| worth).sum()
}

/// The value that a sentence gives for what the claim names, where it has the claim's value only for something else.
pub fn outnamed<'a>(claim: &Claim, claimed: &Mention, premise: &'a Premise) -> Option<&'a str> {
    let sentence = Sentence::whole(&claim.text);
    let mut own = Vicinity::of(&sentence, &claim.values, claimed.extent).nearest_words(&sentence, NEIGHBOURS);
    // A name says whose the value is, not what it is.
    own.retain(|word| !word.is_name);
    let stated = premise.read.iter().flat_map(|excerpt| excerpt.values.iter().map(move |stated| (excerpt, stated)));
    let agreeing: Vec<_> = stated.filter(|(_, stated)| agree(claimed, stated).supports()).collect();
    let is_unnamed = !claimed.spelled
        && !agreeing.is_empty()
        && agreeing.iter().all(|(excerpt, stated)| likeness(&own, excerpt, stated) == 0);
    agreeing.iter().filter(|_| is_unnamed && claimed.date().is_none()).find_map(|(excerpt, _)| {
        let is_rival =
            |other: &&Mention| agree(claimed, other) == Agreement::Conflict && likeness(&own, excerpt, other) > 0;
        Some(excerpt.values.iter().find(is_rival)?.extent.of(&excerpt.text))
    })
}

/// The conflicting value of a sentence that has all the words of a claim whose one value stands only in another.
pub fn displaced<'a>(claim: &Claim, premise: &'a Premise) -> Option<&'a str> {
    let [claimed] = &claim.values[..] else { return None };
    let has_all_words = |excerpt: &&Excerpt| claim.key_words().all(|word| excerpt.has_stem(word.stem()));
    let restatements = || premise.all().filter(has_all_words);
    let is_given =
        claim.key_words().next().is_none() || restatements().any(|excerpt| is_stated(claimed, &excerpt.values));
    restatements().filter(|_| !is_given).find_map(|excerpt| {
        let conflicting =
            excerpt.values.iter().find(|stated| value::compare(claimed, stated) == Agreement::Conflict)?;
        Some(conflicting.extent.of(&excerpt.text))
    })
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
