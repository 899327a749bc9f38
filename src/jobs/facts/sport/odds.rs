//! Compares a quoted line with the record's, and with the snapshots.

use super::lines::{AsOf, Quoted, Wager};
use super::teams::OUTSIDER;
use super::{Market, Quote, Side, Sport};
use crate::jobs::facts::check::show_signed;
use crate::jobs::facts::{Check, FactCode, Fault, Marked, show};

/// Decimal odds are quoted to the cent.
const DECIMAL_ODDS_ROUNDING: f64 = 0.0051;

impl Quoted {
    /// A stored line in the terms that the text uses: from its team's side, without a sign, or as decimal odds.
    fn restate(&self, line: f64, side: Option<Side>) -> f64 {
        match (self.wager, side) {
            (Wager::Spread, Some(Side::Home)) | (Wager::Total | Wager::Moneyline, _) => line,
            (Wager::Spread, Some(Side::Away)) => -line,
            (Wager::Spread | Wager::SpreadSize, _) => line.abs().copysign(self.line),
            (Wager::DecimalOdds, _) => (100.0 + if line > 0.0 { line } else { 1e4 / -line }).round() / 100.0,
        }
    }
}

impl Sport<'_> {
    /// Settles one quoted line.
    pub(super) fn compare_line(&self, check: &mut Check, quoted: &Quoted) {
        let (sentence, terms) = (check.sentence, quoted.terms.clone());
        let team = quoted.team.filter(|_| quoted.wager != Wager::Total);
        let side = self.side_of(team);
        if let Some(team) = team.filter(|_| side.is_none()) {
            let Some(name) = team.at.filter(|_| team.referent == OUTSIDER && quoted.is_sure) else {
                return check.leave_as(terms, "This line is not clearly given for either team.", true);
            };
            check.consume(quoted.phrase.clone());
            return self.reject_outsider(check, name);
        }
        let market = self.market_of(quoted, side);
        let matches = |quote: &&Quote| self.matches(sentence, quoted, side, quote.line);
        let history = || self.history(market).map(|(_, quote)| quote);
        let reference = match quoted.as_of {
            AsOf::Now => self.quote(market),
            AsOf::Opening => history().next(),
            AsOf::Earlier => history().find(matches).or(history().next()),
            AsOf::Whenever => history().find(matches).or(self.quote(market)),
        };
        match reference {
            None if quoted.as_of == AsOf::Now => check.leave(terms, "The record holds no such line."),
            None => check.leave(terms, "An earlier line can be checked only against snapshots."),
            Some(quote) if matches(&quote) => check.confirm(terms, &quote.path),
            Some(quote) => self.reject_line(check, quoted, side, quote),
        }
        check.consume(quoted.phrase.clone());
    }

    /// Odds given for no team are the favourite's or the underdog's, whichever are nearer.
    fn market_of(&self, quoted: &Quoted, side: Option<Side>) -> Market {
        let distance = |quote: &Quote| (quoted.restate(quote.line, None) - quoted.line).abs();
        let [home, away] = Side::BOTH.map(|side| self.quote(Market::Moneyline(side)).map_or(f64::MAX, distance));
        match quoted.wager {
            Wager::Spread | Wager::SpreadSize => Market::Spread,
            Wager::Total => Market::Total,
            _ => Market::Moneyline(side.unwrap_or(if home <= away { Side::Home } else { Side::Away })),
        }
    }

    /// Whether the text, if it is said of `side`, gives this stored line.
    fn matches(&self, sentence: &Marked, quoted: &Quoted, side: Option<Side>, line: f64) -> bool {
        let (claimed, actual) = (quoted.line, quoted.restate(line, side));
        let is_same_side = matches!(quoted.wager, Wager::Spread | Wager::SpreadSize) && claimed * actual > 0.0;
        self.market_of(quoted, side).tolerance(self.rules).allows(claimed, actual)
            || quoted.wager == Wager::DecimalOdds && (claimed - actual).abs() <= DECIMAL_ODDS_ROUNDING
            || is_same_side && sentence.is_within_bound(quoted.terms.start, claimed.abs(), actual.abs())
    }

    fn reject_line(&self, check: &mut Check, quoted: &Quoted, side: Option<Side>, quote: &Quote) {
        let (sentence, market, actual) =
            (check.sentence, self.market_of(quoted, side), quoted.restate(quote.line, side));
        let is_opponents = side.map(Side::other).is_some_and(|other| {
            let theirs = if market == Market::Spread { Some(quote) } else { self.quote(Market::Moneyline(other)) };
            theirs.is_some_and(|theirs| self.matches(sentence, quoted, Some(other), theirs.line))
        });
        if is_opponents && !quoted.is_sure {
            return check.leave_as(quoted.terms.clone(), "It is not clear which team this line is given for.", true);
        }
        let is_wrong_side = market == Market::Spread && quoted.line * actual < 0.0;
        let (code, terms) =
            if is_wrong_side { (FactCode::WrongSide, &quoted.phrase) } else { (market.code(), &quoted.terms) };
        let mut fault =
            Fault::numeric(code, &quote.path, quoted.line, actual, self.describe(market, quoted.as_of, quote.line));
        let held = self.last_held(market, &|line| (quoted.restate(line, side) - quoted.line).abs() < f64::EPSILON);
        let held = held.or_else(|| self.last_held(market, &|line| self.matches(sentence, quoted, side, line)));
        if let Some(held) = held.filter(|_| quoted.as_of == AsOf::Now) {
            let until = held.until.as_ref().map_or(String::new(), |until| format!(" until {until}"));
            fault.truth = format!("that line held from {}{until}, and now {}", held.from, fault.truth);
            (fault.code, fault.held) = (FactCode::StaleLine, Some(held));
        }
        // With the sides swapped, either the team or the line may be the slip.
        let number =
            sentence.number(terms.start).filter(|_| !is_wrong_side && !is_opponents && quoted.as_of != AsOf::Earlier);
        let fix = number.map(|number| sentence.restyle(terms.start, if number.signed { actual } else { actual.abs() }));
        check.reject(terms.clone(), fault.fixed_by(fix));
    }

    fn describe(&self, market: Market, as_of: AsOf, line: f64) -> String {
        let verb = if matches!(as_of, AsOf::Opening | AsOf::Earlier) { "opened at" } else { "is" };
        let of = |side, line| format!("{} {}", self.name(side), show_signed(line));
        match market {
            Market::Spread => format!("the spread {verb} {}, {}", of(Side::Home, line), of(Side::Away, -line)),
            Market::Total => format!("the total {verb} {}", show(line)),
            Market::Moneyline(side) => format!("the moneyline {verb} {}", of(side, line)),
        }
    }
}
