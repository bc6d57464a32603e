//! The editor in a browser: Sycamore views over [`pinwheel_editor::Editor`], and the I/O that it asks for.
#![cfg(target_arch = "wasm32")]

mod dom;
mod io;
mod listeners;
mod paint;
mod startup;
mod ui;
mod views;

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn start() {
    console_error_panic_hook::set_once();
    sycamore::render_to(startup::root, &dom::find("#app").expect("index.html has the mount point"));
}
