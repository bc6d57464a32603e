//! Documents, edits, formulas and Codako's saves.

use crate::mutation::Mutator;
use crate::samples::{self, MEDLEY};
use crate::{check_saving, fuzz, judged, play_on, start};
use pinwheel_catalog::{NODES, load};
use pinwheel_drive::Config;
use pinwheel_model::{Edit, Id, Project, parse_json};
use serde_json::{Value as Json, json};

fn check_project(project: &Project, ticks: u64) {
    check_saving(project);
    start(project, Config::default()).iter_mut().for_each(|runtime| play_on(runtime, ticks));
}

#[test]
fn a_spoiled_document_is_refused_or_else_saves_and_plays() {
    fuzz(60, |mutator| {
        let sample = samples::any_project(mutator);
        let loaded = judged(load(mutator.json_or_numbers(&sample.json).to_string().as_bytes()));
        loaded.inspect(|loaded| check_project(&loaded.project, 3)).is_some()
    });
}

/// Of everything that has an id.
fn ids_in(json: &Json) -> Vec<Id> {
    let inner = json.as_array().into_iter().flatten().chain(json.as_object().into_iter().flat_map(|it| it.values()));
    json["id"].as_str().filter(|id| !id.is_empty()).map(Id::from).into_iter().chain(inner.flat_map(ids_in)).collect()
}

/// One that may well apply. Undoing a removal gives the edits that add things.
fn some_edit(mutator: &mut Mutator, project: &Project, json: &Json) -> Json {
    let ids = ids_in(json);
    let [id, other] = [(); 2].map(|()| mutator.choose(&ids).clone());
    let asset = mutator.choose(json["assets"].as_array().unwrap());
    let properties =
        Vec::from_iter(asset["properties"].as_object().unwrap().iter().chain(json["settings"].as_object().unwrap()));
    let property = properties.get(mutator.below(properties.len().max(1)));
    let (name, undo) = (&asset["variables"][0]["name"], project.clone().apply(&Edit::remove(&id), &NODES).ok());
    let edits = [
        json!({ "op": "batch", "edits": [Edit::remove(&id), undo] }),
        json!({ "op": "batch", "edits": [Edit::remove(&id), undo, Edit::remove(&other)] }),
        json!({ "op": "set", "id": asset["id"], "key": property.map(|it| it.0), "value": property.map(|it| it.1) }),
        json!({ "op": "rename", "id": id, "name": "New" }),
        json!({ "op": "move", "id": id, "x": 1, "y": 2 }),
        json!({ "op": "reparent", "id": id, "parentId": other, "index": 0, "keep": "world" }),
        json!({ "op": "setInstanceEdit", "id": id, "path": other, "edit": { "position": { "x": 1 }, "overrides": { "enabled": false } } }),
        json!({ "op": "declare", "id": asset["id"], "variables": asset["variables"] }),
        json!({ "op": "renameVariable", "id": asset["id"], "path": [name], "name": "other" }),
        json!({ "op": "removeVariable", "id": asset["id"], "path": [name] }),
    ];
    mutator.choose(&edits).clone()
}

#[test]
fn a_spoiled_edit_changes_nothing_or_else_saves_undoes_and_applies_during_a_run() {
    fuzz(150, |mutator| {
        let samples::Sample { project: original, json } = samples::any_project(mutator);
        let edit = some_edit(mutator, original, json);
        mutator.tell(&edit);
        let (count, mut project) = (mutator.below(3), original.clone());
        let text = mutator.sparing(count).json_among(&edit, json).to_string();
        let Some(edit) = judged(parse_json::<Edit>(text.as_bytes())) else { return false };
        let inverse = judged(project.apply(&edit, &NODES));
        if let Some(inverse) = &inverse {
            check_saving(&project);
            project.apply(inverse, &NODES).expect("an inverse applies");
            let mut runtime = start(original, Config::default()).unwrap();
            runtime.step(1).unwrap();
            judged(runtime.edit(None, edit));
            play_on(&mut runtime, 2);
        }
        assert!(project.to_json() == original.to_json(), "the project is not as it was");
        inverse.is_some()
    });
}

#[test]
fn a_spoiled_formula_is_refused_or_else_gives_a_finite_number() {
    const FORMULAS: [&str; 3] = ["speed * cos(angle) + 2", "if(held and not a ≥ 1, min(speed, -2^3), .5e1 % 0)", "(1)"];
    const WORDS: [&str; 14] =
        ["(", ")", ",", "^", "e", "1e308", "*1e308", "not ", " or ", "<", "=", "×", "sqrt(-1)", "pi"];
    let node = MEDLEY.assets().flat_map(|asset| asset.graph.nodes()).find(|node| node.spec.id == "formula").unwrap();
    fuzz(100, |mutator| {
        let (formula, mut project) = (mutator.choose(&FORMULAS), MEDLEY.clone());
        let edit = Edit::set(&node.id, "formula", &*mutator.sparing(2).text(formula, &WORDS));
        let runtime = judged(project.apply(&edit, &NODES)).and_then(|_| start(&project, Config::default()));
        let Some(mut runtime) = runtime else { return false };
        play_on(&mut runtime, 2);
        assert!(runtime.get("/Logic/speed").unwrap().is_number());
        true
    });
}

#[test]
fn a_spoiled_codako_save_is_refused_or_else_saves_and_plays() {
    let save: Json = serde_json::from_str(include_str!("codako.json")).unwrap();
    assert_eq!(pinwheel_codako::import(save.to_string().as_bytes()).unwrap().warnings.len(), 1);
    fuzz(150, |mutator| {
        let mut text = mutator.json_or_numbers(&save).to_string();
        text.truncate(text.len() - usize::from(mutator.below(20) == 0));
        let Some(mut game) = judged(pinwheel_codako::import(text.as_bytes())) else { return false };
        game.project.apply(&Edit::set(&game.names.stage_variables.asset, "interval", 0), &NODES).unwrap();
        check_project(&game.project, 3);
        true
    });
}
