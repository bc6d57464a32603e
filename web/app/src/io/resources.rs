//! Keeps the renderer supplied with the project's pictures, fonts and shaders.

use super::api;
use crate::ui::Ui;
use pinwheel_editor::CheckedTexts;

use pinwheel_model::types::particles;
use pinwheel_model::{AssetType, Code, Error, ErrorClass, FileKind, Graph, Id, Result};
use pinwheel_render::Image;
use std::collections::{BTreeMap, BTreeSet};
use wasm_bindgen_futures::spawn_local;

#[derive(Default)]
pub struct Resources {
    requested_files: BTreeSet<(FileKind, String)>,
    /// The fingerprint last asked for, by shader.
    fingerprints: BTreeMap<Id, String>,
    /// The content version for which no fingerprint is missing.
    fingerprinted: Option<u64>,
    /// What failed because a service was away.
    postponed_files: Vec<(FileKind, String)>,
    postponed_shaders: Vec<Id>,
    checked_texts: CheckedTexts,
}

/// For a renderer that has nothing yet.
pub fn load_anew(ui: Ui) {
    ui.io.resources.borrow_mut().requested_files.clear();
    ui.io.resources.borrow_mut().fingerprints.clear();
    ui.io.resources.borrow_mut().fingerprinted = None;
    follow_project(ui);
}

pub fn follow_project(ui: Ui) {
    if !ui.painter.is_ready() {
        return;
    }
    let mut resources = ui.io.resources.borrow_mut();
    ui.change_unseen(|editor| {
        editor.check_glyphs(&mut resources.checked_texts);
        for file in editor.project().files() {
            if resources.requested_files.insert(file.clone()) {
                spawn_local(load_file(ui, file));
            }
        }
        if resources.fingerprinted.replace(editor.content_version()) == Some(editor.content_version()) {
            return;
        }
        for asset in editor.project().assets().filter(|asset| asset.asset_type.declares_parameters()) {
            let fingerprint = pinwheel_shading::fingerprint(asset.asset_type, &asset.graph);
            if resources.fingerprints.insert(asset.id.clone(), fingerprint.clone()).as_ref() != Some(&fingerprint) {
                spawn_local(compile(ui, asset.id.clone(), asset.asset_type, asset.graph.clone(), fingerprint));
            }
        }
    });
}

pub fn retry(ui: Ui, down: &[String]) {
    let is_up = |service: &str| !down.iter().any(|name| name == service || name == "gateway");
    let Resources { requested_files, fingerprints, fingerprinted, postponed_files, postponed_shaders, .. } =
        &mut *ui.io.resources.borrow_mut();
    let files = postponed_files.extract_if(.., |_| is_up("assets")).filter(|file| requested_files.remove(file)).count();
    let shaders =
        postponed_shaders.extract_if(.., |_| is_up("shaders")).filter_map(|id| fingerprints.remove(&id)).count();
    if files + shaders > 0 {
        *fingerprinted = None;
        ui.update(|_| ());
    }
}

async fn load_file(ui: Ui, (kind, file): (FileKind, String)) {
    let install = |bytes: Vec<u8>| -> Result<()> {
        let installed = ui.painter.with_renderer(|renderer| match kind {
            FileKind::Textures => renderer.add_picture(&file, Image::from_png(&bytes)?),
            FileKind::Sounds => ui.io.speakers.add(&file, &bytes),
            FileKind::Fonts if !ui.read(|editor| editor.typesetter.add_font(&file, bytes)) => {
                Err(Error::new(Code::AssetIo, "The font could not be read."))
            }
            FileKind::Fonts => Ok(()),
        });
        installed.unwrap_or(Ok(()))
    };
    let problem = api::load_file(kind, &file).await.and_then(install).err();
    if problem.as_ref().is_some_and(|error| error.code.class() == ErrorClass::Unavailable) {
        ui.io.resources.borrow_mut().postponed_files.push((kind, file.clone()));
    }
    ui.update(|editor| {
        let Some(error) = problem else { return };
        let asset = editor
            .project()
            .assets()
            .find(|asset| asset.properties.get("file").is_some_and(|stored| stored.text() == file));
        let outcome = if kind == FileKind::Sounds { "is silent" } else { "is drawn" };
        let message =
            format!("{} {outcome} without its file. {}", asset.map_or("An asset", |asset| &asset.name), error.message);
        editor.console.warn(&Error { message, ..error });
    });
}

async fn compile(ui: Ui, id: Id, asset_type: &AssetType, graph: Graph, fingerprint: String) {
    let answer = match api::is_guest() {
        true => api::shared_shader(&id).await,
        false => api::compile_shader(asset_type, &graph, false).await,
    };
    let mut resources = ui.io.resources.borrow_mut();
    if resources.fingerprints.get(&id) != Some(&fingerprint) {
        return;
    }
    let was_answered = answer.is_ok();
    let (wgsl, errors) = answer.map(|compiled| (compiled.wgsl, compiled.errors)).unwrap_or_else(|error| {
        resources.postponed_shaders.extend((error.code.class() == ErrorClass::Unavailable).then(|| id.clone()));
        let outcome = match asset_type.is(&particles::TYPE) {
            true => "These particles are not drawn for now.",
            false => "Whatever wears this shader is drawn plain for now.",
        };
        (None, vec![error.hint(outcome)])
    });
    ui.painter.with_renderer(|renderer| renderer.set_shader(&id, wgsl.as_deref()));
    ui.update(|editor| editor.take_shader_errors(id, errors, was_answered));
}
