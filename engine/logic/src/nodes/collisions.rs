//! Nodes that ask colliders, and the events that colliders and joints cause.

use super::{Body, NodeDef, ORDER, OUT, TARGET};
use crate::call::Call;
use crate::{Event, Filter, Ray, Touch};
use pinwheel_geometry::{Figure, Pose};
use pinwheel_model::{Kind, MAX_LIST_ITEMS, Port, Property, Schema, Value};

const X: Port = Port::number("x");
const Y: Port = Port::number("y");
const DX: Port = Port::number_or("dx", 1.0);
const DY: Port = Port::number("dy");
const LENGTH: Port = Port::number_or("length", 1000.0);
const RADIUS: Port = Port::number_or("radius", 32.0);
const HIT: Port = Port::boolean("hit");
const OBJECT: Port = Port::object("object");
const OBJECTS: Port = Port::list("objects");
const OTHER: Port = Port::object("other");
const OTHER_COLLIDER: Port = Port::object("otherCollider");
const COLLIDER: Port = Port::object("collider");
const POINT_X: Port = Port::number("pointX");
const POINT_Y: Port = Port::number("pointY");
const NORMAL_X: Port = Port::number("normalX");
const NORMAL_Y: Port = Port::number("normalY");
const IMPULSE: Port = Port::number("impulse");
const DISTANCE: Port = Port::number("distance");

const LAYERS: Property = Property::new("layers", "Layers", Kind::Layers, "Only colliders on these layers count.");
const FILTER: Schema = Schema(&[
    LAYERS,
    hit_triggers(false),
    Property::new(
        "ignoreOwner",
        "Ignore owner",
        Kind::switch(true),
        "Leaves out the colliders of the behavior's owner.",
    ),
]);

const fn hit_triggers(default: bool) -> Property {
    Property::new("hitTriggers", "Hit triggers", Kind::switch(default), "Triggers count as well as solids.")
}

pub(super) static NODES: &[NodeDef] = &[
    node!("on_collision_enter", "On collision enter", Events,
        "Runs when a collider of the owner begins to touch another. The normal points away from the other.",
        [] -> [OUT, OTHER, OTHER_COLLIDER, COLLIDER, NORMAL_X, NORMAL_Y, IMPULSE, POINT_X, POINT_Y], settings: Schema(&[ORDER]);
        Body::Polled(Event::CollisionEnter, |call| collision(call, Event::CollisionEnter))),
    node!("on_collision_stay", "On collision stay", Events, "Runs in each later tick in which the two colliders still touch.",
        [] -> [OUT, OTHER, OTHER_COLLIDER, COLLIDER, NORMAL_X, NORMAL_Y, IMPULSE, POINT_X, POINT_Y], settings: Schema(&[ORDER]);
        Body::Polled(Event::CollisionStay, |call| collision(call, Event::CollisionStay))),
    node!("on_collision_exit", "On collision exit", Events,
        "Runs when two colliders have parted, or one of them was switched off or destroyed.",
        [] -> [OUT, OTHER, OTHER_COLLIDER, COLLIDER], settings: Schema(&[ORDER]);
        Body::Polled(Event::CollisionExit, |call| collision(call, Event::CollisionExit))),
    node!("on_joint_break", "On joint break", Events, "Runs when a joint that held the owner has broken.",
    [] -> [OUT, Port::object("joint"), Port::number("force")], settings: Schema(&[ORDER]);
    Body::Polled(Event::JointBreak, |call| {
        let (joint, force) = *call.host.broken_joints(call.owner()?).get(call.round)?;
        call.set_object(0, Some(joint));
        call.set_number(1, force);
        Some(0)
    })),
    node!("is_touching", "Is touching", Physics, "Whether an object's colliders touch any other now, or with other wired, that object's.",
        [TARGET, OTHER] -> [Port::boolean("touching"), OBJECT], settings: Schema(&[LAYERS, hit_triggers(true)]); Body::Query(is_touching)),
    node!("raycast", "Raycast", Physics, "The first collider along a line in the world, from x and y in the direction dx and dy.",
        [X, Y, DX, DY, LENGTH] -> [HIT, OBJECT, COLLIDER, POINT_X, POINT_Y, NORMAL_X, NORMAL_Y, DISTANCE], settings: FILTER;
        Body::Query(|call| first_hit(call, 0.0))),
    node!("raycast_all", "Raycast all", Physics, "Every collider along a line in the world, as parallel lists, nearest first.",
        [X, Y, DX, DY, LENGTH] -> [OBJECTS, Port::list("colliders"), Port::list("pointsX"), Port::list("pointsY"),
            Port::list("normalsX"), Port::list("normalsY"), Port::list("distances")], settings: FILTER; Body::Query(all_hits)),
    node!("circle_cast", "Circle cast", Physics, "The first collider that a moving circle would meet. distance is how far its centre goes.",
        [X, Y, DX, DY, LENGTH, RADIUS] -> [HIT, OBJECT, COLLIDER, POINT_X, POINT_Y, NORMAL_X, NORMAL_Y, DISTANCE], settings: FILTER;
        Body::Query(|call| first_hit(call, call.number(5)))),
    node!("overlap_point", "Overlap point", Physics, "The objects with a collider at a point in the world.",
        [X, Y] -> [HIT, OBJECTS], settings: FILTER; Body::Query(|call| overlap(call, Figure::Circle(0.0), 0.0))),
    node!("overlap_circle", "Overlap circle", Physics, "The objects with a collider that reaches into a circle in the world.",
        [X, Y, RADIUS] -> [HIT, OBJECTS], settings: FILTER; Body::Query(|call| overlap(call, Figure::Circle(call.number(2)), 0.0))),
    node!("overlap_box", "Overlap box", Physics, "The objects with a collider that reaches into a box around a point in the world.",
        [X, Y, Port::number_or("width", 64.0), Port::number_or("height", 64.0), Port::number("rotation")] -> [HIT, OBJECTS], settings: FILTER;
        Body::Query(|call| overlap(call, Figure::Box(call.vector(2).abs()), call.number(4)))),
];

fn collision(call: &mut Call, event: Event) -> Option<usize> {
    let collision = *call.host.collisions(call.owner()?, event).get(call.round)?;
    for (output, object) in
        [collision.other.object, collision.other.collider, collision.own_collider].into_iter().enumerate()
    {
        call.set_object(output, Some(object));
    }
    if event != Event::CollisionExit {
        call.set_vector(3, collision.other.normal);
        call.set_number(5, collision.impulse);
        call.set_vector(6, collision.other.point);
    }
    Some(0)
}

fn filter(call: &Call, ignores_owner: bool) -> Filter {
    Filter {
        ignored: call.owner().filter(|_| ignores_owner),
        triggers: call.setting(1).is_on(),
        layers: call.choice(0) as u16,
    }
}

fn is_touching(call: &mut Call) {
    let (filter, wanted) = (filter(call, false), call.is_wired(1).then(|| call.object(1)));
    let touches = call.object(0).map(|target| call.host.touching(target, filter)).unwrap_or_default();
    let is_wanted = |touch: &Touch| {
        let mut lineage = std::iter::successors(Some(touch.collider), |&object| call.host.parent(object));
        wanted.is_none_or(|wanted| lineage.any(|object| Some(object) == wanted))
    };
    let found = touches.iter().map(|collision| collision.other).find(is_wanted);
    call.set_boolean(0, found.is_some());
    call.set_object(1, found.map(|touch| touch.object));
}

fn cast(call: &mut Call, radius: f64) -> Vec<Touch> {
    let ray = Ray { origin: call.vector(0), direction: call.vector(2), radius, distance: call.number(4) };
    let hits = call.host.cast(ray, filter(call, call.setting(2).is_on()));
    call.work += hits.len() as u64;
    hits
}

fn first_hit(call: &mut Call, radius: f64) {
    let hit = cast(call, radius).first().copied();
    call.set_boolean(0, hit.is_some());
    call.set_object(1, hit.map(|hit| hit.object));
    call.set_object(2, hit.map(|hit| hit.collider));
    call.set_vector(3, hit.map(|hit| hit.point).unwrap_or_default());
    call.set_vector(5, hit.map(|hit| hit.normal).unwrap_or_default());
    call.set_number(7, hit.map_or(0.0, |hit| hit.distance));
}

fn all_hits(call: &mut Call) {
    let hits = cast(call, 0.0);
    let columns: [fn(&Touch) -> Value; 7] = [
        |hit| Value::Live(hit.object),
        |hit| Value::Live(hit.collider),
        |hit| hit.point.x.into(),
        |hit| hit.point.y.into(),
        |hit| hit.normal.x.into(),
        |hit| hit.normal.y.into(),
        |hit| hit.distance.into(),
    ];
    for (output, column) in columns.into_iter().enumerate() {
        call.set_value(output, hits.iter().take(MAX_LIST_ITEMS).map(column).collect());
    }
}

fn overlap(call: &mut Call, figure: Figure, degrees: f64) {
    let pose = Pose::new(call.vector(0), degrees, 1.0, false);
    let objects = call.host.overlapping(&figure, &pose, filter(call, call.setting(2).is_on()));
    call.work += objects.len() as u64;
    call.set_boolean(0, !objects.is_empty());
    call.set_value(1, objects.into_iter().take(MAX_LIST_ITEMS).map(Value::Live).collect());
}
