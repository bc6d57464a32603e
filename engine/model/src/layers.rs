//! Collision layers. Documents name them; the simulation gives each a bit.

use crate::types::settings;
use crate::{Bag, Code, Edit, Error, Id, Kind, Project, Result, Schema, Scope, Value};

pub const MAX_LAYERS: usize = 16;
/// As a set of layers it stands for all, those added later too.
pub const EVERY_LAYER: &str = "*";
pub(crate) const FIRST_LAYER: &str = "Default";

/// The value of the `layers` setting.
pub struct Layers(Value);

/// The names in a set of layers, which has commas between them.
fn members(set: &str) -> impl Iterator<Item = &str> {
    set.split(',').map(str::trim).filter(|name| !name.is_empty())
}

pub(crate) fn are_valid(value: &Value) -> bool {
    let names = value.items();
    let is_valid = |(at, name): (usize, &Value)| {
        let is_plain = |text: &str| text.len() <= 64 && text != EVERY_LAYER && !text.contains(char::is_control);
        matches!(name, Value::Text(text) if is_plain(text) && members(text).eq([&**text]))
            && !names[..at].contains(name)
    };
    (1..=MAX_LAYERS).contains(&names.len()) && names.iter().enumerate().all(is_valid)
}

impl Layers {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.items().iter().map(Value::text)
    }

    /// An empty name means the first layer.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name || name.is_empty())
    }

    pub fn mask(&self, set: &str) -> u16 {
        let bits = |name| if name == EVERY_LAYER { u16::MAX } else { self.index(name).map_or(0, |index| 1 << index) };
        members(set).fold(0, |mask, name| mask | bits(name))
    }

    pub fn set_of(&self, mask: u16) -> String {
        let chosen: Vec<_> =
            (0..).zip(self.names()).filter(|(index, _)| mask >> index & 1 == 1).map(|(_, name)| name).collect();
        if chosen.len() == self.0.items().len() { EVERY_LAYER.into() } else { chosen.join(", ") }
    }
}

impl Project {
    pub fn layers(&self) -> Layers {
        Layers(self.setting(settings::LAYERS))
    }

    /// Every collider and node that names the layer follows.
    pub fn rename_layer(&self, index: usize, name: &str) -> Result<Edit> {
        let (mut names, name) = (self.layers().0.items().to_vec(), name.trim());
        let slot = names.get_mut(index).ok_or_else(|| Error::new(Code::IdUnknown, "There is no such layer."))?;
        let old = std::mem::replace(slot, name.into());
        let rename = |bag: &Bag, key: &str, kind: Kind| {
            let bag = matches!(kind, Kind::Layer | Kind::Layers).then_some(bag)?;
            let set = Some(bag.get(key)?.text()).filter(|set| members(set).any(|member| member == old.text()))?;
            let set: Vec<_> = members(set).map(|member| if member == old.text() { name } else { member }).collect();
            Some((key.to_owned(), Value::from(set.join(", ").as_str())))
        };
        let renamed = |bag: &Bag, schema: Schema| -> Vec<(String, Value)> {
            schema.0.iter().filter_map(|property| rename(bag, property.key, property.kind)).collect()
        };
        let mut edits = vec![Edit::Set { id: None, key: "layers".into(), value: Some(names.into()) }];
        let mut follow = |id: &Id, bag: &Bag, schema: Schema| {
            edits.extend(renamed(bag, schema).into_iter().map(|(key, value)| Edit::set(id, &key, value)));
        };
        let schema_of = |asset: &Id| self.assets[asset].asset_type.schema;
        for asset in self.assets() {
            follow(&asset.id, &asset.properties, asset.asset_type.schema);
            asset.graph.nodes().for_each(|node| follow(&node.id, &node.values, node.spec.settings));
            asset.objects.all().for_each(|object| follow(&object.id, &object.overrides, schema_of(&object.asset_id)));
        }
        for asset in self.assets() {
            for node in asset.graph.nodes() {
                let inputs = Scope::of(self, asset).whole_ports(node).inputs;
                let changes = inputs.iter().filter_map(|port| rename(&node.values, &port.name, port.inline?));
                edits.extend(changes.map(|(key, value)| Edit::set(&node.id, &key, value)));
            }
        }
        for placement in self.assets().flat_map(|asset| asset.objects.all()) {
            for (path, edit) in &placement.instance_edits {
                let base = self.template_object(placement, path);
                let changes = base.map(|base| renamed(&edit.overrides, schema_of(&base.asset_id))).unwrap_or_default();
                if !changes.is_empty() {
                    let mut edit = edit.clone();
                    edit.overrides.extend(changes);
                    edits.push(Edit::SetInstanceEdit { id: placement.id.clone(), path: path.clone(), edit });
                }
            }
        }
        Ok(Edit::batch(edits))
    }
}
