//! Values that are worked out from others: sums, differences, products, shares, changes, and dates at a distance.
//!
//! With enough numbers anything can be derived. So a working counts only if the same search would seldom have hit a
//! wrong value of the same size and roundness, and the likeliest operands are searched first.

mod arithmetic;
mod calendar;

use self::arithmetic::{Search, Target};
use super::Mention;

/// How many of the likeliest operands each round of the search takes.
const ROUNDS: [usize; 4] = [3, 5, 8, 14];

/// A value that another may be worked out from.
#[derive(Debug, Clone)]
pub struct Operand {
    /// The value. A bare number with an empty span comes from data, and fits any unit.
    pub value: Mention,
    /// How a working shows it.
    pub written: String,
    /// Shared by the values of one column or list, which may be totalled or averaged together.
    pub series: Option<usize>,
}

/// How a value follows from others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Derivation {
    /// The working without its result: `12 × $15`.
    pub working: String,
    /// The indices of the operands that it uses.
    pub operands: Vec<usize>,
    /// For a percentage change, whether it is downwards.
    pub is_fall: Option<bool>,
}

/// How `claimed` follows from `operands`, which must belong to what the claim is about and come likeliest first.
pub fn derive(claimed: &Mention, operands: &[Operand]) -> Option<Derivation> {
    let likeliest = &operands[..operands.len().min(ROUNDS[ROUNDS.len() - 1])];
    calendar::derive(claimed, likeliest).or_else(|| {
        let mut search = Search::new(Target::new(claimed)?, operands);
        search
            .over_series()
            .or_else(|| ROUNDS.iter().find_map(|&count| search.over_pairs(count)))
            .or_else(|| ROUNDS[..ROUNDS.len() - 1].iter().find_map(|&count| search.over_triples(count)))
    })
}

/// The right value for a wrong one, where just one working of all the `operands` comes near it.
pub fn intended(claimed: &Mention, operands: &[Operand]) -> Option<(Mention, Derivation)> {
    calendar::intended(claimed, operands).or_else(|| Search::new(Target::new(claimed)?, operands).intended())
}
