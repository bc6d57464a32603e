//! The rule tree as the tab lists it.

use super::phrases::{self, Phrases};
use super::picture::picture_the_conditions;
use super::{Picture, clauses};
use crate::Editor;
use crate::icons::*;
use pinwheel_model::rules::{Area, Rule, RuleKind, Square};
use pinwheel_model::{Asset, Id};
use pinwheel_rules::{FigureValues, Rulebook};

/// An action may send an actor far out of the frame, which a small picture need not follow.
const MAX_REACH: i32 = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: Id,
    pub kind: RuleKind,
    pub icon: Icon,
    pub name: String,
    /// What it is called while it has no name; of a group, what kind it is.
    pub caption: String,
    pub is_off: bool,
    /// Why it is skipped.
    pub flaw: Option<String>,
    pub before: Option<Picture>,
    pub after: Option<Picture>,
    /// Each with whether it is switched off.
    pub conditions: Vec<(String, bool)>,
    /// What the pictures do not show.
    pub changes: Vec<String>,
    pub cards: Vec<Card>,
}

pub(super) fn icon_of(kind: &RuleKind) -> Icon {
    match kind {
        RuleKind::Rule => LuGripVertical,
        RuleKind::Comment => LuMessageSquare,
        RuleKind::First => LuListOrdered,
        RuleKind::Random => LuShuffle,
        RuleKind::All => LuListChecks,
        RuleKind::Loop(_) => LuRepeat,
        RuleKind::Idle => LuHourglass,
        RuleKind::Click => LuMousePointerClick,
        RuleKind::Key(_) => LuKeyboard,
    }
}

impl Editor {
    pub fn rule_cards(&self) -> Vec<Card> {
        let Some(asset) = self.staged_character() else { return Vec::new() };
        let book = Rulebook::without_rules(&self.project);
        asset.rules.iter().map(|rule| self.card(&book, asset, rule)).collect()
    }

    fn card(&self, book: &Rulebook, asset: &Asset, rule: &Rule) -> Card {
        let (inner, mut rule) = (&rule.rules, Rule { rules: Vec::new(), ..rule.clone() });
        rule.pattern.iter_mut().for_each(|pattern| picture_the_conditions(&self.project, pattern));
        let rule = &rule;
        let (phrases, pattern) = (Phrases { project: &self.project, rule }, rule.pattern.as_ref());
        let after = book.rehearse(rule, &FigureValues::new()).map(|(figures, _)| figures);
        let frame = pattern.map(|pattern| pattern.frame).unwrap_or_default();
        let reach = Area {
            min: frame.min - Square::new(MAX_REACH, MAX_REACH),
            max: frame.max + Square::new(MAX_REACH, MAX_REACH),
        };
        let moved =
            after.iter().flatten().filter(|figure| rule.actions.iter().any(|action| action.deed.needs(&figure.id)));
        let view = moved.fold(frame, |view, figure| view.including(reach.clamp(figure.at)));
        let conditions = clauses::conditions(phrases).into_iter();
        let changes = clauses::actions(phrases).into_iter().filter(|clause| !clause.is_pictured);
        Card {
            id: rule.id.clone(),
            kind: rule.kind.clone(),
            icon: icon_of(&rule.kind),
            name: rule.name.to_string(),
            caption: if rule.kind == RuleKind::Rule { phrases.title() } else { phrases::kind(&rule.kind) },
            is_off: rule.off,
            flaw: book.flaw(&asset.id, rule),
            before: pattern.map(|pattern| Picture::new(&self.project, pattern, &pattern.actors, view)),
            after: pattern.zip(after).map(|(pattern, figures)| Picture::new(&self.project, pattern, &figures, view)),
            conditions: conditions.map(|clause| (clause.sentence(), clause.is_off)).collect(),
            changes: changes.map(|clause| clause.sentence()).collect(),
            cards: inner.iter().map(|inner| self.card(book, asset, inner)).collect(),
        }
    }
}
