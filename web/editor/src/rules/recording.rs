//! A rule in the making. It is no part of the project until Done, and has undo steps of its own.

use super::boards::{Side, Tool};
use super::clauses::{self, Chip, Clause};
use super::phrases::Phrases;
use super::picture::{self, Picture, Sprite};
use crate::command::require;
use crate::input::Gesture;
use crate::{Editor, Pointer, assets};
use pinwheel_model::rules::{
    self, Area, Condition, Figure, Operand, Orientation, Pattern, Rule, RuleKind, Setting, Square, Test, Trait,
};
use pinwheel_model::types::{character, grid, placeable};
use pinwheel_model::{Code, Error, Id, Project, ResolvedObject, Result};
use pinwheel_rules::{FigureValues, Rulebook};
use std::sync::Arc;

/// What the boards show at least.
const SMALLEST_VIEW: Area = Area { min: Square::new(-4, -2), max: Square::new(4, 2) };
/// How much of the stage is copied into Before.
const COPIED: Area = Area { min: Square::new(-10, -10), max: Square::new(10, 10) };
const MAIN: &str = "me";

/// The pattern also holds the actors around the frame, until Done leaves those out.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub(super) rule: Rule,
    pub(super) values: FigureValues,
    /// Where on its grid the main actor was found, and the size of that grid. A reopened rule has neither.
    pub(super) place: Option<(Square, Square)>,
}

impl Draft {
    pub(super) fn pattern(&self) -> &Pattern {
        self.rule.pattern.as_ref().expect("a draft has a pattern")
    }

    pub(super) fn pattern_mut(&mut self) -> &mut Pattern {
        self.rule.pattern.get_or_insert_default()
    }

    pub(super) fn frame_in(&mut self, square: Square) {
        let frame = &mut self.pattern_mut().frame;
        *frame = frame.including(square);
    }

    pub(super) fn is_named(&self, actor: &str) -> bool {
        self.rule.operands().any(|operand| operand.actor().is_some_and(|own| **own == *actor))
            || self.rule.actions.iter().any(|action| action.deed.needs(actor))
    }

    /// The frame always holds the main actor, and whoever a condition or an action names.
    fn frame_the_named(&mut self, project: &Project) {
        let Pattern { actors, frame, .. } = self.pattern();
        let is_outside = |figure: &&Figure| !picture::squares_of(project, figure).any(|square| frame.contains(square));
        let outside =
            Vec::from_iter(actors.iter().filter(is_outside).filter(|it| self.is_named(&it.id)).map(|it| it.at));
        outside.into_iter().chain([Square::ORIGIN]).for_each(|square| self.frame_in(square));
    }

    /// The actors of one side, and their variables. After is always Before with the actions played.
    pub(super) fn side(&self, project: &Project, side: Side) -> (Vec<Figure>, FigureValues) {
        let after = (side == Side::After).then(|| Rulebook::without_rules(project).rehearse(&self.rule, &self.values));
        after.flatten().unwrap_or_else(|| (self.pattern().actors.clone(), self.values.clone()))
    }
}

pub(super) struct Recording {
    character: Id,
    pub draft: Draft,
    /// What a drag would make of the draft.
    pub preview: Option<Draft>,
    past: Vec<Draft>,
    future: Vec<Draft>,
    pub tool: Tool,
    pub picked: (Side, Arc<str>),
    /// It only changes between drags, so that no square moves under the pointer.
    pub view: Area,
    is_new: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recorder {
    pub name: String,
    pub caption: String,
    /// What to do next.
    pub hint: &'static str,
    pub tool: Tool,
    /// The characters that can be added, each with its id.
    pub cast: Vec<Sprite>,
    pub before: Picture,
    /// A check has none.
    pub after: Option<Picture>,
    pub picked: (Side, Arc<str>),
    pub picked_name: String,
    pub chips: Vec<Chip>,
    pub conditions: Vec<Clause>,
    pub actions: Vec<Clause>,
}

fn view_around(frame: Area) -> Area {
    SMALLEST_VIEW.including(frame.min - Square::new(1, 1)).including(frame.max + Square::new(1, 1))
}

impl Editor {
    /// The one of the open character. It waits while another tab is shown.
    pub(super) fn recording(&self) -> Option<&Recording> {
        self.rules.recording.as_ref().filter(|it| self.staged_character().is_some_and(|asset| asset.id == it.character))
    }

    pub fn is_recording(&self) -> bool {
        self.recording().is_some()
    }

    pub fn recorder(&self) -> Option<Recorder> {
        let Recording { draft, preview, tool, picked, view, .. } = self.recording()?;
        let (project, draft) = (&self.project, preview.as_ref().unwrap_or(draft));
        let (phrases, is_rule) = (Phrases { project, rule: &draft.rule }, draft.rule.kind == RuleKind::Rule);
        let picture = |side| Picture::new(project, draft.pattern(), &draft.side(project, side).0, *view);
        let cast = assets::by_name(project.assets_of(&character::TYPE)).into_iter().map(|asset| {
            let first = asset.appearances.first().cloned().unwrap_or_default();
            Sprite { id: (*asset.id).into(), ..Sprite::of_appearance(project, asset, &first) }
        });
        Some(Recorder {
            name: draft.rule.name.to_string(),
            caption: if draft.rule.actions.is_empty() && is_rule { "New rule".into() } else { phrases.title() },
            hint: match tool {
                Tool::Ignore => "Click the squares in the frame where it does not matter what else is there.",
                Tool::Erase => "Click an actor to take it away.",
                Tool::Stamp(_) => "Click a square to put a new one there.",
                Tool::Move if !is_rule => "Show what has to be in the frame for the group to run. Then press Done.",
                Tool::Move if draft.rule.actions.is_empty() => {
                    "Show what should happen: drag an actor in the After picture."
                }
                Tool::Move
                    if draft
                        .rule
                        .operands()
                        .any(|it| matches!(it, Operand::Setting(Setting::Keys | Setting::Click))) =>
                {
                    "This happens when the frame looks like Before, and all under If is true. Press Done."
                }
                Tool::Move => {
                    "This happens whenever the frame looks like Before. Add a key if you like, then press Done."
                }
            },
            tool: tool.clone(),
            cast: cast.collect(),
            before: picture(Side::Before),
            after: is_rule.then(|| picture(Side::After)),
            picked: picked.clone(),
            picked_name: phrases.actor(&picked.1),
            chips: clauses::chips(project, draft, picked),
            conditions: clauses::conditions(phrases),
            actions: clauses::actions(phrases),
        })
    }

    pub(super) fn record(&mut self) {
        match self.staged_character().or(self.selected_actor().map(|(_, asset)| asset)).map(|asset| asset.id.clone()) {
            Some(character) => {
                let rule = Rule::new(self.ids.fresh(), RuleKind::Rule, "");
                self.start_recording(&character, rule, true)
            }
            None => self.begin_aim(PickActor),
        }
    }

    pub(super) fn reopen(&mut self, id: &Id) -> Result<()> {
        let rule = self.find_rule(id).ok_or_else(|| Error::new(Code::IdUnknown, "That rule is gone."))?;
        let (character, rule) = (self.require_character()?.id.clone(), Rule { rules: Vec::new(), ..rule.clone() });
        self.start_recording(&character, rule, false);
        Ok(())
    }

    fn start_recording(&mut self, character: &Id, rule: Rule, is_new: bool) {
        let mut draft = Draft { rule, values: FigureValues::new(), place: None };
        match draft.rule.pattern {
            Some(_) => draft.picture_required_values(&self.project),
            None => self.copy_surroundings(character, &mut draft),
        }
        picture::picture_the_conditions(&self.project, draft.pattern_mut());
        let (view, picked) = (view_around(draft.pattern().frame), (Side::Before, draft.pattern().main.clone()));
        let (preview, past, future, tool) = Default::default();
        let character = character.clone();
        self.open(&character);
        self.rules.recording = Some(Recording { character, draft, preview, past, future, tool, picked, view, is_new });
    }

    /// Around the selected actor of this character, or else its first in the scene, or else one on an empty stage.
    fn copy_surroundings(&self, character: &Id, draft: &mut Draft) {
        let (stage, project) = (self.stage(), &self.project);
        let objects = &stage.scene.objects;
        let own = objects.iter().filter(|object| object.asset_id == *character);
        let actor = own.min_by_key(|object| (!self.selection.contains(&object.id), !object.active));
        let parent = actor.and_then(|actor| actor.parent).filter(|&parent| objects[parent].asset_type.is(&grid::TYPE));
        let size =
            parent.map_or(grid::DEFAULT_SQUARE_SIZE, |parent| objects[parent].values[grid::SQUARE_SIZE].number());
        let square = |object: &ResolvedObject| grid::square_at(object.position.xy(), size);
        let is_neighbour = |object: &&ResolvedObject| {
            parent.is_some()
                && object.parent == parent
                && object.asset_type.is(&character::TYPE)
                && object.values[placeable::ENABLED_SLOT].is_on()
        };
        let others =
            objects.iter().filter(is_neighbour).filter(|object| actor.is_none_or(|actor| actor.id != object.id));
        let (origin, mut actors) = (actor.map(square).unwrap_or_default(), Vec::new());
        let sides = |grid: usize| [grid::COLUMNS, grid::ROWS].map(|slot| objects[grid].values[slot].number() as i32);
        draft.place = parent.map(|grid| (origin, sides(grid).into()));
        for object in actor.into_iter().chain(others).filter(|object| COPIED.contains(square(object) - origin)) {
            let Some(asset) = project.asset(&object.asset_id) else { continue };
            let id = Arc::<str>::from(if actors.is_empty() { MAIN.into() } else { format!("a{}", actors.len()) });
            let value = |variable: &pinwheel_model::Variable| object.variables.get(&*variable.name).cloned();
            let values =
                asset.variables.iter().map(|variable| value(variable).unwrap_or_else(|| variable.initial(project)));
            draft.values.insert(id.clone(), values.collect());
            actors.push(Figure {
                at: square(object) - origin,
                orientation: object.transform().map(Orientation::of).unwrap_or_default(),
                ..self.new_figure(id, &asset.id, object.values[character::APPEARANCE].text())
            });
        }
        if actors.is_empty() {
            actors.push(self.new_figure(MAIN.into(), character, ""));
        }
        let frame = picture::squares_of(project, &actors[0]).fold(Area::default(), Area::including);
        let looks = Some(actors[0].appearance.clone()).filter(|appearance| !appearance.is_empty()).map(Operand::Text);
        let conditions =
            looks.map(|looks| Condition::new(Operand::Actor(MAIN.into(), Trait::Appearance), Test::Equal, looks));
        let conditions = conditions.into_iter().collect();
        draft.rule.pattern = Some(Pattern { main: MAIN.into(), frame, actors, conditions, ..Pattern::default() });
    }

    pub(super) fn new_figure(&self, id: Arc<str>, character: &Id, appearance: &str) -> Figure {
        let known = self.project.asset(character).and_then(|asset| character::appearance(asset, appearance));
        let appearance = known.map_or(appearance.into(), |known| known.id.clone());
        Figure { id, character: character.clone(), at: Square::ORIGIN, appearance, orientation: Orientation::default() }
    }

    /// The draft as it would be after a change.
    pub(super) fn revised(&self, change: impl FnOnce(&mut Draft)) -> Option<Draft> {
        let mut draft = self.recording()?.draft.clone();
        change(&mut draft);
        picture::picture_the_conditions(&self.project, draft.pattern_mut());
        draft.frame_the_named(&self.project);
        Some(draft)
    }

    pub(super) fn revise(&mut self, change: impl FnOnce(&mut Draft)) {
        let (Some(draft), Some(recording)) = (self.revised(change), &mut self.rules.recording) else { return };
        recording.preview = None;
        if draft != recording.draft {
            recording.past.push(std::mem::replace(&mut recording.draft, draft));
            recording.future.clear();
            recording.follow_draft();
        }
    }

    pub fn name_draft(&mut self, name: &str) {
        self.revise(|draft| draft.rule.name = name.trim().into());
    }

    /// Whether the recording has a step to undo, and one to redo.
    pub(crate) fn recorded_steps(&self) -> Option<[bool; 2]> {
        self.recording().map(|recording| [!recording.past.is_empty(), !recording.future.is_empty()])
    }

    pub(crate) fn step_recording(&mut self, is_back: bool) {
        let Some(recording) = &mut self.rules.recording else { return };
        let Recording { past, future, draft, .. } = recording;
        let (from, to) = if is_back { (past, future) } else { (future, past) };
        to.extend(from.pop().map(|other| std::mem::replace(draft, other)));
        recording.follow_draft();
    }

    pub(crate) fn forget_draft_preview(&mut self) {
        self.rules.recording.iter_mut().for_each(|recording| recording.preview = None);
    }

    pub(super) fn check_draft(&self) -> Result<()> {
        let recording = self.recording();
        require(recording.is_some(), "No rule is being recorded.")?;
        recording.map_or(Ok(()), |recording| self.finished(&recording.draft).check())
    }

    fn finished(&self, draft: &Draft) -> Rule {
        let mut rule = draft.rule.clone();
        let Pattern { actors, frame, ignored, main, .. } = rule.pattern.get_or_insert_default();
        let touches = |figure: &Figure| picture::squares_of(&self.project, figure).any(|square| frame.contains(square));
        actors.retain(|figure| figure.id == *main || touches(figure) || draft.is_named(&figure.id));
        ignored.retain(|square| frame.contains(*square));
        rule
    }

    pub(super) fn finish_recording(&mut self) -> Result<()> {
        let Some(recording) = self.recording() else { return Ok(()) };
        let (rule, is_new) = (self.finished(&recording.draft), recording.is_new);
        let edit = self.with_rules(|rules| {
            match rules::locate(rules, &rule.id).filter(|_| !is_new) {
                Some((list, index)) => {
                    let Rule { name, pattern, actions, .. } = rule;
                    (list[index].name, list[index].pattern, list[index].actions) = (name, pattern, actions);
                }
                None => match rules.iter().position(|group| group.kind == RuleKind::Idle && !group.off) {
                    Some(idle) => rules[idle].rules.insert(0, rule),
                    None => rules.insert(0, rule),
                },
            }
            Some(())
        });
        if edit.is_some_and(|edit| self.perform(edit)) {
            self.rules.recording = None;
        }
        Ok(())
    }
}

impl Recording {
    fn follow_draft(&mut self) {
        self.view = view_around(self.draft.pattern().frame);
        if self.draft.rule.figure(&self.picked.1).is_none() {
            self.picked.1 = self.draft.pattern().main.clone();
        }
    }
}

/// Waits for a click on an actor in the scene view.
struct PickActor;

impl Gesture for PickActor {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.feedback.label = Some((pointer.window, "Click the actor that should learn a rule".into()));
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let drawn = editor.drawn_at(editor.viewport().to_content(pointer.stage)).into_iter();
        let is_actor = |id: &Id| editor.stage().get(id).is_some_and(|object| object.asset_type.is(&character::TYPE));
        if let Some(actor) = drawn.filter(|_| pointer.over == crate::Over::Stage).find(is_actor) {
            editor.select([actor]);
            editor.record();
        }
    }
}
