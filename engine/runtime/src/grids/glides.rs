//! How a turn is shown. Objects are where the turn put them at once; only their pictures take the time to get there.

use super::Grids;
use crate::objects::Objects;
use pinwheel_draw::ObjectView;
use pinwheel_geometry::{DVec2, DVec3};
use pinwheel_model::rules::Orientation;
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Handle, Id, Value};
use pinwheel_rules::{Board, Fate, Frame, Motion};
use serde::{Deserialize, Serialize};
use std::{ops::Range, sync::Arc};

/// Of one actor in one turn. More could not be told apart, so a long loop shows only every few.
const MAX_STILLS: usize = 64;

#[derive(Serialize, Deserialize)]
pub(super) struct Glides {
    /// How much of the turn has been shown, up to 1.
    progress: f64,
    /// In the order of their slots.
    glides: Vec<(Handle, Glide)>,
    ghosts: Vec<Ghost>,
    stills: Vec<Still>,
}

#[derive(Serialize, Deserialize)]
struct Glide {
    /// Like every offset here, from where the turn left the actor.
    start: DVec2,
    stills: Range<usize>,
}

/// An actor just after one action. What is as the turn left it is `None`.
#[derive(Serialize, Deserialize)]
struct Still {
    offset: DVec2,
    motion: Motion,
    orientation: Option<Orientation>,
    values: Option<Arc<[Value]>>,
    /// From after this one to the end of the turn.
    jumps_left: u32,
}

/// A deleted actor that has yet to be seen getting to where it went.
#[derive(Serialize, Deserialize)]
struct Ghost {
    asset_id: Id,
    position: DVec3,
    orientation: Orientation,
    values: Arc<[Value]>,
    continuity: u32,
    glide: Glide,
}

impl Glides {
    /// Also marks a cut for each actor that jumps.
    pub fn new(
        objects: &mut Objects,
        grid: u32,
        (before, after): (&Board, &Board),
        slots: &[Option<u32>],
        mut frames: Vec<Frame>,
    ) -> Self {
        let mut new = Self { progress: 0.0, glides: Vec::new(), ghosts: Vec::new(), stills: Vec::new() };
        let size = objects.square_size(grid);
        frames.sort_by_key(|frame| frame.actor);
        let mut frames = frames.chunk_by(|a, b| a.actor == b.actor).peekable();
        for (index, actor) in after.actors.iter().enumerate().filter(|(_, actor)| actor.fate != Fate::Untouched) {
            let own = frames.next_if(|own| own[0].actor as usize == index).unwrap_or_default();
            let Some(slot) = slots[index] else { continue };
            let start = before.actors.get(index).map_or(actor.square, |old| old.square);
            let offset = |square| grid::centre_of(square, size) - grid::centre_of(actor.square, size);
            let (first, record) = (new.stills.len(), objects.record(slot));
            let mut jumps = u32::from(own.last().map_or(start, |last| last.square) != actor.square);
            for frame in own.iter().rev().step_by(own.len().div_ceil(MAX_STILLS).max(1)) {
                let values = (frame.appearance != actor.appearance).then(|| {
                    let mut values = record.values.to_vec();
                    values[character::APPEARANCE] = Value::Text(frame.appearance.clone());
                    values.into()
                });
                let orientation = Some(frame.orientation).filter(|own| *own != actor.orientation);
                let (offset, motion) = (offset(frame.square), frame.motion);
                new.stills.push(Still { offset, motion, orientation, values, jumps_left: jumps });
                jumps += u32::from(motion != Motion::Glide);
            }
            new.stills[first..].reverse();
            let (glide, continuity) = (Glide { start: offset(start), stills: first..new.stills.len() }, slot << 8);
            match actor.fate {
                _ if own.first().is_none_or(|first| first.motion == Motion::Vanish) => {}
                Fate::Deleted => new.ghosts.push(Ghost {
                    asset_id: record.asset_id.clone(),
                    position: objects.positions[slot as usize],
                    orientation: actor.orientation,
                    values: record.values.clone(),
                    continuity,
                    glide,
                }),
                Fate::Changed => new.glides.push((objects.handle(slot), glide)),
                _ => {}
            }
            objects.cuts[slot as usize] = objects.cuts[slot as usize].wrapping_add(jumps);
        }
        new.glides.sort_unstable_by_key(|(actor, _)| *actor);
        new
    }

    /// Answers whether there is more to show.
    pub fn advance(&mut self, progress: f64) -> bool {
        self.progress = progress;
        progress < 1.0 && !self.stills.is_empty()
    }

    /// Each of k stills has the k-th part of the turn.
    fn now(&self, glide: &Glide) -> (DVec2, &Still) {
        let stills = &self.stills[glide.stills.clone()];
        let time = self.progress * stills.len() as f64;
        let index = (time.ceil() as usize).clamp(1, stills.len()) - 1;
        let (from, still) = (index.checked_sub(1).map_or(glide.start, |last| stills[last].offset), &stills[index]);
        (if still.motion == Motion::Glide { from.lerp(still.offset, time - index as f64) } else { still.offset }, still)
    }

    fn glide_of(&self, actor: Handle) -> Option<&Glide> {
        Some(&self.glides[self.glides.binary_search_by_key(&actor, |(actor, _)| *actor).ok()?].1)
    }

    /// How far from its position an actor is drawn.
    pub fn offset_of(&self, actor: Handle) -> DVec2 {
        self.glide_of(actor).map_or(DVec2::ZERO, |glide| self.now(glide).0)
    }

    fn dress<'a>(&'a self, view: ObjectView<'a>, glide: &Glide) -> Option<ObjectView<'a>> {
        let (offset, still) = self.now(glide);
        let scale = view.transform.map_or(1.0, |transform| transform.scale);
        (still.motion != Motion::Vanish).then(|| ObjectView {
            position: view.position + offset.extend(0.0),
            transform: still.orientation.map(|orientation| orientation.transform(scale)).or(view.transform),
            values: still.values.as_ref().unwrap_or(view.values),
            continuity: view.continuity.wrapping_sub(still.jumps_left),
            ..view
        })
    }
}

/// The deleted actors of all grids. Their slots may be in use again, so they are numbered on from the last.
pub(crate) struct Ghosts<'a> {
    first_id: u32,
    /// Each with its grid, in the order of those. One that cannot be seen now has no view.
    all: Vec<(u32, Option<ObjectView<'a>>)>,
}

impl<'a> Ghosts<'a> {
    pub fn ids(&self) -> Range<u32> {
        self.first_id..self.first_id + self.all.len() as u32
    }

    /// Those of one grid.
    pub fn of(&self, grid: u32) -> Range<u32> {
        let [start, end] = [grid, grid + 1].map(|bound| self.all.partition_point(|(own, _)| *own < bound) as u32);
        self.first_id + start..self.first_id + end
    }

    pub fn grid_of(&self, id: u32) -> Option<u32> {
        Some(self.all.get((id - self.first_id) as usize)?.0)
    }

    pub fn view(&self, id: u32) -> Option<ObjectView<'a>> {
        self.all.get((id - self.first_id) as usize)?.1
    }
}

impl Grids {
    /// An object as it is to be seen now.
    #[inline]
    pub fn dressed<'a>(&'a self, objects: &Objects, view: ObjectView<'a>) -> Option<ObjectView<'a>> {
        let parent = objects.parents[view.id as usize].filter(|_| !self.glides.is_empty());
        let of_parent = parent.and_then(|parent| self.glides.get(&objects.handle(parent)));
        match of_parent.and_then(|glides| Some((glides, glides.glide_of(objects.handle(view.id))?))) {
            Some((glides, glide)) => glides.dress(view, glide),
            None => Some(view),
        }
    }

    /// The slots of the actors that are not simply seen where they are.
    pub fn gliding(&self) -> impl Iterator<Item = u32> {
        self.glides.values().flat_map(|glides| &glides.glides).map(|(actor, _)| actor.index)
    }

    pub fn ghosts(&self, objects: &Objects) -> Ghosts<'_> {
        let (first_id, mut all) = (objects.records.len() as u32, Vec::new());
        for (grid, glides) in self.glides.iter().filter(|(grid, _)| objects.is_alive(**grid)) {
            for ghost in &glides.ghosts {
                let view = ObjectView {
                    id: first_id + all.len() as u32,
                    continuity: ghost.continuity,
                    depth: 0,
                    asset_id: &ghost.asset_id,
                    asset_type: &character::TYPE,
                    position: ghost.position,
                    transform: Some(ghost.orientation.transform(1.0)),
                    values: &ghost.values,
                };
                all.push((grid.index, glides.dress(view, &ghost.glide)));
            }
        }
        Ghosts { first_id, all }
    }
}
