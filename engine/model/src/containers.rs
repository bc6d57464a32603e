//! Reading through placed containers, one object at a time. [`crate::ResolvedScene`] reads a whole holder.

use crate::types::{container, placeable};
use crate::{Asset, Code, Error, Id, Object, Place, Project, Result, Value};
use pinwheel_geometry::Pose;
use std::{borrow::Cow, collections::BTreeMap};

pub(crate) const MAX_OBJECTS: usize = 1_000_000;
const MAX_NESTING: usize = 200;

/// Where a piece of container content comes from: a template, and its id as that template shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct TemplateLevel {
    pub container: Id,
    pub object: Id,
}

impl TemplateLevel {
    /// The placement, as the holder of `content` shows it, through which this level leads to `content`.
    fn placement(&self, content: &Id) -> Id {
        content[..content.len() - self.object.len() - 1].into()
    }

    /// A value of the template, as the holder of `content` shows it.
    pub fn outward(&self, content: &Id, value: &Value) -> Value {
        value.map_objects(|id| Some(self.placement(content).content(&id)))
    }

    /// The reverse. A reference to something outside the container is emptied.
    pub fn inward(&self, content: &Id, value: &Value) -> Value {
        let placement = self.placement(content);
        value.map_objects(|id| {
            Id::splits(&id).find(|(above, _)| **above == *placement).map(|(_, path)| Id::from_path(path))
        })
    }
}

impl Project {
    pub(crate) fn stored_object(&self, id: &str) -> Option<(&Asset, &Object)> {
        let Place::Object(holder) = self.places.get(id)? else { return None };
        let holder = self.asset(holder)?;
        Some((holder, holder.objects.get(id)?))
    }

    /// For a derived id: the holder, the stored placement, and the path into its template.
    pub(crate) fn placement_of<'a>(&self, id: &'a str) -> Option<(&Asset, &Object, &'a str)> {
        Id::splits(id).find_map(|(placement, path)| {
            let (holder, placement) = self.stored_object(placement).filter(|(_, placement)| !placement.is_baked)?;
            Some((holder, placement, path))
        })
    }

    /// The base of the content at `path`: the object as the placement's template shows it, but with its
    /// references as the placement's holder shows them.
    pub(crate) fn template_object(&self, placement: &Object, path: &str) -> Option<Cow<'_, Object>> {
        let inner = Id::from_path(path);
        let mut object = (self.holder_of(&inner)?.id == placement.asset_id).then(|| self.object(&inner))??;
        if object.names_objects() {
            object.to_mut().redirect(|id| Some(placement.id.content(&id)));
        }
        Some(object)
    }

    pub fn holder_of(&self, id: &str) -> Option<&Asset> {
        self.stored_object(id).map(|(holder, _)| holder).or_else(|| Some(self.placement_of(id)?.0))
    }

    /// A stored object, or container content with every level of edits woven in.
    pub fn object(&self, id: &str) -> Option<Cow<'_, Object>> {
        if let Some((_, object)) = self.stored_object(id) {
            return Some(Cow::Borrowed(object));
        }
        let (_, placement, path) = self.placement_of(id)?;
        let mut object = self.template_object(placement, path)?.into_owned();
        object.id = placement.id.content(&object.id);
        object.parent_id =
            Some(object.parent_id.map_or_else(|| placement.id.clone(), |parent| placement.id.content(&parent)));
        if let Some(edit) = placement.instance_edits.get(path) {
            edit.apply_to(&mut object);
        }
        let below = format!("{path}/");
        for (edited, edit) in placement.instance_edits.range(below.clone()..) {
            let Some(rest) = edited.strip_prefix(&below) else { break };
            object.instance_edits.entry(rest.to_owned()).or_default().overlay(edit);
        }
        (*object.id == *id).then_some(Cow::Owned(object))
    }

    /// The templates behind a derived id, outermost first; empty for a stored object.
    pub fn template_levels(&self, id: &str) -> Vec<TemplateLevel> {
        let level_of = |id: &str| {
            let (_, placement, path) = self.placement_of(id)?;
            Some(TemplateLevel { container: placement.asset_id.clone(), object: Id::from_path(path) })
        };
        std::iter::successors(level_of(id), |level| level_of(&level.object)).collect()
    }

    pub fn object_values(&self, object: &Object) -> Vec<Value> {
        let asset = &self.assets[&object.asset_id];
        let mut overrides = Cow::Borrowed(&object.overrides);
        if !asset.variables.is_empty() && asset.asset_type.wears_shaders() {
            overrides.to_mut().retain(|key, _| asset.public_variable(key).is_none());
        }
        asset.asset_type.resolve(&[&overrides, &asset.properties])
    }

    /// The world pose and z of an object; with none, of the holder itself.
    pub fn world_of(&self, id: Option<&Id>) -> (Pose, f64) {
        let parent = |object: &Cow<Object>| self.object(object.parent_id.as_ref()?);
        let lineage: Vec<_> = std::iter::successors(id.and_then(|id| self.object(id)), parent).collect();
        lineage.iter().rev().fold((Pose::IDENTITY, 0.0), |(pose, z), object| {
            let transform = self.assets[&object.asset_id].asset_type.transform(&self.object_values(object));
            (pose.child(object.position.xy(), transform), z + object.position.z)
        })
    }

    pub(crate) fn is_enabled(&self, object: &Object) -> bool {
        self.object_values(object)[placeable::ENABLED_SLOT].is_on()
    }

    /// Why `asset` cannot be placed in `holder`, for refusing a drop while it still hovers.
    pub fn check_placement(&self, holder: &str, asset: &str) -> Result<()> {
        let (holder, asset) = (self.require_holder(holder)?, self.require(asset)?);
        if !asset.asset_type.is_placeable() {
            let message = format!("A {} cannot be placed in a scene.", asset.asset_type.label.to_lowercase());
            return Err(Error::new(Code::EditRefused, message));
        }
        if !holder.is(&container::TYPE) {
            return Ok(());
        }
        let (mut pending, mut seen) = (vec![asset], std::collections::BTreeSet::new());
        while let Some(inner) = pending.pop() {
            if inner.id == holder.id {
                return Err(Error::new(Code::Cycle, format!("{} would end up inside itself.", holder.name)));
            }
            let unseen = inner.objects.all().filter(|object| seen.insert(&object.asset_id));
            pending.extend(unseen.map(|object| &*self.assets[&object.asset_id]));
        }
        Ok(())
    }

    /// Bounds what weaving can make of the document: a few nested containers multiply quickly.
    pub(crate) fn check_woven_size(&self) -> Result<()> {
        let mut sizes = BTreeMap::new();
        self.assets().try_for_each(|asset| self.woven_size(asset, 0, &mut sizes).map(drop))
    }

    pub(crate) fn nesting(&self, holder: &Asset) -> usize {
        self.woven_size(holder, 0, &mut BTreeMap::new()).map_or(0, |(_, depth)| depth)
    }

    /// The number of objects in a holder, and how many containers deep they go.
    fn woven_size<'a>(
        &'a self,
        holder: &'a Asset,
        level: usize,
        sizes: &mut BTreeMap<&'a Id, (usize, usize)>,
    ) -> Result<(usize, usize)> {
        if holder.objects.is_empty() {
            return Ok((0, 0));
        }
        if let Some(size) = sizes.get(&holder.id) {
            return Ok(*size);
        }
        let too_deep = || Error::new(Code::Limit, format!("Containers nest more than {MAX_NESTING} deep."));
        if level > MAX_NESTING {
            return Err(too_deep());
        }
        let (mut count, mut depth) = (0, 0);
        for object in holder.objects.all() {
            let (inner_count, inner_depth) = if object.is_baked {
                (0, 0)
            } else {
                self.woven_size(&self.assets[&object.asset_id], level + 1, sizes)?
            };
            (count, depth) = (count + 1 + inner_count, depth.max(inner_depth + 1));
            if count > MAX_OBJECTS {
                return Err(Error::new(
                    Code::Limit,
                    format!("{} would hold more than {MAX_OBJECTS} objects.", holder.name),
                ));
            }
        }
        if depth > MAX_NESTING {
            return Err(too_deep());
        }
        sizes.insert(&holder.id, (count, depth));
        Ok((count, depth))
    }
}
