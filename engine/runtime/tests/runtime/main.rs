mod determinism;
mod nodes;
mod physics;
mod pointers;

use pinwheel_examples::{Builder, GraphBuilder};
use pinwheel_model::Id;
use pinwheel_model::types::behavior;
use pinwheel_runtime::{Input, World};

fn start(game: Builder) -> World {
    World::new(game.project.into(), None, 0).unwrap()
}

fn step(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step().unwrap());
}

fn key(world: &mut World, name: &str, down: bool) {
    world.input(Input::key(name, down, 0).unwrap()).unwrap();
}

fn number(world: &World, pointer: &str) -> f64 {
    world.get(pointer).unwrap().as_f64().unwrap()
}

fn logged(world: &mut World) -> String {
    world.take_console().into_iter().map(|line| line.text).collect::<Vec<_>>().join(" ")
}

/// Places a behavior written as statements: `name = type key:value …` makes a node, and `a.port > b.port` a wire.
fn script(game: &mut Builder, owner: Option<&Id>, source: &str) {
    let mut graph: GraphBuilder = game.graph(&behavior::TYPE, "Logic");
    let mut nodes = std::collections::BTreeMap::new();
    for statement in source.split(';') {
        match statement.split_whitespace().collect::<Vec<_>>()[..] {
            [name, "=", node_type, ref values @ ..] => {
                let parse = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| text.into());
                let values: Vec<_> = values
                    .iter()
                    .map(|pair| pair.split_once(':').unwrap())
                    .map(|(key, text)| (key, parse(text)))
                    .collect();
                nodes.insert(name, graph.node(node_type, [0.0; 2], &values));
            }
            [from, ">", to] => {
                let ((from, output), (to, input)) =
                    (from.split_once('.').unwrap_or((from, "out")), to.split_once('.').unwrap_or((to, "in")));
                graph.wire(&nodes[from], output, &nodes[to], input);
            }
            _ => panic!("cannot read {statement:?}"),
        }
    }
    let asset = graph.asset;
    game.place(&asset, owner, [0.0; 2]);
}
