//! Nodes that go by names which are only known while the game runs, and those that rearrange objects.

use super::actions::on_target;
use super::{Body, IN, NodeDef, OUT, TARGET};
use crate::call::Call;
use crate::{Lookup, NamedValue, Signal};
use pinwheel_geometry::{degrees_of, wrap_degrees};
use pinwheel_model::types::placeable;
use pinwheel_model::{Code, Error, Handle, Port, PortKind, Result, Value};

const NAME: Port = Port::text("name");
const TAG: Port = Port::text("tag");
const VALUE: Port = Port::any("value");
const PART: Port = Port::text("part");
const FROM: Port = Port::object("from");

pub(super) static NODES: &[NodeDef] = &[
    node!("get_value", "Get value", Objects, "The property or public variable that a text names. With a part, that of the child which is called so.",
    [TARGET, PART, NAME] -> [VALUE];
    Body::Query(|call| {
        let value = subject(call).and_then(|object| NamedValue::new(&call.text(2)).get(call.host, object));
        call.set_value(0, value.unwrap_or_default());
    })),
    node!("set_value", "Set value", Objects, "Writes the property or public variable that a text names. With a part, that of the child which is called so.",
        [IN, TARGET, PART, NAME, VALUE] -> [OUT];
        Body::Action(|call| write(call, [(call.text(2), call.value(3))]))),
    node!("set_values", "Set values", Objects, "Writes each field of a struct to the property or public variable of its name.",
        [IN, TARGET, PART, Port::new("values", PortKind::Struct)] -> [OUT];
        Body::Action(|call| write(call, call.datum(2).fields().cloned().unwrap_or_default()))),
    node!("add_tag", "Add tag", Objects, "Puts a word among an object's tags.", [IN, TARGET, TAG] -> [OUT];
        Body::Action(|call| on_target(call, |call, target| retag(call, target, true)))),
    node!("remove_tag", "Remove tag", Objects, "Takes a word out of an object's tags.", [IN, TARGET, TAG] -> [OUT];
        Body::Action(|call| on_target(call, |call, target| retag(call, target, false)))),
    node!("set_parent", "Set parent", Objects, "Places an object under another, or with none at the top. It keeps its local position.",
        [IN, TARGET, Port::object("parent")] -> [OUT];
        Body::Action(|call| on_target(call, |call, target| call.host.set_parent(target, call.object(1)).unwrap_or_else(|warning| call.warn(warning))))),
    node!("objects_in_radius", "Objects in radius", Objects, "Every enabled object whose position is within a circle in the world; with a tag, only those that have it.",
        [Port::number("x"), Port::number("y"), Port::number_or("radius", 64.0), TAG] -> [Port::list("objects")];
        Body::Build(in_radius)),
    node!("world_transform", "World transform", Objects, "How an object is turned and scaled in the world, with all its parents.",
    [TARGET] -> [Port::number("rotation"), Port::number("scale")];
    Body::Query(|call| {
        let pose = call.host.world_pose(call.object(0));
        call.set_number(0, wrap_degrees(pose.degrees()));
        call.set_number(1, pose.scale);
    })),
    node!("active_camera", "Active camera", Objects, "The camera that the game is shown through, and where it is in the world.",
    [] -> [Port::object("object"), Port::number("x"), Port::number("y")];
    Body::Query(|call| {
        let camera = call.host.active_camera();
        call.set_object(0, camera);
        call.set_vector(1, call.host.world_pose(camera).position);
    })),
    node!("scene_name", "Scene name", Game, "What the running scene is called.", [] -> [NAME];
        Body::Query(|call| call.set_value(0, call.project.asset(call.host.scene()).map_or("".into(), |scene| Value::Text(scene.name.clone()))))),
    node!("angle_between", "Angle between", Math, "The direction from one point to another, in degrees: 0 is right and 90 is down.",
        [Port::number("x1"), Port::number("y1"), Port::number("x2"), Port::number("y2")] -> [Port::number("result")];
        Body::Query(|call| call.set_number(0, degrees_of(call.vector(2) - call.vector(0))))),
    node!("call_script", "Call script", Flow, "Calls a function of a script at or below an object, at once. It gets its object, the value and the caller.",
        [IN, TARGET, Port::text("function"), VALUE, FROM] -> [OUT, Port::any("result")];
        Body::Action(call_script)),
    node!("send_event_from", "Send event from", Events, "As Send event, in the name of another object.",
    [IN, NAME, FROM, VALUE, Port::object("to")] -> [OUT];
    Body::Action(|call| match call.object(3) {
        None if call.is_wired(3) => Ok(()),
        target => call.host.raise(Signal::Custom { name: call.text(0), value: call.value(2), sender: sender(call, 1), target }),
    })),
];

fn sender(call: &Call, input: usize) -> Handle {
    call.object(input).or(call.owner()).unwrap_or(call.this)
}

fn subject(call: &Call) -> Option<Handle> {
    let (target, part) = (call.object(0)?, call.text(1));
    let mut family = std::iter::once(target).chain(call.host.children(target));
    family.find(|object| part.is_empty() || *call.host.name(*object) == part)
}

fn write(call: &mut Call, values: impl IntoIterator<Item = (std::sync::Arc<str>, Value)>) -> Result<()> {
    on_target(call, |call, target| {
        let Some(object) = subject(call) else {
            let message = format!("{} has no part called {}.", call.host.name(target), call.text(1));
            return call.warn(Error::new(Code::ComponentUnknown, message));
        };
        for (name, value) in values {
            call.work += u64::from(value.weight());
            NamedValue::new(&name).set(call.host, object, &value).into_iter().for_each(|warning| call.warn(warning));
        }
    })
}

fn retag(call: &mut Call, target: Handle, adds: bool) {
    let (tags, tag) = (NamedValue::new(placeable::TAGS.key), call.text(1));
    let (old, tag) = (tags.get(call.host, target).unwrap_or_default(), tag.trim());
    if tag.is_empty() || tag.contains(',') {
        return call.warn(
            Error::new(Code::RuntimeArg, format!("{tag:?} cannot be a tag.")).hint("Use a word without commas."),
        );
    }
    if call.host.has_tag(target, tag) != adds {
        let new = Vec::from_iter(placeable::tags(&old).filter(|own| *own != tag).chain(adds.then_some(tag))).join(", ");
        tags.set(call.host, target, &new.as_str().into()).into_iter().for_each(|warning| call.warn(warning));
    }
}

fn in_radius(call: &mut Call) -> Result<Value> {
    let tag = call.text(3);
    let all = if tag.is_empty() { call.host.active_objects().into() } else { call.host.find(Lookup::Tag, &tag) };
    call.work += all.len() as u64;
    let is_near = |object: &Handle| {
        call.host.is_alive(*object)
            && call.host.is_active(*object)
            && call.host.world_position(*object).distance(call.vector(0)) <= call.number(2)
    };
    Ok(all.iter().copied().filter(is_near).map(Value::Live).collect())
}

fn call_script(call: &mut Call) -> Result<()> {
    let target = call.object(0).or((!call.is_wired(0)).then_some(call.this));
    let (function, arguments) = (call.text(1), [call.value(2), Value::Live(sender(call, 3))]);
    let result = target.map(|target| call.host.call_script(target, &function, &arguments)).transpose()?;
    if let (Some(target), Some(None)) = (target, &result) {
        let message = format!("No script of {} has a function {function}.", call.host.name(target));
        call.warn(Error::new(Code::ComponentMissing, message));
    }
    call.set_value(0, result.flatten().unwrap_or_default());
    Ok(())
}
