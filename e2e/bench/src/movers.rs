use crate::{TIMED_TICKS, WARM_UP_TICKS, joined, peers, rounded, time_ticks};
use pinwheel_examples::MOVER_COUNT;
use pinwheel_model::Project;
use pinwheel_runtime::{TICK_SECONDS, World};
use serde_json::{Value as Json, json};
use std::sync::Arc;

const TOLERANCE_OF_COMPARE: f64 = 1e-9;

pub fn movers() -> Result<Json, String> {
    let (time, tenfold) = (time(MOVER_COUNT, false)?, time(10 * MOVER_COUNT, false)?);
    let own = json!({ "count": MOVER_COUNT, "pinwheel": rounded(time), "tenfold": rounded(tenfold), "tenfoldRatio": rounded(tenfold / time) });
    Ok(joined(own, peers("movers", MOVER_COUNT, time)?))
}

pub fn followers() -> Result<Json, String> {
    Ok(json!({ "count": MOVER_COUNT, "pinwheel": rounded(time(MOVER_COUNT, true)?) }))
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

fn time(count: u32, follow: bool) -> Result<f64, String> {
    time_game(pinwheel_examples::movers(count, follow).project, TOLERANCE_OF_COMPARE)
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
    for (i, mover) in (0..).zip(state.objects.iter().filter(|object| object.name.starts_with("Mover"))) {
        let (actual, expected) = ([mover.position.x, mover.position.y], expected(i, tolerance));
        if actual.iter().zip(expected).any(|(actual, expected)| (actual - expected).abs() > 1e-6) {
            return Err(format!("{} is at {actual:?}, not {expected:?}", mover.name));
        }
    }
    Ok(())
}

/// The same rules in plain arithmetic.
fn expected(i: u32, tolerance: f64) -> [f64; 2] {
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
