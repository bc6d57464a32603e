//! The calls that wait for the studio's token.

use futures_channel::oneshot;
use pinwheel_model::Result;
use std::cell::{Cell, RefCell};
use sycamore::prelude::*;

thread_local! {
    static IS_ASKING: Cell<Option<Signal<bool>>> = Cell::default();
    static WAITING: RefCell<Vec<oneshot::Sender<()>>> = RefCell::default();
}

/// For the one view that asks.
pub fn is_asking() -> ReadSignal<bool> {
    let signal = create_signal(false);
    IS_ASKING.set(Some(signal));
    create_selector(move || signal.get())
}

pub async fn done() {
    let (waiter, done) = oneshot::channel();
    WAITING.with_borrow_mut(|waiting| waiting.push(waiter));
    IS_ASKING.get().into_iter().for_each(|is_asking| is_asking.set(true));
    done.await.ok();
}

pub async fn submit(token: String) -> Result<()> {
    super::api::log_in(&token).await?;
    WAITING.take();
    IS_ASKING.get().into_iter().for_each(|is_asking| is_asking.set(false));
    Ok(())
}
