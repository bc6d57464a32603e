//! A selection of thousands is mostly copies, and the inspector only has to read one of each.

use crate::Editor;
use pinwheel_model::{Id, Place};
use std::{collections::BTreeMap, rc::Rc};

impl Editor {
    /// The selection, without stored objects whose asset and overrides are those of the one before.
    pub(super) fn distinct_selection(&self) -> Rc<[Id]> {
        let (version, distinct) = &mut *self.distinct_selection.borrow_mut();
        if *version != self.content_version() {
            let mut last_of_asset = BTreeMap::new();
            let mut is_copy = |id: &Id| {
                let Some(Place::Object(holder)) = self.project.place(id) else { return false };
                let Some(object) = self.project.asset(&holder).and_then(|it| it.objects.get(id)) else { return false };
                last_of_asset.insert(&object.asset_id, &object.overrides) == Some(&object.overrides)
            };
            *distinct = self.selection.iter().filter(|id| !is_copy(id)).cloned().collect();
            *version = self.content_version();
        }
        distinct.clone()
    }
}
