//! The client against a scripted transport with a virtual clock. Providers' wire formats are tested over loopback.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use serde_json::{Value, json};

use super::*;
use crate::cascade::{Judge, JudgeReply, Pending, Question};

const KEY: &str = "key-0123456789";

pub fn question(claim: &str, evidence: &[&str]) -> Question {
    let evidence = evidence.iter().map(|&text| text.to_owned()).collect();
    Question { claim: claim.to_owned(), evidence, context: Vec::new() }
}

#[derive(Default)]
pub struct Script {
    responses: RefCell<VecDeque<HttpResponse>>,
    requests: RefCell<Vec<HttpRequest>>,
    clock_ms: Cell<f64>,
}

impl Transport for Script {
    fn post<'a>(&'a self, request: &'a HttpRequest, _: u32) -> Pending<'a, Result<HttpResponse, Interruption>> {
        self.requests.borrow_mut().push(request.clone());
        Box::pin(async { self.responses.borrow_mut().pop_front().ok_or(Interruption::TimedOut) })
    }

    fn call<'a>(&'a self, _: &'a Value, _: u32) -> Pending<'a, Result<Value, Interruption>> {
        Box::pin(async { Err(Interruption::TimedOut) })
    }

    fn sleep(&self, ms: f64) -> Pending<'_, Result<(), Interruption>> {
        self.clock_ms.update(|now| now + ms);
        Box::pin(async { Ok(()) })
    }

    fn now_ms(&self) -> f64 {
        self.clock_ms.get()
    }

    fn parse_date(&self, date: &str) -> Option<f64> {
        date.ends_with("GMT").then_some(7000.0)
    }

    fn random(&self) -> f64 {
        0.0
    }
}

fn options(settings: Value) -> JudgeOptions {
    serde_json::from_value(settings).unwrap()
}

fn response(status: u16, body: Value) -> HttpResponse {
    HttpResponse { status, body: body.to_string(), ..HttpResponse::default() }
}

fn gemini_supports() -> HttpResponse {
    let text = json!([{ "id": 1, "verdict": "supported", "quote": "e" }]).to_string();
    response(200, json!({ "candidates": [{ "finishReason": "STOP", "content": { "parts": [{ "text": text }] } }] }))
}

fn run(settings: Value, claims: &[&str], responses: Vec<HttpResponse>) -> (JudgeReply, Script) {
    let client = Client::new(options(settings));
    let session = client.session(Script { responses: RefCell::new(responses.into()), ..Script::default() });
    let questions: Vec<Question> = claims.iter().map(|claim| question(claim, &["e"])).collect();
    (pollster::block_on(session.rule(&questions, 2)), session.transport)
}

#[test]
fn each_provider_has_its_default_address_and_sends_the_key_only_as_a_header() {
    let gemini = "https://generativelanguage.googleapis.com/v1beta/models/gemini-3.5-flash-lite:generateContent";
    for (mut settings, url, header, prefix) in [
        (json!({}), gemini, "x-goog-api-key", ""),
        (json!({ "provider": "openai" }), "https://api.openai.com/v1/chat/completions", "authorization", "Bearer "),
        (json!({ "provider": "anthropic" }), "https://api.anthropic.com/v1/messages", "x-api-key", ""),
    ] {
        settings["api_key"] = format!("{KEY}\n").into();
        let request = run(settings, &["a"], vec![]).1.requests.take().remove(0);
        assert_eq!(request.url, url);
        assert!(
            request.headers.contains(&(header.to_owned(), format!("{prefix}{KEY}"))) && !request.body.contains(KEY)
        );
    }
}

#[test]
fn a_retry_waits_as_long_as_the_provider_asks() {
    let limited = response(429, Value::Null);
    let header = |value: &str| Some(value.to_owned());
    for (refusal, waited_ms) in [
        (response(429, json!({ "error": { "details": [{}, { "retryDelay": "37.5s" }] } })), 37_500.0),
        (HttpResponse { retry_after: header("3"), ..limited.clone() }, 3000.0),
        (HttpResponse { retry_after: header("Thu, 01 Jan 1970 00:00:07 GMT"), ..limited.clone() }, 7000.0),
        (HttpResponse { retry_after: header("3"), retry_after_ms: header("250"), ..limited.clone() }, 250.0),
        (HttpResponse { retry_after: header("NaN"), ..limited.clone() }, 500.0),
    ] {
        let (reply, script) = run(json!({}), &["a"], vec![refusal, gemini_supports()]);
        assert!(reply.rulings[0].is_ok());
        assert_eq!((script.now_ms(), reply.calls), (waited_ms, 1));
    }
}

#[test]
fn retries_back_off_and_end() {
    let (reply, script) = run(json!({ "max_retries": 3 }), &["a"], vec![response(503, Value::Null); 9]);
    assert_eq!(reply.rulings, [Err("the judge is unavailable (HTTP 503)".to_owned())]);
    assert_eq!((script.requests.take().len(), script.now_ms()), (4, 500.0 + 1000.0 + 2000.0));
}

#[test]
fn a_lasting_failure_stops_the_batches_still_waiting() {
    let (reply, script) =
        run(json!({ "batch_size": 1 }), &["a", "b"], vec![response(401, Value::Null), gemini_supports()]);
    assert!(reply.rulings.iter().all(|ruling| ruling.as_ref().is_err_and(|reason| reason.contains("judge.api_key"))));
    assert_eq!((script.requests.take().len(), reply.calls), (1, 1));
}

#[test]
fn repeated_questions_are_asked_once_and_those_past_the_budget_say_so() {
    let (reply, _) = run(json!({ "batch_size": 1 }), &["a", "a", "b", "c"], vec![gemini_supports(); 3]);
    assert_eq!(reply.rulings.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true, true, false]);
    assert!(reply.rulings[3].as_ref().unwrap_err().contains("max_judge_calls"));
}

#[test]
fn secrets_are_hidden_even_where_a_long_message_is_shortened() {
    let settings =
        json!({ "api_key": KEY, "url": "http://h?code=key-in-query", "headers": { "x-gate": "Bearer key-in-header" } });
    let message = format!("key-in-query key-in-header {}", KEY.repeat(100));
    let (reply, _) = run(settings, &["a"], vec![response(400, json!({ "error": { "message": message } }))]);
    let reason = reply.rulings[0].clone().unwrap_err();
    assert!(reason.ends_with('…') && !reason.contains("key-"), "{reason}");
}

#[test]
fn a_server_that_keeps_refusing_a_parameter_is_not_asked_for_ever() {
    let refusal = response(400, json!({ "error": { "param": "temperature" } }));
    let (reply, script) = run(json!({ "provider": "openai", "url": "http://h" }), &["a"], vec![refusal; 9]);
    assert!(reply.rulings[0].is_err());
    assert_eq!(script.requests.take().len(), 2);
}

#[test]
fn unusable_settings_are_named_but_not_repeated() {
    for (settings, name) in [
        (json!({}), "judge.api_key"),
        (json!({ "api_key": "secret\nmore" }), "judge.api_key"),
        (json!({ "provider": "veracade" }), "judge.url"),
        (json!({ "url": "localhost:8080" }), "judge.url"),
        (json!({ "url": "https://me:secret@host" }), "judge.url"),
        (json!({ "api_key": KEY, "headers": { "a b": "secret" } }), "judge.headers"),
        (json!({ "api_key": KEY, "concurrency": 0 }), "judge.concurrency"),
    ] {
        let message = options(settings).validate().unwrap_err().message;
        assert!(message.starts_with(name) && !message.contains("secret"), "{message}");
    }
}

#[test]
fn the_default_openai_model_is_asked_as_a_reasoning_model_at_once() {
    let request = run(json!({ "provider": "openai", "api_key": KEY }), &["a"], vec![]).1.requests.take().remove(0);
    let body: Value = serde_json::from_str(&request.body).unwrap();
    assert_eq!(body["model"], "gpt-6-luna");
    assert!(body["max_completion_tokens"].is_number() && body["max_tokens"].is_null() && body["temperature"].is_null());
}
