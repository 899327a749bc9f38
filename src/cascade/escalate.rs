//! Handing doubtful items to the judge, and holding its answers to the source.

use super::excerpt::excerpts;
use super::{Cascade, Question, Ruling, Verdict};
use crate::base::{Decision, Evidence, Result, Status, Tier};
use crate::document::Document;

/// A judge gives no probability. This ranks its support with the model's, and below a match.
const JUDGE_CONFIDENCE: f64 = 0.9;

/// An item that Tiers 1 and 2 left open.
pub struct Doubt<'d, 't> {
    /// The item as a sentence that stands alone.
    pub claim: String,
    /// The passages that bear on it, each with its document. The judge sees them with their context.
    pub passages: Vec<(&'d Document<'t>, usize)>,
    /// What is known so far. A ruling replaces it; without one, its reason gains why.
    pub decision: &'d mut Decision,
}

impl Cascade<'_> {
    /// Puts all of a request's doubts to the judge at once, and updates their decisions.
    ///
    /// # Errors
    /// If the request was aborted.
    pub async fn escalate(&self, mut doubts: Vec<Doubt<'_, '_>>) -> Result<()> {
        // With nothing to read, a judge could only answer from its own beliefs.
        doubts.retain(|doubt| !doubt.passages.is_empty());
        if doubts.is_empty() {
            return Ok(());
        }
        if !self.has_judge() {
            doubts.iter_mut().for_each(|doubt| doubt.leave_open("no judge is configured"));
            return Ok(());
        }
        let questions: Vec<Question> = doubts
            .iter()
            .map(|doubt| Question { claim: doubt.claim.clone(), evidence: excerpts(&doubt.passages) })
            .collect();
        self.step(Tier::Judge, 0, questions.len())?;
        for (doubt, ruling) in doubts.iter_mut().zip(self.ask_judge(&questions).await) {
            match ruling {
                Ok(ruling) => doubt.accept(&ruling),
                Err(cause) => doubt.leave_open(&cause),
            }
        }
        self.step(Tier::Judge, questions.len(), questions.len())
    }
}

impl Doubt<'_, '_> {
    fn leave_open(&mut self, cause: &str) {
        self.decision.reason = format!("{}; {cause}", self.decision.reason.trim_end_matches('.'));
    }

    fn accept(&mut self, ruling: &Ruling) {
        let quoted = self.locate(ruling);
        let so_far = self.decision.confidence;
        let (status, confidence, finding) = match (ruling.verdict, &quoted) {
            (Verdict::Supported, Some(_)) => {
                (Status::Supported, so_far.max(JUDGE_CONFIDENCE), "the judge found support")
            }
            (Verdict::Supported, None) => {
                (Status::Uncertain, so_far, "the judge claimed support, but its quote is not in the source")
            }
            (Verdict::Contradicted, Some(_)) => (Status::Contradicted, so_far, "the judge found a conflict"),
            (Verdict::Contradicted | Verdict::Unsupported, _) => {
                (Status::Unsupported, so_far, "the judge found no support")
            }
        };
        let reason = match ruling.reason.trim() {
            "" => finding.to_owned(),
            grounds => format!("{finding}: {grounds}"),
        };
        let evidence = quoted.unwrap_or_else(|| std::mem::take(&mut self.decision.evidence));
        *self.decision = Decision::new(status, Tier::Judge, confidence, reason).citing(evidence);
    }

    /// Where a ruling's quote stands in the source. Every part must be there.
    fn locate(&self, ruling: &Ruling) -> Option<Vec<Evidence>> {
        ruling.quoted_phrases()?.iter().map(|phrase| self.locate_phrase(phrase)).collect()
    }

    fn locate_phrase(&self, phrase: &[String]) -> Option<Evidence> {
        let occurrences = self.passages.iter().flat_map(|&(document, passage)| {
            let near = document.passages()[passage].span.start;
            let spans = document.words().runs(phrase).into_iter().map(move |run| document.words().span_of(run));
            spans.map(move |span| (span.start.abs_diff(near), document, span))
        });
        occurrences.min_by_key(|&(distance, ..)| distance).map(|(_, document, span)| document.evidence(span))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cascade::Idle;
    use crate::cascade::Settings;
    use crate::cascade::fakes::FixedJudge;

    fn judged(judge: &FixedJudge) -> Decision {
        let document = Document::plain("The ferry leaves at noon. It takes cars and bicycles.");
        let mut decision = Decision::new(Status::Uncertain, Tier::Model, 0.5, "the model is unsure");
        let doubt = Doubt {
            claim: "Bikes may go on the ferry.".to_owned(),
            passages: vec![(&document, 1)],
            decision: &mut decision,
        };
        pollster::block_on(Cascade::new(Settings::default(), None, Some(judge), &Idle).escalate(vec![doubt])).unwrap();
        decision
    }

    #[test]
    fn support_cites_the_quote_where_it_stands() {
        let decision = judged(&FixedJudge::ruling(Verdict::Supported, "it takes … Bicycles"));
        assert_eq!((decision.status, decision.tier), (Status::Supported, Some(Tier::Judge)));
        assert_eq!(
            decision.evidence.iter().map(|part| part.text.as_str()).collect::<Vec<_>>(),
            ["It takes", "bicycles"]
        );
    }

    #[test]
    fn support_without_a_real_quote_is_no_support() {
        for quote in ["", "the", "It takes bikes", "It takes ... lorries"] {
            assert_eq!(judged(&FixedJudge::ruling(Verdict::Supported, quote)).status, Status::Uncertain, "{quote}");
        }
    }

    #[test]
    fn a_failed_judge_leaves_what_was_known_and_says_why() {
        let decision = judged(&FixedJudge::failing("the judge timed out"));
        assert_eq!((decision.status, decision.tier), (Status::Uncertain, Some(Tier::Model)));
        assert_eq!(decision.reason, "the model is unsure; the judge timed out");
    }
}
