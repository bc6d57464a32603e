//! What input actions are bound to and how they have been pressed, as logic reaches it.

use pinwheel_geometry::DVec2;
use pinwheel_model::Key;
use serde::{Deserialize, Serialize};

/// Actions go by their index in the project settings.
pub trait Bindings {
    fn binding(&self, action: usize) -> Binding;
    fn rebind(&mut self, action: usize, binding: Binding);
    /// Of all actions, to what the project settings say.
    fn reset_bindings(&mut self);
    fn presses(&self, action: usize) -> Option<&Presses>;
    /// During this tick, in the camera's picture.
    fn pointer_motion(&self) -> DVec2;
    /// What was last pressed or moved, and who last used a gamepad.
    fn last_device(&self) -> (&'static str, Option<u32>);
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub positive: Vec<Key>,
    pub negative: Vec<Key>,
    /// How far a stick or a trigger goes before it counts.
    pub dead_zone: f64,
}

/// Of one action, in ticks, which neither a pause nor the time scale affects.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Presses {
    since_last: Option<u64>,
    is_down: bool,
    /// How long the press lasted that has ended during this tick.
    just_lasted: Option<u64>,
    /// Between the recent presses, oldest first.
    gaps: Vec<u64>,
}

impl Presses {
    /// Even, so that dropping the oldest two keeps the pairs.
    const KEPT_GAPS: usize = 16;

    pub fn begin_tick(&mut self) {
        (self.since_last, self.just_lasted) = (self.since_last.map(|ticks| ticks + 1), None);
    }

    pub fn follow(&mut self, is_down: bool) {
        match (std::mem::replace(&mut self.is_down, is_down), is_down) {
            (false, true) => self.gaps.extend(self.since_last.replace(0)),
            (true, false) => self.just_lasted = self.since_last,
            _ => {}
        }
        if self.gaps.len() > Self::KEPT_GAPS {
            self.gaps.drain(..2);
        }
    }

    pub(crate) fn held_ticks(&self) -> Option<u64> {
        self.since_last.filter(|_| self.is_down)
    }

    /// A press that is no tap has been held, even if it ends in the very tick that makes it long enough.
    pub(crate) fn has_just_been_held(&self, ticks: u64) -> bool {
        self.held_ticks() == Some(ticks) || self.just_lasted == Some(ticks) && ticks > 0
    }

    pub(crate) fn was_tapped(&self, ticks: u64) -> bool {
        self.just_lasted.is_some_and(|lasted| lasted < ticks)
    }

    /// Presses count in pairs, so a third starts over.
    pub(crate) fn was_double_tapped(&self, ticks: u64) -> bool {
        self.since_last == Some(0) && self.gaps.iter().rev().take_while(|gap| **gap <= ticks).count() % 2 == 1
    }
}

#[test]
fn a_press_is_a_tap_or_a_hold_and_double_taps_come_in_pairs() {
    let tell = |pattern: &str| {
        let mut presses = Presses::default();
        String::from_iter(pattern.chars().map(|state| {
            presses.begin_tick();
            presses.follow(state == '#');
            let answers = [presses.has_just_been_held(3), presses.was_tapped(3), presses.was_double_tapped(2)];
            answers.iter().position(|holds| *holds).map_or('.', |which| ['h', 't', 'd'][which])
        }))
    };
    assert_eq!(["##.", "###.", "#####.", "#.#.#.#.", "#..#"].map(tell), ["..t", "...h", "...h..", ".tdt.tdt", ".t.."]);
    assert_eq!(tell(&"#.".repeat(40)), ".tdt".repeat(20));
}
