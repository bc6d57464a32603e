use crate::{shown, value};
use pinwheel_catalog::load;
use pinwheel_model::Code;
use serde_json::{Value, json};

/// Written by the first release. It must load, whole, for ever.
const FORMAT_1: &str = include_str!("format-1.json");

fn reversed_keys(json: Value) -> Value {
    match json {
        Value::Object(map) => map.into_iter().rev().map(|(key, value)| (key, reversed_keys(value))).collect(),
        Value::Array(items) => items.into_iter().map(reversed_keys).collect(),
        other => other,
    }
}

#[test]
fn a_project_loads_the_same_however_an_editor_saved_it() {
    let utf16: Vec<u8> = format!("\u{feff}{FORMAT_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let reordered = reversed_keys(serde_json::from_str(FORMAT_1).unwrap()).to_string();
    for bytes in
        [FORMAT_1.into(), format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n")).into(), reordered.into(), utf16]
    {
        let loaded = load(&bytes).unwrap();
        assert_eq!(loaded.repairs, []);
        assert_eq!(json!(loaded.project), serde_json::from_str::<Value>(FORMAT_1).unwrap());
    }
}

#[test]
fn loading_repairs_what_it_can_and_says_where() {
    let document = json!({ "format": 1, "extra": 0, "assets": [
        { "id": "scene", "type": "scene", "objects": [
            { "id": "child", "assetId": "box", "parentId": "parent", "overrides": { "width": "12", "color": [], "glow": 1 } },
            { "id": "parent", "assetId": "box", "parentId": "gone", "overrides": { "height": 64 } },
            { "id": "loop", "assetId": "box", "parentId": "loop" },
            { "id": "orphan", "assetId": "gone" },
        ] },
        { "id": "box", "type": "sprite", "properties": { "opacity": 7 } },
    ] });
    let loaded = load(document.to_string().as_bytes()).unwrap();
    let mut paths: Vec<_> =
        loaded.repairs.iter().map(|repair| repair.path.clone().unwrap().replace("/assets/0/objects", "")).collect();
    paths.sort();
    let expected = [
        "/0/overrides/color",
        "/0/overrides/glow",
        "/0/overrides/width",
        "/1/parentId",
        "/2/parentId",
        "/3",
        "/assets/1/properties/opacity",
        "/extra",
    ];
    assert_eq!(paths, expected);
    assert_eq!((value(&loaded.project, "child", "width"), shown(&loaded.project, "child").depth), (12.into(), 1));
    assert!(loaded.project.object("parent").unwrap().overrides.is_empty());
}

#[test]
fn loading_reports_each_variable_and_reference_that_it_changes() {
    let document = json!({ "format": 1, "assets": [
        { "id": "scene", "type": "scene", "objects": [
            { "id": "a", "assetId": "logic", "overrides": { "count": "12", "secret": 1 } },
            { "id": "b", "assetId": "logic", "overrides": { "friend": { "$object": "gone" } } },
        ] },
        { "id": "logic", "type": "behavior", "variables": [
            { "name": "count", "kind": "Number", "value": "3", "type": "point" },
            { "name": "friend", "kind": "object", "value": { "$object": "a" } },
            { "name": "home", "kind": "struct", "type": "point", "value": { "x": 1, "w": 2 }, "fields": [{ "name": "f", "kind": "text" }] },
            { "name": "secret", "kind": "list", "type": "gone", "private": true, "value": [1] },
        ] },
        { "id": "point", "type": "struct", "variables": [{ "name": "x", "kind": "number" }] },
    ] });
    let loaded = load(document.to_string().as_bytes()).unwrap();
    let mut paths: Vec<_> =
        loaded.repairs.iter().map(|repair| &repair.path.as_ref().unwrap()["/assets/".len()..]).collect();
    paths.sort();
    let expected = [
        "0/objects/0/overrides",
        "0/objects/0/overrides/secret",
        "0/objects/1/overrides",
        "1/variables/0/type",
        "1/variables/0/value",
        "1/variables/1/value",
        "1/variables/2/fields",
        "1/variables/2/value",
        "1/variables/3/type",
    ];
    assert_eq!(paths, expected);
    let values = loaded.project.variables_of("logic").unwrap().iter().map(|variable| &variable.value);
    assert_eq!(json!(values.collect::<Vec<_>>()), json!([3, null, { "x": 1 }, [1]]));
    assert_eq!(json!(loaded.project.object("a").unwrap().overrides), json!({ "count": 12 }));
}

#[test]
fn a_whole_number_may_have_a_point_and_a_wrong_one_is_named_in_plain_words() {
    let read = |index: &str| {
        pinwheel_model::parse_json(format!(r#"{{"op": "reparent", "id": "a", "index": {index}}}"#).as_bytes())
    };
    assert_eq!(read("2.0"), Ok(pinwheel_model::Edit::reparent(&"a".into(), None, Some(2))));
    for wrong in ["2.5", "-1", "\"2\""] {
        assert!(read(wrong).unwrap_err().message.contains("expected a whole number"), "{wrong}");
    }
}

#[test]
fn what_cannot_be_read_whole_is_refused() {
    let cases = [
        ("\u{feff}\n", Code::Parse, "is empty"),
        ("{\n  \"format\": 1,\n  \"assets\": [,", Code::Parse, "line 3 column 14"),
        ("{}", Code::SceneSchema, "/format"),
        (r#"{"format": 1}"#, Code::SceneSchema, "/assets"),
        (r#"{"format": 2, "assets": []}"#, Code::SceneVersion, "Update Pinwheel"),
        (r#"{"format": 1, "assets": [{"id": "a", "type": "dragon"}]}"#, Code::TypeUnknown, "/assets/0/type"),
        (
            r#"{"format": 1, "assets": [{"id": "a", "type": "scene"}, {"id": "a", "type": "scene"}]}"#,
            Code::IdTaken,
            "/assets/1",
        ),
    ];
    for (text, code, words) in cases {
        let error = load(text.as_bytes()).unwrap_err();
        assert!(error.code == code && error.to_string().contains(words), "{text}: {error}");
    }
}
