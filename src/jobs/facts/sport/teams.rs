//! The teams of the four leagues, so that slang is understood and a team from another game is noticed.

use crate::jobs::facts::reading::{Form, Names, Referent};
use crate::jobs::facts::record::plain_key;

/// A league's name on a line, then one team a line: city, nickname, other names.
const TEAMS: &str = include_str!("teams.txt");

/// A team of one of the leagues.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Franchise {
    /// "NBA", "NFL", "MLB" or "NHL".
    pub league: &'static str,
    /// Where it plays.
    pub city: &'static str,
    /// Its name without the city.
    pub nickname: &'static str,
    other_names: &'static str,
}

/// Every team, league by league.
pub fn franchises() -> impl Iterator<Item = Franchise> {
    let mut league = "";
    TEAMS.lines().filter_map(move |line| {
        let Some((city, names)) = line.split_once('|') else {
            league = line;
            return None;
        };
        names.split_once('|').map(|(nickname, other_names)| Franchise { league, city, nickname, other_names })
    })
}

impl Franchise {
    /// The team that a record calls `name`, in `league` if that is known.
    pub fn named(name: &str, league: Option<&str>) -> Option<Self> {
        let in_league =
            || franchises().filter(|team| league.is_none_or(|league| league.eq_ignore_ascii_case(team.league)));
        let key = plain_key(name);
        let by_nickname = || in_league().filter(|team| key.ends_with(&plain_key(team.nickname)));
        by_nickname()
            .find(|team| key.starts_with(&plain_key(team.city)))
            .or_else(|| by_nickname().find(|team| league.is_some() || key == plain_key(team.nickname)))
            .or_else(|| {
                in_league().find(|team| league.is_some() && team.other_names.split(',').any(|other| other == name))
            })
    }

    /// Adds every way to write it.
    pub fn add_names(self, names: &mut Names, referent: Referent) {
        let form = if referent.id().is_some() { Form::Full } else { Form::Capitalised };
        names.add(&[self.city, self.nickname].join(" "), referent, Form::Full);
        names.add(self.nickname, referent, form);
        // To a bettor, Vegas is the bookmakers.
        if self.city != "Vegas" {
            names.add(self.city, referent, form);
        }
        for name in self.other_names.split(',') {
            let is_abbreviation = !name.contains(char::is_lowercase);
            names.add(name, referent, if is_abbreviation { Form::Abbreviation } else { Form::Capitalised });
        }
    }
}
