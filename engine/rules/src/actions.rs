//! What a rule does once it has matched.

use crate::compile::{Part, Role, Source, Step};
use crate::text::Read;
use crate::turn::Turn;
use crate::{Actor, Fate, Frame, Motion};
use pinwheel_model::rules::{Animation, Operation, Orientation, Square, Test, UNSET};
use pinwheel_model::{Result, Value};
use std::sync::Arc;

const ACTION_WORK: u64 = 20;

impl Turn<'_> {
    pub fn act(&mut self, me: u32, roles: &[Role], steps: &[(Step, Animation)]) -> Result<()> {
        let origin = self.actor(me).square;
        for (step, animation) in steps {
            self.work += ACTION_WORK;
            let shown = self.take_step(origin, roles, step).filter(|_| *animation != Animation::Skip);
            if let Some((index, motion)) = shown {
                let Actor { square, ref appearance, orientation, .. } = *self.actor(index);
                let appearance = appearance.clone();
                let motion =
                    if (motion, *animation) == (Motion::Glide, Animation::Jump) { Motion::Jump } else { motion };
                self.frames.push(Frame { actor: index, square, appearance, orientation, motion });
            }
            self.check_room(Some(me))?;
        }
        Ok(())
    }

    /// Answers the actor whose looks or place it concerned, and how that shows.
    fn take_step(&mut self, origin: Square, roles: &[Role], step: &Step) -> Option<(u32, Motion)> {
        let bound = |slot: &usize| self.binding.actors[*slot];
        match step {
            Step::Move(slot, to) => self.move_to(bound(slot)?, origin + *to),
            Step::Shift(slot, by) => self.move_to(bound(slot)?, self.actor(bound(slot)?).square + *by),
            Step::Create { character, at, appearance, orientation } => {
                let (square, index) = (self.on_grid(origin + *at), self.board.actors.len() as u32);
                self.binding.actors.push(square.map(|_| index));
                let (square, appearance, orientation) = (square?, appearance.clone(), *orientation);
                let new = Actor { square, appearance, orientation, ..self.book.new_actor(&mut self.board, *character) };
                self.board.actors.push(new);
                self.set_down(index);
                Some((index, Motion::Jump))
            }
            Step::Delete(slot) => {
                let actor = bound(slot)?;
                self.change(actor, |actor| actor.fate = Fate::Deleted).then_some((actor, Motion::Vanish))
            }
            Step::Teleport { actor, door } => self.teleport(*actor, bound(door)?),
            Step::Set(Source::Actor(slot, part), operation, value) => {
                self.set_part(bound(slot)?, *part, *operation, (roles, value))
            }
            Step::Set(target, operation, value) => {
                let new = self.read(target, None, Test::Equal);
                let new = new.combine(*operation, self.read_bound(roles, value, Test::Equal));
                let (new, cell) = match *target {
                    Source::Global(index) => {
                        (new.stored_like(&self.board.globals[index], &self.printed)?, &mut self.board.globals[index])
                    }
                    Source::Grid(index) => (
                        new.stored_like(&self.board.grid_variables[index], &self.printed)?,
                        &mut self.board.grid_variables[index],
                    ),
                    Source::Setting(setting) => (Value::from(&*new.text()?), &mut self.board.settings[setting]),
                    _ => return None,
                };
                if std::mem::replace(cell, new) != *cell {
                    self.agenda.values_changed();
                    self.follow_settings();
                }
                None
            }
        }
    }

    fn move_to(&mut self, actor: u32, unwrapped: Square) -> Option<(u32, Motion)> {
        let square = self.on_grid(unwrapped)?;
        let motion = if square == unwrapped { Motion::Glide } else { Motion::Jump };
        self.change(actor, |actor| actor.square = square).then_some((actor, motion))
    }

    fn teleport(&mut self, slot: usize, door: u32) -> Option<(u32, Motion)> {
        let (actor, door) = (self.binding.actors[slot]?, self.actor(door));
        let values = self.book.variables_of(&self.board, door);
        let places = self.book.character(door).door_variables()?;
        let [x, y, stage] = places.map(|place| place.map_or(Read::Nothing, |place| Read::of(&values[place])));
        let [x, y] = Some([x.number(), y.number()]).filter(|axes| axes.iter().all(|axis| axis.is_finite()))?;
        let stage = stage.text().filter(|stage| !stage.is_empty());
        let stage = stage.map_or(Some(self.board.stage), |stage| self.board.find_stage(&stage))?;
        let square = Square::nearest(x, y);
        if stage == self.board.stage {
            return self.change(actor, |actor| actor.square = square).then_some((actor, Motion::Jump));
        }
        self.change(actor, |actor| actor.fate = Fate::Sent(stage as u32, square));
        self.binding.actors[slot] = None;
        None
    }

    fn set_part(
        &mut self,
        actor: u32,
        part: Part,
        operation: Operation,
        (roles, value): (&[Role], &Source),
    ) -> Option<(u32, Motion)> {
        let (value, target) = (self.read_bound(roles, value, Test::Equal), Source::Actor(0, part));
        let combined = || self.read(&target, Some(actor), Test::Equal).combine(operation, value);
        let is_shown = match part {
            Part::Appearance => {
                // To Codako an empty id is no look at all, rather than the first.
                let empty = if self.board.matches_like_codako { UNSET } else { "" };
                let id = Arc::from(value.text().filter(|id| !id.is_empty()).unwrap_or(empty.into()));
                self.change(actor, |actor| actor.appearance = id)
            }
            Part::Orientation => {
                let old = self.actor(actor).orientation;
                let new =
                    value.text().and_then(|name| Orientation::parse(&name)).map_or(old, |operand| match operation {
                        Operation::Set => operand,
                        Operation::Add => old.then(operand),
                        Operation::Subtract => old.then(operand.inverse()),
                    });
                self.change(actor, |actor| actor.orientation = new)
            }
            Part::X | Part::Y => {
                let (axis, old) =
                    (Some(combined().number()).filter(|axis| axis.is_finite())?, self.actor(actor).square);
                let [x, y] = if part == Part::X { [axis, old.y.into()] } else { [old.x.into(), axis] };
                self.move_to(actor, Square::nearest(x, y));
                false
            }
            Part::Variable(index) => {
                let index = self.actor(actor).first_variable as usize + index;
                let new = combined().stored_like(&self.board.variables[index], &self.printed)?;
                if self.board.variables[index] != new {
                    self.board.variables[index] = new;
                    self.change(actor, |_| ());
                }
                false
            }
            Part::Id => false,
        };
        is_shown.then_some((actor, Motion::Glide))
    }

    /// Answers whether the actor was still here. One that was not can be changed and read all the same.
    fn change(&mut self, index: u32, change: impl FnOnce(&mut Actor)) -> bool {
        let was_here = self.actor(index).is_here();
        if was_here {
            self.pick_up(index);
        }
        let actor = &mut self.board.actors[index as usize];
        let fate = actor.fate;
        actor.fate = Fate::Changed;
        change(actor);
        match was_here {
            true if actor.is_here() => self.set_down(index),
            true => {}
            false => actor.fate = fate,
        }
        was_here
    }

    fn pick_up(&mut self, index: u32) {
        for square in self.book.squares_of(self.actor(index)) {
            self.covers.take(square, |other| {
                self.work += 1;
                other == index
            });
            self.agenda.square_changed(square);
        }
        self.agenda.square_changed(self.actor(index).square);
        self.actor_count -= 1;
    }

    fn set_down(&mut self, index: u32) {
        for square in self.book.squares_of(self.actor(index)) {
            self.covers.add(square, index);
            self.agenda.square_changed(square);
        }
        self.agenda.square_changed(self.actor(index).square);
        self.actor_count += 1;
    }
}
