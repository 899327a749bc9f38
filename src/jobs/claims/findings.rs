//! What words, values and structure say about a claim, before the model is asked.

use std::ops::Deref;

use super::excerpt::Stated;
use super::figures::{self, Figure, Presence};
use super::overlap::Overlap;
use super::placing::{self, Placing};
use super::premise::LONGEST_TURN;
use super::schedule::Schedule;
use super::switches::Misreading;
use super::{Excerpt, Grounds, Premise, Wording, capitalised, in_place_of_pronoun, joins, states, subject};
use crate::guard::{self, Focus, Objection, Qualifier};

/// From this share of copied words, a claim is an extract.
const EXTRACT: f64 = 0.6;

/// Tier 1's view of one claim and its premise.
pub struct Findings<'a> {
    premise: &'a Premise<'a>,
    /// Their words, compared.
    pub overlap: Overlap<'a>,
    /// Their values, compared.
    pub figures: Vec<Figure<'a>>,
    /// Where its values stand.
    pub placing: Placing<'a>,
    /// What a column says of its "highest" or "lowest".
    ranking: Option<Result<String, Grounds>>,
    /// A yes-or-no field that the claim gets wrong.
    pub misreading: Option<Misreading<'a>>,
    /// The timetable that the claim is about.
    pub schedule: Option<&'a Schedule>,
    /// Why the best passage may not assert the claim.
    pub objection: Option<Objection>,
}

impl<'a> Deref for Findings<'a> {
    type Target = Premise<'a>;

    fn deref(&self) -> &Premise<'a> {
        self.premise
    }
}

impl<'a> Findings<'a> {
    /// Compares a claim with the evidence chosen for it.
    pub fn new(premise: &'a Premise<'a>) -> Self {
        let Premise { claim, sources, .. } = *premise;
        let (misreading, agrees_with_field) = sources.switches.compare(claim, sources);
        let schedule = Schedule::holding(sources, claim);
        let guarded = guard::Claim { read: Some(&premise.text), ..guard::Claim::new(&claim.text) };
        let against = |excerpt: &Excerpt| guard::objection(excerpt.source, Focus::Passage(excerpt.passage), &guarded);
        let objection = against(premise.best())
            // A field that is false is no denial of a claim that agrees with it.
            .filter(|own| !agrees_with_field || matches!(own.qualifier, Qualifier::Failed | Qualifier::Lookalike))
            // The best passage may have only the name: "Omar Reyes. MSc (expected 2029)."
            .or_else(|| premise.supplements().filter_map(against).find(|own| own.qualifier == Qualifier::Remarked));
        Self {
            overlap: Overlap::new(premise),
            figures: figures::compare(premise, schedule.is_some()),
            placing: Placing::new(premise),
            ranking: placing::ranking(premise),
            premise,
            misreading,
            schedule,
            objection,
        }
    }

    /// Whether the evidence is mostly records, not prose.
    pub fn is_structured(&self) -> bool {
        self.sources.is_structured(self.best().document)
    }

    /// A value for which a passage that says the same in all else gives another.
    pub fn conflict(&self) -> Option<(&Figure<'a>, Stated<'a>)> {
        let is_plain = self.objection.is_none() && !self.claim.is_negative() && self.overlap.key_words > 0;
        let is_same_statement =
            |passage: &Excerpt| is_plain && self.claim.is_restated_by(passage) && !passage.is_negative();
        self.rivalled().find(|(figure, rival)| figure.intended.is_none() && is_same_statement(rival.excerpt))
    }

    /// The values that the model does not read, each with the other value that it does.
    pub fn rivalled(&self) -> impl Iterator<Item = (&Figure<'a>, Stated<'a>)> {
        let unread = self.figures.iter().filter(|figure| figure.presence != Presence::Read);
        unread.filter_map(|figure| Some((figure, figure.rival?)))
    }

    /// Why a value, a deed, a status or a rank is not that of what the claim names.
    pub fn misplacement(&self) -> Option<Grounds> {
        (self.placing.fault.clone())
            .or_else(|| joins::other_speaker(self))
            .or_else(|| states::other_state(self))
            .or_else(|| self.ranking.clone()?.err())
    }

    /// Whether the claim gives days or hours that its timetable does not.
    pub fn breaks_timetable(&self) -> bool {
        self.schedule.is_some_and(|schedule| !schedule.allows(self.claim))
    }

    /// Whether the claim is pieced together from the words of several sentences, which may be about different things.
    pub fn is_stitched(&self) -> bool {
        self.read.len() > 1 && self.overlap.copied >= EXTRACT && self.overlap.novel.is_empty() && !self.is_structured()
    }

    /// The sums and the ranking that bear the claim out.
    pub fn workings(&self) -> impl Iterator<Item = &str> {
        let sums = self.figures.iter().filter_map(|figure| Some(figure.working.as_ref()?.text.as_str()));
        sums.chain(self.ranking.iter().flatten().map(String::as_str))
    }

    /// The claim's subject, where the evidence opens with a pronoun and never says who that is.
    pub fn assumed_subject(&self) -> Option<&'a str> {
        let unknown =
            self.overlap.novel.first().filter(|_| self.best().passage == 0 && self.best().opens_with_pronoun())?;
        subject(&self.claim.text).filter(|subject| unknown.span.end <= subject.len())
    }

    /// What the user said of themselves, where the claim applies the evidence to them. A claim that only repeats it
    /// gets none: their word is no evidence for a rule.
    pub fn circumstances(&self) -> Option<&'a str> {
        let turn =
            Some(self.sources.last_turn).filter(|turn| self.claim.is_about_user() && turn.len() <= LONGEST_TURN)?;
        let said = Wording::new(turn.to_owned(), self.sources.locale);
        let is_echo = self.claim.is_restated_by(&said) && self.overlap.in_premise < 1.0;
        (said.speaks_of(&["i", "my", "we", "our"]) && !is_echo).then_some(turn)
    }

    /// The premise and hypothesis to put to the model.
    pub fn pair(&self) -> (String, String) {
        let subject = self.assumed_subject().filter(|_| self.text.starts_with(&self.best().text));
        let mut premise = subject.and_then(|own| in_place_of_pronoun(&self.text, own)).unwrap_or(self.text.clone());
        premise.extend(self.workings().map(|working| format!(" {working}.")));
        premise.extend(self.circumstances().map(|turn| format!(" {turn}")));
        (premise, capitalised(&figures::in_stated_values(self.claim, &self.figures)))
    }
}
