//! Runs the cases of `cases.txt`, and those of answers. That file's head says how one is written.

use serde_json::{Value, json};

use super::text_of;
use crate::cascade::fakes::{FixedJudge, FixedNli};
use crate::cascade::{Idle, Verdict};
use crate::jobs::{self, Context, Options};

/// The job's result, with the pairs that the model `read` and how many questions the judge `heard`.
fn outcome(job: &str, given: &Value) -> Value {
    let options = Options::from_json(given["options"].clone()).unwrap();
    let nli = given["model"].as_f64().map_or_else(|| FixedNli::failing(&text_of(&given["model"])), FixedNli::entailing);
    let judge = FixedJudge::ruling(Verdict::Unsupported, "");
    let cx = Context::new(&options, Some(&nli), given.get("judge").map(|_| &judge as _), &Idle);
    let mut result = json_or_text(&pollster::block_on(jobs::run(job, given.to_string(), &cx)).unwrap());
    (result["read"], result["heard"]) = (json!(*nli.pairs.borrow()), judge.questions.borrow().len().into());
    result
}

fn json_or_text(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.replace("\\n", "\n").into())
}

/// What stands at a path, in which `*` is every item of a list.
fn at(value: &Value, path: &[&str]) -> Value {
    match path {
        [] => value.clone(),
        ["*", rest @ ..] => value.as_array().unwrap().iter().map(|item| at(item, rest)).collect(),
        [step, rest @ ..] => at(step.parse().map_or_else(|_| &value[step], |index: usize| &value[index]), rest),
    }
}

/// Fails with every case of a file that does not hold.
pub fn assert_cases(job: &str, cases: &str) {
    let (mut given, mut wrong) = (Value::Null, Vec::new());
    for line in cases.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        if line.starts_with("== ") {
            given = json!({"model": 0.998, "options": {"require_citations": false}});
        } else if let Some((text, expectations)) = line.split_once(" => ") {
            given["answer"] = text.replace("\\n", "\n").into();
            given["claims"] = json!([given["answer"]]);
            let result = outcome(job, &given);
            for expectation in expectations.split(" && ") {
                let parts: Vec<&str> = expectation.splitn(3, ' ').collect();
                let [path, relation, expected] = parts[..] else { panic!("{line}") };
                let (steps, first) = (path.split('.').collect::<Vec<_>>(), &result["claims"][0]);
                let found = at(if first.get(steps[0]).is_some() { first } else { &result }, &steps);
                let holds = match relation {
                    "is" => found == json_or_text(expected),
                    "isn't" => !found.is_null() && found != json_or_text(expected),
                    "has" => text_of(&found).contains(expected),
                    _ => panic!("{line}"),
                };
                wrong.extend((!holds).then(|| format!("{line}\n    {path} is {found}")));
            }
        } else {
            let (field, value) = line.split_once(": ").expect(line);
            given[field] = json_or_text(value);
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_case_holds() {
    assert_cases("claims", include_str!("cases.txt"));
}
