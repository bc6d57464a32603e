//! Reading and moving the playheads of what plays on an object.

use super::control::MAX_SPEED;
use super::{Serial, Stage};
use crate::host::Context;
use pinwheel_animation::Playhead;
use pinwheel_model::{Handle, Id};

impl Context<'_> {
    /// Without those that are blending out.
    fn runs_in_force(&mut self, target: Option<Handle>) -> Vec<Serial> {
        let mut serials = self.runs_named(target, "");
        serials.retain(|serial| !matches!(self.state.animations.runs[serial].stage, Stage::Leaving(_)));
        serials
    }

    pub(super) fn newest_run(&mut self, target: Option<Handle>) -> Option<(Id, f64)> {
        let newest = self.runs_in_force(target).into_iter().max()?;
        let run = &self.state.animations.runs[&newest];
        Some((run.animation.clone(), run.playhead.frame(&run.clip) / run.clip.fps))
    }

    pub(super) fn steer_runs(&mut self, target: Option<Handle>, speed: Option<f64>, seconds: Option<f64>) {
        for serial in self.runs_in_force(target) {
            let Some(run) = self.state.animations.runs.get_mut(&serial) else { continue };
            run.speed = speed.map_or(run.speed, |speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
            if let Some(seconds) = seconds {
                (run.playhead, run.is_still) =
                    (Playhead::on((seconds * run.clip.fps).clamp(0.0, run.clip.length)), false);
                run.spots.clone().iter().for_each(|spot| self.write_channel(spot));
            }
        }
    }
}
