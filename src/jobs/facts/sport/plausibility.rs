//! Figures that the record does not hold, but that no player or team could have.

use super::scope::OTHER_TIME;
use super::stats::{self, POINTS};
use super::subject::owner_at;
use super::{Owner, Sport};
use crate::jobs::facts::{Check, FactCode, Fault, Pattern, patterns, show};

const HIGHEST_BATTING_AVERAGE: f64 = 0.44;

patterns!("phrases/plausibility.txt": AVERAGING, PER_GAME, SHORT_RUN, SEASON, SEVERAL, ONE_GAME, BATTING, SHOOTING);

impl Sport<'_> {
    /// Refuses each figure left over that lies above its ceiling.
    pub(super) fn check_plausibility(&self, check: &mut Check) {
        let sentence = check.sentence;
        for (at, number) in sentence.all().filter_map(|at| Some((at, sentence.number(at).filter(|own| !own.signed)?))) {
            if let Some((ceiling, what)) = self.ceiling(check, at).filter(|&(ceiling, _)| number.amount > ceiling) {
                let truth = format!("more than {} {what} is not believable", show(ceiling));
                check.reject(at..at + 1, Fault::numeric(FactCode::ImplausibleStat, "", number.amount, ceiling, truth));
            }
        }
    }

    fn ceiling(&self, check: &Check, at: usize) -> Option<(f64, String)> {
        let sentence = Some(check.sentence).filter(|_| check.is_open(at))?;
        if sentence.follows(at + 2, &SHOOTING) {
            return Some((100.0, "percent".to_owned()));
        }
        let is_season = sentence.clause_has(at, &SEASON);
        let is_short_run = !is_season && (sentence.clause_has(at, &OTHER_TIME) || sentence.clause_has(at, &SHORT_RUN));
        if sentence.follows(at, &BATTING) && sentence.word(at).contains('.') && sentence.number(at)?.amount < 1.0 {
            return (!is_short_run).then(|| (HIGHEST_BATTING_AVERAGE, "as a batting average".to_owned()));
        }
        let is_bare_average = sentence.follows(at, &AVERAGING) && !sentence.is_content(at + 1) && self.league == "NBA";
        let (stat, end) = stats::named_at(sentence, at + 1).or(is_bare_average.then_some((POINTS, at + 1)))?;
        let is_average = sentence.word(end - 1).ends_with("pg")
            || sentence.starts(end, &PER_GAME)
            || sentence.led_by(at, &AVERAGING);
        let what = format!("{}{}", stat.0, if is_average { " per game" } else { "" });
        if let Some(own) = self.rules.limit(&what) {
            return own.max.map(|max| (max, what));
        }
        let ceilings = stat.ceilings(&self.league)?;
        let [average, game, team, ref season @ ..] = ceilings[..] else { return None };
        let ceiling = match (owner_at(check, at).is_some_and(Owner::is_player), is_average) {
            (true, true) if is_short_run => game,
            (false, true) if is_short_run => (1.5 * team).floor(),
            _ if sentence.clause_has(at, &SEVERAL) => return None,
            (true, true) => average,
            (false, true) => team,
            (true, false) if is_season => *season.first()?,
            (true, false) if sentence.clause_has(at, &ONE_GAME) => game,
            _ => return None,
        };
        Some((ceiling, what))
    }
}
