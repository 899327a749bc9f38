//! A number or date of the data against those of the source, as its key asks for it to be read.

use super::agree;
use super::claimed::{Claimed, Reading};
use super::concepts::Concepts;
use crate::base::Span;
use crate::document::layout::{Cell, scale_of};
use crate::document::spelling;
use crate::value::{self, Agreement, Bound, Decimal, Kind, Mention, Precision, Quantity, Unit, Value};

impl Claimed<'_> {
    /// How a cell stands to the value, which may be the figure as written or as its label scales it.
    pub(super) fn against_cell(&self, cell: &Cell, is_whole: bool) -> Reading {
        let reading = self.against_line(&cell.text, is_whole);
        // A statement gives a debit's sign by its column.
        let is_debit = || self.text.starts_with('-') && Concepts::of(&cell.label).has_any("debit");
        if reading == Reading::Different && is_debit() {
            return self.against_line(&format!("-{}", cell.text), is_whole);
        }
        let is_figure = self.mention.is_some() && cell.text.ends_with(|c: char| c.is_ascii_digit());
        let may_be_scaled = is_figure && (reading == Reading::Different || self.key.scale > 0);
        let Some(scale) = may_be_scaled.then(|| cell.scale.or_else(|| scale_of(&cell.label))).flatten() else {
            return reading;
        };
        let scaled = self.against_line(&format!("{} {scale}", cell.text), is_whole);
        // A key with a scale of its own does not take the label's.
        if scaled == Reading::Same || self.key.scale > 0 { scaled } else { reading }
    }

    /// The first value of the claimed sort is the label's. A later one may be about something else.
    pub(super) fn against_values(&self, claimed: &Mention, line: &str, is_whole: bool) -> Reading {
        // Accounts write a negative sum in brackets, or with a minus after it. "CR" is negative on a bill, and
        // positive on a bank's statement.
        let credit = line.strip_suffix("CR").or_else(|| line.strip_suffix("DR")).filter(|_| self.text.starts_with('-'));
        let trailed =
            credit.or_else(|| line.strip_suffix('-')).map(str::trim_end).filter(|sum| sum.ends_with(char::is_numeric));
        let inside = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let negative =
            inside.filter(|sum| !sum.contains([' ', '-', '–', '<', '>'])).or(trailed).map(|sum| format!("-{sum}"));
        let mut stated = value::read(negative.as_deref().unwrap_or(line), &self.locale);
        if is_whole && self.key.own.has_any("end max") && stated.len() == 2 {
            stated.reverse();
        }
        let is_ceiling = stated.first().is_some_and(|first| matches!(first.bound, Bound::Under | Bound::AtMost));
        if is_whole && is_ceiling && self.key.own.has_any("min") {
            return Reading::Different;
        }
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | '-'));
        let is_limit = |first: &Mention| claimed.bound == Bound::Exact && self.key.outruns(first);
        if stated.first().is_some_and(is_limit) || self.key.is_other_scale(after_number) {
            return Reading::Open;
        }
        let mut readings =
            stated.iter().map(|stated| self.against_mention(stated)).filter(|reading| *reading != Reading::Unrelated);
        let is_nil = || matches!(spelling(line).as_str(), "free" | "none" | "nil");
        match readings.next() {
            Some(Reading::Different) if !is_whole && readings.any(|later| later == Reading::Same) => Reading::Open,
            None if claimed.number().is_some_and(Decimal::is_zero) && is_nil() => Reading::Same,
            first => first.unwrap_or(Reading::Unrelated),
        }
    }

    /// Where a value of the source, or one end of it, is the claimed value.
    pub fn place_in(&self, stated: &Mention) -> Option<Span> {
        let is_same = |stated: &&Mention| self.against_mention(stated) == Reading::Same;
        stated.parts().iter().find(is_same).or(Some(stated).filter(is_same)).map(|stated| stated.span)
    }

    /// Where some values of the source give the claimed one: as it is, rounded, or in parts.
    pub fn places_among(&self, stated: &[Mention]) -> Vec<Span> {
        let Some(own) = self.meaning() else { return Vec::new() };
        let place =
            |stated: &Mention| self.place_in(stated).or_else(|| agree(own, stated).supports().then_some(stated.span));
        let places: Vec<Span> = stated.iter().filter_map(place).collect();
        let has_parts = places.is_empty() && (own.parts().len() > 1 || own.kind() == Kind::Date);
        let in_parts =
            has_parts.then(|| value::best_match(own, stated)).flatten().filter(|(_, found)| found.supports());
        in_parts.map_or(places, |(at, _)| vec![stated[at].span])
    }

    /// How one value of the source stands to it.
    pub fn against_mention(&self, stated: &Mention) -> Reading {
        let Some(claimed) = &self.mention else { return Reading::Unrelated };
        let mut stated = match (stated.parts(), claimed.parts().len()) {
            ([low, _], 1) if self.key.own.has_any("min start") => low.clone(),
            ([_, high], 1) if self.key.own.has_any("max end graduation") => high.clone(),
            ([_, _], 1) => return Reading::Open.min(reading(value::compare(claimed, stated)).max(Reading::Different)),
            _ => stated.clone(),
        };
        // "Within 30 days" is how a contract writes 30, but "<5" is no result of 5.
        let is_term = matches!(stated.bound, Bound::AtLeast | Bound::AtMost) || stated.kind() == Kind::Date;
        if claimed.bound == Bound::Exact && (is_term || self.key.own.has_any("min max")) {
            stated.bound = Bound::Exact;
        }
        if let (Value::Date(date), Some(year)) = (&mut stated.value, self.implied_year) {
            date.year = date.year.or(Some(year).filter(|_| date.day.is_some()));
        }
        let meant = self.meant.as_ref().filter(|meant| !self.may_drop_unit(meant, &stated));
        if meant.is_none() && self.is_restatement_of(claimed, &stated) {
            return Reading::Same;
        }
        match agree(self.meaning().unwrap_or(claimed), &stated) {
            Agreement::Implied if claimed.kind() != Kind::Date && claimed.bound == Bound::Exact => Reading::Open,
            agreement => reading(agreement),
        }
    }

    /// Whether the figure alone is enough. It is not against another currency or unit, or dollars for cents.
    fn may_drop_unit(&self, meant: &Mention, stated: &Mention) -> bool {
        let is_scaled = stated.quantity().is_some_and(|quantity| matches!(quantity.precision, Precision::Scaled(_)));
        match (meant.quantity().map(|own| own.unit), stated.quantity().map(|quantity| quantity.unit)) {
            _ if self.key.scale > 0 && is_scaled => false,
            (_, Some(Unit::Money(_))) if self.key.scale < 0 => false,
            (Some(Unit::Money(own)), Some(Unit::Money(other))) => own.matches(other),
            (Some(Unit::Measure(_)), Some(Unit::Measure(_))) => false,
            _ => true,
        }
    }

    /// A bare number leaves out the unit, gives a rate as a fraction, or drops the sign of a deduction.
    fn is_restatement_of(&self, claimed: &Mention, stated: &Mention) -> bool {
        let is_bare = |own: &Quantity| own.unit == Unit::None && stated.bound == Bound::Exact;
        let Some(claimed) = claimed.quantity().filter(is_bare) else { return false };
        stated.readings().any(|reading| {
            let Value::Quantity(stated) = reading else { return false };
            let is_fraction = stated.unit == Unit::Percent && claimed.amount.times(100.into()) == stated.amount;
            let is_deduction = self.key.mentions("discount credit paid refund save deposit")
                && claimed.amount.abs() == stated.amount.abs();
            claimed.amount == stated.amount || is_fraction || is_deduction
        })
    }
}

fn reading(agreement: Agreement) -> Reading {
    match agreement {
        Agreement::Unrelated => Reading::Unrelated,
        Agreement::Conflict => Reading::Different,
        Agreement::Compatible => Reading::Open,
        Agreement::Implied | Agreement::Same => Reading::Same,
    }
}
