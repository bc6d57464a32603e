use pinwheel_geometry::{DVec2, DVec3};
use pinwheel_model::{Key, Result};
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

/// The world, as logic reaches it. Methods that take a handle may assume that it is alive.
pub trait Host {
    fn is_alive(&self, object: Handle) -> bool;
    fn name(&self, object: Handle) -> &str;
    fn parent(&self, object: Handle) -> Option<Handle>;
    fn find_by_name(&self, name: &str) -> Option<Handle>;
    fn spawn(&mut self, asset: &str, position: DVec3, parent: Option<Handle>) -> Result<Option<Handle>>;
    fn destroy(&mut self, object: Handle);

    fn position(&self, object: Handle) -> DVec2;
    fn world_position(&self, object: Handle) -> DVec2;
    /// Browsers glide the object there.
    fn move_by(&mut self, object: Handle, offset: DVec2);
    /// Browsers show the object there at once.
    fn teleport(&mut self, object: Handle, position: DVec2);

    fn velocity(&mut self, object: Handle) -> DVec2;
    fn set_velocity(&mut self, object: Handle, velocity: DVec2);

    fn is_key_down(&self, key: Key) -> bool;
    fn pointer_in_world(&self) -> DVec2;
    fn seconds(&self) -> f64;
    /// From 0 up to, but not including, 1.
    fn random(&mut self) -> f64;
    fn log(&mut self, text: String);
}
