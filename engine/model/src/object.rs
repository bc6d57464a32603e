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

/// The stored objects of one scene or template.
#[derive(Clone, Debug, Default)]
pub struct ObjectTree {
    objects: BTreeMap<Id, Object>,
    top_level: Vec<Id>,
    children: BTreeMap<Id, Vec<Id>>,
}

impl ObjectTree {
    pub fn get(&self, id: &str) -> Option<&Object> {
        self.objects.get(id)
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn children(&self, parent: Option<&Id>) -> &[Id] {
        parent.map_or(Some(&self.top_level), |parent| self.children.get(parent)).map_or(&[], Vec::as_slice)
    }

    /// Every object in no particular order, which is quicker than [`Self::walk`].
    pub fn all(&self) -> impl Iterator<Item = &Object> {
        self.objects.values()
    }

    /// Every object with its depth, in hierarchy order.
    pub fn walk(&self) -> impl Iterator<Item = (usize, &Object)> {
        self.walk_from(&self.top_level)
    }

    pub(crate) fn walk_from<'a>(&'a self, roots: &'a [Id]) -> impl Iterator<Item = (usize, &'a Object)> {
        let mut levels = vec![roots.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(id) = levels.last_mut()?.next() else {
                    levels.pop();
                    continue;
                };
                let depth = levels.len() - 1;
                levels.extend(self.children.get(id).map(|children| children.iter()));
                return Some((depth, &self.objects[id]));
            }
        })
    }

    /// The object itself, then its parents.
    pub fn lineage(&self, id: &str) -> impl Iterator<Item = &Object> {
        std::iter::successors(self.get(id), |object| self.get(object.parent_id.as_ref()?))
    }

    pub(crate) fn get_mut(&mut self, id: &str) -> Option<&mut Object> {
        self.objects.get_mut(id)
    }

    pub(crate) fn insert(&mut self, object: Object, index: Option<usize>) {
        let siblings = match &object.parent_id {
            Some(parent) => self.children.entry(parent.clone()).or_default(),
            None => &mut self.top_level,
        };
        siblings.insert(index.unwrap_or(usize::MAX).min(siblings.len()), object.id.clone());
        self.objects.insert(object.id.clone(), object);
    }

    /// Takes out one object, with its index among its siblings. Its children keep pointing at it.
    pub(crate) fn take(&mut self, id: &str) -> Option<(Object, usize)> {
        let object = self.objects.remove(id)?;
        let siblings = match &object.parent_id {
            Some(parent) => self.children.get_mut(parent)?,
            None => &mut self.top_level,
        };
        // Bulk removals go last to first, which makes this search and the removal constant time.
        let index = siblings.iter().rposition(|sibling| **sibling == *id)?;
        siblings.remove(index);
        if let (Some(parent), true) = (&object.parent_id, siblings.is_empty()) {
            self.children.remove(parent);
        }
        Some((object, index))
    }
}
