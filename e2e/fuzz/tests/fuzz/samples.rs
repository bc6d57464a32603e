//! The good input that mutations start from.

use pinwheel_catalog::NODES;
use pinwheel_examples::{Builder, GAMES};
use pinwheel_model::types::{self, ASSET_TYPES};
use pinwheel_model::{AssetType, Edit, Id, Project, Value, ValueKind, Variable};
use serde_json::{Value as Json, json};
use std::sync::LazyLock;

const LOGIC: &str = "
    var speed:2 label:hi; tick = on_update; own = variables picks:speed sets:speed; go = move;
    sum = formula formula:speed*cos(angle)+2; own.$speed > sum.$speed; sum.result > own.$speed; tick > own; own > go;
    own.$speed > go.dx; tick.dt > go.dt; press = on_key_down key:Space; say = log message:hi; press > say";

fn place_under(game: &mut Builder, parent: &Id, asset_type: &AssetType) -> Id {
    game.object(asset_type, asset_type.label, Some(parent), [8.0, 0.0], &[])
}

/// Small, and so quick to load and to play, but with one of nearly everything.
pub static MEDLEY: LazyLock<Project> = LazyLock::new(|| {
    let mut game = Builder::new("Medley");
    game.object(&types::camera::TYPE, "Camera", None, [0.0; 2], &[]);
    let [hero, floor] =
        [("Hero", 0.0), ("Floor", 30.0)].map(|(name, y)| game.object(&types::sprite::TYPE, name, None, [0.0, y], &[]));
    for part in [&types::collider::TYPE, &types::rigidbody::TYPE, &types::joint::TYPE, &types::text::TYPE] {
        place_under(&mut game, &hero, part);
    }
    game.object(&types::collider::TYPE, "Ground", Some(&floor), [0.0; 2], &[]);
    let (logic, script) =
        (game.behavior("Logic", LOGIC), game.script("Counter", "n:0", "function update(entity, dt) self.n += 1 end"));
    [logic, script].iter().for_each(|asset| drop(game.place(asset, Some(&hero), [0.0; 2])));
    let mood = game.state_machine("Mood", &["Calm", "Cross"], &[["Calm", "poke", "Cross"]]);
    game.set(&mood, &[("scope", "global".into())]);

    let [inner, outer] = ["Inner", "Outer"].map(|name| game.asset(&types::container::TYPE, name, &[]));
    let scene = std::mem::replace(&mut game.holder, inner.clone());
    let part = game.object(&types::sprite::TYPE, "Part", None, [0.0; 2], &[]);
    game.holder = outer.clone();
    let middle = game.place(&inner, None, [0.0; 2]);
    game.holder = scene;
    let placed = game.place(&outer, None, [40.0, 0.0]);
    game.set(&placed.content(&middle.content(&part)), &[("width", 9.into())]);

    let stage = game.object(&types::grid::TYPE, "Field", None, [0.0; 2], &[("interval", 0.into())]);
    let (ant, legend) = (game.asset(&types::character::TYPE, "Ant", &[]), [('A', "Ant")]);
    game.apply(Edit::declare(&ant, [Variable::holding("steps", 2)]));
    game.rules(
        "Ant",
        &legend,
        "loop steps: @\n  random\n    Walk: @. > .@ | do @.steps add 1\n    Lay: @? > @A | if @.x < 9",
    );
    game.populate(&stage, &legend, "A.A");

    let shared = game.asset(&types::variables::TYPE, "Shared", &[]);
    let list = Variable::holding("list", Value::from_iter([1.into(), "two".into()]));
    game.apply(Edit::declare(&shared, [list, Variable::holding("on", true), Variable::new("who", ValueKind::Object)]));
    for asset_type in ASSET_TYPES {
        let missing = game.project.assets_of(asset_type).next().is_none();
        let id = game.ids.fresh();
        let is_added =
            missing && game.project.apply(&Edit::add_asset(&id, asset_type, asset_type.label), &NODES).is_ok();
        if is_added && asset_type.is_placeable() {
            game.place(&id, None, [0.0; 2]);
        }
    }
    game.project
});

/// With every property of its assets, even those that are as their type has them.
fn spelled_out(project: &Project) -> Json {
    let mut json = json!(project);
    for (asset, fields) in project.assets().zip(json["assets"].as_array_mut().unwrap()) {
        for (property, value) in asset.asset_type.schema.0.iter().zip(asset.values()) {
            fields["properties"][property.key] = json!(value);
        }
    }
    json
}

pub struct Sample {
    pub project: Project,
    pub json: Json,
}

/// The medley comes up more often than all the games together, which take far longer.
pub fn any_project(mutator: &mut crate::Mutator) -> &'static Sample {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
        let projects = [MEDLEY.clone()].into_iter().chain(GAMES.iter().map(|game| (game.build)().project));
        projects.map(|project| Sample { json: spelled_out(&project), project }).collect()
    });
    let sample = SAMPLES.get(mutator.below(3 * SAMPLES.len())).unwrap_or(&SAMPLES[0]);
    mutator.tell(sample.project.name());
    sample
}

pub fn medley_id(name: &str) -> Id {
    let objects = MEDLEY.assets().flat_map(|asset| asset.objects.all());
    objects.map(|object| (&object.name, &object.id)).find(|(own, _)| ***own == *name).unwrap().1.clone()
}

/// One of each kind, for the medley.
pub fn inputs() -> Json {
    json!([
        { "key": "Space", "value": 1, "player": 0 },
        { "pointer": { "x": 320, "y": 180 } },
        { "key": "MouseLeft", "value": true },
        { "wheel": 2 },
        { "click": medley_id("Ant") },
        { "date": 1e9 },
        { "evaluate": "self.n = 5", "object": "Counter" },
        { "edit": { "op": "batch", "edits": [Edit::set(&medley_id("Hero"), "width", 20), Edit::remove(&medley_id("Text"))] } },
    ])
}
