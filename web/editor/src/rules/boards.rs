//! Acting on the Before and After boards. A change to Before changes the picture, and one to After is an action.

use super::picture::{back_to_front, squares_of};
use super::{Draft, zones};
use crate::input::Gesture;
use crate::{Editor, Over, Pointer};
use pinwheel_geometry::DVec2;
use pinwheel_model::rules::{Area, Deed, Figure, Operand, Square};
use pinwheel_model::types::character;
use pinwheel_model::{Id, Project};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Before,
    After,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Ignore,
    Erase,
    /// Adds an actor of this character.
    Stamp(Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Draft {
    fn put(&mut self, project: &Project, side: Side, actor: &Figure, to: Square) {
        if to == actor.at {
            return;
        }
        if side == Side::After {
            let is_door = |figure: &&Figure| {
                let is_here = figure.id != actor.id && squares_of(project, figure).any(|square| square == to);
                is_here && project.asset(&figure.character).is_some_and(character::is_door)
            };
            let door = self.side(project, side).0.iter().find(is_door).map(|door| door.id.clone());
            self.rule.actions.retain(|it| !matches!(&it.deed, Deed::Teleport { actor: own, .. } if *own == actor.id));
            self.rule.actions.push(Deed::Move { actor: actor.id.clone(), to }.into());
            self.rule.actions.extend(door.map(|door| Deed::Teleport { actor: actor.id.clone(), door }.into()));
            return squares_of(project, &Figure { at: to, ..actor.clone() }).for_each(|square| self.frame_in(square));
        }
        self.pattern_mut().actors.iter_mut().filter(|it| it.id == actor.id).for_each(|figure| figure.at = to);
        if actor.id == self.pattern().main {
            self.move_origin(to);
        }
    }

    /// Squares are counted from the main actor's, wherever that goes.
    fn move_origin(&mut self, origin: Square) {
        self.place = self.place.map(|(square, size)| (square + origin, size));
        let pattern = self.pattern_mut();
        pattern.actors.iter_mut().for_each(|figure| figure.at = figure.at - origin);
        pattern.ignored = pattern.ignored.iter().map(|square| *square - origin).collect();
        pattern.frame = Area { min: pattern.frame.min - origin, max: pattern.frame.max - origin };
        for action in &mut self.rule.actions {
            if let Deed::Move { to: at, .. } | Deed::Create(Figure { at, .. }) = &mut action.deed {
                *at = *at - origin;
            }
        }
    }

    fn add(&mut self, side: Side, figure: Figure) {
        self.frame_in(figure.at);
        match side {
            Side::Before => self.pattern_mut().actors.push(figure),
            Side::After => self.rule.actions.push(Deed::Create(figure).into()),
        }
    }

    fn erase(&mut self, side: Side, actor: &Arc<str>) {
        let is_pictured = self.pattern().actors.iter().any(|figure| figure.id == *actor);
        match side {
            Side::After if is_pictured => self.rule.actions.push(Deed::Delete { actor: actor.clone() }.into()),
            _ if *actor == self.pattern().main => {}
            _ => self.forget(actor),
        }
    }

    /// Takes out an actor with all that names it.
    pub(super) fn forget(&mut self, actor: &str) {
        let reads_it = |deed: &Deed| matches!(deed, Deed::Set { value: Operand::Actor(own, _), .. } if **own == *actor);
        self.rule.actions.retain(|action| !action.deed.needs(actor) && !reads_it(&action.deed));
        self.pattern_mut().actors.retain(|figure| *figure.id != *actor);
        self.pattern_mut().conditions.retain(|condition| !condition.names(actor));
    }
}

impl Editor {
    /// The board under the pointer, and where on it: the middle of a square is at whole numbers.
    fn board_point(&self, pointer: &Pointer) -> Option<(Side, DVec2)> {
        let (Over::Rules(zone, share), view) = (&pointer.over, self.recording()?.view) else { return None };
        let (side, _) =
            [(Side::Before, zones::BEFORE), (Side::After, zones::AFTER)].into_iter().find(|it| *it.1 == **zone)?;
        let x = f64::from(view.min.x) - 0.5 + share.x * f64::from(view.size().x);
        Some((side, DVec2::new(x, f64::from(view.max.y) + 0.5 - share.y * f64::from(view.size().y))))
    }

    fn board_square(&self, pointer: &Pointer) -> Option<(Side, Square)> {
        let (side, point) = self.board_point(pointer)?;
        Some((side, self.recording()?.view.clamp(Square::nearest(point.x, point.y))))
    }

    pub fn choose_rule_tool(&mut self, tool: Tool) {
        self.rules.recording.iter_mut().for_each(|recording| recording.tool = tool.clone());
    }

    fn pick(&mut self, side: Side, actor: &Arc<str>) {
        self.rules.recording.iter_mut().for_each(|recording| recording.picked = (side, actor.clone()));
    }

    fn show_draft(&mut self, draft: Option<Draft>) {
        if let Some(recording) = &mut self.rules.recording {
            recording.preview = draft;
        }
    }

    /// Makes what a drag has shown so far the draft.
    fn keep_shown_draft(&mut self) {
        if let Some(shown) = self.rules.recording.as_mut().and_then(|recording| recording.preview.take()) {
            self.revise(|draft| *draft = shown);
        }
    }

    pub fn press_board(&mut self, pointer: &Pointer) {
        let (Some((side, square)), Some(recording)) = (self.board_square(pointer), self.recording()) else { return };
        let (draft, project) = (&recording.draft, &self.project);
        let figures = draft.side(project, side).0;
        let mut here = back_to_front(project, draft.pattern(), &figures);
        here.retain(|figure| squares_of(project, figure).any(|own| own == square));
        // Of several on a square, the picked one stays on top until it is clicked again.
        let place = here.iter().position(|figure| recording.picked == (side, figure.id.clone()));
        let next = here.get(place.unwrap_or(0).wrapping_sub(1)).or(here.last()).map(|figure| figure.id.clone());
        let actor = place.map(|place| here[place]).or(here.last().copied()).cloned();
        match (recording.tool.clone(), actor.zip(next)) {
            (Tool::Ignore, _) => self.revise(|draft| {
                draft.frame_in(square);
                if !draft.pattern_mut().ignored.remove(&square) {
                    draft.pattern_mut().ignored.insert(square);
                }
            }),
            (Tool::Stamp(character), _) => {
                let figure = self.stamp(&character, square);
                self.revise(|draft| draft.add(side, figure));
                self.choose_rule_tool(Tool::Move);
            }
            (Tool::Erase, Some((actor, _))) => self.revise(|draft| draft.erase(side, &actor.id)),
            (Tool::Move, Some((actor, next))) => {
                self.pick(side, &actor.id);
                self.begin(pointer, MoveFigure { side, grip: square - actor.at, actor, next, to: None });
            }
            _ => {}
        }
    }

    fn stamp(&mut self, character: &Id, at: Square) -> Figure {
        let id = self.ids.fresh();
        Figure { at, ..self.new_figure((*id).into(), character, "") }
    }

    pub fn press_cast(&mut self, character: &Id, pointer: &Pointer) {
        let figure = self.stamp(character, Square::ORIGIN);
        self.begin(pointer, CarryFigure(figure));
    }

    pub fn press_frame_edge(&mut self, edge: Edge, pointer: &Pointer) {
        self.begin(pointer, MoveEdge(edge));
    }

    pub(crate) fn erase_picked(&mut self) {
        if let Some((side, actor)) = self.recording().map(|recording| recording.picked.clone()) {
            self.revise(|draft| draft.erase(side, &actor));
        }
    }
}

struct MoveFigure {
    side: Side,
    actor: Figure,
    /// From its own square to the one by which it was taken.
    grip: Square,
    /// What a click picks.
    next: Arc<str>,
    to: Option<Square>,
}

impl Gesture for MoveFigure {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        self.to = editor.board_square(pointer).filter(|(side, _)| *side == self.side).map(|(_, to)| to - self.grip);
        let shown = self.to.and_then(|to| {
            editor.revised(|draft| match self.side {
                Side::After => draft.put(&editor.project, Side::After, &self.actor, to),
                // The origin only follows the main actor once that is let go.
                Side::Before => {
                    draft.pattern_mut().actors.iter_mut().filter(|it| it.id == self.actor.id).for_each(|it| it.at = to)
                }
            })
        });
        editor.show_draft(shown);
    }

    fn drop(&mut self, editor: &mut Editor, _: &Pointer) {
        let moved =
            self.to.and_then(|to| editor.revised(|draft| draft.put(&editor.project, self.side, &self.actor, to)));
        editor.show_draft(moved);
        editor.keep_shown_draft();
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.pick(self.side, &self.next);
    }
}

/// A new actor, out of the row of characters. A click takes it as the tool instead.
struct CarryFigure(Figure);

impl Gesture for CarryFigure {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let landing = editor.board_square(pointer);
        let name = editor.project.asset(&self.0.character).filter(|_| landing.is_none());
        editor.feedback.label = name.map(|asset| (pointer.window, asset.name.to_string()));
        let shown =
            landing.and_then(|(side, at)| editor.revised(|draft| draft.add(side, Figure { at, ..self.0.clone() })));
        editor.show_draft(shown);
    }

    fn drop(&mut self, editor: &mut Editor, _: &Pointer) {
        editor.keep_shown_draft();
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.choose_rule_tool(Tool::Stamp(self.0.character.clone()));
    }
}

struct MoveEdge(Edge);

impl Gesture for MoveEdge {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let (Some((_, point)), Some(recording)) = (editor.board_point(pointer), editor.recording()) else { return };
        let [low, high] = [point + 0.5, point - 0.5].map(|at| recording.view.clamp(Square::nearest(at.x, at.y)));
        let shown = editor.revised(|draft| {
            let main = draft.rule.figure(&draft.pattern().main).into_iter();
            let least = main.flat_map(|it| squares_of(&editor.project, it)).fold(Area::default(), Area::including);
            let frame = &mut draft.pattern_mut().frame;
            match self.0 {
                Edge::Left => frame.min.x = low.x.min(least.min.x),
                Edge::Right => frame.max.x = high.x.max(least.max.x),
                Edge::Bottom => frame.min.y = low.y.min(least.min.y),
                Edge::Top => frame.max.y = high.y.max(least.max.y),
            }
        });
        editor.show_draft(shown);
    }

    fn drop(&mut self, editor: &mut Editor, _: &Pointer) {
        editor.keep_shown_draft();
    }
}
