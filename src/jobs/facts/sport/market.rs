//! A game's betting lines, now and in the snapshots before.

use serde_json::Value;

use super::game::{Game, Side, flat_field};
use crate::base::{Error, Result};
use crate::jobs::facts::calendar::Moment;
use crate::jobs::facts::record::{Field, ROOT, Record};
use crate::jobs::facts::report::{FactCode, HeldPeriod};
use crate::jobs::facts::rules::{Rules, Tolerance};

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

/// The line of one market at one time.
#[derive(Debug, Clone)]
pub struct Quote {
    /// The handicap, total or odds.
    pub line: f64,
    /// Where the request holds it.
    pub path: String,
}

/// The lines of one snapshot.
pub struct Snapshot {
    timestamp: String,
    quotes: [Option<Quote>; 4],
}

impl Market {
    /// Every market.
    pub const ALL: [Self; 4] = [Self::Spread, Self::Total, Self::Moneyline(Side::Home), Self::Moneyline(Side::Away)];

    /// Its line in `record`, which is a game's or a snapshot.
    pub fn quote(self, game: Option<&Game>, record: &Record) -> Option<Quote> {
        let field = self.field(game, record)?;
        Some(Quote { line: field.number()?, path: field.path.clone() })
    }

    fn field<'a>(self, game: Option<&Game>, record: &'a Record) -> Option<&'a Field<'a>> {
        let of_team =
            |side, keys| game.map_or_else(|| flat_field(record, side, keys), |game| game.field(record, side, keys));
        match self {
            Self::Spread => record.field(ROOT, SPREAD_KEYS).or_else(|| of_team(Side::Home, SPREAD_KEYS)),
            Self::Total => record.field(ROOT, TOTAL_KEYS),
            Self::Moneyline(side) => of_team(side, MONEYLINE_KEYS),
        }
    }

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

    /// Its lines in the snapshots, the oldest first.
    pub fn history(self, snapshots: &[Snapshot]) -> impl DoubleEndedIterator<Item = (&str, &Quote)> {
        let slot = Self::ALL.iter().position(|&market| market == self).unwrap_or_default();
        snapshots
            .iter()
            .filter_map(move |snapshot| Some((snapshot.timestamp.as_str(), snapshot.quotes[slot].as_ref()?)))
    }

    /// The latest time over which its line was one that `matches`.
    pub fn last_held(self, snapshots: &[Snapshot], matches: &dyn Fn(f64) -> bool) -> Option<HeldPeriod> {
        let mut newest_first = self.history(snapshots).rev().peekable();
        let until = std::iter::from_fn(|| newest_first.next_if(|(_, quote)| !matches(quote.line))).last();
        let (from, _) = newest_first.take_while(|(_, quote)| matches(quote.line)).last()?;
        Some(HeldPeriod { from: from.to_owned(), until: until.map(|(timestamp, _)| timestamp.to_owned()) })
    }
}

/// The game's snapshots, the oldest first. Those of other games are left out.
///
/// # Errors
/// If one has no readable time.
pub fn read_snapshots(snapshots: &[Value], record: &Record) -> Result<Vec<Snapshot>> {
    let id_of = |record: &Record, keys| record.field(ROOT, keys).map(|field| field.value.to_string().replace('"', ""));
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
        let quotes = Market::ALL.map(|market| {
            let quote = market.quote(None, &snapshot)?;
            Some(Quote { path: format!("/snapshots/{index}{}", quote.path), ..quote })
        });
        let timestamp = stamp.as_str().map_or_else(|| stamp.to_string(), str::to_owned);
        timed.push((instant, Snapshot { timestamp, quotes }));
    }
    timed.sort_by_key(|&(instant, _)| instant);
    Ok(timed.into_iter().map(|(_, snapshot)| snapshot).collect())
}
