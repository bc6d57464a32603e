use super::{Body, NodeDef, TARGET};
use crate::Lookup;
use crate::call::Call;
use pinwheel_model::{Handle, Kind, Port, Property, Result, Schema, Value, ValueKind};

const OBJECT: Port = Port::object("object");
const OBJECTS: Port = Port::list("objects");
const NAME: Port = Port::text("name");
const TAG: Port = Port::text("tag");
const ASSET: Port = Port::reference("asset", ValueKind::Asset);
const RESULT: Port = Port::boolean("result");
const RECURSIVE: Property =
    Property::new("recursive", "Recursive", Kind::switch(false), "Takes in children's children, to any depth.");

pub(super) static NODES: &[NodeDef] = &[
    node!("self", "Self", Objects, "The placed behavior itself.",
        [] -> [OBJECT]; Body::Query(|call| call.set_object(0, Some(call.this)))),
    node!("owner", "Owner", Objects, "The object that the behavior is placed under.",
        [] -> [OBJECT]; Body::Query(|call| call.set_object(0, call.owner()))),
    node!("parent", "Parent", Objects, "The object that another is placed under.",
        [TARGET] -> [OBJECT]; Body::Query(|call| call.set_object(0, call.object(0).and_then(|target| call.host.parent(target))))),
    node!("object_by_name", "Object by name", Objects, "The first object with this name, enabled or not.",
    [NAME] -> [OBJECT];
    Body::Query(|call| {
        let named = call.host.find(Lookup::Name, &call.text(0));
        call.set_object(0, named.iter().copied().find(|object| call.host.is_alive(*object)));
    })),
    node!("child_by_name", "Child by name", Objects, "The object with this name below another, from the nearest level that has one. It may be a path, such as Mast/Flag.",
        [TARGET, NAME] -> [OBJECT]; Body::Query(child_by_name)),
    node!("objects_by_name", "Objects by name", Objects, "Every object with this name, in hierarchy order.",
        [NAME] -> [OBJECTS]; Body::Build(|call| all(call, Lookup::Name))),
    node!("children", "Children", Objects, "The objects placed under another, in hierarchy order.",
        [TARGET] -> [OBJECTS], settings: Schema(&[RECURSIVE]);
        Body::Build(|call| Ok(below(call, call.setting(0).is_on()).into_iter().map(Value::Live).collect()))),
    node!("children_by_name", "Children by name", Objects, "Every object with this name below another, at any depth.",
    [TARGET, NAME] -> [OBJECTS];
    Body::Build(|call| {
        let name = call.text(1);
        Ok(below(call, true).into_iter().filter(|child| *call.host.name(*child) == name).map(Value::Live).collect())
    })),
    node!("objects_of_asset", "Objects of asset", Objects, "Every object that places this asset, in hierarchy order.",
        [ASSET] -> [OBJECTS]; Body::Build(|call| all(call, Lookup::Asset))),
    node!("name_of", "Name of", Objects, "What an object is called.",
        [TARGET] -> [NAME];
        Body::Query(|call| call.set_value(0, call.object(0).map_or("".into(), |target| Value::Text(call.host.name(target).clone()))))),
    node!("is_asset", "Is asset", Objects, "Whether an object places this asset.",
        [TARGET, ASSET] -> [RESULT];
        Body::Query(|call| test(call, |call, target| **call.host.asset(target) == *call.datum(1).text()))),
    node!("is_enabled", "Is enabled", Objects, "Whether an object exists and is enabled, along with all its parents.",
        [TARGET] -> [RESULT]; Body::Query(|call| test(call, |call, target| call.host.is_active(target)))),
    node!("get_position", "Get position", Objects, "Where an object is, within its parent and in the world.",
    [TARGET] -> [Port::number("x"), Port::number("y"), Port::number("worldX"), Port::number("worldY")];
    Body::Query(|call| {
        let [local, world] = call.object(0).map(|target| call.host.positions(target)).unwrap_or_default();
        call.set_vector(0, local);
        call.set_vector(2, world);
    })),
    node!("has_tag", "Has tag", Objects, "Whether a word is among an object's tags.",
        [TARGET, TAG] -> [RESULT]; Body::Query(|call| test(call, |call, target| call.host.has_tag(target, &call.text(1))))),
    node!("objects_with_tag", "Objects with tag", Objects, "Every enabled object with this tag, in hierarchy order.",
        [TAG] -> [OBJECTS]; Body::Build(|call| all(call, Lookup::Tag))),
    node!("nearest_with_tag", "Nearest with tag", Objects, "The enabled object with this tag that is closest to another, and how far off it is.",
        [TARGET, TAG] -> [OBJECT, Port::number("distance")]; Body::Query(nearest_with_tag)),
];

fn test(call: &mut Call, holds: fn(&Call, Handle) -> bool) {
    call.set_boolean(0, call.object(0).is_some_and(|target| holds(call, target)));
}

fn all(call: &mut Call, by: Lookup) -> Result<Value> {
    let found = call.host.find(by, &call.text(0));
    let counts = |object: &Handle| call.host.is_alive(*object) && (by != Lookup::Tag || call.host.is_active(*object));
    Ok(found.iter().copied().filter(counts).map(Value::Live).collect())
}

fn below(call: &mut Call, recursive: bool) -> Vec<Handle> {
    let (mut found, mut pending) =
        (Vec::new(), call.object(0).map(|target| call.host.children(target)).unwrap_or_default());
    pending.reverse();
    while let Some(child) = pending.pop() {
        found.push(child);
        pending.extend(recursive.then(|| call.host.children(child)).into_iter().flatten().rev());
    }
    call.work += found.len() as u64;
    found
}

fn child_by_name(call: &mut Call) {
    let (name, top) = (call.text(1), call.object(0));
    let found = nearest_named(call, top, &name).or_else(|| {
        name.split_once('/')?;
        name.split('/').try_fold(top?, |above, part| nearest_named(call, Some(above), part))
    });
    call.set_object(0, found);
}

fn nearest_named(call: &mut Call, top: Option<Handle>, name: &str) -> Option<Handle> {
    let mut level = Vec::from_iter(top);
    loop {
        level = level.into_iter().flat_map(|parent| call.host.children(parent)).collect();
        call.work += level.len() as u64;
        match level.iter().find(|child| **call.host.name(**child) == *name) {
            None if !level.is_empty() => {}
            found => break found.copied(),
        }
    }
}

fn nearest_with_tag(call: &mut Call) {
    let tagged = call.host.find(Lookup::Tag, &call.text(1));
    call.work += tagged.len() as u64;
    let nearest = call.object(0).and_then(|target| {
        let from = call.host.world_position(target);
        let others = tagged
            .iter()
            .copied()
            .filter(|other| *other != target && call.host.is_alive(*other) && call.host.is_active(*other));
        others.map(|other| (other, call.host.world_position(other).distance(from))).min_by(|a, b| a.1.total_cmp(&b.1))
    });
    call.set_object(0, nearest.map(|(object, _)| object));
    call.set_number(1, nearest.map_or(0.0, |(_, distance)| distance));
}
