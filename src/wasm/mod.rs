//! The boundary with JavaScript. Requests, results and options cross it as JSON text.

mod call;
mod transport;

use wasm_bindgen::prelude::*;

use crate::base::{Error, ErrorCode, language_files};
use crate::cascade::{Judge, Nli};
use crate::jobs::{self, Options};
use crate::judge::Client;
use call::Call;

/// One verifier's settings. Its methods take `&self`, so calls may overlap.
#[wasm_bindgen]
pub struct Core {
    options: Options,
    judge: Option<Client>,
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
        Ok(Self { judge: options.judge.clone().map(Client::new), options })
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
        let judge = self.judge.as_ref().map(|client| client.session(&call));
        let cx = jobs::Context::new(&self.options, nli, judge.as_ref().map(|session| session as &dyn Judge), &call);
        Ok(jobs::run(&job, request, &cx).await?)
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
