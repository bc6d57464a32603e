use crate::fixtures::{refusal, shader_graph};
use crate::lifecycle::check_reflection_and_shutdown;
use crate::stores::Store;
use pinwheel_e2e::{Process, Studio};
use pinwheel_examples::Builder;
use pinwheel_kit::client;
use pinwheel_model::Code;
use pinwheel_model::types::{camera, particles, shader, sprite};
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

#[tokio::test]
async fn both_kinds_of_graph_give_glsl_and_a_preview() {
    let studio = Studio::serve().await;
    let wire = json!({"from": {"node": "p", "port": "value"}, "to": {"node": "o", "port": "color"}});
    let nodes = json!([{"id": "p", "type": "property", "values": {"max": 255}}, {"id": "o", "type": "output"}]);
    let post = async |route: String, graph: &serde_json::Value| {
        studio.http.post(format!("{}/api/shaders/{route}", studio.url)).json(graph).send().await.unwrap()
    };
    let graph = json!({"nodes": nodes, "edges": [wire]});
    let cases = [
        ("shader", "gl_FragCoord", r#"{"amount":0.2}"#, [51; 3]),
        ("particles", "gl_VertexID", r#"{"amount":200,"size":40}"#, [0, 0, 200]),
    ];
    for (asset_type, builtin, values, centre) in cases {
        for cached in [false, true] {
            let answer: serde_json::Value =
                post(format!("compile?type={asset_type}&glsl=true"), &graph).await.json().await.unwrap();
            let glsl = answer["glsl"].as_str().unwrap();
            assert!(
                glsl.starts_with("#version 300 es") && glsl.contains(builtin) && answer["cached"] == cached,
                "{answer}"
            );
        }
        let png = post(format!("preview?type={asset_type}&size=64&seconds=0.5&values={values}"), &graph)
            .await
            .bytes()
            .await
            .unwrap();
        let image = image::load_from_memory(&png).unwrap().into_rgb8();
        assert_eq!(
            (image.dimensions(), image.get_pixel(35, 35).0, image.get_pixel(0, 0).0),
            ((64, 64), centre, [0x14, 0x16, 0x1c])
        );
    }
    let refused = [
        ("compile?type=sprite", &graph, "E_PARAMS_INVALID"),
        ("preview?size=9999", &graph, "E_PARAMS_INVALID"),
        (r#"preview?values={"amuont":1}"#, &graph, "E_COMPONENT_UNKNOWN"),
        (r#"preview?type=particles&values={"rate":-1}"#, &graph, "E_COMPONENT_VALUE"),
        ("preview", &json!({}), "E_GRAPH_INVALID"),
    ];
    for (route, graph, code) in refused {
        assert_eq!(post(route.into(), graph).await.json::<serde_json::Value>().await.unwrap()["code"], code, "{route}");
    }
}

#[test]
fn a_headless_capture_draws_shaders_and_particles_at_its_tick() {
    let (mut game, folder) = (Builder::new("Test"), tempfile::tempdir().unwrap());
    game.object(&camera::TYPE, "Camera", None, [320.0, 180.0], &[]);
    let mut graph = game.graph(&shader::TYPE, "Dawn");
    graph.write("o = output; t = time; t.seconds > o.color");
    let worn = [("shader", (&graph.asset).into())];
    game.object(&sprite::TYPE, "Sky", None, [0.0; 2], &worn);
    let mut graph = game.graph(&particles::TYPE, "Jet");
    graph.write("o = output y:100 color:#00ff00; v = start_velocity angle:0 speed:500; v.x > o.x");
    let jet = graph.asset;
    game.place(&jet, None, [0.0; 2]);
    game.graph(&shader::TYPE, "Empty");
    std::fs::write(folder.path().join("game.json"), game.project.to_json()).unwrap();
    let mut command = pinwheel_e2e::pinwheel(&["run", "game.json", "--frames", "12", "--capture", "frame.png"]);
    let warnings = String::from_utf8(command.current_dir(folder.path()).output().unwrap().stderr).unwrap();
    assert!(warnings.contains("Empty does not compile. The graph has no Output node."), "{warnings}");
    let frame = image::open(folder.path().join("frame.png")).unwrap().into_rgb8();
    let pixels = [(5, 5), (100, 100), (110, 100)].map(|(x, y)| frame.get_pixel(x, y).0);
    assert_eq!(pixels, [[51; 3], [0, 255, 0], frame.get_pixel(600, 300).0]);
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
