//! A session's picture as a PNG.

use crate::session::Session;
use pinwheel_kit::{blocking, client};
use pinwheel_model::{Code, Error, FileKind, Result};
use pinwheel_proto::CaptureResponse;
use pinwheel_render::View;
use std::collections::BTreeMap;
use tokio::sync::Semaphore;

/// Each capture opens a graphics device, which in software takes a good deal of memory.
static TURNS: Semaphore = Semaphore::const_new(2);

pub async fn capture(session: &Session, mut assets: client::Assets, max_width: u32) -> Result<CaptureResponse> {
    let look = session.call(|owner| {
        let world = owner.run.runtime.world_to_watch();
        Ok((world.tick(), world.document().clone(), world.picture()))
    });
    let (tick, project, mut list) = look.await?;
    if let Some(camera) = list.camera.as_mut().filter(|_| max_width > 0) {
        let scale = (max_width as f32 / camera.size.x).min(1.0);
        (camera.size, camera.zoom) = (camera.size * scale, camera.zoom * scale);
    }
    let [width, height] = list.camera.map(|camera| View::through(&camera, 1.0).size).unwrap_or_default();

    let turn = TURNS.acquire().await;
    let mut files = BTreeMap::new();
    for (kind, file) in project.files().into_iter().filter(|(kind, _)| *kind != FileKind::Sounds) {
        let bytes = client::download_normalised(&mut assets, kind, &file).await?;
        files.insert((kind, file), bytes);
    }
    let draw = move || {
        let _turn = turn;
        let missing = |file: &str| Error::new(Code::AssetIo, format!("The file {file} was not fetched."));
        let load = |kind, file: &str| files.get(&(kind, file.to_owned())).cloned().ok_or_else(|| missing(file));
        pinwheel_render::capture(&project, &list, &load)
    };
    Ok(CaptureResponse { png: blocking(draw).await?, width, height, tick })
}
