//! Fields that are true or false, which a text gives by naming them or denying them.

use std::ops::Range;

use super::column::{Column, Content};
use super::scene::spelling;
use super::{General, SUPPOSED, Scene, Spoken};
use crate::field::naming_concepts;
use crate::guard::Qualifier;
use crate::jobs::facts::check::{Check, Fault};
use crate::jobs::facts::reading::{Marked, Pattern};
use crate::jobs::facts::report::FactCode;
use crate::text::english;

crate::word_sets!("words.txt": pub(super) HAVING, TERMS);

static OUT_OF_STOCK: Pattern = Pattern::new("sold out | out of stock | unavailable | on backorder");
static STOCK_STATE: Pattern = Pattern::new("sold out | (in|out of) stock");
static SWITCHED_OFF: Pattern = Pattern::new("(is|are|was|were|has been|have been|remains|stays)? ~ (off|inactive) $$");
static POSSESSED: Pattern = Pattern::new(
    "(with|has|have|offers|includes|features|boasts|enjoy|plus|there's|there is|including) (a|an|the)? _?",
);

/// Terms that name a flag, and whether they name its opposite, as "unfurnished" does.
type Naming = (Range<usize>, bool);

impl<'a> General<'a> {
    /// Checks each flag that the sentence names.
    pub(super) fn check_flags(&self, check: &mut Check, scene: &Scene<'_, 'a>, _: &Spoken) {
        let sentence = check.sentence;
        let mut named: Vec<(Naming, &Column, bool)> = Vec::new();
        for &column in &scene.columns {
            let state = match &column.content {
                Content::Flag(flag) => Some(*flag),
                Content::Value(count) if column.is_named("stock") && sentence.has(0..sentence.len(), &STOCK_STATE) => {
                    count.number().map(|count| !count.is_zero())
                }
                _ => None,
            };
            let Some(state) = state else { continue };
            named.extend(namings(sentence, scene, column).into_iter().map(|naming| (naming, column, state)));
        }
        named.sort_by_key(|((run, _), column, _)| {
            std::cmp::Reverse((run.len(), scene.naming(sentence, sentence.clause(run.start), column)))
        });
        for ((run, is_opposite), column, state) in named {
            let is_aside = self.is_excluded(check, run.start) || sentence.clause_has(run.start, &SUPPOSED);
            let is_anothers = self.own_instead(check, run.start, scene, column).is_some();
            if check.is_open(run.end - 1) && !is_aside && !is_anothers {
                self.settle_flag(check, scene, run, column, state != is_opposite);
            }
        }
    }

    fn settle_flag(&self, check: &mut Check, scene: &Scene, run: Range<usize>, column: &Column, state: bool) {
        let sentence = check.sentence;
        // "Available in black" is about the colour, not the stock.
        if sentence.word(run.start) == "available" && matches!(sentence.word(run.end), "in" | "from" | "on") {
            return check.consume(run);
        }
        let objection = check.objection(run.clone(), column).map(|found| found.qualifier);
        let is_denied = sentence.denies(run.end - 1..run.end)
            || objection == Some(Qualifier::Disowned)
            || sentence.starts(run.end, &SWITCHED_OFF)
            || sentence.word(run.end) == "free" && sentence.terms[run.end].hyphenated
            || sentence.word(run.start.wrapping_sub(1)) == "non";
        if is_denied != state {
            return check.confirm(run, &column.field.path);
        }
        // "Breakfast is served" does not say that it is included.
        let terms = column.key.words.iter().filter(|word| TERMS.contains(word));
        let has_terms = terms.map(|word| spelling(word)).all(|word| !scene.find(sentence, &word).is_empty());
        let is_possessed = !is_denied && sentence.follows(run.start, &POSSESSED) && !sentence.is_content(run.end);
        if objection != Some(Qualifier::Asked)
            && (has_terms || is_denied)
            && (is_possessed || self.is_plainly_said(check, scene, run.clone()))
        {
            check.reject(run.clone(), Fault::against(FactCode::FalseStatement, column.field, sentence.written(run)));
        }
    }
}

/// Where a sentence names a flag: by all the telling words of its key within one statement, or by an alias.
fn namings(sentence: &Marked, scene: &Scene, column: &Column) -> Vec<Naming> {
    let is_telling = |word: &&String| {
        !(HAVING.contains(word) || TERMS.contains(word) || english::is_stop_word(word) || english::is_negation(word))
    };
    let mut words: Vec<String> = column.key.words.iter().filter(is_telling).cloned().collect();
    if words.is_empty() {
        words = if column.key.outer_words.is_empty() { &column.key.words } else { &column.key.outer_words }.clone();
    }
    let is_negative = column.key.words.iter().any(|word| english::is_negation(word));
    let whole = spelling(&words.join(" "));
    let mut found: Vec<Naming> = scene.find(sentence, &whole).into_iter().map(|run| (run, is_negative)).collect();
    found.extend(scene.find(sentence, &format!("un{whole}")).into_iter().map(|run| (run, !is_negative)));
    if column.is_named("stock") {
        found.splice(0..0, sentence.find_all(&OUT_OF_STOCK).into_iter().map(|run| (run, true)));
    }
    if found.is_empty() {
        for label in std::iter::once(&naming_concepts(&words)).chain(&column.labels[1..]) {
            let is_whole = |at| label.iter().all(|concept| scene.concepts[sentence.statement(at)].contains(concept));
            // A denial stands before the word that comes last: "found no damage".
            let is_named = |at: usize| label.contains(&scene.concepts[at]);
            let is_last = |at: usize| is_named(at) && !(at + 1..sentence.statement(at).end).any(is_named);
            let is_head = |at: usize| if label.len() > 1 { is_last(at) } else { is_named(at) };
            let heads = (0..sentence.len()).filter(|&at| is_head(at) && is_whole(at));
            found.extend(heads.map(|at| (at..at + 1, is_negative)));
        }
    }
    found
}
