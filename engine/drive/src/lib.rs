//! A run as something to drive: one layer over a world for the library, the commands and the session service alike.
//!
//! All that comes from outside goes through the log, so a run is always what replaying its log gives.

mod events;
pub mod journal;
mod log;
mod looping;
mod runtime;
pub mod scenario;
mod schemas;
mod snapshot;
mod snapshot_file;
mod time;
mod timeline;
mod transactions;

pub use events::{Event, Level, Polled};
pub use runtime::{Config, Runtime};
pub use schemas::{FORMATS, schema};
pub use snapshot::Snapshot;
pub use time::{Halt, Stepped};
