use crate::shown::{Inherited, Paints, Shown, source_of};
use crate::{DrawList, Emission, Item};
use pinwheel_geometry::{DVec3, Transform};
use pinwheel_model::types::scene;
use pinwheel_model::{AssetType, Id, Project, ResolvedScene, Value};
use std::sync::Arc;

/// A tree of objects to draw: a document's or a running world's.
pub trait SceneView {
    fn project(&self) -> &Project;
    fn background(&self) -> u32;
    /// Visits, in hierarchy order, each object that is enabled along with all its parents.
    fn visit_active(&self, visit: &mut dyn FnMut(ObjectView));

    /// Game time.
    fn seconds(&self) -> f64 {
        0.0
    }

    /// The asset of a particle source, and what it has made. Without them, it is not drawn.
    fn source(&self, _id: u32) -> Option<(&Id, Arc<Emission>)> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct ObjectView<'a> {
    pub id: u32,
    /// Changes when the object must not be seen to glide.
    pub continuity: u32,
    pub depth: usize,
    pub asset_id: &'a Id,
    pub asset_type: &'static AssetType,
    pub position: DVec3,
    pub transform: Option<Transform>,
    pub values: &'a Arc<[Value]>,
}

/// Item ids are indices into the resolved scene.
pub struct DocumentView<'a> {
    pub project: &'a Project,
    pub scene: &'a ResolvedScene,
    pub background: u32,
}

impl SceneView for DocumentView<'_> {
    fn project(&self) -> &Project {
        self.project
    }

    fn background(&self) -> u32 {
        self.background
    }

    fn source(&self, id: u32) -> Option<(&Id, Arc<Emission>)> {
        let object = &self.scene.objects[id as usize];
        Some((&object.asset_id, Emission::at_rest(&object.id, &object.values, &object.world).into()))
    }

    fn visit_active(&self, visit: &mut dyn FnMut(ObjectView)) {
        for (id, object) in (0..).zip(&self.scene.objects).filter(|(_, object)| object.active) {
            let (depth, asset_type, values) = (object.depth, object.asset_type, &object.values);
            visit(ObjectView {
                id,
                continuity: 0,
                depth,
                asset_id: &object.asset_id,
                asset_type,
                position: object.position.xyz(),
                transform: object.transform(),
                values,
            });
        }
    }
}

/// An object's place in the draw order: by world z, or, if it sorts with its parent, by its own z in that family.
struct Entry {
    z: f64,
    item: Option<Item>,
    family: Vec<usize>,
}

impl DrawList {
    pub fn of(view: &dyn SceneView) -> Self {
        let (mut chain, mut entries, mut roots) = (vec![(None, Inherited::TOP)], Vec::<Entry>::new(), Vec::new());
        let (mut is_timed, mut camera, mut paints) = (false, None, Paints::default());
        view.visit_active(&mut |object| {
            chain.truncate(object.depth + 1);
            let (parent, inherited): &(Option<usize>, _) = &chain[object.depth];
            let (source, emission) = source_of(view, &object).unzip();
            let paint = paints.of(view, &object, source).map(|paint| &**paint);
            let Shown { own, item, camera: own_camera, family_z } = inherited.show(&object, paint, emission);
            is_timed |= paint.is_some_and(|paint| paint.is_timed);
            camera = camera.or(own_camera);
            let entry = entries.len();
            let (family, z) = match parent.zip(family_z) {
                Some((parent, z)) => (&mut entries[parent].family, z),
                None => (&mut roots, own.z),
            };
            family.push(entry);
            entries.push(Entry { z, item, family: Vec::new() });
            chain.push((Some(entry), own));
        });
        let seconds = is_timed.then(|| view.seconds());
        Self { background: view.background(), camera, seconds, items: in_draw_order(entries, roots) }
    }

    pub fn background_of(scene: Option<&pinwheel_model::Asset>) -> u32 {
        scene
            .map_or_else(
                || scene::SCHEMA.0[scene::BACKGROUND].kind.default_value(),
                |scene| scene.value(scene::BACKGROUND),
            )
            .color()
    }
}

fn in_draw_order(mut entries: Vec<Entry>, roots: Vec<usize>) -> Vec<Item> {
    let sorted = |mut family: Vec<usize>, entries: &[Entry]| {
        family.sort_by(|&a, &b| entries[a].z.total_cmp(&entries[b].z));
        family
    };
    let mut items = Vec::with_capacity(entries.len());
    let mut pending: Vec<_> = sorted(roots, &entries).into_iter().rev().collect();
    while let Some(entry) = pending.pop() {
        if entries[entry].family.is_empty() {
            items.extend(entries[entry].item.take());
            continue;
        }
        // With its family taken out, the entry itself comes round again between those behind it and those in front.
        let mut family = sorted(std::mem::take(&mut entries[entry].family), &entries);
        family.insert(family.partition_point(|&member| entries[member].z < 0.0), entry);
        pending.extend(family.into_iter().rev());
    }
    items
}
