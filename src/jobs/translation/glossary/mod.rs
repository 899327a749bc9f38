//! Required and forbidden terms.

pub(super) mod inflection;
mod search;

use std::cell::LazyCell;

use serde::Deserialize;

use super::{FailureCode, Findings, Pair, Side};
use crate::base::limits::require_at_most;
use crate::base::{Error, Result, Span};
use crate::text::{quote, terms};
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

/// An entry's terms, trimmed and without the empty ones.
pub(crate) struct Rule<'a> {
    source: Option<&'a str>,
    required: Vec<&'a str>,
    forbidden: Vec<&'a str>,
}

fn listed(terms: &Option<Terms>) -> Vec<&str> {
    let all = match terms {
        Some(Terms::One(term)) => std::slice::from_ref(term),
        Some(Terms::Many(terms)) => terms,
        None => &[],
    };
    all.iter().map(|term| term.trim()).filter(|term| !term.is_empty()).collect()
}

/// Reads a glossary. An entry that could never fail is refused, as its keys are probably misspelt.
pub(crate) fn rules(glossary: Option<&[GlossaryEntry]>) -> Result<Vec<Rule<'_>>> {
    let glossary = glossary.unwrap_or_default();
    require_at_most("glossary", glossary.len(), MOST_ENTRIES, "entries")?;
    let rules = glossary.iter().enumerate().map(|(at, entry)| {
        let source = entry.source.as_deref().map(str::trim).filter(|term| !term.is_empty());
        let (required, forbidden) = (listed(&entry.target), listed(&entry.forbidden));
        if forbidden.is_empty() && (source.is_none() || required.is_empty()) {
            return Err(Error::input(format!("glossary[{at}]: needs `source` and `target`, or `forbidden`")));
        }
        Ok(Rule { source, required, forbidden })
    });
    rules.collect()
}

/// Checks the rules that apply, and gives the places of the source whose translation they dictate.
pub(crate) fn check(rules: &[Rule], Pair { source, target }: &Pair, findings: &mut Findings) -> Vec<Span> {
    if rules.is_empty() {
        return Vec::new();
    }
    let (source_index, index) = (Index::new(source), Index::new(target));
    let is_met = |rule: &Rule| rule.required.iter().any(|term| index.uses(term));
    let applicable = applicable(rules, &source_index, source.text);
    let mut dictated = Vec::new();
    for (rule, places) in applicable.iter().filter(|(rule, places)| !rule.required.is_empty() && !places.is_empty()) {
        dictated.extend(places);
        if !is_met(rule) {
            let wanted = rule.required.iter().map(|term| quote(term)).collect::<Vec<_>>().join(" or ");
            let message = format!("{} must be translated as {wanted}", source.quote(places[0]));
            findings.fail(FailureCode::HardGlossaryMissing, message).in_source(places[0]);
        }
    }
    check_forbidden(&applicable, &index, target, findings);
    for rule in rules.iter().filter(|_| source.language == "en") {
        if let Some(place) = rule.source.and_then(|term| source_index.participle(term)).filter(|_| !is_met(rule)) {
            findings
                .limit(format!("glossary: {} may be a form of a term, and was not held to it", source.quote(place)));
        }
    }
    if !applicable.is_empty() && !Inflection::new(target.language, Latitude::Wide).is_known() {
        findings
            .limit("glossary: the target language's endings are not known, so terms were matched by their beginnings");
    }
    dictated
}

type Applicable<'a> = (&'a Rule<'a>, Vec<Span>);

/// The rules whose term is in the source, other than inside a longer term: "card" yields to "credit card".
fn applicable<'a>(rules: &'a [Rule], index: &Index, text: &str) -> Vec<Applicable<'a>> {
    let places = |term: &str| {
        // "IT" is not "it".
        let is_acronym = term.contains(char::is_uppercase) && !term.contains(char::is_lowercase);
        let mut places = index.phrase(term);
        places.retain(|place| !is_acronym || place.of(text).chars().take(2).all(|c| !c.is_lowercase()));
        places
    };
    let mut all: Vec<_> = rules.iter().map(|rule| (rule, rule.source.map(places).unwrap_or_default())).collect();
    let outermost = outermost(all.iter().flat_map(|(_, places)| places).copied().collect());
    all.retain_mut(|(rule, places)| {
        places.retain(|place| outermost.binary_search(place).is_ok());
        !places.is_empty() || rule.source.is_none()
    });
    all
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

fn check_forbidden(applicable: &[Applicable], index: &Index, target: &Side, findings: &mut Findings) {
    let approved = || applicable.iter().flat_map(|(rule, _)| &rule.required);
    let approved_places = LazyCell::new(|| outermost(approved().flat_map(|term| index.phrase(term)).collect()));
    for (rule, term) in applicable.iter().flat_map(|(rule, _)| rule.forbidden.iter().map(move |term| (rule, term))) {
        let is_term = |other: &&str| terms(other) == terms(term);
        let is_violation = |place: &Span| {
            let written = place.of(target.text);
            // A variant that differs only in case, accents or hyphens is forbidden just as it is written.
            if rule.required.iter().any(is_term) {
                return written.starts_with(term);
            }
            let is_verbatim = || is_term(&written) && !approved().any(is_term);
            !place.is_in_any(&approved_places) || approved_places.binary_search(place).is_ok() && is_verbatim()
        };
        if let Some(place) = index.phrase(term).into_iter().find(is_violation) {
            let advice = rule.required.first().map(|required| format!(": use {}", quote(required))).unwrap_or_default();
            let message = format!("{} is forbidden by the glossary{advice}", target.quote(place));
            findings.fail(FailureCode::HardGlossaryViolation, message).in_target(place);
        }
    }
}
