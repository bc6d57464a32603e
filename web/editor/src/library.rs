//! Adding the ready behaviors.

use crate::icons::LuSparkles;
use crate::menus::item;
use crate::popup::MenuItem;
use crate::{Command, Editor};
use pinwheel_geometry::DVec2;
use pinwheel_library::{BEHAVIORS, Ready};
use pinwheel_model::types::{behavior, collider};
use pinwheel_model::{Edit, Id, Result};

pub(crate) fn ready_items(command: fn(&'static Ready) -> Command) -> impl Iterator<Item = MenuItem> {
    BEHAVIORS.iter().map(move |ready| item(ready.name, LuSparkles, command(ready)).group("Ready-made").help(ready.help))
}

impl Editor {
    pub(crate) fn open_library(&mut self) {
        let at = self.popup.as_ref().map_or(DVec2::ZERO, |popup| popup.at);
        self.open_popup("Ready-made behaviors", at, true, ready_items(Command::NewReady).collect());
    }

    pub(crate) fn new_ready(&mut self, ready: &Ready) -> Result<()> {
        let (id, edit) = ready.plan(&self.project, &mut self.ids)?;
        if self.perform(edit) {
            self.open(&id);
            self.reveal_asset(&id);
        }
        Ok(())
    }

    /// An owner that needs a collider and has none gets one in the same step.
    pub(crate) fn attach_ready(&mut self, ready: &Ready) -> Result<()> {
        let (owners, stage) = (self.restructurable()?, self.stage());
        let lacks_collider = |owner: &&Id| {
            let is_collider = |index: usize| stage.scene.objects[index].asset_type.is(&collider::TYPE);
            stage.index_of(owner).is_some_and(|owner| !stage.scene.subtree(owner).any(is_collider))
        };
        let bare: Vec<_> = owners.iter().filter(|_| ready.needs_collider).filter(lacks_collider).cloned().collect();
        let (asset, new_asset) = ready.plan(&self.project, &mut self.ids)?;
        let (colliders, _, _) = self.plan_attachment(&bare, &collider::TYPE, None)?;
        let (behaviors, added, _) = self.plan_attachment(&owners, &behavior::TYPE, Some(asset))?;
        if self.perform(Edit::batch([new_asset, colliders, behaviors])) {
            self.select_and_reveal(added);
        }
        Ok(())
    }
}
