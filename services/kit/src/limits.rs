//! Sizes that more than one process enforces.

use pinwheel_model::{Code, Error};

pub const MAX_DOCUMENT_BYTES: usize = 32 << 20;
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Fits a whole document or a whole file, with room for the fields around it.
pub const MAX_MESSAGE_BYTES: usize = MAX_FILE_BYTES + (1 << 20);
pub const CHUNK_BYTES: usize = 256 << 10;

pub fn too_large(what: &str, limit_bytes: usize) -> Error {
    let (size, unit) = if limit_bytes < 1 << 20 { (limit_bytes >> 10, "KiB") } else { (limit_bytes >> 20, "MiB") };
    Error::new(Code::BodyTooLarge, format!("The {what} is larger than {size} {unit}."))
}

pub fn busy(what: &str) -> Error {
    Error::new(Code::Busy, format!("The server has as many {what} as it takes.")).hint("Try again shortly.")
}
