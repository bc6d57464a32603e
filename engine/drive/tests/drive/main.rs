mod breakpoints;
mod events;
mod journals;
mod looping;
mod scenarios;
mod schemas;
mod snapshots;
mod time;
mod writes;

use pinwheel_drive::{Config, Runtime};
use pinwheel_examples::Builder;
use pinwheel_model::types::{collider, container, rigidbody, sprite, variables};
use pinwheel_model::{Code, Edit, Id, Result, ValueKind, Variable};
use serde_json::{Value as Json, json};

/// Hero walks with the arrow keys. Space drops a crate on the floor at a random place, and counts it in Game.
fn yard() -> Builder {
    let mut game = Builder::new("Yard");
    game.object(&collider::TYPE, "Floor", None, [0.0, 232.0], &[("width", 5000.into())]);
    let (scene, template) = (game.holder.clone(), game.asset(&container::TYPE, "Crate", &[]));
    game.holder = template;
    let body = game.object(&sprite::TYPE, "Box", None, [0.0; 2], &[]);
    game.object(&rigidbody::TYPE, "Body", Some(&body), [0.0; 2], &[]);
    game.object(&collider::TYPE, "Shape", Some(&body), [0.0; 2], &[]);
    let landing = game.behavior("Landing", "hit = on_collision_enter; say = log message:thud; hit > say");
    game.place(&landing, Some(&body), [0.0; 2]);
    game.holder = scene;
    let shared = game.asset(&variables::TYPE, "Game", &[]);
    let bag = Variable::holding("bag", vec![1.into(), 2.into()]);
    game.apply(Edit::declare(&shared, [Variable::holding("crates", 0), bag, Variable::new("pick", ValueKind::Object)]));
    let hero = game.object(&sprite::TYPE, "Hero", None, [0.0; 2], &[]);
    let walk = game.behavior(
        "Walk",
        "var speed:2; up = on_update; keys = axis_input; m = move; v = variables picks:speed; up > m; keys.x > m.dx;
         v.$speed > m.scale; down = on_key_down; drop = spawn asset:@Crate y:100; x = random max:200; x.result > drop.x;
         g = variables variables:@Game picks:crates sets:crates; a = add b:1; g.$crates > a.a; a.result > g.$crates;
         down > drop; drop > g",
    );
    game.place(&walk, Some(&hero), [0.0; 2]);
    game
}

fn start_with(game: Builder, config: Config) -> Runtime {
    Runtime::new(game.project.into(), config, Vec::new()).unwrap()
}

fn start(seed: u64) -> Runtime {
    start_with(yard(), Config::seeded(seed))
}

/// Answers the hash after each step. The input depends only on the tick.
fn play(run: &mut Runtime, ticks: u64) -> Vec<u64> {
    let step = |_| {
        let tick = run.tick();
        if tick.is_multiple_of(20) {
            run.set_key("Space", tick.is_multiple_of(80)).unwrap();
            run.set_key("Right", tick.is_multiple_of(60)).unwrap();
        }
        run.step(1).unwrap();
        run.hash()
    };
    (0..ticks).map(step).collect()
}

fn hero_x(run: &Runtime) -> f64 {
    run.get("/Hero/position/x").unwrap().as_f64().unwrap()
}

/// The first of its type.
fn node(run: &Runtime, node_type: &str) -> Id {
    let mut nodes = run.world().document().assets().flat_map(|asset| asset.graph.nodes());
    nodes.find(|node| node.spec.id == node_type).unwrap().id.clone()
}

/// The hash that a fresh run reaches from this one's log alone.
fn replayed_hash(run: &Runtime) -> u64 {
    let mut fresh = start(run.seed());
    for logged in pinwheel_runtime::parse_input_log(run.input_log().as_bytes()).unwrap() {
        fresh.step(logged.tick - fresh.tick()).unwrap();
        fresh.input(logged.input).unwrap();
    }
    fresh.step(run.tick() - fresh.tick()).unwrap();
    fresh.hash()
}

/// A refused call says what to do, and leaves the state and the log as they were.
#[track_caller]
fn refused<T: std::fmt::Debug>(
    run: &mut Runtime,
    call: impl FnOnce(&mut Runtime) -> Result<T>,
) -> pinwheel_model::Error {
    let state = |run: &Runtime| (run.hash(), run.input_log(), run.last_tick());
    let (before, error) = (state(run), call(run).unwrap_err());
    assert!(error.hint.is_some(), "{error}");
    assert_eq!(state(run), before, "{error}");
    error
}
