//! Grids take turns by the world's clock. For each turn a grid's objects become a board, which the rules play on.

mod camera;
mod glides;
mod loading;
mod report;
mod settings;
mod storing;

pub(crate) use glides::Ghosts;

use crate::hash::Digest;
use crate::host::Context;
use crate::objects::Objects;
use glides::Glides;
use pinwheel_logic::{Controls, TICKS_PER_SECOND};
use pinwheel_model::rules::{Orientation, Square, TurnReport};
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Error, Handle, Id, Key, Project, Result};
use pinwheel_rules::{Board, Rulebook};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use std::cell::{OnceCell, RefCell};
use std::{collections::BTreeMap, sync::Arc};

/// Keeps rounding from costing a whole tick.
const SLACK_TICKS: f64 = 1e-6;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Grids {
    runs: BTreeMap<Handle, GridRun>,
    /// Numbers the ids of created actors.
    created: u64,
    /// The tick of the newest turn in which a rule fired.
    last_change: Option<u64>,
    /// Only for showing, so these are in no hash.
    glides: BTreeMap<Handle, Glides>,
    /// What each grid's last turn began with. Playing it again tells why a rule did not fire.
    last_boards: BTreeMap<Handle, Board>,
}

#[derive(Default, Serialize, Deserialize)]
struct GridRun {
    /// Ticks of game time since the last turn.
    elapsed: f64,
    turns: u64,
    /// Since the last turn, each in the order in which they came.
    tapped: Vec<Key>,
    clicked: Vec<Id>,
    /// Of a grid with a seed of its own.
    random: Option<Pcg64Mcg>,
    written: settings::Written,
}

/// What follows from the project and the tree.
#[derive(Default)]
pub(crate) struct GridCache {
    has_grids: bool,
    /// With the structure version at which they were looked up.
    active: Option<(u64, Vec<Handle>)>,
    book: OnceCell<(Arc<Rulebook>, Vec<Error>)>,
    has_warned: bool,
    report: RefCell<Option<(Handle, TurnReport)>>,
}

impl GridCache {
    pub fn new(project: &Project) -> Self {
        Self { has_grids: project.assets_of(&grid::TYPE).next().is_some(), ..Self::default() }
    }

    fn book(&self, project: &Project) -> &(Arc<Rulebook>, Vec<Error>) {
        self.book.get_or_init(|| {
            let (book, warnings) = Rulebook::new(project);
            (book.into(), warnings)
        })
    }
}

impl Grids {
    pub fn add_to(&self, digest: &mut Digest) {
        if !self.runs.is_empty() {
            digest.add(&(&self.runs, self.created, self.last_change));
        }
    }

    /// With other rules, the old boards would tell of turns that never were.
    pub fn follow_edit(&mut self, old: &Project, new: &Project) {
        if !self.last_boards.is_empty() && !Rulebook::is_the_same_for(old, new) {
            self.last_boards.clear();
        }
    }
}

impl Objects {
    fn square_size(&self, grid: u32) -> f64 {
        self.record(grid).values[grid::SQUARE_SIZE].number()
    }

    fn turn_ticks(&self, grid: u32) -> f64 {
        self.record(grid).values[grid::INTERVAL].number() * TICKS_PER_SECOND
    }

    /// The enabled characters directly under a grid.
    fn actors(&self, grid: u32) -> impl Iterator<Item = u32> {
        let children = self.record(grid).children.iter().copied();
        children.filter(|&child| {
            self.statuses[child as usize].is_active && self.record(child).asset_type.is(&character::TYPE)
        })
    }

    fn square_of(&self, actor: u32, square_size: f64) -> Square {
        grid::square_at(self.positions[actor as usize].truncate(), square_size)
    }

    fn orientation_of(&self, actor: u32) -> Orientation {
        self.transforms[actor as usize].map(Orientation::of).unwrap_or_default()
    }
}

impl Context<'_> {
    fn active_grids(&mut self) -> Vec<Handle> {
        let (objects, active) = (&self.state.objects, &mut self.scratch.grids.active);
        active.take_if(|(version, _)| *version != objects.structure_version);
        let find =
            || (objects.structure_version, objects.active_of(&grid::TYPE).map(|it| objects.handle(it)).collect());
        active.get_or_insert_with(find).1.clone()
    }

    /// A grid takes at most one turn in a tick, however fast time runs.
    pub fn advance_grids(&mut self, ticks: f64) -> Result<()> {
        if !self.scratch.grids.has_grids {
            return Ok(());
        }
        let (Grids { runs, glides, last_boards, .. }, objects) = (&mut self.state.grids, &self.state.objects);
        runs.retain(|grid, _| objects.is_alive(*grid));
        glides.retain(|grid, _| objects.is_alive(*grid) && objects.statuses[grid.index as usize].is_active);
        last_boards.retain(|grid, _| objects.is_alive(*grid));
        let mut due = self.active_grids();
        due.retain(|&grid| self.listen_and_wait(grid, ticks));
        for grid in due {
            if self.state.objects.statuses[grid.index as usize].is_active {
                self.take_turn(grid)?;
            }
        }
        let (Grids { runs, glides, .. }, objects) = (&mut self.state.grids, &self.state.objects);
        glides.retain(|grid, glides| glides.advance((runs[grid].elapsed + ticks) / objects.turn_ticks(grid.index)));
        self.active_grids().into_iter().for_each(|grid| self.follow_actor(grid));
        Ok(())
    }

    /// Answers whether its turn has come.
    fn listen_and_wait(&mut self, grid: Handle, ticks: f64) -> bool {
        let clicked = self.clicked_actors(grid.index);
        let (run, input) = (self.state.grids.runs.entry(grid).or_default(), &self.state.input);
        for (key, _) in input.key_changes.iter().filter(|(_, is_down)| *is_down) {
            run.tapped.extend((!run.tapped.contains(key)).then_some(*key));
        }
        for actor in clicked {
            run.clicked.extend((!run.clicked.contains(&actor)).then_some(actor));
        }
        let length = self.state.objects.turn_ticks(grid.index);
        run.elapsed += ticks;
        let is_due = ticks > 0.0 && run.elapsed + SLACK_TICKS >= length;
        if is_due {
            run.elapsed = Some(run.elapsed - length).filter(|left| *left < length).unwrap_or_default().max(0.0);
        }
        is_due
    }

    fn clicked_actors(&mut self, grid: u32) -> Vec<Id> {
        let mut clicked = self.state.input.clicked_actors.clone();
        for click in self.state.input.clicks.clone() {
            if Key::mouse_buttons().next() != Some(click.button) || !self.is_under_pointer(None, click.pointer) {
                continue;
            }
            let (objects, size) = (&self.state.objects, self.state.objects.square_size(grid));
            let square =
                grid::square_at(objects.world_pose(grid).local_point(self.pointer_in_world(click.pointer)), size);
            let covers = |actor: &u32| {
                let record = objects.record(*actor);
                let (asset, appearance) =
                    (self.project.asset(&record.asset_id), record.values[character::APPEARANCE].text());
                let footprint = character::footprint(asset, appearance, objects.orientation_of(*actor));
                footprint.contains(&(square - objects.square_of(*actor, size)))
            };
            let height = |actor: &u32| {
                objects.record(*actor).values[character::LAYER].number() + objects.positions[*actor as usize].z
            };
            let top = objects.actors(grid).filter(covers).max_by(|a, b| height(a).total_cmp(&height(b)));
            clicked.extend(top.map(|actor| objects.record(actor).id.clone()));
        }
        clicked
    }

    fn take_turn(&mut self, grid: Handle) -> Result<()> {
        let (book, warnings) = self.scratch.grids.book(self.project).clone();
        if !std::mem::replace(&mut self.scratch.grids.has_warned, true) {
            warnings.into_iter().for_each(|warning| self.report(warning));
        }
        let (before, slots) = self.load_board(grid, &book);
        let outcome = book.play(before.clone(), None)?;
        self.store_outcome(grid, &book, (&before, &slots), outcome)?;
        self.state.grids.last_boards.insert(grid, before);
        Ok(())
    }
}
