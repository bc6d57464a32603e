//! The editor in Chromium, with what `page.js` notes of it. Times are milliseconds since the page was asked for.

use pinwheel_e2e::driver::{Backend, Window};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
pub struct Notes {
    pub inputs: Vec<f64>,
    pub messages: Vec<Message>,
    pub draws: Vec<f64>,
}

#[derive(Deserialize)]
pub struct Message {
    pub arrived: f64,
    /// When the animation frame after it was over.
    pub painted: Option<f64>,
    pub data: Vec<u8>,
}

/// In a new browser, whose cache is empty. Returns once the scene is drawn.
pub async fn open_editor(url: &str, project: &str) -> Window {
    let window = Window::open(Backend::WebGl2).await;
    let source = format!("{{ {} }}", include_str!("page.js"));
    window.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })).await;
    window.go(&format!("{url}/?project={project}")).await;
    window.expect("noted.draws.length > 0", true).await;
    window
}

/// All since the last call.
pub async fn take_notes(window: &Window) -> Notes {
    serde_json::from_value(window.eval("takeNotes()").await).unwrap()
}
