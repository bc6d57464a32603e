//! Behavior graphs: their nodes, the compiler to register code, and the machine that runs it.

mod call;
mod compile;
mod host;
mod nodes;
mod program;
mod vm;

pub use compile::compile;
pub use host::{Handle, Host};
pub use nodes::{OWNER_PORT, node_specs};
pub use program::{Entry, Event, Program};
pub use vm::{Machine, Pulse};
