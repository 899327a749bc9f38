//! The answer with its wrong values put right.

use super::{AnswerClaim, Examination};
use crate::base::FaultCode;

/// The corrected text, if the answer has faults and each has one sure correction.
pub fn apply(examination @ &Examination { answer, .. }: &Examination<'_>, claims: &[AnswerClaim]) -> Option<String> {
    let mut corrections = Vec::new();
    for (claim, check) in claims.iter().zip(examination.checks()) {
        for fault in &claim.faults {
            let is_sure = check.is_correctable && fault.code == FaultCode::ValueMismatch;
            corrections.push((fault.start?..fault.end?, fault.actual.as_deref().filter(|_| is_sure)?));
        }
    }
    corrections.sort_by_key(|(place, _)| place.start);
    let are_apart = corrections.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start);
    let mut units: Vec<u16> = answer.encode_utf16().collect();
    for (place, right) in corrections.iter().rev().filter(|_| are_apart) {
        units.splice(place.clone(), right.encode_utf16());
    }
    String::from_utf16(&units).ok().filter(|corrected| corrected != answer)
}
