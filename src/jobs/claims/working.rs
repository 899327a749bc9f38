//! Values that a claim works out: which operands belong to it, and what they give.

use super::cells::{FALLING, concepts};
use super::claim::Claim;
use super::premise::Premise;
use super::sources::{Scope, Sources};
use crate::field::is_stated;
use crate::value::derive::{self, Derivation, Operand};
use crate::value::{self, Bound, Decimal, Kind, Mention, Precision, Unit, Value};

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
    pub passages: Vec<(usize, usize)>,
}

/// One statement of an answer, and which of its values are known to be right.
pub struct Said {
    /// The statement.
    pub claim: Claim,
    verified: Vec<bool>,
}

/// Operands, likeliest first, each with its passage unless it comes from the conversation.
#[derive(Default)]
struct Pool {
    operands: Vec<Operand>,
    places: Vec<Option<(usize, usize)>>,
    /// The value to be reached, which is no operand of its own working.
    target: Option<Value>,
    /// How many of the operands are the claim's own.
    own: usize,
}

impl Pool {
    fn add(&mut self, value: &Mention, written: &str, place: Option<(usize, usize)>, series: Option<usize>) {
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

    /// The claim's other values that are right, then the question's, then those of the statements around it.
    fn of_conversation(
        sources: &Sources<'_>,
        said: &[Said],
        claim: &Claim,
        claimed: &Mention,
        is_right: &dyn Fn(usize) -> bool,
    ) -> Self {
        let mut pool = Self { target: Some(claimed.value.clone()), ..Self::default() };
        let own = said.iter().position(|said| said.claim.text == claim.text);
        for (at, value) in claim.values.iter().enumerate().filter(|(_, value)| value.span != claimed.span) {
            if is_right(at) || own.is_some_and(|own| said[own].verified[at]) {
                pool.add(value, value.span.of(&claim.text), None, None);
            }
        }
        pool.own = pool.operands.len();
        for value in sources.asked_values.iter().rev().take(STATEMENT_REACH + 1) {
            // People leave out the unit of all but a small count: "I earn 60k".
            let is_unitless =
                value.kind() == Kind::Number && value.date().is_none() && value.number() > Some(SMALL_COUNT.into());
            let span = if is_unitless { Default::default() } else { value.span };
            pool.add(&Mention { span, ..value.clone() }, value.span.of(&sources.question), None, None);
        }
        let around = own
            .into_iter()
            .flat_map(|own| (1..=STATEMENT_REACH).flat_map(move |step| [own.wrapping_sub(step), own + step]));
        for Said { claim, verified } in around.filter_map(|at| said.get(at)) {
            for (value, _) in
                claim.values.iter().zip(verified).filter(|(value, is_right)| **is_right && value.value != claimed.value)
            {
                pool.add(value, value.span.of(&claim.text), None, None);
            }
        }
        // "A year" of a monthly price is twelve of them.
        for (words, count) in PERIOD_COUNTS.lines().filter_map(|line| line.rsplit_once(' ')) {
            if let Some(amount) = Decimal::parse(count)
                .filter(|_| claim.words.iter().any(|word| words.split(' ').any(|cue| cue == word.term)))
            {
                pool.add(&Mention { span: claimed.span, ..Mention::from_number(amount) }, count, None, None);
            }
        }
        if claim.has_stem("year") && claimed.kind() == Kind::Duration {
            value::parse("1 year", &value::Locale::default())
                .iter()
                .for_each(|year| pool.add(year, "1 year", None, None));
        }
        pool
    }

    fn add_evidence(&mut self, sources: &Sources<'_>, claim: &Claim, premise: &Premise, scope: Scope<'_>) {
        for excerpt in premise.all().chain(&premise.rest) {
            let is_record = sources.documents[excerpt.document].record(excerpt.passage).is_some();
            for value in &excerpt.values {
                let as_data = is_record && value.kind() == Kind::Number;
                let operand = Mention { span: if as_data { Default::default() } else { value.span }, ..value.clone() };
                self.add(&operand, value.span.of(&excerpt.text), Some((excerpt.document, excerpt.passage)), None);
            }
        }
        let named = [concepts(&claim.text), concepts(&sources.question)].concat();
        let is_total = |name: &str| name.to_lowercase().contains("total");
        let cells = sources.cells().within(scope).filter(|cell| cell.column.iter().any(|word| named.contains(word)));
        let cells: Vec<_> =
            cells.filter(|cell| !cell.subject.as_deref().is_some_and(is_total)).take(LONGEST_SERIES + 1).collect();
        for cell in cells.iter().filter(|_| cells.len() <= LONGEST_SERIES) {
            let place = sources.documents[cell.document].passage_at(cell.span.start).map(|at| (cell.document, at));
            self.add(&cell.value, cell.written(), place, cells.iter().position(|first| first.shares_column(cell)));
        }
    }

    fn working(&self, claim: &Claim, claimed: &Mention, derivation: &Derivation) -> Working {
        let passages = derivation.operands.iter().filter_map(|&at| self.places[at]).collect();
        Working { text: format!("{} = {}", derivation.working, claimed.span.of(&claim.text)), passages }
    }

    /// "About 51 lb" for "up to 23 kg".
    fn converted(&self, claimed: &Mention) -> Option<Derivation> {
        let unit = |value: &Mention| {
            value.quantity().map(|quantity| quantity.unit).filter(|unit| matches!(unit, Unit::Measure(_)))
        };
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
pub fn read_answer(sources: &Sources<'_>, statements: &[&str], scope: Scope<'_>) -> Vec<Said> {
    let read = |statement: &&str| {
        let claim = Claim::new(statement, &sources.locale);
        let verified = claim.values.iter().map(|value| sources.gives(&claim, value, scope)).collect();
        Said { claim, verified }
    };
    let mut said: Vec<Said> = statements.iter().map(read).collect();
    for own in (0..DEPTH).flat_map(|_| 0..statements.len()) {
        for at in 0..said[own].verified.len() {
            let near = &said[own.saturating_sub(STATEMENT_REACH)..said.len().min(own + STATEMENT_REACH + 1)];
            let Said { claim, verified } = &said[own];
            let follows = || {
                let pool = Pool::of_conversation(sources, near, claim, &claim.values[at], &|_| false);
                derive::derive(&claim.values[at], &pool.operands).is_some()
            };
            said[own].verified[at] = verified[at] || follows();
        }
    }
    said
}

/// How a value that the evidence does not state follows from those of the claim's own matter.
///
/// `is_right` tells which of the claim's values the evidence has. Where nothing but the evidence gives the operands,
/// the claim must say that it is working something out.
pub fn find(
    sources: &Sources<'_>,
    claim: &Claim,
    claimed: &Mention,
    premise: &Premise,
    scope: Scope<'_>,
    is_right: &dyn Fn(usize) -> bool,
) -> Option<Working> {
    let mut pool = Pool::of_conversation(sources, &sources.said, claim, claimed, is_right);
    let own = pool.operands.len();
    let alone = pool.converted(claimed).or_else(|| derive::derive(claimed, &pool.operands));
    pool.add_evidence(sources, claim, premise, scope);
    let texts = || {
        claim.words.iter().map(|word| word.stem().to_owned()).chain(crate::document::content_stems(&sources.question))
    };
    let says_so = texts().any(|stem| WORKING.has_stem(&stem));
    let with_evidence = || {
        let derivation = derive::derive(claimed, &pool.operands)?;
        // A claim that quotes a price works from that price, and a value that the evidence has needs no working from it.
        let is_own_kind = |at: &usize| *at < pool.own && pool.operands[*at].value.kind() == claimed.kind();
        let keeps_to_own = derivation.operands.iter().any(is_own_kind)
            || !(0..pool.own).any(|at| is_own_kind(&at))
            || claimed.kind() != Kind::Money;
        let is_total = derivation.operands.iter().all(|&at| pool.operands[at].series.is_some());
        let is_meant = says_so || derivation.operands.iter().any(|&at| at < own);
        (is_meant && (keeps_to_own || is_total) && (claimed.spelled || !sources.gives(claim, claimed, scope)))
            .then_some(derivation)
    };
    let says = |direction: &crate::text::WordSet| claim.words.iter().any(|word| direction.has_stem(word.stem()));
    let keeps_direction = |derivation: &Derivation| match derivation.is_fall {
        Some(true) => says(&FALLING) || !says(&RISING),
        Some(false) => says(&RISING) || !says(&FALLING),
        None => true,
    };
    alone.or_else(with_evidence).filter(keeps_direction).map(|derivation| pool.working(claim, claimed, &derivation))
}

/// Whether a reply's question has a value that one of this kind could be worked out from.
pub fn has_operands(sources: &Sources<'_>, claimed: &Mention) -> bool {
    let is_day = |value: &Mention| matches!(value.kind(), Kind::Date | Kind::Weekday | Kind::Time);
    let could_give = |asked: &Mention| {
        if is_day(claimed) { is_day(asked) } else { claimed.quantity().and(asked.quantity()).is_some() }
    };
    sources.is_reply() && sources.asked_values.iter().any(could_give)
}

/// The right value, written like the wrong one, and its working, where the claim and the question give the operands.
pub fn intended(
    sources: &Sources<'_>,
    claim: &Claim,
    claimed: &Mention,
    is_right: &dyn Fn(usize) -> bool,
) -> Option<(String, String)> {
    let pool = Pool::of_conversation(sources, &[], claim, claimed, is_right);
    let (right, derivation) = derive::intended(claimed, &pool.operands)?;
    let written = claimed.span.of(&claim.text);
    let right = match (claimed.quantity().map(|quantity| quantity.precision), right.number()) {
        (Some(Precision::Digits(_)), Some(amount)) if !claimed.spelled => {
            let digits = written.trim_matches(|c: char| !c.is_ascii_digit());
            let padding = if claimed.kind() == Kind::Money && amount.last_place() == -1 { "0" } else { "" };
            written.replacen(digits, &format!("{amount:#}{padding}"), 1)
        }
        _ => right.to_string(),
    };
    Some((right, derivation.working))
}

/// The word by which the claim puts two of its own amounts in the wrong order: "your $62 order is over the $75 minimum".
pub fn false_comparison(claim: &Claim) -> Option<(crate::base::Span, String)> {
    claim.values.windows(2).filter(|_| !claim.is_negative()).find_map(|pair| {
        let [left, right] = pair else { return None };
        let between: Vec<_> = claim
            .words
            .iter()
            .filter(|word| word.span.start >= left.span.end && word.span.end <= right.span.start)
            .collect();
        let at = between.iter().position(|word| ABOVE.contains(&word.term) || BELOW.contains(&word.term))?;
        let is_predicate = between[..at]
            .last()
            .is_some_and(|word| matches!(word.term.as_str(), "is" | "are" | "was" | "you're" | "still" | "well"));
        let is_one_clause =
            !between.iter().any(|word| matches!(word.term.as_str(), "if" | "and" | "or" | "when" | "but"));
        let opposite = Mention {
            bound: if ABOVE.contains(&between[at].term) { Bound::Under } else { Bound::Over },
            ..right.clone()
        };
        let is_reversed = left.bound == Bound::Exact
            && left.kind() == right.kind()
            && left.kind() != Kind::Number
            && is_stated(&opposite, std::slice::from_ref(left));
        let reason =
            || format!("{} is not {} {}", left.span.of(&claim.text), between[at].term, right.span.of(&claim.text));
        (is_predicate && is_one_clause && is_reversed).then(|| (between[at].span, reason()))
    })
}
