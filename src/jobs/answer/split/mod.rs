//! An answer as a list of single statements.

mod blocks;
mod clauses;
mod reply;

use self::blocks::Block;
use super::citations::{self, Citation};
use crate::base::Span;
use crate::jobs::claims::{in_place_of_pronoun, subject, without_lead};
use crate::text::{SpeechAct, english, fold, scan, sentences, truth, words};

/// A list item with no more words than this, and no verb, completes the line that introduces the list.
const LONGEST_FRAGMENT: usize = 5;

crate::word_sets!("words.txt": OPEN_ENDS, PROPERTY_HEADERS);

/// One statement of an answer, or a stretch that makes none.
#[derive(Debug, Clone, Default)]
pub struct Piece {
    /// Where it stands, with its citation marks.
    pub span: Span,
    /// What it says, in words that stand alone.
    pub statement: String,
    /// If it opens with a pronoun: its own words, and the subject that was put in.
    pub pronoun: Option<(String, String)>,
    /// The ids that it cites.
    pub citations: Vec<String>,
    /// What it does instead, if by its wording it is no claim.
    pub act: Option<SpeechAct>,
}

/// The pieces of `text`, in order. `citations` are its marks, and `question` is what it replies to.
pub fn split(text: &str, citations: &[Citation], question: &str, skip_phrases: &[String]) -> Vec<Piece> {
    let skip_phrases =
        skip_phrases.iter().map(|phrase| fold(phrase.trim())).filter(|phrase| !phrase.is_empty()).collect();
    let mut splitter = Splitter { text, citations, question, skip_phrases, ..Splitter::default() };
    for block in blocks::read(text) {
        match block {
            Block::Prose(span) => splitter.take_prose(span),
            Block::Item(span) => splitter.take_item(span),
            Block::Row(cells) => splitter.take_row(&cells),
            Block::Heading(span) => splitter.set_aside(span, SpeechAct::LeadIn),
            Block::Code(span) => splitter.set_aside(span, SpeechAct::Code),
        }
    }
    splitter.close_list();
    if let [only] = &mut splitter.pieces[..] {
        only.statement = reply::completed(&only.statement, question);
    }
    splitter.pieces.append(&mut splitter.asides);
    splitter.pieces.sort_by_key(|piece| piece.span.start);
    splitter.pieces
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    citations: &'a [Citation],
    question: &'a str,
    skip_phrases: Vec<String>,
    pieces: Vec<Piece>,
    /// The pieces that are no claims.
    asides: Vec<Piece>,
    /// The latest short item of a list, and how far it is indented: it names what the items under it are about.
    parent: Option<(usize, String)>,
    /// The subjects of the latest statement that had one, and of the latest that could be a person.
    subject: Option<String>,
    person: Option<String>,
    introduction: Option<Introduction>,
}

/// A line that ends in a colon, and what has become of it.
struct Introduction {
    piece: Piece,
    is_filler: bool,
    is_used: bool,
}

impl Splitter<'_> {
    fn act(&self, statement: &str) -> Option<SpeechAct> {
        let is_listed = || self.skip_phrases.iter().any(|phrase| fold(statement).contains(phrase));
        if is_listed() { Some(SpeechAct::Listed) } else { SpeechAct::of_wording(without_lead(statement)) }
    }

    fn set_aside(&mut self, span: Span, act: SpeechAct) {
        self.asides.push(Piece { act: Some(act), ..self.piece(span) });
    }

    fn take_prose(&mut self, block: Span) {
        self.close_list();
        let first = self.pieces.len();
        for sentence in self.sentences(block) {
            let mut piece = self.piece(sentence);
            if sentence.end == block.end && piece.statement.trim_end_matches('*').ends_with([':', '：']) {
                let is_filler = self.act(&piece.statement).is_some() || presents(&piece.statement);
                piece.statement = reply::without_yes_or_no(&piece.statement).to_owned();
                self.introduction = Some(Introduction { piece: self.resolved(piece), is_filler, is_used: false });
            } else {
                self.take_sentence(sentence, false);
            }
        }
        self.share_closing_citation(first);
    }

    fn take_item(&mut self, item: Span) {
        let first = self.pieces.len();
        let mut piece = self.piece(item);
        let words = words(&piece.statement);
        let is_fragment =
            words.len() <= LONGEST_FRAGMENT && !words.iter().any(|word| english::is_auxiliary(&word.term));
        let marker = self.text[..item.start].rsplit('\n').next().unwrap_or_default();
        let indent = marker.len() - marker.trim_start().len();
        let parent = self.parent.take().filter(|(outer, _)| indent > *outer);
        let name = piece.statement.trim_end_matches([':', '*']).to_owned();
        self.parent = parent.clone().or(is_fragment.then_some((indent, name)));
        match &mut self.introduction {
            _ if piece.statement.trim_end_matches('*').ends_with(':') && is_fragment => {
                self.set_aside(item, SpeechAct::LeadIn)
            }
            _ if is_fragment && parent.is_some() => {
                piece.statement = format!("{}, {}", parent.unwrap_or_default().1, piece.statement);
                self.pieces.push(piece);
            }
            Some(introduction) if !words.is_empty() && introduction.is_completed_by(is_fragment) => {
                introduction.is_used = true;
                let lead = introduction.piece.statement.trim_end_matches([':', '：', '*']);
                piece.statement = completed(lead, &piece.statement);
                self.pieces.push(piece);
            }
            _ => {
                let is_step = marker.contains(char::is_numeric);
                self.sentences(item).into_iter().for_each(|sentence| self.take_sentence(sentence, is_step));
            }
        }
        self.share_closing_citation(first);
        if let Some(introduction) = &self.introduction {
            let uncited = self.pieces[first..].iter_mut().filter(|piece| piece.citations.is_empty());
            uncited.for_each(|piece| piece.citations.clone_from(&introduction.piece.citations));
        }
    }

    /// Each cell is a statement about the row's first.
    fn take_row(&mut self, cells: &[(Span, Span)]) {
        let row = cells.iter().map(|&(_, cell)| cell).reduce(Span::join).map(|row| self.piece(row)).unwrap_or_default();
        let read: Vec<_> =
            cells.iter().map(|&(header, cell)| (self.piece(header).statement, self.piece(cell))).collect();
        let mut read = read.into_iter();
        let Some((corner, topic)) = read.next() else { return };
        let is_transposed = corner.is_empty() && cells.len() > 2 || PROPERTY_HEADERS.contains(&fold(&corner));
        let first = self.pieces.len();
        let is_filled = |cell: &Piece| cell.statement.contains(|c: char| c.is_alphanumeric() || "✓✔✅✗✘❌".contains(c));
        for (header, cell) in read.filter(|(_, cell)| is_filled(cell)) {
            let (thing, property) =
                if is_transposed { (&header, &topic.statement) } else { (&topic.statement, &header) };
            let citations = if cell.citations.is_empty() { row.citations.clone() } else { cell.citations };
            self.pieces.push(Piece { statement: cell_statement(thing, property, &cell.statement), citations, ..cell });
        }
        if self.pieces.len() == first && self.act(&topic.statement).is_none() {
            self.pieces.push(Piece { citations: row.citations, ..topic });
        }
    }

    /// A numbered step is checked, though it is worded like advice.
    fn take_sentence(&mut self, sentence: Span, is_step: bool) {
        let first = self.pieces.len();
        for clause in clauses::split(self.text, sentence, citations::within(self.citations, sentence)) {
            let mut piece = self.piece(clause);
            let reply = self.pieces.is_empty().then(|| reply::as_statement(&piece.statement, self.question)).flatten();
            let act = self.act(&piece.statement).filter(|act| match act {
                SpeechAct::Listed => true,
                SpeechAct::Question | SpeechAct::Refusal => reply.is_none(),
                // A writer who cites a passage means to report it.
                SpeechAct::Advice | SpeechAct::Remark if !piece.citations.is_empty() => false,
                _ => reply.is_none() && !is_step,
            });
            piece.statement = reply.unwrap_or_else(|| reply::without_yes_or_no(&piece.statement).to_owned());
            let piece = if act.is_some() { piece } else { self.resolved(piece) };
            // With its subject, "It does not say" may turn out to be about a passage.
            let refusal =
                || piece.pronoun.as_ref().and(self.act(&piece.statement)).filter(|&act| act == SpeechAct::Refusal);
            match act.or_else(refusal) {
                Some(act) => self.asides.push(Piece { act: Some(act), ..piece }),
                None => self.pieces.push(piece),
            }
        }
        self.share_closing_citation(first);
    }

    /// The sentences of a block. A citation mark that was split off goes back to the sentence before it.
    fn sentences(&self, block: Span) -> Vec<Span> {
        let mut found: Vec<Span> = Vec::new();
        for mut sentence in sentences(block.of(self.text)).into_iter().map(|span| span.shift(block.start)) {
            if let Some(previous) = found.last_mut() {
                for mark in citations::within(self.citations, Span::new(sentence.start, block.end)) {
                    if mark.span.start != sentence.start {
                        break;
                    }
                    previous.end = mark.span.end;
                    sentence = Span::new(mark.span.end, sentence.end.max(mark.span.end)).trim(self.text);
                }
                sentence = Span::new(sentence.start.max(previous.end), sentence.end.max(previous.end));
            }
            found.extend(Some(sentence).filter(|sentence| !sentence.is_empty()));
        }
        found
    }

    fn piece(&self, span: Span) -> Piece {
        let marks = citations::within(self.citations, span);
        let mut seen = rustc_hash::FxHashSet::default();
        let citations = marks.iter().flat_map(|mark| &mark.ids).filter(|id| seen.insert(*id)).cloned().collect();
        let words = citations::without_citations(self.text, span, marks).replace("**", "");
        Piece { span, statement: without_step_number(words.trim()).to_owned(), pronoun: None, citations, act: None }
    }

    /// Puts the last subject in place of an opening pronoun, or else notes this statement's subject.
    fn resolved(&mut self, mut piece: Piece) -> Piece {
        let own = without_lead(&piece.statement).to_owned();
        let opening = scan(&own).find(|token| token.is_significant()).map(|token| token.term(&own)).unwrap_or_default();
        let antecedent = if matches!(&*opening, "he" | "she" | "his" | "her") { &self.person } else { &self.subject };
        if !english::is_pronoun(&opening) {
            self.subject = subject(&own).map(str::to_owned);
            self.person = self.subject.clone().filter(|subject| words(subject).iter().all(|word| word.is_content));
        } else if let Some(subject) = antecedent
            && let Some(statement) = in_place_of_pronoun(&own, subject)
        {
            (piece.statement, piece.pronoun) = (statement, Some((own, subject.clone())));
        }
        piece
    }

    /// A mark that closes a sentence, item or paragraph, and is its only one, stands for all of it.
    fn share_closing_citation(&mut self, first: usize) {
        if let [earlier @ .., last] = &mut self.pieces[first..]
            && earlier.iter().all(|piece| piece.citations.is_empty())
        {
            earlier.iter_mut().for_each(|piece| piece.citations.clone_from(&last.citations));
        }
    }

    /// An introduction that no item completed is a statement of its own.
    fn close_list(&mut self) {
        self.parent = None;
        let Some(Introduction { piece, is_filler, is_used }) = self.introduction.take() else { return };
        if !is_filler && !is_used && words(without_lead(&piece.statement)).len() > LONGEST_FRAGMENT {
            let place = self.pieces.partition_point(|earlier| earlier.span.start < piece.span.start);
            self.pieces.insert(place, piece);
        } else {
            self.asides.push(Piece { act: Some(SpeechAct::LeadIn), ..piece });
        }
    }
}

impl Introduction {
    /// Fragments need their introduction, and so does any item under one that denies it: "We do not cover:".
    fn is_completed_by(&self, is_fragment: bool) -> bool {
        let is_negative = words(&self.piece.statement).iter().any(|word| english::is_negation(&word.term));
        is_negative || is_fragment && !self.is_filler
    }
}

/// "Here are the flights from Oslo:" announces its list, whatever else it names.
fn presents(introduction: &str) -> bool {
    words(introduction).iter().take(LONGEST_FRAGMENT).any(|word| word.term == "here")
}

/// An item goes straight on from "The fare includes", and after a colon from a lead that is a sentence already.
fn completed(lead: &str, item: &str) -> String {
    let lead = lead.trim_end_matches(" the following");
    let is_open = words(lead).last().is_some_and(|last| !last.is_content || OPEN_ENDS.contains(&last.term));
    format!("{lead}{} {item}", if is_open { "" } else { ":" })
}

fn cell_statement(topic: &str, header: &str, value: &str) -> String {
    match truth(value).filter(|_| value.len() > 1) {
        Some(true) => format!("{topic} has {header}."),
        Some(false) => format!("{topic} has no {header}."),
        _ if header.is_empty() || topic.is_empty() => format!("{topic}{header}: {value}"),
        _ => format!("The {header} of {topic} is {}.", value.trim_end_matches('.')),
    }
}

fn without_step_number(statement: &str) -> &str {
    let after_number =
        statement.strip_prefix("Step ").map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    after_number.and_then(|rest| rest.strip_prefix([':', '.', ')'])).map_or(statement, str::trim_start)
}
