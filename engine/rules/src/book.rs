//! The characters of a project, ready to play.

use crate::compile::{Compiler, Node};
use crate::prefetch::near_squares;
use crate::{Actor, Board, Fate};
use pinwheel_model::rules::{Appearance, DOOR_VARIABLES, Orientation, Rule, Square};
use pinwheel_model::types::{character, grid, variables};
use pinwheel_model::{Asset, Code, Error, Id, Project, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

/// Codako's, whose ids get special treatment in globals.
pub(crate) const ACTOR_PREFIX: &str = "actor:";

pub struct Rulebook {
    pub(crate) characters: Vec<Character>,
    indices: BTreeMap<Id, u32>,
    /// The names that any grid declares.
    pub grid_variables: Vec<Arc<str>>,
    pub(crate) globals: Vec<(Id, Arc<str>)>,
    /// Stored objects whose ids look like those of created actors.
    taken_ids: BTreeSet<Id>,
}

pub(crate) struct Character {
    pub id: Id,
    pub name: Arc<str>,
    pub layer: f64,
    looks: Vec<Look>,
    pub variable_names: Vec<Arc<str>>,
    pub defaults: Vec<Value>,
    pub is_door: bool,
    /// Each appearance covers the square that the actor stands on.
    pub always_fills_anchor: bool,
    pub tree: Vec<Node>,
    pub node_count: usize,
    /// Those that its rules are most likely to look at.
    pub near_squares: Vec<Square>,
}

struct Look {
    appearance: Appearance,
    /// By orientation.
    squares: [OnceLock<Vec<Square>>; 8],
}

impl Character {
    fn without_rules(project: &Project, asset: &Asset) -> Self {
        let look = |appearance: &Appearance| Look { appearance: appearance.clone(), squares: Default::default() };
        Self {
            id: asset.id.clone(),
            name: asset.name.clone(),
            layer: asset.value(character::LAYER).number(),
            looks: asset.appearances.iter().map(look).collect(),
            variable_names: asset.variables.iter().map(|variable| variable.name.clone()).collect(),
            defaults: asset.variables.iter().map(|variable| variable.initial(project)).collect(),
            is_door: character::is_door(asset),
            always_fills_anchor: asset
                .appearances
                .iter()
                .all(|it| it.squares(Orientation::default()).any(|at| at == Square::ORIGIN)),
            tree: Vec::new(),
            node_count: 0,
            near_squares: Vec::new(),
        }
    }

    fn look(&self, id: &str) -> Option<&Look> {
        self.looks.iter().find(|look| id.is_empty() || *look.appearance.id == *id)
    }

    pub fn appearance(&self, id: &str) -> Option<&Appearance> {
        self.look(id).map(|look| &look.appearance)
    }

    pub fn footprint(&self, appearance: &str, orientation: Orientation) -> &[Square] {
        let Some(look) = self.look(appearance) else { return &[Square::ORIGIN] };
        look.squares[orientation.index()].get_or_init(|| look.appearance.squares(orientation).collect())
    }

    pub fn variable(&self, name: &str) -> Option<usize> {
        self.variable_names.iter().position(|own| **own == *name)
    }

    pub fn door_variables(&self) -> Option<[Option<usize>; 3]> {
        self.is_door.then(|| DOOR_VARIABLES.map(|name| self.variable(name)))
    }
}

impl Rulebook {
    /// With a warning for each rule that has to be skipped.
    pub fn new(project: &Project) -> (Self, Vec<Error>) {
        let (mut book, mut warnings, mut pictured_squares) = (Self::without_rules(project), Vec::new(), 0);
        for (index, asset) in project.assets_of(&character::TYPE).enumerate() {
            let mut compiler = Compiler::new(&book, index);
            compiler.pictured_squares = pictured_squares;
            let tree = compiler.tree(&asset.rules);
            pictured_squares = compiler.pictured_squares;
            warnings.extend(compiler.flaws.iter().map(|(rule, flaw)| {
                let name = if rule.name.is_empty() { "A rule".into() } else { format!("The rule {:?}", rule.name) };
                Error::new(Code::RuleInvalid, format!("{name} of {} is skipped. {flaw}", asset.name))
                    .at(format!("/assets/{}/rules/{}", asset.id, rule.id))
            }));
            (book.characters[index].node_count, book.characters[index].tree) = (compiler.node_count, tree);
            book.characters[index].near_squares = near_squares(&asset.rules);
        }
        let ids = project.assets().flat_map(|asset| asset.objects.all()).map(|object| &object.id);
        book.taken_ids = ids.filter(|id| id.starts_with(ACTOR_PREFIX)).cloned().collect();
        (book, warnings)
    }

    /// Whether an edit has left alone all that a rulebook and the layout of its boards follow from.
    pub fn is_the_same_for(old: &Project, new: &Project) -> bool {
        [&character::TYPE, &grid::TYPE, &variables::TYPE].into_iter().all(|asset_type| {
            let [old, new] = [old, new].map(|project| project.assets_of(asset_type).map(std::ptr::from_ref));
            old.eq(new)
        })
    }

    /// Enough to judge and to rehearse single rules.
    pub fn without_rules(project: &Project) -> Self {
        let cast = project.assets_of(&character::TYPE);
        let characters = Vec::from_iter(cast.map(|asset| Character::without_rules(project, asset)));
        let of_grids = project.assets_of(&grid::TYPE).flat_map(|asset| &asset.variables);
        let globals = project
            .assets_of(&variables::TYPE)
            .flat_map(|asset| asset.variables.iter().map(|variable| (asset.id.clone(), variable.name.clone())));
        Self {
            indices: characters.iter().map(|character| character.id.clone()).zip(0..).collect(),
            characters,
            grid_variables: BTreeSet::from_iter(of_grids.map(|variable| variable.name.clone())).into_iter().collect(),
            globals: globals.collect(),
            taken_ids: BTreeSet::new(),
        }
    }

    pub fn index_of(&self, character: &str) -> Option<u32> {
        self.indices.get(character).copied()
    }

    pub fn variable_count(&self, character: u32) -> usize {
        self.characters[character as usize].defaults.len()
    }

    pub fn character_id(&self, actor: &Actor) -> &Id {
        &self.character(actor).id
    }

    pub(crate) fn character(&self, actor: &Actor) -> &Character {
        &self.characters[actor.character as usize]
    }

    pub fn variables_of<'a>(&self, board: &'a Board, actor: &Actor) -> &'a [Value] {
        &board.variables[actor.first_variable as usize..][..self.character(actor).defaults.len()]
    }

    pub(crate) fn squares_of(&self, actor: &Actor) -> impl Iterator<Item = Square> + use<'_> {
        let (footprint, at) = (self.character(actor).footprint(&actor.appearance, actor.orientation), actor.square);
        footprint.iter().map(move |offset| at + *offset)
    }

    /// Why a rule or a group of this character is skipped, leaving aside what it holds.
    pub fn flaw(&self, character: &str, rule: &Rule) -> Option<String> {
        Compiler::new(self, self.index_of(character)? as usize).body(rule).err()
    }

    /// An actor with default values and a fresh id, whose variables are added to the board.
    pub(crate) fn new_actor(&self, board: &mut Board, character: u32) -> Actor {
        let ids = std::iter::repeat_with(|| {
            board.created += 1;
            Id::from(format!("{ACTOR_PREFIX}{:08}", board.created))
        });
        let id = { ids }.find(|id| !self.taken_ids.contains(id)).expect("the numbers never end");
        let (Character { layer, defaults, .. }, first_variable) =
            (&self.characters[character as usize], board.variables.len() as u32);
        board.variables.extend_from_slice(defaults);
        let (square, appearance, orientation) = Default::default();
        Actor { id, character, layer: *layer, square, appearance, orientation, first_variable, fate: Fate::Changed }
    }
}
