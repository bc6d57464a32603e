mod error;

pub use error::{Code, Error, ErrorClass, Result};
