//! Stand-ins for the upper tiers, for unit tests.

use std::cell::RefCell;

use super::{Inference, Judge, JudgeReply, Nli, Pending, Question, Ruling, Verdict};

/// A model that gives every pair the same answer, and keeps the pairs.
pub(crate) struct FixedNli {
    answer: Result<Inference, String>,
    pub pairs: RefCell<Vec<(String, String)>>,
}

impl FixedNli {
    pub fn entailing(entailment: f64) -> Self {
        let answer = Ok(Inference { entailment, neutral: 1.0 - entailment, ..Inference::default() });
        Self { answer, pairs: RefCell::default() }
    }

    pub fn failing(cause: &str) -> Self {
        Self { answer: Err(cause.to_owned()), pairs: RefCell::default() }
    }
}

impl Nli for FixedNli {
    fn predict<'a>(&'a self, premise: &'a str, hypothesis: &'a str) -> Pending<'a, Result<Inference, String>> {
        self.pairs.borrow_mut().push((premise.to_owned(), hypothesis.to_owned()));
        Box::pin(async { self.answer.clone() })
    }
}

/// A judge that gives every question the same answer, and keeps the questions.
pub(crate) struct FixedJudge {
    answer: Result<Ruling, String>,
    pub questions: RefCell<Vec<Question>>,
}

impl FixedJudge {
    pub fn ruling(verdict: Verdict, quote: &str) -> Self {
        let answer = Ok(Ruling { verdict, quote: quote.to_owned(), reason: String::new() });
        Self { answer, questions: RefCell::default() }
    }

    pub fn failing(cause: &str) -> Self {
        Self { answer: Err(cause.to_owned()), questions: RefCell::default() }
    }
}

impl Judge for FixedJudge {
    fn rule<'a>(&'a self, questions: &'a [Question], _: u32) -> Pending<'a, JudgeReply> {
        self.questions.borrow_mut().extend_from_slice(questions);
        let rulings = vec![self.answer.clone(); questions.len()];
        Box::pin(async { JudgeReply { rulings, calls: 1, ..JudgeReply::default() } })
    }
}
