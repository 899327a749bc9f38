//! Placeholders and markup in app strings, which a translation must carry over.

mod choices;
mod date_pattern;
mod markdown;
mod message;
mod pipes;
mod placeholder;
mod tag;

pub(crate) use message::Message;
pub use message::MessageSyntax;

use super::FailureCode::HardPlaceholderChanged;
use super::{Findings, absent, surplus};
use crate::base::Span;

/// Quotations that are searched for a lost placeholder, which keeps the work linear.
const MAX_QUOTATIONS: usize = 4;

/// Checks that the translation has the source's placeholders, tags and choices, and no others.
pub(crate) fn check(source: &Message, target: &Message, target_tag: &str, findings: &mut Findings) {
    if source.dialect.dates {
        return date_pattern::check(source, target, findings);
    }
    markdown::check(&source.markdown, (&target.markdown, target.text), target_tag, findings);
    pipes::check(source, target, target_tag, findings);
    if let Some(span) = target.broken.filter(|_| source.broken.is_none()) {
        findings.fail(HardPlaceholderChanged, "an ICU choice is malformed or never closed").in_target(span);
        return;
    }
    let before = findings.found.len();
    let (wanted, given) = (identities(source), identities(target));
    for (span, identity) in absent(&wanted, &given, |(_, identity)| identity) {
        let written = span.of(source.text);
        let is_quoted =
            target.quotations.iter().take(MAX_QUOTATIONS).any(|quoted| quoted.of(target.text).contains(written));
        let cause = if is_quoted { ": an apostrophe quotes it, so write '' or ’" } else { "" };
        let message = format!("{} is missing from the translation{cause}", shown(written, identity));
        findings.fail(HardPlaceholderChanged, message).in_source(*span);
    }
    for (span, identity) in absent(&given, &wanted, |(_, identity)| identity) {
        let message = format!("{} is not in the source", shown(span.of(target.text), identity));
        findings.fail(HardPlaceholderChanged, message).in_target(*span);
    }
    if findings.found.len() == before {
        check_structure(source, target, findings);
    }
    if source.broken.is_none() {
        choices::check(source, target, target_tag, findings);
    }
}

fn identities(message: &Message) -> Vec<(Span, String)> {
    let tags = message.tags.iter().map(|(span, tag)| (*span, tag.identity()));
    message.placeholders.iter().cloned().chain(tags).collect()
}

/// Names a placeholder as it was written, with its position if that is all that tells it apart.
fn shown(written: &str, identity: &str) -> String {
    match identity.strip_prefix('%').and_then(|rest| rest.split_once('$')) {
        Some((position, _)) if !written.contains('$') => format!("{written} (argument {position})"),
        _ if written.ends_with(',') => identity.to_owned(),
        _ => written.to_owned(),
    }
}

fn check_structure(source: &Message, target: &Message, findings: &mut Findings) {
    if let Some(span) = target.bare_percent.filter(|_| source.bare_percent.is_none() && source.is_printf()) {
        findings.fail(HardPlaceholderChanged, "a percent sign must be written %% in a printf string").in_target(span);
    }
    let nested = |message: &Message| tag::well_nested(message.tags.iter().map(|(_, tag)| tag));
    if nested(source) && !nested(target) {
        findings.fail(HardPlaceholderChanged, "the tags of the translation do not close in order");
        return;
    }
    // Languages differ in their number of branches, and so of tags.
    if !source.choices.is_empty() || !source.forms.is_empty() {
        return;
    }
    for (span, tag) in surplus(&source.tags, &target.tags, |(_, tag)| tag.identity()) {
        if tag.role != tag::Role::Close && tag.name != "br" {
            let message = format!("{} occurs less often than in the source", span.of(source.text));
            findings.fail(HardPlaceholderChanged, message).in_source(*span);
        }
    }
}
