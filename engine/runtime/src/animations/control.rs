//! What the animation nodes do.

use super::{Fade, Run, Serial, Stage, Subject};
use crate::host::Context;
use pinwheel_animation::{Clip, Playhead};
use pinwheel_logic::{AnimationNotice, AnimationStart, AnimationState, Animations, Scene};
use pinwheel_model::types::{container, scene};
use pinwheel_model::{Code, Error, Handle, Id, Result};
use std::sync::Arc;

pub(super) const MAX_SPEED: f64 = 1000.0;

impl Context<'_> {
    fn complaint(&self, animation: &Id, reason: &str) -> Error {
        let name = self.project.asset(animation).map_or("", |asset| &asset.name);
        Error::new(Code::RuntimeArg, format!("The animation {name} {reason}."))
    }

    /// What an animation plays on when a node names `target`.
    fn locate(&mut self, target: Option<Handle>, animation: &str) -> Result<((Subject, Id), Arc<Clip>)> {
        let unknown = || Error::new(Code::IdUnknown, "Play animation has no animation to play.");
        let (id, clip) = self.scratch.clips.of(self.project, animation).ok_or_else(unknown)?;
        let (root, objects) = (clip.root.as_ref().and_then(|root| self.project.asset(root)), &self.state.objects);
        let refused = |reason: String| Err(self.complaint(&id, &reason));
        let subject = match (root, target) {
            (Some(root), _) if root.is(&scene::TYPE) && root.id == self.state.scene => None,
            (Some(root), _) if root.is(&scene::TYPE) => {
                return refused(format!("plays in the scene {} only", root.name));
            }
            (_, None) => return refused("has no object to play on".into()),
            (Some(root), Some(target)) if root.is(&container::TYPE) => {
                match objects.lineage(target.index).find(|&index| objects.record(index).asset_id == root.id) {
                    Some(placement) => Some(objects.handle(placement)),
                    None if clip.tracks.iter().all(|track| track.object.is_none()) => Some(target),
                    None => return refused(format!("needs a {}, which {} is not", root.name, self.name(target))),
                }
            }
            _ => target,
        };
        Ok(((subject, id), clip))
    }

    /// With an empty id, all that play on the target or were started through it.
    pub(super) fn runs_named(&mut self, target: Option<Handle>, animation: &str) -> Vec<Serial> {
        if !animation.is_empty() {
            let place = self.locate(target, animation).ok().map(|(place, _)| place);
            return Vec::from_iter(place.and_then(|place| self.state.animations.by_subject.get(&place).copied()));
        }
        let (animations, objects) = (&self.state.animations, &self.state.objects);
        let above = target
            .into_iter()
            .flat_map(|target| objects.lineage(target.index).map(|index| Some(objects.handle(index))));
        let on = |subject: Subject| {
            animations.by_subject.range((subject, Id::from(""))..).take_while(move |((own, _), _)| *own == subject)
        };
        let is_meant = |serial: &Serial| {
            animations.runs.get(serial).is_some_and(|run| run.subject == target || run.hearers[1] == target)
        };
        above.chain([None]).flat_map(on).map(|(_, serial)| *serial).filter(is_meant).collect()
    }
}

impl Animations for Context<'_> {
    fn play_animation(
        &mut self,
        AnimationStart { by, target, animation, speed, blends, restart }: AnimationStart,
    ) -> Result<()> {
        let (place, clip) = self.locate(target, animation)?;
        let (animations, speed) = (&mut self.state.animations, speed.clamp(-MAX_SPEED, MAX_SPEED));
        let ([fade_in, fade_out], hearers) = (blends.map(Fade::over), [Some(by), target]);
        let predecessor = animations.by_subject.get(&place).copied();
        if let Some(serial) = predecessor
            && let Some(run) = animations.runs.get_mut(&serial)
            && !restart
            && matches!(run.stage, Stage::Playing | Stage::Paused)
        {
            (run.stage, run.speed, run.fade_out) = (Stage::Playing, speed, fade_out);
            self.bring_to_front(serial, fade_in);
            return Ok(());
        }
        animations.started += 1;
        let (serial, playhead, (subject, animation)) =
            (animations.started, Playhead::start(&clip, speed), place.clone());
        let (stage, spots) = (Stage::Playing, Default::default());
        let run = Run {
            subject,
            animation,
            clip,
            hearers,
            playhead,
            speed,
            stage,
            is_still: false,
            is_new: true,
            fade_in,
            fade_out,
            spots,
        };
        let is_unfinished = |serial: &Serial| animations.runs.get(serial).is_some_and(|run| run.stage != Stage::Held);
        let interrupted = predecessor.filter(is_unfinished);
        animations.by_subject.insert(place, serial);
        animations.runs.insert(serial, run);
        self.bind(serial, true, interrupted);
        predecessor.into_iter().for_each(|serial| self.end_run(serial));
        // The first pose shows in this very tick, so a spawned object is never seen without it.
        self.state.animations.runs[&serial].spots.clone().iter().for_each(|spot| self.write_channel(spot));
        let run = &self.state.animations.runs[&serial];
        if run.spots.is_empty() && !run.clip.tracks.is_empty() {
            let subject = run.subject.map_or("the scene", |object| &**self.name(object));
            return Err(self.complaint(&run.animation, &format!("finds nothing to animate on {subject}")));
        }
        Ok(())
    }

    fn stop_animation(&mut self, target: Option<Handle>, animation: &str, blend_seconds: f64) {
        for serial in self.runs_named(target, animation) {
            self.state.animations.runs[&serial].spots.clone().iter().for_each(|spot| self.release_if_taken(spot));
            let Some(run) = self.state.animations.runs.get_mut(&serial) else { continue };
            // Asking again with every tick must not keep a blend from ending.
            if !matches!(run.stage, Stage::Leaving(_)) || blend_seconds <= 0.0 {
                (run.stage, run.fade_out) = (Stage::Leaving(run.stage == Stage::Playing), Fade::over(blend_seconds));
            }
            if run.is_over() {
                self.end_run(serial);
            }
        }
    }

    fn pause_animation(&mut self, target: Option<Handle>, animation: &str) {
        for serial in self.runs_named(target, animation) {
            let run = self.state.animations.runs.get_mut(&serial).filter(|run| run.stage == Stage::Playing);
            run.into_iter().for_each(|run| run.stage = Stage::Paused);
        }
    }

    fn animation_state(&mut self, target: Option<Handle>, animation: &str) -> AnimationState {
        let (serials, runs) = (self.runs_named(target, animation), &self.state.animations.runs);
        let newest = serials.into_iter().max_by_key(|serial| (runs[serial].stage == Stage::Playing, *serial));
        let Some(run) = newest.map(|serial| &runs[&serial]).filter(|run| !matches!(run.stage, Stage::Leaving(_)))
        else {
            return AnimationState::default();
        };
        let (progress, pace) =
            (run.playhead.progress(&run.clip, run.speed), if run.speed == 0.0 { 1.0 } else { run.speed.abs() });
        let seconds_left = (1.0 - progress) * run.clip.seconds() / pace;
        AnimationState { is_playing: run.stage == Stage::Playing, progress, seconds_left }
    }

    fn current_animation(&mut self, target: Option<Handle>) -> Option<(Id, f64)> {
        self.newest_run(target)
    }

    fn steer_animations(&mut self, target: Option<Handle>, speed: Option<f64>, seconds: Option<f64>) {
        self.steer_runs(target, speed, seconds);
    }

    fn animation_seconds(&mut self, animation: &str) -> f64 {
        self.scratch.clips.of(self.project, animation).map_or(0.0, |(_, clip)| clip.seconds())
    }

    fn animation_notices(&self, hearers: [Option<Handle>; 2]) -> Vec<&AnimationNotice> {
        self.scratch.animation_notices.heard_by(hearers)
    }
}
