//! `movers` in a live session, with one client.

use crate::player::{Player, frame_in};
use crate::usage::Processes;
use crate::{percentile, rounded};
use pinwheel_draw::{DeltaDecoder, DrawList};
use pinwheel_e2e::Studio;
use pinwheel_examples::MOVER_COUNT;
use pinwheel_model::Project;
use pinwheel_runtime::World;
use serde_json::{Value as Json, json};

const WARM_UP_FRAMES: usize = 60;
const TIMED_FRAMES: usize = 600;
const RUNS: usize = 3;
/// How far a decoded sprite may be from where the game has it.
const TOLERANCE: f32 = 0.1;

pub async fn stream() -> Json {
    let (studio, project) = (Studio::serve().await, pinwheel_examples::movers(MOVER_COUNT, false).project);
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        runs.push(run(&studio, &project).await);
    }
    let [milliseconds, bytes, frames] =
        [0, 1, 2].map(|figure| percentile(&Vec::from_iter(runs.iter().map(|run| run[figure])), 0.5));
    json!({
        "count": MOVER_COUNT,
        "serverMsPerTick": milliseconds,
        "bytesPerFrame": bytes.round(),
        "bytesPerSprite": rounded(bytes / f64::from(MOVER_COUNT)),
        "framesPerTick": frames,
    })
}

/// The server's milliseconds for a tick, the bytes of a frame, and the share of ticks that the client got one for.
async fn run(studio: &Studio, project: &Project) -> [f64; 3] {
    let (server, mut player) =
        (Processes::serving_games(studio).await, Player::start(studio, project.to_json(), 0).await);
    let (mut replies, mut seconds) = (Vec::new(), Vec::new());
    for count in [WARM_UP_FRAMES, TIMED_FRAMES] {
        for _ in 0..count {
            replies.push(player.reply().await);
        }
        seconds.push(server.processor_seconds());
    }
    player.send(pinwheel_proto::play_request::Kind::Stop(true)).await;

    let (mut decoder, mut ticks) = (DeltaDecoder::default(), Vec::new());
    for frame in replies.iter().filter_map(|reply| frame_in(reply)) {
        ticks.push(frame.tick);
        decoder.decode(frame.draw.unwrap_or_default()).unwrap();
    }
    let (first_tick, last_tick) = (ticks[ticks.len() - 1 - TIMED_FRAMES], ticks[ticks.len() - 1]);
    check(project, last_tick, decoder.list());
    let (ticks, frames) = ((last_tick - first_tick) as f64, TIMED_FRAMES as f64);
    let bytes: usize = replies[WARM_UP_FRAMES..].iter().map(|reply| reply.len()).sum();
    [(seconds[1] - seconds[0]) * 1000.0 / ticks, bytes as f64 / frames, frames / ticks]
}

fn check(project: &Project, tick: u64, decoded: &DrawList) {
    let mut world = World::new(project.clone().into(), None, 0).unwrap();
    (0..tick).for_each(|_| world.step().unwrap());
    let expected = DrawList::of(&world).items;
    assert_eq!([decoded.items.len(), expected.len()], [MOVER_COUNT as usize; 2]);
    for (decoded, expected) in decoded.items.iter().zip(expected) {
        assert!(decoded.position.abs_diff_eq(expected.position, TOLERANCE), "{decoded:?} is not {expected:?}");
    }
}
