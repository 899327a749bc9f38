//! Figures that the record does not hold, but that no player or team could have.

use super::Sport;
use super::scope::OTHER_TIME;
use super::stats::{self, POINTS};
use super::subject::owner_at;
use crate::jobs::facts::check::{Check, Fault, show};
use crate::jobs::facts::reading::{Marked, Pattern, Role};
use crate::jobs::facts::report::FactCode;

/// League, statistic, then the most that is believable for a player's average, a player's game and a team's average.
/// Each lies a little above the best of the modern game, so that a record-breaking night is not refused.
const CEILINGS: [(&str, &str, [u16; 3]); 29] = [
    ("NBA", "points", [40, 100, 135]),
    ("NBA", "rebounds", [20, 55, 65]),
    ("NBA", "assists", [15, 32, 36]),
    ("NBA", "steals", [4, 12, 14]),
    ("NBA", "blocks", [6, 18, 11]),
    ("NBA", "turnovers", [7, 15, 25]),
    ("NBA", "minutes", [46, 70, 250]),
    ("NBA", "three-pointers made", [7, 16, 22]),
    ("NFL", "points", [15, 42, 45]),
    ("NFL", "passing yards", [380, 600, 400]),
    ("NFL", "rushing yards", [160, 320, 260]),
    ("NFL", "receiving yards", [150, 350, 400]),
    ("NFL", "yards", [420, 650, 520]),
    ("NFL", "touchdowns", [4, 8, 6]),
    ("NFL", "receptions", [11, 22, 35]),
    ("NFL", "sacks", [2, 8, 6]),
    ("NFL", "interceptions", [3, 8, 3]),
    ("NFL", "tackles", [15, 30, 90]),
    ("MLB", "home runs", [1, 5, 3]),
    ("MLB", "hits", [2, 9, 13]),
    ("MLB", "runs batted in", [2, 13, 8]),
    ("MLB", "runs", [2, 7, 8]),
    ("MLB", "strikeouts", [14, 22, 14]),
    ("NHL", "goals", [2, 7, 6]),
    ("NHL", "assists", [3, 8, 11]),
    ("NHL", "points", [3, 11, 17]),
    ("NHL", "saves", [42, 90, 42]),
    ("NHL", "minutes", [32, 70, 330]),
    ("NHL", "hits", [7, 20, 45]),
];
/// The most that one player could total over a season.
const SEASON_CEILINGS: [(&str, &str, u16); 10] = [
    ("NFL", "passing yards", 6000),
    ("NFL", "rushing yards", 2400),
    ("NFL", "receiving yards", 2200),
    ("NFL", "touchdowns", 62),
    ("NFL", "sacks", 26),
    ("MLB", "home runs", 76),
    ("MLB", "runs batted in", 195),
    ("MLB", "strikeouts", 390),
    ("NHL", "goals", 95),
    ("NHL", "points", 220),
];
const HIGHEST_BATTING_AVERAGE: f64 = 0.44;

static AVERAGING: Pattern = Pattern::new("average | averages | averaged | averaging | avg");
static PER_GAME: Pattern = Pattern::new("(per|a|/) (game|night|contest|outing|start|g)");
static SHORT_RUN: Pattern =
    Pattern::new("this (week|month|series) | against | vs | stretch | span | streak | series | without");
static SEASON: Pattern = Pattern::new("(this|last|the) (season|year)");
static SEVERAL: Pattern = Pattern::new(
    "career | combined | combining | total | games | seasons | duo | trio | bench | and _ _? (are|have|average)",
);
static BATTING: Pattern = Pattern::new("batting (average (of|is)?)? | hitting");
static SHOOTING: Pattern =
    Pattern::new("(shooting|shoots|shot|completing|completes|hitting|converting) _? # (%|percent)");

impl Sport<'_> {
    /// Refuses each figure left over that lies above its ceiling.
    pub(super) fn check_plausibility(&self, check: &mut Check) {
        let sentence = check.sentence;
        for at in 0..sentence.len() {
            let Some(number) = sentence.number(at).filter(|number| check.is_open(at) && !number.signed) else {
                continue;
            };
            if let Some((ceiling, what)) = self.ceiling(check, at).filter(|&(ceiling, _)| number.amount > ceiling) {
                let truth = format!("more than {} {what} is not believable", show(ceiling));
                check.reject(at..at + 1, Fault::numeric(FactCode::ImplausibleStat, "", number.amount, ceiling, truth));
            }
        }
    }

    fn ceiling(&self, check: &Check, at: usize) -> Option<(f64, String)> {
        let sentence = check.sentence;
        if sentence.follows(at + 2, &SHOOTING) {
            return Some((100.0, "percent".to_owned()));
        }
        if sentence.follows(at, &BATTING) && sentence.word(at).contains('.') && sentence.number(at)?.amount < 1.0 {
            return (!is_short_run(sentence, at)).then(|| (HIGHEST_BATTING_AVERAGE, "as a batting average".to_owned()));
        }
        let is_bare_average =
            sentence.follows(at, &AVERAGING) && !sentence.is_content(at + 1) && self.game.league == "NBA";
        let (stat, end) = stats::named_at(sentence, at + 1).or(is_bare_average.then_some((&POINTS, at + 1)))?;
        let is_average = sentence.word(end - 1).ends_with("pg")
            || sentence.starts(end, &PER_GAME)
            || sentence.led_by(at, &AVERAGING);
        let what = format!("{}{}", stat.name, if is_average { " per game" } else { "" });
        if let Some(own) = check.rules.limit(&what) {
            return own.max.map(|max| (max, what));
        }
        let is_player = owner_at(check, at).is_some_and(|owner| owner.referent.role == Role::Person);
        let is_this = |league: &str, name: &str| league == self.game.league && name == stat.name;
        let [average, game, team] = CEILINGS.iter().find(|row| is_this(row.0, row.1))?.2;
        let ceiling = match (is_player, is_average) {
            _ if sentence.clause_has(at, &SEVERAL) && !(is_average && is_short_run(sentence, at)) => return None,
            (true, true) if is_short_run(sentence, at) => game,
            (true, true) => average,
            (false, true) if is_short_run(sentence, at) => team + team / 2,
            (false, true) => team,
            (true, false) if sentence.clause_has(at, &SEASON) => {
                SEASON_CEILINGS.iter().find(|row| is_this(row.0, row.1))?.2
            }
            (true, false) if is_one_game(sentence, at) => game,
            _ => return None,
        };
        Some((ceiling.into(), what))
    }
}

fn is_short_run(sentence: &Marked, at: usize) -> bool {
    !sentence.clause_has(at, &SEASON) && (sentence.clause_has(at, &OTHER_TIME) || sentence.clause_has(at, &SHORT_RUN))
}

fn is_one_game(sentence: &Marked, at: usize) -> bool {
    static ONE_GAME: Pattern = Pattern::new(
        "last (night|game|week|time out|outing) | yesterday | tonight | @weekday | in (one|a single) game",
    );
    sentence.clause_has(at, &ONE_GAME)
}
