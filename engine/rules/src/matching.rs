//! Whether a picture fits around an actor, and which actors then play its roles.

use crate::book::ACTOR_PREFIX;
use crate::compile::{Comparison, Part, Picture, Role, Source, Spot};
use crate::text::{self, Read};
use crate::turn::{MAX_WORK, Turn};
use pinwheel_model::rules::{Failure, Reading, Square, Test, UNSET, Verdict};
use std::{collections::BTreeSet, ops::Range};

/// Kept from one match to the next, for its memory.
#[derive(Default)]
pub(crate) struct Binding {
    /// By slot.
    pub actors: Vec<Option<u32>>,
    /// The actors on each spot, side by side.
    found: Vec<u32>,
    by_spot: Vec<Range<usize>>,
    /// The roles that have been bound on the spot in hand.
    used: Vec<usize>,
    /// The squares of the grid on which Codako has bound each role that covers several.
    large_used: BTreeSet<(usize, Square)>,
}

impl Binding {
    /// Codako takes a square of the grid for the offset that has the same numbers, and passes over a role there.
    /// So a large actor's rules can fail near the bottom left corner.
    fn passed_over<'s>(&'s self, spot: &'s Spot) -> impl Iterator<Item = usize> {
        spot.roles.iter().copied().filter(|role| self.large_used.contains(&(*role, spot.offset)))
    }
}

impl Turn<'_> {
    /// A watched actor's match goes on after a failure, so that every square and condition gets its verdict.
    pub fn matches(&mut self, me: u32, picture: &Picture) -> bool {
        let (origin, is_watched) = (self.actor(me).square, self.attempt.is_some());
        let Binding { actors, found, by_spot, large_used, .. } = &mut self.binding;
        actors.clear();
        actors.resize(picture.roles.len(), None);
        found.clear();
        by_spot.clear();
        if !large_used.is_empty() {
            large_used.clear();
        }
        if !is_watched && !picture.gates.iter().all(|&gate| self.condition_holds(picture, gate)) {
            return false;
        }
        let mut fits = true;
        for spot in &picture.spots {
            let verdict = self.look_at(origin, picture, spot);
            if let Some(attempt) = &mut self.attempt {
                attempt.squares.push((spot.offset, verdict));
            }
            if verdict != Verdict::Fine {
                fits = self.fail(|| Failure::Square(spot.offset));
                if !is_watched {
                    return false;
                }
            }
        }
        let lands = |turn: &mut Self| match picture.offsets.iter().find(|at| turn.on_grid(origin + **at).is_none()) {
            Some(offset) => turn.fail(|| Failure::Offset(*offset)),
            None => true,
        };
        if !self.board.matches_like_codako {
            let is_cast = fits && self.cast(me, picture, 0);
            self.cast_the_rest(me, picture, is_cast);
            if !is_watched {
                return is_cast && lands(self);
            }
            fits = is_cast;
        }
        let is_missing = |(role, actor): &(&Role, &Option<u32>)| role.is_named && actor.is_none();
        fits &= match picture.roles.iter().zip(&self.binding.actors).find(is_missing) {
            Some((role, _)) => self.fail(|| Failure::MissingActor(role.id.clone())),
            None if is_watched => lands(self) & self.note_conditions(picture),
            None => lands(self) && self.all_conditions_hold(picture),
        };
        self.note_bindings(picture);
        fits || self.fail(|| Failure::Square(Square::ORIGIN))
    }

    /// Notes the first failure, and answers false.
    fn fail(&mut self, failure: impl FnOnce() -> Failure) -> bool {
        self.attempt.as_mut().map(|attempt| attempt.failure.get_or_insert_with(failure));
        false
    }

    fn look_at(&mut self, origin: Square, picture: &Picture, spot: &Spot) -> Verdict {
        let (unwrapped, start) = (origin + spot.offset, self.binding.found.len());
        let wrapped = self.on_grid(unwrapped);
        // A footprint does not wrap, so it may hang over the edge.
        for square in wrapped.into_iter().chain(wrapped.filter(|it| *it != unwrapped).map(|_| unwrapped)) {
            self.agenda.see(square);
            self.covers.at(square).flatten().for_each(|&actor| self.binding.found.push(actor));
        }
        let found = &mut self.binding.found;
        if found.len() > start + 1 {
            let mut here = found.split_off(start);
            here.sort_unstable();
            here.dedup();
            found.extend(here);
        }
        let here = start..found.len();
        self.binding.by_spot.push(here.clone());
        self.work += 1 + (here.len() * (1 + spot.roles.len())) as u64;
        let wanted = spot.roles.len() - self.binding.passed_over(spot).count();
        let are_alike = match wrapped {
            None => return Verdict::OffGrid,
            _ if !spot.is_ignored && here.len() != wanted => return Verdict::Count { wanted, found: here.len() },
            Some(square) if self.board.matches_like_codako => {
                self.bind_like_codako([origin, square], picture, spot, here)
            }
            _ => spot.roles.iter().all(|&role| {
                let character = picture.roles[role].character;
                let found =
                    self.binding.found[here.clone()].iter().filter(|&&it| self.actor(it).character == character);
                found.count() == spot.roles.iter().filter(|&&it| picture.roles[it].character == character).count()
            }),
        };
        if are_alike || spot.is_ignored { Verdict::Fine } else { Verdict::Mismatch }
    }

    /// Each actor takes the first role whose conditions hold, even from another. Answers whether all found one.
    fn bind_like_codako(
        &mut self,
        [origin, square]: [Square; 2],
        picture: &Picture,
        spot: &Spot,
        here: Range<usize>,
    ) -> bool {
        let Binding { used, large_used, .. } = &mut self.binding;
        used.clear();
        used.extend(spot.roles.iter().filter(|role| large_used.contains(&(**role, square))));
        let passed_over = Vec::from_iter(self.binding.passed_over(spot));
        let mut are_all_bound = true;
        for place in here {
            let actor = self.binding.found[place];
            let character = self.actor(actor).character;
            let is_alike = |role: &usize| picture.roles[*role].character == character && !passed_over.contains(role);
            let mut alike = spot.roles.iter().copied().filter(is_alike);
            let free = alike.clone().find(|role| !self.binding.used.contains(role));
            let has_choice = free.is_none() || alike.clone().nth(1).is_some();
            let may_hold = |role: &usize| {
                let conditions = picture.roles[*role].conditions.iter().flat_map(|&it| &picture.conditions[it]);
                { conditions }.all(|comparison| self.may_hold(origin, picture, comparison))
            };
            match has_choice.then(|| alike.find(may_hold)).flatten().or(free) {
                Some(role) => {
                    self.binding.actors[role] = Some(actor);
                    self.binding.used.push(role);
                    self.binding.large_used.extend(picture.roles[role].is_large.then_some((role, square)));
                }
                None => are_all_bound = false,
            }
        }
        are_all_bound
    }

    /// With the actors that are bound so far, and for any other role with any actor that stands where it is pictured.
    fn may_hold(&mut self, origin: Square, picture: &Picture, comparison: &Comparison) -> bool {
        let [lefts, rights] = comparison.sides.each_ref().map(|side| match *side {
            Source::Actor(role, _) if self.binding.actors[role].is_none() => {
                let Role { character, at, .. } = picture.roles[role];
                let Some(square) = self.on_grid(origin + at) else { return Vec::new() };
                self.agenda.see(square);
                self.anchored_at(square, character).into_iter().map(Some).collect()
            }
            Source::Actor(role, _) => vec![self.binding.actors[role]],
            _ => vec![None],
        });
        self.work += (lefts.len() * rights.len()) as u64;
        self.note_reads(comparison);
        let read = |side: usize, actor: Option<u32>| self.read(&comparison.sides[side], actor, comparison.test);
        self.work <= MAX_WORK
            && lefts.iter().any(|&a| rights.iter().any(|&b| text::holds(read(0, a), comparison.test, read(1, b))))
    }

    fn anchored_at(&mut self, square: Square, character: u32) -> Vec<u32> {
        let is_wanted = |index: &u32| {
            let actor = self.actor(*index);
            actor.is_here() && actor.square == square && actor.character == character
        };
        if self.book.characters[character as usize].always_fills_anchor {
            return self.covers.at(square).flatten().copied().filter(is_wanted).collect();
        }
        let wanted = (0..self.board.actors.len() as u32).filter(is_wanted).collect();
        self.work += self.board.actors.len() as u64;
        wanted
    }

    /// Whether the actor at this place among those found can play a role, one to one.
    fn can_play(&self, me: u32, picture: &Picture, role: &Role, place: usize) -> Option<u32> {
        let Binding { actors, found, by_spot, .. } = &self.binding;
        let actor = found[place];
        let is_on = |&spot: &usize| picture.spots[spot].is_ignored || found[by_spot[spot].clone()].contains(&actor);
        let fits = self.actor(actor).character == role.character && (actor == me) == role.is_main;
        (fits && !actors.contains(&Some(actor)) && role.spots.iter().all(is_on)).then_some(actor)
    }

    /// Tries every way to give the roles from `next` on an actor each.
    fn cast(&mut self, me: u32, picture: &Picture, next: usize) -> bool {
        if next == picture.named_count && !self.all_conditions_hold(picture) {
            return false;
        }
        let Some(&index) = picture.casting_order.get(next) else { return true };
        let role = &picture.roles[index];
        let is_ignored = role.spots.first().is_none_or(|&spot| picture.spots[spot].is_ignored);
        for &spot in if is_ignored { &role.spots[..] } else { &role.spots[..1] } {
            for place in self.binding.by_spot[spot].clone() {
                self.work += 1;
                let Some(actor) = self.can_play(me, picture, role, place).filter(|_| self.work <= MAX_WORK) else {
                    continue;
                };
                self.binding.actors[index] = Some(actor);
                if self.cast(me, picture, next + 1) {
                    return true;
                }
                self.binding.actors[index] = None;
            }
        }
        false
    }

    /// The optional roles, which an action may read; or, to explain a failure, whichever can be cast.
    fn cast_the_rest(&mut self, me: u32, picture: &Picture, is_cast: bool) {
        if !is_cast && self.attempt.is_none() {
            return;
        }
        for (index, role) in picture.roles.iter().enumerate() {
            let mut places = role.spots.iter().flat_map(|&spot| self.binding.by_spot[spot].clone());
            let actor =
                self.binding.actors[index].or_else(|| places.find_map(|at| self.can_play(me, picture, role, at)));
            self.binding.actors[index] = actor;
        }
    }

    fn note_reads(&mut self, comparison: &Comparison) {
        if comparison.sides.iter().any(|side| !matches!(side, Source::Constant(_) | Source::Actor(..))) {
            self.agenda.see_values();
        }
    }

    fn sides<'s>(&'s self, roles: &'s [Role], comparison: &'s Comparison) -> [Read<'s>; 2] {
        // Unlike a global, these give an id as it is.
        let is_variable = |side: &Source| matches!(side, Source::Actor(_, Part::Variable(_)) | Source::Grid(_));
        comparison.sides.each_ref().map(|side| match (side, self.read_bound(roles, side, comparison.test)) {
            (Source::Actor(_, Part::Id), id) if !comparison.sides.iter().any(is_variable) => self.as_role(roles, id),
            (_, read) => read,
        })
    }

    fn condition_holds(&mut self, picture: &Picture, index: usize) -> bool {
        picture.conditions[index].as_ref().is_none_or(|comparison| {
            self.work += 1;
            self.note_reads(comparison);
            let [left, right] = self.sides(&picture.roles, comparison);
            text::holds(left, comparison.test, right)
        })
    }

    fn all_conditions_hold(&mut self, picture: &Picture) -> bool {
        (0..picture.conditions.len()).all(|index| self.condition_holds(picture, index))
    }

    fn note_conditions(&mut self, picture: &Picture) -> bool {
        let mut all_hold = true;
        for (index, comparison) in picture.conditions.iter().enumerate() {
            let holds = self.condition_holds(picture, index);
            all_hold &= holds || self.fail(|| Failure::Condition(index));
            let reading = comparison.as_ref().map(|comparison| {
                let [left, right] = self.sides(&picture.roles, comparison).map(|side| side.text().map(String::from));
                Reading { holds, left, right }
            });
            self.attempt.iter_mut().for_each(|attempt| attempt.conditions.push(reading.clone()));
        }
        all_hold
    }

    fn note_bindings(&mut self, picture: &Picture) {
        let Some(attempt) = &mut self.attempt else { return };
        let bound = picture.roles.iter().zip(&self.binding.actors).filter_map(|(role, actor)| Some((role, (*actor)?)));
        attempt
            .bindings
            .extend(bound.map(|(role, actor)| (role.id.clone(), self.board.actors[actor as usize].id.clone())));
    }

    /// The id of a bound actor reads as that of its role, which is how Codako's rules say "this one".
    fn as_role<'s>(&'s self, roles: &'s [Role], read: Read<'s>) -> Read<'s> {
        let Read::Text(id) = read else { return read };
        let is_it = |actor: &Option<u32>| actor.is_some_and(|actor| *self.actor(actor).id == *id);
        let mut bound = roles.iter().zip(&self.binding.actors).filter(|_| id.starts_with(ACTOR_PREFIX));
        bound.find(|(_, actor)| is_it(actor)).map_or(read, |(role, _)| Read::Text(&role.id))
    }

    pub fn read_bound<'s>(&'s self, roles: &'s [Role], source: &'s Source, test: Test) -> Read<'s> {
        match *source {
            Source::Actor(slot, _) => self.read(source, self.binding.actors[slot], test),
            Source::Global(_) | Source::Setting(_) => self.as_role(roles, self.read(source, None, test)),
            _ => self.read(source, None, test),
        }
    }

    pub fn read<'s>(&'s self, source: &'s Source, actor: Option<u32>, test: Test) -> Read<'s> {
        let (actor, part) = match (source, actor) {
            (Source::Constant(value), _) => return Read::of(value),
            (Source::Global(index), _) => return Read::of(&self.board.globals[*index]),
            (Source::Grid(index), _) => return Read::of(&self.board.grid_variables[*index]),
            (Source::Setting(setting), _) => return Read::of(&self.board.settings[*setting]),
            (Source::Actor(..), None) => return Read::Nothing,
            (Source::Actor(_, part), Some(actor)) => (self.actor(actor), *part),
        };
        match part {
            Part::Appearance => match (self.book.character(actor).appearance(&actor.appearance), test) {
                (None, Test::Equal | Test::Unequal) if *actor.appearance == *UNSET => Read::Text(""),
                (look, Test::Equal | Test::Unequal) => Read::Text(look.map_or(&actor.appearance, |look| &look.id)),
                (look, _) => look.map_or(Read::Nothing, |look| Read::Text(&look.name)),
            },
            Part::Orientation => Read::Text(actor.orientation.name()),
            Part::X => Read::Number(actor.square.x.into()),
            Part::Y => Read::Number(actor.square.y.into()),
            Part::Id => Read::Text(&actor.id),
            Part::Variable(index) => Read::of(&self.board.variables[actor.first_variable as usize + index]),
        }
    }
}
