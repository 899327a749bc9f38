//! What a final score implies: who won, who covered, and whether the game went over.

use super::Sport;
use super::game::Side;
use super::market::Market;
use super::scope::{is_guess, names_outsider};
use super::subject::team_at;
use crate::jobs::facts::check::{Check, json_number, show};
use crate::jobs::facts::reading::{Marked, Pattern};
use crate::jobs::facts::report::FactCode;

/// Words that say the subject won.
pub static WINS: Pattern = Pattern::new(
    "defeated | defeats | defeat | beat | beats | edged | edges | topped | tops | downed | routed | outlasted \
     | crushed | stunned | upset | (held|holds|hold) off | (blew|blow|blows) out | (knocked|knocks) off \
     | (took|takes) down | (cruised|rolled|got|slipped|rallied) past | won | (win|victory) (over|against) | prevailed",
);
/// Words that say it lost.
pub static LOSES: Pattern = Pattern::new(
    "lost | (fell|falls|fall|loss|lose|loses) (# #)? to the? @team | (were|was) (beaten|defeated|routed|edged) by",
);
/// Something other than the game that can be won.
pub static CONTEST: Pattern =
    Pattern::new("the? _? (battle|tip|quarter|half|period|challenge|lead|ball) | # (of|straight|in) | @person");
/// A run of results that ends with this game.
static STREAK: Pattern = Pattern::new("(has|have|they've) now? (won|lost) # (straight|consecutive|in a row)");
static COVERED: Pattern = Pattern::new("covered | (failed to|didn't|did not) cover");
static WENT_OVER: Pattern = Pattern::new("over #? (hit|cashed) | (went|sailed|flew) over ($$|#|the total)");
static STAYED_UNDER: Pattern = Pattern::new("under #? (hit|cashed) | (went|stayed|fell) under ($$|#|the total)");
static IN_OVERTIME: Pattern = Pattern::new("in (overtime|ot) | (overtime|ot) (win|victory|loss|thriller)");

impl Sport<'_> {
    /// Checks what the sentence says of the outcome, once there is one.
    pub(super) fn check_result(&self, check: &mut Check) {
        let [Some((home, path)), Some((away, _))] = Side::BOTH.map(|side| self.game.score(check.record, side)) else {
            return;
        };
        self.check_winner(check);
        let sentence = check.sentence;
        let settle = |check: &mut Check, pattern, holds: &dyn Fn(&Check, usize) -> Option<bool>, truth: &str| {
            for phrase in sentence.find_all(pattern) {
                let is_this_game = !self.is_elsewhere(check, phrase.start) && !is_guess(sentence, phrase.start);
                if let Some(holds) = holds(check, phrase.start).filter(|_| is_this_game) {
                    let truth = format!("{truth}, {}-{}", show(home), show(away));
                    check.assert(
                        phrase,
                        holds,
                        FactCode::FalseStatement,
                        path,
                        vec![json_number(home), json_number(away)].into(),
                        truth,
                    );
                }
            }
        };
        let [spread, total] =
            [Market::Spread, Market::Total].map(|market| self.quote(check, market).map(|quote| quote.line));
        let covered = |check: &Check, at| {
            let margin =
                (home - away + spread?) * if self.side_of(team_at(check, at))? == Side::Home { 1.0 } else { -1.0 };
            Some((margin > 0.0) == (sentence.word(at) == "covered" && !sentence.is_negated(at)))
        };
        let regulation = Side::BOTH.map(|side| self.period_points(check, side, &(0..4)).map(|(points, _)| points));
        let in_overtime = |_: &Check, _| {
            Some(regulation[0]? == regulation[1]?).filter(|_| matches!(self.game.league.as_str(), "NBA" | "NFL"))
        };
        settle(check, &COVERED, &covered, "the spread and the final score say otherwise");
        settle(check, &WENT_OVER, &|_, _| Some(home + away > total?), "the game did not go over");
        settle(check, &STAYED_UNDER, &|_, _| Some(home + away < total?), "the game did not stay under");
        settle(check, &IN_OVERTIME, &in_overtime, "the game ended in regulation");
    }

    fn check_winner(&self, check: &mut Check) {
        let sentence = check.sentence;
        let [Some((home, path)), Some((away, _))] = Side::BOTH.map(|side| self.game.score(check.record, side)) else {
            return;
        };
        let winner = if home > away { Side::Home } else { Side::Away };
        for streak in sentence.find_all(&STREAK) {
            let (verb, team) = (
                streak.start + usize::from(sentence.word(streak.start + 1) == "now") + 1,
                team_at(check, streak.start),
            );
            if self.side_of(team).is_some_and(|side| home != away && (side == winner) != (sentence.word(verb) == "won"))
            {
                let name = self.name(check, winner);
                check.assert(
                    verb..streak.end,
                    false,
                    FactCode::FalseStatement,
                    path,
                    name.into(),
                    format!("{name} won this game"),
                );
            }
        }
        let losses = sentence.find_all(&LOSES);
        let wins =
            sentence.find_all(&WINS).into_iter().filter(|verb| !losses.iter().any(|loss| loss.contains(&verb.start)));
        for (verb, says_won) in wins.map(|verb| (verb, true)).chain(losses.iter().map(|verb| (verb.clone(), false))) {
            let at = verb.start;
            let is_other = self.is_elsewhere(check, at) || names_outsider(sentence, at) || is_guess(sentence, at);
            let is_minor = sentence.starts(verb.end, &CONTEST)
                || sentence.is_content(verb.end)
                || matches!(sentence.word(verb.end), "that" | "a");
            let team = team_at(check, at).filter(|team| team.at.is_some_and(|name| name < at));
            if let Some(side) = self
                .side_of(team)
                .filter(|_| !(is_other || is_minor && verb.len() == 1 && !is_venue_word(sentence, verb.end)))
            {
                let holds = home != away && ((side == winner) == says_won) != sentence.is_negated(at);
                let truth = format!(
                    "the final score was {} {}, {} {}",
                    self.name(check, Side::Home),
                    show(home),
                    self.name(check, Side::Away),
                    show(away)
                );
                check.assert(at..at + 1, holds, FactCode::FalseStatement, path, self.name(check, winner).into(), truth);
            }
        }
    }
}

fn is_venue_word(sentence: &Marked, at: usize) -> bool {
    matches!(sentence.word(at), "host" | "visiting")
}
