use crate::fixtures::{first_game, key};
use crate::sessions::Game;
use crate::stores::Store;
use pinwheel_e2e::{output_of, pinwheel};
use pinwheel_proto::{Clock, create_session_request::Source};
use serde_json::{Value, json};
use std::path::Path;

const HERO_X: &str = "/Hero/position/x";

/// Runs a command line, split at spaces, in `dir`.
#[track_caller]
pub fn json_from(dir: &Path, line: &str) -> Value {
    serde_json::from_str(&output_of(pinwheel(&[]).args(line.split(' ')).current_dir(dir))).unwrap()
}

#[track_caller]
pub fn check_failure(dir: &Path, line: &str, code: &str) {
    let output = pinwheel(&[]).args(line.split(' ')).current_dir(dir).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && output.stdout.is_empty() && error.starts_with(code), "{line}: {error}");
}

#[test]
fn a_run_prints_one_hash_in_two_processes() {
    let dir = tempfile::tempdir().unwrap();
    let run = |frames| json_from(dir.path(), &format!("run example:first-game --frames {frames}"));
    let first = run(120);
    assert_eq!(first, json!({"seed": 0, "frames": 120, "hash": first["hash"], "values": {}}));
    assert!(first["hash"].as_str().is_some_and(|hash| hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok()));
    assert_eq!(run(120), first);
    assert_ne!(run(10)["hash"], first["hash"]);
}

#[tokio::test]
async fn an_input_log_gives_the_same_state_as_the_same_input_over_grpc() {
    let dir = tempfile::tempdir().unwrap();
    let log = [json!({"tick": 10, "key": "Right", "value": 1}), json!({"tick": 40, "key": "Right", "value": 0})];
    std::fs::write(dir.path().join("keys.jsonl"), format!("{}\n{}\n", log[0], log[1])).unwrap();
    std::fs::write(dir.path().join("game.json"), first_game()).unwrap();
    let printed = json_from(dir.path(), &format!("run game.json --frames 50 --inputs keys.jsonl --get {HERO_X}"));

    let store = Store::folder();
    let service = store.start("sessions", &[]).await;
    let sessions = pinwheel_kit::client::sessions(service.channel());
    let game = Game::create(sessions, Source::DocumentJson(first_game()), Clock::Manual).await.unwrap();
    let start = game.hero_x().await;
    for (ticks, value) in [(10, 1.0), (30, 0.0)] {
        game.step(ticks).await.unwrap();
        game.input(key("Right", value), 0).await.unwrap();
    }
    assert_eq!(printed["hash"], game.step(10).await.unwrap().hash);
    assert_eq!(printed["values"][HERO_X].as_f64(), Some(game.hero_x().await));
    assert!(game.hero_x().await > start + 1.0);
}

#[test]
fn bad_arguments_are_coded_errors() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("broken"), "{\n  oops").unwrap();
    for (line, code) in [
        ("run example:nothing", "E_PROJECT_UNKNOWN"),
        ("run missing.json", "E_IO"),
        ("run broken", "E_PARSE"),
        ("run example:first-game --inputs broken", "E_PARSE"),
        ("run example:first-game --get /Nobody/position", "E_ENTITY_UNKNOWN"),
        ("export anything", "E_IO"),
        ("import broken", "E_PARSE"),
        ("export anything", "E_PROJECT_UNKNOWN"),
    ] {
        check_failure(dir.path(), line, code);
    }
}

const BEHAVIOR_NODES: &str = "\
    Abs,Add,Add item,And,Animation,Animation length,Animation playing,Apply force,Apply impulse,Asset,Axis input,\
    Boolean,Branch,Ceil,Child by name,Children,Children by name,Clamp,Compare,Count,Current state,Destroy,\
    Distance,Divide,Emit,End,Equals,Expand,Fill,Find text,First not empty,Floor,For each,Get position,\
    Get velocity,Ignore one-way,Index of,Is asset,Is enabled,Is game paused,Is hovered,Is in state,Is touching,\
    Item at,Join lists,Join text,Key is down,Length,Lerp,List,Load scene,Log,Max,Min,Modulo,Mouse button,\
    Mouse position,Move,Multiply,Name of,Normalize,Not,Number,Object by name,Objects by name,Objects of asset,\
    On animation finished,On click,On collision enter,On collision exit,On collision stay,On destroy,On disable,\
    On enable,On key down,On key held,On key up,On mouse wheel,On start,On state entered,On state exited,\
    On timer,On update,Or,Owner,Pack,Parent,Pause animation,Pause game,Play animation,Play sound,Properties,\
    Random,Raycast,Raycast all,Repeat,Restart game,Resume game,Round,Run behavior,Scene,Select,Self,Sequence,\
    Set angular velocity,Set gravity,Set item,Set position,Set state,Set state by name,Set time scale,\
    Set velocity,Sound,Spawn,Sqrt,Start,State branch,State machine,State transition,Stop animation,Stop game,\
    Stop sound,Sub list,Substring,Subtract,Text,Texture,Time,Time scale,To number,To text,Variables";

#[test]
fn the_catalog_lists_types_nodes_and_errors() {
    let catalog = json_from(Path::new("."), "catalog");
    let has = |list: &Value, key: &str, value: &str| list.as_array().unwrap().iter().any(|entry| entry[key] == value);
    assert!(has(&catalog["assetTypes"], "id", "sprite"));
    let shared =
        "Time,Property,Color,Number,Add,Subtract,Multiply,Divide,Mix,Sin,Floor,Fract,Abs,Step,Pow,Sqrt,Clamp,Output";
    for (kind, own) in [
        (
            "shader",
            "Texture color,Texture alpha,UV,Sample texture,Texture size,Luminance,Noise,Second texture,Color property",
        ),
        ("particles", "Age,Age in seconds,Index,Random,Gravity,Start velocity,Min,Max,Mix color,Cos"),
    ] {
        for name in shared.split(',').chain(own.split(',')) {
            assert!(has(&catalog["nodes"][kind], "name", name), "{kind} lacks {name}");
        }
    }
    for name in BEHAVIOR_NODES.split(',') {
        assert!(has(&catalog["nodes"]["behavior"], "name", name), "behavior lacks {name}");
    }
    assert!(has(&catalog["errors"], "code", "E_REVISION_STALE"));
}
