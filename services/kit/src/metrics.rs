//! The process's metrics, for Prometheus.

use prometheus_client::metrics::{family::Family, histogram::exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use std::sync::{LazyLock, Mutex};

pub use prometheus_client::metrics::{counter::Counter, gauge::Gauge, histogram::Histogram};

pub const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Labels must come from closed sets, so that clients cannot grow the table.
pub type Durations<const LABELS: usize> = Family<[(&'static str, String); LABELS], Histogram>;

static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(|| Registry::with_prefix("pinwheel").into());

/// The name gets `pinwheel_` in front, and that of a counter `_total` behind.
pub fn register<M: Metric + Clone>(name: &str, help: &str, metric: M) -> M {
    REGISTRY.lock().expect("registering cannot panic").register(name, help, metric.clone());
    metric
}

pub fn durations<const LABELS: usize>(name: &str, help: &str) -> Durations<LABELS> {
    register(name, help, Durations::new_with_constructor(|| Histogram::new(exponential_buckets(0.001, 4.0, 8))))
}

pub fn report() -> String {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &REGISTRY.lock().expect("registering cannot panic"))
        .expect("a String has room");
    text
}
