use crate::*;
use pinwheel_model::types::{sprite, structure, variables};

const NAMES: [&str; 3] = ["Global", "Level", "Save"];

/// Space counts all three up, L loads the scene again and R restarts.
fn counting() -> Builder {
    let mut game = Builder::new("Test");
    let settings = [("scope", "global".into()), ("scope", "scene".into()), ("persistent", true.into())];
    for (name, setting) in NAMES.iter().zip(settings) {
        let asset = game.asset(&variables::TYPE, name, &[setting]);
        game.apply(Edit::declare(&asset, [Variable::holding("n", 10), Variable::new("who", ValueKind::Object)]));
        let count = format!(
            "k = on_key_down; v = variables variables:@{name} picks:n,who sets:n,who; a = add b:1; me = self; v.$n > a.a; a.result > v.$n; me.object > v.$who; k > v"
        );
        script(&mut game, None, &count);
    }
    script(
        &mut game,
        None,
        "l = on_key_down key:L; load = load_scene scene:@Main; l > load; r = on_key_down key:R; again = restart_game; r > again",
    );
    game
}

fn counts_after(world: &mut World, key: &str) -> [f64; 3] {
    tap(world, key);
    step(world, 1);
    NAMES.map(|name| number(world, &format!("/{name}/n")))
}

#[test]
fn each_scope_lasts_as_long_as_it_says() {
    let world = &mut start(counting());
    assert_eq!(counts_after(world, "Space"), [11.0; 3]);
    assert_eq!(world.get("/Global/who"), Ok(json!({ "$object": "#0" })));
    assert_eq!(counts_after(world, "L"), [11.0, 10.0, 11.0]);
    assert_eq!(world.get("/Global/who"), Ok(json!(null)), "the same slot holds another object now");
    assert_eq!(counts_after(world, "R"), [10.0, 10.0, 11.0]);
}

#[test]
fn persistent_values_carry_over_without_their_objects_and_are_fitted_to_the_declarations() {
    let (save, world) = (counting().named("Save"), &mut start(counting()));
    counts_after(world, "Space");
    assert_eq!(json!(world.saved_values()), json!({ &*save: { "n": 11 } }));

    let global = counting().named("Global");
    let saved =
        json!({ &*save: { "n": "41", "gone": 1, "who": { "$object": "x" } }, &*global: { "n": 5 }, "other": {} });
    let next = &mut start(counting());
    next.load_saved(&serde_json::from_value(saved).unwrap());
    assert_eq!(next.get("/Save/who"), Ok(json!(null)));
    assert_eq!(counts_after(next, "Space"), [11.0, 11.0, 42.0]);
}

#[test]
fn each_instance_has_its_own_variables_and_others_reach_the_public_ones() {
    let mut game = Builder::new("Test");
    let health = game.behavior("Health", "");
    game.apply(Edit::declare(
        &health,
        [Variable::holding("hp", 3), Variable { private: true, ..Variable::holding("secret", 1) }],
    ));
    let [first, second] = ["A", "B"].map(|name| {
        let owner = game.object(&sprite::TYPE, name, None, [0.0; 2], &[]);
        game.place(&health, Some(&owner), [0.0; 2])
    });
    game.set(&second, &[("hp", 9.into())]);
    let hurt = "go = on_start; b = object_by_name name:B; p = properties objectType:behavior picks:hp sets:hp; b.object > p.target; s = subtract b:1; p.$hp > s.a; s.result > p.$hp; go > p";
    script(&mut game, None, hurt);
    let mut world = start(game);
    step(&mut world, 1);
    assert_eq!([first, second].map(|id| number(&world, &format!("/{id}/hp"))), [3.0, 8.0]);
}

#[test]
fn typed_variables_check_what_is_written_and_say_what_they_refuse() {
    let check = |name: &str, value: &str, nodes: &str| {
        let mut game = Builder::new("Test");
        let point = game.asset(&structure::TYPE, "Point", &[]);
        game.apply(Edit::declare(&point, [Variable::holding("x", 1), Variable::holding("y", 2)]));
        let shared = game.asset(&variables::TYPE, "Data", &[]);
        let typed = |name, kind| Variable { struct_type: Some(point.clone()), ..Variable::new(name, kind) };
        game.apply(Edit::declare(&shared, [typed("one", ValueKind::Struct), typed("many", ValueKind::List)]));
        let given = "go = on_start; first = item_at; l.value > first.list; go > v";
        script(
            &mut game,
            None,
            &format!(
                "l = list value:{value}; v = variables variables:@Data picks:{name} sets:{name}; {given}; {nodes} > v.${name}"
            ),
        );
        let mut world = start(game);
        step(&mut world, 1);
        let refusals = world.take_console().iter().filter(|line| line.code == Some(Code::TypeMismatch)).count();
        (world.get(&format!("/Data/{name}")).unwrap(), refusals)
    };
    assert_eq!(check("many", r#"[{"x":5,"y":6},{"x":5},7,7]"#, "l.value"), (json!([{ "x": 5, "y": 6 }]), 3));
    assert_eq!(check("one", r#"[{"y":6}]"#, "first.item"), (json!({ "x": 1, "y": 6 }), 0));
    assert_eq!(check("one", r#"[{"y":6,"z":0}]"#, "first.item"), (json!({ "x": 1, "y": 2 }), 1));
    assert_eq!(check("many", r#"[{"y":6}]"#, "a = add_item type:@Point; first.item > a.item; a.list"), (json!([]), 1));
}
