//! Whether a translation's ICU choices have the branches that they need.

use rustc_hash::{FxHashMap, FxHashSet};

use super::message::{Choice, ChoiceKind, Message};
use crate::base::Span;
use crate::jobs::translation::FailureCode::HardPlaceholderChanged;
use crate::jobs::translation::{Findings, primary_language};

/// Lines of `kind|categories|languages`. A category with few counts lists them, as in `one=0=1`.
const PLURAL_CATEGORIES: &str = include_str!("plural_categories.txt");

const KEYWORDS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// The categories besides `other` that everyday counts reach in a language.
fn categories(kind: ChoiceKind, tag: &str) -> Option<&'static str> {
    let prefix = if kind == ChoiceKind::Ordinal { "ordinal|" } else { "cardinal|" };
    let rows = PLURAL_CATEGORIES.lines().filter_map(|line| line.strip_prefix(prefix)?.split_once('|'));
    let find = |code: &str| rows.clone().find(|(_, languages)| languages.split(' ').any(|language| language == code));
    find(tag).or_else(|| find(primary_language(tag))).map(|(categories, _)| categories)
}

/// Whether a language's words change with a count.
pub(super) fn has_plural_forms(kind: ChoiceKind, tag: &str) -> bool {
    categories(kind, tag).is_some_and(|categories| !categories.is_empty())
}

/// Checks each choice of the translation, and that none of the source's is flattened.
pub(super) fn check(source: &Message, target: &Message, tag: &str, findings: &mut Findings) {
    let given: FxHashSet<_> = select_keys(target).collect();
    for (name, key) in select_keys(source).filter(|key| !given.contains(key)) {
        findings.fail(HardPlaceholderChanged, format!("the select on {{{name}}} has no case \"{key}\""));
    }

    let shows = |choice: &Choice| choice.branch("other").is_some_and(|body| shows_count(source, choice, body));
    let count_shown: FxHashMap<&str, bool> = plurals(source).map(|choice| (choice.name, shows(choice))).collect();
    for choice in &target.choices {
        for fault in faults(target, choice, tag, count_shown.get(choice.name) == Some(&true), findings) {
            let message = format!("the choice on {{{}}} {fault}", choice.name);
            findings.fail(HardPlaceholderChanged, message).in_target(choice.span);
        }
    }

    let kept: FxHashSet<&str> = plurals(target).map(|choice| choice.name).collect();
    for choice in plurals(source).filter(|choice| !kept.contains(choice.name) && has_plural_forms(choice.kind, tag)) {
        let message = format!("the plural forms of {{{}}} are lost", choice.name);
        findings.fail(HardPlaceholderChanged, message).in_source(choice.span);
    }
}

fn plurals<'a>(message: &'a Message) -> impl Iterator<Item = &'a Choice<'a>> {
    message.choices.iter().filter(|choice| choice.kind != ChoiceKind::Select)
}

fn select_keys<'a>(message: &'a Message) -> impl Iterator<Item = (&'a str, &'a str)> {
    let selects = message.choices.iter().filter(|choice| choice.kind == ChoiceKind::Select);
    selects.flat_map(|choice| choice.branches.iter().map(|&(selector, _)| (choice.name, selector)))
}

fn shows_count(message: &Message, choice: &Choice, body: Span) -> bool {
    let body = body.of(message.text);
    body.contains('#') || body.split('{').skip(1).any(|rest| rest.trim_start().starts_with(choice.name))
}

fn faults(message: &Message, choice: &Choice, tag: &str, needs_count: bool, findings: &mut Findings) -> Vec<String> {
    if choice.kind == ChoiceKind::Select {
        return Vec::from_iter(choice.branch("other").is_none().then(|| "lacks the case \"other\"".to_owned()));
    }
    let is_selector = |selector: &str| {
        KEYWORDS.contains(&selector) || selector.strip_prefix('=').is_some_and(|count| count.parse::<i64>().is_ok())
    };
    let unknown = choice.branches.iter().filter(|(selector, _)| !is_selector(selector));
    let mut faults: Vec<_> =
        unknown.map(|(name, _)| format!("has \"{name}\", which is not a plural category")).collect();
    let categories = categories(choice.kind, tag).unwrap_or_else(|| {
        findings.limit("plural categories: the target language is not known");
        ""
    });
    for category in categories.split_whitespace().chain(["other"]) {
        let (keyword, counts) = category.split_once('=').unwrap_or((category, ""));
        let open_ended = counts.is_empty();
        match choice.branch(keyword) {
            Some(body) if needs_count && open_ended && !shows_count(message, choice, body) => {
                faults.push(format!("does not show the count under \"{keyword}\", which covers many numbers"));
            }
            None if open_ended || !has_exact_cases(choice, counts) => {
                faults.push(format!("lacks the plural category \"{keyword}\""));
            }
            _ => {}
        }
    }
    faults
}

/// Whether `=1` and its like stand in for a category. Zero is let off, as an app seldom shows it.
fn has_exact_cases(choice: &Choice, counts: &str) -> bool {
    let counts = counts.strip_prefix("0=").unwrap_or(counts);
    counts.split('=').all(|count| choice.branch(&format!("={count}")).is_some())
}
