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

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde_json::Value;

pub use dialect::DIALECT;
use game::Side;
pub use game::find_teams;
use market::{Lines, Market, Quote};
use subject::Owner;
pub use subject::turn_focus;
use teams::{Franchise, LEAGUES};

use super::record::number_in;
use super::{Check, FactCode, FactsRequest, Field, Moment, Pattern, ROOT, Record, Role, Rules, patterns};
use crate::base::{Error, Result};

patterns!("phrases/news.txt": TEAM_NEWS);

const OTHER_KEYS: &str = "id league status weekday wins losses played starter position city team abbr overtimepoints";

const NEWS_KEYS: [&str; 6] = ["injur", "absen", "unavailable", "suspen", "lineup", "availability"];

/// What the pack knows while it reads the texts of one request.
pub struct Sport<'a> {
    record: &'a Record<'a>,
    rules: &'a Rules,
    /// In upper case; empty if unknown.
    league: String,
    teams: [usize; 2],
    franchises: [Option<&'static Franchise>; 2],
    /// The side of each subject that is a player.
    players: Vec<Option<Side>>,
    /// When the game starts, and where the record says so.
    start: Option<(Moment, &'a str)>,
    lines: Lines,
    /// The earlier lines with their timestamps, the oldest first.
    snapshots: Vec<(String, Lines)>,
    /// When the text will be read.
    now: Option<Moment>,
    scores: [Option<(f64, &'a str)>; 2],
    /// Whether the record says who is injured or absent, so that the general rules can check such news.
    has_news: bool,
}

impl<'a> Sport<'a> {
    /// Prepares for one request. `has_zone` says that the caller has put the record's times in the game's zone.
    ///
    /// # Errors
    /// If `now` or a snapshot's time cannot be read.
    pub fn new(
        record: &'a Record,
        teams: [usize; 2],
        rules: &'a Rules,
        request: &FactsRequest,
        has_zone: bool,
    ) -> Result<Self> {
        let stated = record.text(ROOT, "league leaguename");
        let franchises = teams.map(|team| Franchise::named(record.name(team), stated));
        let implied = franchises.iter().find_map(|team| Some(team.as_ref()?.league));
        let league = stated.or(implied).unwrap_or_default().to_ascii_uppercase();
        let unreadable = || Error::input("now: expected an ISO 8601 time, such as 2025-01-02T12:00:00Z");
        let mut sport = Self {
            record,
            rules,
            start: schedule::start_in(record, LEAGUES.contains(&league.as_str()) && !has_zone),
            league,
            teams,
            franchises,
            players: Vec::new(),
            lines: market::lines_in(record, Some(teams), ""),
            snapshots: market::read_snapshots(request.snapshots.as_deref().unwrap_or_default(), record)?,
            now: request.now.as_deref().map(|now| Moment::parse(now).ok_or_else(unreadable)).transpose()?,
            scores: game::scores_in(record, teams),
            has_news: has_news(record),
        };
        sport.players = (0..record.subjects.len()).map(|subject| sport.find_players_side(subject)).collect();
        Ok(sport)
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
        self.list_team_news(check);
    }

    fn list_team_news(&self, check: &mut Check) {
        let sentence = check.sentence;
        for clause in sentence.clauses().filter(|_| !self.has_news) {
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

    /// The code for a value claimed for a field, and whether it is right, if that is one of the lines or names a team.
    pub fn compare(&self, field: &Field, claimed: &Value) -> Option<(FactCode, bool)> {
        let quote = |market| Some((market, self.quote(market).filter(|quote| quote.path == field.path)?.line));
        if let Some((market, line)) = Market::ALL.into_iter().find_map(quote) {
            let holds = number_in(claimed).is_some_and(|claimed| market.tolerance(self.rules).allows(claimed, line));
            return Some((market.code(), holds));
        }
        let (name, path) = (claimed.as_str()?, field.path.strip_suffix("/name").unwrap_or(&field.path));
        let side = Side::BOTH.into_iter().find(|&side| path == self.record.path(self.team(side)))?;
        let code = if self.is_called(side.other(), name) { FactCode::WrongVenue } else { FactCode::WrongTeam };
        Some((code, self.is_called(side, name)))
    }

    /// Whether the pack alone answers for a field of a subject.
    pub fn reserves(&self, subject: usize, field: &Field) -> bool {
        static RESERVED: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
            let lines = [market::SPREAD_KEYS, market::TOTAL_KEYS, market::MONEYLINE_KEYS];
            let lists = [schedule::START_KEYS, scores::PERIOD_KEYS, OTHER_KEYS].into_iter().chain(lines);
            lists.chain(stats::all_keys()).flat_map(|keys| keys.split(' ')).collect()
        });
        let is_packs = subject == ROOT || self.role_of(subject) != Role::Thing && field.key != "status";
        is_packs && RESERVED.contains(game::without_side(&field.key).unwrap_or(&field.key))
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
