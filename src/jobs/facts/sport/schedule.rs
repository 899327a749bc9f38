//! The game's weekday, date and time, in its own time zone.

use super::Sport;
use super::scope::names_outsider;
use crate::jobs::facts::{Check, FactCode, Fault, Marked, Moment, Pattern, ROOT, Record, patterns};

/// Where a record may keep the start, the likeliest first.
pub const START_KEYS: &str =
    "starttime gametime time datetime commencetime startsat start tipoff kickoff scheduled gamedate date startdate";
/// "Night" is wrong for a start before this hour, and "afternoon" for one from `EVENING`.
const LATE_AFTERNOON: u8 = 16;
const EVENING: u8 = 19;

patterns!("phrases/schedule.txt":
    OTHER_EVENT, MOMENT, PAST_PASSIVE, THE_GAME, SLASHED_DATE, SHORT_WEEKDAY, CLOCK_READING, NIGHT, DAYTIME, PRIME_TIME,
    RELATIVE_DAY
);

/// The start that `record` gives, and its path. With `assume_eastern`, a time in UTC is read as the leagues list it.
pub fn start_in<'a>(record: &'a Record, assume_eastern: bool) -> Option<(Moment, &'a str)> {
    let mut fields = START_KEYS.split(' ').filter_map(|key| record.field(ROOT, key));
    let (moment, path) = fields.find_map(|field| Some((Moment::from_json(field.value)?, &field.path)))?;
    Some((if assume_eastern { moment.in_us_eastern() } else { moment }, path))
}

impl Sport<'_> {
    /// Checks each weekday, date and time that is given for this game.
    pub(super) fn check_schedule(&self, check: &mut Check) {
        let (sentence, Some((moment, path))) = (check.sentence, self.start) else { return };
        let of_game =
            |pattern| sentence.find_all(pattern).into_iter().filter(|run| self.is_games_time(sentence, run.start));
        for run in of_game(&MOMENT).filter(|run| !sentence.starts(run.start, &CLOCK_READING)) {
            moment.check(check, run, path);
        }
        for day in of_game(&SHORT_WEEKDAY).filter(|day| sentence.before(day.start) != "the") {
            if sentence.written(day.clone()).starts_with(char::is_uppercase) {
                moment.check_weekday(check, day, path);
            }
        }
        let mut assert = |terms, holds, code| {
            let fault = Fault::new(code, path, moment.to_string().into(), format!("the game is on {moment}"));
            check.assert(terms, holds, fault);
        };
        for date in sentence.find_all(&SLASHED_DATE).into_iter().map(|phrase| phrase.end - 3..phrase.end) {
            let parts = [date.start, date.end - 1].map(|at| sentence.number(at).map(|number| number.amount));
            let [month, day] = [moment.date().month, moment.date().day].map(|part| part.map(f64::from));
            if !self.is_played() && self.is_games_time(sentence, date.start) && !sentence.is_content(date.end) {
                assert(date, parts == [month, day] || parts == [day, month], FactCode::DateMismatch);
            }
        }
        for (pattern, hours) in [(&NIGHT, LATE_AFTERNOON..24), (&DAYTIME, 0..EVENING)] {
            for (phrase, hour) in of_game(pattern).filter_map(|phrase| Some((phrase, moment.hour()?))) {
                assert(phrase.end - 1..phrase.end, hours.contains(&hour), FactCode::TimeMismatch);
            }
        }
        for slot in of_game(&PRIME_TIME) {
            let is_day = matches!(
                (sentence.word(slot.start), moment.weekday()),
                ("mnf", "Monday") | ("tnf", "Thursday") | ("snf", "Sunday")
            );
            assert(slot, is_day && moment.hour().is_none_or(|hour| hour >= EVENING), FactCode::DayMismatch);
        }
        for (word, now) in of_game(&RELATIVE_DAY).filter_map(|word| Some((word, self.now?))) {
            let days_ahead = i64::from(sentence.word(word.start) == "tomorrow");
            assert(word, moment.days_after(&now) == days_ahead, FactCode::DayMismatch);
        }
    }

    fn is_games_time(&self, sentence: &Marked, at: usize) -> bool {
        let is_past = !self.is_played() && sentence.led_by(at, &PAST_PASSIVE) && !sentence.led_by(at, &THE_GAME);
        let is_other_event = sentence.has(sentence.clause(at).start..at + 1, &OTHER_EVENT);
        !is_past && !is_other_event && !self.is_elsewhere(sentence, at) && !names_outsider(sentence, at)
    }
}
