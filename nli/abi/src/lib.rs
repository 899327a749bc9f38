//! How JavaScript calls the model modules; pkg/src/nli/instance.ts is the other side.
//!
//! The caller asks for an input buffer, fills it and calls a function, which returns a status and leaves a reply:
//! JSON on success, otherwise a message. Rust owns both buffers, so no pointer is ever trusted.

use std::cell::RefCell;
use std::fmt::Display;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Why a call failed.
pub enum Failure {
    /// The text or tokens cannot be used.
    Input(String),
    /// The model cannot be loaded or run.
    Model(String),
}

impl Failure {
    /// Blames the model, giving the whole chain of causes.
    pub fn model(cause: impl Display) -> Self {
        Self::Model(format!("{cause:#}"))
    }
}

/// Runs `call` on the input buffer, keeps its reply, and returns 0, or 1 for bad input, or 2 for a bad model.
pub fn answer(call: impl FnOnce(Vec<u8>) -> Result<String, Failure>) -> u32 {
    let (status, reply) = match call(INPUT.take()) {
        Ok(json) => (0, json),
        Err(Failure::Input(message)) => (1, message),
        Err(Failure::Model(message)) => (2, message),
    };
    REPLY.set(reply);
    status
}

/// The softmax of `logits` as a JSON array. Done here since `Math.exp` differs between JavaScript engines.
pub fn probabilities(logits: &[f32]) -> Result<String, Failure> {
    if !logits.iter().all(|logit| logit.is_finite()) {
        return Err(Failure::model("it gave a score that is not a number"));
    }
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let weights: Vec<f64> = logits.iter().map(|logit| f64::from(logit - highest).exp()).collect();
    let sum: f64 = weights.iter().sum();
    Ok(format!("{:?}", weights.iter().map(|weight| (weight / sum) as f32).collect::<Vec<_>>()))
}

/// Makes an input buffer of `length` bytes and returns its address, or null if memory has run out.
#[unsafe(no_mangle)]
pub extern "C" fn input_buffer(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        *input = Vec::new();
        if input.try_reserve_exact(length).is_err() {
            return std::ptr::null_mut();
        }
        input.resize(length, 0);
        input.as_mut_ptr()
    })
}

/// The address of the last call's reply, in UTF-8.
#[unsafe(no_mangle)]
pub extern "C" fn reply_address() -> *const u8 {
    REPLY.with_borrow(|reply| reply.as_ptr())
}

/// The length in bytes of the last call's reply.
#[unsafe(no_mangle)]
pub extern "C" fn reply_length() -> usize {
    REPLY.with_borrow(String::len)
}
