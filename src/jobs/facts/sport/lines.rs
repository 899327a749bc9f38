//! Reads the lines that a text quotes: which market each number belongs to, for which team, and as of when.

use std::ops::Range;

use super::scope::{OTHER_TIME, TREND, is_split, names_outsider};
use super::stats::{self, Stat};
use super::subject::{is_opponent, owner_at, team_at};
use super::{Market, Owner, Sport};
use crate::jobs::facts::reading::Number;
use crate::jobs::facts::{Check, Marked, Pattern, patterns};

/// American odds are never nearer zero than this, and spreads never as far.
const SHORTEST_ODDS: f64 = 100.0;
/// A bare "over 27.5" is about the game only if it lies within this share of the total.
const TOTAL_RANGE: f64 = 0.35;
const TOUCHDOWN: f64 = 7.0;
const FIELD_GOAL: f64 = 3.0;

patterns!("phrases/lines.txt":
    STAKE, OTHER_MARKET, OWN_OPINION, FAVOURED_BY, UNDERDOG_BY, POINTS, AS_FAVOURITE, AS_UNDERDOG, LINK, SPREAD_NOUN,
    AS_SPREAD, BOOK_HAS, TEAM_BY, IS_THE_LINE, TEAM_DASH, TOTAL_NOUN, AS_TOTAL, OVER_OR_UNDER, COUNTED, MONEYLINE_WORD,
    JUICE, COMBINED_BET, AFTER_LINE, NOT_A_LINE, PICK_EM, EVEN_MONEY, SCORE_AS_NUMBER, OPENED, MOVED_FROM, MOVED_TO,
    EARLIER, STANDARD_PRICE, PAST_TENSE, THRESHOLD, AT_THE_OPEN, THEN_TO, JUST_BEFORE, JUST_AFTER, IMPERSONAL, FAVOURS,
    COMMAND
);

/// What a number is the line of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wager {
    /// The spread, signed for the team it is said of.
    Spread,
    /// Its size, where the words do not say who is favoured.
    SpreadSize,
    Total,
    /// A moneyline in American odds.
    Moneyline,
    /// A moneyline in decimal odds.
    DecimalOdds,
}

/// The time that a quoted line refers to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AsOf {
    Now,
    /// The first snapshot.
    Opening,
    /// Any time before now.
    Earlier,
    /// Now or before: the past tense alone does not say.
    Whenever,
}

/// A line as the text quotes it.
pub struct Quoted {
    /// The number.
    pub terms: Range<usize>,
    /// The number with the words that give its side.
    pub phrase: Range<usize>,
    pub wager: Wager,
    /// Its value; for a spread, negative if the team is called the favourite.
    pub line: f64,
    /// The team it is said of.
    pub team: Option<Owner>,
    /// Whether the words leave no doubt about that team.
    pub is_sure: bool,
    pub as_of: AsOf,
}

impl Sport<'_> {
    /// Checks every line that the sentence quotes.
    pub(super) fn check_lines(&self, check: &mut Check) {
        let sentence = check.sentence;
        sentence.find_all(&STAKE).into_iter().for_each(|stake| check.consume(stake));
        let mut previous: Option<(usize, Wager)> = None;
        for at in sentence.all() {
            let wager = previous.map(|(_, wager)| wager);
            let Some(mut quoted) = check.is_open(at).then(|| self.read_line(sentence, at, wager)).flatten() else {
                continue;
            };
            let is_price = previous.is_some_and(|previous| is_price_of(sentence, &quoted, previous));
            previous = Some((at, quoted.wager));
            if is_price || quoted.wager == Wager::Moneyline && is_juice(sentence, at) {
                check.leave_as(quoted.terms, "The record holds no price for this bet.", false);
            } else if is_another_line(sentence, at) {
                check.leave(quoted.terms, "This is a line for another market or game, or an opinion.");
            } else {
                (quoted.team, quoted.is_sure) = team_of(check, &quoted);
                self.compare_line(check, &quoted);
            }
        }
    }

    fn read_line(&self, sentence: &Marked, at: usize, previous: Option<Wager>) -> Option<Quoted> {
        let quoted = |terms: Range<usize>, wager, line| {
            let as_of = as_of(sentence, &terms);
            Quoted { phrase: terms.clone(), terms, wager, line, team: None, is_sure: false, as_of }
        };
        if let Some(end) = sentence.match_from(at, &PICK_EM) {
            return Some(quoted(at..end, Wager::SpreadSize, 0.0));
        }
        if let Some(end) = sentence.match_from(at, &EVEN_MONEY) {
            return Some(quoted(at..end, Wager::Moneyline, SHORTEST_ODDS));
        }
        let (number, end) = number_or_score(sentence, at)?;
        let after = sentence.match_from(end, &POINTS).unwrap_or(end);
        let size = number.amount.abs() + if sentence.word(end) == "and" && after > end { 0.5 } else { 0.0 };
        let is_other =
            |(Stat(name), _)| sentence.word(end).ends_with("pg") || !matches!(name, "points" | "runs" | "goals");
        let is_in_pair = sentence.pair(at).is_some() || at > 0 && sentence.pair(at - 1).is_some();
        if is_in_pair || sentence.starts(after, &NOT_A_LINE) || stats::named_at(sentence, end).is_some_and(is_other) {
            return None;
        }
        if number.signed {
            let wager = if size >= SHORTEST_ODDS { Wager::Moneyline } else { Wager::Spread };
            return Some(quoted(at..end, wager, size.copysign(number.amount)));
        }
        if let Some((phrase, sign)) = worded_side(sentence, at, after).filter(|_| size < SHORTEST_ODDS) {
            return Some(Quoted { phrase, ..quoted(at..end, Wager::Spread, size * sign) });
        }
        let wager =
            self.unsigned_wager(sentence, at..after, size, previous).filter(|_| sentence.number(at).is_some())?;
        Some(quoted(at..end, wager, size))
    }

    /// The market of a number with neither a sign nor a side.
    fn unsigned_wager(&self, sentence: &Marked, terms: Range<usize>, size: f64, last: Option<Wager>) -> Option<Wager> {
        let Range { start: at, end } = terms;
        let linked = sentence.match_until(at, &LINK).unwrap_or(at);
        let named_by = |noun: &Pattern| (linked..=at).any(|start| sentence.follows(start, noun));
        let is_near = self.quote(Market::Total).is_some_and(|it| (size - it.line).abs() <= it.line * TOTAL_RANGE);
        let as_total = (is_near && !self.is_played()).then_some(Wager::Total);
        let as_bet = as_total.filter(|_| !sentence.led_by(at, &COUNTED));
        let is_moved =
            sentence.follows(at, &MOVED_TO) || sentence.follows(at, &MOVED_FROM) || sentence.led_by(at, &OPENED);
        let has_cents = sentence.word(at).split_once('.').is_some_and(|(_, cents)| cents.len() == 2);
        if has_cents && sentence.clause_has(at, &MONEYLINE_WORD) {
            Some(Wager::DecimalOdds)
        } else if named_by(&TOTAL_NOUN) || sentence.starts(end, &AS_TOTAL) {
            (!self.is_played() || is_near).then_some(Wager::Total)
        } else if as_bet.is_some() && named_by(&OVER_OR_UNDER) {
            as_bet
        } else if named_by(&SPREAD_NOUN) || sentence.starts(end, &AS_SPREAD) {
            let is_spread =
                !self.is_played() || sentence.clause_has(at, &AS_FAVOURITE) || sentence.word(end) == "spread";
            if is_near { Some(Wager::Total) } else { is_spread.then_some(Wager::SpreadSize) }
        } else if is_moved && (!sentence.is_content(end) || sentence.starts(end, &EARLIER)) {
            last.map(|wager| if wager == Wager::Total { wager } else { Wager::SpreadSize }).or(as_total)
        } else {
            as_bet.filter(|_| sentence.has(0..at, &TOTAL_NOUN))
        }
    }
}

/// A number, or the score that stands for one in "favoured by a field goal".
fn number_or_score(sentence: &Marked, at: usize) -> Option<(Number, usize)> {
    sentence.number(at).map(|number| (number, at + 1)).or_else(|| {
        let end = sentence.match_from(at, &SCORE_AS_NUMBER)?;
        let amount = if sentence.word(end - 1) == "goal" { FIELD_GOAL } else { TOUCHDOWN };
        Some((Number { amount, signed: false, spelled: true }, end))
    })
}

/// The phrase that makes an unsigned number a favourite's (-1) or an underdog's (+1).
fn worded_side(sentence: &Marked, at: usize, after: usize) -> Option<(Range<usize>, f64)> {
    let trailing = |(pattern, sign)| Some((at..sentence.match_from(after, pattern)?, sign));
    let leading = |(pattern, sign)| Some((sentence.match_until(at, pattern)?..after, sign));
    // "Getting 3 starters back" counts something else, and so does "giving up 3".
    let is_bare = sentence.before(after).starts_with('p') || !sentence.is_content(after);
    let is_line = is_bare && sentence.before(at) != "up" && sentence.word(after) != "from";
    let has_loose_minus = sentence.follows(at, &TEAM_DASH) && sentence.word(at).ends_with(".5");
    let is_favourites = sentence.follows(at, &BOOK_HAS)
        || sentence.follows(at, &TEAM_BY) && sentence.starts(after, &IS_THE_LINE)
        || has_loose_minus && !sentence.is_content(after);
    let named = [(&AS_FAVOURITE, -1.0), (&AS_UNDERDOG, 1.0)].into_iter().find_map(trailing);
    let led = [(&FAVOURED_BY, -1.0), (&UNDERDOG_BY, 1.0)].into_iter().find_map(leading).filter(|_| is_line);
    named.or(led).or(is_favourites.then_some((at..after, -1.0)))
}

/// In "Celtics -7.5 (-110)", the odds are the price of the spread.
fn is_price_of(sentence: &Marked, quoted: &Quoted, (line_at, wager): (usize, Wager)) -> bool {
    let at = quoted.terms.start;
    quoted.wager == Wager::Moneyline
        && wager != Wager::Moneyline
        && sentence.match_until(at, &AFTER_LINE) == Some(line_at)
        && !sentence.has(line_at..(at + 4).min(sentence.clause(at).end), &MONEYLINE_WORD)
}

fn is_juice(sentence: &Marked, at: usize) -> bool {
    let is_beside_team = sentence.before(at) == "@team" || sentence.word(at + 1) == "@team";
    let is_standard = sentence.number(at).is_some_and(|odds| (-120.0..=-SHORTEST_ODDS).contains(&odds.amount));
    let has_cue =
        sentence.find(sentence.clause(at), &JUICE).is_some_and(|cue| sentence.word(cue.start) != "over" || is_standard);
    let is_price = has_cue || is_standard && sentence.follows(at, &STANDARD_PRICE);
    !is_beside_team && (sentence.led_by(at, &COMBINED_BET) || is_price && !sentence.clause_has(at, &MONEYLINE_WORD))
}

fn is_another_line(sentence: &Marked, at: usize) -> bool {
    let is_past = sentence.clause_has(at, &PAST_TENSE);
    let is_this_weeks = sentence.clause_has(at, &OPENED) || sentence.follows(at, &MOVED_FROM) && !is_past;
    let nearby = at.saturating_sub(5).max(sentence.clause(at).start)..sentence.clause(at).end.min(at + 6);
    sentence.led_by(at, &OTHER_MARKET)
        || sentence.has(nearby, &OTHER_MARKET)
        || sentence.has(sentence.clause(at).start..at + 1, &OWN_OPINION)
        || !is_this_weeks && (sentence.led_by(at, &OTHER_TIME) || is_past && sentence.clause_has(at, &OTHER_TIME))
        || is_past && names_outsider(sentence, at)
        || (sentence.led_by(at, &TREND) || is_split(sentence, at)) && sentence.before(at) != "@team"
        || sentence.starts(at + 1, &THRESHOLD) && is_past
}

fn as_of(sentence: &Marked, terms: &Range<usize>) -> AsOf {
    let at = terms.start;
    let opened = sentence.find(sentence.clause(at).start..at, &OPENED);
    let is_first_since = |cue: Range<usize>| !(cue.end..at).any(|between| sentence.number(between).is_some());
    if opened.is_some_and(is_first_since) || sentence.starts(terms.end, &AT_THE_OPEN) {
        AsOf::Opening
    } else if sentence.follows(at, &MOVED_TO) {
        AsOf::Now
    } else if sentence.starts(terms.end, &THEN_TO) || sentence.has(at.saturating_sub(4)..at + 4, &EARLIER) {
        AsOf::Earlier
    } else if sentence.follows(at, &MOVED_FROM) {
        AsOf::Whenever
    } else {
        AsOf::Now
    }
}

/// The team that a line is said of, and whether the words leave no doubt.
fn team_of(check: &Check, quoted: &Quoted) -> (Option<Owner>, bool) {
    let (sentence, at) = (check.sentence, quoted.terms.start);
    let (clause, is_bare) = (sentence.clause(at), quoted.phrase == quoted.terms);
    let team_in = |terms| sentence.first(terms, "@team");
    let before = sentence.match_until(at, &JUST_BEFORE).filter(|&team| {
        let is_worded = quoted.phrase.start < team;
        let is_after_verb = is_opponent(sentence, team) && sentence.word(at - 1) == "by";
        !(is_worded || is_after_verb) || sentence.follows(team + 1, &FAVOURS)
    });
    let after = sentence.match_from(quoted.phrase.end, &JUST_AFTER).filter(|&end| sentence.number(end).is_none());
    let favoured = sentence.find(sentence.clause(at), &FAVOURS).filter(|_| quoted.line < 0.0);
    if let Some(team) = before.or_else(|| team_in(quoted.phrase.end..after?)).or_else(|| team_in(favoured?)) {
        return (Owner::named(sentence, team), true);
    }
    let is_near = |owner: &Owner| owner.at.is_some_and(|name| (clause.start..at).contains(&name));
    if let Some(player) = owner_at(check, at).filter(|owner| owner.is_player() && is_near(owner) && is_bare) {
        return (Some(player), true);
    }
    let Some(team) = team_at(check, at) else { return (None, false) };
    let since_team = team.at.filter(|&team| team < at).map_or(clause.start, |team| team + 1)..at;
    let is_fixture = team.at.is_some() && team_in(since_team.clone()).is_some();
    let is_apart = team.at.is_none_or(|team| !clause.contains(&team));
    if sentence.has(since_team, &IMPERSONAL) && (is_fixture || is_apart) && is_bare {
        return (None, false);
    }
    (Some(team), !is_apart || !sentence.led_by(at, &COMMAND))
}
