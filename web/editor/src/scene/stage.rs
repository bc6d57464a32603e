//! A scene or a template, resolved and drawn. An edit to some of its objects works out only those again.

use super::symbols::is_symbol;
use pinwheel_draw::{DocumentView, DrawList, Item};
use pinwheel_model::types::{camera, placeable, scene};
use pinwheel_model::{Asset, Edit, Id, Place, Project, ResolvedObject, ResolvedScene};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::{rc::Rc, sync::Arc};

/// Properties that have no say in the draw order. A change to any other sorts the whole list anew.
const ORDERLESS_KEYS: [&str; 10] =
    ["rotation", "scale", "width", "height", "anchorX", "anchorY", "color", "opacity", "radius", "points"];
/// Looking up more objects than this, one by one, is no quicker than starting over.
const MAX_FOLLOWED_EDITS: usize = 1000;
/// A debug build compares stages of up to so many objects with fresh ones.
const MAX_CHECKED_OBJECTS: usize = 100;

pub(crate) struct Stage {
    pub scene: ResolvedScene,
    pub list: Arc<DrawList>,
    /// The objects that a symbol stands in for.
    pub symbolic: Vec<usize>,
    indices: HashMap<Id, usize>,
    /// For each object, its place in the draw list.
    places: Vec<Option<usize>>,
}

impl Stage {
    pub fn new(project: &Project, holder: Option<&Asset>) -> Self {
        let scene = holder.map(|holder| ResolvedScene::new(project, holder)).unwrap_or_default();
        let numbered = || scene.objects.iter().enumerate();
        let mut stage = Self {
            indices: numbered().map(|(index, object)| (object.id.clone(), index)).collect(),
            symbolic: numbered().filter(|(_, object)| is_symbol(object.asset_type)).map(|(index, _)| index).collect(),
            scene,
            list: Arc::default(),
            places: Vec::new(),
        };
        stage.draw_all(project, DrawList::background_of(holder.filter(|holder| holder.is(&scene::TYPE))));
        stage
    }

    pub fn index_of(&self, id: &Id) -> Option<usize> {
        self.indices.get(id).copied()
    }

    pub fn get(&self, id: &Id) -> Option<&ResolvedObject> {
        Some(&self.scene.objects[self.index_of(id)?])
    }

    /// A particle source has none.
    pub fn item(&self, index: usize) -> Option<&Item> {
        Some(&self.list.items[self.places[index]?]).filter(|item| item.emission.is_none())
    }

    fn draw_all(&mut self, project: &Project, background: u32) {
        let mut list = DrawList::of(&DocumentView { project, scene: &self.scene, background });
        // The renderer can then tell by their addresses that neighbours look alike, in every frame.
        for place in 1..list.items.len() {
            if list.items[place].look == list.items[place - 1].look {
                list.items[place].look = list.items[place - 1].look.clone();
            }
        }
        self.list = list.into();
        self.places = vec![None; self.scene.objects.len()];
        self.list.items.iter().enumerate().for_each(|(place, item)| self.places[item.id as usize] = Some(place));
    }

    /// Catches up with changes to the objects at `edited`. After `None`, the stage is of no more use.
    fn follow(&mut self, project: &Project, edited: &BTreeSet<usize>) -> Option<()> {
        let (mut keeps_order, mut affected) = (true, Vec::new());
        for &index in edited {
            let (old, new) = (&self.scene.objects[index], reread(project, &self.scene.objects[index])?);
            keeps_order &= sorts_alike(old, &new);
            self.scene.objects[index] = new;
            if affected.last() < Some(&index) {
                affected.extend(self.scene.subtree(index));
            }
        }
        affected.iter().for_each(|&index| self.inherit(index));
        let has_camera = affected.iter().any(|&index| self.scene.objects[index].asset_type.is(&camera::TYPE));
        if !keeps_order || has_camera || self.draw_in_place(project, &affected).is_none() {
            self.draw_all(project, self.list.background);
        }
        Some(())
    }

    fn inherit(&mut self, index: usize) {
        let objects = &self.scene.objects;
        let object = &objects[index];
        let world = self.scene.parent_pose(object).child(object.position.xy(), object.transform());
        let active =
            object.values[placeable::ENABLED_SLOT].is_on() && object.parent.is_none_or(|parent| objects[parent].active);
        let object = &mut self.scene.objects[index];
        (object.world, object.active) = (world, active);
    }

    /// Draws a scene of just these objects and those above them. `None` if an item came or went.
    fn draw_in_place(&mut self, project: &Project, affected: &[usize]) -> Option<()> {
        let objects = &self.scene.objects;
        let lineage = |&index: &usize| std::iter::successors(Some(index), |&index| objects[index].parent);
        let indices = Vec::from_iter(BTreeSet::from_iter(affected.iter().flat_map(lineage)));
        let excerpt = indices.iter().map(|&index| ResolvedObject {
            parent: objects[index].parent.and_then(|parent| indices.binary_search(&parent).ok()),
            ..objects[index].clone()
        });
        let scene = ResolvedScene { objects: excerpt.collect() };
        let drawn = DrawList::of(&DocumentView { project, scene: &scene, background: self.list.background }).items;
        (drawn.len() == indices.iter().filter_map(|&index| self.places[index]).count()).then_some(())?;
        let items = &mut Arc::make_mut(&mut self.list).items;
        for item in drawn {
            let index = indices[item.id as usize];
            items[self.places[index]?] = Item { id: index as u32, ..item };
        }
        Some(())
    }

    fn assert_fresh(&self, project: &Project, holder: &Asset) {
        let fresh = Self::new(project, Some(holder));
        assert_eq!((&self.scene.objects, &self.list), (&fresh.scene.objects, &fresh.list));
    }
}

/// With the pose and the activity that it had. `None` for content that names objects, which only weaving can redirect.
fn reread(project: &Project, old: &ResolvedObject) -> Option<ResolvedObject> {
    let (object, asset) = (project.object(&old.id)?, project.asset(&old.asset_id)?);
    if old.is_container_content && object.overrides.values().any(|value| value.names_objects()) {
        return None;
    }
    let mut variables = object.overrides.clone();
    variables.retain(|key, _| asset.public_variable(key).is_some());
    let values = project.object_values(&object);
    // Objects that share their values share their look.
    let values = if *values == *old.values { old.values.clone() } else { values.into() };
    Some(ResolvedObject { name: object.name.clone(), position: object.position, values, variables, ..old.clone() })
}

fn sorts_alike(old: &ResolvedObject, new: &ResolvedObject) -> bool {
    let mut properties = old.asset_type.schema.0.iter().zip(old.values.iter().zip(new.values.iter()));
    old.position.z == new.position.z
        && properties.all(|(property, (old, new))| old == new || ORDERLESS_KEYS.contains(&property.key))
}

/// The stages that have been asked for, by holder, each with the objects that have been edited since.
#[derive(Default)]
pub(crate) struct Stages {
    kept: BTreeMap<Id, (Rc<Stage>, BTreeSet<usize>)>,
    /// Changes whenever objects may have come, gone or changed places in a hierarchy.
    pub tree_version: u64,
}

impl Stages {
    pub fn get(&mut self, project: &Project, holder: &Asset) -> Rc<Stage> {
        let build = || Rc::new(Stage::new(project, Some(holder)));
        let (stage, edited) = self.kept.entry(holder.id.clone()).or_insert_with(|| (build(), BTreeSet::new()));
        if !edited.is_empty() {
            let edited = std::mem::take(edited);
            if Rc::get_mut(stage).and_then(|stage| stage.follow(project, &edited)).is_none() {
                *stage = build();
            }
            if cfg!(debug_assertions) && stage.scene.objects.len() <= MAX_CHECKED_OBJECTS {
                stage.assert_fresh(project, holder);
            }
        }
        stage.clone()
    }

    pub fn clear(&mut self) {
        self.kept.clear();
        self.tree_version += 1;
    }

    /// Takes the inverse of the edit that was just applied: it names all that changed.
    pub fn note(&mut self, project: &Project, inverse: &Edit) {
        if self.follow(project, inverse).is_none() {
            self.clear();
        }
    }

    /// `None` if any stage may have changed in any way.
    fn follow(&mut self, project: &Project, inverse: &Edit) -> Option<()> {
        // The graph of a shader or of particles is part of how objects look.
        let unless_drawn = |graph: &Id| (!project.asset(graph)?.asset_type.declares_parameters()).then_some(());
        let id = match inverse {
            Edit::Batch { edits } if edits.len() > MAX_FOLLOWED_EDITS => return None,
            Edit::Batch { edits } => return edits.iter().try_for_each(|edit| self.follow(project, edit)),
            Edit::AddNode { graph, .. } => return unless_drawn(graph),
            Edit::AddRow(_) | Edit::AddKey(_) => return Some(()),
            Edit::Connect(edge) | Edit::Disconnect(edge) => &edge.to.node,
            Edit::Move { id, .. } | Edit::Set { id: Some(id), .. } | Edit::Rename { id: Some(id), .. } => id,
            Edit::Remove { id } => id,
            Edit::SetInstanceEdit { id, path, .. } => &id.content(&path.as_str().into()),
            _ => return None,
        };
        match project.place(id) {
            // It is gone, so another part of the inverse brings it back, and that part decides.
            None | Some(Place::Row(_) | Place::Key(..)) => Some(()),
            Some(Place::Node(_)) if matches!(inverse, Edit::Move { .. }) => Some(()),
            Some(Place::Node(graph)) => unless_drawn(&graph),
            Some(Place::Object(_)) if matches!(inverse, Edit::Remove { .. }) => None,
            Some(Place::Object(holder) | Place::Content(holder)) => self.note_object(project, &holder, id),
            Some(Place::Asset | Place::Frame(_)) => None,
        }
    }

    fn note_object(&mut self, project: &Project, holder: &Id, id: &Id) -> Option<()> {
        // A template shows wherever it is placed.
        if project.asset_of(&scene::TYPE, holder).is_none() {
            self.kept.retain(|kept, _| kept == holder);
        }
        if let Some((stage, edited)) = self.kept.get_mut(holder) {
            edited.insert(stage.index_of(id)?);
        }
        Some(())
    }
}
