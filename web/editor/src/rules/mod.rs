//! The Rules tab: a character's appearances, its rule tree, recording a rule, and why rules did not fire.

mod appearances;
mod boards;
mod cards;
mod choosing;
mod clauses;
mod lights;
mod phrases;
mod picture;
pub(crate) mod placing;
mod recording;
mod tree;

pub use appearances::{AppearanceChange, AppearanceForm};
pub use boards::{Edge, Side, Tool};
pub use cards::Card;
pub use clauses::{Chip, Clause, Piece, Spot};
pub use lights::{Glow, Light, LightRow};
pub use picture::{Picture, Sprite};
pub use recording::{Draft, Recorder};
pub use tree::RuleDrop;

use crate::command::require;
use crate::{Command, Editor};
use pinwheel_model::rules::TurnReport;
use pinwheel_model::types::character;
use pinwheel_model::{Asset, Code, Error, Id, Result};
use recording::Recording;
use std::sync::Arc;

/// The parts of the tab that a drag can end on, beside rules. No id starts as these do.
pub mod zones {
    pub const BEFORE: &str = "#before";
    pub const AFTER: &str = "#after";
    pub const CONDITIONS: &str = "#conditions";
    /// Below the last rule.
    pub const END: &str = "#end";
}

#[derive(Default)]
pub(crate) struct RuleTools {
    recording: Option<Recording>,
    pub report: Option<TurnReport>,
    /// The appearance whose form is open.
    appearance: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RuleCommand {
    /// For the open character or the selected actor; without either, for the actor that is clicked next.
    Record,
    /// A rule, or the check of a group.
    Reopen(Id),
    Revise(Box<Draft>),
    Done,
    Cancel,
    /// To just before the last turn in which anything happened.
    TurnBack,
    CharacterFromPicture(Id),
}

impl From<RuleCommand> for Command {
    fn from(command: RuleCommand) -> Self {
        Self::Rules(command)
    }
}

impl Editor {
    pub(crate) fn staged_character(&self) -> Option<&Asset> {
        self.staged_asset().filter(|asset| asset.is(&character::TYPE))
    }

    fn require_character(&self) -> Result<&Asset> {
        self.staged_character().ok_or_else(|| Error::new(Code::EditRefused, "Open a character first."))
    }

    /// The one selected object and its character, if it has one.
    pub(crate) fn selected_actor(&self) -> Option<(&Id, &Asset)> {
        let id = self.selection.first().filter(|_| self.selection.len() == 1)?;
        Some((id, self.project.asset_of(&character::TYPE, &self.project.object(id)?.asset_id)?))
    }

    pub fn has_characters(&self) -> bool {
        self.project.assets_of(&character::TYPE).next().is_some()
    }

    pub(crate) fn check_rule_command(&self, command: &RuleCommand) -> Result<()> {
        match command {
            RuleCommand::Record => require(self.has_characters(), "Make a character first, with + in Assets."),
            RuleCommand::Done => self.check_draft(),
            RuleCommand::TurnBack => {
                require(self.run.is_some(), "Nothing is playing.")?;
                require(self.rules.report.as_ref().is_some_and(|it| it.last_change.is_some()), "No rule has fired yet.")
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn run_rule_command(&mut self, command: RuleCommand) -> Result<()> {
        match command {
            RuleCommand::Record => self.record(),
            RuleCommand::Reopen(rule) => self.reopen(&rule)?,
            RuleCommand::Revise(draft) => self.revise(|own| *own = *draft),
            RuleCommand::Done => self.finish_recording()?,
            RuleCommand::Cancel => self.rules.recording = None,
            RuleCommand::TurnBack => {
                let tick = self.rules.report.as_ref().and_then(|report| report.last_change);
                self.scrub_to(tick.unwrap_or_default().saturating_sub(1));
            }
            RuleCommand::CharacterFromPicture(texture) => self.create_character(&texture),
        }
        Ok(())
    }
}
