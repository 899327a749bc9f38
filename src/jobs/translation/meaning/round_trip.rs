//! Compares a source with its back-translation, by inference in both directions.

use crate::base::{Result, Span, Tier};
use crate::jobs::Context;
use crate::jobs::translation::{FailureCode, Findings, Side};
use crate::text::{quote, sentences, terms};

/// The probability from which the model's label is taken.
const LIKELY: f64 = 0.5;
const CONTRADICTION_PENALTY: f64 = 0.6;

/// Reports where the two differ, if there is a back-translation, and if the model could not read it all, why.
pub(crate) async fn check(source: &Side<'_>, back: &str, cx: &Context<'_>, findings: &mut Findings) -> Result<()> {
    if back.trim().is_empty() {
        return Ok(());
    }
    if let Err(reason) = require_language(source, cx).await {
        findings.limit(format!("back_translation: {reason}"));
        return Ok(());
    }
    let source = source.text;
    let (originals, returned) = (sentences(source), sentences(back));
    let pairs: Vec<(Span, &str)> = if originals.len() == returned.len() {
        originals.into_iter().zip(returned.into_iter().map(|span| span.of(back))).collect()
    } else {
        vec![(Span::new(0, source.len()), back)]
    };
    let differences = cx.each(&pairs, async |&(span, back)| difference(span.of(source), back, cx).await).await?;
    for (&(span, back), difference) in pairs.iter().zip(differences) {
        match difference {
            Ok(None) => {}
            Ok(Some((code, verb))) => {
                let message = format!("the back-translation {} {verb}", quote(back));
                let finding = findings.fail(code, message).in_source(span).doubtful();
                finding.tier = Tier::Model;
                if code == FailureCode::SoftContradiction {
                    finding.costing(CONTRADICTION_PENALTY);
                }
            }
            Err(reason) => {
                findings.limit(format!("back_translation: {reason}"));
                return Ok(());
            }
        }
    }
    findings.compared = true;
    Ok(())
}

async fn require_language(source: &Side<'_>, cx: &Context<'_>) -> std::result::Result<(), String> {
    let languages = cx.model_languages().await?;
    let is_read = if source.tag.is_empty() { languages.cover(source.text) } else { languages.include(source.language) };
    if is_read { Ok(()) } else { Err(format!("the model reads {languages}")) }
}

type Difference = Option<(FailureCode, &'static str)>;

async fn difference(source: &str, back: &str, cx: &Context<'_>) -> std::result::Result<Difference, String> {
    if terms(source) == terms(back) {
        return Ok(None);
    }
    let (forward, backward) = (cx.infer(source, back).await?, cx.infer(back, source).await?);
    // The model calls a mere addition a contradiction too readily, but then only in one direction.
    if forward.contradiction.min(backward.contradiction) >= LIKELY {
        return Ok(Some((FailureCode::SoftContradiction, "contradicts the source")));
    }
    let verb = match (forward.entailment >= LIKELY, backward.entailment >= LIKELY) {
        (true, true) => return Ok(None),
        (true, false) => "says less than the source",
        (false, true) => "says more than the source",
        (false, false) => "says something other than the source",
    };
    Ok(Some((FailureCode::SoftSemanticDrift, verb)))
}
