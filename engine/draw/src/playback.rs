//! Turns ticks that arrive unevenly into smooth motion at any refresh rate.

use crate::list::ItemIndex;
use crate::{Camera, DrawList, Emission, Item};
use pinwheel_geometry::wrap_degrees;
use std::{collections::VecDeque, sync::Arc};

const TICK_MS: f64 = 1000.0 / 60.0;
const REMEMBERED_ARRIVALS: usize = 120;
const MAX_JITTER_MS: f64 = 100.0;
const MAX_BUFFERED_FRAMES: usize = 16;

/// Draws a tick behind, plus as long as frames have lately been late, and never guesses ahead.
#[derive(Default)]
pub struct Playback {
    frames: VecDeque<(f64, Arc<DrawList>)>,
    /// For recent frames, when tick 0 would have arrived at their pace.
    epochs_ms: VecDeque<f64>,
    shown_tick: f64,
}

impl Playback {
    pub fn push(&mut self, tick: u64, list: Arc<DrawList>, now_ms: f64) {
        let tick = tick as f64;
        if self.frames.pop_back_if(|(last, _)| *last == tick).is_none() {
            self.epochs_ms.push_back(now_ms - tick * TICK_MS);
        }
        self.frames.push_back((tick, list));
        self.frames.drain(..self.frames.len().saturating_sub(MAX_BUFFERED_FRAMES));
        self.epochs_ms.drain(..self.epochs_ms.len().saturating_sub(REMEMBERED_ARRIVALS));
    }

    /// Shows a list at once, for a run that is held or stepped by hand.
    pub fn cut_to(&mut self, tick: u64, list: Arc<DrawList>) {
        *self = Self { frames: [(tick as f64, list)].into(), epochs_ms: VecDeque::new(), shown_tick: tick as f64 };
    }

    /// Whether sampling later would show something new.
    pub fn is_behind(&self) -> bool {
        self.frames.len() > 1
    }

    pub fn sample(&mut self, now_ms: f64) -> Option<Arc<DrawList>> {
        let epochs = self.epochs_ms.iter().copied();
        if let Some((earliest, latest)) = epochs.clone().reduce(f64::min).zip(epochs.reduce(f64::max)) {
            let due = (now_ms - latest.min(earliest + MAX_JITTER_MS)) / TICK_MS - 1.0;
            self.shown_tick = self.shown_tick.max(due).min(self.frames.back()?.0);
        }
        while self.frames.get(1).is_some_and(|(tick, _)| *tick <= self.shown_tick) {
            self.frames.pop_front();
        }
        let (from_tick, from) = self.frames.front()?;
        Some(match self.frames.get(1).filter(|_| self.shown_tick > *from_tick) {
            Some((to_tick, to)) => {
                Arc::new(between(from, to, ((self.shown_tick - from_tick) / (to_tick - from_tick)) as f32))
            }
            None => from.clone(),
        })
    }
}

fn between(from: &DrawList, to: &DrawList, share: f32) -> DrawList {
    let mix = |a: f32, b: f32| a + (b - a) * share;
    let camera = from.camera.map(|a| match to.camera.filter(|b| b.continuity == a.continuity) {
        Some(b) => Camera { centre: a.centre.lerp(b.centre, share), zoom: mix(a.zoom, b.zoom), ..a },
        None => a,
    });
    let index = ItemIndex::new(&to.items);
    let item = |a: &Item| {
        let Some(b) =
            index.get(a.id).map(|at| &to.items[at]).filter(|b| (b.continuity, b.flipped) == (a.continuity, a.flipped))
        else {
            return a.clone();
        };
        let clip = match (&a.clip, &b.clip) {
            (Some(a), Some(b)) if a.len() == b.len() && a != b => {
                Some(a.iter().zip(b.iter()).map(|(a, b)| a.lerp(*b, share)).collect())
            }
            _ => a.clip.clone(),
        };
        // The later tick knows where the particles were born that come between the two.
        let emissions = a.emission.as_ref().zip(b.emission.as_ref()).filter(|(a, b)| a != b && a.started == b.started);
        let emission = emissions.map(|(a, b)| Emission { clock: a.clock, ..Emission::clone(b) }.into());
        Item {
            emission: emission.or_else(|| a.emission.clone()),
            position: a.position.lerp(b.position, share),
            degrees: a.degrees + wrap_degrees((b.degrees - a.degrees).into()) as f32 * share,
            scale: mix(a.scale, b.scale),
            size: a.size.lerp(b.size, share),
            opacity: mix(a.opacity, b.opacity),
            clip,
            ..a.clone()
        }
    };
    let seconds = from.seconds.map(|a| a + (to.seconds.unwrap_or(a) - a).max(0.0) * f64::from(share));
    DrawList { background: from.background, camera, seconds, items: from.items.iter().map(item).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pinwheel_geometry::{DVec2, Rect, dvec2};

    fn list(x: f64, degrees: f32, continuity: u32) -> Arc<DrawList> {
        let item = Item::covering(Rect::new(dvec2(x, 0.0), DVec2::ONE), 0, 1.0, Arc::default());
        Arc::new(DrawList { items: vec![Item { degrees, continuity, ..item }], ..DrawList::default() })
    }

    fn halfway(to: Arc<DrawList>) -> Item {
        let mut playback = Playback::default();
        playback.push(0, list(0.0, 170.0, 0), 0.0);
        playback.push(1, to, TICK_MS);
        playback.sample(1.5 * TICK_MS).unwrap().items[0].clone()
    }

    #[test]
    fn motion_glides_the_short_way_round_and_a_cut_does_not() {
        let glided = halfway(list(10.0, -170.0, 0));
        assert_eq!((glided.position.x, glided.degrees), (5.0, 180.0));
        assert_eq!(halfway(list(10.0, -170.0, 1)).position.x, 0.0);
    }

    #[test]
    fn late_frames_widen_the_buffer_until_motion_is_even_at_any_refresh_rate_and_nothing_is_extrapolated() {
        for hertz in [30.0, 60.0, 144.0] {
            let (mut playback, mut shown, mut next) = (Playback::default(), Vec::new(), 0);
            let arrival = |tick: u64| tick as f64 * TICK_MS + if tick % 4 == 3 { 15.0 } else { 0.0 };
            for now in (0..2 * hertz as u32).map(|frame| f64::from(frame) * 1000.0 / hertz) {
                while next <= 100 && arrival(next) <= now {
                    playback.push(next, list(next as f64, 0.0, 0), arrival(next));
                    next += 1;
                }
                shown.push((now, f64::from(playback.sample(now).unwrap().items[0].position.x)));
            }
            for (now, x) in shown.iter().filter(|(now, _)| (200.0..1600.0).contains(now)) {
                assert!((x - ((now - 15.0) / TICK_MS - 1.0)).abs() < 1e-3, "at {hertz} Hz and {now} ms it shows {x}");
            }
            assert_eq!((shown.last().unwrap().1, playback.is_behind()), (100.0, false));
        }
    }
}
