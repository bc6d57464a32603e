use crate::*;
use pinwheel_drive::scenario::{Failure, Scenario};

fn play_text(text: &str) -> Result<Runtime, Failure> {
    let scenario = Scenario::parse(text.as_bytes())?;
    let mut run = start_with(yard(), scenario.config.clone());
    scenario.play(&mut run, |_, _| Ok(())).map(|()| run)
}

pub fn every_step() -> Json {
    json!({ "name": "All", "seed": 4, "scene": "Main", "steps": [
        { "key": "Right", "value": 1, "note": "Off we go" },
        { "until": "/Hero/position/x", "above": 19 },
        { "key": "Right", "value": false },
        { "tap": "Left", "ticks": 3 },
        { "step": 2 },
        { "expect": "/Hero/position", "equals": { "x": 14.1 }, "tolerance": 0.2 },
        { "expect": "/Crate", "exists": false },
        { "pointer": { "x": 1, "y": 2 } },
        { "wheel": 1, "player": 1 },
        { "tap": "Space" },
        { "until": "/Box/velocity/y", "above": 100, "below": 200, "within": 30 },
        { "spawn": "Crate", "value": { "position": { "y": -200 } } },
        { "expect": "/Crate", "exists": true },
        { "set": "/Game/bag/-", "value": "key" },
        { "expect": "/Game/bag", "contains": "key" },
        { "expect": "/Game/pick", "equals": null },
        { "patch": "/Hero", "value": { "name": "Walker" } },
        { "expect": "/Walker/name", "contains": "alk" },
        { "edit": { "op": "addAsset", "id": "new", "type": "sprite", "name": "New" } },
        { "spawn": "New" },
        { "remove": "/Floor" },
        { "image": "end.png", "tolerance": 3, "pixels": 5 },
    ]})
}

#[test]
fn every_kind_of_step_plays_and_the_run_saved_as_a_scenario_repeats_it() {
    let run = play_text(&every_step().to_string()).unwrap();
    let saved = run.to_scenario().unwrap();
    assert!(saved.contains(r#"    {"expect": "/Game/crates", "equals": 1},"#), "{saved}");
    assert_eq!(play_text(&saved).unwrap().hash(), run.hash());
    let failure = play_text(&saved.replace(r#""seed": 4"#, r#""seed": 5"#)).err().unwrap();
    assert_eq!(failure.difference.unwrap()[0], run.hash_hex());
}

#[test]
fn a_failure_has_the_step_and_both_values() {
    let cases = [
        (json!({ "expect": "/Hero/width", "equals": 65 }), "65", "64"),
        (json!({ "expect": "/Hero/width", "equals": "64" }), "\"64\"", "64"),
        (json!({ "expect": "/Hero/width", "above": 1, "below": 64 }), "above 1 and below 64", "64"),
        (json!({ "until": "/Game/crates", "equals": 1, "tolerance": 0.5, "within": 3 }), "1 ± 0.5", "0"),
        (json!({ "expect": "/Game/bag", "equals": [1] }), "[1]", "[1,2]"),
        (json!({ "expect": "/Hero/name", "exists": false }), "nothing", "\"Hero\""),
        (json!({ "expect": "/Hreo/name", "equals": null }), "null", "nothing. No object is called"),
    ];
    for (step, expected, actual) in cases {
        let failure = play_text(&json!({ "steps": [{ "step": 1 }, step] }).to_string()).err().unwrap();
        assert_eq!((failure.error.code, failure.step.unwrap().0), (Code::AssertFailed, 2));
        let difference = failure.difference.unwrap();
        assert!(difference[0] == expected && difference[1].starts_with(actual), "{difference:?}");
    }
}

pub fn bad_steps() -> Vec<Json> {
    vec![
        json!("step"),
        json!({ "wait": 3 }),
        json!({ "step": -1 }),
        json!({ "step": 1.5 }),
        json!({ "step": 1, "tap": "Space" }),
        json!({ "key": "Right" }),
        json!({ "expect": "/Hero", "equal": 1 }),
        json!({ "set": "/Hero/width" }),
        json!({ "image": "a.png", "tolerance": 256 }),
    ]
}

#[test]
fn a_mistake_in_the_file_is_found_before_anything_runs() {
    let unsound = [json!({ "expect": "/Hero" }), json!({ "expect": "/Hero", "exists": true, "within": 5 })];
    for step in bad_steps().into_iter().chain(unsound) {
        let error = Scenario::parse(json!({ "steps": [{ "step": 1 }, step] }).to_string().as_bytes()).err().unwrap();
        assert_eq!(
            (error.code, error.path.as_deref(), error.hint.is_some()),
            (Code::ScenarioSchema, Some("/steps/1"), true)
        );
    }
    let wrong_seed = Scenario::parse(br#"{"seed": "3", "steps": [{"step": 1}]}"#).err().unwrap();
    assert_eq!((wrong_seed.code, wrong_seed.path.as_deref()), (Code::ScenarioSchema, Some("/seed")));
    for (text, code) in
        [("{", Code::Parse), ("[]", Code::ScenarioSchema), (r#"{"steps": [{"tap": "Spcae"}]}"#, Code::KeyUnknown)]
    {
        assert_eq!(Scenario::parse(text.as_bytes()).err().unwrap().code, code);
    }
}
