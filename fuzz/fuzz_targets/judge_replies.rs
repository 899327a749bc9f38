//! What a judge sends back, as a whole body and as a model's words. Fields: the reply, its status, `Retry-After`.
#![no_main]

use std::cell::Cell;

use serde_json::{Value, json};
use veracade::cascade::{Judge, Pending, Question};
use veracade::judge::{Client, HttpRequest, HttpResponse, Interruption, Transport};
use veracade_fuzz::{fields, json_or_text};

const KEY: &str = "key-0123456789";
const PROVIDERS: [&str; 5] = ["anthropic", "function", "gemini", "openai", "veracade"];

/// Answers every request alike, on a virtual clock. It has no network.
struct Canned {
    response: HttpResponse,
    clock_ms: Cell<f64>,
}

impl Transport for Canned {
    fn post<'a>(&'a self, _: &'a HttpRequest, _: u32) -> Pending<'a, Result<HttpResponse, Interruption>> {
        Box::pin(async { Ok(self.response.clone()) })
    }

    fn call<'a>(&'a self, _: &'a Value, _: u32) -> Pending<'a, Result<Value, Interruption>> {
        Box::pin(async { Ok(json_or_text(&self.response.body)) })
    }

    fn sleep(&self, ms: f64) -> Pending<'_, Result<(), Interruption>> {
        assert!(ms.is_finite() && ms >= 0.0, "a wait of {ms} ms");
        self.clock_ms.update(|now| now + ms);
        Box::pin(async { Ok(()) })
    }

    fn now_ms(&self) -> f64 {
        self.clock_ms.get()
    }

    fn parse_date(&self, _: &str) -> Option<f64> {
        None
    }

    fn random(&self) -> f64 {
        0.0
    }
}

fn ask(provider: &str, response: HttpResponse) {
    let options = json!({ "provider": provider, "url": "http://127.0.0.1", "model": "m", "api_key": KEY });
    let client = Client::new(serde_json::from_value(options).unwrap());
    let questions = ["It rains.", "It snows."].map(|claim| Question {
        claim: claim.into(),
        evidence: vec!["It rains.".into()],
        context: Vec::new(),
    });
    let session = client.session(Canned { response, clock_ms: Cell::new(0.0) });
    let reply = pollster::block_on(session.rule(&questions, 1));
    assert_eq!(reply.rulings.len(), questions.len());
    for ruling in &reply.rulings {
        let shown = ruling.as_ref().map_or_else(|cause| cause, |ruling| &ruling.reason);
        assert!(!shown.contains(KEY), "the key is in {shown:?}");
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [body, status, wait] = fields(input);
    let wrapped = json!({ "choices": [{ "finish_reason": "stop", "message": { "content": body } }] }).to_string();
    ask("openai", HttpResponse { status: 200, body: wrapped, ..HttpResponse::default() });

    let response =
        HttpResponse { status: status.parse().unwrap_or(200), retry_after: Some(wait), retry_after_ms: None, body };
    for provider in PROVIDERS {
        ask(provider, response.clone());
    }
});
