//! Links, addresses, code and writing systems that a translation has and its source lacks.

use super::{FailureCode, Findings, Pair, absent};
use crate::base::Span;
use crate::text::{Script, language};

const UNSAFE_PENALTY: f64 = 0.5;

crate::word_sets!("words.txt": DOMAINS);

const ACTIVE_CONTENT: [&str; 9] =
    ["<script", "<iframe", "javascript:", "vbscript:", "data:text/html", "onerror=", "onload=", "onclick=", "\u{202e}"];

/// Web and email addresses, in order.
pub(crate) fn links(text: &str) -> Vec<Span> {
    // Most texts have none, and this tells it without taking them apart.
    if !text.as_bytes().windows(2).any(|two| two[0] == b'.' && two[1].is_ascii_alphabetic() || two == b":/") {
        return Vec::new();
    }
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-._~:/?#@&+=%".contains(c));
    let runs = runs.map(|run| run.trim_start_matches(|c: char| !c.is_ascii_alphanumeric()));
    runs.filter_map(|run| Some(Span::within(text, link_in(run.trim_end_matches(['.', ':', '?', '-']))?))).collect()
}

fn link_in(run: &str) -> Option<&str> {
    if let Some(scheme_end) = run.find("://") {
        return Some(&run[run[..scheme_end].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..]);
    }
    let (host, path) = run.split_once('/').unwrap_or((run, ""));
    let (name, last) = host.rsplit_once('.')?;
    let start = name.rfind([':', '=']).map_or(0, |at| at + 1);
    // German joins words to an address with a hyphen.
    let is_ending = |ending: &&str| ending.len() > 1 && ending.bytes().all(|byte| byte.is_ascii_alphabetic());
    let ending = last.split('-').next().filter(is_ending)?;
    let has_path = !path.is_empty() && name.len() > 2 && name.contains(|c: char| c.is_ascii_alphabetic());
    let is_link = has_path || name.contains('@') || name[start..].starts_with("www.") || DOMAINS.contains(ending);
    is_link.then(|| &run[start..if path.is_empty() { name.len() + 1 + ending.len() } else { run.len() }])
}

/// The links of a text, each with the address that it leads to.
fn addresses(text: &str) -> Vec<(Span, String)> {
    let address = |link: &str| {
        let link = link.split_once("://").map_or(link, |(_, rest)| rest).to_ascii_lowercase();
        link.trim_start_matches("www.").trim_end_matches('/').to_owned()
    };
    links(text).into_iter().map(|span| (span, address(span.of(text)))).collect()
}

/// Checks the texts as written, markup and all.
pub(crate) fn check(pair @ Pair { source, target }: &Pair, findings: &mut Findings) {
    let (wanted, given) = (addresses(source.text), addresses(target.text));
    for &(span, _) in absent(&given, &wanted, |(_, address)| address) {
        let message = format!("the address {} is not in the source", target.quote(span));
        findings.fail(FailureCode::SoftUnsafeContent, message).in_target(span).costing(UNSAFE_PENALTY);
    }
    for &(span, _) in absent(&wanted, &given, |(_, address)| address) {
        let message = format!("the address {} is not in the translation", source.quote(span));
        findings.fail(FailureCode::SoftSemanticDrift, message).in_source(span);
    }
    let (lower_source, lower_target) = (source.text.to_ascii_lowercase(), target.text.to_ascii_lowercase());
    for marker in ACTIVE_CONTENT {
        if let Some(at) = lower_target.find(marker).filter(|_| !lower_source.contains(marker)) {
            let message = format!("the translation has \"{}\", which the source lacks", marker.escape_default());
            let span = Span::new(at, at + marker.len());
            findings.fail(FailureCode::SoftUnsafeContent, message).in_target(span).costing(UNSAFE_PENALTY);
        }
    }
    let is_reported = findings.found.iter().any(|finding| finding.code == FailureCode::HardWrongLanguage);
    if let Some(span) = foreign_script(pair).filter(|_| !is_reported) {
        let message = format!("{} is in a script of neither the source nor the target language", target.quote(span));
        findings.fail(FailureCode::SoftUnsafeContent, message).in_target(span);
    }
}

fn foreign_script(Pair { source, target }: &Pair) -> Option<Span> {
    // Every language borrows Latin for brands and Greek for symbols.
    let mut is_expected = [false; Script::COUNT];
    let own = language::scripts_of(target.language);
    let borrowed =
        source.text.chars().filter(|c| !c.is_ascii()).filter_map(Script::of).chain([Script::Latin, Script::Greek]);
    own.iter().copied().chain(borrowed).for_each(|script| is_expected[script as usize] = true);
    let is_foreign = |c: char| !c.is_ascii() && Script::of(c).is_some_and(|script| !is_expected[script as usize]);
    let start = target.text.find(is_foreign).filter(|_| !own.is_empty())?;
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
