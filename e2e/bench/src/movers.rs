use crate::{TIMED_TICKS, Timed, WARM_UP_TICKS, joined, peers, rounded, subject, time_side_by_side, time_ticks};
use pinwheel_drive::{Config, Runtime};
use pinwheel_examples::{Builder, MOVER_COUNT, with_gun, with_still_sprites};
use pinwheel_model::Project;
use pinwheel_runtime::{TICK_SECONDS, World};
use serde_json::{Value as Json, json};
use std::sync::Arc;

pub const TOLERANCE_OF_COMPARE: f64 = 1e-9;
pub const STILL_COUNT: u32 = 100_000;

pub fn movers() -> Result<Json, String> {
    let [once, large] = [MOVER_COUNT, 10 * MOVER_COUNT].map(|count| Arc::new(plain(count).project));
    let [time, rewindable, tenfold] = time_side_by_side(|| [bare(&once), with_history(&once), bare(&large)])?;
    let own = json!({
        "count": MOVER_COUNT,
        "pinwheel": rounded(time),
        "withHistory": rounded(rewindable),
        "tenfold": rounded(tenfold),
        "tenfoldRatio": rounded(tenfold / time),
    });
    Ok(joined(own, peers("movers", MOVER_COUNT, time)?))
}

pub fn followers() -> Result<Json, String> {
    let followers = || pinwheel_examples::movers(MOVER_COUNT, true);
    let mut parted = followers();
    // With another listener between any two, none run together.
    let idle = parted.behavior("Idle", "up = on_update; s = sequence; up > s");
    let scene = parted.project.asset(&parted.holder).expect("it is the scene");
    for mover in scene.objects.children(None).to_vec() {
        parted.place(&idle, Some(&mover), [0.0; 2]);
    }
    let games = [followers(), parted].map(|game| Arc::new(game.project));
    let [time, one_by_one] = time_side_by_side(|| games.each_ref().map(bare))?;
    Ok(json!({ "count": MOVER_COUNT, "pinwheel": rounded(time), "oneByOne": rounded(one_by_one) }))
}

/// What sprites without a behavior add to `movers`.
pub fn still() -> Result<Json, String> {
    let compare = |start: fn(&Arc<Project>) -> Box<dyn Timed>, game: fn() -> Builder| {
        let games = [game(), with_still_sprites(game(), STILL_COUNT)].map(|game| Arc::new(game.project));
        let [without, with] = time_side_by_side(|| games.each_ref().map(start))?;
        Ok::<_, String>(json!({ "without": rounded(without), "with": rounded(with), "ratio": rounded(with / without) }))
    };
    Ok(json!({
        "count": STILL_COUNT,
        "tick": compare(bare, || plain(MOVER_COUNT))?,
        "withHistory": compare(with_history, || plain(MOVER_COUNT))?,
        "spawning": compare(bare, || with_gun(plain(MOVER_COUNT)))?,
    }))
}

pub fn movers_script() -> Result<Json, String> {
    scripted(false)
}

pub fn movers_batch() -> Result<Json, String> {
    scripted(true)
}

fn scripted(as_batch: bool) -> Result<Json, String> {
    let time = time_game(pinwheel_examples::scripted_movers(MOVER_COUNT, as_batch).project, 0.0)?;
    Ok(joined(json!({ "count": MOVER_COUNT, "pinwheel": rounded(time) }), peers("movers", MOVER_COUNT, time)?))
}

pub fn plain(count: u32) -> Builder {
    pinwheel_examples::movers(count, false)
}

fn bare(project: &Arc<Project>) -> Box<dyn Timed> {
    let world = World::new(project.clone(), None, 0).expect("the project plays");
    subject(world, |world| world.step().expect("the logic is sound"), |world| check(world, TOLERANCE_OF_COMPARE))
}

/// With the keyframes that rewinding needs.
fn with_history(project: &Arc<Project>) -> Box<dyn Timed> {
    subject(start_run(project), step_run, |run| check(run.world(), TOLERANCE_OF_COMPARE))
}

pub fn start_run(project: &Arc<Project>) -> Runtime {
    Runtime::new(project.clone(), Config::default(), Vec::new()).expect("the project plays")
}

pub fn step_run(run: &mut Runtime) {
    run.step(1).expect("the logic is sound");
}

fn time_game(project: Project, tolerance: f64) -> Result<f64, String> {
    let project = Arc::new(project);
    let start = || {
        let mut world = World::new(project.clone(), None, 0).expect("the project plays");
        world.use_scripts(&pinwheel_script::Luau).expect("the script loads");
        world
    };
    time_ticks(start, |world| world.step().expect("the logic is sound"), |world| check(world, tolerance))
}

fn check(world: &World, tolerance: f64) -> Result<(), String> {
    let state = world.run_state();
    let movers = Vec::from_iter(state.objects.iter().filter(|object| object.name.starts_with("Mover")));
    if movers.len() < MOVER_COUNT as usize {
        return Err(format!("there are only {} movers", movers.len()));
    }
    for (i, mover) in (0..).zip(movers) {
        let (actual, expected) = ([mover.position.x, mover.position.y], expected(i, tolerance));
        if actual.iter().zip(expected).any(|(actual, expected)| (actual - expected).abs() > 1e-6) {
            return Err(format!("{} is at {actual:?}, not {expected:?}", mover.name));
        }
    }
    Ok(())
}

/// The same rules in plain arithmetic.
pub fn expected(i: u32, tolerance: f64) -> [f64; 2] {
    let exceeds = |a: f64, b: f64| a - b > tolerance * a.abs().max(b.abs());
    let (mut x, mut y, mut vx, mut vy) = (f64::from(i % 640), f64::from(i % 180), f64::from(50 + i % 200), 0.0);
    for _ in 0..WARM_UP_TICKS + TIMED_TICKS {
        vy += 980.0 * TICK_SECONDS;
        (x, y) = (x + vx * TICK_SECONDS, y + vy * TICK_SECONDS);
        vx = if exceeds(0.0, x) {
            vx.abs()
        } else if exceeds(x, 640.0) {
            -vx.abs()
        } else {
            vx
        };
        vy = if exceeds(y, 360.0) { -vy.abs() } else { vy };
    }
    [x, y]
}
