use super::*;
use pinwheel_model::types::camera;

fn listen(game: &mut Builder, owner: &Id) {
    script(game, Some(owner), &says(&[("exit", "on_collision_exit"), ("enter", "on_collision_enter")]));
}

#[test]
fn a_landing_reports_its_normal_point_and_impulse_to_both_sides_and_a_rest_its_weight() {
    let mut game = with_gravity("");
    let floor = solid(&mut game, "Floor", None, [0.0, 232.0], "width:900");
    let owner = body(&mut game, "Box", [70.0, 0.0], "mass:2", "");
    let told = |event| format!("e = {event}{}", logs("e", "e.normalX e.normalY e.pointX e.pointY e.impulse"));
    script(&mut game, Some(&floor), &told("on_collision_enter"));
    script(&mut game, Some(&owner), &told("on_collision_enter"));
    script(&mut game, Some(&owner), &told("on_collision_stay"));
    let mut world = start(game);
    let first = (0..60).map(|_| heard(&mut world, 1)).find(|text| !text.is_empty()).unwrap();
    let (first, impact) = (numbers(&first), 2.0 * (2.0 * 980.0 * 168.0f64).sqrt());
    assert_all_near(&[&first[..2], &first[5..7]].concat(), &[0.0, 1.0, 0.0, -1.0], 1e-3);
    assert_all_near(&first[7..9], &[70.0, 200.0], 0.1);
    assert_all_near(&[first[4], first[9]], &[impact; 2], 0.06 * impact);
    heard(&mut world, 20);
    assert_all_near(&numbers(&heard(&mut world, 1)), &[0.0, -1.0, 70.0, 200.0, 2.0 * 980.0 / 60.0], 0.5);
    heard(&mut world, 300);
    assert_eq!(numbers(&heard(&mut world, 1)).len(), 5, "a sleeper still touches");
}

#[test]
fn a_first_impact_is_never_without_an_impulse_and_a_bounce_is_heard_once_at_any_time_scale() {
    for (height, scale) in (0..24).flat_map(|height| [0.3, 1.0, 6.0].map(|scale| (f64::from(height) * 11.3, scale))) {
        let mut game = with_floor(&[]);
        let ball = body(&mut game, "Ball", [0.0, -height], "mass:1", "shape:circle radius:8 bounciness:0.9");
        on_start(&mut game, &ball, &format!("set_time_scale scale:{scale}"));
        script(&mut game, Some(&ball), &format!("e = on_collision_enter{}", logs("e", "e.impulse")));
        let impulses = numbers(&heard(&mut start(game), (80.0 / scale) as u32));
        let expected = 1.9 * (2.0 * 980.0 * (192.0 + height)).sqrt();
        assert!(impulses.len() == 1 && impulses[0] > expected / 2.0, "{height} {scale}: {impulses:?}, not {expected}");
    }
}

#[test]
fn events_come_between_timers_and_updates_and_name_both_colliders() {
    let mut game = with_gravity("");
    let hero = solid(&mut game, "Hero", None, [0.0; 2], "");
    game.object(&collider::TYPE, "Hat", Some(&hero), [0.0, -40.0], &values("isTrigger:true width:8"));
    solid(&mut game, "Left", None, [-60.0, 60.0], "isTrigger:true");
    solid(&mut game, "Right", None, [70.0, 60.0], "isTrigger:true");
    let told = |(label, event)| format!("{label} = {event}{};", logs(label, &format!("{label}.other")));
    let source = [("x", "on_collision_exit"), ("s", "on_collision_stay")].map(told).concat();
    script(&mut game, Some(&hero), &(source + &says(&[("update", "on_update"), ("key", "on_key_held key:A")])));
    script(
        &mut game,
        Some(&hero),
        &format!("e = on_collision_enter{}", logs("e", "e.other e.otherCollider e.collider")),
    );
    each_tick(&mut game, &hero, "move dx:3");
    let mut world = start(game);
    key(&mut world, "A", true);
    assert_eq!(
        [0; 5].map(|_| heard(&mut world, 1)),
        [
            "key Left LeftShape HeroShape update",
            "key Left update",
            "key Left update",
            "key Right RightShape HeroShape update",
            "key Right update"
        ]
    );
}

#[test]
fn a_body_passes_through_a_trigger_and_its_own_colliders_never_meet() {
    let mut game = with_gravity("");
    let zone = solid(&mut game, "Zone", None, [0.0, 200.0], "isTrigger:true");
    let owner = body(&mut game, "Box", [0.0; 2], "", "");
    solid(&mut game, "Part", Some(&owner), [10.0, 0.0], "");
    script(&mut game, Some(&zone), &format!("e = on_collision_enter{}", logs("e", "e.other")));
    listen(&mut game, &owner);
    let mut world = start(game);
    assert_eq!(heard(&mut world, 60), "Box Box enter enter exit exit");
    assert_near(place(&world, "Box")[1], 490.0, 3.0);
}

#[test]
fn switching_off_or_destroying_is_an_exit_and_a_pause_is_silence() {
    let mut game = with_floor(&[]);
    let owner = body(&mut game, "Box", [0.0, 168.0], "", "");
    let zone = solid(&mut game, "Zone", None, [0.0, 150.0], "isTrigger:true");
    listen(&mut game, &owner);
    script(&mut game, Some(&zone), "k = on_key_down key:D; d = destroy; k > d");
    let menu = format!("k = on_key_down key:P; p = pause_game; k > p; {}", says(&[("stay", "on_collision_stay")]));
    let menu = script(&mut game, Some(&owner), &menu);
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "enter enter stay stay");
    set(&mut world, &zone, "enabled:false");
    assert_eq!(heard(&mut world, 1), "stay exit");
    set(&mut world, &zone, "enabled:true");
    tap(&mut world, "D");
    assert_eq!(heard(&mut world, 2), "enter stay stay exit");
    set(&mut world, &menu, "runWhilePaused:true");
    tap(&mut world, "P");
    assert_eq!(heard(&mut world, 9), "stay");
}

#[test]
fn colliders_meet_only_when_each_names_the_others_layer() {
    for (floor, faller, meets) in [
        ("layer:Ground", "", true),
        ("layer:Ground collidesWith:Default", "collidesWith:Ground", true),
        ("layer:Ground collidesWith:Ground", "", false),
        ("layer:Ground", "collidesWith:Default", false),
    ] {
        let mut game = with_floor(&values(floor));
        game.apply(Edit::Set {
            id: None,
            key: "layers".into(),
            value: Some(values(r#"_:["Default","Ground"]"#).remove(0).1),
        });
        let (owner, walker) =
            (body(&mut game, "Box", [0.0; 2], "", faller), solid(&mut game, "Hero", None, [99.0, 0.0], faller));
        each_tick(&mut game, &walker, "move dy:9 collide:true");
        [owner, walker].iter().for_each(|owner| listen(&mut game, owner));
        let mut world = start(game);
        assert_eq!(heard(&mut world, 60), if meets { "enter enter" } else { "" });
        assert_eq!(["Box", "Hero"].map(|name| place(&world, name)[1] < 200.0), [meets; 2]);
    }
}

#[test]
fn colliders_decide_clicks_and_hovering_in_place_of_the_sprite() {
    let mut game = with_gravity("");
    game.object(&camera::TYPE, "Camera", None, [320.0, 180.0], &[]);
    let button = game.object(&sprite::TYPE, "Button", None, [100.0, 100.0], &[]);
    let shape =
        game.object(&collider::TYPE, "Disc", Some(&button), [100.0, 0.0], &values("shape:circle isTrigger:true"));
    let hover = format!("u = on_update; h = is_hovered{};", logs("u", "h.hovered"));
    script(&mut game, Some(&button), &(hover + &says(&[("click", "on_click")])));
    let mut world = start(game);
    let click = |world: &mut World, x, y| {
        world.input(Input::pointer(x, y, 0).unwrap()).unwrap();
        tap(world, "MouseLeft");
        heard(world, 1)
    };
    let heard = [(100.0, 100.0), (222.0, 122.0), (224.0, 124.0)].map(|(x, y)| click(&mut world, x, y));
    assert_eq!(heard, ["false", "click true", "false"]);
    set(&mut world, &shape, "enabled:false");
    assert_eq!(click(&mut world, 100.0, 100.0), "click true");
}
