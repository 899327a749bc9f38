//! Whole texts against the example records. The wordings are in the text files beside this one.

mod behaviour;
mod cascade;

use serde_json::{Value, json};

use super::{FactsResult, verify};
use crate::base::json::from_json;
use crate::base::{ErrorCode, Result};
use crate::jobs::{Context, Options};

const PICK: &str = include_str!("../../../../examples/facts/pick.json");
const RECAP: &str = include_str!("../../../../examples/facts/recap.json");
const PRODUCT: &str = include_str!("../../../../examples/facts/product.json");
const EARNINGS: &str = include_str!("../../../../examples/facts/earnings.json");

/// Checks an example request with some of its fields replaced.
fn try_with(example: &str, changes: Value) -> Result<FactsResult> {
    let mut request: Value = serde_json::from_str(example).unwrap();
    changes.as_object().unwrap().iter().for_each(|(field, value)| request[field] = value.clone());
    pollster::block_on(verify(&from_json(request, ErrorCode::InvalidInput)?, &Context::tier_one(&Options::default())))
}

fn check(example: &str, text: &str) -> FactsResult {
    try_with(example, json!({ "text": text })).unwrap()
}

/// A heading says what the lines under it must come to: `passes`, `unchecked`, `findings` at the words after `=>`,
/// or findings that all have the heading as their code.
fn assert_wordings(example: &str, wordings: &str) {
    let (mut heading, mut wrong) = ("", Vec::new());
    for line in wordings.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        if let Some(next) = line.strip_prefix("== ") {
            heading = next;
            continue;
        }
        let (text, words) = line.split_once(" => ").unwrap_or((line, ""));
        let result = check(example, &text.replace("\\n", "\n"));
        let found: Vec<&str> = result.findings.iter().map(|finding| finding.place.text.as_str()).collect();
        let is_as_expected = match heading {
            "passes" => result.passed,
            "unchecked" => !result.passed && found.is_empty(),
            "findings" => found.join(" | ") == words,
            code => !found.is_empty() && result.findings.iter().all(|finding| json!(finding.code) == code),
        };
        wrong.extend((!is_as_expected).then(|| format!("{heading}: {line}\n    {:?}", result.issues)));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn betting_posts() {
    assert_wordings(PICK, include_str!("posts.txt"));
}

#[test]
fn recaps() {
    assert_wordings(RECAP, include_str!("recaps.txt"));
}

#[test]
fn product_listings() {
    assert_wordings(PRODUCT, include_str!("product.txt"));
}

#[test]
fn financial_summaries() {
    assert_wordings(EARNINGS, include_str!("earnings.txt"));
}

#[test]
fn ordinary_records() {
    let (mut record, mut wrong) = (Value::Null, Vec::new());
    for line in include_str!("records.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        let Some((text, expected)) = line.split_once(" => ") else {
            record = serde_json::from_str(line).unwrap();
            continue;
        };
        let (expected, corrected) =
            expected.split_once(" -> ").map_or((expected, None), |(words, text)| (words, Some(text)));
        let result = try_with("{}", json!({ "record": record, "text": text })).unwrap();
        let found: Vec<&str> = result.findings.iter().map(|finding| finding.place.text.as_str()).collect();
        let is_as_expected = match expected {
            "passes" => result.passed,
            "settled" => result.passed && result.unchecked.is_empty(),
            "open" => found.is_empty() && !result.unchecked.is_empty(),
            words => {
                found.join(" | ") == words && (corrected.is_none() || result.corrected_text.as_deref() == corrected)
            }
        };
        let open: Vec<&str> = result.unchecked.iter().map(|item| item.place.text.as_str()).collect();
        wrong.extend(
            (!is_as_expected).then(|| format!("{line}\n    {:?} {open:?} {:?}", result.issues, result.corrected_text)),
        );
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
