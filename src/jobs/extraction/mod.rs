//! Checks JSON extracted from a document: each leaf in its role, each array item against one row, and what was missed.

mod ask;
mod check;
mod entries;
mod omissions;
mod outline;
mod places;
mod schema;
mod search;
mod shapes;
mod stretch;
mod suits;
mod types;
mod unlabelled;

#[cfg(test)]
mod tests;

use serde_json::Value;
pub use types::{ExtractionRequest, ExtractionResult, FieldResult, Omission};

use self::check::Checker;
use self::outline::Outline;
use self::schema::Schema;
use crate::base::limits::require_length;
use crate::base::{Error, Result};
use crate::field::text_of;
use crate::jobs::Context;
use crate::jobs::binding::Binder;
use crate::text::json_in_reply;

/// Verifies every field of a request's data, and looks for what it leaves out.
///
/// # Errors
/// If the data, the schema or a pointer is malformed, the request is past a limit, or it is aborted.
pub async fn verify(request: &ExtractionRequest, cx: &Context<'_>) -> Result<ExtractionResult> {
    if request.schema.as_ref().is_some_and(|schema| !schema.is_object() && !schema.is_boolean()) {
        return Err(Error::input("schema: expected a JSON Schema object"));
    }
    require_length("source", &request.source)?;
    let parsed = parse_reply(&request.data)?;
    let schema = Schema::new(request.schema.as_ref());
    let outline =
        Outline::new(parsed.as_ref().unwrap_or(&request.data), &schema, request.skip.as_deref().unwrap_or_default())?;
    let document = cx.shelf.read_one(&request.source, cx.options.source_locale());
    let binder = Binder::new(&document, cx);
    let checker = Checker::new(&document, &binder, &outline);

    let omissions = checker.omissions();
    let decisions = cx.settle(&document, checker.steps()).await?;
    let checked: Vec<_> = outline.leaves.iter().filter(|leaf| !leaf.value.is_null()).zip(decisions).collect();
    let mut stated = checked.iter().filter(|(leaf, _)| !leaf.is_empty()).peekable();
    let passed = omissions.is_empty() && stated.peek().is_some() && stated.all(|(_, decision)| decision.is_supported());
    let fields = checked.into_iter().map(|(leaf, decision)| FieldResult {
        path: leaf.pointer.clone(),
        value: leaf.value.clone(),
        decision: decision.about(&text_of(leaf.value)),
    });
    Ok(ExtractionResult { passed, fields: fields.collect(), omissions, usage: cx.usage() })
}

/// The JSON in `data`, if that is a model's reply as text.
fn parse_reply(data: &Value) -> Result<Option<Value>> {
    let first = data.as_str().and_then(|reply| json_in_reply(reply).into_iter().next());
    first.transpose().map_err(|fault| Error::input(format!("data: the text is not valid JSON: {fault}")))
}
