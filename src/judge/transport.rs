//! What the judge needs from the runtime.

use serde_json::Value;

use crate::cascade::Pending;

/// The network, timers and cancellation of one check.
pub trait Transport {
    /// Sends a POST and reads the whole reply, following no redirect.
    fn post<'a>(&'a self, request: &'a HttpRequest, timeout_ms: u32)
    -> Pending<'a, Result<HttpResponse, Interruption>>;
    /// Calls the caller's own judge function.
    fn call<'a>(&'a self, argument: &'a Value, timeout_ms: u32) -> Pending<'a, Result<Value, Interruption>>;
    /// Waits, or fails as soon as the check is aborted.
    fn sleep(&self, ms: f64) -> Pending<'_, Result<(), Interruption>>;
    /// Milliseconds since 1970.
    fn now_ms(&self) -> f64;
    /// An HTTP date as milliseconds since 1970.
    fn parse_date(&self, date: &str) -> Option<f64>;
    /// A number from 0 to 1, which keeps clients from retrying in step.
    fn random(&self) -> f64;
}

/// A POST of JSON. It holds the key, so it is deliberately not `Debug`.
#[derive(Clone)]
pub struct HttpRequest {
    /// The full address.
    pub url: String,
    /// Names and values; a later header replaces an earlier one of the same name.
    pub headers: Vec<(String, String)>,
    /// The JSON text.
    pub body: String,
}

/// A reply of any status.
#[derive(Debug, Clone, Default)]
pub struct HttpResponse {
    /// The status code; browsers give 0 for a redirect.
    pub status: u16,
    /// The `Retry-After` header.
    pub retry_after: Option<String>,
    /// The `retry-after-ms` header.
    pub retry_after_ms: Option<String>,
    /// The body as text.
    pub body: String,
}

/// Why there is no reply.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Interruption {
    /// The time ran out.
    TimedOut,
    /// The caller gave up.
    Aborted,
    /// The reply is far longer than any list of verdicts.
    Oversized,
    /// The connection failed or the function threw, with the runtime's message.
    Failed(String),
}
