use pinwheel_kit::metrics::{Counter, Gauge, Histogram, register};
use pinwheel_runtime::TICK_SECONDS;
use std::sync::LazyLock;

pub struct Metrics {
    pub sessions: Gauge,
    pub resumed: Counter,
    pub history_bytes: Gauge,
    pub tick_seconds: Histogram,
    pub lateness: Histogram,
}

/// A worker's ticks and history are not in those of the process that started it.
pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| {
    let ticks = || Histogram::new((-7..4).map(|power| TICK_SECONDS * 2f64.powi(power)));
    Metrics {
        sessions: register("sessions", "Sessions of this replica", Gauge::default()),
        resumed: register("sessions_resumed", "Sessions taken over from another process", Counter::default()),
        history_bytes: register("session_history_bytes", "Input logs and keyframes in memory", Gauge::default()),
        tick_seconds: register("session_tick_seconds", "Time for a real-time tick, with its draw list", ticks()),
        lateness: register("session_tick_lateness_seconds", "How late real-time ticks begin", ticks()),
    }
});
