//! The final score, the score of each period, margins and won-lost records.

use std::ops::Range;

use super::result::{CONTEST, LOSES, WINS};
use super::scope::{is_guess, names_outsider};
use super::stats;
use super::subject::{owner_at, team_at};
use super::{Owner, Side, Sport};
use crate::jobs::facts::{Check, FactCode, Fault, Marked, Pattern, patterns, show};

/// Where a team may keep its list of points by period.
pub const PERIOD_KEYS: &str = "quarterpoints quarters periodpoints periods linescore quarterscores";
const SCORE: FactCode = FactCode::ScoreMismatch;

/// A stretch of a game of four quarters, by their positions.
type Quarters = Range<usize>;

/// Scores at a break come first: "at the end of the third quarter" also holds the words for that quarter alone.
static PERIODS: [(&Pattern, Quarters); 7] = [
    (&THREE_QUARTERS, 0..3),
    (&FIRST_HALF, 0..2),
    (&SECOND_HALF, 2..4),
    (&FIRST_QUARTER, 0..1),
    (&SECOND_QUARTER, 1..2),
    (&THIRD_QUARTER, 2..3),
    (&FOURTH_QUARTER, 3..4),
];
patterns!("phrases/scores.txt":
    THREE_QUARTERS, FIRST_HALF, SECOND_HALF, FIRST_QUARTER, SECOND_QUARTER, THIRD_QUARTER, FOURTH_QUARTER, OVERTIME,
    OUTSCORED, BEHIND, IN_PASSING, FINAL, REBOUNDING, RECORD_BEFORE, SPLIT, MARGIN_AFTER, MARGIN_BEFORE, LEAD,
    AT_A_BREAK, TALLY, HEADLINE, PARTLY, BATTLE
);

/// Whether the terms name a quarter, a half or overtime.
pub fn names_period(sentence: &Marked, terms: Range<usize>) -> bool {
    sentence.has(terms.clone(), &PARTLY) || PERIODS.iter().any(|(words, _)| sentence.has(terms.clone(), words))
}

/// The period named nearest after term `at` in its clause, or else before it.
fn period_at(sentence: &Marked, at: usize) -> Option<&'static Quarters> {
    let first_in = |terms: Range<usize>| {
        let found = PERIODS.iter().filter_map(|(words, own)| Some((sentence.find(terms.clone(), words)?.start, own)));
        found.min_by_key(|&(start, _)| start).map(|(_, quarters)| quarters)
    };
    let clause = sentence.clause(at);
    let is_set_off = sentence.before(at) == "," && sentence.word(at + 2) == "," && sentence.word(at + 3) == "in";
    let end = if is_set_off { sentence.clause(clause.end + 1).end } else { clause.end };
    let previous = sentence.led_by(at, &OUTSCORED).then(|| sentence.clause(clause.start.saturating_sub(2)).start);
    first_in(at..end).or_else(|| first_in(clause.start..at)).or_else(|| first_in(previous?..at))
}

impl Sport<'_> {
    /// Checks scores, margins and records.
    pub(super) fn check_scores(&self, check: &mut Check) {
        let sentence = check.sentence;
        for at in sentence.all() {
            match sentence.pair(at) {
                _ if !check.is_open(at) || sentence.number(at).is_none() || is_guess(sentence, at) => {}
                Some(pair) if sentence.follows(at, &RECORD_BEFORE) => self.check_record(check, pair),
                _ if self.is_elsewhere(sentence, at) || names_outsider(sentence, at) => {}
                Some(pair) => self.check_pair(check, pair),
                None => self.check_single(check, at),
            }
        }
        for at in sentence.find_all(&HEADLINE).iter().flat_map(|headline| [headline.start + 1, headline.end - 1]) {
            let Some(side) = self.side_of(Owner::named(sentence, at - 1)) else { continue };
            let Some(score) = self.score(side) else { continue };
            settle_number(check, at, SCORE, score, &format!("{} scored {}", self.name(side), show(score.0)));
        }
    }

    fn check_record(&self, check: &mut Check, pair @ [at, last]: [usize; 2]) {
        let sentence = check.sentence;
        let team = sentence.match_until(at, &RECORD_BEFORE).and_then(|start| Owner::named(sentence, start));
        let side = self.side_of(team.or_else(|| team_at(check, at))).filter(|_| !sentence.starts(last + 1, &SPLIT));
        let figures = ["wins w won", "losses l lost"].map(|keys| self.field(side?, keys)?.figure());
        let (Some(side), [Some(wins), Some(losses)]) = (side, figures) else { return };
        let truth = format!("the record of {} is {}-{}", self.name(side), show(wins.0), show(losses.0));
        pair.into_iter().zip([wins, losses]).for_each(|(at, actual)| settle_number(check, at, SCORE, actual, &truth));
    }

    fn check_pair(&self, check: &mut Check, pair @ [at, _]: [usize; 2]) {
        let (sentence, team) = (check.sentence, team_at(check, at));
        let side = self.side_of(team).unwrap_or(Side::Home);
        let Some(((own, path), what)) = self.paired(check, at, side) else { return };
        let Some(((other, _), _)) = self.paired(check, at, side.other()) else { return };
        let stated = pair.map(|at| sentence.number(at).map_or(0.0, |number| number.amount));
        let matches = |first, second| u8::from(stated[0] == first) + u8::from(stated[1] == second);
        // Either side's figure may come first; where neither order fits better, the higher usually does.
        let is_reversed = match matches(own, other).cmp(&matches(other, own)) {
            std::cmp::Ordering::Equal => stated[0] != stated[1] && (stated[0] > stated[1]) != (own > other),
            order => order.is_lt(),
        };
        let [first, second] = [side, side.other()].map(|side| self.name(side));
        let truth = format!("{what} was {first} {}, {second} {}", show(own), show(other));
        for (at, actual) in pair.into_iter().zip(if is_reversed { [other, own] } else { [own, other] }) {
            settle_number(check, at, SCORE, (actual, path), &truth);
        }
        let verb = sentence.find(at.saturating_sub(10)..at, &OUTSCORED).filter(|_| !sentence.led_by(at, &BEHIND));
        if let Some(verb) = verb.filter(|_| own <= other && team.is_some()) {
            check.reject(verb, Fault::untrue(path, second.into(), truth));
        }
    }

    /// A side's figure of the sort that the pair at `at` gives, and what that is.
    fn paired(&self, check: &Check, at: usize, side: Side) -> Option<((f64, &str), &'static str)> {
        let sentence = check.sentence;
        let is_result = sentence.has(0..at, &WINS) || sentence.has(0..at, &LOSES) || sentence.clause_has(at, &FINAL);
        let is_shooting = stats::SHOTS.iter().any(|shot| sentence.has(at..at + 6, &shot.words));
        let around = at.saturating_sub(3)..sentence.clause(at).end.min(at + 8);
        if sentence.has(around.clone(), &IN_PASSING) || is_shooting && !is_result {
            None
        } else if let Some(period) = period_at(sentence, at).filter(|_| !sentence.starts(at + 2, &FINAL)) {
            Some((self.period_points(side, period)?, "the score over that period"))
        } else if is_about_rebounds(sentence, at) && !owner_at(check, at).is_some_and(Owner::is_player) {
            Some((self.figure(self.team(side), stats::REBOUNDS)?, "the count of rebounds"))
        } else if sentence.has(at.saturating_sub(8)..at, &OUTSCORED) {
            let overtime = self.points_under(side, "overtimepoints", &(0..usize::MAX))?;
            sentence.has(around, &OVERTIME).then_some((overtime, "the score in overtime"))
        } else {
            (is_result && !sentence.led_by(at, &CONTEST)).then_some((self.score(side)?, "the final score"))
        }
    }

    /// A team's points over some quarters, and the path of the first.
    pub(super) fn period_points(&self, side: Side, quarters: &Quarters) -> Option<(f64, &str)> {
        self.points_under(side, PERIOD_KEYS, quarters)
    }

    /// The sum of some entries of a team's list of points, and the path of the first.
    fn points_under(&self, side: Side, keys: &str, entries: &Range<usize>) -> Option<(f64, &str)> {
        let listed = self.record.searched_fields(self.team(side)).filter(|it| keys.split(' ').any(|key| key == it.key));
        let chosen: Vec<_> = listed.take(entries.end).skip(entries.start).collect();
        Some((chosen.iter().map(|field| field.number()).sum::<Option<f64>>()?, &chosen.first()?.path))
    }

    /// "A six-point win", "won by six", "a ten-point lead at halftime".
    fn margin(&self, sentence: &Marked, at: usize) -> Option<(f64, &str)> {
        let is_final = sentence.follows(at, &MARGIN_BEFORE) && period_at(sentence, at).is_none();
        let [home, away] = if is_final || sentence.starts(at + 1, &MARGIN_AFTER) {
            Side::BOTH.map(|side| self.score(side))
        } else if sentence.starts(at + 1, &LEAD) && sentence.has(at..sentence.clause(at).end, &AT_A_BREAK) {
            Side::BOTH.map(|side| self.period_points(side, &(0..period_at(sentence, at)?.end)))
        } else {
            return None;
        };
        Some(((home?.0 - away?.0).abs(), home?.1))
    }

    /// "A 38-point first quarter".
    fn period_tally(&self, check: &Check, at: usize) -> Option<(f64, &str)> {
        let sentence = check.sentence;
        let is_tally =
            sentence.starts(at + 1, &TALLY) && sentence.before(at) != "by" && names_period(sentence, at + 2..at + 6);
        let is_teams = || owner_at(check, at).is_some_and(|owner| !owner.is_player());
        let period = (is_tally && is_teams()).then(|| period_at(sentence, at))??;
        let (side, stated) = (self.side_of(team_at(check, at))?, sentence.number(at)?.amount);
        // "Held them to 15 points in the third" gives the opponent's.
        let theirs =
            self.period_points(side.other(), period).filter(|it| it.0 == stated && sentence.before(at) == "to");
        theirs.or(self.period_points(side, period))
    }

    fn check_single(&self, check: &mut Check, at: usize) {
        let margin = self.margin(check.sentence, at);
        let Some(actual) = margin.or_else(|| self.period_tally(check, at)) else { return };
        let what = if margin.is_some() { "the margin" } else { "the team's score over that period" };
        check.consume(at..check.sentence.len().min(at + 2));
        settle_number(check, at, SCORE, actual, &format!("{what} was {}", show(actual.0)));
    }
}

fn is_about_rebounds(sentence: &Marked, at: usize) -> bool {
    let is_counted = |word: Range<usize>| sentence.number(word.start.wrapping_sub(1)).is_none() || word.start == at + 2;
    sentence.find(sentence.clause(at), &REBOUNDING).is_some_and(is_counted)
        || sentence.clause_has(at, &BATTLE) && sentence.has(0..at, &REBOUNDING)
}

/// Compares the number at `at` with a figure at some path.
pub fn settle_number(check: &mut Check, at: usize, code: FactCode, (actual, path): (f64, &str), truth: &str) {
    let (sentence, Some(number)) = (check.sentence, check.sentence.number(at)) else { return };
    let holds = number.amount == actual || sentence.is_within_bound(at, number.amount, actual);
    let fault = Fault::numeric(code, path, number.amount, actual, truth.to_owned());
    check.assert(at..at + 1, holds, fault.fixed_by(Some(sentence.restyle(at, actual))));
}
