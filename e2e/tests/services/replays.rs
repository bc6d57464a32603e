//! Every example game, under random input, from one process to the next.

use crate::commands::{check_failure, json_from};
use pinwheel_e2e::{output_of, pinwheel, workspace_root};
use pinwheel_examples::{GAMES, GOLDEN_HASHES, GOLDEN_TICKS, random_input};
use serde_json::{Value, json};
use std::fs;

#[test]
fn each_game_has_its_golden_hash_and_goes_on_from_a_snapshot_as_if_never_interrupted() {
    let mut hashes = json!({});
    for name in GAMES.iter().map(|game| game.id) {
        let dir = tempfile::tempdir().unwrap();
        let project = pinwheel_examples::find(name).unwrap().project;
        fs::write(dir.path().join("inputs"), random_input(&project, 1, GOLDEN_TICKS)).unwrap();
        let run = |flags: String| json_from(dir.path(), &format!("run example:{name} --inputs inputs {flags}"));
        for tick in [1, 173, GOLDEN_TICKS - 600] {
            run(format!("--seed 1 --frames {tick} --snapshot saved"));
            let whole = run(format!("--seed 1 --frames {}", tick + 600));
            assert_eq!(run("--restore saved --frames 600 --events events".into()), whole, "{name} from tick {tick}");
            let events = fs::read_to_string(dir.path().join("events")).unwrap();
            assert!(events.contains(r#""kind":"restore","fields":{"from":0,"replayed":false}"#), "{events}");
            hashes[name] = whole["hash"].clone();
        }
    }
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        return fs::write(workspace_root().join("examples/golden-hashes.json"), format!("{hashes:#}\n")).unwrap();
    }
    assert_eq!(
        hashes,
        serde_json::from_str::<Value>(GOLDEN_HASHES).unwrap(),
        "if that is meant, run with UPDATE_GOLDEN=1"
    );
}

#[test]
fn each_game_passes_its_scenarios() {
    let (folder, out) = (workspace_root().join("examples/scenarios"), env!("CARGO_TARGET_TMPDIR"));
    for name in GAMES.iter().map(|game| game.id).chain(["first-game"]) {
        let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let own = Vec::from_iter(files.filter(|file| file.starts_with(name) && file.ends_with(".json")));
        assert!(!own.is_empty(), "{name} has no scenario");
        let mut test = pinwheel(&["test", &format!("example:{name}"), "--out", out]);
        let output = test
            .args(own)
            .args(std::env::var_os("UPDATE_GOLDEN").map(|_| "--update"))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    }
}

#[test]
fn a_foreign_or_damaged_snapshot_is_refused() {
    let dir = tempfile::tempdir().unwrap();
    output_of(pinwheel(&["run", "example:first-game", "--snapshot", "saved"]).current_dir(dir.path()));
    fs::write(dir.path().join("other.json"), pinwheel_examples::Builder::new("Other").project.to_json()).unwrap();
    fs::write(dir.path().join("cut"), &fs::read(dir.path().join("saved")).unwrap()[..200]).unwrap();
    check_failure(dir.path(), "run other.json --restore saved", "E_SNAPSHOT_MISMATCH");
    check_failure(dir.path(), "run example:first-game --restore cut", "E_SNAPSHOT_FILE");
}
