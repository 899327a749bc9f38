//! Which of a bill's figures is its total. Labels help, and its sums tell in any language.

use std::sync::LazyLock;

use super::Sighting;
use crate::base::logistic::predict;
use crate::field::Claimed;
use crate::field::bill::{Figure, Sum};
use crate::field::claimed::Reading;
use crate::value::Decimal;

/// How many taxes, charges and adjustments may stand between one sum and the next.
const MOST_ADDENDS: usize = 4;
/// How many figures after a payment its change may stand.
const CHANGE_REACH: usize = 2;

/// One amount of a bill, at all its places.
pub(super) struct Amount<'b> {
    bill: &'b Bill<'b>,
    pub value: Decimal,
}

/// A bill's figures, and the arithmetic that holds among them.
pub(super) struct Bill<'b> {
    figures: &'b [Figure],
    /// For each sum that is built on an earlier one: the earlier figure and the later.
    steps: Vec<(&'b Figure, &'b Figure)>,
    /// Each payment less its change.
    balances: Vec<Decimal>,
    /// The running sums of the figures that end the first lines.
    line_sums: Vec<Decimal>,
}

type Signal = fn(&Amount<'_>) -> bool;

/// Every signal, by the name that its weight stands under.
pub(super) const SIGNALS: &[(&str, Signal)] = &[
    ("bias", |_| true),
    ("total", |amount| amount.is(Sum::Total)),
    ("final", |amount| amount.is(Sum::Final)),
    ("net", |amount| amount.is(Sum::Net)),
    ("subtotal", |amount| amount.is(Sum::Subtotal)),
    ("last_total", |amount| amount.bill.last_total() == Some(amount.value)),
    ("paid", |amount| amount.is(Sum::Paid)),
    ("paid_exactly", |amount| amount.is(Sum::Paid) && !amount.bill.has_change()),
    ("change", |amount| amount.is(Sum::Change)),
    ("addend", |amount| [Sum::Tax, Sum::Discount, Sum::Rounding].into_iter().any(|sum| amount.is(sum))),
    ("only_in_summary", |amount| amount.places().all(|figure| figure.is_in_summary)),
    ("paid_less_change", |amount| amount.bill.balances.contains(&amount.value)),
    ("other_paid_less_change", |amount| {
        !amount.bill.balances.is_empty() && !amount.bill.balances.contains(&amount.value)
    }),
    ("built_up", |amount| amount.bill.steps.iter().any(|(_, to)| to.amount == amount.value)),
    ("built_on", |amount| amount.bill.steps.iter().any(|(from, _)| from.amount == amount.value)),
    ("sum_of_lines", |amount| amount.bill.line_sums.contains(&amount.value)),
    ("twice", |amount| amount.places().nth(1).is_some()),
    ("three_times", |amount| amount.places().nth(2).is_some()),
    ("largest", |amount| amount.bill.owed().all(|figure| figure.amount <= amount.value)),
    ("under_half", |amount| amount.bill.owed().any(|figure| figure.amount > amount.value.plus(amount.value))),
];

static WEIGHTS: LazyLock<Vec<f64>> = LazyLock::new(|| {
    include_str!("total_weights.txt").lines().filter_map(|line| line.split_once(' ')?.1.parse().ok()).collect()
});

pub(super) fn sightings(figures: &[Figure], claimed: &Claimed) -> Vec<Sighting> {
    let bill = Bill::new(figures);
    let is_bill =
        figures.iter().any(|figure| figure.sum != Sum::Other) || !bill.steps.is_empty() || !bill.balances.is_empty();
    let amounts = bill.amounts();
    let sighting = |amount: &Amount| {
        let telling = amount.places().min_by_key(|figure| {
            (figure.is_in_summary, !matches!(figure.sum, Sum::Total | Sum::Final), figure.sum == Sum::Other)
        })?;
        let agrees = claimed.against_mention(&telling.mention) == Reading::Same;
        Some(Sighting { span: telling.mention.span, chance: predict(&WEIGHTS, &amount.signals()), agrees })
    };
    // With one or two sums there is no arithmetic to go by, and their labels are read as any others are.
    if is_bill && figures.len() > 2 { amounts.iter().filter_map(sighting).collect() } else { Vec::new() }
}

impl<'b> Bill<'b> {
    pub fn new(figures: &'b [Figure]) -> Self {
        let mut running = Decimal::from(0);
        let before_sums = figures.iter().take_while(|figure| matches!(figure.sum, Sum::Other | Sum::Discount));
        let add = |figure: &Figure| {
            running = running.plus(figure.mention.number().unwrap_or(figure.amount));
            running
        };
        let line_sums = before_sums.filter(|figure| figure.ends_line).map(add).skip(1).collect();
        Self { figures, steps: steps(figures), balances: balances(figures), line_sums }
    }

    /// Each amount that is not zero, once.
    pub fn amounts(&self) -> Vec<Amount<'_>> {
        let mut values: Vec<Decimal> =
            self.figures.iter().map(|figure| figure.amount).filter(|amount| !amount.is_zero()).collect();
        values.sort_unstable();
        values.dedup();
        values.into_iter().map(|value| Amount { bill: self, value }).collect()
    }

    /// The figures that are not money changing hands.
    fn owed(&self) -> impl Iterator<Item = &Figure> {
        let paid_at = self.figures.iter().position(|figure| figure.sum == Sum::Paid).filter(|&at| at > 0);
        self.figures[..paid_at.unwrap_or(self.figures.len())].iter().filter(|figure| figure.sum != Sum::Change)
    }

    fn last_total(&self) -> Option<Decimal> {
        let totals = self.owed().filter(|figure| matches!(figure.sum, Sum::Total | Sum::Final | Sum::Net));
        totals.filter(|figure| !figure.is_in_summary && !figure.amount.is_zero()).last().map(|figure| figure.amount)
    }

    fn has_change(&self) -> bool {
        !self.balances.is_empty()
            || self.figures.iter().any(|figure| figure.sum == Sum::Change && !figure.amount.is_zero())
    }
}

impl Amount<'_> {
    pub fn signals(&self) -> Vec<f64> {
        SIGNALS.iter().map(|(_, signal)| f64::from(signal(self))).collect()
    }

    fn places(&self) -> impl Iterator<Item = &Figure> {
        self.bill.figures.iter().filter(|figure| figure.amount == self.value)
    }

    fn is(&self, sum: Sum) -> bool {
        self.places().any(|figure| figure.sum == sum && !figure.is_in_summary)
    }
}

/// A subtotal with its tax, discount or rounding added or taken off gives the figure after them.
fn steps(figures: &[Figure]) -> Vec<(&Figure, &Figure)> {
    let mut steps = Vec::new();
    let is_owed = |figure: &Figure| !matches!(figure.sum, Sum::Paid | Sum::Change) && !figure.is_in_summary;
    for (at, from) in figures.iter().enumerate().filter(|(_, from)| is_owed(from)) {
        let mut reached = vec![from.amount];
        let following = figures[at + 1..].iter().filter(|next| !next.amount.is_zero()).take(MOST_ADDENDS + 1);
        for next in following.take_while(|next| is_owed(next)) {
            if next.amount != from.amount && reached.contains(&next.amount) {
                steps.push((from, next));
            }
            // What is added is smaller than what it is added to.
            if next.amount >= from.amount {
                break;
            }
            reached = reached.iter().flat_map(|sum| [sum.plus(next.amount), sum.minus(next.amount)]).collect();
        }
    }
    steps
}

/// What was paid less the change. Unlabelled, they are a round sum after the total, and the difference after that.
fn balances(figures: &[Figure]) -> Vec<Decimal> {
    let balance = |(at, paid): (usize, &Figure)| {
        let mut changes = figures[at + 1..].iter().filter(|change| !change.amount.is_zero()).take(CHANGE_REACH);
        changes.find_map(|change| {
            let balance = paid.amount.minus(change.amount);
            let is_whole = paid.amount.last_place() >= 0;
            let is_labelled =
                change.sum == Sum::Change && paid.sum != Sum::Change && (paid.sum == Sum::Paid || is_whole);
            let is_round = is_whole && matches!(paid.sum, Sum::Paid | Sum::Other) && change.sum == Sum::Other;
            let earlier = &figures[if is_labelled { 0 } else { at.saturating_sub(1) }..at];
            ((is_labelled || is_round) && !paid.is_in_summary && earlier.iter().any(|figure| figure.amount == balance))
                .then_some(balance)
        })
    };
    figures.iter().enumerate().filter_map(balance).filter(|balance| !balance.is_zero()).collect()
}
