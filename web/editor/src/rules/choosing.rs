//! Changing the conditions and the actions of the draft.

use super::clauses::{current, operations_on, traits_of};
use super::phrases::{Phrases, TESTS, animations};
use super::picture::squares_of;
use super::recording::Recording;
use super::tree::key_items;
use super::{Draft, RuleCommand, Side, Spot, zones};
use crate::input::Gesture;
use crate::popup::MenuItem;
use crate::{Command, Editor, Over, Pointer};
use pinwheel_geometry::DVec2;
use pinwheel_model::rules::{Condition, Deed, Figure, Operand, Operation, Orientation, Rule, Setting, Test, Trait};
use pinwheel_model::types::{grid, variables};
use pinwheel_model::{Project, Value};
use std::sync::Arc;

impl Draft {
    fn require(&mut self, project: &Project, operand: Operand) {
        let now = Operand::Text(current(project, self, Side::Before, &operand));
        self.pattern_mut().conditions.push(Condition::new(operand, Test::Equal, now));
    }

    /// A stored rule keeps no values for its picture, but its conditions tell of some.
    pub(super) fn picture_required_values(&mut self, project: &Project) {
        for Condition { left, test, right, off } in self.pattern().conditions.clone() {
            if let (Operand::Actor(actor, part @ Trait::Variable(_)), Test::Equal, Operand::Text(text), false) =
                (&left, test, &right, off)
            {
                self.picture_value(project, (actor, part), text);
            }
        }
    }

    /// Setting something again replaces the action that did so before.
    fn demonstrate(&mut self, target: Operand, operation: Operation, value: Operand) {
        self.rule.actions.retain(|action| !matches!(&action.deed, Deed::Set { target: own, .. } if *own == target));
        self.rule.actions.push(Deed::Set { target, operation, value }.into());
    }

    /// A condition that asked for the old value goes on asking for what is pictured.
    fn repicture(&mut self, project: &Project, (actor, part): (&Arc<str>, &Trait), text: &Arc<str>) -> Option<()> {
        let subject = Operand::Actor(actor.clone(), part.clone());
        let asked =
            Condition::new(subject.clone(), Test::Equal, Operand::Text(current(project, self, Side::Before, &subject)));
        let pattern = self.rule.pattern.as_mut()?;
        pattern.conditions.iter_mut().filter(|it| **it == asked).for_each(|it| it.right = Operand::Text(text.clone()));
        self.picture_value(project, (actor, part), text)
    }

    fn picture_value(&mut self, project: &Project, (actor, part): (&Arc<str>, &Trait), text: &Arc<str>) -> Option<()> {
        let figure = self.rule.pattern.as_mut()?.actors.iter_mut().find(|figure| figure.id == *actor)?;
        match part {
            Trait::Appearance => figure.appearance = text.clone(),
            Trait::Orientation => figure.orientation = Orientation::parse(text)?,
            _ => {
                let declared = project.variables_of(&figure.character)?;
                let values = self.values.entry(actor.clone()).or_default();
                values.extend(declared.iter().skip(values.len()).map(|variable| variable.initial(project)));
                let index = declared.iter().position(|variable| *part == Trait::Variable(variable.name.clone()))?;
                values[index] = declared[index].kind.coerce(&Value::Text(text.clone()));
            }
        }
        Some(())
    }

    /// What stands at a spot, and what stands across from it.
    fn operands(&mut self, spot: &Spot) -> Option<[&mut Operand; 2]> {
        let Rule { pattern, actions, .. } = &mut self.rule;
        Some(match *spot {
            Spot::Left(index) => pattern.as_mut()?.conditions.get_mut(index).map(|it| [&mut it.left, &mut it.right])?,
            Spot::Right(index) => {
                pattern.as_mut()?.conditions.get_mut(index).map(|it| [&mut it.right, &mut it.left])?
            }
            Spot::Target(index) | Spot::Value(index) => {
                let Deed::Set { target, value, .. } = &mut actions.get_mut(index)?.deed else { return None };
                if *spot == Spot::Target(index) { [target, value] } else { [value, target] }
            }
            _ => return None,
        })
    }

    fn fill(&mut self, project: &Project, picked: &(Side, Arc<str>), spot: &Spot, operand: Operand) {
        match (spot, picked, &operand) {
            (Spot::Chip(part), (Side::Before, actor), Operand::Text(text)) => {
                self.repicture(project, (actor, part), text).unwrap_or_default()
            }
            (Spot::Chip(part), (_, actor), _) => {
                self.demonstrate(Operand::Actor(actor.clone(), part.clone()), Operation::Set, operand)
            }
            (Spot::NewKey, ..) => self.pattern_mut().conditions.push(Condition::new(
                Operand::Setting(Setting::Keys),
                Test::Includes,
                operand,
            )),
            (Spot::NewCondition, ..) => self.require(project, operand),
            (Spot::NewAction, ..) => {
                let now = Operand::Text(current(project, self, Side::After, &operand));
                self.demonstrate(operand, Operation::Set, now)
            }
            _ => self.operands(spot).into_iter().for_each(|[own, _]| *own = operand.clone()),
        }
    }
}

impl Editor {
    fn revision(&self, change: impl FnOnce(&mut Draft)) -> Command {
        self.revised(change).map_or(RuleCommand::Cancel, |draft| RuleCommand::Revise(draft.into())).into()
    }

    fn filling(&self, spot: &Spot, operand: Operand) -> Command {
        let picked = self.recording().map(|recording| recording.picked.clone()).unwrap_or_default();
        self.revision(|draft| draft.fill(&self.project, &picked, spot, operand))
    }

    pub fn type_at_spot(&mut self, spot: &Spot, text: &str) {
        if self.is_recording() {
            self.run_command(self.filling(spot, Operand::text(text)));
        }
    }

    pub fn require_click(&mut self) {
        self.revise(|draft| {
            let me = Operand::Actor(draft.pattern().main.clone(), Trait::Id);
            draft.pattern_mut().conditions.push(Condition::new(Operand::Setting(Setting::Click), Test::Equal, me));
        });
    }

    pub fn switch_condition(&mut self, index: usize) {
        self.revise(|draft| draft.pattern_mut().conditions.get_mut(index).into_iter().for_each(|it| it.off ^= true));
    }

    pub fn remove_condition(&mut self, index: usize) {
        self.revise(|draft| draft.pattern_mut().conditions.extract_if(index..=index, |_| true).for_each(drop));
    }

    pub fn remove_action(&mut self, index: usize) {
        self.revise(|draft| match draft.rule.actions.get(index).map(|action| action.deed.clone()) {
            Some(Deed::Create(figure)) => draft.forget(&figure.id),
            Some(_) => drop(draft.rule.actions.remove(index)),
            None => {}
        });
    }

    pub fn press_chip(&mut self, part: &Trait, pointer: &Pointer) {
        let Some(Recording { draft, picked: (_, actor), .. }) = self.recording() else { return };
        if draft.pattern().actors.iter().any(|figure| figure.id == *actor) {
            self.begin(pointer, CarryValue(Operand::Actor(actor.clone(), part.clone())));
        }
    }

    /// The texts that make sense across from `subject`.
    fn choices(&self, draft: &Draft, subject: &Operand) -> Vec<Arc<str>> {
        match subject {
            Operand::Actor(actor, Trait::Appearance) => {
                let asset = draft.rule.figure(actor).and_then(|figure| self.project.asset(&figure.character));
                asset.into_iter().flat_map(|asset| &asset.appearances).map(|it| it.id.clone()).collect()
            }
            Operand::Actor(_, Trait::Orientation) => Orientation::all().map(|it| it.name().into()).collect(),
            Operand::Setting(Setting::Stage) => {
                let objects = self.stage().scene.objects.clone().into_iter();
                objects.filter(|object| object.asset_type.is(&grid::TYPE)).map(|grid| (*grid.id).into()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Each under its heading. A condition cannot read an actor that is yet to be created.
    fn operands_on_offer(&self, draft: &Draft, spot: &Spot) -> Vec<(String, Operand)> {
        let (project, phrases) = (&self.project, Phrases { project: &self.project, rule: &draft.rule });
        let is_read = !matches!(spot, Spot::Target(_) | Spot::NewAction);
        let count = match spot {
            Spot::Left(_) | Spot::Right(_) | Spot::NewCondition => draft.pattern().actors.len(),
            _ => usize::MAX,
        };
        let is_framed =
            |figure: &&Figure| squares_of(project, figure).any(|square| draft.pattern().frame.contains(square));
        let of_actors = draft.rule.figures().take(count).filter(is_framed).flat_map(|figure| {
            let parts = traits_of(project, figure).into_iter().chain([Trait::X, Trait::Y]);
            let parts = parts.chain(matches!(spot, Spot::Right(_) | Spot::Value(_)).then_some(Trait::Id));
            parts.map(|part| (phrases.actor(&figure.id), Operand::Actor(figure.id.clone(), part)))
        });
        let globals = project.assets_of(&variables::TYPE).flat_map(|asset| {
            asset
                .variables
                .iter()
                .map(|it| (asset.name.to_string(), Operand::Global(asset.id.clone(), it.name.clone())))
        });
        let of_grids = pinwheel_rules::Rulebook::without_rules(project).grid_variables.into_iter().map(Operand::Grid);
        let settings = Setting::ALL.into_iter().filter(|it| is_read || !matches!(it, Setting::Keys | Setting::Click));
        let of_grid = of_grids.chain(settings.map(Operand::Setting)).map(|operand| ("Grid".to_owned(), operand));
        of_actors.chain(globals).chain(of_grid).collect()
    }

    fn operand_items(&self, draft: &Draft, spot: &Spot, actor: &Arc<str>) -> Vec<MenuItem> {
        let phrases = Phrases { project: &self.project, rule: &draft.rule };
        let [now, subject] = match (spot, draft.clone().operands(spot)) {
            (Spot::Chip(part), _) => [Operand::text(""), Operand::Actor(actor.clone(), part.clone())],
            (Spot::NewKey, _) => [Operand::text(""), Operand::Setting(Setting::Keys)],
            (_, operands) => operands.map_or([Operand::text(""), Operand::text("")], |both| both.map(|it| it.clone())),
        };
        let option = |label: String, operand: Operand| {
            MenuItem::new(label, self.filling(spot, operand.clone())).current(operand == now)
        };
        if subject == Operand::Setting(Setting::Keys) {
            return key_items(|key| self.filling(spot, Operand::text(key)));
        }
        let choice = |text: Arc<str>| option(phrases.meaning(&subject, &text).unwrap_or_default(), Operand::Text(text));
        let mut items = Vec::from_iter(self.choices(draft, &subject).into_iter().map(choice));
        if items.is_empty() && matches!(spot, Spot::Right(_) | Spot::Value(_)) {
            items.push(option("A number or a word that I type".into(), Operand::text("0")));
        }
        let others = self.operands_on_offer(draft, spot).into_iter().filter(|_| !matches!(spot, Spot::Chip(_)));
        items.extend(others.map(|(group, operand)| option(phrases.operand(&operand), operand).group(group)));
        items
    }

    pub fn open_spot_menu(&mut self, spot: &Spot, at: DVec2) {
        let Some(Recording { draft, picked, .. }) = self.recording() else { return };
        let option = |words: &str, change: &dyn Fn(&mut Draft)| {
            let is_current = self.revised(change).as_ref() == Some(draft);
            MenuItem::new(words, self.revision(change)).current(is_current)
        };
        let items: Vec<_> = match *spot {
            Spot::Test(index) if index < draft.pattern().conditions.len() => TESTS
                .map(|(test, words)| option(words, &|draft| draft.pattern_mut().conditions[index].test = test))
                .into(),
            Spot::Animation(index) if index < draft.rule.actions.len() => animations(&draft.rule.actions[index].deed)
                .iter()
                .map(|(style, words)| option(words, &|draft| draft.rule.actions[index].animation = *style))
                .collect(),
            Spot::Operation(index) => {
                let Some(Deed::Set { target, value, .. }) = draft.rule.actions.get(index).map(|it| &it.deed) else {
                    return;
                };
                let set = |operation| Deed::Set { target: target.clone(), operation, value: value.clone() };
                let offered = operations_on(target).iter();
                offered.map(|(it, words)| option(words, &|draft| draft.rule.actions[index].deed = set(*it))).collect()
            }
            _ => self.operand_items(draft, spot, &picked.1),
        };
        self.open_popup("Choose", at, items.len() > TESTS.len(), items);
    }
}

/// A value of the picked actor, on its way to the conditions. A click takes it there too.
struct CarryValue(Operand);

impl Gesture for CarryValue {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let words =
            editor.recording().map(|it| Phrases { project: &editor.project, rule: &it.draft.rule }.operand(&self.0));
        editor.feedback.label = words.map(|words| (pointer.window, words));
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        if matches!(&pointer.over, Over::Rules(zone, _) if **zone == *zones::CONDITIONS) {
            self.click(editor);
        }
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.run_command(editor.filling(&Spot::NewCondition, self.0.clone()));
    }
}
