//! The statistics of a box score: how a text names them, and how a record does.

use super::Sport;
use super::game::Side;
use crate::jobs::facts::reading::{Marked, Pattern};
use crate::jobs::facts::record::Record;

/// The least number with two digits.
pub const DOUBLE_FIGURES: f64 = 10.0;

/// Something that is counted.
pub struct Stat {
    /// Its name in a message.
    pub name: &'static str,
    /// The keys that a record may hold it under.
    pub keys: &'static str,
    words: Pattern,
}

/// A kind of shot, which is made, attempted and has a percentage.
pub struct Shot {
    /// Those made.
    pub made: &'static Stat,
    /// Those attempted.
    pub attempted: Stat,
    /// The share made.
    pub percentage: Stat,
    /// The words for it after a figure.
    pub words: Pattern,
}

const fn stat(name: &'static str, keys: &'static str, words: &'static str) -> Stat {
    Stat { name, keys, words: Pattern::new(words) }
}

/// Points scored.
pub static POINTS: Stat = stat("points", "points pts score", "point | points | pts | pt | ppg");
/// Rebounds of both kinds.
pub static REBOUNDS: Stat =
    stat("rebounds", "rebounds reb trb totalrebounds", "total? (rebound|rebounds|board|boards|reb|rebs|rpg)");
/// Assists.
pub static ASSISTS: Stat =
    stat("assists", "assists ast", "assist | assists | dime | dimes | helper | helpers | ast | asts | apg");
/// Steals.
pub static STEALS: Stat = stat("steals", "steals stl", "steal | steals | stl | swipes | thefts | spg");
/// Blocked shots.
pub static BLOCKS: Stat = stat(
    "blocks",
    "blocks blk blockedshots",
    "block | blocks | blocked (shot|shots) | blk | swat | swats | rejection | rejections | bpg",
);
/// Turnovers.
pub static TURNOVERS: Stat = stat("turnovers", "turnovers tov to", "turnover | turnovers | giveaways | tov");
/// Minutes played.
pub static MINUTES: Stat = stat("minutes", "minutes min mins mp", "minute | minutes | min | mins | mpg");
static FIELD_GOALS: Stat =
    stat("field goals made", "fieldgoalsmade fgm fg", "made? (field (goal|goals)|baskets|buckets)");
static THREES: Stat = stat(
    "three-pointers made",
    "threepointersmade threesmade fg3m 3pm tpm threepointers threes",
    "made? ((three|3) (pointer|pointers) | threes | triple | triples | treys | 3 (s|pm))",
);
static FREE_THROWS: Stat = stat("free throws made", "freethrowsmade ftm ft", "made? (free (throw|throws)|foul shots)");

static OTHERS: [Stat; 20] = [
    stat("offensive rebounds", "offensiverebounds oreb orb", "offensive (rebound|rebounds|board|boards)"),
    stat("defensive rebounds", "defensiverebounds dreb drb", "defensive (rebound|rebounds|board|boards)"),
    stat("fouls", "fouls pf personalfouls", "personal? (foul|fouls)"),
    stat(
        "passing yards",
        "passingyards passyards passyds",
        "(passing|pass) (yards|yds|ypg) | (yards|yds) (passing|through the air)",
    ),
    stat(
        "rushing yards",
        "rushingyards rushyards rushyds",
        "(rushing|rush) (yards|yds|ypg) | (yards|yds) (rushing|((per|a) game)? on the ground)",
    ),
    stat(
        "receiving yards",
        "receivingyards recyards recyds",
        "(receiving|rec) (yards|yds|ypg) | (yards|yds) receiving",
    ),
    stat("yards", "yards yds totalyards", "total? (yards|yds|ypg)"),
    stat("touchdowns", "touchdowns td tds", "touchdown | touchdowns | td | tds"),
    stat("receptions", "receptions rec catches", "reception | receptions | catch | catches"),
    stat("carries", "carries rushingattempts rushattempts", "carry | carries | rushes"),
    stat("interceptions", "interceptions int ints", "interception | interceptions | int | ints"),
    stat("sacks", "sacks", "sack | sacks"),
    stat("tackles", "tackles", "tackle | tackles"),
    stat("home runs", "homeruns hr", "home (run|runs) | homer | homers | hr | hrs | dingers"),
    stat("runs batted in", "rbi rbis runsbattedin", "rbi | rbis | runs batted in"),
    stat("runs", "runs r", "runs"),
    stat("hits", "hits h", "hit | hits"),
    stat("strikeouts", "strikeouts so k", "strikeout | strikeouts | ks"),
    stat("goals", "goals g", "goal | goals | gpg"),
    stat("saves", "saves sv", "save | saves"),
];

/// Threes come first, as "three-point shooting" also holds the word for field goals.
pub static SHOTS: [Shot; 3] = [
    Shot {
        made: &THREES,
        attempted: stat("three-pointers attempted", "threepointersattempted threesattempted fg3a 3pa tpa", ""),
        percentage: stat("percent on three-pointers", "threepointpct threepointpercentage fg3pct 3ppct tppct", ""),
        words: Pattern::new(
            "(three|3) (point|pointers|pointer|pt|pts|p|s|fg) | from (three|3) | threes | triples | deep \
             | downtown | distance | arc | long (range|distance) | perimeter",
        ),
    },
    Shot {
        made: &FREE_THROWS,
        attempted: stat("free throws attempted", "freethrowsattempted fta", ""),
        percentage: stat("percent on free throws", "freethrowpct freethrowpercentage ftpct", ""),
        words: Pattern::new("ft | fts | free (throw|throws) | stripe | (the|foul) line | foul shots"),
    },
    Shot {
        made: &FIELD_GOALS,
        attempted: stat("field goals attempted", "fieldgoalsattempted fga", ""),
        percentage: stat("percent from the field", "fieldgoalpct fieldgoalpercentage fgpct", ""),
        words: Pattern::new("fg | fgs | field | floor | shooting | shots | overall"),
    },
];

/// Every statistic.
pub fn all() -> impl Iterator<Item = &'static Stat> {
    let shots = SHOTS.iter().flat_map(|shot| [shot.made, &shot.attempted, &shot.percentage]);
    [&POINTS, &REBOUNDS, &ASSISTS, &STEALS, &BLOCKS, &TURNOVERS, &MINUTES].into_iter().chain(shots).chain(&OTHERS)
}

/// The statistic that the words from `at` name, and where they end.
pub fn named_at(sentence: &Marked, at: usize) -> Option<(&'static Stat, usize)> {
    let named = all().filter_map(|stat| Some((stat, sentence.match_from(at, &stat.words).filter(|&end| end > at)?)));
    named.max_by_key(|&(_, end)| end)
}

/// Whether the words from `at` name a statistic in which no spread or total is given.
pub fn names_other_stat(sentence: &Marked, at: usize) -> bool {
    let is_average = sentence.word(at).ends_with("pg");
    named_at(sentence, at).is_some_and(|(stat, _)| is_average || !matches!(stat.name, "points" | "runs" | "goals"))
}

impl Sport<'_> {
    /// A player's or team's figure, and its path. A team's is its players' sum if the record lists them all.
    pub(super) fn figure<'a>(&self, record: &'a Record, subject: usize, stat: &Stat) -> Option<(f64, &'a str)> {
        self.stored_figure(record, subject, stat).or_else(|| {
            let shot = SHOTS.iter().find(|shot| shot.percentage.name == stat.name)?;
            let [made, attempted] = [shot.made, &shot.attempted].map(|stat| self.stored_figure(record, subject, stat));
            made.zip(attempted)
                .filter(|(_, attempted)| attempted.0 > 0.0)
                .map(|(made, attempted)| (100.0 * made.0 / attempted.0, made.1))
        })
    }

    fn stored_figure<'a>(&self, record: &'a Record, subject: usize, stat: &Stat) -> Option<(f64, &'a str)> {
        let Some(side) = Side::BOTH.into_iter().find(|&side| self.game.team(side) == subject) else {
            return record.field(subject, stat.keys).and_then(|field| Some((field.number()?, &*field.path)));
        };
        if let Some(field) = self.game.field(record, side, stat.keys) {
            return Some((field.number()?, &field.path));
        }
        let is_summable = self.lists_every_scorer(record, side) && stat.name != MINUTES.name;
        self.players_sum(record, side, stat).filter(|_| is_summable).map(|sum| (sum, &*record.subjects[subject].path))
    }

    /// Whether the points of a team's listed players add up to its score.
    pub(super) fn lists_every_scorer(&self, record: &Record, side: Side) -> bool {
        self.game.score(record, side).is_some_and(|(score, _)| self.players_sum(record, side, &POINTS) == Some(score))
    }

    fn players_sum(&self, record: &Record, side: Side, stat: &Stat) -> Option<f64> {
        self.game.players(side).filter_map(|player| record.field(player, stat.keys)?.number()).reduce(|a, b| a + b)
    }
}
