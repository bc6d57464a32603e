//! The appearances and the rules of a character.

use super::transaction::refused;
use super::{Edit, Transaction};
use crate::rules::{self, Appearance, Operand, Rounds, Rule, RuleKind, Trait};
use crate::types::{character, grid};
use crate::{Asset, Id, Project, Result, variable};
use std::sync::Arc;

impl Transaction<'_> {
    fn require_character(&self, id: &Id) -> Result<&Asset> {
        Some(self.project.require(id)?)
            .filter(|asset| asset.is(&character::TYPE))
            .ok_or_else(|| refused("Only a character has appearances and rules."))
    }

    pub(super) fn set_rules(&mut self, id: &Id, rules: &[Rule]) -> Result<()> {
        if *self.require_character(id)?.rules != *rules {
            rules::check_tree(rules)?;
            let old = std::mem::replace(&mut self.project.asset_mut(id).rules, rules.into());
            self.undo.push(Edit::SetRules { id: id.clone(), rules: old.to_vec() });
        }
        Ok(())
    }

    pub(super) fn set_appearances(&mut self, id: &Id, appearances: &[Appearance]) -> Result<()> {
        if self.require_character(id)?.appearances != appearances {
            Appearance::check_all(appearances)?;
            let old = std::mem::replace(&mut self.project.asset_mut(id).appearances, appearances.into());
            self.undo.push(Edit::SetAppearances { id: id.clone(), appearances: old });
        }
        Ok(())
    }

    /// For an asset that is about to go, so that undoing brings these back too.
    pub(super) fn clear_character(&mut self, id: &Id) {
        if self.project.asset_of(&character::TYPE, id).is_some() {
            let cleared = self.set_rules(id, &[]).and_then(|()| self.set_appearances(id, &[]));
            debug_assert_eq!(cleared, Ok(()));
        }
    }
}

/// Carries the new name of a variable of `owner` into the rules that use it. One that several grids declare stays.
pub(super) fn rename_in_rules(project: &Project, owner: &Id, old: &str, new: &str) -> Vec<Edit> {
    let grids = project.assets_of(&grid::TYPE).filter(|asset| variable::find(&asset.variables, old).is_some());
    let is_of_grid = grids.map(|asset| &asset.id).eq([owner]);
    let rename = |name: &mut Arc<str>| {
        if **name == *old {
            *name = new.into();
        }
    };
    let edit = |asset: &Asset| {
        let mut renamed = asset.rules.to_vec();
        rules::for_each_mut(&mut renamed, &mut |rule| {
            let own = rule.figures().filter(|figure| figure.character == *owner);
            let own = Vec::from_iter(own.map(|figure| figure.id.clone()));
            for operand in rule.operands_mut() {
                match operand {
                    Operand::Actor(actor, Trait::Variable(name)) if own.contains(actor) => rename(name),
                    Operand::Global(id, name) if id == owner => rename(name),
                    Operand::Grid(name) if is_of_grid => rename(name),
                    _ => {}
                }
            }
            if let (RuleKind::Loop(Rounds::Variable(name)), true) = (&mut rule.kind, asset.id == *owner) {
                rename(name);
            }
        });
        (*renamed != *asset.rules).then(|| Edit::SetRules { id: asset.id.clone(), rules: renamed })
    };
    project.assets_of(&character::TYPE).filter_map(edit).collect()
}
