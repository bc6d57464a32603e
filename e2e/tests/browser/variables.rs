use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::state_machine::{self, transition};
use pinwheel_model::types::{behavior, container, sprite, variables};
use pinwheel_model::{Edit, Project, ValueKind, Variable};
use serde_json::{Value as Json, json};

/// Something inside the row of this name or label.
fn inside(row: &str, target: &str) -> String {
    format!(".field[aria-label='{row}'] {target}")
}

fn declared(project: &Project, name: &str) -> Json {
    json!(project.assets().find(|asset| *asset.name == *name).unwrap().variables)
}

impl User {
    /// Presses a button that adds something, and names that.
    async fn add_named(&self, button: &str, name: &str) {
        self.click(&format!(".field button|{button}")).await;
        self.expect("document.activeElement.ariaLabel", "Name").await;
        self.type_text(name).await;
        self.press("Enter").await;
    }

    async fn declare(&self, button: &str, name: &str, kind: &str) {
        self.add_named(button, name).await;
        self.click(&inside(name, "button|Kind: Number")).await;
        self.choose(kind).await;
    }

    async fn add_selected_node(&self, name: &str, offset: [f64; 2]) {
        self.add_node(self.centre(".stage").await + dvec2(offset[0], offset[1]), name).await;
        self.expect_texts(".subject h3", &[name]).await;
    }

    async fn expect_nothing_cut_off(&self, name: &str) {
        self.keep_screenshot(name).await;
        let parts = ".field, .field .lead, .field .control, .field .name, .field label, .field input";
        let cut =
            format!("all({parts:?}).filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.outerHTML)");
        self.expect(&cut, json!([])).await;
    }
}

#[tokio::test]
async fn variables_are_declared_on_a_behavior_and_overridden_where_it_is_placed() {
    let mut game = framed();
    let hero = add_box(&mut game, "Hero", RED, [-150.0, -60.0]);
    game.object(&behavior::TYPE, "Walk", Some(&hero), [0.0; 2], &[]);
    let scene = game.holder.clone();
    game.holder = game.asset(&container::TYPE, "Door", &[]);
    game.object(&sprite::TYPE, "Handle", None, [0.0; 2], &[]);
    let door = std::mem::replace(&mut game.holder, scene);
    game.place(&door, None, [150.0, 0.0]);
    let user = User::editing(game).await;

    user.click(&asset("Walk")).await;
    user.click(".field button|Variable").await;
    user.expect("document.activeElement.ariaLabel", "Name").await;
    user.type_text("jumpStrength").await;
    // Straight from the name to the value, which must still be there to take the click.
    user.fill(&inside("variable", ".number"), "420").await;
    for (name, kind) in [("tint", "Color"), ("goal", "Object"), ("grounded", "Boolean"), ("loot", "List")] {
        user.declare("Variable", name, kind).await;
    }
    for flag in ["Private", "Keep"] {
        user.click(&inside("grounded", "button|Options")).await;
        user.choose(flag).await;
    }
    user.fill(&inside("tint", ".lead input"), "goal").await;
    user.expect_words(".notice", "already in use").await;
    user.click(&inside("tint", ".lead input")).await;
    user.type_text("ed").await;
    user.press("Escape").await;
    user.expect_texts(".lead input", &["jumpStrength", "tint", "goal", "grounded", "loot"]).await;
    user.expect_nothing_cut_off("declared").await;

    user.click(&object("Walk")).await;
    user.expect_count(&inside("grounded", "label"), 0).await;
    user.fill("#field-jumpStrength", "500").await;
    user.click("#field-goal").await;
    user.expect_texts("[role=menuitem] .name", &["None", "Camera", "Hero", "Walk", "Door", "Handle"]).await;
    user.keep_screenshot("objects").await;
    user.search("handle").await;
    user.click(&inside("loot", "button|Item")).await;
    user.click(&inside("0", "button|Kind: Number")).await;
    user.choose("Struct").await;
    user.add_named("Field", "coins").await;
    user.fill("#field-loot--0--coins", "3").await;
    user.click(&inside("loot", "button|Item")).await;
    user.expect_texts(".field[data-deviates] label", &["jumpStrength", "goal", "loot"]).await;
    user.expect_nothing_cut_off("placed").await;
    user.click(&inside("0", "button|Remove")).await;
    user.expect_texts("#field-loot--0--coins", &["0"]).await;
    user.press("Control+z").await;
    user.click("#field-loot").await;
    user.expect_count("#field-loot--0", 0).await;
    user.click(&action("#field-jumpStrength", "Apply")).await;

    let saved = user.saved().await;
    let overrides =
        json!({ "goal": { "$object": named(&saved, "Handle")[0].id }, "loot": [{ "coins": 3 }, { "coins": 0 }] });
    assert_eq!(json!(named(&saved, "Walk")[0].variables), overrides);
    assert_eq!(declared(&saved, "Walk")[0], json!({ "name": "jumpStrength", "kind": "number", "value": 500 }));
    assert_eq!(
        declared(&saved, "Walk")[3],
        json!({ "name": "grounded", "kind": "boolean", "private": true, "keep": true })
    );
    user.click(&action("#field-loot", "Reset")).await;
    user.expect_texts("#field-loot", &["0 items"]).await;
}

#[tokio::test]
async fn a_struct_types_a_list_of_a_variables_asset() {
    let user = User::editing(framed()).await;
    user.new_asset("Struct", "Potion").await;
    user.declare("Field", "label", "Text").await;
    user.declare("Field", "tint", "Color").await;
    user.fill(&inside("tint", ".code"), "#40c080").await;
    user.new_asset("Variables", "Save").await;
    user.click("#field-persistent").await;
    user.declare("Variable", "home", "Struct").await;
    user.add_named("Field", "x").await;
    user.declare("Variable", "potions", "List").await;
    user.click(&inside("potions", "button|Item")).await;
    user.pick("#field-of-type-1", "potion").await;
    user.expect_words(".log", "potions holds items that are not structs").await;

    user.click(&inside("0", "button|Remove")).await;
    user.pick("#field-of-type-1", "potion").await;
    user.click(&inside("potions", "button|Item")).await;
    user.fill("#field-of-variable-1--0--label", "Healing").await;
    user.expect_nothing_cut_off("typed").await;
    user.click(&asset("Potion")).await;
    user.fill(&inside("label", ".lead input"), "title").await;
    let saved = user.saved().await;
    assert_eq!(declared(&saved, "Save")[1]["value"], json!([{ "title": "Healing", "tint": { "$color": 0x40c080 } }]));
    assert!(saved.assets_of(&variables::TYPE).all(variables::is_persistent));
}

#[tokio::test]
async fn a_node_is_set_up_in_the_inspector_and_the_game_follows() {
    let mut game = framed();
    let hero = add_box(&mut game, "Hero", RED, [0.0, 0.0]);
    let mut graph = game.graph(&behavior::TYPE, "Paint");
    let [start, paint] = [("on_action", 0.0), ("properties", 260.0)].map(|(id, x)| graph.node(id, [x, 0.0], &[]));
    graph.wire(&start, "pressed", &paint, "in");
    let logic = graph.asset;
    game.place(&logic, Some(&hero), [0.0; 2]);
    let user = User::editing(game).await;
    user.double_click(&asset("Paint")).await;
    let select = async |name: &str| {
        user.click_at(user.bounds(&format!(".node[aria-label='{name}']")).await.min + dvec2(40.0, 12.0)).await
    };

    select("On action").await;
    user.expect_words(".inspector .help", "input action is pressed").await;
    user.pick("#field-action", "edit actions").await;
    user.add_named("Action", "run").await;
    for (side, key) in [
        ("Positive", "d"),
        ("Positive", "mouse left"),
        ("Positive", "gamepad south"),
        ("Positive", "left stick right"),
        ("Negative", "a"),
    ] {
        user.pick(&inside(side, ".control > button"), key).await;
    }
    user.click("button|Unbind Mouse left").await;
    user.expect_texts(".chip .name", &["D", "Gamepad south", "Left stick right", "A"]).await;
    user.add_named("Action", "jump").await;
    user.expect_nothing_cut_off("actions").await;
    user.click("button|Close (Esc)").await;
    user.pick("#field-action", "run").await;

    select("Properties").await;
    for name in ["opacity", "color"] {
        user.pick(".field button|Property", name).await;
    }
    user.click("#field-of-pick-color").await;
    user.fill("#field-of-port-color", "#0f0").await;
    user.expect_nothing_cut_off("picks").await;
    user.click(&inside("opacity", "button|Remove")).await;
    assert_eq!(
        json!(user.saved().await.node(&paint).unwrap().values),
        json!({ "picks": ["color"], "sets": ["color"], "$color": GREEN })
    );

    user.click("button|Play").await;
    user.step(1).await;
    let centre = user.centre(".stage canvas").await;
    user.expect_pixels(&[(centre, RED)]).await;
    user.press("d").await;
    user.step(2).await;
    user.expect_pixels(&[(centre, GREEN)]).await;
}

#[tokio::test]
async fn a_formula_keeps_the_focus_while_its_inputs_change_and_start_declares_ports() {
    let mut game = framed();
    let logic = game.asset(&behavior::TYPE, "Logic", &[]);
    game.apply(Edit::declare(&logic, [Variable::new("lives", ValueKind::Number)]));
    let user = User::editing(game).await;
    user.double_click(&asset("Logic")).await;

    user.add_selected_node("Formula", [-300.0, -180.0]).await;
    user.click("#field-formula").await;
    user.press("Control+a").await;
    user.type_text("2 * speed * cos(angle").await;
    user.expect_words(".inspector .problem", "closing bracket").await;
    user.expect_nothing_cut_off("formula").await;
    user.type_text(")").await;
    user.press("Enter").await;
    user.expect_count(".inspector .problem", 0).await;
    user.expect_texts(".inspector label", &["Formula", "speed", "angle"]).await;
    user.press("Control+z").await;
    user.expect_texts("#field-formula", &["a + b"]).await;

    user.add_selected_node("Start", [0.0, -180.0]).await;
    user.declare("Input", "goal", "Struct").await;
    user.add_named("Input", "speed").await;
    user.fill(&inside("speed", ".number"), "40").await;
    user.expect_count(&port("Start", "outputs", "$goal"), 1).await;
    user.expect_nothing_cut_off("ports").await;

    user.add_selected_node("Variables", [-300.0, 0.0]).await;
    user.pick(".field button|Variable", "lives").await;
    user.click(&inside("lives", "label|Set")).await;
    user.expect_count(&port("Variables", "inputs", "$lives"), 1).await;
    user.press("Escape").await;
    user.click("button|Variables of Logic").await;
    user.fill(&inside("lives", ".lead input"), "hearts").await;
    user.expect_count(&port("Variables", "outputs", "$hearts"), 1).await;
    let saved = user.saved().await;
    let start = saved.asset(&logic).unwrap().graph.nodes().find(|node| node.spec.id == "start").unwrap();
    assert_eq!(start.variables, [Variable::new("goal", ValueKind::Struct), Variable::holding("speed", 40)]);
}

#[tokio::test]
async fn transitions_are_named_in_their_state_and_tags_are_reused() {
    let mut game = framed();
    let [bat, _] = [("Bat", -100.0), ("Rat", 100.0)].map(|(name, x)| add_box(&mut game, name, RED, [x, 0.0]));
    game.set(&bat, &[("tags", "foe, flying".into())]);
    let mut graph = game.graph(&state_machine::TYPE, "Mood");
    let [calm, angry] =
        [("Calm", -150.0), ("Angry", 150.0)].map(|(name, x)| graph.node("state", [x, 0.0], &[("name", name.into())]));
    let mood = graph.asset;
    game.apply(Edit::batch([transition(&calm, "poke", &angry), transition(&angry, "rest", &calm)].map(Edit::Connect)));
    let user = User::editing(game).await;

    user.click(&object("Rat")).await;
    user.pick("button|Tags in use", "foe").await;
    assert_eq!(value(&user.saved_object("Rat").await, "tags"), "foe".into());

    user.double_click(&asset("Mood")).await;
    user.click(".node").await;
    user.expect_texts(".lead input", &["poke", "rest"]).await;
    user.expect_nothing_cut_off("state").await;
    user.fill(&inside("poke", "input"), "tease").await;
    user.click(&inside("rest", "button|Remove")).await;
    user.click(&inside("tease", "button|Angry")).await;
    user.expect_texts("#field-name", &["Angry"]).await;
    let saved = user.saved().await;
    assert_eq!(Vec::from_iter(saved.asset(&mood).unwrap().graph.edges()), [&transition(&calm, "tease", &angry)]);
}

#[tokio::test]
async fn a_shared_value_is_edited_live_saved_for_the_next_play_and_cleared() {
    let mut game = framed();
    let save = game.asset(&variables::TYPE, "Save", &[("persistent", true.into())]);
    game.apply(Edit::declare(&save, [Variable::holding("coins", 1), Variable::new("bag", ValueKind::List)]));
    let user = User::editing(game).await;
    let play = async |coins: &str, items: &str| {
        user.click("button|Play").await;
        user.step(1).await;
        user.click(&asset("Save")).await;
        user.expect_texts("#field-of-variable-0, #field-of-variable-1", &[coins, items]).await;
    };
    let stop = async || {
        user.click("button|Stop").await;
        user.expect_texts("#field-of-variable-0, #field-of-variable-1", &["1", "0 items"]).await;
    };
    let is_saved = "Object.values(localStorage).some((json) => json.includes('\"bag\":[0]'))";

    play("1", "0 items").await;
    user.fill("#field-of-variable-0", "7").await;
    user.click(&inside("bag", "button|Item")).await;
    user.step(1).await;
    user.expect(is_saved, true).await;
    stop().await;
    play("7", "1 item").await;
    stop().await;
    user.click("button|Clear saved values").await;
    user.expect(is_saved, false).await;
    play("1", "0 items").await;
}
