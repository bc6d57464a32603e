//! The animations that are playing.
//!
//! A run is one animation on one object. It has a layer in the channel of each property that it drives, and a
//! channel writes its property once, with the later runs over the earlier.

mod channels;
mod control;
mod notices;
mod steering;

pub(crate) use notices::Notices;

use crate::TICK_SECONDS;
use crate::host::Context;
use channels::{Channel, Spot};
use pinwheel_animation::{Clip, Playback, Playhead};
use pinwheel_draw::DrawList;
use pinwheel_logic::SLACK_TICKS;
use pinwheel_model::types::animation;
use pinwheel_model::{Handle, Id, Project, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// An object, or with `None` the scene.
type Subject = Option<Handle>;
/// Counts the runs of a scene in the order in which they started or came to the front.
type Serial = u64;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Animations {
    started: Serial,
    runs: BTreeMap<Serial, Run>,
    by_subject: BTreeMap<(Subject, Id), Serial>,

    channels: BTreeMap<Spot, Channel>,
    /// What Stop animation has replaced since the last step, and with what. A blend still starts from the former.
    replaced: BTreeMap<Spot, [Value; 2]>,
    /// In place of the scene's own.
    pub background: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    subject: Subject,
    animation: Id,
    #[serde(skip)]
    clip: Arc<Clip>,
    /// The behavior that started it and the object that it named, which hear of it beside the subject.
    hearers: [Option<Handle>; 2],
    playhead: Playhead,
    speed: f64,
    stage: Stage,
    /// The last step changed nothing of it, so it leaves its properties to others.
    is_still: bool,
    /// It has started or come to the front since the last step.
    is_new: bool,
    fade_in: Fade,
    /// Runs from the stage `Leaving` on.
    fade_out: Fade,
    spots: BTreeSet<Spot>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Playing,
    Paused,
    /// It has ended, and stays at its end.
    Held,
    /// It blends out, with its playhead moving or not.
    Leaving(bool),
}

/// In ticks of game time.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Fade {
    passed: f64,
    length: f64,
}

impl Fade {
    fn over(seconds: f64) -> Self {
        Self { passed: 0.0, length: (seconds / TICK_SECONDS).clamp(0.0, f64::MAX) }
    }

    fn is_done(self) -> bool {
        self.passed + SLACK_TICKS >= self.length
    }

    fn share(self) -> f64 {
        if self.is_done() { 1.0 } else { self.passed / self.length }
    }
}

impl Run {
    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Leaving(_)) && self.fade_out.is_done()
    }

    fn advance(&mut self, ticks: f64, notices: &mut Notices) {
        self.is_new = false;
        self.is_still = self.stage == Stage::Paused || self.stage == Stage::Held && self.fade_in.is_done();
        let (seconds, mut playhead) = (ticks * TICK_SECONDS * self.speed, self.playhead);
        let mut has_ended = false;
        match self.stage {
            _ if self.is_still => return,
            Stage::Paused | Stage::Held => {}
            Stage::Playing => {
                has_ended = playhead.advance(&self.clip, seconds, &mut |name| notices.add(self, Some(name)))
            }
            Stage::Leaving(moves) => {
                playhead.advance(&self.clip, if moves { seconds } else { 0.0 }, &mut |_| {});
                self.fade_out.passed += ticks;
            }
        }
        (self.playhead, self.fade_in.passed) = (playhead, self.fade_in.passed + ticks);
        if has_ended {
            notices.add(self, None);
            self.stage = if self.clip.playback == Playback::OnceReset { Stage::Leaving(false) } else { Stage::Held };
        }
    }
}

/// The animation assets that have been used so far, ready to play.
#[derive(Default)]
pub(crate) struct Clips(BTreeMap<Id, Arc<Clip>>);

impl Clips {
    fn of(&mut self, project: &Project, id: &str) -> Option<(Id, Arc<Clip>)> {
        let asset = project.asset_of(&animation::TYPE, id)?;
        let clip = self.0.entry(asset.id.clone()).or_insert_with(|| Clip::new(project, asset).into());
        Some((asset.id.clone(), clip.clone()))
    }
}

impl Animations {
    pub fn is_unused(&self) -> bool {
        self.started == 0
    }

    pub fn load_clips(&mut self, project: &Project, clips: &mut Clips) {
        for run in self.runs.values_mut() {
            clips.of(project, &run.animation).into_iter().for_each(|(_, clip)| run.clip = clip);
        }
    }
}

impl Context<'_> {
    /// While no game time passes, nothing is written.
    pub fn advance_animations(&mut self, ticks: f64) {
        self.scratch.animation_notices.clear();
        self.state.animations.replaced.clear();
        if self.state.animations.runs.is_empty() || ticks == 0.0 {
            return;
        }
        let mut over = Vec::new();
        for (&serial, run) in &mut self.state.animations.runs {
            let is_alive = run.subject.is_none_or(|object| self.state.objects.is_alive(object));
            if is_alive {
                run.advance(ticks, &mut self.scratch.animation_notices);
            }
            over.extend((!is_alive || run.is_over()).then_some(serial));
        }
        self.write_channels();
        over.into_iter().for_each(|serial| self.end_run(serial));
    }

    fn end_run(&mut self, serial: Serial) {
        let animations = &mut self.state.animations;
        let Some(run) = animations.runs.remove(&serial) else { return };
        let place = (run.subject, run.animation);
        if animations.by_subject.get(&place) == Some(&serial) {
            animations.by_subject.remove(&place);
        }
        run.spots.iter().for_each(|spot| self.remove_layer(spot, serial));
    }

    /// After a live edit, each run goes on from where it is with its animation as that is now.
    pub fn follow_animations(&mut self, old: &Project) {
        let background = |project: &Project| DrawList::background_of(project.asset(&self.state.scene));
        if background(old) != background(self.project) {
            self.state.animations.background = None;
        }
        self.state.animations.load_clips(self.project, &mut self.scratch.clips);
        let runs = self.state.animations.runs.iter();
        let runs = Vec::from_iter(runs.map(|(serial, run)| (*serial, self.project.asset(&run.animation).is_some())));
        let dropped = Vec::from_iter(runs.iter().flat_map(|&(serial, exists)| self.bind(serial, exists, None)));
        for (spot, serial) in dropped {
            self.remove_layer(&spot, serial);
        }
        runs.into_iter().filter(|(_, exists)| !exists).for_each(|(serial, _)| self.end_run(serial));
    }
}
