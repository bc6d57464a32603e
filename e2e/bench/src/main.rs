//! `cargo xtask bench [NAME]`: one JSON object a line. See docs/performance.md.

mod movers;
mod pile;
mod rules;
mod seek;

use serde_json::{Value as Json, json};
use std::process::{Command, ExitCode};
use std::time::Instant;

const WARM_UP_TICKS: u32 = 60;
const TIMED_TICKS: u32 = 600;
const RUNS: usize = 3;

/// Answers the fields of its line.
type Workload = fn() -> Result<Json, String>;

const WORKLOADS: &[(&str, Workload)] = &[
    ("movers", movers::movers),
    ("followers", movers::followers),
    ("movers-script", movers::movers_script),
    ("movers-batch", movers::movers_batch),
    ("pile", pile::pile),
    ("rules", rules::rules),
    ("seek", seek::seek),
    ("hash", seek::hash),
];

fn main() -> ExitCode {
    let wanted = std::env::args().nth(1);
    let chosen =
        Vec::from_iter(WORKLOADS.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name)));
    if chosen.is_empty() {
        eprintln!("The workloads are: {}.", Vec::from_iter(WORKLOADS.iter().map(|(name, _)| *name)).join(", "));
        return ExitCode::FAILURE;
    }
    for (name, workload) in chosen {
        match workload() {
            Ok(fields) => println!("{}", joined(json!({ "workload": name }), fields)),
            Err(problem) => {
                eprintln!("{name}: {problem}");
                return ExitCode::FAILURE;
            }
        }
    }
    ExitCode::SUCCESS
}

fn joined(first: Json, second: Json) -> Json {
    [first, second]
        .iter()
        .filter_map(Json::as_object)
        .flatten()
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect()
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// The median of the runs, in milliseconds for each tick. `check` sees what each run ends with.
fn time_ticks<T>(
    start: impl Fn() -> T,
    tick: impl Fn(&mut T),
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<f64, String> {
    let run = |_| {
        let mut subject = start();
        (0..WARM_UP_TICKS).for_each(|_| tick(&mut subject));
        let began = Instant::now();
        (0..TIMED_TICKS).for_each(|_| tick(&mut subject));
        let milliseconds = began.elapsed().as_secs_f64() * 1000.0 / f64::from(TIMED_TICKS);
        check(&subject).map(|()| milliseconds)
    };
    let mut times = (0..RUNS).map(run).collect::<Result<Vec<_>, _>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

/// Each peer's milliseconds for a tick, and how many times as long as `own` that is. Empty without `PINWHEEL_PEERS`.
fn peers(workload: &str, count: u32, own: f64) -> Result<Json, String> {
    let Some(script) = std::env::var_os("PINWHEEL_PEERS") else { return Ok(json!({})) };
    let output = Command::new(script)
        .args([workload, &count.to_string()])
        .output()
        .map_err(|error| format!("PINWHEEL_PEERS: {error}"))?;
    let times: Json = serde_json::from_slice(&output.stdout)
        .map_err(|_| format!("the peers gave no result: {}", String::from_utf8_lossy(&output.stderr)))?;
    let compare = |peer: &str| {
        let time = times[peer].as_f64()?;
        Some(json!({ peer: time, format!("{peer}Ratio"): rounded(time / own) }))
    };
    Ok(["godot", "love"].into_iter().filter_map(compare).fold(json!({}), joined))
}
