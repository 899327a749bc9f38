//! The sports rule pack. It applies to any record with a home and an away team.

mod box_score;
mod dialect;
mod feats;
mod game;
mod lines;
mod market;
mod matchup;
mod odds;
mod plausibility;
mod result;
mod schedule;
mod scope;
mod scores;
mod stats;
mod subject;
mod teams;

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

pub use dialect::DIALECT;
pub use game::Game;
use game::Side;
use market::{Market, Snapshot};
use schedule::Start;

use super::calendar::Moment;
use super::check::{Check, Focus};
use super::general::Pack;
use super::reading::{Marked, Pattern, Role};
use super::record::{Field, ROOT, Record};
use super::report::FactCode;
use super::request::FactsRequest;
use super::rules::{Rules, Tolerance};
use crate::base::{Error, Result};

/// News about a team that no game record holds. It is listed even where the rest of its clause was checked.
static TEAM_NEWS: Pattern = Pattern::new(
    "injury | injuries | injured | hurt | questionable | doubtful | probable | sidelined | suspended | inactive \
     | concussion | ankle | knee | hamstring | illness | sprain | sore | day to day | game time decision \
     | load management | resting | traded | fired | (is|are|'s|be|ruled|remains|@person) (out|back) ($$|tonight \
     |today|for|with|again|@weekday) | (will|to|could) miss | shorthanded | short handed | undefeated | unbeaten \
     | winless | streak | back to back | (first|last) place | (league|nba|nfl) (best|worst|leading)",
);

const OTHER_KEYS: &str = "id league status weekday wins losses played starter position city team abbr overtimepoints";

const NEWS_KEYS: [&str; 6] = ["injur", "absen", "unavailable", "suspen", "lineup", "availability"];

/// What the pack knows while it reads the texts of one request.
pub struct Sport<'a> {
    game: &'a Game,
    start: Option<Start>,
    snapshots: Vec<Snapshot>,
    /// When the text will be read.
    now: Option<Moment>,
    /// Whether the record holds the result, so that a text about it is a recap.
    is_played: bool,
    /// Whether the record says who is injured or absent, so that the general rules can check such news.
    has_news: bool,
}

impl<'a> Sport<'a> {
    /// Prepares for one request. `has_zone` says that the caller has put the record's times in the game's zone.
    ///
    /// # Errors
    /// If `now` or a snapshot's time cannot be read.
    pub fn new(game: &'a Game, record: &Record, request: &FactsRequest, has_zone: bool) -> Result<Self> {
        let is_north_american = teams::franchises().any(|team| team.league == game.league);
        let unreadable = || Error::input("now: expected an ISO 8601 time, such as 2025-01-02T12:00:00Z");
        Ok(Self {
            game,
            start: Start::read(record, is_north_american && !has_zone),
            snapshots: market::read_snapshots(request.snapshots.as_deref().unwrap_or_default(), record)?,
            now: request.now.as_deref().map(|now| Moment::parse(now).ok_or_else(unreadable)).transpose()?,
            is_played: game.score(record, Side::Home).is_some(),
            has_news: has_news(record),
        })
    }

    /// Runs every rule over a sentence. The more particular readings of a number come first.
    pub fn check(&self, check: &mut Check) {
        self.check_lines(check);
        self.check_favourite(check);
        self.check_venue(check);
        self.check_schedule(check);
        self.check_scores(check);
        self.check_result(check);
        self.check_box_score(check);
        self.check_feats(check);
        self.check_plausibility(check);
        self.check_teams(check);
        if !self.has_news {
            self.list_team_news(check);
        }
    }

    fn list_team_news(&self, check: &mut Check) {
        let sentence = check.sentence;
        for clause in sentence.clauses() {
            let has_absentee = clause.clone().any(|at| {
                let is_person = |at| sentence.is_stranger(at) || sentence.word(at) == "@person";
                matches!(sentence.word(at), "without" | "missing" | "no") && is_person(at + 1)
                    || is_person(at) && sentence.word(at + 1) == "out"
            });
            if has_absentee || sentence.has(clause.clone(), &TEAM_NEWS) {
                check.leave_as(clause, "The record holds no injuries, line-ups or form.", true);
            }
        }
    }

    /// Notes whom the sentence was about.
    pub fn turn_focus(sentence: &Marked, focus: &mut Focus) {
        subject::turn_focus(sentence, focus);
    }

    /// The code and tolerance for a value claimed for the field at `path`, if that is one of the lines.
    pub fn line_rule(&self, record: &Record, rules: &Rules, path: &str) -> Option<(FactCode, Tolerance)> {
        let is_at_path =
            |market: &Market| market.quote(Some(self.game), record).is_some_and(|quote| quote.path == path);
        let market = Market::ALL.into_iter().find(is_at_path)?;
        Some((market.code(), market.tolerance(rules)))
    }

    /// The code for a name claimed for the field at `path`, and whether it is right, if that names a team.
    pub fn team_rule(&self, record: &Record, path: &str, name: &str) -> Option<(FactCode, bool)> {
        let names_team =
            |side: &Side| path.strip_suffix("/name").unwrap_or(path) == record.subjects[self.game.team(*side)].path;
        let side = Side::BOTH.into_iter().find(names_team)?;
        let code =
            if self.game.is_called(record, side.other(), name) { FactCode::WrongVenue } else { FactCode::WrongTeam };
        Some((code, self.game.is_called(record, side, name)))
    }
}

impl Pack for Sport<'_> {
    fn excludes(&self, check: &Check, at: usize) -> bool {
        self.is_elsewhere(check, at)
    }

    fn reserves(&self, subject: usize, field: &Field) -> bool {
        static RESERVED: OnceLock<FxHashSet<&str>> = OnceLock::new();
        let reserved = RESERVED.get_or_init(|| {
            let lines = [market::SPREAD_KEYS, market::TOTAL_KEYS, market::MONEYLINE_KEYS];
            let lists = [schedule::START_KEYS, scores::PERIOD_KEYS, OTHER_KEYS].into_iter().chain(lines);
            lists.chain(stats::all().map(|stat| stat.keys)).flat_map(|keys| keys.split(' ')).collect()
        });
        let is_packs = subject == ROOT || self.game.role_of(subject) != Role::Thing && field.key != "status";
        is_packs && reserved.contains(game::without_side(&field.key).unwrap_or(&field.key))
    }
}

fn has_news(record: &Record) -> bool {
    let is_news = |key: &str| NEWS_KEYS.iter().any(|word| key.contains(word));
    record.subjects.iter().enumerate().any(|(subject, own)| {
        let is_status = |field: &Field| subject != ROOT && field.key == "status";
        is_news(&own.path)
            || own.fields.iter().any(|field| field.value.is_string() && (is_news(&field.key) || is_status(field)))
    })
}
