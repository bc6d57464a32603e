use crate::{asset_of, shown, value};
use pinwheel_catalog::NODES;
use pinwheel_examples::Builder;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::{behavior, camera, sprite};
use pinwheel_model::{Code, Edit, Id, parse_json};

#[test]
fn a_value_is_the_override_else_the_assets_else_the_default_and_equal_ones_go() {
    let mut game = Builder::new("Test");
    let object = game.object(&sprite::TYPE, "Box", None, [0.0; 2], &[]);
    let asset = asset_of(&game.project, &object);
    let mut set = |id: &Id, width: i32| {
        game.apply(Edit::set(id, "width", width));
        let project = &game.project;
        (
            value(project, &object, "width"),
            project.asset(&asset).unwrap().properties.len(),
            project.object(&object).unwrap().overrides.len(),
        )
    };
    assert_eq!(set(&asset, 10), (10.into(), 1, 0));
    assert_eq!(set(&object, 64), (64.into(), 1, 1));
    assert_eq!(set(&object, 10), (10.into(), 1, 0));
    assert_eq!(set(&object, 20), (20.into(), 1, 1));
    assert_eq!(set(&asset, 64), (20.into(), 0, 1));
    assert_eq!(set(&asset, 20), (20.into(), 1, 0));
}

#[test]
fn transforms_cascade_but_never_turn_a_camera_and_reparenting_keeps_the_look() {
    let mut game = Builder::new("Test");
    let parent = game.object(
        &sprite::TYPE,
        "Parent",
        None,
        [100.0, 0.0],
        &[("rotation", 90.into()), ("scale", 2.into()), ("mirrorX", true.into())],
    );
    let child = game.object(&sprite::TYPE, "Child", Some(&parent), [10.0, 0.0], &[("rotation", 30.into())]);
    let eye = game.object(&camera::TYPE, "Camera", Some(&parent), [0.0, 10.0], &[]);
    game.apply(Edit::Move { id: parent.clone(), x: None, y: None, z: Some(5.0) });
    let before = shown(&game.project, &child).world;
    assert_eq!(before.position, dvec2(100.0, -20.0));
    assert_eq!(shown(&game.project, &eye).world.point(dvec2(1.0, 0.0)), dvec2(81.0, 0.0));

    game.apply(Edit::reparent(&child, None, None));
    let after = shown(&game.project, &child);
    assert!(after.world.point(dvec2(3.0, 7.0)).abs_diff_eq(before.point(dvec2(3.0, 7.0)), 1e-9));
    assert_eq!((after.position.z, value(&game.project, &child, "rotation")), (5.0, 60.into()));
}

#[test]
fn a_refused_edit_has_a_code_and_changes_nothing() {
    let mut game = Builder::new("Test");
    let parent = game.object(&sprite::TYPE, "Parent", None, [0.0; 2], &[]);
    let child = game.object(&sprite::TYPE, "Child", Some(&parent), [0.0; 2], &[]);
    let mut graph = game.graph(&behavior::TYPE, "Logic");
    let (update, add) = (graph.node("on_update", [0.0; 2], &[]), graph.node("add", [0.0; 2], &[]));
    let (logic, scene) = (graph.asset, game.holder.clone());
    let connect = |output: &str, input: &str| {
        format!(
            r#"{{"op": "connect", "from": {{"node": "{update}", "port": "{output}"}}, "to": {{"node": "{add}", "port": "{input}"}}}}"#
        )
    };
    let cases = [
        (r#"{"op": "remove", "id": "nobody"}"#.into(), Code::IdUnknown),
        (r#"{"op": "explode"}"#.into(), Code::ParamsInvalid),
        (format!(r#"{{"op": "set", "id": "{child}", "key": "width"}}"#), Code::ParamsInvalid),
        (format!(r#"{{"op": "set", "id": "{child}", "key": "widht", "value": 1}}"#), Code::ComponentUnknown),
        (format!(r#"{{"op": "set", "id": "{child}", "key": "width", "value": -1}}"#), Code::ComponentValue),
        (format!(r#"{{"op": "move", "id": "{child}", "x": 1e300}}"#), Code::ComponentValue),
        (format!(r#"{{"op": "rename", "id": "{child}", "name": " "}}"#), Code::ComponentValue),
        (format!(r#"{{"op": "reparent", "id": "{parent}", "parentId": "{child}"}}"#), Code::Cycle),
        (format!(r#"{{"op": "addAsset", "id": "{add}", "type": "sprite", "name": "Twin"}}"#), Code::IdTaken),
        (format!(r#"{{"op": "addAsset", "id": "{child}~x", "type": "sprite", "name": "Shadow"}}"#), Code::IdTaken),
        (r#"{"op": "addAsset", "id": "a b", "type": "sprite", "name": "Spaced"}"#.into(), Code::ParamsInvalid),
        (r#"{"op": "addAsset", "id": "new", "type": "dragon", "name": "Dragon"}"#.into(), Code::TypeUnknown),
        (
            format!(r#"{{"op": "addObject", "holder": "{scene}", "id": "new", "assetId": "{scene}"}}"#),
            Code::EditRefused,
        ),
        (
            format!(r#"{{"op": "addNode", "graph": "{logic}", "id": "new", "type": "texture_color"}}"#),
            Code::TypeUnknown,
        ),
        (connect("out", "a"), Code::PortKind),
        (connect("dt", "c"), Code::PortUnknown),
    ];
    let before = game.project.to_json();
    for (json, code) in cases {
        let batch = format!(r#"{{"op": "batch", "edits": [{{"op": "rename", "name": "Changed"}}, {json}]}}"#);
        let error = parse_json(batch.as_bytes()).and_then(|edit| game.project.apply(&edit, &NODES)).unwrap_err();
        assert_eq!(error.code, code, "{json}: {error}");
        assert_eq!(game.project.to_json(), before);
    }
}

#[test]
fn a_batch_that_goes_to_and_fro_along_the_siblings_leaves_them_as_single_edits_would() {
    let mut game = pinwheel_examples::Builder::new("Test");
    let tile = game.asset(&pinwheel_model::types::sprite::TYPE, "Tile", &[]);
    let ids = Vec::from_iter((0..12).map(|_| game.place(&tile, None, [0.0; 2])));
    let under =
        |child: usize, parent: Option<usize>, index| Edit::reparent(&ids[child], parent.map(|at| &ids[at]), index);
    let mut edits = Vec::from([1, 3, 10, 4].map(|at| Edit::remove(&ids[at])));
    edits.extend([under(0, Some(5), None), under(9, Some(5), Some(0)), under(8, Some(5), Some(1))]);
    edits.extend([under(11, None, Some(1)), under(9, None, Some(99)), under(7, Some(8), None), Edit::remove(&ids[8])]);
    let (before, mut single) = (game.project.to_json(), game.project.clone());
    edits.iter().for_each(|edit| drop(single.apply(edit, &pinwheel_catalog::NODES).unwrap()));

    let refused = Edit::batch(edits.iter().cloned().chain([Edit::remove(&ids[7])]));
    assert!(game.project.apply(&refused, &pinwheel_catalog::NODES).is_err());
    assert_eq!(game.project.to_json(), before);
    let inverse = game.apply(Edit::batch(edits));
    assert_eq!(game.project.start_scene().unwrap().objects.children(None), [2, 11, 5, 6, 9].map(|at| ids[at].clone()));
    assert_eq!(game.project.to_json(), single.to_json());
    game.apply(inverse);
    assert_eq!(game.project.to_json(), before);
}
