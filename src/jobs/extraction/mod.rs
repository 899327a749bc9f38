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

pub use types::{ExtractionRequest, ExtractionResult, FieldResult, Inconsistency, Omission};

use self::check::Checker;
use self::outline::Outline;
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
    let source = source::Joined::new(&request.source);
    require_length("source", &source.text)?;
    // The data may be a model's reply as text.
    let reply = request.data.as_str().and_then(|reply| json_in_reply(reply).into_iter().next()).transpose();
    let reply = reply.map_err(|fault| Error::input(format!("data: the text is not valid JSON: {fault}")))?;
    let outline = Outline::new(reply.as_ref().unwrap_or(&request.data), request, &cx.options.labels)?;
    let document = cx.shelf.read_one(&source.text, cx.options.source_locale());
    let binder = Binder::new(&document, cx);
    let checker = Checker::new(&binder, &outline);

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
    let inconsistencies = checker.inconsistencies();
    Ok(ExtractionResult { passed, fields: fields.collect(), omissions, inconsistencies, usage: cx.usage() })
}
