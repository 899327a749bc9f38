//! Text that was left in the source's language.

use rustc_hash::FxHashSet;

use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::pair::{Reading, Word};
use crate::text::{TokenKind, quote};

const WHOLE_PENALTY: f64 = 0.9;
/// Words in a row, shared with the source, that are more than a name or a title.
const COPIED_RUN: usize = 6;

/// Reports the worst such fault, if there is one.
pub(crate) fn check(source: &Reading, target: &Reading, findings: &mut Findings) {
    if source.language == target.language && !source.language.is_empty() {
        return;
    }
    if is_copy(source, target) {
        findings.fail(FailureCode::SoftSemanticDrift, "the text is not translated").costing(WHOLE_PENALTY);
    } else if let Some(span) = copied_run(source, target) {
        let kept: FxHashSet<&str> = source.words.iter().map(|word| word.term.as_str()).collect();
        let share = target.words.iter().filter(|word| kept.contains(word.term.as_str())).count() as f64
            / target.words.len() as f64;
        let finding =
            findings.fail(FailureCode::SoftSemanticDrift, format!("{} is not translated", quote(span.of(target.text))));
        finding.in_target(span).penalty = finding.penalty.max(share * WHOLE_PENALTY);
    }
}

/// Whether the word is no name, number or sign, which would stay as they are.
fn is_ordinary(word: &Word, text: &str) -> bool {
    matches!(word.kind, TokenKind::Word | TokenKind::Ideograph) && !word.span.of(text).starts_with(char::is_uppercase)
}

/// Whether the translation is the source again, and that is more than a label such as "Status" or "Google Drive".
pub(crate) fn is_copy(source: &Reading, target: &Reading) -> bool {
    source.words.iter().map(|word| &word.term).eq(target.words.iter().map(|word| &word.term))
        && target.words.len() > 2
        && target.words.iter().any(|word| is_ordinary(word, target.text))
}

fn copied_run(source: &Reading, target: &Reading) -> Option<Span> {
    fn key(run: &[Word]) -> [&str; COPIED_RUN] {
        std::array::from_fn(|at| run[at].term.as_str())
    }
    let is_prose = |run: &&[Word]| {
        run.iter().filter(|word| word.kind == TokenKind::Word && is_ordinary(word, target.text)).count() + 1
            >= COPIED_RUN
    };
    let runs: FxHashSet<_> = source.words.windows(COPIED_RUN).map(key).collect();
    let run = target.words.windows(COPIED_RUN).filter(|run| runs.contains(&key(run))).find(is_prose)?;
    Some(run[0].span.join(run[COPIED_RUN - 1].span))
}
