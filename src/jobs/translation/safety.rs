//! Links, addresses, code and writing systems that a translation has and its source lacks.

use rustc_hash::FxHashSet;

use super::failure::{FailureCode, Findings};
use super::pair::Side;
use crate::base::Span;
use crate::text::{Script, language, quote};

const UNSAFE_PENALTY: f64 = 0.5;

crate::word_sets!("words.txt": DOMAINS);

const ACTIVE_CONTENT: [&str; 9] =
    ["<script", "<iframe", "javascript:", "vbscript:", "data:text/html", "onerror=", "onload=", "onclick=", "\u{202e}"];

/// Web and email addresses, in order.
pub(crate) fn links(text: &str) -> Vec<Span> {
    let is_link_character = |c: char| c.is_ascii_alphanumeric() || "-._~:/?#@&+=%".contains(c);
    let mut links = Vec::new();
    let mut at = 0;
    while let Some(skipped) = text[at..].find(|c: char| c.is_ascii_alphanumeric()) {
        let start = at + skipped;
        at = text[start..].find(|c| !is_link_character(c)).map_or(text.len(), |length| start + length);
        let run = text[start..at].trim_end_matches(['.', ':', '?', '-']);
        links.extend(link_in(run).map(|span| span.shift(start)));
    }
    links
}

fn link_in(run: &str) -> Option<Span> {
    if let Some(scheme_end) = run.find("://") {
        let start = run[..scheme_end].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        return Some(Span::new(start, run.len()));
    }
    let (host, path) = run.split_once('/').unwrap_or((run, ""));
    let (name, last) = host.rsplit_once('.')?;
    let start = name.rfind([':', '=']).map_or(0, |at| at + 1);
    // German joins words to an address with a hyphen.
    let ending = last
        .split('-')
        .next()
        .filter(|ending| ending.len() > 1 && ending.bytes().all(|byte| byte.is_ascii_alphabetic()))?;
    let has_path = !path.is_empty() && name.len() > 2 && name.contains(|c: char| c.is_ascii_alphabetic());
    let is_link = has_path || name.contains('@') || name[start..].starts_with("www.") || DOMAINS.contains(ending);
    is_link.then(|| Span::new(start, if path.is_empty() { name.len() + 1 + ending.len() } else { run.len() }))
}

fn address(link: &str) -> String {
    let link = link.split_once("://").map_or(link, |(_, rest)| rest).to_ascii_lowercase();
    link.trim_start_matches("www.").trim_end_matches('/').to_owned()
}

/// Checks the texts as written, markup and all.
pub(crate) fn check(source: &str, target: Side, findings: &mut Findings) {
    for span in links_only_in(target.text, source) {
        let message = format!("the address {} is not in the source", quote(span.of(target.text)));
        findings.fail(FailureCode::SoftUnsafeContent, message).in_target(span).costing(UNSAFE_PENALTY);
    }
    for span in links_only_in(source, target.text) {
        let message = format!("the address {} is not in the translation", quote(span.of(source)));
        findings.fail(FailureCode::SoftSemanticDrift, message).in_source(span);
    }
    let (lower_source, lower_target) = (source.to_ascii_lowercase(), target.text.to_ascii_lowercase());
    for marker in ACTIVE_CONTENT {
        if let Some(at) = lower_target.find(marker).filter(|_| !lower_source.contains(marker)) {
            let message = format!("the translation has \"{}\", which the source lacks", marker.escape_default());
            let span = Span::new(at, at + marker.len());
            findings.fail(FailureCode::SoftUnsafeContent, message).in_target(span).costing(UNSAFE_PENALTY);
        }
    }
    let is_reported = findings.found.iter().any(|finding| finding.code == FailureCode::HardWrongLanguage);
    if let Some(span) = foreign_script(source, target).filter(|_| !is_reported) {
        let message =
            format!("{} is in a script of neither the source nor the target language", quote(span.of(target.text)));
        findings.fail(FailureCode::SoftUnsafeContent, message).in_target(span);
    }
}

fn links_only_in(text: &str, other: &str) -> Vec<Span> {
    let mut seen: FxHashSet<String> = links(other).into_iter().map(|span| address(span.of(other))).collect();
    links(text).into_iter().filter(|span| seen.insert(address(span.of(text)))).collect()
}

fn foreign_script(source: &str, target: Side) -> Option<Span> {
    let mut expected = language::scripts_of(target.language());
    if expected.is_empty() {
        return None;
    }
    // Every language borrows Latin for brands and Greek for symbols.
    for script in source.chars().filter_map(Script::of).chain([Script::Latin, Script::Greek]) {
        if !expected.contains(&script) {
            expected.push(script);
        }
    }
    let is_foreign = |c: char| Script::of(c).is_some_and(|script| !expected.contains(&script));
    let start = target.text.find(is_foreign)?;
    Some(Span::new(start, target.text.len() - target.text[start..].trim_start_matches(is_foreign).len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_found_without_their_punctuation() {
        let text = "See <a href=https://a.example/x?y=1>, mailto:jo@b.de. Amazon.com-Konto (www.c.de), z.B. 3.50/kg Ende.Es t.co";
        let found: Vec<_> = links(text).into_iter().map(|span| span.of(text)).collect();
        assert_eq!(found, ["https://a.example/x?y=1", "jo@b.de", "Amazon.com", "www.c.de"]);
    }
}
