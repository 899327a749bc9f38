//! A claim's numbers, dates and codes, compared with those of its evidence.

use super::excerpt::Stated;
use super::working::{self, Working};
use super::{Blame, Claim, Excerpt, Premise, Scoped, cells};
use crate::base::FaultCode;
use crate::document::content_stems;
use crate::field::{agree, drops_limit, is_stated};
use crate::value::{self, Agreement, Bound, Decimal, Kind, Mention, Value};

/// How many passages with a value's digits are searched for that value.
const PASSAGES_SEARCHED: usize = 20;
/// How many of a claim's values a working is searched for.
const MOST_WORKINGS: usize = 6;
/// Content words on either side of a value that say what it is a value of.
pub const NEIGHBOURS: usize = 2;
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
    claim: &'a Claim,
    /// The value as the claim gives it.
    pub claimed: &'a Mention,
    /// Where the evidence has it.
    pub presence: Presence,
    /// The evidence's value for the same thing.
    counterpart: Option<(Stated<'a>, Agreement)>,
    /// That value, where it conflicts and nothing explains why.
    pub rival: Option<Stated<'a>>,
    /// How it follows from other values, where the evidence does not state it.
    pub working: Option<Working>,
    /// The right value and its working, where it is plainly miscalculated.
    pub intended: Option<(String, String)>,
}

/// Looks up each value of the claim. Days and times that a timetable settles are left to it.
pub fn compare<'a>(premise: &'a Premise<'a>, has_timetable: bool) -> Vec<Figure<'a>> {
    let is_timetabled = |value: &Mention| has_timetable && matches!(value.kind(), Kind::Time | Kind::Weekday);
    let values = premise.claim.values().iter().filter(|value| !is_timetabled(value));
    let mut figures: Vec<Figure> = values.map(|value| Figure::new(without_scale(value, premise), premise)).collect();
    work_out(&mut figures, premise);
    // A total may rest on a part that is itself worked out, and comes after it.
    if figures.iter().any(|figure| figure.working.is_some()) {
        work_out(&mut figures, premise);
    }
    figures
}

impl<'a> Figure<'a> {
    fn new(claimed: &'a Mention, premise: &'a Premise<'a>) -> Self {
        let Premise { claim, sources, .. } = *premise;
        let is_limit_in = |excerpt: &Excerpt| excerpt.values().iter().any(|stated| names_limit(claim, claimed, stated));
        let is_in = |excerpt: &Excerpt| is_stated(claimed, excerpt.values());
        let is_explained = cells::give_in_parts(sources, claimed) || premise.read.iter().any(is_limit_in);
        let counterpart = counterpart(claimed, premise);
        let conflict = counterpart.filter(|(_, agreement)| *agreement == Agreement::Conflict && !is_explained);
        let presence = if is_explained || premise.read.iter().any(is_in) {
            Presence::Read
        } else if is_stated(claimed, sources.question.values())
            || occurs(sources, claim, claimed)
            || premise.others.iter().any(|other| is_in(other) || is_limit_in(other))
            || claimed.bound == Bound::Exact && sources.value_cells().any(|cell| agree(claimed, &cell.value).supports())
        {
            Presence::Elsewhere
        } else if conflict.is_none() && is_scattered(sources, claim, claimed) || has_numbers(claimed, premise) {
            Presence::Scattered
        } else {
            Presence::Absent
        };
        let rival = conflict.map(|(stated, _)| stated);
        Self { claim, claimed, presence, counterpart, rival, working: None, intended: None }
    }

    /// The value as the claim writes it.
    pub fn written(&self) -> &'a str {
        self.claimed.extent.of(&self.claim.text)
    }

    /// The fault of a value that the evidence does not give.
    pub fn blame(&self) -> Blame {
        if let Some((right, _)) = &self.intended {
            return self.claim.blame(FaultCode::ValueMismatch, self.claimed.span, Some(right));
        }
        let code = if self.rival.is_some() { FaultCode::ValueMismatch } else { FaultCode::ValueAbsent };
        self.claim.blame(code, self.claimed.extent, self.rival.map(Stated::written))
    }

    /// Whether it is absent, but a reply may have worked it out from the user's own figures in a way that the search
    /// does not know.
    pub fn may_be_worked_out(&self, sources: Scoped<'_>) -> bool {
        let is_day = |value: &Mention| matches!(value.kind(), Kind::Date | Kind::Weekday | Kind::Time);
        let could_give = |asked: &Mention| {
            if is_day(self.claimed) { is_day(asked) } else { self.claimed.quantity().and(asked.quantity()).is_some() }
        };
        self.presence == Presence::Absent
            && (!self.claimed.spelled || self.claimed.kind() == Kind::Weekday)
            && self.intended.is_none()
            && self.rival.is_none()
            && sources.is_reply()
            && sources.question.values().iter().any(could_give)
    }

    /// The evidence's wording, where it has the claim's exact number only as a ceiling: "up to 10 days".
    pub fn ceiling(&self) -> Option<&'a str> {
        let (stated, _) = self.counterpart?;
        let is_dropped = matches!(stated.value.bound, Bound::AtMost | Bound::Under)
            && drops_limit(self.claimed, stated.value)
            && !self.claim.has_any(&CEILING_WORDS);
        Some(stated.written()).filter(|words| is_dropped && !words.starts_with("within"))
    }

    /// The evidence's wording of a value that implies this one, or of the same time of day: the model cannot compare
    /// numbers, and does not know that 17:00 is 5pm.
    fn stand_in(&self) -> Option<&'a str> {
        let (stated, agreement) = self.counterpart?;
        let stands_in = match self.claimed.bound {
            Bound::Exact => agreement == Agreement::Same && self.claimed.kind() == Kind::Time,
            _ => agreement == Agreement::Implied,
        };
        stands_in.then(|| stated.written())
    }
}

/// Looks for a working of each figure that the premise does not state.
fn work_out(figures: &mut [Figure<'_>], premise: &Premise<'_>) {
    let Premise { claim, sources, .. } = *premise;
    let is_found = |figure: &&Figure| figure.presence != Presence::Absent || figure.claimed.spelled;
    let right: Vec<_> = figures.iter().filter(is_found).map(|figure| figure.claimed.span).collect();
    for figure in figures.iter_mut().filter(|figure| figure.presence != Presence::Read).take(MOST_WORKINGS) {
        let claimed = figure.claimed;
        let is_asked = is_stated(claimed, sources.question.values());
        // A small count in words is too easily reached to outweigh the evidence's own value for the same thing.
        let is_refuted = claimed.spelled && figure.rival.is_some_and(|rival| claim.is_restated_by(rival.excerpt));
        if !is_refuted && (figure.presence != Presence::Elsewhere || figure.rival.is_some() && !is_asked) {
            figure.working = working::find(premise, claimed, &right);
        }
        if figure.working.is_some() {
            (figure.presence, figure.rival, figure.intended) = (Presence::Read, None, None);
        } else if figure.presence == Presence::Absent && !claimed.spelled {
            figure.intended = working::intended(&sources, claim, claimed, &right);
        } else if is_asked && claim.is_about_user() && claim.values().len() > 1 {
            // The user's own figure, to which the claim applies a rule, is no rival of the rule's.
            figure.rival = None;
        }
    }
}

/// The "4" of "4 out of 5", unless the evidence gives a score too.
fn without_scale<'a>(value: &'a Mention, premise: &Premise<'_>) -> &'a Mention {
    let Value::Pair(pair) = &value.value else { return value };
    let is_rating = RATING_SCALES.iter().any(|&scale| pair[1].number() == Some(Decimal::from(scale)));
    let mut stated = premise.compared().flat_map(|excerpt| excerpt.values());
    if is_rating && !stated.any(|stated| stated.kind() == Kind::Pair) { &pair[0] } else { value }
}

/// Whether a reply's premise has all of a value's numbers, though apart or under another bound: "from the usual 50 to 200".
fn has_numbers(claimed: &Mention, premise: &Premise<'_>) -> bool {
    let exact = |value: &Mention| Mention { bound: Bound::Exact, ..value.clone() };
    let is_given = |part: &Mention| {
        let mut stated = premise.compared().flat_map(|excerpt| excerpt.values());
        stated.any(|stated| value::compare(&exact(part), &exact(stated)) == Agreement::Same)
    };
    premise.sources.is_reply() && claimed.parts().iter().all(is_given)
}

/// "The $75 threshold" for "over $75".
fn names_limit(claim: &Claim, claimed: &Mention, stated: &Mention) -> bool {
    stated.bound != claimed.bound
        && claim.words_after(claimed.span).iter().take(NEIGHBOURS + 1).any(|word| LIMIT_NOUNS.contains(&word.term))
        && value::compare(claimed, &Mention { bound: claimed.bound, ..stated.clone() }) == Agreement::Same
}

/// Whether any passage has the value's digits, and has them as this value or as a bare number.
pub fn occurs(sources: Scoped<'_>, claim: &Claim, claimed: &Mention) -> bool {
    let stems = content_stems(claimed.span.of(&claim.text));
    let digits = stems.iter().find(|stem| stem.contains(char::is_numeric)).or(stems.first());
    let is_money = claimed.kind() == Kind::Money;
    sources.usable().any(|(index, document)| {
        digits.into_iter().flat_map(|digits| document.passages_with(digits)).take(PASSAGES_SEARCHED).any(|&number| {
            let passage = number as usize;
            // A figure under a scale is not what it reads as.
            let is_scaled =
                is_money && cells::scaled(&sources, index, document.passages()[passage].span).next().is_some();
            !is_money && stems.iter().all(|stem| document.passages_with(stem).binary_search(&number).is_ok())
                || !is_scaled && is_stated(claimed, document.values(passage))
                || document.values(passage).iter().any(|stated| names_limit(claim, claimed, stated))
        })
    })
}

/// Whether the value is a date, age or rank whose parts are somewhere in the evidence.
fn is_scattered(sources: Scoped<'_>, claim: &Claim, claimed: &Mention) -> bool {
    let parts = content_stems(claimed.span.of(&claim.text));
    let is_rank = |part: &String| ["st", "nd", "rd", "th"].iter().any(|end| sources.knows(&format!("{part}{end}")));
    let number = parts.first().filter(|_| !claimed.spelled);
    match claimed.kind() {
        Kind::Date => parts.len() > 1 && parts.iter().all(|part| sources.knows(part) || is_rank(part)),
        Kind::Duration | Kind::Ordinal => {
            number.is_some_and(|own| sources.knows(own.trim_end_matches(char::is_alphabetic)))
        }
        // "When you turn 25" for "on your 25th birthday".
        Kind::Number => number.is_some_and(is_rank),
        _ => false,
    }
}

/// The value that the premise gives for the same thing: the very value, or else the one among the most alike words.
fn counterpart<'a>(claimed: &Mention, premise: &'a Premise<'a>) -> Option<(Stated<'a>, Agreement)> {
    let own = premise.claim.words_near(claimed, NEIGHBOURS);
    let is_claimed_too = |stated: &Mention| {
        let mut others = premise.claim.values().iter().filter(|other| other.span != claimed.span);
        others.any(|other| value::compare(other, stated) == Agreement::Same)
    };
    let scored = premise.stated().filter_map(|stated| {
        let agreement = Some(agree(claimed, stated.value)).filter(|agreement| *agreement != Agreement::Unrelated)?;
        let (likeness, is_same) = (stated.likeness(&own), agreement == Agreement::Same);
        // A year in a column's name is no rival of a count.
        let may_rival = likeness > 0 && (claimed.date().is_some() || !claimed.spelled || stated.value.date().is_none());
        let is_candidate = is_same || (agreement == Agreement::Implied || may_rival) && !is_claimed_too(stated.value);
        let settles = is_same || agreement == Agreement::Implied && claimed.bound == Bound::Exact;
        is_candidate.then_some(((settles, likeness, agreement), (stated, agreement)))
    });
    scored.max_by_key(|(rank, _)| *rank).map(|(_, found)| found)
}

/// The claim with the evidence's own values in place of those that they stand in for.
pub fn in_stated_values(claim: &Claim, figures: &[Figure<'_>]) -> String {
    let mut text = claim.text.clone();
    // Under a negation, the implication runs the other way.
    for figure in figures.iter().rev().filter(|_| !claim.is_negative()) {
        let (Some(stated), extent) = (figure.stand_in(), figure.claimed.extent) else { continue };
        let is_bare_date = figure.claimed.kind() == Kind::Date && !stated.starts_with(char::is_lowercase);
        if text.get(extent.start..extent.end) == Some(figure.written()) {
            text.replace_range(extent.start..extent.end, &format!("{}{stated}", if is_bare_date { "in " } else { "" }));
        }
    }
    text
}
