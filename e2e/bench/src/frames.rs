//! What a session does for each tick of `movers` and one client, without the network.

use crate::movers::{STILL_COUNT, TOLERANCE_OF_COMPARE, expected, plain, start_run, step_run};
use crate::{RUNS, TIMED_TICKS, WARM_UP_TICKS, joined, median, peers, rounded};
use pinwheel_draw::{DeltaDecoder, DeltaEncoder, DrawList};
use pinwheel_examples::{Builder, MOVER_COUNT, with_still_sprites};
use prost::Message;
use serde_json::{Value as Json, json};
use std::sync::Arc;
use std::time::Instant;

const STAGES: [&str; 4] = ["tick", "drawList", "encoding", "clientDecoding"];

pub fn frames() -> Result<Json, String> {
    let (time, own) = measure(plain(MOVER_COUNT), 0)?;
    let (_, with_still) = measure(with_still_sprites(plain(MOVER_COUNT), STILL_COUNT), STILL_COUNT)?;
    let own = joined(json!({ "count": MOVER_COUNT }), joined(own, json!({ "withStill": with_still })));
    Ok(joined(own, peers("movers", MOVER_COUNT, time)?))
}

/// The server's milliseconds for a tick, and all the figures.
fn measure(game: Builder, still_count: u32) -> Result<(f64, Json), String> {
    let (project, mut runs, mut bytes) = (Arc::new(game.project), Vec::new(), 0);
    for _ in 0..RUNS {
        let (mut run, mut encoder) = (start_run(&project), DeltaEncoder::default());
        let (mut frames, mut times) = (Vec::new(), [0.0; STAGES.len()]);
        let mut timed = |stage: usize, tick: u32, began: Instant| {
            times[stage] += f64::from(tick >= WARM_UP_TICKS) * began.elapsed().as_secs_f64() * 1000.0;
            Instant::now()
        };
        for tick in 0..WARM_UP_TICKS + TIMED_TICKS {
            let began = Instant::now();
            step_run(&mut run);
            let began = timed(0, tick, began);
            let table = Arc::new(run.world_to_watch().draw_table());
            let began = timed(1, tick, began);
            let frame = encoder.encode(table).encode_to_vec();
            timed(2, tick, began);
            frames.push(frame.clone());
        }
        // A client has a processor and its caches to itself.
        let mut decoder = DeltaDecoder::default();
        for (tick, frame) in (0..).zip(&frames) {
            let began = Instant::now();
            let delta = Message::decode(&frame[..]).map_err(|error| error.to_string())?;
            decoder.decode(delta).map_err(|error| error.to_string())?;
            timed(3, tick, began);
        }
        check(decoder.list(), still_count as usize)?;
        bytes = frames[WARM_UP_TICKS as usize..].iter().map(Vec::len).sum();
        runs.push(times.map(|time| time / f64::from(TIMED_TICKS)));
    }
    let server = median(runs.iter().map(|times| times[..3].iter().sum()).collect());
    let per_sprite = bytes as f64 / f64::from(TIMED_TICKS * MOVER_COUNT);
    let mut figures = json!({ "pinwheel": rounded(server), "bytesPerMovedSprite": rounded(per_sprite) });
    for (at, stage) in STAGES.into_iter().enumerate() {
        figures[stage] = rounded(median(runs.iter().map(|times| times[at]).collect())).into();
    }
    Ok((server, figures))
}

/// The still sprites are at the back.
fn check(list: &DrawList, still_count: usize) -> Result<(), String> {
    if list.items.len() != still_count + MOVER_COUNT as usize {
        return Err(format!("the client has {} sprites", list.items.len()));
    }
    for (i, item) in (0..).zip(&list.items[still_count..]) {
        let (actual, expected) = (item.position.as_dvec2(), expected(i, TOLERANCE_OF_COMPARE));
        if !actual.abs_diff_eq(expected.into(), 1e-3) {
            return Err(format!("the client has Mover{i} at {actual}, not {expected:?}"));
        }
    }
    Ok(())
}
