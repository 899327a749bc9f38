//! What a box score implies about a player: double-doubles, highs, a place in the line-up, a team.

use std::ops::Range;

use super::Sport;
use super::game::Side;
use super::scope::is_guess;
use super::scores::names_period;
use super::stats::{self, ASSISTS, BLOCKS, DOUBLE_FIGURES, POINTS, REBOUNDS, STEALS, Stat};
use super::subject::{Owner, player_at, team_at};
use crate::jobs::facts::check::{Check, Fault, json_number, show};
use crate::jobs::facts::reading::Pattern;
use crate::jobs::facts::report::FactCode;
use crate::value::Value;

static MULTIPLE_DOUBLE: Pattern = Pattern::new("(double|triple) double");
static NEAR_MISS: Pattern = Pattern::new(
    "shy | short | near | nearly | almost | missed | missing | away | flirted | flirting | close | without",
);
static HIGH: Pattern = Pattern::new("(game|team) (high|best|leading) | led all scorers");
static TOP_SCORER: Pattern = Pattern::new(
    "(led|paced) (the (team|way)|the? @team) in (scoring|points) | (leading|top|high) scorer | high point man",
);
static LED: Pattern = Pattern::new("@person (led|paced) (the way|the team|the? @team) | (led|paced) by @person");
static LED_BENCH: Pattern = Pattern::new("(led|paced) the (bench|second unit|reserves)");
static RESERVE: Pattern = Pattern::new("off the bench | reserve role | (led|paced) the (bench|second unit|reserves)");
static STARTER: Pattern = Pattern::new("(other|only) starter | got the start | in the starting (lineup|five)");
static IN_DOUBLE_FIGURES: Pattern = Pattern::new("(in|reach|reached|into) double (figures|digits)");
static PLAYERS_COUNTED: Pattern =
    Pattern::new("# (different|@team)? (players|@team|scorers) (score|scored|scoring|finish|finished)?");
static RANK: Pattern = Pattern::new("(second|third|fourth) on the team");
static PLAYS_FOR: Pattern = Pattern::new(
    "@team (were|was) (led|paced) by ~ from? @person | @team 's @person \
     | @person (led|paced) (the way for)? the? @team | @person of the @team | @person (was|is) the only other? @team",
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
                let is_doubtful = self.is_elsewhere(check, at) || is_guess(sentence, at) || sentence.is_negated(at);
                let player = player_at(check, phrase.end).filter(|_| !is_doubtful && check.is_open(phrase.end - 1));
                if let Some((player, side)) = player.and_then(|player| player.referent.id()).zip(self.side_of(player)) {
                    rule(self, check, phrase, player, side);
                }
            }
        }
    }

    fn tally(&self, check: &Check, player: usize, stat: &Stat) -> Option<f64> {
        self.figure(check.record, player, stat).map(|(amount, _)| amount)
    }

    /// Those of `rivals` who have more of `stat` than the player, if the record gives the player's.
    fn betters(
        &self,
        check: &Check,
        player: usize,
        stat: &Stat,
        rivals: &mut dyn Iterator<Item = usize>,
    ) -> Option<Vec<usize>> {
        let own = self.tally(check, player, stat)?;
        Some(rivals.filter(|&rival| self.tally(check, rival, stat).is_some_and(|theirs| theirs > own)).collect())
    }

    fn settle_best(
        &self,
        check: &mut Check,
        phrase: Range<usize>,
        player: usize,
        stat: &Stat,
        betters: Option<Vec<usize>>,
    ) {
        let Some(betters) = betters else { return };
        let tally = |player| self.tally(check, player, stat).unwrap_or_default();
        let best = betters.into_iter().max_by(|&a, &b| tally(a).total_cmp(&tally(b))).unwrap_or(player);
        let name = check.record.name(best);
        let truth = format!("{name} had more {}: {}", stat.name, show(tally(best)));
        check.assert(
            phrase,
            best == player,
            FactCode::FalseStatement,
            &check.record.subjects[best].path,
            name.into(),
            truth,
        );
    }

    fn check_multiple_double(&self, check: &mut Check, phrase: Range<usize>, player: usize, _: Side) {
        let tallies = [&POINTS, &REBOUNDS, &ASSISTS, &STEALS, &BLOCKS].map(|stat| self.tally(check, player, stat));
        if tallies[..3].contains(&None) || check.sentence.clause_has(phrase.start, &NEAR_MISS) {
            return;
        }
        let reached = tallies.iter().flatten().filter(|&&tally| tally >= DOUBLE_FIGURES).count();
        let needed = if check.sentence.word(phrase.start) == "triple" { 3 } else { 2 };
        let truth = format!("{} reached double figures in {reached} of the main statistics", check.record.name(player));
        check.assert(
            phrase,
            reached >= needed,
            FactCode::FalseStatement,
            &check.record.subjects[player].path,
            reached.into(),
            truth,
        );
    }

    fn check_high(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let sentence = check.sentence;
        let number = (phrase.end..phrase.end + 2).find(|&at| sentence.number(at).is_some());
        let named = stats::named_at(sentence, number.map_or(phrase.end, |at| at + 1)).map(|(stat, _)| stat);
        let is_high = sentence.starts(phrase.start, &HIGH) && phrase.len() == 2;
        let Some(stat) = (if is_high { named.or(number.map(|_| &POINTS)) } else { Some(&POINTS) }) else { return };
        let is_whole_game = sentence.word(phrase.start) == "game" || sentence.word(phrase.start + 1) == "all";
        let sides = Side::BOTH.into_iter().filter(|&other| is_whole_game || other == side);
        if is_high || !sentence.clause_has(phrase.start, &RESERVE) {
            let betters = self.betters(check, player, stat, &mut sides.flat_map(|side| self.game.players(side)));
            self.settle_best(check, phrase, player, stat, betters);
        }
    }

    /// "Led the way" is loose praise: it is false only of a player who led the team in nothing.
    fn check_led(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let sentence = check.sentence;
        let is_shared = sentence.word(phrase.end) == "and" || sentence.word(phrase.start.wrapping_sub(1)) == "and";
        if is_shared
            || sentence.clause_has(phrase.start, &RESERVE)
            || names_period(sentence, sentence.clause(phrase.start))
        {
            return;
        }
        let betters = |stat| self.betters(check, player, stat, &mut self.game.players(side));
        let stat =
            [&REBOUNDS, &ASSISTS].into_iter().find(|stat| betters(stat).is_some_and(|betters| betters.is_empty()));
        let (verb, stat) = (phrase.start + usize::from(sentence.name(phrase.start).is_some()), stat.unwrap_or(&POINTS));
        let betters = betters(stat);
        self.settle_best(check, verb..verb + 1, player, stat, betters);
    }

    fn check_led_bench(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let started = |player| check.record.field(player, "starter started").and_then(|field| field.flag());
        let mut reserves = self.game.players(side).filter(|&rival| started(rival) == Some(false));
        let betters = self.betters(check, player, &POINTS, &mut reserves).filter(|_| started(player) == Some(false));
        self.settle_best(check, phrase.start..phrase.start + 1, player, &POINTS, betters);
    }

    fn check_role(&self, check: &mut Check, phrase: Range<usize>, player: usize, _: Side) {
        let field = check.record.field(player, "starter started");
        let is_players =
            super::subject::owner_at(check, phrase.start).is_some_and(|owner| owner.referent.id() == Some(player));
        if let Some((field, started)) = field.and_then(|field| Some((field, field.flag()?))).filter(|_| is_players) {
            let holds = started == check.sentence.starts(phrase.start, &STARTER);
            let truth =
                format!("{} {}", check.record.name(player), if started { "started" } else { "came off the bench" });
            check.assert(
                phrase.start + 1..phrase.end,
                holds,
                FactCode::FalseStatement,
                &field.path,
                started.into(),
                truth,
            );
        }
    }

    fn check_double_figures(&self, check: &mut Check, phrase: Range<usize>, player: usize, _: Side) {
        let is_named =
            (check.sentence.clause(phrase.start).start..phrase.start).any(|at| check.sentence.word(at) == "@person");
        let is_other_stat =
            stats::named_at(check.sentence, phrase.end + 1).is_some_and(|(stat, _)| stat.name != POINTS.name);
        if let Some((points, path)) = self.figure(check.record, player, &POINTS).filter(|_| is_named && !is_other_stat)
        {
            let truth = format!("{} had {} points", check.record.name(player), show(points));
            check.assert(phrase, points >= DOUBLE_FIGURES, FactCode::FalseStatement, path, json_number(points), truth);
        }
    }

    fn check_rank(&self, check: &mut Check, phrase: Range<usize>, player: usize, side: Side) {
        let sentence = check.sentence;
        let named = stats::named_at(sentence, phrase.end + 1).filter(|_| sentence.word(phrase.end) == "in");
        let stat = named.map_or(&POINTS, |(stat, _)| stat);
        let Some(Value::Ordinal(claimed)) = sentence.value(phrase.start).map(|mention| &mention.value) else { return };
        let Some(betters) = self.betters(check, player, stat, &mut self.game.players(side)) else { return };
        let level =
            self.game.players(side).filter(|&rival| self.tally(check, rival, stat) == self.tally(check, player, stat));
        let rank = betters.len() + 1;
        let holds = (rank..rank + level.count()).contains(&(*claimed as usize));
        let truth = format!("{} ranked {rank} on the team in {}", check.record.name(player), stat.name);
        check.assert(
            phrase.start..phrase.start + 1,
            holds,
            FactCode::ValueMismatch,
            &check.record.subjects[player].path,
            rank.into(),
            truth,
        );
    }

    /// "Six players in double figures".
    fn check_scorers(&self, check: &mut Check) {
        let sentence = check.sentence;
        for phrase in sentence.find_all(&IN_DOUBLE_FIGURES) {
            let Some(at) = sentence.match_until(phrase.start, &PLAYERS_COUNTED) else { continue };
            let side = self.side_of(team_at(check, phrase.start)).filter(|_| !self.is_elsewhere(check, at));
            let (Some(side), Some(number)) = (side, sentence.number(at)) else { continue };
            let scored =
                |player: &usize| self.tally(check, *player, &POINTS).is_some_and(|points| points >= DOUBLE_FIGURES);
            let (team, count) = (self.game.team(side), self.game.players(side).filter(scored).count() as f64);
            let path = &check.record.subjects[team].path;
            if !self.lists_every_scorer(check.record, side) {
                continue;
            } else if number.amount == count {
                check.confirm(at..at + 1, path);
            } else {
                let truth = format!("{} had {} players in double figures", check.record.name(team), show(count));
                let fault = Fault::numeric(FactCode::ValueMismatch, path, number.amount, count, truth);
                check.reject(at..at + 1, fault.fixed_by(sentence.span(at..at + 1), Some(check.restyle(at, count))));
            }
            check.consume(phrase);
        }
    }

    /// "The Hornets were led by Kawhi Leonard".
    fn check_membership(&self, check: &mut Check) {
        let sentence = check.sentence;
        for phrase in sentence.find_all(&PLAYS_FOR) {
            let [team, player] =
                ["@team", "@person"].map(|class| phrase.clone().find(|&at| sentence.word(at) == class));
            let (Some(team), Some(player)) = (team, player.and_then(|at| Owner::named(sentence, at))) else { continue };
            let (Some(side), Some(player)) = (self.side_of(Some(player)), player.referent.id()) else { continue };
            let Some(claimed) = self.side_of(Owner::named(sentence, team)).filter(|&claimed| claimed != side) else {
                continue;
            };
            let own = check.record.name(self.game.team(claimed.other()));
            let truth = format!("{} plays for {own}", check.record.name(player));
            check.assert(
                team..team + 1,
                false,
                FactCode::WrongTeam,
                &check.record.subjects[player].path,
                own.into(),
                truth,
            );
        }
    }
}
