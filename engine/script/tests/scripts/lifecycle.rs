use crate::*;
use pinwheel_model::types::{camera, collider, joint, rigidbody};
use pinwheel_model::{Action, Key};

fn says(handlers: &[&str]) -> String {
    handlers
        .iter()
        .map(|name| format!("function {name}(_, a, b) log('{name}', if type(a) == 'number' then nil else a) end\n"))
        .collect()
}

#[test]
fn a_script_lives_as_a_graph_does_and_takes_its_turn_by_order() {
    let lives = says(&["init", "on_enable", "on_disable", "on_destroy"]);
    let mut game = hero_with(
        "",
        &format!("script = {{ order = 1 }} print('top') {lives} function update(e) log('late') Entity.destroy(e) end"),
    );
    game.behavior("Graph", "on_update > log message:graph");
    game.script("Early", "", "script = { order = -1 } function on_update(e) log('early', e) end");
    ["Graph", "Early"].into_iter().for_each(|name| drop(game.attach(name, None, "")));
    let expected = "top | init nil | on_enable nil | early Early | graph | late | on_disable nil | on_destroy nil";
    assert_eq!(heard(&mut start(game), 1), expected);
}

#[test]
fn each_placement_has_its_own_variables_and_fields() {
    let mut game =
        hero_with("speed:2", "function update(e) self.gone = (self.gone or 0) + self.speed e.x = self.gone end");
    let other = game.object(&sprite::TYPE, "Other", None, [0.0; 2], &[]);
    game.attach("Logic", Some(&other), "speed:10");
    let mut world = start(game);
    heard(&mut world, 3);
    assert_eq!(
        ["/Hero/position/x", "/Other/position/x"].map(|pointer| world.get(pointer).unwrap()),
        [json!(6), json!(30)]
    );
}

#[test]
fn input_reaches_its_handlers() {
    let source = "function on_key_down(_, key) log('down', key) end function on_key_up(_, key) log('up', key) end
        function on_action(_, name, pressed) log(name, pressed) end function on_click(_, x, y, button) log('click', x, y, button) end
        function on_mouse_wheel(_, notches) log('wheel', notches) end";
    let mut game = hero_with("", source);
    game.object(&camera::TYPE, "Camera", None, [0.0; 2], &[]);
    let jump = Action { name: "jump".into(), positive: vec![Key::parse("W").unwrap()], negative: Vec::new() };
    game.apply(Edit::Set { id: None, key: "actions".into(), value: Some(vec![jump.to_value()].into()) });
    let mut world = start(game);
    [Input::pointer(330.0, 180.0, 0), Input::wheel(1.0, 0)]
        .into_iter()
        .for_each(|input| world.input(input.unwrap()).unwrap());
    [("W", true), ("W", false), ("MouseLeft", true)].into_iter().for_each(|(name, down)| key(&mut world, name, down));
    assert_eq!(
        heard(&mut world, 2),
        "down W | down MouseLeft | up W | jump true | jump false | click 10 0 MouseLeft | wheel 1"
    );
}

#[test]
fn physics_animations_and_states_reach_their_handlers() {
    let handlers =
        ["on_collision_stay", "on_collision_exit", "on_joint_break", "on_animation_event", "on_animation_finished"];
    let source = "function init(e) Animation.play(e, 'Blink') Animation.set_trigger('Mood', 'poke') end
        function on_state_exited(_, machine, state) log('left', machine, state) end function on_state_entered(_, _, state) log('entered', state) end
        function on_collision_enter(e, other, contact) log('enter', other, contact.collider) Timer.after(e, 0, 'leave') end
        function leave() Timer.after(Entity.owner(), 0, 'vanish') end function vanish() Entity.find_by_name('Zone').enabled = false end";
    let mut game = Builder::new("Test");
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[]);
    game.object(&collider::TYPE, "Skin", Some(&hero), [0.0; 2], &[]);
    game.object(&rigidbody::TYPE, "Body", Some(&hero), [0.0; 2], &[]);
    game.object(&joint::TYPE, "Thread", Some(&hero), [0.0; 2], &[("breakForce", 1.into())]);
    game.object(&collider::TYPE, "Zone", None, [0.0; 2], &[("isTrigger", true.into())]);
    game.state_machine("Mood", &["Calm", "Angry"], &[["Calm", "poke", "Angry"]]);
    let blink = game.animation("Blink", &game.named("Hero"), &[("fps", 60.into()), ("playback", "onceHold".into())]);
    game.row(&blink, None, "opacity", "linear", [(0, 0), (2, 1)]);
    game.row(&blink, None, "$event", "linear", [(1, "half")]);
    game.script("Logic", "", &(says(&handlers) + source));
    game.attach("Logic", Some(&hero), "");
    let printed = heard(&mut start(game), 40);
    let lines = [
        "left Mood Calm",
        "entered Angry",
        "enter Zone Skin",
        "on_collision_stay Zone",
        "on_collision_exit Zone",
        "on_joint_break Thread",
        "on_animation_event half",
        "on_animation_finished Blink",
    ];
    assert!(lines.iter().all(|line| printed.split(" | ").any(|own| own == *line)), "{printed}");
}

#[test]
fn an_error_ends_only_its_call_and_is_reported_once_with_its_line() {
    let mut world = start(hero_with("", "function update(e)\n e.x += 1\n local t = nil\n log(t.field)\n e.y = 5 end"));
    world.step().unwrap();
    let line = world.take_console().remove(0);
    assert_eq!(
        (line.code, &*line.text),
        (Some(Code::ScriptRuntime), "Logic, line 4: Attempt to index nil with 'field'.")
    );
    assert!(line.path.unwrap().ends_with("/lines/4"));
    assert_eq!(
        (heard(&mut world, 2), world.get("/Hero/position").unwrap()),
        (String::new(), json!({ "x": 3, "y": 0, "z": 0 }))
    );
}

#[test]
fn timers_stand_still_with_their_script_and_end_with_it() {
    let source = "function init(e) Timer.every(e, 2 / 60, 'beat') end function beat() log('beat') end
        function on_key_down(e, key) if key == 'X' then Entity.destroy(e) end end";
    let mut game = hero_with("", source);
    let pauser = game.behavior("Pauser", "on_key_down key:P > pause_game; on_key_up key:P > resume_game");
    game.tune(&pauser, "runWhilePaused:true");
    game.attach("Pauser", None, "");
    let mut world = start(game);
    key(&mut world, "P", true);
    assert_eq!(heard(&mut world, 9), "");
    key(&mut world, "P", false);
    assert_eq!(heard(&mut world, 4), "beat | beat");
    key(&mut world, "X", true);
    assert_eq!(heard(&mut world, 9), "");
}

#[test]
fn an_edit_counts_from_the_next_tick_and_keeps_self_even_through_a_broken_text() {
    let mut game =
        hero_with("speed:1", "function init() self.n = 10 end function update() self.n += self.speed log(self.n) end");
    game.script("Words", "", "return 'old'");
    let mut world = start(game);
    assert_eq!(heard(&mut world, 1), "11");
    rewrite(&mut world, "Logic", "function update(");
    assert_starts(&heard(&mut world, 3), "E_SCRIPT_LOAD Logic, line 1");
    rewrite(
        &mut world,
        "Logic",
        "local word = require('Words') function init() self.n = 0 end function update() self.n += 2 log(word, self.n) end",
    );
    assert_eq!(heard(&mut world, 1), "old 13");
    rewrite(&mut world, "Words", "return 'new'");
    let logic = world.document().assets().find(|asset| *asset.name == *"Logic").unwrap().id.clone();
    world
        .edit(None, Edit::declare(&logic, ["first", "speed"].map(|name| pinwheel_model::Variable::holding(name, 1))))
        .unwrap();
    assert_eq!(heard(&mut world, 1), "new 15");
}

#[test]
fn tweens_of_scripts_and_graphs_follow_a_curve_as_it_is_now() {
    let source = "function on_key_down(e) e.x = 0 Tween.position(e, 100, 0, 2 / 60, 'curve', { curve = 'Bent' }) end";
    let mut game = hero_with("", source);
    let bent = game.make(&pinwheel_model::types::curve::TYPE, "Bent", "");
    let other = game.object(&sprite::TYPE, "Other", None, [0.0; 2], &[]);
    game.behavior(
        "Graph",
        "on_key_down > set_position > tween_position x:100 seconds:0.0333333333333 ease:curve curve:@Bent",
    );
    game.attach("Graph", Some(&other), "");
    let mut world = start(game);
    for height in [0.25, 0.875] {
        let points = json!([{ "t": 0, "value": 0 }, { "t": 0.5, "value": height }, { "t": 1, "value": 1 }]);
        world.edit(None, Edit::set(&bent, "points", pinwheel_model::Value::from_json(&points).unwrap())).unwrap();
        [true, false].into_iter().for_each(|down| key(&mut world, "Space", down));
        heard(&mut world, 2);
        let reached =
            ["/Hero/position/x", "/Other/position/x"].map(|pointer| world.get(pointer).unwrap().as_f64().unwrap());
        assert!(reached.iter().all(|x| (x - 100.0 * height).abs() < 0.01), "{reached:?}");
    }
}
