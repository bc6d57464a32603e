//! `cargo xtask bench [NAME]`: one JSON object a line. See docs/performance.md.

mod frames;
mod movers;
mod pile;
mod rules;
mod scale;
mod seek;

use serde_json::{Value as Json, json};
use std::process::{Command, ExitCode};
use std::time::Instant;

const WARM_UP_TICKS: u32 = 60;
const TIMED_TICKS: u32 = 600;
const TICKS_OF_A_TURN: u32 = 60;
const RUNS: usize = 3;

/// Answers the fields of its line.
type Workload = fn() -> Result<Json, String>;

const WORKLOADS: &[(&str, Workload)] = &[
    ("movers", movers::movers),
    ("followers", movers::followers),
    ("movers-script", movers::movers_script),
    ("movers-batch", movers::movers_batch),
    ("still", movers::still),
    ("frames", frames::frames),
    ("pile", pile::pile),
    ("rules", rules::rules),
    ("seek", seek::seek),
    ("hash", seek::hash),
    ("scale", scale::scale),
];

fn main() -> ExitCode {
    if let Some(figures) = scale::as_child() {
        println!("{figures}");
        return ExitCode::SUCCESS;
    }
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

/// Something that has been started, and can be ticked and checked.
struct Subject<T, Tick, Check>(T, Tick, Check);

trait Timed {
    fn tick(&mut self);
    fn check(&self) -> Result<(), String>;
}

impl<T, Tick: Fn(&mut T), Check: Fn(&T) -> Result<(), String>> Timed for Subject<T, Tick, Check> {
    fn tick(&mut self) {
        self.1(&mut self.0);
    }

    fn check(&self) -> Result<(), String> {
        self.2(&self.0)
    }
}

/// `check` sees what a run ends with.
fn subject<'a, T: 'a>(
    started: T,
    tick: impl Fn(&mut T) + 'a,
    check: impl Fn(&T) -> Result<(), String> + 'a,
) -> Box<dyn Timed + 'a> {
    Box::new(Subject(started, tick, check))
}

/// For each subject the median of the runs, in milliseconds for each tick. They take turns of a second of game
/// time, so that the machine's drift leaves their ratios alone.
fn time_side_by_side<'a, const COUNT: usize>(
    start: impl Fn() -> [Box<dyn Timed + 'a>; COUNT],
) -> Result<[f64; COUNT], String> {
    let mut runs = [[0.0; COUNT]; RUNS];
    for times in &mut runs {
        let mut subjects = start();
        subjects.iter_mut().for_each(|subject| (0..WARM_UP_TICKS).for_each(|_| subject.tick()));
        for _ in 0..TIMED_TICKS / TICKS_OF_A_TURN {
            for (subject, time) in subjects.iter_mut().zip(&mut *times) {
                let began = Instant::now();
                (0..TICKS_OF_A_TURN).for_each(|_| subject.tick());
                *time += began.elapsed().as_secs_f64() * 1000.0 / f64::from(TIMED_TICKS);
            }
        }
        subjects.iter().try_for_each(|subject| subject.check())?;
    }
    Ok(std::array::from_fn(|at| median(runs.iter().map(|times| times[at]).collect())))
}

fn time_ticks<T>(
    start: impl Fn() -> T,
    tick: impl Fn(&mut T),
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<f64, String> {
    time_side_by_side(|| [subject(start(), &tick, &check)]).map(|[time]| time)
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

/// Each peer's milliseconds for a tick, and how many times as long as `own` that is. Empty without `PINWHEEL_PEERS`.
fn peers(workload: &str, count: u32, own: f64) -> Result<Json, String> {
    let Some(script) = std::env::var_os("PINWHEEL_PEERS").filter(|script| !script.is_empty()) else {
        return Ok(json!({}));
    };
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
