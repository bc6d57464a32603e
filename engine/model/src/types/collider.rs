use super::placeable::{ENABLED, MIRROR_X, MIRROR_Y, ROTATION, SCALE, TAGS, height, pair, width};
use super::{AssetType, Content, Placement, Shape};
use crate::{Fields, Kind, Property, Schema, Slot, Value};
use pinwheel_geometry::{DVec2, Figure, Flaw, dvec2};

pub const MAX_POINTS: usize = 256;
const MAX_POINT_COORDINATE: f64 = 1e6;
pub(crate) const DEFAULT_POINTS: [DVec2; 5] =
    [dvec2(0.0, -32.0), dvec2(32.0, -8.0), dvec2(20.0, 32.0), dvec2(-20.0, 32.0), dvec2(-32.0, -8.0)];

pub const SCHEMA: Schema = Schema(&[
    ENABLED,
    SCALE,
    ROTATION,
    MIRROR_X,
    MIRROR_Y,
    Property::new(
        "shape",
        "Shape",
        Kind::Choice(&["box", "circle", "capsule", "polygon"]),
        "A capsule is a box with its two shorter sides rounded.",
    ),
    width(64.0).only_with(&[("shape", &["box", "capsule"])]),
    height(64.0).only_with(&[("shape", &["box", "capsule"])]),
    Property::new("radius", "Radius", Kind::length(32.0), "In world units, before scale.")
        .only_with(&[("shape", &["circle"])]),
    Property::new(
        "points",
        "Points",
        Kind::Points,
        "The corners in order, dragged in the scene view. It may be concave, but not cross itself.",
    )
    .only_with(&[("shape", &["polygon"])]),
    Property::new("isTrigger", "Is trigger", Kind::switch(false), "A trigger reports, but never blocks."),
    Property::new("layer", "Layer", Kind::Layer, "Two colliders meet only when each names the layer of the other."),
    Property::new("collidesWith", "Collides with", Kind::Layers, "The layers that it meets."),
    Property::new(
        "oneWay",
        "One-way",
        Kind::switch(false),
        "Blocks from one side only, like a platform to jump through.",
    )
    .only_with(&[SOLID]),
    Property::new(
        "oneWaySide",
        "Blocking side",
        Kind::Choice(&["top", "right", "bottom", "left"]),
        "The side that can be landed on. It turns with the collider.",
    )
    .only_with(&[SOLID, ONE_SIDED]),
    Property::new(
        "oneWayAngle",
        "Blocking angle",
        Kind::range(45.0, 0.0, 180.0, 1.0),
        "How many degrees the normal of a contact may be from that side and still block.",
    )
    .only_with(&[SOLID, ONE_SIDED]),
    Property::new("friction", "Friction", Kind::range(0.5, 0.0, 100.0, 0.05), "0 slides freely.").only_with(&[SOLID]),
    Property::new(
        "bounciness",
        "Bounciness",
        Kind::fraction(0.0),
        "The share of its speed that a body keeps when it bounces.",
    )
    .only_with(&[SOLID]),
    Property::new("density", "Density", Kind::range(1.0, 0.001, 1e4, 0.1), "Kilograms per 100 by 100 units.")
        .only_with(&[SOLID]),
    TAGS,
]);
const SOLID: (&str, &[&str]) = ("isTrigger", &["false"]);
const ONE_SIDED: (&str, &[&str]) = ("oneWay", &["true"]);

const SHAPE: Slot = SCHEMA.slot("shape");
const SIZE: Slot = SCHEMA.slot("width");
const RADIUS: Slot = SCHEMA.slot("radius");
const POINTS: Slot = SCHEMA.slot("points");
const ONE_WAY: Slot = SCHEMA.slot("oneWay");
const ONE_WAY_SIDE: Slot = SCHEMA.slot("oneWaySide");
pub const ONE_WAY_ANGLE: Slot = SCHEMA.slot("oneWayAngle");
pub const IS_TRIGGER: Slot = SCHEMA.slot("isTrigger");
pub const LAYER: Slot = SCHEMA.slot("layer");
pub const COLLIDES_WITH: Slot = SCHEMA.slot("collidesWith");
pub const FRICTION: Slot = SCHEMA.slot("friction");
pub const BOUNCINESS: Slot = SCHEMA.slot("bounciness");
pub const DENSITY: Slot = SCHEMA.slot("density");

pub static TYPE: AssetType = AssetType {
    id: "collider",
    label: "Collider",
    plural: "Colliders",
    help: "A collision shape for its parent.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Transformed,
    shape: Some(Shape { rect: |values| figure(values).bounds(), outline: |_| None, resizable: true }),
};

pub fn figure(values: &[Value]) -> Figure {
    match values[SHAPE].text() {
        "circle" => Figure::Circle(values[RADIUS].number()),
        "capsule" => Figure::Capsule(pair(values, SIZE)),
        "polygon" => Figure::Polygon(points(&values[POINTS]).unwrap_or_default()),
        _ => Figure::Box(pair(values, SIZE)),
    }
}

/// What is said of a collider with this flaw, after its name.
pub fn complaint(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::NoSize => "has a size of 0, and counts as very thin",
        Flaw::NoArea => "is a polygon without an area, and collides with nothing",
        Flaw::SelfCrossing => "is a polygon that crosses itself, and collides with nothing",
    }
}

/// In the collider's own space, if it is one-way.
pub fn blocking_side(values: &[Value]) -> Option<DVec2> {
    (values[ONE_WAY].is_on() && !values[IS_TRIGGER].is_on()).then(|| match values[ONE_WAY_SIDE].text() {
        "right" => DVec2::X,
        "bottom" => DVec2::Y,
        "left" => DVec2::NEG_X,
        _ => DVec2::NEG_Y,
    })
}

/// Reads a list of `{x, y}`.
pub fn points(value: &Value) -> Option<Vec<DVec2>> {
    let point = |item: &Value| match (item.field("x")?, item.field("y")?, item.fields()?.len()) {
        (&Value::Number(x), &Value::Number(y), 2) => {
            Some(dvec2(x, y) + 0.0).filter(|point| point.abs().cmple(DVec2::splat(MAX_POINT_COORDINATE)).all())
        }
        _ => None,
    };
    let Value::List(items) = value else { return None };
    (items.len() <= MAX_POINTS).then(|| items.iter().map(point).collect())?
}

pub fn points_value(points: &[DVec2]) -> Value {
    let fields = |point: &DVec2| Fields::from([("x".into(), point.x.into()), ("y".into(), point.y.into())]);
    points.iter().map(|point| Value::from(fields(point))).collect()
}
