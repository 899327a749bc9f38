//! Checks JSON extracted from a document: each leaf in its role, each array item against one row, and what was missed.

mod ask;
mod check;
mod conventions;
mod entries;
mod omissions;
mod outline;
mod places;
mod relations;
mod schema;
mod search;
mod shapes;
mod source;
mod stretch;
mod suggestion;
mod suits;
mod sums;
mod types;
mod unlabelled;

#[cfg(test)]
mod tests;

use serde_json::Value;
pub use types::{ExtractionRequest, ExtractionResult, FieldResult, Inconsistency, Omission};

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
    let source = source::Joined::new(&request.source);
    require_length("source", &source.text)?;
    let parsed = parse_reply(&request.data)?;
    let schema = Schema::new(request.schema.as_ref());
    let outline = Outline::new(
        parsed.as_ref().unwrap_or(&request.data),
        &schema,
        request.skip.as_deref().unwrap_or_default(),
        &cx.options.labels,
    )?;
    let document = cx.shelf.read_one(&source.text, cx.options.source_locale());
    let binder = Binder::new(&document, cx);
    let checker = Checker::new(&document, &binder, &outline);

    let mut omissions = checker.omissions();
    omissions.iter_mut().for_each(|omission| source.restore(&mut omission.evidence));
    let decisions = cx.settle(&document, checker.steps()).await?;
    let checked: Vec<_> = outline.leaves.iter().filter(|leaf| !leaf.value.is_null()).zip(decisions).collect();
    let mut stated = checked.iter().filter(|(leaf, _)| !leaf.is_empty()).peekable();
    let passed = omissions.is_empty() && stated.peek().is_some() && stated.all(|(_, decision)| decision.is_supported());
    let fields = checked.into_iter().map(|(leaf, decision)| {
        let mut decision = decision.about(&text_of(leaf.value));
        source.restore(&mut decision.evidence);
        let suggested = suggestion::suggested(leaf, &decision, *document.locale());
        FieldResult { path: leaf.pointer.clone(), value: leaf.value.clone(), decision, suggested }
    });
    let inconsistencies = sums::inconsistencies(&outline, *document.locale());
    Ok(ExtractionResult { passed, fields: fields.collect(), omissions, inconsistencies, usage: cx.usage() })
}

/// The JSON in `data`, if that is a model's reply as text.
fn parse_reply(data: &Value) -> Result<Option<Value>> {
    let first = data.as_str().and_then(|reply| json_in_reply(reply).into_iter().next());
    first.transpose().map_err(|fault| Error::input(format!("data: the text is not valid JSON: {fault}")))
}
