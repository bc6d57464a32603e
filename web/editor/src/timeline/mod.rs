//! The Animation tab. Its preview is the stage's picture, and the timeline covers the lower part of that.

mod gestures;
mod keys;
mod layout;
mod menus;
mod preview;
mod sheet;

pub(crate) use keys::CopiedKeys;
pub use layout::{BAR_HEIGHT, LABEL_WIDTH, LINE_HEIGHT, Line, RULER_HEIGHT};
pub use sheet::{Face, KeyMark, LineState, Ruler, Thumbnail};

use crate::Editor;
use crate::command::require;
use pinwheel_animation::{Clip, Playhead};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::animation::{self, MAX_FRAME};
use pinwheel_model::{Asset, Edit, Id, Result};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

#[derive(Clone, Debug, PartialEq)]
pub enum TimelineCommand {
    PlayOrPause,
    GoToStart,
    GoToEnd,
    /// Opens a menu at a point of the window, as do the next three.
    ChooseRoot(DVec2),
    ChoosePlayback(DVec2),
    ChooseRow(DVec2),
    /// Of an object, or of the root.
    ChooseProperty(Option<Id>, DVec2),
    AddRow(Option<Id>, String),
    /// On a row, at a frame or at the playhead.
    SetKey(Id, Option<u32>),
    /// Takes away a row's key at the playhead, or sets one.
    ToggleKey(Id),
    /// A new animation with this root; for a texture, one of a new sprite that goes through its frames.
    Animate(Id),
}

/// A version of the document, and an animation in it.
type Edition = (u64, Id);

pub(crate) struct Timelines {
    views: BTreeMap<Id, TimelineView>,
    /// The share of the stage's height that the preview has.
    split: f64,
    /// While the preview plays: where it is, and the time in milliseconds at which it last moved.
    playing: Option<(Playhead, Option<f64>)>,
    /// Space is down, and has not been used to pan.
    pub is_space_a_tap: bool,
    clip: RefCell<Option<(Edition, Rc<Clip>)>>,
    preview: RefCell<Option<preview::Preview>>,
}

impl Default for Timelines {
    fn default() -> Self {
        let (views, clip, preview) = Default::default();
        Self { views, split: 0.46, playing: None, is_space_a_tap: false, clip, preview }
    }
}

#[derive(Clone, Debug)]
struct TimelineView {
    /// In pixels, from frame 0 and the first line.
    scroll: DVec2,
    pixels_per_frame: f64,
    playhead: f64,
    /// The root that the preview was framed for.
    root: Option<Id>,
}

impl Default for TimelineView {
    fn default() -> Self {
        Self { scroll: DVec2::ZERO, pixels_per_frame: 32.0, playhead: 0.0, root: None }
    }
}

impl Editor {
    fn animation(&self) -> Option<&Asset> {
        self.staged_asset().filter(|asset| asset.is(&animation::TYPE))
    }

    fn animation_root(&self) -> Option<&Asset> {
        self.project.root_of(self.animation()?)
    }

    fn clip(&self) -> Rc<Clip> {
        let Some(animation) = self.animation() else { return Rc::default() };
        let (made_for, mut kept) = ((self.document_version, animation.id.clone()), self.timelines.clip.borrow_mut());
        kept.take_if(|(own, _)| *own != made_for);
        kept.get_or_insert_with(|| (made_for, Clip::new(&self.project, animation).into())).1.clone()
    }

    fn timeline_view(&self) -> TimelineView {
        self.animation().and_then(|animation| self.timelines.views.get(&animation.id)).cloned().unwrap_or_default()
    }

    fn change_timeline_view(&mut self, change: impl FnOnce(&mut TimelineView)) {
        if let Some(id) = self.animation().map(|animation| animation.id.clone()) {
            change(self.timelines.views.entry(id).or_default());
        }
    }

    /// In frames. It is a whole number unless the preview plays.
    pub fn playhead(&self) -> f64 {
        self.timeline_view().playhead
    }

    fn move_playhead(&mut self, frame: f64) {
        self.timelines.playing = None;
        self.change_timeline_view(|view| view.playhead = frame.round().clamp(0.0, MAX_FRAME));
    }

    pub fn is_timeline_playing(&self) -> bool {
        self.timelines.playing.is_some()
    }

    pub(crate) fn pause_timeline(&mut self) {
        self.move_playhead(self.playhead().floor());
    }

    /// Whether the Animation or the Curve tab wants [`Editor::advance_motion`] before each picture.
    pub fn is_in_motion(&self) -> bool {
        self.is_timeline_playing() || self.is_curve_playing()
    }

    /// Goes by the time that has passed, however often it is called.
    pub fn advance_motion(&mut self, now_ms: f64) {
        self.advance_curve(now_ms);
        let Some((mut playhead, last_ms)) = self.timelines.playing else { return };
        let clip = self.clip();
        let has_ended = playhead.advance(&clip, (now_ms - last_ms.unwrap_or(now_ms)).max(0.0) / 1000.0, &mut |_| {});
        self.timelines.playing = (!has_ended).then_some((playhead, Some(now_ms)));
        self.change_timeline_view(|view| view.playhead = playhead.frame(&clip));
    }

    pub(crate) fn check_timeline_command(&self, command: &TimelineCommand) -> Result<()> {
        match command {
            TimelineCommand::Animate(id) => self.check_animate(id),
            TimelineCommand::ChooseRow(_) => require(self.animation_root().is_some(), "Choose a root first."),
            TimelineCommand::SetKey(row, _) => require(self.aim(row).is_some(), "What this row aims at is missing."),
            _ => require(self.animation().is_some(), "Open an animation first."),
        }
    }

    pub(crate) fn run_timeline_command(&mut self, command: TimelineCommand) -> Result<()> {
        match command {
            TimelineCommand::PlayOrPause if self.is_timeline_playing() => self.pause_timeline(),
            TimelineCommand::PlayOrPause => {
                let from = Some(self.playhead()).filter(|frame| *frame < self.clip().length).unwrap_or_default();
                self.timelines.playing = Some((Playhead::on(from), None));
            }
            TimelineCommand::GoToStart => self.seek_frame(0.0),
            TimelineCommand::GoToEnd => self.seek_frame(self.clip().length),
            TimelineCommand::ChooseRoot(at) => self.open_root_menu(at),
            TimelineCommand::ChoosePlayback(at) => self.open_playback_menu(at),
            TimelineCommand::ChooseRow(at) => self.open_row_menu(at),
            TimelineCommand::ChooseProperty(object, at) => self.open_property_menu(object.as_ref(), at),
            TimelineCommand::AddRow(object, property) => {
                if let Some((id, edit)) = self.plan_row(object.as_ref(), &property)
                    && self.perform(edit)
                {
                    self.reveal_line(&Line::Row(id.clone()));
                    self.select([id]);
                }
            }
            TimelineCommand::SetKey(row, frame) => self.set_key(&row, frame.unwrap_or(self.playhead() as u32)),
            TimelineCommand::ToggleKey(row) => match self.key_at_playhead(&row) {
                Some(key) => drop(self.perform(Edit::remove(&key))),
                None => self.run_command(TimelineCommand::SetKey(row, None).into()),
            },
            TimelineCommand::Animate(id) => self.animate(&id),
        }
        Ok(())
    }
}

impl From<TimelineCommand> for crate::Command {
    fn from(command: TimelineCommand) -> Self {
        Self::Timeline(command)
    }
}
