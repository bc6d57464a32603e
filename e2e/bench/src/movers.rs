use crate::{TIMED_TICKS, WARM_UP_TICKS, joined, peers, rounded, time_ticks};
use pinwheel_examples::MOVER_COUNT;
use pinwheel_model::Project;
use pinwheel_runtime::{TICK_SECONDS, World};
use serde_json::{Value as Json, json};
use std::sync::Arc;

pub fn movers() -> Result<Json, String> {
    let (time, tenfold) = (time(MOVER_COUNT, false)?, time(10 * MOVER_COUNT, false)?);
    let own = json!({ "count": MOVER_COUNT, "pinwheel": rounded(time), "tenfold": rounded(tenfold), "tenfoldRatio": rounded(tenfold / time) });
    Ok(joined(own, peers("movers", MOVER_COUNT, time)?))
}

pub fn followers() -> Result<Json, String> {
    Ok(json!({ "count": MOVER_COUNT, "pinwheel": rounded(time(MOVER_COUNT, true)?) }))
}

fn time(count: u32, follow: bool) -> Result<f64, String> {
    let project = Arc::<Project>::new(pinwheel_examples::movers(count, follow).project);
    let start = || World::new(project.clone(), None, 0).expect("the project plays");
    time_ticks(start, |world| world.step().expect("the graph is sound"), check)
}

fn check(world: &World) -> Result<(), String> {
    let state = world.run_state();
    for (i, mover) in (0..).zip(state.objects.iter().filter(|object| object.name.starts_with("Mover"))) {
        let (actual, expected) = ([mover.position.x, mover.position.y], expected(i));
        if actual.iter().zip(expected).any(|(actual, expected)| (actual - expected).abs() > 1e-6) {
            return Err(format!("{} is at {actual:?}, not {expected:?}", mover.name));
        }
    }
    Ok(())
}

/// The same rules in plain arithmetic, with the tolerance of the Compare node.
fn expected(i: u32) -> [f64; 2] {
    let exceeds = |a: f64, b: f64| a - b > 1e-9 * a.abs().max(b.abs());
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
