//! Handing doubtful items to the judge, and holding its answers to the source.

use super::excerpt::excerpts;
use super::quote::Quote;
use super::{Appeal, Cascade, Question, Ruling, Verdict};
use crate::base::{Decision, Result, Status, Tier};
use crate::document::Document;

/// A judge gives no probability. This ranks its support with the model's, and below a match.
const JUDGE_CONFIDENCE: f64 = 0.9;
/// The judge gets the user's latest turns, as many as have this many bytes together.
const CONVERSATION_BYTES: usize = 4000;

/// An item that Tiers 1 and 2 did not support.
pub struct Doubt<'d, 't> {
    /// The item as a sentence that stands alone.
    pub claim: String,
    /// The passages that bear on it, each with its document. The judge sees them with their context.
    pub passages: Vec<(&'d Document<'t>, usize)>,
    /// What is known so far. A ruling replaces it; without one, its reason gains why.
    pub decision: &'d mut Decision,
    /// What the sentence was made from.
    pub item: Item,
}

/// The sorts of item, which differ in what a quote has to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// A sentence of the caller's.
    Statement,
    /// A key and a value, which have no tense or rate of their own.
    Field,
    /// A name, which another name may stand for.
    Name,
}

impl Cascade<'_> {
    /// Whether an item goes to the judge: any doubt does, and a rejection may be appealed if there is one.
    pub fn hears(&self, decision: &Decision) -> bool {
        let least = match decision.status {
            Status::Supported => return false,
            Status::Uncertain | Status::Unchecked => return true,
            Status::Unsupported => Appeal::Absences,
            Status::Contradicted => Appeal::All,
        };
        self.has_judge() && self.settings.appeal >= least
    }

    /// Puts all of a request's doubts to the judge at once, and updates their decisions.
    ///
    /// `conversation` is what the user said, in order.
    ///
    /// # Errors
    /// If the request was aborted.
    pub async fn escalate(&self, mut doubts: Vec<Doubt<'_, '_>>, conversation: &[String]) -> Result<()> {
        // With nothing to read, a judge could only answer from its own beliefs.
        doubts.retain(|doubt| !doubt.passages.is_empty());
        if doubts.is_empty() {
            return Ok(());
        }
        if !self.has_judge() {
            doubts.iter_mut().for_each(|doubt| doubt.leave_open("no judge is configured"));
            return Ok(());
        }
        // If the budget runs out, it is appeals that go unheard.
        doubts.sort_by_key(Doubt::is_appeal);
        let context = latest_turns(conversation);
        let ask = |Doubt { claim, passages, .. }: &Doubt| Question {
            claim: claim.clone(),
            evidence: excerpts(passages),
            context: context.clone(),
        };
        let questions: Vec<Question> = doubts.iter().map(ask).collect();
        self.step(Tier::Judge, 0, questions.len())?;
        for (doubt, ruling) in doubts.iter_mut().zip(self.ask_judge(&questions).await) {
            match ruling {
                Ok(ruling) => doubt.accept(&ruling, &context),
                Err(cause) => doubt.leave_open(&cause),
            }
        }
        self.step(Tier::Judge, questions.len(), questions.len())
    }
}

/// A turn that does not fit keeps its end, where a question usually stands.
fn latest_turns(conversation: &[String]) -> Vec<String> {
    let mut room = CONVERSATION_BYTES;
    let kept = conversation.iter().rev().map_while(|turn| {
        let end = &turn[turn.ceil_char_boundary(turn.len().saturating_sub(room))..];
        room = room.saturating_sub(turn.len());
        (!end.is_empty()).then(|| end.to_owned())
    });
    kept.collect::<Vec<_>>().into_iter().rev().collect()
}

impl Doubt<'_, '_> {
    fn is_appeal(&self) -> bool {
        matches!(self.decision.status, Status::Unsupported | Status::Contradicted)
    }

    fn leave_open(&mut self, cause: &str) {
        self.decision.reason = format!("{}; {cause}", self.decision.reason.trim_end_matches('.'));
    }

    fn accept(&mut self, ruling: &Ruling, conversation: &[String]) {
        let quote = Quote::find(ruling, &self.passages, conversation);
        let flaw =
            || quote.as_ref().map_or(Some("its quote is not in the source".to_owned()), |quote| quote.flaw(self));
        let is_relevant = || quote.as_ref().is_some_and(|quote| quote.bears_on(&self.claim));
        let (status, finding) = match ruling.verdict {
            Verdict::Supported => match flaw() {
                None => (Status::Supported, "found support".to_owned()),
                Some(flaw) => (Status::Uncertain, format!("claimed support, but {flaw}")),
            },
            Verdict::Contradicted if is_relevant() => (Status::Contradicted, "found a conflict".to_owned()),
            Verdict::Contradicted | Verdict::Unsupported => (Status::Unsupported, "found no support".to_owned()),
        };
        let reason = match ruling.reason.trim() {
            "" => format!("the judge {finding}"),
            grounds => format!("the judge {finding}: {grounds}"),
        };
        // An appeal that fails leaves the first decision, which says more of what is wrong.
        if self.is_appeal() && matches!(status, Status::Uncertain | Status::Unsupported) {
            return self.leave_open(&reason);
        }
        let so_far = &mut *self.decision;
        let quoted = quote.filter(|_| status != Status::Uncertain).map(|quote| quote.evidence());
        let least = if status == Status::Supported { JUDGE_CONFIDENCE } else { 0.0 };
        let mut decision = Decision::new(status, Tier::Judge, so_far.confidence.max(least), reason);
        decision.evidence = quoted.unwrap_or_else(|| std::mem::take(&mut so_far.evidence));
        if status != Status::Contradicted {
            decision.faults = std::mem::take(&mut so_far.faults);
        }
        *so_far = decision;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cascade::fakes::FixedJudge;
    use crate::cascade::{Idle, Settings};

    fn judged(judge: &FixedJudge) -> Decision {
        let document = Document::plain("The ferry leaves at noon. It takes cars and bicycles.");
        let mut decision = Decision::new(Status::Uncertain, Tier::Model, 0.5, "the model is unsure");
        let claim = "Bikes may go on the ferry.".to_owned();
        let doubt = Doubt { claim, passages: vec![(&document, 1)], decision: &mut decision, item: Item::Statement };
        let cascade = Cascade::new(Settings::default(), None, Some(judge), &Idle);
        pollster::block_on(cascade.escalate(vec![doubt], &[])).unwrap();
        decision
    }

    #[test]
    fn support_cites_the_quote_where_it_stands() {
        let decision = judged(&FixedJudge::ruling(Verdict::Supported, "it takes … Bicycles"));
        assert_eq!((decision.status, decision.tier), (Status::Supported, Some(Tier::Judge)));
        assert_eq!(Vec::from_iter(decision.evidence.iter().map(|part| &part.text)), ["It takes", "bicycles"]);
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
