//! Whether each rule of the watched actor fired in its last turn, and if not, why.

use super::clauses;
use super::phrases::{self, Phrases};
use crate::{Editor, words};
use pinwheel_model::Id;
use pinwheel_model::rules::{Attempt, Failure, Operand, Reading, Rule, RuleKind, Setting, Square, Verdict};
use pinwheel_model::types::character;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Glow {
    Fired,
    Failed,
    Untried,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub glow: Glow,
    pub words: String,
    pub wrong_squares: Vec<Square>,
    /// For each condition that was tested: whether it held, and with what values.
    pub conditions: Vec<Option<(bool, String)>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LightRow {
    pub id: Id,
    pub depth: usize,
    pub title: String,
    pub light: Light,
}

/// The values that a condition read, such as "Rock's weight was 3".
fn reading(phrases: Phrases, index: usize, reading: &Reading) -> Option<String> {
    let condition = phrases.rule.pattern.as_ref()?.conditions.get(index)?;
    let sides = [(&condition.left, &reading.left), (&condition.right, &reading.right)];
    let words = sides.into_iter().filter_map(|(operand, value)| {
        let value = value.as_deref().filter(|text| !text.is_empty());
        Some(match (operand, value) {
            (Operand::Text(_), _) => return None,
            (Operand::Setting(Setting::Keys), None) => "no key was pressed".into(),
            (Operand::Setting(Setting::Click), None) => "nothing was clicked".into(),
            (_, None) => format!("{} was empty", phrases.operand(operand)),
            (_, Some(text)) => {
                format!("{} was {}", phrases.operand(operand), phrases.meaning(operand, text).unwrap_or(text.into()))
            }
        })
    });
    Some(Vec::from_iter(words).join(" and "))
}

fn cause(phrases: Phrases, attempt: &Attempt, failure: &Failure) -> String {
    match failure {
        Failure::Square(square) => {
            let place = if *square == Square::ORIGIN {
                "Its own square".into()
            } else {
                format!("The square {}", phrases::way(*square))
            };
            match attempt.squares.iter().find(|(own, _)| own == square).map(|(_, verdict)| *verdict) {
                Some(Verdict::OffGrid) => format!("{place} is off the grid."),
                Some(Verdict::Count { wanted: 0, .. }) => format!("{place} should be empty, but someone is there."),
                Some(Verdict::Count { found: 0, .. }) => {
                    format!("{place} is empty, but the picture has someone there.")
                }
                Some(Verdict::Count { wanted, found }) => {
                    format!("{place} has {}, but the picture has {wanted}.", words::count(found, "actor"))
                }
                _ => format!("{place} has someone other than in the picture."),
            }
        }
        Failure::MissingActor(actor) => format!("{} is not there.", phrases.actor(actor)),
        Failure::Offset(square) => format!("An action would end off the grid, {}.", phrases::way(*square)),
        Failure::Condition(index) => {
            let wanted = clauses::conditions(phrases).get(*index).map(|clause| clause.sentence()).unwrap_or_default();
            let found = attempt.conditions.get(*index).and_then(|it| reading(phrases, *index, it.as_ref()?));
            format!(
                "Needs \u{201c}{wanted}\u{201d}, but {}.",
                found.filter(|it| !it.is_empty()).unwrap_or("it never is".into())
            )
        }
        Failure::Event if phrases.rule.kind == RuleKind::Click => "It was not clicked.".into(),
        Failure::Event => "That key was not pressed.".into(),
    }
}

fn light(phrases: Phrases, attempt: Option<&Attempt>) -> Light {
    let (glow, words) = match attempt {
        None if phrases.rule.off => (Glow::Untried, "Switched off.".into()),
        None => (Glow::Untried, "Not tried in this turn.".into()),
        Some(Attempt { fired: 1, .. }) => (Glow::Fired, "Fired.".into()),
        Some(Attempt { fired: 0, failure: None, .. }) => (Glow::Failed, "Nothing in it fired.".into()),
        Some(attempt @ Attempt { fired: 0, failure: Some(failure), .. }) => {
            (Glow::Failed, cause(phrases, attempt, failure))
        }
        Some(Attempt { fired, .. }) => (Glow::Fired, format!("Fired {fired} times.")),
    };
    let shown = attempt.filter(|attempt| attempt.fired == 0 || attempt.failure.is_none());
    let squares = shown.into_iter().flat_map(|attempt| &attempt.squares);
    let conditions = shown.into_iter().flat_map(|attempt| &attempt.conditions).enumerate();
    Light {
        glow,
        words,
        wrong_squares: squares.filter(|(_, verdict)| *verdict != Verdict::Fine).map(|(square, _)| *square).collect(),
        conditions: conditions
            .map(|(index, it)| Some((it.as_ref()?.holds, reading(phrases, index, it.as_ref()?)?)))
            .collect(),
    }
}

impl Editor {
    /// The character whose rules a run should report on.
    pub(crate) fn watched_character(&self) -> Option<Id> {
        self.staged_character().or(self.selected_actor().map(|(_, asset)| asset)).map(|asset| asset.id.clone())
    }

    /// Whose turn the lights show, and a light for each rule and group in the order of the tree.
    pub fn rule_lights(&self) -> Option<(String, Vec<LightRow>)> {
        let report = self
            .rules
            .report
            .as_ref()
            .filter(|it| self.run.is_some() && self.watched_character().as_ref() == Some(&it.character))?;
        let asset = self.project.asset_of(&character::TYPE, &report.character)?;
        let (mut pending, mut rows) = (Vec::from_iter(asset.rules.iter().rev().map(|rule| (0, rule))), Vec::new());
        while let Some((depth, rule @ Rule { id, kind, .. })) = pending.pop() {
            pending.extend(rule.rules.iter().rev().map(|inner| (depth + 1, inner)));
            let phrases = Phrases { project: &self.project, rule };
            let row = || LightRow {
                id: id.clone(),
                depth,
                title: phrases.title(),
                light: light(phrases, report.attempts.get(id)),
            };
            rows.extend((*kind != RuleKind::Comment).then(row));
        }
        let name = self.project.object(&report.actor).map_or(asset.name.clone(), |actor| actor.name.clone());
        Some((format!("{name} in turn {}", report.turn), rows))
    }

    /// The same for the inspector, while the tab does not show them.
    pub fn selected_actor_lights(&self) -> Option<(String, Vec<LightRow>)> {
        let is_watched =
            self.selected_actor().map(|(id, _)| id) == self.rules.report.as_ref().map(|report| &report.actor);
        self.rule_lights().filter(|(_, rows)| is_watched && self.staged_character().is_none() && !rows.is_empty())
    }
}
