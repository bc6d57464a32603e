//! Timers and tweens that have a number, by which they can be cancelled.

use super::actions::on_target;
use super::{Body, IN, NodeDef, OUT, TARGET};
use crate::call::Call;
use crate::program::Setting;
use crate::values::finite;
use crate::{NamedValue, TICKS_PER_SECOND, Timer, Tween};
use pinwheel_animation::Ease;
use pinwheel_model::types::{animation::EASES, curve, placeable};
use pinwheel_model::{Code, Error, Kind, Port, PortKind, Property, Result, Schema, Value};

const NAME: Port = Port::text("name");
const TIMER: Port = Port::number("timer");
const TWEEN: Port = Port::number("tween");
const SECONDS: Port = Port::number_or("seconds", 0.5);
const EASING: Schema = Schema(&[
    Property::new("ease", "Ease", Kind::Choice(EASES), "In starts gently, and out ends gently."),
    curve::AS_EASE,
]);

pub(super) static NODES: &[NodeDef] = &[
    node!("start_timer", "Start timer", Flow, "After some seconds, calls the function of this name in a script of an object, or else sends it the event.",
    [IN, TARGET, Port::number_or("seconds", 1.0), NAME, Port::any("value")] -> [OUT, TIMER],
    settings: Schema(&[Property::new("repeats", "Repeats", Kind::switch(false), "Goes off again and again, at most once a tick.")]);
    Body::Action(|call| {
        let Some(target) = call.object(0).or((!call.is_wired(0)).then_some(call.this)) else { return Ok(()) };
        let ticks = finite(call.number(1) * TICKS_PER_SECOND).max(0.0);
        let timer = Timer { by: call.this, target, name: call.text(2), value: call.value(3), ticks, repeats: call.setting(0).is_on() };
        call.host.start_timer(timer).map(|number| call.set_number(0, number as f64))
    })),
    node!("cancel_timer", "Cancel timer", Flow, "Keeps a timer from going off.", [IN, TIMER] -> [OUT];
        Body::Action(|call| { call.host.cancel_timer(call.number(0) as u64); Ok(()) })),
    node!("tween_position", "Tween position", Actions, "Glides an object to a position within its parent.",
        [IN, TARGET, Port::number("x"), Port::number("y"), SECONDS] -> [OUT, TWEEN], settings: EASING;
        Body::Action(|call| glide(call, &[("x", 1), ("y", 2)], 3))),
    node!("tween_rotation", "Tween rotation", Actions, "Turns an object to an angle, by as many degrees as lie between.",
        [IN, TARGET, Port::number("degrees"), SECONDS] -> [OUT, TWEEN], settings: EASING;
        Body::Action(|call| glide(call, &[("rotation", 1)], 2))),
    node!("tween_scale", "Tween scale", Actions, "Glides an object to a scale.",
        [IN, TARGET, Port::number_or("scale", 1.0), SECONDS] -> [OUT, TWEEN], settings: EASING;
        Body::Action(|call| glide(call, &[("scale", 1)], 2))),
    node!("tween_color", "Tween color", Actions, "Fades a sprite or a text to a colour and an opacity.",
        [IN, TARGET, Port::inline("color", PortKind::Number, placeable::COLOR.kind), Port::inline("opacity", PortKind::Number, placeable::OPACITY.kind), SECONDS] -> [OUT, TWEEN],
        settings: EASING;
        Body::Action(|call| glide(call, &[("color", 1), ("opacity", 2)], 3))),
    node!("tween_value", "Tween value", Actions, "Glides the number or colour that a text names.",
        [IN, TARGET, NAME, Port::number("to"), SECONDS] -> [OUT, TWEEN], settings: EASING;
        Body::Action(|call| { let name = call.text(1); glide(call, &[(&name, 2)], 3) })),
    node!("cancel_tween", "Cancel tween", Actions, "Ends a tween where it is.", [IN, TWEEN] -> [OUT];
    Body::Action(|call| {
        let wanted = call.number(0) as u64;
        call.host.cancel_tweens(&|number, _| wanted > 0 && number == wanted);
        Ok(())
    })),
    node!("cancel_tweens", "Cancel all tweens", Actions, "Ends every tween of an object where it is.", [IN, TARGET] -> [OUT];
        Body::Action(|call| on_target(call, |call, target| call.host.cancel_tweens(&|_, object| object == target)))),
    node!("listen_to_event", "Listen to event", Events, "Switches a sent event off, or on again, for the behaviors of an object.",
    [IN, TARGET, NAME, Port::boolean("listen")] -> [OUT];
    Body::Action(|call| match call.object(0).or((!call.is_wired(0)).then_some(call.this)) {
        Some(target) => call.host.set_listening(target, call.text(1), call.boolean(2)),
        None => Ok(()),
    })),
    node!("delta_time", "Delta time", Game, "The seconds of game time that this tick covers.", [] -> [Port::number("dt")];
        Body::Query(|call| call.set_number(0, call.dt()))),
    node!("unix_time", "Unix time", Game, "The seconds since 1970: the date at which the run began, and its ticks since.",
        [] -> [Port::number("seconds")];
        Body::Query(|call| call.set_number(0, call.host.unix_seconds()))),
];

/// Each goal is the name of a value, with the input that has its end.
fn glide(call: &mut Call, goals: &[(&str, usize)], seconds: usize) -> Result<()> {
    on_target(call, |call, target| {
        let ease = match (EASES[call.choice(0)], &call.site.settings[1]) {
            (curve::TYPE_ID, Setting::Ease(compiled)) => compiled.clone(),
            (curve::TYPE_ID, _) => Ease::of_curve(call.project, call.setting(1).text()),
            (name, _) => Ease::built_in(name),
        };
        let keys =
            Vec::from_iter(goals.iter().map(|(name, _)| NamedValue::new(name).key_on(call.host, target).clone()));
        let (mut tweens, ticks) = (Vec::new(), finite(call.number(seconds) * TICKS_PER_SECOND));
        for (key, (name, input)) in keys.iter().zip(goals) {
            let to = finite(call.number(*input));
            let ends = match call.host.property(target, key) {
                Some(from @ Value::Number(_)) => [from, to.into()],
                Some(from @ Value::Color(_)) => [from, Value::Color(to as u32 & 0xff_ffff)],
                _ => {
                    let message = format!("{} has no number or colour {name}.", call.host.name(target));
                    return call.warn(Error::new(Code::ComponentUnknown, message));
                }
            };
            tweens.push(Tween { by: call.this, target, key, ends, ticks, ease: ease.clone() });
        }
        let number = call.host.start_tweens(tweens);
        call.set_number(0, number as f64);
    })
}
