//! Who is playing, where, and which of them is favoured.

use std::ops::Range;

use super::scope::names_outsider;
use super::stats::DOUBLE_FIGURES;
use super::subject::team_at;
use super::{Market, Owner, Side, Sport};
use crate::jobs::facts::{Check, FactCode, Fault, Pattern, ROOT, Who, json_number, patterns, show};

patterns!("phrases/matchup.txt":
    AT_HOME, ON_THE_ROAD, AT_HOST, LABELLED, IN_CITY, FAITH_IN, HABIT, OPPONENTS, FAVOURITE, UNDERDOG, CALLED,
    DOUBLE_DIGITS, TASTE, HOSTED_BY
);

impl Sport<'_> {
    /// Checks what the sentence says of home and away.
    pub(super) fn check_venue(&self, check: &mut Check) {
        let sentence = check.sentence;
        if self.record.field(ROOT, "neutral neutralsite").and_then(|field| field.flag()) == Some(true) {
            return;
        }
        for fixture in sentence.find_all(&AT_HOST) {
            let word = fixture.clone().rfind(|&at| matches!(sentence.word(at), "at" | "@")).unwrap_or(fixture.start);
            self.settle_venue(check, word..word + 1, Owner::named(sentence, fixture.end - 1), Side::Home);
        }
        for (pattern, side) in [(&AT_HOME, Side::Home), (&ON_THE_ROAD, Side::Away)] {
            for phrase in sentence.find_all(pattern) {
                self.settle_venue(check, phrase.clone(), venue_subject(check, &phrase), side);
            }
        }
        for label in sentence.find_all(&LABELLED) {
            let written = sentence.written(label.clone()).to_lowercase();
            let is_team_first = sentence.name(label.start).is_some() && sentence.word(label.end - 2) != ":";
            let (team, role) = if is_team_first { (label.start, label.end - 1) } else { (label.end - 1, label.start) };
            let side = if written.contains("home") || written.contains("host") { Side::Home } else { Side::Away };
            if side == Side::Home || ["away", "road", "visit"].iter().any(|word| written.contains(word)) {
                self.settle_venue(check, role..role + 1, Owner::named(sentence, team), side);
            }
        }
        for place in sentence.find_all(&IN_CITY) {
            let city = place.end - 1;
            let rest = |team| self.record.name(team).strip_prefix(sentence.written(city..city + 1));
            let is_city = sentence.subject(city).and_then(rest).is_some_and(|rest| !rest.is_empty());
            if is_city && sentence.word(place.end) != "'s" && !sentence.follows(place.end, &FAITH_IN) {
                self.settle_venue(check, place, Owner::named(sentence, city), Side::Home);
            }
        }
    }

    fn settle_venue(&self, check: &mut Check, phrase: Range<usize>, team: Option<Owner>, claimed: Side) {
        let (sentence, last) = (check.sentence, phrase.end - 1);
        let Some(side) = self.side_of(team) else { return };
        let is_habit =
            sentence.clause_has(last, &HABIT) && !matches!(sentence.word(phrase.end), "tonight" | "today" | "@weekday");
        if self.is_elsewhere(sentence, last) || is_habit || names_outsider(sentence, last) {
            return;
        }
        let holds = (side == claimed) != sentence.is_negated(phrase.start);
        let [home, away] = Side::BOTH.map(|side| self.name(side));
        let (path, truth) = (self.record.path(self.team(Side::Home)), format!("{home} host {away}"));
        check.assert(phrase, holds, Fault::new(FactCode::WrongVenue, path, home.into(), truth));
    }

    /// Checks "the favoured Celtics" and "Lakers are underdogs" by the spread or, failing that, the moneylines.
    pub(super) fn check_favourite(&self, check: &mut Check) {
        let (sentence, [spread, _, home, away]) = (check.sentence, Market::ALL.map(|market| self.quote(market)));
        let lean =
            spread.map(|spread| (spread.line, &spread.path)).or_else(|| Some((home?.line - away?.line, &home?.path)));
        let Some((lean, path)) = lean.filter(|&(lean, _)| lean != 0.0) else { return };
        let favourite = if lean < 0.0 { Side::Home } else { Side::Away };
        for (pattern, is_favoured) in [(&FAVOURITE, true), (&UNDERDOG, false)] {
            for phrase in sentence.find_all(pattern) {
                let at = phrase.start;
                let is_other =
                    self.is_aside(sentence, at) || sentence.follows(at, &TASTE) || sentence.clause_has(at, &HABIT);
                let team = match sentence.word(phrase.end) {
                    "@team" => Owner::named(sentence, phrase.end),
                    ":" => Owner::named(sentence, phrase.end + 1),
                    _ => team_at(check, at).filter(|_| sentence.follows(at, &CALLED)),
                };
                let has_wrong_line = check.entries_in(at..at + 1).any(|entry| entry.fault().is_some());
                let Some(side) = self.side_of(team).filter(|_| !is_other && !has_wrong_line) else { continue };
                if let Some(start) = sentence.match_until(at, &DOUBLE_DIGITS).filter(|_| spread.is_some()) {
                    let truth = format!("the spread is {}", show(lean.abs()));
                    let fault = Fault::new(FactCode::SpreadMismatch, path, json_number(lean.abs()), truth);
                    check.assert(start..start + 2, lean.abs() >= DOUBLE_FIGURES, fault);
                }
                let name = self.name(favourite);
                let fault = Fault::new(FactCode::WrongSide, path, name.into(), format!("the favourite is {name}"));
                check.assert(phrase, (side == favourite) == (is_favoured != sentence.is_negated(at)), fault);
            }
        }
    }

    /// Checks that the teams named as playing are the game's own.
    pub(super) fn check_teams(&self, check: &mut Check) {
        let sentence = check.sentence;
        let has_score = || sentence.all().any(|at| sentence.pair(at).is_some() && sentence.before(at) != "[");
        for fixture in sentence.find_all(&OPPONENTS) {
            let teams = fixture.clone().filter(|&at| sentence.word(at) == "@team");
            let has_both = teams.clone().filter_map(|at| sentence.subject(at)).count() > 1;
            if self.is_elsewhere(sentence, fixture.end - 1) || self.is_played() && !has_both && !has_score() {
                continue;
            }
            let is_more = |at| !fixture.contains(&at) && check.is_open(at) && sentence.is_content(at);
            let says_more = sentence.clause(fixture.start).any(is_more);
            for at in teams {
                let is_plain = !says_more && !check.has_entry_in(sentence.clause(at).start..fixture.start);
                match sentence.name(at).map(|name| name.who) {
                    Some(Who::Outsider) => self.reject_outsider(check, at),
                    Some(Who::Subject(team)) if is_plain => check.confirm(at..at + 1, self.record.path(team)),
                    _ => {}
                }
            }
        }
    }

    /// Reports that the team named at `at` is not in the game.
    pub(super) fn reject_outsider(&self, check: &mut Check, at: usize) {
        let [home, away] = Side::BOTH.map(|side| self.name(side));
        if check.is_open(at) {
            let truth = format!("the game is {away} at {home}");
            check.reject(at..at + 1, Fault::new(FactCode::WrongTeam, "", vec![home, away].into(), truth));
        }
    }
}

/// "The host Heat" and "the visiting Magic" describe the team after them; anything else, the team before.
fn venue_subject(check: &Check, phrase: &Range<usize>) -> Option<Owner> {
    let sentence = check.sentence;
    if sentence.word(phrase.end) == "@team" && matches!(sentence.before(phrase.start), "the" | "") {
        return Owner::named(sentence, phrase.end);
    }
    if let Some(end) = sentence.match_from(phrase.end, &HOSTED_BY) {
        return Owner::named(sentence, end - 1);
    }
    // "Visit our site" and "Welcome back" are addressed to the reader.
    team_at(check, phrase.start).filter(|_| *phrase != (0..1))
}
