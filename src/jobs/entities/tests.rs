//! The cascade's rules, with stand-ins for the model and the judge. `tests/entities` runs the real model.

use serde_json::{Value, json};

use super::{EntitiesResult, verify};
use crate::base::{Status, Tier};
use crate::cascade::fakes::{FixedJudge, FixedNli};
use crate::cascade::{Idle, Verdict};
use crate::jobs::Context;
use crate::jobs::Options;

const SOURCE: &str = "Marta Ilves founded Norrvik Labs in 2011. She grew up in Tartu.";

struct Run {
    options: Options,
    nli: FixedNli,
    judge: FixedJudge,
}

impl Run {
    fn with_entailment(entailment: f64) -> Self {
        Self {
            options: Options::default(),
            nli: FixedNli::entailing(entailment),
            judge: FixedJudge::ruling(Verdict::Supported, "Norrvik Labs"),
        }
    }

    fn options(self, options: Value) -> Self {
        Self { options: Options::from_json(options).unwrap(), ..self }
    }

    fn on(&self, source: &str, entities: Value) -> EntitiesResult {
        let request = serde_json::from_value(json!({ "source": source, "entities": entities })).unwrap();
        pollster::block_on(verify(&request, &Context::new(&self.options, Some(&self.nli), Some(&self.judge), &Idle)))
            .unwrap()
    }

    fn name(&self, name: &str) -> (Status, Option<Tier>) {
        let result = self.on(SOURCE, json!([{ "name": name }]));
        (result.entities[0].decision.status, result.entities[0].decision.tier)
    }

    fn property(&self, source: &str, name: &str, properties: Value) -> (Status, Option<Tier>) {
        let result = self.on(source, json!([{ "name": name, "properties": properties }]));
        let decision = &result.entities[0].properties[0].decision;
        (decision.status, decision.tier)
    }
}

#[test]
fn a_name_that_matches_uses_no_other_tier() {
    for name in ["Norrvik Labs", "norrvik  labs."] {
        let result = Run::with_entailment(0.0).on(SOURCE, json!([{ "name": name }]));
        assert!(result.passed && result.entities[0].decision.confidence >= 0.95);
        assert_eq!((result.entities[0].decision.tier, result.usage), (Some(Tier::Match), Default::default()));
    }
}

#[test]
fn the_models_score_picks_the_tier_that_decides() {
    for (entailment, expected) in [
        (0.9, (Status::Supported, Some(Tier::Model))),
        (0.75, (Status::Supported, Some(Tier::Judge))),
        (0.4, (Status::Supported, Some(Tier::Judge))),
        (0.39, (Status::Unsupported, Some(Tier::Model))),
    ] {
        let run = Run::with_entailment(entailment).options(json!({ "appeal": "doubts" }));
        assert_eq!(run.name("The Estonian start-up"), expected, "{entailment}");
    }
}

#[test]
fn settings_move_only_the_thresholds_that_they_name() {
    let name = "The Estonian start-up";
    let lenient = json!({ "nli_entailment_threshold": 0.7 });
    assert_eq!(Run::with_entailment(0.75).options(lenient.clone()).name(name), (Status::Supported, Some(Tier::Model)));
    assert_eq!(Run::with_entailment(0.5).options(lenient).name(name), (Status::Supported, Some(Tier::Judge)));
    let narrow = json!({ "escalate_above_range": false });
    assert_eq!(Run::with_entailment(0.75).options(narrow).name(name), (Status::Uncertain, Some(Tier::Model)));
}

#[test]
fn a_model_that_is_unavailable_or_over_budget_is_passed_over() {
    let broken = Run { nli: FixedNli::failing("no such file"), ..Run::with_entailment(0.0) };
    let spent = |budget| Run::with_entailment(0.0).options(budget);
    for run in [broken, spent(json!({ "max_nli_tokens": 0 })), spent(json!({ "max_nli_ms": 0 }))] {
        assert_eq!(run.name("The Estonian start-up"), (Status::Supported, Some(Tier::Judge)));
    }
}

#[test]
fn a_near_miss_skips_the_model_and_names_the_real_word() {
    let run = Run { judge: FixedJudge::failing("offline"), ..Run::with_entailment(1.0) };
    let result = run.on(SOURCE, json!([{ "name": "Marta Ilvas", "properties": { "hometown": "Tartu" } }]));
    let entity = &result.entities[0];
    assert!(entity.decision.status == Status::Uncertain && entity.decision.reason.contains("Marta Ilves"));
    assert!(run.nli.pairs.borrow().iter().all(|(_, hypothesis)| hypothesis.contains("Tartu")));
    assert!(!entity.properties[0].verified);
}

#[test]
fn an_entity_that_fails_every_tier_keeps_its_highest_score() {
    let run = Run { judge: FixedJudge::ruling(Verdict::Unsupported, ""), ..Run::with_entailment(0.55) };
    let entity = &run.on(SOURCE, json!([{ "name": "Fenwick Marine" }])).entities[0];
    assert_eq!((entity.verified, entity.decision.tier, entity.decision.confidence), (false, Some(Tier::Judge), 0.55));
}

#[test]
fn a_wrong_number_is_refused_before_the_model_can_accept_it() {
    let run = Run::with_entailment(1.0);
    assert_eq!(
        run.property(SOURCE, "Norrvik Labs", json!({ "founded": 2012 })),
        (Status::Contradicted, Some(Tier::Match))
    );
    assert_eq!(run.property(SOURCE, "Norrvik Labs", json!({ "staff": 40 })), (Status::Unsupported, Some(Tier::Match)));
    assert!(run.nli.pairs.borrow().is_empty());
}

#[test]
fn a_pronoun_reaches_the_model_with_the_sentence_that_explains_it() {
    let run = Run::with_entailment(1.0);
    run.property(SOURCE, "Marta Ilves", json!({ "hometown": "Tartu" }));
    assert_eq!(run.nli.pairs.borrow()[0], (SOURCE.to_owned(), "The hometown of Marta Ilves is Tartu.".to_owned()));
}

#[test]
fn a_value_that_is_everywhere_is_read_where_the_subject_is() {
    let run = Run::with_entailment(1.0);
    let source = format!("{}Marta Ilves grew up in Tartu.", "It rained in Tartu. ".repeat(500));
    run.property(&source, "Marta Ilves", json!({ "hometown": "Tartu" }));
    assert_eq!(run.nli.pairs.borrow()[0].0, "Marta Ilves grew up in Tartu.");
}

#[test]
fn evidence_that_does_not_assert_goes_to_the_judge_whatever_the_model_says() {
    let source = "Norrvik Labs plans to move to Leeds.";
    assert_eq!(
        Run::with_entailment(1.0).property(source, "Norrvik Labs", json!({ "location": "Leeds" })).1,
        Some(Tier::Judge)
    );
}

#[test]
fn a_value_in_another_role_goes_to_the_judge_whatever_the_model_says() {
    for (source, properties, tier) in [
        ("Orla earned $4m in 2023, up from $3m in 2022.", json!({ "revenue_2022": "$4m" }), Tier::Judge),
        ("Orla earned $4m in 2023, up from $3m in 2022.", json!({ "revenue_2022": "$3m" }), Tier::Model),
        ("Orla is run by CEO Ida Berg.", json!({ "cfo": "Ida Berg" }), Tier::Judge),
        ("Orla is run by CEO Ida Berg.", json!({ "ceo": "Ida Berg" }), Tier::Model),
        ("Orla previously worked at Norrvik.", json!({ "employer": "Norrvik" }), Tier::Judge),
        ("Orla previously worked at Norrvik.", json!({ "former_employer": "Norrvik" }), Tier::Model),
        ("Orla was born in Leeds and died in Hull.", json!({ "birth_place": "Hull" }), Tier::Judge),
        ("Ida Berg (born 1950) taught Orla.", json!({ "birth_year": 1950 }), Tier::Judge),
    ] {
        assert_eq!(
            Run::with_entailment(1.0).property(source, "Orla", properties.clone()).1,
            Some(tier),
            "{properties}"
        );
    }
}

#[test]
fn other_languages_skip_the_model() {
    let run = Run::with_entailment(1.0);
    let source = "Die Firma Norrvik Labs hat ihren Sitz seit vielen Jahren in Bremen und ist dort sehr bekannt.";
    assert_eq!(run.property(source, "Norrvik Labs", json!({ "location": "Bremen" })).1, Some(Tier::Judge));
    assert!(run.nli.pairs.borrow().is_empty());
}

#[test]
fn overall_confidence_is_the_lowest_of_name_and_properties() {
    let result = Run::with_entailment(0.93)
        .on(SOURCE, json!([{ "id": 7, "name": "Marta Ilves", "properties": { "hometown": "Tartu" } }]));
    let entity = serde_json::to_value(&result.entities[0]).unwrap();
    assert_eq!(
        [&entity["id"], &entity["confidence"], &entity["overall_confidence"]],
        [&json!(7), &json!(1.0), &json!(0.93)]
    );
}

#[test]
fn properties_past_the_limit_are_unchecked() {
    let run = Run::with_entailment(1.0).options(json!({ "max_properties": 1 }));
    let result = run.on(
        SOURCE,
        json!([{ "name": "Marta Ilves", "properties": { "hometown": "Tartu", "company": "Norrvik Labs" } }]),
    );
    let statuses: Vec<_> = result.entities[0].properties.iter().map(|property| property.decision.status).collect();
    assert_eq!((result.passed, statuses), (false, vec![Status::Supported, Status::Unchecked]));
}

#[test]
fn a_list_or_object_is_as_good_as_its_worst_part_and_a_null_states_nothing() {
    let run = Run::with_entailment(1.0);
    let check = |value: Value| run.on(SOURCE, json!([{ "name": "Marta Ilves", "properties": { "career": value } }]));
    assert!(check(json!(["Norrvik Labs", { "since": 2011 }])).passed);
    assert!(!check(json!(["Norrvik Labs", { "since": 1999 }])).passed);
    let null = check(Value::Null);
    assert!(null.passed && !null.entities[0].properties[0].verified);
}

#[test]
fn an_empty_source_verifies_nothing() {
    let run = Run::with_entailment(1.0);
    let result = run.on(" \n", json!([{ "name": "Marta", "properties": { "active": true } }]));
    assert_eq!(
        [result.entities[0].decision.status, result.entities[0].properties[0].decision.status],
        [Status::Unchecked; 2]
    );
    assert!(!result.passed && run.judge.questions.borrow().is_empty());
}

#[test]
fn each_number_inside_a_text_value_must_be_in_the_source() {
    let run = Run::with_entailment(1.0);
    let history = |text: &str| run.property(SOURCE, "Norrvik Labs", json!({ "history": text }));
    assert_eq!(history("begun in 2011 and sold in 2019"), (Status::Unsupported, Some(Tier::Match)));
    assert_eq!(history("begun in 2011, yes, in 2011").1, Some(Tier::Model));
}
