//! One claim through Tiers 1 and 2, and a request's doubtful claims through Tier 3.

use super::findings::Findings;
use super::foreign::{Obstacle, unread};
use super::{Blame, Claim, Excerpt, Grader, Grounds, Place, Premise, Reading, Ruling, Scope, Sources};
use super::{blame, foreign, quote, ruling, signals};
use crate::base::{self, Decision, Evidence, Span, Status, Tier, work};
use crate::cascade::{Doubt, Inference, Item};
use crate::guard::Qualifier;
use crate::jobs::Context;
use crate::text::language;

/// The longest claim, in bytes, that fits the model beside its evidence.
pub const LONGEST_CLAIM: usize = 1200;
/// The judge gets this many opening passages where words find no evidence, as they do not across languages.
const PASSAGES_SHOWN: usize = 12;
/// A claim that a judge refutes has at most this support.
const JUDGED_FALSE_SUPPORT: f64 = 0.1;

/// What is known about one claim. Its decision's `confidence` is its support.
pub struct Check {
    /// The claim as it was checked.
    pub statement: String,
    /// The outcome so far.
    pub decision: Decision,
    /// What that was worked out from.
    pub reading: Reading,
    /// The passages that bear on it, the best first.
    pub passages: Vec<Place>,
    /// The evidence only calls it possible.
    pub is_hedged: bool,
    /// It has a number, date or name that the evidence lacks.
    pub invents: bool,
    /// What is wrong with it, if it turns out not to be supported.
    pub blames: Vec<Blame>,
    /// The working of the values that it derives.
    pub derivation: Option<String>,
    /// What its faults give as `actual` is the only value that could be meant.
    pub is_correctable: bool,
}

impl Check {
    /// Whether the model leans to a contradiction.
    pub fn is_disputed(&self) -> bool {
        signals::contradiction(&self.reading.signals) >= ruling::DOUBTING
    }
}

/// Checks claims against one set of sources.
pub struct Checker<'a> {
    /// The evidence.
    pub sources: Sources<'a>,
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
        let obstacles = [
            (work::is_spent(), work::SPENT),
            (self.sources.passage_count() == 0, "there is no evidence to check against"),
            (!statement.contains(char::is_alphanumeric), "the claim is empty"),
            (statement.len() > LONGEST_CLAIM, "the claim is too long to check as one statement"),
        ];
        if let Some((_, reason)) = obstacles.into_iter().find(|(holds, _)| *holds) {
            return self.settled(statement, Ruling::Unread, reason);
        }
        let (sources, mut claim) = (self.sources.within(scope), Claim::new(statement, self.sources.locale));
        if let Some(quoted) = self.quoted(&claim, None, scope) {
            return quoted;
        }
        sources.adopt_synonyms(&mut claim);
        if let Some(premise) = Premise::choose(sources, &claim) {
            return self.weigh(&Findings::new(&premise)).await;
        }
        let passages = sources.passages().take(PASSAGES_SHOWN).collect();
        if !language::is_english(statement) || sources.documents.iter().any(|document| !document.is_english()) {
            return self.check_foreign(&claim, passages).await;
        }
        let invents = claim.values().iter().any(|value| !value.spelled) || claim.key_words().any(|word| word.is_name);
        let is_reworded = !invents && sources.is_reply() && claim.refers_back();
        let ruling = if is_reworded { Ruling::Undecided } else { Ruling::Baseless };
        Check { invents, passages, ..self.settled(statement, ruling, "no passage shares a word with it") }
    }

    /// The check of a claim that the evidence has word for word. `subject` is what its opening pronoun stands for.
    pub fn quoted(&self, claim: &Claim, subject: Option<&str>, scope: Scope<'_>) -> Option<Check> {
        let (place, span) = quote::find(self.sources.within(scope), claim, subject)?;
        let check = self.settled(&claim.statement, Ruling::Stated, "the evidence says so word for word");
        Some(self.citing(check, place, Some(span)))
    }

    /// A check that rests on a rule alone.
    pub fn settled(&self, statement: &str, ruling: Ruling, reason: &str) -> Check {
        self.graded(statement, Reading { ruling, signals: Vec::new(), has_model: false }, reason)
    }

    /// The check with a passage as its evidence, or only some words of that passage.
    pub fn citing(&self, mut check: Check, (document, at): Place, words: Option<Span>) -> Check {
        let source = &self.sources.documents[document];
        check.decision.evidence.push(source.evidence(words.unwrap_or(source.passages()[at].span)));
        Check { passages: vec![(document, at)], ..check }
    }

    fn graded(&self, statement: &str, reading: Reading, reason: &str) -> Check {
        let (status, support) = (self.grader.status(&reading), self.grader.reported_support(&reading));
        let tier = match reading.ruling {
            Ruling::Open | Ruling::Qualified | Ruling::Undecided if reading.has_model => Some(Tier::Model),
            Ruling::Entailed => Some(Tier::Model),
            Ruling::Unread => None,
            _ => Some(Tier::Match),
        };
        Check {
            statement: statement.to_owned(),
            decision: Decision { tier, ..Decision::new(status, Tier::Match, support, reason) },
            reading,
            passages: Vec::new(),
            is_hedged: false,
            invents: false,
            blames: Vec::new(),
            derivation: None,
            is_correctable: false,
        }
    }

    async fn weigh(&self, found: &Findings<'_>) -> Check {
        let (reading, grounds) = self.read(found).await;
        let Grounds { reason, mut blames } = grounds.unwrap_or_else(|| match self.grader.status(&reading) {
            Status::Supported => Grounds::new("its words, its values and the model's reading point to support"),
            Status::Unsupported => ruling::with_gaps(found, "the closest evidence does not say so"),
            _ => ruling::with_gaps(found, "the closest evidence may not say all of it"),
        });
        let (ruling, mut check) = (reading.ruling, self.graded(&found.claim.text, reading, &reason));
        if ruling != Ruling::Baseless {
            check.decision.evidence = evidence(found);
        }
        if ruling != Ruling::Unread {
            blame::add_unbacked_words(&mut blames, found);
        }
        let is_hedged = found.objection.as_ref().is_some_and(|objection| objection.qualifier == Qualifier::Hedged);
        let is_miscalculated = found.figures.iter().any(|figure| figure.intended.is_some());
        Check {
            passages: found.all().map(Excerpt::place).collect(),
            derivation: Some(found.workings().collect::<Vec<_>>().join("; ")).filter(|working| !working.is_empty()),
            is_correctable: ruling == Ruling::Conflicting || ruling == Ruling::Invented && is_miscalculated,
            is_hedged: ruling == Ruling::Qualified && is_hedged,
            invents: ruling == Ruling::Invented || found.overlap.novel_names() > 0,
            blames,
            ..check
        }
    }

    /// The claim's reading, and the grounds if a rule gives any.
    async fn read(&self, found: &Findings<'_>) -> (Reading, Option<Grounds>) {
        let reading =
            |ruling, model| Reading { ruling, signals: signals::read(found, model), has_model: model.is_some() };
        if let Some((ruling, grounds)) = ruling::settle(found) {
            return (reading(ruling, None), Some(grounds));
        }
        let (premise, hypothesis) = found.pair();
        let model = match (self.infer(found, &premise, &hypothesis).await, ruling::invention(found)) {
            (model, Some(grounds)) => return (reading(Ruling::Invented, model.ok()), Some(grounds)),
            (Err((ruling, cause)), None) => {
                return (reading(ruling, None), Some(Grounds::new(format!("it is not quoted, and {cause}"))));
            }
            (Ok(model), None) => model,
        };
        let (ruling, grounds) = match ruling::qualification(found, model) {
            grounds if foreign::languages_differ(&premise, &hypothesis) => {
                let (ruling, grounds) = grounds.map_or_else(|| self.rule_across(model), |own| (Ruling::Foreign, own));
                (ruling, Some(grounds))
            }
            _ if ruling::is_baseless(found, model) => {
                (Ruling::Baseless, Some(ruling::with_gaps(found, "the evidence has nothing on it")))
            }
            Some(grounds) => (Ruling::Qualified, Some(grounds)),
            None => (Ruling::Open, None),
        };
        let read = reading(ruling, Some(model));
        let is_spared = self.grader.status(&read) == Status::Unsupported && ruling::is_only_reworded(found, model);
        (Reading { ruling: if is_spared { Ruling::Undecided } else { ruling }, ..read }, grounds)
    }

    /// The model's reading, or why there is none.
    async fn infer(&self, found: &Findings<'_>, premise: &str, hypothesis: &str) -> Result<Inference, Obstacle> {
        self.require_languages(|read| read.cover(premise) && read.cover(hypothesis)).await?;
        let joined = self.cx.infer(premise, hypothesis).await.map_err(unread)?;
        if !self.may_look_twice || !found.is_stitched() {
            return Ok(joined);
        }
        // The model takes a stitched claim for true because its words are all there. Its best sentence alone is a check.
        let alone = self.cx.infer(&found.best().text, hypothesis).await.map_err(unread)?;
        Ok(if alone.entailment < joined.entailment { alone } else { joined })
    }

    /// Puts the claims that it hears to the judge, those nearest an even chance first.
    ///
    /// # Errors
    /// If the request was aborted.
    pub async fn escalate(&self, mut checks: Vec<&mut Check>, conversation: &[String]) -> base::Result<()> {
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
        for Check { decision, .. } in checks.into_iter().filter(|check| check.decision.tier == Some(Tier::Judge)) {
            if matches!(decision.status, Status::Unsupported | Status::Contradicted) {
                decision.confidence = decision.confidence.min(JUDGED_FALSE_SUPPORT);
            }
        }
        Ok(())
    }
}

/// The field or cells that decide a claim, or else its passages and those of its operands.
fn evidence(found: &Findings<'_>) -> Vec<Evidence> {
    let documents = found.sources.documents;
    let field = found.misreading.as_ref().map(|misreading| (misreading.switch.document, misreading.switch.span));
    if let Some((document, span)) = field.or(found.schedule.map(|schedule| (schedule.document, schedule.span))) {
        return vec![documents[document].evidence(span)];
    }
    if !found.placing.stating.is_empty() {
        return found.placing.stating.iter().map(|own| documents[own.document].evidence(own.cell.span)).collect();
    }
    let excerpts = found.conflict().map_or(&found.read[..], |(_, rival)| std::slice::from_ref(rival.excerpt));
    let mut places: Vec<_> = excerpts.iter().map(Excerpt::place).collect();
    for place in found.figures.iter().flat_map(|figure| &figure.working).flat_map(|working| &working.passages) {
        places.extend(Some(*place).filter(|place| !places.contains(place)));
    }
    places.into_iter().map(|(document, passage)| documents[document].passage_evidence(passage)).collect()
}
