//! Whether a value that the evidence has is the one for what the claim names, or another row's, column's or group's.

use super::blame::Blame;
use super::cells::{ValueCell, concepts};
use super::claim::Claim;
use super::premise::{Excerpt, Premise};
use super::ruling::Grounds;
use super::sources::{Scope, Sources};
use super::working::RISING;
use crate::base::FaultCode;
use crate::field::{Vicinity, agree, is_stated, lexicon};
use crate::text::{Sentence, Word};
use crate::value::{self, Agreement, Bound, Date, Kind, Mention, Period};

/// A value that more cells have says nothing of where it belongs.
const MOST_PLACES: usize = 12;
/// From this share of the same words, two sentences state one rule for two cases.
const PARALLEL: f64 = 0.5;
/// The most bytes in a transcript's "Name:".
const LONGEST_SPEAKER: usize = 30;

crate::word_sets!("words.txt": HIGHEST, LOWEST, SUMMARY_ROWS);

/// Where a claim's values stand.
#[derive(Default)]
pub struct Placing<'a> {
    /// The cells that give all that the claim says, if some do.
    pub stating: Vec<&'a ValueCell>,
    /// Each of its values stands in a cell that it names, and no other cell better.
    pub is_bound: bool,
    /// Why one of its values is not the one for what it names.
    pub fault: Option<Grounds>,
    /// The ranking of a column that bears out its "highest" or "lowest".
    pub ranking: Option<String>,
}

/// The concepts that a claim and its question use.
struct Naming {
    claim: Vec<String>,
    question: Vec<String>,
}

impl<'a> Placing<'a> {
    /// Places each value of a claim.
    pub fn new(sources: &'a Sources<'_>, claim: &Claim, premise: &Premise, scope: Scope<'_>) -> Self {
        let naming = Naming {
            claim: named(&claim.text, &claim.values),
            question: named(&sources.question, &sources.asked_values),
        };
        let mut placing = Self::default();
        let mut unplaced = Vec::new();
        for claimed in &claim.values {
            let places = sources.cells().agreeing(claimed, scope);
            let in_prose = |excerpt: &Excerpt| {
                sources.documents[excerpt.document].record(excerpt.passage).is_none()
                    && is_stated(claimed, &excerpt.values)
            };
            if places.is_empty() || places.len() > MOST_PLACES || premise.read.iter().any(in_prose) {
                placing.fault = placing.fault.or_else(|| in_parallel_sentence(sources, claim, claimed, premise));
                unplaced.push(claimed);
                continue;
            }
            let near = near_words(claim, claimed);
            placing.fault = placing.fault.or_else(|| reversed(claim, claimed, &places));
            let leads = |own: &'a ValueCell| {
                let others = sources.cells().within(scope).filter(move |other| {
                    (other.shares_record(own) || other.shares_column(own))
                        && agree(claimed, &other.value) == Agreement::Conflict
                });
                others.map(|other| (other, naming.lead(own, other, &near))).collect::<Vec<_>>()
            };
            let weighed: Vec<_> = places.into_iter().map(|own| (own, leads(own))).collect();
            // A field that stands alone has its rivals in other passages.
            if weighed.iter().all(|(_, leads)| leads.is_empty()) {
                placing.fault = placing.fault.or_else(|| in_parallel_sentence(sources, claim, claimed, premise));
            }
            let beater = |leads: &[(&'a ValueCell, i32)]| {
                let better = leads.iter().filter(|(other, lead)| *lead < 0 && !sources.is_said(&other.value, claim));
                better.min_by_key(|(_, lead)| *lead).map(|(other, _)| *other)
            };
            let is_named = |own: &ValueCell| own.column.iter().chain(&*own.row).any(|word| naming.claim.contains(word));
            // A bare number in data may be anything, unless the claim names its field or one beside it.
            let is_about = |own: &ValueCell, better: &ValueCell| {
                own.is_in_table || own.value.kind() != Kind::Number || better.column.iter().any(|word| naming.has(word))
            };
            let bound = weighed.iter().filter(|(own, leads)| is_named(own) && leads.iter().all(|(_, lead)| *lead > 0));
            let naming_words = |own: &&ValueCell| {
                naming.claim.iter().filter(|word| own.column.contains(word) || own.row.contains(word)).count()
            };
            match (
                bound.map(|(own, _)| *own).max_by_key(naming_words),
                weighed.iter().map(|(_, leads)| beater(leads)).collect::<Option<Vec<_>>>(),
            ) {
                (Some(own), _) => placing.stating.push(own),
                (None, Some(better))
                    if !claimed.spelled && !claim.is_negative() && is_about(weighed[0].0, better[0]) =>
                {
                    placing.fault = Some(misplaced(claim, claimed, weighed[0].0, better[0], &naming));
                }
                _ => unplaced.push(claimed),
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
            placing
                .stating
                .iter()
                .any(|cell| words.iter().all(|word| cell.column.contains(word) || cell.row.contains(word)))
        };
        placing.is_bound = placing.fault.is_none() && !placing.stating.is_empty() && unplaced.iter().all(is_label);
        let is_given = |word: &Word| {
            let concept = lexicon::prose_concept(&word.term);
            placing.stating.iter().any(|cell| cell.column.contains(&concept) || cell.row.contains(&concept))
        };
        let is_plain = |cell: &&ValueCell| {
            let is_loss = cell.value.number().is_some_and(|amount| amount.is_negative());
            !is_loss && cell.value.bound == Bound::Exact && cell.column.iter().any(|word| naming.has(word))
        };
        let is_exact = claim.values.iter().all(|value| matches!(value.bound, Bound::Exact | Bound::About));
        if !(placing.is_bound
            && is_exact
            && !claim.is_negative()
            && claim.key_words().all(is_given)
            && placing.stating.iter().all(is_plain))
        {
            placing.stating.clear();
        }
        placing.fault = placing.fault.or_else(|| other_speaker(sources, claim, premise));
        placing.fault = placing.fault.or_else(|| super::states::other_state(sources, claim, premise));
        match ranking(sources, claim, &naming, scope) {
            Some(Ok(ranking)) => placing.ranking = Some(ranking),
            Some(Err(fault)) => placing.fault = placing.fault.or(Some(fault)),
            None => {}
        }
        placing
    }
}

impl Naming {
    fn has(&self, word: &String) -> bool {
        self.claim.contains(word) || self.question.contains(word)
    }

    /// How much better the claim names one cell than another. The question settles only what the claim leaves open.
    fn lead(&self, own: &ValueCell, other: &ValueCell, near: &[String]) -> i32 {
        let (own_words, other_words) =
            if own.shares_record(other) { (&own.column[..], &other.column[..]) } else { (&*own.row, &*other.row) };
        let count = |words: &[String], not: &[String], said: &[String]| {
            words.iter().filter(|word| !not.contains(word) && said.contains(word)).count() as i32
        };
        let lead = |said: &[String]| match (count(own_words, other_words, said), count(other_words, own_words, said)) {
            (0, 0) => None,
            (0, against) => Some(-against),
            (won, against) => Some((won - against).max(0)),
        };
        // "Price" is named in full where "old price" is not.
        let is_in_full =
            || own_words.iter().all(|word| self.has(word)) && !other_words.iter().all(|word| self.has(word));
        let by_words = match (own.shares_record(other), own.is_in_table) {
            (true, false) => lead(near),
            _ => lead(near).filter(|lead| *lead > 0).or_else(|| lead(&self.claim)).or_else(|| lead(&self.question)),
        };
        by_words.unwrap_or_else(|| i32::from(is_in_full()))
    }
}

fn quarter(value: &Mention) -> Option<String> {
    match value.date()? {
        Date { period: Period::Quarter, month, .. } => Some(format!("q{}", month?.div_ceil(3))),
        _ => None,
    }
}

/// The concepts of a text, with "q2" for "the second quarter".
fn named(text: &str, values: &[Mention]) -> Vec<String> {
    // The digits of an amount name nothing.
    let mut unfigured = text.to_owned();
    let is_amount = |value: &&Mention| matches!(value.kind(), Kind::Money | Kind::Percent | Kind::Measure | Kind::Time);
    for span in values.iter().filter(is_amount).map(|value| value.span) {
        unfigured.replace_range(span.start..span.end, &" ".repeat(span.len()));
    }
    concepts(&unfigured).into_iter().chain(values.iter().filter_map(quarter)).collect()
}

fn near_words(claim: &Claim, claimed: &Mention) -> Vec<String> {
    let sentence = Sentence::whole(&claim.text);
    let near = Vicinity::of(&sentence, &claim.values, claimed.extent).nearest_words(&sentence, 3);
    near.iter().map(|word| lexicon::prose_concept(&word.term)).collect()
}

/// "Sales grew 6.8%", where the table has -6.8%.
fn reversed(claim: &Claim, claimed: &Mention, places: &[&ValueCell]) -> Option<Grounds> {
    let is_negative = |value: &Mention| value.number().is_some_and(|amount| amount.is_negative());
    let mut before = claim.words.iter().rev().filter(|word| word.span.end <= claimed.span.start).take(3);
    let rise = before.find(|word| RISING.has_stem(word.stem()))?;
    let blame =
        Blame::at(FaultCode::ValueMismatch, &claim.words, rise.span.join(claimed.span), Some(places[0].written()));
    let reason = format!("the evidence gives {}, which is negative", places[0].written());
    (!is_negative(claimed) && places.iter().all(|cell| is_negative(&cell.value)))
        .then(|| Grounds { reason, blames: vec![blame] })
}

/// "Tom will book the room", where it is "Ann: I'll book the room".
fn other_speaker(sources: &Sources<'_>, claim: &Claim, premise: &Premise) -> Option<Grounds> {
    let mut keys = claim.key_words();
    let (name, verb) = (keys.next().filter(|name| name.span.start == 0)?, keys.next()?);
    let speaker = |excerpt: &Excerpt| {
        let document = &sources.documents[excerpt.document];
        let start = document.passages()[excerpt.passage].span.start;
        let line = document.text()[..start].rfind('\n').map_or(0, |at| at + 1);
        let (speaker, _) =
            document.text()[line..document.text().floor_char_boundary(line + LONGEST_SPEAKER)].split_once(':')?;
        let is_in_talk = document.text().contains(&format!("\n{}:", name.span.of(&claim.text)));
        is_in_talk.then_some(speaker)
    };
    let holders: Vec<&Excerpt> = premise.all().filter(|excerpt| excerpt.has_stem(verb.stem())).collect();
    let speaks_of_self =
        |excerpt: &Excerpt| excerpt.words.iter().any(|word| matches!(word.term.split('\'').next(), Some("i")));
    let is_anothers = |excerpt: &&Excerpt| {
        speaks_of_self(excerpt)
            && !excerpt.has_stem(name.stem())
            && speaker(excerpt).is_some_and(|speaker| !speaker.contains(name.span.of(&claim.text)))
    };
    let other = speaker(holders.first().filter(|_| holders.iter().all(is_anothers))?)?;
    let blame = Blame::at(FaultCode::WrongSubject, &claim.words, name.span, Some(other));
    Some(Grounds { reason: format!("it is {other} who says this"), blames: vec![blame] })
}

/// Blames the value, and the name of the wrong row too, since either may be the slip.
fn misplaced(claim: &Claim, claimed: &Mention, own: &ValueCell, better: &ValueCell, naming: &Naming) -> Grounds {
    let written = claimed.span.of(&claim.text);
    let mut blames = vec![Blame::at(FaultCode::WrongSubject, &claim.words, claimed.span, Some(better.written()))];
    let is_wrong_name = |word: &&Word| {
        let concept = lexicon::prose_concept(&word.term);
        naming.claim.contains(&concept) && better.row.contains(&concept) && !own.row.contains(&concept)
    };
    let name = claim.words.iter().find(is_wrong_name);
    blames.extend(name.map(|word| Blame::at(FaultCode::WrongSubject, &claim.words, word.span, own.subject.as_deref())));
    Grounds {
        reason: format!("the evidence gives {} for this, and {written} for something else", better.written()),
        blames,
    }
}

/// "Returns for EU customers: 30 days" beside "Returns for US customers: 14 days" backs a claim about the EU only.
fn in_parallel_sentence(sources: &Sources<'_>, claim: &Claim, claimed: &Mention, premise: &Premise) -> Option<Grounds> {
    let is_amount =
        !claimed.spelled && !matches!(claimed.kind(), Kind::Code | Kind::Date | Kind::Weekday | Kind::Ordinal);
    let mut holders = premise.all().filter(|excerpt| is_amount && is_stated(claimed, &excerpt.values));
    let own = holders.next().filter(|_| holders.next().is_none())?;
    let (own_words, question) = (wording(own), crate::text::words(&sources.question));
    let among = |word: &Word, others: &[Word]| others.iter().any(|other| other.stem() == word.stem());
    premise.all().find_map(|other| {
        let conflicts = |stated: &&Mention| {
            agree(claimed, stated) != Agreement::Unrelated && !value::compare(stated, claimed).supports()
        };
        let rival = other
            .values
            .iter()
            .find(conflicts)
            .filter(|rival| !std::ptr::eq(own, other) && !sources.is_said(rival, claim))?;
        let other_words = wording(other);
        let (shared, only_own): (Vec<&Word>, Vec<&Word>) = own_words.iter().partition(|word| among(word, &other.words));
        let only_other: Vec<&Word> = other_words.iter().copied().filter(|word| !among(word, &own.words)).collect();
        let likeness = shared.len() as f64 / own_words.len().max(other_words.len()).max(1) as f64;
        if likeness < PARALLEL || shared.len() < 2 || only_own.iter().any(|word| among(word, &claim.words)) {
            return None;
        }
        let case = only_own.iter().find(|word| word.is_name)?.span.of(&own.text);
        let rival = rival.extent.of(&other.text);
        let other_cases = || only_other.iter().filter(|word| word.is_name);
        let (code, reason, actual) = if other_cases().any(|word| among(word, &claim.words)) {
            (
                FaultCode::WrongSubject,
                format!("the evidence gives {rival} for this, and the claim's value for {case}"),
                rival,
            )
        } else if other_cases().next().is_some()
            && !only_own.iter().any(|word| among(word, &question) || sources.is_named_earlier(word.stem()))
        {
            (FaultCode::QualifierDropped, format!("the evidence says this only of {case}"), case)
        } else {
            return None;
        };
        Some(Grounds { reason, blames: vec![Blame::at(code, &claim.words, claimed.extent, Some(actual))] })
    })
}

/// The words of a sentence that are no part of a value. "US" is one, though "us" is not.
fn wording(excerpt: &Excerpt) -> Vec<&Word> {
    let is_value = |word: &Word| excerpt.values.iter().any(|value| value.extent.overlaps(word.span));
    excerpt.words.iter().filter(|word| (word.is_content || word.is_name) && !is_value(word)).collect()
}

/// What a column says of a claim that one row has the highest or lowest of it.
fn ranking(sources: &Sources<'_>, claim: &Claim, naming: &Naming, scope: Scope<'_>) -> Option<Result<String, Grounds>> {
    let extreme = claim.words.iter().find(|word| HIGHEST.contains(&word.term) || LOWEST.contains(&word.term))?;
    let is_plain = !claim.is_negative() && claim.values.iter().all(|value| value.kind() != Kind::Ordinal);
    let amounts = || sources.cells().within(scope).filter(|cell| is_plain && cell.value.number().is_some());
    let name_of = |cell: &ValueCell| {
        let name = concepts(cell.subject.as_deref().filter(|name| !SUMMARY_ROWS.contains(&name.to_lowercase()))?);
        let first = claim.words.iter().find(|word| name.first() == Some(&lexicon::prose_concept(&word.term)))?;
        (first.span.start < extreme.span.start && name.iter().all(|word| naming.claim.contains(word)))
            .then_some(first.span)
    };
    let fit = |cell: &ValueCell| {
        cell.column
            .iter()
            .map(|word| usize::from(naming.claim.contains(word)) + usize::from(naming.has(word)))
            .sum::<usize>()
    };
    let named = amounts().filter(|cell| fit(cell) > 0 && cell.column.iter().all(|word| naming.has(word)));
    let (own, span) = named
        .filter_map(|cell| Some((cell, name_of(cell)?)))
        .min_by_key(|(cell, span)| (span.start, usize::MAX - fit(cell)))?;
    let is_row =
        |cell: &&ValueCell| cell.subject.as_deref().is_some_and(|name| !SUMMARY_ROWS.contains(&name.to_lowercase()));
    let column: Vec<&ValueCell> = amounts().filter(|cell| cell.shares_column(own)).filter(is_row).collect();
    let is_highest = HIGHEST.contains(&extreme.term);
    let size = |cell: &&ValueCell| cell.value.number().map(|amount| if is_highest { amount } else { -amount });
    let top = column.iter().copied().max_by_key(size).filter(|_| column.len() > 1)?;
    let leader = if size(&top) == size(&own) { own } else { top };
    let name = leader.subject.as_deref()?;
    let ranking =
        format!("{name} has the {} {}, {}", if is_highest { "highest" } else { "lowest" }, own.label, leader.written());
    Some(if std::ptr::eq(leader, own) {
        Ok(ranking)
    } else {
        Err(Grounds {
            reason: ranking,
            blames: vec![Blame::at(FaultCode::WrongSubject, &claim.words, span, Some(name))],
        })
    })
}
