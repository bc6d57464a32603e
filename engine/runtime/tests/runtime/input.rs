use crate::*;
use pinwheel_model::types::{camera, clip, sprite, text};
use pinwheel_model::{Action, Key};

pub fn bind(game: &mut Builder, name: &str, positive: &[&str], negative: &[&str]) {
    let [positive, negative] =
        [positive, negative].map(|keys| keys.iter().map(|key| Key::parse(key).unwrap()).collect());
    let actions = vec![Action { name: name.into(), positive, negative }.to_value()];
    game.apply(Edit::Set { id: None, key: "actions".into(), value: Some(actions.into()) });
}

#[test]
fn a_held_key_repeats_after_its_delay() {
    let mut game = Builder::new("Test");
    script(&mut game, None, "k = on_key_down repeat:true delay:100 interval:50; l = log; k > l");
    let mut world = start(game);
    key(&mut world, "Space", true);
    step(&mut world, 14);
    key(&mut world, "Space", false);
    step(&mut world, 14);
    assert_eq!(Vec::from_iter(world.take_console().iter().map(|line| line.tick)), [1, 7, 10, 13]);
}

#[test]
fn an_action_follows_keys_sticks_and_its_name_and_is_pressed_once_for_all_of_them() {
    let mut game = Builder::new("Test");
    bind(&mut game, "run", &["D", "LeftStickRight"], &["A"]);
    let source = "up = on_update; v = action_value action:run; t = to_text decimals:2; v.value > t.value; l = log; t.text > l.message; up > l;
                  e = on_action action:run; p = log message:pressed; r = log message:released; e.pressed > p; e.released > r";
    script(&mut game, None, source);
    let mut world = start(game);
    let inputs = [
        (Input::key("LeftStickRight", 0.15, 0), "0.00"),
        (Input::key("LeftStickRight", 0.6, 0), "pressed 0.50"),
        (Input::key("D", 1.0, 0), "1.00"),
        (Input::key("LeftStickRight", 0.0, 0), "1.00"),
        (Input::key("A", 1.0, 0), "0.00"),
        (Input::key("D", 0.0, 0), "-1.00"),
        (Input::key("A", 0.0, 0), "released 0.00"),
        (Input::action("run", -0.75, 0), "pressed -0.75"),
    ];
    for (input, expected) in inputs {
        world.input(input.unwrap()).unwrap();
        assert_eq!(heard(&mut world, 1), expected);
    }
    world.release_keys();
    assert_eq!(heard(&mut world, 1), "released 0.00");
    assert_eq!(world.input(Input::action("fly", 1.0, 0).unwrap()).unwrap_err().code, Code::ActionUnknown);
}

#[test]
fn a_click_hits_what_is_drawn_at_and_below_the_owner_within_clips_and_the_camera() {
    let mut game = Builder::new("Test");
    game.object(&camera::TYPE, "Camera", None, [320.0, 180.0], &[]);
    let backdrop =
        game.object(&sprite::TYPE, "Backdrop", None, [100.0, 100.0], &[("width", 900.into()), ("height", 900.into())]);
    let window =
        game.object(&clip::TYPE, "Window", Some(&backdrop), [0.0; 2], &[("width", 400.into()), ("height", 40.into())]);
    let button = game.object(&sprite::TYPE, "Button", Some(&window), [0.0; 2], &[]);
    game.object(&text::TYPE, "Label", Some(&button), [100.0, 0.0], &[]);
    game.object(&sprite::TYPE, "Hidden", Some(&button), [-70.0, 0.0], &[("enabled", false.into())]);
    script(&mut game, Some(&button), &says(&[("button", "on_click")]));
    script(&mut game, None, &says(&[("any", "on_click")]));
    let mut world = start(game);
    let cases = [
        ([100, 100], "button any"),
        ([210, 100], "button any"),
        ([150, 100], "any"),
        ([100, 125], "any"),
        ([30, 100], "any"),
        ([-5, 100], ""),
    ];
    for ([x, y], expected) in cases {
        world.input(Input::pointer(x.into(), y.into(), 0).unwrap()).unwrap();
        tap(&mut world, "MouseLeft");
        world.input(Input::pointer(600.0, 300.0, 0).unwrap()).unwrap();
        assert_eq!(heard(&mut world, 1), expected, "at {x}, {y}");
    }
}
