//! Assets and objects with their values written as in a graph: `width:16 texture:@Coin`.

use crate::Builder;
use pinwheel_library::{Ready, read_values};
use pinwheel_model::{AssetType, Edit, Id, NewObject, Position};

impl Builder {
    #[track_caller]
    pub fn tune(&mut self, id: &Id, values: &str) {
        let values = read_values(&self.project, values).unwrap_or_else(|error| panic!("{error}"));
        self.apply(Edit::batch(values.into_iter().map(|(key, value)| Edit::set(id, &key, value))));
    }

    #[track_caller]
    pub fn make(&mut self, asset_type: &AssetType, name: &str, values: &str) -> Id {
        let asset = self.asset(asset_type, name, &[]);
        self.tune(&asset, values);
        asset
    }

    /// Places the asset of that name. A ready behavior that the project lacks is added first.
    #[track_caller]
    pub fn put(&mut self, asset: &str, parent: Option<&Id>, [x, y, z]: [i32; 3], overrides: &str) -> Id {
        if let Some(ready) = Ready::find(asset).filter(|_| self.project.assets().all(|own| *own.name != *asset)) {
            let (_, edit) = ready.plan(&self.project, &mut self.ids).unwrap_or_else(|error| panic!("{error}"));
            self.apply(edit);
        }
        let (id, position) = (self.ids.fresh(), Position { x: x.into(), y: y.into(), z: z.into() });
        let object = NewObject::new(&self.holder, &id, &self.named(asset));
        self.apply(Edit::AddObject(NewObject { position, parent_id: parent.cloned(), ..object }));
        self.tune(&id, overrides);
        id
    }

    /// Places a behavior, a collider or a rigidbody where its parent is.
    #[track_caller]
    pub fn attach(&mut self, asset: &str, parent: Option<&Id>, overrides: &str) -> Id {
        self.put(asset, parent, [0; 3], overrides)
    }
}
