//! Claims in other languages than English, and in another than their evidence's.

use super::{Check, Checker, Claim, Grounds, Place, Ruling};
use crate::cascade::{Inference, Languages};
use crate::text::language;

/// The ruling on a claim that the model does not settle, and the cause.
pub type Obstacle = (Ruling, String);

/// The obstacle of a model that cannot be asked.
pub fn unread(cause: String) -> Obstacle {
    (Ruling::Unread, cause)
}

/// Whether the two texts show different languages, so that the words they share say nothing.
pub fn languages_differ(premise: &str, hypothesis: &str) -> bool {
    matches!([premise, hypothesis].map(language::detect), [Some(one), Some(other)] if one != other)
}

impl Checker<'_> {
    /// Fails unless the model's languages pass the test.
    pub(super) async fn require_languages(&self, suffice: impl Fn(&Languages) -> bool) -> Result<(), Obstacle> {
        let languages = self.cx.model_languages().await.map_err(unread)?;
        if suffice(&languages) { Ok(()) } else { Err((Ruling::Foreign, format!("the model reads {languages}"))) }
    }

    /// Where words cannot be compared, the model may support a claim, but its doubt is no verdict.
    pub(super) fn rule_across(&self, Inference { entailment, .. }: Inference) -> (Ruling, Grounds) {
        let is_found = entailment >= self.cx.options.nli_entailment_threshold;
        let (ruling, verb) = if is_found { (Ruling::Entailed, "finds") } else { (Ruling::Foreign, "does not find") };
        (ruling, Grounds::new(format!("the model {verb} it in the evidence (entailment {entailment:.2})")))
    }

    /// Checks a claim that shares no word with the evidence, by having the model read some passages in turn.
    pub(super) async fn check_foreign(&self, claim: &Claim, passages: Vec<Place>) -> Check {
        self.find_among(claim, &passages).await.unwrap_or_else(|(ruling, cause)| {
            let reason = format!("no passage shares a word with it, and {cause}");
            Check { passages, ..self.settled(&claim.text, ruling, &reason) }
        })
    }

    async fn find_among(&self, claim: &Claim, passages: &[Place]) -> Result<Check, Obstacle> {
        let documents = self.sources.documents;
        let are_read = |read: &Languages| passages.iter().all(|&(index, _)| read.cover_document(&documents[index]));
        self.require_languages(|read| read.cover(&claim.text) && are_read(read)).await?;
        if claim.values().iter().any(|value| !value.spelled) {
            return Err((Ruling::Foreign, "none gives its figures".to_owned()));
        }
        for &(index, at) in passages {
            let model = self.cx.infer(documents[index].wording(at), &claim.text).await.map_err(unread)?;
            if let (Ruling::Entailed, Grounds { reason, .. }) = self.rule_across(model) {
                return Ok(self.citing(self.settled(&claim.text, Ruling::Entailed, &reason), (index, at), None));
            }
        }
        Err((Ruling::Foreign, format!("the model does not find it in the first {}", passages.len())))
    }
}
