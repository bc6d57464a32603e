use crate::desk::*;
use pinwheel_editor::inspector::{Field, Subject};
use pinwheel_editor::{Command, Effect};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::{behavior, container, sprite, structure, variables};
use pinwheel_model::{Edit, Handle, Id, IdSource, RunState, Value, ValueKind, Variable, from_json};
use serde_json::json;

/// The behavior Walk is placed twice, as A and B, and its asset is selected.
fn walkers(declared: serde_json::Value) -> Desk {
    let mut game = boxes(&[]);
    let point = game.asset(&structure::TYPE, "Point", &[]);
    game.apply(Edit::declare(&point, [Variable::holding("x", 1), Variable::holding("y", 0)]));
    let walk = game.asset(&behavior::TYPE, "Walk", &[]);
    game.apply(Edit::declare(&walk, from_json::<Vec<Variable>>(declared).unwrap()));
    for name in ["A", "B"] {
        let id = Some(game.place(&walk, None, [0.0; 2]));
        game.apply(Edit::Rename { id, name: name.into() });
    }
    let mut desk = Desk::new(game);
    desk.select_asset("Walk");
    desk
}

fn stored(desk: &Desk, asset: &str) -> serde_json::Value {
    json!(desk.stored.variables_of(&desk.asset(asset)))
}

#[test]
fn a_variable_is_added_named_given_a_kind_and_a_default_moved_and_removed() {
    let mut desk = walkers(json!([]));
    desk.take_effects();
    desk.tool_step("+Variable", "Declare");
    assert!(desk.take_effects().contains(&Effect::Focus(Field::Declared(vec![0]).name())));
    let before = desk.row("variable");
    desk.rename("variable", "speed");
    assert_eq!(desk.row("speed"), before, "the row must keep its focus");
    desk.enter("speed", "12.5");
    desk.declare("+Variable", "tint", "Color");
    desk.enter("tint", "f80");
    desk.tool("speed", "Kind");
    assert_eq!(desk.menu_labels(), Vec::from_iter(ValueKind::ALL.iter().map(|kind| kind.label())));
    desk.one_step(|desk| desk.pick("Text"));
    desk.tool_item("tint", "Options", "Move up");
    desk.tool_item("tint", "Options", "Private");
    desk.tool_item("tint", "Options", "Keep");
    let tint =
        json!({ "name": "tint", "kind": "color", "value": { "$color": 0xff8800 }, "private": true, "keep": true });
    assert_eq!(stored(&desk, "Walk"), json!([tint, { "name": "speed", "kind": "text", "value": "12.5" }]));

    desk.select_named(&["A"]);
    assert_eq!(desk.section("Variables"), ["speed=12.5"]);
    desk.select_asset("Walk");
    desk.tool_item("tint", "Flag", "Private");
    desk.tool_item("speed", "Options", "Remove");
    desk.select_named(&["A"]);
    assert_eq!(desk.section("Variables"), ["tint=#ff8800"]);
}

#[test]
fn a_name_that_is_taken_malformed_or_escaped_changes_nothing() {
    let mut desk = walkers(
        json!([{ "name": "a", "kind": "number" }, { "name": "s", "kind": "struct", "value": { "p": 1, "q": 2 } }]),
    );
    let cases = [
        ("a", "s", "already in use"),
        ("a", "$a", "no $"),
        ("a", "", "1 to 64"),
        ("a", "tags", "built-in"),
        ("s/p", "q", "Another field"),
    ];
    for (path, name, words) in cases {
        desk.no_step(|desk| desk.type_name(path, name));
        assert!(desk.notice().contains(words), "{name}: {}", desk.notice());
    }
    desk.no_step(|desk| {
        desk.editor.type_into(Subject::Selection, &desk.row("a").name_row().unwrap(), "b");
        desk.cancel_typing();
        desk.finish_typing();
    });
}

#[test]
fn a_typed_name_goes_to_its_own_variable_though_the_selection_moved_on() {
    let mut desk = walkers(json!([{ "name": "a", "kind": "number" }]));
    desk.editor.type_into(Subject::Selection, &desk.row("a").name_row().unwrap(), "b");
    desk.select_asset("Point");
    desk.one_step(|desk| desk.finish_typing());
    assert_eq!([&stored(&desk, "Walk")[0]["name"], &stored(&desk, "Point")[0]["name"]], ["b", "x"]);
}

#[test]
fn a_placed_variable_is_overridden_reset_and_applied() {
    let mut desk =
        walkers(json!([{ "name": "home", "kind": "struct", "fields": [{ "name": "x", "kind": "number" }] }]));
    desk.select_named(&["A"]);
    let marks = |desk: &Desk| (desk.state("home").deviates, desk.state("home").can_apply, desk.state("home/x").text);
    assert_eq!(marks(&desk), (false, false, "0".into()));
    desk.enter("home/x", "7");
    assert_eq!(marks(&desk), (true, true, "7".into()));
    desk.one_step(|desk| desk.reset_field(&Field::Property("home".into()), DVec2::ZERO));
    assert_eq!(marks(&desk), (false, false, "0".into()));
    desk.one_step(|desk| {
        desk.editor.scrub(Subject::Selection, &desk.row("home/x"), 3.0);
        desk.editor.scrub(Subject::Selection, &desk.row("home/x"), 8.0);
        desk.commit();
    });
    desk.one_step(|desk| desk.apply_field(&Field::Property("home".into()), DVec2::ZERO));
    desk.select_named(&["B"]);
    assert_eq!(marks(&desk), (false, false, "8".into()));
    assert_eq!(stored(&desk, "Walk")[0]["fields"][0]["value"], 8);
}

#[test]
fn lists_and_structs_are_edited_inline_at_any_depth() {
    let mut desk = walkers(json!([{ "name": "bag", "kind": "list" }]));
    desk.select_named(&["A"]);
    desk.tool_step("bag", "AddItem");
    desk.tool_item("bag/0", "Kind", "Color");
    desk.enter("bag/0", "#00f");
    desk.tool_step("bag", "AddItem");
    assert_eq!(desk.section("Variables"), ["bag=2 items", "bag/0=#0000ff", "bag/1=#ffffff"]);
    desk.tool_item("bag/1", "Kind", "Struct");
    desk.tool_step("bag/1", "AddField");
    desk.rename("bag/1/field", "levels");
    desk.tool_item("bag/1/levels", "Kind", "List");
    desk.tool_step("bag/1/levels", "AddItem");
    desk.tool_item("bag/1/levels/0", "Kind", "Scene");
    desk.pick_in("bag/1/levels/0", "Main");
    let bag = json!([{ "$color": 255 }, { "levels": [{ "$scene": desk.asset("Main") }] }]);
    assert_eq!(json!(desk.object("A").variables), json!({ "bag": bag }));

    desk.tool_step("bag/0", "Remove");
    desk.no_step(|desk| desk.editor.toggle_collection(&desk.row("bag/0/levels").field));
    assert_eq!(desk.section("Variables"), ["bag=1 item", "bag/0=1 field", "bag/0/levels=1 item"]);
    desk.tool_step("bag/0/levels", "Remove");
    desk.tool_step("bag/0", "Remove");
    assert!(desk.object("A").variables.is_empty(), "it equals its asset's again");
}

#[test]
fn a_long_list_is_shown_a_page_at_a_time() {
    let mut desk = walkers(json!([{ "name": "grid", "kind": "list", "value": vec![vec![0; 300]; 100] }]));
    desk.select_named(&["A"]);
    assert_eq!(desk.section("Variables")[50..], ["grid/49=300 items", "grid/+Show more (50 left)"]);
    desk.no_step(|desk| desk.tool("grid/+Show more (50 left)", "ShowMore"));
    desk.tool_step("grid", "AddItem");
    assert_eq!(desk.section("Variables")[100..], ["grid/99=300 items", "grid/100=0 items"]);
}

#[test]
fn several_objects_share_the_items_of_equal_lists_only() {
    let mut desk = walkers(json!([{ "name": "bag", "kind": "list", "value": [1] }, { "name": "n", "kind": "number" }]));
    desk.select_named(&["A", "B"]);
    desk.enter("bag/0", "2");
    desk.select_named(&["B"]);
    desk.tool_step("bag", "AddItem");
    desk.select_named(&["A", "B"]);
    assert_eq!(desk.section("Variables"), ["bag=", "n=0"]);
    desk.tool_step("bag", "AddItem");
    assert_eq!(
        json!(["A", "B"].map(|name| desk.object(name).variables)),
        json!([{ "bag": [2, 0] }, { "bag": [2, 0, 0] }])
    );
}

#[test]
fn a_struct_declares_its_own_fields_or_takes_a_type() {
    let mut desk = walkers(json!([]));
    desk.declare("+Variable", "home", "Struct");
    desk.declare("home/+Field", "y", "Number");
    desk.enter("home/y", "5");
    assert_eq!(
        desk.section("Variables"),
        ["home=1 field", "home/Type=Own fields", "home/y=5", "home/+Field", "+Variable"]
    );
    desk.pick_in("home/Type", "Point");
    assert_eq!(desk.section("Variables"), ["home=2 fields", "home/Type=Point", "home/x=1", "home/y=5", "+Variable"]);
    assert!(!desk.row("home/x").has_name && desk.row("home/x").tools.is_empty());
    desk.pick_in("home/Type", "Own fields");
    desk.rename("home/x", "across");
    assert_eq!(desk.section("Variables")[2..4], ["home/across=1", "home/y=5"]);
}

#[test]
fn a_typed_list_adds_items_at_their_defaults_and_any_other_refuses_a_type_in_the_console() {
    let mut desk = walkers(json!([{ "name": "path", "kind": "list", "value": [3] }]));
    assert_eq!(desk.options("path/Items"), ["Any kind", "Point"]);
    desk.no_step(|desk| desk.pick("Point"));
    assert!(desk.console.lines[0].text.contains("path holds items that are not structs"));

    desk.tool_step("path/0", "Remove");
    desk.pick_in("path/Items", "Point");
    desk.tool_step("path", "AddItem");
    desk.enter("path/0/y", "4");
    desk.select_asset("Point");
    assert!(desk.describe_deletion(&desk.asset("Point")).unwrap().1.contains("1 place. Each keeps these fields"));
    desk.rename("y", "down");
    desk.declare("+Field", "solid", "Boolean");
    desk.select_named(&["A"]);
    assert_eq!(desk.section("Variables")[2..], ["path/0/x=1", "path/0/down=4", "path/0/solid=false"]);
}

#[test]
fn the_type_picker_offers_nothing_that_would_contain_itself() {
    let mut desk = walkers(json!([]));
    for name in ["Line", "Other"] {
        desk.perform(Edit::add_asset(&name.into(), &structure::TYPE, name));
    }
    desk.select_asset("Line");
    desk.declare("+Field", "from", "Struct");
    desk.pick_in("from/Type", "Point");
    desk.select_asset("Point");
    desk.declare("+Field", "next", "List");
    assert_eq!(desk.options("next/Items"), ["Any kind", "Other"]);
}

#[test]
fn an_object_is_picked_from_its_own_holder_in_hierarchy_order() {
    let mut game = boxes(&[("Zebra", [0.0; 2])]);
    let aim = game.asset(&behavior::TYPE, "Aim", &[]);
    game.apply(Edit::declare(&aim, [Variable::new("at", ValueKind::Object)]));
    let (scene, [wheel, car]) =
        (game.holder.clone(), ["Wheel", "Car"].map(|name| game.asset(&container::TYPE, name, &[])));
    game.holder = wheel.clone();
    game.object(&sprite::TYPE, "Bolt", None, [0.0; 2], &[]);
    game.holder = car.clone();
    game.place(&wheel, None, [0.0; 2]);
    game.place(&aim, None, [0.0; 2]);
    game.holder = scene;
    game.place(&car, None, [0.0; 2]);
    let mut desk = Desk::new(game);
    let at = Field::Property("at".into());

    desk.select_asset("Aim");
    assert!(desk.row("at").is_read_only);
    desk.select_named(&["Aim"]);
    assert_eq!(desk.options("at"), ["None", "Zebra", "Car", ".Wheel", "..Bolt", ".Aim"]);
    desk.pick_in("at", "Zebra");
    assert!(desk.state("at").deviates && !desk.state("at").can_apply, "the template cannot name Zebra");
    desk.pick_in("at", "Bolt");
    desk.one_step(|desk| desk.apply_field(&at, DVec2::ZERO));
    desk.pick_in("at", "Zebra");
    desk.reset_field(&at, DVec2::ZERO);
    desk.one_step(|desk| desk.pick("Reset to container"));
    assert_eq!(desk.state("at").value, Some(Value::object(Some(&desk.object("Bolt").id))));

    desk.open("Car");
    desk.select_named(&["Aim"]);
    assert_eq!(
        (desk.state("at").text, desk.options("at")),
        ("Bolt".into(), ["None", "Wheel", ".Bolt", "Aim"].map(String::from).into())
    );
    desk.popup = None;
    desk.select_named(&["Wheel"]);
    desk.one_step(|desk| desk.run_command(Command::Remove));
    desk.select_named(&["Aim"]);
    assert_eq!(desk.state("at").text, "None");
}

#[test]
fn a_variables_asset_has_a_scope_and_can_forget_its_saved_values() {
    let mut desk = walkers(json!([]));
    desk.run_command(Command::NewAsset(&variables::TYPE));
    desk.declare("+Variable", "best", "Number");
    desk.tool("best", "Options");
    assert_eq!(desk.menu_labels(), ["Move up", "Move down", "Find uses", "Remove"]);
    desk.one_step(|desk| {
        desk.editor.run_command(Command::SetField(Subject::Selection, desk.row("Persistent").field, true.into()))
    });
    assert_eq!(desk.state("Persistent").problem, None);
    desk.pick_in("Scope", "Scene");
    assert_eq!(desk.state("Persistent").problem.unwrap(), "Only global values are saved.");
    desk.take_effects();
    desk.no_step(|desk| desk.tool("+Clear saved values", "ClearSaved"));
    assert_eq!(desk.take_effects(), [Effect::ClearSaved(Some(desk.asset("Variables")))]);
}

#[test]
fn the_values_of_a_run_show_handles_and_nulls() {
    let mut game = boxes(&[]);
    let shared = game.asset(&variables::TYPE, "Shared", &[]);
    game.apply(Edit::declare(&shared, [Variable::new("all", ValueKind::List)]));
    let all =
        Value::from(vec![Value::Live(Handle { index: 7, generation: 2 }), Value::Null, Value::object(None::<&Id>)]);
    let shared = [(shared, [("all".into(), all)].into())].into();
    let running = game.project.during_run(RunState { scene: game.holder.clone(), objects: Vec::new(), shared });
    let mut desk = Desk { editor: pinwheel_editor::Editor::new(running, IdSource::new(1)), ..Desk::new(game) };
    desk.select_asset("Shared");
    assert_eq!(desk.section("Variables")[2..5], ["all/0=Object #7.2", "all/1=Nothing", "all/2=None"]);
}

#[test]
fn tags_are_typed_or_taken_from_those_in_use() {
    let mut desk = Desk::new(boxes(&[("A", [0.0; 2]), ("B", [0.0; 2])]));
    desk.select_named(&["A"]);
    desk.enter("Tags", "foe, flying");
    desk.select_named(&["A", "B"]);
    desk.tool("Tags", "Tags");
    assert_eq!(desk.menu_labels(), ["flying", "foe"]);
    desk.one_step(|desk| desk.pick("foe"));
    assert_eq!([desk.value("A", "tags"), desk.value("B", "tags")], ["flying, foe".into(), "foe".into()]);
    desk.tool_item("Tags", "Tags", "foe");
    assert_eq!([desk.value("A", "tags"), desk.value("B", "tags")], ["flying".into(), "".into()]);
}
