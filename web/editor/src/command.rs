use crate::find::Used;
use crate::inspector::{Field, Subject};
use crate::tabs::StageKind;
use crate::{Dialog, Editor, Effect, graph::GraphCommand, run::GameScale, run::TimeCommand};
use pinwheel_geometry::DVec2;
use pinwheel_library::Ready;
use pinwheel_model::types::container;
use pinwheel_model::{AssetType, Code, Edit, Error, Id, Place, Result, Value};

/// What a menu item, a button or a shortcut does.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Undo,
    Redo,
    Copy,
    Paste,
    Remove,
    Rename,
    SelectAll,
    Nudge(DVec2),
    Fit,
    CreateContainer,
    Unpack,
    Unparent,
    /// Offers what can be attached to the selected objects.
    ChooseAttachment(&'static AssetType),
    /// Without an asset, a new one is made.
    Attach(&'static AssetType, Option<Id>),
    AttachReady(&'static Ready),
    NewAsset(&'static AssetType),
    /// Offers the ready behaviors.
    ChooseReady,
    NewReady(&'static Ready),
    SpriteFromPicture(Id),
    Place(Id),
    Select(Id),
    Open(Id),
    /// Shows an asset, an object, a node or a frame where it lives, and selects it.
    Reveal(Id),
    Find,
    /// Of an asset or a variable. With neither, of the selected asset or of what the selected object places.
    FindUses(Option<Used>),
    Graph(GraphCommand),
    Rules(crate::rules::RuleCommand),
    Timeline(crate::timeline::TimelineCommand),
    SetField(Subject, Field, Value),
    Perform(Box<Edit>),
    Show(Dialog),
    Ask(Effect),
    PlayOrStop,
    PlayOrPause,
    Pause,
    Scale(GameScale),
    Time(TimeCommand),
}

impl Command {
    pub fn perform(edit: Edit) -> Self {
        Self::Perform(Box::new(edit))
    }
}

pub(crate) fn require(condition: bool, otherwise: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::new(Code::EditRefused, otherwise)) }
}

impl Editor {
    /// Why a command is greyed out, if it is.
    pub fn check(&self, command: &Command) -> Result<()> {
        match command {
            Command::Undo => require(self.can_undo(), "There is nothing to undo."),
            Command::Redo => require(self.can_redo(), "There is nothing to redo."),
            Command::Paste => self.check_paste(),
            Command::FindUses(None) => require(self.selected_asset().is_some(), "Select an asset or an object first."),
            Command::Graph(command) => self.check_graph_command(command),
            Command::Timeline(command) => self.check_timeline_command(command),
            Command::Copy if self.has_keys_selected() => Ok(()),
            Command::Remove if let Some(index) = self.selected_point() => self.check_point_removal(index),
            Command::Time(command) => self.check_time_command(*command),
            Command::Rules(command) => self.check_rule_command(command),
            Command::Remove if self.is_recording() => Ok(()),
            Command::Pause => require(self.run.is_some(), "Nothing is playing."),
            Command::Copy => require(
                self.selection
                    .first()
                    .is_some_and(|id| self.project.object(id).is_some() || self.project.node(id).is_some()),
                "Select objects, nodes or keys to copy.",
            ),
            Command::Remove if self.selected_objects().is_empty() => {
                require(!self.selection.is_empty(), "Nothing is selected.")
            }
            Command::Remove
            | Command::CreateContainer
            | Command::ChooseAttachment(_)
            | Command::Attach(..)
            | Command::AttachReady(_) => self.restructurable().map(drop),
            Command::Unparent => {
                let has_parent = |id: &Id| self.project.object(id).is_some_and(|object| object.parent_id.is_some());
                require(self.restructurable()?.iter().any(has_parent), "It has no parent.")
            }
            Command::Unpack => {
                let asset_of = |id: &Id| self.project.asset_of(&container::TYPE, &self.project.object(id)?.asset_id);
                require(
                    matches!(&self.restructurable()?[..], [only] if asset_of(only).is_some()),
                    "Select one placed container.",
                )
            }
            Command::Place(asset) => self.project.check_placement(&self.require_holder()?.id, asset),
            _ => Ok(()),
        }
    }

    pub fn run_command(&mut self, command: Command) {
        self.commit();
        if let Err(error) = self.check(&command).and_then(|()| self.execute(command)) {
            self.console.refuse(&error);
        }
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Undo | Command::Redo if self.is_recording() => self.step_recording(command == Command::Undo),
            Command::Remove if self.is_recording() => self.erase_picked(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Copy => {
                self.copy();
                self.effects.push(Effect::ClaimClipboard);
            }
            Command::Paste => self.paste()?,
            Command::Remove if self.selected_point().is_some() => self.remove_point(),
            Command::Remove => self.remove_selection()?,
            Command::Rename if self.retitle_node() => {}
            Command::Rename => self.effects.push(Effect::Focus(Field::Name)),
            Command::SelectAll => self.select_all(),
            Command::Nudge(offset) if self.stage_kind() == StageKind::Timeline => self.nudge_keys(offset.x),
            Command::Nudge(offset) if self.stage_kind() == StageKind::Curve => self.nudge_point(offset),
            Command::Nudge(offset) => self.nudge(offset),
            Command::Fit => self.fit_within(f64::MAX),
            Command::CreateContainer => self.create_container()?,
            Command::Unpack => self.unpack()?,
            Command::Unparent => {
                self.perform(Edit::batch(self.restructurable()?.iter().map(|id| Edit::reparent(id, None, None))));
            }
            Command::ChooseAttachment(asset_type) => self.open_attachment_menu(asset_type),
            Command::Attach(asset_type, asset) => self.attach(asset_type, asset)?,
            Command::AttachReady(ready) => self.attach_ready(ready)?,
            Command::NewAsset(asset_type) => self.new_asset(asset_type),
            Command::ChooseReady => self.open_library(),
            Command::NewReady(ready) => self.new_ready(ready)?,
            Command::SpriteFromPicture(picture) => self.create_sprite(&picture),
            Command::Place(asset) => self.place_in_view(&asset)?,
            Command::Select(id) => self.reveal_asset(&id),
            Command::Open(id) => self.open(&id),
            Command::Reveal(id) => self.reveal(&id),
            Command::Find => self.open_finder(),
            Command::FindUses(used) => self.list_uses(used),
            Command::SetField(subject, field, value) => self.set_field(subject, &field, &value),
            Command::Graph(command) => self.run_graph_command(command)?,
            Command::Rules(command) => self.run_rule_command(command)?,
            Command::Timeline(command) => self.run_timeline_command(command)?,
            Command::Perform(edit) => drop(self.perform(*edit)),
            Command::Show(dialog) => self.dialog = Some(dialog),
            Command::Ask(effect) => self.effects.push(effect),
            Command::PlayOrStop | Command::PlayOrPause if self.run.is_none() => self.play(),
            Command::PlayOrStop => self.stop(),
            Command::PlayOrPause | Command::Pause => self.toggle_hold(),
            Command::Scale(scale) => self.game_scale = scale,
            Command::Time(command) => self.run_time_command(command),
        }
        Ok(())
    }

    fn remove_selection(&mut self) -> Result<()> {
        let doomed = match self.selection.first().map(|id| (id, self.project.place(id))) {
            Some((asset, Some(Place::Asset))) => {
                return self.execute(Command::Show(Dialog::DeleteAsset(asset.clone())));
            }
            Some((_, Some(Place::Object(_) | Place::Content(_)))) => self.restructurable()?,
            _ => self.selection.iter().cloned().collect(),
        };
        self.perform(Edit::batch(doomed.iter().rev().map(Edit::remove).chain(self.mend_rerouted_wires())));
        Ok(())
    }

    fn select_all(&mut self) {
        let all: Vec<_> = match (self.stage_kind(), self.staged_asset()) {
            (StageKind::Graph, Some(asset)) => asset.graph.nodes().map(|node| node.id.clone()).collect(),
            (StageKind::Texture, Some(asset)) => asset.frames.keys().cloned().collect(),
            (StageKind::Timeline | StageKind::Curve, Some(asset)) => {
                asset.rows.values().flat_map(|row| row.keys.keys().cloned()).collect()
            }
            _ => self
                .stage()
                .scene
                .objects
                .iter()
                .filter(|object| !object.is_container_content)
                .map(|object| object.id.clone())
                .collect(),
        };
        self.select(all);
    }

    fn nudge(&mut self, offset: DVec2) {
        let nodes = self.moving_nodes().into_iter().map(|(id, at)| Edit::move_to(&id, at + offset));
        let objects = self.movers().into_iter().map(|mover| mover.edit(offset * mover.stride));
        self.perform(Edit::batch(nodes.chain(objects)));
    }
}
