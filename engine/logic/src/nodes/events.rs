use super::{Body, IN, NodeDef, ORDER, OUT};
use crate::call::Call;
use crate::{Event, Signal, TICKS_PER_SECOND};
use pinwheel_model::{Kind, Port, Property, Schema, Value};

const PLAIN: Schema = Schema(&[ORDER]);
const KEY: Property =
    Property::new("key", "Key", Kind::Key { default: "Space" }, "A position on the keyboard, whatever its layout.");
const REPEAT: Property =
    Property::new("repeat", "Repeat", Kind::switch(false), "Fires again and again while the key is held.");
const DELAY: Property =
    Property::new("delay", "Delay (ms)", Kind::range(250.0, 0.0, 1e6, 10.0), "Before the first repeat.");
const INTERVAL: Property =
    Property::new("interval", "Interval (ms)", Kind::range(50.0, 0.0, 1e6, 10.0), "Between repeats.");
const ACTION: Property =
    Property::new("action", "Action", Kind::Action, "One of the input actions in the project settings.");
const NAME: Property = Property::new("name", "Name", Kind::line("Event"), "What Send event calls it.");

pub(super) static NODES: &[NodeDef] = &[
    node!("on_start", "On start", Events, "Runs once, when the behavior is first enabled.",
        [] -> [OUT], settings: PLAIN; Body::Event(Event::Start)),
    node!("on_enable", "On enable", Events, "Runs after On start, and whenever the behavior is switched on again.",
        [] -> [OUT], settings: PLAIN; Body::Event(Event::Enable)),
    node!("on_update", "On update", Events, "Runs every tick. dt is the game time that has passed, in seconds.",
        [] -> [OUT, Port::number("dt")], settings: PLAIN; Body::Event(Event::Update)),
    node!("on_disable", "On disable", Events, "Runs when the behavior or a parent is switched off, and before On destroy.",
        [] -> [OUT], settings: PLAIN; Body::Event(Event::Disable)),
    node!("on_destroy", "On destroy", Events, "Runs when the behavior leaves the world, also with its scene or the run.",
        [] -> [OUT], settings: PLAIN; Body::Event(Event::Destroy)),
    node!("on_key_down", "On key down", Events, "Runs when the key is pressed.",
        [] -> [OUT], settings: Schema(&[KEY, REPEAT, DELAY, INTERVAL, ORDER]); remembers Body::Polled(Event::KeyDown, key_down)),
    node!("on_key_up", "On key up", Events, "Runs when the key is let go.",
        [] -> [OUT], settings: Schema(&[KEY, ORDER]);
        Body::Polled(Event::KeyUp, |call| (call.round < changes(call, false)).then_some(0))),
    node!("on_key_held", "On key held", Events, "Runs every tick while the key is down.",
    [] -> [OUT, Port::number("dt")], settings: Schema(&[KEY, ORDER]);
    Body::Polled(Event::KeyHeld, |call| {
        call.set_number(0, call.dt());
        (call.round == 0 && call.is_key_down(0)).then_some(0)
    })),
    node!("on_action", "On action", Events, "Runs when an input action is pressed, while it is held, and when it is let go.",
        [] -> [Port::exec("pressed"), Port::exec("held"), Port::exec("released"), Port::number("value")],
        settings: Schema(&[ACTION, ORDER]); Body::Polled(Event::Action, action)),
    node!("on_timer", "On timer", Events, "Runs each time the interval has passed, in seconds. late is by how much the tick overshot.",
        [Port::number_or("interval", 1.0)] -> [OUT, Port::number("late")], settings: PLAIN; remembers Body::Polled(Event::Timer, timer)),
    node!("on_click", "On click", Events, "Runs when the owner is clicked. Without an owner, any click in the picture counts.",
        [] -> [OUT, Port::number("x"), Port::number("y")], settings: Schema(&[super::input::BUTTON, ORDER]);
        Body::Polled(Event::Click, click)),
    node!("on_mouse_wheel", "On mouse wheel", Events, "Runs when the wheel turns. delta is in notches, positive for scrolling down.",
    [] -> [OUT, Port::number("delta")], settings: PLAIN;
    Body::Polled(Event::Wheel, |call| {
        call.set_number(0, call.host.wheel());
        (call.round == 0 && call.host.wheel() != 0.0).then_some(0)
    })),
    node!("on_event", "On event", Events, "Runs when a Send event of this name reaches the behavior.",
        [] -> [OUT, Port::any("value"), Port::object("sender")], settings: Schema(&[NAME, ORDER]);
        Body::Polled(Event::Custom, custom)),
    node!("send_event", "Send event", Events,
    "Fires each On event of this name once this flow has ended. With to wired, only in the behaviors below that object.",
    [IN, Port::inline("name", pinwheel_model::PortKind::Text, NAME.kind), Port::any("value"), Port::object("to")] -> [OUT];
    Body::Action(|call| {
        let (target, sender) = (call.object(2), call.owner().unwrap_or(call.this));
        if target.is_none() && call.is_wired(2) {
            return Ok(());
        }
        call.host.raise(Signal::Custom { name: call.text(0), value: call.value(1), sender, target })
    })),
];

fn changes(call: &Call, down: bool) -> usize {
    call.host.key_changes().iter().filter(|change| Some(change.0) == call.key(0) && change.1 == down).count()
}

/// Remembers the tick of the next repeat. Repeats follow real time, so a menu works at any time scale.
fn key_down(call: &mut Call) -> Option<usize> {
    let ticks = |setting| call.setting(setting).number() * TICKS_PER_SECOND / 1000.0;
    let (now, repeats, delay, interval) = (call.host.tick() as f64, call.setting(1).is_on(), ticks(2), ticks(3));
    let due = match call.memory().clone() {
        _ if call.round < changes(call, true) => now + delay,
        Value::Number(due) if call.round == 0 && repeats && call.is_key_down(0) && now + 1e-6 >= due => {
            (due + interval).max(now)
        }
        _ => return None,
    };
    *call.memory() = due.into();
    Some(0)
}

fn action(call: &mut Call) -> Option<usize> {
    let action = call.action(0)?;
    call.set_number(0, call.host.action_value(action));
    let changes = call.host.action_changes().iter().filter(|change| change.0 == action);
    changes
        .map(|(_, down)| if *down { 0 } else { 2 })
        .chain(call.host.is_action_down(action).then_some(1))
        .nth(call.round)
}

/// Remembers the age at which it is due. The interval is read once for each period, so Random can feed it.
fn timer(call: &mut Call) -> Option<usize> {
    let (now, interval) = (call.host.age(call.this), crate::values::finite(call.number(0) * TICKS_PER_SECOND).max(0.0));
    let step = call.dt() * TICKS_PER_SECOND;
    if *call.memory() == Value::Null {
        *call.memory() = (now - step + interval).into();
    }
    let due = call.memory().number();
    if call.round > 0 || step == 0.0 || now + 1e-6 < due {
        return None;
    }
    *call.memory() = (due + interval).max(now).into();
    call.set_number(0, (now - due).max(0.0) / TICKS_PER_SECOND);
    Some(0)
}

fn click(call: &mut Call) -> Option<usize> {
    let (button, owner) = (super::input::button(call, 0), call.host.parent(call.this));
    let clicks = call.host.clicks().to_vec();
    let click = clicks
        .iter()
        .filter(|click| Some(click.button) == button && call.host.is_under_pointer(owner, click.pointer))
        .nth(call.round)?;
    call.set_vector(0, call.host.pointer_in_world(click.pointer));
    Some(0)
}

fn custom(call: &mut Call) -> Option<usize> {
    let Signal::Custom { name, value, sender, .. } = call.host.signal()? else { return None };
    let (value, sender) = (call.round == 0 && **name == *call.setting(0).text()).then(|| (value.clone(), *sender))?;
    call.set_value(0, value);
    call.set_object(1, Some(sender));
    Some(0)
}
