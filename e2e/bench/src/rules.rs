use crate::{TIMED_TICKS, WARM_UP_TICKS, rounded, time_ticks};
use pinwheel_examples::{ACTOR_COUNT, LANE_ACTORS};
use pinwheel_model::Project;
use pinwheel_model::types::grid;
use pinwheel_runtime::World;
use serde_json::{Value as Json, json};
use std::sync::Arc;

pub fn rules() -> Result<Json, String> {
    let (time, tenfold) = (time(ACTOR_COUNT)?, time(10 * ACTOR_COUNT)?);
    Ok(
        json!({ "count": ACTOR_COUNT, "pinwheel": rounded(time), "tenfold": rounded(tenfold), "tenfoldRatio": rounded(tenfold / time) }),
    )
}

/// Of a turn, which lasts two ticks so that the glides are made too.
fn time(count: u32) -> Result<f64, String> {
    let project = Arc::<Project>::new(pinwheel_examples::marchers(count).project);
    let start = || World::new(project.clone(), None, 0).expect("the project plays");
    time_ticks(start, |world| (0..2).for_each(|_| world.step().expect("the rules settle")), |world| check(world, count))
}

/// Every actor has walked in every turn.
fn check(world: &World, count: u32) -> Result<(), String> {
    let (turns, state) = (WARM_UP_TICKS + TIMED_TICKS, world.run_state());
    let has_walked = |walker: &&pinwheel_model::Object| {
        let column = grid::square_at(walker.position.xy(), 4.0).x - 1 - turns as i32;
        let steps = walker.overrides.get("steps");
        steps.is_some_and(|steps| steps.text() == turns.to_string())
            && column.rem_euclid(2 * LANE_ACTORS as i32) < LANE_ACTORS as i32
    };
    match state.objects.iter().filter(has_walked).count() {
        walked if walked == count as usize => Ok(()),
        walked => Err(format!("{walked} of {count} actors are where {turns} turns should take them")),
    }
}
