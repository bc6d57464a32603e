//! The functions of a script that events call. Defining one subscribes it.

use super::fields::CELL_KEYS;
use crate::program::{Cell, Entry, Index, Op, Program};
use crate::{Event, Host, Signal};
use pinwheel_model::types::state_machine::state_name;
use pinwheel_model::{Asset, Fields, Handle, Key, Project, Value};
use std::sync::Arc;

const PREFIX: &str = "on_";
const ANY_EVENT: &str = "on_event";

pub struct Handler {
    pub name: &'static str,
    /// After `entity`.
    pub parameters: &'static str,
    pub event: Event,
    pub help: &'static str,
}

impl Handler {
    pub fn signature(&self) -> String {
        format!("{}(entity{}{})", self.name, if self.parameters.is_empty() { "" } else { ", " }, self.parameters)
    }
}

const fn handler(name: &'static str, parameters: &'static str, event: Event, help: &'static str) -> Handler {
    Handler { name, parameters, event, help }
}

#[rustfmt::skip]
pub const HANDLERS: &[Handler] = &[
    handler("init", "", Event::Start, "Once, when the script is first enabled. It may also be called on_start."),
    handler("update", "dt", Event::Update, "Every tick, or at the tick rate. dt is the game time since the last call. It may also be called on_update."),
    handler("on_enable", "", Event::Enable, "After init, and whenever the script is switched on again."),
    handler("on_disable", "", Event::Disable, "When the script or a parent is switched off, and before on_destroy."),
    handler("on_destroy", "", Event::Destroy, "When the script leaves the world, also with its scene or the run."),
    handler("on_key_down", "key", Event::KeyDown, "When a key or a button is pressed."),
    handler("on_key_up", "key", Event::KeyUp, "When a key or a button is let go."),
    handler("on_action", "action, pressed", Event::Action, "When an input action is pressed or let go."),
    handler("on_click", "x, y, button", Event::Click, "When the owner is clicked, or without an owner the picture. x and y are in the world."),
    handler("on_mouse_wheel", "notches", Event::Wheel, "When the wheel turns."),
    handler("on_collision_enter", "other, contact", Event::CollisionEnter, "When a collider of the owner begins to touch another. contact has x, y, normal_x, normal_y, impulse, collider and other_collider."),
    handler("on_collision_stay", "other, contact", Event::CollisionStay, "In each later tick in which the two still touch."),
    handler("on_collision_exit", "other, contact", Event::CollisionExit, "When the two have parted."),
    handler("on_joint_break", "joint, force", Event::JointBreak, "When a joint that held the owner has broken."),
    handler("on_animation_event", "name, animation", Event::AnimationEvent, "When an animation of the owner passes an event key."),
    handler("on_animation_finished", "animation", Event::AnimationFinished, "When an animation of the owner that plays once has ended."),
    handler("on_state_entered", "machine, state", Event::StateEntered, "When a state machine has entered a state."),
    handler("on_state_exited", "machine, state", Event::StateExited, "When a state machine has left a state."),
    handler(ANY_EVENT, "name, sender, data", Event::Custom, "For each sent event that has no function of its own, which would be on_<name>(entity, data, sender)."),
];

/// The event and the topic that a function of this name hears.
fn subscription(function: &str) -> Option<(Event, u32)> {
    let name = match function {
        "on_start" => "init",
        "on_update" => "update",
        other => other,
    };
    match HANDLERS.iter().find(|handler| handler.name == name) {
        Some(handler) => Some((handler.event, Entry::ANY_TOPIC)),
        None => Some((Event::Custom, Entry::topic_of(name.strip_prefix(PREFIX)?))),
    }
}

impl Program {
    /// A script has cells and entries as a graph does, but no code here.
    pub fn of_script(project: &Project, script: &Asset, functions: &[Arc<str>], order: i32) -> Self {
        let declared = script
            .variables
            .iter()
            .map(|variable| Cell { key: format!("${}", variable.name).into(), initial: variable.initial(project) });
        let own = CELL_KEYS.map(|key| Cell { key: key.into(), initial: Value::Null });
        let entry = |(function, name): (Index, &Arc<str>)| {
            subscription(name).map(|(event, topic)| Entry {
                event,
                topic,
                order,
                is_polled: false,
                start: 0,
                node: function,
            })
        };
        Self {
            entries: (0..).zip(functions).filter_map(entry).collect(),
            cells: declared.chain(own).collect(),
            sources: [script.id.clone()].into(),
            ops: vec![Op::Return],
            ..Self::default()
        }
    }
}

impl Entry {
    /// Of `on_event`, which hears every name.
    pub const ANY_TOPIC: u32 = 0;

    /// Among the functions that [`Program::of_script`] was given.
    pub fn function(self) -> usize {
        self.node as usize
    }
}

/// What a handler gets after `entity` when its event fires for the `round`th time in a row, if it does.
pub fn occurrence(
    host: &mut dyn Host,
    project: &Project,
    this: Handle,
    entry: Entry,
    functions: &[Arc<str>],
    round: usize,
) -> Option<Vec<Value>> {
    let name_of = |id: &str| project.asset(id).map(|asset| Value::Text(asset.name.clone())).unwrap_or_default();
    Some(match entry.event {
        Event::KeyDown | Event::KeyUp => {
            let mut changes = host.key_changes().iter().filter(|(_, down)| *down == (entry.event == Event::KeyDown));
            vec![changes.nth(round)?.0.name().into()]
        }
        Event::Action => {
            let (action, is_down) = *host.action_changes().get(round)?;
            vec![Value::Text(project.actions().swap_remove(action).name), is_down.into()]
        }
        Event::Click => {
            let (owner, clicks) = (host.parent(this), host.clicks().to_vec());
            let click = clicks.iter().filter(|click| host.is_under_pointer(owner, click.pointer)).nth(round)?;
            let (at, button) = (host.pointer_in_world(click.pointer), Key::name(click.button));
            vec![at.x.into(), at.y.into(), button.into()]
        }
        Event::CollisionEnter | Event::CollisionStay | Event::CollisionExit => {
            let collision = host.collisions(host.owner(this)?, entry.event).get(round)?;
            let other = collision.other;
            let contact = [
                ("x", other.point.x.into()),
                ("y", other.point.y.into()),
                ("normal_x", other.normal.x.into()),
                ("normal_y", other.normal.y.into()),
                ("impulse", collision.impulse.into()),
                ("collider", Value::Live(collision.own_collider)),
                ("other_collider", Value::Live(other.collider)),
            ];
            vec![Value::Live(other.object), Fields::from(contact.map(|(name, value)| (name.into(), value))).into()]
        }
        Event::JointBreak => {
            let (joint, force) = *host.broken_joints(host.owner(this)?).get(round)?;
            vec![Value::Live(joint), force.into()]
        }
        Event::AnimationEvent | Event::AnimationFinished => {
            let notices = host.animation_notices([host.owner(this), Some(this)]).into_iter();
            let notice =
                notices.filter(|notice| notice.event.is_some() == (entry.event == Event::AnimationEvent)).nth(round)?;
            notice.event.clone().map(Value::Text).into_iter().chain([name_of(&notice.animation)]).collect()
        }
        _ if round > 0 => return None,
        Event::Wheel => vec![host.wheel().into()],
        _ if entry.event.is_signal() => match host.signal()? {
            Signal::State { machine, state, .. } => {
                vec![name_of(machine), project.node(state).map_or("", state_name).into()]
            }
            Signal::Custom { name, value, sender, .. } => {
                let is_its_own = |function: &Arc<str>| {
                    function.strip_prefix(PREFIX) == Some(name)
                        && subscription(function) == Some((Event::Custom, Entry::topic_of(name)))
                };
                match &functions[entry.function()] {
                    own if is_its_own(own) => vec![value.clone(), Value::Live(*sender)],
                    any if **any == *ANY_EVENT && !functions.iter().any(is_its_own) => {
                        vec![Value::Text(name.clone()), Value::Live(*sender), value.clone()]
                    }
                    _ => return None,
                }
            }
        },
        _ => Vec::new(),
    })
}
