//! Recognises a game by the shape of its record: a home and an away team, flat or nested.

use super::teams::{self, Franchise};
use super::{Owner, Sport};
use crate::jobs::facts::reading::{Form, Names};
use crate::jobs::facts::{Field, ROOT, Record, Referent, Role};
use crate::text::plain_key;

/// What may follow "home" or "away" in the key of a team's name.
const TEAM_NAME_KEYS: &str = "team teamname name ";
const ABBREVIATION_KEYS: &str = "abbr abbreviation abbrev teamabbr code tricode";
const CITY_KEYS: &str = "city location market teamcity";
/// A team's final score.
const SCORE_KEYS: &str = "points score pts runs goals finalscore";

/// One of a game's two teams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Home,
    Away,
}

impl Side {
    /// Home, then away.
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];

    /// Its opponent.
    pub fn other(self) -> Self {
        if self == Self::Home { Self::Away } else { Self::Home }
    }

    fn strip_from(self, key: &str) -> Option<&str> {
        let key = key.strip_prefix("odds").unwrap_or(key);
        self.words().iter().find_map(|word| key.strip_prefix(word).or(key.strip_suffix(word)))
    }

    /// The words that stand for it in a key.
    fn words(self) -> &'static [&'static str] {
        if self == Self::Home { &["home"] } else { &["away", "visitor", "visiting", "road"] }
    }
}

/// The subjects that are the home and the away team, if `record` is of a game. Flat fields are made subjects.
pub fn find_teams(record: &mut Record) -> Option<[usize; 2]> {
    let teams = [find_team(record, Side::Home)?, find_team(record, Side::Away)?];
    for side in Side::BOTH {
        let city = team_field(record, Some(teams), side, CITY_KEYS).and_then(|field| field.value.as_str());
        let names = &mut record.subjects[teams[side as usize]].names;
        if let Some(city) = city.filter(|city| !names[0].starts_with(city)) {
            names.insert(0, format!("{city} {}", names[0]));
        }
    }
    Some(teams)
}

fn find_team(record: &mut Record, side: Side) -> Option<usize> {
    let is_team = |path: &str| {
        let key = plain_key(path.rsplit('/').next().unwrap_or_default());
        side.words().contains(&key.strip_suffix("team").unwrap_or(&key))
    };
    let nested = record.subjects.iter().position(|subject| subject.parent == Some(ROOT) && is_team(&subject.path));
    nested.or_else(|| {
        let field = team_field(record, None, side, TEAM_NAME_KEYS)?;
        let name = field.value.as_str().filter(|name| name.contains(char::is_alphabetic))?;
        Some(record.add_subject(field.path.clone(), vec![name.to_owned()], Some(ROOT)))
    })
}

/// A team's field, in its own object (`home.points`) or on the game (`homePoints`, `points.home`).
pub fn team_field<'r, 'a>(
    record: &'r Record<'a>,
    teams: Option<[usize; 2]>,
    side: Side,
    keys: &str,
) -> Option<&'r Field<'a>> {
    let flat = |key| record.searched_fields(ROOT).find(|field| side.strip_from(&field.key) == Some(key));
    teams.and_then(|teams| record.field(teams[side as usize], keys)).or_else(|| keys.split(' ').find_map(flat))
}

/// The teams' final scores with their paths.
pub fn scores_in<'a>(record: &'a Record, teams: [usize; 2]) -> [Option<(f64, &'a str)>; 2] {
    let status = record.text(ROOT, "status").map(plain_key).unwrap_or_default();
    let is_unfinished = ["sched", "pre", "upcoming", "live", "progress"].iter().any(|word| status.contains(word));
    Side::BOTH.map(|side| team_field(record, Some(teams), side, SCORE_KEYS).filter(|_| !is_unfinished)?.figure())
}

/// A key without the word that gives its side: `homeml` is `ml`.
pub fn without_side(key: &str) -> Option<&str> {
    Side::BOTH.into_iter().find_map(|side| side.strip_from(key))
}

impl Sport<'_> {
    /// A player is listed under a team, under a key such as `homePlayers`, or with a `team` field.
    pub(super) fn find_players_side(&self, subject: usize) -> Option<Side> {
        let (own, key) = (&self.record.subjects[subject], plain_key(self.record.path(subject)));
        let is_listed = ["player", "roster", "lineup", "starter", "bench", "leader"].iter().any(|it| key.contains(it));
        let team = self.record.text(subject, "team teamname teamabbr side");
        Side::BOTH.into_iter().filter(|_| is_listed && !own.names.is_empty()).find(|&side| {
            side.words().iter().any(|word| key.contains(word) || team == Some(word))
                || team.is_some_and(|team| self.is_called(side, team))
        })
    }

    /// Whether `name` is a team's name, nickname or abbreviation.
    pub(super) fn is_called(&self, side: Side, name: &str) -> bool {
        let (key, franchise) = (plain_key(name), self.franchises[side as usize]);
        self.names(side).iter().map(String::as_str).chain(self.abbreviation(side)).any(|own| plain_key(own) == key)
            || franchise.is_some() && franchise == Franchise::named(name, Some(&self.league))
    }

    /// Whether `name` is the full name of either team.
    pub fn has_team(&self, name: &str) -> bool {
        Side::BOTH.iter().flat_map(|&side| self.names(side)).any(|own| own == name)
    }

    /// Adds the names of its teams, and of the league's others.
    pub fn add_names(&self, names: &mut Names) {
        for side in Side::BOTH {
            let (referent, franchise) =
                (Referent::subject(Role::Team, self.team(side)), self.franchises[side as usize]);
            for name in self.names(side) {
                match franchise {
                    Some(_) => names.add(name, referent, Form::Capitalised),
                    None => names.add_with_short_forms(name, referent),
                }
            }
            franchise.into_iter().for_each(|team| team.add_names(names, referent));
            self.abbreviation(side).into_iter().for_each(|short| names.add(short, referent, Form::Abbreviation));
            let roles = match side {
                Side::Home => "home team,home side,home squad,the hosts",
                Side::Away => "away team,road team,visiting team,away side,the visitors",
            };
            roles.split(',').for_each(|role| names.add(role, referent, Form::Full));
        }
        names.outsiders = teams::names_in(&self.league);
    }

    /// The subject that is the team.
    pub(super) fn team(&self, side: Side) -> usize {
        self.teams[side as usize]
    }

    /// What a team is called in a message.
    pub(super) fn name(&self, side: Side) -> &str {
        self.record.name(self.team(side))
    }

    fn names(&self, side: Side) -> &[String] {
        &self.record.subjects[self.team(side)].names
    }

    fn abbreviation(&self, side: Side) -> Option<&str> {
        self.field(side, ABBREVIATION_KEYS)?.value.as_str()
    }

    /// The side that a team or player is on.
    pub(super) fn side_of(&self, owner: Option<Owner>) -> Option<Side> {
        let subject = owner?.referent.id()?;
        Side::BOTH.into_iter().find(|&side| self.team(side) == subject).or(self.players[subject])
    }

    /// What sort of thing a subject is.
    pub fn role_of(&self, subject: usize) -> Role {
        match self.players[subject] {
            _ if self.teams.contains(&subject) => Role::Team,
            Some(_) => Role::Person,
            None => Role::Thing,
        }
    }

    /// The subjects that are a team's players.
    pub(super) fn players(&self, side: Side) -> impl Iterator<Item = usize> {
        const LARGEST_SQUAD: usize = 120;
        let listed = self.players.iter().take(LARGEST_SQUAD * 4).enumerate();
        listed.filter(move |(_, own)| **own == Some(side)).map(|(subject, _)| subject)
    }

    /// A team's field.
    pub(super) fn field(&self, side: Side, keys: &str) -> Option<&Field<'_>> {
        team_field(self.record, Some(self.teams), side, keys)
    }

    /// A team's final score and its path, once the game has been played.
    pub(super) fn score(&self, side: Side) -> Option<(f64, &str)> {
        self.scores[side as usize]
    }

    /// Whether the record holds the result, so that a text about it is a recap.
    pub(super) fn is_played(&self) -> bool {
        self.score(Side::Home).is_some()
    }
}
