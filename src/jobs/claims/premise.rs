//! The few sentences that the model reads for a claim.

use super::cells::ValueCell;
use super::excerpt::Stated;
use super::schedule::Schedule;
use super::{Claim, Excerpt, Place, Scoped};
use crate::document::layout::RecordKind;
use crate::document::{Hit, content_stems};
use crate::value::{Kind, Mention};

/// Passages whose words and values are compared with the claim's.
const PASSAGES_COMPARED: usize = 8;
/// The model reads few sentences better than many, and faster.
const SENTENCES_READ: usize = 3;
/// Records say less each than sentences do.
const RECORDS_READ: usize = 5;
const LONGEST_PREMISE: usize = 650;
/// Evidence of at most this many bytes is read whole for a paraphrase, which may share no word with the part that backs it.
const SHORT_EVIDENCE: usize = 650;
/// Of longer evidence, more is added while the premise stays within this many bytes.
const PREMISE_WITH_CONTEXT: usize = 480;
const LONGEST_ROW: usize = 260;
const LONGEST_ITEM: usize = 5;
const CONTEXT_PASSAGES: usize = 2;
/// A longer turn is a task with its material, not a question.
pub const LONGEST_TURN: usize = 300;

/// A claim, and the evidence chosen for it.
pub struct Premise<'a> {
    pub claim: &'a Claim,
    /// All that it was chosen from.
    pub sources: Scoped<'a>,
    /// What the model reads, the best first. Never empty.
    pub read: Vec<Excerpt<'a>>,
    /// The runners-up.
    pub others: Vec<Excerpt<'a>>,
    /// The rest of short evidence, or more passages on the same matter, which only the model reads.
    pub rest: Vec<Excerpt<'a>>,
    /// `read` and `rest` as one text, in the source's order.
    pub text: String,
}

impl<'a> Premise<'a> {
    /// The passages that best cover the claim, or nothing if none shares a word with it.
    pub fn choose(sources: Scoped<'a>, claim: &'a Claim) -> Option<Self> {
        let excerpt = |place| Excerpt::new(&sources, place, claim);
        let (mut read, mut others, mut rest): (Vec<Excerpt>, _, Vec<Excerpt>) = (Vec::new(), Vec::new(), Vec::new());
        let mut length = 0;
        for hit in closest(sources, claim) {
            let excerpt = excerpt((hit.document, hit.passage));
            let has_room = read.len() < if excerpt.layout().is_some() { RECORDS_READ } else { SENTENCES_READ };
            if read.is_empty() || hit.gain > 0.0 && has_room && length + excerpt.text.len() <= LONGEST_PREMISE {
                length += excerpt.text.len();
                read.push(excerpt);
            } else {
                others.push(excerpt);
            }
        }
        if read.is_empty() {
            read.extend(without_shared_words(sources, claim).into_iter().map(excerpt));
        }
        let best = read.first()?;
        // More to read takes longer, so the model gets more only where the closest passages lack some of the claim's words.
        let is_reworded = !claim.key_words().all(|word| read.iter().any(|excerpt| excerpt.has_stem(word.stem())));
        let is_whole = is_reworded && is_short(sources);
        let mut further = Vec::from_iter(heading_of_item(best));
        if is_whole {
            further.extend(sources.passages());
        } else if is_reworded {
            further.extend(context(sources, claim));
            // Its neighbours often say what a passage is about, or go on with it in other words.
            let around = best.passage.saturating_sub(1)..best.source.passages().len().min(best.passage + 2);
            further.extend(around.map(|at| (best.document, at)).chain(others.iter().map(Excerpt::place)));
        }
        for (document, at) in further {
            let is_read = read.iter().chain(&rest).any(|excerpt| excerpt.place() == (document, at));
            // The model takes one row's value for another's.
            if !is_read && sources.documents[document].record(at).is_none_or(|record| record.kind != RecordKind::Row) {
                let excerpt = excerpt((document, at));
                if is_whole || length + excerpt.text.len() <= PREMISE_WITH_CONTEXT {
                    length += excerpt.text.len();
                    rest.push(excerpt);
                }
            }
        }
        Some(Self {
            text: in_order(read.iter().chain(&rest).collect(), is_reworded),
            claim,
            sources,
            read,
            others,
            rest,
        })
    }

    /// The passage that shares most with the claim.
    pub fn best(&self) -> &Excerpt<'a> {
        &self.read[0]
    }

    /// The other passages that the model reads, if they have a key word that the best lacks.
    pub fn supplements(&self) -> impl Iterator<Item = &Excerpt<'a>> {
        let lacking = || self.claim.key_words().filter(|word| !self.best().has_stem(word.stem()));
        self.read[1..].iter().filter(move |other| lacking().any(|word| other.has_stem(word.stem())))
    }

    /// Every passage that was compared.
    pub fn compared(&self) -> impl Iterator<Item = &Excerpt<'a>> {
        self.read.iter().chain(&self.others)
    }

    /// Those and the rest.
    pub fn all(&self) -> impl Iterator<Item = &Excerpt<'a>> {
        self.compared().chain(&self.rest)
    }

    /// The values that the model reads.
    pub fn stated(&self) -> impl Iterator<Item = Stated<'_>> {
        self.read.iter().flat_map(Excerpt::stated)
    }
}

/// A claim that is reworded may name a column in other words, so it gets a table's rows in full.
fn in_order(mut excerpts: Vec<&Excerpt<'_>>, is_reworded: bool) -> String {
    excerpts.sort_by_key(|excerpt| excerpt.place());
    let sentence = |excerpt: &Excerpt<'_>| {
        let row =
            (is_reworded && excerpt.layout() == Some(RecordKind::Row)).then(|| excerpt.source.wording(excerpt.passage));
        let text = row.filter(|row| row.len() <= LONGEST_ROW).unwrap_or(&excerpt.text);
        format!("{text}{}", if text.ends_with(char::is_alphanumeric) { "." } else { "" })
    };
    excerpts.into_iter().map(sentence).collect::<Vec<_>>().join(" ")
}

/// The passages that share most with the claim. Where it names a row of a table or list, the others are no evidence.
pub fn closest(sources: Scoped<'_>, claim: &Claim) -> Vec<Hit> {
    let row = |hit: &Hit| {
        let record = sources.documents[hit.document].record(hit.passage)?;
        Some(((hit.document, record.group), claim.names(&content_stems(record.subject.as_deref()?))))
    };
    let mut hits = sources.select(&query(sources, claim), PASSAGES_COMPARED);
    let rows: Vec<_> = hits.iter().filter_map(row).collect();
    hits.retain(|hit| row(hit).is_none_or(|(table, is_named)| is_named || !rows.contains(&(table, true))));
    hits
}

/// The claim, and the evidence's own spelling of its values: `2500` cents for "$25", `2025-11-07` for "November 7".
fn query(sources: Scoped<'_>, claim: &Claim) -> String {
    let misfit =
        |cell: &&ValueCell| std::cmp::Reverse(cell.names().filter(|word| claim.concepts().contains(word)).count());
    let values = claim.values().iter().flat_map(Mention::parts).filter(|value| value.kind() != Kind::Time);
    let spellings = values.filter_map(|value| Some(sources.cells_with(value).min_by_key(misfit)?.cell.text.as_str()));
    [claim.text.as_str()].into_iter().chain(spellings).collect::<Vec<_>>().join(" ")
}

/// For a claim that leans on the conversation, the passages on what its question and the statement before it are about.
fn context(sources: Scoped<'_>, claim: &Claim) -> Vec<Place> {
    if !claim.refers_back() || !(1..=LONGEST_TURN).contains(&sources.last_turn.len()) {
        return Vec::new();
    }
    let own = sources.said.iter().position(|said| said.claim.text == claim.text);
    let before = own.and_then(|own| own.checked_sub(1)).map_or("", |before| &sources.said[before].claim.text);
    let hits = sources.select(&format!("{} {before} {}", sources.last_turn, claim.text), CONTEXT_PASSAGES);
    hits.iter().map(|hit| (hit.document, hit.passage)).collect()
}

/// An item such as "Gift cards" says nothing without the heading of its list.
fn heading_of_item(item: &Excerpt<'_>) -> Option<Place> {
    let is_item = item.words.len() <= LONGEST_ITEM && item.layout().is_none();
    let mut headings = item.source.structure().headings_at(item.source.passages()[item.passage].span.start);
    Some((item.document, item.source.passage_at(headings.next().filter(|_| is_item)?.span.start)?))
}

fn is_short(sources: Scoped<'_>) -> bool {
    sources.usable().map(|(_, document)| document.text().len()).sum::<usize>() <= SHORT_EVIDENCE
}

/// A paraphrase may share no word with its evidence. A record that it is about, short evidence, or the passage that its
/// question is about can still be read.
fn without_shared_words(sources: Scoped<'_>, claim: &Claim) -> Vec<Place> {
    let timetable = Schedule::holding(sources, claim).map(|schedule| (schedule.document, schedule.span));
    let field = || sources.switches.first_named(claim, sources.admits).map(|switch| (switch.document, switch.span));
    let record = timetable.or_else(field).and_then(|(document, span)| {
        let passages = sources.documents[document].passages();
        let last = passages.len().checked_sub(1)?;
        Some((document, passages.partition_point(|passage| passage.span.start < span.start).min(last)))
    });
    match record {
        Some(record) => vec![record],
        None if sources.passage_count() <= SENTENCES_READ || is_short(sources) => sources.passages().collect(),
        None => context(sources, claim).into_iter().take(1).collect(),
    }
}
