//! What goes up the cascade, and what comes back.

use serde_json::json;

use crate::base::json::from_json;
use crate::base::{ErrorCode, Tier};
use crate::cascade::fakes::{FixedJudge, FixedNli};
use crate::cascade::{Idle, Judge, Nli, Verdict};
use crate::jobs::facts::{FactCode, FactsResult, verify};
use crate::jobs::{Context, Options};

fn check(text: &str, nli: Option<&dyn Nli>, judge: Option<&dyn Judge>) -> FactsResult {
    let record = json!({ "name": "Fell View", "bedrooms": 3, "features": ["garage", "log burner"], "city": "Kendal" });
    let request = from_json(json!({ "record": record, "text": text }), ErrorCode::InvalidInput).unwrap();
    pollster::block_on(verify(&request, &Context::new(&Options::default(), nli, judge, &Idle))).unwrap()
}

#[test]
fn what_rules_settle_costs_no_call() {
    let (model, judge) = (FixedNli::entailing(0.0), FixedJudge::failing("not to be asked"));
    for (text, passes) in [("Fell View has 3 bedrooms. Book yours today!", true), ("It has 4 bedrooms.", false)] {
        assert_eq!(check(text, Some(&model), Some(&judge)).passed, passes, "{text}");
    }
    assert!(model.pairs.borrow().is_empty() && judge.questions.borrow().is_empty());
}

#[test]
fn the_model_reads_the_fields_in_words() {
    let model = FixedNli::entailing(0.99);
    let result = check("It has a garage and a wood stove.", Some(&model), None);
    let tiers: Vec<_> = result.checked.iter().map(|item| (item.place.text.as_str(), item.tier)).collect();
    assert_eq!(tiers, [("garage", Tier::Match), ("wood stove", Tier::Model)]);
    assert!(model.pairs.borrow()[0].0.contains("The city of Fell View is Kendal."));
}

#[test]
fn an_added_item_that_the_model_does_not_find_is_a_finding() {
    let finding = &check("It has a garage and a sauna.", Some(&FixedNli::entailing(0.0)), None).findings[0];
    assert_eq!(
        (finding.code, finding.place.text.as_str(), finding.tier),
        (FactCode::NotInRecord, "sauna", Tier::Model)
    );
}

#[test]
fn a_statement_with_no_support_at_all_is_a_finding_and_one_with_a_little_is_unchecked() {
    let text = "It has 3 bedrooms. The roof was replaced.";
    let [unfounded, doubtful] = [0.01, 0.2].map(|chance| check(text, Some(&FixedNli::entailing(chance)), None));
    assert_eq!(unfounded.findings[0].code, FactCode::NotInRecord);
    assert_eq!((doubtful.findings.len(), doubtful.unchecked.len()), (0, 1));
}

#[test]
fn a_failed_model_leaves_the_words_unchecked_and_says_why() {
    let result = check("It has a garage and a sauna.", Some(&FixedNli::failing("no memory")), None);
    assert!(result.findings.is_empty() && result.unchecked[0].reason.contains("no memory"));
}

#[test]
fn the_judge_rules_on_what_is_left() {
    let ruled = |verdict, text| check(text, None, Some(&FixedJudge::ruling(verdict, "log burner")));
    let supported = ruled(Verdict::Supported, "It has a burner for wood.");
    assert!(supported.passed && supported.checked.iter().any(|item| item.tier == Tier::Judge));
    let finding = &ruled(Verdict::Unsupported, "It has a garage and a sauna.").findings[0];
    assert_eq!((finding.place.text.as_str(), finding.tier), ("sauna", Tier::Judge));
}

#[test]
fn a_conflict_is_not_appealed_but_an_absence_is() {
    let judge = FixedJudge::ruling(Verdict::Unsupported, "");
    let result = check("It has 4 bedrooms. It is in Kendal, Cumbria.", None, Some(&judge));
    assert_eq!(result.findings.len(), 2);
    assert_eq!(
        judge.questions.borrow().iter().map(|asked| &asked.claim).collect::<Vec<_>>(),
        ["It is in Kendal, Cumbria"]
    );
}
