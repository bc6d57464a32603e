//! Characters in the document.

use pinwheel_catalog::{NODES, load};
use pinwheel_examples::Builder;
use pinwheel_model::rules::{Appearance, Orientation, Square};
use pinwheel_model::types::{character, grid, variables};
use pinwheel_model::{Code, Edit, Variable, from_json};
use serde_json::{Value as Json, json};

fn miner() -> Builder {
    let mut game = Builder::new("Test");
    for (asset_type, name) in
        [(&character::TYPE, "Miner"), (&character::TYPE, "Rock"), (&grid::TYPE, "Cave"), (&variables::TYPE, "Score")]
    {
        let asset = game.asset(asset_type, name, &[]);
        game.apply(Edit::declare(&asset, [Variable::holding("n", "0")]));
    }
    game.apply(Edit::SetAppearances { id: game.named("Miner"), appearances: vec![Appearance::new("a", "Idle", "")] });
    game.rules("Miner", &[('O', "Rock")], "loop n\n  Push: @O. > .@O | jump | if @.n = O.n | do grid.n add Score.n");
    game
}

#[test]
fn rules_are_saved_loaded_and_brought_back_with_their_character() {
    let mut game = miner();
    let (before, loaded) = (game.project.to_json(), load(game.project.to_json().as_bytes()).unwrap());
    assert_eq!((loaded.project.to_json(), loaded.repairs), (before.clone(), vec![]));
    assert_eq!(game.project.uses(game.project.asset(&game.named("Rock")).unwrap()), [Some(game.named("Miner"))]);
    let undo = game.apply(Edit::remove(&game.named("Miner")));
    game.apply(from_json(json!(undo)).unwrap());
    assert_eq!(game.project.to_json(), before);
}

#[test]
fn a_renamed_variable_is_renamed_in_the_rules_that_mean_it() {
    for (owner, places) in [("Miner", 2), ("Rock", 1), ("Cave", 1), ("Score", 1)] {
        let mut game = miner();
        game.apply(Edit::RenameVariable { id: game.named(owner), path: vec!["n".into()], name: "fresh".into() });
        let rules = json!(game.project.asset(&game.named("Miner")).unwrap().rules).to_string();
        assert_eq!(rules.matches("fresh").count(), places, "{owner}: {rules}");
    }
}

#[test]
fn a_rule_of_the_wrong_form_is_refused_by_an_edit_and_by_loading() {
    let pattern = |frame: Json| json!({ "main": "me", "actors": [], "frame": frame });
    let cases = [
        json!([{ "id": "a", "kind": "rule" }]),
        json!([{ "id": "a", "kind": "all" }, { "id": "a", "kind": "idle" }]),
        json!([{ "id": "a", "kind": { "loop": 1001 } }]),
        json!([{ "id": "a", "kind": "comment", "rules": [{ "id": "b", "kind": "all" }] }]),
        json!([{ "id": "a", "kind": "rule", "pattern": pattern(json!({ "min": [1, 0], "max": [0, 0] })) }]),
        json!([{ "id": "a", "kind": "rule", "pattern": pattern(json!({ "min": [i32::MIN, 0], "max": [i32::MAX, 0] })) }]),
        json!([{ "id": "a", "kind": "rule", "pattern": pattern(json!({ "min": [0, 0], "max": [100, 100] })) }]),
    ];
    for rules in cases {
        let mut game = miner();
        let edit = from_json(json!({ "op": "setRules", "id": game.named("Miner"), "rules": rules })).unwrap();
        assert!(game.project.apply(&edit, &NODES).is_err(), "{rules}");
    }
    let misspelt = miner().project.to_json().replace("\"loop\"", "\"lop\"");
    let error = load(misspelt.as_bytes()).unwrap_err();
    assert_eq!((error.code, error.path.as_deref()), (Code::SceneSchema, Some("/assets/1/rules/0")));
}

#[test]
fn orientations_compose_as_they_move_squares_and_as_objects_turn() {
    let offset = Square::new(2, 1);
    for (first, second) in Orientation::all().flat_map(|first| Orientation::all().map(move |second| (first, second))) {
        assert_eq!(first.then(second).apply(offset), second.apply(first.apply(offset)));
        assert_eq!(first.then(second).then(second.inverse()), first);
        let (drawn, covered) =
            (first.transform(1.0).at(Default::default()).point([2.0, -1.0].into()), first.apply(offset));
        assert_eq!((Square::nearest(drawn.x, -drawn.y), Orientation::of(first.transform(1.0))), (covered, first));
    }
}
