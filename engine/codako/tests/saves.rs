use base64::Engine;
use pinwheel_codako::{Imported, import, is_save};
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Code, ResolvedScene};
use serde_json::{Value as Json, json};

fn dot() -> String {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap().write_image_data(&[200]).unwrap();
    format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// As the first Codako wrote it: no version, rows from the top, numbers for ids and keys, conditions as a map.
fn old_save() -> Json {
    let me = json!({ "id": 7, "characterId": 1, "position": { "x": 0, "y": 0 }, "appearance": "idle", "transform": "90deg", "variableValues": { "5": 3 } });
    let rule = json!({
        "type": "rule", "id": 20, "name": "Climb\n", "mainActorId": 7, "actors": { "7": me },
        "extent": { "xmin": 0, "xmax": 0, "ymin": -1, "ymax": 0, "ignored": { "0,-1": true } },
        "conditions": { "7": { "transform": { "enabled": true }, "5": { "comparator": ">" }, "6": { "enabled": false } } },
        "actions": [
            { "type": "move", "actorId": 7, "delta": { "x": 0, "y": -1 } },
            { "type": "transform", "actorId": 7, "to": "flip-xy" },
            { "type": "variable", "actorId": 7, "variable": "y", "operation": "add", "value": 2 },
            { "type": "variable", "actorId": 7, "variable": "x", "operation": "set", "value": null },
            { "type": "global", "global": "gone", "operation": "set", "value": 1 },
        ],
    });
    let at = |character, x, y, values| json!({ "characterId": character, "position": { "x": x, "y": y }, "appearance": "idle", "transform": "none", "variableValues": values });
    json!({ "name": "Old", "data": {
        "characters": {
            "1": {
                "name": "Hero", "variables": { "5": { "name": "color", "defaultValue": 4 } },
                "rules": [{ "type": "group-event", "event": "key", "code": 38, "rules": [rule] }, { "type": "spell" }],
                "spritesheet": { "appearances": { "idle": [dot()], "far": ["http://127.0.0.1:9/far.png"], "bad": ["data:image/png;base64,AAAA"] } },
            },
            "2": { "name": "Door", "kind": "door", "variables": [], "rules": [], "spritesheet": {} },
        },
        "world": { "stages": {
            "a": { "name": "Top", "width": 5, "height": 4, "wrapX": false, "scale": 0.5, "background": "tomato", "actors": {
                "7": at(1, 0, 0, json!({ "5": 9 })),
                "8": at(2, 1, 3, json!({ "door-dest-x": 0, "door-dest-y": 1, "door-dest-stage": "b b" })),
                "9": at(3, 1, 1, json!({})),
            } },
            "b b": { "name": "Deep", "width": 5, "height": 10, "background": "url('/sky.png')", "actors": { "7": at(1, 2, 2, json!({})) } },
        } },
    } })
}

fn imported(save: &Json) -> Imported {
    import(save.to_string().as_bytes()).unwrap()
}

/// The square of an actor, and some of its values.
fn actor(Imported { project, .. }: &Imported, id: &str, keys: &[&str]) -> Json {
    let object = project.object(id).unwrap();
    let stage = project.object(object.parent_id.as_ref().unwrap()).unwrap();
    let square = grid::square_at(object.position.xy(), project.object_values(&stage)[grid::SQUARE_SIZE].number());
    json!([square, Vec::from_iter(keys.iter().map(|key| &object.overrides[*key]))])
}

#[test]
fn an_old_save_gets_todays_coordinates_keys_and_conditions() {
    let game = imported(&old_save());
    assert_eq!(actor(&game, "7", &["color 2"]), json!([[1, 4], ["9"]]));
    assert_eq!(actor(&game, "7-2", &[]), json!([[3, 8], []]));
    assert_eq!(
        actor(&game, "8", &["door-dest-x", "door-dest-y", "door-dest-stage"]),
        json!([[2, 1], ["1", "9", "b_b"]])
    );
    let stage = json!(game.project.object("a").unwrap().overrides);
    assert_eq!(stage, json!({ "color": 0xff6347, "columns": 5, "rows": 4, "squareSize": 20, "wrapY": true }));
    let scene = ResolvedScene::new(&game.project, game.project.start_scene().unwrap());
    assert_eq!(
        Vec::from_iter(scene.objects.iter().filter(|it| it.active).map(|it| &*it.name)),
        ["Top", "Camera", "Hero", "Door"]
    );

    let hero = game.project.asset("1").unwrap();
    let (group, me) = (json!(hero.rules[0]), |part: Json| json!({ "actor": ["7", part] }));
    assert_eq!((&group["kind"], &group["rules"][0]["name"]), (&json!({ "key": "ArrowUp" }), &json!("Climb")));
    let pattern = &group["rules"][0]["pattern"];
    assert_eq!(json!([pattern["frame"], pattern["ignored"]]), json!([{ "min": [0, 0], "max": [0, 1] }, [[0, 1]]]));
    assert_eq!(
        pattern["conditions"],
        json!([
            { "left": me("orientation".into()), "test": "=", "right": { "text": "90" } },
            { "left": me(json!({ "variable": "color 2" })), "test": ">", "right": { "text": "3" } },
            { "left": me(json!({ "variable": "6" })), "test": "=", "right": { "text": "0" }, "off": true },
        ])
    );
    let set = |part: &str, operation, text| json!({ "set": { "target": me(part.into()), "operation": operation, "value": { "text": text } } });
    assert_eq!(
        group["rules"][0]["actions"],
        json!([{ "shift": { "actor": "7", "by": [0, 1] } }, set("orientation", "set", "180"), set("y", "add", "-2"), set("x", "set", "0")])
    );
    assert_eq!(
        json!(hero.variables),
        json!([{ "name": "color 2", "kind": "text", "value": "4" }, { "name": "6", "kind": "text", "value": "(unset)" }])
    );
    assert!(character::is_door(game.project.asset("2").unwrap()) && !character::is_door(hero));
}

#[test]
fn what_cannot_be_kept_is_named_and_images_elsewhere_get_a_placeholder() {
    let game = imported(&old_save());
    let told = Vec::from_iter(game.warnings.iter().map(|warning| (warning.code, warning.path.as_deref().unwrap())));
    assert_eq!(
        told,
        [
            (Code::AssetIo, "/data/characters/1/spritesheet/appearances/far"),
            (Code::ImageInvalid, "/data/characters/1/spritesheet/appearances/bad"),
            (Code::RuleInvalid, "/data/characters/1/rules/0/rules/0"),
            (Code::IdUnknown, "/data/characters/1/rules/0/rules/0"),
            (Code::RuleInvalid, "/data/characters/1/rules/1"),
            (Code::IdUnknown, "/data/world/stages/a/actors/9"),
            (Code::AssetIo, "/data/world/stages/b b"),
        ]
    );
    let pictures =
        game.project.asset("1").unwrap().appearances.iter().map(|it| &*game.project.asset(&it.picture).unwrap().name);
    assert_eq!(Vec::from_iter(pictures), ["Hero picture", "Placeholder", "Placeholder"]);
    assert_eq!(
        Vec::from_iter(game.files.iter().map(|(kind, file, _)| (*kind, file.clone()))).len(),
        game.project.files().len()
    );
}

#[test]
fn coordinates_stay_when_the_version_or_the_stages_say_that_they_are_new() {
    let mut versioned = old_save();
    versioned["data"]["version"] = 2.into();
    let mut stamped_wrongly = old_save();
    for stage in stamped_wrongly["data"]["world"]["stages"].as_object_mut().unwrap().values_mut() {
        stage["variableValues"] = json!({ "width": stage["width"].take(), "height": stage["height"].take() });
    }
    for save in [versioned, stamped_wrongly] {
        assert_eq!(actor(&imported(&save), "8", &["door-dest-y"]), json!([[1, 3], ["1"]]));
    }
}

#[test]
fn what_codako_makes_of_odd_values_is_kept_or_named() {
    let mut save = old_save();
    let (hero, wide) = (&mut save["data"]["characters"]["1"], json!({ "width": 2, "height": 1 }));
    hero["spritesheet"]["appearanceInfo"] = json!({ "unpainted": wide });
    hero["rules"][0]["rules"][0]["actions"][2]["value"] = 0.5.into();
    hero["rules"][1] = json!({ "type": "group-flow", "behavior": "loop", "loopCount": { "constant": -1 } });
    let placed = &mut save["data"]["world"]["stages"]["a"]["actors"]["7"];
    (placed["variableValues"]["5"], placed["position"]["x"]) = (Json::Null, 1.4.into());
    let game = imported(&save);
    let hero = game.project.asset("1").unwrap();
    assert_eq!((hero.appearances[3].size(), hero.rules[1].off), ([2, 1], true));
    assert_eq!(actor(&game, "7", &["color 2"]), json!([[2, 4], ["(unset)"]]));
    assert_eq!(game.warnings.iter().filter(|warning| warning.message.contains("on the nearest")).count(), 2);
}

#[test]
fn a_save_is_told_by_its_outline_and_a_broken_one_is_refused() {
    let (save, project) = (old_save(), imported(&old_save()).project.to_json());
    let (draft, nested) = (
        json!({ "name": "Old", "unsavedData": save["data"] }),
        json!({ "name": "Old", "data": save["data"].to_string() }),
    );
    for form in [draft, nested] {
        assert!(is_save(form.to_string().as_bytes()) && imported(&form).project.to_json() == project);
    }
    assert!(is_save(save["data"].to_string().as_bytes()) && !is_save(project.as_bytes()) && !is_save(b"[1,2,3,4"));
    let error = import(br#"{"data": {"characters": {}, "world": 3}}"#).err().unwrap();
    assert_eq!((error.code, error.path.as_deref()), (Code::ImportFailed, Some("/data/world/stages")));
}

/// Each value of a save in turn is replaced by one of the wrong kind.
#[test]
fn no_value_in_a_save_makes_the_import_panic() {
    fn pointers(json: &Json, path: String, found: &mut Vec<String>) {
        let fields = json.as_object().into_iter().flatten().map(|(key, inner)| (key.clone(), inner));
        let items = json.as_array().into_iter().flatten().enumerate().map(|(index, inner)| (index.to_string(), inner));
        fields.chain(items).for_each(|(key, inner)| pointers(inner, format!("{path}/{key}"), found));
        found.push(path);
    }
    let mut all = Vec::new();
    pointers(&old_save(), String::new(), &mut all);
    for (pointer, odd) in
        all.iter().flat_map(|it| [json!(null), json!(-1e300), json!("é"), json!([[]])].map(|odd| (it, odd)))
    {
        let mut save = old_save();
        *save.pointer_mut(pointer).unwrap() = odd;
        let refusal = import(save.to_string().as_bytes()).err();
        assert!(refusal.is_none() || pointer.matches('/').count() <= 3, "{pointer}: {refusal:?}");
    }
}
