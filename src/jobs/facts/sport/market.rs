//! A game's betting lines, now and in the snapshots before.

use serde_json::Value;

use super::game::team_field;
use super::{Side, Sport};
use crate::base::{Error, Result};
use crate::field::text_of;
use crate::jobs::facts::{FactCode, HeldPeriod, Moment, ROOT, Record, Rules, Tolerance};

const SPREAD_TOLERANCE: Tolerance = Tolerance::Absolute(0.5);
/// Where a record may keep the home team's handicap.
pub const SPREAD_KEYS: &str = "spread pointspread oddsspread runline puckline handicap line";
/// Where it may keep the over/under.
pub const TOTAL_KEYS: &str = "total overunder ou totalline oddstotal oddsoverunder";
/// Where it may keep a team's odds.
pub const MONEYLINE_KEYS: &str = "ml moneyline odds price";
const TIMESTAMP_KEYS: &str = "timestamp time capturedat recordedat createdat updatedat at date";

/// Something that can be bet on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Market {
    /// The home team's handicap.
    Spread,
    /// The over/under.
    Total,
    /// A team's American odds of winning.
    Moneyline(Side),
}

/// The line of one market at one time, and where the request holds it.
pub struct Quote {
    pub line: f64,
    pub path: String,
}

/// The quotes of [`Market::ALL`].
pub type Lines = [Option<Quote>; 4];

impl Market {
    /// Every market.
    pub const ALL: [Self; 4] = [Self::Spread, Self::Total, Self::Moneyline(Side::Home), Self::Moneyline(Side::Away)];

    /// The code of a wrong line.
    pub fn code(self) -> FactCode {
        match self {
            Self::Spread => FactCode::SpreadMismatch,
            Self::Total => FactCode::TotalMismatch,
            Self::Moneyline(_) => FactCode::MoneylineMismatch,
        }
    }

    /// How far a stated line may be from it.
    pub fn tolerance(self, rules: &Rules) -> Tolerance {
        let (keys, default) = match self {
            Self::Spread => (["spread"; 2], SPREAD_TOLERANCE),
            Self::Total => (["total"; 2], Tolerance::EXACT),
            Self::Moneyline(Side::Home) => (["homeml", "moneyline"], Tolerance::EXACT),
            Self::Moneyline(Side::Away) => (["awayml", "moneyline"], Tolerance::EXACT),
        };
        keys.iter().find_map(|key| rules.tolerance(key)).unwrap_or(default)
    }

    fn among(self, lines: &Lines) -> Option<&Quote> {
        lines[Self::ALL.iter().position(|&market| market == self)?].as_ref()
    }
}

impl Sport<'_> {
    /// A market's present line.
    pub(super) fn quote(&self, market: Market) -> Option<&Quote> {
        market.among(&self.lines)
    }

    /// Its lines in the snapshots, the oldest first.
    pub(super) fn history(&self, market: Market) -> impl DoubleEndedIterator<Item = (&String, &Quote)> {
        self.snapshots.iter().filter_map(move |(timestamp, lines)| Some((timestamp, market.among(lines)?)))
    }

    /// The latest time over which its line was one that `matches`.
    pub(super) fn last_held(&self, market: Market, matches: &dyn Fn(f64) -> bool) -> Option<HeldPeriod> {
        let mut newest_first = self.history(market).rev().peekable();
        let until = std::iter::from_fn(|| newest_first.next_if(|(_, quote)| !matches(quote.line))).last();
        let (from, _) = newest_first.take_while(|(_, quote)| matches(quote.line)).last()?;
        Some(HeldPeriod { from: from.clone(), until: until.map(|(timestamp, _)| timestamp.clone()) })
    }
}

/// The lines of a game's record, or of the snapshot at `path`.
pub fn lines_in(record: &Record, teams: Option<[usize; 2]>, path: &str) -> Lines {
    Market::ALL.map(|market| {
        let field = match market {
            Market::Spread => {
                record.field(ROOT, SPREAD_KEYS).or_else(|| team_field(record, teams, Side::Home, SPREAD_KEYS))
            }
            Market::Total => record.field(ROOT, TOTAL_KEYS),
            Market::Moneyline(side) => team_field(record, teams, side, MONEYLINE_KEYS),
        }?;
        Some(Quote { line: field.number()?, path: format!("{path}{}", field.path) })
    })
}

/// The game's snapshots, the oldest first. Those of other games are left out.
///
/// # Errors
/// If one has no readable time.
pub fn read_snapshots(snapshots: &[Value], record: &Record) -> Result<Vec<(String, Lines)>> {
    let id_of = |record: &Record, keys| record.field(ROOT, keys).map(|field| text_of(field.value));
    let game_id = id_of(record, "gameid id");
    let mut timed = Vec::new();
    for (index, json) in snapshots.iter().enumerate() {
        let untimed =
            || Error::input(format!("snapshots[{index}]: must have a timestamp, such as 2025-01-02T12:00:00Z"));
        let snapshot = Record::new(json).map_err(|_| untimed())?;
        if id_of(&snapshot, "gameid").zip(game_id.as_ref()).is_some_and(|(own, game)| own != *game) {
            continue;
        }
        let stamp = snapshot.field(ROOT, TIMESTAMP_KEYS).ok_or_else(untimed)?.value;
        let instant = Moment::from_json(stamp).ok_or_else(untimed)?.instant();
        timed.push((instant, (text_of(stamp), lines_in(&snapshot, None, &format!("/snapshots/{index}")))));
    }
    timed.sort_by_key(|&(instant, _)| instant);
    Ok(timed.into_iter().map(|(_, snapshot)| snapshot).collect())
}
