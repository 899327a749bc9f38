//! The cascade's rules, with stand-ins for the model and the judge. `tests/entities` runs the real model.

use serde_json::{Value, json};

use super::verify;
use crate::base::cases::assert_cases_by_expectation;
use crate::cascade::fakes::{FixedJudge, FixedNli};
use crate::cascade::{Idle, Verdict};
use crate::jobs::{Context, Options};

/// The result of a case of `cascade.txt`, with what the stand-ins were asked.
fn outcome(source: &str, case: Value) -> Value {
    let nli = case["model"].as_f64().map_or_else(|| FixedNli::failing("no such file"), FixedNli::entailing);
    let judge = match case["judge"].as_str() {
        Some("fails") => FixedJudge::failing("offline"),
        Some(_) => FixedJudge::ruling(Verdict::Unsupported, ""),
        None => FixedJudge::ruling(Verdict::Supported, "Norrvik Labs"),
    };
    let options = Options::from_json(case.get("options").cloned().unwrap_or(json!({}))).unwrap();
    let request = serde_json::from_value(json!({ "source": source, "entities": [case] })).unwrap();
    let result =
        pollster::block_on(verify(&request, &Context::new(&options, Some(&nli), Some(&judge), &Idle))).unwrap();
    let mut outcome = json!(result.entities[0]);
    (outcome["passed"], outcome["usage"]) = (json!(result.passed), json!(result.usage));
    (outcome["pairs"], outcome["questions"]) = (json!(*nli.pairs.borrow()), json!(judge.questions.borrow().len()));
    outcome
}

#[test]
fn each_item_is_decided_at_the_right_tier() {
    assert_cases_by_expectation(include_str!("cascade.txt"), |source, inputs, expected| {
        let case: Value = inputs[0].parse().unwrap();
        let outcome = outcome(source, case);
        let pointers = expected.split("; ").filter_map(|part| part.split(' ').next());
        Vec::from_iter(pointers.map(|at| format!("{at} {}", outcome.pointer(at).expect(at)))).join("; ")
    });
}

#[test]
fn a_near_miss_skips_the_model_and_names_the_real_word() {
    let case = json!({ "model": 1, "judge": "fails", "name": "Marta Ilvas", "properties": { "hometown": "Tartu" } });
    let entity = outcome("Marta Ilves founded Norrvik Labs in 2011. She grew up in Tartu.", case);
    assert!(entity["status"] == "uncertain" && entity["reason"].to_string().contains("Marta Ilves"));
    assert!(entity["pairs"].as_array().unwrap().iter().all(|pair| pair[1].to_string().contains("Tartu")));
    assert_eq!(entity["properties"][0]["verified"], false);
}

#[test]
fn a_value_that_is_everywhere_is_read_where_the_subject_is() {
    let source = format!("{}Marta Ilves grew up in Tartu.", "It rained in Tartu. ".repeat(500));
    let case = json!({ "model": 1, "name": "Marta Ilves", "properties": { "hometown": "Tartu" } });
    assert_eq!(outcome(&source, case)["pairs"][0][0], "Marta Ilves grew up in Tartu.");
}
