//! Puts the pairs whose meaning is in doubt to the judge, each in both directions.

use crate::base::{Result, Tier};
use crate::cascade::{Question, Ruling, Verdict};
use crate::document::WordIndex;
use crate::jobs::Context;
use crate::jobs::translation::{FailureCode, Findings};

const JUDGED_PENALTY: f64 = 0.6;

/// A pair and what was found in it so far.
pub(crate) struct Case<'a> {
    pub source: &'a str,
    pub target: &'a str,
    pub findings: &'a mut Findings,
}

/// Replaces each doubt with the judge's ruling. A pair that is rejected anyway, or raised no doubt, is not sent.
pub(crate) async fn settle(mut cases: Vec<Case<'_>>, cx: &Context<'_>) -> Result<()> {
    cases.retain(|case| !case.findings.has_hard() && case.findings.found.iter().any(|finding| finding.is_doubt));
    if cases.is_empty() || !cx.has_judge() {
        return Ok(());
    }
    cx.step(Tier::Judge, 0, cases.len())?;
    let both_ways = cases.iter().flat_map(|case| [(case.target, case.source), (case.source, case.target)]);
    let ask =
        |(claim, text): (&str, &str)| Question { claim: claim.into(), evidence: vec![text.into()], context: vec![] };
    let questions: Vec<_> = both_ways.map(ask).collect();
    let rulings = cx.ask_judge(&questions).await;
    cx.step(Tier::Judge, cases.len(), cases.len())?;
    for (case, rulings) in cases.into_iter().zip(rulings.chunks(2)) {
        let errors = rulings.iter().filter_map(|ruling| ruling.as_ref().err());
        errors.for_each(|reason| case.findings.limit(format!("judge: {reason}")));
        if let [Ok(forward), Ok(backward)] = rulings {
            apply(case, forward, backward);
        }
    }
    Ok(())
}

fn apply(case: Case, forward: &Ruling, backward: &Ruling) {
    let fault = match (forward.verdict, backward.verdict) {
        (Verdict::Contradicted, _) => Some((FailureCode::SoftContradiction, "contradicts the source", forward)),
        (_, Verdict::Contradicted) => Some((FailureCode::SoftContradiction, "contradicts the source", backward)),
        (Verdict::Unsupported, _) => Some((FailureCode::SoftSemanticDrift, "adds to the source", forward)),
        (_, Verdict::Unsupported) => Some((FailureCode::SoftSemanticDrift, "omits part of the source", backward)),
        _ if quotes(forward, case.source) && quotes(backward, case.target) => None,
        _ => return case.findings.limit("judge: its quotation is not in the text, so its ruling was set aside"),
    };
    case.findings.found.retain(|finding| !finding.is_doubt);
    case.findings.judged = true;
    if let Some((code, verb, ruling)) = fault {
        let message = format!("the judge finds that the translation {verb}: {}", ruling.reason);
        case.findings.fail(code, message.trim_end_matches([':', ' '])).costing(JUDGED_PENALTY).tier = Tier::Judge;
    }
}

/// Whether every part of the ruling's quotation is in the text.
fn quotes(ruling: &Ruling, text: &str) -> bool {
    let words = WordIndex::new(text);
    ruling.quoted_phrases().is_some_and(|phrases| phrases.iter().all(|phrase| !words.runs(phrase).is_empty()))
}
