//! Each statement of an answer against the evidence that may back it.

use rustc_hash::FxHashSet;

use super::actions;
use super::chat::Origin;
use super::evidence::Gathered;
use super::literals::Literals;
use super::split::Piece;
use crate::base::{FaultCode, work};
use crate::guard::{self, Focus};
use crate::jobs::claims::{Blame, Check, Checker, Claim, LONGEST_CLAIM, Ruling, Scope};
use crate::text::{SpeechAct, english, terms, words};
use crate::value::Kind;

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
    /// The texts of the checker's documents.
    pub evidence: &'a Gathered<'a>,
    /// The evidence, for what must match to the letter.
    pub literals: Literals<'a>,
}

impl Grounder<'_> {
    /// Where a document comes from.
    pub fn origin(&self, document: usize) -> &Origin {
        &self.evidence.texts[document].origin
    }

    /// The indices of the documents with an id.
    pub fn called(&self, id: &str) -> impl Iterator<Item = usize> {
        (0..self.evidence.texts.len()).filter(move |&index| self.evidence.texts[index].id == id)
    }

    /// The scope of the documents that a piece cites.
    pub fn cited_by(&self, piece: &Piece) -> impl Fn(usize) -> bool {
        let cited: FxHashSet<usize> = piece.citations.iter().flat_map(|id| self.called(id)).collect();
        move |document| cited.contains(&document)
    }

    /// The check of a piece that the answer has as `written`, or else what the piece does instead of claiming.
    pub async fn examine(&self, piece: &Piece, written: &str) -> Result<Check, SpeechAct> {
        let unknown = if work::is_spent() { Vec::new() } else { self.literals.unknown(written) };
        if let Some(first) = unknown.first() {
            let reason = format!("the evidence does not have {}", crate::text::quote(first));
            let check = self.checker.settled(&piece.statement, Ruling::Baseless, &reason);
            let blames = unknown.iter().map(|literal| Blame::exact(FaultCode::NameAbsent, literal)).collect();
            return Ok(Check { blames, invents: true, ..check });
        }
        if piece.act == Some(SpeechAct::Code) {
            return Err(SpeechAct::Code);
        }
        if piece.statement.len() > LONGEST_CLAIM || work::is_spent() && piece.act.is_none() {
            return Ok(self.checker.check(&piece.statement, &|_| true).await);
        }
        let claim = Claim::new(&piece.statement, self.checker.sources.locale);
        match piece.act {
            Some(act) if !self.carries_claim(&claim, act) => self.disputed(piece, &claim, act).await.ok_or(act),
            _ if work::is_spent() => Ok(self.checker.settled(&piece.statement, Ruling::Unread, work::SPENT)),
            _ => Ok(self.ground(piece, &claim).await),
        }
    }

    /// The check of what only sounds like chat: it has the evidence's words, and the model reads the evidence against it.
    async fn disputed(&self, piece: &Piece, claim: &Claim, act: SpeechAct) -> Option<Check> {
        use SpeechAct::{Advice, Courtesy, Offer, Remark};
        let is_evidence = |document: usize| *self.origin(document) != Origin::User;
        let known = claim.key_words().filter(|word| self.checker.sources.within(&is_evidence).knows(word.stem()));
        let shared = known.count() + claim.values().len();
        let is_on_topic = shared >= FEWEST_SHARED && 2 * shared >= claim.key_words().count();
        if !matches!(act, Advice | Courtesy | Offer | Remark) || !is_on_topic || work::is_spent() {
            return None;
        }
        Some(self.ground(piece, claim).await).filter(|check| check.is_disputed() && !check.decision.is_supported())
    }

    /// Whether an offer, some advice or a heading has a value that nobody gave. Advice with any value or name of its
    /// own is an instruction.
    fn carries_claim(&self, claim: &Claim, act: SpeechAct) -> bool {
        let sources = self.checker.sources.within(&|_| true);
        let mut figures = claim.values().iter().filter(|value| !value.spelled);
        match act {
            SpeechAct::Advice | SpeechAct::Remark => {
                figures.next().is_some() || claim.key_words().any(|word| word.is_name && !sources.knows(word.stem()))
            }
            SpeechAct::LeadIn => figures.any(|value| value.kind() != Kind::Number && !sources.gives(claim, value)),
            _ => figures.any(|value| !sources.gives(claim, value)),
        }
    }

    /// Checks a statement against all that may back it.
    async fn ground(&self, piece: &Piece, claim: &Claim) -> Check {
        let (checker, is_own_report) = (&self.checker, actions::is_own_report(claim));
        let may_back = |document: usize| match self.origin(document) {
            Origin::User => false,
            Origin::Tool(_) => true,
            Origin::Passage(_) | Origin::System => !is_own_report || checker.sources.is_structured(document),
        };
        let with_pronoun =
            piece.pronoun.as_ref().map(|(own, subject)| (Claim::new(own, checker.sources.locale), subject));
        let quoted = |scope: Scope<'_>| {
            let as_written =
                || with_pronoun.iter().find_map(|(own, subject)| checker.quoted(own, Some(subject), scope));
            Some(Check {
                statement: piece.statement.clone(),
                ..checker.quoted(claim, None, scope).or_else(as_written)?
            })
        };
        // A quotation of a cited passage is the best evidence, even where another passage has the same words.
        let is_cited = self.cited_by(piece);
        let settled = actions::check(self, claim)
            .or_else(|| quoted(&|document| is_cited(document) && may_back(document)))
            .or_else(|| quoted(&may_back))
            .or_else(|| self.said_by_user(&piece.statement));
        match settled {
            Some(check) => check,
            None => checker.check(&piece.statement, &may_back).await,
        }
    }

    /// "Your order is A17" after "My order is A17", or "You said that it broke" after "It broke".
    fn said_by_user(&self, statement: &str) -> Option<Check> {
        let claim = words(statement);
        let report = claim.iter().take(REPORT_REACH).position(|word| REPORTING.contains(&word.term));
        let is_report = report.is_some() && claim.iter().take(REPORT_REACH).any(|word| word.term == "you");
        let said = &claim[report.filter(|_| is_report).map_or(0, |at| at + 1)..];
        let possession = said.windows(2).find(|pair| pair[0].term == "your").map(|pair| pair[1].stem());
        let content = || said.iter().filter(|word| word.is_content);
        let is_negative = said.iter().any(|word| english::is_negation(&word.term));
        content().next().filter(|_| is_report || possession.is_some())?;

        let is_turn = |document| *self.origin(document) == Origin::User;
        let mut sentences = self.checker.sources.within(&is_turn).passages().filter(|&(_, at)| at < LONGEST_TURN);
        let place = sentences.find(|&(index, at)| {
            let turn = &self.checker.sources.documents[index];
            let sentence = terms(turn.wording(at));
            let is_own =
                sentence.windows(2).any(|pair| pair[0] == "my" && Some(&*english::stem(&pair[1])) == possession);
            content().all(|word| turn.passages_with(word.stem()).binary_search(&(at as u32)).is_ok())
                && sentence.iter().any(|term| english::is_negation(term)) == is_negative
                && (is_report
                    || is_own && guard::objection(turn, Focus::Passage(at), &guard::Claim::new(statement)).is_none())
        })?;
        Some(self.checker.citing(self.checker.settled(statement, Ruling::Stated, "the user said so"), place, None))
    }
}
