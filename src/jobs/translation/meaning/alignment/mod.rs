//! Meaning across languages: aligns a translation with its source by an encoder's vectors.

pub(crate) mod comparison;
mod pairing;
pub(crate) mod piece;

use crate::base::{Result, Span, Tier};
use crate::jobs::Context;
use crate::jobs::translation::{FailureCode, Findings, Pair, Side};
use comparison::{Comparison, PENALTY, Remoteness};
use piece::Piece;

/// The log-odds from which a change of meaning is reported in a text of one sentence.
const DOUBTFUL: f64 = -0.6;
/// A label so far from its source is doubted, however brief.
const UNRELATED: Remoteness = Remoteness { closeness: 0.45, letters: 7.0 };
/// The share of fidelity that is lost as the likeness of the words falls from 1 to 0. It orders sound candidates.
const LIKENESS_WEIGHT: f64 = 0.2;
/// Pairing takes time and memory by the product of the two sides' sentences.
const MAX_SENTENCES: usize = 2000;

/// Reports what was omitted, added or changed, if there is an encoder and it can read the pair.
pub(crate) async fn check(texts: &Pair<'_>, cx: &Context<'_>, findings: &mut Findings) -> Result<()> {
    if !can_read([texts.source.language, texts.target.language], cx, findings).await {
        return Ok(());
    }
    let (originals, translations) = (piece::spans(texts.source.text), piece::spans(texts.target.text));
    if originals.len().max(translations.len()) > MAX_SENTENCES {
        findings.limit(format!("encoder: it compares texts of up to {MAX_SENTENCES} sentences"));
        return Ok(());
    }
    let sides = [(&texts.source, &originals), (&texts.target, &translations)];
    let wanted: Vec<_> = sides.iter().flat_map(|&(side, spans)| spans.iter().map(move |&span| (side, span))).collect();
    let pieces = read(&wanted, cx, findings).await?;
    if pieces.len() == wanted.len() {
        let (source, target) = pieces.split_at(originals.len());
        drop_length_doubts(findings);
        compare(source, target, texts, findings);
        findings.compared = true;
    }
    Ok(())
}

/// Whether there is an encoder that reads these languages, where they are known. If it does not, the findings say so.
pub(crate) async fn can_read(languages: [&str; 2], cx: &Context<'_>, findings: &mut Findings) -> bool {
    let obstacle = match cx.encoder_languages().await {
        None => return false,
        Some(Err(reason)) => reason,
        Some(Ok(known)) => match languages.iter().find(|language| !language.is_empty() && !known.include(language)) {
            Some(language) => format!("it does not read {language}"),
            None => return true,
        },
    };
    findings.limit(format!("encoder: {obstacle}"));
    false
}

/// Has the encoder read each stretch in turn, as far as it can. If it stops, the findings say why.
pub(crate) async fn read(
    wanted: &[(&Side<'_>, Span)],
    cx: &Context<'_>,
    findings: &mut Findings,
) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    for &(side, span) in wanted {
        cx.step(Tier::Model, pieces.len(), wanted.len())?;
        match Piece::read(side, span, cx).await {
            Ok(piece) => pieces.push(piece),
            Err(reason) => {
                findings.limit(format!("encoder: {reason}"));
                break;
            }
        }
    }
    Ok(pieces)
}

/// Tier 1 doubts a translation for its length alone. A comparison weighs that with what the words mean.
pub(crate) fn drop_length_doubts(findings: &mut Findings) {
    findings.found.retain(|finding| !finding.is_of_length);
}

/// The threshold for each of `count` comparisons. It rises with them, or every long text would raise an alarm.
pub(crate) fn threshold(count: usize) -> f64 {
    DOUBTFUL + libm::log(count.max(1) as f64) / 2.0
}

fn compare(source: &[Piece], target: &[Piece], texts: &Pair, findings: &mut Findings) {
    let beads = pairing::beads(source, target);
    let (before, count) = (findings.found.len(), beads.len() as f64);
    for bead in &beads {
        let (source, target) = (&source[bead.source.clone()], &target[bead.target.clone()]);
        if !bead.is_comparable() {
            report_unpaired(piece::extent(source), piece::extent(target), texts, findings);
            findings.unlikeness += LIKENESS_WEIGHT / count;
        } else if let Some(comparison) = Comparison::of(source, target) {
            if comparison.drift >= threshold(beads.len()) || comparison.is_unrelated(UNRELATED) {
                comparison.report(texts, findings);
            }
            findings.unlikeness += LIKENESS_WEIGHT * (1.0 - comparison.likeness) / count;
        }
    }
    findings.found[before..].iter_mut().for_each(|finding| finding.penalty /= count.sqrt());
}

fn report_unpaired(source: Option<Span>, target: Option<Span>, texts: &Pair, findings: &mut Findings) {
    let message = match (source.map(|span| texts.source.quote(span)), target.map(|span| texts.target.quote(span))) {
        (Some(original), Some(translation)) => format!("{translation} may not mean {original}"),
        (Some(original), None) => format!("{original} may be omitted: no sentence of the translation matches it"),
        (None, Some(translation)) => format!("{translation} may be added: no sentence of the source matches it"),
        (None, None) => return,
    };
    let finding = findings.fail(FailureCode::SoftSemanticDrift, message).costing(PENALTY).doubtful();
    (finding.tier, finding.source, finding.target) = (Tier::Model, source, target);
}
