//! Puts one request's items to the model side by side, with the results and budgets of taking them one by one.
//!
//! An item is first rehearsed: it gets the model's answers, but is charged for none. Items are then accepted in order,
//! and charged for what they asked. One that would have run into a budget or a failure is done again.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;

use futures_util::stream::{self, StreamExt};
use rustc_hash::FxHashMap;

use super::run::Reasoned;
use super::{Cascade, Inference, Nli};
use crate::base::{Result, Tier};

/// A premise and a hypothesis.
pub(super) type Pair = (String, String);
type Answer = Reasoned<Inference>;

/// What one item asked in its rehearsal.
#[derive(Default)]
struct Rehearsal {
    pairs: Vec<Pair>,
    /// It was refused an answer, perhaps for a reason that an earlier item would have changed.
    is_spoilt: bool,
}

/// The rehearsals of one request.
#[derive(Default)]
pub(super) struct Ahead {
    /// That of the item being polled, if one is.
    current: RefCell<Option<Rehearsal>>,
    answers: RefCell<FxHashMap<Pair, Answer>>,
}

impl Ahead {
    pub(super) fn is_rehearsing(&self) -> bool {
        self.current.borrow().is_some()
    }

    /// The model's answer, from a rehearsal if one has asked already.
    pub(super) async fn answer(&self, nli: &dyn Nli, pair: &Pair) -> Answer {
        let known = self.answers.borrow().get(pair).cloned();
        if let Some(answer) = known { answer } else { nli.predict(&pair.0, &pair.1).await }
    }

    /// Answers an item that is being rehearsed.
    pub(super) async fn ask(&self, nli: Reasoned<&dyn Nli>, pair: Pair) -> Answer {
        let answer = match nli {
            Ok(nli) => {
                let answer = self.answer(nli, &pair).await;
                self.answers.borrow_mut().insert(pair.clone(), answer.clone());
                answer
            }
            Err(reason) => Err(reason),
        };
        if let Some(rehearsal) = self.current.borrow_mut().as_mut() {
            rehearsal.is_spoilt |= !answer.as_ref().is_ok_and(|inference| !inference.truncated);
            rehearsal.pairs.push(pair);
        }
        answer
    }

    async fn rehearse<T>(&self, work: impl Future<Output = T>) -> (T, Rehearsal) {
        let (mut work, mut own) = (pin!(work), Some(Rehearsal::default()));
        let outcome = poll_fn(|context| {
            self.current.replace(own.take());
            let poll = work.as_mut().poll(context);
            own = self.current.take();
            poll
        })
        .await;
        (outcome, own.unwrap_or_default())
    }
}

impl Cascade<'_> {
    /// Checks each item, and reports Tier 2's progress. `check` may be called twice for one, so must change nothing.
    ///
    /// # Errors
    /// If the request was aborted.
    pub async fn each<Item, T>(&self, items: &[Item], check: impl AsyncFn(&Item) -> T) -> Result<Vec<T>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let mut results = Vec::with_capacity(items.len());
        let width = self.items_at_once();
        if width > 1 {
            // Once the model is spent, a rehearsal could only be done again.
            let worthwhile = items.iter().take_while(|_| self.available_nli().is_ok());
            let mut rehearsed = stream::iter(worthwhile).map(|item| self.ahead.rehearse(check(item))).buffered(width);
            self.step(Tier::Model, 0, items.len())?;
            while let Some((result, rehearsal)) = self.waiting_for_model(rehearsed.next()).await {
                let stands = self.charge(rehearsal).await;
                results.push(if stands { result } else { check(&items[results.len()]).await });
                self.step(Tier::Model, results.len(), items.len())?;
            }
        }
        for item in &items[results.len()..] {
            self.step(Tier::Model, results.len(), items.len())?;
            results.push(check(item).await);
        }
        self.step(Tier::Model, items.len(), items.len())?;
        Ok(results)
    }

    /// Whether the item would have had the same answers in its turn.
    async fn charge(&self, Rehearsal { pairs, is_spoilt }: Rehearsal) -> bool {
        if is_spoilt {
            return false;
        }
        for (premise, hypothesis) in &pairs {
            if self.infer(premise, hypothesis).await.is_err() {
                return false;
            }
        }
        true
    }

    /// Counts the time for which `work` waits, and not that for which it computes, against `max_nli_ms`.
    async fn waiting_for_model<T>(&self, work: impl Future<Output = T>) -> T {
        let (mut work, since) = (pin!(work), Cell::new(None));
        poll_fn(|context| {
            if let Some(since) = since.take() {
                self.count_time(since);
            }
            let poll = work.as_mut().poll(context);
            since.set(Some(self.now_ms()));
            poll
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::task::Poll;

    use super::*;
    use crate::base::Usage;
    use crate::cascade::{Idle, Pending, Settings};

    /// Answers after a number of polls that depends on the pair, so that answers come out of order.
    #[derive(Default)]
    struct Uneven {
        width: usize,
        in_flight: Cell<usize>,
        most_in_flight: Cell<usize>,
    }

    impl Nli for Uneven {
        fn predict<'a>(&'a self, premise: &'a str, _: &'a str) -> Pending<'a, Answer> {
            Box::pin(async move {
                let number: u32 = premise.parse().unwrap();
                self.in_flight.update(|count| count + 1);
                self.most_in_flight.update(|most| most.max(self.in_flight.get()));
                let mut polls = number * 7 % 5 + 2;
                poll_fn(|context| {
                    context.waker().wake_by_ref();
                    polls -= 1;
                    if polls == 0 { Poll::Ready(()) } else { Poll::Pending }
                })
                .await;
                self.in_flight.update(|count| count - 1);
                let (entailment, tokens) = (f64::from(number % 2), Some(number % 4 + 1));
                let inference = Inference { entailment, tokens, truncated: number == 6, ..Inference::default() };
                if number == 17 { Err("it broke".to_owned()) } else { Ok(inference) }
            })
        }

        fn items_at_once(&self) -> usize {
            self.width
        }
    }

    /// Each item's second pair depends on its first answer, and some items share pairs.
    fn run(width: usize, max_nli_tokens: u32) -> ((Vec<String>, Usage), usize) {
        let nli = Uneven { width, in_flight: Cell::new(0), most_in_flight: Cell::new(0) };
        let cascade = Cascade::new(Settings { max_nli_tokens, ..Settings::default() }, Some(&nli), None, &Idle);
        let check = async |number: &u32| {
            let first = cascade.infer(&number.to_string(), "a").await;
            let next = if first.as_ref().is_ok_and(|first| first.entailment > 0.5) { number + 1 } else { number / 2 };
            format!("{first:?} {:?}", cascade.infer(&next.to_string(), "a").await)
        };
        let results = pollster::block_on(cascade.each(&(0..24).collect::<Vec<u32>>(), check)).unwrap();
        ((results, cascade.usage()), nli.most_in_flight.get())
    }

    #[test]
    fn side_by_side_gives_the_results_and_usage_of_one_by_one_under_every_budget() {
        for budget in 0..70 {
            for width in [2, 5, 32] {
                assert_eq!(run(width, budget).0, run(1, budget).0, "a budget of {budget}, {width} at once");
            }
        }
    }

    #[test]
    fn as_many_pairs_are_in_flight_as_the_model_asks_for() {
        assert_eq!([1, 5].map(|width| run(width, 1000).1), [1, 5]);
    }
}
