//! The shader service: compiles shader and particle graphs, has naga check the result, and caches it by fingerprint.

mod preview;

use pinwheel_kit::store::Store;
use pinwheel_kit::{Shutdown, blocking, limits::MAX_MESSAGE_BYTES, server, status};
use pinwheel_model::types::{particles, shader};
use pinwheel_model::{Asset, Code, Error, Project, Result};
use pinwheel_proto::shader_service_server::{SERVICE_NAME, ShaderService, ShaderServiceServer};
use pinwheel_proto::{CompileRequest, CompileResponse, PreviewRequest, PreviewResponse};
use std::net::TcpListener;
use std::time::Duration;
use tonic::{Request, Response, Status, service::Routes};

pub use pinwheel_kit::store::StoreConfig as Config;

const CACHE_LIFETIME: Duration = Duration::from_secs(7 * 24 * 3600);

pub async fn serve(config: Config, listener: TcpListener, shutdown: Shutdown) -> Result<()> {
    let cache = Store::open(&config, "shaders")?;
    let service = ShaderServiceServer::new(Shaders(cache.clone())).max_decoding_message_size(MAX_MESSAGE_BYTES);
    server::serve(listener, SERVICE_NAME, Routes::new(service), || cache.ping(), shutdown).await
}

struct Shaders(Store);

#[tonic::async_trait]
impl ShaderService for Shaders {
    async fn compile(&self, request: Request<CompileRequest>) -> Result<Response<CompileResponse>, Status> {
        status::reply(compile(&self.0, request.into_inner()).await)
    }

    async fn preview(&self, request: Request<PreviewRequest>) -> Result<Response<PreviewResponse>, Status> {
        status::reply(blocking(move || Ok(PreviewResponse { png: preview::draw(request.get_ref())? })).await)
    }
}

fn load(type_id: &str, graph_json: &str) -> Result<Project> {
    let asset_type = [&shader::TYPE, &particles::TYPE].into_iter().find(|known| ["", known.id].contains(&type_id));
    let unknown = || Error::new(Code::ParamsInvalid, format!("The type is shader or particles, not {type_id:?}."));
    pinwheel_catalog::load_graph(graph_json.as_bytes(), asset_type.ok_or_else(unknown)?)
}

fn only_asset(project: &Project) -> &Asset {
    project.assets().next().expect("a loaded graph has its asset")
}

fn checked(asset: &Asset) -> Result<String, Vec<Error>> {
    let wgsl = pinwheel_shading::compile(asset.asset_type, &asset.graph)?;
    pinwheel_shading::check(&wgsl).map(|()| wgsl).map_err(|error| vec![error])
}

async fn compile(cache: &Store, request: CompileRequest) -> Result<CompileResponse> {
    let wants_glsl = request.glsl;
    let (fingerprint, asset) = blocking(move || {
        let asset = only_asset(&load(&request.r#type, &request.graph_json)?).clone();
        Ok((pinwheel_shading::fingerprint(asset.asset_type, &asset.graph), asset))
    })
    .await?;
    // A cache that is down has logged its failure, and costs only time.
    let known = cache.get(fingerprint.clone()).await.ok().flatten();
    let mut response = CompileResponse { fingerprint, cached: known.is_some(), ..Default::default() };
    let response = blocking(move || {
        match known.map_or_else(|| checked(&asset), Ok) {
            Ok(wgsl) => {
                response.glsl = wants_glsl.then(|| pinwheel_shading::to_glsl(asset.asset_type, &wgsl)).transpose()?;
                response.wgsl = Some(wgsl);
            }
            Err(errors) => response.errors = errors.into_iter().map(status::to_proto).collect(),
        }
        Ok(response)
    })
    .await?;
    if let Some(wgsl) = response.wgsl.clone().filter(|_| !response.cached) {
        cache.put(response.fingerprint.clone(), wgsl, CACHE_LIFETIME).await.ok();
    }
    Ok(response)
}
