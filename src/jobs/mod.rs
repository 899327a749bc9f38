//! The table of jobs: a name and a JSON request in, a JSON result out.

pub mod answer;
pub mod binding;
pub mod claims;
mod context;
pub mod entities;
pub mod eval;
pub mod extraction;
pub mod facts;
mod options;
pub mod split;
pub mod subtitles;
pub mod translation;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::json::from_json;
use crate::base::{Error, ErrorCode, Result, work};
use crate::cascade::Pending;
pub use context::Context;
pub use options::Options;

/// Every job, and every helper operation that the package calls.
pub fn all() -> Vec<Job> {
    vec![
        // Entities and extraction
        Job::new("entities", entities::verify),
        Job::new("extraction", extraction::verify),
        // Claims and answers
        Job::new("claims", claims::verify),
        Job::new("answer", answer::verify),
        Job::new("measure", eval::measure).internal(),
        Job::sync("evaluate", eval::evaluate).internal(),
        // Facts
        Job::new("facts", facts::verify),
        // Translations and subtitles
        Job::new("translation", translation::verify).multilingual(),
        Job::new("ranking", translation::rank).multilingual(),
        Job::sync("report_validation", translation::validate_report).internal(),
        Job::new("subtitles", subtitles::verify).multilingual(),
        // The judge and the streaming gate
        Job::new("judge", async |request: &_, cx: &Context<'_>| crate::judge::relay::verify(request, cx).await),
        Job::sync("split", split::sentences).internal(),
    ]
}

/// Runs the job called `name` on a request in JSON text, and gives its result in JSON text.
///
/// # Errors
/// If there is no such job, or it refuses the request.
pub async fn run(name: &str, request: String, cx: &Context<'_>) -> Result<String> {
    let job = all().into_iter().find(|job| job.name == name);
    let job = job.ok_or_else(|| Error::input(format!("there is no job called `{name}`")))?;
    let json = parse(&request, ErrorCode::InvalidInput)?;
    drop(request);
    work::within(cx.options.max_work, (job.run)(json, cx)).await
}

/// Parses JSON text.
///
/// # Errors
/// With `code` if it is not JSON, or as past a limit if it is nested too deeply.
pub fn parse(text: &str, code: ErrorCode) -> Result<serde_json::Value> {
    serde_json::from_str(text).map_err(|error| match error.to_string() {
        message if message.starts_with("recursion limit") => {
            Error::new(ErrorCode::LimitExceeded, "the JSON is nested more than 127 levels deep")
        }
        message => Error::new(code, message),
    })
}

/// A type that the TypeScript types and the OpenAPI document can describe.
#[cfg(feature = "schema")]
pub trait Described: schemars::JsonSchema + 'static {}
#[cfg(feature = "schema")]
impl<T: schemars::JsonSchema + 'static> Described for T {}

/// Without the `schema` feature, any type.
#[cfg(not(feature = "schema"))]
pub trait Described: 'static {}
#[cfg(not(feature = "schema"))]
impl<T: 'static> Described for T {}

/// Adds a type to a set of definitions, and gives the schema that refers to it.
#[cfg(feature = "schema")]
pub type Describe = fn(&mut schemars::SchemaGenerator) -> schemars::Schema;

type Runner = dyn for<'a> Fn(serde_json::Value, &'a Context<'a>) -> Pending<'a, Result<String>>;

/// One row of the table.
pub struct Job {
    /// The name that JavaScript calls it by.
    pub name: &'static str,
    /// Whether it reads the language files, whatever the locale.
    pub is_multilingual: bool,
    /// Whether only the package calls it, so that its types are free to change.
    pub is_internal: bool,
    /// The type of its request.
    #[cfg(feature = "schema")]
    pub request: Describe,
    /// The type of its result.
    #[cfg(feature = "schema")]
    pub result: Describe,
    run: Box<Runner>,
}

impl Job {
    /// A job that may use the model and the judge.
    pub fn new<Request, Outcome>(
        name: &'static str,
        verify: impl AsyncFn(&Request, &Context<'_>) -> Result<Outcome> + Copy + 'static,
    ) -> Self
    where
        Request: DeserializeOwned + Described,
        Outcome: Serialize + Described,
    {
        Self {
            name,
            is_multilingual: false,
            is_internal: false,
            #[cfg(feature = "schema")]
            request: schemars::SchemaGenerator::subschema_for::<Request>,
            #[cfg(feature = "schema")]
            result: schemars::SchemaGenerator::subschema_for::<Outcome>,
            run: Box::new(move |json, cx| {
                Box::pin(async move {
                    let request = from_json(json, ErrorCode::InvalidInput)?;
                    let outcome = verify(&request, cx).await?;
                    serde_json::to_string(&outcome).map_err(|error| Error::input(error.to_string()))
                })
            }),
        }
    }

    /// Marks a job that reads the language files.
    #[must_use]
    pub fn multilingual(self) -> Self {
        Self { is_multilingual: true, ..self }
    }

    /// Marks a helper operation.
    #[must_use]
    pub fn internal(self) -> Self {
        Self { is_internal: true, ..self }
    }

    /// A job that needs only the options.
    pub fn sync<Request, Outcome>(name: &'static str, verify: fn(&Request, &Options) -> Result<Outcome>) -> Self
    where
        Request: DeserializeOwned + Described,
        Outcome: Serialize + Described,
    {
        Self::new(name, async move |request: &Request, cx: &Context<'_>| verify(request, cx.options))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_job_is_refused_by_name() {
        let options = Options::default();
        let error = pollster::block_on(run("poetry", "{}".into(), &Context::tier_one(&options))).unwrap_err();
        assert_eq!(error.message, "there is no job called `poetry`");
    }

    #[test]
    fn deep_nesting_is_past_a_limit() {
        let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
        assert!(parse(&nested(127), ErrorCode::InvalidInput).is_ok());
        assert_eq!(parse(&nested(128), ErrorCode::InvalidInput).unwrap_err().code, ErrorCode::LimitExceeded);
    }
}
