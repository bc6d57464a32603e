//! Declarations: the variables of an asset, the fields of a struct, and the ports of a called behavior.

use crate::types::structure;
use crate::{Asset, Code, Error, Fields, Id, NodeSpec, Object, Project, Result, Value, ValueKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, sync::Arc};

const MAX_NAME_CHARS: usize = 64;
/// With every struct type spelled out.
const MAX_FIELDS: usize = 10_000;
const MAX_FIELD_DEPTH: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    pub name: Arc<str>,
    pub kind: ValueKind,
    /// What it starts with, unless that is the empty value of its kind.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// The struct asset that shapes a struct, or each item of a list.
    #[serde(default, rename = "type", skip_serializing_if = "Option::is_none")]
    pub struct_type: Option<Id>,
    /// The same without an asset.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Variable>,
    /// Placed objects neither show nor override it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    /// In a called behavior, it lasts from one call to the next.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep: bool,
}

impl Variable {
    pub fn new(name: &str, kind: ValueKind) -> Self {
        Self { name: name.into(), kind, ..Self::default() }
    }

    /// Of the kind that `value` has.
    pub fn holding(name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        Self { value: Some(value.clone()), ..Self::new(name, value.kind().unwrap_or_default()) }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self.kind, ValueKind::List | ValueKind::Struct)
    }

    /// The fields of the struct or of each item; `None` if any will do.
    pub fn shape<'a>(&'a self, project: &'a Project) -> Option<&'a [Variable]> {
        let typed = self.struct_type.as_ref().and_then(|id| project.struct_fields(id));
        typed.or((!self.fields.is_empty()).then_some(&self.fields)).filter(|_| self.is_collection())
    }

    pub fn initial(&self, project: &Project) -> Value {
        self.conform(project, &self.value.clone().unwrap_or_else(|| self.kind.empty()))
    }

    /// The nearest value that fits. Unknown fields go, and missing ones get their defaults.
    pub fn conform(&self, project: &Project, value: &Value) -> Value {
        match (self.kind.coerce(value), self.shape(project)) {
            (Value::List(items), Some(shape)) => {
                items.iter().map(|item| conform_struct(project, shape, item)).collect()
            }
            (value, Some(shape)) => conform_struct(project, shape, &value),
            (value, None) => value,
        }
    }

    /// The value as it is stored, if nothing of it is lost by that.
    pub fn accept(&self, project: &Project, value: &Value) -> Option<Value> {
        let value = self.kind.accept(value)?;
        let Some(shape) = self.shape(project) else { return Some(value) };
        let fits = |value: &Value| {
            let field_fits =
                |(name, value)| find(shape, name).is_some_and(|field| field.accept(project, value).is_some());
            value.fields().is_some_and(|fields| fields.iter().map(|(name, value)| (&**name, value)).all(field_fits))
        };
        let is_whole = if self.kind == ValueKind::List { value.items().iter().all(fits) } else { fits(&value) };
        is_whole.then(|| self.conform(project, &value))
    }

    /// Refuses to type a list that holds anything but structs, which conforming would silently lose.
    pub(crate) fn check_items(&self, project: &Project, value: &Value) -> Result<()> {
        let Some(shape) = self.shape(project) else { return Ok(()) };
        let structs = if self.kind == ValueKind::List { value.items() } else { std::slice::from_ref(value) };
        if self.kind == ValueKind::List && structs.iter().any(|item| item.fields().is_none()) {
            let message = format!("{} holds items that are not structs, so it cannot have a type.", self.name);
            return Err(Error::new(Code::EditRefused, message).hint("Remove those items first."));
        }
        let mut inner =
            structs.iter().flat_map(|item| shape.iter().filter_map(|field| Some((field, item.field(&field.name)?))));
        inner.try_for_each(|(field, value)| field.check_items(project, value))
    }

    pub(crate) fn refusal(&self, value: &Value) -> Error {
        Error::new(Code::ComponentValue, format!("{} cannot be {value}.", self.name))
            .hint(format!("It is of the kind {}.", self.kind.id()))
    }

    /// In its one stored spelling.
    pub(crate) fn normalised(&self, project: &Project) -> Variable {
        let struct_type =
            self.struct_type.clone().filter(|id| self.is_collection() && project.struct_fields(id).is_some());
        let has_own_fields = self.is_collection() && struct_type.is_none();
        // A struct keeps its value in its own fields, or changing one of them would have no effect.
        let with_value = |field: &Variable| {
            let given = self.value.as_ref().and_then(|value| value.field(&field.name));
            Variable { value: given.or(field.value.as_ref()).cloned(), ..field.clone() }.normalised(project)
        };
        let fields = self.fields.iter().filter(|_| has_own_fields).map(with_value).collect();
        let bare = Variable { value: None, struct_type, fields, ..self.clone() };
        let value = self.value.as_ref().map(|value| bare.conform(project, value));
        Variable { value: value.filter(|value| *value != bare.initial(project)), ..bare }
    }
}

pub fn find<'a>(variables: &'a [Variable], name: &str) -> Option<&'a Variable> {
    variables.iter().find(|variable| *variable.name == *name)
}

/// The declaration that a path of names leads to, through own fields.
pub fn find_mut<'a>(variables: &'a mut [Variable], path: &[String]) -> Option<&'a mut Variable> {
    let (first, rest) = path.split_first()?;
    let variable = variables.iter_mut().find(|variable| *variable.name == **first)?;
    if rest.is_empty() { Some(variable) } else { find_mut(&mut variable.fields, rest) }
}

/// A struct with exactly these fields. With anything but a struct, they are all at their defaults.
pub fn conform_struct(project: &Project, shape: &[Variable], value: &Value) -> Value {
    let field = |field: &Variable| {
        let given = value.field(&field.name).map(|given| field.conform(project, given));
        (field.name.clone(), given.unwrap_or_else(|| field.initial(project)))
    };
    Fields::from_iter(shape.iter().map(field)).into()
}

pub fn check_name(name: &str) -> Result<()> {
    let is_plain =
        name.trim() == name && !name.starts_with('$') && !name.contains(|c: char| c == '.' || c.is_control());
    if is_plain && (1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Ok(());
    }
    Err(Error::new(Code::ComponentValue, format!("{name:?} cannot be used as a name."))
        .hint(format!("Use 1 to {MAX_NAME_CHARS} characters, with no full stop and no $ in front.")))
}

/// Checks all that does not depend on the rest of the project, and gives values their tags.
pub(crate) fn checked(variables: &[Variable]) -> Result<Vec<Variable>> {
    let mut names = BTreeSet::new();
    let check = |variable: &Variable| {
        check_name(&variable.name)?;
        if !names.insert(variable.name.clone()) {
            return Err(Error::new(Code::EditRefused, format!("The name {} is already in use here.", variable.name)));
        }
        if variable.value.as_ref().is_some_and(Value::names_objects) {
            let message = format!("{} cannot name an object where it is declared.", variable.name);
            return Err(Error::new(Code::EditRefused, message).hint("Pick the object on a placed behavior."));
        }
        let value =
            variable.value.as_ref().map(|value| variable.kind.accept(value).ok_or_else(|| variable.refusal(value)));
        Ok(Variable { value: value.transpose()?, fields: checked(&variable.fields)?, ..variable.clone() })
    };
    variables.iter().map(check).collect()
}

pub(crate) fn holds_variables(spec: &NodeSpec) -> bool {
    spec.declares || structure::can_type(spec)
}

impl Asset {
    /// A variable that placed objects show and may override.
    pub fn public_variable(&self, name: &str) -> Option<&Variable> {
        find(&self.variables, name).filter(|variable| !variable.private)
    }
}

impl Project {
    pub fn struct_fields(&self, id: &str) -> Option<&[Variable]> {
        self.asset_of(&structure::TYPE, id).map(|asset| &asset.variables[..])
    }

    /// What an asset or a node declares.
    pub fn variables_of(&self, id: &str) -> Option<&[Variable]> {
        let of_asset = self.asset(id).filter(|asset| asset.asset_type.declares()).map(|asset| &asset.variables);
        of_asset
            .or_else(|| self.node(id).filter(|node| holds_variables(node.spec)).map(|node| &node.variables))
            .map(Vec::as_slice)
    }

    /// Each asset and node that declares anything.
    pub(crate) fn declarations(&self) -> impl Iterator<Item = (&Id, &[Variable])> {
        let all = self.assets().flat_map(|asset| {
            let in_nodes = asset.graph.nodes().map(|node| (&node.id, &node.variables[..]));
            std::iter::once((&asset.id, &asset.variables[..])).chain(in_nodes)
        });
        all.filter(|(_, variables)| !variables.is_empty())
    }

    /// A variable as an asset or a placed object shows it. During a run, a Variables asset shows the live value.
    pub fn variable_value(&self, asset: &Asset, object: Option<&Object>, variable: &Variable) -> Value {
        let given = object.map_or(&asset.properties, |object| &object.overrides).get(&*variable.name);
        // A stored value already fits, and fitting a long list again for each row that shows it would be slow.
        given.or(variable.value.as_ref()).cloned().unwrap_or_else(|| variable.initial(self))
    }

    /// Whether the struct asset `inner` is `outer`, or a part of it at any depth.
    pub fn struct_contains(&self, outer: &Id, inner: &Id) -> bool {
        let (mut pending, mut seen) = (Vec::from_iter(self.struct_fields(outer)), BTreeSet::from([outer]));
        while let Some(fields) = pending.pop() {
            for field in fields {
                pending.push(&field.fields);
                pending.extend(
                    field.struct_type.as_ref().filter(|id| seen.insert(id)).and_then(|id| self.struct_fields(id)),
                );
            }
        }
        seen.contains(inner)
    }

    /// Bounds what spelling out struct types can make of a declaration.
    pub(crate) fn check_expansion(&self, owner: &Id, variables: &[Variable]) -> Result<()> {
        let (mut pending, mut count) = (vec![(variables, 0)], 0);
        while let Some((fields, depth)) = pending.pop() {
            if fields.iter().any(|field| field.struct_type.as_ref() == Some(owner)) {
                return Err(Error::new(Code::Cycle, "A struct cannot contain itself."));
            }
            count += fields.len();
            if count > MAX_FIELDS || depth > MAX_FIELD_DEPTH {
                let message = format!("Declarations hold at most {MAX_FIELDS} fields, nested {MAX_FIELD_DEPTH} deep.");
                return Err(Error::new(Code::Limit, message));
            }
            let typed = fields.iter().filter_map(|field| self.struct_fields(field.struct_type.as_ref()?));
            let own = fields.iter().map(|field| &field.fields[..]).filter(|own| !own.is_empty());
            pending.extend(typed.chain(own).map(|inner| (inner, depth + 1)));
        }
        Ok(())
    }
}
