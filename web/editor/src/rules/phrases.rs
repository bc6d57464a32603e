//! The parts of a rule in plain words.

use crate::words;
use pinwheel_model::Project;
use pinwheel_model::rules::{
    Animation, Deed, Figure, Operand, Operation, Orientation, Rounds, Rule, RuleKind, Setting, Square, Test, Trait,
    parse_key,
};
use pinwheel_model::types::character;

pub const TESTS: [(Test, &str); 10] = [
    (Test::Equal, "is"),
    (Test::Unequal, "is not"),
    (Test::Less, "is less than"),
    (Test::AtMost, "is at most"),
    (Test::Greater, "is more than"),
    (Test::AtLeast, "is at least"),
    (Test::StartsWith, "starts with"),
    (Test::EndsWith, "ends with"),
    (Test::Contains, "contains"),
    (Test::Includes, "includes"),
];
pub const OPERATIONS: [(Operation, &str); 3] =
    [(Operation::Set, "becomes"), (Operation::Add, "goes up by"), (Operation::Subtract, "goes down by")];
pub const TURNS: [(Operation, &str); 3] =
    [(Operation::Set, "becomes"), (Operation::Add, "turns by"), (Operation::Subtract, "turns back by")];

/// Only a move can glide. For any other action, jumping is the same.
pub fn animations(deed: &Deed) -> &'static [(Animation, &'static str)] {
    match deed {
        Deed::Move { .. } | Deed::Shift { .. } => {
            &[(Animation::Glide, "gliding"), (Animation::Jump, "jumping"), (Animation::Skip, "unseen")]
        }
        _ => &[(Animation::Glide, "shown"), (Animation::Skip, "unseen")],
    }
}

/// The first words stand for whatever the table lacks.
pub fn lookup<T: PartialEq>(table: &[(T, &'static str)], wanted: T) -> &'static str {
    table.iter().find(|(own, _)| *own == wanted).unwrap_or(&table[0]).1
}

pub fn orientation(orientation: Orientation) -> &'static str {
    const WORDS: [&str; 8] = [
        "upright",
        "a quarter turn right",
        "a half turn",
        "a quarter turn left",
        "mirrored",
        "mirrored and turned right",
        "mirrored top to bottom",
        "mirrored and turned left",
    ];
    WORDS[orientation.index()]
}

pub fn key(text: &str) -> String {
    parse_key(text).map_or(text.into(), |key| words::key(key.name()))
}

/// Such as "2 right, 1 up".
pub fn way(Square { x, y }: Square) -> String {
    let along = |count: i32, [less, more]: [&str; 2]| {
        (count != 0).then(|| format!("{} {}", count.abs(), if count < 0 { less } else { more }))
    };
    let parts = Vec::from_iter([along(x, ["left", "right"]), along(y, ["down", "up"])].into_iter().flatten());
    if parts.is_empty() { "here".into() } else { parts.join(", ") }
}

pub fn kind(kind: &RuleKind) -> String {
    match kind {
        RuleKind::Rule => "Rule".into(),
        RuleKind::Comment => "Comment".into(),
        RuleKind::First => "Do the first that fits".into(),
        RuleKind::Random => "Do one at random".into(),
        RuleKind::All => "Do all that fit, then go on".into(),
        RuleKind::Loop(Rounds::Count(count)) => format!("Repeat {}", words::count(*count.max(&1) as usize, "time")),
        RuleKind::Loop(Rounds::Variable(name)) => format!("Repeat {name} times"),
        RuleKind::Idle => "Every turn".into(),
        RuleKind::Click => "When I am clicked".into(),
        RuleKind::Key(text) => format!("When {} is pressed", key(text)),
    }
}

pub fn setting(setting: Setting) -> &'static str {
    match setting {
        Setting::Columns => "Grid's columns",
        Setting::Rows => "Grid's rows",
        Setting::WrapX => "Grid wraps sideways",
        Setting::WrapY => "Grid wraps upright",
        Setting::SquareSize => "Grid's square size",
        Setting::Background => "Grid's background",
        Setting::Follow => "Whom the camera follows",
        Setting::Stage => "Current grid",
        Setting::Keys => "Pressed keys",
        Setting::Click => "Clicked actor",
    }
}

pub fn part(wanted: &Trait) -> &str {
    match wanted {
        Trait::Appearance => "look",
        Trait::Orientation => "pose",
        Trait::X => "x",
        Trait::Y => "y",
        Trait::Id => "id",
        Trait::Variable(name) => name,
    }
}

/// Words for what one rule names.
#[derive(Clone, Copy)]
pub struct Phrases<'a> {
    pub project: &'a Project,
    pub rule: &'a Rule,
}

impl Phrases<'_> {
    /// By its character. One that has a twin in the frame is also told by its place.
    pub fn actor(self, id: &str) -> String {
        let Some(figure) = self.rule.figure(id) else { return "Someone".into() };
        let name = self.project.asset(&figure.character).map_or("(deleted)", |asset| &asset.name);
        let pattern = self.rule.pattern.as_ref();
        let is_twin = |other: &Figure| {
            other.id != figure.id
                && other.character == figure.character
                && pattern.is_some_and(|it| it.frame.contains(other.at))
        };
        match pattern.is_some_and(|pattern| *pattern.main == *id) || !self.rule.figures().any(is_twin) {
            true => name.into(),
            false => format!("{name} ({})", way(figure.at)),
        }
    }

    pub fn operand(self, operand: &Operand) -> String {
        match operand {
            Operand::Text(text) if text.is_empty() => "empty".into(),
            Operand::Text(text) => text.to_string(),
            Operand::Actor(actor, Trait::Id) => self.actor(actor),
            Operand::Actor(actor, wanted) => format!("{}'s {}", self.actor(actor), part(wanted)),
            Operand::Global(_, name) => name.to_string(),
            Operand::Grid(name) => format!("Grid's {name}"),
            Operand::Setting(own) => setting(*own).into(),
        }
    }

    /// A text as it reads beside `subject`: an appearance by its name, and so on. `None` if it is just a text.
    pub fn meaning(self, subject: &Operand, text: &str) -> Option<String> {
        match subject {
            Operand::Actor(actor, Trait::Appearance) => {
                let asset = self.project.asset(&self.rule.figure(actor)?.character)?;
                character::appearance(asset, text).map(|appearance| appearance.name.trim().into())
            }
            Operand::Actor(_, Trait::Orientation) => Orientation::parse(text).map(|it| orientation(it).into()),
            Operand::Setting(Setting::Keys) => parse_key(text).map(|_| key(text)),
            Operand::Setting(Setting::Click) => self.rule.figure(text).map(|_| self.actor(text)),
            Operand::Setting(Setting::Stage | Setting::Follow) => {
                self.project.object(text).map(|it| it.name.to_string())
            }
            Operand::Setting(Setting::Background) => self.project.asset(text).map(|it| it.name.to_string()),
            _ => None,
        }
    }

    /// Of any action but Set, which has parts to edit.
    pub fn deed(self, deed: &Deed) -> String {
        match deed {
            Deed::Move { actor, to } => {
                match *to - self.rule.figure(actor).map_or(Square::ORIGIN, |figure| figure.at) {
                    Square::ORIGIN => format!("Move {} back", self.actor(actor)),
                    by => format!("Move {} {}", self.actor(actor), way(by)),
                }
            }
            Deed::Shift { actor, by } => format!("Move {} {}", self.actor(actor), way(*by)),
            Deed::Create(figure) => {
                let name = self.project.asset(&figure.character).map_or("(deleted)", |asset| &asset.name);
                format!("Add a new {name} {}", way(figure.at))
            }
            Deed::Delete { actor } => format!("Remove {}", self.actor(actor)),
            Deed::Teleport { actor, door } => format!("Send {} through {}", self.actor(actor), self.actor(door)),
            Deed::Set { target, .. } => format!("Change {}", self.operand(target)),
        }
    }

    /// Its name, or else what it does.
    pub fn title(self) -> String {
        match self.rule.actions.first() {
            _ if !self.rule.name.is_empty() => self.rule.name.to_string(),
            Some(action) => self.deed(&action.deed),
            None => kind(&self.rule.kind),
        }
    }
}
