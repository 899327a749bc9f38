//! Text that was left in the source's language, and what a model said about its own translation.

use rustc_hash::FxHashSet;

use crate::base::Span;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::lexicon::Lexicon;
use crate::jobs::translation::pair::{Reading, Word};
use crate::text::{Script, TokenKind, language, quote};

const WHOLE_PENALTY: f64 = 0.9;
/// Words in a row, shared with the source, that are more than a name or a title.
const COPIED_RUN: usize = 6;
/// Letters from which a text's script or detected language can be trusted.
const TELLING_LETTERS: usize = 60;

static REMARKS: Lexicon = Lexicon::new(
    "*: here_is_the_translat* here_the_translat* here_is_your_translat* as_an_ai i_cannot_translate i_can't_translate \
     hier_ist_die_übersetzung voici_la_traduction aquí_está_la_traducción вот_перевод 以下是翻译 翻译如下",
);
static TRANSLATING: Lexicon = Lexicon::new("*: transla* übersetz* tradu* перев* ai ki ia 翻译 翻訳");

/// Reports the worst such fault, if there is one.
pub(crate) fn check(source: &Reading, target: &Reading, findings: &mut Findings) {
    let is_same_language = source.language == target.language && !source.language.is_empty();
    if !is_same_language && is_copy(source, target) {
        findings.fail(FailureCode::SoftSemanticDrift, "the text is not translated").costing(WHOLE_PENALTY);
    } else if !is_same_language && is_in_wrong_language(source, target) {
        let message = format!("the translation is not in the target language ({})", target.language);
        findings.fail(FailureCode::SoftSemanticDrift, message).costing(WHOLE_PENALTY);
    } else if let Some(span) = copied_run(source, target).filter(|_| !is_same_language) {
        findings
            .fail(FailureCode::SoftSemanticDrift, format!("{} is not translated", quote(span.of(target.text))))
            .in_target(span);
    } else if let Some(&span) = REMARKS.find(target).first().filter(|_| TRANSLATING.find(source).is_empty()) {
        let message = format!("{} is a remark about the translation, not part of it", quote(span.of(target.text)));
        findings.fail(FailureCode::SoftSemanticDrift, message).in_target(span);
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

fn is_in_wrong_language(source: &Reading, target: &Reading) -> bool {
    let expected = Script::used_by(target.language);
    let scripts = || target.text.chars().filter_map(Script::of);
    let ordinary = target.words.iter().filter(|word| is_ordinary(word, target.text)).count();
    if expected.is_empty() || ordinary < 3 {
        return false;
    }
    !scripts().any(|script| expected.contains(&script))
        || scripts().count() >= TELLING_LETTERS && language::detect(target.text) == Some(source.language)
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
