//! Nodes that go by a behavior's own clock, which stands still while it is disabled or paused.

use super::values::{OBJECT_TYPE, property_offers};
use super::{Body, IN, NodeDef, OUT, TARGET};
use crate::call::Call;
use crate::program::Setting;
use crate::values::finite;
use crate::{SLACK_TICKS, TICKS_PER_SECOND, Tween};
use pinwheel_model::types::curve;
use pinwheel_model::{
    Code, Error, Fields, Kind, Node, Offer, Port, PortKind, Ports, Property, Result, Schema, Scope, Value,
};

pub(crate) const PROPERTY_SETTING: &str = "property";
const MAX_WAITING: usize = 10_000;
const PROPERTY: Property =
    Property::new(PROPERTY_SETTING, "Property", Kind::line("x"), "A number or a colour of that type.");

pub(super) static NODES: &[NodeDef] = &[
    node!("wait", "Wait", Flow, "Goes on after some seconds. Earlier outputs keep their values, and several flows can wait at once.",
        [IN, Port::number_or("seconds", 1.0)] -> [OUT]; remembers Body::Latent(|call| suspend(call, call.number(0)))),
    node!("cooldown", "Cooldown", Flow, "Lets the flow through, and then turns it away for some seconds.",
    [IN, Port::number_or("seconds", 1.0)] -> [Port::exec("ready"), Port::exec("cooling"), Port::number("left")];
    remembers Body::Route(|call| {
        let now = call.host.age(call.this);
        let is_ready = now + SLACK_TICKS >= call.memory().number();
        if is_ready {
            *call.memory() = finite(now + call.number(0) * TICKS_PER_SECOND).into();
        }
        let left = (call.memory().number() - now).max(0.0) / TICKS_PER_SECOND;
        call.set_number(0, left);
        Ok(Some(usize::from(!is_ready)))
    })),
    node!("tween", "Tween", Actions, "Glides a number or a colour of an object to a new value. out goes on at once, and done when the time is up.",
        [IN, TARGET, Port::number_or("seconds", 0.5)] -> [OUT, Port::exec("done")],
        settings: Schema(&[OBJECT_TYPE, PROPERTY, super::math::EASE, curve::AS_EASE]), derived_ports: Some(add_goal);
        remembers Body::Latent(tween)),
];

/// What the Property setting of a Tween node can name; `None` for any other node.
pub fn tweenable(scope: Scope, node: &Node) -> Option<Vec<Offer>> {
    let is_number = |offer: &Offer| offer.port.kind == PortKind::Number;
    (node.spec.id == "tween").then(|| property_offers(scope, node).into_iter().filter(is_number).collect())
}

fn add_goal(scope: Scope, node: &Node, ports: &mut Ports) {
    let name = PROPERTY.resolve(&[&node.values]);
    let offer = property_offers(scope, node).into_iter().find(|offer| offer.port.bare_name() == name.text());
    let inline = offer
        .and_then(|offer| offer.port.inline)
        .filter(|kind| matches!(kind, Kind::Color { .. } | Kind::Number { .. }));
    ports.inputs.insert(2, Port::named("to", PortKind::Number, inline.or(Some(Kind::UNBOUNDED))));
}

fn tween(call: &mut Call) -> Result<()> {
    if let (Some(target), Setting::Property(key)) = (call.object(0), &call.site.settings[1]) {
        match call.host.property(target, key) {
            Some(from @ (Value::Number(_) | Value::Color(_))) => {
                let (to, ticks) = (finite(call.number(1)), finite(call.number(2) * TICKS_PER_SECOND));
                let to = if let Value::Color(_) = from { Value::Color(to as u32 & 0xff_ffff) } else { to.into() };
                let ease = super::math::ease_of(call, 2);
                call.host.start_tween(Tween { by: call.this, target, key, ends: [from, to], ticks, ease });
            }
            _ => call.warn(Error::new(
                Code::ComponentUnknown,
                format!("{} has no number or colour {}.", call.host.name(target), key.name),
            )),
        }
    }
    suspend(call, call.number(2))
}

/// Remembers `[due, results]` for each flow that waits, soonest first.
fn suspend(call: &mut Call, seconds: f64) -> Result<()> {
    let due = finite(call.host.age(call.this) + (seconds * TICKS_PER_SECOND - SLACK_TICKS).max(SLACK_TICKS));
    let results = call.program.results.iter().map(|(key, register)| (key.clone(), call.read(*register)));
    let results: Fields = results
        .filter(|(_, value)| !matches!(value, Value::Null | Value::Number(0.0) | Value::Boolean(false)))
        .collect();
    let mut waiting = call.memory().items().to_vec();
    if waiting.len() >= MAX_WAITING {
        return Err(Error::new(Code::Limit, format!("More than {MAX_WAITING} flows wait at one node.")));
    }
    call.work += waiting.len() as u64;
    waiting.insert(
        waiting.partition_point(|flow| flow.items()[0].number() <= due),
        vec![due.into(), results.into()].into(),
    );
    *call.memory() = waiting.into();
    Ok(())
}

pub(crate) fn resume(call: &mut Call) -> Option<usize> {
    let now = call.host.age(call.this);
    let (first, rest) = call.memory().items().split_first().filter(|(first, _)| first.items()[0].number() <= now)?;
    let (results, rest) = (first.items()[1].clone(), rest.to_vec());
    *call.memory() = rest.into();
    for (key, register) in &call.program.results {
        call.write(*register, results.field(key).cloned().unwrap_or_default());
    }
    Some(0)
}
