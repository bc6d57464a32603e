//! The characters of a project, ready to play.

use crate::compile::{Compiler, Node};
use crate::{Actor, Board, Fate};
use pinwheel_model::rules::{self, DOOR_VARIABLES, Orientation, Rule, Square};
use pinwheel_model::types::{character, grid, variables};
use pinwheel_model::{Asset, Code, Error, Id, Project, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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
}

pub(crate) struct Look {
    pub id: Arc<str>,
    pub name: Arc<str>,
    /// By orientation.
    squares: Vec<Vec<Square>>,
}

impl Character {
    fn without_rules(project: &Project, asset: &Asset) -> Self {
        let look = |appearance: &rules::Appearance| Look {
            id: appearance.id.clone(),
            name: appearance.name.clone(),
            squares: Orientation::all().map(|orientation| appearance.squares(orientation).collect()).collect(),
        };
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
        }
    }

    pub fn look(&self, id: &str) -> Option<&Look> {
        self.looks.iter().find(|look| id.is_empty() || *look.id == *id)
    }

    pub fn footprint(&self, appearance: &str, orientation: Orientation) -> &[Square] {
        self.look(appearance).map_or(&[Square::ORIGIN], |look| &look.squares[orientation.index()])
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
        let (mut book, mut warnings) = (Self::without_rules(project), Vec::new());
        for (index, asset) in project.assets_of(&character::TYPE).enumerate() {
            let mut compiler = Compiler::new(&book, index);
            let tree = compiler.tree(&asset.rules);
            warnings.extend(compiler.flaws.iter().map(|(rule, flaw)| {
                let name = if rule.name.is_empty() { "A rule".into() } else { format!("The rule {:?}", rule.name) };
                Error::new(Code::RuleInvalid, format!("{name} of {} is skipped. {flaw}", asset.name))
                    .at(format!("/assets/{}/rules/{}", asset.id, rule.id))
            }));
            (book.characters[index].node_count, book.characters[index].tree) = (compiler.node_count, tree);
        }
        let ids = project.assets().flat_map(|asset| asset.objects.all()).map(|object| &object.id);
        book.taken_ids = ids.filter(|id| id.starts_with(ACTOR_PREFIX)).cloned().collect();
        (book, warnings)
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
