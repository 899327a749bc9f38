//! The few sentences that the model reads for a claim.

use std::cell::OnceCell;
use std::rc::Rc;

use super::cells::{ValueCell, concepts};
use super::claim::Claim;
use super::sources::{Scope, Sources};
use crate::document::layout::{Record, RecordKind};
use crate::document::{Document, Hit, content_stems, select, select_where};
use crate::text::{Sentence, Word, english, words};
use crate::value::{self, Mention};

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
/// A JSON string with more bytes than this is prose, of which a few sentences are read.
const LONGEST_FIELD: usize = 160;
const FIELD_SENTENCES: usize = 2;
/// A wider row, if it is a passage for each cell already, is not searched for each claim.
const MOST_COLUMNS: usize = 200;

crate::word_sets!("words.txt": LEANING);

/// One sentence or record of the evidence, in words.
pub struct Excerpt {
    /// The index of its document.
    pub document: usize,
    /// Its index in that document.
    pub passage: usize,
    /// What it says.
    pub text: String,
    /// The words of `text`.
    pub words: Vec<Word>,
    /// The values of `text`.
    pub values: Vec<Mention>,
    /// Its table row in full, for a claim that may name a column in other words.
    whole_row: Option<String>,
    marked_words: OnceCell<Rc<[Word]>>,
}

impl Excerpt {
    fn new(sources: &Sources<'_>, document: usize, passage: usize, claim: &Claim) -> Self {
        let text = wording(sources, document, passage, claim);
        Self {
            document,
            passage,
            words: words(&text),
            values: value::read(&text, &sources.locale),
            text,
            whole_row: None,
            marked_words: OnceCell::new(),
        }
    }

    /// Its words with their punctuation.
    pub fn sentence(&self) -> Sentence<'_> {
        Sentence {
            text: &self.text,
            words: Rc::clone(self.marked_words.get_or_init(|| Sentence::whole(&self.text).words)),
        }
    }

    /// Whether it has a word with this stem.
    pub fn has_stem(&self, stem: &str) -> bool {
        self.words.iter().any(|word| word.stem() == stem)
    }

    /// Whether it starts with "He", "It" or the like.
    pub fn opens_with_pronoun(&self) -> bool {
        self.words.first().is_some_and(|word| english::is_pronoun(&word.term))
    }
}

/// The evidence chosen for one claim.
pub struct Premise {
    /// What the model reads, the best first. Never empty.
    pub read: Vec<Excerpt>,
    /// The runners-up.
    pub others: Vec<Excerpt>,
    /// The rest of short evidence, or more passages on the same matter, which only the model reads.
    pub rest: Vec<Excerpt>,
}

impl Premise {
    /// The passages that best cover the claim, or nothing if none shares a word with it.
    pub fn choose(sources: &Sources<'_>, claim: &Claim, scope: Scope<'_>) -> Option<Self> {
        let (mut read, mut others): (Vec<Excerpt>, _) = (Vec::new(), Vec::new());
        let mut length = 0;
        let hits = select_where(&sources.documents, &query(sources, claim, scope), PASSAGES_COMPARED, scope);
        for hit in hits.iter().filter(|hit| !is_another_row(sources, claim, hit, &hits)) {
            let excerpt = Excerpt::new(sources, hit.document, hit.passage, claim);
            let is_record = sources.documents[hit.document].record(hit.passage).is_some();
            let has_room = read.len() < if is_record { RECORDS_READ } else { SENTENCES_READ };
            if read.is_empty() || hit.gain > 0.0 && has_room && length + excerpt.text.len() <= LONGEST_PREMISE {
                length += excerpt.text.len();
                read.push(excerpt);
            } else {
                others.push(excerpt);
            }
        }
        if read.is_empty() {
            read = without_shared_words(sources, claim, scope);
        }
        let in_context = context(sources, claim, scope);
        if read.is_empty() && refers_back(claim) {
            read.extend(in_context.first().map(|&(document, at)| Excerpt::new(sources, document, at, claim)));
        }
        // More to read takes longer, so the model gets more only where the closest passages lack some of the claim's words.
        let is_reworded = !claim.key_words().all(|word| read.iter().any(|excerpt| excerpt.has_stem(word.stem())));
        let is_whole = is_reworded && is_short(sources, scope);
        let mut further: Vec<_> = read.first().and_then(|best| heading_of_item(sources, best)).into_iter().collect();
        if is_whole {
            further.extend(sources.passages(scope));
        } else if is_reworded {
            further.extend(in_context);
            further.extend(read.first().into_iter().flat_map(|best| neighbours(sources, best)));
            further.extend(others.iter().map(|excerpt| (excerpt.document, excerpt.passage)));
        }
        for excerpt in read.iter_mut().filter(|_| is_reworded) {
            let document = &sources.documents[excerpt.document];
            let is_row = document.record(excerpt.passage).is_some_and(|record| record.kind == RecordKind::Row);
            let row = document.wording(excerpt.passage);
            excerpt.whole_row = (is_row && row.len() <= LONGEST_ROW).then(|| row.to_owned());
        }
        let mut rest: Vec<Excerpt> = Vec::new();
        for (document, at) in further {
            let is_read = read.iter().chain(&rest).any(|excerpt| (excerpt.document, excerpt.passage) == (document, at));
            // The model takes one row's value for another's.
            if !is_read && sources.documents[document].record(at).is_none_or(|record| record.kind != RecordKind::Row) {
                let excerpt = Excerpt::new(sources, document, at, claim);
                if is_whole || length + excerpt.text.len() <= PREMISE_WITH_CONTEXT {
                    length += excerpt.text.len();
                    rest.push(excerpt);
                }
            }
        }
        (!read.is_empty()).then_some(Self { read, others, rest })
    }

    /// The passage that shares most with the claim.
    pub fn best(&self) -> &Excerpt {
        &self.read[0]
    }

    /// Every passage that was compared.
    pub fn all(&self) -> impl Iterator<Item = &Excerpt> {
        self.read.iter().chain(&self.others)
    }

    /// What the model reads, in the source's order.
    pub fn text(&self) -> String {
        let mut in_order: Vec<&Excerpt> = self.read.iter().chain(&self.rest).collect();
        in_order.sort_by_key(|excerpt| (excerpt.document, excerpt.passage));
        let sentence = |excerpt: &&Excerpt| {
            let text = excerpt.whole_row.as_ref().unwrap_or(&excerpt.text);
            format!("{text}{}", if text.ends_with(char::is_alphanumeric) { "." } else { "" })
        };
        in_order.iter().map(sentence).collect::<Vec<_>>().join(" ")
    }
}

/// The claim, and the evidence's own spelling of its values: `2500` cents for "$25", `2025-11-07` for "November 7".
fn query(sources: &Sources<'_>, claim: &Claim, scope: Scope<'_>) -> String {
    let named = concepts(&claim.text);
    let spelling = |claimed: &Mention| {
        let cells = sources.cells().agreeing(claimed, scope).into_iter().rev();
        let fit = |cell: &&ValueCell| cell.column.iter().chain(&*cell.row).filter(|word| named.contains(word)).count();
        cells.max_by_key(fit).map(|cell| cell.text.as_str())
    };
    let values = claim.values.iter().flat_map(Mention::parts).filter(|value| value.kind() != value::Kind::Time);
    [claim.text.as_str()].into_iter().chain(values.filter_map(spelling)).collect::<Vec<_>>().join(" ")
}

/// Whether the claim leans on the conversation: it speaks to the user, or of "it" or "that".
pub fn refers_back(claim: &Claim) -> bool {
    claim.words.iter().any(|word| LEANING.contains(&word.term))
}

/// The passages on what such a claim's question and the statement before it are about.
fn context(sources: &Sources<'_>, claim: &Claim, scope: Scope<'_>) -> Vec<(usize, usize)> {
    if !refers_back(claim) || sources.last_turn.is_empty() || sources.last_turn.len() > LONGEST_TURN {
        return Vec::new();
    }
    let matter =
        format!("{} {} {}", sources.last_turn, sources.statement_before(claim).unwrap_or_default(), claim.text);
    let hits = select_where(&sources.documents, &matter, CONTEXT_PASSAGES, scope);
    hits.iter().map(|hit| (hit.document, hit.passage)).collect()
}

/// The passages before and after one, which often say what it is about or go on with it in other words.
fn neighbours(sources: &Sources<'_>, excerpt: &Excerpt) -> impl Iterator<Item = (usize, usize)> {
    let count = sources.documents[excerpt.document].passages().len();
    let around = excerpt.passage.saturating_sub(1)..count.min(excerpt.passage + 2);
    let document = excerpt.document;
    around.map(move |at| (document, at))
}

/// An item such as "Gift cards" says nothing without the heading of its list.
fn heading_of_item(sources: &Sources<'_>, item: &Excerpt) -> Option<(usize, usize)> {
    let document = &sources.documents[item.document];
    let is_item = item.words.len() <= LONGEST_ITEM && document.record(item.passage).is_none();
    let heading =
        document.structure().headings_at(document.passages()[item.passage].span.start).next().filter(|_| is_item)?;
    Some((item.document, document.passage_at(heading.span.start)?))
}

fn is_short(sources: &Sources<'_>, scope: Scope<'_>) -> bool {
    let documents = sources.documents.iter().enumerate().filter(|&(index, _)| scope(index));
    documents.map(|(_, document)| document.text().len()).sum::<usize>() <= SHORT_EVIDENCE
}

/// Whether the claim names a row of this hit's table or list, and not this row, whose values are then no evidence.
fn is_another_row(sources: &Sources<'_>, claim: &Claim, hit: &Hit, hits: &[Hit]) -> bool {
    let row = |hit: &Hit| {
        let record = sources.documents[hit.document].record(hit.passage)?;
        let subject = content_stems(record.subject.as_deref()?);
        let is_named = !subject.is_empty() && subject.iter().all(|stem| claim.has_stem(stem));
        Some((hit.document, record.group, is_named))
    };
    row(hit).is_some_and(|(document, group, is_named)| {
        !is_named && hits.iter().any(|other| row(other) == Some((document, group, true)))
    })
}

/// A paraphrase may share no word with its evidence. A record that it is about, or short evidence, can still be read.
fn without_shared_words(sources: &Sources<'_>, claim: &Claim, scope: Scope<'_>) -> Vec<Excerpt> {
    let timetable = sources.schedules.holding(claim).map(|schedule| (schedule.document, schedule.span));
    let field = || sources.switches.first_named(claim, scope).map(|switch| (switch.document, switch.span));
    let record = timetable.filter(|&(document, _)| scope(document)).or_else(field).and_then(|(document, span)| {
        let passages = sources.documents[document].passages();
        let last = passages.len().checked_sub(1)?;
        Some((document, passages.partition_point(|passage| passage.span.start < span.start).min(last)))
    });
    let whole = sources
        .passages(scope)
        .take_while(|_| record.is_none() && (sources.passage_count() <= SENTENCES_READ || is_short(sources, scope)));
    record.into_iter().chain(whole).map(|(document, at)| Excerpt::new(sources, document, at, claim)).collect()
}

/// A passage in words, without the parts of a record that the claim is not about.
fn wording(sources: &Sources<'_>, index: usize, passage: usize, claim: &Claim) -> String {
    let document = &sources.documents[index];
    let span = document.passages()[passage].span;
    let spelt_out = document.record(passage).and_then(|record| sources.cells().spelt_out(index, record, claim));
    let narrowed = spelt_out.as_ref().or(document.record(passage)).and_then(|record| match record.kind {
        RecordKind::Row if record.cells.len() <= MOST_COLUMNS || span == record.span => named_columns(record, claim),
        RecordKind::Object => {
            let cell = record.cells.get(record.cells.partition_point(|cell| cell.span.start < span.start))?;
            (cell.text.len() > LONGEST_FIELD).then(|| best_sentences(&cell.text, claim))?
        }
        _ => None,
    });
    let narrowed = narrowed.or_else(|| {
        let own = spelt_out?.statements().into_iter().filter(|statement| span.contains(statement.span));
        Some(own.map(|statement| statement.text).collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    });
    // Prose within a very long JSON string still has its escapes.
    narrowed.unwrap_or_else(|| document.wording(passage).replace("\\n", " ").replace("\\\"", "\"").trim().to_owned())
}

/// The sentences of a long field that share most with the claim, in their order.
fn best_sentences(field: &str, claim: &Claim) -> Option<String> {
    let field = [Document::plain(field)];
    let hits = select(&field, &claim.text, FIELD_SENTENCES);
    let mut passages: Vec<usize> = hits.iter().filter(|hit| hit.gain > 0.0).map(|hit| hit.passage).collect();
    passages.sort_unstable();
    (!passages.is_empty()).then(|| passages.iter().map(|&at| field[0].wording(at)).collect::<Vec<_>>().join(" "))
}

/// Of a table row, the columns that the claim names: the model takes any value in a row for any other.
fn named_columns(row: &Record, claim: &Claim) -> Option<String> {
    let is_named = |label: &str| {
        let stems = content_stems(label);
        !stems.is_empty() && stems.iter().all(|stem| claim.has_stem(stem))
    };
    // "Down from $96 million the quarter before" names its second column only by its value.
    let has_named = row.cells.iter().any(|cell| is_named(&cell.label));
    let is_claimed = |text: &str| {
        let stated = value::parse(text, &value::Locale::default()).filter(|_| claim.values.len() > 2);
        stated.is_some_and(|stated| claim.values.iter().any(|claimed| value::compare(claimed, &stated).supports()))
    };
    let named: Vec<_> = (row.cells.iter())
        .filter(|cell| {
            (is_named(&cell.label) || is_claimed(&cell.text) && has_named)
                && row.subject.as_deref().is_some_and(|subject| subject != cell.text)
        })
        .collect();
    if named.len()
        < claim
            .values
            .iter()
            .filter(|value| !row.cells.iter().any(|cell| cell.label.contains(value.span.of(&claim.text))))
            .count()
            .max(1)
    {
        return None;
    }
    let statements = row.statements().into_iter();
    let kept = statements.filter(|statement| named.iter().any(|cell| statement.span.contains(cell.span)));
    Some(kept.map(|statement| statement.text).collect::<Vec<_>>().join(" "))
}
