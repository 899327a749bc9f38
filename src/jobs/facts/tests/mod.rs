//! Whole texts against records. The wordings are in the text files beside this one.
//!
//! A line of JSON is the record for the texts below it. After `> ` stands an example's name instead, and the fields of
//! the request that differ. What a text must come to stands after `=>`, or else in the last heading (`== `):
//!
//! - `passes`, or `settled` where nothing is unchecked either;
//! - `fails`, or `unchecked` where that is with no finding, or `unbound` where nothing at all is compared;
//! - `open`: there is no finding, and something is unchecked;
//! - the code of all its findings, or the words of each.
//!
//! After `->` stands the corrected text, or `none`.

mod behaviour;
mod cascade;

use serde_json::{Value, json};

use super::{FactsResult, verify};
use crate::base::json::from_json;
use crate::base::{ErrorCode, Result};
use crate::jobs::{Context, Options};

/// An example request with some of its fields replaced.
fn request(example: &str, changes: Value) -> Value {
    let json = match example {
        "pick" => include_str!("../../../../examples/facts/pick.json"),
        "recap" => include_str!("../../../../examples/facts/recap.json"),
        "product" => include_str!("../../../../examples/facts/product.json"),
        "earnings" => include_str!("../../../../examples/facts/earnings.json"),
        _ => panic!("no example is called {example}"),
    };
    let mut request: Value = serde_json::from_str(json).unwrap();
    changes.as_object().unwrap().iter().for_each(|(field, value)| request[field] = value.clone());
    request
}

fn run(request: Value) -> Result<FactsResult> {
    pollster::block_on(verify(&from_json(request, ErrorCode::InvalidInput)?, &Context::tier_one(&Options::default())))
}

fn comes_to(result: &FactsResult, expected: &str) -> bool {
    let found: Vec<&str> = result.findings.iter().map(|finding| finding.place.text.as_str()).collect();
    match expected {
        "passes" => result.passed,
        "settled" => result.passed && result.unchecked.is_empty(),
        "fails" => !result.passed,
        "unchecked" => !result.passed && found.is_empty(),
        "unbound" => result.checked.is_empty(),
        "open" => found.is_empty() && !result.unchecked.is_empty(),
        _ if found.is_empty() => false,
        words => found.join(" | ") == words || result.findings.iter().all(|finding| json!(finding.code) == words),
    }
}

#[test]
fn each_wording_comes_to_what_its_line_says() {
    let games = [include_str!("posts.txt"), include_str!("recaps.txt"), include_str!("requests.txt")];
    let others = [include_str!("product.txt"), include_str!("earnings.txt"), include_str!("records.txt")];
    let (mut base, mut heading, mut wrong) = (Value::Null, "", Vec::new());
    for line in games.into_iter().chain(others).flat_map(str::lines).filter(|line| !line.is_empty()) {
        match line.split_once(' ').unwrap_or_default() {
            ("#", _) => {}
            ("==", next) => heading = next,
            (">", rest) => {
                let (example, changes) = rest.split_once(' ').unwrap_or((rest, "{}"));
                base = request(example, changes.parse().unwrap());
            }
            _ if line.starts_with('{') => base = json!({ "record": line.parse::<Value>().unwrap() }),
            _ => {
                let (text, expected) = line.split_once(" => ").unwrap_or((line, heading));
                let (expected, fix) = expected.split_once(" -> ").unwrap_or((expected, ""));
                base["text"] = text.replace("\\n", "\n").into();
                let result = run(base.clone()).unwrap();
                let is_fixed = fix.is_empty() || result.corrected_text.as_deref().unwrap_or("none") == fix;
                wrong.extend((!comes_to(&result, expected) || !is_fixed).then(|| format!("{line}\n    {result:?}")));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
