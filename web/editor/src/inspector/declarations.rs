//! Declaring the variables of an asset, the fields of a struct and the ports of a node.

use super::collections::Held;
use super::{Field, Look, Row, Step, Tool};
use crate::find::Used;
use crate::icons::*;
use crate::menus::{item, sections};
use crate::popup::MenuItem;
use crate::{Command, Editor, words};
use pinwheel_model::types::structure;
use pinwheel_model::{Asset, Edit, Fields, Id, Kind, Port, Value, ValueKind, Variable};

/// A switch on a behavior's variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Private,
    Keep,
}

impl Flag {
    fn all_of(variable: &Variable) -> [(Flag, bool); 2] {
        [(Self::Private, variable.private), (Self::Keep, variable.keep)]
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Private => "Placed objects neither show nor override it.",
            Self::Keep => "When this behavior is called, it lasts from one call to the next.",
        }
    }
}

impl Editor {
    /// The variables that a placed behavior shows.
    pub(super) fn placed_variable_rows(&self, id: &Id, asset: &Asset) -> Vec<Row> {
        let rows = |variable: &Variable| {
            let row = Row::new(Field::Property(variable.name.to_string()), &variable.name, Kind::Data, "");
            let value = self.field_value(Some(id), &row.field).unwrap_or_default();
            self.value_rows(id, row, self.held(variable, &value))
        };
        asset.variables.iter().filter(|variable| !variable.private).flat_map(rows).collect()
    }

    /// What `owner` declares under `parent`, and the button that adds a `noun` to that.
    pub(super) fn declaration_rows(&self, owner: &Id, parent: &[usize], noun: &str) -> Vec<Row> {
        let declared = self.declarations(owner, parent).unwrap_or_default().iter().enumerate();
        let rows = declared.flat_map(|(index, variable)| self.rows_of(owner, [parent, &[index]].concat(), variable));
        let add = Row::button(Field::Declared(parent.into()), noun, Tool::Declare, "").at_depth(parent.len());
        rows.chain([add]).collect()
    }

    fn rows_of(&self, owner: &Id, path: Vec<usize>, variable: &Variable) -> Vec<Row> {
        let (depth, field) = (path.len(), Field::Declared(path.clone()));
        let value = self.field_value(Some(owner), &field).unwrap_or_default();
        let (held, has_default) = (self.held(variable, &value), self.has_default(owner, depth, variable));
        let mut row = Row { has_name: true, ..Row::new(field, "Value", Kind::Data, "").at_depth(depth - 1) };
        if has_default {
            // "+ Field" declares one, so a struct's value gets no button of its own.
            let held = if variable.kind == ValueKind::Struct { Held { shape: Some(&[]), ..held } } else { held };
            row = self.row_holding(owner, row, held);
        } else {
            row.look = Look::Bare;
        }
        row.tools.push(Tool::Kind(Some(variable.kind)));
        row.tools
            .extend(Flag::all_of(variable).into_iter().filter_map(|(flag, is_on)| is_on.then_some(Tool::Flag(flag))));
        row.tools.push(Tool::Options);

        let mut rows = vec![row.clone()];
        if !variable.is_collection() || self.is_folded(owner, &row.field, &value) {
            return rows;
        }
        let is_struct = variable.kind == ValueKind::Struct;
        let (label, help) = match is_struct {
            true => ("Type", "The struct asset whose fields it has."),
            false => ("Items", "The struct asset whose fields each item has."),
        };
        rows.push(Row::new(Field::TypeOf(path.clone()), label, structure::TYPE_SETTING.kind, help).at_depth(depth));
        let shows_own_fields = is_struct && !variable.fields.is_empty();
        if has_default && !shows_own_fields {
            rows.extend(self.part_rows(owner, &row, held));
        }
        if variable.struct_type.is_none() && (is_struct || !variable.fields.is_empty()) {
            rows.extend((!is_struct).then(|| Row {
                field: row.field,
                depth,
                ..Row::note("Each item has these fields.")
            }));
            rows.extend(self.declaration_rows(owner, &path, "Field"));
        }
        rows
    }

    /// A port has one only if it can take an inline value, and a node that takes a struct apart has none.
    fn has_default(&self, owner: &Id, depth: usize, variable: &Variable) -> bool {
        self.project.node(owner).is_none_or(|node| {
            let only_reads = structure::can_type(node.spec) && !node.spec.inputs.is_empty();
            depth == 1 && !only_reads && Port::of_variable(&self.project, variable).inline.is_some()
        })
    }

    fn declarations(&self, owner: &Id, parent: &[usize]) -> Option<&[Variable]> {
        parent
            .iter()
            .try_fold(self.project.variables_of(owner)?, |declared, index| Some(&*declared.get(*index)?.fields))
    }

    pub(super) fn declaration(&self, owner: &Id, path: &[usize]) -> Option<&Variable> {
        let (index, parent) = path.split_last()?;
        self.declarations(owner, parent)?.get(*index)
    }

    pub(super) fn names_along(&self, owner: &Id, path: &[usize]) -> Option<Vec<String>> {
        (1..=path.len()).map(|end| Some(self.declaration(owner, &path[..end])?.name.to_string())).collect()
    }

    /// Where the value of a declaration is set by name. Only that way does it reach a running game.
    pub(super) fn home_of_value(&self, owner: &Id, path: &[usize]) -> Option<Field> {
        let (name, parent) = (&self.declaration(owner, path)?.name, &path[..path.len() - 1]);
        match self.declaration(owner, parent) {
            None => self.project.asset(owner).map(|_| Field::Property(name.to_string())),
            Some(whole) if whole.kind == ValueKind::Struct => {
                Some(Field::Declared(parent.into()).part(Step::Field(name.clone())))
            }
            Some(_) => None,
        }
    }

    fn with_declarations(&self, owner: &Id, parent: &[usize], change: impl FnOnce(&mut Vec<Variable>)) -> Option<Edit> {
        let mut all = self.project.variables_of(owner)?.to_vec();
        change(parent.iter().try_fold(&mut all, |declared, index| Some(&mut declared.get_mut(*index)?.fields))?);
        Some(Edit::declare(owner, all))
    }

    pub(super) fn redeclare(&self, owner: &Id, path: &[usize], change: impl FnOnce(&mut Variable)) -> Option<Edit> {
        let (index, parent) = path.split_last().filter(|_| self.declaration(owner, path).is_some())?;
        self.with_declarations(owner, parent, |declared| change(&mut declared[*index]))
    }

    /// The edit that adds a declaration, and the path that it will have.
    pub(super) fn plan_declaration(&self, owner: &Id, parent: &[usize], noun: &str) -> Option<(Edit, Vec<usize>)> {
        // A struct that held fields without declaring them would lose them to its first declared one.
        let value = self.declaration(owner, parent).and_then(|whole| whole.value.as_ref());
        let loose = value.and_then(Value::fields).into_iter().flatten();
        let mut path = parent.to_vec();
        let edit = self.with_declarations(owner, parent, |declared| {
            declared.extend(loose.map(|(name, value)| Variable::holding(name, value.clone())));
            let name = words::unique_name(&noun.to_lowercase(), declared.iter().map(|variable| &*variable.name));
            path.push(declared.len());
            declared.push(Variable::new(&name, ValueKind::default()));
        })?;
        Some((edit, path))
    }

    pub(super) fn change_kind(&self, owner: &Id, path: &[usize], kind: ValueKind) -> Option<Edit> {
        self.redeclare(owner, path, |variable| {
            if variable.kind != kind {
                let value = variable.value.as_ref().map(|value| kind.coerce(value).map_objects(|_| None));
                (variable.kind, variable.value, variable.fields) = (kind, value, Vec::new());
            }
        })
    }

    /// A struct that loses its type keeps the fields, and one that gains a type keeps the values that it has set.
    pub(super) fn retype(&self, owner: &Id, path: &[usize], struct_type: &str) -> Option<Edit> {
        self.redeclare(owner, path, |variable| {
            let is_struct = variable.kind == ValueKind::Struct;
            let kept = variable.shape(&self.project).filter(|_| is_struct && struct_type.is_empty()).map(Vec::from);
            let own = std::mem::replace(&mut variable.fields, kept.unwrap_or_default());
            if is_struct && !own.is_empty() {
                let set = own.into_iter().filter_map(|field| Some((field.name, field.value?)));
                variable.value = Some(Fields::from_iter(set).into());
            }
            variable.struct_type = Some(Id::from(struct_type)).filter(|id| !id.is_empty());
        })
    }

    /// What the Type or Items row says while no struct asset is chosen.
    pub(super) fn untyped_words(&self, path: &[usize], as_chosen: bool) -> &'static str {
        match self.selection.first().and_then(|owner| self.declaration(owner, path)) {
            Some(list) if list.kind == ValueKind::List && (as_chosen || list.fields.is_empty()) => "Any kind",
            _ => "Own fields",
        }
    }

    pub(super) fn declaration_menu(&self, owner: &Id, path: &[usize]) -> Option<Vec<MenuItem>> {
        let (variable, (&index, parent)) = (self.declaration(owner, path)?, path.split_last()?);
        let has_flags =
            parent.is_empty() && self.project.asset(owner).is_some_and(|asset| asset.asset_type.is_behavior());
        let flag = |(flag, is_on): (Flag, bool)| {
            let toggle = self.redeclare(owner, path, |variable| match flag {
                Flag::Private => variable.private = !is_on,
                Flag::Keep => variable.keep = !is_on,
            })?;
            let badge = Tool::Flag(flag);
            Some(item(&badge.label(), badge.icon(), Command::perform(toggle)).help(flag.help()).current(is_on))
        };
        let count = self.declarations(owner, parent)?.len();
        let shift = |label, icon, to: usize, refusal: &str| {
            let edit = self.with_declarations(owner, parent, |declared| declared.swap(index, to))?;
            Some(MenuItem {
                refusal: (to == index).then(|| refusal.into()),
                ..item(label, icon, Command::perform(edit))
            })
        };
        let remove = Edit::RemoveVariable { id: owner.clone(), path: self.names_along(owner, path)? };
        let find = Command::FindUses(Some(Used::Variable(owner.clone(), self.names_along(owner, path)?)));
        let groups = [
            Flag::all_of(variable).into_iter().filter(|_| has_flags).filter_map(flag).collect(),
            vec![
                shift("Move up", LuArrowUp, index.saturating_sub(1), "It is the first.")?,
                shift("Move down", LuArrowDown, (index + 1).min(count - 1), "It is the last.")?,
            ],
            vec![item("Find uses", LuScanSearch, find), item("Remove", LuTrash2, Command::perform(remove))],
        ];
        Some(sections(groups.into_iter().filter(|group: &Vec<_>| !group.is_empty())))
    }
}
