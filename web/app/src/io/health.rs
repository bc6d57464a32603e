use super::{api, resources};
use crate::ui::Ui;
use gloo_timers::future::TimeoutFuture;

const INTERVAL_MS: u32 = 2000;

/// Keeps the list of services that are down current, and retries what failed for want of one.
pub fn watch(ui: Ui) {
    wasm_bindgen_futures::spawn_local(async move {
        loop {
            TimeoutFuture::new(INTERVAL_MS).await;
            if sycamore::web::document().hidden() {
                continue;
            }
            let down = api::services_down().await;
            resources::retry(ui, &down);
            if ui.down.get_clone_untracked() != down {
                ui.down.set(down);
            }
        }
    });
}
