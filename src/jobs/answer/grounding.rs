//! Each statement of an answer against the evidence that may back it.

use rustc_hash::FxHashSet;

use super::actions;
use super::chat::Origin;
use super::literals::Literals;
use super::split::Piece;
use crate::base::{FaultCode, work};
use crate::document::Document;
use crate::guard::{self, Focus};
use crate::jobs::claims::blame::Blame;
use crate::jobs::claims::check::{Check, Checker, LONGEST_CLAIM};
use crate::jobs::claims::claim::Claim;
use crate::jobs::claims::ruling::Ruling;
use crate::text::{SpeechAct, english, terms, words};

/// How many words in the "said" of "You said that…" may stand.
const REPORT_REACH: usize = 4;
/// The latest user turns that are searched for a statement about the user.
const LONGEST_TURN: usize = 50;
/// With fewer of the evidence's words, chat is not put to the model.
const FEWEST_SHARED: usize = 2;

crate::word_sets!("words.txt": REPORTING);

/// Checks the statements of one answer.
pub struct Grounder<'a> {
    /// Tiers 1 to 3.
    pub checker: Checker<'a>,
    /// Where each of the checker's documents comes from.
    pub origins: &'a [Origin],
    /// What the answer replies to.
    pub question: &'a str,
    /// The evidence, for what must match to the letter.
    pub literals: Literals<'a>,
}

impl Grounder<'_> {
    /// The check of a piece that the answer has as `written`, or else what the piece does instead of claiming.
    pub async fn examine(&self, piece: &Piece, written: &str) -> Result<Check, SpeechAct> {
        let unknown = if work::is_spent() { Vec::new() } else { self.literals.unknown(written) };
        if let Some(first) = unknown.first() {
            let reason = format!("the evidence does not have {}", crate::text::quote(first));
            let blames = unknown.iter().map(|literal| Blame::exact(FaultCode::NameAbsent, literal)).collect();
            return Ok(Check {
                blames,
                invents: true,
                ..self.checker.settled(&piece.statement, Ruling::Baseless, &reason)
            });
        }
        match piece.act {
            Some(act) if !self.carries_claim(piece, act) => self.disputed(piece, act).await.ok_or(act),
            _ => Ok(self.ground(piece).await),
        }
    }

    /// The check of what only sounds like chat: it has the evidence's words, and the model reads the evidence against it.
    async fn disputed(&self, piece: &Piece, act: SpeechAct) -> Option<Check> {
        use SpeechAct::{Advice, Courtesy, Offer, Remark};
        let sources = self.checker.sources;
        if !matches!(act, Advice | Courtesy | Offer | Remark) || work::is_spent() {
            return None;
        }
        let claim = Claim::new(&piece.statement, &sources.locale);
        let is_evidence = |document: usize| self.origins[document] != Origin::User;
        let shared =
            claim.key_words().filter(|word| sources.knows(word.stem(), &is_evidence)).count() + claim.values.len();
        if shared < FEWEST_SHARED || 2 * shared < claim.key_words().count() {
            return None;
        }
        Some(self.ground(piece).await).filter(|check| check.is_disputed && !check.decision.is_supported())
    }

    /// Whether an offer, some advice or a heading has a value that nobody gave. Advice with any value or name of its
    /// own is an instruction.
    fn carries_claim(&self, piece: &Piece, act: SpeechAct) -> bool {
        if act == SpeechAct::Code || piece.statement.len() > LONGEST_CLAIM {
            return act != SpeechAct::Code;
        }
        let sources = self.checker.sources;
        let claim = Claim::new(&piece.statement, &sources.locale);
        let is_count =
            |value: &&crate::value::Mention| act == SpeechAct::LeadIn && value.kind() == crate::value::Kind::Number;
        let mut figures = claim.values.iter().filter(|value| !value.spelled && !is_count(value));
        match act {
            SpeechAct::Advice | SpeechAct::Remark => {
                figures.next().is_some()
                    || claim.key_words().any(|word| word.is_name && !sources.knows(word.stem(), &|_| true))
            }
            _ => figures.any(|value| !sources.gives(&claim, value, &|_| true)),
        }
    }

    /// Checks a statement against all that may back it.
    async fn ground(&self, piece: &Piece) -> Check {
        let statement = piece.statement.as_str();
        if statement.len() > LONGEST_CLAIM || work::is_spent() {
            return self.checker.check(statement, &|_| true).await;
        }
        // A quotation of a cited passage is the best evidence, even where another passage has the same words.
        let cited = self.documents_called(&piece.citations);
        let is_own_report = actions::is_own_report(&self.checker, statement);
        let may_back = |document: usize| match self.origins[document] {
            Origin::User => false,
            Origin::Tool(_) => true,
            Origin::Passage(_) | Origin::System => !is_own_report || self.checker.sources.is_structured(document),
        };
        let settled = actions::check(&self.checker, self.origins, statement)
            .or_else(|| self.quoted(piece, &|document| cited.contains(&document) && may_back(document)))
            .or_else(|| self.quoted(piece, &may_back))
            .or_else(|| self.said_by_user(statement));
        match settled {
            Some(check) => check,
            None => self.checker.check(statement, &may_back).await,
        }
    }

    /// The statement's check, if one of the documents has it word for word.
    pub fn quoted(&self, piece: &Piece, is_usable: &dyn Fn(usize) -> bool) -> Option<Check> {
        let with_pronoun = || {
            let (own, subject) = piece.pronoun.as_ref()?;
            let check = self.checker.quoted(own, Some(subject), is_usable)?;
            Some(Check { statement: piece.statement.clone(), ..check })
        };
        self.checker.quoted(&piece.statement, None, is_usable).or_else(with_pronoun)
    }

    /// The indices of the documents with any of these ids.
    pub fn documents_called(&self, ids: &[String]) -> FxHashSet<usize> {
        let is_called = |document: &Document<'_>| ids.iter().any(|id| document.id() == Some(id));
        let documents = self.checker.sources.documents.iter().enumerate();
        documents.filter(|(_, document)| is_called(document)).map(|(index, _)| index).collect()
    }

    /// "Your order is A17" after "My order is A17", or "You said that it broke" after "It broke".
    fn said_by_user(&self, statement: &str) -> Option<Check> {
        let claim = words(statement);
        let report = claim.iter().take(REPORT_REACH).position(|word| REPORTING.contains(&word.term));
        let is_report = report.is_some() && claim.iter().take(REPORT_REACH).any(|word| word.term == "you");
        let said = &claim[report.filter(|_| is_report).map_or(0, |at| at + 1)..];
        let possession = said.windows(2).find(|pair| pair[0].term == "your").map(|pair| pair[1].stem());

        let documents = self.checker.sources.documents.iter().enumerate();
        let turns = documents.filter(|&(index, _)| self.origins[index] == Origin::User);
        let mut sentences = turns
            .flat_map(|(index, turn)| (0..turn.passages().len().min(LONGEST_TURN)).map(move |at| (index, turn, at)));
        let (index, turn, at) = sentences.find(|&(_, turn, at)| {
            let sentence = terms(turn.wording(at));
            let has_stem = |stem: &str| turn.passages_with(stem).binary_search(&(at as u32)).is_ok();
            let mut content = said.iter().filter(|word| word.is_content).peekable();
            let is_own = possession
                .is_some_and(|noun| sentence.windows(2).any(|pair| pair[0] == "my" && english::stem(&pair[1]) == noun));
            let keeps_polarity = sentence.iter().any(|term| english::is_negation(term))
                == said.iter().any(|word| english::is_negation(&word.term));
            content.peek().is_some()
                && content.all(|word| has_stem(word.stem()))
                && keeps_polarity
                && (is_report
                    || is_own && guard::objection(turn, Focus::Passage(at), &guard::Claim::new(statement)).is_none())
        })?;
        let mut check = self.checker.settled(statement, Ruling::Stated, "the user said so");
        check.decision.evidence.push(turn.passage_evidence(at));
        check.passages.push((index, at));
        Some(check)
    }
}
