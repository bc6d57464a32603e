//! What all clients of one gateway share, and what each socket may send.

use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::{body::BoxBody, middleware::Next};
use pinwheel_kit::limits::busy;
use pinwheel_model::{Code, Error, Result};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;
use tokio::sync::{Semaphore, SemaphorePermit};

const MAX_SOCKETS: usize = 2000;
/// So that one link, once it has got around, cannot take every session.
const MAX_SOCKETS_PER_LINK: usize = 128;
const MESSAGES_PER_SECOND: f64 = 1000.0;
/// What a connection that has stalled for some seconds delivers at once.
const MESSAGE_BURST: f64 = 4000.0;

/// One permit a byte, for the bodies of all requests in progress.
static MEMORY: Semaphore = Semaphore::const_new(1 << 30);

tokio::task_local! {
    static CLAIMED: RefCell<Vec<SemaphorePermit<'static>>>;
}

/// Gives back what a request has claimed once it is answered.
pub async fn share_memory(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    CLAIMED.scope(RefCell::default(), async { next.call(request).await }).await
}

pub fn claim_memory(bytes: usize) -> Result<()> {
    let permit = MEMORY.try_acquire_many(bytes as u32).map_err(|_| busy("uploads in progress"))?;
    CLAIMED.with(|claimed| {
        let mut claimed = claimed.borrow_mut();
        match claimed.first_mut() {
            Some(earlier) => earlier.merge(permit),
            None => claimed.push(permit),
        }
    });
    Ok(())
}

/// By the secret that they came in with; the empty one is for those who need none.
#[derive(Default)]
pub struct Sockets(Mutex<BTreeMap<String, Arc<()>>>);

impl Sockets {
    /// The socket counts for as long as the answer lives.
    pub fn admit(&self, secret: &str) -> Result<Arc<()>> {
        let mut open = self.0.lock().expect("nothing panics under it");
        let count = |token: &Arc<()>| Arc::strong_count(token) - 1;
        open.retain(|_, token| count(token) > 0);
        let is_link_full =
            !secret.is_empty() && open.get(secret).is_some_and(|token| count(token) >= MAX_SOCKETS_PER_LINK);
        if is_link_full || open.values().map(count).sum::<usize>() >= MAX_SOCKETS {
            return Err(busy("players"));
        }
        Ok(open.entry(secret.into()).or_default().clone())
    }
}

pub struct Allowance {
    messages: f64,
    at: Instant,
}

impl Allowance {
    pub fn new(now: Instant) -> Self {
        Self { messages: MESSAGE_BURST, at: now }
    }

    pub fn spend(&mut self, now: Instant) -> Result<()> {
        let earned = (now - std::mem::replace(&mut self.at, now)).as_secs_f64() * MESSAGES_PER_SECOND;
        self.messages = (self.messages + earned).min(MESSAGE_BURST) - 1.0;
        let message = format!("A socket may send {MESSAGES_PER_SECOND} messages a second.");
        if self.messages < 0.0 { Err(Error::new(Code::RateLimit, message)) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_sender_is_never_refused_and_a_flood_is_after_the_burst() {
        let start = Instant::now();
        let accepted = |microseconds_apart: u64| {
            let (mut allowance, at) =
                (Allowance::new(start), |n| start + std::time::Duration::from_micros(n * microseconds_apart));
            (0..50_000).take_while(|n| allowance.spend(at(*n)).is_ok()).count()
        };
        assert_eq!([1000, 0].map(accepted), [50_000, 4000]);
    }

    #[test]
    fn one_link_gets_only_a_share_of_the_sockets() {
        let sockets = Sockets::default();
        let fill = |secret| Vec::from_iter(std::iter::from_fn(|| sockets.admit(secret).ok()));
        let (by_link, others) = (fill("link"), fill(""));
        assert_eq!((by_link.len(), by_link.len() + others.len()), (MAX_SOCKETS_PER_LINK, MAX_SOCKETS));
        assert_eq!(sockets.admit("another").unwrap_err().code, Code::Busy);
        drop(by_link);
        assert!(sockets.admit("another").is_ok());
    }

    #[tokio::test]
    async fn bodies_share_a_gibibyte_until_they_are_answered() {
        let request = || {
            CLAIMED
                .scope(RefCell::default(), async { [512 << 20, 512 << 20, 1].map(|bytes| claim_memory(bytes).is_ok()) })
        };
        assert_eq!([request().await, request().await], [[true, true, false]; 2]);
    }
}
