use crate::State;
use crate::reply::{Reply, body, header, query};
use actix_web::http::StatusCode;
use actix_web::http::header::{CACHE_CONTROL, ETAG, IF_NONE_MATCH};
use actix_web::web::{Bytes, Path, Payload};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, TryStreamExt, stream};
use pinwheel_kit::{Service::Assets, client, file_kind, limits::MAX_FILE_BYTES};
use pinwheel_proto::{DownloadRequest, ListFilesRequest, StoredFile};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    name: String,
    normalised: bool,
}

pub async fn upload(state: State, kind: Path<String>, request: HttpRequest, payload: Payload) -> Reply {
    // The body is read whole first, so that the service cannot take a broken-off upload for a finished one.
    let bytes = body(payload, "file", MAX_FILE_BYTES).await?;
    let name = query::<Options>(&request)?.name;
    Ok(HttpResponse::Ok().json(describe(client::upload(&mut state.assets(), file_kind(&kind)?, &name, &bytes).await?)))
}

pub async fn list(state: State, kind: Path<String>) -> Reply {
    let files = Assets.answer(state.assets().list(ListFilesRequest { kind: kind.into_inner() }).await)?.files;
    Ok(HttpResponse::Ok().json(files.into_iter().map(describe).collect::<Value>()))
}

pub async fn download(state: State, path: Path<(String, String)>, request: HttpRequest) -> Reply {
    let (kind, file) = path.into_inner();
    send(&state, kind, file, &request).await
}

pub async fn send(state: &State, kind: String, file: String, request: &HttpRequest) -> Reply {
    let normalised = query::<Options>(request)?.normalised;
    let tag = format!("\"{file}{}\"", if normalised { "-normalised" } else { "" });
    let mut chunks = Assets.answer(state.assets().download(DownloadRequest { kind, file, normalised }).await)?;
    let first = chunks.message().await.map_err(|status| Assets.error(status))?.unwrap_or_default();

    let mut response = HttpResponse::Ok();
    response.insert_header((CACHE_CONTROL, "private, max-age=31536000, immutable")).insert_header((ETAG, tag.as_str()));
    if header(request, IF_NONE_MATCH).is_some_and(|known| known.contains(&tag)) {
        return Ok(response.status(StatusCode::NOT_MODIFIED).finish());
    }
    response.content_type(first.media_type.as_str()).no_chunking(first.size);
    Ok(response.streaming(stream::iter([Ok(first)]).chain(chunks).map_ok(|chunk| Bytes::from(chunk.data))))
}

fn describe(stored: StoredFile) -> Value {
    let StoredFile { file, name, width, height, family, duration, channels } = stored;
    let mut fields = json!({
        "file": file, "name": name, "width": width, "height": height,
        "family": family, "duration": duration, "channels": channels,
    });
    fields.as_object_mut().expect("it was just made as one").retain(|_, value| !value.is_null());
    fields
}
