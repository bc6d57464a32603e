//! Making live objects of a scene, or of an asset that is spawned.

use super::{Objects, Record, brought_to_life, live_values};
use pinwheel_geometry::DVec3;
use pinwheel_model::{Asset, Id, Project, ResolvedObject, ResolvedScene, Result, Value};
use std::{collections::BTreeMap, sync::Arc};

/// What has been resolved of the assets spawned so far. All spawns of one asset share its values.
#[derive(Default)]
pub(crate) struct Templates(BTreeMap<Id, (Arc<[Value]>, ResolvedScene)>);

impl Templates {
    /// Answers the new objects, the root first.
    pub fn spawn(
        &mut self,
        project: &Project,
        objects: &mut Objects,
        (asset, id): (&Asset, Id),
        position: DVec3,
        parent: Option<u32>,
    ) -> Result<Vec<u32>> {
        let resolve = || (asset.values().into(), ResolvedScene::new(project, asset));
        let (values, content) = self.0.entry(asset.id.clone()).or_insert_with(resolve);
        let (name, asset_id, asset_type) = (asset.name.clone(), asset.id.clone(), asset.asset_type);
        let record = Record { id, name, asset_id, asset_type, values: values.clone(), children: Vec::new() };
        objects.cells.check_room(asset.variables.len())?;
        let root = objects.insert(record, position, parent)?;
        objects.cells.replace(root, asset.variables.iter().map(|variable| variable.initial(project)));
        Ok([vec![root], objects.insert_scene(project, content, Some(root))?].concat())
    }
}

impl Objects {
    /// Under a `root` it is a spawned container's content, with ids derived from the root's.
    pub fn insert_scene(&mut self, project: &Project, scene: &ResolvedScene, root: Option<u32>) -> Result<Vec<u32>> {
        let assets = scene.objects.iter().filter_map(|object| project.asset(&object.asset_id));
        self.cells.check_room(assets.map(|asset| asset.variables.len()).sum())?;
        let mut indices = Vec::with_capacity(scene.objects.len());
        for object in &scene.objects {
            let id = root.map_or_else(|| object.id.clone(), |root| self.record(root).id.content(&object.id));
            let parent = object.parent.map(|above| indices[above]).or(root);
            indices.push(self.insert(Record::of(object, id), object.position.xyz(), parent)?);
        }
        let placed = || scene.objects.iter().zip(&indices);
        let by_id =
            std::cell::LazyCell::new(|| BTreeMap::from_iter(placed().map(|(object, &index)| (&*object.id, index))));
        for (object, &index) in placed() {
            let find = |id: &str| by_id.get(id).map(|&index| self.handle(index));
            let cells = Vec::from_iter(variables_of(project, object).map(|value| brought_to_life(&value, &find)));
            self.record_mut(index).values = live_values(object, &find);
            self.cells.replace(index, cells);
        }
        Ok(indices)
    }
}

fn variables_of(project: &Project, object: &ResolvedObject) -> impl Iterator<Item = Value> {
    let declared = project.asset(&object.asset_id).into_iter().flat_map(|asset| &asset.variables);
    declared.map(|variable| object.variables.get(&*variable.name).cloned().unwrap_or_else(|| variable.initial(project)))
}
