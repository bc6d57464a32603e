use crate::types::placeable;
use crate::{Asset, AssetType, Bag, Id, InstanceEdits, Position, Project, Value};
use pinwheel_geometry::{Pose, Transform};
use std::collections::{BTreeMap, BTreeSet};
use std::{borrow::Cow, sync::Arc};

/// A scene or a template with its containers woven in and every value looked up.
#[derive(Clone, Debug, Default)]
pub struct ResolvedScene {
    /// In hierarchy order, so a parent comes before its children.
    pub objects: Vec<ResolvedObject>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedObject {
    pub id: Id,
    pub name: Arc<str>,
    pub asset_id: Id,
    pub asset_type: &'static AssetType,
    /// An index into the scene's objects.
    pub parent: Option<usize>,
    pub depth: usize,
    pub position: Position,
    /// In schema order, then any [parameters](crate::parameter). Objects without overrides share their asset's.
    pub values: Arc<[Value]>,
    /// The variables that it overrides.
    pub variables: Bag,
    pub world: Pose,
    /// Enabled, and so is everything above it.
    pub active: bool,
    pub is_container_content: bool,
}

impl ResolvedObject {
    pub fn transform(&self) -> Option<Transform> {
        self.asset_type.transform(&self.values)
    }
}

impl ResolvedScene {
    pub fn new(project: &Project, holder: &Asset) -> Self {
        let mut weaver = Weaver { project, objects: Vec::new(), asset_values: BTreeMap::new() };
        weaver.weave(holder, None, &[]);
        Self { objects: weaver.objects }
    }

    /// The indices of an object and of everything below it.
    pub fn subtree(&self, index: usize) -> std::ops::Range<usize> {
        let depth = self.objects[index].depth;
        index..index + 1 + self.objects[index + 1..].iter().take_while(|object| object.depth > depth).count()
    }

    /// Those of `ids` that are not below another of them, in hierarchy order.
    pub fn topmost(&self, ids: &BTreeSet<Id>) -> Vec<Id> {
        let (mut found, mut next) = (Vec::new(), 0);
        for (index, object) in self.objects.iter().enumerate() {
            if index >= next && ids.contains(&object.id) {
                found.push(object.id.clone());
                next = self.subtree(index).end;
            }
        }
        found
    }

    pub fn parent_pose(&self, object: &ResolvedObject) -> Pose {
        object.parent.map_or(Pose::IDENTITY, |parent| self.objects[parent].world)
    }
}

/// One enclosing placement's edits, the path from it to the template being woven, and the placement that it is in.
type Layer<'a> = (&'a InstanceEdits, String, Option<usize>);

struct Weaver<'a> {
    project: &'a Project,
    objects: Vec<ResolvedObject>,
    asset_values: BTreeMap<&'a Id, Arc<[Value]>>,
}

impl<'a> Weaver<'a> {
    /// `layers` go from the innermost placement outwards.
    fn weave(&mut self, holder: &'a Asset, placement: Option<usize>, layers: &[Layer<'a>]) {
        let mut parents = Vec::new();
        for (depth, stored) in holder.objects.walk() {
            let mut object = Cow::Borrowed(stored);
            let shown_from = |placement: Option<usize>, id: Id| {
                Some(placement.map_or(id.clone(), |at| self.objects[at].id.content(&id)))
            };
            if placement.is_some() && stored.names_objects() {
                object.to_mut().redirect(|id| shown_from(placement, id));
            }
            for (edits, prefix, within) in layers {
                if let Some(edit) = edits.get(&format!("{prefix}{}", stored.id.as_path())) {
                    edit.apply_to(object.to_mut());
                    let shown = edit
                        .overrides
                        .iter()
                        .map(|(key, value)| (key.clone(), value.map_objects(|id| shown_from(*within, id))));
                    object.to_mut().overrides.extend(shown);
                }
            }
            let asset = &*self.project.assets[&stored.asset_id];
            let values = match object.overrides.is_empty() {
                true => self.asset_values.entry(&asset.id).or_insert_with(|| asset.values().into()).clone(),
                false => self.project.object_values(&object).into(),
            };

            parents.truncate(depth);
            let (index, parent_index) = (self.objects.len(), parents.last().copied().or(placement));
            let parent = parent_index.map(|parent| &self.objects[parent]);
            let parent_pose = parent.map_or(Pose::IDENTITY, |parent| parent.world);
            self.objects.push(ResolvedObject {
                id: placement
                    .map_or_else(|| stored.id.clone(), |placement| self.objects[placement].id.content(&stored.id)),
                name: object.name.clone(),
                asset_id: asset.id.clone(),
                asset_type: asset.asset_type,
                parent: parent_index,
                depth: parent.map_or(0, |parent| parent.depth + 1),
                position: object.position,
                world: parent_pose.child(object.position.xy(), asset.asset_type.transform(&values)),
                active: values[placeable::ENABLED_SLOT].is_on() && parent.is_none_or(|parent| parent.active),
                is_container_content: placement.is_some(),
                variables: object
                    .overrides
                    .iter()
                    .filter(|(key, _)| asset.public_variable(key).is_some())
                    .map(|(key, value)| (key.clone(), value.clone()))
                    .collect(),
                values,
            });
            parents.push(index);

            if !asset.objects.is_empty() && !stored.is_baked {
                let own =
                    (!stored.instance_edits.is_empty()).then(|| (&stored.instance_edits, String::new(), placement));
                let outer = layers
                    .iter()
                    .map(|(edits, prefix, within)| (*edits, format!("{prefix}{}/", stored.id.as_path()), *within));
                self.weave(asset, Some(index), &own.into_iter().chain(outer).collect::<Vec<_>>());
            }
        }
    }
}
