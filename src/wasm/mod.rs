//! The boundary with JavaScript. Requests, results and options cross it as JSON text.

mod call;
mod transport;

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::base::{Error, ErrorCode, language_files};
use crate::cascade::{Encoder, Judge, Nli, Question};
use crate::document::Shelf;
use crate::jobs::{self, Options};
use crate::judge::Client;
use call::Call;
use transport::Caller;

/// One verifier's settings. Its methods take `&self`, so calls may overlap.
#[wasm_bindgen]
pub struct Core {
    options: Options,
    judge: Option<Client>,
    shelf: Rc<Shelf>,
}

#[wasm_bindgen]
impl Core {
    /// Reads the options.
    ///
    /// # Errors
    /// With `{code, message}`, if an option is unknown or out of range.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Core, JsValue> {
        std::panic::set_hook(Box::new(throw_panic));
        let options = Options::from_json(jobs::parse(options, ErrorCode::InvalidOption)?)?;
        Ok(Self { judge: options.judge.clone().map(Client::new), shelf: Rc::new(options.shelf()), options })
    }

    /// Whether `install_languages` must be called before this job is run.
    pub fn lacks_languages(&self, job: &str) -> bool {
        !language_files::are_installed()
            && (self.options.source_locale().needs_language_files()
                || jobs::all().iter().any(|row| row.name == job && row.is_multilingual))
    }

    /// Takes the bytes of `languages.bin`. False if they are not that file.
    pub fn install_languages(&self, archive: Vec<u8>) -> bool {
        language_files::are_installed() || language_files::install(archive)
    }

    /// Runs one job.
    ///
    /// # Errors
    /// With `{code, message}`, if the request is refused or aborted.
    pub async fn run(&self, job: String, request: String, call: Call) -> Result<String, JsValue> {
        let nli = call.has_model().then_some(&call as &dyn Nli);
        let judge = self.judge.is_some().then_some(&call as &dyn Judge);
        let encoder = call.has_encoder().then_some(&call as &dyn Encoder);
        let cx = jobs::Context::new(&self.options, nli, judge, &call)
            .with_encoder(encoder)
            .with_shelf(Rc::clone(&self.shelf));
        Ok(jobs::run(&job, request, &cx).await?)
    }

    /// Puts to the judge the questions of a job, which may be running in another thread's instance.
    ///
    /// # Errors
    /// With `{code, message}`, if there is no judge or they are not questions.
    pub async fn rule(&self, questions: String, max_calls: u32, caller: Caller) -> Result<String, JsValue> {
        let unreadable = |error: serde_json::Error| Error::input(error.to_string());
        let client = self.judge.as_ref().ok_or_else(|| Error::option("no judge is configured"))?;
        let questions: Vec<Question> = serde_json::from_str(&questions).map_err(unreadable)?;
        let reply = client.session(caller).rule(&questions, max_calls).await;
        Ok(serde_json::to_string(&reply).map_err(unreadable)?)
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        serde_wasm_bindgen::to_value(&error).unwrap_or_else(Self::from)
    }
}

/// Tells JavaScript where a panic happened. Its message is left out, as it may quote the caller's text.
fn throw_panic(panic: &std::panic::PanicHookInfo<'_>) {
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    wasm_bindgen::throw_str(&format!("panic at {place}"));
}
