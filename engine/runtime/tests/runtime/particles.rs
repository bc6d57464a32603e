//! Sources and parameters, as far as the draw list. The renderer's tests go on to the pixels.

use crate::*;
use pinwheel_draw::{Body, DeltaDecoder, DeltaEncoder, DrawList, Field, Origin, Playback};
use pinwheel_model::types::{container, particles, shader, sprite};
use prost::Message;
use std::sync::Arc;

/// A source called Spray at 60 a second, with a behavior that runs `graph`.
fn spray(values: &[(&str, Value)], graph: &str) -> Builder {
    let mut game = Builder::new("Test");
    let source = game.object(&particles::TYPE, "Spray", None, [0.0; 2], &[&[("rate", 60.into())], values].concat());
    script(&mut game, Some(&source), graph);
    game
}

fn on_key(name: &str, node: &str) -> String {
    format!("on{name} = on_key_down key:{name}; do{name} = {node}; on{name} > do{name};")
}

fn setting(key: &str, value: &str) -> String {
    format!("properties objectType:particles picks:{key} sets:{key} ${key}:{value}")
}

fn field_of(list: &DrawList) -> Field {
    let item = list.items.iter().find(|item| item.emission.is_some()).unwrap();
    let Body::Particles(source) = &item.look.body else { panic!("{item:?} is no source") };
    let origin = Origin::from(&item.pose());
    item.emission.as_ref().unwrap().field(list.seconds.unwrap(), source.lifetime, source.max_particles, origin)
}

/// The indices of the particles that live after some more ticks.
fn living(world: &mut World, ticks: u32) -> std::ops::Range<u64> {
    step(world, ticks);
    let field = field_of(&DrawList::of(world));
    field.first..field.first + u64::from(field.count)
}

/// Where the living particles were born along x, oldest first.
fn birthplaces(field: &Field) -> Vec<f32> {
    let place = |index: u64| {
        let after = field.marks.iter().position(|mark| mark.emitted > index as f64 + 1e-6).unwrap();
        let [a, b] = [field.marks[after - 1], field.marks[after]];
        let share = ((index as f64 - a.emitted) / (b.emitted - a.emitted)) as f32;
        a.origin.position.lerp(b.origin.position, share).x.round()
    };
    (field.first..field.first + u64::from(field.count)).map(place).collect()
}

#[test]
fn a_stream_fills_up_keeps_its_rate_and_obeys_its_settings() {
    let mut world = start(spray(&[], ""));
    assert_eq!([0, 30, 60].map(|ticks| living(&mut world, ticks)), [0..0, 0..30, 30..90]);
    let cases: [(&str, Value, _); 5] = [
        ("prewarm", true.into(), 30..90),
        ("lifetime", 0.25.into(), 15..30),
        ("timeScale", 0.5.into(), 0..15),
        ("maxParticles", 10.into(), 0..5),
        ("emitting", false.into(), 0..0),
    ];
    for (key, value, expected) in cases {
        assert_eq!(living(&mut start(spray(&[(key, value)], "")), 30), expected, "{key}");
    }
}

#[test]
fn living_particles_outlast_a_change_of_rate_and_the_end_of_emitting() {
    let graph = on_key("A", &setting("rate", "120")) + &on_key("B", &setting("emitting", "false"));
    let mut world = start(spray(&[], &(graph + &on_key("C", &setting("emitting", "true")))));
    step(&mut world, 29);
    tap(&mut world, "A");
    assert_eq!(living(&mut world, 10), 0..48);
    tap(&mut world, "B");
    assert_eq!([1, 30, 30].map(|ticks| living(&mut world, ticks)), [0..50, 10..50, 50..50]);
    tap(&mut world, "C");
    assert_eq!(living(&mut world, 6), 50..60);
}

#[test]
fn a_burst_comes_once_and_again_with_emit_or_when_its_parent_is_switched_on() {
    let burst = [("mode", "burst".into()), ("burstCount", 12.into())];
    let mut world = start(spray(&burst, ""));
    assert_eq!([0, 59, 2].map(|ticks| living(&mut world, ticks)), [0..12, 0..12, 12..12]);

    let mut game = Builder::new("Test");
    let screen = game.object(&container::TYPE, "Screen", None, [0.0; 2], &[]);
    game.object(
        &particles::TYPE,
        "Spray",
        Some(&screen),
        [0.0; 2],
        &[&burst[..], &[("emitting", false.into())]].concat(),
    );
    script(&mut game, Some(&screen), &on_key("A", "emit"));
    let mut world = start(game);
    assert_eq!(living(&mut world, 10), 0..0);
    for _ in 0..2 {
        tap(&mut world, "A");
        assert_eq!([1, 70].map(|ticks| living(&mut world, ticks)), [0..12, 12..12]);
    }
    for enabled in [false, true] {
        world.edit(None, Edit::set(&screen, "enabled", enabled)).unwrap();
        assert_eq!(DrawList::of(&world).items.len(), usize::from(enabled));
    }
    assert_eq!(living(&mut world, 1), 0..12);
}

#[test]
fn sources_and_shaders_follow_the_pause_and_the_time_scale() {
    let mut world = start(spray(&[], &(on_key("A", "set_time_scale scale:0.5") + &on_key("B", "pause_game"))));
    tap(&mut world, "A");
    assert_eq!(living(&mut world, 19), 0..10);
    tap(&mut world, "B");
    step(&mut world, 1);
    let paused = DrawList::of(&world);
    step(&mut world, 20);
    assert_eq!((DrawList::of(&world), paused.seconds), (paused.clone(), Some(10.5 / 60.0)));
}

#[test]
fn a_trail_stays_behind_unless_it_moves_with_its_source_and_a_jump_leaves_none() {
    let graph = "up = on_update; m = move dx:10; up > m;".to_owned() + &on_key("A", "set_position x:500");
    // Every other particle is born between two ticks.
    let trail = [0.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 30.0, 510.0, 515.0];
    for (is_attached, expected) in [(false, trail), (true, [520.0; 10])] {
        let mut world = start(spray(&[("moveWithSource", is_attached.into()), ("rate", 120.into())], &graph));
        step(&mut world, 3);
        tap(&mut world, "A");
        step(&mut world, 2);
        assert_eq!(birthplaces(&field_of(&DrawList::of(&world))), expected);
    }
}

#[test]
fn a_long_trail_keeps_its_whole_length_in_few_marks() {
    let mut world = start(spray(&[("lifetime", 20.into())], "up = on_update; m = move dx:1; up > m"));
    step(&mut world, 1500);
    let field = field_of(&DrawList::of(&world));
    assert_eq!(birthplaces(&field), Vec::from_iter((300..1500).map(|x| x as f32)));
    assert!(field.marks.len() <= 256);
}

#[test]
fn the_stream_carries_settings_and_new_marks_but_no_particles() {
    for (graph, most_bytes) in [("", 9), ("up = on_update; m = move dx:1; up > m", 150)] {
        let mut world = start(spray(&[("rate", 1e5.into()), ("maxParticles", 1e5.into())], graph));
        let (mut encoder, mut decoder) = (DeltaEncoder::default(), DeltaDecoder::default());
        for tick in 0..200 {
            let list = Arc::new(DrawList::of(&world));
            let delta = encoder.encode(world.draw_table().into());
            assert!(tick == 0 || delta.encoded_len() <= most_bytes, "{} bytes at tick {tick}", delta.encoded_len());
            assert_eq!(decoder.decode(delta).unwrap(), list);
            step(&mut world, 1);
        }
        assert_eq!(field_of(decoder.list()).count, 100_000);
    }
}

#[test]
fn between_two_ticks_time_and_births_glide() {
    let mut world = start(spray(&[("rate", 600.into())], "up = on_update; m = move dx:10; up > m"));
    let mut playback = Playback::default();
    for tick in 0..2 {
        playback.push(tick, DrawList::of(&world).into(), tick as f64 * 1000.0 / 60.0);
        step(&mut world, 1);
    }
    assert_eq!(birthplaces(&field_of(&playback.sample(25.0).unwrap())), [0.0, 1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn a_restored_snapshot_draws_the_same_particles() {
    let mut world = start(spray(&[], "up = on_update; m = move dx:3; up > m"));
    step(&mut world, 40);
    let mut restored = World::restore(world.document().clone(), &world.snapshot().unwrap()).unwrap();
    [&mut world, &mut restored].into_iter().for_each(|world| step(world, 5));
    assert_eq!((DrawList::of(&restored), restored.hash()), (DrawList::of(&world), world.hash()));
}

#[test]
fn an_animation_keys_the_parameter_of_a_source() {
    let mut game = Builder::new("Test");
    let mut graph = game.graph(&particles::TYPE, "Spray");
    graph.write("o = output; p = property name:spread");
    let (spray, scene) = (graph.asset, game.holder.clone());
    let (source, widen) = (game.place(&spray, None, [0.0; 2]), game.animation("Widen", &scene, &[("fps", 1.into())]));
    game.row(&widen, Some(&source), "spread", "linear", [(0, 0.0), (1, 1.0)]);
    script(&mut game, None, "on_start > play_animation animation:@Widen");
    let mut world = start(game);
    step(&mut world, 30);
    let Body::Particles(drawn) = DrawList::of(&world).items[0].look.body.clone() else { panic!("it is no source") };
    assert!((drawn.values[0] - 0.5).abs() < 0.02, "{drawn:?}");
}

#[test]
fn graphs_pointers_and_live_edits_treat_a_parameter_as_a_property() {
    let mut game = Builder::new("Test");
    let mut graph = game.graph(&shader::TYPE, "Flash");
    let node = graph.write("o = output; p = property name:flash default:0.25; c = color_property")["p"].clone();
    let worn = [("shader", (&graph.asset).into())];
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &worn);
    let graph = on_key("A", "properties picks:flash sets:flash $flash:1")
        + &on_key("B", "tween property:tint seconds:0.0333333333333333 $to:#010101")
        + "up = on_update; l = log; up > l; p = properties picks:flash; p.$flash > l.message";
    script(&mut game, Some(&hero), &graph);
    let mut world = start(game);
    let drawn = |world: &World| DrawList::of(world).items[0].look.values.clone();
    assert_eq!((heard(&mut world, 1), drawn(&world)), ("0.25".into(), vec![0.25, 16_777_215.0]));
    ["A", "B"].into_iter().for_each(|name| tap(&mut world, name));
    assert_eq!((heard(&mut world, 2), drawn(&world)), ("1 1".into(), vec![1.0, 0x808080 as f32]));
    assert_eq!(json!(world.run_state().objects[0].overrides), json!({"flash": 1, "tint": 0x808080}));

    world.edit(None, Edit::set(&hero, "flash", 0.5)).unwrap();
    assert_eq!((number(&world, "/Hero/flash"), DrawList::of(&world).seconds), (0.5, None));
    world.edit(None, world.document().set_parameter_setting(&node, "name", &"blink".into()).unwrap()).unwrap();
    assert_eq!((heard(&mut world, 1), number(&world, "/Hero/blink")), ("0.5".into(), 0.5));
    world.edit(None, Edit::set(&hero, "shader", "")).unwrap();
    tap(&mut world, "A");
    assert!(heard(&mut world, 1).contains("Hero has no blink."));
}

#[test]
fn a_behavior_follows_a_live_edit_of_the_property_that_it_sets() {
    let mut game = Builder::new("Test");
    let mut graph = game.graph(&shader::TYPE, "Flash");
    let node = graph.write("o = output; p = property name:flash default:0.25")["p"].clone();
    let worn = [("shader", (&graph.asset).into())];
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &worn);
    script(&mut game, Some(&hero), "on_update > properties picks:flash sets:flash");
    let mut world = start(game);
    step(&mut world, 1);
    world.edit(None, Edit::set(&node, "default", 0.75)).unwrap();
    step(&mut world, 1);
    assert_eq!(number(&world, "/Hero/flash"), 0.75);
}
