//! The JavaScript side of one request: its signal, its progress listener and the upper tiers.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortSignal;

use crate::base::JudgeTokens;
use crate::cascade::{Host, Inference, Judge, JudgeReply, Nli, Pending, Progress, Question};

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

    /// Resolves with an inference, or rejects with a string that says why there is none.
    #[wasm_bindgen(method)]
    fn infer(this: &Call, premise: &str, hypothesis: &str) -> js_sys::Promise;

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
        Box::pin(async move {
            let reply = JsFuture::from(self.infer(premise, hypothesis)).await;
            let reply = reply.map_err(|cause| cause.as_string().unwrap_or_default())?;
            serde_wasm_bindgen::from_value(reply).map_err(|error| error.to_string())
        })
    }
}

impl Judge for Call {
    fn rule<'a>(&'a self, questions: &'a [Question], max_calls: u32) -> Pending<'a, JudgeReply> {
        Box::pin(async move {
            let questions = serde_json::to_string(questions).unwrap_or_default();
            let reply =
                JsFuture::from(self.ask_judge(&questions, max_calls)).await.ok().and_then(|text| text.as_string());
            let (rulings, calls, tokens): (_, _, Option<_>) =
                reply.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
            JudgeReply { rulings, calls, tokens: tokens.map(|(input, output)| JudgeTokens { input, output }) }
        })
    }
}
