use crate::{Bag, Id, MAX_COORDINATE, value::plain_number};
use pinwheel_geometry::{DVec2, DVec3, dvec2, dvec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// Local to the parent; z is the draw order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Position {
    #[serde(serialize_with = "plain_number")]
    pub x: f64,
    #[serde(serialize_with = "plain_number")]
    pub y: f64,
    #[serde(serialize_with = "plain_number")]
    pub z: f64,
}

impl Position {
    /// For computed positions: within bounds, and rid of the rounding noise that would clutter a document.
    pub fn tidy(xy: DVec2, z: f64) -> Self {
        let [x, y, z] = [xy.x, xy.y, z].map(|axis| tidy_number(axis.clamp(-MAX_COORDINATE, MAX_COORDINATE)));
        Self { x, y, z }
    }

    pub fn xy(self) -> DVec2 {
        dvec2(self.x, self.y)
    }

    pub fn xyz(self) -> DVec3 {
        dvec3(self.x, self.y, self.z)
    }
}

pub(crate) fn tidy_number(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

/// An asset placed in a scene or in a container's template.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Object {
    pub id: Id,
    pub asset_id: Id,
    pub name: Arc<str>,
    pub position: Position,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent_id: Option<Id>,
    pub overrides: Bag,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub instance_edits: InstanceEdits,
    /// In a run: a placed container whose content is spelled out as stored objects.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_baked: bool,
}

impl Object {
    /// Points the object references in its overrides and instance edits elsewhere.
    pub(crate) fn redirect(&mut self, redirect: impl Fn(Id) -> Option<Id>) {
        let bags = self.instance_edits.values_mut().map(|edit| &mut edit.overrides).chain([&mut self.overrides]);
        bags.flat_map(Bag::values_mut).for_each(|value| *value = value.map_objects(&redirect));
    }

    pub(crate) fn names_objects(&self) -> bool {
        let bags = self.instance_edits.values().map(|edit| &edit.overrides).chain([&self.overrides]);
        bags.flat_map(Bag::values).any(crate::Value::names_objects)
    }
}

/// How a placed container's content deviates from its template, by template path.
pub type InstanceEdits = BTreeMap<String, InstanceEdit>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InstanceEdit {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Arc<str>>,
    /// Any of x, y and z.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub position: Bag,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub overrides: Bag,
}

impl InstanceEdit {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn apply_to(&self, object: &mut Object) {
        if let Some(name) = &self.name {
            object.name = name.clone();
        }
        for (key, axis) in [("x", &mut object.position.x), ("y", &mut object.position.y), ("z", &mut object.position.z)]
        {
            *axis = self.position.get(key).map_or(*axis, crate::Value::number);
        }
        object.overrides.extend(self.overrides.clone());
    }

    pub(crate) fn overlay(&mut self, outer: &InstanceEdit) {
        self.name = outer.name.clone().or(self.name.take());
        self.position.extend(outer.position.clone());
        self.overrides.extend(outer.overrides.clone());
    }
}
