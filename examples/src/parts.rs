//! Assets and objects with their values written as in a graph: `width:16 texture:@Coin`.

use crate::{Builder, GraphBuilder};
use pinwheel_diagram::{Homes, tidy};
use pinwheel_library::{Ready, read_values};
use pinwheel_model::types::{container, variables};
use pinwheel_model::{AssetType, Edit, Id, NewObject, Position, Scope};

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

    pub(crate) fn add_ready(&mut self, name: &str) {
        if let Some(ready) = Ready::find(name).filter(|_| self.project.assets().all(|own| *own.name != *name)) {
            let (_, edit) = ready.plan(&self.project, &mut self.ids).unwrap_or_else(|error| panic!("{error}"));
            self.apply(edit);
        }
    }

    /// Places the asset of that name. A ready behavior that the project lacks is added first.
    #[track_caller]
    pub fn put(&mut self, asset: &str, parent: Option<&Id>, [x, y, z]: [i32; 3], overrides: &str) -> Id {
        self.add_ready(asset);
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

    /// Makes a container, and has `fill` place what it holds.
    pub(crate) fn container(&mut self, name: &str, values: &str, fill: impl FnOnce(&mut Self)) -> Id {
        let container = self.make(&container::TYPE, name, values);
        self.fill(&container, fill);
        container
    }

    pub(crate) fn fill(&mut self, container: &Id, fill: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.holder, container.clone());
        fill(self);
        self.holder = outer;
    }

    pub fn variables(&mut self, name: &str, values: &str, declared: &str) -> Id {
        let asset = self.make(&variables::TYPE, name, values);
        GraphBuilder { builder: self, asset: asset.clone() }.write(&format!("var {declared}"));
        asset
    }

    pub(crate) fn tidy_machine(&mut self, name: &str, states: &[&str], transitions: &[[&str; 3]]) -> Id {
        let machine = self.state_machine(name, states, transitions);
        let scope = Scope::of(&self.project, self.project.asset(&machine).expect("it was just made"));
        self.apply(tidy(scope, &Homes::default()));
        machine
    }

    pub(crate) fn rename(&mut self, id: &Id, name: &str) {
        self.apply(Edit::Rename { id: Some(id.clone()), name: name.into() });
    }
}
