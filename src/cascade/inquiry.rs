//! Taking what Tier 1 left open through the model's thresholds, and then to the judge.

use super::run::Reasoned;
use super::{Cascade, Doubt, Item};
use crate::base::{Decision, Result, Status, Tier};
use crate::document::Document;
use crate::guard::Objection;

/// After this much contradiction, a looser wording that the model accepted would only be a false pass.
const FLAT_CONTRADICTION: f64 = 0.9;

/// What Tier 1 made of an item.
pub enum Step {
    /// It decided.
    Settled(Decision),
    /// It could not, or it found against the item and that may be appealed.
    Open(Inquiry),
}

/// An item for the upper tiers.
pub struct Inquiry {
    /// The item as a sentence, for the judge.
    pub claim: String,
    /// What that sentence was made from.
    pub item: Item,
    /// What Tier 1 found.
    pub so_far: Decision,
    /// The passages that bear on it.
    pub passages: Vec<usize>,
    /// What to ask the model, the likeliest first. With none, the item goes straight to the judge.
    pub trials: Vec<Trial>,
}

/// One premise, and the ways to put the item to the model.
pub struct Trial {
    /// The evidence, with its context.
    pub premise: String,
    /// The passage that would be the evidence.
    pub passage: usize,
    /// Wordings of the item. Entailing one is enough.
    pub hypotheses: Vec<String>,
    /// Why the model's support would not count.
    pub caveat: Option<Objection>,
}

/// Whether an item may go on to the judge.
#[derive(PartialEq, Eq)]
enum Next {
    Done,
    Judge,
}

impl Cascade<'_> {
    /// Decides every step about one document, in order, with one round of the judge for them all.
    ///
    /// # Errors
    /// If the request was aborted.
    pub async fn settle(&self, document: &Document<'_>, steps: Vec<Step>) -> Result<Vec<Decision>> {
        self.step(Tier::Match, steps.len(), steps.len())?;
        let for_model = steps.iter().filter_map(|step| match step {
            Step::Open(inquiry) if !inquiry.trials.is_empty() => Some(inquiry),
            _ => None,
        });
        let for_model: Vec<&Inquiry> = for_model.collect();
        let ask = async |inquiry: &&Inquiry| {
            self.ask_model(document, inquiry).await.unwrap_or_else(|cause| {
                let reason = format!("{}; {cause}", inquiry.so_far.reason);
                (Decision { status: Status::Uncertain, reason, ..inquiry.so_far.clone() }, Next::Judge)
            })
        };
        let mut readings = self.each(&for_model, ask).await?.into_iter();
        let outcome = |step| match step {
            Step::Settled(decision) => (decision, None),
            Step::Open(Inquiry { claim, item, so_far, passages, trials }) => {
                let (decision, next) = trials.first().and_then(|_| readings.next()).unwrap_or((so_far, Next::Judge));
                (decision, (next == Next::Judge).then_some((claim, item, passages)))
            }
        };
        let (mut decisions, escalations): (Vec<_>, Vec<_>) = steps.into_iter().map(outcome).unzip();
        let doubts = decisions.iter_mut().zip(escalations).filter_map(|(decision, escalation)| {
            let (claim, item, passages) = escalation.filter(|_| self.hears(decision))?;
            let passages = passages.into_iter().map(|passage| (document, passage)).collect();
            Some(Doubt { claim, passages, decision, item })
        });
        self.escalate(doubts.collect(), &[]).await?;
        Ok(decisions)
    }

    async fn ask_model(&self, document: &Document<'_>, inquiry: &Inquiry) -> Reasoned<(Decision, Next)> {
        let languages = self.model_languages().await?;
        if !languages.cover_document(document) {
            return Err(format!("the model reads {languages}"));
        }
        let mut best = (f64::MIN, &inquiry.trials[0]);
        for trial in &inquiry.trials {
            let entailment = self.try_wordings(trial).await?;
            let is_accepted = entailment >= self.settings.nli_entailment_threshold && trial.caveat.is_none();
            if entailment > best.0 || is_accepted {
                best = (entailment, trial);
            }
            if is_accepted {
                break;
            }
        }
        let (status, finding, next) = self.read_score(best.0, best.1.caveat.as_ref());
        let reason =
            if status == Status::Supported { finding } else { format!("{}; {finding}", inquiry.so_far.reason) };
        let confidence = best.0.max(inquiry.so_far.confidence);
        let decision =
            Decision::new(status, Tier::Model, confidence, reason).citing([document.passage_evidence(best.1.passage)]);
        Ok(match &best.1.caveat {
            Some(objection) => (decision.blaming(objection.qualifier.code(), Some(&objection.cue)), next),
            None => (Decision { faults: inquiry.so_far.faults.clone(), ..decision }, next),
        })
    }

    /// The best entailment of a trial's wordings, asking no more once one is accepted or flatly contradicted.
    async fn try_wordings(&self, trial: &Trial) -> Reasoned<f64> {
        let mut best: f64 = 0.0;
        for hypothesis in &trial.hypotheses {
            let inference = self.infer(&trial.premise, hypothesis).await?;
            best = best.max(inference.entailment);
            if best >= self.settings.nli_entailment_threshold || inference.contradiction >= FLAT_CONTRADICTION {
                break;
            }
        }
        Ok(best)
    }

    fn read_score(&self, entailment: f64, caveat: Option<&Objection>) -> (Status, String, Next) {
        let ([low, high], threshold) = (self.settings.nli_uncertainty_range, self.settings.nli_entailment_threshold);
        let finding = |words: &str| format!("the model {words} (entailment {entailment:.2})");
        match caveat {
            None if entailment >= threshold => (Status::Supported, finding("finds it in the evidence"), Next::Done),
            _ if entailment < low => (Status::Unsupported, finding("finds no support"), Next::Judge),
            Some(caveat) => (Status::Uncertain, caveat.to_string(), Next::Judge),
            None if entailment <= high || self.settings.escalate_above_range => {
                (Status::Uncertain, finding("is unsure"), Next::Judge)
            }
            None => (Status::Uncertain, finding("is unsure"), Next::Done),
        }
    }
}
