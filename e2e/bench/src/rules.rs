use crate::rounded;
use pinwheel_examples::{ACTOR_COUNT, LANE_ACTORS};
use pinwheel_model::types::grid;
use pinwheel_runtime::World;
use serde_json::{Value as Json, json};
use std::time::Instant;

/// The two sizes take their rounds by turns, so that a drift in the machine's speed meets both alike.
const ROUNDS: usize = 15;
/// In a round of either size.
const ACTOR_TURNS: u32 = 100_000;

pub fn rules() -> Result<Json, String> {
    let mut fields = [ACTOR_COUNT, 10 * ACTOR_COUNT].map(Field::new);
    (0..ROUNDS).for_each(|_| fields.iter_mut().for_each(Field::play_round));
    fields.iter().try_for_each(Field::check)?;
    let [time, tenfold] = fields.map(Field::median);
    Ok(
        json!({ "count": ACTOR_COUNT, "pinwheel": rounded(time), "tenfold": rounded(tenfold), "tenfoldRatio": rounded(tenfold / time) }),
    )
}

struct Field {
    world: World,
    count: u32,
    /// Milliseconds for each turn so far.
    times: Vec<f64>,
}

impl Field {
    fn new(count: u32) -> Self {
        let world = World::new(pinwheel_examples::marchers(count).project.into(), None, 0).expect("the project plays");
        Self { world, count, times: Vec::new() }
    }

    /// A turn lasts two ticks, so that the glides are made too.
    fn play_round(&mut self) {
        for _ in 0..ACTOR_TURNS / self.count {
            let began = Instant::now();
            (0..2).for_each(|_| self.world.step().expect("the rules settle"));
            self.times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
    }

    fn median(mut self) -> f64 {
        self.times.sort_by(f64::total_cmp);
        self.times[self.times.len() / 2]
    }

    /// Every actor has walked in every turn.
    fn check(&self) -> Result<(), String> {
        let (count, turns, state) = (self.count, self.times.len(), self.world.run_state());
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
}
