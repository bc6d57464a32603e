use crate::fixtures::{call, get, path_of, png, rename, shader_graph, succeed};
use pinwheel_e2e::Studio;
use pinwheel_kit::limits::{MAX_DOCUMENT_BYTES, MAX_FILE_BYTES};
use serde_json::{Value, json};
use std::io::Read;

#[tokio::test]
async fn a_project_is_created_edited_saved_and_deleted() {
    let studio = Studio::serve().await;
    assert_eq!(succeed(&studio, "GET /api/projects", "").await, json!([]));
    let created = succeed(&studio, "POST /api/projects", r#"{"name": "Pong"}"#).await;
    let (path, revision) = (path_of(&created), created["revision"].as_u64().unwrap());
    assert_eq!((&created["name"], &created["format"]), (&json!("Pong"), &json!(1)));
    assert_eq!(succeed(&studio, &format!("GET {path}"), "").await, created);

    // Some languages write every number with a point.
    let batch = |id| json!({"baseRevision": revision as f64, "batchId": id, "edits": [rename("Tennis")]}).to_string();
    for _ in 0..2 {
        assert_eq!(
            succeed(&studio, &format!("POST {path}/edits"), batch("a")).await,
            json!({"revision": revision + 1})
        );
    }
    for (route, body) in [(format!("POST {path}/edits"), batch("b")), (format!("PUT {path}"), created.to_string())] {
        let (status, error) = call(&studio, &route, body).await;
        assert_eq!((status, &error["code"]), (409, &json!("E_REVISION_STALE")));
    }

    let mut edited = succeed(&studio, &format!("GET {path}"), "").await;
    let from_windows = format!("\u{feff}{edited:#}").replace('\n', "\r\n");
    edited["revision"] = json!(revision + 2);
    assert_eq!(succeed(&studio, &format!("PUT {path}"), from_windows).await, edited);
    let mut row = succeed(&studio, "GET /api/projects", "").await[0].take();
    assert!(row["modified"].take().as_str().unwrap().ends_with('Z'));
    assert_eq!(row, json!({"id": created["id"], "name": "Tennis", "modified": null, "revision": revision + 2}));

    edited["stowaway"] = json!(true);
    let repaired = succeed(&studio, &format!("PUT {path}"), edited.to_string()).await;
    assert_eq!((&repaired["repairs"][0]["path"], repaired.get("stowaway")), (&json!("/stowaway"), None));

    assert_eq!(call(&studio, &format!("DELETE {path}"), "").await.0, 204);
    assert_eq!(call(&studio, &format!("GET {path}"), "").await.0, 404);
}

#[tokio::test]
async fn a_file_comes_back_as_it_was_sent_or_normalised() {
    let studio = Studio::serve().await;
    let picture = image::load_from_memory(&png(300, 400)).unwrap();
    let mut bmp = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bmp, image::ImageFormat::Bmp).unwrap();
    let stored = succeed(&studio, "POST /api/files/textures?name=h%C3%A9ro.png", bmp.get_ref().clone()).await;
    assert_eq!(stored, json!({"file": stored["file"], "name": "héro.png", "width": 300, "height": 400}));
    assert_eq!(succeed(&studio, "GET /api/files/textures", "").await, json!([stored]));

    let path = format!("/api/files/textures/{}", stored["file"].as_str().unwrap());
    let original = get(&studio, &path).await;
    assert_eq!(original.headers()["content-type"], "image/bmp");
    assert_eq!(original.headers()["x-content-type-options"], "nosniff");
    assert!(original.headers()["cache-control"].to_str().unwrap().contains("immutable"));
    assert!(original.bytes().await.unwrap() == bmp.into_inner());

    let normalised = get(&studio, &format!("{path}?normalised=true")).await;
    assert_eq!(normalised.headers()["content-type"], "image/png");
    assert!(image::load_from_memory(&normalised.bytes().await.unwrap()).unwrap() == picture);
}

#[tokio::test]
async fn bad_input_gets_a_coded_error_and_changes_nothing() {
    let studio = Studio::serve().await;
    let project = succeed(&studio, "POST /api/projects", r#"{"name": "Kept"}"#).await;
    let (put, edits) = (format!("PUT {}", path_of(&project)), format!("POST {}/edits", path_of(&project)));
    let batch = |edit: Value| json!({"baseRevision": 1, "batchId": "a", "edits": [rename("Lost"), edit]}).to_string();
    let cases: [(&str, Vec<u8>, u16, &str); _] = [
        ("POST /api/projects", "".into(), 400, "E_PARSE"),
        ("POST /api/projects", "[]".into(), 400, "E_PARAMS_INVALID"),
        ("POST /api/projects", r#"{"name": 5}"#.into(), 400, "E_PARAMS_INVALID"),
        ("POST /api/projects", b"{\"name\": \"\xff\"}".into(), 400, "E_PARSE"),
        ("POST /api/projects", "[".repeat(100_000).into(), 400, "E_PARSE"),
        ("POST /api/projects", vec![b' '; MAX_DOCUMENT_BYTES + 1], 413, "E_BODY_TOO_LARGE"),
        (&put, r#"{"format": 2, "revision": 1, "assets": []}"#.into(), 400, "E_SCENE_VERSION"),
        (&put, r#"{"name": "Lost"}"#.into(), 400, "E_SCENE_SCHEMA"),
        (&edits, "{}".into(), 400, "E_PARAMS_INVALID"),
        (&edits, batch(json!({"op": "remove", "id": "nobody"})).into(), 400, "E_ID_UNKNOWN"),
        (&edits, batch(json!(7)).into(), 400, "E_PARAMS_INVALID"),
        ("GET /api/projects/nobody", "".into(), 404, "E_PROJECT_UNKNOWN"),
        ("PUT /api/projects/nobody", project.to_string().into(), 404, "E_PROJECT_UNKNOWN"),
        ("DELETE /api/projects/%00", "".into(), 404, "E_PROJECT_UNKNOWN"),
        ("POST /api/files/textures", "<html>".into(), 415, "E_IMPORT_UNSUPPORTED"),
        ("POST /api/files/textures", vec![0; MAX_FILE_BYTES + 1], 413, "E_BODY_TOO_LARGE"),
        ("POST /api/files/movies", png(1, 1), 400, "E_PARAMS_INVALID"),
        ("GET /api/files/textures/..%2Fprojects.sqlite", "".into(), 404, "E_ASSET_IO"),
        ("GET /api/files/textures/a?normalised=perhaps", "".into(), 400, "E_PARAMS_INVALID"),
        ("POST /api/archives", "PK\x03\x04".into(), 400, "E_IMPORT_FAILED"),
        ("POST /api/shaders/compile", "nul".into(), 400, "E_PARSE"),
        ("GET /api/play", "".into(), 400, "E_PROTOCOL"),
        ("PATCH /api/projects", "".into(), 404, "E_ROUTE_UNKNOWN"),
        ("GET /nothing", "".into(), 404, "E_ROUTE_UNKNOWN"),
    ];
    for (route, body, status, code) in cases {
        let (actual, error) = call(&studio, route, body).await;
        assert_eq!((actual, &error["code"], error["message"].is_string()), (status, &json!(code), true), "{route}");
    }
    let (_, error) = call(&studio, &put, "{\n  \"format\": ,\n}").await;
    assert!(error["message"].as_str().unwrap().contains("line 2"), "{error}");

    assert_eq!(succeed(&studio, "GET /api/projects", "").await.as_array().unwrap().len(), 1);
    assert_eq!(succeed(&studio, &format!("GET {}", path_of(&project)), "").await, project);
    assert_eq!(succeed(&studio, "GET /api/files/textures", "").await, json!([]));
}

#[tokio::test]
async fn a_foreign_host_or_origin_is_refused() {
    let studio = Studio::serve().await;
    let cases =
        [("host", "elsewhere.test", 403), ("origin", "http://elsewhere.test", 403), ("origin", &studio.url, 200)];
    for (name, value, status) in cases {
        let request = studio.http.post(format!("{}/api/projects", studio.url)).json(&json!({"name": "Mine"}));
        assert_eq!(request.header(name, value).send().await.unwrap().status(), status, "{name}: {value}");
    }
    assert_eq!(succeed(&studio, "GET /api/projects", "").await.as_array().unwrap().len(), 1);

    let metrics = get(&studio, "/metrics").await.text().await.unwrap();
    assert!(metrics.contains(r#"_count{method="POST",route="/api/projects",status="403"} 2"#), "{metrics}");
}

#[tokio::test]
async fn a_service_that_is_down_is_named_and_comes_back() {
    let studio = Studio::serve().await;
    for (name, route, body) in [
        ("projects", "GET /api/projects", String::new()),
        ("assets", "GET /api/files/fonts", String::new()),
        ("shaders", "POST /api/shaders/compile", shader_graph("#ff0000", 0.0).to_string()),
    ] {
        studio.take_away(name).await;
        let error =
            json!({"code": "E_SERVICE_UNAVAILABLE", "message": format!("The {name} service is not answering.")});
        assert_eq!(call(&studio, route, body.clone()).await, (503, error));
        assert_eq!(call(&studio, "GET /readyz", "").await, (503, json!({"ready": false, "down": [name]})));
        succeed(&studio, "GET /healthz", "").await;
        studio.bring_back(name).await;
        succeed(&studio, route, body).await;
    }
}

#[tokio::test]
async fn the_front_end_is_compressed_and_revalidated() {
    let studio = Studio::serve().await;
    assert_eq!(get(&studio, "/").await.headers()["content-type"], "text/html; charset=utf-8");
    let request = || studio.http.get(format!("{}/pinwheel_web_bg.wasm", studio.url));
    let packed = request().header("accept-encoding", "gzip").send().await.unwrap();
    assert_eq!(packed.status(), 200, "the executable has no front end; build it with `cargo xtask build`");
    let headers = packed.headers().clone();
    assert_eq!(["content-type", "content-encoding"].map(|name| &headers[name]), ["application/wasm", "gzip"]);

    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&*packed.bytes().await.unwrap()).read_to_end(&mut unpacked).unwrap();
    assert!(unpacked.starts_with(b"\0asm") && request().send().await.unwrap().bytes().await.unwrap() == unpacked);
    assert_eq!(request().header("if-none-match", &headers["etag"]).send().await.unwrap().status(), 304);
    assert_eq!(headers["x-decoded-length"], unpacked.len().to_string());

    let page = studio.http.get(&studio.url).header("accept-encoding", "gzip, br").send().await.unwrap();
    assert_eq!(page.headers()["content-encoding"], "br");
}
