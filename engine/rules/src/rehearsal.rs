//! The After picture of a rule: its Before picture with the actions played on it.

use crate::compile::{Compiler, Flow};
use crate::turn::Turn;
use crate::{Actor, Board, Rulebook, Settings};
use pinwheel_model::Value;
use pinwheel_model::rules::{Deed, Figure, Operand, Operation, Rule, Setting, Square, Trait};
use rand_pcg::Pcg64Mcg;
use std::{collections::BTreeMap, sync::Arc};

/// By actor of a picture, its variables in the order of their declarations.
pub type FigureValues = BTreeMap<Arc<str>, Vec<Value>>;

/// The middle of the largest grid.
const ORIGIN: Square = Square::new(500, 500);

/// What depends on where on which grid the rule fires cannot be pictured.
fn can_be_pictured(deed: &Deed) -> bool {
    !matches!(
        deed,
        Deed::Teleport { .. }
            | Deed::Set { target: Operand::Setting(_), .. }
            | Deed::Set { target: Operand::Actor(_, Trait::X | Trait::Y), operation: Operation::Set, .. }
    )
}

impl Rulebook {
    /// Actors that `values` lacks start from their defaults. `None` for a flawed rule.
    pub fn rehearse(&self, rule: &Rule, values: &FigureValues) -> Option<(Vec<Figure>, FigureValues)> {
        let mut rule = Rule { rules: Vec::new(), ..rule.clone() };
        rule.actions.retain(|action| can_be_pictured(&action.deed));
        let (Flow::Rule(steps), Some(picture)) = Compiler::new(self, 0).body(&rule).ok()? else { return None };
        let mut board = self.empty_board();
        for (role, figure) in picture.roles.iter().zip(rule.figures()) {
            let (appearance, orientation) = (figure.appearance.clone(), figure.orientation);
            let new = self.new_actor(&mut board, role.character);
            let own = board.variables[new.first_variable as usize..].iter_mut();
            own.zip(values.get(&figure.id).into_iter().flatten()).for_each(|(own, given)| *own = given.clone());
            board.actors.push(Actor { square: ORIGIN + figure.at, appearance, orientation, ..new });
        }
        let main = picture.roles.iter().position(|role| role.is_main)?;
        let mut turn = Turn::new(self, board);
        turn.binding.actors = (0..picture.roles.len() as u32).map(Some).collect();
        turn.act(main as u32, &picture.roles, &steps).ok()?;
        let (mut figures, mut values) = (Vec::new(), FigureValues::new());
        for (figure, actor) in rule.figures().zip(&turn.binding.actors) {
            let Some(actor) = actor.map(|index| turn.actor(index)).filter(|actor| actor.is_here()) else { continue };
            let (at, appearance, orientation) = (actor.square - ORIGIN, actor.appearance.clone(), actor.orientation);
            figures.push(Figure { at, appearance, orientation, ..figure.clone() });
            values.insert(figure.id.clone(), self.variables_of(&turn.board, actor).to_vec());
        }
        Some((figures, values))
    }

    fn empty_board(&self) -> Board {
        let mut settings = Settings::default();
        (settings[Setting::Columns], settings[Setting::Rows]) = (1000.into(), 1000.into());
        Board {
            actors: Vec::new(),
            variables: Vec::new(),
            grid_variables: vec![Value::Null; self.grid_variables.len()],
            globals: vec![Value::Null; self.globals.len()],
            settings,
            keys: Vec::new(),
            clicked: Vec::new(),
            stages: Vec::new(),
            stage: 0,
            matches_like_codako: false,
            random: Pcg64Mcg::new(0),
            created: 0,
        }
    }
}
