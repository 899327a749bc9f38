//! Fields that are true or false, which a text gives by naming them or denying them.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Column, Content, SUPPOSED, Scene};
use crate::field::naming_concepts;
use crate::guard::Qualifier;
use crate::jobs::facts::reading::spelling;
use crate::jobs::facts::{FactCode, Fault, Marked, Pattern, patterns};
use crate::text::english;

crate::word_sets!("words.txt": pub(super) HAVING, TERMS);

patterns!("phrases/flags.txt": OUT_OF_STOCK, STOCK_STATE, SWITCHED_OFF, POSSESSED);

impl Scene<'_, '_> {
    /// Checks each flag that the sentence names.
    pub fn check_flags(&mut self) {
        let (sentence, mut named) = (self.sentence, Vec::new());
        for &column in &self.columns {
            let state = match &column.content {
                Content::Flag(flag) => *flag,
                Content::Value(_) if column.is_named("stock") && sentence.has(sentence.all(), &STOCK_STATE) => {
                    let Some(count) = column.quantity() else { continue };
                    !count.amount.is_zero()
                }
                _ => continue,
            };
            named.extend(
                namings(sentence, column).into_iter().map(|(run, is_opposite)| (run, column, state != is_opposite)),
            );
        }
        named.sort_by_key(|(run, column, _)| Reverse((run.len(), column.naming(sentence, sentence.clause(run.start)))));
        for (run, column, state) in named {
            let is_aside = self.is_elsewhere(run.start) || sentence.clause_has(run.start, &SUPPOSED);
            if self.check.is_open(run.end - 1) && !is_aside && self.is_own(run.start, column) {
                self.settle_flag(run, column, state);
            }
        }
    }

    fn settle_flag(&mut self, run: Range<usize>, column: &Column, state: bool) {
        let sentence = self.sentence;
        // "Available in black" is about the colour, not the stock.
        if sentence.word(run.start) == "available" && matches!(sentence.word(run.end), "in" | "from" | "on") {
            return self.check.consume(run);
        }
        let objection = self.objection(&run, column);
        let is_denied = sentence.denies(run.end - 1..run.end)
            || objection == Some(Qualifier::Disowned)
            || sentence.starts(run.end, &SWITCHED_OFF)
            || sentence.word(run.end) == "free" && sentence.terms[run.end].hyphenated
            || sentence.before(run.start) == "non";
        if is_denied != state {
            return self.check.confirm(run, &column.field.path);
        }
        // "Breakfast is served" does not say that it is included.
        let terms = column.key.words.iter().filter(|word| TERMS.contains(word));
        let has_terms = terms.map(|word| spelling(word)).all(|word| !sentence.find_spelling(&word).is_empty());
        let is_possessed = !is_denied && sentence.follows(run.start, &POSSESSED) && !sentence.is_content(run.end);
        let is_claimed = objection != Some(Qualifier::Asked) && (has_terms || is_denied);
        if is_claimed && (is_possessed || self.is_plainly_said(&run)) {
            self.check.reject(run, Fault::against(FactCode::FalseStatement, column.field));
        }
    }
}

/// Where a sentence names a flag: by all the telling words of its key within one statement, or by an alias.
/// With each run, whether it names the opposite, as "unfurnished" does.
fn namings(sentence: &Marked, column: &Column) -> Vec<(Range<usize>, bool)> {
    let is_telling = |word: &&String| {
        !(HAVING.contains(word) || TERMS.contains(word) || english::is_stop_word(word) || english::is_negation(word))
    };
    let mut words: Vec<String> = column.key.words.iter().filter(is_telling).cloned().collect();
    if words.is_empty() {
        words = if column.key.outer_words.is_empty() { &column.key.words } else { &column.key.outer_words }.clone();
    }
    let is_negative = column.key.words.iter().any(|word| english::is_negation(word));
    let whole = spelling(&words.join(" "));
    let mut found: Vec<_> = sentence.find_spelling(&whole).into_iter().map(|run| (run, is_negative)).collect();
    found.extend(sentence.find_spelling(&format!("un{whole}")).into_iter().map(|run| (run, !is_negative)));
    if column.is_named("stock") {
        found.splice(0..0, sentence.find_all(&OUT_OF_STOCK).into_iter().map(|run| (run, true)));
    }
    if found.is_empty() {
        for label in std::iter::once(&naming_concepts(&words)).chain(&column.labels[1..]) {
            let is_whole =
                |at| label.iter().all(|concept| sentence.concepts()[sentence.statement(at)].contains(concept));
            // A denial stands before the word that comes last: "found no damage".
            let is_named = |at: usize| label.contains(&sentence.concepts()[at]);
            let is_last = |at: usize| is_named(at) && !(at + 1..sentence.statement(at).end).any(is_named);
            let is_head = |at: usize| if label.len() > 1 { is_last(at) } else { is_named(at) };
            let heads = sentence.all().filter(|&at| is_head(at) && is_whole(at));
            found.extend(heads.map(|at| (at..at + 1, is_negative)));
        }
    }
    found
}
