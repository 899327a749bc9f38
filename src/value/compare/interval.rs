//! The stretch of numbers that a bounded value allows.

use super::Agreement;
use crate::value::{Bound, Decimal};

/// A number, or the points just below (-1) and just above (1) it.
type Edge = (Decimal, i8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Interval {
    low: Edge,
    high: Edge,
}

impl Interval {
    /// What `bound` makes of the stretch from `first` to `last`. `slack` is how far "about" reaches.
    pub fn new(first: Decimal, last: Decimal, bound: Bound, slack: Decimal) -> Self {
        let (bottom, top) = ((-Decimal::INFINITY, 0), (Decimal::INFINITY, 0));
        let (low, high) = match bound {
            Bound::Exact => ((first, 0), (last, 0)),
            Bound::About => ((first.minus(slack), 0), (last.plus(slack), 0)),
            Bound::Nearly => ((first.minus(slack), 0), (last, 0)),
            Bound::Over => ((last, 1), top),
            Bound::AtLeast => ((first, 0), top),
            Bound::Under => (bottom, (first, -1)),
            Bound::AtMost => (bottom, (last, 0)),
        };
        Self { low, high }
    }

    /// How a claim of this stretch stands to the stated one.
    pub fn against(self, stated: Self) -> Agreement {
        if self == stated {
            Agreement::Same
        } else if self.low <= stated.low && stated.high <= self.high {
            Agreement::Implied
        } else if self.high < stated.low || stated.high < self.low {
            Agreement::Conflict
        } else {
            Agreement::Compatible
        }
    }
}
