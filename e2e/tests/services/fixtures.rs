use pinwheel_e2e::Studio;
use pinwheel_kit::Service;
use pinwheel_model::Code;
use pinwheel_proto::{Input, input::Kind};
use serde_json::{Value, json};
use std::fmt::Debug;
use std::io::Cursor;

pub fn first_game() -> String {
    pinwheel_examples::find("first-game").unwrap().project.to_json()
}

pub fn png(width: u32, height: u32) -> Vec<u8> {
    // Noise, so that a large picture makes a large file.
    let noise = |x: u32, y: u32| image::Rgba((x * 7919 + y).wrapping_pow(3).wrapping_mul(2_654_435_761).to_le_bytes());
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_fn(width, height, noise).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn key(name: &str, value: f64) -> Option<Input> {
    Some(Input { kind: Some(Kind::Key(name.to_owned())), value, player: 0 })
}

pub fn rename(name: &str) -> Value {
    json!({"op": "rename", "name": name})
}

/// A shader that paints everything in one colour.
pub fn shader_graph(color: &str, x: f64) -> Value {
    json!({
        "nodes": [
            {"id": "paint", "type": "color", "x": x, "y": 0, "values": {"value": color}},
            {"id": "out", "type": "output", "x": 300, "y": 0},
        ],
        "edges": [{"from": {"node": "paint", "port": "color"}, "to": {"node": "out", "port": "color"}}],
    })
}

/// The code of a refused gRPC call, which must be in both the message and the details.
#[track_caller]
pub fn refusal<T: Debug>(outcome: Result<T, tonic::Status>) -> Code {
    let status = outcome.unwrap_err();
    let code = Service::Projects.error(status.clone()).code;
    assert!(status.message().starts_with(code.as_str()), "{status}");
    code
}

/// Sends `route`, such as "GET /api/projects", and returns the status and the JSON of the answer.
pub async fn call(studio: &Studio, route: &str, body: impl Into<reqwest::Body>) -> (u16, Value) {
    let (method, path) = route.split_once(' ').unwrap();
    let request = studio.http.request(method.parse().unwrap(), format!("{}{path}", studio.url));
    let response = request.body(body).send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}

pub async fn succeed(studio: &Studio, route: &str, body: impl Into<reqwest::Body>) -> Value {
    let (status, answer) = call(studio, route, body).await;
    assert_eq!(status, 200, "{route}: {answer}");
    answer
}

pub async fn get(studio: &Studio, path: &str) -> reqwest::Response {
    studio.http.get(format!("{}{path}", studio.url)).send().await.unwrap()
}

/// The route of a stored document.
pub fn path_of(project: &Value) -> String {
    format!("/api/projects/{}", project["id"].as_str().unwrap())
}

/// Large enough that its edits are stored as patches, and quick to load.
pub fn large_game() -> String {
    let notes = |id| json!({"id": id, "type": "script", "name": "Notes", "source": vec!["-- Größe ".repeat(100); 130]});
    json!({"format": 1, "name": "Large", "assets": [notes("a"), notes("b")]}).to_string()
}

/// An edit that leaves a trace for `marks`, and is refused if it is applied twice.
pub fn mark(name: &str) -> Value {
    json!({"op": "addAsset", "id": name, "type": "sprite", "name": name})
}

pub fn marks(document: &Value) -> Vec<String> {
    let sprites = document["assets"].as_array().unwrap().iter().filter(|asset| asset["type"] == "sprite");
    sprites.map(|asset| asset["name"].as_str().unwrap().to_owned()).collect()
}
