mod animations;
mod calls;
mod costs;
mod determinism;
mod frames;
mod input;
mod library;
mod lifecycle;
mod limits;
mod live;
mod nodes;
mod particles;
mod physics;
mod pointers;
mod rules;
mod shared;
mod sound;
mod states;

use pinwheel_examples::Builder;
use pinwheel_model::{Code, Edit, Id, Value, ValueKind, Variable};
use pinwheel_runtime::{Input, World};
use serde_json::json;

fn start(game: Builder) -> World {
    World::new(game.project.into(), None, 0).unwrap()
}

fn step(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step().unwrap());
}

fn key(world: &mut World, name: &str, down: bool) {
    world.input(Input::key(name, down.into(), 0).unwrap()).unwrap();
}

fn number(world: &World, pointer: &str) -> f64 {
    world.get(pointer).unwrap().as_f64().unwrap()
}

fn logged(world: &mut World) -> String {
    world.take_console().into_iter().map(|line| line.text).collect::<Vec<_>>().join(" ")
}

/// What the next ticks log.
fn heard(world: &mut World, ticks: u32) -> String {
    step(world, ticks);
    logged(world)
}

fn tap(world: &mut World, name: &str) {
    [true, false].into_iter().for_each(|down| key(world, name, down));
}

/// Places a new behavior called Logic, and answers the object.
fn script(game: &mut Builder, owner: Option<&Id>, source: &str) -> Id {
    let asset = game.behavior("Logic", source);
    game.place(&asset, owner, [0.0; 2])
}

/// Statements by which each event logs its label.
fn says(events: &[(&str, &str)]) -> String {
    events
        .iter()
        .map(|(name, event)| format!("{name} = {event}; say{name} = log message:{name}; {name} > say{name};"))
        .collect()
}
