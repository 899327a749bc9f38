//! Takes what the rules left open up the cascade: the model reads the fields in words, and then the judge.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::ledger::{Entry, Fault, Ledger, Outcome, Query, Stance};
use super::report::FactCode;
use crate::base::{Decision, Result, Status, Tier};
use crate::cascade::{Doubt, Item};
use crate::document::{Document, select};
use crate::jobs::Context;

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
}

/// What the model made of a statement.
enum Reading {
    /// It rests on the field at this path.
    Supported(String),
    /// The field at this path rules it out.
    Refuted(String),
    Invented,
    Open(String),
}

/// Decides the open entries of each text's ledger, as far as the model and the judge can.
///
/// # Errors
/// If the request was aborted.
pub async fn settle(record: &Value, texts: &mut [(&str, Ledger)], cx: &Context<'_>) -> Result<()> {
    let is_for_model = |entry: &Entry| entry.query.is_some() && cx.has_model();
    let is_for_judge = |entry: &Entry| cx.has_judge() && so_far(entry).is_some_and(|decision| cx.hears(&decision));
    if !texts.iter().flat_map(|(_, ledger)| ledger).any(|entry| is_for_model(entry) || is_for_judge(entry)) {
        return Ok(());
    }
    let json = record.to_string();
    let evidence = Evidence { record, document: Document::new(&json, None, cx.options.source_locale()) };
    let passages = evidence.passages_by_path();
    for (text, ledger) in texts.iter_mut() {
        let mut open: Vec<&mut Entry> = ledger.iter_mut().filter(|entry| is_for_model(entry)).collect();
        let queries: Vec<&Query> = open.iter().filter_map(|entry| entry.query.as_deref()).collect();
        let readings = cx.each(&queries, async |query| evidence.read(query, &passages, cx).await).await?;
        open.iter_mut().zip(readings).for_each(|(entry, reading)| evidence.enter(entry, text, reading));
    }
    let heard = texts.iter_mut().flat_map(|(text, ledger)| ledger.iter_mut().map(|entry| (*text, entry)));
    evidence.judge(heard.filter(|(_, entry)| is_for_judge(entry)).collect(), &passages, cx).await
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

type Passages = FxHashMap<String, usize>;

impl Evidence<'_> {
    fn path_of(&self, passage: usize) -> String {
        self.document.passage_evidence(passage).path.unwrap_or_default()
    }

    fn passages_by_path(&self) -> Passages {
        (0..self.document.passages().len()).map(|passage| (self.path_of(passage), passage)).collect()
    }

    /// The passages of some fields. The items of a list share one.
    fn passages_of(paths: &[String], passages: &Passages) -> Vec<usize> {
        let passage = |path: &String| passages.get(path).or_else(|| passages.get(path.rsplit_once('/')?.0)).copied();
        paths.iter().filter_map(passage).collect()
    }

    /// The passages that bear on a statement, the likeliest first.
    fn bearing_on(&self, statement: &str, query: Option<&Query>, passages: &Passages) -> Vec<usize> {
        let of = |paths: Option<&Vec<String>>| Self::passages_of(paths.map_or(&[], Vec::as_slice), passages);
        let hits = select(std::slice::from_ref(&self.document), statement, FIELDS_SEARCHED);
        let found = hits.iter().filter(|hit| hit.gain > 0.0).map(|hit| hit.passage);
        let all =
            of(query.map(|query| &query.bound)).into_iter().chain(found).chain(of(query.map(|query| &query.unspoken)));
        all.fold(Vec::new(), |mut distinct, passage| {
            distinct.extend((!distinct.contains(&passage)).then_some(passage));
            distinct
        })
    }

    async fn read(&self, query: &Query, passages: &Passages, cx: &Context<'_>) -> Reading {
        let mut shown = self.bearing_on(&query.hypothesis, Some(query), passages);
        if self.document.text().len() <= SHORT_RECORD {
            shown.extend(
                (0..self.document.passages().len()).filter(|passage| !shown.contains(passage)).collect::<Vec<_>>(),
            );
        }
        let mut length = 0;
        shown.retain(|&passage| {
            length += self.document.wording(passage).len();
            length <= LONGEST_PREMISE
        });
        if shown.is_empty() {
            return Reading::Open(String::new());
        }
        self.ask(query, shown, passages, cx).await.unwrap_or_else(Reading::Open)
    }

    async fn ask(
        &self,
        query: &Query,
        mut shown: Vec<usize>,
        passages: &Passages,
        cx: &Context<'_>,
    ) -> std::result::Result<Reading, String> {
        let languages = cx.model_languages().await?;
        if !languages.cover(&query.hypothesis) {
            return Err(format!("the model reads {languages}"));
        }
        let likeliest = self.path_of(shown[0]);
        shown.sort_unstable();
        let premise = shown.iter().map(|&passage| self.document.wording(passage)).collect::<Vec<_>>().join(" ");
        let model = cx.infer(&premise, &query.hypothesis).await?;
        let is_balked_at = async || {
            let Some(counterpart) = query.counterpart.as_ref().filter(|_| model.entailment < LEANING) else {
                return false;
            };
            cx.infer(&premise, counterpart).await.is_ok_and(|other| other.entailment - model.entailment >= BALKED)
        };
        let is_unfounded = model.entailment < INVENTED || is_balked_at().await;
        let otherwise = if is_unfounded { Reading::Invented } else { Reading::Open("the model is unsure".to_owned()) };
        Ok(match &query.stance {
            _ if model.entailment >= SUPPORTED => Reading::Supported(likeliest),
            Stance::Framing if model.entailment >= LEANING => Reading::Supported(likeliest),
            Stance::Displacing(path) if model.contradiction >= LEANING => Reading::Refuted(path.clone()),
            _ if model.contradiction >= REFUTED => {
                // The model takes a mere change of subject for a contradiction, so one field alone must show it too.
                let mut best = (REFUTED, None);
                for passage in
                    Self::passages_of(&query.unspoken, passages).into_iter().filter(|passage| shown.contains(passage))
                {
                    let alone = cx.infer(self.document.wording(passage), &query.hypothesis).await?;
                    if alone.contradiction >= best.0 {
                        best = (alone.contradiction, Some(passage));
                    }
                }
                best.1.map_or(otherwise, |passage| Reading::Refuted(self.path_of(passage)))
            }
            Stance::Framing if model.contradiction < HARMLESS && !is_unfounded => Reading::Supported(likeliest),
            Stance::Displacing(path) if is_unfounded => Reading::Refuted(path.clone()),
            _ => otherwise,
        })
    }

    fn conflict(&self, path: &str, written: &str) -> Outcome {
        let actual = self.record.pointer(path).filter(|_| !path.is_empty()).cloned().unwrap_or_default();
        let truth =
            if actual.is_null() { "the record says otherwise".to_owned() } else { format!("{path} is {actual}") };
        Outcome::Wrong(Fault::new(FactCode::FalseStatement, path, written.into(), actual, truth).into())
    }

    fn enter(&self, entry: &mut Entry, text: &str, reading: Reading) {
        let written = entry.span.of(text);
        entry.outcome = match reading {
            Reading::Supported(path) => Outcome::Agrees(path),
            Reading::Refuted(path) => self.conflict(&path, written),
            Reading::Invented => Outcome::Wrong(Fault::absent(written).into()),
            Reading::Open(cause) => {
                if let Outcome::Unchecked { reason, .. } = &mut entry.outcome
                    && !cause.is_empty()
                {
                    *reason = format!("{}; {cause}.", reason.trim_end_matches('.'));
                }
                return;
            }
        };
        entry.tier = Tier::Model;
    }

    /// Puts each sentence that has such entries to the judge, once.
    async fn judge(&self, mut entries: Vec<(&str, &mut Entry)>, passages: &Passages, cx: &Context<'_>) -> Result<()> {
        let is_same_sentence =
            |a: &(&str, &mut Entry), b: &(&str, &mut Entry)| std::ptr::eq(a.0, b.0) && a.1.sentence == b.1.sentence;
        let mut sentences: Vec<&mut [(&str, &mut Entry)]> = entries.chunk_by_mut(is_same_sentence).collect();
        let mut decisions: Vec<Decision> = sentences.iter().filter_map(|own| so_far(own[0].1)).collect();
        let count = self.document.passages().len();
        let doubts = sentences.iter().zip(&mut decisions).map(|(own, decision)| {
            let (text, first) = &own[0];
            let claim = first.sentence.of(text);
            let shown = if count <= FIELDS_JUDGED {
                (0..count).collect()
            } else {
                self.bearing_on(claim, first.query.as_deref(), passages)
            };
            let passages = shown.into_iter().map(|passage| (&self.document, passage)).collect();
            Doubt { claim: claim.to_owned(), passages, decision, item: Item::Statement }
        });
        cx.escalate(doubts.collect(), &[]).await?;
        for (own, decision) in sentences.iter_mut().zip(&decisions) {
            own.iter_mut().for_each(|(text, entry)| self.enter_ruling(entry, text, decision));
        }
        Ok(())
    }

    fn enter_ruling(&self, entry: &mut Entry, text: &str, decision: &Decision) {
        let path = decision.evidence.first().and_then(|quote| quote.path.clone()).unwrap_or_default();
        let (written, is_ruled) = (entry.span.of(text), decision.tier == Some(Tier::Judge));
        entry.outcome = match (decision.status, &mut entry.outcome) {
            (Status::Supported, _) => Outcome::Agrees(path),
            (Status::Contradicted, Outcome::Unchecked { .. }) if is_ruled => self.conflict(&path, written),
            (Status::Unsupported, Outcome::Unchecked { .. }) if is_ruled => {
                Outcome::Wrong(Fault::absent(written).into())
            }
            (Status::Uncertain, Outcome::Unchecked { reason, .. }) => {
                return *reason =
                    format!("{}.", crate::jobs::claims::subject::capitalised(decision.reason.trim_end_matches('.')));
            }
            _ => return,
        };
        entry.tier = Tier::Judge;
    }
}
