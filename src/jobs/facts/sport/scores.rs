//! The final score, the score of each period, margins and won-lost records.

use std::ops::Range;

use super::Sport;
use super::game::Side;
use super::result::{CONTEST, LOSES, WINS};
use super::scope::{is_guess, names_outsider};
use super::stats::{self, Stat};
use super::subject::{Owner, owner_at, team_at};
use crate::jobs::facts::check::{Check, Fault, show};
use crate::jobs::facts::reading::{Marked, Pattern, Role};
use crate::jobs::facts::report::FactCode;

/// Where a team may keep its list of points by period.
pub const PERIOD_KEYS: &str = "quarterpoints quarters periodpoints periods linescore quarterscores";

/// A stretch of a game of four quarters, by their positions.
struct Period {
    words: Pattern,
    quarters: Range<usize>,
}

const fn period(words: &'static str, quarters: Range<usize>) -> Period {
    Period { words: Pattern::new(words), quarters }
}

/// Scores at a break come first: "at the end of the third quarter" also holds the words for that quarter alone.
static PERIODS: [Period; 7] = [
    period(
        "(after|through) (three|3) | (end of|after) the (third|3rd) | (into|entering|entered|to start) the (fourth|4th|final)",
        0..3,
    ),
    period(
        "(first|1st|opening) half | halftime | half time | (at|by|into) the (half|break|intermission) | (after|through) (two|2) quarters",
        0..2,
    ),
    period("(second|2nd) half | after (halftime|the break|intermission) | final (24 minutes|two quarters)", 2..4),
    period(
        "(first|1st|opening) (quarter|period|frame|12 minutes) | (after|through) (one|1) | q1 | (in|after) the (first|1st) $$",
        0..1,
    ),
    period("(second|2nd) (quarter|period|frame) | q2 | in the (second|2nd) $$", 1..2),
    period("(third|3rd) (quarter|period|frame) | q3 | in the (third|3rd) ($$|to)", 2..3),
    period("(fourth|4th|final|last) (quarter|period|frame|12 minutes) | q4 | in the (fourth|4th) ($$|to)", 3..4),
];
static OVERTIME: Pattern = Pattern::new("overtime | ot | extra (period|session|frame)");
static OUTSCORED: Pattern =
    Pattern::new("outscored | outscoring | outscore | out (scored|scoring|score) | won the | winning the");
static BEHIND: Pattern = Pattern::new(
    "trailed | trailing | down | behind | deficit | lost | fell | falls | loss \
     | (were|was|got|being) (outscored|out scored)",
);
static IN_PASSING: Pattern = Pattern::new(
    "run | spurt | burst | stretch | early | midway | late | left | remaining | to go | tied | paint | bench",
);
static FINAL: Pattern =
    Pattern::new("final | score | win | victory | loss | defeat | rout | blowout | decision | triumph");
static REBOUNDING: Pattern =
    Pattern::new("rebounding | outrebounded | outrebounding | out (rebounded|rebounding) | glass | boards | rebounds");
static RECORD_BEFORE: Pattern = Pattern::new(
    "@team ,? [ | (improved|improve|improves|improving|moved|move|moves|moving|fell|fall|falls|falling|dropped|drop \
     |drops|dropping|slipped|record) to | (are|is|they're|sit|sits|stand|stands) now? at? | now",
);
static SPLIT: Pattern = Pattern::new("at home | on the road | ats | in | against | when | over | as | since | su");
static MARGIN_AFTER: Pattern =
    Pattern::new("(point|run|goal) (home|road|comeback|blowout)? (win|victory|loss|defeat|rout|blowout|triumph)");
static MARGIN_BEFORE: Pattern =
    Pattern::new("(won|win|lost|winning|losing|(beat|defeated|to) the? @team) (it|the game)? by (just|only)?");
static LEAD: Pattern = Pattern::new("point (halftime)? (lead|advantage|deficit|game|edge|cushion)");
static AT_A_BREAK: Pattern = Pattern::new("halftime | end of | after | (at|into) the (half|break|fourth) | entering");
static HEADLINE: Pattern = Pattern::new("@team # (,|—)? @team #");

/// Two figures that a pair of numbers should give, the subject's first.
struct Truth<'a> {
    figures: [f64; 2],
    path: &'a str,
    what: String,
}

/// Whether the terms name a quarter, a half or overtime.
pub fn names_period(sentence: &Marked, terms: Range<usize>) -> bool {
    static PARTLY: Pattern =
        Pattern::new("in (overtime|ot) | down the stretch | (first|second|third|fourth) (quarter|half)");
    sentence.has(terms.clone(), &PARTLY) || PERIODS.iter().any(|period| sentence.has(terms.clone(), &period.words))
}

/// The period named nearest after term `at` in its clause, or else before it.
fn period_at(sentence: &Marked, at: usize) -> Option<&'static Period> {
    let clause = sentence.clause(at);
    let first_in = |terms: Range<usize>| {
        let found =
            PERIODS.iter().filter_map(|period| Some((sentence.find(terms.clone(), &period.words)?.start, period)));
        found.min_by_key(|&(start, _)| start).map(|(_, period)| period)
    };
    let next_clause = sentence.clause(clause.end.min(sentence.len() - 1) + 1);
    let is_set_off =
        sentence.word(at.wrapping_sub(1)) == "," && sentence.word(at + 2) == "," && sentence.word(at + 3) == "in";
    first_in(at..if is_set_off { next_clause.end } else { clause.end }).or_else(|| first_in(clause.start..at)).or_else(
        || {
            let previous = sentence.clause(clause.start.saturating_sub(2));
            first_in(previous.start..at).filter(|_| sentence.led_by(at, &OUTSCORED))
        },
    )
}

impl Sport<'_> {
    /// Checks scores, margins and records.
    pub(super) fn check_scores(&self, check: &mut Check) {
        let sentence = check.sentence;
        for at in 0..sentence.len() {
            match sentence.pair(at) {
                _ if !check.is_open(at) || sentence.number(at).is_none() || is_guess(sentence, at) => {}
                Some(pair) if sentence.follows(at, &RECORD_BEFORE) => self.check_record(check, at, pair),
                _ if self.is_elsewhere(check, at) || names_outsider(sentence, at) => {}
                Some(pair) => self.check_pair(check, at, pair),
                None => self.check_margin(check, at),
            }
        }
        for headline in sentence.find_all(&HEADLINE) {
            for at in [headline.start + 1, headline.end - 1] {
                let side = self.side_of(Owner::named(sentence, at - 1));
                if let Some((side, (score, path))) =
                    side.and_then(|side| Some((side, self.game.score(check.record, side)?)))
                {
                    settle_number(
                        check,
                        at,
                        score,
                        path,
                        &format!("{} scored {}", self.name(check, side), show(score)),
                    );
                }
            }
        }
    }

    /// A team's name.
    pub(super) fn name<'a>(&self, check: &Check<'a>, side: Side) -> &'a str {
        check.record.name(self.game.team(side))
    }

    fn check_record(&self, check: &mut Check, at: usize, pair: [usize; 2]) {
        let sentence = check.sentence;
        let team = sentence.match_until(at, &RECORD_BEFORE).and_then(|start| Owner::named(sentence, start));
        let side = self.side_of(team.or_else(|| team_at(check, at))).filter(|_| !sentence.starts(pair[1] + 1, &SPLIT));
        let Some(side) = side else { return };
        let [wins, losses] = ["wins w won", "losses l lost"].map(|keys| self.game.field(check.record, side, keys));
        let Some(((wins, losses), fields)) =
            wins.zip(losses).and_then(|(w, l)| Some((w.number().zip(l.number())?, [w, l])))
        else {
            return;
        };
        let truth = format!("the record of {} is {}-{}", self.name(check, side), show(wins), show(losses));
        for ((at, actual), field) in pair.into_iter().zip([wins, losses]).zip(fields) {
            settle_number(check, at, actual, &field.path, &truth);
        }
    }

    fn check_pair(&self, check: &mut Check, at: usize, pair: [usize; 2]) {
        let sentence = check.sentence;
        let side = self.side_of(team_at(check, at)).unwrap_or(Side::Home);
        let Some(truth) = self.truth_of_pair(check, at, side) else { return };
        let stated = pair.map(|at| sentence.number(at).map_or(0.0, |number| number.amount));
        let [own, other] = truth.figures;
        let matches =
            |figures: [f64; 2]| stated.iter().zip(figures).filter(|&(stated, actual)| *stated == actual).count();
        // Either side's figure may come first; where neither order fits better, the higher usually does.
        let is_reversed = match matches([own, other]).cmp(&matches([other, own])) {
            std::cmp::Ordering::Equal => stated[0] != stated[1] && (stated[0] > stated[1]) != (own > other),
            order => order.is_lt(),
        };
        let [first, second] = [side, side.other()].map(|side| self.name(check, side));
        let message = format!("{} was {first} {}, {second} {}", truth.what, show(own), show(other));
        for (at, actual) in pair.into_iter().zip(if is_reversed { [other, own] } else { [own, other] }) {
            settle_number(check, at, actual, truth.path, &message);
        }
        let verb = sentence.find(at.saturating_sub(10)..at, &OUTSCORED).filter(|_| !sentence.led_by(at, &BEHIND));
        if let Some(verb) = verb.filter(|_| own <= other && team_at(check, at).is_some()) {
            check.assert(verb, false, FactCode::FalseStatement, truth.path, second.into(), message);
        }
    }

    fn truth_of_pair<'a>(&self, check: &Check<'a>, at: usize, side: Side) -> Option<Truth<'a>> {
        let sentence = check.sentence;
        let both = |figure: &dyn Fn(Side) -> Option<(f64, &'a str)>, what: &str| {
            let ((own, path), (other, _)) = figure(side).zip(figure(side.other()))?;
            Some(Truth { figures: [own, other], path, what: what.to_owned() })
        };
        let of_stat = |stat: &Stat| {
            both(&|side| self.figure(check.record, self.game.team(side), stat), &format!("the count of {}", stat.name))
        };
        let is_players = owner_at(check, at).is_some_and(|owner| owner.referent.role == Role::Person);
        let is_result = sentence.has(0..at, &WINS) || sentence.has(0..at, &LOSES) || sentence.clause_has(at, &FINAL);
        let around = at.saturating_sub(3)..sentence.clause(at).end.min(at + 8);
        if sentence.has(around.clone(), &IN_PASSING)
            || stats::SHOTS.iter().any(|shot| sentence.has(at..sentence.len().min(at + 6), &shot.words)) && !is_result
        {
            None
        } else if let Some(period) = period_at(sentence, at).filter(|_| !sentence.starts(at + 2, &FINAL)) {
            both(&|side| self.period_points(check, side, &period.quarters), "the score over that period")
        } else if is_about_rebounds(sentence, at) && !is_players {
            of_stat(&stats::REBOUNDS)
        } else if sentence.has(at.saturating_sub(8)..at, &OUTSCORED) {
            let overtime = |side| self.points_under(check, side, "overtimepoints", &(0..usize::MAX));
            both(&overtime, "the score in overtime").filter(|_| sentence.has(around, &OVERTIME))
        } else {
            both(&|side| self.game.score(check.record, side), "the final score")
                .filter(|_| is_result && !sentence.led_by(at, &CONTEST))
        }
    }

    /// A team's points over some quarters, and the path of the first.
    pub(super) fn period_points<'a>(
        &self,
        check: &Check<'a>,
        side: Side,
        quarters: &Range<usize>,
    ) -> Option<(f64, &'a str)> {
        self.points_under(check, side, PERIOD_KEYS, quarters)
    }

    /// The sum of some entries of a team's list of points, and the path of the first.
    fn points_under<'a>(
        &self,
        check: &Check<'a>,
        side: Side,
        keys: &str,
        entries: &Range<usize>,
    ) -> Option<(f64, &'a str)> {
        let listed = check
            .record
            .searched_fields(self.game.team(side))
            .filter(|field| keys.split(' ').any(|key| key == field.key));
        let chosen: Vec<_> = listed.take(entries.end).skip(entries.start).collect();
        Some((chosen.iter().map(|field| field.number()).sum::<Option<f64>>()?, &chosen.first()?.path))
    }

    /// "A six-point win", "won by six", "a ten-point lead at halftime", "a 38-point first quarter".
    fn check_margin<'a>(&self, check: &mut Check<'a>, at: usize) {
        let sentence = check.sentence;
        let side = self.side_of(team_at(check, at));
        let period = period_at(sentence, at);
        let gap = |points: &dyn Fn(Side) -> Option<(f64, &'a str)>| {
            let ((home, path), (away, _)) = points(Side::Home).zip(points(Side::Away))?;
            Some(((home - away).abs(), path.to_owned(), "the margin"))
        };
        let truth =
            if sentence.starts(at + 1, &MARGIN_AFTER) || sentence.follows(at, &MARGIN_BEFORE) && period.is_none() {
                gap(&|side| self.game.score(check.record, side))
            } else if sentence.starts(at + 1, &LEAD) && sentence.has(at..sentence.clause(at).end, &AT_A_BREAK) {
                period.and_then(|period| gap(&|side| self.period_points(check, side, &(0..period.quarters.end))))
            } else {
                let is_teams = owner_at(check, at).is_some_and(|owner| owner.referent.role == Role::Team);
                let is_tally = matches!(sentence.word(at + 1), "point" | "points")
                    && names_period(sentence, at + 2..sentence.len().min(at + 6));
                let is_plain = matches!(sentence.word(at + 2), "in" | "first" | "second" | "third" | "fourth")
                    && sentence.word(at.wrapping_sub(1)) != "by";
                let scored = side.zip(period).filter(|_| is_teams && is_tally && is_plain);
                let points = |side, period: &Period| self.period_points(check, side, &period.quarters);
                let stated = sentence.number(at).map(|number| number.amount);
                // "Held them to 15 points in the third" gives the opponent's.
                let either = scored.and_then(|(side, period)| {
                    points(side.other(), period)
                        .filter(|other| Some(other.0) == stated && sentence.word(at.wrapping_sub(1)) == "to")
                        .or(points(side, period))
                });
                either.map(|(points, path)| (points, path.to_owned(), "the team's score over that period"))
            };
        if let Some((actual, path, what)) = truth {
            check.consume(at..sentence.len().min(at + 2));
            settle_number(check, at, actual, &path, &format!("{what} was {}", show(actual)));
        }
    }
}

fn is_about_rebounds(sentence: &Marked, at: usize) -> bool {
    static BATTLE: Pattern = Pattern::new("battle | edge | advantage");
    let counted = sentence
        .find(sentence.clause(at), &REBOUNDING)
        .filter(|word| sentence.number(word.start.wrapping_sub(1)).is_none() || word.start == at + 2);
    counted.is_some() || sentence.clause_has(at, &BATTLE) && sentence.has(0..at, &REBOUNDING)
}

fn settle_number(check: &mut Check, at: usize, actual: f64, path: &str, truth: &str) {
    let Some(stated) = check.sentence.number(at).map(|number| number.amount) else { return };
    if stated == actual || check.is_within_bound(at, stated, actual) {
        return check.confirm(at..at + 1, path);
    }
    let fault = Fault::numeric(FactCode::ScoreMismatch, path, stated, actual, truth.to_owned());
    check.reject(at..at + 1, fault.fixed_by(check.sentence.span(at..at + 1), Some(check.restyle(at, actual))));
}
