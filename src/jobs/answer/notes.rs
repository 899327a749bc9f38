//! What the writer of an answer should change.

use super::report::{AnswerClaim, CitationIssue, CitationIssueKind, RevisionNote};
use crate::base::Status;
use crate::jobs::claims::check::Check;
use crate::text::terms;

const GUESSES: [&str; 6] = [" probably ", " presumably ", " i think ", " i guess ", " i believe ", " i suspect "];

/// The note for a claim that is not grounded, or that is worded as a guess.
pub fn on_claim(claim: &AnswerClaim, check: &Check) -> Option<RevisionNote> {
    let source = claim.evidence.first().map(|evidence| {
        let name = evidence.source_id.as_deref().unwrap_or_default();
        format!("[{name}]: \"{}\"", evidence.text)
    });
    // Notes are for the writer of the answer, who cannot configure a judge.
    let reason = claim.reason.trim_end_matches("; no judge is configured");
    let (issue, suggestion) = match (claim.status, source) {
        (Status::Supported, _) => {
            let guess = guess(claim)?;
            (
                format!("It is worded as a guess (\"{guess}\"), which the evidence is not"),
                "State it as the evidence does.".to_owned(),
            )
        }
        (Status::Unchecked, _) => {
            (format!("It was not checked: {reason}"), "Quote the evidence, or check it again.".to_owned())
        }
        (Status::Contradicted, Some(source)) => {
            (format!("It is contradicted: {reason}"), format!("Correct it to match {source}"))
        }
        (_, Some(source)) if check.is_hedged => {
            (format!("It is more certain than its source: {reason}"), format!("Keep the uncertainty of {source}"))
        }
        (Status::Uncertain, Some(source)) => {
            (format!("It is only partly grounded: {reason}"), format!("Say no more than {source}"))
        }
        (_, Some(source)) => {
            (format!("It is not grounded: {reason}"), format!("Remove it, or say no more than {source}"))
        }
        (_, None) => {
            (format!("It is not grounded: {reason}"), "Remove it, or say that the sources do not cover it.".to_owned())
        }
    };
    Some(RevisionNote { claim: claim.text.clone(), issue: issue + ".", suggestion })
}

/// Speculative words of a claim that its evidence does not have.
pub fn guess(claim: &AnswerClaim) -> Option<&'static str> {
    let has = |text: &str, guess: &str| format!(" {} ", terms(text).join(" ")).contains(guess);
    let is_own = |guess: &&str| has(&claim.text, guess) && !claim.evidence.iter().any(|part| has(&part.text, guess));
    GUESSES.into_iter().find(is_own).map(str::trim)
}

/// The note for a citation issue.
pub fn on_citation(issue: &CitationIssue) -> RevisionNote {
    let cited = issue.source_id.as_deref().unwrap_or_default();
    let fault = match issue.kind {
        CitationIssueKind::Missing => "It has no citation.".to_owned(),
        CitationIssueKind::Unknown => format!("It cites [{cited}], which is not among the passages."),
        CitationIssueKind::Unsupporting => format!("It cites [{cited}], which does not support it."),
    };
    let suggestion = match (issue.supported_by.join(", "), issue.kind) {
        (none, _) if none.is_empty() => "Cite a passage that says it, or remove it.".to_owned(),
        (ids, CitationIssueKind::Missing) => format!("Cite [{ids}]."),
        (ids, _) => format!("Cite [{ids}], not [{cited}]."),
    };
    RevisionNote { claim: issue.claim.clone(), issue: fault, suggestion }
}

/// The note for an answer with no words.
pub fn on_empty_answer() -> RevisionNote {
    let suggestion = "Answer the question, or say that the sources do not cover it.".to_owned();
    RevisionNote { claim: String::new(), issue: "The answer is empty.".to_owned(), suggestion }
}
