//! Conditions and actions as sentences whose parts can be changed, and the values that they are made from.

use super::phrases::{self, OPERATIONS, Phrases, TESTS, TURNS, lookup};
use super::{Draft, Side};
use pinwheel_model::rules::{Action, Condition, Deed, Figure, Operand, Operation, Setting, Test, Trait};
use pinwheel_model::types::grid;
use pinwheel_model::{Project, Value};
use pinwheel_rules::text::Read;
use std::sync::Arc;

/// A part of the draft that can be chosen or typed. An index is that of a condition or an action.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    Left(usize),
    Test(usize),
    Right(usize),
    Target(usize),
    Operation(usize),
    Value(usize),
    Animation(usize),
    /// Of the picked actor.
    Chip(Trait),
    NewKey,
    NewCondition,
    NewAction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Words(String),
    Menu(Spot, String),
    /// A text to type, with a menu of other values beside it.
    Field(Spot, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub pieces: Vec<Piece>,
    pub is_off: bool,
    /// An action that the After picture shows.
    pub(super) is_pictured: bool,
}

/// One value of the picked actor.
#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub part: Trait,
    pub label: String,
    pub value: Piece,
}

impl Clause {
    pub fn sentence(&self) -> String {
        let words = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Menu(Spot::Animation(_), _) => None,
            Piece::Field(_, text) if text.is_empty() => Some("empty"),
            Piece::Words(text) | Piece::Menu(_, text) | Piece::Field(_, text) => Some(text.as_str()),
        });
        Vec::from_iter(words).join(" ")
    }
}

fn value_piece(phrases: Phrases, spot: Spot, subject: &Operand, value: &Operand) -> Piece {
    let Operand::Text(text) = value else { return Piece::Menu(spot, phrases.operand(value)) };
    match phrases.meaning(subject, text) {
        Some(meaning) => Piece::Menu(spot, meaning),
        None => Piece::Field(spot, text.to_string()),
    }
}

pub(super) fn conditions(phrases: Phrases) -> Vec<Clause> {
    let clause = |(index, Condition { left, test, right, off }): (usize, &Condition)| {
        let value = value_piece(phrases, Spot::Right(index), left, right);
        let pieces = match (left, test, &value) {
            (Operand::Setting(Setting::Keys), Test::Includes, Piece::Menu(..)) => {
                vec![Piece::Words("Key".into()), value, Piece::Words("is pressed".into())]
            }
            (Operand::Setting(Setting::Click), Test::Equal, Piece::Menu(..)) => {
                vec![value, Piece::Words("is clicked".into())]
            }
            _ => vec![
                value_piece(phrases, Spot::Left(index), right, left),
                Piece::Menu(Spot::Test(index), lookup(&TESTS, *test).into()),
                value,
            ],
        };
        Clause { pieces, is_off: *off, is_pictured: false }
    };
    phrases.rule.pattern.iter().flat_map(|pattern| &pattern.conditions).enumerate().map(clause).collect()
}

pub(super) fn operations_on(target: &Operand) -> &'static [(Operation, &'static str)] {
    match target {
        Operand::Actor(_, Trait::Orientation) => &TURNS,
        Operand::Actor(_, Trait::Appearance) => &OPERATIONS[..1],
        _ => &OPERATIONS,
    }
}

pub(super) fn actions(phrases: Phrases) -> Vec<Clause> {
    let clause = |(index, action): (usize, &Action)| {
        let (mut pieces, is_pictured) = match &action.deed {
            Deed::Set { target, operation, value } => {
                let pieces = vec![
                    Piece::Menu(Spot::Target(index), phrases.operand(target)),
                    Piece::Menu(Spot::Operation(index), lookup(operations_on(target), *operation).into()),
                    value_piece(phrases, Spot::Value(index), target, value),
                ];
                (pieces, matches!(target, Operand::Actor(_, Trait::Appearance | Trait::Orientation)))
            }
            deed => (vec![Piece::Words(phrases.deed(deed))], !matches!(deed, Deed::Teleport { .. })),
        };
        let animation =
            Piece::Menu(Spot::Animation(index), lookup(phrases::animations(&action.deed), action.animation).into());
        pieces.extend(is_pictured.then_some(animation));
        Clause { pieces, is_off: false, is_pictured }
    };
    phrases.rule.actions.iter().enumerate().map(clause).collect()
}

pub(super) fn traits_of(project: &Project, figure: &Figure) -> Vec<Trait> {
    let declared = project.variables_of(&figure.character).unwrap_or_default().iter();
    [Trait::Appearance, Trait::Orientation]
        .into_iter()
        .chain(declared.map(|it| Trait::Variable(it.name.clone())))
        .collect()
}

fn text_of(value: &Value) -> Arc<str> {
    Read::of(value).text().unwrap_or("null".into()).into()
}

/// What an operand holds on one side, as far as the draft can tell.
pub(super) fn current(project: &Project, draft: &Draft, side: Side, operand: &Operand) -> Arc<str> {
    let initial = |owner: &str, name: &str| {
        let declared = project.variables_of(owner)?;
        declared.iter().position(|it| *it.name == *name).map(|index| (index, declared[index].initial(project)))
    };
    let of_actor = |id: &Arc<str>, part: &Trait| {
        let (figures, values) = draft.side(project, side);
        let figure = figures.iter().find(|figure| figure.id == *id)?;
        Some(match part {
            Trait::Appearance => figure.appearance.clone(),
            Trait::Orientation => figure.orientation.name().into(),
            Trait::Variable(name) => {
                let (index, default) = initial(&figure.character, name)?;
                text_of(values.get(id).and_then(|values| values.get(index)).unwrap_or(&default))
            }
            Trait::X => (draft.place?.0 + figure.at).x.to_string().into(),
            Trait::Y => (draft.place?.0 + figure.at).y.to_string().into(),
            _ => return None,
        })
    };
    let known = match operand {
        Operand::Actor(id, part) => of_actor(id, part),
        Operand::Global(asset, name) => initial(asset, name).map(|(_, value)| text_of(&value)),
        Operand::Grid(name) => {
            project.assets_of(&grid::TYPE).find_map(|it| initial(&it.id, name)).map(|it| text_of(&it.1))
        }
        Operand::Setting(Setting::Columns) => draft.place.map(|(_, size)| size.x.to_string().into()),
        Operand::Setting(Setting::Rows) => draft.place.map(|(_, size)| size.y.to_string().into()),
        Operand::Setting(Setting::WrapX | Setting::WrapY) => Some("true".into()),
        _ => None,
    };
    known.unwrap_or("1".into())
}

pub(super) fn chips(project: &Project, draft: &Draft, (side, actor): &(Side, Arc<str>)) -> Vec<Chip> {
    let chip = |part: Trait| {
        let (operand, phrases) = (Operand::Actor(actor.clone(), part.clone()), Phrases { project, rule: &draft.rule });
        let value = Operand::Text(current(project, draft, *side, &operand));
        let value = value_piece(phrases, Spot::Chip(part.clone()), &operand, &value);
        Chip { label: phrases::part(&part).into(), part, value }
    };
    draft.rule.figure(actor).into_iter().flat_map(|figure| traits_of(project, figure)).map(chip).collect()
}
