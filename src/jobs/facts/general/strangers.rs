//! Names in the text that are not a field's whole value: short forms of one, or names that the record nowhere has.

use std::ops::Range;

use super::column::Column;
use super::scene::best_by;
use super::{General, SUPPOSED, Scene, Spoken};
use crate::document::Document;
use crate::document::names::{self, Likeness, affixes};
use crate::field::lexicon::{self, Relation};
use crate::jobs::facts::check::{Check, Fault};
use crate::jobs::facts::reading::{Marked, Pattern, TermKind};
use crate::jobs::facts::report::FactCode;
use crate::text::english;
use crate::value;

crate::word_sets!("words.txt": ADDRESSEES, COMMON_CAPITALS);

static GREETING: Pattern =
    Pattern::new("^ (hi|hello|hey|dear|thanks|welcome|congratulations|good (morning|afternoon|evening)) ,? _?");
static OPENING: Pattern = Pattern::new("; | : | — | [");

/// A value of no more capitals than this may be the code of any longer name: "TX", "LHR".
const LONGEST_CODE: usize = 4;

/// Each run of capitalised words that no rule has dealt with. One that only opens a sentence is not among them.
fn capitalised_runs(check: &Check) -> Vec<Range<usize>> {
    let sentence = check.sentence;
    let is_word = |at: usize| sentence.terms[at].kind == TermKind::Word && !english::is_stop_word(sentence.word(at));
    let has_capital = |at: usize| sentence.written(at..at + 1).contains(char::is_uppercase);
    // In a heading every word has one.
    let words = || (0..sentence.len()).filter(|&at| is_word(at) && sentence.is_content(at));
    if words().all(has_capital)
        && !sentence.starts(0, &GREETING)
        && !(0..sentence.len()).any(|at| is_lower_case(sentence, at))
    {
        return Vec::new();
    }
    let is_candidate = |at: usize| {
        let (word, written) = (sentence.word(at), sentence.written(at..at + 1));
        let opens = at == 0 || sentence.follows(at, &OPENING) && sentence.word(at - 1) != ":";
        let has_inner_capital = written.chars().skip(1).any(char::is_uppercase) && written.contains(char::is_lowercase);
        is_word(at)
            && check.is_open(at)
            && has_capital(at)
            && sentence.is_content(at)
            && sentence.value(at).is_none()
            && written.chars().count() > 1
            && (!opens || has_inner_capital || value::country(word).is_some() && word.len() > LONGEST_CODE)
            && !COMMON_CAPITALS.contains(word)
            && !affixes::is_honorific(word)
            && !affixes::is_suffix(word)
    };
    let candidates: Vec<usize> = (0..sentence.len()).filter(|&at| is_candidate(at)).collect();
    candidates.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

fn is_lower_case(sentence: &Marked, at: usize) -> bool {
    let written = sentence.written(at..at + 1);
    english::is_auxiliary(written) || matches!(written, "from" | "by" | "it" | "you") || written == ":"
}

/// Whether the letters of a code are those of a name, in order from its first: "TX" for Texas.
fn abbreviates(code: &str, name: &str) -> bool {
    let is_code = (2..=LONGEST_CODE).contains(&code.len())
        && code.bytes().all(|byte| byte.is_ascii_uppercase() || code.len() == 2 && byte.is_ascii_lowercase());
    let (code, name) = (code.to_ascii_uppercase(), name.to_ascii_uppercase());
    let mut letters = name.chars();
    is_code && name.starts_with(&code[..1]) && code.chars().all(|wanted| letters.any(|letter| letter == wanted))
}

/// Whether a name is another form of a field's value.
fn is_variant(name: &str, column: &Column) -> bool {
    let Some(own) = column.field.value.as_str().filter(|_| !column.spelling.is_empty()) else { return false };
    let is_in = |text: &str, name: &str| {
        let found = names::locate(&Document::plain(text), name);
        found.is_some_and(|found| !matches!(found.likeness, Likeness::NearMiss | Likeness::OtherDigits))
    };
    value::country(name).is_some_and(|country| value::country(own) == Some(country))
        || abbreviates(own, name)
        || abbreviates(name, own) && own.contains(' ')
        || is_in(own, name)
        || is_in(name, own)
}

impl<'a> General<'a> {
    /// Confirms each name that is a part or another form of a field's value: "Miguel", "Germany" for "DE".
    pub(super) fn confirm_short_names(&self, check: &mut Check, scene: &Scene<'_, 'a>, _: &Spoken) {
        let is_wanted = scene.texts().next().is_some();
        for run in if is_wanted { capitalised_runs(check) } else { Vec::new() } {
            let name = check.sentence.written(run.clone());
            let is_packs = |column: &&Column| self.pack.is_some() && !column.is_name_like();
            let columns: Vec<&Column> =
                scene.texts().filter(|column| !is_packs(column) && is_variant(name, column)).collect();
            if !columns.is_empty() {
                self.settle_text(check, scene, run, columns);
            }
        }
    }

    /// Rejects each name that the record nowhere has.
    pub(super) fn reject_strangers(&self, check: &mut Check, scene: &Scene<'_, 'a>, spoken: &Spoken) {
        let sentence = check.sentence;
        let unspoken = || scene.texts().filter(|column| !spoken.has(column) && column.is_name_like());
        if self.pack.is_some() && unspoken().next().is_none() {
            return;
        }
        for run in capitalised_runs(check) {
            if run.clone().all(|at| self.knows(sentence.word(at))) {
                continue;
            }
            let written = sentence.written(run.clone());
            let is_greeted = sentence.follows(run.start, &GREETING);
            let cue = |column: &Column| role_cue(sentence, scene, &run, column, is_greeted);
            let is_alike = |column: &Column| {
                let own = column.field.value.as_str().unwrap_or_default();
                usize::from(own.split(' ').count() == run.len())
                    + 2 * usize::from(value::country(own).is_some() && value::country(written).is_some())
            };
            let rivals = best_by(
                unspoken().filter(|column| !(is_greeted || column.is_subjects_name) || cue(column) > 0),
                |column| 3 * cue(column) + is_alike(column),
            );
            let is_cued = rivals.first().is_some_and(|rival| cue(rival) > 0);
            let is_aside = if self.pack.is_some() {
                let is_full_name =
                    run.len() > 1 && rivals.first().is_some_and(|rival| is_alike(rival) > 0 && !rival.is_subjects_name);
                self.is_excluded(check, run.start)
                    || !is_full_name
                    || !self.inventory.subjects.contains(&rivals[0].subject)
            } else {
                // Capitals alone are as often emphasis or a common abbreviation.
                let is_slight = !written.contains(char::is_lowercase)
                    || sentence.terms.get(run.end).is_some_and(|next| next.hyphenated)
                    || sentence.led_by(run.start, &SUPPOSED);
                !is_cued
                    && (is_slight
                        || is_greeted && unspoken().next().is_none()
                        || rivals.is_empty() && self.is_no_claim(check, run.start))
            };
            match rivals[..] {
                _ if is_aside => {}
                [rival] => {
                    let fault = Fault::against(FactCode::ValueMismatch, rival.field, written);
                    let is_sure = is_cued || is_alike(rival) > 0 && unspoken().count() == 1;
                    let fix = is_sure.then(|| rival.in_style_of(written));
                    check.reject(run.clone(), fault.fixed_by(sentence.span(run), fix));
                }
                _ => check.reject(run, Fault::absent(written)),
            }
        }
    }
}

/// How strongly the words before and after a name give it a field's role.
fn role_cue(sentence: &Marked, scene: &Scene, run: &Range<usize>, column: &Column, is_greeted: bool) -> usize {
    const REACH: usize = 3;
    let words = || column.key.words.iter().chain(&column.key.outer_words);
    if is_greeted {
        return usize::from(words().any(|word| ADDRESSEES.contains(word)));
    }
    let before = sentence.word(run.start.wrapping_sub(1));
    let is_hinted = |(key, hints): &(&str, Vec<&str>)| hints.contains(&before) && words().any(|word| word == key);
    let is_hinted = words().any(|word| word == before) || lexicon::entries(Relation::Cue).any(is_hinted);
    let near = run.start.saturating_sub(REACH)..sentence.len().min(run.end + 1);
    2 * scene.naming(sentence, near, column) + usize::from(is_hinted)
}
