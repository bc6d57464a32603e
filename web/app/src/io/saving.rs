use super::drafts::{Draft, Drafts};
use super::{api, transfer};
use crate::ui::Ui;
use gloo_timers::future::TimeoutFuture;
use pinwheel_editor::Editor;
use pinwheel_editor::outbox::SaveStatus;
use pinwheel_model::{Edit, Result};
use std::cell::Cell;
use wasm_bindgen_futures::spawn_local;

/// Gathers edits that follow each other closely into one batch.
const PAUSE_MS: u32 = 150;
const RETRY_MS: u32 = 1000;

pub struct Saver {
    drafts: Drafts,
    is_running: Cell<bool>,
    /// The user gave up this page's edits, or has them in a copy.
    is_abandoned: Cell<bool>,
}

impl Saver {
    pub fn new(drafts: Drafts) -> Self {
        Self { drafts, is_running: Cell::new(false), is_abandoned: Cell::new(false) }
    }
}

fn keep_draft(ui: Ui) -> impl Future<Output = Option<()>> {
    let draft = ui.read(|editor| {
        let is_needed = !editor.outbox.is_empty() && !ui.io.saver.is_abandoned.get();
        is_needed.then(|| Draft {
            outbox: editor.outbox.clone(),
            document: editor.outbox.trouble().map(|_| editor.committed_json()),
        })
    });
    ui.io.saver.drafts.store(draft.as_ref())
}

pub fn save_soon(ui: Ui) {
    drop(keep_draft(ui));
    if ui.io.saver.is_running.replace(true) {
        return;
    }
    spawn_local(async move {
        TimeoutFuture::new(PAUSE_MS).await;
        let id = ui.read(|editor| editor.project().id.clone());
        while let Some(batch) = ui.change_unseen(Editor::next_batch) {
            // The batch's id is stored before it is sent, so that a later page can ask what became of it.
            keep_draft(ui).await;
            let answer = api::send_edits(&id, &batch).await;
            let pause = if answer.is_ok() { PAUSE_MS } else { RETRY_MS };
            ui.update(|editor| editor.batch_answered(answer));
            keep_draft(ui).await;
            TimeoutFuture::new(pause).await;
        }
        ui.io.saver.is_running.set(false);
    });
}

pub fn is_safe_to_leave(ui: Ui) -> bool {
    ui.update(Editor::commit);
    drop(keep_draft(ui));
    let saver = &ui.io.saver;
    let is_kept =
        |editor: &Editor| !editor.has_unkept_changes() && (saver.drafts.is_available() || editor.outbox.is_empty());
    saver.is_abandoned.get() || ui.read(is_kept)
}

/// Answers whether all edits reached the store.
pub async fn settled(ui: Ui) -> bool {
    while ui.read(Editor::save_status) == SaveStatus::Saving {
        TimeoutFuture::new(50).await;
    }
    ui.read(Editor::save_status) == SaveStatus::Saved
}

pub async fn load_stored_version(ui: Ui) {
    abandon_for(ui, &ui.read(|editor| editor.project().id.clone())).await;
}

pub async fn keep_as_copy(ui: Ui) -> Result<()> {
    let mut copy = ui.read(|editor| editor.stored_project().clone());
    let name = format!("{} (copy)", copy.name().chars().take(180).collect::<String>());
    copy.apply(&Edit::Rename { id: None, name: name.into() }, &pinwheel_catalog::NODES)?;
    abandon_for(ui, &api::create_project(&copy).await?.id).await;
    Ok(())
}

async fn abandon_for(ui: Ui, project: &str) {
    ui.io.saver.is_abandoned.set(true);
    keep_draft(ui).await;
    transfer::go_to_project(project);
}
