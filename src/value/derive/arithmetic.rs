//! The search for a working among amounts.

use super::{Derivation, Operand};
use crate::base::Span;
use crate::value::{Bound, Decimal, Measure, Mention, Precision, Quantity, Unit, Value};

/// A working counts if at most this share of wrong values would have had one too.
const MOST_LUCK: f64 = 0.2;
/// The same for a working of two steps, which writers use less.
const MOST_LUCK_IN_TWO_STEPS: f64 = 0.1;
/// Wrong values are taken to lie within this factor of the claimed one.
const NEIGHBOURHOOD: f64 = 1.6;
/// A result within this share of a wrong value may be what was meant.
const SLIP: f64 = 0.3;
/// How far "about" reaches.
const ROUGHLY: f64 = 0.03;
/// What floating point may lose.
const NOISE: f64 = 1e-9;

/// The amount that is to be reached.
pub struct Target {
    quantity: Quantity,
    amount: f64,
    /// The size of its last written place, and of its last place that is not zero.
    step: f64,
    round_step: f64,
    is_rough: bool,
}

impl Target {
    pub fn new(claimed: &Mention) -> Option<Self> {
        let Value::Quantity(quantity) = claimed.value else { return None };
        let (Precision::Digits(place) | Precision::Scaled(place)) = quantity.precision else { return None };
        let size = |place| Decimal::new(1, place).to_f64();
        (!quantity.amount.is_zero()).then(|| Self {
            quantity,
            amount: quantity.amount.abs().to_f64(),
            step: size(place),
            round_step: size(quantity.amount.last_place()),
            is_rough: matches!(claimed.bound, Bound::About | Bound::Nearly),
        })
    }

    /// A single digit is too easily reached to be rounded to, or to be reached in two steps.
    fn has_two_digits(&self) -> bool {
        self.amount >= 10.0 * self.step
    }

    /// A result in the target's unit, if it has one that fits.
    fn convert(&self, term: &Term) -> Option<f64> {
        match (term.unit, self.quantity.unit) {
            (Unit::None, unit) if term.is_data && unit != Unit::Percent => Some(term.amount),
            (Unit::Measure(_), Unit::None) => Some(term.amount),
            (Unit::Percent, Unit::Measure(points)) if points.symbol() == "percentage point" => Some(term.amount),
            (from, to) => rate(from, to).map(|rate| term.amount * rate),
        }
    }

    /// How far a result may be from what is written. Only what seldom comes out even may have been rounded.
    fn tolerance(&self, term: &Term) -> f64 {
        let is_rounded = term.is_quotient && (self.has_two_digits() || term.unit == Unit::Percent) || self.step != 1.0;
        let rounding = if is_rounded { self.step / 2.0 } else { 0.0 };
        rounding.max(if self.is_rough { self.amount * ROUGHLY } else { 0.0 }) + self.amount * NOISE
    }
}

/// What an amount in one unit is multiplied by to be in another.
fn rate(from: Unit, to: Unit) -> Option<f64> {
    let size = |measure: Measure| measure.size().to_f64();
    match (from, to) {
        (Unit::Money(from), Unit::Money(to)) => from.matches(to).then_some(1.0),
        (Unit::Measure(from), Unit::Measure(to)) => from.converts_to(to).then(|| size(from) / size(to)),
        _ => (from == to).then_some(1.0),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Plus,
    Minus,
    Times,
    Over,
    PercentOf,
    Discounted,
    Raised,
    Share,
    Change,
}

const STEPS: [Step; 9] = {
    use Step::{Change, Discounted, Minus, Over, PercentOf, Plus, Raised, Share, Times};
    [Plus, Minus, Times, PercentOf, Discounted, Raised, Over, Change, Share]
};

/// An operand, or what some come to.
#[derive(Clone, Copy)]
struct Term {
    amount: f64,
    unit: Unit,
    is_data: bool,
    is_quotient: bool,
}

impl Term {
    fn new(operand: &Operand) -> Option<Self> {
        let Value::Quantity(Quantity { amount, unit, .. }) = operand.value.value else { return None };
        Some(Self { amount: amount.to_f64(), unit, is_data: operand.value.span.is_empty(), is_quotient: false })
    }

    /// The result of a step, if the units allow it and it does more than repeat an operand.
    fn apply(self, step: Step, other: Self) -> Option<Self> {
        let is_bare_data = |term: Self| term.is_data && term.unit == Unit::None;
        let fits =
            |data: Self, other: Self| is_bare_data(data) && matches!(other.unit, Unit::Money(_) | Unit::Measure(_));
        let alike = || {
            let rate = rate(other.unit, self.unit).or((fits(self, other) || fits(other, self)).then_some(1.0));
            rate.map(|rate| other.amount * rate)
        };
        let is_factor = match (self.unit, other.unit) {
            (Unit::Percent, _) => false,
            (_, Unit::None) | (Unit::Money(_) | Unit::None, Unit::Measure(_)) => true,
            (Unit::Measure(own), Unit::Measure(other)) => other.is_duration() && !own.is_duration(),
            _ => false,
        };
        let factor = Some(other.amount).filter(|&factor| is_factor && factor != 1.0 && self.amount != 1.0);
        let share = (other.unit == Unit::Percent && self.unit != Unit::Percent).then_some(other.amount / 100.0);
        let whole = || alike().filter(|_| self.unit != Unit::Percent);
        let (amount, unit) = match step {
            Step::Plus => (self.amount + alike()?, self.unit),
            Step::Minus => (self.amount - alike()?, self.unit),
            Step::Times => (self.amount * factor?, self.unit),
            Step::Over => match whole() {
                Some(whole) if self.unit != Unit::None => (self.amount / whole, Unit::None),
                _ => (self.amount / factor?, self.unit),
            },
            Step::PercentOf => (self.amount * share?, self.unit),
            Step::Discounted => (self.amount * (1.0 - share?), self.unit),
            Step::Raised => (self.amount * (1.0 + share?), self.unit),
            Step::Share => (100.0 * self.amount / whole().filter(|&whole| 2.0 * whole > self.amount)?, Unit::Percent),
            Step::Change => ((100.0 * (self.amount / whole()? - 1.0)).abs(), Unit::Percent),
        };
        let is_quotient = self.is_quotient || !matches!(step, Step::Plus | Step::Minus | Step::Times);
        let is_new = amount.is_finite() && amount > 0.0 && self.amount != 0.0 && other.amount != 0.0;
        is_new.then_some(Self { amount, unit, is_data: self.is_data, is_quotient })
    }
}

impl Step {
    fn write(self, left: &str, right: &str) -> String {
        match self {
            Self::Plus => format!("{left} + {right}"),
            Self::Minus => format!("{left} − {right}"),
            Self::Times => format!("{right} × {left}"),
            Self::Over | Self::Share => format!("{left} ÷ {right}"),
            Self::PercentOf => format!("{right} of {left}"),
            Self::Discounted => format!("{left} less {right}"),
            Self::Raised => format!("{left} plus {right}"),
            Self::Change => format!("the change from {right} to {left}"),
        }
    }
}

/// An operand, and one or two steps from it, each with a further operand.
#[derive(Clone, Copy)]
struct Working {
    first: usize,
    second: (Step, usize),
    third: Option<(Step, usize)>,
    result: Term,
}

/// The search for one target.
pub struct Search<'a> {
    target: Target,
    operands: &'a [Operand],
    terms: Vec<(usize, Term)>,
    /// Every result so far that a wrong value could have been, in units of the target's roundness.
    near_misses: Vec<i64>,
}

impl<'a> Search<'a> {
    pub fn new(target: Target, operands: &'a [Operand]) -> Self {
        let terms = operands.iter().enumerate().filter_map(|(at, operand)| Some((at, Term::new(operand)?))).collect();
        Self { target, operands, terms, near_misses: Vec::new() }
    }

    /// The total or the mean of a whole series.
    pub fn over_series(&mut self) -> Option<Derivation> {
        let mut series: Vec<usize> = self.operands.iter().filter_map(|operand| operand.series).collect();
        series.sort_unstable();
        series.dedup();
        let results = series.into_iter().flat_map(|series| {
            let members = self.terms.iter().filter(|(at, _)| self.operands[*at].series == Some(series));
            let (used, terms): (Vec<usize>, Vec<Term>) = members.copied().unzip();
            let add = |sum: Term, term: &Term| {
                Some(Term { amount: sum.amount + term.amount * rate(term.unit, sum.unit)?, ..sum })
            };
            let total = terms.split_first().filter(|(_, rest)| !rest.is_empty());
            let total = total.and_then(|(first, rest)| rest.iter().try_fold(*first, add))?;
            let mean = Term { amount: total.amount / terms.len() as f64, is_quotient: true, ..total };
            Some([(total, (used.clone(), false)), (mean, (used, true))])
        });
        let (operands, is_mean) = self.pick(results.flatten().collect(), MOST_LUCK)?;
        let sum = operands.iter().map(|&at| self.operands[at].written.as_str()).collect::<Vec<_>>().join(" + ");
        let working = if is_mean { format!("({sum}) ÷ {}", operands.len()) } else { sum };
        Some(Derivation { working, operands, is_fall: None })
    }

    /// One step between two of the first `count` operands.
    pub fn over_pairs(&mut self, count: usize) -> Option<Derivation> {
        let results = self.pairs(count).into_iter().map(|working| (working.result, working)).collect();
        self.pick(results, MOST_LUCK).map(|working| self.write(working))
    }

    /// Two steps among three of them.
    pub fn over_triples(&mut self, count: usize) -> Option<Derivation> {
        let results = self.triples(count).into_iter().map(|working| (working.result, working)).collect();
        let working = self.pick(results, MOST_LUCK_IN_TWO_STEPS)?;
        self.target.has_two_digits().then(|| self.write(working))
    }

    /// The only result of all the operands that is near the target.
    pub fn intended(&self) -> Option<(Mention, Derivation)> {
        let workings = match self.terms.len() {
            2 => self.pairs(2),
            3 => self.triples(3),
            _ => return None,
        };
        let Target { amount, quantity, .. } = self.target;
        let results = workings.into_iter().filter_map(|working| Some((self.target.convert(&working.result)?, working)));
        let mut near = results.filter(|(result, _)| (result - amount).abs() <= SLIP * amount);
        let (result, working) = near.next()?;
        let rounded = Decimal::from_f64(result)?.round_to(-2);
        let value = Mention::new(Value::Quantity(Quantity::new(rounded, quantity.unit)), Span::default());
        near.all(|(other, _)| (other - result).abs() <= NOISE * result).then(|| (value, self.write(working)))
    }

    fn pairs(&self, count: usize) -> Vec<Working> {
        let (terms, mut pairs) = (&self.terms[..count.min(self.terms.len())], Vec::new());
        for &(first, left) in terms {
            for &(at, right) in terms.iter().filter(|(at, _)| *at != first) {
                let working =
                    |step| Some(Working { first, second: (step, at), third: None, result: left.apply(step, right)? });
                pairs.extend(STEPS.into_iter().filter_map(working));
            }
        }
        pairs
    }

    fn triples(&self, count: usize) -> Vec<Working> {
        let mut triples = Vec::new();
        for pair in self.pairs(count).into_iter().filter(|pair| !matches!(pair.second.0, Step::Share | Step::Change)) {
            for &(at, term) in self.terms.iter().take(count).filter(|(at, _)| ![pair.first, pair.second.1].contains(at))
            {
                let next =
                    |step| Some(Working { third: Some((step, at)), result: pair.result.apply(step, term)?, ..pair });
                triples.extend(STEPS.into_iter().filter_map(next));
            }
        }
        triples
    }

    /// The first result that is the target, unless so many are near it that this could be luck.
    fn pick<T>(&mut self, results: Vec<(Term, T)>, most_luck: f64) -> Option<T> {
        let Target { amount, round_step, .. } = self.target;
        let (low, high) = (amount / NEIGHBOURHOOD, amount * NEIGHBOURHOOD);
        let mut found = None;
        for (term, working) in results {
            let Some(result) = self.target.convert(&term).filter(|result| (low..=high).contains(result)) else {
                continue;
            };
            let (tolerance, rounded) = (self.target.tolerance(&term), libm::round(result / round_step));
            if (result - amount).abs() <= tolerance {
                found = found.or(Some(working));
            } else if (result - rounded * round_step).abs() <= tolerance {
                self.near_misses.push(rounded as i64);
            }
        }
        self.near_misses.sort_unstable();
        self.near_misses.dedup();
        let spacing = round_step.max(if self.target.is_rough { 2.0 * ROUGHLY * amount } else { 0.0 });
        found.filter(|_| self.near_misses.len() as f64 * spacing <= most_luck * (high - low))
    }

    fn write(&self, Working { first, second, third, .. }: Working) -> Derivation {
        let written = |at: usize| self.operands[at].written.as_str();
        let mut working = second.0.write(written(first), written(second.1));
        if let Some((step, at)) = third {
            let is_plain =
                matches!(step, Step::Plus | Step::Minus) && matches!(second.0, Step::Plus | Step::Minus | Step::Times);
            working = step.write(&if is_plain { working } else { format!("({working})") }, written(at));
        }
        let amount = |at: usize| self.operands[at].value.number();
        let is_fall = (second.0 == Step::Change).then(|| amount(first) < amount(second.1));
        let operands = [first, second.1].into_iter().chain(third.map(|(_, at)| at)).collect();
        Derivation { working, operands, is_fall }
    }
}
