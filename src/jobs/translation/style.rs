//! Whether a translation is in the register that was asked for.

use serde::Deserialize;

use super::lexicon::{FORMAL, HEDGES, INFORMAL, SLANG, STIFF};
use super::{FailureCode, Findings, Pair, Side};
use crate::base::Span;
use crate::text::sentences;

/// The share of the style score that the wrong form of address costs.
const ADDRESS_PENALTY: f64 = 0.5;
const CONTRACTION_PENALTY: f64 = 0.15;

/// The last characters of a Japanese or Korean sentence in the plain form.
const PLAIN_ENDINGS: &str = "だたるうくすむいよねのなかてでわぞさんけろえし다어아야해지니자라냐래네워봐줘";

/// A register.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// No slang, no added emphasis, and one form of address.
    Neutral,
    /// Polite address (Sie, vous, usted), and no slang or contractions.
    Formal,
    /// As neutral, and no hedging that the source lacks.
    Instructional,
    /// Familiar address (du, tu, tú), and no officialese.
    Conversational,
    /// Another name for conversational.
    Informal,
}

/// Checks the translation's register.
pub(super) fn check(style: Style, Pair { source, target }: &Pair, findings: &mut Findings) {
    if !FORMAL.covers(target.language) && target.language != "en" {
        findings.limit("style: forms of address are not known for the target language");
    }
    let formal = FORMAL.find(target);
    let informal = INFORMAL.first(target).or_else(|| plain_sentence(target, &formal));
    let formal = formal.first().copied();
    let mut report = |span: Option<Span>, fault: &str, penalty: Option<f64>| {
        let Some(span) = span else { return };
        let finding =
            findings.fail(FailureCode::SoftStyleMismatch, format!("{} {fault}", target.quote(span))).in_target(span);
        finding.penalty = penalty.unwrap_or(finding.penalty);
    };

    if matches!(style, Style::Conversational | Style::Informal) {
        report(formal, "is polite address, where a conversational style was asked for", Some(ADDRESS_PENALTY));
        report(STIFF.first(target), "is too stiff for a conversational style", None);
        return;
    }
    let may_be_casual = style != Style::Formal && !SLANG.find(source).is_empty();
    report(SLANG.first(target).filter(|_| !may_be_casual), "is too casual for the style asked for", None);
    let added = emphasis(target.text).filter(|_| emphasis(source.text).is_none());
    report(added, "adds emphasis that the source lacks", None);
    if style == Style::Formal {
        report(informal, "is familiar, where a formal style was asked for", Some(ADDRESS_PENALTY));
        report(contraction(target), "is a contraction, where a formal style was asked for", Some(CONTRACTION_PENALTY));
    } else {
        report(formal.and(informal), "is familiar, but the text also uses polite address", None);
    }
    if style == Style::Instructional && HEDGES.covers(source.language) && HEDGES.find(source).is_empty() {
        report(HEDGES.first(target), "hedges an instruction", None);
    }
}

/// Japanese and Korean show politeness in the verb that ends each sentence. One plain aside among polite ones is usual.
fn plain_sentence(side: &Side, polite: &[Span]) -> Option<Span> {
    if !matches!(side.language, "ja" | "ko") {
        return None;
    }
    let is_polite = |sentence: &Span| {
        let next = polite.get(polite.partition_point(|span| span.start < sentence.start));
        next.is_some_and(|span| sentence.contains(*span))
    };
    let (courteous, mut plain): (Vec<Span>, Vec<Span>) = sentences(side.text).into_iter().partition(is_polite);
    let last_letter = |sentence: &Span| sentence.of(side.text).chars().rfind(|c| c.is_alphanumeric());
    plain.retain(|sentence| last_letter(sentence).is_some_and(|c| PLAIN_ENDINGS.contains(c)));
    plain.first().copied().filter(|_| plain.len() > courteous.len())
}

fn contraction(side: &Side) -> Option<Span> {
    let is_contraction =
        |term: &str| ["n't", "'ll", "'re", "'ve", "'m", "'d"].iter().any(|ending| term.ends_with(ending));
    side.words().iter().find(|word| side.language == "en" && is_contraction(&word.term)).map(|word| word.span)
}

/// An emoji, a smiley or doubled exclamation marks.
fn emphasis(text: &str) -> Option<Span> {
    let emoji = text.match_indices(|c| matches!(c, '\u{1F300}'..='\u{1FAFF}' | '❤')).next();
    let typed = || ["!!", "！！", "?!", ":)", ":-)", ";)"].into_iter().find_map(|mark| Some((text.find(mark)?, mark)));
    emoji.or_else(typed).map(|(at, mark)| Span::new(at, at + mark.len()))
}
