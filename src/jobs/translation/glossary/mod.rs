//! Required and forbidden terms.

mod inflection;
mod search;

use serde::Deserialize;

use super::failure::{FailureCode, Findings};
use super::pair::Reading;
use crate::base::limits::require_at_most;
use crate::base::{Error, Result, Span};
use crate::text::{quote, terms};
pub(super) use inflection::COMPOUNDING;
use inflection::{Inflection, Latitude};
use search::Index;

const MOST_ENTRIES: usize = 50_000;

/// One term, or several.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a term or a list of terms")]
pub enum Terms {
    /// One term.
    One(String),
    /// Any of these.
    Many(Vec<String>),
}

/// A rule for one term. It applies when the source has the term.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct GlossaryEntry {
    /// The term in the source language. Without it, the forbidden terms are forbidden everywhere.
    pub source: Option<String>,
    /// The required translation, or several of which one is required.
    pub target: Option<Terms>,
    /// Translations that must not be used.
    pub forbidden: Option<Terms>,
}

fn listed(terms: Option<&Terms>) -> Vec<&str> {
    let all = match terms {
        Some(Terms::One(term)) => std::slice::from_ref(term),
        Some(Terms::Many(terms)) => terms,
        None => &[],
    };
    all.iter().map(|term| term.trim()).filter(|term| !term.is_empty()).collect()
}

impl GlossaryEntry {
    fn source_term(&self) -> Option<&str> {
        self.source.as_deref().map(str::trim).filter(|term| !term.is_empty())
    }
}

/// Refuses an entry that could never fail, as its keys are probably misspelt.
pub(crate) fn validate(glossary: &[GlossaryEntry]) -> Result<()> {
    require_at_most("glossary", glossary.len(), MOST_ENTRIES, "entries")?;
    let is_idle = |entry: &GlossaryEntry| {
        listed(entry.forbidden.as_ref()).is_empty()
            && (entry.source_term().is_none() || listed(entry.target.as_ref()).is_empty())
    };
    match glossary.iter().position(is_idle) {
        Some(at) => Err(Error::input(format!("glossary[{at}]: needs `source` and `target`, or `forbidden`"))),
        None => Ok(()),
    }
}

/// Checks the entries that apply, and gives the places of the source whose translation they dictate.
pub(crate) fn check(
    glossary: &[GlossaryEntry],
    source: &Reading,
    target: &Reading,
    findings: &mut Findings,
) -> Vec<Span> {
    if glossary.is_empty() {
        return Vec::new();
    }
    let (source_index, index) = (Index::new(source), Index::new(target));
    let applicable = applicable(glossary, &source_index, source.text);
    let mut dictated = Vec::new();
    for (entry, places) in &applicable {
        let required = listed(entry.target.as_ref());
        let Some(&place) = places.first().filter(|_| !required.is_empty()) else { continue };
        dictated.extend(places);
        if !required.iter().any(|term| index.uses(term)) {
            let wanted = required.iter().map(|term| quote(term)).collect::<Vec<_>>().join(" or ");
            let message = format!("{} must be translated as {wanted}", quote(place.of(source.text)));
            findings.fail(FailureCode::HardGlossaryMissing, message).in_source(place);
        }
    }
    check_forbidden(&applicable, &index, target.text, findings);
    for entry in glossary.iter().filter(|_| source.language == "en") {
        let participle = entry.source_term().and_then(|term| source_index.participle(term));
        if let Some(place) = participle.filter(|_| !listed(entry.target.as_ref()).iter().any(|term| index.uses(term))) {
            findings.limit(format!(
                "glossary: {} may be a form of a term, and was not held to it",
                quote(place.of(source.text))
            ));
        }
    }
    if !applicable.is_empty() && !Inflection::new(target.language, Latitude::Wide).is_known() {
        findings
            .limit("glossary: the target language's endings are not known, so terms were matched by their beginnings");
    }
    dictated
}

type Applicable<'a> = (&'a GlossaryEntry, Vec<Span>);

/// The entries whose term is in the source, other than inside a longer term: "card" yields to "credit card".
fn applicable<'a>(glossary: &'a [GlossaryEntry], index: &Index, text: &str) -> Vec<Applicable<'a>> {
    let places = |term: &str| {
        // "IT" is not "it".
        let is_acronym = term.contains(char::is_uppercase) && !term.contains(char::is_lowercase);
        let mut places = index.phrase(term);
        places.retain(|place| !is_acronym || place.of(text).chars().take(2).all(|c| !c.is_lowercase()));
        places
    };
    let mut entries: Vec<Applicable> =
        glossary.iter().map(|entry| (entry, entry.source_term().map(places).unwrap_or_default())).collect();
    let outermost = outermost(entries.iter().flat_map(|(_, places)| places).copied().collect());
    entries.retain_mut(|(entry, places)| {
        places.retain(|place| outermost.binary_search(place).is_ok());
        !places.is_empty() || entry.source_term().is_none()
    });
    entries
}

/// The spans that lie inside no other, in order.
fn outermost(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable();
    let mut kept: Vec<Span> = Vec::new();
    for span in spans {
        kept.pop_if(|last| last.start == span.start);
        if kept.last().is_none_or(|last| last.end < span.end) {
            kept.push(span);
        }
    }
    kept
}

fn check_forbidden(applicable: &[Applicable], index: &Index, text: &str, findings: &mut Findings) {
    let approved: Vec<&str> = applicable.iter().flat_map(|(entry, _)| listed(entry.target.as_ref())).collect();
    let mut approved_places = None;
    for (entry, _) in applicable {
        for term in listed(entry.forbidden.as_ref()) {
            let required = listed(entry.target.as_ref());
            // A variant that differs only in case, accents or hyphens is forbidden just as it is written.
            let is_spelling = required.iter().any(|required| terms(required) == terms(term));
            let is_violation = |place: &Span| {
                let written = place.of(text);
                if is_spelling {
                    return written.starts_with(term);
                }
                let places: &Vec<Span> = approved_places
                    .get_or_insert_with(|| outermost(approved.iter().flat_map(|term| index.phrase(term)).collect()));
                let around = places[..places.partition_point(|other| other.start <= place.start)].last();
                let is_verbatim =
                    || terms(written) == terms(term) && !approved.iter().any(|approved| terms(approved) == terms(term));
                !around.is_some_and(|around| around.contains(*place) && (around != place || !is_verbatim()))
            };
            if let Some(place) = index.phrase(term).into_iter().find(is_violation) {
                let advice = required.first().map(|required| format!(": use {}", quote(required))).unwrap_or_default();
                let message = format!("{} is forbidden by the glossary{advice}", quote(place.of(text)));
                findings.fail(FailureCode::HardGlossaryViolation, message).in_target(place);
            }
        }
    }
}
