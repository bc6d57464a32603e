//! Seeking in a ten-minute run of each example game. It also checks the golden hashes, which tests check in a debug build.

use crate::rounded;
use pinwheel_drive::{Config, Runtime};
use pinwheel_examples::{GAMES, GOLDEN_HASHES, GOLDEN_TICKS, random_input};
use pinwheel_model::{FileKind, Result};
use serde_json::{Value as Json, json};
use std::time::Instant;

const TICKS: u64 = 10 * 60 * 60;
/// Each seek goes to the tick before a multiple of this, which is as far from a keyframe as it can be.
const STRIDE: u64 = 480;
const MAX_MILLISECONDS: f64 = 100.0;
const MAX_MEGABYTES: f64 = 64.0;

pub fn seek() -> Result<Json, String> {
    let golden: Json = serde_json::from_str(GOLDEN_HASHES).map_err(|error| error.to_string())?;
    let (mut games, mut problems) = (json!({}), Vec::new());
    for name in GAMES.iter().map(|game| game.id) {
        let (figures, hash) = measure(name).map_err(|error| format!("{name}: {error}"))?;
        if golden[name] != hash {
            problems.push(format!("{name} has the hash {hash} in this build, not {}", golden[name]));
        }
        if figures["worstSeekMs"].as_f64() >= Some(MAX_MILLISECONDS)
            || figures["historyMb"].as_f64() >= Some(MAX_MEGABYTES)
        {
            problems.push(format!("{name} is over {MAX_MILLISECONDS} ms or {MAX_MEGABYTES} MB"));
        }
        games[name] = figures;
    }
    if problems.is_empty() { Ok(json!({ "games": games })) } else { Err(format!("{}: {games}", problems.join("; "))) }
}

/// The hash of 10,000 sprites with a behavior each: the first, and one after a single sprite has changed.
pub fn hash() -> Result<Json, String> {
    let project = pinwheel_examples::movers(pinwheel_examples::MOVER_COUNT, false).project;
    let mut run = Runtime::new(project.into(), Config::default(), Vec::new()).map_err(|error| error.to_string())?;
    let time = |run: &Runtime| {
        let began = Instant::now();
        (run.hash(), began.elapsed().as_secs_f64() * 1000.0)
    };
    run.step(1).map_err(|error| error.to_string())?;
    let (before, first) = time(&run);
    run.set("/#0/position/x", 2).map_err(|error| error.to_string())?;
    let (after, again) = time(&run);
    let figures = json!({ "firstMs": rounded(first), "againMs": rounded(again) });
    if before == after { Err("the hash did not change".into()) } else { Ok(figures) }
}

/// Also answers the hash at the golden tick.
fn measure(name: &str) -> Result<(Json, String)> {
    let example = pinwheel_examples::find(name).expect("it is listed");
    let fonts =
        example.files.into_iter().filter(|(kind, ..)| *kind == FileKind::Fonts).map(|(_, file, bytes)| (file, bytes));
    let inputs = pinwheel_runtime::parse_input_log(random_input(&example.project, 1, TICKS).as_bytes())?;
    let (mut inputs, mut hashes) = (inputs.into_iter().peekable(), Vec::new());
    let mut run = Runtime::new(example.project.into(), Config::seeded(1), fonts.collect())?;
    run.step_with(TICKS, |run| {
        if (run.tick() + 1).is_multiple_of(STRIDE) {
            hashes.push((run.tick(), run.hash()));
        }
        while let Some(logged) = inputs.next_if(|logged| logged.tick == run.tick()) {
            run.input(logged.input)?;
        }
        Ok(())
    })?;
    let (ticks, megabytes, mut times) = (run.tick(), run.history_bytes() as f64 / 1e6, Vec::new());
    for (tick, hash) in hashes {
        let began = Instant::now();
        run.seek(tick)?;
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        assert_eq!(run.hash(), hash, "{name} is not as it was at tick {tick}");
    }
    times.sort_by(f64::total_cmp);
    let [median, worst] = [times.get(times.len() / 2), times.last()].map(|time| time.copied().map(rounded));
    run.seek(GOLDEN_TICKS.min(ticks))?;
    let figures =
        json!({ "ticks": ticks, "historyMb": rounded(megabytes), "medianSeekMs": median, "worstSeekMs": worst });
    Ok((figures, run.hash_hex()))
}
