use gloo_net::http::{Request, RequestBuilder};
use pinwheel_editor::assets::StoredFile;
use pinwheel_editor::outbox::Batch;
use pinwheel_model::{AssetType, Code, Error, FileKind, Graph, Result, parse_json};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct ProjectSummary {
    pub id: String,
    pub name: String,
    pub modified: String,
}

#[derive(Deserialize)]
pub struct Stored {
    pub id: String,
    #[serde(default)]
    pub repairs: Vec<Error>,
}

#[derive(Deserialize)]
pub struct Compiled {
    pub wgsl: Option<String>,
    pub glsl: Option<String>,
    pub errors: Vec<Error>,
}

/// What follows this start of the page's path.
pub fn page_part(start: &str) -> Option<String> {
    let path = sycamore::web::window().location().pathname().ok()?;
    js_sys::decode_uri_component(path.strip_prefix(start)?.trim_end_matches('/')).ok()?.as_string()
}

/// A page that was opened by a play link or an invitation reaches only what lies below that link.
pub fn base() -> String {
    let below = |door| Some(format!("/api{door}{}", js_sys::encode_uri_component(&page_part(door)?)));
    ["/share/", "/join/"].into_iter().find_map(below).unwrap_or("/api".into())
}

pub fn is_guest() -> bool {
    base() != "/api"
}

fn unreachable<E>(_: E) -> Error {
    Error::new(Code::ServiceUnavailable, "The gateway is not answering.")
}

/// Waits for the user to give the token, if the studio asks for one.
async fn call(request: RequestBuilder, body: Option<JsValue>) -> Result<Vec<u8>> {
    let request = match body {
        Some(body) => request.body(body),
        None => request.build(),
    };
    let request = web_sys::Request::from(request.map_err(unreachable)?);
    loop {
        match send(request.clone().map_err(unreachable)?.into()).await {
            Err(error) if error.code == Code::TokenRequired && !is_guest() => super::login::done().await,
            outcome => return outcome,
        }
    }
}

async fn send(request: Request) -> Result<Vec<u8>> {
    let response = request.send().await.map_err(unreachable)?;
    let bytes = response.binary().await.map_err(unreachable)?;
    // An answer without a code came from something in between, such as a proxy.
    let foreign =
        |_| Error::new(Code::ServiceUnavailable, format!("The gateway answered with status {}.", response.status()));
    if response.ok() { Ok(bytes) } else { Err(parse_json(&bytes).unwrap_or_else(foreign)) }
}

pub async fn log_in(token: &str) -> Result<()> {
    let body = serde_json::json!({ "token": token }).to_string();
    send(Request::post("/api/login").body(body).map_err(unreachable)?).await.map(drop)
}

async fn get<T: DeserializeOwned>(path: &str) -> Result<T> {
    parse_json(&call(Request::get(path), None).await?)
}

async fn post<T: DeserializeOwned>(path: &str, body: &impl Serialize) -> Result<T> {
    send_json(Request::post(path), body).await
}

async fn send_json<T: DeserializeOwned>(request: RequestBuilder, body: &impl Serialize) -> Result<T> {
    let json = serde_json::to_string(body).map_err(|error| Error::new(Code::Internal, error.to_string()))?;
    parse_json(&call(request.header("Content-Type", "application/json"), Some(json.into())).await?)
}

fn project_path(id: &str) -> String {
    format!("/api/projects/{}", js_sys::encode_uri_component(id))
}

pub async fn list_projects() -> Result<Vec<ProjectSummary>> {
    get("/api/projects").await
}

/// Takes `{"name"}` or a whole document.
pub async fn create_project(body: &impl Serialize) -> Result<Stored> {
    post("/api/projects", body).await
}

/// An example or a template.
#[derive(Clone, Deserialize)]
pub struct Exhibit {
    pub id: String,
    pub name: String,
    pub about: String,
}

/// Takes `examples` or `templates`.
pub async fn list_exhibits(row: &str) -> Result<Vec<Exhibit>> {
    get(&format!("/api/{row}")).await
}

/// The example's project, which is stored now if there is none.
pub async fn seed_example(id: &str) -> Result<Stored> {
    post(&format!("/api/examples/{id}"), &()).await
}

pub async fn create_from_template(id: &str, body: &impl Serialize) -> Result<Stored> {
    post(&format!("/api/templates/{id}"), body).await
}

pub async fn load_project(id: &str) -> Result<Vec<u8>> {
    call(Request::get(&project_path(id)), None).await
}

/// As much of the game as a guest gets.
pub async fn load_shared() -> Result<Vec<u8>> {
    call(Request::get(&base()), None).await
}

/// The secret of the project's play link, after making or revoking it if `is_shared` says so.
pub async fn play_link(id: &str, is_shared: Option<bool>) -> Result<Option<String>> {
    #[derive(Deserialize)]
    struct Link {
        secret: Option<String>,
    }
    let request = is_shared
        .map_or(Request::get as fn(&str) -> _, |is_shared| if is_shared { Request::put } else { Request::delete });
    parse_json(&call(request(&format!("{}/link", project_path(id))), None).await?).map(|link: Link| link.secret)
}

pub async fn delete_project(id: &str) -> Result<()> {
    call(Request::delete(&project_path(id)), None).await.map(drop)
}

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct BinnedProject {
    pub id: String,
    pub name: String,
    pub deleted: String,
}

pub async fn list_bin() -> Result<Vec<BinnedProject>> {
    get("/api/bin").await
}

pub async fn undelete_project(id: &str) -> Result<()> {
    call(Request::post(&format!("/api/bin/{id}/restore")), None).await.map(drop)
}

pub async fn purge_project(id: &str) -> Result<()> {
    call(Request::delete(&format!("/api/bin/{id}")), None).await.map(drop)
}

#[derive(Clone, Deserialize)]
pub struct Revision {
    pub revision: u64,
    pub modified: String,
    pub name: Option<String>,
}

/// The current one comes first.
pub async fn list_revisions(id: &str) -> Result<Vec<Revision>> {
    get(&format!("{}/revisions", project_path(id))).await
}

pub async fn name_revision(id: &str, revision: u64, name: &str) -> Result<Revision> {
    let path = format!("{}/revisions/{revision}/name", project_path(id));
    send_json(Request::put(&path), &serde_json::json!({ "name": name })).await
}

pub async fn restore_revision(id: &str, revision: u64) -> Result<Stored> {
    post(&format!("{}/revisions/{revision}/restore", project_path(id)), &()).await
}

pub async fn send_edits(id: &str, batch: &Batch) -> Result<u64> {
    #[derive(Deserialize)]
    struct Saved {
        revision: u64,
    }
    post(&format!("{}/edits", project_path(id)), batch).await.map(|saved: Saved| saved.revision)
}

pub async fn export_project(id: &str) -> Result<Vec<u8>> {
    call(Request::get(&format!("{}/archive", project_path(id))), None).await
}

pub async fn import_project(file: &web_sys::File) -> Result<Stored> {
    parse_json(&call(Request::post("/api/archives"), Some(file.into())).await?)
}

pub async fn list_files(kind: FileKind) -> Result<Vec<StoredFile>> {
    get(&format!("/api/files/{}", kind.as_str())).await
}

pub async fn upload(kind: FileKind, file: &web_sys::File) -> Result<StoredFile> {
    let path = format!("/api/files/{}?name={}", kind.as_str(), js_sys::encode_uri_component(&file.name()));
    parse_json(&call(Request::post(&path), Some(file.into())).await?)
}

pub fn normalised_url(kind: FileKind, file: &str) -> String {
    format!("{}/files/{}/{file}?normalised=true", base(), kind.as_str())
}

pub async fn load_file(kind: FileKind, file: &str) -> Result<Vec<u8>> {
    call(Request::get(&normalised_url(kind, file)), None).await
}

pub async fn compile_shader(asset_type: &AssetType, graph: &Graph, glsl: bool) -> Result<Compiled> {
    post(&format!("/api/shaders/compile?type={}&glsl={glsl}", asset_type.id), graph).await
}

/// A guest may not send a graph.
pub async fn shared_shader(id: &str) -> Result<Compiled> {
    get(&format!("{}/shaders/{}", base(), js_sys::encode_uri_component(id))).await
}

/// The line and the message of its first syntax error.
pub async fn check_script(source: &str) -> Result<Option<(usize, String)>> {
    #[derive(Deserialize)]
    struct Verdict {
        line: Option<usize>,
        message: Option<String>,
    }
    post("/api/scripts/check", &serde_json::json!({ "source": source }))
        .await
        .map(|verdict: Verdict| verdict.line.zip(verdict.message))
}

/// The names of the services that do not answer.
pub async fn services_down() -> Vec<String> {
    #[derive(Deserialize)]
    struct Readiness {
        down: Vec<String>,
    }
    let asked =
        async { parse_json::<Readiness>(&Request::get("/readyz").send().await.ok()?.binary().await.ok()?).ok() };
    asked.await.map_or_else(|| vec!["gateway".into()], |readiness| readiness.down)
}
