//! Picture rules as a document holds them: the appearances and the rule tree of a character.

mod appearance;
mod keys;
mod orientation;
mod pattern;
mod report;
mod square;

pub use appearance::Appearance;
pub use keys::{key_text, parse_key};
pub use orientation::Orientation;
pub use pattern::{Action, Animation, Condition, Deed, Figure, Operand, Operation, Pattern, Setting, Test, Trait};
pub use report::{Attempt, Failure, Reading, TurnReport, Verdict};
pub use square::{Area, Square};

use crate::{Code, Error, Id, MAX_TEXT_BYTES, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, sync::Arc};

pub const MAX_ROUNDS: u32 = 1000;
/// Keeps a document within the nesting that JSON readers allow.
const MAX_DEPTH: usize = 32;
/// A text that rules read as nothing.
pub const UNSET: &str = "(unset)";
/// The variables that make a character a door: the square and the grid that it leads to.
pub const DOOR_VARIABLES: [&str; 3] = ["door-dest-x", "door-dest-y", "door-dest-stage"];

/// A rule, a group or a comment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Unique within its character.
    pub id: Id,
    pub kind: RuleKind,
    /// Or the text of a comment.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub name: Arc<str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub off: bool,
    /// What a rule looks for, or the check of a group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum RuleKind {
    Rule,
    Comment,
    First,
    Random,
    All,
    Loop(Rounds),
    Idle,
    Click,
    Key(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a whole number or the name of a variable")]
pub enum Rounds {
    Count(u32),
    /// One of the actor's own.
    Variable(Arc<str>),
}

impl RuleKind {
    pub fn is_group(&self) -> bool {
        !matches!(self, Self::Rule | Self::Comment)
    }

    pub fn takes_check(&self) -> bool {
        matches!(self, Self::First | Self::Random | Self::All | Self::Loop(_))
    }
}

impl Rule {
    pub fn new(id: Id, kind: RuleKind, name: &str) -> Self {
        Self { id, kind, name: name.into(), off: false, pattern: None, actions: Vec::new(), rules: Vec::new() }
    }

    /// The actors of its picture, then those that it creates.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let created = self.actions.iter().filter_map(|action| action.deed.created());
        self.pattern.iter().flat_map(|pattern| &pattern.actors).chain(created)
    }

    pub fn figure(&self, id: &str) -> Option<&Figure> {
        self.figures().find(|figure| *figure.id == *id)
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        let conditions = self.pattern.iter().flat_map(|pattern| &pattern.conditions);
        let in_actions = self.actions.iter().flat_map(|action| match &action.deed {
            Deed::Set { target, value, .. } => vec![target, value],
            _ => Vec::new(),
        });
        conditions.flat_map(|condition| [&condition.left, &condition.right]).chain(in_actions)
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        let conditions = self.pattern.iter_mut().flat_map(|pattern| &mut pattern.conditions);
        let in_actions = self.actions.iter_mut().flat_map(|action| match &mut action.deed {
            Deed::Set { target, value, .. } => vec![target, value],
            _ => Vec::new(),
        });
        conditions.flat_map(|condition| [&mut condition.left, &mut condition.right]).chain(in_actions)
    }

    /// Whether it pictures the character, or uses a variable of the Variables asset.
    pub fn names(&self, asset: &str) -> bool {
        self.figures().any(|figure| *figure.character == *asset)
            || self.operands().any(|operand| matches!(operand, Operand::Global(id, _) if **id == *asset))
    }

    /// All that does not depend on the rest of the project or of the tree.
    pub fn check(&self) -> Result<()> {
        let refuse = |message: &str| Err(Error::new(Code::EditRefused, format!("Rule {}: {message}", self.id)));
        match &self.kind {
            RuleKind::Rule if self.pattern.is_none() => refuse("a rule needs a pattern."),
            kind if *kind != RuleKind::Rule && !self.actions.is_empty() => refuse("only a rule has actions."),
            kind if *kind != RuleKind::Rule && !kind.takes_check() && self.pattern.is_some() => {
                refuse("only first, random, all and loop groups have a check.")
            }
            kind if !kind.is_group() && !self.rules.is_empty() => refuse("only a group holds rules."),
            RuleKind::Loop(Rounds::Count(count)) if *count > MAX_ROUNDS => {
                refuse(&format!("a loop has at most {MAX_ROUNDS} rounds."))
            }
            _ if self.operands().any(|it| matches!(it, Operand::Text(text) if text.len() > MAX_TEXT_BYTES)) => {
                refuse(&format!("a text holds at most {MAX_TEXT_BYTES} bytes."))
            }
            _ => {
                let flaw = self.pattern.as_ref().and_then(Pattern::flaw);
                flaw.or_else(|| self.actions.iter().find_map(|action| action.deed.flaw())).map_or(Ok(()), refuse)
            }
        }
    }
}

/// Every rule and group of a tree, each before what it holds.
pub fn walk(rules: &[Rule]) -> impl Iterator<Item = &Rule> {
    let mut pending = Vec::from_iter(rules.iter().rev());
    std::iter::from_fn(move || pending.pop().inspect(|rule| pending.extend(rule.rules.iter().rev())))
}

pub fn for_each_mut(rules: &mut [Rule], change: &mut dyn FnMut(&mut Rule)) {
    for rule in rules {
        change(rule);
        for_each_mut(&mut rule.rules, change);
    }
}

/// The list that holds a rule, and its place there.
pub fn locate<'a>(rules: &'a mut Vec<Rule>, id: &Id) -> Option<(&'a mut Vec<Rule>, usize)> {
    match rules.iter().position(|rule| rule.id == *id) {
        Some(index) => Some((rules, index)),
        None => rules.iter_mut().find_map(|rule| locate(&mut rule.rules, id)),
    }
}

pub(crate) fn check_tree(rules: &[Rule]) -> Result<()> {
    let (mut pending, mut ids) = (Vec::from_iter(rules.iter().map(|rule| (rule, 1))), BTreeSet::new());
    while let Some((rule, depth)) = pending.pop() {
        rule.id.check_form()?;
        rule.check()?;
        if !ids.insert(&rule.id) {
            return Err(Error::new(Code::IdTaken, format!("Two rules have the id {:?}.", rule.id)));
        }
        if depth > MAX_DEPTH {
            return Err(Error::new(Code::Limit, format!("Groups of rules nest at most {MAX_DEPTH} deep.")));
        }
        pending.extend(rule.rules.iter().map(|inner| (inner, depth + 1)));
    }
    Ok(())
}
