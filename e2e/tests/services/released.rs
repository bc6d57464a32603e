//! What released versions wrote must keep opening. The files in `released/` are never changed or made again.

use crate::commands::json_from;
use crate::fixtures::{get, path_of, rename, succeed};
use crate::stores::Store;
use pinwheel_e2e::{Studio, output_of, pinwheel, workspace_root};
use pinwheel_kit::client;
use pinwheel_model::FORMAT;
use pinwheel_proto::ListProjectsRequest;
use serde_json::{Value, json};
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;

fn released(path: &str) -> PathBuf {
    workspace_root().join("e2e/tests/services/released").join(path)
}

fn read(path: &std::path::Path) -> Vec<u8> {
    let (bytes, mut unpacked) = (std::fs::read(path).unwrap(), Vec::new());
    flate2::read::GzDecoder::new(&*bytes).read_to_end(&mut unpacked).map_or(bytes, |_| unpacked)
}

fn first_game() -> Value {
    serde_json::from_slice(&read(&released("format-1/first-game.json"))).unwrap()
}

/// A later version may add keys, but must keep every value. `format` and the id are the store's business.
#[track_caller]
fn check_whole(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        _ if ["/format", "/id"].contains(&path) => {}
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(key, value)| check_whole(&now[key], value, &format!("{path}/{key}")))
        }
        (Value::Array(items), Value::Array(old)) if items.len() == old.len() => {
            (0..old.len()).for_each(|index| check_whole(&items[index], &old[index], &format!("{path}/{index}")))
        }
        _ => assert_eq!(now, then, "at {path}"),
    }
}

#[test]
fn projects_of_every_format_open_whole() {
    for format in 1..=FORMAT {
        let folder = released(&format!("format-{format}"));
        let files = Vec::from_iter(std::fs::read_dir(&folder).into_iter().flatten().map(|it| it.unwrap().path()));
        assert!(!files.is_empty(), "format {format} has no frozen project: put one in {}", folder.display());
        for file in files {
            let (bytes, name) = (read(&file), file.display());
            let (then, loaded) = (serde_json::from_slice::<Value>(&bytes).unwrap(), pinwheel_catalog::load(&bytes));
            let loaded = loaded.unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!((&then["format"], loaded.repairs), (&json!(format), vec![]), "{name}");
            check_whole(&loaded.project.to_json().parse().unwrap(), &then, "");
        }
    }
}

#[test]
fn the_released_games_play_without_a_complaint() {
    let dir = tempfile::tempdir().unwrap();
    let keys = ["Space", "Enter", "Right"].map(|key| json!({"tick": 5, "key": key, "value": 1}).to_string());
    std::fs::write(dir.path().join("keys.jsonl"), keys.join("\n")).unwrap();
    for name in ["boulders", "breakout", "platformer"] {
        std::fs::write(dir.path().join("game.json"), read(&released(&format!("format-1/{name}.json.gz")))).unwrap();
        let flags = ["run", "game.json", "--frames", "300", "--inputs", "keys.jsonl"];
        let output = pinwheel(&flags).current_dir(&dir).output().unwrap();
        let console = String::from_utf8_lossy(&output.stderr);
        // The JSON comes without its fonts.
        assert!(
            output.status.success() && console.lines().all(|line| line.contains("uses fonts/")),
            "{name}: {console}"
        );
    }
}

#[test]
fn an_archive_plays_its_scenario_its_input_log_and_its_snapshot() {
    let (dir, out) = (released(""), tempfile::tempdir().unwrap());
    let testing = ["test", "first-game.pinwheel", "scenario.json", "--out", out.path().to_str().unwrap()];
    assert!(output_of(pinwheel(&testing).current_dir(&dir)).ends_with("1 passed, 0 failed\n"));
    for start in ["--seed 7 --frames 120", "--restore tick-80.snapshot --frames 40"] {
        let reading = "--get /Hero/position/x --get /Floor/opacity";
        let run = json_from(&dir, &format!("run first-game.pinwheel --inputs inputs.jsonl {start} {reading}"));
        let values = json!({"/Hero/position/x": 120, "/Floor/opacity": 0.5});
        assert_eq!([&run["seed"], &run["frames"], &run["values"]], [&json!(7), &json!(120), &values], "{start}");
    }
}

#[tokio::test]
async fn a_data_folder_opens_whole() {
    let data = tempfile::tempdir().unwrap();
    output_of(Command::new("cp").arg("-R").arg(released("data/.")).arg(data.path()));
    let studio = Studio::serve_in(data, &[]).await;
    check_database(&studio, "537630b81f0e7ac7", "2026-12-25T20:31:42.695Z").await;

    let files = succeed(&studio, "GET /api/files/textures", "").await;
    let file = files[0]["file"].as_str().unwrap();
    for (query, folder) in [("", "textures"), ("?normalised=true", "textures/normalised")] {
        let served = get(&studio, &format!("/api/files/textures/{file}{query}")).await.bytes().await.unwrap();
        assert!(served == read(&released(&format!("data/{folder}/{file}"))));
    }
    let mut imported = succeed(&studio, "POST /api/archives", read(&released("first-game.pinwheel"))).await;
    imported["revision"] = json!(2);
    check_whole(&imported, &first_game(), "");
}

#[tokio::test]
async fn a_postgres_database_opens_whole_while_replicas_race_to_migrate_it() {
    let Some(store) = Store::postgres().await else { return };
    store.run_sql(&released("postgres.sql"));
    let variables = [("PINWHEEL_DATABASE_URL", store.url())];
    let (studio, _, _) =
        tokio::join!(Studio::serve_with(&variables), store.start("projects", &[]), store.start("projects", &[]));
    check_database(&studio, "f1b72eb4224f6b98", "2026-12-25T20:31:45.015Z").await;
}

/// It holds one project, the batch that made its second revision, and an example that was deleted.
async fn check_database(studio: &Studio, id: &str, modified: &str) {
    let listed = succeed(studio, "GET /api/projects", "").await;
    assert_eq!(listed, json!([{"id": id, "name": first_game()["name"], "modified": modified, "revision": 2}]));
    let path = path_of(&listed[0]);
    check_whole(&succeed(studio, &format!("GET {path}"), "").await, &first_game(), "");
    let seeds = client::projects(studio.channel("projects")).list(ListProjectsRequest {}).await.unwrap();
    assert_eq!(Vec::from_iter(seeds.get_ref().seeds.keys()), ["breakout"]);

    for (batch_id, base, revision) in [("released", 1, 2), ("new", 2, 3)] {
        let batch = json!({"baseRevision": base, "batchId": batch_id, "edits": [rename("Renamed")]});
        assert_eq!(succeed(studio, &format!("POST {path}/edits"), batch.to_string()).await["revision"], revision);
    }
    check_whole(&succeed(studio, &format!("GET {path}/revisions/2"), "").await, &first_game(), "");
}
