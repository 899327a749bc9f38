//! The statistics of a box score: how a text names them, and how a record does.

use std::sync::LazyLock;

use super::{Side, Sport};
use crate::jobs::facts::{Marked, Pattern};

/// The least number with two digits.
pub const DOUBLE_FIGURES: f64 = 10.0;

/// Something that is counted, by its name in `stats.txt` and in messages.
#[derive(Clone, Copy, PartialEq)]
pub struct Stat(pub &'static str);

/// A kind of shot, which is made, attempted and has a percentage.
pub struct Shot {
    pub made: Stat,
    pub attempted: Stat,
    pub percentage: Stat,
    /// The words for it after a figure.
    pub words: Pattern,
}

pub const POINTS: Stat = Stat("points");
pub const REBOUNDS: Stat = Stat("rebounds");
pub const ASSISTS: Stat = Stat("assists");
pub const STEALS: Stat = Stat("steals");
pub const BLOCKS: Stat = Stat("blocks");
pub const TURNOVERS: Stat = Stat("turnovers");
pub const MINUTES: Stat = Stat("minutes");

pub static THREES: Shot = Shot {
    made: Stat("three-pointers made"),
    attempted: Stat("three-pointers attempted"),
    percentage: Stat("percent on three-pointers"),
    words: Pattern::new(
        "(three|3) (point|pointers|pointer|pt|pts|p|s|fg) | from (three|3) | threes | triples | deep \
         | downtown | distance | arc | long (range|distance) | perimeter",
    ),
};
static FREE_THROWS: Shot = Shot {
    made: Stat("free throws made"),
    attempted: Stat("free throws attempted"),
    percentage: Stat("percent on free throws"),
    words: Pattern::new("ft | fts | free (throw|throws) | stripe | (the|foul) line | foul shots"),
};
pub static FIELD_GOALS: Shot = Shot {
    made: Stat("field goals made"),
    attempted: Stat("field goals attempted"),
    percentage: Stat("percent from the field"),
    words: Pattern::new("fg | fgs | field | floor | shooting | shots | overall"),
};
/// Threes come first, as "three-point shooting" also holds the word for field goals.
pub static SHOTS: [&Shot; 3] = [&THREES, &FREE_THROWS, &FIELD_GOALS];

/// Each statistic with its keys, its words and all its lines.
static TABLE: LazyLock<Vec<(Stat, &str, Pattern, &str)>> = LazyLock::new(|| {
    let row = |block: &'static str| {
        let words = Pattern::new(entry(block, "words").unwrap_or_default());
        Some((Stat(block.lines().next()?), entry(block, "keys")?, words, block))
    };
    include_str!("stats.txt").split("\nname: ").filter_map(row).collect()
});

fn entry(block: &'static str, label: &str) -> Option<&'static str> {
    block.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(": "))
}

impl Stat {
    /// The keys that a record may hold it under.
    pub fn keys(self) -> &'static str {
        TABLE.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    /// The most that is believable in a league: a player's average and game, a team's average, a player's season.
    pub fn ceilings(self, league: &str) -> Option<Vec<f64>> {
        entry(TABLE.iter().find(|row| row.0 == self)?.3, league)?.split(' ').map(|most| most.parse().ok()).collect()
    }
}

/// The keys of every statistic.
pub fn all_keys() -> impl Iterator<Item = &'static str> {
    TABLE.iter().map(|row| row.1)
}

/// The statistic that the words from `at` name, and where they end.
pub fn named_at(sentence: &Marked, at: usize) -> Option<(Stat, usize)> {
    let named = TABLE.iter().filter_map(|(stat, _, words, _)| Some((*stat, sentence.match_from(at, words)?)));
    named.filter(|&(_, end)| end > at).max_by_key(|&(_, end)| end)
}

impl Sport<'_> {
    /// A player's or team's figure, and its path. A team's is its players' sum if the record lists them all.
    pub(super) fn figure(&self, subject: usize, stat: Stat) -> Option<(f64, &str)> {
        self.stored_figure(subject, stat).or_else(|| {
            let shot = SHOTS.iter().find(|shot| shot.percentage == stat)?;
            let ((made, path), (attempted, _)) =
                (self.stored_figure(subject, shot.made)?, self.stored_figure(subject, shot.attempted)?);
            (attempted > 0.0).then(|| (100.0 * made / attempted, path))
        })
    }

    fn stored_figure(&self, subject: usize, stat: Stat) -> Option<(f64, &str)> {
        let Some(side) = Side::BOTH.into_iter().find(|&side| self.team(side) == subject) else {
            return self.record.field(subject, stat.keys())?.figure();
        };
        match self.field(side, stat.keys()) {
            Some(field) => field.figure(),
            None if stat == MINUTES || !self.lists_every_scorer(side) => None,
            None => Some((self.players_sum(side, stat)?, self.record.path(subject))),
        }
    }

    /// Whether the points of a team's listed players add up to its score.
    pub(super) fn lists_every_scorer(&self, side: Side) -> bool {
        self.score(side).is_some_and(|(score, _)| self.players_sum(side, POINTS) == Some(score))
    }

    fn players_sum(&self, side: Side, stat: Stat) -> Option<f64> {
        self.players(side).filter_map(|player| self.record.field(player, stat.keys())?.number()).reduce(|a, b| a + b)
    }
}
