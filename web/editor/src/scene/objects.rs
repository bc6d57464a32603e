//! Commands on the selected objects.

use crate::command::require;
use crate::rules::placing;
use crate::{Editor, words};
use pinwheel_geometry::{DVec2, Pose};
use pinwheel_model::types::{collider, container};
use pinwheel_model::{AssetType, Edit, Id, NewObject, Position, Result};

/// An object at the start of a move.
pub(crate) struct Mover {
    id: Id,
    position: DVec2,
    parent: Pose,
    /// How far an arrow key takes it: an actor goes a whole square.
    pub stride: f64,
}

impl Mover {
    pub fn edit(&self, world_offset: DVec2) -> Edit {
        Edit::move_to(&self.id, self.position + self.parent.local_vector(world_offset))
    }
}

impl Editor {
    /// The selected objects that are not below another selected one, in hierarchy order.
    pub(crate) fn selected_objects(&self) -> Vec<Id> {
        self.stage().scene.topmost(&self.selection)
    }

    /// The same, if their structure may be changed.
    pub(crate) fn restructurable(&self) -> Result<Vec<Id>> {
        let objects = self.selected_objects();
        require(!objects.is_empty(), "Select objects first.")?;
        objects.iter().try_for_each(|id| self.project.holder_of_stored(id).map(drop))?;
        Ok(objects)
    }

    pub(crate) fn movers(&self) -> Vec<Mover> {
        let stage = self.stage();
        let mover = |id: Id| {
            stage.get(&id).map(|object| Mover {
                position: object.position.xy(),
                parent: stage.scene.parent_pose(object),
                stride: placing::footing(&self.project, &id)
                    .map_or(1.0, |(_, size)| size * stage.scene.parent_pose(object).scale),
                id,
            })
        };
        self.selected_objects().into_iter().filter_map(mover).collect()
    }

    pub(crate) fn create_container(&mut self) -> Result<()> {
        let (asset, placement) = (self.ids.fresh(), self.ids.fresh());
        let base = match &self.selected_objects()[..] {
            [only] => self.project.object(only).map(|object| format!("{} container", object.name)),
            _ => None,
        };
        let name = words::unique_name(
            base.as_deref().unwrap_or("Container"),
            self.project.assets_of(&container::TYPE).map(|asset| &*asset.name),
        );
        if self.perform(self.project.create_container(
            self.require_holder()?,
            &self.selection,
            &name,
            &asset,
            &placement,
        )?) {
            self.select_and_reveal(vec![placement]);
        }
        Ok(())
    }

    pub(crate) fn unpack(&mut self) -> Result<()> {
        let (edit, objects) = self.project.unpack(&self.restructurable()?[0])?;
        if self.perform(edit) {
            self.select_and_reveal(objects);
        }
        Ok(())
    }

    pub(crate) fn attach(&mut self, asset_type: &'static AssetType, asset: Option<Id>) -> Result<()> {
        let opens = asset.is_none() && asset_type.is_behavior();
        let (edit, added, asset) = self.plan_attachment(&self.restructurable()?, asset_type, asset)?;
        if self.perform(edit) {
            self.select_and_reveal(added);
            asset.iter().filter(|_| opens).for_each(|graph| self.open(graph));
        }
        Ok(())
    }

    /// The edit that places an asset under each owner, with the new objects and the asset. A new collider is made for
    /// each, and sized like it.
    pub(crate) fn plan_attachment(
        &mut self,
        owners: &[Id],
        asset_type: &'static AssetType,
        mut asset: Option<Id>,
    ) -> Result<(Edit, Vec<Id>, Option<Id>)> {
        let (stage, holder, is_new) = (self.stage(), self.require_holder()?.id.clone(), asset.is_none());
        let (mut edits, mut added) = (Vec::new(), Vec::new());
        for index in owners.iter().filter_map(|id| stage.index_of(id)) {
            let owner = &stage.scene.objects[index];
            let rect = self.local_rect(&stage, index).filter(|_| is_new && asset_type.is(&collider::TYPE));
            let placed = asset.clone().filter(|_| rect.is_none()).unwrap_or_else(|| {
                let size = rect.map(|rect| vec![("width", rect.size().x.into()), ("height", rect.size().y.into())]);
                let (id, edit) = self.plan_asset(
                    asset_type,
                    &format!("{} {}", owner.name, asset_type.label.to_lowercase()),
                    &size.unwrap_or_default(),
                );
                edits.push(edit);
                id
            });
            let (id, position) = (self.ids.fresh(), Position::tidy(rect.unwrap_or_default().centre(), 0.0));
            edits.push(Edit::AddObject(NewObject {
                position,
                parent_id: Some(owner.id.clone()),
                ..NewObject::new(&holder, &id, &placed)
            }));
            added.push(id);
            asset = Some(placed);
        }
        Ok((Edit::batch(edits), added, asset))
    }
}
