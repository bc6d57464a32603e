use crate::bench::{Bench, edges};
use pinwheel_model::Code;
use serde_json::{Value as Json, json};

/// `point` is used directly, inside `unit`, in a typed list, in overrides at two levels, and by nodes.
fn army() -> Bench {
    Bench::new(json!([
        { "id": "main", "type": "scene", "objects": [
            { "id": "a", "assetId": "logic", "overrides": { "home": { "x": 3 }, "squad": [{ "at": { "x": 4 } }] } },
            { "id": "car", "assetId": "kit", "instanceEdits": { "inner": { "overrides": { "home": { "x": 5 } } } } },
        ] },
        { "id": "kit", "type": "container", "objects": [{ "id": "inner", "assetId": "logic" }] },
        { "id": "logic", "type": "behavior", "variables": [
            { "name": "home", "kind": "struct", "type": "point", "value": { "x": 2 } },
            { "name": "squad", "kind": "list", "type": "unit", "value": [{}] },
            { "name": "loose", "kind": "struct", "value": { "x": 8 } },
          ], "graph": {
            "nodes": [
                { "id": "vars", "type": "variables", "values": { "picks": ["home"], "split": ["$home"] } },
                { "id": "pack", "type": "pack", "values": { "type": "point", "$x": 6 } },
                { "id": "expand", "type": "expand", "values": { "type": "unit", "split": ["$at"] } },
                { "id": "each", "type": "for_each", "values": { "type": "point", "split": ["item"] } },
                { "id": "sum", "type": "add" },
            ],
            "edges": edges(&["expand.$at.x > sum.b", "sum.result > pack.$x", "vars.$home.x > sum.a"]),
        } },
        { "id": "unit", "type": "struct", "variables": [{ "name": "at", "kind": "struct", "type": "point" }] },
        { "id": "point", "type": "struct", "variables": [
            { "name": "x", "kind": "number", "value": 1 }, { "name": "y", "kind": "number" },
        ] },
    ]))
}

/// In the order of their x.
fn points(bench: &Bench) -> Json {
    let at = |id| bench.variable(id, "squad")[0]["at"].clone();
    let home = |id| bench.variable(id, "home");
    json!([at("logic"), home("logic"), home("a"), at("a"), home("car~inner")])
}

fn each_x(point: impl Fn(i32) -> Json) -> Json {
    (1..=5).map(point).collect()
}

#[test]
fn a_new_field_appears_everywhere_at_its_default() {
    let mut bench = army();
    assert_eq!(points(&bench), each_x(|x| json!({ "x": x, "y": 0 })));
    bench.edit(bench.redeclared("point", |fields| fields.push(json!({ "name": "z", "kind": "text", "value": "up" }))));
    assert_eq!(points(&bench), each_x(|x| json!({ "x": x, "y": 0, "z": "up" })));
    assert_eq!(bench.ports("logic", "pack"), "$x $y $z > struct");
    assert_eq!(bench.ports("logic", "expand"), "struct > $at.x $at.y $at.z");
}

#[test]
fn a_renamed_field_keeps_its_values_and_its_edges() {
    let mut bench = army();
    bench.rename("point", &["x"], "across");
    assert_eq!(points(&bench), each_x(|x| json!({ "across": x, "y": 0 })));
    assert_eq!(
        bench.edges("logic"),
        ["expand.$at.across > sum.b", "sum.result > pack.$across", "vars.$home.across > sum.a"]
    );
    assert_eq!((&bench.values("pack")["$across"], bench.variable("logic", "loose")), (&json!(6), json!({ "x": 8 })));

    bench.rename("unit", &["at"], "place");
    assert_eq!(
        (&*bench.edges("logic")[0], &bench.values("expand")["split"]),
        ("expand.$place.across > sum.b", &json!(["$place"]))
    );
    assert_eq!(bench.variable("a", "squad"), json!([{ "place": { "across": 4, "y": 0 } }]));
}

#[test]
fn a_removed_field_leaves_every_value_and_takes_its_ports_and_edges() {
    let mut bench = army();
    bench.undeclare("point", &["x"]);
    assert_eq!(points(&bench), each_x(|_| json!({ "y": 0 })));
    assert_eq!((bench.edges("logic"), bench.ports("logic", "pack")), (vec![], "$y > struct".into()));
    assert_eq!((bench.values("pack"), bench.overrides("a")), (json!({ "type": "point" }), json!({})));
}

#[test]
fn a_type_cannot_contain_itself() {
    let mut bench = army();
    let fields = [
        json!({ "name": "own", "kind": "struct", "type": "point" }),
        json!({ "name": "through", "kind": "struct", "type": "unit" }),
        json!({ "name": "listed", "kind": "list", "type": "unit" }),
        json!({ "name": "deep", "kind": "struct", "fields": [{ "name": "in", "kind": "struct", "type": "unit" }] }),
    ];
    for field in fields {
        assert_eq!(bench.refusal(bench.redeclared("point", |fields| fields.push(field))), Code::Cycle);
    }
    let contains = |outer: &str, inner: &str| bench.0.struct_contains(&outer.into(), &inner.into());
    assert_eq!([contains("unit", "point"), contains("unit", "unit"), contains("point", "unit")], [true, true, false]);
}

#[test]
fn deleting_a_struct_leaves_every_user_with_its_fields() {
    let mut bench = army();
    let shown = |bench: &Bench| {
        (points(bench), bench.edges("logic"), ["vars", "pack", "expand", "each"].map(|node| bench.ports("logic", node)))
    };
    let before = shown(&bench);
    for doomed in ["point", "unit"] {
        bench.edit(json!({ "op": "remove", "id": doomed }));
        assert_eq!(shown(&bench), before);
    }
    let fields = json!([{ "name": "x", "kind": "number", "value": 2 }, { "name": "y", "kind": "number" }]);
    assert_eq!(bench.declared("logic")[0], json!({ "name": "home", "kind": "struct", "fields": fields }));

    bench.rename("logic", &["home", "x"], "across");
    assert_eq!(
        (bench.variable("a", "home"), &*bench.edges("logic")[2]),
        (json!({ "across": 3, "y": 0 }), "vars.$home.across > sum.a")
    );
    assert_eq!(bench.variable("a", "squad")[0]["at"]["x"], 4, "the copies of a type are no longer one");
    bench.undeclare("logic", &["home", "y"]);
    bench.undeclare("logic", &["home", "across"]);
    assert_eq!([bench.variable("a", "home"), bench.variable("logic", "home")], [json!({}), json!({})]);
}

#[test]
fn only_a_list_of_structs_can_be_typed_wherever_its_items_are() {
    let mut bench = army();
    bench.edit(bench.redeclared("logic", |declared| declared.push(json!({ "name": "bag", "kind": "list" }))));
    let typed = |bench: &Bench| bench.redeclared("logic", |declared| declared[3]["type"] = json!("point"));
    for holder in ["logic", "a", "car~inner"] {
        bench.set(holder, "bag", json!([{ "x": 7 }, 7]));
        assert_eq!(bench.refusal(typed(&bench)), Code::EditRefused, "{holder}");
        bench.set(holder, "bag", json!(null));
    }
    bench.set("a", "bag", json!([{ "x": 7 }]));
    bench.edit(typed(&bench));
    assert_eq!(bench.variable("a", "bag"), json!([{ "x": 7, "y": 0 }]));
    for wrong in [json!([7]), json!([{ "w": 1 }]), json!([{ "x": "far" }])] {
        assert_eq!(
            bench.refusal(json!({ "op": "set", "id": "a", "key": "bag", "value": wrong })),
            Code::ComponentValue
        );
    }
}

#[test]
fn types_that_multiply_are_bounded() {
    let mut bench = army();
    let refusal = (0..20).find_map(|level| {
        let (id, inner) = (format!("level{level}"), if level == 0 { "point".into() } else { format!("level{}", level - 1) });
        let fields = ["a", "b", "c"].map(|name| json!({ "name": name, "kind": "struct", "type": inner }));
        let edit = json!({ "op": "batch", "edits": [
            { "op": "addAsset", "id": id, "type": "struct", "name": id }, { "op": "declare", "id": id, "variables": fields },
        ] });
        bench.0.apply(&pinwheel_model::from_json(edit).unwrap(), &pinwheel_catalog::NODES).err()
    });
    assert_eq!(refusal.map(|error| error.code), Some(Code::Limit));
}
