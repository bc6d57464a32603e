use crate::State;
use crate::reply::Reply;
use actix_web::{HttpResponse, web::Path};
use pinwheel_kit::Service::Projects;
use pinwheel_proto::{BinRequest, ListBinRequest};
use serde_json::{Value, json};

pub async fn list(state: State) -> Reply {
    let projects = Projects.answer(state.projects().list_bin(ListBinRequest {}).await)?.projects.into_iter();
    let rows = projects.map(|it| json!({"id": it.id, "name": it.name, "deleted": it.deleted}));
    Ok(HttpResponse::Ok().json(rows.collect::<Value>()))
}

pub async fn restore(state: State, id: Path<String>) -> Reply {
    Projects.answer(state.projects().undelete(BinRequest { id: id.into_inner() }).await)?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn purge(state: State, id: Path<String>) -> Reply {
    Projects.answer(state.projects().purge(BinRequest { id: id.into_inner() }).await)?;
    Ok(HttpResponse::NoContent().finish())
}
