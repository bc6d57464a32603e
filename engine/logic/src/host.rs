//! The world, as logic reaches it. Methods that take a handle may assume that its object exists.

use crate::{Animations, Physics, PropertyKey};
use pinwheel_animation::Ease;
use pinwheel_geometry::{DVec2, DVec3, Pose};
use pinwheel_model::{Asset, Error, Handle, Id, Key, Result, Value};
use std::sync::Arc;

pub trait Host:
    Scene
    + Animations
    + Controls
    + Game
    + Physics
    + crate::Sound
    + crate::Schedule
    + crate::Keeping
    + crate::Scripting
    + crate::Bindings
    + crate::Screen
{
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lookup {
    Name,
    Asset,
    Tag,
}

pub trait Scene {
    /// False from the moment that it is destroyed, except while farewell events run.
    fn is_alive(&self, object: Handle) -> bool;
    /// Enabled, and so is everything above it.
    fn is_active(&self, object: Handle) -> bool;
    fn name(&self, object: Handle) -> &Arc<str>;
    fn asset(&self, object: Handle) -> &Id;
    fn has_tag(&self, object: Handle, tag: &str) -> bool;
    fn parent(&self, object: Handle) -> Option<Handle>;
    /// The parent of a behavior, unless that has been destroyed.
    fn owner(&self, behavior: Handle) -> Option<Handle>;
    fn children(&self, object: Handle) -> Vec<Handle>;
    /// In hierarchy order. Some may have been destroyed during this tick.
    fn find(&mut self, by: Lookup, key: &str) -> Arc<Vec<Handle>>;
    fn spawn(&mut self, asset: &Asset, position: DVec3, parent: Option<Handle>) -> Result<Handle>;
    fn destroy(&mut self, object: Handle);
    /// Restarts a particle source, or else those below the object. Answers whether there was any.
    fn emit(&mut self, object: Handle) -> bool;
    /// The object keeps its local position. An error is a warning.
    fn set_parent(&mut self, object: Handle, parent: Option<Handle>) -> Result<()>;
    /// In hierarchy order, without behaviors.
    fn active_objects(&self) -> Vec<Handle>;
    /// Enabled or not, with behaviors.
    fn object_count(&self) -> usize;
    /// Those that live now, of all sources.
    fn particle_count(&self) -> u64;
    fn active_camera(&self) -> Option<Handle>;
    fn scene(&self) -> &Id;
    /// Draws a line through points of the world, in front of everything, until the next tick.
    fn sketch(&mut self, points: Vec<DVec2>, color: u32);

    /// Within its parent, and in the world.
    fn positions(&self, object: Handle) -> [DVec2; 2];
    fn world_position(&self, object: Handle) -> DVec2 {
        self.positions(object)[1]
    }
    /// With `None`, the pose of the world itself.
    fn world_pose(&self, object: Option<Handle>) -> Pose;
    /// Browsers glide the object there.
    fn move_by(&mut self, object: Handle, offset: DVec2);
    /// After a long jump, browsers show the object there at once.
    fn teleport(&mut self, object: Handle, position: DVec2);

    fn property(&self, object: Handle, key: &PropertyKey) -> Option<Value>;
    /// Answers with warnings, for all that could not be written.
    fn set_property(&mut self, object: Handle, key: &PropertyKey, value: &Value) -> Vec<Error>;
    /// Takes the place of any tween of the same property.
    fn start_tween(&mut self, tween: Tween);
}

pub struct Tween<'a> {
    /// The behavior on whose clock it runs, and with which it ends.
    pub by: Handle,
    pub target: Handle,
    pub key: &'a PropertyKey,
    /// Two numbers or two colours.
    pub ends: [Value; 2],
    pub ticks: f64,
    pub ease: Ease,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Click {
    pub button: Key,
    /// In the camera's picture.
    pub pointer: DVec2,
}

/// Changes are those of this tick, in order.
pub trait Controls {
    fn is_key_down(&self, key: Key) -> bool;
    /// From 0 to 1, for one player alone.
    fn key_value(&self, key: Key, player: u32) -> f64;
    fn key_changes(&self) -> &[(Key, bool)];
    /// By the action's index in the project settings.
    fn action_value(&self, action: usize) -> f64;
    fn player_action(&self, action: usize, player: u32) -> f64;
    /// In the camera's picture.
    fn player_pointer(&self, player: u32) -> DVec2;
    /// The player behind each of the key changes.
    fn key_changers(&self) -> &[u32];
    fn is_action_down(&self, action: usize) -> bool;
    fn action_changes(&self) -> &[(usize, bool)];
    fn clicks(&self) -> &[Click];
    /// In notches; positive is towards the user.
    fn wheel(&self) -> f64;
    /// In the camera's picture.
    fn pointer(&self) -> DVec2;
    fn pointer_in_world(&self, pointer: DVec2) -> DVec2;
    /// With no object, whether the pointer is inside the camera's frame.
    fn is_under_pointer(&mut self, object: Option<Handle>, pointer: DVec2) -> bool;
}

/// Where a program's cells are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Instance,
    /// By its index among the project's Variables assets.
    Shared(u32),
}

/// Something that behaviors hear of once the present kind of event has been delivered.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// Without a `holder` the machine is shared.
    State { machine: Id, state: Id, entered: bool, holder: Option<Handle> },
    /// Without a `target` it goes to all.
    Custom { name: Arc<str>, value: Value, sender: Handle, target: Option<Handle> },
}

/// What takes effect when the tick ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    LoadScene(Id),
    Restart,
    Stop,
}

pub trait Game {
    fn tick(&self) -> u64;
    /// Game time, which follows the time scale and stands still in a pause.
    fn seconds(&self) -> f64;
    /// The ticks of game time for which a behavior has run.
    fn age(&self, behavior: Handle) -> f64;
    fn is_paused(&self) -> bool;
    fn set_paused(&mut self, paused: bool);
    fn time_scale(&self) -> f64;
    fn set_time_scale(&mut self, scale: f64);
    fn request(&mut self, request: Request);
    /// From 0 up to, but not including, 1.
    fn random(&mut self) -> f64;
    /// Counts values that were made or looked through. Fails if the tick has done too much, or the run holds too much.
    fn spend(&mut self, effort: u64) -> Result<()>;
    fn log(&mut self, text: String);
    fn warn(&mut self, warning: Error);
    /// Takes the graph and the node, and the values of its inputs and its outputs.
    fn reach_breakpoint(&mut self, behavior: Handle, place: [&Id; 2], ports: [Vec<(String, Value)>; 2]);

    fn cells(&self, behavior: Handle, storage: Storage) -> &[Value];
    fn cells_mut(&mut self, behavior: Handle, storage: Storage) -> &mut [Value];

    fn state(&self, holder: Option<Handle>, machine: &Id) -> Option<&Id>;
    fn set_state(&mut self, holder: Option<Handle>, machine: &Id, state: &Id);
    fn raise(&mut self, signal: Signal) -> Result<()>;
    /// The one that is being delivered.
    fn signal(&self) -> Option<&Signal>;
}
