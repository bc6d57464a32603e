use super::Edit;
use crate::id::SEPARATORS;
use crate::project::unknown;
use crate::{Code, Error, Id, NodeCatalog, Place, Project, Result};
use std::{collections::BTreeSet, sync::Arc};

const MAX_NAME_CHARS: usize = 200;

/// One edit in progress. Every step that changes the project logs the step that takes it back.
pub(crate) struct Transaction<'a> {
    pub project: &'a mut Project,
    pub(super) nodes: &'a NodeCatalog,
    pub(super) undo: Vec<Edit>,
    /// Stored objects whose own values changed.
    pub(super) touched: BTreeSet<Id>,
    /// Something changed that other objects take their values from.
    pub(super) bases_changed: bool,
    pub(super) containers_grew: bool,
    pub(super) declarations_changed: bool,
    /// Objects went, so references to them may dangle.
    pub(super) objects_removed: bool,
    pub(super) doubts: Vec<Doubt>,
    /// A row of an animation may aim at something else now.
    pub(super) rows_changed: bool,
    pub(super) written_keys: BTreeSet<Id>,
}

/// A variable or a parameter that did not fit when it was set. An undo sets it before it restores its declaration.
pub(super) struct Doubt {
    pub id: Id,
    pub key: String,
    /// Of the edit that set it, within batches, innermost first.
    pub indices: Vec<usize>,
}

impl<'a> Transaction<'a> {
    pub fn new(project: &'a mut Project, nodes: &'a NodeCatalog) -> Self {
        Self {
            project,
            nodes,
            undo: Vec::new(),
            touched: BTreeSet::new(),
            bases_changed: false,
            containers_grew: false,
            declarations_changed: false,
            objects_removed: false,
            doubts: Vec::new(),
            rows_changed: false,
            written_keys: BTreeSet::new(),
        }
    }

    pub fn run(&mut self, edit: &Edit) -> Result<()> {
        match edit {
            Edit::AddAsset { id, asset_type, name, properties, index } => {
                self.add_asset(id, asset_type, name, properties, *index)
            }
            Edit::AddObject(new) => self.add_object(new),
            Edit::AddNode { graph, id, node_type, x, y, values, index } => {
                self.add_node(graph, id, node_type, [*x, *y], values, *index)
            }
            Edit::AddFrame { texture, id, name, properties, index } => {
                self.add_frame(texture, id, name, properties, *index)
            }
            Edit::AddRow(new) => self.add_row(new),
            Edit::AddKey(new) => self.add_key(new),
            Edit::Remove { id } => self.remove(id),
            Edit::Rename { id, name } => self.rename(id.as_ref(), name),
            Edit::Set { id, key, value } => self.set(id.as_ref(), key, value.as_ref()),
            Edit::Move { id, x, y, z } => self.move_to(id, [*x, *y, *z]),
            Edit::Reparent { id, parent_id, index, keep } => self.reparent(id, parent_id.as_ref(), *index, *keep),
            Edit::SetInstanceEdit { id, path, edit } => {
                self.set_instance_edit(id, path, edit)?;
                edit.overrides.keys().for_each(|key| self.doubt(&id.content(&Id::from_path(path)), key, false));
                Ok(())
            }
            Edit::Declare { id, variables } => self.declare(id, variables),
            Edit::RenameVariable { id, path, name } => self.rename_variable(id, path, name),
            Edit::RemoveVariable { id, path } => self.remove_variable(id, path),
            Edit::SetRules { id, rules } => self.set_rules(id, rules),
            Edit::SetAppearances { id, appearances } => self.set_appearances(id, appearances),
            Edit::SetSource { id, source } => self.set_source(id, source),
            Edit::Connect(edge) => self.connect(edge),
            Edit::Disconnect(edge) => self.disconnect(edge),
            Edit::Batch { edits } => edits.iter().enumerate().try_for_each(|(index, edit)| {
                let earlier = self.doubts.len();
                self.run(edit).map_err(|error| in_batch(error, index))?;
                self.doubts[earlier..].iter_mut().for_each(|doubt| doubt.indices.push(index));
                Ok(())
            }),
        }
    }

    pub fn into_inverse(mut self) -> Edit {
        self.undo.reverse();
        match <[Edit; 1]>::try_from(self.undo) {
            Ok([only]) => only,
            Err(edits) => Edit::Batch { edits },
        }
    }

    pub fn roll_back(mut self) {
        for step in std::mem::take(&mut self.undo).iter().rev() {
            let undone = self.run(step);
            debug_assert_eq!(undone, Ok(()), "{step:?}");
        }
        self.close_gaps();
    }

    pub(super) fn close_gaps(&mut self) {
        let open = self.project.assets.values_mut().filter(|asset| asset.objects.has_gaps());
        open.for_each(|asset| Arc::make_mut(asset).objects.close_gaps());
    }

    fn remove(&mut self, id: &Id) -> Result<()> {
        match self.place(id)? {
            Place::Asset => self.remove_asset(id),
            Place::Object(holder) => self.remove_objects(&holder, std::slice::from_ref(id)),
            Place::Content(_) => return Err(content_is_fixed()),
            Place::Node(graph) => self.remove_node(&graph, id),
            Place::Frame(texture) => self.remove_frame(&texture, id),
            Place::Row(animation) => self.remove_row(&animation, id),
            Place::Key(animation, row) => self.remove_key(&animation, &row, id),
        }
        Ok(())
    }

    pub(super) fn place(&self, id: &Id) -> Result<Place> {
        self.project.place(id).ok_or_else(|| unknown("asset, object, node, frame, row or key", id))
    }

    /// No id may start another one's path, or derived ids would be ambiguous. A run stores them side by side.
    pub(super) fn claim(&mut self, id: &Id, place: Place) -> Result<()> {
        id.check_form()?;
        let places = &self.project.places;
        let has_below = |separator: &char| {
            let prefix = Id::from(format!("{id}{separator}"));
            places.range::<Id, _>(&prefix..).next().is_some_and(|(other, _)| other.starts_with(&*prefix))
        };
        let overlaps =
            || Id::splits(id).any(|(above, _)| places.contains_key(above)) || SEPARATORS.iter().any(has_below);
        if places.contains_key(id) || !self.project.is_run_copy && overlaps() {
            return Err(Error::new(Code::IdTaken, format!("The id {id:?} is already in use.")));
        }
        self.project.places.insert(id.clone(), place);
        self.undo.push(Edit::remove(id));
        Ok(())
    }
}

pub(crate) fn checked_name(name: &str) -> Result<Arc<str>> {
    let name = name.trim();
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
        return Err(Error::new(
            Code::ComponentValue,
            format!("A name is one line of 1 to {MAX_NAME_CHARS} characters."),
        ));
    }
    Ok(name.into())
}

pub(super) fn in_batch(error: Error, index: usize) -> Error {
    error.within(format_args!("/edits/{index}"))
}

pub(super) fn refused(message: impl Into<String>) -> Error {
    Error::new(Code::EditRefused, message)
}

pub(super) fn content_is_fixed() -> Error {
    Error::new(Code::ContainerContent, "This object belongs to a container.")
        .hint("Change it in the container, or unpack the container.")
}

/// Where something goes in a list of `len`.
pub(super) fn slot_in(len: usize, index: Option<usize>) -> usize {
    index.map_or(len, |index| index.min(len))
}
