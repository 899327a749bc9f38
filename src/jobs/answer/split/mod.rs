//! An answer as a list of single statements.

mod blocks;
mod clauses;
mod filler;
mod reply;

#[cfg(test)]
mod tests;

use self::blocks::Block;
use super::citations::{self, Citation};
use crate::base::Span;
use crate::jobs::claims::framing::without_lead;
use crate::jobs::claims::subject::{in_place_of_pronoun, subject};
use crate::text::{english, sentences, truth, words};

/// A list item with no more words than this, and no verb, completes the line that introduces the list.
const LONGEST_FRAGMENT: usize = 5;

/// One statement of an answer.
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
}

/// The statements of `text`. `citations` are its marks, and `question` is what it replies to.
pub fn split(text: &str, citations: &[Citation], question: &str) -> Vec<Piece> {
    let mut splitter = Splitter { text, citations, question, ..Splitter::default() };
    for block in blocks::read(text) {
        match block {
            Block::Prose(span) => splitter.take_prose(span),
            Block::Item(span) => splitter.take_item(span),
            Block::Row(cells) => splitter.take_row(&cells),
        }
    }
    splitter.close_list();
    if let [only] = &mut splitter.pieces[..] {
        only.statement = reply::completed(&only.statement, question);
    }
    splitter.pieces
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    citations: &'a [Citation],
    question: &'a str,
    pieces: Vec<Piece>,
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
    fn take_prose(&mut self, block: Span) {
        self.close_list();
        let first = self.pieces.len();
        for sentence in self.sentences(block) {
            let piece = self.piece(sentence);
            if sentence.end == block.end && piece.statement.trim_end_matches('*').ends_with([':', '：']) {
                let is_filler = filler::is_filler(&piece.statement);
                self.introduction = Some(Introduction { piece: self.resolved(piece), is_filler, is_used: false });
            } else {
                self.take_sentence(sentence);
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
        match &mut self.introduction {
            _ if piece.statement.trim_end_matches('*').ends_with(':') && is_fragment => {}
            Some(introduction) if !words.is_empty() && introduction.is_completed_by(is_fragment) => {
                introduction.is_used = true;
                let lead = introduction.piece.statement.trim_end_matches([':', '：', '*']);
                piece.statement = format!("{} {}", lead.trim_end_matches(" the following"), piece.statement);
                self.pieces.push(piece);
            }
            _ => self.sentences(item).into_iter().for_each(|sentence| self.take_sentence(sentence)),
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
        let mut filled = cells.iter().map(|&(header, cell)| (self.piece(header).statement, self.piece(cell)));
        let Some((_, topic)) = filled.next() else { return };
        let mut pieces: Vec<Piece> = filled
            .filter(|(_, cell)| cell.statement.contains(|c: char| c.is_alphanumeric() || "✓✔✅✗✘❌".contains(c)))
            .map(|(header, cell)| Piece {
                statement: cell_statement(&topic.statement, &header, &cell.statement),
                citations: if cell.citations.is_empty() { row.citations.clone() } else { cell.citations.clone() },
                ..cell
            })
            .collect();
        if pieces.is_empty() && !filler::is_filler(&topic.statement) {
            pieces.push(Piece { citations: row.citations, ..topic });
        }
        self.pieces.append(&mut pieces);
    }

    fn take_sentence(&mut self, sentence: Span) {
        let first = self.pieces.len();
        for clause in clauses::split(self.text, sentence, citations::within(self.citations, sentence)) {
            let mut piece = self.piece(clause);
            let reply = self.pieces.is_empty().then(|| reply::as_statement(&piece.statement, self.question)).flatten();
            if reply.is_some() || !filler::is_filler(&piece.statement) {
                piece.statement = reply.unwrap_or_else(|| reply::without_yes_or_no(&piece.statement).to_owned());
                // With its subject, "It does not say" may turn out to be about a passage.
                let piece = self.resolved(piece);
                if piece.pronoun.is_none() || !filler::is_filler(&piece.statement) {
                    self.pieces.push(piece);
                }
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
        Piece { span, statement: without_step_number(words.trim()).to_owned(), pronoun: None, citations }
    }

    /// Puts the last subject in place of an opening pronoun, or else notes this statement's subject.
    fn resolved(&mut self, mut piece: Piece) -> Piece {
        let own = without_lead(&piece.statement).to_owned();
        let is_personal =
            words(&own).first().is_some_and(|word| matches!(word.term.as_str(), "he" | "she" | "his" | "her"));
        let antecedent = if is_personal { &self.person } else { &self.subject };
        if let Some((subject, statement)) =
            antecedent.as_ref().and_then(|subject| Some((subject, in_place_of_pronoun(&own, subject)?)))
        {
            piece.statement = statement;
            piece.pronoun = Some((own, subject.clone()));
        } else if !words(&own).first().is_some_and(|word| english::is_pronoun(&word.term)) {
            self.subject = subject(&own).map(str::to_owned);
            self.person = self.subject.clone().filter(|subject| words(subject).iter().all(|word| word.is_content));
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
        let Some(Introduction { piece, is_filler: false, is_used: false }) = self.introduction.take() else { return };
        if words(without_lead(&piece.statement)).len() > LONGEST_FRAGMENT {
            let place = self.pieces.partition_point(|earlier| earlier.span.start < piece.span.start);
            self.pieces.insert(place, piece);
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
