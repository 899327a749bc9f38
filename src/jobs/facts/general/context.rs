//! The words around a value, which say what it is a value of.

use std::ops::Range;

use crate::field::{Aspect, Near, Vicinity};
use crate::jobs::facts::reading::{Marked, Pattern, TermKind};
use crate::text::english;
use crate::value::{Kind, Mention};

crate::word_sets!("words.txt": MODIFIERS, OTHER_FIGURES);

/// What a word of a label costs if it is not near the value, and the most that a key above it is worth.
const MISSING: i32 = -15;
const QUALIFIER: i32 = 40;

pub static RISE: Pattern = Pattern::new(
    "rose | rise | rises | risen | rising | grew | grow | grows | grown | growing | growth | up | increase \
     | increased | increases | increasing | climbed | climbing | jumped | jump | surged | soared | gained | gain \
     | higher | climb | climbs | raised | improved | expanded | advanced",
);
pub static FALL: Pattern = Pattern::new(
    "fell | fall | falls | fallen | falling | down | decline | declined | declines | declining | decrease \
     | decreased | dropped | drop | slipped | slid | shrank | lower | drops | lowered | dipped | plunged | contracted | narrowed",
);
static BY: Pattern = Pattern::new(
    "(by|of|was|is)? (about|around|nearly|almost|roughly|over|more than|just|a|an)? (solid|strong|modest|healthy)? $?",
);
static YEAR_ON_YEAR: Pattern = Pattern::new("(year (over|on) year|yoy|annual)? _?");
static AGAINST_LAST_YEAR: Pattern = Pattern::new("year (over|on) year | yoy");
static OFFERED_FOR: Pattern = Pattern::new("(for|at|just|only|now) (just|only)?");
static BEFORE_PRIOR: Pattern = Pattern::new(
    "(compared (with|to) | versus | vs | against | instead of | originally ~ | regularly ~ | normally ~ \
     | usually ~ | previously ~ | (^|[) was | (list|regular|original|usual|old) price ~ :? | (msrp|rrp) ~ :? \
     | off (the|its) _? | (last (year|quarter)|year ago|prior year) 's?) (a|an)? $?",
);
static FROM: Pattern = Pattern::new("from (a|an|about|around|just)? $?");
static AFTER_PRIOR: Pattern = Pattern::new(
    "(a|one) year (ago|earlier) | last (year|quarter) | (in)? the (prior|previous|same|year ago) | list price \
     | msrp | rrp",
);
static SET_IN_THE_PAST: Pattern =
    Pattern::new("^ (last (year|quarter) | (a|one) year (ago|earlier) | in the (prior|previous))");
static FORECAST: Pattern = Pattern::new(
    "expects | expect | expected | guidance | guided | forecast | forecasts | outlook | projects | projected \
     | targets | next (year|quarter)",
);
static ADDRESSED: Pattern = Pattern::new("(^ | you (can|should)?) expect");
static GAP: Pattern = Pattern::new(
    "_? (left | remaining | remain | to go | more | fewer | less | above | below | over | under | away | short | ahead \
     | behind | extra | cheaper | in (all|total) | combined | altogether)",
);
static SUM: Pattern =
    Pattern::new("total | together | combined | altogether | leaving | leaves | remaining | (comes|came) to");
static LOSS: Pattern = Pattern::new("loss | lost | deficit | negative");
static LINKING: Pattern = Pattern::new(
    "year | over | yoy | quarter | reach | reached | reaching | hit | record | ago | earlier | compared | reduced \
     | cut",
);

/// A value in its sentence.
pub struct Context<'a> {
    sentence: &'a Marked<'a>,
    /// The concept of each term; empty for what is not a word.
    concepts: &'a [String],
    /// The value's own terms.
    pub terms: Range<usize>,
    near: Vicinity,
    /// Which version of a figure it is.
    pub aspect: Aspect,
    /// Whether the words make it negative: "fell 3%", "a loss of $2m".
    pub is_negative: bool,
    is_bare_number: bool,
}

impl<'a> Context<'a> {
    /// The surroundings of the sentence's value at `terms`.
    pub fn new(sentence: &'a Marked<'a>, concepts: &'a [String], terms: Range<usize>, mention: &Mention) -> Self {
        let is_amount = |at: usize| {
            sentence.value(at).is_some_and(|other| other.quantity().is_some() && other.kind() != Kind::Date)
        };
        let near = |at: usize| {
            let is_word = matches!(sentence.terms[at].kind, TermKind::Word | TermKind::Name(_));
            if is_amount(at) { Near::Value } else { Near::of(sentence.word(at), is_word, sentence.is_content(at)) }
        };
        let near = Vicinity::new(terms.clone(), sentence.clause(terms.start), near);
        let is_bare_number = mention.kind() == Kind::Number;
        let mut context =
            Self { sentence, concepts, terms, near, aspect: Aspect::Present, is_negative: false, is_bare_number };
        (context.aspect, context.is_negative) = context.read_aspect(mention);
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
        let has_moved =
            sentence.has(0..start, &RISE) || sentence.has(0..start, &FALL) || sentence.has(0..start, &LINKING);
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
        !self
            .near
            .before
            .clone()
            .chain(self.near.after.clone())
            .any(|at| sentence.is_content(at) && !is_link(at) && !is_bound(at))
    }

    /// Whether it is worded as what something sells for: "a kettle for £39".
    pub fn is_offer(&self) -> bool {
        let names_a_field = self
            .near
            .before
            .clone()
            .any(|at| OTHER_FIGURES.contains(self.sentence.word(at)) || self.concepts[at] == "discount");
        self.sentence.follows(self.terms.start, &OFFERED_FOR)
            && !names_a_field
            && !self.sentence.is_content(self.terms.end)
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
        let mut near = self.near.before.clone().rev().chain(self.near.after.clone());
        near.find(is_direction).filter(|_| self.aspect == Aspect::Change).map(|at| at..at + 1)
    }

    /// Whether a word with this stem stands near the value.
    pub fn has_stem(&self, stem: &str) -> bool {
        self.vicinity().any(|at| english::stem(self.sentence.word(at)) == stem)
    }

    /// Whether the concept stands near the value.
    pub fn mentions(&self, concept: &str) -> bool {
        self.near.before.clone().chain(self.near.after.clone()).any(|at| self.concepts[at] == concept)
    }

    /// How well the words name a field with this label and these qualifiers; nothing if they do not.
    pub fn score(&self, label: &[String], qualifiers: &[String]) -> Option<i32> {
        let sentence = self.sentence;
        let is_known = |at: usize| label.contains(&self.concepts[at]) || qualifiers.contains(&self.concepts[at]);
        // A bare number counts the noun after it: "1,200 customers" is no rating, whatever came before.
        let counts_other = self.is_bare_number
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
        let nearest_qualifier =
            |concept: &String| (0..self.near.after.end).rev().find(|&at| self.concepts[at] == *concept);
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
        self.near.find(|at| self.concepts[at] == concept, |at| !is_counted(at) && self.is_unlabelled())
    }
}
