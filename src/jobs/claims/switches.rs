//! Fields that are true, false or null, and what a claim says of them. Null is not false, and not true either.

use rustc_hash::FxHashMap;

use super::claim::Claim;
use super::sources::Scope;
use crate::base::Span;
use crate::document::layout::{Cell, CellKind, Record, RecordKind};
use crate::document::{Document, content_stems};
use crate::text::{Sentence, english, key_words, truth};

/// How many fields with one name are compared with a claim.
const MOST_NAMESAKES: usize = 200;

crate::word_sets!("words.txt": IGNORANCE, OFF, PREDICATES);

/// How a claim and a field fail to agree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mismatch {
    /// The claim affirms or denies what the record leaves empty.
    Empty,
    /// The claim affirms what the record denies, or the reverse.
    Opposite,
}

/// One field.
pub struct Switch {
    /// The index of its document.
    pub document: usize,
    /// Its value in the original.
    pub span: Span,
    /// Its key.
    pub label: String,
    /// Yes, no or nothing.
    pub state: Option<bool>,
    stems: Vec<String>,
    subject: Vec<String>,
    /// It stands for a whole object, and is on if any of that object's fields is.
    is_group: bool,
    /// It is one of a table's cells, and so says nothing of a claim about another row.
    is_in_table: bool,
    record: Span,
}

/// The fields of a request's records, by the last word of their names.
#[derive(Default)]
pub struct Switches(FxHashMap<String, Vec<Switch>>);

impl Switches {
    /// Collects the fields of every JSON object and table row.
    pub fn new(documents: &[Document<'_>]) -> Self {
        let mut switches = Self::default();
        for (index, document) in documents.iter().enumerate() {
            let records = &document.structure().records;
            let prefixes = shared_prefixes(records);
            for record in records.iter().filter(|record| matches!(record.kind, RecordKind::Object | RecordKind::Row)) {
                switches.add_record(index, document.text(), record, &prefixes);
            }
        }
        switches
    }

    fn add_record(&mut self, document: usize, text: &str, record: &Record, prefixes: &[String]) {
        let fields: Vec<_> = record.cells.iter().filter_map(|cell| Some((cell, state(cell, text)?))).collect();
        let mut add = |label: &str, span, state, is_group| {
            let stems = name_stems(label, prefixes);
            let subject = record.subject.as_deref().map(content_stems).unwrap_or_default();
            if let Some(head) = stems.last().cloned() {
                let switch = Switch {
                    document,
                    span,
                    label: label.to_owned(),
                    state,
                    stems,
                    subject,
                    is_group,
                    is_in_table: record.kind == RecordKind::Row,
                    record: record.span,
                };
                self.0.entry(head).or_default().push(switch);
            }
        };
        fields.iter().for_each(|(cell, state)| add(&cell.label, cell.span, *state, false));
        if let Some((cell, _)) = fields.iter().find(|(_, state)| *state == Some(true))
            && fields.len() == record.cells.len()
        {
            add(record.context.rsplit(' ').next().unwrap_or_default(), cell.span, Some(true), true);
        }
    }

    /// Whether any field's name ends in a word with this stem.
    pub fn knows(&self, stem: &str) -> bool {
        self.0.contains_key(stem)
    }

    /// The first field that the claim names.
    pub fn first_named(&self, claim: &Claim, scope: Scope<'_>) -> Option<&Switch> {
        (0..claim.words.len()).find_map(|at| self.named_at(claim, at, scope).first().copied())
    }

    /// The field that the claim gets most wrong with the word that names it, and how many fields it gets right.
    pub fn compare(
        &self,
        claim: &Claim,
        documents: &[Document<'_>],
        scope: Scope<'_>,
    ) -> (Option<(Mismatch, &Switch, Span)>, usize) {
        let all: Vec<Vec<&Switch>> = (0..claim.words.len()).map(|at| self.named_at(claim, at, scope)).collect();
        let sentence = std::cell::LazyCell::new(|| Sentence::whole(&claim.text));
        let admits_ignorance = claim.words.iter().any(|word| IGNORANCE.contains(&word.term));
        // "No valet parking" denies one field of a group, not the group.
        let names_member =
            |group: &Switch| all.iter().flatten().any(|other| !other.is_group && other.record == group.record);
        let (mut worst, mut agreed): (Option<(Mismatch, &Switch, Span)>, _) = (None, 0);
        for (at, named) in all.iter().enumerate().filter(|(_, named)| !named.is_empty()) {
            let is_off = claim.words[at + 1..]
                .iter()
                .find(|word| !english::is_auxiliary(&word.term) && word.term != "turned")
                .is_some_and(|word| OFF.contains(&word.term) && word.span != claim.words[at + 1].span);
            let is_denied =
                is_off != sentence.positions(claim.words[at].span).is_some_and(|name| sentence.denial(name).is_some());
            if named.iter().any(|switch| switch.state == Some(!is_denied)) {
                agreed += 1;
                continue;
            }
            let is_meant = |switch: &&&Switch| {
                let is_another_row = switch.is_in_table && !switch.subject.iter().all(|stem| claim.has_stem(stem));
                !is_another_row && (!switch.is_group || !names_member(switch))
            };
            for &switch in named.iter().filter(is_meant) {
                // What a field leaves empty, the text beside it may still say.
                let is_told = !is_denied
                    && switch.stems.iter().all(|stem| !documents[switch.document].passages_with(stem).is_empty());
                let mismatch = match switch.state {
                    Some(_) => Mismatch::Opposite,
                    None if admits_ignorance || is_told => continue,
                    None => Mismatch::Empty,
                };
                if worst.is_none_or(|(so_far, ..)| mismatch > so_far) {
                    worst = Some((mismatch, switch, claim.words[at].span));
                }
            }
        }
        (worst, agreed)
    }

    /// The fields whose name ends at a word of the claim. Where the claim names their record, only that record's.
    fn named_at(&self, claim: &Claim, at: usize, scope: Scope<'_>) -> Vec<&Switch> {
        let word = &claim.words[at];
        let previous = at.checked_sub(1).map(|before| &claim.words[before]);
        let is_in_name = word.is_name && previous.is_some_and(|previous| previous.is_name);
        let is_idiom = claim.words.get(at + 1).is_some_and(|next| next.term == "of")
            || claim.values.iter().any(|value| value.span.overlaps(word.span));
        let joined = previous.map(|previous| english::stem(&format!("{}{}", previous.term, word.term)));
        let by_word = self.0.get(word.stem()).filter(|_| !is_in_name && !is_idiom);
        let namesakes = by_word.or_else(|| self.0.get(&joined?)).into_iter().flatten().take(MOST_NAMESAKES);
        let is_named = |switch: &&Switch| switch.stems.iter().rev().skip(1).all(|stem| claim.has_stem(stem));
        let mut named: Vec<_> = namesakes.filter(is_named).filter(|switch| scope(switch.document)).collect();
        let is_subject =
            |switch: &&Switch| !switch.subject.is_empty() && switch.subject.iter().all(|stem| claim.has_stem(stem));
        if named.iter().any(is_subject) {
            named.retain(is_subject);
        }
        named
    }
}

/// On, off or unknown, if the cell is a switch at all.
fn state(cell: &Cell, text: &str) -> Option<Option<bool>> {
    let is_empty_list = cell.span.of(text).starts_with('[');
    if cell.kind == CellKind::Blank { Some(is_empty_list.then_some(false)) } else { truth(&cell.text).map(Some) }
}

/// Words that open several different keys, as "user" does `userName` and `userActive`. Prose leaves them out.
fn shared_prefixes(records: &[Record]) -> Vec<String> {
    let labels = records
        .iter()
        .flat_map(|record| record.cells.iter().map(|cell| &*cell.label).chain(record.context.rsplit(' ').next()));
    let mut labels: Vec<&str> = labels.collect();
    labels.sort_unstable();
    labels.dedup();
    let compound = labels.into_iter().map(key_words).filter(|words| words.len() > 1);
    let mut firsts: Vec<String> = compound.map(|mut words| words.swap_remove(0)).collect();
    firsts.sort_unstable();
    firsts.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0].clone()).collect()
}

fn name_stems(label: &str, prefixes: &[String]) -> Vec<String> {
    let mut words = key_words(label);
    if words.len() > 1 && prefixes.binary_search(&words[0]).is_ok() {
        words.remove(0);
    }
    // A short last part belongs to the one before it: "WiFi", "TakeOut".
    if let [.., first, last] = &mut words[..]
        && last.len() <= 3
        && first.len() <= 4
        && !english::is_stop_word(first)
    {
        first.push_str(&std::mem::take(last));
    }
    let telling =
        words.iter().filter(|word| !word.is_empty() && !english::is_stop_word(word) && !PREDICATES.contains(word));
    telling.map(|word| english::stem(word)).collect()
}
