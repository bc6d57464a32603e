use crate::bench::{Bench, edges};
use pinwheel_model::{Code, Edit, Value, ValueKind, from_json};
use serde_json::json;

fn walkers() -> Bench {
    Bench::new(json!([
        { "id": "main", "type": "scene", "objects": [
            { "id": "a", "assetId": "walk", "overrides": { "speed": 9 } },
            { "id": "b", "assetId": "walk" },
            { "id": "car", "assetId": "kit", "instanceEdits": { "inner": { "overrides": { "speed": 7 } } } },
        ] },
        { "id": "kit", "type": "container", "objects": [{ "id": "inner", "assetId": "walk" }] },
        { "id": "game", "type": "variables", "variables": [{ "name": "speed", "kind": "number" }] },
        { "id": "walk", "type": "behavior",
          "variables": [{ "name": "speed", "kind": "number", "value": 5 }, { "name": "tint", "kind": "color" }],
          "graph": {
            "nodes": [
                { "id": "own", "type": "variables", "values": { "picks": ["tint", "speed"], "sets": ["speed"] } },
                { "id": "shared", "type": "variables", "values": { "variables": "game", "picks": ["speed"] } },
                { "id": "sum", "type": "add" },
            ],
            "edges": edges(&["own.$speed > sum.a", "shared.$speed > sum.b", "sum.result > own.$speed"]),
        } },
        { "id": "boss", "type": "behavior", "graph": {
            "nodes": [
                { "id": "other", "type": "properties",
                  "values": { "objectType": "behavior", "picks": ["speed"], "sets": ["speed"], "$speed": 3 } },
                { "id": "score", "type": "variables", "values": { "variables": "game", "picks": ["speed"] } },
                { "id": "glide", "type": "tween", "values": { "objectType": "behavior", "property": "speed" } },
                { "id": "most", "type": "max" },
            ],
            "edges": edges(&["other.$speed > most.a", "score.$speed > most.b"]),
        } },
    ]))
}

#[test]
fn a_variable_is_a_property_of_each_placed_object() {
    let mut bench = walkers();
    let speeds = |bench: &Bench| json!(["walk", "a", "b", "car~inner"].map(|id| bench.variable(id, "speed")));
    assert_eq!(speeds(&bench), json!([5, 9, 5, 7]));
    bench.set("walk", "speed", json!(9));
    assert_eq!((speeds(&bench), bench.overrides("a")), (json!([9, 9, 9, 7]), json!({})));
    bench.set("car~inner", "speed", json!(null));
    bench.set("b", "tint", json!("#f00"));
    assert_eq!(
        (speeds(&bench), bench.overrides("b")),
        (json!([9, 9, 9, 9]), json!({ "tint": { "$color": 0xff0000 } }))
    );
}

#[test]
fn a_private_variable_has_no_overrides_and_is_not_offered_to_other_graphs() {
    let mut bench = walkers();
    bench.edit(bench.redeclared("walk", |declared| declared[0]["private"] = json!(true)));
    assert_eq!([bench.overrides("a"), bench.overrides("car~inner")], [json!({}), json!({})]);
    assert_eq!(
        (bench.ports("boss", "other"), bench.ports("walk", "own")),
        ("target >".into(), "in $speed > out $tint $speed".into())
    );
    for id in ["a", "car~inner"] {
        assert_eq!(bench.refusal(json!({ "op": "set", "id": id, "key": "speed", "value": 1 })), Code::ComponentUnknown);
    }
}

#[test]
fn another_kind_converts_the_overrides() {
    let mut bench = walkers();
    bench.edit(bench.redeclared("walk", |declared| declared[0] = json!({ "name": "speed", "kind": "text" })));
    assert_eq!([bench.variable("a", "speed"), bench.variable("car~inner", "speed")], ["9", "7"]);
}

#[test]
fn a_new_name_reaches_overrides_picks_ports_and_edges_in_every_graph() {
    let mut bench = walkers();
    bench.rename("walk", &["speed"], " top speed ");
    assert_eq!(
        [bench.overrides("a"), bench.overrides("car~inner")],
        [json!({ "top speed": 9 }), json!({ "top speed": 7 })]
    );
    assert_eq!(bench.ports("walk", "own"), "in $top speed > out $tint $top speed");
    assert_eq!(bench.edges("walk"), ["own.$top speed > sum.a", "shared.$speed > sum.b", "sum.result > own.$top speed"]);
    assert_eq!(bench.edges("boss"), ["other.$top speed > most.a", "score.$speed > most.b"]);
    assert_eq!(
        (&bench.values("other")["$top speed"], &bench.values("glide")["property"]),
        (&json!(3), &json!("top speed"))
    );

    bench.rename("game", &["speed"], "pace");
    assert_eq!([&bench.edges("walk")[1], &bench.edges("boss")[1]], ["shared.$pace > sum.b", "score.$pace > most.b"]);
}

#[test]
fn a_properties_node_keeps_a_name_that_another_behavior_still_declares() {
    let mut bench = walkers();
    bench.edit(json!({ "op": "declare", "id": "boss", "variables": [{ "name": "speed", "kind": "number" }] }));
    bench.rename("walk", &["speed"], "pace");
    assert_eq!(
        (&*bench.edges("boss")[0], &bench.values("glide")["property"]),
        ("other.$speed > most.a", &json!("speed"))
    );
}

#[test]
fn a_removed_variable_takes_its_overrides_and_leaves_its_edges_until_it_is_back() {
    let mut bench = walkers();
    let wired = bench.edges("walk");
    bench.undeclare("walk", &["speed"]);
    assert_eq!([bench.overrides("a"), bench.overrides("car~inner")], [json!({}), json!({})]);
    assert_eq!((bench.ports("walk", "own"), bench.edges("walk")), ("> $tint".into(), wired));
    bench.edit(bench.redeclared("walk", |declared| declared.push(json!({ "name": "speed", "kind": "number" }))));
    assert_eq!(bench.ports("walk", "own"), "in $speed > out $tint $speed");
}

#[test]
fn a_copy_made_before_its_variable_was_renamed_can_still_be_pasted() {
    let mut bench = walkers();
    let copied = bench.0.copy_objects(bench.0.asset("main").unwrap(), &["a".into()].into());
    bench.rename("walk", &["speed"], "pace");
    let ids = &mut pinwheel_model::IdSource::new(1);
    let (paste, copies) = bench.0.paste_objects(&"main".into(), &copied, Default::default(), ids).unwrap();
    bench.apply(paste);
    assert_eq!(bench.variable(&copies[0], "pace"), 5);
}

#[test]
fn a_declared_port_is_renamed_and_removed_in_every_caller() {
    let caller = |id: &str| {
        let (call, abs) = (format!("{id}-call"), format!("{id}-abs"));
        json!({ "id": id, "type": "behavior", "graph": {
            "nodes": [{ "id": call, "type": "run_behavior", "values": { "behavior": "callee", "$n": 4 } }, { "id": abs, "type": "abs" }],
            "edges": edges(&[&format!("{call}.$n > {abs}.value")]),
        } })
    };
    let n = json!([{ "name": "n", "kind": "number" }]);
    let mut bench = Bench::new(json!([caller("one"), caller("two"), { "id": "callee", "type": "behavior", "graph": {
        "nodes": [{ "id": "start", "type": "start", "variables": n }, { "id": "end", "type": "end", "variables": n }],
        "edges": edges(&["start.$n > end.$n"]),
    } }]));
    bench.edit(json!({ "op": "addNode", "graph": "callee", "id": "early-end", "type": "end" }));
    bench.edit(json!({ "op": "declare", "id": "early-end", "variables": n }));
    let in_callers = |bench: &Bench, ports: &str, output: &str| {
        for id in ["one", "two"] {
            assert_eq!(bench.ports(id, &format!("{id}-call")), ports);
            assert_eq!(bench.edges(id), [format!("{id}-call.{output} > {id}-abs.value")]);
        }
    };
    bench.rename("start", &["n"], "given");
    in_callers(&bench, "in $given > out $n", "$n");
    assert_eq!(bench.values("one-call"), json!({ "behavior": "callee", "$given": 4 }));
    bench.rename("end", &["n"], "answer");
    in_callers(&bench, "in $given > out $answer", "$answer");
    assert_eq!(bench.edges("callee"), ["start.$given > end.$answer"]);
    bench.undeclare("end", &["answer"]);
    in_callers(&bench, "in $given > out", "$answer");
}

#[test]
fn an_input_and_an_output_of_one_name_are_renamed_apart() {
    let n = json!([{ "name": "n", "kind": "number" }]);
    let mut bench = Bench::new(json!([{ "id": "callee", "type": "behavior", "graph": {
        "nodes": [{ "id": "start", "type": "start", "variables": n }, { "id": "end", "type": "end", "variables": n }],
    } }, { "id": "caller", "type": "behavior", "graph": {
        "nodes": [
            { "id": "one", "type": "run_behavior", "values": { "behavior": "callee", "$n": 4 } },
            { "id": "two", "type": "run_behavior", "values": { "behavior": "callee" } },
        ],
        "edges": edges(&["one.$n > two.$n"]),
    } }]));
    bench.rename("end", &["n"], "answer");
    assert_eq!((bench.edges("caller"), &bench.values("one")["$n"]), (vec!["one.$answer > two.$n".into()], &json!(4)));
}

#[test]
fn every_kind_has_a_json_form_of_its_own_and_values_are_equal_by_content() {
    let mixed = json!([1, "a", true, { "$color": 255 }, { "$texture": "t" }, { "$object": "" }, [[{ "deep": [2] }]]]);
    let value: Value = from_json(mixed.clone()).unwrap();
    assert_eq!((json!(value), &value), (mixed.clone(), &from_json(mixed).unwrap()));
    for &kind in ValueKind::ALL {
        let read: Value = from_json(json!(kind.empty())).unwrap();
        assert_eq!((read.kind(), kind.accept(&read), ValueKind::find(kind.id())), (Some(kind), Some(read), Some(kind)));
        assert!(value.items().iter().all(|item| kind.coerce(item).kind() == Some(kind)), "{kind:?}");
    }
}

#[test]
fn a_bad_declaration_or_value_is_refused_with_a_code() {
    let declare = |variables| json!({ "op": "declare", "id": "walk", "variables": variables });
    let named = |name: &str| declare(json!([{ "name": name, "kind": "number" }]));
    let holding = |kind: &str, value| declare(json!([{ "name": "v", "kind": kind, "value": value }]));
    let rename = |old: &str, name: &str| json!({ "op": "renameVariable", "id": "walk", "path": [old], "name": name });
    let set = |id: &str, key: &str, value| json!({ "op": "set", "id": id, "key": key, "value": value });
    let inside = |overrides| json!({ "op": "setInstanceEdit", "id": "car", "path": "inner", "edit": { "overrides": overrides } });
    let cases = [
        (named("$v"), Code::ComponentValue),
        (named("a.b"), Code::ComponentValue),
        (named(""), Code::ComponentValue),
        (named("enabled"), Code::EditRefused),
        (
            declare(json!([{ "name": "v", "kind": "struct", "fields": [{ "name": "$f", "kind": "text" }] }])),
            Code::ComponentValue,
        ),
        (holding("struct", json!({ "$f": 1 })), Code::ParamsInvalid),
        (holding("struct", json!({ "$color": 1, "f": 1 })), Code::ParamsInvalid),
        (holding("number", json!("five")), Code::ComponentValue),
        (holding("scene", json!({ "$texture": "t" })), Code::ComponentValue),
        (holding("object", json!({ "$object": "a" })), Code::EditRefused),
        (holding("dragon", json!(1)), Code::ParamsInvalid),
        (json!({ "op": "declare", "id": "main", "variables": [] }), Code::EditRefused),
        (rename("speed", "tint"), Code::EditRefused),
        (rename("speed", "tags"), Code::EditRefused),
        (rename("speed", "$speed"), Code::ComponentValue),
        (rename("nothing", "pace"), Code::ComponentUnknown),
        (json!({ "op": "removeVariable", "id": "walk", "path": [] }), Code::ComponentUnknown),
        (set("a", "speed", json!("fast")), Code::ComponentValue),
        (set("walk", "speed", json!([1])), Code::ComponentValue),
        (set("a", "sped", json!(1)), Code::ComponentUnknown),
        (inside(json!({ "speed": "fast" })), Code::ComponentValue),
        (inside(json!({ "sped": 1 })), Code::ComponentUnknown),
    ];
    let mut bench = walkers();
    for (edit, code) in cases {
        assert_eq!(bench.refusal(edit.clone()), code, "{edit}");
    }
}

#[test]
fn an_action_is_renamed_in_the_nodes_that_name_it() {
    let mut bench = Bench::new(json!([{ "id": "logic", "type": "behavior", "graph": { "nodes": [
        { "id": "on", "type": "on_action", "values": { "action": "jump" } },
        { "id": "value", "type": "action_value", "values": { "action": "run" } },
    ] } }]));
    bench.edit(json!({ "op": "set", "key": "actions", "value": [{ "name": "jump", "positive": ["space"] }, { "name": "run" }] }));
    bench.apply(bench.0.rename_action("jump", "hop").unwrap());
    assert_eq!([&bench.values("on")["action"], &bench.values("value")["action"]], ["hop", "run"]);
    assert_eq!(json!(bench.0.actions()[0].to_value()), json!({ "name": "hop", "positive": ["Space"], "negative": [] }));
    let refusal = |old, new| bench.0.rename_action(old, new).map(|_: Edit| ()).unwrap_err().code;
    assert_eq!(
        [refusal("hop", "run"), refusal("hop", " "), refusal("jump", "a")],
        [Code::EditRefused, Code::ComponentValue, Code::ActionUnknown]
    );
}
