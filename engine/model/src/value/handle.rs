use serde::{Deserialize, Serialize};
use std::fmt;

/// A live object. Once the object is destroyed its handle means nothing, even if the slot is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle {
    pub index: u32,
    pub generation: u32,
}

impl Handle {
    /// Reads `#7` or `#7.2`.
    pub fn parse(text: &str) -> Option<Handle> {
        let text = text.strip_prefix('#')?;
        let (index, generation) = text.split_once('.').unwrap_or((text, "0"));
        Some(Handle { index: index.parse().ok()?, generation: generation.parse().ok()? })
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation {
            0 => write!(f, "#{}", self.index),
            generation => write!(f, "#{}.{generation}", self.index),
        }
    }
}
