//! The `judge` option.

use std::fmt;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::base::{Error, Result};

/// Timers overflow at 2³¹ ms and then fire at once; an hour is more than any judge needs.
const MAX_WAIT_MS: u32 = 3_600_000;
/// Shorter values are placeholders such as "none", and hiding them would garble ordinary words.
const SHORTEST_SECRET: usize = 6;

/// The kind of service that judges.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "JudgeProvider"))]
#[serde(rename_all = "snake_case")]
pub enum Provider {
    /// Google's Gemini API.
    #[default]
    Gemini,
    /// OpenAI, or any server with its chat completions API.
    #[serde(alias = "openai-compatible", alias = "openai_compatible")]
    Openai,
    /// Anthropic's Messages API.
    Anthropic,
    /// The `/v1/judge` route of a Veracade server, which holds the real key.
    Veracade,
    /// Stands for the caller's function, which cannot travel as JSON.
    #[cfg_attr(feature = "schema", schemars(skip))]
    Function,
}

/// Which language model settles doubtful claims, and how hard to try.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct JudgeOptions {
    /// The kind of service.
    pub provider: Provider,
    /// The model's name. Each hosted provider has a small default.
    pub model: Option<String>,
    /// The provider's key, or a Veracade server's token.
    pub api_key: Option<String>,
    /// The API's base address, such as `http://localhost:11434/v1`.
    #[serde(alias = "base_url")]
    pub url: Option<String>,
    /// Extra request headers, for gateways. Their values are kept out of results, like the key.
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, String>"))]
    pub headers: Map<String, Value>,
    /// Milliseconds to wait for one reply.
    pub timeout_ms: u32,
    /// Further attempts after a passing failure.
    pub max_retries: u32,
    /// The longest wait before a retry. If the provider asks for more, the batch fails at once.
    pub max_retry_delay_ms: u32,
    /// Requests in flight at once, across all of the verifier's checks.
    pub concurrency: usize,
    /// Claims in one request.
    pub batch_size: usize,
    /// Bytes of claims and evidence in one request: 24,000, or 9,000 for an OpenAI-compatible `url`.
    pub max_batch_bytes: Option<usize>,
    /// Tokens that the model may write in one reply, thinking included. By default it is sized to the batch.
    pub max_output_tokens: Option<u32>,
    /// Verdicts remembered, so that a repeated claim costs nothing. 0 turns the cache off.
    pub cache_size: usize,
}

impl Default for JudgeOptions {
    fn default() -> Self {
        Self {
            provider: Provider::default(),
            model: None,
            api_key: None,
            url: None,
            headers: Map::new(),
            timeout_ms: 30_000,
            max_retries: 2,
            max_retry_delay_ms: 60_000,
            concurrency: 4,
            batch_size: 40,
            max_batch_bytes: None,
            max_output_tokens: None,
            cache_size: 1000,
        }
    }
}

impl fmt::Debug for JudgeOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JudgeOptions").field("provider", &self.provider).finish_non_exhaustive()
    }
}

impl JudgeOptions {
    /// Checks the settings. No message repeats a value that may be secret.
    ///
    /// # Errors
    /// If one is out of range, or the provider lacks one that it needs.
    pub fn validate(&self) -> Result<()> {
        self.validate_endpoint()?;
        self.validate_headers()?;
        let counts = [
            ("timeout_ms", self.timeout_ms as usize),
            ("concurrency", self.concurrency),
            ("batch_size", self.batch_size),
            ("max_batch_bytes", self.batch_bytes()),
            ("max_output_tokens", self.max_output_tokens.unwrap_or(1) as usize),
        ];
        for (name, count) in counts {
            require(count > 0, name, "must be at least 1")?;
        }
        require(self.timeout_ms <= MAX_WAIT_MS, "timeout_ms", "must be at most an hour")?;
        require(self.max_retry_delay_ms <= MAX_WAIT_MS, "max_retry_delay_ms", "must be at most an hour")
    }

    fn validate_endpoint(&self) -> Result<()> {
        match (self.provider, self.url()) {
            (Provider::Function, _) => Ok(()),
            (Provider::Veracade, None) => require(false, "url", "the veracade provider needs its server's address"),
            (Provider::Veracade, Some(path)) if path.starts_with('/') => Ok(()),
            (_, None) => require(self.key().is_some(), "api_key", "the provider needs a key, and none was given"),
            (_, Some(url)) => {
                let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"));
                let host = rest.and_then(|rest| rest.split(['/', '?']).next()).unwrap_or_default();
                require(!host.is_empty(), "url", "must start with https:// or http:// and a host")?;
                require(!host.contains('@'), "url", "must not hold a password; use judge.api_key or judge.headers")
            }
        }
    }

    /// `fetch` throws on a value that HTTP cannot carry, and quotes it.
    fn validate_headers(&self) -> Result<()> {
        let is_value = |value: &str| value.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic());
        let is_name =
            |name: &str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b));
        require(self.key().is_none_or(is_value), "api_key", "holds a line break or another character that no key has")?;
        let sendable = self.headers.iter().all(|(name, value)| is_name(name) && value.as_str().is_some_and(is_value));
        require(sendable, "headers", "names and values must be printable ASCII on one line")
    }

    pub(super) fn key(&self) -> Option<&str> {
        filled(self.api_key.as_deref())
    }

    pub(super) fn extra_headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
    }

    pub(super) fn url(&self) -> Option<&str> {
        filled(self.url.as_deref())
    }

    /// A self-hosted OpenAI-compatible server has no default: it often serves one model and needs no name.
    pub(super) fn model(&self) -> Option<&str> {
        filled(self.model.as_deref()).or(match self.provider {
            Provider::Gemini => Some("gemini-3.5-flash-lite"),
            Provider::Anthropic => Some("claude-haiku-5-5"),
            Provider::Openai if !self.is_self_hosted() => Some("gpt-6-luna"),
            _ => None,
        })
    }

    pub(super) fn is_self_hosted(&self) -> bool {
        self.provider == Provider::Openai && self.url().is_some()
    }

    /// Local servers often have a context of 4,096 tokens, and Ollama drops the excess without a word.
    pub(super) fn batch_bytes(&self) -> usize {
        self.max_batch_bytes.unwrap_or(if self.is_self_hosted() { 9_000 } else { 24_000 })
    }

    /// Hides the key, header values and the address's query values wherever `text` repeats them.
    pub(super) fn redact(&self, text: &str) -> String {
        let query = self.url().and_then(|url| url.split_once('?')).map_or("", |(_, query)| query);
        let in_query = query.split('&').filter_map(|pair| Some(pair.split_once('=')?.1));
        let in_headers = self.extra_headers().filter_map(|(_, value)| value.split(' ').next_back());
        let secrets =
            self.key().into_iter().chain(in_headers).chain(in_query).filter(|own| own.len() >= SHORTEST_SECRET);
        secrets.fold(text.to_owned(), |text, secret| text.replace(secret, "[redacted]"))
    }
}

/// Keys read from files end in a newline, and unset variables arrive empty.
fn filled(setting: Option<&str>) -> Option<&str> {
    setting.map(str::trim).filter(|setting| !setting.is_empty())
}

fn require(holds: bool, name: &str, complaint: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::option(format!("judge.{name}: {complaint}"))) }
}
