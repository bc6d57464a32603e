//! The random edits that declare variables and give them values, and what must hold after any edit.

use crate::random_edits::Dice;
use pinwheel_model::types::{behavior, structure};
use pinwheel_model::{
    Edit, Fields, Id, NewObject, PICKS, Project, ResolvedObject, ResolvedScene, SETS, SPLIT, Value, ValueKind, Variable,
};

/// Few, so that they collide; the last two are refused in places.
const NAMES: [&str; 8] = ["speed", "friend", "pack", "x", "count", "spot", "enabled", "$x"];

impl Dice {
    fn name(&mut self) -> &'static str {
        NAMES[self.below(NAMES.len())]
    }

    fn kind(&mut self) -> ValueKind {
        use ValueKind::*;
        let kinds = [Number, Text, Color, Scene, Object, Object, List, List, Struct, Struct];
        kinds[self.below(kinds.len())]
    }

    fn value_of(&mut self, kind: ValueKind, objects: &[ResolvedObject]) -> Value {
        let part = |dice: &mut Self| {
            let kind = dice.kind();
            if dice.below(3) == 0 { kind.empty() } else { dice.value_of(kind, objects) }
        };
        match kind {
            ValueKind::Object => Value::object(self.pick(objects).map(|object| &object.id)),
            ValueKind::List => (0..self.below(3)).map(|_| part(self)).collect(),
            ValueKind::Struct => {
                Fields::from_iter((0..self.below(3)).map(|_| (NAMES[self.below(6)].into(), part(self)))).into()
            }
            _ => kind.coerce(&(self.below(3) as f64).into()),
        }
    }

    fn declaration(&mut self, project: &Project) -> Variable {
        let mut variable = Variable { private: self.below(8) == 0, ..Variable::new(self.name(), self.kind()) };
        match self.below(4) {
            0 => variable.value = Some(self.value_of(variable.kind, &[])),
            1 => variable.fields = vec![self.declaration(project)],
            _ => variable.struct_type = self.pick(project.assets_of(&structure::TYPE)).map(|asset| asset.id.clone()),
        }
        variable
    }

    pub fn variable_edit(&mut self, project: &Project, objects: &[ResolvedObject]) -> Option<Edit> {
        let nodes = || project.assets().flat_map(|asset| asset.graph.nodes());
        let owners = project.assets().map(|asset| &asset.id).chain(nodes().map(|node| &node.id));
        let (owner, declared) = self.pick(owners.filter_map(|id| Some((id, project.variables_of(id)?))))?;
        let path = |dice: &mut Self| {
            let variable = dice.pick(declared)?;
            let field = dice.pick(&variable.fields).filter(|_| dice.below(2) == 0);
            Some([variable].into_iter().chain(field).map(|it| it.name.to_string()).collect::<Vec<_>>())
        };
        Some(match self.below(12) {
            0..3 => {
                let new = self.declaration(project);
                Edit::declare(owner, declared.iter().filter(|old| old.name != new.name).cloned().chain([new.clone()]))
            }
            3 | 4 => Edit::RenameVariable { id: owner.clone(), path: path(self)?, name: self.name().into() },
            5 => Edit::RemoveVariable { id: owner.clone(), path: path(self)? },
            6 => {
                let (node, key) = (self.pick(nodes())?, self.pick([PICKS, SETS, SPLIT])?);
                let names =
                    [self.name(), self.name()].map(|name| format!("{}{name}", if key == SPLIT { "$" } else { "" }));
                Edit::set(&node.id, key, names.iter().map(|name| name.as_str().into()).collect::<Value>())
            }
            7 => {
                let (holder, asset) =
                    (project.holder_of(&objects.first()?.id)?, self.pick(project.assets_of(&behavior::TYPE))?);
                Edit::AddObject(NewObject::new(&holder.id, &self.1.fresh(), &asset.id))
            }
            choice => {
                let placed = self.pick(objects.iter().filter(|object| object.asset_type.declares()))?;
                let variable = self.pick(&project.asset(&placed.asset_id)?.variables)?;
                let value = variable.conform(project, &self.value_of(variable.kind, objects));
                Edit::set(if choice == 8 { &placed.asset_id } else { &placed.id }, &variable.name, value)
            }
        })
    }
}

pub fn assert_variables_fit(project: &Project, context: &str) {
    for holder in project.assets() {
        let objects = ResolvedScene::new(project, holder).objects;
        let exists = |id: Id| objects.iter().any(|object| object.id == id).then_some(id);
        for object in &objects {
            for (name, value) in &object.variables {
                let variable = project.asset(&object.asset_id).unwrap().public_variable(name).unwrap();
                let fitted = variable.conform(project, value).map_objects(exists);
                assert_eq!(fitted, *value, "{context}: {name} of {}", object.id);
            }
        }
    }
}
