//! The game's weekday, date and time, in its own time zone.

use std::ops::Range;

use super::Sport;
use super::scope::names_outsider;
use crate::jobs::facts::calendar::Moment;
use crate::jobs::facts::check::Check;
use crate::jobs::facts::reading::{Pattern, TermKind};
use crate::jobs::facts::record::{ROOT, Record};
use crate::jobs::facts::report::FactCode;

/// Where a record may keep the start, the likeliest first.
pub const START_KEYS: &str =
    "starttime gametime time datetime commencetime startsat start tipoff kickoff scheduled gamedate date startdate";
/// "Night" is wrong for a start before this hour, and "afternoon" for one from `EVENING`.
const LATE_AFTERNOON: u8 = 16;
const EVENING: u8 = 19;

/// The time of something other than the game: a line move, a report, an offer.
static OTHER_EVENT: Pattern = Pattern::new(
    "opened | moved | posted | updated | as of | until | till | before | by (@weekday|@time|@date) | since \
     | expires | ends | doors | report | practice | shootaround | coverage | pregame | (was|from) # \
     | (left|remaining) in | mark | then | also | again",
);
static PAST_PASSIVE: Pattern = Pattern::new("was | were");
static THE_GAME: Pattern = Pattern::new("game | matchup | @team");
static SLASHED_DATE: Pattern = Pattern::new("(@weekday (,|[)? | on | date :) # / #");
/// The value reader takes these for weekdays only beside a date; in a post about a game they are nothing else.
static SHORT_WEEKDAY: Pattern = Pattern::new("mon | tue | tues | wed | thu | thur | thurs | fri | sat | sun");
static CLOCK_READING: Pattern = Pattern::new("left | remaining | to (go|play) | mark | of | minutes | local");
static NIGHT: Pattern = Pattern::new("@weekday (night|evening)");
static DAYTIME: Pattern = Pattern::new("@weekday (afternoon|morning|matinee)");
static PRIME_TIME: Pattern = Pattern::new("mnf | tnf | snf");
static RELATIVE_DAY: Pattern = Pattern::new("tonight | today | tomorrow");

/// When a game starts.
pub struct Start {
    moment: Moment,
    path: String,
}

impl Start {
    /// The start that `record` gives. With `assume_eastern`, a time in UTC is read as the leagues list it.
    pub fn read(record: &Record, assume_eastern: bool) -> Option<Self> {
        let (field, moment) = START_KEYS.split(' ').find_map(|key| {
            let field = record.field(ROOT, key)?;
            Some((field, Moment::from_json(field.value)?))
        })?;
        let moment = if assume_eastern && moment.is_utc() { moment.in_us_eastern() } else { moment };
        Some(Self { moment, path: field.path.clone() })
    }
}

impl Sport<'_> {
    /// Checks each weekday, date and time that is given for this game.
    pub(super) fn check_schedule(&self, check: &mut Check) {
        let sentence = check.sentence;
        let Some(Start { moment, path }) = &self.start else { return };
        for at in (0..sentence.len()).filter(|&at| sentence.terms[at].kind == TermKind::Moment) {
            let is_game_clock = sentence.word(at) == "@time" && sentence.starts(at + 1, &CLOCK_READING);
            if self.is_games_time(check, at) && !is_game_clock {
                moment.check(check, at..at + 1, path);
            }
        }
        for day in sentence.find_all(&SHORT_WEEKDAY) {
            let is_weekday = sentence.written(day.clone()).starts_with(char::is_uppercase)
                && sentence.word(day.start.wrapping_sub(1)) != "the";
            if is_weekday && self.is_games_time(check, day.start) {
                moment.check_weekday(check, day, path);
            }
        }
        for date in sentence.find_all(&SLASHED_DATE).into_iter().map(|phrase| phrase.end - 3..phrase.end) {
            let parts = [date.start, date.end - 1].map(|at| sentence.number(at).map_or(0.0, |number| number.amount));
            let own = moment.month_and_day().map(f64::from);
            if !self.is_played && self.is_games_time(check, date.start) && !sentence.is_content(date.end) {
                self.settle_day(check, date, parts == own || parts == [own[1], own[0]], FactCode::DateMismatch);
            }
        }
        for (pattern, is_night) in [(&NIGHT, true), (&DAYTIME, false)] {
            for phrase in sentence.find_all(pattern) {
                if let Some(hour) = moment.hour().filter(|_| self.is_games_time(check, phrase.start)) {
                    let holds = if is_night { hour >= LATE_AFTERNOON } else { hour < EVENING };
                    self.settle_day(check, phrase.end - 1..phrase.end, holds, FactCode::TimeMismatch);
                }
            }
        }
        for slot in sentence.find_all(&PRIME_TIME) {
            let initial = sentence.word(slot.start)[..1].to_ascii_uppercase();
            let holds = ["Monday", "Thursday", "Sunday"]
                .iter()
                .any(|day| day.starts_with(&initial) && *day == moment.weekday());
            if self.is_games_time(check, slot.start) {
                self.settle_day(
                    check,
                    slot,
                    holds && moment.hour().is_none_or(|hour| hour >= EVENING),
                    FactCode::DayMismatch,
                );
            }
        }
        for (word, now) in sentence.find_all(&RELATIVE_DAY).into_iter().zip(self.now.iter().cycle()) {
            let days_ahead = i64::from(sentence.word(word.start) == "tomorrow");
            if self.is_games_time(check, word.start) {
                self.settle_day(check, word, moment.days_after(now) == days_ahead, FactCode::DayMismatch);
            }
        }
    }

    fn is_games_time(&self, check: &Check, at: usize) -> bool {
        let sentence = check.sentence;
        let is_past = !self.is_played && sentence.led_by(at, &PAST_PASSIVE) && !sentence.led_by(at, &THE_GAME);
        !is_past
            && !self.is_elsewhere(check, at)
            && !sentence.has(sentence.clause(at).start..at + 1, &OTHER_EVENT)
            && !names_outsider(sentence, at)
    }

    fn settle_day(&self, check: &mut Check, terms: Range<usize>, holds: bool, code: FactCode) {
        if let Some(Start { moment, path }) = &self.start {
            check.assert(terms, holds, code, path, moment.to_string().into(), format!("the game is on {moment}"));
        }
    }
}
