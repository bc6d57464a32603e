//! The workloads of `cargo xtask bench` that drive the `pinwheel serve` of `PINWHEEL_BIN`. See docs/performance.md.

mod editor;
mod latency;
mod page;
mod player;
mod sessions;
mod start;
mod stream;
mod usage;

use serde_json::{Value as Json, json};

/// Also listed in xtask, which has to know what to build.
const WORKLOADS: [&str; 5] = ["stream", "sessions", "latency", "editor", "start"];

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let wanted = std::env::args().nth(1);
    for name in wanted.as_deref().map_or(WORKLOADS.into(), |name| vec![name]) {
        let fields = match name {
            "stream" => stream::stream().await,
            "sessions" => sessions::sessions().await,
            "latency" => latency::latency().await,
            "editor" => editor::editor().await,
            "start" => start::start().await,
            _ => panic!("The workloads are: {}.", WORKLOADS.join(", ")),
        };
        let mut line = serde_json::Map::from_iter([("workload".to_owned(), json!(name))]);
        line.extend(fields.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())));
        println!("{}", Json::from(line));
    }
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

/// The least sample that so large a share of all does not exceed.
fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    rounded(sorted[(share * sorted.len() as f64).ceil() as usize - 1])
}

fn spread(samples: &[f64]) -> Json {
    json!({ "median": percentile(samples, 0.5), "p95": percentile(samples, 0.95) })
}
