//! The rows and keys of an animation, and what a row can aim at.

use crate::edit::AXES;
use crate::types::animation::{self, EASES, EVENTS};
use crate::types::scene;
use crate::{Asset, Id, Kind, Object, Place, Project, Value, ValueKind};
use serde::{Serialize, Serializer};
use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

/// What it aims at may be gone. It then does nothing, and keeps its keys for when that comes back.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimelineRow {
    pub id: Id,
    /// As the root shows it; `None` is the root itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Id>,
    pub property: Arc<str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub relative: bool,
    #[serde(serialize_with = "write_in_order")]
    pub keys: BTreeMap<Id, Keyframe>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Keyframe {
    pub id: Id,
    pub frame: u32,
    /// As a property holds it, so a colour is a number and an asset a text.
    pub value: Value,
    #[serde(skip_serializing_if = "is_linear")]
    pub ease: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Id>,
}

fn is_linear(ease: &str) -> bool {
    ease == EASES[0]
}

fn in_order(keys: &BTreeMap<Id, Keyframe>) -> Vec<&Keyframe> {
    let mut keys = Vec::from_iter(keys.values());
    keys.sort_by_key(|key| key.frame);
    keys
}

fn write_in_order<S: Serializer>(keys: &BTreeMap<Id, Keyframe>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(in_order(keys))
}

fn id_value(id: &Option<Id>) -> Value {
    id.as_deref().unwrap_or_default().into()
}

impl TimelineRow {
    pub fn is_events(&self) -> bool {
        *self.property == *EVENTS
    }

    pub fn keys_in_order(&self) -> Vec<&Keyframe> {
        in_order(&self.keys)
    }

    pub fn key_at(&self, frame: u32) -> Option<&Keyframe> {
        self.keys.values().find(|key| key.frame == frame)
    }

    /// In the order of [`animation::ROW`].
    pub fn values(&self) -> [Value; 3] {
        [id_value(&self.object), Value::Text(self.property.clone()), self.relative.into()]
    }
}

impl Keyframe {
    /// In the order of [`animation::KEY`].
    pub fn values(&self) -> [Value; 4] {
        [f64::from(self.frame).into(), self.value.clone(), Value::Text(self.ease.clone()), id_value(&self.curve)]
    }
}

/// A property, an axis or a variable that a row can aim at.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyable<'a> {
    pub key: Cow<'a, str>,
    pub label: Cow<'a, str>,
    pub kind: Kind,
    pub is_variable: bool,
    /// What the document has there.
    pub value: Value,
}

impl Keyable<'_> {
    pub fn blends(&self) -> bool {
        matches!(self.kind, Kind::Number { .. } | Kind::Color { .. })
    }

    /// What a key may hold. A number may be an offset, so the property's own range applies only when it is played.
    pub fn key_kind(&self) -> Kind {
        if let Kind::Number { .. } = self.kind { Kind::number(0.0) } else { self.kind }
    }
}

fn can_be_keyed(kind: Kind) -> bool {
    let is_plain = matches!(kind.default_value(), Value::Number(_) | Value::Boolean(_) | Value::Text(_));
    is_plain && kind != ValueKind::Object.picker() && kind != Kind::Layers
}

impl Project {
    pub fn root_of(&self, animation: &Asset) -> Option<&Asset> {
        self.asset(animation.value(animation::ROOT).text())
            .filter(|root| root.asset_type.is_among(animation::ROOT_TYPES))
    }

    /// A row, with its animation. The id of one of its keys finds it too.
    pub fn timeline_row(&self, id: &str) -> Option<(&Asset, &TimelineRow)> {
        let (animation, row) = match self.places.get(id)? {
            Place::Row(animation) => (animation, id),
            Place::Key(animation, row) => (animation, &**row),
            _ => return None,
        };
        self.asset(animation).and_then(|animation| Some((animation, animation.rows.get(row)?)))
    }

    pub fn keyframe(&self, id: &str) -> Option<&Keyframe> {
        self.timeline_row(id)?.1.keys.get(id)
    }

    /// What an object inside `root` offers, or with `None` the root itself. Empty if the root has no such object.
    pub fn keyables<'a>(&'a self, root: &'a Asset, object: Option<&Id>) -> Vec<Keyable<'a>> {
        let Some(id) = object else { return self.keyables_of(root, None) };
        let object = self.holder_of(id).filter(|holder| holder.id == root.id).and_then(|_| self.object(id));
        object.map(|object| self.keyables_of(&self.assets[&object.asset_id], Some(&object))).unwrap_or_default()
    }

    fn keyables_of<'a>(&'a self, asset: &'a Asset, object: Option<&Object>) -> Vec<Keyable<'a>> {
        let position = object.map(|object| object.position).unwrap_or_default().xyz();
        let has_position = asset.asset_type.is_placeable() && !asset.asset_type.is_behavior();
        let axes = AXES.0.iter().zip(position.to_array().map(Value::from)).filter(|_| has_position);
        let values = object.map_or_else(|| asset.values(), |object| self.object_values(object));
        let parameters = Vec::from_iter(self.parameters(asset, &values).into_iter().map(|parameter| {
            let (name, value) = (parameter.name.to_string(), parameter.value(asset.asset_type, &values));
            Keyable { key: name.clone().into(), label: name.into(), kind: parameter.kind, is_variable: false, value }
        }));
        // The rest of a scene's properties are about editing it.
        let count = if asset.is(&scene::TYPE) { scene::GRID_SIZE } else { usize::MAX };
        let properties =
            axes.chain(asset.asset_type.schema.0.iter().zip(values).take(count)).map(|(property, value)| {
                let (key, label) = (property.key.into(), property.label.into());
                Keyable { key, label, kind: property.kind, is_variable: false, value }
            });
        let variables = asset.variables.iter().filter(|variable| !variable.private).map(|variable| {
            let (name, value) = (&*variable.name, self.variable_value(asset, object, variable).untagged());
            Keyable { key: name.into(), label: name.into(), kind: variable.kind.picker(), is_variable: true, value }
        });
        properties.chain(parameters).chain(variables).filter(|keyable| can_be_keyed(keyable.kind)).collect()
    }

    /// What a row aims at, unless that is missing. The keys of a row of events are texts.
    pub fn aim_of<'a>(&'a self, animation: &Asset, row: &TimelineRow) -> Option<Keyable<'a>> {
        if row.is_events() {
            let (key, label, kind) = (EVENTS.into(), "Events".into(), Kind::line("Event"));
            return Some(Keyable { key, label, kind, is_variable: false, value: kind.default_value() });
        }
        let keyables = self.keyables(self.root_of(animation)?, row.object.as_ref());
        keyables.into_iter().find(|keyable| *keyable.key == *row.property)
    }

    /// Every row of every animation.
    pub(crate) fn timeline_rows(&self) -> impl Iterator<Item = (&Asset, &TimelineRow)> {
        self.assets().flat_map(|animation| animation.rows.values().map(move |row| (animation, row)))
    }
}
