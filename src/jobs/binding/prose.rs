//! Tier 1 for a property that the layout does not settle: weigh its places, and frame the question for the model.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::hypothesis::Role;
use super::{Binder, Property, Sort, Subject, decided, premise, refused};
use crate::base::{Decision, FaultCode, Span, Status, Tier};
use crate::cascade::{Inquiry, Item, Step, Trial};
use crate::document::names::{self, Likeness, NameMatch};
use crate::document::{Document, select};
use crate::field::{Candidate, Claimed, Cues, Query, Scope, Weighing, is_stated, locate, weigh};
use crate::guard::{self, Focus, Objection, Owner, Qualifier};
use crate::text::fold;
use crate::value::{self, Kind};

/// Places of a value that are put to the model.
const MOST_TRIALS: usize = 2;
/// The confidence in a value that is there in an unknown role, which ranks it above one that is absent.
pub const PRESENT: f64 = 0.2;

/// One property on its way through the prose of a source.
pub struct Binding<'a, 'd> {
    binder: &'a Binder<'d>,
    /// Where the source names its subject.
    mentions: Rc<[Span]>,
    claimed: &'a Claimed<'a>,
    role: Role,
    sort: Sort,
    /// What points to its key.
    pub cues: &'a Cues,
}

impl<'d> Binder<'d> {
    /// Prepares to look for a property's value.
    pub fn bind<'a>(
        &'a self,
        subject: Option<&Subject<'_>>,
        property: &'a Property<'_>,
        claimed: &'a Claimed<'a>,
    ) -> Binding<'a, 'd> {
        let (role, sort) = (Role::of(property, subject.map(|subject| subject.name), claimed), property.sort);
        let cues = || Cues::new(claimed.key, if sort == Sort::Slot { &[] } else { role.cues() });
        let mentions = subject.map(|subject| Rc::clone(&subject.mentions)).unwrap_or_default();
        Binding { binder: self, mentions, claimed, cues: property.cues.get_or_init(cues), role, sort }
    }

    /// Tier 1 for what is said of a named subject: by its label if the layout gives it one, and otherwise in prose.
    pub fn about(&self, subject: &Subject<'_>, property: &Property<'_>, claimed: &Claimed<'_>) -> Step {
        let has_labels = !self.document.structure().records.is_empty();
        let fits = if has_labels { self.fields.fits_about(claimed.key, subject.name) } else { Vec::new() };
        let binding = self.bind(Some(subject), property, claimed);
        match self.by_label(claimed, &fits) {
            Some(decision) => binding.appealable(decision),
            None => binding.step(&binding.candidates(), |_| true),
        }
    }
}

impl<'a> Binding<'a, '_> {
    fn query(&self) -> Query<'_> {
        Query { document: self.binder.document, cues: self.cues, mentions: &self.mentions }
    }

    fn written(&self) -> &str {
        self.claimed.text.trim()
    }

    /// A word that only reads as a number, as "Seven" does, is looked for as a word.
    fn is_quantity(&self) -> bool {
        self.claimed.mention.as_ref().is_some_and(|mention| !mention.spelled || self.written().contains(' '))
    }

    /// The value, if it is words.
    fn words(&self) -> Option<&str> {
        self.claimed.value.as_str().filter(|_| !self.is_quantity())
    }

    /// The candidates at places that are known to have the value.
    pub fn at(&self, places: &[Span]) -> Vec<Candidate<'a, 'a>> {
        locate(self.claimed, Scope::Places(self.query(), places))
    }

    /// The candidates anywhere in the source.
    pub fn candidates(&self) -> Vec<Candidate<'a, 'a>> {
        let document = self.binder.document;
        if !self.is_quantity() {
            let found = self.words().and_then(|words| self.binder.named(words));
            return found.map_or(Vec::new(), |found| self.at(&found.spans));
        }
        let candidates = locate(self.claimed, Scope::Values(self.query()));
        if candidates.iter().any(Candidate::may_agree) || !self.claimed.value.is_string() {
            return candidates;
        }
        // A code may happen to read as a value. Its words count, unless they are part of a different one.
        let mut places = document.find(self.written());
        places.retain(|&place| {
            let mut values = document.passage_at(place.start).into_iter().flat_map(|passage| document.values(passage));
            !values.any(|mention| mention.extent.contains(place) && mention.extent != place)
        });
        if places.is_empty() { candidates } else { self.at(&places) }
    }

    /// What Tier 1 makes of the candidates. The model is asked only at those that `is_worth_asking`.
    pub fn step(&self, candidates: &[Candidate], is_worth_asking: impl Fn(&Candidate) -> bool) -> Step {
        let (document, written) = (self.binder.document, self.written());
        if let Weighing::Conflicts(rival) = weigh(candidates)
            && self.objection(Focus::Words(rival.span), rival.span.of(document.text())).is_none()
        {
            let found = document.evidence(rival.span);
            let reason = format!("the source gives {} as {}, not {written}", self.role.name(), found.text);
            return self.appealable(decided(Status::Contradicted, reason).citing([found]));
        }
        let places: Vec<&Candidate> = candidates.iter().filter(|candidate| candidate.may_agree()).collect();
        if !places.is_empty() {
            return self.at_places(&places, is_worth_asking);
        }
        let miss = self.words().and_then(|words| names::locate(document, words));
        let is_absent = self.is_quantity()
            || self.claimed.value.is_number()
            || miss.as_ref().is_some_and(|miss| miss.likeness == Likeness::OtherDigits)
            || has_absent_number(document, written, &self.query().about_subject());
        if is_absent {
            let reason = format!("the source does not have the value {written}");
            return self.appealable(refused(FaultCode::ValueAbsent, reason));
        }
        // Common words are left to the model, which knows that "renewal" and "renews" are one thing.
        let miss = miss.filter(|_| written.contains(char::is_uppercase));
        miss.map_or_else(|| self.in_other_words(), |miss| self.near_miss(&miss))
    }

    /// A decision of Tier 1, which the judge hears if it is a rejection that may be appealed.
    pub fn appealable(&self, decision: Decision) -> Step {
        if !self.binder.cx.hears(&decision) {
            return Step::Settled(decision);
        }
        let document = self.binder.document;
        let cited = decision.evidence.iter().filter_map(|found| document.find(&found.text).first().copied());
        let passages = cited.filter_map(|span| document.passage_at(span.start)).chain(self.relevant()).collect();
        self.inquiry(decision, passages, Vec::new())
    }

    fn inquiry(&self, so_far: Decision, passages: Vec<usize>, trials: Vec<Trial>) -> Step {
        let in_context = |passage| self.query().antecedent(passage).into_iter().chain([passage]);
        let passages = passages.into_iter().flat_map(in_context).collect();
        let claim = self.role.statement(&self.claimed.with_unit());
        Step::Open(Inquiry { claim, item: Item::Field, so_far, passages, trials })
    }

    /// The passages that share most with the property, or else the first.
    fn relevant(&self) -> Vec<usize> {
        let query = format!("{} {}", self.role.statement(self.written()), self.role.cues().join(" "));
        let hits = select(std::slice::from_ref(self.binder.document), &query, MOST_TRIALS);
        let first = (hits.is_empty() && !self.binder.document.passages().is_empty()).then_some(0);
        hits.iter().map(|hit| hit.passage).chain(first).collect()
    }

    /// Why the source does not assert the property there, with its value worded so.
    fn objection(&self, focus: Focus, wording: &str) -> Option<Objection> {
        let (text, is_tenseless) = (self.role.statement(wording), self.sort == Sort::Slot);
        let owner = Some(Owner { mentions: &self.mentions, cues: self.role.cues(), key: &self.claimed.key.words });
        let claim = guard::Claim { field: Some(self.claimed), owner, is_tenseless, ..guard::Claim::new(&text) };
        guard::objection(self.binder.document, focus, &claim)
    }

    /// The question about one passage. Only a model's support can be objected to, so without one the guard is not run.
    fn trial(&self, passage: usize, focus: Focus, wording: &str) -> Trial {
        let premise = premise::around(&self.query(), passage, focus);
        let caveat = self.binder.cx.has_model().then(|| self.objection(focus, wording)).flatten();
        Trial { premise, passage, hypotheses: self.role.hypotheses(wording), caveat }
    }

    fn at_places(&self, places: &[&Candidate], is_worth_asking: impl Fn(&Candidate) -> bool) -> Step {
        let (document, written) = (self.binder.document, self.written());
        let best_of = |keep: &dyn Fn(&Candidate) -> bool| {
            let mut seen = FxHashSet::default();
            let kept = places.iter().copied().filter(|place| keep(place) && seen.insert(place.signals.passage));
            kept.take(MOST_TRIALS).collect::<Vec<_>>()
        };
        let trial = |place: &&Candidate| {
            // The values are already known to agree, and the model misreads another format, a code or a lost accent.
            let (stated, passage) = (place.span.of(document.text()), place.signals.passage);
            let is_code = !written.contains(char::is_lowercase) && stated.contains(char::is_alphabetic);
            let wording = if self.is_quantity() || is_code || fold(stated) == fold(written) { stated } else { written };
            let trial = self.trial(passage, Focus::Words(place.span), wording);
            let outnamed = || place.signals.is_outnamed().then(|| Objection::new(Qualifier::Anothers, stated));
            Trial { caveat: trial.caveat.or_else(outnamed), ..trial }
        };
        let asked = best_of(&is_worth_asking);
        let shown = if asked.is_empty() { best_of(&|_| true) } else { asked.clone() };
        let likeliest = document.evidence(shown[0].span);
        let reason = format!("the source has \"{}\", but no label ties it to {}", likeliest.text, self.role.name());
        let so_far = Decision::new(Status::Uncertain, Tier::Match, PRESENT, reason).citing([likeliest]);
        let passages = shown.iter().map(|place| place.signals.passage).collect();
        self.inquiry(so_far.blaming(FaultCode::RoleUnknown, None), passages, asked.iter().map(trial).collect())
    }

    fn in_other_words(&self) -> Step {
        let (written, is_flag, relevant) = (self.written(), self.claimed.value.is_boolean(), self.relevant());
        let trial = |&passage: &usize| self.trial(passage, Focus::Passage(passage), written);
        let trials = relevant.iter().take(if is_flag { MOST_TRIALS } else { 1 }).map(trial).collect();
        let reason = if is_flag {
            format!("no label or tick box gives {}", self.role.name())
        } else {
            format!("\"{written}\" is not in the source")
        };
        self.inquiry(decided(Status::Uncertain, reason), relevant, trials)
    }

    fn near_miss(&self, miss: &NameMatch) -> Step {
        let (document, found) = (self.binder.document, self.binder.document.evidence(miss.closest));
        let reason = format!("\"{}\" is not in the source, which has \"{}\"", self.written(), found.text);
        let so_far = Decision::new(Status::Uncertain, Tier::Match, miss.score, reason)
            .blaming(FaultCode::Lookalike, Some(&found.text));
        self.inquiry(so_far.citing([found]), document.passage_at(miss.closest.start).into_iter().collect(), Vec::new())
    }
}

/// Whether `text` holds a number that the source has neither as written nor, in the `nearby` passages, as a value.
pub fn has_absent_number(document: &Document<'_>, text: &str, nearby: &[usize]) -> bool {
    let mut seen = FxHashSet::default();
    let mut values = value::read(text, document.locale());
    values.retain(|mention| !mention.spelled && mention.kind() != Kind::Weekday && seen.insert(mention.span.of(text)));
    values.iter().any(|mention| {
        document.find(mention.span.of(text)).is_empty()
            && !nearby.iter().any(|&passage| is_stated(mention, document.values(passage)))
    })
}
