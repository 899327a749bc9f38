//! Tier 1 for a property that the layout does not settle: find the value, and frame the question for the model.

use serde_json::Value;

use super::hypothesis::Role;
use super::occurrence::{self, Occurrence};
use super::ownership::{Place, unknown_name};
use super::{Hints, Property, misreading, premise};
use crate::base::{Decision, Span, Status, Tier};
use crate::cascade::{Inquiry, Step, Trial};
use crate::document::{Document, select};
use crate::guard::{Objection, objection, objection_to_passage};
use crate::jobs::Options;
use crate::text::{fold, lookalike_caveat};
use crate::value::{self, Agreement, Mention};

/// Places of a value that are put to the model.
const MOST_TRIALS: usize = 2;
/// Places of a value that are ranked, and mentions of a subject that are read around.
const MOST_PLACES: usize = 200;
const PLACES_PER_MENTION: usize = 4;
/// A source of up to this many bytes is searched whole for a value; a longer one, where it shares the property's words.
const SEARCHED_WHOLE: usize = 150_000;
const SEARCHED_BY_WORDS: usize = 24;

pub(super) fn bind(document: &Document<'_>, options: &Options, property: &Property<'_>, hints: &Hints<'_>) -> Step {
    let binding = Binding {
        document,
        property,
        hints,
        role: Role::of(property),
        about_subject: subject_passages(document, property),
    };
    let written = match property.value {
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    let claimed = occurrence::as_mention(document, property.value);
    let occurrence = match (&claimed, property.value) {
        _ if !hints.places.is_empty() => Occurrence::Stated(hints.places.into()),
        (Some(claimed), _) => binding.find_value(claimed, &written),
        (None, Value::String(_)) => {
            occurrence::of_text(document, &written, options.exact_match_threshold, &binding.about_subject)
        }
        (None, Value::Number(_)) => Occurrence::NumberAbsent,
        (None, _) => Occurrence::Unstated,
    };
    match occurrence {
        Occurrence::Stated(places) => binding.at_places(&places, &written, claimed.is_some()),
        Occurrence::NearMiss(span, score) => binding.near_miss(span, score, &written),
        Occurrence::NumberAbsent => Step::Settled(binding.absent(claimed.as_ref(), &written)),
        Occurrence::Unstated => binding.in_other_words(&written),
    }
}

/// The passages that name the subject, each with the next, which may call it "she" or "the company".
fn subject_passages(document: &Document<'_>, property: &Property<'_>) -> Vec<usize> {
    let mentions = property.subject.into_iter().flat_map(|subject| subject.mentions.iter().take(MOST_PLACES));
    let named = mentions.filter_map(|mention| document.passage_at(mention.start));
    let mut passages: Vec<usize> =
        named.flat_map(|passage| passage..document.passages().len().min(passage + 2)).collect();
    passages.sort();
    passages.dedup();
    passages
}

struct Binding<'a> {
    document: &'a Document<'a>,
    property: &'a Property<'a>,
    hints: &'a Hints<'a>,
    role: Role,
    about_subject: Vec<usize>,
}

impl Binding<'_> {
    fn find_value(&self, claimed: &Mention, written: &str) -> Occurrence {
        let document = self.document;
        let mut places = occurrence::of_mention(document, claimed, self.about_subject.iter().copied());
        if places.is_empty() && document.text().len() <= SEARCHED_WHOLE {
            places = occurrence::of_mention(document, claimed, 0..document.passages().len());
        } else if places.is_empty() {
            places = occurrence::of_mention(document, claimed, self.relevant(written, SEARCHED_BY_WORDS).into_iter());
        }
        if places.is_empty() && self.property.value.is_string() {
            // A code that happens to read as a value, unless its words are part of a different one.
            places = document.find(written);
            places.retain(|&place| !self.is_part_of_value(place));
        }
        if places.is_empty() { Occurrence::NumberAbsent } else { Occurrence::Stated(places.into()) }
    }

    fn is_part_of_value(&self, place: Span) -> bool {
        let mut values =
            self.document.passage_at(place.start).into_iter().flat_map(|passage| self.document.values(passage));
        values.any(|mention| mention.extent.contains(place) && mention.extent != place)
    }

    fn relevant(&self, written: &str, limit: usize) -> Vec<usize> {
        let query = format!("{} {}", self.role.statement(written), self.role.cues().join(" "));
        select(std::slice::from_ref(self.document), &query, limit).into_iter().map(|hit| hit.passage).collect()
    }

    fn upheld(&self, objection: &Objection) -> Option<String> {
        (!(self.hints.waives)(objection)).then(|| objection.to_string())
    }

    fn mentions(&self) -> &[Span] {
        self.property.subject.map_or(&[], |subject| &subject.mentions)
    }

    /// The places worth ranking: of a value that is everywhere, the first few after each mention of the subject.
    fn likely_places(&self, places: &[Span]) -> Vec<Span> {
        if places.len() <= PLACES_PER_MENTION * MOST_TRIALS || self.mentions().is_empty() {
            return places.iter().take(MOST_PLACES).copied().collect();
        }
        let after = |mention: &Span| {
            let from = self
                .document
                .passage_at(mention.start)
                .map_or(mention.start, |passage| self.document.passages()[passage].span.start);
            let next = places.partition_point(|place| place.start < from).min(places.len() - 1);
            places[next..].iter().take(PLACES_PER_MENTION).copied()
        };
        let mut likely: Vec<Span> = self.mentions().iter().take(MOST_PLACES).flat_map(after).collect();
        likely.sort();
        likely.dedup();
        likely
    }

    fn at_places(&self, places: &[Span], written: &str, is_quantity: bool) -> Step {
        let document = self.document;
        let places = self.likely_places(places);
        let cues = self.role.cues();
        let mut ranked: Vec<(usize, Span)> =
            places.iter().filter_map(|&place| Some((document.passage_at(place.start)?, place))).collect();
        ranked.sort_by_key(|&(passage, place)| {
            let is_in_name = premise::is_in_any(self.mentions(), place);
            let has_cue = document.has_any_stem(passage, &cues);
            (is_in_name, premise::distance(document, self.mentions(), passage).min(2) + 2 * usize::from(!has_cue))
        });
        ranked.dedup_by_key(|(passage, _)| *passage);
        ranked.truncate(MOST_TRIALS);

        let claim = self.role.statement(written);
        let trial = |&(passage, place): &(usize, Span)| {
            // The values are already known to agree, and the model misreads another format, a code or a lost accent.
            let stated = place.of(document.text());
            let is_code = !written.contains(char::is_lowercase) && stated.contains(char::is_alphabetic);
            let wording = if is_quantity || is_code || fold(stated) == fold(written) { stated } else { written };
            let hypotheses = self.role.hypotheses(wording);
            let caveat =
                objection(document, place, &self.role.statement(wording)).and_then(|objection| self.upheld(&objection));
            let caveat =
                caveat.or_else(|| Place { document, passage, span: place, mentions: self.mentions() }.caveat(&cues));
            let caveat = caveat.or_else(|| lookalike_caveat(document.wording(passage), written));
            let caveat = caveat.or_else(|| misreading::caveat(document, passage, place, self.property, written));
            let premise = premise::of_life_date(document, passage, place)
                .unwrap_or_else(|| premise::around(document, self.mentions(), passage));
            Trial { premise, passage, hypotheses, caveat }
        };
        let likeliest = document.evidence(ranked.first().map_or(places[0], |best| best.1));
        let reason = format!("the source has \"{}\", but no label ties it to {}", likeliest.text, self.role.name());
        let so_far = Decision::new(Status::Uncertain, Tier::Match, 0.0, reason).citing([likeliest]);
        let passages = self.with_subject(ranked.iter().map(|&(passage, _)| passage));
        Step::Open(Inquiry { claim, so_far, passages, trials: ranked.iter().map(trial).collect() })
    }

    fn in_other_words(&self, written: &str) -> Step {
        let document = self.document;
        let claim = self.role.statement(written);
        let mut relevant = self.relevant(written, MOST_TRIALS);
        if relevant.is_empty() && !document.passages().is_empty() {
            relevant.push(0);
        }
        let trial = |&passage: &usize| Trial {
            premise: premise::around(document, self.mentions(), passage),
            passage,
            hypotheses: self.role.hypotheses(written),
            caveat: unknown_name(document, written)
                .map(|name| format!("the model accepts it, but the source never has \"{name}\""))
                .or_else(|| lookalike_caveat(document.wording(passage), written))
                .or_else(|| {
                    objection_to_passage(document, passage, &claim).and_then(|objection| self.upheld(&objection))
                }),
        };
        let trials =
            relevant.iter().take(if self.property.value.is_boolean() { MOST_TRIALS } else { 1 }).map(trial).collect();
        let reason = match self.property.value {
            Value::Bool(_) => format!("no label or tick box gives {}", self.role.name()),
            _ => format!("\"{written}\" is not in the source"),
        };
        let so_far = Decision::new(Status::Uncertain, Tier::Match, 0.0, reason);
        Step::Open(Inquiry { passages: self.with_subject(relevant.into_iter()), claim, so_far, trials })
    }

    fn near_miss(&self, span: Span, score: f64, written: &str) -> Step {
        let reason = format!("\"{written}\" is not in the source, which has \"{}\"", span.of(self.document.text()));
        Step::Open(Inquiry {
            claim: self.role.statement(written),
            so_far: Decision::new(Status::Uncertain, Tier::Match, score, reason).citing([self.document.evidence(span)]),
            passages: self.with_subject(self.document.passage_at(span.start).into_iter()),
            trials: Vec::new(),
        })
    }

    fn with_subject(&self, passages: impl Iterator<Item = usize>) -> Vec<usize> {
        passages
            .flat_map(|passage| {
                premise::antecedent(self.document, self.mentions(), passage).into_iter().chain([passage])
            })
            .collect()
    }

    fn absent(&self, claimed: Option<&Mention>, written: &str) -> Decision {
        let document = self.document;
        match claimed.and_then(|claimed| self.rival(claimed)) {
            Some(rival) => {
                let reason =
                    format!("the source gives {} as {}, not {written}", self.role.name(), rival.of(document.text()));
                Decision::new(Status::Contradicted, Tier::Match, 0.0, reason).citing([document.evidence(rival)])
            }
            None => Decision::new(
                Status::Unsupported,
                Tier::Match,
                0.0,
                format!("the source does not have the value {written}"),
            ),
        }
    }

    /// The one value of the same kind in a sentence that names both the subject and the key, if it conflicts.
    fn rival(&self, claimed: &Mention) -> Option<Span> {
        let document = self.document;
        let cues = self.role.cues();
        let naming_subject = self
            .about_subject
            .iter()
            .copied()
            .filter(|&passage| premise::distance(document, self.mentions(), passage) == 0);
        let candidates: Vec<usize> =
            if self.property.subject.is_some() { naming_subject.collect() } else { self.relevant("", 1) };
        candidates.into_iter().find_map(|passage| {
            let stated =
                document.values(passage).iter().filter(|stated| !premise::is_in_any(self.mentions(), stated.span));
            let related: Vec<_> = stated
                .map(|stated| (stated.span, value::compare(claimed, stated)))
                .filter(|(_, agreement)| *agreement != Agreement::Unrelated)
                .collect();
            let [(span, Agreement::Conflict)] = related[..] else { return None };
            let has_cue = document.has_any_stem(passage, &cues);
            (has_cue && objection(document, span, &self.role.statement(span.of(document.text()))).is_none())
                .then_some(span)
        })
    }
}
