//! From a page address to an open project, or to the list of projects.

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
    let Some(id) = dom::query_parameter("project") else { return views::home() };
    let (problem, is_open, opened) = (create_signal(None::<Error>), create_signal(false), Rc::new(Cell::new(None)));
    let handed_over = opened.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let drafts = Drafts::open(&id).await;
        let editor = loop {
            match open(&id, &drafts).await {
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
        (_, Some((editor, drafts))) => untrack(|| launch(editor, drafts)),
        _ => views::opening(*problem),
    })
}

fn launch(mut editor: Editor, drafts: Drafts) -> View {
    editor.manual_clock = dom::query_parameter("clock").as_deref() == Some("manual");
    let ui = App::new(editor, Io::new(drafts));
    listeners::install(ui);
    io::health::watch(ui);
    paint::start(ui);
    ui.update(|_| ());
    views::shell(ui)
}

async fn open(id: &str, drafts: &Drafts) -> Result<Editor> {
    let new_editor = |json: &[u8]| {
        let loaded = pinwheel_catalog::load(json)?;
        let mut editor = Editor::new(loaded.project, IdSource::new(dom::random_seed()));
        editor.console.now_ms = js_sys::Date::now();
        loaded.repairs.iter().chain(&io::transfer::take_repairs()).for_each(|repair| editor.console.warn(repair));
        Ok::<_, Error>(editor)
    };
    let Some(Draft { mut outbox, document }) = drafts.adopt().await else {
        return new_editor(&api::load_project(id).await?);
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
        None => new_editor(&api::load_project(id).await?)?,
    };
    if outbox.is_empty() {
        drafts.store(None).await;
    } else {
        editor.resume_outbox(outbox, document.is_some());
    }
    Ok(editor)
}
