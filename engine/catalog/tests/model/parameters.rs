//! The properties that shader and particle graphs give their wearers.

use crate::random_edits::Dice;
use crate::{asset_of, shown};
use pinwheel_catalog::{NODES, load};
use pinwheel_examples::Builder;
use pinwheel_model::types::{container, particles, shader, sprite};
use pinwheel_model::{Code, Edit, Id, Project, ResolvedScene, Value};
use serde_json::json;

struct Scene {
    game: Builder,
    shader: Id,
    /// The node that declares `flash`.
    node: Id,
    hero: Id,
    /// A sprite inside a placed container.
    content: Id,
}

fn scene() -> Scene {
    let mut game = Builder::new("Test");
    let mut graph = game.graph(&shader::TYPE, "Flash");
    let node = graph.write("o = output; p = property name:flash default:0.25; c = color_property")["p"].clone();
    let shader = graph.asset;
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[("shader", (&shader).into())]);
    let crowd = game.asset(&container::TYPE, "Crowd", &[]);
    let placement = game.place(&crowd, None, [0.0; 2]);
    let main = std::mem::replace(&mut game.holder, crowd);
    let content = placement.content(&game.place(&asset_of(&game.project, &hero), None, [0.0; 2]));
    game.holder = main;
    Scene { game, shader, node, hero, content }
}

fn parameter(project: &Project, id: &str, name: &str) -> Option<Value> {
    let object = shown(project, id);
    let parameters = project.parameters(project.asset(&object.asset_id)?, &object.values);
    Some(parameters.iter().find(|it| *it.name == *name)?.value(object.asset_type, &object.values))
}

#[test]
fn a_parameter_resolves_like_any_property_and_is_stored_only_where_it_differs() {
    let Scene { mut game, node, hero, content, .. } = scene();
    let asset = asset_of(&game.project, &hero);
    let both = |game: &Builder| [&hero, &content].map(|id| parameter(&game.project, id, "flash").unwrap().number());
    assert_eq!(both(&game), [0.25, 0.25]);
    game.set(&asset, &[("flash", 0.5.into())]);
    game.set(&content, &[("flash", 1.into()), ("tint", "#f00".into())]);
    game.set(&hero, &[("flash", 0.5.into())]);
    assert_eq!((both(&game), game.project.object(&hero).unwrap().overrides.len()), ([0.5, 1.0], 0));
    assert_eq!(json!(game.project.object(&content).unwrap().overrides), json!({"flash": 1, "tint": 0xff0000}));

    game.set(&node, &[("default", 0.5.into()), ("max", 0.75.into())]);
    assert_eq!(both(&game), [0.5, 0.75]);
    assert!(!game.project.asset(&asset).unwrap().properties.contains_key("flash"));
}

#[test]
fn a_wrong_name_or_value_is_refused_with_the_place_of_its_edit() {
    let Scene { mut game, hero, content, .. } = scene();
    for id in [asset_of(&game.project, &hero), hero, content] {
        for (key, value, code) in [("flash", 2, Code::ComponentValue), ("flush", 1, Code::ComponentUnknown)] {
            let edit = Edit::batch([Edit::set(&id, "width", 1), Edit::set(&id, key, value)]);
            let error = game.project.apply(&edit, &NODES).unwrap_err();
            assert_eq!((error.code, error.path.as_deref()), (code, Some("/edits/1")), "{key} of {id}");
        }
    }
}

#[test]
fn a_new_name_carries_values_picks_edges_tweens_and_rows_along() {
    let Scene { mut game, node, hero, content, .. } = scene();
    game.set(&asset_of(&game.project, &hero), &[("flash", 0.5.into())]);
    game.set(&hero, &[("flash", 0.6.into())]);
    game.set(&content, &[("flash", 0.7.into())]);
    let source =
        "p = properties picks:flash sets:flash $flash:1; l = log; p.$flash > l.message; t = tween property:flash";
    game.behavior("Hit", source);
    let pulse = game.animation("Pulse", &asset_of(&game.project, &hero), &[]);
    game.row(&pulse, None, "flash", "linear", [(0, 0.0), (5, 1.0)]);
    let before = game.project.to_json();
    let rename = |project: &Project, name: &str| project.set_parameter_setting(&node, "name", &name.into()).unwrap();
    assert_eq!(game.project.apply(&rename(&game.project, "color"), &NODES).unwrap_err().code, Code::ComponentValue);

    let undo = game.apply(rename(&game.project, "blink"));
    assert_eq!(game.project.to_json(), before.replace("flash", "blink"));
    game.apply(undo);
    assert_eq!(game.project.to_json(), before);
}

#[test]
fn loading_fits_parameters_and_reports_those_that_nothing_declares() {
    let document = json!({ "format": 1, "assets": [
        { "id": "scene", "type": "scene", "objects": [{ "id": "a", "assetId": "box", "overrides": { "flash": 7, "glow": 1 } }] },
        { "id": "box", "type": "sprite", "properties": { "flash": "0.5", "shader": "s" } },
        { "id": "s", "type": "shader", "graph": { "nodes": [{ "id": "p", "type": "property", "values": { "name": "flash" } }] } },
    ] });
    let loaded = load(document.to_string().as_bytes()).unwrap();
    let paths = Vec::from_iter(loaded.repairs.iter().map(|repair| &repair.path.as_ref().unwrap()["/assets/".len()..]));
    assert_eq!(paths, ["1/properties/flash", "0/objects/0/overrides/flash", "0/objects/0/overrides/glow"]);
    assert_eq!(json!(loaded.project.object("a").unwrap().overrides), json!({ "flash": 1 }));
}

#[test]
fn random_edits_around_parameters_undo_exactly_and_save_as_they_are() {
    let mut values_seen = 0;
    for seed in 0..16 {
        let (Scene { mut game, shader, .. }, mut dice) = (scene(), Dice::new(seed));
        let [other, source] = [&shader::TYPE, &particles::TYPE].map(|asset_type| {
            let mut graph = game.graph(asset_type, "Other");
            graph.write("p = property name:flash max:0.5; q = property name:glow");
            graph.asset
        });
        game.place(&source, None, [0.0; 2]);
        let mut project = game.project;
        for step in 0..150 {
            let holders = project.assets().flat_map(|holder| ResolvedScene::new(&project, holder).objects);
            let wearers = project.assets().filter(|asset| asset.asset_type.wears_shaders()).map(|it| it.id.clone());
            let Some(id) = dice.pick(holders.map(|object| object.id).chain(wearers)) else { break };
            let node = dice.pick(project.assets().flat_map(|asset| asset.graph.nodes())).map(|node| node.id.clone());
            let (name, number) = (dice.pick(["flash", "glow"]).unwrap(), dice.pick([0.0, 0.25, 0.5, 1.0]).unwrap());
            let (scene, own) = (project.start_scene().unwrap(), [id.clone()].into());
            let edit = match dice.below(16) {
                0..3 => Some(Edit::set(&id, "shader", dice.pick([&*shader, &other, ""]).unwrap())),
                3 => node.map(|node| Edit::set(&node, dice.pick(["default", "max"]).unwrap(), number)),
                4 => node.and_then(|node| project.set_parameter_setting(&node, "name", &name.into())),
                5 => dice.pick(node.into_iter().chain([shader.clone(), id])).map(|id| Edit::remove(&id)),
                6 => project.create_container(scene, &own, "Group", &dice.1.fresh(), &dice.1.fresh()).ok(),
                7 => project.unpack(&id).ok().map(|(edit, _)| edit),
                8 => project
                    .paste_objects(&scene.id, &project.copy_objects(scene, &own), Default::default(), &mut dice.1)
                    .ok()
                    .map(|(edit, _)| edit),
                _ => Some(Edit::set(&id, name, number)),
            };
            let Some(edit) = edit else { continue };
            let (before, context) = (project.to_json(), format!("seed {seed}, step {step}, {edit:?}"));
            let undo = match project.apply(&edit, &NODES) {
                Ok(undo) => undo,
                Err(error) => {
                    assert!(!matches!(edit, Edit::Batch { .. }) && project.to_json() == before, "{context}: {error}");
                    continue;
                }
            };
            let (after, loaded) = (project.to_json(), load(project.to_json().as_bytes()).unwrap());
            assert_eq!((loaded.repairs, &loaded.project.to_json()), (vec![], &after), "{context}");
            let redo = project.apply(&undo, &NODES).unwrap_or_else(|error| panic!("{context}: {error}"));
            assert_eq!(project.to_json(), before, "{context}");
            if !matches!(edit, Edit::Remove { .. }) {
                project.apply(&redo, &NODES).unwrap_or_else(|error| panic!("{context}: {error}"));
                assert_eq!(project.to_json(), after, "{context}");
            }
            values_seen += after.matches("\"flash\":").count();
        }
    }
    assert!(values_seen > 1500, "{values_seen}");
}
