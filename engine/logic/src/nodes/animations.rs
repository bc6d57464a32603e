use super::{Body, IN, NodeDef, ORDER, OUT, TARGET};
use crate::call::Call;
use crate::values::finite;
use crate::{AnimationStart, Event};
use pinwheel_model::{Handle, Kind, Port, PortKind, Property, Result, Schema, Value, ValueKind};

const ANIMATION: Port = Port::reference("animation", ValueKind::Animation);
const NAME: Property = Property::new("name", "Name", Kind::line(""), "The name on the key; with none, any.");
const WHICH: Port = Port::new("animation", PortKind::Text);
const OBJECT: Port = Port::object("object");

pub(super) static NODES: &[NodeDef] = &[
    node!("play_animation", "Play animation", Animation,
        "Starts an animation on an object, or resumes it. blend and blend out are in seconds, and a negative speed plays backwards.",
        [IN, TARGET, ANIMATION, Port::number_or("speed", 1.0), Port::number("blend"), Port::number("blendOut"), Port::boolean("restart")] -> [OUT];
    Body::Action(|call| on_subject(call, play))),
    node!("stop_animation", "Stop animation", Animation,
        "Ends an animation, or with none named all on the object, and puts back what was there before.",
        [IN, TARGET, ANIMATION, Port::number("blendOut")] -> [OUT];
    Body::Action(|call| on_subject(call, |call, target, id| call.host.stop_animation(target, id, finite(call.number(2)))))),
    node!("pause_animation", "Pause animation", Animation,
        "Holds an animation where it is, or with none named all on the object. Play animation resumes it.",
        [IN, TARGET, ANIMATION] -> [OUT];
    Body::Action(|call| on_subject(call, |call, target, id| call.host.pause_animation(target, id)))),
    node!("animation_playing", "Animation playing", Animation,
        "Whether an animation plays on an object, how much of the pass is done, and the seconds left of it.",
        [TARGET, ANIMATION] -> [Port::boolean("playing"), Port::number("progress"), Port::number("timeLeft")];
    Body::Query(|call| {
        let id = call.text(1);
        let state = subject(call).map(|target| call.host.animation_state(target, &id)).unwrap_or_default();
        call.set_boolean(0, state.is_playing);
        call.set_number(1, state.progress);
        call.set_number(2, state.seconds_left);
    })),
    node!("animation_length", "Animation length", Animation, "The seconds that one pass of an animation takes at a speed of 1.",
        [ANIMATION] -> [Port::number("seconds")];
    Body::Query(|call| {
        let seconds = call.host.animation_seconds(&call.text(0));
        call.set_number(0, seconds);
    })),
    node!("on_animation_finished", "On animation finished", Events,
        "Runs when an animation that plays once reaches its end: on the target, on the scene, or started by this behavior.",
        [TARGET, ANIMATION] -> [OUT, WHICH, OBJECT], settings: Schema(&[ORDER]);
    Body::Polled(Event::AnimationFinished, |call| hear(call, &|event| event.is_none()).map(|_| 0))),
    node!("on_animation_event", "On animation event", Events,
        "Runs when an animation passes an event key: on the target, on the scene, or started by this behavior.",
        [TARGET, ANIMATION] -> [OUT, WHICH, OBJECT, Port::text("name")], settings: Schema(&[NAME, ORDER]);
    Body::Polled(Event::AnimationEvent, |call| {
        let wanted = call.setting(0).text();
        let name = hear(call, &|event| event.is_some_and(|name| wanted.is_empty() || name == wanted))?;
        call.set_value(2, name);
        Some(0)
    })),
];

/// `None` if the wire carries no object. A behavior without an owner can still reach the scene's animations.
pub(super) fn subject(call: &Call) -> Option<Option<Handle>> {
    Some(call.object(0)).filter(|target| target.is_some() || !call.is_wired(0))
}

fn on_subject(call: &mut Call, act: impl FnOnce(&mut Call, Option<Handle>, &str)) -> Result<()> {
    if let Some(target) = subject(call) {
        act(call, target, &call.text(1));
    }
    Ok(())
}

fn play(call: &mut Call, target: Option<Handle>, animation: &str) {
    let [speed, blend_in, blend_out] = [2, 3, 4].map(|input| finite(call.number(input)));
    let play = AnimationStart {
        by: call.this,
        target,
        animation,
        speed,
        blends: [blend_in, blend_out],
        restart: call.boolean(5),
    };
    if let Err(warning) = call.host.play_animation(play) {
        call.warn(warning);
    }
}

/// Hands on this round's notice, and answers the name of its event.
fn hear(call: &mut Call, is_wanted: &dyn Fn(Option<&str>) -> bool) -> Option<Value> {
    let notices = call.host.animation_notices([subject(call)?, Some(call.this).filter(|_| !call.is_wired(0))]);
    let id = call.datum(1).text();
    let mut wanted = notices
        .into_iter()
        .filter(|notice| (id.is_empty() || *notice.animation == *id) && is_wanted(notice.event.as_deref()));
    let notice = wanted.nth(call.round)?.clone();
    call.set_value(0, Value::Reference(ValueKind::Animation, (*notice.animation).into()));
    call.set_object(1, notice.object);
    Some(notice.event.map(Value::Text).unwrap_or_default())
}
