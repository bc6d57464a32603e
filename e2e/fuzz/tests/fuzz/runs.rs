//! What drives a run: pointers, input logs and scenarios.

use crate::mutation::ODD_VALUES;
use crate::samples::{self, MEDLEY};
use crate::{fuzz, judged, play_on, start};
use pinwheel_drive::{Config, Runtime, scenario::Scenario};
use pinwheel_runtime::parse_input_log;
use serde_json::{Value as Json, json};

/// Answers whether all of it was taken.
fn replay(runtime: &mut Runtime, log: &str) -> bool {
    let Some(log) = judged(parse_input_log(log.as_bytes())) else { return false };
    log.into_iter().all(|logged| {
        judged(runtime.step(logged.tick.saturating_sub(runtime.tick())))
            .and(judged(runtime.input(logged.input)))
            .is_some()
    })
}

/// A run is what its log gives.
#[track_caller]
fn check_log(runtime: &mut Runtime) {
    let mut again = start(&MEDLEY, Config::default()).unwrap();
    replay(&mut again, &runtime.input_log());
    judged(again.step(runtime.tick() - again.tick()));
    [&mut *runtime, &mut again].into_iter().for_each(|runtime| play_on(runtime, 2));
    assert_eq!(runtime.hash(), again.hash());
}

#[test]
fn a_write_by_a_spoiled_pointer_changes_nothing_or_else_replays() {
    const WORDS: [&str; 8] = ["/", "~0", "~1", "/-", "/0", "/01", "/x", "/18446744073709551616"];
    let sample = start(&MEDLEY, Config::default()).unwrap();
    let handles = Vec::from_iter(sample.get("").unwrap().as_array().unwrap().iter().map(|it| it["handle"].clone()));
    let subjects = Vec::from_iter(handles.iter().filter_map(Json::as_str).chain(["Shared", "Mood", "Hero"]));
    fuzz(150, |mutator| {
        let subject = format!("/{}", mutator.choose(&subjects));
        let whole = sample.get(&subject).unwrap();
        let (key, old) = *mutator.choose(&Vec::from_iter(whole.as_object().unwrap()));
        let (pointer, value) = match mutator.below(4) {
            0 => (mutator.sparing(2).text(&format!("{subject}/{key}"), &WORDS), old.clone()),
            1 => (subject, mutator.json(&whole)),
            2 => (format!("{subject}/{key}"), mutator.choose(&ODD_VALUES).clone()),
            _ => (format!("{subject}/{key}"), mutator.sparing(1).json_among(old, &whole)),
        };
        let (mut runtime, way) = (start(&MEDLEY, Config::default()).unwrap(), mutator.below(6));
        mutator.tell(format!("write {way} at {pointer}: {value}"));
        judged(runtime.get(&pointer));
        let outcome = judged(match way {
            0 => runtime.remove(&pointer),
            1 => runtime.spawn(whole["name"].as_str().unwrap_or_default(), json!({ key: value })).map(drop),
            2 => runtime.patch(&pointer, value),
            _ => runtime.set(&pointer, value),
        });
        match outcome {
            Some(()) => check_log(&mut runtime),
            None => assert_eq!((runtime.hash(), &*runtime.input_log()), (sample.hash(), "")),
        }
        outcome.is_some()
    });
}

#[test]
fn a_spoiled_input_log_is_refused_or_else_replays() {
    let mut inputs = samples::inputs();
    (0..).zip(inputs.as_array_mut().unwrap()).for_each(|(index, input)| input["tick"] = json!(index / 3));
    fuzz(80, |mutator| {
        let lines = mutator.sparing(2).json(&inputs);
        let log = String::from_iter(lines.as_array().into_iter().flatten().map(|line| format!("{line}\n")));
        let mut runtime = start(&MEDLEY, Config::default()).unwrap();
        let is_taken = replay(&mut runtime, &log);
        check_log(&mut runtime);
        is_taken
    });
}

#[test]
fn a_spoiled_scenario_is_refused_or_else_plays() {
    let shared = MEDLEY.assets().find(|asset| *asset.name == *"Shared").unwrap().id.to_string();
    let scene = &MEDLEY.start_scene().unwrap().name;
    let mut file = json!({ "name": "All", "seed": 1, "scene": scene, "saved": { shared: { "on": false } } });
    let steps = json!([
        { "tap": "Right", "ticks": 1, "note": "Go" },
        { "step": 1 },
        { "set": "/Shared/list/-", "value": 3 },
        { "patch": "/Floor", "value": { "position": { "x": 1 } } },
        { "spawn": "Outer", "value": { "name": "New" } },
        { "expect": "/Shared/list", "contains": "two", "exists": true },
        { "until": "/Floor/position", "equals": { "x": 1 }, "tolerance": 0.5, "within": 2 },
        { "expect": "/Floor/width", "above": 0, "below": 1000 },
        { "remove": "/New" },
        { "image": "end.png", "tolerance": 2, "pixels": 1 },
    ]);
    file["steps"] = [samples::inputs(), steps].iter().flat_map(|list| list.as_array().unwrap()).cloned().collect();
    fuzz(80, |mutator| {
        let Some(scenario) = judged(Scenario::parse(mutator.sparing(2).json(&file).to_string().as_bytes())) else {
            return false;
        };
        let Some(mut runtime) = start(&MEDLEY, scenario.config.clone()) else { return false };
        judged(scenario.play(&mut runtime, |_, _| Ok(())).map_err(|failure| *failure.error)).is_some()
    });
}
