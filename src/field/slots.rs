//! Every labelled value of a document, indexed by what its label means.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::concepts::Concepts;
use super::key::Key;
use crate::base::Span;
use crate::document::layout::{Cell, CellKind, Record, RecordKind, labels};
use crate::document::{Document, spelling};
use crate::text::{english, opening_truth};
use crate::value::{self, Kind, Locale};

/// Only this many of the slots that share a word with a key are tried: more cannot be told apart anyway.
const MAX_CANDIDATES_PER_CONCEPT: usize = 200;
const LONG_LIST: usize = 40;
/// Of a record with more bytes than this, only the value is shown.
const LONGEST_SHOWN: usize = 600;
/// Stands in the index for every yes-or-no slot, as questions share few words with keys.
const ANY_QUESTION: &str = "?";

crate::word_sets!("words.txt": MAILBOXES);

/// A label and what stands under it.
#[derive(Clone, Default)]
pub struct Slot<'d> {
    /// The label as written.
    pub name: Rc<str>,
    /// What the label means.
    pub label: Rc<Concepts>,
    /// What the labels and heading above it mean.
    pub context: Rc<Concepts>,
    /// What its row is called, in a table or array of several.
    pub row: Option<Rc<Concepts>>,
    /// Its lines, list items or options: at least one.
    pub cells: Cow<'d, [Cell]>,
    /// The text to show for it.
    pub span: Span,
    /// The role of the party named just before it, in the same run of fields.
    pub neighbour: Option<Rc<str>>,
    /// It stands among the lines that say who the document is from.
    pub is_in_letterhead: bool,
    /// Its label is a term that a contract defines.
    pub is_defined_term: bool,
    holds_date: OnceCell<bool>,
    /// For a long list, the index of the cell with each spelling.
    by_spelling: OnceCell<FxHashMap<String, usize>>,
}

impl Slot<'_> {
    /// Whether its value is or opens with a date.
    pub fn holds_date(&self) -> bool {
        let is_date = |mention: &value::Mention| mention.kind() == Kind::Date && mention.number().is_none();
        let opens_with_date = || value::read(&self.cells[0].text, &Locale::default()).iter().take(2).any(is_date);
        *self.holds_date.get_or_init(opens_with_date)
    }

    /// The cells to compare `words` with. Of a long list, that is the one that spells them, or else its opening.
    pub fn cells_for(&self, words: &str) -> &[Cell] {
        if self.cells.len() <= LONG_LIST {
            return &self.cells;
        }
        let index =
            self.by_spelling.get_or_init(|| self.cells.iter().map(|cell| spelling(&cell.text)).zip(0..).collect());
        index.get(&spelling(words)).map_or(&self.cells[..LONG_LIST], |&at| &self.cells[at..=at])
    }

    /// The text to show for some of its cells. Lines are shown apart, as another column may run between them.
    pub fn spans_for(&self, cells: &[Cell]) -> Vec<Span> {
        let has_lines = cells.len() > 1 && cells[0].kind == CellKind::Text;
        let is_apart = has_lines || self.span.len() > LONGEST_SHOWN;
        if is_apart { cells.iter().map(|cell| cell.span).collect() } else { vec![self.span] }
    }

    /// Whether it answers a question with yes or no.
    pub fn is_yes_or_no(&self) -> bool {
        opening_truth(&self.cells[0].text).is_some()
    }

    /// Whether it holds an email address, as "From" and "To" do in an email.
    pub fn is_mail_header(&self) -> bool {
        self.cells.len() == 1 && self.cells[0].text.contains('@')
    }

    /// Whether it asserts nothing.
    pub fn is_blank(&self) -> bool {
        !self.cells.iter().any(Cell::is_asserted)
    }
}

/// The slots of one document.
#[derive(Default)]
pub struct Slots<'d> {
    all: Vec<Slot<'d>>,
    /// For each record, where its slots are in `all`.
    of_record: Vec<Range<usize>>,
    postings: FxHashMap<String, Vec<usize>>,
    meanings: FxHashMap<String, Rc<Concepts>>,
}

impl<'d> Slots<'d> {
    /// Indexes a document's records.
    pub fn new(document: &'d Document<'d>) -> Self {
        let structure = document.structure();
        let mut group_sizes: FxHashMap<usize, usize> = FxHashMap::default();
        structure.records.iter().for_each(|record| *group_sizes.entry(record.group).or_default() += 1);
        let letterhead_end = structure.letterhead.last().map_or(0, |cell| cell.span.end);
        let is_by_letterhead = |record: &Record| {
            let gap = document.text().get(letterhead_end..record.span.start);
            gap.is_none_or(|gap| gap.len() < 80 && !gap.contains("\n\n"))
        };
        let mut slots = Self::default();
        let mut party: Option<(usize, Rc<str>)> = None;
        for record in &structure.records {
            let is_row = matches!(record.kind, RecordKind::Row | RecordKind::Object) && group_sizes[&record.group] > 1;
            let blank = Slot {
                context: slots.context(document, record),
                row: is_row.then(|| slots.meaning(record.subject.as_deref().unwrap_or_default())),
                span: record.span,
                neighbour: party.as_ref().filter(|(group, _)| *group == record.group).map(|(_, role)| Rc::clone(role)),
                is_in_letterhead: letterhead_end > 0 && is_by_letterhead(record),
                is_defined_term: record.kind == RecordKind::Definition,
                ..Slot::default()
            };
            let first = slots.all.len();
            slots.add_record(document.text(), record, &blank);
            slots.of_record.push(first..slots.all.len());
            if let Some(role) = slots.all.get(first).and_then(|slot| slot.label.role()) {
                party = Some((record.group, role.into()));
            }
        }
        slots.add_mail_parties();
        slots
    }

    /// In an email to or from a mailbox such as `support@`, that side is the vendor and the other the customer.
    fn add_mail_parties(&mut self) {
        let first = |role| Some(&self.all[*self.postings.get(&english::stem(role))?.first()?]);
        let header = |role| first(role).filter(|slot| slot.is_mail_header());
        let is_business = |slot: &Slot| {
            let before_at = slot.cells[0].text.split('@').next().unwrap_or_default();
            before_at.rsplit([' ', '<']).next().is_some_and(|user| MAILBOXES.contains(user))
        };
        let (Some(from), Some(to)) = (header("sender"), header("recipient")) else { return };
        if is_business(from) != is_business(to) && first("customer").is_none() {
            let [vendor, customer] = if is_business(from) { [from, to] } else { [to, from] }.map(Slot::clone);
            self.add("Customer", customer);
            if !self.postings.contains_key("vendor") {
                self.add("Vendor", vendor);
            }
        }
    }

    /// The slots of a record.
    pub fn of_record(&self, record: usize) -> &[Slot<'d>] {
        &self.all[self.of_record[record].clone()]
    }

    /// The slots whose labels share a word with the key, in order.
    pub fn candidates(&self, key: &Key) -> impl Iterator<Item = &Slot<'d>> {
        let initials = Concepts::of(&key.initials().unwrap_or_default());
        let own = key.wordings.iter().map(|wording| &wording.concepts);
        let concepts = own.chain([&key.above, &initials]).flat_map(Concepts::iter).chain([ANY_QUESTION]);
        let lists = concepts.filter_map(|concept| self.postings.get(concept));
        let mut indices: Vec<usize> =
            lists.flat_map(|list| list.iter().take(MAX_CANDIDATES_PER_CONCEPT)).copied().collect();
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| &self.all[index])
    }

    fn meaning(&mut self, label: &str) -> Rc<Concepts> {
        if let Some(known) = self.meanings.get(label) {
            return Rc::clone(known);
        }
        Rc::clone(self.meanings.entry(label.to_owned()).or_insert(Rc::new(Concepts::of(label))))
    }

    /// A heading lends a role only if it is nothing but that role: "Customer complaint" does not.
    fn context(&mut self, document: &Document, record: &Record) -> Rc<Concepts> {
        let own = self.meaning(&record.context);
        let Some(heading) = document.structure().headings_at(record.span.start).next() else { return own };
        let lends_role = labels::is_party(&heading.text) && labels::is_particular(&record.cells[0].label);
        let lent = self.meaning(&heading.text);
        let role = lent.role().filter(|_| !lends_role);
        Rc::new(lent.keeping(|concept| Some(concept) != role).with(&own))
    }

    fn add_record(&mut self, text: &str, record: &'d Record, blank: &Slot<'d>) {
        let is_one_value =
            |a: &Cell, b: &Cell| a.label == b.label && (!a.label.is_empty() || record.kind != RecordKind::Row);
        for cells in record.cells.chunk_by(is_one_value) {
            let value = cells[0].span.join(cells[cells.len() - 1].span);
            let span = if record.kind == RecordKind::Object { value } else { record.span };
            let items = listed(text, cells);
            for (name, cell) in items.iter().filter_map(shorthand) {
                self.add(name, Slot { span: cell.span, cells: Cow::Owned(vec![cell]), ..blank.clone() });
            }
            let own = if items.len() > LONG_LIST { Cow::Owned(items) } else { Cow::Borrowed(cells) };
            self.add(&cells[0].label, Slot { cells: own, span, ..blank.clone() });
            if let Some(rate) = rate_in(&cells[0].label) {
                let rate = Cow::Owned(vec![Cell { text: rate.to_owned(), span, ..cells[0].clone() }]);
                self.add(&format!("{} rate", cells[0].label), Slot { cells: rate, span, ..blank.clone() });
            }
        }
        let is_option = |cell: &&Cell| record.kind == RecordKind::Choice && opening_truth(&cell.text).is_none();
        for option in record.cells.iter().filter(is_option) {
            let text = if option.kind == CellKind::Ticked { "ticked" } else { "unticked" }.to_owned();
            let cells = Cow::Owned(vec![Cell { text, kind: CellKind::Text, ..option.clone() }]);
            let context = self.meaning(&option.label);
            self.add(&option.text, Slot { cells, context, ..blank.clone() });
        }
    }

    fn add(&mut self, name: &str, slot: Slot<'d>) {
        let slot = Slot { name: name.into(), label: self.meaning(name), ..slot };
        let is_question = slot.row.is_none() && (name.ends_with('?') || slot.is_yes_or_no());
        // A row of many is found by its name, which the key must hold.
        for concept in slot.row.as_ref().unwrap_or(&slot.label).iter().chain(is_question.then_some(ANY_QUESTION)) {
            self.postings.entry(concept.to_owned()).or_default().push(self.all.len());
        }
        self.all.push(slot);
    }
}

/// The items of a value that is a list of figures on one line, each as a cell.
fn listed(text: &str, cells: &[Cell]) -> Vec<Cell> {
    const LONGEST_ITEM: usize = 24;
    let [cell] = cells else { return Vec::new() };
    let items = || cell.span.of(text).split(", ").map(str::trim);
    let is_list =
        items().nth(1).is_some() && items().all(|item| item.len() <= LONGEST_ITEM && item.contains(char::is_numeric));
    let item = |item: &str| Cell { span: Span::within(text, item), text: item.to_owned(), ..cell.clone() };
    if is_list { items().map(item).collect() } else { Vec::new() }
}

/// The label and the value of an item such as "HR 104".
fn shorthand(item: &Cell) -> Option<(&str, Cell)> {
    let (name, value) = item.text.split_once(' ')?;
    let is_shorthand =
        name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_uppercase()) && value.starts_with(char::is_numeric);
    is_shorthand.then(|| (name, Cell { text: value.to_owned(), ..item.clone() }))
}

/// The "20%" of "VAT (20%)".
fn rate_in(label: &str) -> Option<&str> {
    label.split([' ', '(', ')', '@']).find(|word| word.ends_with('%') && word.starts_with(char::is_numeric))
}
