//! Whether a value that the evidence has is the one for what the claim names, or another row's, column's or group's.

use super::cells::{ValueCell, concepts};
use super::wording::quarter;
use super::working::RISING;
use super::{Claim, Excerpt, Grounds, Premise, rivals};
use crate::base::FaultCode;
use crate::field::lexicon::prose_concept;
use crate::field::{agree, is_stated};
use crate::text::Word;
use crate::value::{Agreement, Bound, Decimal, Kind, Mention};

/// A value that more cells have says nothing of where it belongs.
const MOST_PLACES: usize = 12;
/// How many words from a value may name it, or say that it rose.
const REACH: usize = 3;

crate::word_sets!("words.txt": HIGHEST, LOWEST, SUMMARY_ROWS);

/// Where a claim's values stand.
pub struct Placing<'a> {
    /// The cells that give all that the claim says, if some do.
    pub stating: Vec<&'a ValueCell<'a>>,
    /// Each of its values stands in a cell that it names, and no other cell better.
    pub is_bound: bool,
    /// Why one of its values is not the one for what it names.
    pub fault: Option<Grounds>,
}

impl<'a> Placing<'a> {
    /// Places each value of a claim.
    pub fn new(premise: &Premise<'a>) -> Self {
        let Premise { claim, sources, .. } = *premise;
        let (mut stating, mut unplaced, mut fault) = (Vec::new(), Vec::new(), None);
        let naming_words = |own: &&ValueCell| claim.concepts().iter().filter(|word| own.is_called(word)).count();
        for claimed in claim.values() {
            let in_prose = |excerpt: &Excerpt| excerpt.layout().is_none() && is_stated(claimed, excerpt.values());
            let mut places: Vec<_> = sources.cells_with(claimed).collect();
            if places.len() > MOST_PLACES || premise.read.iter().any(in_prose) {
                places.clear();
            }
            let weighed: Vec<_> = places.iter().map(|&own| (own, leads(premise, claimed, own))).collect();
            fault = fault.or_else(|| reversed(claim, claimed, &places));
            // A field that stands alone has its rivals in other passages.
            if weighed.iter().all(|(_, leads)| leads.is_empty()) {
                fault = fault.or_else(|| rivals::in_parallel_sentence(premise, claimed));
            }
            let unbeaten = weighed.iter().filter(|(_, leads)| leads.iter().all(|(_, lead)| *lead > 0));
            if let Some(own) =
                unbeaten.map(|(own, _)| *own).filter(|own| naming_words(own) > 0).max_by_key(naming_words)
            {
                stating.push(own);
            } else if let Some(grounds) = misplaced(premise, claimed, &weighed) {
                fault = Some(grounds);
            } else {
                unplaced.push(claimed);
            }
        }
        // A date may be part of a column's name: "Q2 2025".
        let is_label = |claimed: &&Mention| {
            let mut words = concepts(claimed.span.of(&claim.text));
            // "The second quarter of 2025" is "Q2 2025".
            if let Some(quarter) = quarter(claimed) {
                words.retain(|word| word.starts_with(char::is_numeric));
                words.push(quarter);
            }
            stating.iter().any(|cell| words.iter().all(|word| cell.is_called(word)))
        };
        let is_bound = fault.is_none() && !stating.is_empty() && unplaced.iter().all(is_label);
        let is_plain = |cell: &&ValueCell| {
            !is_negative(&cell.value)
                && cell.value.bound == Bound::Exact
                && cell.column.iter().any(|word| is_used(premise, word))
        };
        let is_all_given = is_bound
            && claim.values().iter().all(|value| matches!(value.bound, Bound::Exact | Bound::About))
            && !claim.is_negative()
            && claim.key_words().all(|word| stating.iter().any(|cell| cell.is_called(&prose_concept(&word.term))))
            && stating.iter().all(is_plain);
        Self { stating: if is_all_given { stating } else { Vec::new() }, is_bound, fault }
    }
}

/// The cells with another value in the row or column of one, each with how much better the claim names that one.
type Leads<'a> = Vec<(&'a ValueCell<'a>, i32)>;

/// The question settles only what the claim leaves open.
fn leads<'a>(premise: &Premise<'a>, claimed: &Mention, own: &ValueCell<'_>) -> Leads<'a> {
    let Premise { claim, sources, .. } = *premise;
    let near: Vec<String> = claim.words_near(claimed, REACH).iter().map(|word| prose_concept(&word.term)).collect();
    let lead = |other: &ValueCell| {
        let (own_words, other_words) =
            if own.shares_record(other) { (&own.column[..], &other.column[..]) } else { (&*own.row, &*other.row) };
        let count = |words: &[String], not: &[String], said: &[String]| {
            words.iter().filter(|word| !not.contains(word) && said.contains(word)).count() as i32
        };
        let by = |said: &[String]| match (count(own_words, other_words, said), count(other_words, own_words, said)) {
            (0, 0) => None,
            (0, against) => Some(-against),
            (won, against) => Some((won - against).max(0)),
        };
        let by_words = if own.shares_record(other) && !own.is_in_table() {
            by(&near)
        } else {
            let in_claim = by(&near).filter(|lead| *lead > 0).or_else(|| by(claim.concepts()));
            in_claim.or_else(|| by(sources.question.concepts()))
        };
        // "Price" is named in full where "old price" is not.
        let is_in_full = |words: &[String]| words.iter().all(|word| is_used(premise, word));
        by_words.unwrap_or_else(|| i32::from(is_in_full(own_words) && !is_in_full(other_words)))
    };
    let others = sources.value_cells().filter(|other| other.shares_record(own) || other.shares_column(own));
    let rivals = others.filter(|other| agree(claimed, &other.value) == Agreement::Conflict);
    rivals.map(|other| (other, lead(other))).collect()
}

/// Whether the claim or its question has a concept.
fn is_used(premise: &Premise<'_>, concept: &String) -> bool {
    premise.claim.concepts().contains(concept) || premise.sources.question.concepts().contains(concept)
}

fn is_negative(value: &Mention) -> bool {
    value.number().is_some_and(Decimal::is_negative)
}

/// "Sales grew 6.8%", where the table has -6.8%.
fn reversed(claim: &Claim, claimed: &Mention, places: &[&ValueCell<'_>]) -> Option<Grounds> {
    let stated =
        places.first().filter(|_| !is_negative(claimed) && places.iter().all(|cell| is_negative(&cell.value)))?;
    let mut before = claim.words.iter().rev().filter(|word| word.span.end <= claimed.span.start).take(REACH);
    let rise = before.find(|word| RISING.has_stem(word.stem()))?;
    let blame = claim.blame(FaultCode::ValueMismatch, rise.span.join(claimed.span), Some(stated.written()));
    Some(blame.because(format!("the evidence gives {}, which is negative", stated.written())))
}

/// Wherever the value stands, the claim names another cell better. The name of the wrong row is blamed too, since
/// either may be the slip.
fn misplaced(premise: &Premise<'_>, claimed: &Mention, weighed: &[(&ValueCell<'_>, Leads<'_>)]) -> Option<Grounds> {
    let claim = premise.claim;
    let mut beaten = weighed.iter().map(|(own, leads)| {
        let better = leads.iter().filter(|(other, lead)| *lead < 0 && !premise.sources.is_said(&other.value, claim));
        Some((own, better.min_by_key(|(_, lead)| *lead)?.0))
    });
    let (own, better) = beaten.next()??;
    // A bare number in data may be anything, unless the claim names its field or one beside it.
    let is_about = own.is_in_table()
        || own.value.kind() != Kind::Number
        || better.column.iter().any(|word| is_used(premise, word));
    if claimed.spelled || claim.is_negative() || !is_about || beaten.any(|place| place.is_none()) {
        return None;
    }
    let (right, wrong) = (better.written(), claimed.span.of(&claim.text));
    let blame = |span, actual| claim.blame(FaultCode::WrongSubject, span, actual);
    let is_wrong_name = |word: &&Word| {
        let concept = prose_concept(&word.term);
        claim.concepts().contains(&concept) && better.row.contains(&concept) && !own.row.contains(&concept)
    };
    let name = claim.words.iter().find(is_wrong_name).map(|word| blame(word.span, own.record.subject.as_deref()));
    let blames = [blame(claimed.span, Some(right))].into_iter().chain(name).collect();
    Some(Grounds { reason: format!("the evidence gives {right} for this, and {wrong} for something else"), blames })
}

/// What a column says of a claim that one row has the highest or lowest of it: the ranking, or why it is another's.
pub fn ranking(premise: &Premise<'_>) -> Option<Result<String, Grounds>> {
    let Premise { claim, sources, .. } = *premise;
    let extreme = claim.words.iter().find(|word| HIGHEST.contains(&word.term) || LOWEST.contains(&word.term))?;
    let is_plain = !claim.is_negative() && claim.values().iter().all(|value| value.kind() != Kind::Ordinal);
    let amounts = sources.value_cells().filter_map(|cell| {
        let name = cell.record.subject.as_deref().filter(|name| !SUMMARY_ROWS.contains(&name.to_lowercase()))?;
        Some((cell, name, cell.value.number().filter(|_| is_plain)?))
    });
    let amounts: Vec<_> = amounts.collect();
    let is_column = |cell: &ValueCell| !cell.column.is_empty() && cell.column.iter().all(|word| is_used(premise, word));
    let named = amounts.iter().filter(|(cell, ..)| is_column(cell)).filter_map(|own @ (cell, name, _)| {
        let name = Some(concepts(name)).filter(|name| name.iter().all(|word| claim.concepts().contains(word)))?;
        let first = claim.words.iter().find(|word| name.first() == Some(&prose_concept(&word.term)))?;
        let fit = cell.column.len() + cell.column.iter().filter(|word| claim.concepts().contains(word)).count();
        (first.span.start < extreme.span.start).then_some((own, first.span, fit))
    });
    let (own, span, _) = named.min_by_key(|(_, span, fit)| (span.start, usize::MAX - fit))?;
    let column: Vec<_> = amounts.iter().filter(|(cell, ..)| cell.shares_column(own.0)).collect();
    let (word, sign) = if HIGHEST.contains(&extreme.term) { ("highest", 1) } else { ("lowest", -1) };
    let top = column.iter().max_by_key(|(.., amount)| amount.times(sign.into())).filter(|_| column.len() > 1)?;
    let (leader, name, amount) = if top.2 == own.2 { own } else { top };
    let ranking = format!("{name} has the {word} {}, {}", own.0.cell.label, leader.written());
    Some(if *amount == own.2 {
        Ok(ranking)
    } else {
        Err(claim.blame(FaultCode::WrongSubject, span, Some(name)).because(ranking))
    })
}
