//! Reads the lines that a text quotes: which market each number belongs to, for which team, and as of when.

use std::ops::Range;

use super::scope::{OTHER_TIME, TREND, is_split, names_outsider};
use super::stats::{self, Stat};
use super::subject::{is_opponent, owner_at, team_at};
use super::{Market, Owner, Sport};
use crate::jobs::facts::reading::Number;
use crate::jobs::facts::{Check, Marked, Pattern};

/// American odds are never nearer zero than this, and spreads never as far.
const SHORTEST_ODDS: f64 = 100.0;
/// A bare "over 27.5" is about the game only if it lies within this share of the total.
const TOTAL_RANGE: f64 = 0.35;
const TOUCHDOWN: f64 = 7.0;
const FIELD_GOAL: f64 = 3.0;

static STAKE: Pattern = Pattern::new("# (units|unit|u|stars|star) | (18|19|21) + | 1 (800|888|877) (# #|_)?");
static OTHER_MARKET: Pattern = Pattern::new(
    "(1|2|3|4) (h|q|p) | (first|second|third|fourth|1st|2nd|3rd|4th) (half|quarter|period|inning|5|five) | q1 | h1 \
     | f5 | team total | tt | alt | alternate | tease | teased | teaser | teasing \
     | live (line|bet|odds|spread|total|at|betting|:? @team|#) | prop | props | series | futures | anytime \
     | to score | win total | (title|championship|division|conference|mvp) odds \
     | to win the (title|championship|division|conference|finals|super|east|west|cup|world|nba) \
     | (buy|buying|bought) _? _? (to|down|up)",
);
static OWN_OPINION: Pattern = Pattern::new(
    "(i|we|numbers|ratings) (make|have|had|made) (it|this|the|them|@team) | fair (line|price|odds|value) \
     | true (line|odds) | (good|playable|play|bet|it|this|them) (up|down)? to # $$ | anything \
     | (model|projections|projection) (has|had|makes|says|shows) | project | projects | projected | if | unless \
     | (should|would|could|might|ought to) (be|have been|make) @team? (closer to|more like|at least|favored by \
     |favoured by)? #",
);

static FAVOURED_BY: Pattern = Pattern::new(
    "((favored|favoured|favorites|favourites|favorite|favourite|favors|favours|favor|favour) (the? @team|~) by \
     | laying | lay | lays | laid | giving | give | gives | spotting \
     | minus) (the|a full|just|only|about|around|nearly|up|away|the? @team)?",
);
static UNDERDOG_BY: Pattern = Pattern::new(
    "((underdogs|underdog|dogs) ~ (by|of) | getting | get | gets | catching | catch | catches | receiving \
     | being (spotted|given) | (take|taking|grab|grabbing) the \
     | @team and the) (the|a full|just|only|about|around|nearly)?",
);
static POINTS: Pattern =
    Pattern::new("(point|points|pt|pts|run|runs|goal|goals) | and (the hook|a half) (point|points)?");
static AS_FAVOURITE: Pattern = Pattern::new(
    "(home|road|away|betting|consensus)? (favorite|favorites|favourite|favourites|fav|favs|fave|faves|chalk)",
);
static AS_UNDERDOG: Pattern =
    Pattern::new("(home|road|away|betting|consensus)? (underdog|underdogs|dog|dogs|pup|pups|outsiders)");
/// Words that may stand between "spread" or "total" and its number.
static LINK: Pattern = Pattern::new(
    "((for|in|on) (this|the|tonight|@weekday) 's? _? | tonight | here \
     | [)? (is|'s|was|has|have)? (been|now|currently|still)? (set|sits|sitting|stands|listed|posted|pegged|holding \
     |holds|steady|hovering|stuck|opened|opens|closed|checks in|comes in)? (steady? (at|of|around|:|=|[) \
     | (moved|climbed|dropped|fell|rose)? (up|down)? (to|from))? (a|an|just|only|about|around)? (low|high|lofty \
     |hefty|modest|whopping|massive|slim)?",
);
static SPREAD_NOUN: Pattern =
    Pattern::new("spread | line | handicap | number | runline | puckline | (cover|covers|covering) the?");
static AS_SPREAD: Pattern = Pattern::new("spread | line | handicap | cushion | head start");
static BOOK_HAS: Pattern =
    Pattern::new("(vegas|books|oddsmakers|sportsbooks|bookmakers|market|line|spread) ~ :? @team by");
static TEAM_BY: Pattern = Pattern::new("@team by");
static IS_THE_LINE: Pattern = Pattern::new("is the (line|spread|number)");
static TEAM_DASH: Pattern = Pattern::new("@team —");
static TOTAL_NOUN: Pattern =
    Pattern::new("total (points|runs|goals)? | (o|over) /? (u|under) | ou | (over|under) (line|number)");
static AS_TOTAL: Pattern = Pattern::new("total | (o|over) / (u|under) | over under");
static OVER_OR_UNDER: Pattern = Pattern::new("(over|under|o|u) (the|at|:|[|on|of)?");
static COUNTED: Pattern = Pattern::new(
    "scored | scoring | score | scores | allowed | allowing | allow | held | hold | holding | gone | went | put up \
     | shooting | shot",
);
static MONEYLINE_WORD: Pattern =
    Pattern::new("ml | moneyline | moneylines | money line | to win | outright | straight up");
static JUICE: Pattern =
    Pattern::new("juice | juiced | vig | (both|either|each) (sides|side|way|ways) | over | under | total | to cover");
static COMBINED_BET: Pattern = Pattern::new("parlay | parlayed | sgp | ml +");
static AFTER_LINE: Pattern =
    Pattern::new("# (point|points|pts|ats)? (_|_ _)? ,? (at|@|[|for|odds|priced at|/)? (odds|of|:)? (of|:)?");
static NOT_A_LINE: Pattern = Pattern::new(
    "% | percent | (net|point|scoring|turnover|rebound|rebounding|run|goal)? (rating|differential|margin|diff) \
     | ev | epa | per | a (game|night|contest) | (with|when) ~ on the (floor|court|ice) | plus minus | degrees \
     | (in|over) # minutes | games | wins | years | days | minutes",
);
static PICK_EM: Pattern = Pattern::new("pk | pickem | pick em");
static EVEN_MONEY: Pattern = Pattern::new("even money | evens");
static SCORE_AS_NUMBER: Pattern = Pattern::new("a? full? (touchdown|td|field goal)");

static OPENED: Pattern = Pattern::new("opened | opening | opener | open (at|of|:|was)");
static MOVED_FROM: Pattern =
    Pattern::new("from the? (@team|a|an)? | (was|were) (at|just|only)? @team? | as (high|low) as");
static MOVED_TO: Pattern = Pattern::new("to (the? @team|a|an)? | (now|currently) ~ @team?");
static EARLIER: Pattern =
    Pattern::new("earlier | this morning | overnight | (got|grabbed|bet|took|locked) ~ @team? at | from");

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
        let as_total = (is_near && !self.is_played).then_some(Wager::Total);
        let as_bet = as_total.filter(|_| !sentence.led_by(at, &COUNTED));
        let is_moved =
            sentence.follows(at, &MOVED_TO) || sentence.follows(at, &MOVED_FROM) || sentence.led_by(at, &OPENED);
        let has_cents = sentence.word(at).split_once('.').is_some_and(|(_, cents)| cents.len() == 2);
        if has_cents && sentence.clause_has(at, &MONEYLINE_WORD) {
            Some(Wager::DecimalOdds)
        } else if named_by(&TOTAL_NOUN) || sentence.starts(end, &AS_TOTAL) {
            (!self.is_played || is_near).then_some(Wager::Total)
        } else if as_bet.is_some() && named_by(&OVER_OR_UNDER) {
            as_bet
        } else if named_by(&SPREAD_NOUN) || sentence.starts(end, &AS_SPREAD) {
            let is_spread = !self.is_played || sentence.clause_has(at, &AS_FAVOURITE) || sentence.word(end) == "spread";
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
    let trailing = |pattern, sign| sentence.match_from(after, pattern).map(|end| (at..end, sign));
    // "Getting 3 starters back" counts something else.
    let is_bare = sentence.word(after - 1).starts_with('p') || !sentence.is_content(after);
    let leading =
        |pattern, sign| sentence.match_until(at, pattern).filter(|_| is_bare).map(|start| (start..after, sign));
    let gives_up = sentence.before(at) == "up" || sentence.word(after) == "from";
    trailing(&AS_FAVOURITE, -1.0)
        .or_else(|| trailing(&AS_UNDERDOG, 1.0))
        .or_else(|| leading(&FAVOURED_BY, -1.0).or_else(|| leading(&UNDERDOG_BY, 1.0)).filter(|_| !gives_up))
        .or_else(|| {
            let is_the_line = sentence.follows(at, &TEAM_BY) && sentence.starts(after, &IS_THE_LINE);
            let has_loose_minus =
                sentence.follows(at, &TEAM_DASH) && sentence.word(at).ends_with(".5") && !sentence.is_content(after);
            (sentence.follows(at, &BOOK_HAS) || is_the_line || has_loose_minus).then_some((at..after, -1.0))
        })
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
    static STANDARD_PRICE: Pattern = Pattern::new("^ (odds|price) :? | ^ [?");
    let is_beside_team = sentence.before(at) == "@team" || sentence.word(at + 1) == "@team";
    let is_standard = sentence.number(at).is_some_and(|odds| (-120.0..=-SHORTEST_ODDS).contains(&odds.amount));
    let has_cue =
        sentence.find(sentence.clause(at), &JUICE).is_some_and(|cue| sentence.word(cue.start) != "over" || is_standard);
    let is_price = has_cue || is_standard && sentence.follows(at, &STANDARD_PRICE);
    !is_beside_team && (sentence.led_by(at, &COMBINED_BET) || is_price && !sentence.clause_has(at, &MONEYLINE_WORD))
}

fn is_another_line(sentence: &Marked, at: usize) -> bool {
    static PAST_TENSE: Pattern =
        Pattern::new("was | were | covered | closed | won | lost | beat | cashed | went | hit | had");
    static THRESHOLD: Pattern = Pattern::new("_? _? or (more|less|fewer|better|greater)");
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
    static AT_THE_OPEN: Pattern = Pattern::new("opener | at the? open | opening (line|number|total)");
    static THEN_TO: Pattern = Pattern::new("to @team? #");
    let at = terms.start;
    let opened = sentence.find(sentence.clause(at).start..at, &OPENED);
    let is_first_since = |cue: Range<usize>| !(cue.end..at).any(|between| sentence.number(between).is_some());
    if opened.is_some_and(is_first_since) || sentence.starts(terms.end, &AT_THE_OPEN) {
        AsOf::Opening
    } else if sentence.follows(at, &MOVED_TO) {
        AsOf::Now
    } else if sentence.starts(terms.end, &THEN_TO)
        || sentence.has(at.saturating_sub(4)..(at + 4).min(sentence.len()), &EARLIER)
    {
        AsOf::Earlier
    } else if sentence.follows(at, &MOVED_FROM) {
        AsOf::Whenever
    } else {
        AsOf::Now
    }
}

/// The team that a line is said of, and whether the words leave no doubt.
fn team_of(check: &Check, quoted: &Quoted) -> (Option<Owner>, bool) {
    static JUST_BEFORE: Pattern =
        Pattern::new("@team ([ # # ])? 's? (ml|moneyline|money line|spread|to win)? (:|[|=|—|by)?");
    static JUST_AFTER: Pattern = Pattern::new("_? (ml|moneyline)? (on|for|with|behind) the? @team | [? @team");
    static IMPERSONAL: Pattern = Pattern::new("spread | line | odds | ml | moneyline | number");
    static FAVOURS: Pattern = Pattern::new("(favors|favours|favor|favour|favoring|favouring) the? @team");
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
    static COMMAND: Pattern =
        Pattern::new("take | taking | grab | give | gimme | lay | bet | back | i | i'm | i'll | we | fade");
    (Some(team), !is_apart || !sentence.led_by(at, &COMMAND))
}
