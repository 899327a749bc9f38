//! The words around a value, which say what it is a value of.

use std::ops::Range;

use super::Column;
use super::amounts::{claimed_value, end_given};
use crate::field::{Aspect, Near, Vicinity};
use crate::jobs::facts::{Marked, Pattern, TermKind, patterns};
use crate::text::english;
use crate::value::{Kind, Mention, Value};

crate::word_sets!("words.txt": MODIFIERS, OTHER_FIGURES, PAUSES);

/// What a word of a label costs if it is not near the value, and the most that a key above it is worth.
const MISSING: i32 = -15;
const QUALIFIER: i32 = 40;

patterns!("phrases/context.txt":
    pub RISE, pub FALL, BY, YEAR_ON_YEAR, AGAINST_LAST_YEAR, OFFERED_FOR, BEFORE_PRIOR, FROM, AFTER_PRIOR,
    SET_IN_THE_PAST, FORECAST, ADDRESSED, GAP, SUM, LOSS, LINKING, OPENS, CLOSES, STARTS, ENDS, UNTIL, TO_A_TIME
);

/// A value in its sentence.
pub struct Context<'a> {
    pub sentence: &'a Marked<'a>,
    pub mention: &'a Mention,
    /// The same as a field would hold it: "fell 3%" claims -3%, and "a loss of $2m" -$2m.
    pub claimed: Mention,
    /// The value's own terms.
    pub terms: Range<usize>,
    near: Vicinity,
    /// Which version of a figure it is.
    pub aspect: Aspect,
}

impl<'a> Context<'a> {
    /// The surroundings of the sentence's value at `terms`.
    pub fn new(sentence: &'a Marked<'a>, terms: Range<usize>, mention: &'a Mention) -> Self {
        let is_amount = |at: usize| {
            sentence.value(at).is_some_and(|other| other.quantity().is_some() && other.kind() != Kind::Date)
        };
        let near = |at: usize| {
            let is_word = matches!(sentence.terms[at].kind, TermKind::Word | TermKind::Name(_));
            if is_amount(at) { Near::Value } else { Near::of(sentence.word(at), is_word, sentence.is_content(at)) }
        };
        let near = Vicinity::new(terms.clone(), sentence.clause(terms.start), near);
        let mut context = Self { sentence, mention, claimed: mention.clone(), terms, near, aspect: Aspect::Present };
        let (aspect, is_negative) = context.read_aspect(mention);
        (context.aspect, context.claimed) = (aspect, claimed_value(mention, is_negative));
        context
    }

    fn read_aspect(&self, mention: &Mention) -> (Aspect, bool) {
        let (sentence, Range { start, end }) = (self.sentence, self.terms.clone());
        let linked = sentence.match_until(start, &BY).unwrap_or(start);
        let reach = sentence.match_from(end, &YEAR_ON_YEAR).unwrap_or(end);
        let moves = |pattern| {
            let trails = mention.kind() == Kind::Percent && (end..=reach).any(|at| sentence.starts(at, pattern));
            (linked..=start).any(|at| sentence.follows(at, pattern))
                || trails && !matches!(sentence.word(end), "up" | "down")
        };
        let has_moved = [&RISE, &FALL, &LINKING].iter().any(|words| sentence.has(0..start, words));
        let is_loss = sentence.has(self.near.before.clone(), &LOSS) || sentence.has(self.near.after.clone(), &LOSS);
        let is_year_on_year = mention.kind() == Kind::Percent
            && (mention.signed && self.is_unlabelled() || sentence.starts(end, &AGAINST_LAST_YEAR));
        if sentence.has(0..start, &FORECAST) && !sentence.has(0..start, &ADDRESSED) {
            (Aspect::Forecast, is_loss)
        } else if moves(&RISE) || moves(&FALL) || is_year_on_year {
            (Aspect::Change, moves(&FALL))
        } else if sentence.follows(start, &BEFORE_PRIOR)
            || sentence.follows(start, &FROM) && has_moved
            || sentence.starts(end, &AFTER_PRIOR)
            || sentence.starts(sentence.clause(start).start, &SET_IN_THE_PAST)
        {
            (Aspect::Prior, is_loss)
        } else {
            (Aspect::Present, is_loss)
        }
    }

    /// Whether nothing near the value says what it is, so that an earlier name or its unit may.
    pub fn is_unlabelled(&self) -> bool {
        let sentence = self.sentence;
        let is_link =
            |at| [&LINKING, &RISE, &FALL, &BEFORE_PRIOR, &AFTER_PRIOR].iter().any(|words| sentence.starts(at, words));
        let is_bound = |at| matches!(sentence.word(at), "nearly" | "almost" | "around" | "roughly" | "approximately");
        !self.around().any(|at| sentence.is_content(at) && !is_link(at) && !is_bound(at))
    }

    /// Whether it is worded as what something sells for: "a kettle for £39".
    pub fn is_offer(&self) -> bool {
        let (sentence, mut before) = (self.sentence, self.near.before.clone());
        let names_field =
            before.any(|at| OTHER_FIGURES.contains(sentence.word(at)) || sentence.concept(at) == "discount");
        sentence.follows(self.terms.start, &OFFERED_FOR) && !names_field && !sentence.is_content(self.terms.end)
    }

    /// Whether it is one end of a field's range of hours, and the words give it as the other.
    pub fn misplaces(&self, column: &Column) -> bool {
        let own = Some(&self.claimed).filter(|it| it.kind() == Kind::Time).and_then(|time| column.value_for(time));
        let end = own.and_then(|own| end_given(own, &self.claimed));
        end.is_some_and(|end| self.is_given_as_end(column) == Some(end == 0))
    }

    /// Whether the words make a time the end of a field's hours or their start, if they say.
    fn is_given_as_end(&self, column: &Column) -> Option<bool> {
        let (sentence, at) = (self.sentence, self.terms.start);
        let (whole, mention) = sentence.covering(at).filter(|_| !sentence.is_negated(at))?;
        let link = sentence.match_until(whole.start, &TO_A_TIME)?;
        let is_range = matches!(mention.value, Value::Range(_));
        let is_until = if is_range { whole.start < at } else { sentence.has(link..at, &UNTIL) };
        // A break begins when a place closes, so those verbs do not tell which of its ends is meant.
        let is_pause = column.key.words.iter().chain(&column.key.outer_words).any(|word| PAUSES.contains(word));
        let follows = |verbs| sentence.follows(link, verbs);
        if follows(&ENDS) || follows(&CLOSES) && !is_pause {
            // "Closed until 9" gives the start.
            Some(!is_until)
        } else if follows(&OPENS) && is_pause {
            None
        } else {
            let is_told = is_range || is_until || follows(&OPENS) || follows(&STARTS) || sentence.before(at) == "from";
            is_told.then_some(is_until)
        }
    }

    fn around(&self) -> impl Iterator<Item = usize> {
        self.near.before.clone().rev().chain(self.near.after.clone())
    }

    /// The words that make it a sum of figures or a gap between two, and so not the one that is named beside it.
    pub fn relating_words(&self) -> Option<Range<usize>> {
        let (sentence, Range { start, end }) = (self.sentence, self.terms.clone());
        let gap = sentence.match_from(end, &GAP).map(|last| last - 1..last);
        gap.or_else(|| sentence.find(sentence.statement(start).start..start, &SUM))
    }

    /// The terms near the value, its own included.
    pub fn vicinity(&self) -> Range<usize> {
        self.near.before.start..self.near.after.end
    }

    /// The word that makes a rise or a fall of the value.
    pub fn direction(&self) -> Option<Range<usize>> {
        let is_direction = |&at: &usize| self.sentence.starts(at, &RISE) || self.sentence.starts(at, &FALL);
        self.around().find(is_direction).filter(|_| self.aspect == Aspect::Change).map(|at| at..at + 1)
    }

    /// Whether a word of a field's key, and not just a synonym, stands near the value.
    pub fn names_literally(&self, column: &Column) -> bool {
        let stems: Vec<String> = column.key.words.iter().map(|word| english::stem(word)).collect();
        self.vicinity().any(|at| stems.contains(&english::stem(self.sentence.word(at))))
    }

    /// Whether every concept of one of the labels stands near the value.
    pub fn names_in_full(&self, labels: &[Vec<String>]) -> bool {
        labels.iter().any(|label| !label.is_empty() && label.iter().all(|concept| self.mentions(concept)))
    }

    /// Whether the concept stands near the value.
    pub fn mentions(&self, concept: &str) -> bool {
        self.around().any(|at| self.sentence.concept(at) == concept)
    }

    /// How well the words name a field with this label and these qualifiers; nothing if they do not.
    pub fn score(&self, label: &[String], qualifiers: &[String]) -> Option<i32> {
        let (sentence, concepts) = (self.sentence, self.sentence.concepts());
        let is_known = |at: usize| label.contains(&concepts[at]) || qualifiers.contains(&concepts[at]);
        // A bare number counts the noun after it: "1,200 customers" is no rating, whatever came before.
        let counts_other = self.mention.kind() == Kind::Number
            && !self.near.after.is_empty()
            && sentence.is_content(self.near.after.start)
            && !sentence.word(self.near.after.start).ends_with("ed");
        if counts_other && self.aspect == Aspect::Present && !self.near.after.clone().any(is_known) {
            return None;
        }
        let hits: Vec<Option<(usize, i32)>> = label.iter().map(|concept| self.locate(concept)).collect();
        let first = hits.iter().flatten().map(|&(at, _)| at).min()?;
        let last = hits.iter().flatten().map(|&(at, _)| at).max()?;
        let lead = first.wrapping_sub(1);
        let is_foreign = |at: usize| MODIFIERS.contains(sentence.word(at)) && !is_known(at);
        let names_other = sentence.word(last + 1) == "margin" && !is_known(last + 1)
            || is_foreign(last + 1) && sentence.word(last + 1) == "per";
        if is_foreign(lead) && (hits.contains(&None) || OTHER_FIGURES.contains(sentence.word(lead))) || names_other {
            return None;
        }
        let named = hits.iter().map(|hit| hit.map_or(MISSING, |(_, worth)| worth)).sum::<i32>();
        let nearest_qualifier = |concept: &String| (0..self.near.after.end).rev().find(|&at| concepts[at] == *concept);
        let distance = |at: usize| at.abs_diff(self.terms.start) as i32;
        let qualified = qualifiers
            .iter()
            .map(|concept| nearest_qualifier(concept).map_or(-1, |at| (QUALIFIER - distance(at)).max(1)));
        Some(named + qualified.sum::<i32>())
    }

    /// The place of a concept that names the value, and its worth there.
    fn locate(&self, concept: &str) -> Option<(usize, i32)> {
        let is_counted =
            |at: usize| self.sentence.number(at.wrapping_sub(1)).is_some() && self.aspect == Aspect::Present;
        self.near.find(|at| self.sentence.concept(at) == concept, |at| !is_counted(at) && self.is_unlabelled())
    }
}
