//! What a model says around its translation: a preamble, a closing note, a refusal.

use crate::base::Span;
use crate::jobs::translation::lexicon::Lexicon;
use crate::jobs::translation::{FailureCode, Findings, Pair, paragraphs};
use crate::text::language;

/// What a model says about its task, and the words for translating and for languages.
static REMARKS: Lexicon = Lexicon::in_file("jobs/translation/lexicon/remarks.txt");
static TRANSLATING: Lexicon = Lexicon::in_file("jobs/translation/lexicon/translating.txt");

const COLONS: [char; 2] = [':', '：'];
const SENTENCE_WORDS: usize = 4;
const MAX_PREAMBLE_BYTES: usize = 200;
const QUOTES: [(char, char); 5] = [('"', '"'), ('“', '”'), ('„', '“'), ('«', '»'), ('「', '」')];

/// Checks the texts as written, markup and all.
pub(crate) fn check(Pair { source, target }: &Pair, findings: &mut Findings) {
    let new =
        |lexicon: &Lexicon, text| lexicon.first(&target.with_text(text)).filter(|_| lexicon.first(source).is_none());
    let is_remark = |span: &Span| {
        let text = span.of(target.text);
        let is_sentence = text.split_whitespace().count() >= SENTENCE_WORDS;
        let is_english = target.language != "en" && is_sentence && language::detect(text) == Some("en");
        new(&TRANSLATING, text).or_else(|| new(&REMARKS, text)).is_some() || is_english && !source.text.contains(text)
    };
    let (originals, parts) = (paragraphs(source.text), paragraphs(target.text));
    let extra =
        [parts.first(), parts.last()].into_iter().flatten().copied().filter(|_| parts.len() > originals.len().max(1));
    let opening =
        label(target.text).filter(|_| target.text.matches(COLONS).count() > source.text.matches(COLONS).count());
    // "Klar, gerne:" needs no known word, if it is a paragraph of its own.
    let is_alone = |span: &Span| {
        extra.clone().next() == Some(*span)
            && originals.first().is_some_and(|first| !first.of(source.text).contains(COLONS))
    };
    let found = opening.filter(|span| is_alone(span) || is_remark(span)).or_else(|| extra.clone().find(is_remark));
    let (code, span) = match (found, new(&REMARKS, target.text)) {
        (Some(span), _) => (FailureCode::HardContentHallucinated, span),
        (_, Some(span)) if TRANSLATING.first(source).is_none() => (FailureCode::SoftSemanticDrift, span),
        _ => return check_quotes(source.text.trim(), target.text.trim(), findings),
    };
    let message = format!("{} is a remark about the translation, not part of it", target.quote(span));
    findings.fail(code, message).in_target(span);
}

/// The start of the first line, through its first colon.
fn label(text: &str) -> Option<Span> {
    let line = text.trim_start().lines().next()?;
    let (at, colon) = line.match_indices(COLONS).next().filter(|(at, _)| *at < MAX_PREAMBLE_BYTES)?;
    Some(Span::within(text, &line[..at + colon.len()]))
}

fn check_quotes(source: &str, target: &str, findings: &mut Findings) {
    let wraps = |&(open, close): &(char, char)| {
        let inside = target.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
        inside.is_some_and(|inside| !inside.contains([open, close]))
    };
    let is_plain = source.starts_with(char::is_alphanumeric) && !source.contains(['"', '”', '»', '“', '」']);
    if is_plain && QUOTES.iter().any(wraps) {
        findings.fail(FailureCode::SoftSemanticDrift, "the translation is in quotation marks, and the source is not");
    }
}
