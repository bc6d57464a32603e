use crate::fixtures::{refusal, shader_graph};
use crate::lifecycle::check_reflection_and_shutdown;
use crate::stores::Store;
use pinwheel_e2e::Process;
use pinwheel_kit::client;
use pinwheel_model::Code;
use pinwheel_proto::{CompileRequest, CompileResponse};
use serde_json::json;

#[tokio::test]
async fn with_a_folder() {
    check_everything(&Store::folder()).await;
}

#[tokio::test]
async fn with_redis() {
    let Some(store) = Store::redis().await else { return };
    let fingerprint = check_everything(&store).await;
    assert!(store.redis_keys().await.contains(&format!("pinwheel:shaders:{fingerprint}")));

    let service = store.start("shaders", &[]).await;
    let blue = async || compile(&service, shader_graph("#0000ff", 0.0)).await.unwrap();
    store.outage(&service, async { assert!(blue().await.wgsl.is_some(), "compiling needs no cache") }).await;
    assert_eq!([blue().await.cached, blue().await.cached], [false, true]);
}

/// Returns a fingerprint that is now in the cache.
async fn check_everything(store: &Store) -> String {
    let service = store.start("shaders", &[]).await;
    let red = compile(&service, shader_graph("#ff0000", 0.0)).await.unwrap();
    assert!(red.wgsl().contains("@fragment") && red.errors.is_empty() && !red.cached, "{red:?}");
    let green = compile(&service, shader_graph("#00ff00", 0.0)).await.unwrap();
    assert!(!green.cached && green.fingerprint != red.fingerprint && green.wgsl != red.wgsl);

    let two_outputs = json!({"nodes": [{"id": "a", "type": "output"}, {"id": "b", "type": "output"}], "edges": []});
    let broken = compile(&service, two_outputs).await.unwrap();
    assert_eq!(
        (&broken.wgsl, &*broken.errors[0].code, broken.errors[0].path()),
        (&None, "E_GRAPH_INVALID", "/nodes/b")
    );
    assert_eq!(refusal(compile(&service, "{").await), Code::Parse);
    assert_eq!(refusal(compile(&service, json!({"nodes": [{"id": "a", "type": "?"}]})).await), Code::TypeUnknown);
    check_reflection_and_shutdown(service, "pinwheel.v1.ShaderService").await;

    let moved = compile(&store.start("shaders", &[]).await, shader_graph("#ff0000", 50.0)).await.unwrap();
    assert_eq!(moved, CompileResponse { cached: true, ..red });
    moved.fingerprint
}

async fn compile(service: &Process, graph: impl ToString) -> Result<CompileResponse, tonic::Status> {
    let request = CompileRequest { graph_json: graph.to_string(), ..Default::default() };
    Ok(client::shaders(service.channel()).compile(request).await?.into_inner())
}
