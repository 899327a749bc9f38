//! Who is playing, where, and which of them is favoured.

use std::ops::Range;

use super::scope::names_outsider;
use super::stats::DOUBLE_FIGURES;
use super::subject::team_at;
use super::{Market, Owner, Side, Sport};
use crate::jobs::facts::{Check, FactCode, Fault, Pattern, ROOT, Who, json_number, show};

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
            if self.is_elsewhere(sentence, fixture.end - 1) || self.is_played && !has_both && !has_score() {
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
    static HOSTED_BY: Pattern = Pattern::new("by the? @team");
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
