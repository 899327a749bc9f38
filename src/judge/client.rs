//! Turns one check's questions into cached answers and batches.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::task::Poll;

use rustc_hash::FxHashMap;

use super::batch;
use super::cache::Cache;
use super::exchange::Exchange;
use super::options::JudgeOptions;
use super::provider::Dialect;
use super::reply::Rulings;
use super::slots::Slots;
use super::transport::Transport;
use crate::cascade::{Judge, JudgeReply, Pending, Question, Ruling};

const BUDGET_SPENT: &str = "the judge's budget (max_judge_calls) is spent";

/// A configured judge, with the state that all of a verifier's checks share.
pub struct Client {
    pub(super) options: JudgeOptions,
    pub(super) slots: Slots,
    pub(super) dialect: Cell<Dialect>,
    cache: RefCell<Cache>,
}

impl Client {
    /// A client for options that have passed [`JudgeOptions::validate`].
    pub fn new(options: JudgeOptions) -> Self {
        Self {
            slots: Slots::new(options.concurrency, options.timeout_ms),
            dialect: Cell::new(Dialect::guess(&options)),
            cache: RefCell::new(Cache::new(options.cache_size)),
            options,
        }
    }

    /// The judge for one check.
    pub fn session<T: Transport>(&self, transport: T) -> Session<'_, T> {
        Session { client: self, transport }
    }

    async fn rule(&self, questions: &[Question], max_calls: u32, transport: &dyn Transport) -> JudgeReply {
        let mut answers: FxHashMap<&Question, Result<Ruling, String>> = FxHashMap::default();
        let mut open = Vec::new();
        for question in questions {
            answers.entry(question).or_insert_with(|| {
                self.cache.borrow().get(question).ok_or_else(|| {
                    open.push(question);
                    BUDGET_SPENT.to_owned()
                })
            });
        }

        let mut batches = batch::split(&open, self.options.batch_size, self.options.batch_bytes());
        batches.truncate(max_calls as usize);
        let exchange = Exchange::new(self, transport);
        let replies = join(batches.iter().map(|batch| Box::pin(exchange.ask(batch)) as Pending<'_, _>).collect()).await;

        for (question, answer) in open.iter().zip(replies.into_iter().flatten()) {
            if let Ok(ruling) = &answer {
                self.cache.borrow_mut().insert(question, ruling);
            }
            answers.insert(question, answer);
        }
        let rulings = questions.iter().map(|question| answers[question].clone()).collect();
        JudgeReply { rulings, ..exchange.tally.take() }
    }
}

/// A [`Client`] as one check sees it.
pub struct Session<'a, T> {
    client: &'a Client,
    pub(super) transport: T,
}

impl<T: Transport> Judge for Session<'_, T> {
    fn rule<'a>(&'a self, questions: &'a [Question], max_calls: u32) -> Pending<'a, JudgeReply> {
        Box::pin(self.client.rule(questions, max_calls, &self.transport))
    }
}

/// Runs the batches side by side, and gives their replies in order.
async fn join(mut batches: Vec<Pending<'_, Rulings>>) -> Vec<Rulings> {
    let mut replies: Vec<Option<Rulings>> = vec![None; batches.len()];
    poll_fn(|context| {
        for (batch, reply) in batches.iter_mut().zip(&mut replies).filter(|(_, reply)| reply.is_none()) {
            if let Poll::Ready(rulings) = batch.as_mut().poll(context) {
                *reply = Some(rulings);
            }
        }
        if replies.iter().all(Option::is_some) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    replies.into_iter().flatten().collect()
}
