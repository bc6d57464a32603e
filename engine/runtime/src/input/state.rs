use super::bindings::{History, Rebound};
use super::{Input, InputKind};
use pinwheel_geometry::DVec2;
use pinwheel_logic::Click;
use pinwheel_model::{Action, Id, Key};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct InputState {
    /// By key and player, leaving out what is at 0.
    pub keys: BTreeMap<(Key, u32), f64>,
    /// Actions that were set by name, likewise.
    pub actions: BTreeMap<(Arc<str>, u32), f64>,
    pub pointer: DVec2,
    /// By player. `pointer` is whichever moved last, and alone is hashed.
    pub pointers: BTreeMap<u32, DVec2>,
    pub queued: Vec<Input>,
    pub rebound: Rebound,
    pub history: History,
    /// What follows is of this tick only, so that a tap shorter than a tick still gives both changes.
    pub key_changes: Vec<(Key, bool)>,
    /// The player behind each of those.
    pub key_changers: Vec<u32>,
    pub action_changes: Vec<(usize, bool)>,
    pub clicks: Vec<Click>,
    pub clicked_actors: Vec<Id>,
    pub wheel: f64,
}

fn put<K: Ord>(map: &mut BTreeMap<K, f64>, key: K, value: f64) -> f64 {
    if value == 0.0 { map.remove(&key) } else { map.insert(key, value) }.unwrap_or_default()
}

impl InputState {
    pub fn begin_tick(&mut self, actions: &[Action]) {
        self.key_changes.clear();
        self.key_changers.clear();
        self.action_changes.clear();
        self.clicks.clear();
        self.clicked_actors.clear();
        self.wheel = 0.0;
        self.history.begin_tick(&self.queued);
        for input in std::mem::take(&mut self.queued) {
            let before = Vec::from_iter(actions.iter().map(|action| self.is_action_down(action)));
            self.take_in(input);
            for (index, action) in actions.iter().enumerate() {
                if self.is_action_down(action) != before[index] {
                    self.action_changes.push((index, !before[index]));
                }
            }
        }
        self.time_presses(actions);
    }

    fn take_in(&mut self, Input { player, kind }: Input) {
        match kind {
            InputKind::Key(key, value) => {
                let (was_down, is_down) =
                    (put(&mut self.keys, (key, player), value) >= Key::PRESSED, value >= Key::PRESSED);
                self.key_changes.extend((was_down != is_down).then_some((key, is_down)));
                self.key_changers.extend((was_down != is_down).then_some(player));
                if is_down && !was_down && Key::mouse_buttons().any(|button| button == key) {
                    self.clicks.push(Click {
                        button: key,
                        pointer: self.pointers.get(&player).copied().unwrap_or(self.pointer),
                    });
                }
            }
            InputKind::Action(name, value) => drop(put(&mut self.actions, (name, player), value)),
            InputKind::Pointer(position) => {
                self.pointer = position;
                self.pointers.insert(player, position);
            }
            InputKind::Wheel(notches) => self.wheel += notches,
            InputKind::Click(actor) => self.clicked_actors.push(actor),
            InputKind::Edit(_) | InputKind::Snippet(..) | InputKind::Date(_) => {}
        }
    }

    /// With no player, of them all.
    fn key_value(&self, key: Key, player: Option<u32>) -> f64 {
        self.keys
            .range((key, player.unwrap_or(0))..=(key, player.unwrap_or(u32::MAX)))
            .map(|(_, value)| *value)
            .fold(0.0, f64::max)
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.key_value(key, None) >= Key::PRESSED
    }

    fn set_by_name(&self, action: &Action, player: Option<u32>) -> f64 {
        self.actions
            .iter()
            .filter(|((name, by), _)| *name == action.name && player.is_none_or(|player| player == *by))
            .fold(0.0, |sum, (_, value)| sum + value)
    }

    pub fn action_value(&self, action: &Action, player: Option<u32>) -> f64 {
        let (positive, negative, dead_zone) = self.rebound.of(action);
        let push = |keys: &[Key]| {
            keys.iter().map(|key| (self.key_value(*key, player) - dead_zone) / (1.0 - dead_zone)).fold(0.0, f64::max)
        };
        (push(positive) - push(negative) + self.set_by_name(action, player)).clamp(-1.0, 1.0)
    }

    pub fn is_action_down(&self, action: &Action) -> bool {
        let (positive, negative, _) = self.rebound.of(action);
        self.set_by_name(action, None).abs() >= Key::PRESSED
            || positive.iter().chain(negative).any(|key| self.is_down(*key))
    }

    /// The inputs that let go of all that is held, or will be once the queue is read.
    pub fn releases(&self) -> Vec<Input> {
        let mut ahead = self.clone();
        ahead.begin_tick(&[]);
        let keys = ahead.keys.into_keys().map(|(key, player)| Input { player, kind: InputKind::Key(key, 0.0) });
        let actions =
            ahead.actions.into_keys().map(|(name, player)| Input { player, kind: InputKind::Action(name, 0.0) });
        keys.chain(actions).collect()
    }
}
