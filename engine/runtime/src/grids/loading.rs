//! From a grid's objects to a board.

use crate::host::Context;
use crate::objects::Objects;
use pinwheel_model::rules::{Setting, key_text};
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Handle, Key, Value};
use pinwheel_rules::{Actor, Board, Fate, Rulebook};
use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;

impl Objects {
    /// A grid and the grids beside it.
    pub(super) fn stages(&self, grid: u32) -> Vec<u32> {
        let mut grids = self.all_of(&grid::TYPE);
        grids.retain(|&other| self.parents[other as usize] == self.parents[grid as usize]);
        grids
    }

    /// Rules know an object by its id.
    fn for_rules(&self, value: &Value) -> Value {
        if matches!(value, Value::Live(_)) { self.at_rest(value) } else { value.clone() }
    }
}

impl Context<'_> {
    /// Takes the input that the grid has gathered. Also answers the slot of each actor.
    pub(super) fn load_board(&mut self, grid: Handle, book: &Rulebook) -> (Board, Vec<u32>) {
        let (objects, input) = (&self.state.objects, &self.state.input);
        let (record, size) = (objects.record(grid.index), objects.square_size(grid.index));
        let (mut actors, mut slots) = (Vec::with_capacity(record.children.len()), Vec::new());
        let mut variables = Vec::new();
        for slot in objects.actors(grid.index) {
            let record = objects.record(slot);
            let Some(character) = book.index_of(&record.asset_id) else { continue };
            let Value::Text(appearance) = record.values[character::APPEARANCE].clone() else { continue };
            actors.push(Actor {
                id: record.id.clone(),
                character,
                layer: record.values[character::LAYER].number(),
                square: objects.square_of(slot, size),
                appearance,
                orientation: objects.orientation_of(slot),
                first_variable: variables.len() as u32,
                fate: Fate::Untouched,
            });
            variables
                .extend(objects.cells[slot][..book.variable_count(character)].iter().map(|it| objects.for_rules(it)));
            slots.push(slot);
        }

        let run = self.state.grids.runs.entry(grid).or_default();
        let (tapped, clicked) = (std::mem::take(&mut run.tapped), std::mem::take(&mut run.clicked));
        let held = Key::all().filter(|key| input.is_down(*key) && !tapped.contains(key));
        let mut keys = Vec::new();
        for text in held.chain(tapped.iter().copied()).filter(|key| !key.name().starts_with("Mouse")).map(key_text) {
            keys.extend((!keys.contains(&text)).then_some(text));
        }
        let mut settings = run.written.settings(objects, grid.index);
        settings[Setting::Keys] = keys.join(",").as_str().into();
        settings[Setting::Click] = clicked.first().map(Value::from).unwrap_or_default();

        let seed = record.values[grid::SEED].number() as u64;
        run.random = (seed != 0).then(|| run.random.take().unwrap_or_else(|| Pcg64Mcg::seed_from_u64(seed)));
        let grid_variable = |name| {
            let cell = self.grid_cell(grid.index, name);
            cell.map(|cell| objects.for_rules(&objects.cells[grid.index][cell])).unwrap_or_default()
        };
        let stages = objects.stages(grid.index);
        let board = Board {
            actors,
            variables,
            grid_variables: book.grid_variables.iter().map(|name| grid_variable(name)).collect(),
            globals: self.state.shared.0.iter().flatten().map(|value| objects.for_rules(value)).collect(),
            settings,
            keys,
            clicked,
            stage: stages.iter().position(|&stage| stage == grid.index).unwrap_or_default(),
            stages: stages.iter().map(|&it| (objects.record(it).id.clone(), objects.record(it).name.clone())).collect(),
            matches_like_codako: record.values[grid::MATCHING].text() == "codako",
            random: self.state.grids.runs[&grid].random.as_ref().unwrap_or(&self.state.random).clone(),
            created: self.state.grids.created,
        };
        (board, slots)
    }

    pub(super) fn grid_cell(&self, grid: u32, name: &str) -> Option<usize> {
        let asset = self.project.asset(&self.state.objects.record(grid).asset_id)?;
        asset.variables.iter().position(|variable| *variable.name == *name)
    }
}
