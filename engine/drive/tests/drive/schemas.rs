use crate::*;

fn validator(format: &str) -> impl Fn(&Json) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", pinwheel_drive::schema(format).unwrap()).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |json| schemas.validate(json, index).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_project_schema_takes_what_pinwheel_writes_and_refuses_what_loading_would_repair() {
    let check = validator("project");
    for game in pinwheel_examples::GAMES {
        check(&json!((game.build)().project)).unwrap_or_else(|error| panic!("{}: {error}", game.id));
    }
    check(&serde_json::from_str(include_str!("../../../catalog/tests/model/format-1.json")).unwrap()).unwrap();
    let assets = [
        json!({ "id": "a", "type": "spirte" }),
        json!({ "id": "a", "type": "sprite", "properties": { "width": -1 } }),
        json!({ "id": "a", "type": "camera", "properties": { "girth": 1 } }),
        json!({ "id": "a", "type": "behavior", "graph": { "nodes": [{ "id": "n", "type": "output" }] } }),
    ];
    for asset in assets {
        let document = json!({ "format": 1, "assets": [asset] });
        assert!(check(&document).is_err(), "{document}");
        assert!(
            pinwheel_catalog::load(document.to_string().as_bytes()).map_or(true, |loaded| !loaded.repairs.is_empty())
        );
    }
}

#[test]
fn the_scenario_and_log_schemas_agree_with_their_readers() {
    let (scenario, line) = (validator("scenario"), validator("input-log"));
    scenario(&scenarios::every_step()).unwrap();
    for step in scenarios::bad_steps() {
        assert!(scenario(&json!({ "steps": [step] })).is_err(), "{step}");
    }
    let mut run = start(0);
    play(&mut run, 30);
    run.spawn("Crate", json!({ "position": { "x": 1 } })).unwrap();
    scenario(&serde_json::from_str(&run.to_scenario().unwrap()).unwrap()).unwrap();
    run.input_log().lines().for_each(|text| line(&serde_json::from_str(text).unwrap()).unwrap());
    for bad in [json!({ "key": "A", "value": 1 }), json!({ "tick": 0 }), json!({ "tick": 0, "key": "A", "value": "1" })]
    {
        assert!(line(&bad).is_err() && pinwheel_runtime::parse_input_log(bad.to_string().as_bytes()).is_err(), "{bad}");
    }
}
