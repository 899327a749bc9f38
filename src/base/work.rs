//! Tier 1's budget. It counts what is read and not the time, so a request stops at the same item on every machine.
//!
//! The shared readers spend it, about a unit for each byte that they read, and jobs look at it between items.
//! Nothing that builds a static table may spend, or a process's first request would differ from its second.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;

/// The reason of an item that was not reached.
pub const SPENT: &str = "Tier 1's work budget (max_work) is spent";

thread_local! {
    /// What the request being polled has left, if it has a budget.
    static LEFT: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Counts work against the request's budget.
pub fn spend(units: usize) {
    LEFT.set(LEFT.get().map(|left| left.saturating_sub(units as u64)));
}

/// Whether the request should leave its remaining items unchecked.
pub fn is_spent() -> bool {
    LEFT.get() == Some(0)
}

/// Whether the request has a budget. If so, what it spends must not depend on other requests or on timing.
pub fn is_limited() -> bool {
    LEFT.get().is_some()
}

/// Runs a request on a budget of its own, whatever other requests do while it waits.
pub async fn within<T>(budget: Option<u64>, request: impl Future<Output = T>) -> T {
    let (mut request, mut left) = (pin!(request), budget);
    poll_fn(|context| {
        LEFT.set(left);
        let poll = request.as_mut().poll(context);
        left = LEFT.take();
        poll
    })
    .await
}
