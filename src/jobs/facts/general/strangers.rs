//! Names in the text that are not a field's whole value: short forms of one, or names that the record nowhere has.

use std::ops::Range;

use super::loose::runs;
use super::{Column, SUPPOSED, Scene, best_by};
use crate::document::Document;
use crate::document::names::{self, Likeness, affixes};
use crate::field::lexicon::{self, Relation};
use crate::jobs::facts::{Check, FactCode, Fault, Marked, Pattern};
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
    let has_capital = |at: usize| sentence.written(at..at + 1).contains(char::is_uppercase);
    // In a heading every word has one.
    let is_lower_case = |at: usize| {
        let written = sentence.written(at..at + 1);
        sentence.is_content(at) && !has_capital(at)
            || english::is_auxiliary(written)
            || matches!(written, "from" | "by" | "it" | "you" | ":")
    };
    if !sentence.starts(0, &GREETING) && !sentence.all().any(is_lower_case) {
        return Vec::new();
    }
    let is_candidate = |at: usize| {
        let (word, written) = (sentence.word(at), sentence.written(at..at + 1));
        let opens = at == 0 || sentence.follows(at, &OPENING) && sentence.word(at - 1) != ":";
        let has_inner_capital = written.chars().skip(1).any(char::is_uppercase) && written.contains(char::is_lowercase);
        let is_name = || !COMMON_CAPITALS.contains(word) && !affixes::is_honorific(word) && !affixes::is_suffix(word);
        let is_telling = || !opens || has_inner_capital || word.len() > LONGEST_CODE && value::country(word).is_some();
        let is_word = check.is_open(at) && sentence.is_content(at) && written.chars().count() > 1;
        is_word && has_capital(at) && sentence.value(at).is_none() && is_name() && is_telling()
    };
    runs(&sentence.all().filter(|&at| is_candidate(at)).collect::<Vec<_>>()).collect()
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

impl Scene<'_, '_> {
    /// Confirms each name that is a part or another form of a field's value: "Miguel", "Germany" for "DE".
    pub fn confirm_short_names(&mut self) {
        let texts: Vec<&Column> = self.texts().filter(|column| !self.is_game || column.is_name_like()).collect();
        for run in if texts.is_empty() { Vec::new() } else { capitalised_runs(&self.check) } {
            let name = self.sentence.written(run.clone());
            let columns: Vec<&Column> = texts.iter().copied().filter(|column| is_variant(name, column)).collect();
            if !columns.is_empty() {
                self.settle_text(run, columns);
            }
        }
    }

    /// Rejects each name that the record nowhere has.
    pub fn reject_strangers(&mut self) {
        let (sentence, mut unspoken) = (self.sentence, self.unspoken_texts());
        unspoken.retain(|column| column.is_name_like());
        for run in if self.is_game && unspoken.is_empty() { Vec::new() } else { capitalised_runs(&self.check) } {
            if run.clone().all(|at| self.knows(at)) {
                continue;
            }
            let (written, is_greeted) = (sentence.written(run.clone()), sentence.follows(run.start, &GREETING));
            let cue = |column: &Column| role_cue(sentence, &run, column, is_greeted);
            let likeness = |column: &Column| {
                let are_countries = value::country(column.text()).is_some() && value::country(written).is_some();
                usize::from(column.text().split(' ').count() == run.len()) + 2 * usize::from(are_countries)
            };
            let rivals = unspoken.iter().filter(|column| !(is_greeted || column.is_subjects_name) || cue(column) > 0);
            let rivals = best_by(rivals.map(|&column| (3 * cue(column) + likeness(column), column)));
            let is_cued = rivals.first().is_some_and(|rival| cue(rival) > 0);
            let is_aside = if self.is_game {
                let is_apt = |rival: &&Column| likeness(rival) > 0 && !rival.is_subjects_name && self.is_general(rival);
                self.is_elsewhere(run.start) || run.len() == 1 || !rivals.first().is_some_and(is_apt)
            } else {
                // Capitals alone are as often emphasis or a common abbreviation.
                let is_slight = !written.contains(char::is_lowercase)
                    || sentence.terms.get(run.end).is_some_and(|next| next.hyphenated)
                    || sentence.led_by(run.start, &SUPPOSED);
                let is_address = is_greeted && unspoken.is_empty();
                !is_cued && (is_slight || is_address || rivals.is_empty() && self.is_no_claim(run.start))
            };
            match rivals[..] {
                _ if is_aside => {}
                [rival] => {
                    let is_sure = is_cued || likeness(rival) > 0 && unspoken.len() == 1;
                    self.reject_in_place_of(run, FactCode::ValueMismatch, rival, is_sure);
                }
                _ => self.check.reject(run, Fault::absent()),
            }
        }
    }
}

/// How strongly the words before and after a name give it a field's role.
fn role_cue(sentence: &Marked, run: &Range<usize>, column: &Column, is_greeted: bool) -> usize {
    const REACH: usize = 3;
    let words = || column.key.words.iter().chain(&column.key.outer_words);
    if is_greeted {
        return usize::from(words().any(|word| ADDRESSEES.contains(word)));
    }
    let before = sentence.before(run.start);
    let is_hinted = |(key, hints): &(&str, Vec<&str>)| hints.contains(&before) && words().any(|word| word == key);
    let is_hinted = words().any(|word| word == before) || lexicon::entries(Relation::Cue).any(is_hinted);
    let near = run.start.saturating_sub(REACH)..sentence.len().min(run.end + 1);
    2 * column.naming(sentence, near) + usize::from(is_hinted)
}
