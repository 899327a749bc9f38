//! The limit on requests in flight, shared by every check of a verifier.
//!
//! In a Worker one request must not be woken by another, and a cancelled request just stops, with no destructor run.
//! So waiters poll on their own timers, and a slot is a lease that lapses.

use std::cell::{Cell, RefCell};

use super::failure::Failure;
use super::transport::Transport;
use crate::base::Cause;

const FIRST_POLL_MS: f64 = 5.0;
const LAST_POLL_MS: f64 = 100.0;
/// How long a lease outlasts the timeout of its request.
const GRACE_MS: f64 = 1000.0;

/// A fixed number of leases.
pub struct Slots {
    limit: usize,
    timeout_ms: u32,
    leases: RefCell<Vec<Lease>>,
    next_id: Cell<u32>,
    last_reply_ms: Cell<f64>,
}

struct Lease {
    id: u32,
    lapses_ms: f64,
}

/// The right to have one request in flight, until it is dropped.
pub struct Slot<'a> {
    slots: &'a Slots,
    id: u32,
}

impl Slots {
    /// `limit` slots for requests that take at most `timeout_ms`.
    pub fn new(limit: usize, timeout_ms: u32) -> Self {
        Self { limit, timeout_ms, leases: RefCell::default(), next_id: Cell::new(0), last_reply_ms: Cell::new(0.0) }
    }

    /// Waits for a slot for as long as the queue moves. Behind a provider that hangs, it gives up.
    pub async fn acquire(&self, transport: &dyn Transport) -> Result<Slot<'_>, Failure> {
        let started_ms = transport.now_ms();
        let mut poll_ms = FIRST_POLL_MS;
        loop {
            let now_ms = transport.now_ms();
            if let Some(slot) = self.take(now_ms) {
                return Ok(slot);
            }
            if now_ms - started_ms.max(self.last_reply_ms.get()) > self.lease_ms() {
                return Err(Failure::lasting(
                    Cause::Timeout,
                    "the judge is not answering earlier requests (judge.concurrency)",
                ));
            }
            transport.sleep(poll_ms).await.map_err(|cause| Failure::interrupted(cause, self.timeout_ms))?;
            poll_ms = (poll_ms * 2.0).min(LAST_POLL_MS);
        }
    }

    /// Tells the waiters that the provider is answering.
    pub fn note_reply(&self, now_ms: f64) {
        self.last_reply_ms.set(now_ms);
    }

    fn take(&self, now_ms: f64) -> Option<Slot<'_>> {
        let mut leases = self.leases.borrow_mut();
        leases.retain(|lease| lease.lapses_ms > now_ms);
        if leases.len() >= self.limit {
            return None;
        }
        let id = self.next_id.replace(self.next_id.get().wrapping_add(1));
        leases.push(Lease { id, lapses_ms: now_ms + self.lease_ms() });
        Some(Slot { slots: self, id })
    }

    fn lease_ms(&self) -> f64 {
        f64::from(self.timeout_ms) + GRACE_MS
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.slots.leases.borrow_mut().retain(|lease| lease.id != self.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::tests::Script;

    #[test]
    fn a_slot_that_is_never_released_lapses() {
        let (slots, transport) = (Slots::new(1, 2000), Script::default());
        std::mem::forget(pollster::block_on(slots.acquire(&transport)));
        assert!(pollster::block_on(slots.acquire(&transport)).is_ok());
        assert!((3000.0..3200.0).contains(&transport.now_ms()));
    }
}
