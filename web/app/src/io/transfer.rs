//! Files that come from the user's computer, and go to it.

use super::{api, saving};
use crate::{dom, ui::Ui};
use pinwheel_editor::assets::{StoredFile, sniff};
use pinwheel_model::{Code, Error, FileKind, Result};
use sycamore::web::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

/// What an import repaired, on its way to the console of the page that opens the project.
const REPAIRS_KEY: &str = "pinwheel:repairs";

pub fn go_to_project(id: &str) {
    let _ = window().location().assign(&format!("/?project={id}"));
}

pub fn player_url(id: &str) -> String {
    format!("/play/{id}")
}

/// In a tab of its own, once the store has the last edits.
pub fn open_player(ui: Ui) {
    spawn_local(async move {
        let url = ui.read(|editor| player_url(&editor.project().id));
        let refusal = match saving::settled(ui).await {
            true if matches!(window().open_with_url_and_target(&url, &url), Ok(Some(_))) => return,
            true => Error::new(Code::Io, "The browser blocked the new tab.").hint(format!("Open {url} yourself.")),
            false => Error::new(Code::ServiceUnavailable, "The game can be opened once its last edits are saved."),
        };
        ui.update(|editor| editor.console.refuse(&refusal));
    });
}

pub fn files_in(list: Option<FileList>) -> Vec<File> {
    list.map(|list| (0..list.length()).filter_map(|index| list.get(index)).collect()).unwrap_or_default()
}

/// Offers every file: the content decides what it is, not the name.
pub fn pick_files(multiple: bool, chosen: impl FnOnce(Vec<File>) + 'static) {
    let input: HtmlInputElement = dom::create("input");
    input.set_type("file");
    input.set_multiple(multiple);
    let picker = input.clone();
    gloo_events::EventListener::once(&input, "change", move |_| chosen(files_in(picker.files()))).forget();
    input.click();
}

pub fn pick_project(chosen: impl FnOnce(File) + 'static) {
    pick_files(false, |files| files.into_iter().next().map_or((), chosen));
}

pub async fn import(file: &File) -> Result<()> {
    let stored = api::import_project(file).await?;
    if let (Ok(Some(storage)), Ok(repairs)) = (window().session_storage(), serde_json::to_string(&stored.repairs)) {
        let _ = storage.set_item(REPAIRS_KEY, &repairs);
    }
    go_to_project(&stored.id);
    Ok(())
}

pub fn take_repairs() -> Vec<Error> {
    let Ok(Some(storage)) = window().session_storage() else { return Vec::new() };
    let repairs = storage.get_item(REPAIRS_KEY).ok().flatten().and_then(|json| serde_json::from_str(&json).ok());
    let _ = storage.remove_item(REPAIRS_KEY);
    repairs.unwrap_or_default()
}

/// What the user meant some files to be.
#[derive(Clone, Copy)]
pub enum Meant {
    Asset(FileKind),
    Project,
    /// They were dropped or pasted.
    Anything,
}

/// A file that is refused is reported, and the others still arrive.
pub fn take_files(ui: Ui, files: Vec<File>, meant: Meant) {
    spawn_local(async move {
        let (mut stored, mut refusals) = (Vec::new(), Vec::new());
        for (index, file) in files.iter().enumerate() {
            let progress = if files.len() > 1 { format!(" ({} of {})", index + 1, files.len()) } else { String::new() };
            ui.busy.set(Some(format!("Uploading {}{progress}…", file.name())));
            let kind = match meant {
                Meant::Asset(kind) => Some(kind),
                Meant::Project => None,
                Meant::Anything => sniff(&first_bytes(file).await.unwrap_or_default()),
            };
            let taken = match kind {
                Some(kind) => api::upload(kind, file)
                    .await
                    .map(|answer| stored.push((kind, StoredFile { name: file.name(), ..answer }))),
                None => import(file).await,
            };
            refusals.extend(
                taken.err().map(|error| Error { message: format!("{}: {}", file.name(), error.message), ..error }),
            );
        }
        ui.busy.set(None);
        ui.update(|editor| {
            editor.add_files(&stored);
            refusals.iter().for_each(|refusal| editor.console.report(refusal));
        });
    });
}

async fn first_bytes(file: &File) -> Option<Vec<u8>> {
    let buffer = JsFuture::from(file.slice_with_i32_and_i32(0, 64).ok()?.array_buffer()).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}

pub fn export(ui: Ui) {
    spawn_local(async move {
        ui.busy.set(Some("Exporting…".into()));
        let (id, name) = ui.read(|editor| (editor.project().id.clone(), editor.project().name().to_owned()));
        let archive = match saving::settled(ui).await {
            true => api::export_project(&id).await,
            false => {
                Err(Error::new(Code::ServiceUnavailable, "The project can be exported once its last edits are saved."))
            }
        };
        ui.busy.set(None);
        match archive {
            Ok(bytes) => download(&format!("{name}.pinwheel"), &bytes).unwrap_or_default(),
            Err(error) => ui.update(|editor| editor.console.report(&error)),
        }
    });
}

pub fn download(name: &str, bytes: &[u8]) -> Option<()> {
    let blob = Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes))).ok()?;
    let (url, link) = (Url::create_object_url_with_blob(&blob).ok()?, dom::create::<HtmlAnchorElement>("a"));
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Url::revoke_object_url(&url).ok()
}
