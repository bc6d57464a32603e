//! The rows of parameters, and the picture beside a shader or a particle graph.

use crate::desk::*;
use pinwheel_examples::Builder;
use pinwheel_geometry::DVec2;
use pinwheel_model::types::{particles, shader, sprite};
use pinwheel_model::{Code, Error};

/// Hero's asset wears Flash. Guest wears it by an override.
fn studio() -> Desk {
    let mut game = Builder::new("Test");
    let mut graph = game.graph(&shader::TYPE, "Flash");
    graph.write("o = output; t = time; p = property name:flash default:0.25; c = color_property; m = second_texture");
    let worn = [("shader", (&graph.asset).into())];
    game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[worn[0].clone(), ("color", "#f00".into())]);
    let guest = game.object(&sprite::TYPE, "Guest", None, [200.0, 0.0], &[]);
    game.set(&guest, &worn);
    let mut graph = game.graph(&particles::TYPE, "Spray");
    graph.write("o = output; p = property name:spread");
    let spray = graph.asset;
    game.set(&spray, &[worn[0].clone(), ("timeScale", 2.into())]);
    game.place(&spray, None, [-200.0, 0.0]);
    Desk::new(game)
}

#[test]
fn parameters_are_rows_under_the_shader_that_reset_and_apply() {
    let mut desk = studio();
    desk.select_named(&["Spray"]);
    let expected = ["Shader=Flash", "Shader/flash=0.25", "Shader/tint=#ffffff", "Shader/mask=None", "spread=0"];
    assert!(desk.section("Properties").ends_with(&expected.map(String::from)), "{:?}", desk.section("Properties"));

    desk.select_asset("Flash");
    assert!(desk.section("Properties").is_empty(), "a shader does not wear itself");

    let flags = |desk: &Desk| (desk.state("Shader/flash").deviates, desk.state("Shader/flash").can_apply);
    for (name, can_apply) in [("Guest", false), ("Hero", true)] {
        desk.select_named(&[name]);
        let field = desk.row("Shader/flash").field;
        desk.enter("Shader/flash", "0.5");
        assert_eq!(flags(&desk), (true, can_apply), "{name}");
        desk.one_step(|desk| desk.reset_field(&field, DVec2::ZERO));
        assert_eq!((flags(&desk), &*desk.state("Shader/flash").text), ((false, false), "0.25"));
    }
    desk.enter("Shader/flash", "7");
    let field = desk.row("Shader/flash").field;
    desk.one_step(|desk| desk.apply_field(&field, DVec2::ZERO));
    desk.select_asset("Hero");
    assert_eq!((desk.state("Shader/flash").deviates, &*desk.state("Shader/flash").text), (true, "1"));
}

#[test]
fn a_property_gets_a_name_of_its_own_and_takes_its_values_to_a_new_one() {
    let mut desk = studio();
    desk.select_named(&["Guest"]);
    desk.enter("Shader/flash", "0.5");
    desk.open("Flash");
    let node = desk.previewed_asset().unwrap().graph.nodes().nth(2).unwrap().id.clone();
    desk.select([node]);
    desk.enter("Name", "colorful");
    for x in [0.0, 400.0] {
        desk.right_click([x, -150.0]);
        desk.one_step(|desk| desk.pick("Property"));
    }
    let sliders = desk.graph_preview().unwrap().sliders;
    assert_eq!(Vec::from_iter(sliders.iter().map(|it| &*it.name)), ["colorful", "tint", "amount", "amount 2"]);
    desk.select_named(&["Guest"]);
    assert_eq!(desk.state("Shader/colorful").text, "0.5");
}

#[test]
fn the_preview_shows_the_last_selected_sprite_with_values_that_are_not_saved() {
    let mut desk = studio();
    let shown = |desk: &mut Desk| desk.preview_frame(0.0, 200.0).unwrap().list.items.pop().unwrap();
    desk.open("Flash");
    assert_eq!(&*shown(&mut desk).look.picture().unwrap().file, pinwheel_draw::preview::TEST_IMAGE);
    desk.select_named(&["Hero"]);
    desk.select_asset("Spray");
    desk.no_step(|desk| desk.set_preview_value("flash", Some(0.75.into())));
    let item = shown(&mut desk);
    assert_eq!((item.color, item.look.values[0], &*desk.graph_preview().unwrap().caption), (0xff0000, 0.75, "On Hero"));
}

#[test]
fn a_preview_takes_the_same_time_at_any_refresh_rate_and_stands_while_held_or_hidden() {
    for (asset, expected) in [("Flash", 2.0), ("Spray", 1.0)] {
        for hertz in [30, 60, 144] {
            let mut desk = studio();
            desk.open(asset);
            let at = |desk: &mut Desk, seconds: f64| desk.preview_frame(seconds * 1000.0, 200.0).unwrap().seconds;
            let last = (0..=2 * hertz).fold(0.0, |_, frame| at(&mut desk, f64::from(frame) / f64::from(hertz)));
            assert!((last - expected).abs() < 1e-9, "{asset} shows {last} at {hertz} Hz");
            desk.toggle_preview_hold();
            assert_eq!(at(&mut desk, 2.5), last);
            desk.toggle_preview_hold();
            assert_eq!(at(&mut desk, 2.7), last);
            desk.open("Main");
            desk.open(asset);
            assert_eq!(at(&mut desk, 9.1), last);
            desk.restart_preview();
            assert_eq!(at(&mut desk, 9.2), 0.0);
        }
    }
}

#[test]
fn a_graph_is_first_framed_for_the_room_that_its_preview_leaves() {
    let mut desk = studio();
    desk.open("Flash");
    desk.resize_stage([400.0, 600.0].into());
    let first = desk.viewport();
    desk.run_command(pinwheel_editor::Command::Fit);
    assert_eq!(desk.viewport(), first);
    desk.resize_stage([300.0, 600.0].into());
    assert_eq!(desk.viewport().zoom, first.zoom);
}

#[test]
fn a_source_is_a_symbol_over_a_still_of_its_particles() {
    let mut desk = studio();
    assert_eq!(Vec::from_iter(desk.overlay().symbols.into_iter().map(|symbol| symbol.label)), ["Spray"]);
    assert_eq!(desk.picture(1.0).items.iter().filter(|item| item.emission.is_some()).count(), 1);
    desk.one_step(|desk| desk.drag([-200.0, 0.0], [-100.0, 50.0]));
    assert_eq!(desk.places("Spray"), [[-100.0, 50.0]]);
}

#[test]
fn a_wearer_and_the_console_say_why_it_is_plain() {
    let mut desk = studio();
    let (flash, away) = (desk.asset("Flash"), Error::new(Code::ServiceUnavailable, "It is away."));
    (0..2).for_each(|_| desk.take_shader_errors(flash.clone(), vec![away.clone()], false));
    desk.select_named(&["Hero"]);
    assert_eq!(desk.state("Shader").problem.unwrap(), "Flash is drawn plain. It is away.");
    assert_eq!(desk.console.version().1, 1);
}
