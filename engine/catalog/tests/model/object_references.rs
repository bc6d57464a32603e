use crate::bench::Bench;
use pinwheel_model::{Code, IdSource};
use serde_json::{Value as Json, json};

fn aim(id: &str, at: &str) -> Json {
    json!({ "id": id, "assetId": "aim", "overrides": { "at": { "$object": at } } })
}

/// The scene places `d` twice, and `d` places `c`, which holds `x`. Something aims at `x` from every level.
fn nest() -> Bench {
    let listed =
        json!({ "id": "lister", "assetId": "aim", "overrides": { "all": [{ "in": { "$object": "r~q/x" } }] } });
    Bench::new(json!([
        { "id": "main", "type": "scene", "objects": [
            { "id": "r", "assetId": "d" },
            { "id": "s", "assetId": "d", "instanceEdits": { "q/in-c": { "overrides": { "at": { "$object": "r~q/x" } } } } },
            aim("outside", "r~q/x"),
            listed,
        ] },
        { "id": "other", "type": "scene", "objects": [{ "id": "t", "assetId": "d" }, aim("far", "t~q/x")] },
        { "id": "d", "type": "container", "objects": [{ "id": "q", "assetId": "c" }, aim("in-d", "q~x")] },
        { "id": "c", "type": "container", "objects": [{ "id": "x", "assetId": "box" }, aim("in-c", "x")] },
        { "id": "box", "type": "sprite" },
        { "id": "aim", "type": "behavior", "variables": [{ "name": "at", "kind": "object" }, { "name": "all", "kind": "list" }] },
    ]))
}

const AIMERS: [&str; 8] = ["in-c", "in-d", "q~in-c", "r~in-d", "r~q/in-c", "s~q/in-c", "outside", "far"];

#[track_caller]
fn target(bench: &Bench, id: &str) -> String {
    bench.variable(id, "at")["$object"].as_str().unwrap().into()
}

#[test]
fn a_reference_is_resolved_from_the_place_it_sits_in() {
    let mut bench = nest();
    assert_eq!(AIMERS.map(|id| target(&bench, id)), ["x", "q~x", "q~x", "r~q/x", "r~q/x", "r~q/x", "r~q/x", "t~q/x"]);
    bench.set("s~q/in-c", "at", json!({ "$object": "s~q/x" }));
    assert!(bench.0.object("s").unwrap().instance_edits.is_empty(), "that is what its template gives it");
    bench.set("q~in-c", "at", json!({ "$object": "in-d" }));
    assert_eq!(target(&bench, "r~q/in-c"), "r~in-d");
}

#[test]
fn a_reference_names_only_an_object_of_its_own_holder() {
    let mut bench = nest();
    for (id, at) in [("outside", "far"), ("outside", "x"), ("in-d", "outside"), ("outside", "box"), ("r~in-d", "gone")]
    {
        let edit = json!({ "op": "set", "id": id, "key": "at", "value": { "$object": at } });
        assert_eq!(bench.refusal(edit), Code::IdUnknown, "{id} at {at}");
    }
    let on_asset = json!({ "op": "set", "id": "aim", "key": "at", "value": { "$object": "outside" } });
    assert_eq!(bench.refusal(on_asset), Code::EditRefused);
}

#[test]
fn removing_an_object_or_its_asset_empties_every_reference_to_it() {
    for doomed in ["x", "box"] {
        let mut bench = nest();
        bench.edit(json!({ "op": "remove", "id": doomed }));
        assert_eq!(AIMERS.map(|id| target(&bench, id)), [""; 8]);
        assert_eq!(bench.variable("lister", "all"), json!([{ "in": { "$object": "" } }]));
    }
}

#[test]
fn removing_a_placement_empties_references_to_its_content_only() {
    let mut bench = nest();
    bench.edit(json!({ "op": "remove", "id": "r" }));
    assert_eq!(["outside", "s~q/in-c", "s~in-d", "far"].map(|id| target(&bench, id)), ["", "", "s~q/x", "t~q/x"]);
}

#[test]
fn a_parent_and_child_that_variables_name_come_back_whole() {
    let mut bench = nest();
    bench.edit(json!({ "op": "reparent", "id": "outside", "parentId": "r" }));
    bench.set("lister", "all", json!([{ "$object": "r" }, { "$object": "outside" }, { "$object": "s" }]));
    bench.edit(json!({ "op": "remove", "id": "r" }));
    assert_eq!(bench.variable("lister", "all"), json!([{ "$object": "" }, { "$object": "" }, { "$object": "s" }]));
}

#[test]
fn references_among_copies_point_at_the_copies() {
    let mut bench = nest();
    let mut paste = |ids: &[&str], into: &str, seed| {
        let copied = bench.0.copy_objects(bench.0.asset("main").unwrap(), &ids.iter().map(|&id| id.into()).collect());
        let (edit, copies) =
            bench.0.paste_objects(&into.into(), &copied, Default::default(), &mut IdSource::new(seed)).unwrap();
        bench.apply(edit);
        (target(&bench, copies.last().unwrap()), copies[0].clone())
    };
    let (aimed, placement) = paste(&["r", "outside"], "main", 1);
    assert_eq!(aimed, format!("{placement}~q/x"));
    assert_eq!([paste(&["outside"], "main", 2).0, paste(&["outside"], "other", 3).0], ["r~q/x", ""]);
}

#[test]
fn references_follow_objects_into_a_new_container_and_out_of_it() {
    let group = |bench: &mut Bench, holder: &str, id: &str, asset: &str, placement: &str| {
        let holder = bench.0.asset(holder).unwrap();
        bench.apply(
            bench.0.create_container(holder, &[id.into()].into(), "New", &asset.into(), &placement.into()).unwrap(),
        );
    };
    let mut bench = nest();
    group(&mut bench, "c", "x", "wrap", "w");
    let inside = ["w~x", "q~w/x", "q~w/x", "r~q/w/x", "r~q/w/x", "r~q/w/x", "r~q/w/x", "t~q/w/x"];
    assert_eq!(AIMERS.map(|id| target(&bench, id)), inside);
    bench.apply(bench.0.unpack(&"w".into()).unwrap().0);
    assert_eq!(AIMERS.map(|id| target(&bench, id)), inside);

    group(&mut bench, "main", "outside", "lone", "p");
    assert_eq!([target(&bench, "p~outside"), target(&bench, "outside")], ["r~q/w/x", ""]);
}
