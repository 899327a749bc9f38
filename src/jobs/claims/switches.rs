//! Fields that are true, false or null, and what a claim says of them. Null is not false, and not true either.

use rustc_hash::FxHashMap;

use super::{Claim, Grounds, Scope, Scoped};
use crate::base::{FaultCode, Span};
use crate::document::layout::{Cell, CellKind, Record, RecordKind};
use crate::document::{Document, content_stems};
use crate::text::{Word, english, key_words, truth};

/// How many fields with one name are compared with a claim.
const MOST_NAMESAKES: usize = 200;

crate::word_sets!("words.txt": IGNORANCE, OFF, PREDICATES);

/// One field.
pub struct Switch<'a> {
    /// The index of its document.
    pub document: usize,
    /// Its value in the original.
    pub span: Span,
    record: &'a Record,
    label: &'a str,
    /// Yes, no or nothing.
    state: Option<bool>,
    stems: Vec<String>,
    subject: Vec<String>,
    /// It stands for a whole object, and is on if any of that object's fields is.
    is_group: bool,
}

/// A field that a claim gets wrong: it says the opposite, or affirms or denies what the record leaves empty.
pub struct Misreading<'a> {
    pub switch: &'a Switch<'a>,
    /// The claim's word for the field.
    name: Span,
}

impl Misreading<'_> {
    /// What that holds against the claim.
    pub fn grounds(&self, claim: &Claim) -> Grounds {
        let Switch { label, state, .. } = self.switch;
        let (fault, code) = match state {
            Some(_) => ("says the opposite", FaultCode::ValueMismatch),
            None => ("has no value, which is neither yes nor no", FaultCode::NotStated),
        };
        let actual = state.map(|is_on| is_on.to_string());
        claim.blame(code, self.name, actual.as_deref()).because(format!("the field \"{label}\" {fault}"))
    }
}

/// The fields of a request's records, by the last word of their names.
pub struct Switches<'a>(FxHashMap<String, Vec<Switch<'a>>>);

impl<'a> Switches<'a> {
    /// Collects the fields of every JSON object and table row.
    pub fn new(documents: &'a [Document<'_>]) -> Self {
        let mut switches: FxHashMap<String, Vec<Switch>> = FxHashMap::default();
        for (document, source) in documents.iter().enumerate() {
            let records = &source.structure().records;
            let prefixes = std::cell::LazyCell::new(|| shared_prefixes(records));
            for record in records.iter().filter(|record| matches!(record.kind, RecordKind::Object | RecordKind::Row)) {
                let field = |cell: &'a Cell| Some((&*cell.label, cell.span, state(cell, source.text())?, false));
                let fields: Vec<_> = record.cells.iter().filter_map(field).collect();
                let on =
                    fields.iter().find(|(_, _, state, _)| *state == Some(true) && fields.len() == record.cells.len());
                let group = on.map(|&(_, span, state, _)| (innermost_key(record), span, state, true));
                for (label, span, state, is_group) in fields.into_iter().chain(group) {
                    let stems = name_stems(label, &prefixes);
                    let subject = record.subject.as_deref().map(content_stems).unwrap_or_default();
                    let Some(head) = stems.last().cloned() else { continue };
                    let switch = Switch { document, span, record, label, state, stems, subject, is_group };
                    switches.entry(head).or_default().push(switch);
                }
            }
        }
        Self(switches)
    }

    /// Whether any field's name ends in a word with this stem.
    pub fn knows(&self, stem: &str) -> bool {
        self.0.contains_key(stem)
    }

    /// The first field that the claim names.
    pub fn first_named(&self, claim: &Claim, scope: Scope<'_>) -> Option<&Switch<'a>> {
        (0..claim.words.len()).find_map(|at| self.named_at(claim, at, scope).first().copied())
    }

    /// The field that the claim gets most wrong, and whether it gets any right.
    pub fn compare(&'a self, claim: &Claim, sources: Scoped<'_>) -> (Option<Misreading<'a>>, bool) {
        let words = if self.0.is_empty() { &[] } else { &claim.words[..] };
        let all: Vec<_> = (0..words.len()).map(|at| self.named_at(claim, at, sources.admits)).collect();
        let (mut wrong, mut is_any_right) = (Vec::new(), false);
        for (at, named) in all.iter().enumerate().filter(|(_, named)| !named.is_empty()) {
            let is_link = |word: &&Word| english::is_auxiliary(&word.term) || word.term == "turned";
            let links = words[at + 1..].iter().take_while(is_link).count();
            let is_off = links > 0 && words.get(at + 1 + links).is_some_and(|word| OFF.contains(&word.term));
            let (name, sentence) = (words[at].span, claim.sentence());
            let is_denied = is_off != sentence.positions(name).is_some_and(|name| sentence.denial(name).is_some());
            if named.iter().any(|switch| switch.state == Some(!is_denied)) {
                is_any_right = true;
                continue;
            }
            for &switch @ Switch { record, .. } in named {
                let is_another_row =
                    record.kind == RecordKind::Row && !switch.subject.iter().all(|stem| claim.has_stem(stem));
                // "No valet parking" denies one field of a group, not the group.
                let names_member =
                    || all.iter().flatten().any(|other| !other.is_group && other.record.span == record.span);
                // What a field leaves empty, the text beside it may still say.
                let is_in_text = |stem: &String| !sources.documents[switch.document].passages_with(stem).is_empty();
                let is_open = || claim.has_any(&IGNORANCE) || !is_denied && switch.stems.iter().all(is_in_text);
                if !(is_another_row || switch.is_group && names_member() || switch.state.is_none() && is_open()) {
                    wrong.push(Misreading { switch, name });
                }
            }
        }
        (wrong.into_iter().min_by_key(|misreading| misreading.switch.state.is_none()), is_any_right)
    }

    /// The fields whose name ends at a word of the claim. Where the claim names their record, only that record's.
    fn named_at(&self, claim: &Claim, at: usize, scope: Scope<'_>) -> Vec<&Switch<'a>> {
        let word = &claim.words[at];
        let previous = at.checked_sub(1).map(|before| &claim.words[before]);
        let is_in_name = word.is_name && previous.is_some_and(|previous| previous.is_name);
        let is_idiom = claim.words.get(at + 1).is_some_and(|next| next.term == "of")
            || claim.values().iter().any(|value| value.span.overlaps(word.span));
        let joined = previous.map(|previous| english::stem(&format!("{}{}", previous.term, word.term)));
        let by_word = self.0.get(word.stem()).filter(|_| !is_in_name && !is_idiom);
        let namesakes = by_word.or_else(|| self.0.get(&joined?)).into_iter().flatten().take(MOST_NAMESAKES);
        let is_named = |switch: &&Switch| switch.stems.iter().rev().skip(1).all(|stem| claim.has_stem(stem));
        let mut named: Vec<_> = namesakes.filter(is_named).filter(|switch| scope(switch.document)).collect();
        let is_subject = |switch: &&Switch| claim.names(&switch.subject);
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

fn innermost_key(record: &Record) -> &str {
    record.context.rsplit(' ').next().unwrap_or_default()
}

/// Words that open several different keys, as "user" does `userName` and `userActive`. Prose leaves them out.
fn shared_prefixes(records: &[Record]) -> Vec<String> {
    let labels = records.iter().flat_map(|own| own.cells.iter().map(|cell| &*cell.label).chain([innermost_key(own)]));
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
