//! Picture rules as text, a rule or a group a line. What is indented under a group is in it.
//!
//! ```text
//! key Right
//!   Push: @O. > .@O | if O.heavy = no | do @.pushes add 1
//! loop 3: @ | if grid.wind > 0
//!   Fall: @/. > ./@
//! ```
//!
//! A picture is rows from the top with `/` between them: `@` is the main actor, `.` an empty square, `?` an ignored one,
//! and any other mark a character of the legend. Equal marks before and after are the same actors, in order; a second
//! `O` is called `O2`. A group's picture is its check. The groups are `first`, `random`, `all`, `loop N`, `idle`,
//! `click` and `key K`, and `# words` is a comment.
//!
//! After a `|` come `if A TEST B`, `do A OPERATION B`, `ignore X,Y`, `with MARK X,Y` for one more actor on a square,
//! `teleport MARK`, `jump`, `skip` and `off`. An operand is `MARK.name`, `grid.name`, `setting.name`,
//! `VariablesAsset.name`, or else a text.

use crate::Builder;
use pinwheel_model::rules::{
    Animation, Area, Condition, Deed, Figure, Operand, Pattern, Rounds, Rule, RuleKind, Square, Trait,
};
use pinwheel_model::types::{grid, variables};
use pinwheel_model::{Edit, Id, NewObject, Position, Project, from_json};
use std::iter::Peekable;

/// Marks, each with the name of a character.
pub type Legend<'a> = &'a [(char, &'a str)];

struct Reader<'a> {
    game: &'a Builder,
    legend: Legend<'a>,
    owner: &'a str,
    count: usize,
}

impl Builder {
    /// Replaces the rules of the character of this name.
    #[track_caller]
    pub fn rules(&mut self, character: &str, legend: Legend, source: &str) {
        let mut lines = source.lines().filter(|line| !line.trim().is_empty()).peekable();
        let rules = Reader { game: self, legend, owner: character, count: 0 }.list(&mut lines);
        self.apply(Edit::SetRules { id: self.named(character), rules });
    }

    /// Places an actor under a grid for each mark of a map that the legend has, and answers them in reading order.
    #[track_caller]
    pub fn populate(&mut self, stage: &Id, legend: Legend, map: &str) -> Vec<Id> {
        let placed = self.project.object(stage).expect("the grid is placed");
        let size = self.project.object_values(&placed)[grid::SQUARE_SIZE].number();
        let (mut actors, mut edits) = (Vec::new(), Vec::new());
        for (square, mark) in marks(map) {
            let Some((_, name)) = legend.iter().find(|(own, _)| *own == mark) else { continue };
            let id = self.ids.fresh();
            let position = Position::tidy(grid::centre_of(square + Square::new(1, 1), size), 0.0);
            let new = NewObject::new(&self.holder, &id, &self.named(name));
            edits.push(Edit::AddObject(NewObject { position, parent_id: Some(stage.clone()), ..new }));
            actors.push(id);
        }
        self.apply(Edit::batch(edits));
        actors
    }
}

/// In reading order, from 0, 0 at the bottom left.
fn marks(picture: &str) -> Vec<(Square, char)> {
    let rows = Vec::from_iter(picture.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty()));
    let numbered = (0..rows.len() as i32).rev().zip(rows);
    numbered.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, mark)| (Square::new(x, y), mark))).collect()
}

fn square(text: &str) -> Square {
    let (x, y) = text.split_once(',').expect("a square is x,y");
    [x, y].map(|axis| axis.parse().expect("a square is two whole numbers")).into()
}

impl Reader<'_> {
    fn list<'s>(&mut self, lines: &mut Peekable<impl Iterator<Item = &'s str>>) -> Vec<Rule> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let (own, mut rules) = (lines.peek().map_or(0, |line| indent(line)), Vec::new());
        while let Some(line) = lines.next_if(|line| indent(line) == own) {
            let mut rule = self.rule(line.trim());
            if lines.peek().is_some_and(|next| indent(next) > own) {
                rule.rules = self.list(lines);
            }
            rules.push(rule);
        }
        rules
    }

    fn rule(&mut self, line: &str) -> Rule {
        self.count += 1;
        let (id, mut parts) = (Id::from(format!("r{}", self.count)), line.split(" | "));
        let first = parts.next().unwrap_or_default();
        let (head, pictures) = first.split_once(": ").unwrap_or((first, ""));
        let kind = match head.split_once(' ').unwrap_or((head, "")) {
            ("#", _) => return Rule::new(id, RuleKind::Comment, &line[2..]),
            ("key", key) => RuleKind::Key(key.into()),
            ("loop", count) => RuleKind::Loop(count.parse().map_or(Rounds::Variable(count.into()), Rounds::Count)),
            _ => from_json(head.into()).unwrap_or(RuleKind::Rule),
        };
        let mut rule = Rule::new(id, kind.clone(), if kind == RuleKind::Rule { head } else { "" });
        if !pictures.is_empty() {
            self.picture(&mut rule, pictures);
        }
        parts.for_each(|part| self.amend(&mut rule, part));
        rule
    }

    fn figures(&self, marks: &[(Square, char)], origin: Square) -> Vec<Figure> {
        let figure = |(index, &(at, mark)): (usize, &(Square, char))| {
            let name = if mark == '@' { self.owner } else { self.legend.iter().find(|(own, _)| *own == mark)?.1 };
            let earlier = marks[..index].iter().filter(|(_, own)| *own == mark).count();
            let id = if earlier == 0 { mark.to_string() } else { format!("{mark}{}", earlier + 1) };
            let (character, (appearance, orientation)) = (self.game.named(name), Default::default());
            Some(Figure { id: id.into(), character, at: at - origin, appearance, orientation })
        };
        marks.iter().enumerate().filter_map(figure).collect()
    }

    fn picture(&self, rule: &mut Rule, pictures: &str) {
        let (before, after) = pictures.split_once(" > ").unwrap_or((pictures, pictures));
        let before = marks(before);
        let (origin, _) = *before.iter().find(|(_, mark)| *mark == '@').expect("a picture has a main actor");
        let (old, new) = (self.figures(&before, origin), self.figures(&marks(after), origin));
        let changes = old.iter().filter_map(|figure| match new.iter().find(|it| it.id == figure.id) {
            None => Some(Deed::Delete { actor: figure.id.clone() }),
            Some(moved) => (moved.at != figure.at).then(|| Deed::Move { actor: figure.id.clone(), to: moved.at }),
        });
        let created = new.iter().filter(|figure| old.iter().all(|it| it.id != figure.id)).cloned().map(Deed::Create);
        rule.actions = changes.chain(created).map(Into::into).collect();
        rule.pattern = Some(Pattern {
            main: "@".into(),
            frame: before.iter().fold(Area::default(), |frame, (at, _)| frame.including(*at - origin)),
            ignored: before.iter().filter(|(_, mark)| *mark == '?').map(|(at, _)| *at - origin).collect(),
            actors: old,
            conditions: Vec::new(),
        });
    }

    fn amend(&self, rule: &mut Rule, part: &str) {
        let (known, project) = (rule.clone(), &self.game.project);
        let operand = |text: &str| operand(project, &known, text);
        match (&Vec::from_iter(part.split(' '))[..], &mut rule.pattern) {
            (["off"], _) => rule.off = true,
            ([style @ ("jump" | "skip")], _) => {
                let animation = if *style == "jump" { Animation::Jump } else { Animation::Skip };
                rule.actions.last_mut().expect("an action comes first").animation = animation;
            }
            (["if", left, test, right], Some(pattern)) => {
                let test = from_json((*test).into()).expect("the test is known");
                pattern.conditions.push(Condition::new(operand(left), test, operand(right)));
            }
            (["do", target, operation, value], _) => {
                let operation = from_json((*operation).into()).expect("the operation is known");
                rule.actions.push(Deed::Set { target: operand(target), operation, value: operand(value) }.into());
            }
            (["ignore", at], Some(pattern)) => drop(pattern.ignored.insert(square(at))),
            (["with", id, at], Some(pattern)) => {
                let figures = self.figures(&[(square(at), id.chars().next().unwrap_or_default())], Square::ORIGIN);
                pattern.actors.extend(figures.into_iter().map(|figure| Figure { id: (*id).into(), ..figure }));
            }
            (["teleport", door], _) => {
                rule.actions.push(Deed::Teleport { actor: "@".into(), door: (*door).into() }.into())
            }
            _ => panic!("{part:?} is not part of the notation"),
        }
    }
}

fn operand(project: &Project, rule: &Rule, text: &str) -> Operand {
    let (owner, name) = text.split_once('.').unwrap_or_default();
    match project.assets_of(&variables::TYPE).find(|asset| *asset.name == *owner) {
        _ if rule.figure(owner).is_some() => {
            Operand::Actor(owner.into(), from_json(name.into()).unwrap_or(Trait::Variable(name.into())))
        }
        Some(asset) => Operand::Global(asset.id.clone(), name.into()),
        None if owner == "grid" => Operand::Grid(name.into()),
        None if owner == "setting" => Operand::Setting(from_json(name.into()).expect("the setting is known")),
        None => Operand::text(text),
    }
}
