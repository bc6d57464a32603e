//! Adding, moving, nesting and switching the rules of the open character.

use super::cards::icon_of;
use super::phrases::{self, Phrases};
use super::{RuleCommand, zones};
use crate::icons::*;
use crate::input::Gesture;
use crate::menus::{item, sections};
use crate::popup::MenuItem;
use crate::{Command, Editor, Over, Pointer};
use pinwheel_geometry::DVec2;
use pinwheel_model::rules::{self, Rounds, Rule, RuleKind, key_text};
use pinwheel_model::{Edit, Id, Key};

const LOOP_COUNTS: [u32; 12] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 100, 1000];

/// Where a dragged rule would land.
#[derive(Clone, Debug, PartialEq)]
pub enum RuleDrop {
    Above(Id),
    Below(Id),
    /// At the top of a group.
    Into(Id),
    Last,
}

/// The keys that rules hear, each spelling once.
pub(super) fn key_items(command: impl Fn(&str) -> Command) -> Vec<MenuItem> {
    let keys =
        Key::all().filter(|key| !key.name().starts_with("Mouse") && rules::parse_key(&key_text(*key)) == Some(*key));
    let key_item = |key: Key| {
        let (device, icon) = of_key(key.name());
        item(&phrases::key(&key_text(key)), icon, command(&key_text(key))).group(device)
    };
    keys.map(key_item).collect()
}

fn moved(rules: &mut Vec<Rule>, id: &Id, to: &RuleDrop) -> Option<()> {
    let rule = rules::locate(rules, id).map(|(list, index)| list.remove(index))?;
    let (list, index) = match to {
        RuleDrop::Above(other) => rules::locate(rules, other)?,
        RuleDrop::Below(other) => rules::locate(rules, other).map(|(list, index)| (list, index + 1))?,
        RuleDrop::Into(group) => rules::locate(rules, group).map(|(list, index)| (&mut list[index].rules, 0))?,
        RuleDrop::Last => (rules, usize::MAX),
    };
    list.insert(index.min(list.len()), rule);
    Some(())
}

impl Editor {
    pub(super) fn find_rule(&self, id: &Id) -> Option<&Rule> {
        rules::walk(&self.staged_character()?.rules).find(|rule| rule.id == *id)
    }

    pub(super) fn with_rules(&self, change: impl FnOnce(&mut Vec<Rule>) -> Option<()>) -> Option<Edit> {
        let asset = self.staged_character()?;
        let mut rules = asset.rules.to_vec();
        change(&mut rules).map(|()| Edit::SetRules { id: asset.id.clone(), rules })
    }

    fn with_rule(&self, id: &Id, change: impl FnOnce(&mut Rule)) -> Command {
        self.in_list_of(id, |list, index| change(&mut list[index]))
    }

    fn in_list_of(&self, id: &Id, change: impl FnOnce(&mut Vec<Rule>, usize)) -> Command {
        let edit = self.with_rules(|rules| rules::locate(rules, id).map(|(list, index)| change(list, index)));
        Command::perform(edit.unwrap_or(Edit::batch([])))
    }

    pub fn rename_rule(&mut self, id: &Id, name: &str) {
        self.run_command(self.with_rule(id, |rule| rule.name = name.trim().into()));
    }

    pub fn switch_rule(&mut self, id: &Id) {
        self.run_command(self.with_rule(id, |rule| rule.off ^= true));
    }

    pub fn open_new_group_menu(&mut self, at: DVec2) {
        let id = self.ids.fresh();
        let add = |label: &str, kind: RuleKind| {
            let (icon, new) = (icon_of(&kind), Rule::new(id.clone(), kind, ""));
            let edit = self.with_rules(|rules| (rules.insert(0, new), Some(())).1);
            Some(item(label, icon, Command::perform(edit?)))
        };
        let plain = |kind: RuleKind| add(&phrases::kind(&kind), kind);
        let groups = [
            vec![
                add("When a key is pressed", RuleKind::Key("ArrowRight".into())),
                plain(RuleKind::Click),
                plain(RuleKind::Idle),
            ],
            vec![
                plain(RuleKind::First),
                plain(RuleKind::Random),
                plain(RuleKind::All),
                add("Repeat", RuleKind::Loop(Rounds::Count(2))),
            ],
            vec![plain(RuleKind::Comment)],
        ];
        self.open_popup("Add a group", at, false, sections(groups.map(|group| group.into_iter().flatten().collect())));
    }

    /// The other keys for a key group, and the other flows for the rest.
    pub fn open_group_menu(&mut self, id: &Id, at: DVec2) {
        let (Some(asset), Some(group)) = (self.staged_character(), self.find_rule(id)) else { return };
        let make = |kind: RuleKind| self.with_rule(id, |rule| rule.kind = kind);
        let option = |kind: RuleKind| {
            item(&phrases::kind(&kind), icon_of(&kind), make(kind.clone())).current(kind == group.kind)
        };
        let items = match &group.kind {
            RuleKind::Key(_) => key_items(|key| make(RuleKind::Key(key.into()))),
            RuleKind::Idle | RuleKind::Click => [RuleKind::Idle, RuleKind::Click].map(option).into(),
            _ => {
                let by_variable = asset.variables.iter().map(|variable| Rounds::Variable(variable.name.clone()));
                let loops = LOOP_COUNTS.map(Rounds::Count).into_iter().chain(by_variable).map(RuleKind::Loop);
                sections([
                    [RuleKind::First, RuleKind::Random, RuleKind::All].map(option).into(),
                    loops.map(option).collect(),
                ])
            }
        };
        self.open_popup("Group", at, matches!(group.kind, RuleKind::Key(_)), items);
    }

    pub fn open_rule_menu(&mut self, id: &Id, at: DVec2) {
        let Some(mut copy) = self.find_rule(id).cloned() else { return };
        rules::for_each_mut(std::slice::from_mut(&mut copy), &mut |rule| rule.id = self.ids.fresh());
        let (reopen, has_pattern) = (Command::from(RuleCommand::Reopen(id.clone())), copy.pattern.is_some());
        let own = match copy.kind {
            RuleKind::Rule => vec![item("Edit", LuPencil, reopen)],
            _ if has_pattern => vec![
                item("Edit the check", LuScanEye, reopen),
                item("Remove the check", LuEyeOff, self.with_rule(id, |rule| rule.pattern = None)),
            ],
            _ if copy.kind.takes_check() => vec![item("Add a check", LuScanEye, reopen)],
            _ => Vec::new(),
        };
        let swap = |label, icon, step: isize| {
            let command = self.in_list_of(id, |list, index| {
                let other = index.saturating_add_signed(step).min(list.len() - 1);
                list.swap(index, other);
            });
            item(label, icon, command)
        };
        let common = vec![
            swap("Move up", LuArrowUp, -1),
            swap("Move down", LuArrowDown, 1),
            item("Duplicate", LuCopy, self.in_list_of(id, |list, index| list.insert(index + 1, copy))),
            item("Remove", LuTrash2, self.in_list_of(id, |list, index| drop(list.remove(index)))),
        ];
        self.open_popup("Rule", at, false, sections([own, common]));
    }

    pub fn press_rule(&mut self, id: &Id, pointer: &Pointer) {
        self.commit();
        self.begin(pointer, CarryRule(id.clone()));
    }

    /// With the edit that puts it there. Nothing lands in itself.
    fn rule_drop(&self, carried: &Id, over: &Over) -> Option<(RuleDrop, Edit)> {
        let Over::Rules(zone, share) = over else { return None };
        let to = match self.find_rule(zone) {
            None => (**zone == *zones::END).then_some(RuleDrop::Last)?,
            Some(group) if group.kind.is_group() && share.y > 0.3 => RuleDrop::Into(zone.clone()),
            Some(_) if share.y > 0.5 => RuleDrop::Below(zone.clone()),
            Some(_) => RuleDrop::Above(zone.clone()),
        };
        self.with_rules(|rules| moved(rules, carried, &to)).map(|edit| (to, edit))
    }
}

struct CarryRule(Id);

impl Gesture for CarryRule {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let title = editor.find_rule(&self.0).map(|rule| Phrases { project: &editor.project, rule }.title());
        editor.feedback.label = title.map(|title| (pointer.window, title));
        editor.feedback.rule_drop = editor.rule_drop(&self.0, &pointer.over).map(|(to, _)| to);
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        if let Some((_, edit)) = editor.rule_drop(&self.0, &pointer.over) {
            editor.perform(edit);
        }
    }
}
