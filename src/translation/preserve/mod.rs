//! Numbers, dates, currencies and names, which a translation must keep.

use super::failure::Findings;
use super::pair::Pair;

/// Notes that values and names were not compared.
pub(crate) fn check(_: Pair, findings: &mut Findings) {
    findings.limit("numbers, dates, currencies and names were not compared");
}
