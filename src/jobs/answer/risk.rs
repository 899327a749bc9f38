//! The hallucination risk of a whole answer.

use super::report::HallucinationRisk;
use crate::base::Status;
use crate::base::logistic::predict;
use crate::jobs::claims::Calibration;
use crate::jobs::claims::calibration::in_order;
use crate::jobs::claims::signals::log_count;

/// The names under which a calibration stores the weights of [`signals`].
pub const RISK_SIGNALS: [&str; 4] = ["bias", "doubt", "claims", "structured"];
/// With fewer claims, an answer's risk is that of its worst.
const FEWEST_TO_ADD_UP: usize = 4;
/// Keeps the logarithms finite for a certain claim and for a flawless answer.
const LEAST_DOUBT: f64 = 0.02;

/// What an answer's risk needs to know of one claim.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Its status.
    pub status: Status,
    /// Its support.
    pub support: f64,
    /// It has a number, date or name that the evidence lacks.
    pub invents: bool,
}

/// The inputs of the risk model. The doubts of claims add up, though less in a long answer.
pub fn signals(supports: &[f64], is_structured: bool) -> Vec<f64> {
    let doubt: f64 = supports.iter().map(|support| -libm::log(support.max(LEAST_DOUBT))).sum();
    vec![1.0, libm::log(doubt + LEAST_DOUBT), log_count(supports.len()), f64::from(is_structured)]
}

/// The risk from claims alone: `Low` if all are grounded.
pub fn assess(
    claims: &[Standing],
    is_structured: bool,
    is_reply: bool,
    calibration: &Calibration,
    max_ungrounded: usize,
) -> HallucinationRisk {
    let ungrounded = || claims.iter().filter(|claim| claim.status == Status::Unsupported);
    if claims.iter().any(|claim| claim.status == Status::Contradicted)
        || ungrounded().count() > max_ungrounded
        || ungrounded().any(|claim| claim.invents)
    {
        return HallucinationRisk::High;
    }
    if claims.iter().all(|claim| claim.status == Status::Supported) {
        return HallucinationRisk::Low;
    }
    // Ungrounded claims within the allowance do not count a second time, and unchecked ones say nothing.
    let weighed = claims.iter().filter(|claim| matches!(claim.status, Status::Supported | Status::Uncertain));
    let supports: Vec<f64> = weighed.map(|claim| claim.support).collect();
    let chance = predict(&in_order(&calibration.risk, &RISK_SIGNALS), &signals(&supports, is_structured));
    let doubtful = claims.iter().filter(|claim| claim.status == Status::Uncertain).count();
    // A sound reply rewords so much that several doubts are usual.
    let adds_up = !is_reply && doubtful > 1 && supports.len() >= FEWEST_TO_ADD_UP && chance >= calibration.high_risk;
    if adds_up { HallucinationRisk::High } else { HallucinationRisk::Medium }
}
