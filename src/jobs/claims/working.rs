//! Values that a claim works out: which operands belong to it, and what they give.

use super::cells::FALLING;
use super::excerpt::Stated;
use super::{Claim, Grounds, Place, Premise, Scoped, Sources, tally};
use crate::base::{FaultCode, Span};
use crate::field::is_stated;
use crate::text::Word;
use crate::value::derive::{self, Derivation, Operand};
use crate::value::{self, Bound, Decimal, Kind, Locale, Mention, Precision, Unit, Value};

/// How many statements away an answer's own figures still count as operands.
const STATEMENT_REACH: usize = 3;
/// A derived value may be an operand of another, to this depth.
const DEPTH: usize = 3;
/// A longer column is not totalled.
const LONGEST_SERIES: usize = 60;
const SMALL_COUNT: i64 = 12;

crate::word_sets!("words.txt": ABOVE, BELOW, PERIOD_COUNTS, pub RISING, WORKING);

/// How a claimed value follows from others.
pub struct Working {
    /// The sum with its result: `12 × $15 = $180`.
    pub text: String,
    /// The passages that its operands stand in.
    pub passages: Vec<Place>,
}

/// One statement of an answer, and which of its values are known to be right.
pub struct Said {
    /// The statement.
    pub claim: Claim,
    right: Vec<Span>,
}

/// Operands, likeliest first, each with its passage unless it comes from the conversation.
#[derive(Default)]
struct Pool {
    operands: Vec<Operand>,
    places: Vec<Option<Place>>,
    /// The value to be reached, which is no operand of its own working.
    target: Option<Value>,
    /// How many of the operands are the claim's own.
    own: usize,
}

impl Pool {
    fn add(&mut self, value: &Mention, written: &str, place: Option<Place>, series: Option<usize>) {
        let is_year = value.kind() == Kind::Number && value.date().is_some() && !value.span.is_empty();
        let is_operand = matches!(value.value, Value::Quantity(_) | Value::Date(_) | Value::Time(_));
        let known =
            self.operands.iter().position(|known| known.value.value == value.value).filter(|_| series.is_none());
        match known {
            Some(at) => self.places[at] = self.places[at].or(place),
            None if is_operand && !is_year && (series.is_some() || self.target.as_ref() != Some(&value.value)) => {
                let value = Mention { bound: Bound::Exact, ..value.clone() };
                self.operands.push(Operand { value, written: written.to_owned(), series });
                self.places.push(place);
            }
            None => {}
        }
    }

    /// The claim's other values that are `right`, then the question's, then those of the statements around it.
    fn of_conversation(sources: &Sources<'_>, said: &[Said], claim: &Claim, claimed: &Mention, right: &[Span]) -> Self {
        let mut pool = Self { target: Some(claimed.value.clone()), ..Self::default() };
        let own = said.iter().position(|said| said.claim.text == claim.text);
        let is_right = |span| right.contains(span) || own.is_some_and(|own| said[own].right.contains(span));
        for value in claim.values().iter().filter(|value| value.span != claimed.span && is_right(&value.span)) {
            pool.add(value, value.span.of(&claim.text), None, None);
        }
        pool.own = pool.operands.len();
        for value in sources.question.values().iter().rev().take(STATEMENT_REACH + 1) {
            // People leave out the unit of all but a small count: "I earn 60k".
            let is_unitless =
                value.kind() == Kind::Number && value.date().is_none() && value.number() > Some(SMALL_COUNT.into());
            let span = if is_unitless { Span::default() } else { value.span };
            pool.add(&Mention { span, ..value.clone() }, value.span.of(&sources.question.text), None, None);
        }
        let around =
            own.iter().flat_map(|own| (1..=STATEMENT_REACH).flat_map(move |by| [own.wrapping_sub(by), own + by]));
        for Said { claim, right } in around.filter_map(|at| said.get(at)) {
            for value in claim.values().iter().filter(|value| right.contains(&value.span)) {
                pool.add(value, value.span.of(&claim.text), None, None);
            }
        }
        // "A year" of a monthly price is twelve of them.
        for (cues, count) in PERIOD_COUNTS.lines().filter_map(|line| line.rsplit_once(' ')) {
            let is_said = claim.words.iter().any(|word| cues.split(' ').any(|cue| cue == word.term));
            if let Some(amount) = Decimal::parse(count).filter(|_| is_said) {
                pool.add(&Mention { span: claimed.span, ..Mention::from_number(amount) }, count, None, None);
            }
        }
        if claim.has_stem("year") && claimed.kind() == Kind::Duration {
            value::parse("1 year", &Locale::default()).iter().for_each(|year| pool.add(year, "1 year", None, None));
        }
        pool
    }

    fn add_evidence(&mut self, premise: &Premise<'_>) {
        let Premise { claim, sources, .. } = *premise;
        for Stated { excerpt, value } in premise.all().flat_map(|excerpt| excerpt.stated()) {
            let is_data = excerpt.layout().is_some() && value.kind() == Kind::Number;
            let operand = Mention { span: if is_data { Span::default() } else { value.span }, ..value.clone() };
            self.add(&operand, value.span.of(&excerpt.text), Some(excerpt.place()), None);
        }
        let is_named = |word| claim.concepts().contains(word) || sources.question.concepts().contains(word);
        let is_total = |name: &str| name.to_lowercase().contains("total");
        let cells = sources.value_cells().filter(|cell| cell.column.iter().any(is_named));
        let cells = cells.filter(|cell| !cell.record.subject.as_deref().is_some_and(is_total));
        let cells: Vec<_> = cells.take(LONGEST_SERIES + 1).collect();
        for own in cells.iter().filter(|_| cells.len() <= LONGEST_SERIES) {
            let place = sources.documents[own.document].passage_at(own.cell.span.start).map(|at| (own.document, at));
            self.add(&own.value, own.written(), place, cells.iter().position(|first| first.shares_column(own)));
        }
    }

    /// "About 51 lb" for "up to 23 kg".
    fn converted(&self, claimed: &Mention) -> Option<Derivation> {
        let unit = |value: &Mention| if let Unit::Measure(unit) = value.quantity()?.unit { Some(unit) } else { None };
        let exact = Mention { bound: Bound::Exact, ..claimed.clone() };
        let converts = |operand: &Operand| {
            unit(&operand.value).zip(unit(claimed)).is_some_and(|(from, to)| from != to)
                && value::compare(&exact, &operand.value).supports()
        };
        let at = self.operands.iter().position(converts)?;
        Some(Derivation { working: self.operands[at].written.clone(), operands: vec![at], is_fall: None })
    }
}

/// Reads the statements of an answer. A value is right if the evidence or the user gives it, or others that are right do.
pub fn read_answer<'s>(sources: Scoped<'_>, statements: impl Iterator<Item = &'s str>) -> Vec<Said> {
    let read = |statement| {
        let claim = Claim::new(statement, sources.locale);
        let right =
            claim.values().iter().filter(|value| sources.gives(&claim, value)).map(|value| value.span).collect();
        Said { claim, right }
    };
    let mut said: Vec<Said> = statements.map(read).collect();
    let count = said.len();
    for own in (0..DEPTH).flat_map(|_| 0..count) {
        for at in 0..said[own].claim.values().len() {
            let near = &said[own.saturating_sub(STATEMENT_REACH)..count.min(own + STATEMENT_REACH + 1)];
            let value @ &Mention { span, .. } = &said[own].claim.values()[at];
            let operands = || Pool::of_conversation(&sources, near, &said[own].claim, value, &[]).operands;
            if !said[own].right.contains(&span) && derive::derive(value, &operands()).is_some() {
                said[own].right.push(span);
            }
        }
    }
    said
}

/// How a value that the evidence does not state follows from those of the claim's own matter.
///
/// `right` are those of the claim's values that the evidence has. Where nothing but the evidence gives the operands,
/// the claim must say that it is working something out.
pub fn find(premise: &Premise<'_>, claimed: &Mention, right: &[Span]) -> Option<Working> {
    let Premise { claim, sources, .. } = *premise;
    if let Some(counted) = tally::find(sources, claim, claimed) {
        return Some(counted);
    }
    let mut pool = Pool::of_conversation(&sources, &sources.said, claim, claimed, right);
    let conversed = pool.operands.len();
    let alone = pool.converted(claimed).or_else(|| derive::derive(claimed, &pool.operands));
    pool.add_evidence(premise);
    let is_meant = |Derivation { operands, .. }: &Derivation| {
        let is_asked_for = |word: &Word| word.is_content && WORKING.has_stem(word.stem());
        let says_so = claim.has_form_of(&WORKING) || sources.question.words.iter().any(is_asked_for);
        // A claim that quotes a price works from that price, and a value that the evidence has needs no working from it.
        let is_own_price = |at: usize| at < pool.own && pool.operands[at].value.kind() == Kind::Money;
        let quotes_price = claimed.kind() == Kind::Money && (0..pool.own).any(is_own_price);
        let is_total = operands.iter().all(|&at| pool.operands[at].series.is_some());
        (says_so || operands.iter().any(|&at| at < conversed))
            && (!quotes_price || is_total || operands.iter().copied().any(is_own_price))
            && (claimed.spelled || !sources.gives(claim, claimed))
    };
    let derivation = alone.or_else(|| derive::derive(claimed, &pool.operands).filter(is_meant))?;
    let (falls, rises) = (claim.has_form_of(&FALLING), claim.has_form_of(&RISING));
    derivation.is_fall.is_none_or(|is_fall| falls == rises || falls == is_fall).then(|| Working {
        text: format!("{} = {}", derivation.working, claimed.span.of(&claim.text)),
        passages: derivation.operands.iter().filter_map(|&at| pool.places[at]).collect(),
    })
}

/// The right value, written like the wrong one, and its working, where the claim and the question give the operands.
pub fn intended(sources: &Sources<'_>, claim: &Claim, claimed: &Mention, right: &[Span]) -> Option<(String, String)> {
    let pool = Pool::of_conversation(sources, &[], claim, claimed, right);
    let (right, derivation) = derive::intended(claimed, &pool.operands)?;
    let written = claimed.span.of(&claim.text);
    let right = match (claimed.quantity().map(|quantity| quantity.precision), right.number()) {
        (Some(Precision::Digits(_)), Some(amount)) => {
            let digits = written.trim_matches(|c: char| !c.is_ascii_digit());
            let padding = if claimed.kind() == Kind::Money && amount.last_place() == -1 { "0" } else { "" };
            written.replacen(digits, &format!("{amount:#}{padding}"), 1)
        }
        _ => right.to_string(),
    };
    Some((right, derivation.working))
}

/// The claim puts two of its own amounts in the wrong order: "your $62 order is over the $75 minimum".
pub fn false_comparison(claim: &Claim) -> Option<Grounds> {
    claim.values().windows(2).filter(|_| !claim.is_negative()).find_map(|pair| {
        let [left, right] = pair else { return None };
        let after = claim.words_after(left.span);
        let between = &after[..after.partition_point(|word| word.span.end <= right.span.start)];
        let at = between.iter().position(|word| ABOVE.contains(&word.term) || BELOW.contains(&word.term))?;
        let (verb, relation) = (between[..at].last()?, &between[at]);
        let bound = if ABOVE.contains(&relation.term) { Bound::Under } else { Bound::Over };
        let is_false = matches!(verb.term.as_str(), "is" | "are" | "was" | "you're" | "still" | "well")
            && !between.iter().any(|word| matches!(word.term.as_str(), "if" | "and" | "or" | "when" | "but"))
            && (left.bound, left.kind()) == (Bound::Exact, right.kind())
            && left.kind() != Kind::Number
            && is_stated(&Mention { bound, ..right.clone() }, std::slice::from_ref(left));
        let reason = format!("{} is not {} {}", left.span.of(&claim.text), relation.term, right.span.of(&claim.text));
        is_false.then(|| claim.blame(FaultCode::ValueMismatch, relation.span, None).because(reason))
    })
}
