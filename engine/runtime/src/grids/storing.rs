//! From what a turn has done back to the objects.

use super::glides::Glides;
use super::settings::CARRIED;
use crate::host::Context;
use pinwheel_model::rules::{Setting, Square};
use pinwheel_model::types::{character, grid, placeable};
use pinwheel_model::{Handle, Result, Value};
use pinwheel_rules::{Actor, Board, Fate, Outcome, Rulebook};

impl Context<'_> {
    pub(super) fn store_outcome(
        &mut self,
        grid: Handle,
        book: &Rulebook,
        (before, slots): (&Board, &[u32]),
        Outcome { board, frames, has_fired, .. }: Outcome,
    ) -> Result<()> {
        let (grids, stages) = (&mut self.state.grids, self.state.objects.stages(grid.index));
        let run = grids.runs.entry(grid).or_default();
        run.turns += 1;
        *run.random.as_mut().unwrap_or(&mut self.state.random) = board.random.clone();
        grids.created = board.created;
        grids.last_change = has_fired.then_some(self.state.tick).or(grids.last_change);

        let (old_rect, old_size) = (self.rect_of(grid), self.state.objects.square_size(grid.index));
        self.store_values(grid, book, before, &board);
        let mut slots = Vec::from_iter(slots.iter().copied().map(Some));
        for actor in &board.actors[slots.len()..] {
            let asset = self.project.asset(book.character_id(actor)).filter(|_| actor.fate != Fate::Deleted);
            let spawned = asset.map(|asset| self.spawn_as(asset, actor.id.clone(), Default::default(), Some(grid)));
            slots.push(spawned.transpose()?.map(|object| object.index));
        }
        if self.state.objects.square_size(grid.index) != old_size {
            self.spread_children(grid, old_size);
        }
        for (index, actor) in board.actors.iter().enumerate().filter(|(_, actor)| actor.fate != Fate::Untouched) {
            let Some(slot) = slots[index] else { continue };
            let home = match actor.fate {
                Fate::Sent(stage, square) => (stages[stage as usize], square),
                _ => (grid.index, actor.square),
            };
            let old = before.actors.get(index).map(|old| book.variables_of(before, old));
            for (cell, value) in book.variables_of(&board, actor).iter().enumerate() {
                if old.is_none_or(|old| old[cell] != *value) {
                    self.state.objects.cells[slot][cell] = value.clone();
                }
            }
            self.store_actor(slot, home, actor, before.actors.get(index));
        }
        let glides = Glides::new(&mut self.state.objects, grid.index, (before, &board), &slots, frames);
        self.state.grids.glides.insert(grid, glides);
        self.refit_camera(grid, old_rect);

        let named = pinwheel_rules::text::Read::of(&board.settings[Setting::Stage]).text().unwrap_or_default();
        let next = stages[board.find_stage(&named).unwrap_or_default()];
        if next != grid.index {
            self.switch_stage(grid, self.state.objects.handle(next), &board);
        }
        Ok(())
    }

    fn store_values(&mut self, grid: Handle, book: &Rulebook, before: &Board, after: &Board) {
        let globals = self.state.shared.0.iter_mut().flatten().zip(before.globals.iter().zip(&after.globals));
        for (cell, (_, new)) in globals.filter(|(_, (old, new))| old != new) {
            *cell = new.clone();
            self.scratch.shared_version += 1;
        }
        let variables = book.grid_variables.iter().zip(before.grid_variables.iter().zip(&after.grid_variables));
        for (name, (_, new)) in variables.filter(|(_, (old, new))| old != new) {
            let Some(cell) = self.grid_cell(grid.index, name) else { continue };
            self.state.objects.cells[grid.index][cell] = new.clone();
        }
        for setting in Setting::ALL {
            if before.settings[setting] != after.settings[setting] || matches!(setting, Setting::Keys | Setting::Click)
            {
                self.write_setting(grid, setting, &after.settings[setting]);
            }
        }
    }

    /// Keeps actors on their squares when those change size.
    fn spread_children(&mut self, grid: Handle, old_size: f64) {
        let objects = &mut self.state.objects;
        let factor = objects.square_size(grid.index) / old_size;
        for child in objects.record(grid.index).children.clone() {
            if objects.record(child).asset_type.is(&character::TYPE) {
                objects.set_position(child, objects.positions[child as usize].truncate() * factor);
            }
        }
    }

    /// What the turn left alone stays as it is, such as a tilt that a behavior gave it.
    fn store_actor(&mut self, slot: u32, (home, square): (u32, Square), actor: &Actor, old: Option<&Actor>) {
        let objects = &mut self.state.objects;
        let is_sent = objects.parents[slot as usize] != Some(home);
        if is_sent {
            objects.detach(&[slot]);
            objects.attach(slot, Some(home));
            objects.spread_activity(slot);
        }
        if is_sent || old.is_none_or(|old| old.square != square) {
            objects.set_position(slot, grid::centre_of(square, objects.square_size(home)));
        }
        if old.is_none_or(|old| old.orientation != actor.orientation) {
            let scale = objects.transforms[slot as usize].map_or(1.0, |transform| transform.scale);
            for (property, value) in placeable::transform_values(actor.orientation.transform(scale)) {
                objects.set_value(slot, property, value);
            }
        }
        if old.is_none_or(|old| old.appearance != actor.appearance) {
            objects.set_value(slot, character::APPEARANCE, Value::Text(actor.appearance.clone()));
        }
        if actor.fate == Fate::Deleted {
            objects.doom(slot);
        }
    }

    fn switch_stage(&mut self, from: Handle, to: Handle, board: &Board) {
        self.set_slot(from, placeable::ENABLED_SLOT, false.into());
        self.set_slot(to, placeable::ENABLED_SLOT, true.into());
        let objects = &self.state.objects;
        let follows_one_on_next = |grid: Handle| match objects.record(grid.index).values[grid::FOLLOW] {
            Value::Live(actor) => objects.is_alive(actor) && objects.parents[actor.index as usize] == Some(to.index),
            _ => false,
        };
        let keeps_follow = !board.matches_like_codako && follows_one_on_next(to) && !follows_one_on_next(from);
        for setting in CARRIED.into_iter().filter(|setting| !(keeps_follow && *setting == Setting::Follow)) {
            self.write_setting(to, setting, &board.settings[setting]);
        }
        self.write_setting(from, Setting::Stage, &(&board.stages[board.stage].0).into());
        let runs = &mut self.state.grids.runs;
        let elapsed = runs[&from].elapsed;
        runs.entry(to).or_default().elapsed = elapsed;
    }
}
