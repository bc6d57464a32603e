//! `pinwheel mcp`, as a client on its pipes sees it.

use crate::fixtures::{png, succeed};
use base64::prelude::{BASE64_STANDARD, Engine};
use pinwheel_e2e::{PATIENCE, Studio, pinwheel};
use serde_json::{Value, json};
use std::process::Stdio;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

struct Client {
    server: Child,
    lines: Lines<BufReader<ChildStdout>>,
    last_id: u64,
}

impl Client {
    async fn start(flags: &[&str]) -> Self {
        let mut command = Command::from(pinwheel(&[&["mcp"], flags].concat()));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let mut client = Self { lines: BufReader::new(server.stdout.take().unwrap()).lines(), server, last_id: 0 };
        let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
        assert_eq!(client.ask("initialize", hello).await["serverInfo"]["name"], "pinwheel");
        client.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" })).await;
        client
    }

    async fn send(&mut self, message: Value) {
        self.server.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    async fn ask(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params })).await;
        let line = tokio::time::timeout(PATIENCE, self.lines.next_line()).await.unwrap().unwrap().unwrap();
        serde_json::from_str::<Value>(&line).unwrap()["result"].take()
    }

    async fn attempt(&mut self, tool: &str, arguments: Value) -> Result<Value, Value> {
        let result = self.ask("tools/call", json!({ "name": tool, "arguments": arguments })).await;
        let content = &result["content"][0];
        let json = content["text"].as_str().map_or(content.clone(), |text| serde_json::from_str(text).unwrap());
        if result["isError"] == false { Ok(json) } else { Err(json) }
    }

    async fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.attempt(tool, arguments).await.unwrap_or_else(|error| panic!("{tool}: {error}"))
    }

    async fn refusal(&mut self, tool: &str, arguments: Value) -> Value {
        self.attempt(tool, arguments).await.unwrap_err()["code"].take()
    }
}

#[tokio::test]
async fn alone_it_builds_plays_and_shows_a_game() {
    let data = tempfile::tempdir().unwrap();
    let mut client = Client::start(&["--data", data.path().to_str().unwrap()]).await;
    let tools = client.ask("tools/list", json!({})).await["tools"].take();
    let is_described = |tool: &Value| tool["description"] != "" && tool["inputSchema"]["type"] == "object";
    assert!(tools.as_array().unwrap().iter().all(is_described) && tools.to_string().len() < 8000, "{tools}");
    assert!(client.call("catalog", json!({})).await["nodes"]["behavior"].as_array().unwrap().contains(&"move".into()));
    assert_eq!(client.call("catalog", json!({ "ids": ["move"] })).await[0]["name"], "Move");
    assert_eq!(client.refusal("step", json!({})).await, "E_SESSION_UNKNOWN");

    let scene = client.call("create_project", json!({ "name": "Made" })).await["settings"]["startScene"].take();
    let mut red = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(4, 4, [255, 0, 0].into()).write_to(&mut red, image::ImageFormat::Png).unwrap();
    let upload =
        json!({ "kind": "textures", "name": "red & square.png", "base64": BASE64_STANDARD.encode(red.get_ref()) });
    let stored = client.call("upload_file", upload).await;
    assert_eq!(stored["name"], "red & square.png");
    let wire = |from, output, to, input| json!({ "op": "connect", "from": { "node": from, "port": output }, "to": { "node": to, "port": input } });
    let edits = json!([
        { "op": "addAsset", "id": "red", "type": "texture", "name": "Red", "properties": { "file": stored["file"], "width": 4, "height": 4 } },
        { "op": "addAsset", "id": "lens", "type": "camera", "name": "Lens" },
        { "op": "addAsset", "id": "box", "type": "sprite", "name": "Box", "properties": { "texture": "red" } },
        { "op": "addAsset", "id": "walk", "type": "behavior", "name": "Walk" },
        { "op": "addNode", "graph": "walk", "id": "tick", "type": "on_update" },
        { "op": "addNode", "graph": "walk", "id": "keys", "type": "axis_input" },
        { "op": "addNode", "graph": "walk", "id": "go", "type": "move" },
        wire("tick", "out", "go", "in"),
        wire("keys", "x", "go", "dx"),
        { "op": "addObject", "holder": scene, "id": "eye", "assetId": "lens" },
        { "op": "addObject", "holder": scene, "id": "hero", "assetId": "box" },
        { "op": "addObject", "holder": scene, "id": "legs", "assetId": "walk", "parentId": "hero" },
    ]);
    client.call("edit_project", json!({ "project": "Made", "edits": edits })).await;
    assert_eq!(
        client.call("read_project", json!({ "project": "Made", "asset": "Walk" })).await[0]["graph"]["nodes"][2]["id"],
        "go"
    );

    client.call("play", json!({ "project": "Made" })).await;
    let stepped = client
        .call("step", json!({ "ticks": 100, "inputs": [{ "key": "Right", "value": 1 }], "get": ["/Box/position/x"] }))
        .await;
    assert_eq!(stepped["values"]["/Box/position/x"], 100);
    let bytes = BASE64_STANDARD.decode(client.call("capture", json!({})).await["data"].as_str().unwrap()).unwrap();
    assert_eq!(image::load_from_memory(&bytes).unwrap().into_rgb8().get_pixel(420, 180).0, [255, 0, 0]);

    let steps = json!([{ "set": "/Box/width", "value": 1 }, { "step": 5 }, { "expect": "/Box/width", "equals": 2 }]);
    assert_eq!(client.refusal("run_steps", json!({ "steps": steps })).await, "E_ASSERT_FAILED");
    assert_eq!(client.refusal("get", json!({ "pointer": "/Box" })).await, "E_PARAMS_INVALID");
    assert_eq!(client.call("get", json!({ "pointers": [] })).await["hash"], stepped["hash"]);
    client.call("seek", json!({ "tick": 40 })).await;
    assert_eq!(client.call("get", json!({ "pointers": ["/Box/position/x"] })).await["values"]["/Box/position/x"], 40);

    drop(client.server.stdin.take());
    assert!(tokio::time::timeout(PATIENCE, client.server.wait()).await.unwrap().unwrap().success());
}

#[tokio::test]
async fn given_a_studio_it_works_on_that_one() {
    let studio = Studio::serve().await;
    let mut client = Client::start(&["--url", &studio.url]).await;
    let id = client.call("create_project", json!({ "from": "example:first-game" })).await["id"].take();
    client.call("edit_project", json!({ "project": id, "edits": [{ "op": "rename", "name": "Shared" }] })).await;
    assert_eq!(succeed(&studio, "GET /api/projects", "").await, client.call("list_projects", json!({})).await);
    let path = studio.data_dir().join("noise.png");
    std::fs::write(&path, png(3, 2)).unwrap();
    let stored = client.call("upload_file", json!({ "kind": "textures", "path": path })).await;
    assert!(succeed(&studio, "GET /api/files/textures", "").await.as_array().unwrap().contains(&stored));
    assert_eq!(client.call("play", json!({ "project": "Shared" })).await["warnings"], json!([]));
}
