//! What words, values and structure say about a claim, before the model is asked.

use super::claim::Claim;
use super::figures::{self, Figure, Presence, Rival};
use super::joins;
use super::overlap::Overlap;
use super::placing::Placing;
use super::premise::{Excerpt, LONGEST_TURN, Premise};
use super::schedule::Schedule;
use super::sources::{Scope, Sources};
use super::subject::subject;
use super::switches::{Mismatch, Switch};
use crate::base::Span;
use crate::document::content_stems;
use crate::guard::{self, Focus, Objection, Qualifier};
use crate::text::{english, terms};

/// From this share of copied words, a claim is an extract.
const EXTRACT: f64 = 0.6;

/// Tier 1's view of one claim.
pub struct Findings<'a> {
    /// The claim.
    pub claim: &'a Claim,
    /// Its evidence.
    pub premise: &'a Premise,
    /// Their words, compared.
    pub overlap: Overlap<'a>,
    /// Their values, compared.
    pub figures: Vec<Figure<'a>>,
    /// Where its values stand.
    pub placing: Placing<'a>,
    /// What the user said of themselves, where the claim applies the evidence to them.
    pub circumstances: Option<&'a str>,
    /// The claim is part of a short reply to a question.
    pub is_in_reply: bool,
    /// A yes-or-no field that the claim gets wrong.
    pub switch: Option<(Mismatch, &'a Switch, Span)>,
    /// The timetable that the claim is about.
    pub schedule: Option<&'a Schedule>,
    /// Why the best passage may not assert the claim.
    pub objection: Option<Objection>,
    /// The claim's subject, where the evidence opens with a pronoun and never says who that is.
    pub assumed_subject: Option<&'a str>,
    /// What the evidence says the claim's words of, where that is a sibling of the claim's subject.
    pub other_subject: Option<String>,
    /// The claim is short, and its words are found only in sentences that have nothing to do with each other.
    pub is_disjointed: bool,
    /// The evidence is mostly records, not prose.
    pub is_structured: bool,
    /// The size of the sources.
    pub passage_count: usize,
}

impl<'a> Findings<'a> {
    /// Compares a claim with the evidence chosen for it.
    pub fn new(sources: &'a Sources<'_>, claim: &'a Claim, premise: &'a Premise, scope: Scope<'_>) -> Self {
        let best = premise.best();
        let document = &sources.documents[best.document];
        let (switch, agreeing_switches) = sources.switches.compare(claim, &sources.documents, scope);
        let overlap = Overlap::new(sources, claim, premise, scope);
        let is_unnamed = |subject: &&str| overlap.novel.first().is_some_and(|word| word.span.end <= subject.len());
        let assumed_subject =
            subject(&claim.text).filter(|_| best.passage == 0 && best.opens_with_pronoun()).filter(is_unnamed);
        let read = premise.text();
        let guarded = guard::Claim { read: Some(&read), ..guard::Claim::new(&claim.text) };
        // The best passage may have only the name: "Omar Reyes. MSc (expected 2029)."
        let remark = |other: &Excerpt| {
            let adds_words = claim.key_words().any(|word| other.has_stem(word.stem()) && !best.has_stem(word.stem()));
            let objection = adds_words.then(|| {
                guard::objection(&sources.documents[other.document], Focus::Passage(other.passage), &guarded)
            })?;
            objection.filter(|objection| objection.qualifier == Qualifier::Remarked)
        };
        Self {
            figures: figures::compare(sources, claim, premise, scope),
            placing: Placing::new(sources, claim, premise, scope),
            circumstances: circumstances(sources, claim, &overlap),
            is_in_reply: sources.is_reply(),
            schedule: sources.schedules.holding(claim).filter(|schedule| scope(schedule.document)),
            objection: guard::objection(document, Focus::Passage(best.passage), &guarded)
                // A field that is false is no denial of a claim that agrees with it.
                .filter(|objection| {
                    agreeing_switches == 0 || matches!(objection.qualifier, Qualifier::Failed | Qualifier::Lookalike)
                })
                .or_else(|| premise.read[1..].iter().find_map(remark)),
            other_subject: joins::other_subject(sources, claim, premise),
            is_disjointed: joins::is_disjointed(sources, claim, premise),
            is_structured: sources.is_structured(best.document),
            passage_count: sources.passage_count(),
            claim,
            premise,
            overlap,
            switch,
            assumed_subject,
        }
    }

    /// A value for which a passage that says the same in all else gives another.
    pub fn conflict(&self) -> Option<(&Figure<'a>, &Rival<'a>)> {
        if self.objection.is_some() || self.claim.is_negative() || self.overlap.key_words == 0 {
            return None;
        }
        self.figures.iter().filter(|figure| figure.presence != Presence::Read && figure.intended.is_none()).find_map(
            |figure| {
                let rival = figure.rival.as_ref()?;
                let is_same_statement = self.claim.key_words().all(|word| rival.excerpt.has_stem(word.stem()))
                    && !rival.excerpt.words.iter().any(|word| english::is_negation(&word.term));
                is_same_statement.then_some((figure, rival))
            },
        )
    }

    /// Whether the claim is all of its best sentence, with a denial that the sentence does not have.
    pub fn denies_its_original(&self) -> bool {
        let mut words = self.premise.best().words.iter();
        !self.is_structured
            && self.claim.is_negative()
            && words.clone().filter(|word| word.is_content).count() > 1
            && words
                .all(|word| !english::is_negation(&word.term) && (!word.is_content || self.claim.has_stem(word.stem())))
    }

    /// Whether the claim gives days or hours that its timetable does not.
    pub fn breaks_timetable(&self) -> bool {
        self.schedule.is_some_and(|schedule| !schedule.allows(self.claim))
    }

    /// Whether the claim is pieced together from the words of several sentences, which may be about different things.
    pub fn is_stitched(&self) -> bool {
        self.premise.read.len() > 1
            && self.overlap.copied >= EXTRACT
            && self.overlap.novel.is_empty()
            && !self.is_structured
    }

    /// The sums and the ranking that bear the claim out.
    pub fn workings(&self) -> impl Iterator<Item = &str> {
        let sums = self.figures.iter().filter_map(|figure| Some(figure.working.as_ref()?.text.as_str()));
        sums.chain(self.placing.ranking.as_deref())
    }

    /// The premise and hypothesis to put to the model.
    pub fn pair(&self) -> (String, String) {
        let mut premise = self.premise.text();
        let best = self.premise.best();
        if let Some(subject) = self.assumed_subject.filter(|_| premise.starts_with(&best.text)) {
            premise = super::subject::in_place_of_pronoun(&premise, subject).unwrap_or(premise);
        }
        premise.extend(self.workings().map(|working| format!(" {working}.")));
        premise.extend(self.circumstances.map(|turn| format!(" {turn}")));
        let hypothesis = figures::in_stated_values(self.claim, &self.figures);
        (premise, super::subject::capitalised(&hypothesis))
    }
}

/// The user's last turn, unless the claim only repeats it: their word is no evidence for a rule.
fn circumstances<'a>(sources: &'a Sources<'_>, claim: &Claim, overlap: &Overlap<'_>) -> Option<&'a str> {
    let turn = Some(sources.last_turn.as_str()).filter(|turn| claim.is_about_user() && turn.len() <= LONGEST_TURN)?;
    let is_personal = terms(turn).iter().any(|term| matches!(term.split('\'').next(), Some("i" | "my" | "we" | "our")));
    let said = content_stems(turn);
    let repeated = claim.key_words().filter(|word| said.iter().any(|stem| stem == word.stem())).count();
    let is_echo = repeated == claim.key_words().count() && overlap.in_premise < 1.0;
    (is_personal && !is_echo).then_some(turn)
}
