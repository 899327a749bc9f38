//! What a final score implies: who won, who covered, and whether the game went over.

use super::scope::names_outsider;
use super::subject::team_at;
use super::{Market, Side, Sport};
use crate::jobs::facts::{Check, Fault, Pattern, json_number, patterns, show};

patterns!("phrases/result.txt":
    pub WINS, pub LOSES, pub CONTEST, STREAK, COVERED, WENT_OVER, STAYED_UNDER, IN_OVERTIME
);

impl Sport<'_> {
    /// Checks what the sentence says of the outcome, once there is one.
    pub(super) fn check_result(&self, check: &mut Check) {
        let [Some((home, path)), Some((away, _))] = Side::BOTH.map(|side| self.score(side)) else { return };
        self.check_winner(check, [home, away], path);
        let sentence = check.sentence;
        let mut settle = |pattern, holds: &dyn Fn(&Check, usize) -> Option<bool>, truth: &str| {
            for phrase in sentence.find_all(pattern).into_iter().filter(|run| !self.is_aside(sentence, run.start)) {
                let Some(holds) = holds(check, phrase.start) else { continue };
                let truth = format!("{truth}, {}-{}", show(home), show(away));
                check.assert(phrase, holds, Fault::untrue(path, [home, away].map(json_number).into(), truth));
            }
        };
        let [spread, total] = [Market::Spread, Market::Total].map(|market| Some(self.quote(market)?.line));
        let covered = |check: &Check, at| {
            let sign = if self.side_of(team_at(check, at))? == Side::Home { 1.0 } else { -1.0 };
            Some((sign * (home - away + spread?) > 0.0) == (sentence.word(at) == "covered" && !sentence.is_negated(at)))
        };
        let in_overtime = |_: &Check, _| {
            let [home, away] = Side::BOTH.map(|side| self.period_points(side, &(0..4)));
            Some(home?.0 == away?.0).filter(|_| matches!(self.league.as_str(), "NBA" | "NFL"))
        };
        settle(&COVERED, &covered, "the spread and the final score say otherwise");
        settle(&WENT_OVER, &|_, _| Some(home + away > total?), "the game did not go over");
        settle(&STAYED_UNDER, &|_, _| Some(home + away < total?), "the game did not stay under");
        settle(&IN_OVERTIME, &in_overtime, "the game ended in regulation");
    }

    fn check_winner(&self, check: &mut Check, [home, away]: [f64; 2], path: &str) {
        let (sentence, winner) = (check.sentence, if home > away { Side::Home } else { Side::Away });
        let fault = |truth| Fault::untrue(path, self.name(winner).into(), truth);
        for streak in sentence.find_all(&STREAK).into_iter().filter(|_| home != away) {
            let verb = streak.start + 1 + usize::from(sentence.word(streak.start + 1) == "now");
            let side = self.side_of(team_at(check, streak.start));
            if side.is_some_and(|side| (side == winner) != (sentence.word(verb) == "won")) {
                check.reject(verb..streak.end, fault(format!("{} won this game", self.name(winner))));
            }
        }
        let (mut wins, losses) = (sentence.find_all(&WINS), sentence.find_all(&LOSES));
        wins.retain(|verb| !losses.iter().any(|loss| loss.contains(&verb.start)));
        for verb in wins.iter().chain(&losses) {
            let (at, next) = (verb.start, sentence.word(verb.end));
            let has_object =
                sentence.starts(verb.end, &CONTEST) || sentence.is_content(verb.end) || matches!(next, "that" | "a");
            let is_minor = has_object && verb.len() == 1 && !matches!(next, "host" | "visiting");
            let is_other = is_minor || self.is_aside(sentence, at) || names_outsider(sentence, at);
            let team = team_at(check, at).filter(|team| !is_other && team.at.is_some_and(|name| name < at));
            let Some(side) = self.side_of(team) else { continue };
            let holds = home != away && ((side == winner) == wins.contains(verb)) != sentence.is_negated(at);
            let [hosts, visitors] = Side::BOTH.map(|side| self.name(side));
            let truth = format!("the final score was {hosts} {}, {visitors} {}", show(home), show(away));
            check.assert(at..at + 1, holds, fault(truth));
        }
    }
}
