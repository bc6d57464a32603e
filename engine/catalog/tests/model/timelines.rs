use crate::bench::Bench;
use pinwheel_catalog::load;
use pinwheel_model::{Code, Id};
use serde_json::{Value as Json, json};

/// The scene places Body, which holds a head with a behavior, and a placed Arm with a hand.
fn assets(rows: Json) -> Json {
    let object = |id, asset| json!({ "id": id, "assetId": asset, "position": { "x": 10 } });
    json!([
        { "id": "wave", "name": "Wave", "type": "animation", "properties": { "root": "body" }, "rows": rows },
        { "id": "main", "name": "Main", "type": "scene", "objects": [object("hero", "body")] },
        { "id": "box", "name": "Box", "type": "sprite" },
        { "id": "logic", "name": "Logic", "type": "behavior", "variables": [{ "name": "mood", "kind": "number" }] },
        { "id": "arm", "name": "Arm", "type": "container", "objects": [object("hand", "box")] },
        { "id": "body", "name": "Body", "type": "container", "objects": [
            object("head", "box"), { "id": "brain", "assetId": "logic", "parentId": "head" }, object("left", "arm"),
        ] },
        { "id": "ease", "name": "Ease", "type": "curve" },
    ])
}

fn bench() -> Bench {
    Bench::new(assets(json!([
        { "id": "nod", "object": "head", "property": "x", "keys": [
            { "id": "b", "frame": 0, "value": 1, "ease": "curve", "curve": "ease" }, { "id": "a", "frame": 5, "value": 2 },
        ] },
        { "id": "feel", "object": "brain", "property": "mood", "keys": [{ "id": "c", "frame": 0, "value": 3 }] },
        { "id": "reach", "object": "left~hand", "property": "x", "keys": [{ "id": "d", "frame": 0, "value": 4 }] },
    ])))
}

/// As `object.property: frame=value …`, with a `?` if its aim is missing.
fn row(bench: &Bench, id: &str) -> String {
    let (animation, row) = bench.0.timeline_row(id).unwrap();
    let mark = if bench.0.aim_of(animation, row).is_some() { "" } else { "?" };
    let keys = row.keys_in_order().into_iter().map(|key| format!(" {}={}", key.frame, key.value));
    format!("{}.{}{mark}:{}", row.object.as_deref().unwrap_or_default(), row.property, keys.collect::<String>())
}

#[test]
fn rows_and_keys_are_added_changed_and_removed() {
    let mut bench = bench();
    bench.edit(
        json!({ "op": "addRow", "animation": "wave", "id": "tint", "object": "head", "property": "color", "index": 0 }),
    );
    bench
        .edit(json!({ "op": "addKey", "row": "tint", "id": "red", "frame": 2, "value": "#ff0000", "ease": "backOut" }));
    assert_eq!(row(&bench, "tint"), "head.color: 2=16711680");
    let frame = |id, frame| json!({ "op": "set", "id": id, "key": "frame", "value": frame });
    bench.edit(json!({ "op": "batch", "edits": [frame("a", 0), frame("b", 5)] }));
    bench.set("nod", "relative", json!(true));
    bench.set("nod", "property", json!("mirrorX"));
    assert_eq!(row(&bench, "nod"), "head.mirrorX: 0=true 5=true");
    assert_eq!(bench.0.uses(bench.0.asset("ease").unwrap()).len(), 1);
    for id in ["red", "nod", "wave"] {
        bench.edit(json!({ "op": "remove", "id": id }));
    }
    assert!(["red", "a", "d", "reach"].iter().all(|id| bench.0.place(id).is_none()));
}

#[test]
fn a_key_that_does_not_fit_is_refused() {
    let mut bench = bench();
    let cases = [
        ("frame", json!(0), Code::EditRefused),
        ("frame", json!(1.5), Code::ComponentValue),
        ("frame", json!(-1), Code::ComponentValue),
        ("value", json!("far"), Code::ComponentValue),
        ("value", json!(null), Code::ComponentValue),
        ("ease", json!("wobbly"), Code::ComponentValue),
        ("time", json!(1), Code::ComponentUnknown),
    ];
    for (key, value, code) in cases {
        assert_eq!(bench.refusal(json!({ "op": "set", "id": "a", "key": key, "value": value })), code, "{key}");
    }
    assert_eq!(
        bench.refusal(json!({ "op": "addKey", "row": "a", "id": "e", "frame": 1, "value": 1 })),
        Code::IdUnknown
    );
    assert_eq!(
        bench.refusal(json!({ "op": "addRow", "animation": "box", "id": "e", "property": "x" })),
        Code::EditRefused
    );
}

#[test]
fn rows_keep_their_keys_while_their_aim_is_gone() {
    let mut bench = bench();
    bench.edit(json!({ "op": "remove", "id": "head" }));
    assert_eq!([row(&bench, "nod"), row(&bench, "feel")], ["head.x?: 0=1 5=2", "brain.mood?: 0=3"]);
    bench.set("wave", "root", json!("arm"));
    assert_eq!(row(&bench, "reach"), "left~hand.x?: 0=4");
    bench.set("reach", "object", json!("hand"));
    assert_eq!(row(&bench, "reach"), "hand.x: 0=4");
}

#[test]
fn a_row_follows_its_variable() {
    let mut bench = bench();
    bench.rename("logic", &["mood"], "temper");
    assert_eq!(row(&bench, "feel"), "brain.temper: 0=3");
    bench.edit(bench.redeclared("logic", |variables| variables[0]["kind"] = json!("text")));
    assert_eq!(row(&bench, "feel"), "brain.temper: 0=\"3\"");
    bench.edit(bench.redeclared("logic", |variables| variables[0]["private"] = json!(true)));
    assert_eq!(row(&bench, "feel"), "brain.temper?: 0=\"3\"");
}

#[test]
fn rows_follow_objects_into_and_out_of_containers_and_keep_their_place_in_the_world() {
    let mut bench = bench();
    for (holder, object, asset, placement) in [("body", "head", "skull", "top"), ("arm", "hand", "glove", "end")] {
        let (holder, ids) = (bench.0.asset(holder).unwrap(), [Id::from(object)].into());
        bench.apply(bench.0.create_container(holder, &ids, "New", &asset.into(), &placement.into()).unwrap());
    }
    let rows = |bench: &Bench| ["nod", "feel", "reach"].map(|id| row(bench, id));
    assert_eq!(rows(&bench), ["top~head.x: 0=-9 5=-8", "top~brain.mood: 0=3", "left~end/hand.x: 0=-6"]);
    for placement in ["top", "end"] {
        bench.apply(bench.0.unpack(&placement.into()).unwrap().0);
    }
    assert_eq!(rows(&bench), ["top~head.x: 0=1 5=2", "top~brain.mood: 0=3", "left~end/hand.x: 0=4"]);
}

#[test]
fn loading_repairs_keys_and_says_so() {
    let rows = json!([{ "id": "nod", "object": "head", "property": "x", "keys": [
        { "id": "a", "frame": 1.2, "value": "7", "ease": "wobbly" }, { "id": "b", "frame": 1, "value": 2 }, { "id": "c", "frame": 2 },
    ] }]);
    let loaded = load(json!({ "format": 1, "assets": assets(rows) }).to_string().as_bytes()).unwrap();
    let paths = loaded.repairs.iter().map(|repair| repair.path.as_ref().unwrap().replace("/assets/0/rows/0/keys/", ""));
    assert_eq!(Vec::from_iter(paths), ["0/frame", "0/value", "0/ease", "1", "2"]);
    assert_eq!(row(&Bench(loaded.project), "nod"), "head.x: 1=7");
}

#[test]
fn an_edit_refuses_a_curve_that_loading_repairs() {
    let point = |t: f64, value: f64| json!({ "t": t, "value": value });
    let with_handle = |t: f64, value: f64| json!({ "t": 0, "value": 0, "out": point(t, value) });
    let cases = [
        (json!([point(0.2, 0.0), point(0.9, 2.0)]), json!([point(0.0, 0.0), point(1.0, 2.0)])),
        (
            json!([point(0.0, 0.0), point(1.0, 1.0), point(0.5, 3.0)]),
            json!([point(0.0, 0.0), point(0.5, 3.0), point(1.0, 1.0)]),
        ),
        (json!([with_handle(2.0, 1.0), point(1.0, 1.0)]), json!([with_handle(1.0, 0.5), point(1.0, 1.0)])),
        (json!([with_handle(-1.0, 1.0), point(1.0, 1.0)]), json!([with_handle(0.0, 1.0), point(1.0, 1.0)])),
    ];
    for (given, nearest) in cases {
        let mut bench = bench();
        assert_eq!(
            bench.refusal(json!({ "op": "set", "id": "ease", "key": "points", "value": given })),
            Code::ComponentValue
        );
        bench.set("ease", "points", nearest);
        let document =
            json!({ "format": 1, "assets": [{ "id": "ease", "type": "curve", "properties": { "points": given } }] });
        let loaded = load(document.to_string().as_bytes()).unwrap();
        assert_eq!(loaded.repairs.len(), 1);
        assert_eq!(loaded.project.asset("ease").unwrap().properties, bench.0.asset("ease").unwrap().properties);
    }
}
