use pinwheel_catalog::NODES;
use pinwheel_examples::Builder;
use pinwheel_model::types::{behavior, collider, container, joint, sprite};
use pinwheel_model::{Code, Edit, Id, ResolvedScene, Value};

fn shown(game: &Builder, id: &Id, key: &str) -> Value {
    let scene = ResolvedScene::new(&game.project, game.project.start_scene().unwrap());
    let object = scene.objects.iter().find(|object| object.id == *id).unwrap();
    object.values[object.asset_type.schema.slot(key)].clone()
}

#[test]
fn renaming_a_layer_reaches_assets_overrides_placements_and_nodes() {
    let mut game = Builder::new("Test");
    let layers = Value::from_iter(["Default", "Foe", "Foe shot"].map(Value::from));
    game.apply(Edit::Set { id: None, key: "layers".into(), value: Some(layers) });
    let plain = game.object(&collider::TYPE, "Plain", None, [0.0; 2], &[("layer", "Foe".into())]);
    game.set(&plain, &[("collidesWith", "Foe shot, Foe".into())]);
    let prefab = game.asset(&container::TYPE, "Prefab", &[]);
    let scene = std::mem::replace(&mut game.holder, prefab.clone());
    let inner = game.object(&collider::TYPE, "Inner", None, [0.0; 2], &[]);
    game.holder = scene;
    let content = game.place(&prefab, None, [0.0; 2]).content(&inner);
    game.set(&content, &[("layer", "Foe".into())]);
    let ray = game.graph(&behavior::TYPE, "Logic").node("raycast", [0.0; 2], &[("layers", "Foe".into())]);

    let before = game.project.to_json();
    let undo = game.apply(game.project.rename_layer(1, "Enemy").unwrap());
    let named = [
        shown(&game, &plain, "layer"),
        shown(&game, &content, "layer"),
        game.project.node(&ray).unwrap().values["layers"].clone(),
    ];
    assert_eq!(named, ["Enemy"; 3].map(Value::from));
    assert_eq!(game.project.layers().mask(shown(&game, &plain, "collidesWith").text()), 0b110);
    game.apply(undo);
    assert_eq!(game.project.to_json(), before);
}

#[test]
fn a_joint_names_an_object_of_its_own_holder_and_follows_it_into_placements() {
    let mut game = Builder::new("Test");
    let outsider = game.object(&sprite::TYPE, "Outsider", None, [0.0; 2], &[]);
    let prefab = game.asset(&container::TYPE, "Cart", &[]);
    let scene = std::mem::replace(&mut game.holder, prefab.clone());
    let chassis = game.object(&sprite::TYPE, "Chassis", None, [0.0; 2], &[]);
    let axle_asset = game.asset(&joint::TYPE, "Axle", &[]);
    let axle = game.place(&axle_asset, None, [0.0; 2]);
    game.set(&axle, &[("connected", Value::object(Some(&chassis)))]);
    game.holder = scene;
    let cart = game.place(&prefab, None, [0.0; 2]);
    assert_eq!(shown(&game, &cart.content(&axle), "connected"), Value::object(Some(&cart.content(&chassis))));

    for (id, code) in [(&axle, Code::IdUnknown), (&axle_asset, Code::EditRefused)] {
        let edit = Edit::set(id, "connected", Value::object(Some(&outsider)));
        assert_eq!(game.project.apply(&edit, &NODES).unwrap_err().code, code);
    }
    let json = game.project.to_json();
    assert_eq!(pinwheel_catalog::load(json.as_bytes()).unwrap().project.to_json(), json);
}

#[test]
fn points_that_are_not_points_are_refused() {
    let mut game = Builder::new("Test");
    let shape = game.asset(&collider::TYPE, "Shape", &[]);
    let too_many = serde_json::to_string(&vec![serde_json::json!({"x": 0, "y": 0}); 257]).unwrap();
    for points in ["3", "[[0, 0]]", r#"[{"x": 0}]"#, r#"[{"x": 1e9, "y": 0}]"#, r#"[{"x": "0", "y": 0}]"#, &too_many] {
        let edit = Edit::set(&shape, "points", serde_json::from_str::<Value>(points).unwrap());
        assert_eq!(game.project.apply(&edit, &NODES).unwrap_err().code, Code::ComponentValue, "{points}");
    }
}

#[test]
fn a_joint_stays_connected_when_only_one_side_goes_into_a_new_container() {
    for is_chassis in [true, false] {
        let mut game = Builder::new("Test");
        let [chassis, wheel] = ["Chassis", "Wheel"].map(|name| game.object(&sprite::TYPE, name, None, [0.0; 2], &[]));
        let axle = game.object(&joint::TYPE, "Axle", Some(&wheel), [0.0; 2], &[]);
        game.set(&axle, &[("connected", Value::object(Some(&chassis)))]);
        let (moved, placement) = ([if is_chassis { &chassis } else { &wheel }.clone()].into(), Id::from("placement"));
        let scene = game.project.start_scene().unwrap();
        game.apply(game.project.create_container(scene, &moved, "Part", &"part".into(), &placement).unwrap());
        let (axle, chassis) =
            if is_chassis { (axle, placement.content(&chassis)) } else { (placement.content(&axle), chassis) };
        assert_eq!(shown(&game, &axle, "connected"), Value::object(Some(&chassis)));
    }
}

#[test]
fn renaming_a_layer_reaches_the_inputs_of_a_properties_node() {
    let mut game = Builder::new("Test");
    let keys = Value::from_iter(["layer", "collidesWith"].map(Value::from));
    let settings = [("objectType", "collider".into()), ("picks", keys.clone()), ("sets", keys)];
    let node = game.graph(&behavior::TYPE, "Logic").node("properties", [0.0; 2], &settings);
    game.set(&node, &[("$layer", "Default".into()), ("$collidesWith", "Default".into())]);
    game.apply(game.project.rename_layer(0, "World").unwrap());
    let values = &game.project.node(&node).unwrap().values;
    assert_eq!([values["$layer"].text(), values["$collidesWith"].text()], ["World"; 2]);
}
