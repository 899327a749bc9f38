//! What the writer of an answer should change.

use super::report::{AnswerClaim, CitationIssue, CitationIssueKind, RevisionNote};
use crate::base::Status;
use crate::jobs::claims::Check;
use crate::text::terms;

const GUESSES: [&str; 6] = [" probably ", " presumably ", " i think ", " i guess ", " i believe ", " i suspect "];

/// The note for a claim that is not grounded, or that is worded as a guess.
pub fn on_claim(claim: &AnswerClaim, check: &Check) -> Option<RevisionNote> {
    let note = |issue, suggestion| RevisionNote { claim: claim.text.clone(), issue, suggestion };
    if claim.status == Status::Supported {
        let issue = format!("It is worded as a guess (\"{}\"), which the evidence is not.", guess(claim)?);
        return Some(note(issue, "State it as the evidence does.".to_owned()));
    }
    let source = claim.evidence.first().filter(|_| claim.status != Status::Unchecked);
    let (issue, remedy) = match (claim.status, source) {
        (Status::Unchecked, _) => ("was not checked", "Quote the evidence, or check it again."),
        (_, None) => ("is not grounded", "Remove it, or say that the sources do not cover it."),
        (Status::Contradicted, _) => ("is contradicted", "Correct it to match"),
        _ if check.is_hedged => ("is more certain than its source", "Keep the uncertainty of"),
        (Status::Uncertain, _) => ("is only partly grounded", "Say no more than"),
        _ => ("is not grounded", "Remove it, or say no more than"),
    };
    let source = source.map(|part| format!(" [{}]: \"{}\"", part.source_id.as_deref().unwrap_or_default(), part.text));
    // Notes are for the writer of the answer, who cannot configure a judge.
    let reason = claim.reason.trim_end_matches("; no judge is configured");
    Some(note(format!("It {issue}: {reason}."), format!("{remedy}{}", source.unwrap_or_default())))
}

/// Speculative words of a claim that its evidence does not have.
pub fn guess(claim: &AnswerClaim) -> Option<&'static str> {
    let spaced = |text: &str| format!(" {} ", terms(text).join(" "));
    let own = spaced(&claim.text);
    let is_own =
        |guess: &&str| own.contains(guess) && !claim.evidence.iter().any(|part| spaced(&part.text).contains(guess));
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
