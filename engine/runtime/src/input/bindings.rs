//! The bindings that a game has changed, and what is remembered of earlier input.

use super::{Input, InputKind, InputState};
use crate::host::Context;
use pinwheel_geometry::DVec2;
use pinwheel_logic::{Binding, Bindings, Presses};
use pinwheel_model::{Action, Key};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// A stick at rest seldom reads exactly 0.
const DEAD_ZONE: f64 = 0.2;

/// By the name of the action.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Rebound(BTreeMap<Arc<str>, Binding>);

impl Rebound {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The positive keys, the negative keys and the dead zone.
    pub fn of<'a>(&'a self, action: &'a Action) -> (&'a [Key], &'a [Key], f64) {
        match self.0.get(&action.name) {
            Some(binding) => (&binding.positive, &binding.negative, binding.dead_zone),
            None => (&action.positive, &action.negative, DEAD_ZONE),
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Device {
    #[default]
    None,
    Keyboard,
    Mouse,
    Gamepad,
}

/// It follows from the inputs of earlier ticks, and is left out of the hash.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct History {
    /// By the name of the action, from its first press on.
    presses: BTreeMap<Arc<str>, Presses>,
    /// `None` until the pointer has been anywhere, so that its arrival is no motion.
    pointer: Option<DVec2>,
    motion: DVec2,
    device: Device,
    gamepad_player: Option<u32>,
}

impl History {
    pub fn begin_tick(&mut self, inputs: &[Input]) {
        self.presses.values_mut().for_each(Presses::begin_tick);
        self.motion = DVec2::ZERO;
        for input in inputs {
            self.device = match input.kind {
                InputKind::Key(_, value) if value < Key::PRESSED => continue,
                InputKind::Key(key, _) if Key::gamepad().any(|own| own == key) => {
                    self.gamepad_player = Some(input.player);
                    Device::Gamepad
                }
                InputKind::Key(key, _) if Key::mouse_buttons().all(|own| own != key) => Device::Keyboard,
                InputKind::Key(..) | InputKind::Wheel(_) => Device::Mouse,
                InputKind::Pointer(position) if self.pointer != Some(position) => {
                    self.motion += position - self.pointer.replace(position).unwrap_or(position);
                    Device::Mouse
                }
                _ => continue,
            };
        }
    }
}

impl InputState {
    pub(super) fn time_presses(&mut self, actions: &[Action]) {
        for &(action, is_down) in &self.action_changes {
            self.history.presses.entry(actions[action].name.clone()).or_default().follow(is_down);
        }
        // An action that is rebound while it is down ends with no change of a key.
        for action in actions {
            if !self.is_action_down(action)
                && let Some(presses) = self.history.presses.get_mut(&action.name)
            {
                presses.follow(false);
            }
        }
    }
}

impl Bindings for Context<'_> {
    fn binding(&self, action: usize) -> Binding {
        let (positive, negative, dead_zone) = self.state.input.rebound.of(&self.scratch.actions[action]);
        Binding { positive: positive.into(), negative: negative.into(), dead_zone }
    }

    fn rebind(&mut self, action: usize, binding: Binding) {
        self.state.input.rebound.0.insert(self.scratch.actions[action].name.clone(), binding);
    }

    fn reset_bindings(&mut self) {
        self.state.input.rebound = Rebound::default();
    }

    fn presses(&self, action: usize) -> Option<&Presses> {
        self.state.input.history.presses.get(&self.scratch.actions[action].name)
    }

    fn pointer_motion(&self) -> DVec2 {
        self.state.input.history.motion
    }

    fn last_device(&self) -> (&'static str, Option<u32>) {
        let history = &self.state.input.history;
        (["none", "keyboard", "mouse", "gamepad"][history.device as usize], history.gamepad_player)
    }
}
