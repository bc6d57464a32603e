//! Looking into grids, which never changes them.

use crate::World;
use pinwheel_model::Id;
use pinwheel_model::rules::{Setting, TurnReport};
use pinwheel_model::types::{character, grid};
use pinwheel_rules::{Actor, text::Read};
use serde_json::{Value as Json, json};

impl World {
    /// The last turn of an actor of this character: `object`, or else the first on a grid that is on.
    pub(crate) fn turn_report(&self, character: &Id, object: Option<&Id>) -> Option<TurnReport> {
        let (grids, objects, cache) = (&self.state.grids, &self.state.objects, &self.scratch.grids);
        self.project.asset_of(&character::TYPE, character)?;
        let book = &cache.book(&self.project).0;
        let index = book.index_of(character)?;
        let find = |is_wanted: &dyn Fn(&Actor) -> bool| {
            let boards = grids.last_boards.iter().filter(|(grid, _)| objects.is_alive(**grid));
            let found = boards.filter_map(|(grid, board)| {
                Some((*grid, board, board.actors.iter().find(|actor| actor.character == index && is_wanted(actor))?))
            });
            found.min_by_key(|(grid, ..)| !objects.statuses[grid.index as usize].is_active)
        };
        let (grid, board, actor) = find(&|actor| Some(&actor.id) == object).or_else(|| find(&|_| true))?;
        let (turn, mut known) = (grids.runs.get(&grid)?.turns, cache.report.borrow_mut());
        if known.as_ref().is_none_or(|(of, report)| (*of, report.turn, &report.actor) != (grid, turn, &actor.id)) {
            let attempts = book.play(board.clone(), Some(&actor.id)).ok()?.attempts;
            let (actor, character) = (actor.id.clone(), character.clone());
            *known = Some((grid, TurnReport { actor, character, turn, last_change: None, attempts }));
        }
        known.as_ref().map(|(_, report)| TurnReport { last_change: grids.last_change, ..report.clone() })
    }

    /// What pointers reach of an actor or a grid beside its properties.
    pub(crate) fn grid_facts(&self, index: u32) -> Json {
        let objects = &self.state.objects;
        let is = |index: u32, asset_type| objects.record(index).asset_type.is(asset_type);
        match objects.parents[index as usize] {
            Some(grid) if is(index, &character::TYPE) && is(grid, &grid::TYPE) => {
                let square = objects.square_of(index, objects.square_size(grid));
                json!({ "square": { "x": square.x, "y": square.y }, "orientation": objects.orientation_of(index) })
            }
            _ if is(index, &grid::TYPE) => {
                let unstarted = Default::default();
                let run = self.state.grids.runs.get(&objects.handle(index)).unwrap_or(&unstarted);
                let settings = run.written.settings(objects, index);
                let entry = |setting: Setting| {
                    Some((json!(setting).as_str()?.to_owned(), json!(Read::of(&settings[setting]).text())))
                };
                json!({ "turns": run.turns, "settings": Json::from_iter(Setting::ALL.into_iter().filter_map(entry)) })
            }
            _ => Json::Null,
        }
    }
}
