//! An edit that sets values, names and positions of running objects, or adds one, needs no copy of the whole scene.

use super::state::Bases;
use crate::World;
use crate::objects::{Life, Record};
use pinwheel_logic::Lookup;
use pinwheel_model::types::variables;
use pinwheel_model::{
    Asset, Bag, Edit, Handle, Id, Object, Parenting, Project, ResolvedScene, Result, RunState, Value,
};
use std::collections::{BTreeMap, BTreeSet};

/// The running objects that a copy of the document has, all at its top level.
pub(super) struct Excerpt {
    /// Those that the world takes over. The others are there only because one of these names them.
    subjects: BTreeMap<Id, Handle>,
    handles: BTreeMap<Id, Handle>,
}

fn add_named<'a>(values: impl IntoIterator<Item = &'a Value>, ids: &mut BTreeSet<Id>) {
    for value in values {
        value.any_leaf(&mut |leaf| {
            ids.extend(leaf.object_id().map(Id::from));
            false
        });
    }
}

/// The objects that some edits are about.
#[derive(Default)]
struct Reach {
    edited: BTreeSet<Id>,
    /// In a value, or as the parent of the one that is added.
    named: BTreeSet<Id>,
    added: Option<Id>,
}

impl World {
    /// `None` if the edit needs the whole scene. Slots are handed out in hierarchy order, so two additions do.
    fn extend_reach(&self, reach: &mut Reach, edit: &Edit) -> Option<()> {
        let edited = match edit {
            Edit::Batch { edits } => return edits.iter().try_for_each(|edit| self.extend_reach(reach, edit)),
            Edit::Move { id, .. } | Edit::Rename { id: Some(id), .. } => Some(id),
            Edit::Set { id: Some(id), key, value } => {
                add_named(value, &mut reach.named);
                let is_shared = self.project.asset_of(&variables::TYPE, id).is_some();
                Some(id).filter(|_| !is_shared || variables::SCHEMA.find(key).is_some())
            }
            Edit::AddObject(new) if reach.added.is_none() && new.holder == self.state.scene => {
                add_named(new.overrides.values(), &mut reach.named);
                reach.named.extend(new.parent_id.clone());
                reach.added = Some(new.id.clone());
                return (new.index.is_none() && new.instance_edits.is_empty()).then_some(());
            }
            Edit::Reparent { id, parent_id, index: None, keep: Parenting::Local }
                if reach.added.as_ref() == Some(id) =>
            {
                reach.named.extend(parent_id.clone());
                None
            }
            _ => return None,
        };
        reach.edited.extend(edited.filter(|id| reach.added.as_ref() != Some(*id)).cloned());
        edited.is_none_or(|id| self.project.asset(id).is_none()).then_some(())
    }

    pub(super) fn excerpt(&mut self, edits: Vec<&Edit>) -> Option<(Excerpt, Project)> {
        let mut reach = Reach::default();
        edits.into_iter().try_for_each(|edit| self.extend_reach(&mut reach, edit))?;
        let Reach { edited, mut named, added } = reach;
        let mut subjects = self.running_among(&edited);
        let is_in_use = |added: Id| {
            let mut rests = self.running().filter_map(|(_, record)| record.id.strip_prefix(&*added));
            rests.any(|rest| rest.is_empty() || rest.starts_with(['~', '/']))
        };
        if subjects.len() < edited.len() || added.is_some_and(is_in_use) {
            return None;
        }
        subjects.extend(self.unsettled());

        let (mut bases, shared) = (Bases::default(), self.shared_state());
        let described = subjects.values().map(|subject| self.describe(subject.index, &mut bases));
        let mut objects = described.collect::<Option<Vec<_>>>()?;
        let bags = objects.iter().map(|object| &object.overrides).chain(shared.values());
        add_named(bags.flat_map(Bag::values), &mut named);
        named.retain(|id| !subjects.contains_key(id));
        let mut handles = self.running_among(&named);
        for handle in handles.values() {
            objects.push(Object { overrides: Bag::new(), ..self.describe(handle.index, &mut bases)? });
        }
        objects.iter_mut().for_each(|object| object.parent_id = None);
        handles.extend(subjects.clone());

        let scene = self.state.scene.clone();
        let empty = || RunState { scene: scene.clone(), objects: Vec::new(), shared: BTreeMap::new() };
        let stage = self.scratch.empty_stage.get_or_insert_with(|| self.project.during_run(empty()));
        Some((Excerpt { subjects, handles }, stage.during_run(RunState { scene, objects, shared })))
    }

    fn running(&self) -> impl Iterator<Item = (Handle, &Record)> {
        let objects = &self.state.objects;
        let alive = (0..).zip(&objects.statuses).filter(|(_, status)| status.life == Life::Alive);
        alive.map(|(index, _)| (objects.handle(index), objects.record(index)))
    }

    fn running_among(&self, ids: &BTreeSet<Id>) -> BTreeMap<Id, Handle> {
        let found = self.running().filter(|(_, record)| ids.contains(&record.id)).take(ids.len());
        found.map(|(handle, record)| (record.id.clone(), handle)).collect()
    }

    /// The objects that might not come back from a document just as they went in, such as one that holds a destroyed
    /// object. Any edit tidies these, so that a log gives the same hash whichever copy its edits apply to.
    fn unsettled(&self) -> Vec<(Id, Handle)> {
        let objects = &self.state.objects;
        let is_plain = |value: &Value| {
            !value.any_leaf(&mut |leaf| match leaf {
                Value::Live(object) => !objects.is_alive(*object),
                Value::Number(number) => *number == 0.0 && number.is_sign_negative(),
                _ => leaf.object_id().is_some(),
            })
        };
        let (mut last_plain, mut last_asset) = (std::ptr::null(), None::<&Asset>);
        let mut is_settled = |handle: Handle, record: &Record| {
            if record.values.as_ptr() != last_plain {
                if record.values.len() > record.asset_type.schema.0.len() || !record.values.iter().all(is_plain) {
                    return false;
                }
                last_plain = record.values.as_ptr();
            }
            if !record.asset_type.declares() {
                return true;
            }
            last_asset =
                last_asset.filter(|it| it.id == record.asset_id).or_else(|| self.project.asset(&record.asset_id));
            let (declared, cells) = (last_asset.map_or(&[][..], |it| &it.variables), &objects.cells[handle.index]);
            declared.len() <= cells.len()
                && declared.iter().zip(cells).all(|(variable, cell)| {
                    variable.struct_type.is_none() && cell.kind() == Some(variable.kind) && is_plain(cell)
                })
        };
        let unsettled = self.running().filter(|(handle, record)| !is_settled(*handle, record));
        unsettled.map(|(handle, record)| (record.id.clone(), handle)).collect()
    }

    pub(super) fn take_over_excerpt(&mut self, after: &Project, excerpt: Excerpt) -> Result<()> {
        let (Excerpt { mut subjects, mut handles }, document) = (excerpt, self.project.clone());
        self.state.was_edited = true;
        let (_, mut context) = self.split();
        let (objects, index) = (&mut context.state.objects, &mut context.scratch.index);
        let scene = after.asset(&context.state.scene).map(|scene| ResolvedScene::new(after, scene)).unwrap_or_default();
        let mut added = Vec::new();
        for object in &scene.objects {
            if let Some(handle) = subjects.get(&object.id) {
                if objects.record(handle.index).name != object.name {
                    objects.record_mut(handle.index).name = object.name.clone();
                    index.forget(Lookup::Name);
                }
                objects.teleport(handle.index, object.position.xyz());
                objects.spread_activity(handle.index);
            } else if !handles.contains_key(&object.id) {
                let parent = object.parent.map(|parent| handles[&scene.objects[parent].id].index);
                added.push(objects.insert(Record::of(object, object.id.clone()), object.position.xyz(), parent)?);
                for known in [&mut subjects, &mut handles] {
                    known.insert(object.id.clone(), objects.handle(added[added.len() - 1]));
                }
            }
        }
        index.add(objects, &added, added.first().is_some_and(|&root| objects.parents[root as usize].is_none()));
        for object in scene.objects.iter().filter(|object| subjects.contains_key(&object.id)) {
            context.follow_values(object, &handles);
        }
        context.follow_variables(after, &subjects, &handles);
        context.state.objects.structure_version += 1;
        context.scratch.shared_version += 1;
        context.scratch.grids = crate::grids::GridCache::new(&document);
        context.settle_after_edit(&document);
        Ok(())
    }
}
