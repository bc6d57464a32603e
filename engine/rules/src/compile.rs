//! Turns the names in a rule into indices, and its picture into a list of squares.

use crate::book::Rulebook;
use pinwheel_model::rules::{
    Action, Animation, Deed, Figure, Operand, Operation, Orientation, Pattern, Rounds, Rule, RuleKind, Setting, Square,
    Test, Trait, key_text, parse_key,
};
use pinwheel_model::{Id, Value};
use std::sync::Arc;

/// In all the pictures of a project, with each square of an actor counted too.
const MAX_PICTURED_SQUARES: usize = 2_000_000;

/// Or why the rule is skipped.
type Compiled<T> = Result<T, String>;

pub(crate) struct Node {
    pub id: Id,
    /// Unique within its character.
    pub number: usize,
    pub flow: Flow,
    pub picture: Option<Picture>,
    pub children: Vec<Node>,
}

pub(crate) enum Flow {
    Rule(Vec<(Step, Animation)>),
    First,
    Random,
    All,
    Loop(Count),
    Click,
    Key(String),
}

#[derive(Clone, Copy)]
pub(crate) enum Count {
    Fixed(u32),
    Variable(usize),
}

pub(crate) struct Picture {
    pub roles: Vec<Role>,
    /// In the order in which they are looked at.
    pub spots: Vec<Spot>,
    /// `None` for one that is switched off.
    pub conditions: Vec<Option<Comparison>>,
    /// The conditions that can be tested before any square is looked at.
    pub gates: Vec<usize>,
    /// Where actions end.
    pub offsets: Vec<Square>,
    /// The roles that must be cast when matching one to one; the first `named_count` are those that the rule names.
    pub casting_order: Vec<usize>,
    pub named_count: usize,
}

/// An actor of the picture, which an actor of the board may be bound to.
pub(crate) struct Role {
    pub id: Arc<str>,
    pub character: u32,
    pub at: Square,
    pub is_main: bool,
    /// It covers more than one square of the frame.
    pub is_large: bool,
    /// By an action or a condition, so it must be bound.
    pub is_named: bool,
    pub conditions: Vec<usize>,
    /// Those that it covers and that are not ignored; if there are none, the ignored ones.
    pub spots: Vec<usize>,
}

pub(crate) struct Spot {
    pub offset: Square,
    pub is_ignored: bool,
    pub roles: Vec<usize>,
}

pub(crate) struct Comparison {
    pub sides: [Source; 2],
    pub test: Test,
}

/// An actor is given by its slot: the roles come first, then what the actions create.
pub(crate) enum Source {
    Constant(Value),
    Actor(usize, Part),
    Global(usize),
    Grid(usize),
    Setting(Setting),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Appearance,
    Orientation,
    X,
    Y,
    Id,
    Variable(usize),
}

pub(crate) enum Step {
    Move(usize, Square),
    Shift(usize, Square),
    Create { character: u32, at: Square, appearance: Arc<str>, orientation: Orientation },
    Delete(usize),
    Teleport { actor: usize, door: usize },
    Set(Source, Operation, Source),
}

pub(crate) struct Compiler<'a> {
    book: &'a Rulebook,
    owner: usize,
    /// The id and the character of each slot of the rule in hand.
    slots: Vec<(Arc<str>, u32)>,
    pub node_count: usize,
    pub pictured_squares: usize,
    pub flaws: Vec<(&'a Rule, String)>,
}

impl<'a> Compiler<'a> {
    pub fn new(book: &'a Rulebook, owner: usize) -> Self {
        Self { book, owner, slots: Vec::new(), node_count: 0, pictured_squares: 0, flaws: Vec::new() }
    }

    /// Leaves out comments, and what is switched off or flawed.
    pub fn tree(&mut self, rules: &'a [Rule]) -> Vec<Node> {
        let mut nodes = Vec::new();
        for rule in rules.iter().filter(|rule| !rule.off && rule.kind != RuleKind::Comment) {
            match self.body(rule) {
                Ok((flow, picture)) => {
                    let children = self.tree(&rule.rules);
                    nodes.push(Node { id: rule.id.clone(), number: self.node_count, flow, picture, children });
                    self.node_count += 1;
                }
                Err(flaw) => self.flaws.push((rule, flaw)),
            }
        }
        nodes
    }

    pub fn body(&mut self, rule: &Rule) -> Compiled<(Flow, Option<Picture>)> {
        self.slots.clear();
        let picture = rule.pattern.as_ref().map(|pattern| self.picture(pattern, &rule.actions)).transpose()?;
        let flow = match &rule.kind {
            RuleKind::Rule => {
                let steps = rule.actions.iter().map(|action| Ok((self.step(&action.deed)?, action.animation)));
                Flow::Rule(steps.collect::<Compiled<_>>()?)
            }
            RuleKind::First | RuleKind::Idle | RuleKind::Comment => Flow::First,
            RuleKind::Random => Flow::Random,
            RuleKind::All => Flow::All,
            RuleKind::Loop(Rounds::Count(count)) => Flow::Loop(Count::Fixed(*count.max(&1))),
            RuleKind::Loop(Rounds::Variable(name)) => Flow::Loop(Count::Variable(self.variable(self.owner, name)?)),
            RuleKind::Click => Flow::Click,
            RuleKind::Key(key) => Flow::Key(parse_key(key).map_or_else(|| key.to_string(), key_text)),
        };
        Ok((flow, picture))
    }

    fn add_slot(&mut self, figure: &Figure) -> Compiled<u32> {
        let character = self.book.index_of(&figure.character).ok_or("It shows a character that has been deleted.")?;
        self.slots.push((figure.id.clone(), character));
        Ok(character)
    }

    fn slot(&self, actor: &str) -> Compiled<usize> {
        let slot = self.slots.iter().rposition(|(id, _)| **id == *actor);
        Ok(slot.ok_or("It names an actor that is not in its picture.")?)
    }

    fn variable(&self, character: usize, name: &str) -> Compiled<usize> {
        let character = &self.book.characters[character];
        character.variable(name).ok_or_else(|| format!("{} has no variable {name}.", character.name))
    }

    fn source(&self, operand: &Operand) -> Compiled<Source> {
        Ok(match operand {
            Operand::Text(text) => Source::Constant(Value::Text(text.clone())),
            Operand::Actor(actor, wanted) => {
                let slot = self.slot(actor)?;
                let part = match wanted {
                    Trait::Appearance => Part::Appearance,
                    Trait::Orientation => Part::Orientation,
                    Trait::X => Part::X,
                    Trait::Y => Part::Y,
                    Trait::Id => Part::Id,
                    Trait::Variable(name) => Part::Variable(self.variable(self.slots[slot].1 as usize, name)?),
                };
                Source::Actor(slot, part)
            }
            Operand::Global(asset, name) => {
                let index = self.book.globals.iter().position(|global| (&global.0, &global.1) == (asset, name));
                Source::Global(index.ok_or_else(|| format!("The shared variable {name} has been deleted."))?)
            }
            Operand::Grid(name) => {
                let index = self.book.grid_variables.iter().position(|own| own == name);
                Source::Grid(index.ok_or_else(|| format!("No grid has a variable {name}."))?)
            }
            Operand::Setting(setting) => Source::Setting(*setting),
        })
    }

    fn step(&mut self, deed: &Deed) -> Compiled<Step> {
        Ok(match deed {
            Deed::Move { actor, to } => Step::Move(self.slot(actor)?, *to),
            Deed::Shift { actor, by } => Step::Shift(self.slot(actor)?, *by),
            Deed::Create(figure) => Step::Create {
                character: self.add_slot(figure)?,
                at: figure.at,
                appearance: figure.appearance.clone(),
                orientation: figure.orientation,
            },
            Deed::Delete { actor } => Step::Delete(self.slot(actor)?),
            Deed::Teleport { actor, door } => Step::Teleport { actor: self.slot(actor)?, door: self.slot(door)? },
            Deed::Set { target, operation, value } => Step::Set(self.source(target)?, *operation, self.source(value)?),
        })
    }

    fn count_squares(&mut self, count: usize) -> Compiled<()> {
        self.pictured_squares = self.pictured_squares.saturating_add(count);
        match self.pictured_squares > MAX_PICTURED_SQUARES {
            true => Err(format!("The pictures of a project hold at most {MAX_PICTURED_SQUARES} squares in all.")),
            false => Ok(()),
        }
    }

    fn picture(&mut self, pattern: &Pattern, actions: &[Action]) -> Compiled<Picture> {
        self.count_squares((pattern.frame.size().x * pattern.frame.size().y) as usize)?;
        let spot = |offset| Spot { offset, is_ignored: pattern.ignored.contains(&offset), roles: Vec::new() };
        let (mut spots, mut roles) = (Vec::from_iter(pattern.frame.squares().map(spot)), Vec::new());
        for figure in &pattern.actors {
            let character = self.add_slot(figure)?;
            let footprint = self.book.characters[character as usize].footprint(&figure.appearance, figure.orientation);
            self.count_squares(footprint.len())?;
            let place = |offset: &Square| spots.binary_search_by_key(&(figure.at + *offset), |spot| spot.offset).ok();
            let mut own = Vec::from_iter(footprint.iter().filter_map(place));
            own.iter().for_each(|&spot| spots[spot].roles.push(roles.len()));
            let is_large = own.len() > 1;
            if own.iter().any(|&spot| !spots[spot].is_ignored) {
                own.retain(|&spot| !spots[spot].is_ignored);
            }
            let naming = pattern.conditions.iter().enumerate().filter(|(_, condition)| condition.names(&figure.id));
            roles.push(Role {
                id: figure.id.clone(),
                character,
                at: figure.at,
                is_main: figure.id == pattern.main,
                is_large,
                is_named: actions.iter().any(|action| action.deed.needs(&figure.id))
                    || !own.is_empty() && naming.clone().next().is_some(),
                conditions: naming.filter(|(_, condition)| !condition.off).map(|(index, _)| index).collect(),
                spots: own,
            });
        }
        let conditions = pattern.conditions.iter().map(|condition| {
            let sides = || Ok([self.source(&condition.left)?, self.source(&condition.right)?]);
            (!condition.off).then(|| sides().map(|sides| Comparison { sides, test: condition.test })).transpose()
        });
        let conditions = conditions.collect::<Compiled<Vec<_>>>()?;
        let is_free =
            |side: &Source| matches!(side, Source::Constant(_) | Source::Grid(_) | Source::Setting(Setting::Keys));
        let is_gate = |index: &usize| conditions[*index].as_ref().is_some_and(|it| it.sides.iter().all(is_free));
        let offsets = actions.iter().filter_map(|action| match &action.deed {
            Deed::Move { to: at, .. } | Deed::Create(Figure { at, .. }) => Some(*at),
            _ => None,
        });
        let is_needed = |role: &Role| role.is_named || role.spots.iter().any(|&spot| !spots[spot].is_ignored);
        let mut casting_order = Vec::from_iter((0..roles.len()).filter(|&role| is_needed(&roles[role])));
        casting_order.sort_by_key(|&role| !roles[role].is_named);
        Ok(Picture {
            gates: (0..conditions.len()).filter(is_gate).collect(),
            offsets: offsets.collect(),
            named_count: roles.iter().filter(|role| role.is_named).count(),
            casting_order,
            roles,
            spots,
            conditions,
        })
    }
}
