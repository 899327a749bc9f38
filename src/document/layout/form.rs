//! Fields of a form: which label each value belongs to, across lines and in columns set side by side.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::lines::{Line, Reader, Segment};
use super::pairs::{self, Pair};
use super::{Cell, Record, RecordKind, choices, inline, labels};
use crate::base::Span;

const MAX_BLOCKS: usize = 8;
const MAX_OWNERS: usize = 6;
/// An address has no more lines than this.
const MAX_ADDRESS_LINES: usize = 7;
/// A line this long that stops in mid-sentence was wrapped.
const WRAPPED_LINE_BYTES: usize = 50;

/// What the lines read so far leave open.
#[derive(Default)]
pub(super) struct Form {
    blocks: Vec<Block>,
    group: Option<usize>,
    labels_in_group: FxHashSet<Rc<str>>,
    /// The line before, if it was not part of any record.
    loose_line: Option<Span>,
}

/// The latest label in one column of the page.
struct Block {
    label: Rc<str>,
    label_start: usize,
    /// From the label to the start of its value.
    columns: Span,
    /// The label stood alone on its line.
    is_open: bool,
    has_colon: bool,
    record: Option<usize>,
    owners: Vec<Owner>,
}

/// A label that the fields below it belong to.
struct Owner {
    label: Rc<str>,
    column: usize,
    /// It had no value of its own, so it heads whatever follows.
    heads_section: bool,
}

impl Form {
    /// A blank line ends everything but a label that still has no value.
    pub fn pause(&mut self) {
        self.blocks.retain(|block| block.record.is_none());
        self.group = None;
        self.loose_line = None;
    }

    /// Ends every block, and returns the label that was still waiting for a value, as a caption for what follows.
    pub fn close(&mut self) -> Rc<str> {
        self.pause();
        self.blocks.drain(..).next().map(|block| block.label).unwrap_or_default()
    }

    /// Whether no label is open.
    pub fn is_idle(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Notes a line of prose.
    pub fn pass(&mut self, line: Span) {
        (self.group, self.loose_line) = (None, Some(line));
    }

    /// Whether the next short line would be a label's value.
    pub fn awaits_value(&self) -> bool {
        self.blocks.iter().any(|block| block.is_open && (block.record.is_none() || labels::is_address(&block.label)))
    }

    fn block_over(&self, columns: Span) -> Option<usize> {
        let over = self.blocks.iter().enumerate().filter(|(_, block)| block.columns.overlaps(columns));
        over.min_by_key(|(_, block)| block.columns.start.abs_diff(columns.start)).map(|(index, _)| index)
    }
}

impl Block {
    fn takes(&self, lines: usize, columns: Span) -> bool {
        let is_indented = columns.start > self.columns.start;
        let is_list = self.is_open && (lines == 0 || self.has_colon);
        is_indented || is_list || (lines < MAX_ADDRESS_LINES && labels::is_address(&self.label))
    }

    /// The owners of a field that takes this block's place.
    fn into_owners(self, label: &str, column: usize) -> Vec<Owner> {
        let mut owners = self.owners;
        let heads_section = self.record.is_none();
        let is_empty_field =
            column <= self.columns.start && labels::is_known(&self.label) && !self.label.ends_with('s');
        if owners.len() < MAX_OWNERS && (labels::is_party(&self.label) || (heads_section && !is_empty_field)) {
            owners.push(Owner { label: self.label, column: self.columns.start, heads_section });
        }
        let is_outdented = column < self.columns.start;
        let owns = |owner: &Owner| {
            let is_level = column == owner.column && !is_outdented && !labels::is_party(label);
            (owner.heads_section && (column > owner.column || is_level))
                || (!owner.heads_section && !labels::is_party(label) && labels::is_particular(label))
        };
        while owners.pop_if(|owner| !owns(owner)).is_some() {}
        owners
    }

    fn context(&self) -> Rc<str> {
        self.owners.iter().map(|owner| &*owner.label).collect::<Vec<_>>().join(" ").into()
    }
}

impl Reader<'_> {
    /// Reads the fields, tick boxes and continued values on one line.
    pub(super) fn read_form_line(&mut self, line: Line, segments: &[Segment]) {
        let previous = self.form.loose_line.take();
        let records = self.found.records.len();
        if line.is_short() && self.read_choices(line, previous) {
            return;
        }
        if let Some(value) = line.span.of(self.text).strip_prefix(':') {
            return self.read_after_colon(Span::within(self.text, value).trim(self.text), previous);
        }
        if !self.continues_sentence(previous, line) {
            let mut index = 0;
            while index < segments.len() {
                index += self.read_segment(segments, index);
            }
        }
        if self.found.records.len() == records && self.form.blocks.is_empty() {
            self.form.group = None;
        }
        if self.found.records[records..].iter().all(Record::is_prose) {
            self.form.loose_line = Some(line.span);
        }
    }

    /// With one box to a line, a label's colon opens the line after it, alone or with the value.
    fn read_after_colon(&mut self, value: Span, previous: Option<Span>) {
        let is_awaited = self.form.blocks.last().is_some_and(|block| block.record.is_none());
        match previous.filter(|label| !is_awaited && labels::could_label(label.of(self.text))) {
            Some(label) => self.add_pair(&Pair::new(self.text, label, value), Span::new(0, label.len()), true),
            None if is_awaited && !value.is_empty() => {
                self.add_value(self.form.blocks.len() - 1, value);
                self.form.blocks.pop();
            }
            None => {}
        }
    }

    /// Takes a heading as the label of what follows it.
    pub(super) fn open_label(&mut self, span: Span, words: &str) {
        let pair = Pair { label: words.to_owned(), label_start: span.start, value: Span::new(span.end, span.end) };
        self.add_pair(&pair, Span::new(0, span.len()), false);
    }

    /// "Star Trek: Voyager" alone on a line is a title as likely as a field, so it is also left to be read as prose.
    pub(super) fn demote_lone_fields(&mut self) {
        for group in self.found.records.chunk_by_mut(|a, b| a.group == b.group) {
            if let [Record { kind: kind @ RecordKind::Field, cells, .. }] = group
                && let [cell] = cells.as_slice()
                && !labels::has_label_word(&cell.label)
                && !cell.text.starts_with(|c: char| !c.is_alphabetic())
            {
                *kind = RecordKind::Paragraph;
            }
        }
    }

    fn continues_sentence(&self, previous: Option<Span>, line: Line) -> bool {
        let long =
            previous.filter(|previous| previous.len() >= WRAPPED_LINE_BYTES).map_or("", |long| long.of(self.text));
        let is_unfinished = long.ends_with(|c: char| c.is_lowercase() || matches!(c, ',' | '-'));
        is_unfinished && line.span.of(self.text).starts_with(char::is_lowercase)
    }

    /// Reads the segment at `index`, and returns how many segments that used.
    fn read_segment(&mut self, segments: &[Segment], index: usize) -> usize {
        let (text, segment) = (self.text, segments[index]);
        let value = segments.get(index + 1).filter(|next| !is_labelled(text, next.span));
        let mut pairs = pairs::with_colons(text, segment.span);
        let has_colon = !pairs.is_empty();
        if !has_colon {
            pairs.extend(self.colonless_pair(segments, index, value.is_some()));
        }
        let Some(last) = pairs.last_mut() else {
            self.continue_value(segments, index);
            return 1;
        };
        let value = value.filter(|_| last.value.is_empty());
        if let Some(value) = value {
            last.value = value.span;
        }
        for pair in &pairs {
            let start = segment.columns.start + (pair.label_start - segment.span.start);
            let value_column = value.map_or(start + (pair.value.start - pair.label_start), |value| value.columns.start);
            self.add_pair(pair, Span::new(start, value_column.max(start) + 1), has_colon);
        }
        1 + usize::from(value.is_some())
    }

    fn colonless_pair(&self, segments: &[Segment], index: usize, has_value: bool) -> Option<Pair> {
        let segment = segments[index];
        let words = segment.span.of(self.text);
        let block = self.form.block_over(segment.columns).map(|block| &self.form.blocks[block]);
        let is_awaited = block.is_some_and(|block| block.has_colon && block.record.is_none() && !has_value);
        if labels::could_label(words) && !is_awaited {
            let can_stand_alone = !words.contains(char::is_numeric) && words.starts_with(|c: char| !c.is_lowercase());
            let is_column = index == 0 && has_value && are_columns(self.text, segments);
            if (labels::is_known(words) && (has_value || can_stand_alone)) || (is_column && !self.form.awaits_value()) {
                return Some(Pair::new(self.text, segment.span, Span::new(segment.span.end, segment.span.end)));
            }
        }
        pairs::without_colon(self.text, segment.span)
    }

    fn add_pair(&mut self, pair: &Pair, columns: Span, has_colon: bool) {
        let replaced = self.form.block_over(columns).map(|index| self.form.blocks.remove(index));
        let owners = replaced.map(|block| block.into_owners(&pair.label, columns.start)).unwrap_or_default();
        let is_open = pair.value.is_empty();
        let label = pair.label.as_str().into();
        if self.form.blocks.len() == MAX_BLOCKS {
            self.form.blocks.remove(0);
        }
        let block = Block { label, label_start: pair.label_start, columns, is_open, has_colon, record: None, owners };
        self.form.blocks.push(block);
        if !is_open {
            self.add_value(self.form.blocks.len() - 1, pair.value);
        }
    }

    fn continue_value(&mut self, segments: &[Segment], index: usize) {
        let segment = segments[index];
        let blocks = &self.form.blocks;
        let is_abreast =
            segments.len() > 1 && segments.len() == blocks.len() && blocks.iter().all(|block| block.is_open);
        let nth_from_left = || {
            let rank = |block: &Block| blocks.iter().filter(|other| other.columns.start < block.columns.start).count();
            blocks.iter().position(|block| rank(block) == index)
        };
        let over = if is_abreast { nth_from_left() } else { self.form.block_over(segment.columns) };
        let Some(over) = over else { return };
        let lines = blocks[over].record.map_or(0, |record| self.found.records[record].cells.len());
        let is_prose = labels::is_running_text(segment.span.of(self.text));
        if blocks[over].takes(lines, segment.columns) && (!is_prose || (lines == 0 && blocks[over].has_colon)) {
            self.add_value(over, segment.span);
        } else if is_prose {
            self.form.blocks.clear();
        } else {
            self.form.blocks.remove(over);
        }
    }

    fn add_value(&mut self, block: usize, span: Span) {
        let words = inline::plain(span.of(self.text));
        let kind = if labels::is_running_text(&words) { RecordKind::Paragraph } else { RecordKind::Field };
        let cell = Cell::new(&self.form.blocks[block].label, span, words);
        self.add_cells(block, kind, span, vec![cell]);
        if kind == RecordKind::Paragraph {
            self.form.blocks.remove(block);
        }
    }

    fn add_cells(&mut self, block: usize, kind: RecordKind, span: Span, cells: Vec<Cell>) {
        if let Some(record) = self.form.blocks[block].record {
            let record = &mut self.found.records[record];
            record.span = record.span.join(span);
            record.cells.extend(cells);
            return;
        }
        let group = self.group_for(Rc::clone(&self.form.blocks[block].label));
        let block = &mut self.form.blocks[block];
        block.record = Some(self.found.records.len());
        let record = Record::new(kind, Span::new(block.label_start, span.end), group, cells);
        self.found.records.push(Record { context: block.context(), ..record });
    }

    fn group_for(&mut self, label: Rc<str>) -> usize {
        let group = self.form.group.filter(|_| !self.form.labels_in_group.contains(&label)).unwrap_or_else(|| {
            self.form.labels_in_group = FxHashSet::default();
            self.new_group()
        });
        self.form.labels_in_group.insert(label);
        *self.form.group.insert(group)
    }

    fn read_choices(&mut self, line: Line, previous: Option<Span>) -> bool {
        let body = inline::after_marker(self.text, line.span);
        let Some((question, mut cells)) = choices::read(self.text, body) else { return false };
        let is_choice = |record: usize| self.found.records[record].kind == RecordKind::Choice;
        let is_continued =
            self.form.blocks.last().is_some_and(|block| block.is_open && block.record.is_none_or(is_choice));
        if !question.is_empty() || !is_continued {
            self.open_question(question, previous, body);
        }
        let block = self.form.blocks.len() - 1;
        for cell in &mut cells {
            cell.label = Rc::clone(&self.form.blocks[block].label);
        }
        self.add_cells(block, RecordKind::Choice, body, cells);
        true
    }

    /// Opens the block for tick boxes, under the question on their line or the line before.
    fn open_question(&mut self, question: Span, previous: Option<Span>, body: Span) {
        let asks = |line: &Span| line.of(self.text).ends_with(['?', ':']) || labels::could_label(line.of(self.text));
        let earlier = previous.filter(|line| question.is_empty() && line.len() <= 2 * WRAPPED_LINE_BYTES).filter(asks);
        let label = earlier.map_or(question, |line| inline::after_marker(self.text, line));
        let pair = Pair::new(self.text, label, Span::new(body.end, body.end));
        self.add_pair(&pair, Span::new(0, 1), false);
    }
}

/// Whether a line is a label and a value set apart. Text from a PDF has many doubled spaces that mean nothing.
fn are_columns(text: &str, segments: &[Segment]) -> bool {
    let [label, value] = segments else { return false };
    let gap = &text[label.span.end..value.span.start];
    let is_wide = gap != "  " && !gap.contains(['|', '·', '•']);
    let is_figure = !value.span.of(text).contains(char::is_alphabetic);
    (is_wide || is_figure) && !label.span.of(text).contains(',') && !value.span.of(text).ends_with(['.', ','])
}

/// Whether a segment brings its own label, so that it is not the value of the one before.
fn is_labelled(text: &str, span: Span) -> bool {
    let words = span.of(text);
    !pairs::with_colons(text, span).is_empty() || (labels::is_known(words) && !words.contains(char::is_numeric))
}
