//! Ready behaviors. Each is added to a project by ordinary edits, and is then the user's to change.

mod notation;
mod ready;

pub use notation::{Draft, find_named, read_values};
pub use ready::{BEHAVIORS, Ready};
