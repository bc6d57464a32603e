use crate::State;
use crate::api::projects;
use crate::reply::{Reply, body};
use actix_web::web::{Path, Payload};
use actix_web::{HttpResponse, http::header::CONTENT_DISPOSITION};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pinwheel_archive::{Archive, MAX_ARCHIVE_BYTES, MISSING_FILES_HEADER, file_stem};
use pinwheel_kit::{blocking, status};

pub async fn export(state: State, id: Path<String>) -> Reply {
    let export = state.studio().export(&id).await?;
    let stem = file_stem(&export.project_name);
    let (ascii, encoded) = (stem.replace(|c: char| !c.is_ascii(), "_"), utf8_percent_encode(&stem, NON_ALPHANUMERIC));
    let disposition = format!("attachment; filename=\"{ascii}.pinwheel\"; filename*=UTF-8''{encoded}.pinwheel");
    Ok(HttpResponse::Ok()
        .content_type("application/zip")
        .insert_header((CONTENT_DISPOSITION, disposition))
        .insert_header((MISSING_FILES_HEADER, export.missing_files))
        .body(export.bytes))
}

pub async fn import(state: State, payload: Payload) -> Reply {
    let bytes = body(payload, "archive", MAX_ARCHIVE_BYTES).await?;
    let (archive, warnings) = blocking(move || Archive::open(&bytes)).await?;
    let mut project = state.studio().import(archive).await?;
    project.repairs.extend(warnings.into_iter().map(status::to_proto));
    projects::document(project).await
}
