//! One claim through Tiers 1 and 2, and a request's doubtful claims through Tier 3.

use super::blame::{self, Blame};
use super::claim::Claim;
use super::findings::Findings;
use super::grading::{Grader, Reading};
use super::premise::Premise;
use super::ruling::{self, Grounds, Ruling};
use super::sources::{Scope, Sources};
use super::{foreign, quote, signals};
use crate::base::{Decision, Evidence, Result, Status, Tier, work};
use crate::cascade::{Doubt, Inference, Item};
use crate::guard::Qualifier;
use crate::jobs::Context;
use crate::text::language;

/// The longest claim, in bytes, that fits the model beside its evidence.
pub const LONGEST_CLAIM: usize = 1200;
/// A claim that a judge refutes has at most this support.
const JUDGED_FALSE_SUPPORT: f64 = 0.1;

/// What is known about one claim. Its decision's `confidence` is its support.
#[derive(Clone)]
pub struct Check {
    /// The claim as it was checked.
    pub statement: String,
    /// The outcome so far.
    pub decision: Decision,
    /// What that was worked out from.
    pub reading: Reading,
    /// The passages that bear on it, as indices of document and passage, the best first.
    pub passages: Vec<(usize, usize)>,
    /// The evidence only calls it possible.
    pub is_hedged: bool,
    /// It has a number, date or name that the evidence lacks.
    pub invents: bool,
    /// What is wrong with it, if it turns out not to be supported.
    pub blames: Vec<Blame>,
    /// The working of the values that it derives.
    pub derivation: Option<String>,
    /// The model leans to a contradiction.
    pub is_disputed: bool,
    /// What its faults give as `actual` is the only value that could be meant.
    pub is_correctable: bool,
}

/// Checks claims against one set of sources.
pub struct Checker<'a> {
    /// The evidence.
    pub sources: &'a Sources<'a>,
    /// The upper tiers.
    pub cx: &'a Context<'a>,
    /// How signals become a status.
    pub grader: Grader,
    /// Whether a claim may cost a second call of the model.
    pub may_look_twice: bool,
}

impl Checker<'_> {
    /// Checks a statement against the passages in `scope`.
    pub async fn check(&self, statement: &str, scope: Scope<'_>) -> Check {
        if work::is_spent() {
            return self.settled(statement, Ruling::Unread, work::SPENT);
        }
        if self.sources.is_empty() {
            return self.settled(statement, Ruling::Unread, "there is no evidence to check against");
        }
        if !statement.contains(char::is_alphanumeric) {
            return self.settled(statement, Ruling::Unread, "the claim is empty");
        }
        if let Some(quoted) = self.quoted(statement, None, scope) {
            return quoted;
        }
        if statement.len() > LONGEST_CLAIM {
            return self.settled(statement, Ruling::Unread, "the claim is too long to check as one statement");
        }
        let claim = self.sources.read(statement, scope);
        match Premise::choose(self.sources, &claim, scope) {
            Some(premise) => self.weigh(&Findings::new(self.sources, &claim, &premise, scope)).await,
            None if language::is_english(statement)
                && self.sources.documents.iter().all(|document| document.is_english()) =>
            {
                let invents =
                    claim.values.iter().any(|value| !value.spelled) || claim.key_words().any(|word| word.is_name);
                let is_reworded = !invents && self.sources.is_reply() && super::premise::refers_back(&claim);
                let ruling = if is_reworded { Ruling::Undecided } else { Ruling::Baseless };
                Check {
                    invents,
                    passages: self.opening_passages(scope),
                    ..self.settled(statement, ruling, "no passage shares a word with it")
                }
            }
            None => self.check_foreign(&claim, scope).await,
        }
    }

    /// The check of a statement that the evidence has word for word. `subject` is what its opening pronoun stands for.
    pub fn quoted(&self, statement: &str, subject: Option<&str>, scope: Scope<'_>) -> Option<Check> {
        let claim = (statement.len() <= LONGEST_CLAIM).then(|| Claim::new(statement, &self.sources.locale))?;
        let quote = quote::find(self.sources, &claim, subject, scope)?;
        let mut check = self.settled(statement, Ruling::Stated, "the evidence says so word for word");
        check.decision.evidence.push(self.sources.documents[quote.document].evidence(quote.span));
        check.passages.push((quote.document, quote.passage));
        Some(check)
    }

    /// A check that rests on a rule alone.
    pub fn settled(&self, statement: &str, ruling: Ruling, reason: &str) -> Check {
        self.graded(statement, Reading { ruling, signals: Vec::new(), has_model: false }, reason)
    }

    fn graded(&self, statement: &str, reading: Reading, reason: &str) -> Check {
        let (status, support) = (self.grader.status(&reading), self.grader.reported_support(&reading));
        let is_weighed =
            matches!(reading.ruling, Ruling::Open | Ruling::Qualified | Ruling::Undecided) && reading.has_model;
        let tier = if is_weighed || reading.ruling == Ruling::Entailed { Tier::Model } else { Tier::Match };
        let mut decision = Decision::new(status, tier, support, reason);
        decision.tier = decision.tier.filter(|_| status != Status::Unchecked);
        let statement = statement.to_owned();
        Check {
            statement,
            decision,
            reading,
            passages: Vec::new(),
            is_hedged: false,
            invents: false,
            blames: Vec::new(),
            derivation: None,
            is_disputed: false,
            is_correctable: false,
        }
    }

    /// What the judge gets where words find no evidence, as they do not across languages.
    pub(super) fn opening_passages(&self, scope: Scope<'_>) -> Vec<(usize, usize)> {
        const PASSAGES_SHOWN: usize = 12;
        self.sources.passages(scope).take(PASSAGES_SHOWN).collect()
    }

    async fn weigh(&self, found: &Findings<'_>) -> Check {
        let (reading, grounds) = self.read(found).await;
        let (reason, blames) = grounds.map(|Grounds { reason, blames }| (reason, blames)).unzip();
        let reason = reason.unwrap_or_else(|| match self.grader.status(&reading) {
            Status::Supported => "its words, its values and the model's reading point to support".to_owned(),
            Status::Unsupported => format!("the closest evidence does not say so{}", ruling::gaps(found)),
            _ => format!("the closest evidence may not say all of it{}", ruling::gaps(found)),
        });
        let mut check = self.graded(&found.claim.text, reading, &reason);
        if check.reading.ruling != Ruling::Baseless {
            check.decision.evidence = self.evidence(found);
        }
        check.passages =
            found.premise.all().chain(&found.premise.rest).map(|excerpt| (excerpt.document, excerpt.passage)).collect();
        check.blames = blames.unwrap_or_default();
        if check.decision.status != Status::Unchecked && !check.blames.iter().any(Blame::has_words) {
            check.blames.extend(blame::unbacked_words(found));
        }
        check.derivation = Some(found.workings().collect::<Vec<_>>().join("; ")).filter(|working| !working.is_empty());
        check.is_correctable = check.reading.ruling == Ruling::Conflicting
            || check.reading.ruling == Ruling::Invented && found.figures.iter().any(|figure| figure.intended.is_some());
        check.is_disputed = signals::contradiction(&check.reading.signals) >= ruling::DOUBTING;
        check.is_hedged = check.reading.ruling == Ruling::Qualified
            && found.objection.as_ref().is_some_and(|objection| objection.qualifier == Qualifier::Hedged);
        check.invents = check.reading.ruling == Ruling::Invented || found.overlap.novel.iter().any(|word| word.is_name);
        check
    }

    /// The claim's reading, and the grounds if a rule gives any.
    async fn read(&self, found: &Findings<'_>) -> (Reading, Option<Grounds>) {
        let reading =
            |ruling, model| Reading { ruling, signals: signals::read(found, model), has_model: model.is_some() };
        if let Some((ruling, grounds)) = ruling::settle(found) {
            return (reading(ruling, None), Some(grounds));
        }
        let (premise, hypothesis) = found.pair();
        let model = match self.require_languages([&premise, &hypothesis]).await {
            Ok(()) => self.infer(found, &premise, &hypothesis).await.map_err(|cause| (Ruling::Unread, cause)),
            Err(obstacle) => Err(obstacle),
        };
        match (ruling::invention(found), model) {
            (Some(grounds), model) => (reading(Ruling::Invented, model.ok()), Some(grounds)),
            (None, Err((ruling, cause))) => {
                (reading(ruling, None), Some(Grounds::new(format!("it is not quoted, and {cause}"))))
            }
            (None, Ok(model)) if foreign::languages_differ(&premise, &hypothesis) => {
                let (ruling, grounds) = self.rule_across(model, ruling::qualification(found, model));
                (reading(ruling, Some(model)), Some(grounds))
            }
            (None, Ok(model)) => {
                let baseless = || Grounds::new(format!("the evidence has nothing on it{}", ruling::gaps(found)));
                let (ruling, grounds) = match ruling::qualification(found, model) {
                    _ if ruling::is_baseless(found, model) => (Ruling::Baseless, Some(baseless())),
                    Some(grounds) => (Ruling::Qualified, Some(grounds)),
                    None => (Ruling::Open, None),
                };
                let read = reading(ruling, Some(model));
                let is_spared =
                    self.grader.status(&read) == Status::Unsupported && ruling::is_only_reworded(found, model);
                (Reading { ruling: if is_spared { Ruling::Undecided } else { ruling }, ..read }, grounds)
            }
        }
    }

    /// The model takes a stitched claim for true because its words are all there. Its best sentence alone is a check.
    async fn infer(
        &self,
        found: &Findings<'_>,
        premise: &str,
        hypothesis: &str,
    ) -> std::result::Result<Inference, String> {
        let joined = self.cx.infer(premise, hypothesis).await?;
        if !self.may_look_twice || !found.is_stitched() {
            return Ok(joined);
        }
        let alone = self.cx.infer(&found.premise.best().text, hypothesis).await?;
        Ok(if alone.entailment < joined.entailment { alone } else { joined })
    }

    fn evidence(&self, found: &Findings<'_>) -> Vec<Evidence> {
        let documents = &self.sources.documents;
        let field = found.switch.map(|(_, switch, _)| (switch.document, switch.span));
        if let Some((document, span)) = field.or(found.schedule.map(|schedule| (schedule.document, schedule.span))) {
            return vec![documents[document].evidence(span)];
        }
        if !found.placing.stating.is_empty() {
            return found.placing.stating.iter().map(|cell| documents[cell.document].evidence(cell.span)).collect();
        }
        let excerpts =
            found.conflict().map_or(&found.premise.read[..], |(_, rival)| std::slice::from_ref(rival.excerpt));
        let mut passages: Vec<_> = excerpts.iter().map(|excerpt| (excerpt.document, excerpt.passage)).collect();
        for place in
            found.figures.iter().filter_map(|figure| figure.working.as_ref()).flat_map(|working| &working.passages)
        {
            passages.extend(Some(*place).filter(|place| !passages.contains(place)));
        }
        passages.into_iter().map(|(document, passage)| documents[document].passage_evidence(passage)).collect()
    }

    /// Puts the claims that it hears to the judge, those nearest an even chance first.
    ///
    /// # Errors
    /// If the request was aborted.
    pub async fn escalate(&self, mut checks: Vec<&mut Check>, conversation: &[String]) -> Result<()> {
        checks.retain(|check| self.cx.hears(&check.decision));
        let certainty = |check: &Check| (check.decision.confidence - 0.5).abs();
        checks.sort_by(|a, b| certainty(a).total_cmp(&certainty(b)));
        let doubts = checks.iter_mut().map(|check| Doubt {
            claim: check.statement.clone(),
            passages: check.passages.iter().map(|&(document, at)| (&self.sources.documents[document], at)).collect(),
            decision: &mut check.decision,
            item: Item::Statement,
        });
        self.cx.escalate(doubts.collect(), conversation).await?;
        for Check { decision, .. } in checks {
            if decision.tier == Some(Tier::Judge)
                && matches!(decision.status, Status::Unsupported | Status::Contradicted)
            {
                decision.confidence = decision.confidence.min(JUDGED_FALSE_SUPPORT);
            }
        }
        Ok(())
    }
}
