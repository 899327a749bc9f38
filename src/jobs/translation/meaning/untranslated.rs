//! Text that was left in the source's language.

use rustc_hash::FxHashSet;

use crate::base::Span;
use crate::jobs::translation::{FailureCode, Findings, Pair};
use crate::text::{TokenKind, Word};

const WHOLE_PENALTY: f64 = 0.9;
/// Words in a row, shared with the source, that are more than a name or a title.
const COPIED_RUN: usize = 6;

/// Whether both sides are known to be in the same language, so that words in common are no fault.
pub(crate) fn is_one_language(Pair { source, target }: &Pair) -> bool {
    source.language == target.language && !source.language.is_empty()
}

/// Reports the worst such fault, if there is one.
pub(crate) fn check(pair @ Pair { source, target }: &Pair, findings: &mut Findings) {
    if is_copy(pair) {
        findings.fail(FailureCode::SoftSemanticDrift, "the text is not translated").costing(WHOLE_PENALTY);
    } else if let Some(span) = copied_run(pair) {
        let kept: FxHashSet<&str> = source.terms().collect();
        let share = target.terms().filter(|term| kept.contains(term)).count() as f64 / target.words().len() as f64;
        let message = format!("{} is not translated", target.quote(span));
        let finding = findings.fail(FailureCode::SoftSemanticDrift, message).in_target(span);
        finding.penalty = finding.penalty.max(share * WHOLE_PENALTY);
    }
}

/// Whether the word is no name, number or sign, which would stay as they are.
fn is_ordinary(word: &Word, text: &str) -> bool {
    matches!(word.kind, TokenKind::Word | TokenKind::Ideograph) && !word.span.of(text).starts_with(char::is_uppercase)
}

/// Whether the translation is the source again, and that is more than a label such as "Status" or "Google Drive".
pub(crate) fn is_copy(Pair { source, target }: &Pair) -> bool {
    let words = target.words();
    source.terms().eq(target.terms()) && words.len() > 2 && words.iter().any(|word| is_ordinary(word, target.text))
}

fn copied_run(Pair { source, target }: &Pair) -> Option<Span> {
    fn key(run: &[Word]) -> [&str; COPIED_RUN] {
        std::array::from_fn(|at| run[at].term.as_str())
    }
    let is_prose = |word: &&Word| word.kind == TokenKind::Word && is_ordinary(word, target.text);
    let runs: FxHashSet<_> = source.words().windows(COPIED_RUN).map(key).collect();
    let mut copied = target.words().windows(COPIED_RUN).filter(|run| runs.contains(&key(run)));
    let run = copied.find(|run| run.iter().filter(is_prose).count() + 1 >= COPIED_RUN)?;
    Some(run[0].span.join(run[COPIED_RUN - 1].span))
}
