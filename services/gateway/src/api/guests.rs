//! What someone without the token sees of a game: enough to draw it and hear it, and none of its scenes or logic.

use crate::State;
use crate::reply::Reply;
use actix_web::{HttpRequest, HttpResponse, web::Path};
use pinwheel_kit::Service::{Projects, Sessions};
use pinwheel_kit::blocking;
use pinwheel_model::{Code, Error, Result, parse_json, types::ASSET_TYPES};
use pinwheel_proto::{CompileRequest, GetDocumentRequest, PlayLink};
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Door {
    /// A project's play link.
    Share,
    /// An invitation, whose secret is the id of a session.
    Join,
}

#[derive(Clone, Deserialize)]
pub struct Pass {
    pub door: Door,
    pub secret: String,
}

impl Pass {
    pub async fn document(&self, state: &State) -> Result<String> {
        let secret = self.secret.clone();
        Ok(match self.door {
            Door::Share => {
                Projects.answer(state.projects().resolve_play_link(PlayLink { secret }).await)?.document_json
            }
            Door::Join => {
                let document = Sessions.answer(state.sessions().get_document(GetDocumentRequest { id: secret }).await);
                let is_over = |error: &Error| error.code == Code::SessionUnknown;
                document
                    .map_err(
                        |error| if is_over(&error) { Error::new(error.code, "This game is over.") } else { error },
                    )?
                    .document_json
            }
        })
    }

    async fn looks(&self, state: &State) -> Result<Value> {
        let document = self.document(state).await?;
        blocking(move || Ok(looks_of(parse_json(document.as_bytes())?))).await
    }

    async fn find_asset(&self, state: &State, is_wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        let looks = self.looks(state).await?;
        let found = looks["assets"].as_array().into_iter().flatten().find(|asset| is_wanted(asset));
        found.cloned().ok_or_else(|| Error::new(Code::Forbidden, "That is no part of this game."))
    }
}

fn looks_of(mut document: Value) -> Value {
    let is_shown = |asset: &Value| {
        ASSET_TYPES.iter().any(|it| asset["type"] == it.id && (it.file_kind().is_some() || it.declares_parameters()))
    };
    document["assets"].as_array_mut().into_iter().for_each(|assets| assets.retain(is_shown));
    document
}

pub async fn document(state: State, pass: Path<Pass>) -> Reply {
    Ok(HttpResponse::Ok().json(pass.looks(&state).await?))
}

pub async fn file(state: State, path: Path<(Door, String, String, String)>, request: HttpRequest) -> Reply {
    let (door, secret, kind, file) = path.into_inner();
    Pass { door, secret }.find_asset(&state, |asset| asset["properties"]["file"] == file).await?;
    super::files::send(&state, kind, file, &request).await
}

pub async fn shader(state: State, path: Path<(Door, String, String)>) -> Reply {
    let (door, secret, id) = path.into_inner();
    let asset = Pass { door, secret }.find_asset(&state, |asset| asset["id"] == id).await?;
    let (graph_json, r#type) = (asset["graph"].to_string(), asset["type"].as_str().unwrap_or_default().into());
    super::shaders::compiled(&state, CompileRequest { graph_json, r#type, glsl: false }).await
}
