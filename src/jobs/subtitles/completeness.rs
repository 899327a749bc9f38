//! Sentences that a cue starts and no cue finishes.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::cue::Cue;
use crate::jobs::translation::{FailureCode, Findings};
use crate::text::{english, quote};

/// A silence after which a sentence is not taken up again.
const LONG_PAUSE_MS: i64 = 5000;
/// Cues from which a file shows whether it uses full stops at all.
const TELLING_CUES: usize = 5;

crate::word_sets!("words.txt": UNPUNCTUATED);

/// Whether the words close a sentence, or break it off on purpose with a dash or an ellipsis.
pub(super) fn ends_sentence(speech: &str) -> bool {
    let is_trailing = |c: char| c.is_whitespace() || "\"'”“’»«」』*\u{200e}\u{200f}\u{202c}".contains(c);
    speech.trim_end_matches(is_trailing).ends_with(|c| ".!?…。！？؟।۔-–—♪♫:;".contains(c))
}

/// Reports each cue that stops in mid-sentence when nothing carries it on.
pub(super) fn check(cues: &[&Cue], language: &str, findings: &mut Findings) {
    let cues: Vec<&Cue> =
        cues.iter().copied().filter(|cue| cue.speech.contains(char::is_alphabetic) && !cue.is_song()).collect();
    let closed = cues.iter().filter(|cue| ends_sentence(&cue.speech)).count();
    if UNPUNCTUATED.contains(language) || cues.len() >= TELLING_CUES && closed * TELLING_CUES < cues.len() {
        return findings.limit("sentences: not checked, as these subtitles do not mark where they end");
    }
    let words = cues.iter().flat_map(|cue| cue.speech.split(|c: char| !c.is_alphabetic()));
    let lower_case = LazyCell::new(|| words.filter(|word| word.starts_with(char::is_lowercase)).collect());
    for (at, cue) in cues.iter().enumerate().filter(|(_, cue)| !cue.is_title() && !ends_sentence(&cue.speech)) {
        let is_abandoned = cues.get(at + 1).is_none_or(|next| {
            let carries_on = next.speech.starts_with(|c: char| c.is_lowercase() || ".…".contains(c));
            !carries_on
                && (next.start_ms - cue.end_ms > LONG_PAUSE_MS || opens_sentence(&next.speech, language, &lower_case))
        });
        if is_abandoned {
            let message =
                format!("the sentence is not finished after {}", quote(cue.text.lines().last().unwrap_or_default()));
            cue.fail(findings, FailureCode::SoftSentenceIncomplete, message);
        }
    }
}

/// Whether the first word has a capital that it would not have in mid-sentence.
fn opens_sentence(speech: &str, language: &str, lower_case: &FxHashSet<&str>) -> bool {
    let first = speech.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let lower = first.to_lowercase();
    let is_common = lower_case.contains(lower.as_str()) || language == "en" && english::is_stop_word(&lower);
    speech.starts_with(['¿', '¡'])
        || first != lower && is_common && !matches!(first, "I" | "Sie" | "Ihnen" | "Ihr" | "Ihre")
}
