//! The model together with the real node types.

mod bench;
mod containers;
mod edits;
mod loading;
mod object_references;
mod parameters;
mod physics;
mod random_edits;
mod random_variables;
mod reference;
mod rules;
mod shaders;
mod structs;
mod timelines;
mod variables;

use pinwheel_model::{Id, Project, ResolvedObject, ResolvedScene, Value};

fn shown(project: &Project, id: &str) -> ResolvedObject {
    let holder = project.holder_of(id).unwrap_or_else(|| panic!("{id} is gone"));
    ResolvedScene::new(project, holder).objects.into_iter().find(|object| *object.id == *id).unwrap()
}

fn value(project: &Project, id: &str, key: &str) -> Value {
    let object = shown(project, id);
    object.values[object.asset_type.schema.find(key).unwrap().0].clone()
}

fn asset_of(project: &Project, object: &Id) -> Id {
    project.object(object).unwrap().asset_id.clone()
}
