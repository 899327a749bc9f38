//! The JavaScript side of one request: its signal, its progress listener and the upper tiers.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortSignal;

use crate::base::Span;
use crate::cascade::{
    Encoded, Encoder, Host, Inference, Judge, JudgeReply, Languages, Nli, Pending, Progress, Question,
};

#[wasm_bindgen]
extern "C" {
    /// `CoreCall` in `pkg/src/core.ts`.
    pub type Call;

    /// Fires when the caller gives up or disposes of the verifier.
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &Call) -> AbortSignal;

    /// Whether Tier 2 is on.
    #[wasm_bindgen(method, getter, js_name = hasModel)]
    pub fn has_model(this: &Call) -> bool;

    #[wasm_bindgen(method, getter, js_name = itemsAtOnce)]
    fn width(this: &Call) -> usize;

    /// Resolves with an inference, or rejects with a string that says why there is none.
    #[wasm_bindgen(method)]
    fn infer(this: &Call, premise: &str, hypothesis: &str) -> js_sys::Promise;

    /// Whether there is an encoder.
    #[wasm_bindgen(method, getter, js_name = hasEncoder)]
    pub fn has_encoder(this: &Call) -> bool;

    /// Resolves with an [`EncoderReply`], or rejects as `infer` does.
    #[wasm_bindgen(method, js_name = encode)]
    fn ask_encoder(this: &Call, text: &str) -> js_sys::Promise;

    /// Resolves with the languages of the `model` or the `encoder`, or rejects as `infer` does.
    #[wasm_bindgen(method, js_name = languagesOf)]
    fn languages_of(this: &Call, part: &str) -> js_sys::Promise;

    /// Reaches `Core::rule` on the calling thread. Resolves with its JSON text, or rejects with a string.
    #[wasm_bindgen(method, js_name = rule)]
    fn ask_judge(this: &Call, questions: &str, max_calls: u32) -> js_sys::Promise;

    #[wasm_bindgen(method)]
    fn progress(this: &Call, tier: u8, done: usize, total: usize);
}

impl Host for Call {
    fn now_ms(&self) -> f64 {
        js_sys::Date::now()
    }

    fn aborted(&self) -> bool {
        self.signal().aborted()
    }

    fn report(&self, Progress { tier, done, total }: Progress) {
        self.progress(tier as u8, done, total);
    }
}

impl Nli for Call {
    fn predict<'a>(&'a self, premise: &'a str, hypothesis: &'a str) -> Pending<'a, Result<Inference, String>> {
        Box::pin(reply_to(self.infer(premise, hypothesis)))
    }

    fn items_at_once(&self) -> usize {
        self.width()
    }

    fn languages(&self) -> Pending<'_, Result<Languages, String>> {
        Box::pin(reply_to(self.languages_of("model")))
    }
}

/// `Encoded` in `pkg/src/nli/engine.ts`.
#[derive(Deserialize)]
struct EncoderReply {
    spans: Vec<(usize, usize)>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    vectors: js_sys::Float32Array,
}

impl Encoder for Call {
    fn encode<'a>(&'a self, text: &'a str) -> Pending<'a, Result<Encoded, String>> {
        Box::pin(async move {
            let EncoderReply { spans, vectors } = reply_to(self.ask_encoder(text)).await?;
            let spans: Vec<Span> = spans.into_iter().map(|(start, end)| Span::new(start, end)).collect();
            Ok(Encoded::new(&spans, &vectors.to_vec()))
        })
    }

    fn languages(&self) -> Pending<'_, Result<Languages, String>> {
        Box::pin(reply_to(self.languages_of("encoder")))
    }
}

async fn reply_to<T: DeserializeOwned>(request: js_sys::Promise) -> Result<T, String> {
    let reply = JsFuture::from(request).await.map_err(|cause| cause.as_string().unwrap_or_default())?;
    serde_wasm_bindgen::from_value(reply).map_err(|error| error.to_string())
}

impl Judge for Call {
    fn rule<'a>(&'a self, questions: &'a [Question], max_calls: u32) -> Pending<'a, JudgeReply> {
        Box::pin(async move {
            let questions = serde_json::to_string(questions).unwrap_or_default();
            let reply =
                JsFuture::from(self.ask_judge(&questions, max_calls)).await.ok().and_then(|text| text.as_string());
            reply.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
        })
    }
}
