//! What scripts can call, and what is called in them. Each function runs a node's own definition.

mod arguments;
mod fields;
mod functions;
mod handlers;
mod names;
mod operation;
mod plain;

pub use fields::{CALLS_CELL, UPDATED_CELL, as_whole, cell_of, read_field, write_field};
pub use functions::{Answer, FUNCTIONS, Function, Parameter, type_name};
pub use handlers::{HANDLERS, Handler, occurrence};
pub use operation::{Caller, Operation};
pub use plain::PlainValues;

/// The functions that belong to the language rather than to a node: the name, the parameters, the type of the result, and help.
#[rustfmt::skip]
pub const OWN_FUNCTIONS: &[[&str; 4]] = &[
    ["log", "...: any", "", "Prints values in the console."],
    ["print", "...: any", "", "The same as log."],
    ["require", "name: string", "any", "What the script of this name returns, or the variables of a Variables asset."],
    ["Script.run", "behavior: string, arguments: { [string]: any }?", "{ [string]: any }", "Runs a graph from its Start to its End, as Run behavior does, and gives the values of its End."],
];
