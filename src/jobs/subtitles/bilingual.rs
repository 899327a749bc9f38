//! Files whose cues show two languages, one above the other.

use rustc_hash::FxHashSet;

use super::cue::Cue;
use crate::jobs::translation::primary_language;
use crate::text::{language, terms};

/// Divides a file in which most cues are in two languages into the translation and the original. The translation is
/// the half in `lang`, or the one that `source` lacks, or else the upper.
pub(super) fn divide(cues: &[Cue], source: &[Cue], tags: [&str; 2]) -> Option<(Vec<Cue>, Vec<Cue>)> {
    let is_most = |count: usize| 2 * count > cues.iter().filter(|cue| cue.is_spoken()).count();
    let paired = || cues.iter().filter(|cue| cue.text.contains('\n'));
    if !is_most(paired().count()) {
        return None;
    }
    let known: FxHashSet<_> = source.iter().flat_map(|cue| cue.text.lines().chain([&*cue.text])).map(terms).collect();
    let is_known = |line: &str| known.contains(&terms(line));
    let is_mixed = |cue: &&Cue| cue.text.lines().any(is_known) && !cue.text.lines().all(is_known);
    let [lang, source_lang] = tags.map(primary_language);
    if is_most(paired().filter(is_mixed).count()) && (lang != source_lang || lang.is_empty()) {
        return Some(halves(cues, |lines| lines.iter().map(|line| !is_known(line)).collect()));
    }

    let upper = paired().filter_map(|cue| cue.text.lines().next()).collect::<Vec<_>>().join("\n");
    let lower = paired().filter_map(|cue| cue.text.lines().last()).collect::<Vec<_>>().join("\n");
    let (above, below) = language::detect(&upper).zip(language::detect(&lower))?;
    let share_script = language::scripts_of(above).first() == language::scripts_of(below).first();
    let differ = |text, other| !share_script || language::rival(text, other).is_some();
    if !differ(&upper, below) || !differ(&lower, above) {
        return None;
    }
    let is_upper_translated = lang != below && source_lang != above;
    Some(halves(cues, |lines| {
        let likely = lines.iter().filter(|line| language::is_nearer(line, above, below)).count();
        let split = if lines.len() > 1 { likely.clamp(1, lines.len() - 1) } else { likely };
        (0..lines.len()).map(|at| (at < split) == is_upper_translated).collect()
    }))
}

/// `are_translated` tells it for each line of a cue. What is the same in both languages is shown once, and goes to both.
fn halves(cues: &[Cue], are_translated: impl Fn(&[&str]) -> Vec<bool>) -> (Vec<Cue>, Vec<Cue>) {
    let divided = cues.iter().map(|cue| {
        let lines: Vec<&str> = cue.text.lines().collect();
        let marks = are_translated(&lines);
        let half = |wanted: bool| {
            let own: Vec<&str> =
                lines.iter().zip(&marks).filter(|(_, mark)| **mark == wanted).map(|(line, _)| *line).collect();
            cue.showing(if own.is_empty() { &lines } else { &own })
        };
        (half(true), half(false))
    });
    divided.unzip()
}
