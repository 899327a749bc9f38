//! Recognises a game by the shape of its record: a home and an away team, flat or nested.

use super::teams::{Franchise, franchises};
use crate::jobs::facts::reading::{Form, Names, Referent, Role, Who};
use crate::jobs::facts::record::{Field, ROOT, Record, plain_key};

/// What may follow "home" or "away" in the key of a team's name.
const TEAM_NAME_KEYS: &str = "team teamname name ";
const ABBREVIATION_KEYS: &str = "abbr abbreviation abbrev teamabbr code tricode";
const CITY_KEYS: &str = "city location market teamcity";
/// A team's final score.
const SCORE_KEYS: &str = "points score pts runs goals finalscore";

/// A team that is not in the game.
pub const OUTSIDER: Referent = Referent { role: Role::Team, who: Who::Outsider };

/// One of a game's two teams.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The hosts.
    Home,
    /// The visitors.
    Away,
}

/// Two teams, and whatever else the record knows of their game.
pub struct Game {
    /// In upper case; empty if unknown.
    pub league: String,
    teams: [usize; 2],
    franchises: [Option<Franchise>; 2],
    /// The side of each subject that is a player.
    players: Vec<Option<Side>>,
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

impl Game {
    /// The game that `record` describes, if it does. Teams given as flat fields are added to it as subjects.
    pub fn recognise(record: &mut Record) -> Option<Self> {
        let teams = [find_team(record, Side::Home)?, find_team(record, Side::Away)?];
        let stated_league = record.field(ROOT, "league leaguename").and_then(|field| field.value.as_str());
        let mut game = Self { league: String::new(), teams, franchises: [None; 2], players: Vec::new() };
        for side in Side::BOTH {
            let city = game.field(record, side, CITY_KEYS).and_then(|field| field.value.as_str()).map(str::to_owned);
            let names = &mut record.subjects[game.team(side)].names;
            if let Some(city) = city.filter(|city| !names[0].starts_with(city.as_str())) {
                names.insert(0, format!("{city} {}", names[0]));
            }
            game.franchises[side as usize] = Franchise::named(&names[0], stated_league);
        }
        let implied_league = game.franchises.iter().flatten().next().map(|team| team.league);
        game.league = stated_league.or(implied_league).unwrap_or_default().to_ascii_uppercase();
        game.players = (0..record.subjects.len()).map(|subject| game.find_players_side(record, subject)).collect();
        Some(game)
    }

    /// A player is listed under a team, under a key such as `homePlayers`, or with a `team` field.
    fn find_players_side(&self, record: &Record, subject: usize) -> Option<Side> {
        let own = &record.subjects[subject];
        let key = plain_key(&own.path);
        let is_listed =
            ["player", "roster", "lineup", "starter", "bench", "leader"].iter().any(|list| key.contains(list));
        let team = record.field(subject, "team teamname teamabbr side").and_then(|field| field.value.as_str());
        Side::BOTH.into_iter().filter(|_| is_listed && !own.names.is_empty()).find(|&side| {
            side.words().iter().any(|word| key.contains(word) || team == Some(word))
                || team.is_some_and(|team| self.is_called(record, side, team))
        })
    }

    /// Whether `name` is a team's name, nickname or abbreviation.
    pub fn is_called(&self, record: &Record, side: Side, name: &str) -> bool {
        let key = plain_key(name);
        let abbreviation = self.field(record, side, ABBREVIATION_KEYS).and_then(|field| field.value.as_str());
        let mut own = record.subjects[self.team(side)].names.iter().map(String::as_str).chain(abbreviation);
        let franchise = self.franchises[side as usize];
        own.any(|own| plain_key(own) == key)
            || franchise.is_some() && franchise == Franchise::named(name, Some(&self.league))
    }

    /// Whether `name` is the full name of either team.
    pub fn has_team(&self, record: &Record, name: &str) -> bool {
        self.teams.iter().any(|&team| record.subjects[team].names.iter().any(|own| own == name))
    }

    /// Adds the names of its teams and players, and of the league's other teams.
    pub fn add_names(&self, record: &Record, names: &mut Names) {
        for side in Side::BOTH {
            let (subject, franchise) = (self.team(side), self.franchises[side as usize]);
            let referent = Referent::subject(Role::Team, subject);
            for name in &record.subjects[subject].names {
                match franchise {
                    Some(_) => names.add(name, referent, Form::Capitalised),
                    None => names.add_with_short_forms(name, referent),
                }
            }
            franchise.into_iter().for_each(|team| team.add_names(names, referent));
            if let Some(abbreviation) =
                self.field(record, side, ABBREVIATION_KEYS).and_then(|field| field.value.as_str())
            {
                names.add(abbreviation, referent, Form::Abbreviation);
            }
            let roles = match side {
                Side::Home => "home team,home side,home squad,the hosts",
                Side::Away => "away team,road team,visiting team,away side,the visitors",
            };
            roles.split(',').for_each(|role| names.add(role, referent, Form::Full));
        }
        let others = franchises().filter(|team| team.league == self.league && !self.franchises.contains(&Some(*team)));
        others.for_each(|team| team.add_names(names, OUTSIDER));
    }

    /// The subject that is the team.
    pub fn team(&self, side: Side) -> usize {
        self.teams[side as usize]
    }

    /// The side that a team or player is on.
    pub fn side_of(&self, referent: Referent) -> Option<Side> {
        let subject = referent.id()?;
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
    pub fn players(&self, side: Side) -> impl Iterator<Item = usize> {
        const LARGEST_SQUAD: usize = 120;
        let listed = self.players.iter().take(LARGEST_SQUAD * 4).enumerate();
        listed.filter(move |(_, own)| **own == Some(side)).map(|(subject, _)| subject)
    }

    /// A team's field, in its own object (`home.points`) or on the game (`homePoints`, `points.home`).
    pub fn field<'a>(&self, record: &'a Record, side: Side, keys: &str) -> Option<&'a Field<'a>> {
        record.field(self.team(side), keys).or_else(|| flat_field(record, side, keys))
    }

    /// A team's final score and its path, once the game has been played.
    pub fn score<'a>(&self, record: &'a Record, side: Side) -> Option<(f64, &'a str)> {
        let status = record.field(ROOT, "status").and_then(|field| field.value.as_str()).map(plain_key);
        let is_unfinished =
            |status: String| ["sched", "pre", "upcoming", "live", "progress"].iter().any(|s| status.contains(s));
        let field = self.field(record, side, SCORE_KEYS).filter(|_| !status.is_some_and(is_unfinished))?;
        Some((field.number()?, &field.path))
    }
}

/// A team's field that is kept on the game itself.
pub fn flat_field<'a>(record: &'a Record, side: Side, keys: &str) -> Option<&'a Field<'a>> {
    keys.split(' ').find_map(|key| record.searched_fields(ROOT).find(|field| side.strip_from(&field.key) == Some(key)))
}

/// A key without the word that gives its side: `homeml` is `ml`.
pub fn without_side(key: &str) -> Option<&str> {
    Side::BOTH.into_iter().find_map(|side| side.strip_from(key))
}

fn find_team(record: &mut Record, side: Side) -> Option<usize> {
    let is_team = |path: &str| {
        let key = plain_key(path.rsplit('/').next().unwrap_or_default());
        side.words().contains(&key.strip_suffix("team").unwrap_or(&key))
    };
    let nested = record.subjects.iter().position(|subject| subject.parent == Some(ROOT) && is_team(&subject.path));
    nested.or_else(|| {
        let field = flat_field(record, side, TEAM_NAME_KEYS)?;
        let name = field.value.as_str().filter(|name| name.contains(char::is_alphabetic))?;
        Some(record.add_subject(field.path.clone(), vec![name.to_owned()], Some(ROOT)))
    })
}
