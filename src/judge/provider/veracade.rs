//! The client of [`crate::judge::relay`].

use serde_json::{Value, json};

use super::{Answer, BEARER, Call, tokens};
use crate::cascade::Question;
use crate::judge::reply;

pub(super) fn call(batch: &[&Question]) -> Call {
    let body = json!({ "claims": batch });
    Call { default_base: "", path: "v1/judge".to_owned(), key_header: BEARER, headers: &[], body }
}

pub(super) fn read(body: &Value, count: usize) -> Answer {
    let tokens = tokens(&body["usage"]["judge_tokens"], &["input"], &["output"]);
    Answer { rulings: reply::from_json(body, count), tokens }
}
