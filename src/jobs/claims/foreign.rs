//! Claims in other languages than English, and in another than their evidence's.

use super::check::{Check, Checker};
use super::claim::Claim;
use super::ruling::{Grounds, Ruling};
use super::sources::Scope;
use crate::cascade::Inference;
use crate::text::language;

/// Whether the two texts show different languages, so that the words they share say nothing.
pub fn languages_differ(premise: &str, hypothesis: &str) -> bool {
    matches!([premise, hypothesis].map(language::detect), [Some(one), Some(other)] if one != other)
}

impl Checker<'_> {
    /// Fails with a ruling and its cause, unless the model reads the languages of both texts.
    pub(super) async fn require_languages(&self, texts: [&str; 2]) -> Result<(), (Ruling, String)> {
        let languages = self.cx.model_languages().await.map_err(|cause| (Ruling::Unread, cause))?;
        let is_read = texts.iter().all(|text| languages.cover(text));
        if is_read { Ok(()) } else { Err((Ruling::Foreign, format!("the model reads {languages}"))) }
    }

    /// Where words cannot be compared, the model may support a claim, but its doubt is no verdict.
    pub(super) fn rule_across(&self, model: Inference, objection: Option<Grounds>) -> (Ruling, Grounds) {
        let finding = |verb| format!("the model {verb} it in the evidence (entailment {:.2})", model.entailment);
        match objection {
            Some(grounds) => (Ruling::Foreign, grounds),
            None if model.entailment < self.cx.options.nli_entailment_threshold => {
                (Ruling::Foreign, Grounds::new(finding("does not find")))
            }
            None => (Ruling::Entailed, Grounds::new(finding("finds"))),
        }
    }

    /// Checks a claim that shares no word with the evidence, by having the model read the opening passages in turn.
    pub(super) async fn check_foreign(&self, claim: &Claim, scope: Scope<'_>) -> Check {
        let passages = self.opening_passages(scope);
        let open = |ruling, cause: &str| {
            let reason = format!("no passage shares a word with it, and {cause}");
            Check { passages: passages.clone(), ..self.settled(&claim.text, ruling, &reason) }
        };
        let languages = match self.cx.model_languages().await {
            Ok(languages) => languages,
            Err(cause) => return open(Ruling::Unread, &cause),
        };
        let documents = &self.sources.documents;
        if !languages.cover(&claim.text)
            || passages.iter().any(|&(index, _)| !languages.cover_document(&documents[index]))
        {
            return open(Ruling::Foreign, &format!("the model reads {languages}"));
        }
        if claim.values.iter().any(|value| !value.spelled) {
            return open(Ruling::Foreign, "none gives its figures");
        }
        for &(index, at) in &passages {
            let document = &documents[index];
            match self.cx.infer(document.wording(at), &claim.text).await.map(|model| self.rule_across(model, None)) {
                Ok((Ruling::Entailed, Grounds { reason, .. })) => {
                    let mut check = self.settled(&claim.text, Ruling::Entailed, &reason);
                    check.decision.evidence.push(document.passage_evidence(at));
                    check.passages.push((index, at));
                    return check;
                }
                Ok(_) => {}
                Err(cause) => return open(Ruling::Unread, &cause),
            }
        }
        open(Ruling::Foreign, &format!("the model does not find it in the first {}", passages.len()))
    }
}
