//! What a box score implies about a player: double-doubles, highs, a place in the line-up, a team.

use std::ops::Range;

use super::scores::{names_period, settle_number};
use super::stats::{self, ASSISTS, BLOCKS, DOUBLE_FIGURES, POINTS, REBOUNDS, STEALS, Stat};
use super::subject::{owner_at, player_at, team_at};
use super::{Owner, Side, Sport};
use crate::jobs::facts::{Check, FactCode, Fault, Pattern, json_number, patterns, show};
use crate::value::Value;

patterns!("phrases/feats.txt":
    MULTIPLE_DOUBLE, NEAR_MISS, HIGH, TOP_SCORER, LED, LED_BENCH, RESERVE, STARTER, IN_DOUBLE_FIGURES, PLAYERS_COUNTED,
    RANK, PLAYS_FOR
);

impl Sport<'_> {
    /// Checks what the sentence says of players in words rather than figures.
    pub(super) fn check_feats(&self, check: &mut Check) {
        type Rule<'a> = fn(&Sport<'a>, &mut Check, Range<usize>, usize, Side);
        let rules: [(&Pattern, Rule); 9] = [
            (&MULTIPLE_DOUBLE, Self::check_multiple_double),
            (&HIGH, Self::check_high),
            (&TOP_SCORER, Self::check_high),
            (&LED, Self::check_led),
            (&LED_BENCH, Self::check_led_bench),
            (&RESERVE, Self::check_role),
            (&STARTER, Self::check_role),
            (&IN_DOUBLE_FIGURES, Self::check_double_figures),
            (&RANK, Self::check_rank),
        ];
        let sentence = check.sentence;
        self.check_membership(check);
        self.check_scorers(check);
        for (pattern, rule) in rules {
            for phrase in sentence.find_all(pattern) {
                let at = phrase.start;
                let is_doubtful = self.is_aside(sentence, at) || sentence.is_negated(at);
                let player = player_at(check, phrase.end).filter(|_| !is_doubtful && check.is_open(phrase.end - 1));
                if let Some((player, side)) = player.and_then(|player| player.referent.id()).zip(self.side_of(player)) {
                    rule(self, check, phrase, player, side);
                }
            }
        }
    }

    fn tally(&self, player: usize, stat: Stat) -> Option<f64> {
        Some(self.figure(player, stat)?.0)
    }

    fn started(&self, player: usize) -> Option<(bool, &str)> {
        self.record.field(player, "starter started").and_then(|field| Some((field.flag()?, field.path.as_str())))
    }

    /// Whoever of `rivals` has the most of `stat`, or the player if none has more, with that tally.
    fn best(&self, player: usize, stat: Stat, rivals: &mut dyn Iterator<Item = usize>) -> Option<(usize, f64)> {
        let own = self.tally(player, stat)?;
        let betters = rivals.filter_map(|rival| Some((rival, self.tally(rival, stat).filter(|&theirs| theirs > own)?)));
        betters.max_by(|a, b| a.1.total_cmp(&b.1)).or(Some((player, own)))
    }

    fn settle_best(&self, check: &mut Check, phrase: Range<usize>, player: usize, stat: Stat, rivals: Vec<usize>) {
        let Some((best, tally)) = self.best(player, stat, &mut rivals.into_iter()) else { return };
        let name = self.record.name(best);
        let truth = format!("{name} had more {}: {}", stat.0, show(tally));
        check.assert(phrase, best == player, Fault::untrue(self.record.path(best), name.into(), truth));
    }

    fn check_multiple_double(&self, check: &mut Check, phrase: Range<usize>, player: usize, _: Side) {
        let tallies = [POINTS, REBOUNDS, ASSISTS, STEALS, BLOCKS].map(|stat| self.tally(player, stat));
        if tallies[..3].contains(&None) || check.sentence.clause_has(phrase.start, &NEAR_MISS) {
            return;
        }
        let reached = tallies.iter().flatten().filter(|&&tally| tally >= DOUBLE_FIGURES).count();
        let needed = if check.sentence.word(phrase.start) == "triple" { 3 } else { 2 };
        let truth = format!("{} reached double figures in {reached} of the main statistics", self.record.name(player));
        check.assert(phrase, reached >= needed, Fault::untrue(self.record.path(player), reached.into(), truth));
    }

    fn check_high(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let sentence = check.sentence;
        let stat = if sentence.starts(phrase.start, &HIGH) && phrase.len() == 2 {
            let number = (phrase.end..phrase.end + 2).find(|&at| sentence.number(at).is_some());
            let named = stats::named_at(sentence, number.map_or(phrase.end, |at| at + 1));
            named.map(|(stat, _)| stat).or(number.map(|_| POINTS))
        } else {
            (!sentence.clause_has(phrase.start, &RESERVE)).then_some(POINTS)
        };
        let is_whole_game = sentence.word(phrase.start) == "game" || sentence.word(phrase.start + 1) == "all";
        let sides = Side::BOTH.into_iter().filter(|&other| is_whole_game || other == side);
        if let Some(stat) = stat {
            self.settle_best(check, phrase, player, stat, sides.flat_map(|side| self.players(side)).collect());
        }
    }

    /// "Led the way" is loose praise: it is false only of a player who led the team in nothing.
    fn check_led(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let (sentence, at) = (check.sentence, phrase.start);
        let is_shared = sentence.word(phrase.end) == "and" || sentence.before(at) == "and";
        if is_shared || sentence.clause_has(at, &RESERVE) || names_period(sentence, sentence.clause(at)) {
            return;
        }
        let leads = |stat: &Stat| self.best(player, *stat, &mut self.players(side)).is_some_and(|it| it.0 == player);
        let stat = [REBOUNDS, ASSISTS].into_iter().find(leads).unwrap_or(POINTS);
        let verb = at + usize::from(sentence.name(at).is_some());
        self.settle_best(check, verb..verb + 1, player, stat, self.players(side).collect());
    }

    fn check_led_bench(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let is_reserve = |player: &usize| matches!(self.started(*player), Some((false, _)));
        if is_reserve(&player) {
            let reserves = self.players(side).filter(is_reserve).collect();
            self.settle_best(check, phrase.start..phrase.start + 1, player, POINTS, reserves);
        }
    }

    fn check_role(&self, check: &mut Check, phrase: Range<usize>, player: usize, _: Side) {
        let is_players = owner_at(check, phrase.start).is_some_and(|owner| owner.referent.id() == Some(player));
        let Some((started, path)) = self.started(player).filter(|_| is_players) else { return };
        let truth = format!("{} {}", self.record.name(player), if started { "started" } else { "came off the bench" });
        let holds = started == check.sentence.starts(phrase.start, &STARTER);
        check.assert(phrase.start + 1..phrase.end, holds, Fault::untrue(path, started.into(), truth));
    }

    fn check_double_figures(&self, check: &mut Check, phrase: Range<usize>, player: usize, _: Side) {
        let sentence = check.sentence;
        let is_named = sentence.first(sentence.clause(phrase.start).start..phrase.start, "@person").is_some();
        let is_scoring = stats::named_at(sentence, phrase.end + 1).is_none_or(|(stat, _)| stat == POINTS);
        let Some((points, path)) = self.figure(player, POINTS).filter(|_| is_named && is_scoring) else { return };
        let truth = format!("{} had {} points", self.record.name(player), show(points));
        check.assert(phrase, points >= DOUBLE_FIGURES, Fault::untrue(path, json_number(points), truth));
    }

    fn check_rank(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let (sentence, at) = (check.sentence, phrase.start);
        let named = stats::named_at(sentence, phrase.end + 1).filter(|_| sentence.word(phrase.end) == "in");
        let stat = named.map_or(POINTS, |(stat, _)| stat);
        let Some(Value::Ordinal(claimed)) = sentence.value(at).map(|mention| &mention.value) else { return };
        let Some(own) = self.tally(player, stat) else { return };
        let tallies = || self.players(side).filter_map(|rival| self.tally(rival, stat));
        let (rank, last) = (tallies().filter(|&it| it > own).count() + 1, tallies().filter(|&it| it >= own).count());
        let truth = format!("{} ranked {rank} on the team in {}", self.record.name(player), stat.0);
        let fault = Fault::new(FactCode::ValueMismatch, self.record.path(player), rank.into(), truth);
        check.assert(at..at + 1, (rank..=last).contains(&(*claimed as usize)), fault);
    }

    /// "Six players in double figures".
    fn check_scorers(&self, check: &mut Check) {
        let sentence = check.sentence;
        for phrase in sentence.find_all(&IN_DOUBLE_FIGURES) {
            let Some(at) = sentence.match_until(phrase.start, &PLAYERS_COUNTED) else { continue };
            let side = self.side_of(team_at(check, phrase.start)).filter(|_| !self.is_elsewhere(sentence, at));
            let Some(side) = side.filter(|&side| self.lists_every_scorer(side)) else { continue };
            let count = self.players(side).filter(|&it| self.tally(it, POINTS) >= Some(DOUBLE_FIGURES)).count();
            let truth = format!("{} had {count} players in double figures", self.name(side));
            settle_number(
                check,
                at,
                FactCode::ValueMismatch,
                (count as f64, self.record.path(self.team(side))),
                &truth,
            );
            check.consume(phrase);
        }
    }

    /// "The Hornets were led by Kawhi Leonard".
    fn check_membership(&self, check: &mut Check) {
        let sentence = check.sentence;
        for phrase in sentence.find_all(&PLAYS_FOR) {
            let names = ["@team", "@person"].map(|class| sentence.first(phrase.clone(), class));
            if let [Some(claimed), Some(side)] = names.map(|at| self.side_of(Owner::named(sentence, at?)))
                && let (Some(team), Some(player)) = (names[0], names[1].and_then(|at| sentence.subject(at)))
                && claimed != side
            {
                let truth = format!("{} plays for {}", self.record.name(player), self.name(side));
                let fault = Fault::new(FactCode::WrongTeam, self.record.path(player), self.name(side).into(), truth);
                check.reject(team..team + 1, fault);
            }
        }
    }
}
