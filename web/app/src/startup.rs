//! From a page address to the editor, the player or the start page.

use crate::io::drafts::{Draft, Drafts};
use crate::io::{self, Io, api};
use crate::ui::App;
use crate::{dom, listeners, paint, views};
use gloo_timers::future::TimeoutFuture;
use pinwheel_editor::Editor;
use pinwheel_model::{Error, ErrorClass, IdSource, Result};
use std::{cell::Cell, rc::Rc};
use sycamore::prelude::*;

const RETRY_MS: u32 = 1000;

pub fn root() -> View {
    (views::login(), page()).into()
}

fn page() -> View {
    let played = ["/play/", "/share/", "/join/"].into_iter().find_map(api::page_part);
    let is_player = played.is_some();
    let Some(id) = played.or_else(|| dom::query_parameter("project")).filter(|id| !id.is_empty()) else {
        return views::home();
    };
    let (problem, is_open, opened) = (create_signal(None::<Error>), create_signal(false), Rc::new(Cell::new(None)));
    let handed_over = opened.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let drafts = Drafts::open(&id).await;
        let editor = loop {
            // The player leaves unsaved edits to the editor that made them.
            let opened = if is_player { load(&id).await } else { open(&id, &drafts).await };
            match opened {
                Ok(editor) => break editor,
                Err(error) if error.code.class() != ErrorClass::Unavailable => return problem.set(Some(error)),
                Err(error) => problem.set(Some(error)),
            }
            TimeoutFuture::new(RETRY_MS).await;
        };
        handed_over.set(Some((editor, drafts)));
        is_open.set(true);
    });
    View::from(move || match (is_open.get(), opened.take()) {
        (_, Some((editor, drafts))) => untrack(|| launch(editor, drafts, is_player)),
        _ => views::opening(*problem),
    })
}

fn launch(mut editor: Editor, drafts: Drafts, is_player: bool) -> View {
    editor.secret = dom::random_seed();
    editor.manual_clock = dom::query_parameter("clock").as_deref() == Some("manual");
    let ui = App::new(editor, Io::new(drafts));
    listeners::install(ui);
    io::health::watch(ui);
    paint::start(ui);
    ui.update(|_| ());
    if is_player {
        return views::player(ui);
    }
    listeners::install_transfers(ui);
    views::shell(ui)
}

fn new_editor(json: &[u8]) -> Result<Editor> {
    let loaded = pinwheel_catalog::load(json)?;
    let mut editor = Editor::new(loaded.project, IdSource::new(dom::random_seed()));
    editor.console.now_ms = js_sys::Date::now();
    loaded.repairs.iter().chain(&io::transfer::take_repairs()).for_each(|repair| editor.console.warn(repair));
    Ok(editor)
}

async fn load(id: &str) -> Result<Editor> {
    new_editor(&if api::is_guest() { api::load_shared().await? } else { api::load_project(id).await? })
}

async fn open(id: &str, drafts: &Drafts) -> Result<Editor> {
    let Some(Draft { mut outbox, document }) = drafts.adopt().await else {
        return load(id).await;
    };

    // The batch may have landed before the page went. Asking again tells, and never applies it twice.
    if let Some(batch) = outbox.in_flight().filter(|_| document.is_none()) {
        match api::send_edits(id, batch).await {
            Err(error) if error.code.class() == ErrorClass::Unavailable => return Err(error),
            answer => outbox.answer(answer),
        }
    }
    let mut editor = match &document {
        Some(document) => new_editor(document.as_bytes())?,
        None => load(id).await?,
    };
    if outbox.is_empty() {
        drafts.store(None).await;
    } else {
        editor.resume_outbox(outbox, document.is_some());
    }
    Ok(editor)
}
