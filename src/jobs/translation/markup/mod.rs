//! Placeholders and markup in app strings, which a translation must carry over.

mod choices;
mod date_pattern;
mod markdown;
mod message;
mod pipes;
mod placeholder;
mod tag;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use message::Message;
pub use message::MessageSyntax;

use super::failure::{FailureCode, Findings};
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
        findings
            .fail(FailureCode::HardPlaceholderChanged, "an ICU choice is malformed or never closed")
            .in_target(span);
        return;
    }
    let before = findings.found.len();
    let (wanted, given) = (identities(source), identities(target));
    for (span, identity) in absent(&wanted, &given) {
        let written = span.of(source.text);
        let is_quoted =
            target.quotations.iter().take(MAX_QUOTATIONS).any(|quoted| quoted.of(target.text).contains(written));
        let cause = if is_quoted { ": an apostrophe quotes it, so write '' or ’" } else { "" };
        let message = format!("{} is missing from the translation{cause}", shown(written, identity));
        findings.fail(FailureCode::HardPlaceholderChanged, message).in_source(*span);
    }
    for (span, identity) in absent(&given, &wanted) {
        let message = format!("{} is not in the source", shown(span.of(target.text), identity));
        findings.fail(FailureCode::HardPlaceholderChanged, message).in_target(*span);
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

/// The first of each item that `others` lacks.
fn absent<'a>(items: &'a [(Span, String)], others: &'a [(Span, String)]) -> impl Iterator<Item = &'a (Span, String)> {
    let mut seen: FxHashSet<&str> = others.iter().map(|(_, identity)| identity.as_str()).collect();
    items.iter().filter(move |(_, identity)| seen.insert(identity))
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
        findings
            .fail(FailureCode::HardPlaceholderChanged, "a percent sign must be written %% in a printf string")
            .in_target(span);
    }
    let nested = |message: &Message| tag::well_nested(message.tags.iter().map(|(_, tag)| tag));
    if nested(source) && !nested(target) {
        findings.fail(FailureCode::HardPlaceholderChanged, "the tags of the translation do not close in order");
        return;
    }
    // Languages differ in their number of branches, and so of tags.
    if !source.choices.is_empty() || !source.forms.is_empty() {
        return;
    }
    let mut spare: FxHashMap<String, usize> = FxHashMap::default();
    for (_, tag) in &target.tags {
        *spare.entry(tag.identity()).or_default() += 1;
    }
    for (span, tag) in source.tags.iter().filter(|(_, tag)| tag.role != tag::Role::Close && tag.name != "br") {
        match spare.get_mut(&tag.identity()) {
            Some(0) => {
                let message = format!("{} occurs less often than in the source", span.of(source.text));
                findings.fail(FailureCode::HardPlaceholderChanged, message).in_source(*span);
            }
            Some(count) => *count -= 1,
            None => {}
        }
    }
}

/// The text with a space for every byte of `spans`, so that offsets stay true.
pub(crate) fn blank(text: &str, mut spans: Vec<Span>) -> String {
    spans.sort_unstable();
    let mut blanked = String::with_capacity(text.len());
    for span in spans {
        if span.end > blanked.len() {
            blanked.push_str(&text[blanked.len()..span.start.max(blanked.len())]);
            blanked.extend(std::iter::repeat_n(' ', span.end - blanked.len()));
        }
    }
    blanked.push_str(&text[blanked.len()..]);
    blanked
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: &str = "{n, plural, one {# file} other {# files}}";

    fn faults(source: &str, target: &str, tag: &str) -> String {
        let (source, target) = Message::read_pair(source, target, "en", None);
        let mut findings = Findings::default();
        check(&source, &target, tag, &mut findings);
        findings.found.iter().map(|finding| finding.message.as_str()).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn sound_translations_pass() {
        for (source, target, tag) in [
            ("%s has %d items", "%2$d Dinge hat %1$s", "de"),
            ("Hi {{ user }}, {0:MM/dd}", "Hallo {{user}}, {0:dd.MM}", "de"),
            ("A 10% solution, 50%off", "Eine 10 %ige Lösung, 5%ig, 50 % Rabatt", "de"),
            ("Save 5%", "%5 tasarruf edin", "tr"),
            ("Select <none> if a < b", "Wählen Sie <keine>, wenn a < b", "de"),
            ("<a href='/x' title='Help'>Go</a><br>", "<a title=\"Hilfe\" href=\"/x\">Los</a><br/>", "de"),
            ("<b>Turn off</b> now", "<b>Schalte</b> jetzt <b>aus</b>", "de"),
            ("Open {file}", "Ouvrir l'{file}", "fr"),
            ("Tom &amp; Ann", "Tom und Ann", "de"),
            (FILES, "{n, plural, one {# plik} few {# pliki} many {# plików} other {# pliku}}", "pl"),
            (FILES, "{n, plural, one {# fichier} other {# fichiers}}", "fr"),
            (FILES, "{n, plural, =1 {Eine Datei} other {{n} Dateien}}", "de"),
            (FILES, "{n} 个文件", "zh-hans"),
            ("{n} files", "{n, plural, offset: 1 one {# Datei} other {# Dateien}}", "de"),
        ] {
            assert_eq!(faults(source, target, tag), "", "{target}");
        }
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        for (source, target, tag, expected) in [
            ("Hi {name}", "Hallo {Name}", "de", "{name} is missing"),
            ("Hi {{name}}", "Hallo {name}", "de", "{{name}} is missing"),
            ("%s has %d", "%d hat %s", "de", "%s (argument 1) is missing"),
            ("%s and %s", "%s und", "de", "%s (argument 2) is missing"),
            ("%(n)d left", "%(n)s übrig", "de", "%(n)d is missing"),
            ("Copy %1 to %2", "%1 kopieren", "de", "%2 is missing"),
            ("Hi $USER$", "Hallo $NUTZER$", "de", "$USER$ is missing"),
            ("<b><i>Go</i></b>", "<b><i>Los</b></i>", "de", "do not close in order"),
            ("<a href='/a'>Go</a>", "<a href='/b'>Los</a>", "de", "is missing"),
            ("<li>a</li><li>b</li>", "<li>a</li>", "de", "less often"),
            (FILES, "{n, plural, one {# plik} other {# pliki}}", "pl", "lacks the plural category \"few\""),
            (FILES, "{n, plural, eins {# Datei} other {# Dateien}}", "de", "\"eins\", which is not"),
            (FILES, "{n, plural, one {# Datei} other {# Dateien}", "de", "never closed"),
            (FILES, "{n, plural, one {# Datei} other {Dateien}}", "de", "does not show the count"),
            (FILES, "{n, plural, one {файл} few {# файла} many {# файлов} other {# файла}}", "ru", "under \"one\""),
            (FILES, "{n} Dateien", "de", "plural forms of {n} are lost"),
            ("{g, select, male {He} other {They}}", "{g, select, mann {Er} other {Sie}}", "de", "no case \"male\""),
            ("{n, plural, other {# of {x}}}", "{n, plural, one {# d'{x}'} other {# d'{x}'}}", "fr", "{x} is missing"),
        ] {
            let found = faults(source, target, tag);
            assert!(found.contains(expected), "{target}: {found}");
        }
    }

    #[test]
    fn blanking_leaves_the_prose_of_one_branch_in_place() {
        let text = "<b>%d</b> {n, plural, =0 {none} other {# für {who}}}!";
        let blanked = blank(text, Message::read_pair(text, "", "en", None).0.syntax("other"));
        assert_eq!(blanked.split_whitespace().collect::<Vec<_>>(), ["für", "!"]);
        assert_eq!(blanked.find("für"), text.find("für"));
    }

    #[test]
    fn endless_nesting_is_reported_without_overflow() {
        assert!(faults(FILES, &"{n, plural, other {".repeat(50_000), "de").contains("never closed"));
    }
}
