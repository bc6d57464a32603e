//! Properties that nodes of a shader or a particle graph declare, and that their wearers hold beside their own.
//!
//! Resolved values carry those that are set as one struct, in a slot after the schema's. It is absent if none is.

use crate::types::placeable::SHADER;
use crate::types::{ASSET_TYPES, Content, shader};
use crate::{
    Asset, AssetType, Bag, Code, Error, Fields, Graph, GraphKind, Kind, Node, NodeSpec, Project, Property, Result,
    Schema, Value, variable,
};
use std::sync::Arc;

pub const NUMBER_NODE: &str = "property";
pub const COLOR_NODE: &str = "color_property";
pub const TEXTURE_NODE: &str = "second_texture";
pub const NAME: &str = "name";
const DEFAULT: &str = "default";
/// What every object has, in the inspector or under a pointer.
const OBJECT_KEYS: [&str; 9] = ["x", "y", "z", "name", "position", "id", "type", "parent", "handle"];

pub const fn name_setting(default: &'static str) -> Property {
    Property::new(NAME, "Name", Kind::line(default), "Of its row on each object, and of its port on a Properties node.")
}

pub const fn default_setting(kind: Kind) -> Property {
    Property::new(DEFAULT, "Default", kind, "What an object has until it sets its own.")
}

pub const NUMBER_SETTINGS: Schema = Schema(&[
    name_setting("amount"),
    default_setting(Kind::range(0.0, -1e9, 1e9, 0.01)),
    Property::new("min", "Min", Kind::range(0.0, -1e9, 1e9, 0.01), "The least it takes, unless the default is less."),
    Property::new("max", "Max", Kind::range(1.0, -1e9, 1e9, 0.01), "The most it takes, unless the default is more."),
]);

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: Arc<str>,
    /// A number, a colour or a picture.
    pub kind: Kind,
    pub default: Value,
}

pub fn is_declared_by(spec: &NodeSpec) -> bool {
    [NUMBER_NODE, COLOR_NODE, TEXTURE_NODE].contains(&spec.id)
}

impl Parameter {
    /// What a node asks for, whether or not its name will do.
    pub fn of_node(node: &Node) -> Option<Self> {
        let default = is_declared_by(node.spec).then(|| node.value(DEFAULT))??;
        let kind = match node.spec.value_kind(DEFAULT).ok()? {
            Kind::Number { .. } => {
                let ends = [node.value("min")?.number(), node.value("max")?.number(), default.number()];
                let (min, max) = (ends.into_iter().reduce(f64::min)?, ends.into_iter().reduce(f64::max)?);
                let step = [(2.0, 0.01), (20.0, 0.1)].into_iter().find(|(span, _)| max - min <= *span);
                Kind::range(default.number(), min, max, step.map_or(1.0, |(_, step)| step))
            }
            Kind::Color { .. } => Kind::Color { default: default.color() },
            picture => picture,
        };
        Some(Self { name: node.value(NAME)?.text().into(), kind, default })
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.kind, Kind::Reference(_))
    }

    /// The nearest value that it takes; the default if none is near.
    pub fn fit(&self, value: Option<&Value>) -> Value {
        let value = value.filter(|value| self.is_picture() <= matches!(value, Value::Text(_)));
        value.and_then(|value| self.kind.coerce(value)).unwrap_or_else(|| self.default.clone())
    }

    /// What it is among the resolved values of a wearer.
    pub fn value(&self, wearer: &AssetType, values: &[Value]) -> Value {
        self.fit(values.get(wearer.schema.0.len()).and_then(|set| set.field(&self.name)))
    }
}

/// The resolved values of a wearer, with one parameter set.
pub fn with_value(wearer: &AssetType, values: &[Value], name: &str, value: Value) -> Arc<[Value]> {
    let (own, set) = values.split_at(wearer.schema.0.len());
    let mut set = set.first().and_then(Value::fields).cloned().unwrap_or_default();
    set.insert(name.into(), value);
    own.iter().cloned().chain([set.into()]).collect()
}

/// Why a graph of an asset of this type cannot declare the name.
pub fn check_name(declarer: &AssetType, name: &str) -> Result<()> {
    variable::check_name(name)?;
    let wearers = ASSET_TYPES.iter().filter(|wearer| wearer.takes_parameters_of(declarer));
    let taken = wearers.filter(|wearer| wearer.schema.find(name).is_some()).map(|wearer| wearer.plural).next();
    match taken.or(OBJECT_KEYS.contains(&name).then_some("Objects")) {
        Some(owners) => Err(Error::new(Code::ComponentValue, format!("{owners} already have a property {name}."))
            .hint("Choose another name.")),
        None => Ok(()),
    }
}

/// In the order of their nodes. Of several nodes with one name, the first counts.
pub fn declared(declarer: &AssetType, graph: &Graph) -> Vec<Parameter> {
    distinct(graph.nodes().filter_map(Parameter::of_node).filter(|it| check_name(declarer, &it.name).is_ok()))
}

fn distinct(parameters: impl Iterator<Item = Parameter>) -> Vec<Parameter> {
    parameters.fold(Vec::new(), |mut kept, parameter| {
        if kept.iter().all(|earlier: &Parameter| earlier.name != parameter.name) {
            kept.push(parameter);
        }
        kept
    })
}

impl AssetType {
    pub fn wears_shaders(&self) -> bool {
        self.schema.find(SHADER.key).is_some()
    }

    pub fn declares_parameters(&self) -> bool {
        matches!(self.content, Content::Graph(GraphKind::Shader | GraphKind::Particles))
    }

    pub fn takes_parameters_of(&self, declarer: &AssetType) -> bool {
        self.wears_shaders() && declarer.declares_parameters() && (self.is(declarer) || declarer.is(&shader::TYPE))
    }

    /// What an asset of this type may hold under `key`. A parameter is checked when the edit ends.
    pub(crate) fn property_kind(&self, key: &str) -> Result<Kind> {
        match self.schema.find(key) {
            None if self.wears_shaders() => Ok(Kind::Data),
            _ => Ok(self.schema.property(key)?.kind),
        }
    }

    /// The entries of a wearer's bag that are none of its own properties.
    pub(crate) fn parameters_in<'a>(&self, bag: &'a Bag) -> impl Iterator<Item = (&'a String, &'a Value)> {
        bag.iter().filter(|(key, _)| self.schema.find(key).is_none() && self.wears_shaders())
    }

    /// Every value, taken from the first bag that has it, or else the default.
    pub(crate) fn resolve(&self, bags: &[&Bag]) -> Vec<Value> {
        let mut values = self.schema.resolve(bags);
        let set = bags.iter().rev().flat_map(|bag| self.parameters_in(bag));
        let set = Fields::from_iter(set.map(|(name, value)| (name.as_str().into(), value.clone())));
        values.extend((!set.is_empty()).then(|| set.into()));
        values
    }
}

impl Asset {
    /// Those that its own graph declares.
    pub fn parameters(&self) -> Vec<Parameter> {
        match self.asset_type.declares_parameters() {
            true => self.parameters.get_or_init(|| declared(self.asset_type, &self.graph)).clone(),
            false => Vec::new(),
        }
    }
}

impl Project {
    /// The parameters of an asset, or of an object of it, with these resolved values: its own, then its shader's.
    pub fn parameters(&self, asset: &Asset, values: &[Value]) -> Vec<Parameter> {
        let worn = asset.asset_type.schema.find(SHADER.key).map(|(slot, _)| values[slot].text());
        worn.map(|worn| self.parameters_wearing(asset, worn)).unwrap_or_default()
    }

    /// The same for an object with these overrides, nearest first.
    pub fn parameters_with(&self, asset: &Asset, overrides: &[&Bag]) -> Vec<Parameter> {
        let worn = asset.asset_type.wears_shaders().then(|| asset.worn_shader(overrides));
        worn.map(|worn| self.parameters_wearing(asset, worn)).unwrap_or_default()
    }

    pub fn parameter(&self, asset: &Asset, overrides: &[&Bag], name: &str) -> Option<Parameter> {
        self.parameters_with(asset, overrides).into_iter().find(|parameter| *parameter.name == *name)
    }

    pub(crate) fn parameters_wearing(&self, asset: &Asset, worn: &str) -> Vec<Parameter> {
        let all = [Some(asset), self.asset_of(&shader::TYPE, worn)].into_iter().flatten().flat_map(Asset::parameters);
        // A character's variable hides a parameter of the same name.
        distinct(all.filter(|parameter| variable::find(&asset.variables, &parameter.name).is_none()))
    }

    /// Each that an object of this type could have.
    pub fn possible_parameters(&self, wearer: &AssetType) -> Vec<Parameter> {
        let declarers = self.assets().filter(|asset| wearer.takes_parameters_of(asset.asset_type));
        distinct(declarers.flat_map(Asset::parameters))
    }

    /// For a copy of an object, which may bring values that it has no use for where it goes.
    pub(crate) fn fit_parameters(&self, asset: &Asset, overrides: &mut Bag) {
        let names = asset.asset_type.parameters_in(overrides).map(|(name, _)| name.clone());
        let set = Vec::from_iter(names.filter(|name| asset.public_variable(name).is_none()));
        for name in set {
            let given = overrides.remove(&name);
            overrides.extend(self.parameter(asset, &[overrides], &name).map(|it| (name, it.fit(given.as_ref()))));
        }
    }
}

impl Asset {
    /// The id of the shader that an object with these overrides wears.
    pub(crate) fn worn_shader<'a>(&'a self, overrides: &[&'a Bag]) -> &'a str {
        overrides.iter().copied().chain([&self.properties]).find_map(|bag| bag.get(SHADER.key)).map_or("", Value::text)
    }
}
