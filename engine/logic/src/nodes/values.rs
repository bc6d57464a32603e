use super::{Body, IN, NodeDef, OUT, TARGET};
use crate::property::AXES;
use pinwheel_model::types::{behavior, container, variables};
use pinwheel_model::{
    Asset, AssetType, Kind, Node, Offer, PICKS, Port, PortKind, Property, SETS, Schema, Scope, ValueKind,
};

const PICKED: Property = Property::new(PICKS, "Picks", Kind::Names, "Each is an output.");
const SET: Property =
    Property::new(SETS, "Sets", Kind::Names, "The picks that are also inputs, written when the flow arrives.");
const SOURCE: Property =
    Property::new("variables", "Variables", Kind::Reference(&["variables"]), "With none, the behavior's own.");
pub(super) const OBJECT_TYPE: Property = Property::new(
    "objectType",
    "Type",
    Kind::Choice(&[
        "sprite",
        "text",
        "particles",
        "collider",
        "rigidbody",
        "joint",
        "camera",
        "container",
        "clip",
        "behavior",
        "any",
    ]),
    "Decides which properties are offered.",
);

macro_rules! literal {
    ($kind:ident, $help:literal) => {
        literal!($kind, Values, ValueKind::$kind.id(), $help)
    };
    ($kind:ident, $category:ident, $id:expr, $help:literal) => {
        node!($id, ValueKind::$kind.label(), $category, $help, [] -> [Port::new("value", ValueKind::$kind.port())],
            settings: Schema(&[Property::new("value", "Value", ValueKind::$kind.picker(), "What it gives.")]);
            Body::Literal(ValueKind::$kind))
    };
}

pub(super) static NODES: &[NodeDef] = &[
    node!("variables", "Variables", Values, "Reads variables at the moment they are asked for, and writes those switched to Set.",
        [IN] -> [OUT], settings: Schema(&[SOURCE, PICKED, SET]), offers: Some(variable_offers); Body::Variables),
    node!("properties", "Properties", Values, "Reads an object's properties, and writes those switched to Set.",
        [IN, TARGET] -> [OUT], settings: Schema(&[OBJECT_TYPE, PICKED, SET]), offers: Some(property_offers); Body::Properties),
    literal!(Number, "One number, to feed several inputs."),
    literal!(Text, "A fixed text."),
    literal!(Boolean, "True or false."),
    literal!(Color, "A fixed colour, as a number."),
    literal!(Texture, "A picture or one of its frames, for a sprite to wear."),
    literal!(StateMachine, "A state machine, for the state nodes."),
    literal!(Sound, "A sound, for the sound and music nodes."),
    literal!(Scene, "A scene, for Load scene."),
    literal!(Animation, "An animation, for the animation nodes."),
    literal!(Asset, "An asset that can be placed, for Spawn or Is asset."),
    literal!(List, Lists, "list", "A fixed list. Its items may be of different kinds."),
];

pub(crate) fn variables_source<'a>(scope: Scope<'a>, node: &Node) -> Option<&'a Asset> {
    match node.text(SOURCE.key) {
        "" => scope.asset,
        id => scope.project.asset_of(&variables::TYPE, id),
    }
}

fn variable_offers(scope: Scope, node: &Node) -> Vec<Offer> {
    let Some(source) = variables_source(scope, node) else { return Vec::new() };
    let offer =
        |variable| Offer { port: Port::of_variable(scope.project, variable), declared_by: Some(source.id.clone()) };
    source.variables.iter().map(offer).collect()
}

/// Whether a property that `node` names is a variable of some behavior.
pub(crate) fn is_variable(node: &Node, name: &str) -> bool {
    node.text(OBJECT_TYPE.key) == behavior::TYPE.id && behavior::SCHEMA.find(name).is_none()
}

pub(super) fn property_offers(scope: Scope, node: &Node) -> Vec<Offer> {
    let asset_type = AssetType::find(OBJECT_TYPE.resolve(&[&node.values]).text()).unwrap_or(&container::TYPE);
    let axes = AXES.iter().filter(|_| !asset_type.is(&behavior::TYPE)).map(|axis| (*axis, Kind::number(0.0)));
    let parameters = scope.project.possible_parameters(asset_type);
    let own = asset_type.schema.0.iter().map(|property| (property.key, property.kind));
    let properties = axes.chain(own).chain(parameters.iter().map(|parameter| (&*parameter.name, parameter.kind))).map(
        |(name, kind)| {
            let (port, inline) = match kind {
                Kind::Number { .. } | Kind::Color { .. } => (PortKind::Number, Some(kind)),
                Kind::Object => (PortKind::Object, None),
                Kind::Boolean { .. } => (PortKind::Boolean, Some(kind)),
                _ if kind.default_value().kind() == Some(ValueKind::List) => (PortKind::List, None),
                _ => (PortKind::Text, Some(kind)),
            };
            Offer { port: Port::named(name, port, inline), declared_by: None }
        },
    );
    let mut offers: Vec<_> = properties.collect();
    for asset in scope.project.assets().filter(|asset| asset.asset_type.is_behavior() && asset_type.is_behavior()) {
        for variable in asset.variables.iter().filter(|variable| !variable.private) {
            match offers.iter_mut().find(|offer| *offer.port.bare_name() == *variable.name) {
                Some(shared_name) => shared_name.declared_by = None,
                None => offers.push(Offer {
                    port: Port::of_variable(scope.project, variable),
                    declared_by: Some(asset.id.clone()),
                }),
            }
        }
    }
    offers
}
