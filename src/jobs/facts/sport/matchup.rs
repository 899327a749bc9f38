//! Who is playing, where, and which of them is favoured.

use std::ops::Range;

use super::Sport;
use super::game::Side;
use super::market::Market;
use super::scope::{is_guess, names_outsider};
use super::stats::DOUBLE_FIGURES;
use super::subject::{Owner, team_at};
use crate::jobs::facts::check::{Check, json_number, show};
use crate::jobs::facts::reading::{Marked, Pattern, Who};
use crate::jobs::facts::record::ROOT;
use crate::jobs::facts::report::FactCode;

static AT_HOME: Pattern = Pattern::new(
    "at home | back home | (are|is|they're|stay|return|returns) home \
     | (host|hosts|hosting|hosted|welcome|welcomes|welcoming|entertain) \
     | home (favorite|favorites|favourite|favourites|fav|favs|chalk|underdog|underdogs|dog|dogs|win|victory|loss \
     |defeat|game|opener|stand) | (their|its) (home|own) (crowd|fans|floor|court|field|ice|turf|building|arena \
     |stadium) | on home (court|ice|turf|soil) | (have|has|with|hold|holds|get|gets|enjoy|defend|protect) the? home \
     (court|field|ice) | [ (home|h) ]",
);
static ON_THE_ROAD: Pattern = Pattern::new(
    "(on|hit|hits|hitting) the road | away from home | (are|is|they're|play|plays|playing) away \
     | [ (away|a|road) ] | visit | visits | visiting | visited \
     | (travel|travels|traveling|travelling|head|heads|heading|fly|flies|trip) (_)? to the? @team \
     | (come|comes|coming|roll|rolls) (to|into) town | (road|away) (favorite|favorites|favourite|favourites|fav|favs \
     |chalk|underdog|underdogs|dog|dogs|win|victory|loss|defeat|game|test|trip)",
);
/// A fixture: the second team is the host.
static AT_HOST: Pattern = Pattern::new("@team ([ # #? ]|#)? (are|is|play|plays)? (at|@) the? @team");
/// "The home team" is itself a name, so it appears here as a second team.
static LABELLED: Pattern =
    Pattern::new("^ (home|away|road|visitor|@team) : @team | @team (is|are|as|will be) the? @team");
static IN_CITY: Pattern = Pattern::new("(in|into) @team");
static FAITH_IN: Pattern = Pattern::new(
    "(value|faith|confidence|confident|believe|trust|interest|edge|locked|lock|locking|cash|all) (in|into) @team",
);
/// A habit, rather than where this game is.
static HABIT: Pattern = Pattern::new(
    "been | struggle | struggles | struggled | struggling | thrive | thrives | unbeaten | undefeated | winless \
     | unbeatable | record | rarely | never | when | games | (are|is|'s|play|plays|they're) _? (good|great|bad|tough \
     |better|worse|strong|weak|poor|awful |terrible|elite|dominant|different|well|poorly|shaky|solid|dangerous \
     |money) | # # (at home|on the road)",
);
static OPPONENTS: Pattern = Pattern::new(
    "@team ([ # #? ]|#)? (will|are|is|to)? (vs|v|versus|at|@|/|host|hosts|hosting|visit|visits|visiting|face|faces \
     |facing|meet|meets |play|plays|playing|welcome|welcomes|(take|takes|taking) on|(travel|travels|head|heads) to|~ \
     #? ~ (against|over)|defeated|beat) the? (host|visiting)? @team | @team @team \
     | @team and the? @team (square|meet|clash|face|battle|tip|play|collide) | between the? @team and the? @team \
     | (take|back|bet|pick|like|love|hammer|on) :? the? @team $$ | ^ @team (ml|moneyline|to win|to cover)",
);
static FAVOURITE: Pattern =
    Pattern::new("favored | favoured | favorite | favorites | favourite | favourites | favs | faves | chalk");
static UNDERDOG: Pattern =
    Pattern::new("underdog | underdogs | dog | dogs | (getting|catching) the? points | plus money");
static CALLED: Pattern = Pattern::new(
    "(are|is|'s|they're|were|was|as|remain|be|open|opened|enter|@team) not? ~ #? (point|pt)? _? | @team (:|[)",
);
static DOUBLE_DIGITS: Pattern = Pattern::new("double digit (home|road)?");
static TASTE: Pattern = Pattern::new("(my|our|fan|public|crowd|personal|title|championship) _?");

impl Sport<'_> {
    /// Checks what the sentence says of home and away.
    pub(super) fn check_venue(&self, check: &mut Check) {
        let sentence = check.sentence;
        if check.record.field(ROOT, "neutral neutralsite").and_then(|field| field.flag()) == Some(true) {
            return;
        }
        for fixture in sentence.find_all(&AT_HOST) {
            let word = fixture.clone().rfind(|&at| matches!(sentence.word(at), "at" | "@")).unwrap_or(fixture.start);
            self.settle_venue(check, word..word + 1, Owner::named(sentence, fixture.end - 1), Side::Home);
        }
        for (pattern, side) in [(&AT_HOME, Side::Home), (&ON_THE_ROAD, Side::Away)] {
            for phrase in sentence.find_all(pattern) {
                let team = venue_subject(check, &phrase);
                self.settle_venue(check, phrase, team, side);
            }
        }
        for label in sentence.find_all(&LABELLED) {
            let written = sentence.written(label.clone()).to_lowercase();
            let (team, role) = if sentence.name(label.start).is_some() && sentence.word(label.end - 2) != ":" {
                (label.start, label.end - 1)
            } else {
                (label.end - 1, label.start)
            };
            let side = if written.contains("home") || written.contains("host") { Side::Home } else { Side::Away };
            if side == Side::Home || ["away", "road", "visit"].iter().any(|word| written.contains(word)) {
                self.settle_venue(check, role..role + 1, Owner::named(sentence, team), side);
            }
        }
        for place in sentence.find_all(&IN_CITY) {
            let city = place.end - 1;
            let is_city = Owner::named(sentence, city).is_some_and(|team| self.is_city(check, team, city));
            if is_city && sentence.word(place.end) != "'s" && !sentence.follows(place.end, &FAITH_IN) {
                self.settle_venue(check, place, Owner::named(sentence, city), Side::Home);
            }
        }
    }

    fn is_city(&self, check: &Check, team: Owner, at: usize) -> bool {
        let written = check.sentence.written(at..at + 1);
        team.referent
            .id()
            .is_some_and(|team| check.record.name(team).strip_prefix(written).is_some_and(|rest| !rest.is_empty()))
    }

    fn settle_venue(&self, check: &mut Check, phrase: Range<usize>, team: Option<Owner>, claimed: Side) {
        let (sentence, last) = (check.sentence, phrase.end - 1);
        let Some(side) = self.side_of(team) else { return };
        let is_habit =
            sentence.clause_has(last, &HABIT) && !matches!(sentence.word(phrase.end), "tonight" | "today" | "@weekday");
        if self.is_elsewhere(check, last) || is_habit || names_outsider(sentence, last) {
            return;
        }
        let holds = (side == claimed) != sentence.is_negated(phrase.start);
        let [home, away] = Side::BOTH.map(|side| check.record.name(self.game.team(side)));
        let (path, truth) = (&check.record.subjects[self.game.team(Side::Home)].path, format!("{home} host {away}"));
        check.assert(phrase, holds, FactCode::WrongVenue, path, home.into(), truth);
    }

    /// Checks "the favoured Celtics" and "Lakers are underdogs", where no line is given.
    pub(super) fn check_favourite(&self, check: &mut Check) {
        let sentence = check.sentence;
        let Some((favourite, path)) = self.favourite(check) else { return };
        for (pattern, is_favoured) in [(&FAVOURITE, true), (&UNDERDOG, false)] {
            for phrase in sentence.find_all(pattern) {
                let at = phrase.start;
                let is_other = self.is_elsewhere(check, at) || is_guess(sentence, at) || sentence.follows(at, &TASTE);
                let team = match sentence.word(phrase.end) {
                    "@team" => Owner::named(sentence, phrase.end),
                    ":" => Owner::named(sentence, phrase.end + 1),
                    _ => team_at(check, at).filter(|_| sentence.follows(at, &CALLED)),
                };
                let has_line = check.has_fault_near(at);
                if let Some(side) =
                    self.side_of(team).filter(|_| !is_other && !has_line && !sentence.clause_has(at, &HABIT))
                {
                    let holds = (side == favourite) == (is_favoured != sentence.is_negated(at));
                    let name = check.record.name(self.game.team(favourite));
                    self.check_double_digits(check, at);
                    check.assert(
                        phrase,
                        holds,
                        FactCode::WrongSide,
                        &path,
                        name.into(),
                        format!("the favourite is {name}"),
                    );
                }
            }
        }
    }

    /// "A double-digit favourite", where the word for the side is at `at`.
    fn check_double_digits(&self, check: &mut Check, at: usize) {
        let start = check.sentence.match_until(at, &DOUBLE_DIGITS);
        if let Some((start, spread)) = start.zip(self.quote(check, Market::Spread)) {
            let (size, words) = (spread.line.abs(), start..start + 2);
            let truth = format!("the spread is {}", show(size));
            check.assert(
                words,
                size >= DOUBLE_FIGURES,
                FactCode::SpreadMismatch,
                &spread.path,
                json_number(size),
                truth,
            );
        }
    }

    /// The favoured side by the spread or, failing that, the moneylines.
    fn favourite(&self, check: &Check) -> Option<(Side, String)> {
        let by_odds = || {
            let [home, away] = Side::BOTH.map(|side| self.quote(check, Market::Moneyline(side)));
            home.zip(away).map(|(home, away)| (home.line - away.line, home.path))
        };
        let (lean, path) =
            self.quote(check, Market::Spread).map(|spread| (spread.line, spread.path)).or_else(by_odds)?;
        (lean != 0.0).then_some((if lean < 0.0 { Side::Home } else { Side::Away }, path))
    }

    /// Checks that the teams named as playing are the game's own.
    pub(super) fn check_teams(&self, check: &mut Check) {
        let sentence = check.sentence;
        for fixture in sentence.find_all(&OPPONENTS) {
            let teams: Vec<usize> = fixture.clone().filter(|&at| sentence.word(at) == "@team").collect();
            let is_known_opponent =
                teams.iter().filter(|&&at| self.side_of(Owner::named(sentence, at)).is_some()).count() > 1;
            if self.is_elsewhere(check, fixture.end - 1) || self.is_played && !is_known_opponent && !has_score(sentence)
            {
                continue;
            }
            let says_more = sentence
                .clause(fixture.start)
                .any(|at| !fixture.contains(&at) && check.is_open(at) && sentence.is_content(at));
            for at in teams {
                match sentence.name(at).map(|name| name.who) {
                    Some(Who::Outsider) if check.is_open(at) => self.reject_outsider(check, at),
                    Some(Who::Subject(team))
                        if !says_more && !check.has_entry_in(sentence.clause(at).start..fixture.start) =>
                    {
                        check.confirm(at..at + 1, &check.record.subjects[team].path);
                    }
                    _ => {}
                }
            }
        }
    }

    /// Reports that the team named at `at` is not in the game.
    pub(super) fn reject_outsider(&self, check: &mut Check, at: usize) {
        let [home, away] = Side::BOTH.map(|side| check.record.name(self.game.team(side)));
        if check.is_open(at) {
            let truth = format!("the game is {away} at {home}");
            check.assert(at..at + 1, false, FactCode::WrongTeam, "", vec![home, away].into(), truth);
        }
    }
}

fn has_score(sentence: &Marked) -> bool {
    (0..sentence.len()).any(|at| sentence.pair(at).is_some() && sentence.word(at.wrapping_sub(1)) != "[")
}

/// "The host Heat" and "the visiting Magic" describe the team after them; anything else, the team before.
fn venue_subject(check: &Check, phrase: &Range<usize>) -> Option<Owner> {
    static HOSTED_BY: Pattern = Pattern::new("by the? @team");
    let sentence = check.sentence;
    let is_adjective =
        sentence.word(phrase.end) == "@team" && matches!(sentence.word(phrase.start.wrapping_sub(1)), "the" | "");
    if is_adjective {
        return Owner::named(sentence, phrase.end);
    }
    if let Some(end) = sentence.match_from(phrase.end, &HOSTED_BY) {
        return Owner::named(sentence, end - 1);
    }
    // "Visit our site" and "Welcome back" are addressed to the reader.
    let is_verb = phrase.len() == 1;
    team_at(check, phrase.start)
        .filter(|team| !is_verb || team.at.is_some_and(|at| at < phrase.start) || phrase.start > 0)
}
