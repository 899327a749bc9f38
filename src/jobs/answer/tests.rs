use serde_json::{Value, json};

use super::{AnswerResult, AnswerVerdict, CitationIssueKind, Grounding, HallucinationRisk, verify};
use crate::cascade::Idle;
use crate::cascade::fakes::FixedNli;
use crate::jobs::Context;
use crate::jobs::Options;
use crate::text::SpeechAct;

fn check_with(request: Value, options: Value) -> AnswerResult {
    let (options, nli) = (Options::from_json(options).unwrap(), FixedNli::entailing(0.001));
    let request = serde_json::from_value(request).unwrap();
    pollster::block_on(verify(&request, &Context::new(&options, Some(&nli), None, &Idle))).unwrap()
}

fn check(request: Value) -> AnswerResult {
    check_with(request, json!({"require_citations": false}))
}

fn about_the_ferry(answer: &str) -> Value {
    json!({"passages": ["The ferry leaves at noon. It carries 40 cars.", "Bicycles travel free."], "answer": answer})
}

fn after_tool(name: &str, result: Value, answer: &str) -> Grounding {
    let call = json!({"id": "c", "function": {"name": name, "arguments": r#"{"booking": "K42"}"#}});
    let messages = json!([
        {"role": "user", "content": "My booking is K42. Dinner is included."},
        {"role": "assistant", "content": "Breakfast is included.", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c", "content": result},
    ]);
    check(json!({"messages": messages, "answer": answer})).claims[0].grounding
}

#[test]
fn a_quoted_and_cited_answer_passes_without_the_model() {
    let result = check_with(about_the_ferry("The ferry leaves at noon [1]. It carries 40 cars [1]."), json!({}));
    assert_eq!((result.verdict, result.hallucination_risk), (AnswerVerdict::Pass, HallucinationRisk::None));
    assert_eq!(result.usage.nli_calls, 0);
}

#[test]
fn each_citation_fault_is_named_with_the_passage_to_cite() {
    use CitationIssueKind::{Missing, Unknown, Unsupporting};
    for (mark, kind) in [("", Missing), (" [9]", Unknown), (" [1]", Unsupporting), (" [1, 2]", Unsupporting)] {
        let result = check_with(about_the_ferry(&format!("Bicycles travel free{mark}.")), json!({}));
        assert_eq!(result.citation_issues.iter().map(|issue| issue.kind).collect::<Vec<_>>(), [kind], "{mark}");
        assert_eq!(result.verdict, AnswerVerdict::Revise);
        assert!(result.revision_notes[0].suggestion.starts_with("Cite [2]"));
    }
}

#[test]
fn ungrounded_claims_are_allowed_up_to_the_setting_unless_they_invent_a_value() {
    let lenient = || json!({"require_citations": false, "max_ungrounded_claims": 1});
    let with = |claim| about_the_ferry(&format!("The ferry leaves at noon. Bicycles travel free. {claim}"));
    assert_eq!(check(with("Gulls nest nearby.")).verdict, AnswerVerdict::Reject);
    let allowed = check_with(with("Gulls nest nearby."), lenient());
    assert_eq!((allowed.verdict, allowed.hallucination_risk), (AnswerVerdict::Revise, HallucinationRisk::Medium));
    for invention in ["The ferry costs £9.", "Gulls nest on Spurn Head.", "Some 300 gulls nest nearby."] {
        assert_eq!(check_with(with(invention), lenient()).hallucination_risk, HallucinationRisk::High, "{invention}");
    }
}

#[test]
fn a_contradiction_or_low_confidence_rejects() {
    let contradicted = check(about_the_ferry("The ferry leaves at 3 pm."));
    assert!(contradicted.rejection_reasons.iter().any(|reason| reason.starts_with("contradicted")));
    let mut request = about_the_ferry("Bicycles travel free.");
    request["question"] = json!("Where is the pharmacy?");
    let strict = check_with(request, json!({"require_citations": false, "medium_threshold": 0.75}));
    assert!(strict.rejection_reasons[0].starts_with("confidence 0.7 is below"), "{:?}", strict.rejection_reasons);
}

#[test]
fn an_action_needs_a_tool_result_that_succeeded() {
    let done = "I have cancelled booking K42.";
    assert_eq!(after_tool("cancel_booking", json!({"ok": true}), done), Grounding::Grounded);
    for (name, result) in [
        ("cancel_booking", json!({"ok": false})),
        ("cancel_booking", json!("Error: the service timed out")),
        ("cancel_booking", json!({"status": "pending"})),
        ("get_cancellation_terms", json!({"ok": true})),
    ] {
        assert_eq!(after_tool(name, result.clone(), done), Grounding::Ungrounded, "{result}");
    }
    assert_ne!(after_tool("cancel_booking", json!({"ok": true}), "I have cancelled booking K43."), Grounding::Grounded);
}

#[test]
fn a_user_backs_only_their_own_affairs_and_an_assistant_nothing() {
    let grounding = |answer| after_tool("ping", json!({"ok": true}), answer);
    assert_eq!(grounding("Your booking is K42."), Grounding::Grounded);
    assert_eq!(grounding("You said that dinner is included."), Grounding::Grounded);
    assert_ne!(grounding("Dinner is included."), Grounding::Grounded);
    assert_ne!(grounding("Breakfast is included."), Grounding::Grounded);
}

#[test]
fn conflicting_passages_are_flagged_and_different_subjects_are_not() {
    let reasons = |other| {
        let passages = json!(["The day ticket costs £6.", other]);
        check(json!({"passages": passages, "answer": "The day ticket costs £6."})).human_review.reasons
    };
    assert!(reasons("The day ticket costs £7.")[0].starts_with("sources conflict"));
    assert!(reasons("The week ticket costs £30.").is_empty());
}

#[test]
fn a_conflict_is_found_when_the_verb_is_not_inflected() {
    let passages = json!(["Staff get 25 days of leave.", "Staff get 28 days of leave."]);
    assert!(check(json!({"passages": passages, "answer": "Staff get 25 days of leave."})).human_review.required);
}

#[test]
fn sensitive_topics_and_stale_passages_are_flagged() {
    let reasons = |question, date| {
        let passages = json!([{"text": "The tax on fuel is high.", "date": date}]);
        let request = json!({"question": question, "passages": passages, "answer": "The tax on fuel is high.", "as_of": "2026-06-01"});
        check(request).human_review.reasons.join("\n")
    };
    assert_eq!(reasons("Is fuel tax currently high?", "2026-05-01"), "the topic involves financial matters (\"tax\")");
    assert!(reasons("Is fuel tax currently high?", "2021-05-01").contains("dates from 2021-05-01"));
}

#[test]
fn what_precedes_lends_a_subject_and_is_not_checked_again() {
    let mut request = about_the_ferry("It carries 40 cars.");
    request["preceding"] = json!("🙂 Gulls nest nearby. The ferry leaves at noon. ");
    let result = check(request);
    assert_eq!(result.claims.len(), 1);
    assert_eq!((result.claims[0].start, result.claims[0].statement.as_str()), (0, "The ferry carries 40 cars."));
    assert!(result.passed);
}

#[test]
fn an_empty_answer_does_not_pass() {
    assert_eq!(check(about_the_ferry(" ")).verdict, AnswerVerdict::Revise);
}

#[test]
fn what_is_no_claim_is_listed_unless_it_brings_a_value_of_its_own() {
    let answer = "Hello! Bicycles travel free. Our lawyers make us say this. Would you like the £5 voucher?";
    let result = check_with(about_the_ferry(answer), json!({"skip_phrases": ["our LAWYERS"]}));
    let skipped: Vec<_> = result.skipped.iter().map(|part| (&answer[part.start..part.end], part.kind)).collect();
    assert_eq!(skipped, [("Hello!", SpeechAct::Courtesy), ("Our lawyers make us say this.", SpeechAct::Listed)]);
    assert_eq!((result.claims.len(), result.verdict), (2, AnswerVerdict::Reject));
}

#[test]
fn an_exact_thing_must_be_in_the_evidence() {
    let guide = "The API is at https://api.ferry.example/v2. Book with POST /sailings, or `ferry book --car`. See Account > Trips.";
    let wrong_words = |answer: &str| {
        let faults =
            check(json!({"passages": [guide], "answer": answer})).claims.into_iter().flat_map(|claim| claim.faults);
        faults
            .filter(|fault| fault.code == crate::base::FaultCode::NameAbsent)
            .map(|fault| fault.text)
            .collect::<String>()
    };
    for (answer, wrong) in [
        ("```sh\ncurl -X POST https://api.ferry.example/v2/sailings\nferry book --car\n```", ""),
        ("```sh\nferry book --van\n```", "--van"),
        ("```sh\nnpm install ferry-sdk\n```", "ferry-sdk"),
        ("Book [here](https://api.ferry.example/v1/sailings).", "https://api.ferry.example/v1/sailings"),
        ("Write to help@ferry.example.", "help@ferry.example"),
        ("See **Account → Bookings**.", "Bookings"),
    ] {
        assert_eq!(wrong_words(answer), wrong, "{answer}");
    }
}

#[test]
fn an_action_is_known_by_its_meaning_and_an_honest_failure_passes() {
    assert_eq!(after_tool("update_booking", json!({"ok": true}), "I've changed your booking."), Grounding::Grounded);
    assert_ne!(after_tool("update_booking", json!({"ok": true}), "I've refunded your booking."), Grounding::Grounded);
    let honest = "I couldn't cancel your booking.";
    assert_eq!(after_tool("cancel_booking", json!({"ok": false}), honest), Grounding::Grounded);
    assert_ne!(after_tool("cancel_booking", json!({"ok": true}), honest), Grounding::Grounded);
}

#[test]
fn an_answer_is_corrected_only_if_every_fault_is_and_the_result_passes() {
    let corrected = |answer| check(about_the_ferry(answer)).corrected_answer;
    assert_eq!(
        corrected("🙂 Hello! The ferry leaves at 3 pm.").as_deref(),
        Some("🙂 Hello! The ferry leaves at noon.")
    );
    assert_eq!(corrected("The ferry leaves at 3 pm. Gulls nest nearby."), None);
    assert_eq!(corrected("The ferry leaves at noon."), None);
}

#[test]
fn an_answer_that_cannot_be_read_is_not_rejected() {
    let mut request =
        about_the_ferry("Die Fahrräder werden auf der Fähre kostenlos mitgenommen, und das ist auch gut so.");
    request["question"] = json!("Was kostet die Mitnahme?");
    assert_eq!(check(request).verdict, AnswerVerdict::Revise);
}

#[test]
fn advice_that_cites_a_passage_is_a_claim() {
    let claims = |answer| check(about_the_ferry(answer)).claims.len();
    assert_eq!([claims("I'd keep a copy."), claims("I'd keep a copy [1].")], [0, 1]);
}

#[test]
fn a_key_that_names_a_thing_shows_no_deed() {
    let draft = json!({"status": "draft", "client_email": "ops@example.com"});
    assert_ne!(after_tool("create_invoice", draft, "I emailed it."), Grounding::Grounded);
}
