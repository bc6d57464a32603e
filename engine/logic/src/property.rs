use crate::Scene;
use pinwheel_model::types::ASSET_TYPES;
use pinwheel_model::{AssetType, Slot};
use pinwheel_model::{Error, Handle, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

pub(crate) const AXES: [&str; 3] = ["x", "y", "z"];

/// A property's name, looked up once for every type that has it.
#[derive(Clone, Debug)]
pub struct PropertyKey {
    pub name: Arc<str>,
    axis: Option<usize>,
    slots: Box<[(&'static AssetType, Slot)]>,
    is_variable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Whereabouts {
    Axis(usize),
    Slot(Slot),
    /// A variable of this name, of the behavior itself or of one placed directly under the object.
    Variable,
}

impl PropertyKey {
    pub fn new(name: &str, is_variable: bool) -> Self {
        let slots = ASSET_TYPES.iter().filter_map(|asset_type| Some((*asset_type, asset_type.schema.find(name)?.0)));
        Self {
            name: name.into(),
            axis: AXES.iter().position(|axis| *axis == name),
            slots: slots.collect(),
            is_variable,
        }
    }

    pub fn is_variable(&self) -> bool {
        self.is_variable
    }

    pub fn on(&self, asset_type: &AssetType) -> Option<Whereabouts> {
        let slot =
            || self.slots.iter().find(|(owner, _)| owner.is(asset_type)).map(|(_, slot)| Whereabouts::Slot(*slot));
        if self.is_variable { Some(Whereabouts::Variable) } else { self.axis.map(Whereabouts::Axis).or_else(slot) }
    }
}

impl Serialize for PropertyKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.name, self.is_variable).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PropertyKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <(String, bool)>::deserialize(deserializer).map(|(name, is_variable)| Self::new(&name, is_variable))
    }
}

/// A name that may be a property or a public variable, whichever an object has.
#[derive(Clone)]
pub struct NamedValue([PropertyKey; 2]);

impl NamedValue {
    pub fn new(name: &str) -> Self {
        Self([false, true].map(|is_variable| PropertyKey::new(name, is_variable)))
    }

    pub fn get(&self, scene: &dyn Scene, object: Handle) -> Option<Value> {
        self.0.iter().find_map(|key| scene.property(object, key))
    }

    pub fn key_on(&self, scene: &dyn Scene, object: Handle) -> &PropertyKey {
        &self.0[usize::from(scene.property(object, &self.0[0]).is_none())]
    }

    /// Answers with warnings.
    pub fn set(&self, scene: &mut dyn Scene, object: Handle, value: &Value) -> Vec<Error> {
        scene.set_property(object, self.key_on(scene, object), value)
    }
}
