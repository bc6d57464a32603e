//! The shader service: compiles shader graphs, has naga check the result, and caches it by fingerprint.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use pinwheel_kit::store::Store;
use pinwheel_kit::{Shutdown, blocking, limits::MAX_MESSAGE_BYTES, server, status};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::shader_service_server::{SERVICE_NAME, ShaderService, ShaderServiceServer};
use pinwheel_proto::{CompileRequest, CompileResponse};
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
        status::reply(compile(&self.0, request.into_inner().graph_json).await)
    }
}

async fn compile(cache: &Store, graph_json: String) -> Result<CompileResponse> {
    let (fingerprint, graph) = blocking(move || {
        let graph = pinwheel_catalog::load_graph(graph_json.as_bytes())?;
        Ok((pinwheel_shading::fingerprint(&graph), graph))
    })
    .await?;
    let response = CompileResponse { fingerprint: fingerprint.clone(), ..Default::default() };

    // A cache that is down has logged its failure, and costs only time.
    if let Ok(wgsl @ Some(_)) = cache.get(fingerprint.clone()).await {
        return Ok(CompileResponse { wgsl, cached: true, ..response });
    }
    let checked = |wgsl: String| check(&wgsl).map(|()| wgsl).map_err(|error| vec![error]);
    Ok(match blocking(move || Ok(pinwheel_shading::compile(&graph).and_then(checked))).await? {
        Ok(wgsl) => {
            cache.put(fingerprint, wgsl.clone(), CACHE_LIFETIME).await.ok();
            CompileResponse { wgsl: Some(wgsl), ..response }
        }
        Err(errors) => CompileResponse { errors: errors.into_iter().map(status::to_proto).collect(), ..response },
    })
}

/// Without optional capabilities, since the module must run on WebGL2.
fn check(wgsl: &str) -> Result<()> {
    let refused = |report| Error::new(Code::GraphInvalid, format!("The shader does not pass validation: {report}"));
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| refused(error.emit_to_string(wgsl)))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(&module).map(drop).map_err(|error| refused(error.emit_to_string(wgsl)))
}

#[test]
fn only_well_formed_and_well_typed_modules_pass() {
    assert_eq!(check("@fragment fn main() -> @location(0) vec4f { return vec4f(1.0); }"), Ok(()));
    for broken in ["fn main( {", "@fragment fn main() -> vec4f { return vec4f(1.0); }"] {
        assert_eq!(check(broken).unwrap_err().code, Code::GraphInvalid, "{broken}");
    }
}
