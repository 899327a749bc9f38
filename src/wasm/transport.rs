//! The judge's network and timers: the runtime's own `fetch` and `setTimeout`, under one request's signal.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::Poll;

use gloo_net::http::Request;
use js_sys::{Date, Function, Math, Promise, Uint8Array};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, RequestRedirect};

use crate::cascade::Pending;
use crate::judge::{HttpRequest, HttpResponse, Interruption, Transport};

/// Far above any reply within the token cap, and small beside a Worker's memory.
const MAX_REPLY_BYTES: usize = 2 << 20;

#[wasm_bindgen]
extern "C" {
    /// `JudgeCaller` in `pkg/src/core.ts`.
    pub type Caller;
    #[wasm_bindgen(method, getter)]
    fn signal(this: &Caller) -> AbortSignal;
    /// Calls the caller's judge function. Resolves with JSON text, or rejects with a string.
    #[wasm_bindgen(method)]
    fn judge(this: &Caller, argument: &str, signal: &AbortSignal) -> Promise;

    // Node's handle is an object, not the number that web-sys expects.
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, ms: f64) -> JsValue;
    #[wasm_bindgen(js_name = clearTimeout)]
    fn clear_timeout(handle: &JsValue);

    type Body;
    #[wasm_bindgen(method, js_name = getReader)]
    fn reader(this: &Body) -> Reader;

    type Reader;
    #[wasm_bindgen(method)]
    fn read(this: &Reader) -> Promise;

    type Chunk;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Chunk) -> Option<Uint8Array>;
}

impl Transport for Caller {
    fn post<'a>(
        &'a self,
        request: &'a HttpRequest,
        timeout_ms: u32,
    ) -> Pending<'a, Result<HttpResponse, Interruption>> {
        Box::pin(within(timeout_ms, self.signal(), |signal| fetch(request, signal)))
    }

    fn call<'a>(&'a self, argument: &'a Value, timeout_ms: u32) -> Pending<'a, Result<Value, Interruption>> {
        Box::pin(within(timeout_ms, self.signal(), move |signal| async move {
            let returned = JsFuture::from(self.judge(&argument.to_string(), &signal)).await.map_err(failed)?;
            Ok(serde_json::from_str(&returned.as_string().unwrap_or_default()).unwrap_or_default())
        }))
    }

    fn sleep(&self, ms: f64) -> Pending<'_, Result<(), Interruption>> {
        Box::pin(async move {
            match Alarm::set(ms, self.signal())?.rung().await {
                Interruption::TimedOut => Ok(()),
                aborted => Err(aborted),
            }
        })
    }

    fn now_ms(&self) -> f64 {
        Date::now()
    }

    fn parse_date(&self, date: &str) -> Option<f64> {
        Some(Date::parse(date)).filter(|ms| ms.is_finite())
    }

    fn random(&self) -> f64 {
        Math::random()
    }
}

async fn fetch(request: &HttpRequest, signal: AbortSignal) -> Result<HttpResponse, Interruption> {
    // A runtime's own words for this, such as "TypeError: fetch failed", say nothing.
    let unreachable = |_| Interruption::Failed("the connection could not be made, or was lost".to_owned());
    // Following a redirect would hand the key to another host.
    let builder = Request::post(&request.url).redirect(RequestRedirect::Manual).abort_signal(Some(&signal));
    let builder = request.headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value));
    let response = builder.body(request.body.as_str()).map_err(unreachable)?.send().await.map_err(unreachable)?;
    let body = match response.body() {
        Some(body) => read_text(body.unchecked_ref()).await?,
        None => String::new(),
    };
    let headers = response.headers();
    Ok(HttpResponse {
        status: response.status(),
        retry_after: headers.get("retry-after"),
        retry_after_ms: headers.get("retry-after-ms"),
        body,
    })
}

async fn read_text(body: &Body) -> Result<String, Interruption> {
    let reader = body.reader();
    let mut bytes = Vec::new();
    while let Some(chunk) = JsFuture::from(reader.read()).await.map_err(failed)?.unchecked_ref::<Chunk>().value() {
        if bytes.len() + chunk.length() as usize > MAX_REPLY_BYTES {
            return Err(Interruption::Oversized);
        }
        bytes.append(&mut chunk.to_vec());
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn failed(cause: JsValue) -> Interruption {
    Interruption::Failed(cause.as_string().unwrap_or_else(|| "the connection was lost".to_owned()))
}

/// Runs `start` until it ends, the time is up or `signal` fires. On failure, the signal that it was given fires.
async fn within<T, Work>(
    ms: u32,
    signal: AbortSignal,
    start: impl FnOnce(AbortSignal) -> Work,
) -> Result<T, Interruption>
where
    Work: Future<Output = Result<T, Interruption>>,
{
    let mut alarm = pin!(Alarm::set(ms.into(), signal)?.rung());
    let controller = AbortController::new().map_err(failed)?;
    let mut work = pin!(start(controller.signal()));
    let outcome = poll_fn(|context| match work.as_mut().poll(context) {
        Poll::Pending => alarm.as_mut().poll(context).map(Err),
        done => done,
    })
    .await;
    if outcome.is_err() {
        controller.abort();
    }
    outcome
}

/// A timer that an abort rings early. Dropping it leaves nothing that keeps the process alive.
struct Alarm {
    signal: AbortSignal,
    ring: Function,
    ringing: JsFuture,
    timer: JsValue,
}

impl Alarm {
    fn set(ms: f64, signal: AbortSignal) -> Result<Self, Interruption> {
        if signal.aborted() {
            return Err(Interruption::Aborted);
        }
        let mut ring: Function = JsValue::UNDEFINED.unchecked_into();
        let ringing = JsFuture::from(Promise::new(&mut |resolve, _| ring = resolve));
        signal.add_event_listener_with_callback("abort", &ring).map_err(failed)?;
        Ok(Self { timer: set_timeout(&ring, ms.ceil()), signal, ring, ringing })
    }

    async fn rung(mut self) -> Interruption {
        let _ = Pin::new(&mut self.ringing).await;
        if self.signal.aborted() { Interruption::Aborted } else { Interruption::TimedOut }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        clear_timeout(&self.timer);
        let _ = self.signal.remove_event_listener_with_callback("abort", &self.ring);
        // A `JsFuture` frees its callbacks only when its promise settles.
        let _ = self.ring.call0(&JsValue::UNDEFINED);
    }
}
