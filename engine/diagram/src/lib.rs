//! A graph as people see it. Sizes are worked out here and not by a browser, so layout runs anywhere.

mod card;
mod lettering;
mod summary;
mod tidy;
pub mod words;

pub use card::{BODY_PADDING, Card, Form, HEADER_HEIGHT, PORT_REACH, Pin, ROW_HEIGHT, is_reroute, row_middle};
pub use summary::Chip;
pub use tidy::{Homes, holds, tidy};

pub const GRID: f64 = 24.0;
