use crate::desk::*;
use pinwheel_catalog::NODES;
use pinwheel_editor::inspector::{Step, Subject};
use pinwheel_editor::{Command, Dialog};
use pinwheel_model::types::state_machine::{self, transition};
use pinwheel_model::types::{behavior, structure, variables};
use pinwheel_model::{Edge, Edit, GraphKind, Id, PortRef, Variable};
use serde_json::json;

/// The behavior Logic is open, and declares speed and lives.
fn logic() -> Desk {
    let mut game = boxes(&[]);
    for (asset_type, name, declared) in [
        (&behavior::TYPE, "Logic", ["speed", "lives"]),
        (&variables::TYPE, "Game", ["score", "best"]),
        (&structure::TYPE, "Point", ["x", "y"]),
    ] {
        let id = game.asset(asset_type, name, &[]);
        game.apply(Edit::declare(&id, declared.map(|name| Variable::holding(name, 0))));
    }
    let mut desk = Desk::new(game);
    desk.open("Logic");
    desk
}

/// Adds and selects it. Its id is its type.
fn add(desk: &mut Desk, node_type: &str) -> Id {
    let id = Id::from(node_type);
    assert!(desk.editor.perform(Edit::add_node(&desk.asset("Logic"), &id, node_type, 0.0, 0.0)));
    desk.select([id.clone()]);
    id
}

fn values(desk: &Desk, node: &str) -> serde_json::Value {
    json!(desk.stored.node(node).unwrap().values)
}

#[test]
fn every_node_shows_its_help_and_a_value_in_every_row() {
    let mut desk = logic();
    for spec in NODES.of(GraphKind::Behavior) {
        add(&mut desk, spec.id);
        let shown = desk.inspection().unwrap();
        assert_eq!((&*shown.title, shown.help), (spec.name, spec.help));
        for row in shown.sections.iter().flat_map(|(_, rows)| rows).filter(|row| row.kind != pinwheel_model::Kind::Data)
        {
            let state = desk.row_state(Subject::Selection, row);
            assert!(state.value.is_some() && state.problem.is_none(), "{}: {row:?}", spec.name);
        }
    }
}

#[test]
fn a_formula_shows_its_fault_and_an_input_for_each_name_that_has_no_wire() {
    let mut desk = logic();
    add(&mut desk, "number");
    add(&mut desk, "formula");
    desk.enter("Formula", "topSpeed * cos(angle");
    assert!(desk.state("Formula").problem.is_some_and(|words| words.contains("needs a closing bracket")));
    desk.enter("Formula", "topSpeed * cos(angle)");
    desk.enter("angle", "60");
    assert_eq!(
        (desk.state("Formula").problem, desk.section("Inputs")),
        (None, vec!["topSpeed=0".into(), "angle=60".into()])
    );
    desk.perform(Edit::Connect(Edge { from: PortRef::new("number", "value"), to: PortRef::new("formula", "$angle") }));
    assert_eq!(desk.section("Inputs"), ["topSpeed=0"]);
}

#[test]
fn an_input_of_any_kind_takes_its_kind_from_what_is_typed() {
    let mut desk = logic();
    add(&mut desk, "fill");
    for (typed, stored) in [
        ("5", json!(5)),
        ("\"5\"", json!("5")),
        ("true", json!(true)),
        ("5 coins", json!("5 coins")),
        ("", json!(null)),
    ] {
        desk.enter("item", typed);
        assert_eq!((&values(&desk, "fill")["item"], &*desk.state("item").text), (&stored, typed));
    }
}

#[test]
fn settings_have_pickers_of_their_own() {
    let mut desk = logic();
    add(&mut desk, "on_key_down");
    desk.pick_in("Key", "Shift left");
    desk.enter("Order", "-2");
    assert_eq!(values(&desk, "on_key_down"), json!({ "key": "ShiftLeft", "order": -2 }));

    add(&mut desk, "tween");
    assert!(!desk.options("Property").contains(&"enabled".into()));
    desk.pick_in("Property", "color");
    desk.enter("to", "#f00");
    assert_eq!(values(&desk, "tween"), json!({ "property": "color", "$to": 0xff0000 }));
    desk.pick_in("Type", "Behavior");
    assert!(desk.state("Property").problem.is_some());
    assert_eq!(desk.options("Property"), ["speed", "lives"]);

    add(&mut desk, "asset");
    assert_eq!(desk.options("Value"), ["None", "Logic"]);
    add(&mut desk, "list");
    desk.tool_step("Value", "AddItem");
    desk.tool_item("Value/0", "Kind", "Asset");
    desk.pick_in("Value/0", "Logic");
    assert_eq!(values(&desk, "list"), json!({ "value": [{ "$asset": desk.asset("Logic") }] }));
    add(&mut desk, "comment");
    desk.enter("Text", "Two\nlines");
    assert_eq!(values(&desk, "comment"), json!({ "text": "Two\nlines" }));
}

#[test]
fn a_variables_node_picks_from_its_source_and_sets_what_is_switched() {
    let mut desk = logic();
    add(&mut desk, "variables");
    desk.tool_item("+Variable", "AddPick", "lives");
    desk.tool("+Variable", "AddPick");
    assert_eq!(desk.menu_labels(), ["speed", "Declare variables…"]);
    desk.one_step(|desk| desk.pick("speed"));
    desk.one_step(|desk| {
        desk.editor.run_command(Command::SetField(Subject::Selection, desk.row("lives").field, true.into()))
    });
    desk.enter("Inputs:lives", "3");
    assert_eq!(values(&desk, "variables"), json!({ "picks": ["lives", "speed"], "sets": ["lives"], "$lives": 3 }));

    desk.pick_in("Settings:Variables", "Game");
    assert_eq!(desk.state("lives").problem.unwrap(), "No variable has this name.");
    desk.tool_step("lives", "Remove");
    desk.tool_item("+Variable", "AddPick", "score");
    assert_eq!(desk.section("Variables"), ["speed=false", "score=false", "+Variable"]);
    desk.tool("+Variable", "AddPick");
    desk.no_step(|desk| desk.pick("Declare variables…"));
    assert_eq!(desk.selection().first(), Some(&desk.asset("Game")));
}

#[test]
fn a_properties_node_offers_what_its_type_has() {
    let mut desk = logic();
    add(&mut desk, "properties");
    for (object_type, has, lacks) in
        [("Text", "fontSize", "texture"), ("Behavior", "speed", "fontSize"), ("Any", "enabled", "color")]
    {
        desk.pick_in("Type", object_type);
        desk.tool("+Property", "AddPick");
        assert!(!desk.menu_labels().contains(&lacks.into()), "{object_type}");
        desk.one_step(|desk| desk.pick(has));
    }
    assert_eq!(["fontSize", "enabled"].map(|pick| desk.state(pick).problem.is_some()), [true, false]);
}

#[test]
fn start_end_and_pack_declare_their_ports() {
    let mut desk = logic();
    add(&mut desk, "start");
    desk.declare("+Input", "from", "Struct");
    desk.pick_in("from/Type", "Point");
    assert_eq!(desk.section("Inputs of a call"), ["from", "from/Type=Point", "+Input"]);
    add(&mut desk, "end");
    desk.declare("+Output", "found", "Boolean");
    desk.declare("+Output", "count", "Number");
    desk.enter("Outputs of a call:count", "3");
    assert_eq!(desk.section("Inputs"), ["found=false", "count=3"]);
    add(&mut desk, "pack");
    desk.declare("+Field", "label", "Text");
    desk.enter("Inputs:label", "7");
    assert_eq!(values(&desk, "pack"), json!({ "$label": "7" }));
    desk.pick_in("Type", "Point");
    assert_eq!((desk.section("Fields"), desk.section("Inputs")), (vec![], vec!["x=0".into(), "y=0".into()]));
}

#[test]
fn a_state_lists_its_transitions_which_are_renamed_and_removed_there() {
    let mut game = boxes(&[]);
    let mut graph = game.graph(&state_machine::TYPE, "Mood");
    let [calm, angry] = ["Calm", "Angry"].map(|name| graph.node("state", [0.0; 2], &[("name", name.into())]));
    for (from, name, to) in
        [(&calm, "poke", &angry), (&calm, "shove", &angry), (&angry, "rest", &calm), (&calm, "yawn", &calm)]
    {
        game.apply(Edit::Connect(transition(from, name, to)));
    }
    let mut desk = Desk::new(game);
    desk.open("Mood");
    desk.select([calm]);
    assert_eq!(desk.section("Transitions out"), ["poke=Angry", "shove=Angry", "yawn=Calm"]);
    for refused in ["shove", " "] {
        desk.no_step(|desk| desk.type_name("poke", refused));
    }
    desk.rename("poke", "tease");
    desk.tool_step("Transitions in:yawn", "Remove");
    desk.enter("Name", "Idle");
    desk.tool("rest", "Follow");
    assert_eq!(desk.section("Transitions in"), ["shove=Idle", "tease=Idle"]);

    desk.select_asset("Mood");
    assert_eq!(desk.options("Start state"), ["None", "Idle", "Angry"]);
    desk.one_step(|desk| desk.pick("Angry"));
    assert_eq!(state_machine::start_state(desk.stored.asset(&desk.asset("Mood")).unwrap()).unwrap().id, angry);
}

#[test]
fn actions_are_bound_in_the_settings_and_nodes_follow_their_names() {
    let mut desk = logic();
    add(&mut desk, "on_action");
    desk.options("Action");
    desk.pick("Edit actions…");
    desk.tool_step("+Action", "AddAction");
    for key in ["Right", "Mouse left", "Gamepad south"] {
        desk.tool_item("action/Positive", "Bind", key);
    }
    desk.tool_item("action/Negative", "Bind", "Left stick left");
    desk.one_step(|desk| {
        desk.editor.remove_field(Subject::Project, &desk.row("action/Positive").field.part(Step::Item(1)))
    });
    desk.tool("action/Positive", "Bind");
    assert!(!desk.menu_labels().contains(&"Right".into()));

    desk.dialog = None;
    desk.pick_in("Action", "action");
    desk.dialog = Some(Dialog::Settings);
    desk.rename("action", "run");
    let run = json!({ "name": "run", "positive": ["Right", "GamepadSouth"], "negative": ["LeftStickLeft"] });
    assert_eq!(
        (json!(desk.stored.settings()["actions"]), values(&desk, "on_action")),
        (json!([run]), json!({ "action": "run" }))
    );
    desk.tool_step("+Action", "AddAction");
    desk.no_step(|desk| desk.type_name("action", "run"));
    desk.tool_step("run", "Remove");
    desk.dialog = None;
    assert_eq!(desk.state("Action").text, "run (missing)");
}
