//! Taking what Tier 1 left open through the model's thresholds, and then to the judge.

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
        let mut readings =
            self.each(&for_model, async |inquiry| self.ask_model(document, inquiry).await).await?.into_iter();
        let mut decisions = Vec::with_capacity(steps.len());
        let mut escalations = Vec::with_capacity(steps.len());
        for step in steps {
            let (decision, escalation) = match step {
                Step::Settled(decision) => (decision, None),
                Step::Open(inquiry) if inquiry.trials.is_empty() => {
                    (inquiry.so_far, Some((inquiry.claim, inquiry.item, inquiry.passages)))
                }
                Step::Open(inquiry) => {
                    let (decision, next) = readings.next().unwrap_or((inquiry.so_far, Next::Judge));
                    (decision, (next == Next::Judge).then_some((inquiry.claim, inquiry.item, inquiry.passages)))
                }
            };
            decisions.push(decision);
            escalations.push(escalation);
        }

        let doubts = decisions.iter_mut().zip(escalations).filter_map(|(decision, escalation)| {
            let (claim, item, passages) = escalation.filter(|_| self.hears(decision))?;
            Some(Doubt {
                claim,
                passages: passages.into_iter().map(|passage| (document, passage)).collect(),
                decision,
                item,
            })
        });
        self.escalate(doubts.collect(), &[]).await?;
        Ok(decisions)
    }

    async fn ask_model(&self, document: &Document<'_>, inquiry: &Inquiry) -> (Decision, Next) {
        let skipped = |cause: &str| {
            let reason = format!("{}; {cause}", inquiry.so_far.reason);
            (Decision { status: Status::Uncertain, reason, ..inquiry.so_far.clone() }, Next::Judge)
        };
        match self.model_languages().await {
            Ok(languages) if languages.cover_document(document) => {}
            Ok(languages) => return skipped(&format!("the model reads {languages}")),
            Err(cause) => return skipped(&cause),
        }
        let mut best = (f64::MIN, &inquiry.trials[0]);
        for trial in &inquiry.trials {
            let entailment = match self.try_wordings(trial).await {
                Ok(entailment) => entailment,
                Err(cause) => return skipped(&cause),
            };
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
        match &best.1.caveat {
            Some(objection) => (decision.blaming(objection.qualifier.code(), Some(&objection.cue)), next),
            None => (Decision { faults: inquiry.so_far.faults.clone(), ..decision }, next),
        }
    }

    /// The best entailment of a trial's wordings, asking no more once one is accepted or flatly contradicted.
    async fn try_wordings(&self, trial: &Trial) -> std::result::Result<f64, String> {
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
        let settings = self.settings;
        let [low, high] = settings.nli_uncertainty_range;
        let finding = |words: &str| format!("the model {words} (entailment {entailment:.2})");
        match caveat {
            None if entailment >= settings.nli_entailment_threshold => {
                (Status::Supported, finding("finds it in the evidence"), Next::Done)
            }
            _ if entailment < low => (Status::Unsupported, finding("finds no support"), Next::Judge),
            Some(caveat) => (Status::Uncertain, caveat.to_string(), Next::Judge),
            None if entailment <= high || settings.escalate_above_range => {
                (Status::Uncertain, finding("is unsure"), Next::Judge)
            }
            None => (Status::Uncertain, finding("is unsure"), Next::Done),
        }
    }
}
