use crate::looks::{Paint, paint, painter_of};
use crate::{Camera, DrawList, Emission, Item};
use pinwheel_geometry::{DVec2, DVec3, Pose, Rect, Transform, Vec2, clip_convex};
use pinwheel_model::types::{camera, character, clip, grid, particles, placeable, scene};
use pinwheel_model::{AssetType, Id, Project, ResolvedScene, Value};
use std::{collections::BTreeMap, sync::Arc};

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

/// What an object hands down to its children.
#[derive(Clone)]
struct Inherited {
    entry: Option<usize>,
    pose: Pose,
    z: f64,
    opacity: f32,
    continuity: u32,
    clip: Option<Arc<[Vec2]>>,
    /// Of a grid.
    square_size: Option<f32>,
}

/// An object's place in the draw order: by world z, or, if it sorts with its parent, by its own z in that family.
struct Entry {
    z: f64,
    item: Option<Item>,
    family: Vec<usize>,
}

impl DrawList {
    pub fn of(view: &dyn SceneView) -> Self {
        let top = Inherited {
            entry: None,
            pose: Pose::IDENTITY,
            z: 0.0,
            opacity: 1.0,
            continuity: 0,
            clip: None,
            square_size: None,
        };
        let (mut chain, mut entries, mut roots) = (vec![top], Vec::<Entry>::new(), Vec::new());
        let (mut is_timed, mut camera, mut paints) = (false, None, BTreeMap::<*const Value, Paint>::new());
        view.visit_active(&mut |object| {
            chain.truncate(object.depth + 1);
            let parent = &chain[object.depth];
            let is_source = object.asset_type.is(&particles::TYPE);
            let (source, emission) = is_source.then(|| view.source(object.id)).flatten().unzip();
            let paint = painter_of(object.asset_type).filter(|_| is_source == source.is_some()).map(|painter| {
                // Objects that follow their asset share its values, and so one paint.
                &*paints.entry(object.values.as_ptr()).or_insert_with(|| {
                    let mut paint = paint(view.project(), object.asset_type, painter, object.values);
                    if object.asset_type.is(&character::TYPE) {
                        paint = paint.of_actor(view.project(), object.asset_id, object.values);
                    }
                    source.into_iter().fold(paint, |paint, asset| paint.of_source(view.project(), asset, object.values))
                })
            });
            is_timed |= paint.is_some_and(|paint| paint.is_timed);
            let (layer, square_size) = (paint.map_or(0.0, |paint| paint.layer), parent.square_size);
            let mut own = Inherited {
                entry: Some(entries.len()),
                pose: parent.pose.child(object.position.truncate(), object.transform),
                z: parent.z + object.position.z + layer,
                opacity: parent.opacity * paint.map_or(1.0, |paint| paint.opacity),
                continuity: parent.continuity.wrapping_add(object.continuity),
                clip: parent.clip.clone(),
                square_size: object
                    .asset_type
                    .is(&grid::TYPE)
                    .then(|| object.values[grid::SQUARE_SIZE].number() as f32),
            };
            if object.asset_type.is(&clip::TYPE) {
                own.clip = Some(narrowed(own.clip.as_deref(), &own.pose, placeable::pair(object.values, clip::SIZE)));
            }
            if camera.is_none() && object.asset_type.is(&camera::TYPE) {
                let (size, zoom) = (
                    placeable::pair(object.values, camera::SIZE).as_vec2(),
                    object.values[camera::ZOOM].number() as f32,
                );
                let continuity = own.continuity.wrapping_add(object.id.rotate_right(12));
                camera = Some(Camera { centre: own.pose.position.as_vec2(), size, zoom, continuity });
            }
            let (family, z) = match parent.entry.filter(|_| paint.is_some_and(|paint| paint.sorts_with_parent)) {
                Some(parent) => (&mut entries[parent].family, object.position.z + layer),
                None => (&mut roots, own.z),
            };
            family.extend(own.entry);
            entries.push(Entry {
                z,
                item: paint.and_then(|paint| item(object.id, &own, paint, paint.size_on(square_size), emission)),
                family: Vec::new(),
            });
            chain.push(own);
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

fn item(id: u32, own: &Inherited, paint: &Paint, size: Vec2, emission: Option<Arc<Emission>>) -> Option<Item> {
    let (position, scale) = (own.pose.position.as_vec2(), own.pose.scale as f32);
    let is_clipped_away = own.clip.as_ref().is_some_and(|clip| clip.len() < 3);
    (position.is_finite() && scale.is_finite() && !is_clipped_away).then(|| Item {
        id,
        continuity: own.continuity,
        position,
        degrees: own.pose.degrees() as f32,
        scale,
        flipped: own.pose.flipped,
        size,
        color: paint.color,
        opacity: own.opacity,
        clip: own.clip.clone(),
        look: paint.look.clone(),
        emission,
    })
}

fn narrowed(outer: Option<&[Vec2]>, pose: &Pose, size: DVec2) -> Arc<[Vec2]> {
    let own = Rect::centred(DVec2::ZERO, size).corners().map(|corner| pose.point(corner));
    let outer = outer.map_or_else(|| own.to_vec(), |outer| outer.iter().copied().map(Vec2::as_dvec2).collect());
    clip_convex(&outer, &own).iter().copied().map(DVec2::as_vec2).collect()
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
