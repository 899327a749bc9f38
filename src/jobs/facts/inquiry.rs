//! Takes what the rules left open up the cascade: the model reads the fields in words, and then the judge.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::ledger::{Query, Stance};
use super::{Entry, FactCode, Fault, Outcome};
use crate::base::{Decision, Result, Status, Tier};
use crate::cascade::{Doubt, Item};
use crate::document::{Document, select};
use crate::jobs::Context;
use crate::jobs::claims::subject::capitalised;

/// From this entailment, the model bears a statement out.
const SUPPORTED: f64 = 0.7;
/// From this contradiction, the model's word alone makes a finding.
const REFUTED: f64 = 0.95;
/// From this, the model leans one way: enough to accept framing words, or to reject words in the place of a field.
const LEANING: f64 = 0.5;
/// Under this contradiction, words that only frame confirmed values are taken to do no more.
const HARMLESS: f64 = 0.1;
/// Under this entailment, the open words are not in the record.
const INVENTED: f64 = 0.03;
/// The same for an added item, or a word in the place of a field, if the entailment is this much higher without it.
const BALKED: f64 = 0.4;
/// The most bytes of fields in words that the model reads for one statement.
const LONGEST_PREMISE: usize = 650;
/// A record of at most this many bytes is read whole, as a paraphrase may share no word with its field.
const SHORT_RECORD: usize = 500;
/// How many fields that share words with a statement are added to those that the rules point to.
const FIELDS_SEARCHED: usize = 4;
/// The judge sees the whole of a record with no more fields than this.
const FIELDS_JUDGED: usize = 40;

/// A record as the upper tiers read it: a sentence for each field.
struct Evidence<'a> {
    record: &'a Value,
    document: Document<'a>,
    /// The path of each passage, and the passage of each path.
    paths: Vec<String>,
    passages: FxHashMap<String, usize>,
}

/// What the model made of a statement, or why it made nothing of it.
type Reading = std::result::Result<Outcome, String>;

/// Decides the open entries of each text's ledger, as far as the model and the judge can.
///
/// # Errors
/// If the request was aborted.
pub async fn settle(record: &Value, texts: &mut [(&str, Vec<Entry>)], cx: &Context<'_>) -> Result<()> {
    let is_for_model = |entry: &Entry| entry.query.is_some() && cx.has_model();
    let is_for_judge = |entry: &Entry| cx.has_judge() && so_far(entry).is_some_and(|decision| cx.hears(&decision));
    if !texts.iter().flat_map(|(_, ledger)| ledger).any(|entry| is_for_model(entry) || is_for_judge(entry)) {
        return Ok(());
    }
    let json = record.to_string();
    let document = Document::new(&json, None, cx.options.source_locale());
    let path_of = |passage| document.passage_evidence(passage).path.unwrap_or_default();
    let paths: Vec<String> = (0..document.passages().len()).map(path_of).collect();
    let evidence = Evidence { record, document, passages: paths.iter().cloned().zip(0..).collect(), paths };
    for (_, ledger) in texts.iter_mut() {
        let open: Vec<&mut Entry> = ledger.iter_mut().filter(|entry| is_for_model(entry)).collect();
        let queries: Vec<&Query> = open.iter().filter_map(|entry| entry.query.as_deref()).collect();
        let readings = cx.each(&queries, async |query| evidence.read(query, cx).await).await?;
        for (entry, reading) in open.into_iter().zip(readings) {
            match (reading, &mut entry.outcome) {
                (Ok(outcome), _) => (entry.outcome, entry.tier) = (outcome, Tier::Model),
                (Err(cause), Outcome::Unchecked { reason, .. }) if !cause.is_empty() => {
                    *reason = format!("{}; {cause}.", reason.trim_end_matches('.'));
                }
                _ => {}
            }
        }
    }
    let heard = texts.iter_mut().flat_map(|(text, ledger)| ledger.iter_mut().map(|entry| (*text, entry)));
    evidence.judge(heard.filter(|(_, entry)| is_for_judge(entry)).collect(), cx).await
}

/// An entry as the cascade sees it. One that agrees, or is not about the record, is none of its business.
fn so_far(entry: &Entry) -> Option<Decision> {
    let status = match &entry.outcome {
        Outcome::Wrong(fault) if fault.code == FactCode::NotInRecord => Status::Unsupported,
        // The model's word is never the last.
        Outcome::Wrong(_) if entry.tier == Tier::Model => Status::Unsupported,
        Outcome::Wrong(_) => Status::Contradicted,
        Outcome::Unchecked { about_record, .. } if *about_record || entry.query.is_some() => Status::Uncertain,
        Outcome::Unchecked { .. } | Outcome::Agrees(_) => return None,
    };
    let reason = if let Outcome::Unchecked { reason, .. } = &entry.outcome { reason.as_str() } else { "" };
    Some(Decision::new(status, entry.tier, 0.0, reason))
}

impl Evidence<'_> {
    /// The passages of some fields. The items of a list share one.
    fn passages_of(&self, paths: &[String]) -> Vec<usize> {
        let passage = |path: &String| self.passages.get(path).or_else(|| self.passages.get(path.rsplit_once('/')?.0));
        paths.iter().filter_map(passage).copied().collect()
    }

    /// The passages that bear on a statement, the likeliest first, and then the first `more` of the record.
    fn bearing_on(&self, statement: &str, query: Option<&Query>, more: usize) -> Vec<usize> {
        let paths = query.map(|query| [&query.bound, &query.unspoken].map(|paths| self.passages_of(paths)));
        let [bound, unspoken] = paths.unwrap_or_default();
        let hits = select(std::slice::from_ref(&self.document), statement, FIELDS_SEARCHED);
        let found = hits.iter().filter(|hit| hit.gain > 0.0).map(|hit| hit.passage);
        bound.into_iter().chain(found).chain(unspoken).chain(0..more).fold(Vec::new(), |mut distinct, passage| {
            distinct.extend((!distinct.contains(&passage)).then_some(passage));
            distinct
        })
    }

    async fn read(&self, query: &Query, cx: &Context<'_>) -> Reading {
        let whole = if self.document.text().len() <= SHORT_RECORD { self.paths.len() } else { 0 };
        let (mut shown, mut length) = (self.bearing_on(&query.hypothesis, Some(query), whole), 0);
        shown.retain(|&passage| {
            length += self.document.wording(passage).len();
            length <= LONGEST_PREMISE
        });
        let supported = Ok(Outcome::Agrees(self.paths[*shown.first().ok_or("")?].clone()));
        let languages = cx.model_languages().await?;
        if !languages.cover(&query.hypothesis) {
            return Err(format!("the model reads {languages}"));
        }
        shown.sort_unstable();
        let premise = shown.iter().map(|&passage| self.document.wording(passage)).collect::<Vec<_>>().join(" ");
        let model = cx.infer(&premise, &query.hypothesis).await?;
        let mut is_unfounded = model.entailment < INVENTED;
        if let Some(counterpart) = query.counterpart.as_ref().filter(|_| !is_unfounded && model.entailment < LEANING) {
            let other = cx.infer(&premise, counterpart).await;
            is_unfounded = other.is_ok_and(|other| other.entailment - model.entailment >= BALKED);
        }
        let otherwise =
            if is_unfounded { Ok(Outcome::Wrong(Fault::absent().into())) } else { Err("the model is unsure".into()) };
        match &query.stance {
            _ if model.entailment >= SUPPORTED => supported,
            Stance::Framing if model.entailment >= LEANING => supported,
            Stance::Displacing(path) if model.contradiction >= LEANING => Ok(self.conflict(path)),
            _ if model.contradiction >= REFUTED => {
                // The model takes a mere change of subject for a contradiction, so one field alone must show it too.
                let mut best = (REFUTED, otherwise);
                for passage in self.passages_of(&query.unspoken).into_iter().filter(|at| shown.contains(at)) {
                    let alone = cx.infer(self.document.wording(passage), &query.hypothesis).await?;
                    if alone.contradiction >= best.0 {
                        best = (alone.contradiction, Ok(self.conflict(&self.paths[passage])));
                    }
                }
                best.1
            }
            Stance::Framing if model.contradiction < HARMLESS && !is_unfounded => supported,
            Stance::Displacing(path) if is_unfounded => Ok(self.conflict(path)),
            _ => otherwise,
        }
    }

    fn conflict(&self, path: &str) -> Outcome {
        let actual = self.record.pointer(path).filter(|_| !path.is_empty()).cloned().unwrap_or_default();
        let truth = if actual.is_null() { "the record says otherwise".into() } else { format!("{path} is {actual}") };
        Outcome::Wrong(Fault::untrue(path, actual, truth).into())
    }

    /// Puts each sentence that has such entries to the judge, once.
    async fn judge(&self, mut entries: Vec<(&str, &mut Entry)>, cx: &Context<'_>) -> Result<()> {
        let sentences = entries.chunk_by_mut(|a, b| std::ptr::eq(a.0, b.0) && a.1.sentence == b.1.sentence);
        let sentences: Vec<&mut [(&str, &mut Entry)]> = sentences.collect();
        let mut decisions: Vec<Decision> = sentences.iter().filter_map(|own| so_far(own[0].1)).collect();
        let doubts = sentences.iter().zip(&mut decisions).map(|(own, decision)| {
            let (claim, query) = (own[0].1.sentence.of(own[0].0), own[0].1.query.as_deref());
            let count = self.paths.len();
            let shown = if count <= FIELDS_JUDGED { (0..count).collect() } else { self.bearing_on(claim, query, 0) };
            let passages = shown.into_iter().map(|passage| (&self.document, passage)).collect();
            Doubt { claim: claim.to_owned(), passages, decision, item: Item::Statement }
        });
        cx.escalate(doubts.collect(), &[]).await?;
        for (own, decision) in sentences.into_iter().zip(&decisions) {
            own.iter_mut().for_each(|(_, entry)| self.enter_ruling(entry, decision));
        }
        Ok(())
    }

    fn enter_ruling(&self, entry: &mut Entry, decision: &Decision) {
        let path = decision.evidence.first().and_then(|quote| quote.path.clone()).unwrap_or_default();
        let is_ruled = decision.tier == Some(Tier::Judge);
        entry.outcome = match (decision.status, &mut entry.outcome) {
            (Status::Supported, _) => Outcome::Agrees(path),
            (Status::Contradicted, Outcome::Unchecked { .. }) if is_ruled => self.conflict(&path),
            (Status::Unsupported, Outcome::Unchecked { .. }) if is_ruled => Outcome::Wrong(Fault::absent().into()),
            (Status::Uncertain, Outcome::Unchecked { reason, .. }) => {
                return *reason = format!("{}.", capitalised(decision.reason.trim_end_matches('.')));
            }
            _ => return,
        };
        entry.tier = Tier::Judge;
    }
}
