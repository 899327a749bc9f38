//! The teams of the four leagues, so that slang is understood and a team from another game is noticed.

use std::sync::{LazyLock, OnceLock};

use crate::jobs::facts::reading::{Form, Names};
use crate::jobs::facts::{Referent, Role, Who};
use crate::text::plain_key;

pub const LEAGUES: [&str; 4] = ["NBA", "NFL", "MLB", "NHL"];
/// A team that is not in the game.
pub const OUTSIDER: Referent = Referent { role: Role::Team, who: Who::Outsider };

/// A team of one of the leagues.
#[derive(PartialEq)]
pub struct Franchise {
    pub league: &'static str,
    city: &'static str,
    nickname: &'static str,
    /// The plain keys of those two.
    keys: [String; 2],
    other_names: &'static str,
}

/// The file has a league's name on a line, then one team a line: city, nickname, other names.
static FRANCHISES: LazyLock<Vec<Franchise>> = LazyLock::new(|| {
    let (mut league, mut teams) = ("", Vec::new());
    for line in include_str!("teams.txt").lines() {
        match line.splitn(3, '|').collect::<Vec<_>>()[..] {
            [city, nickname, other_names] => {
                teams.push(Franchise { league, city, nickname, keys: [city, nickname].map(plain_key), other_names });
            }
            _ => league = line,
        }
    }
    teams
});

/// The names of all of a league's teams, as those of outsiders.
pub fn names_in(league: &str) -> Option<&'static Names> {
    static NAMES: [OnceLock<Names>; LEAGUES.len()] = [const { OnceLock::new() }; LEAGUES.len()];
    Some(NAMES[LEAGUES.iter().position(|&known| known == league)?].get_or_init(|| {
        let mut names = Names::default();
        FRANCHISES.iter().filter(|team| team.league == league).for_each(|team| team.add_names(&mut names, OUTSIDER));
        names
    }))
}

impl Franchise {
    /// The team that a record calls `name`, in `league` if that is known.
    pub fn named(name: &str, league: Option<&str>) -> Option<&'static Self> {
        let in_league = FRANCHISES.iter().filter(|team| league.is_none_or(|own| own.eq_ignore_ascii_case(team.league)));
        let key = plain_key(name);
        let mut by_nickname = in_league.clone().filter(|team| key.ends_with(&team.keys[1]));
        let in_full = by_nickname.clone().find(|team| key.starts_with(&team.keys[0]));
        let is_other_name = |team: &&Self| league.is_some() && team.other_names.split(',').any(|other| other == name);
        let in_short = in_full.or_else(|| by_nickname.find(|team| league.is_some() || key == team.keys[1]));
        in_short.or_else(|| in_league.clone().find(is_other_name))
    }

    /// Adds every way to write it.
    pub fn add_names(&self, names: &mut Names, referent: Referent) {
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
