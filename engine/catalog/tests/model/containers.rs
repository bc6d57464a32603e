use crate::{shown, value};
use pinwheel_catalog::NODES;
use pinwheel_examples::Builder;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::{container, sprite};
use pinwheel_model::{Code, Edit, Id, NewObject};

/// The scene holds `r` and `s` of Outer, which holds `q` of Inner, which holds the sprites `x` and `y`.
fn nested() -> Builder {
    let mut game = Builder::new("Test");
    let scene = game.holder.to_string();
    for (id, asset_type) in [("Inner", &container::TYPE), ("Outer", &container::TYPE), ("Box", &sprite::TYPE)] {
        game.apply(Edit::add_asset(&id.into(), asset_type, id));
    }
    for (holder, id, asset) in [
        ("Inner", "x", "Box"),
        ("Inner", "y", "Box"),
        ("Outer", "q", "Inner"),
        (&scene, "r", "Outer"),
        (&scene, "s", "Outer"),
    ] {
        game.apply(add(holder, id, asset));
        game.apply(Edit::move_to(&id.into(), dvec2(10.0, 0.0)));
    }
    game
}

fn add(holder: &str, id: &str, asset: &str) -> Edit {
    Edit::AddObject(NewObject::new(&holder.into(), &id.into(), &asset.into()))
}

fn edited_paths(game: &Builder, placement: &str) -> Vec<String> {
    game.project.object(placement).unwrap().instance_edits.keys().cloned().collect()
}

#[test]
fn a_value_falls_back_to_the_nearest_level_and_goes_when_it_equals_that() {
    let mut game = nested();
    let mut set = |id: &str, width: i32| {
        game.apply(Edit::set(&id.into(), "width", width));
        (["x", "r~q/x", "s~q/x"].map(|id| value(&game.project, id, "width").number()), edited_paths(&game, "r").len())
    };
    assert_eq!(set("x", 1), ([1.0, 1.0, 1.0], 0));
    assert_eq!(set("q~x", 2), ([1.0, 2.0, 2.0], 0));
    assert_eq!(set("r~q/x", 1), ([1.0, 1.0, 2.0], 1));
    assert_eq!(set("q~x", 1), ([1.0, 1.0, 1.0], 0));
}

#[test]
fn a_placement_stores_only_the_axes_and_the_name_that_deviate() {
    let mut game = nested();
    game.apply(Edit::move_to(&"r~q/x".into(), dvec2(10.0, 7.0)));
    game.apply(Edit::Rename { id: Some("r~q/x".into()), name: "Mine".into() });
    game.apply(Edit::move_to(&"x".into(), dvec2(1.0, 1.0)));
    let stored = serde_json::json!(game.project.object("r").unwrap().instance_edits);
    assert_eq!(stored, serde_json::json!({ "q/x": { "name": "Mine", "position": { "y": 7 } } }));
    assert_eq!(shown(&game.project, "r~q/x").world.position, dvec2(21.0, 7.0));

    let undo = game.apply(Edit::remove(&"x".into()));
    assert_eq!((edited_paths(&game, "r").len(), game.project.place("r~q/x")), (0, None));
    game.apply(undo);
    assert_eq!(&*shown(&game.project, "r~q/x").name, "Mine");
}

#[test]
fn structure_is_fixed_in_a_placement_and_nothing_goes_inside_itself() {
    let mut game = nested();
    let (content, stored): (Id, Id) = ("r~q/x".into(), "s".into());
    let cases = [
        (Edit::remove(&content), Code::ContainerContent),
        (Edit::reparent(&content, None, None), Code::ContainerContent),
        (Edit::reparent(&stored, Some(&content), None), Code::ContainerContent),
        (add("Inner", "new", "Inner"), Code::Cycle),
        (add("Inner", "new", "Outer"), Code::Cycle),
    ];
    for (edit, code) in cases {
        assert_eq!(game.project.apply(&edit, &NODES).unwrap_err().code, code, "{edit:?}");
    }
}

#[test]
fn unpacking_keeps_ids_deviations_and_places_and_stops_following_the_template() {
    let mut game = nested();
    game.set(&"r".into(), &[("rotation", 90.into())]);
    game.set(&"r~q/x".into(), &[("width", 5.into())]);
    let before = shown(&game.project, "r~q/x").world;
    for placement in ["r", "r~q"] {
        game.apply(game.project.unpack(&placement.into()).unwrap().0);
        assert_eq!((shown(&game.project, "r~q/x").world, value(&game.project, "r~q/x", "width")), (before, 5.into()));
    }
    game.apply(Edit::remove(&"x".into()));
    assert!(!shown(&game.project, "r~q/x").is_container_content);
}

#[test]
fn regrouping_inside_a_template_keeps_the_deviations_of_its_placements() {
    let mut game = nested();
    game.apply(Edit::batch([Edit::set(&"r~q/x".into(), "width", 5), Edit::move_to(&"r~q/x".into(), dvec2(50.0, 0.0))]));
    let inner = game.project.asset("Inner").unwrap();
    game.apply(
        game.project
            .create_container(inner, &["x".into(), "y".into()].into(), "Pair", &"Pair".into(), &"p".into())
            .unwrap(),
    );
    let expect_kept = |game: &Builder| {
        assert_eq!(
            (value(&game.project, "r~q/p/x", "width"), shown(&game.project, "r~q/p/x").world.position.x),
            (5.into(), 70.0)
        );
        assert_eq!(shown(&game.project, "s~q/p/x").world.position.x, 30.0);
    };
    expect_kept(&game);
    game.apply(game.project.unpack(&"p".into()).unwrap().0);
    expect_kept(&game);
}

#[test]
fn containers_that_multiply_past_the_limit_are_refused() {
    let mut game = nested();
    let doubling = (0..30).map(|level| {
        let (id, inner) = (format!("c{level}"), if level == 0 { "Box".into() } else { format!("c{}", level - 1) });
        let edits = [
            Edit::add_asset(&id.as_str().into(), &container::TYPE, &id),
            add(&id, &format!("a{level}"), &inner),
            add(&id, &format!("b{level}"), &inner),
        ];
        game.project.apply(&Edit::batch(edits), &NODES)
    });
    assert_eq!(
        doubling.enumerate().find_map(|(level, applied)| Some((level, applied.err()?.code))),
        Some((18, Code::Limit))
    );
}
