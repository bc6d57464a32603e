mod calls;
mod functions;
mod lifecycle;
mod limits;
mod state;
mod tiers;

use pinwheel_examples::Builder;
use pinwheel_model::types::sprite;
use pinwheel_model::{Code, Edit, Error, Id, Project};
use pinwheel_runtime::{Input, World};
use pinwheel_script::Luau;
use serde_json::json;
use std::sync::Arc;

fn try_start(project: impl Into<Arc<Project>>) -> Result<World, Error> {
    let mut world = World::new(project.into(), None, 0)?;
    world.use_scripts(&Luau).map(|()| world)
}

fn start(game: Builder) -> World {
    try_start(game.project).unwrap()
}

/// A sprite called Hero, under which a script called Logic is placed.
fn hero_with(declared: &str, source: &str) -> Builder {
    let mut game = Builder::new("Test");
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[]);
    game.script("Logic", declared, source);
    game.attach("Logic", Some(&hero), "");
    game
}

fn key(world: &mut World, name: &str, down: bool) {
    world.input(Input::key(name, down.into(), 0).unwrap()).unwrap();
}

/// What the next ticks print, with the code in front of a warning.
fn heard(world: &mut World, ticks: u32) -> String {
    (0..ticks).for_each(|_| world.step().unwrap());
    let lines = world.take_console().into_iter();
    let spell = |line: pinwheel_runtime::ConsoleLine| {
        line.code.map_or(String::new(), |code| format!("{} ", code.as_str())) + &line.text
    };
    Vec::from_iter(lines.map(spell)).join(" | ")
}

fn prints(source: &str, ticks: u32) -> String {
    heard(&mut start(hero_with("", source)), ticks)
}

fn rewrite(world: &mut World, script: &str, source: &str) {
    let id = world.document().assets().find(|asset| *asset.name == *script).unwrap().id.clone();
    world.edit(None, Edit::SetSource { id, source: source.into() }).unwrap();
}

#[track_caller]
fn assert_starts(text: &str, start: &str) {
    assert!(text.starts_with(start), "{text:?} does not start with {start:?}");
}
