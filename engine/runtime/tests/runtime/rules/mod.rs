//! Picture rules, in the notation of `examples/src/rule_notation.rs`.

mod actions;
mod groups;
mod matching;
mod showing;
mod stages;

use crate::*;
use pinwheel_model::types::{camera, character, grid};

const LEGEND: &[(char, &str)] = &[('H', "Hero"), ('O', "Rock"), ('G', "Gem"), ('D', "Door")];
const TURN_TICKS: u32 = 30;

/// A grid called Field that is as large as the map and framed by a camera. Every character has the texts `n` and `m`.
fn field(map: &str) -> Builder {
    let mut game = Builder::new("Test");
    let (columns, rows) = (map.split('/').next().unwrap().len() as f64, map.split('/').count() as f64);
    let size = [("width", (columns * 40.0).into()), ("height", (rows * 40.0).into())];
    game.object(&camera::TYPE, "Camera", None, [columns * 20.0, rows * -20.0], &size);
    for (layer, (_, name)) in (0..4).rev().zip(LEGEND) {
        let asset = game.asset(&character::TYPE, name, &[("layer", layer.into())]);
        game.apply(Edit::declare(&asset, ["n", "m"].map(|name| Variable::holding(name, "0"))));
    }
    let stage =
        game.object(&grid::TYPE, "Field", None, [0.0; 2], &[("columns", columns.into()), ("rows", rows.into())]);
    game.populate(&stage, LEGEND, map);
    game
}

fn ruled(map: &str, rules: &str) -> Builder {
    let mut game = field(map);
    game.rules("Hero", LEGEND, rules);
    game
}

/// The objects of this name, in reading order.
fn placed(game: &Builder, name: &str) -> Vec<Id> {
    let objects = game.project.asset(&game.holder).unwrap().objects.walk();
    objects.filter(|(_, object)| *object.name == *name).map(|(_, object)| object.id.clone()).collect()
}

fn tune(game: &mut Builder, name: &str, values: &[(&str, Value)]) {
    placed(game, name).iter().for_each(|object| game.set(object, values));
}

fn stack(game: &mut Builder, map: &str) -> Vec<Id> {
    game.populate(&placed(game, "Field")[0], LEGEND, map)
}

fn turns(world: &mut World, count: u32) {
    step(world, count * TURN_TICKS);
}

/// Of the grid that is on. Where actors share a square, it shows how many.
fn map_of(world: &World) -> String {
    let listed = world.get("").unwrap();
    let all = Vec::from_iter(
        listed.as_array().unwrap().iter().map(|it| world.get(&format!("/{}", it["handle"].as_str().unwrap())).unwrap()),
    );
    let stage = all.iter().find(|it| it["type"] == "grid" && it["enabled"] == true).unwrap();
    let mark = |x: u64, y: u64| {
        let here = all.iter().filter(|it| it["parent"] == stage["handle"] && it["square"] == json!({ "x": x, "y": y }));
        match Vec::from_iter(here)[..] {
            [] => '.',
            [only] => LEGEND.iter().find(|(_, name)| only["name"] == *name).unwrap().0,
            ref several => char::from_digit(several.len() as u32, 10).unwrap(),
        }
    };
    let row = |y| String::from_iter((1..=stage["columns"].as_u64().unwrap()).map(|x| mark(x, y)));
    Vec::from_iter((1..=stage["rows"].as_u64().unwrap()).rev().map(row)).join("/")
}

/// Plays a turn for each map. The world is restored from its snapshot in between, and must hash as one that was not.
#[track_caller]
fn check(game: Builder, maps: &[&str]) -> World {
    let project = std::sync::Arc::new(game.project);
    let [mut world, mut unbroken] = [(); 2].map(|()| World::new(project.clone(), None, 0).unwrap());
    for map in maps {
        [&mut world, &mut unbroken].into_iter().for_each(|world| turns(world, 1));
        assert_eq!((&*map_of(&world), world.hash()), (*map, unbroken.hash()));
        world = World::restore(project.clone(), &world.snapshot().unwrap()).unwrap();
    }
    unbroken
}

fn text(world: &World, pointer: &str) -> String {
    world.get(pointer).unwrap().as_str().unwrap().into()
}

/// What Hero's `n` is after one turn.
fn n_after(game: Builder) -> String {
    let mut world = start(game);
    turns(&mut world, 1);
    text(&world, "/Hero/n")
}
