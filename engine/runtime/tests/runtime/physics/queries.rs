use super::*;

fn ask(mut game: Builder, owner: Option<&Id>, node: &str, outputs: &str) -> String {
    script(&mut game, owner, &format!("go = on_update; n = {node}{}", logs("go", outputs)));
    heard(&mut start(game), 1)
}

#[test]
fn a_ray_meets_each_shape_where_the_closed_form_says_also_under_a_mirrored_parent() {
    let chord = (32.0f64 * 32.0 - 16.0 * 16.0).sqrt();
    let round = [chord, chord / 32.0, -0.5];
    let capsule = [chord + 18.0, chord / 32.0, -0.5];
    for (shape, [x, normal_x, normal_y]) in
        [("", [32.0, 1.0, 0.0]), ("shape:circle", round), ("shape:capsule width:100", capsule), (ELL, [0.0, 1.0, 0.0])]
    {
        let outputs = "n.distance n.pointX n.pointY n.normalX n.normalY";
        let mut game = with_gravity("");
        solid(&mut game, "It", None, [0.0; 2], shape);
        let found = numbers(&ask(game, None, "raycast x:200 y:-16 dx:-5", outputs));
        assert_all_near(&found, &[200.0 - x, x, -16.0, normal_x, normal_y], 1e-6);

        // A local (x, y) lies at (50 - 2y, 70 - 2x).
        let mut game = with_gravity("");
        let parent = game.object(&sprite::TYPE, "Parent", None, [50.0, 70.0], &values(MIRRORED));
        solid(&mut game, "It", Some(&parent), [0.0; 2], shape);
        let found = numbers(&ask(game, None, "raycast x:82 y:-330 dx:0 dy:1", outputs));
        assert_all_near(&found, &[400.0 - 2.0 * x, 82.0, 70.0 - 2.0 * x, -normal_y, -normal_x], 1e-6);
    }
}

#[test]
fn queries_go_by_their_settings() {
    for (node, outputs, expected) in [
        ("raycast", "n.hit n.object n.collider", "true Near NearShape"),
        ("raycast length:100", "n.hit", "false"),
        ("raycast ignoreOwner:false", "n.object n.distance", "Hero 0"),
        ("raycast hitTriggers:true", "n.object", "Zone"),
        ("raycast layers:Far", "n.object", "Far"),
        (
            "raycast_all hitTriggers:true",
            "n.objects n.distances n.normalsX",
            "[Zone, Near, Far] [68, 168, 268] [-1, -1, -1]",
        ),
        ("circle_cast y:40 radius:10", "n.object n.distance n.pointY", "Near 162 32"),
        ("overlap_point x:100", "n.hit", "false"),
        ("overlap_point x:100 hitTriggers:true", "n.objects", "[Zone]"),
        ("overlap_circle x:250 radius:18", "n.objects", "[Far, Near]"),
        ("overlap_box x:250 width:10 height:40", "n.hit", "false"),
        ("overlap_box x:250 width:10 height:40 rotation:90 layers:Far", "n.objects", "[Far]"),
    ] {
        let mut game = with_gravity("gravityY:0");
        game.apply(Edit::Set {
            id: None,
            key: "layers".into(),
            value: Some(values(r#"_:["Default","Far"]"#).remove(0).1),
        });
        let hero = solid(&mut game, "Hero", None, [0.0; 2], "");
        solid(&mut game, "Zone", None, [100.0, 0.0], "isTrigger:true");
        body(&mut game, "Far", [300.0, 0.0], "", "layer:Far");
        solid(&mut game, "Near", None, [200.0, 0.0], "");
        assert_eq!(ask(game, Some(&hero), node, outputs), expected, "{node}");
    }
}

#[test]
fn queries_see_a_fall_and_a_move_at_once() {
    let mut game = with_floor(&[]);
    let owner = body(&mut game, "Box", [0.0; 2], "", "");
    let source = "k = on_key_down; t = is_touching; m = move dy:-50";
    let ray = "raycast y:-100 dx:0 dy:1 ignoreOwner:false";
    let source = format!(
        "{source}; r = {ray}; s = {ray}{}; ktobject > m{}",
        logs("k", "r.distance t.object"),
        logs("m", "s.distance")
    );
    script(&mut game, Some(&owner), &source);
    let mut world = after(game, 90);
    tap(&mut world, "Space");
    let told = heard(&mut world, 1);
    assert_all_near(&numbers(&told.replace(" Floor", "")), &[236.0, 186.0], 0.5);
    assert!(told.contains("Floor"));
}

#[test]
fn a_body_still_touches_its_floor_in_the_tick_in_which_it_turns_round() {
    for (floor, shape) in
        ["", "oneWay:true"].into_iter().flat_map(|floor| ["", "shape:circle"].map(|shape| (floor, shape)))
    {
        let mut game = with_floor(&values(floor));
        let owner = body(&mut game, "Box", [0.0; 2], "", shape);
        let turn = "k = on_key_down; p = properties objectType:sprite picks:mirrorX sets:mirrorX $mirrorX:true; k > p";
        script(&mut game, Some(&owner), &format!("{turn}; t = is_touching{}", logs("p", "t.object")));
        let mut world = after(game, 90);
        tap(&mut world, "Space");
        assert_eq!(heard(&mut world, 1), "Floor", "{floor} {shape}");
        assert_eq!(world.get("/Box/mirrorX").unwrap(), json!(true));
    }
}

#[test]
fn a_query_follows_a_live_edit_of_the_layers() {
    let layers = |names: [&str; 3]| Edit::Set {
        id: None,
        key: "layers".into(),
        value: Some(Value::from_iter(names.map(Value::from))),
    };
    let mut game = with_gravity("");
    game.apply(layers(["Default", "Near", "Far"]));
    solid(&mut game, "Near", None, [100.0, 0.0], "layer:Near");
    solid(&mut game, "Far", None, [200.0, 0.0], "layer:Far");
    script(&mut game, None, &format!("go = on_update; n = raycast layers:Far{}", logs("go", "n.object")));
    let mut world = start(game);
    assert_eq!(heard(&mut world, 1), "Far");
    world.edit(None, layers(["Default", "Far", "Near"])).unwrap();
    assert_eq!(heard(&mut world, 1), "Far");
}
