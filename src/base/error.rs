//! The one error type. It reaches JavaScript as `VeracadeError`.

use std::fmt;

use serde::Serialize;

/// The result of anything that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong. The serialised names are public and stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// A request field is missing, mistyped or unreadable.
    InvalidInput,
    /// An option is unknown or out of range.
    InvalidOption,
    /// The request is past a documented limit.
    LimitExceeded,
    /// The caller's signal fired.
    Aborted,
}

/// A refusal, with a message that names the field at fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Error {
    /// The kind of fault.
    pub code: ErrorCode,
    /// What is wrong, and where.
    pub message: String,
}

impl Error {
    /// An error of any kind.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// A request that cannot be checked as given.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidInput, message)
    }

    /// An option that cannot be used.
    pub fn option(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidOption, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
