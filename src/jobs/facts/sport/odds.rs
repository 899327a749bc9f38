//! Compares a quoted line with the record's, and with the snapshots.

use super::Sport;
use super::game::{OUTSIDER, Side};
use super::lines::{AsOf, Quoted, Wager};
use super::market::{Market, Quote};
use crate::jobs::facts::check::{Check, Fault, show, show_signed};
use crate::jobs::facts::report::FactCode;

/// Decimal odds are quoted to the cent.
const DECIMAL_ODDS_ROUNDING: f64 = 0.0051;

/// A quoted line, with the market and side that it has been bound to.
struct Bound<'a> {
    quoted: &'a Quoted,
    market: Market,
    side: Option<Side>,
}

impl Bound<'_> {
    /// A stored line in the terms that the text uses: from its team's side, without a sign, or as decimal odds.
    fn as_quoted(&self, line: f64) -> f64 {
        match (self.quoted.wager, self.side) {
            (Wager::Spread { sided: true }, Some(Side::Home)) | (Wager::Total | Wager::Moneyline, _) => line,
            (Wager::Spread { sided: true }, Some(Side::Away)) => -line,
            (Wager::Spread { .. }, _) => line.abs().copysign(self.quoted.line),
            (Wager::DecimalOdds, _) => (100.0 + if line > 0.0 { line } else { 1e4 / -line }).round() / 100.0,
        }
    }

    fn matches(&self, check: &Check, line: f64) -> bool {
        let (claimed, actual) = (self.quoted.line, self.as_quoted(line));
        self.market.tolerance(check.rules).allows(claimed, actual)
            || self.quoted.wager == Wager::DecimalOdds && (claimed - actual).abs() <= DECIMAL_ODDS_ROUNDING
            || check.is_within_bound(self.quoted.terms.start, claimed.abs(), actual.abs())
                && matches!(self.quoted.wager, Wager::Spread { .. })
                && claimed * actual > 0.0
    }
}

impl Sport<'_> {
    /// The market's present line.
    pub(super) fn quote(&self, check: &Check, market: Market) -> Option<Quote> {
        market.quote(Some(self.game), check.record)
    }

    /// Settles one quoted line.
    pub(super) fn compare_line(&self, check: &mut Check, quoted: &Quoted) {
        let terms = quoted.terms.clone();
        let team = quoted.team.filter(|_| quoted.wager != Wager::Total);
        let side = self.side_of(team);
        if let Some(team) = team.filter(|_| side.is_none()) {
            return match team.at.filter(|_| team.referent == OUTSIDER && quoted.is_sure) {
                Some(name) => {
                    check.consume(quoted.phrase.clone());
                    self.reject_outsider(check, name);
                }
                None => check.leave_as(terms, "This line is not clearly given for either team.", true),
            };
        }
        let bound = Bound { quoted, side, market: self.market_of(check, quoted, side) };
        let present = self.quote(check, bound.market);
        let mut history = bound.market.history(&self.snapshots).map(|(_, quote)| quote);
        let earlier = |mut history: &mut dyn Iterator<Item = &Quote>| {
            Iterator::find(&mut history, |quote| bound.matches(check, quote.line)).cloned()
        };
        let reference = match quoted.as_of {
            AsOf::Now => present,
            AsOf::Opening => history.next().cloned(),
            AsOf::Earlier => {
                earlier(&mut history).or_else(|| Some(bound.market.history(&self.snapshots).next()?.1.clone()))
            }
            AsOf::Whenever => earlier(&mut history).or(present),
        };
        match reference {
            None if quoted.as_of == AsOf::Now => check.leave(terms, "The record holds no such line."),
            None => check.leave(terms, "An earlier line can be checked only against snapshots."),
            Some(quote) if bound.matches(check, quote.line) => check.confirm(terms, &quote.path),
            Some(quote) => self.reject_line(check, &bound, &quote),
        }
        check.consume(quoted.phrase.clone());
    }

    /// Odds given for no team are the favourite's or the underdog's, whichever are nearer.
    fn market_of(&self, check: &Check, quoted: &Quoted, side: Option<Side>) -> Market {
        let distance = |side: Side| {
            let bound = Bound { quoted, market: Market::Moneyline(side), side: Some(side) };
            self.quote(check, bound.market).map_or(f64::MAX, |quote| (bound.as_quoted(quote.line) - quoted.line).abs())
        };
        match quoted.wager {
            Wager::Spread { .. } => Market::Spread,
            Wager::Total => Market::Total,
            Wager::Moneyline | Wager::DecimalOdds => {
                Market::Moneyline(side.unwrap_or(if distance(Side::Home) <= distance(Side::Away) {
                    Side::Home
                } else {
                    Side::Away
                }))
            }
        }
    }

    fn reject_line(&self, check: &mut Check, bound: &Bound, quote: &Quote) {
        let (quoted, actual) = (bound.quoted, bound.as_quoted(quote.line));
        let is_opponents = self.is_opponents_line(check, bound, quote);
        if is_opponents && !quoted.is_sure {
            return check.leave_as(quoted.terms.clone(), "It is not clear which team this line is given for.", true);
        }
        let is_wrong_side = bound.market == Market::Spread && quoted.line * actual < 0.0;
        let held_then = |line| (bound.as_quoted(line) - quoted.line).abs() < f64::EPSILON;
        let held = bound.market.last_held(&self.snapshots, &held_then);
        let held = held.or_else(|| bound.market.last_held(&self.snapshots, &|line| bound.matches(check, line)));
        let held = held.filter(|_| quoted.as_of == AsOf::Now);
        let mut truth = self.describe_line(check, bound, quote.line);
        let code = match (&held, bound.market) {
            (Some(held), _) => {
                let until = held.until.as_ref().map_or(String::new(), |until| format!(" until {until}"));
                truth = format!("that line held from {}{until}, and now {truth}", held.from);
                FactCode::StaleLine
            }
            (None, Market::Spread) if is_wrong_side => FactCode::WrongSide,
            (None, market) => market.code(),
        };
        // With the sides swapped, either the team or the line may be the slip.
        let (at, sentence) = (quoted.terms.start, check.sentence);
        let number = sentence.number(at).filter(|_| !is_wrong_side && !is_opponents && quoted.as_of != AsOf::Earlier);
        let fix = number.map(|number| check.restyle(at, if number.signed { actual } else { actual.abs() }));
        let fault = Fault { held, ..Fault::numeric(code, &quote.path, quoted.line, actual, truth) };
        let terms = if is_wrong_side { quoted.phrase.clone() } else { quoted.terms.clone() };
        check.reject(terms, fault.fixed_by(sentence.span(quoted.terms.clone()), fix));
    }

    fn is_opponents_line(&self, check: &Check, bound: &Bound, quote: &Quote) -> bool {
        let Some(side) = bound.side.map(Side::other) else { return false };
        let market = if bound.market == Market::Spread { Market::Spread } else { Market::Moneyline(side) };
        let line =
            if market == Market::Spread { Some(quote.line) } else { self.quote(check, market).map(|quote| quote.line) };
        line.is_some_and(|line| Bound { quoted: bound.quoted, market, side: Some(side) }.matches(check, line))
    }

    fn describe_line(&self, check: &Check, bound: &Bound, line: f64) -> String {
        let verb = if matches!(bound.quoted.as_of, AsOf::Opening | AsOf::Earlier) { "opened at" } else { "is" };
        let name = |side| check.record.name(self.game.team(side));
        match bound.market {
            Market::Spread => {
                let [home, away] = [show_signed(line), show_signed(-line)];
                format!("the spread {verb} {} {home}, {} {away}", name(Side::Home), name(Side::Away))
            }
            Market::Total => format!("the total {verb} {}", show(line)),
            Market::Moneyline(side) => format!("the moneyline {verb} {} {}", name(side), show_signed(line)),
        }
    }
}
