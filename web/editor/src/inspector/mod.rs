//! The inspector's rows, made from the schemas of whatever is selected.

mod deviation;
mod distinct;
mod editing;

use crate::icons::{self, Icon};
use crate::{Editor, words};
use pinwheel_model::types::{frame, settings};
use pinwheel_model::{Id, Kind, Place, PortRef, Property, Schema, Value};

const NAME: Property = Property::new("name", "Name", Kind::line(""), "What it is called in lists and pointers.");
const AXES: [Property; 3] = [
    Property::new("x", "X", Kind::number(0.0), "To the right of its parent."),
    Property::new("y", "Y", Kind::number(0.0), "Below its parent."),
    Property::new("z", "Z", Kind::number(0.0), "The draw order: higher is in front."),
];
const TRANSFORM_KEYS: [&str; 4] = ["scale", "rotation", "mirrorX", "mirrorY"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Selection,
    /// Its name and settings.
    Project,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Name,
    Axis(usize),
    Property(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub field: Field,
    pub label: String,
    pub help: &'static str,
    pub kind: Kind,
    pub is_read_only: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowState {
    /// `None` where the selected things differ.
    pub value: Option<Value>,
    pub text: String,
    pub deviates: bool,
    pub can_apply: bool,
    pub offers_picture_size: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    /// Tells one selection from the next, even where both have the same rows.
    pub selection_version: u64,
    pub icon: Icon,
    pub title: String,
    pub help: &'static str,
    /// The asset that the selected objects place.
    pub asset: Option<Id>,
    pub sections: Vec<(&'static str, Vec<Row>)>,
}

fn row(field: Field, property: &Property) -> Row {
    Row {
        field,
        label: property.label.into(),
        help: property.help,
        kind: property.kind,
        is_read_only: property.from_file,
    }
}

fn rows(schema: Schema) -> Vec<Row> {
    schema.0.iter().map(|property| row(Field::Property(property.key.into()), property)).collect()
}

impl Editor {
    /// `None` stands for the project.
    fn targets(&self, subject: Subject) -> Vec<Option<&Id>> {
        match subject {
            Subject::Selection => self.selection.iter().map(Some).collect(),
            Subject::Project => vec![None],
        }
    }

    pub fn project_rows(&self) -> Vec<Row> {
        [vec![row(Field::Name, &NAME)], rows(settings::SCHEMA)].concat()
    }

    /// Several things show the rows that they all have.
    pub fn inspection(&self) -> Option<Inspection> {
        let mut kinds = std::collections::BTreeSet::new();
        let kind_of = |id: &Id| {
            self.project
                .object(id)
                .map(|object| object.asset_id.clone())
                .or_else(|| self.project.node(id).map(|_| id.clone()))
        };
        let mut all = self.selection.iter().filter(|id| kinds.insert(kind_of(id))).filter_map(|id| self.inspect(id));
        let mut shared = all.next()?;
        for other in all {
            let has = |row: &Row| {
                other
                    .sections
                    .iter()
                    .flat_map(|(_, rows)| rows)
                    .any(|theirs| theirs.field == row.field && theirs.kind.name() == row.kind.name())
            };
            shared.sections.iter_mut().for_each(|(_, rows)| rows.retain(has));
            shared.asset = None;
            if other.title != shared.title {
                shared.icon = icons::LuLayers;
            }
        }
        if self.selection.len() > 1 {
            (shared.title, shared.help) = (format!("{} selected", self.selection.len()), "");
        }
        shared.sections.retain(|(_, rows)| !rows.is_empty());
        Some(shared)
    }

    fn inspect(&self, id: &Id) -> Option<Inspection> {
        let name = vec![row(Field::Name, &NAME)];
        let split = |schema| {
            let is_any =
                |row: &Row, keys: &[&str]| matches!(&row.field, Field::Property(key) if keys.contains(&key.as_str()));
            let (enabled, rest): (Vec<_>, Vec<_>) = rows(schema).into_iter().partition(|row| is_any(row, &["enabled"]));
            let (transform, own): (Vec<_>, Vec<_>) = rest.into_iter().partition(|row| is_any(row, &TRANSFORM_KEYS));
            ([name.clone(), enabled].concat(), transform, own)
        };
        let (icon, title, help, asset, sections) = match self.project.place(id)? {
            Place::Asset => {
                let asset_type = self.project.asset(id)?.asset_type;
                let (general, transform, own) = split(asset_type.schema);
                let sections = vec![("", general), ("Properties", own), ("Transform", transform)];
                (icons::of_type(asset_type), format!("{} asset", asset_type.label), asset_type.help, None, sections)
            }
            Place::Object(_) | Place::Content(_) => {
                let asset = self.project.asset(&self.project.object(id)?.asset_id)?;
                let (general, transform, own) = split(asset.asset_type.schema);
                let position = AXES.iter().enumerate().map(|(axis, property)| row(Field::Axis(axis), property));
                let sections =
                    vec![("", general), ("Transform", position.chain(transform).collect()), ("Properties", own)];
                (
                    icons::of_type(asset.asset_type),
                    asset.asset_type.label.to_owned(),
                    "",
                    Some(asset.id.clone()),
                    sections,
                )
            }
            Place::Frame(_) => {
                let mut rectangle = rows(frame::SCHEMA);
                let slices = rectangle.split_off(frame::BORDERS);
                (
                    icons::LuFrame,
                    "Frame".to_owned(),
                    "",
                    None,
                    vec![("", name), ("Rectangle", rectangle), ("Nine-slice", slices)],
                )
            }
            Place::Node(home) => {
                let (graph, node) =
                    (pinwheel_model::Scope::of(&self.project, self.project.asset(&home)?), self.project.node(id)?);
                let free = node
                    .spec
                    .inputs
                    .iter()
                    .filter(|port| crate::graph::edges_at(graph, &PortRef::new(id, &port.name), false).is_empty());
                let inline = |port: &pinwheel_model::Port| {
                    Some(Row {
                        field: Field::Property(port.name.to_string()),
                        label: words::spaced(&port.name),
                        help: "Used while nothing is wired to it.",
                        kind: port.inline?,
                        is_read_only: false,
                    })
                };
                let sections =
                    vec![("Settings", rows(node.spec.settings)), ("Inputs", free.filter_map(inline).collect())];
                (icons::LuWorkflow, node.spec.name.to_owned(), node.spec.help, None, sections)
            }
        };
        Some(Inspection { selection_version: self.selection_version, icon, title, help, asset, sections })
    }

    fn field_value(&self, target: Option<&Id>, field: &Field) -> Option<Value> {
        let in_schema = |schema: Schema, bags: &[&pinwheel_model::Bag], name: &str| match field {
            Field::Property(key) => Some(schema.find(key)?.1.resolve(bags)),
            _ => Some(name.into()),
        };
        let Some(id) = target else {
            return in_schema(settings::SCHEMA, &[self.project.settings()], self.project.name());
        };
        if let Some(object) = self.project.object(id) {
            let asset = self.project.asset(&object.asset_id)?;
            return match field {
                Field::Axis(axis) => Some(object.position.xyz()[*axis].into()),
                _ => in_schema(asset.asset_type.schema, &[&object.overrides, &asset.properties], &object.name),
            };
        }
        match (self.project.asset(id), self.project.picture(id), field) {
            (Some(asset), ..) => in_schema(asset.asset_type.schema, &[&asset.properties], &asset.name),
            (_, Some((_, Some(cut))), _) => in_schema(frame::SCHEMA, &[&cut.properties], &cut.name),
            (.., Field::Property(key)) => self.project.node(id)?.value(key),
            _ => None,
        }
    }

    pub fn row_state(&self, subject: Subject, row: &Row) -> RowState {
        let distinct = if subject == Subject::Selection { self.distinct_selection() } else { Default::default() };
        let targets = match (subject, &row.field) {
            (Subject::Selection, Field::Property(_)) => distinct.iter().map(Some).collect(),
            _ => self.targets(subject),
        };
        let mut values = targets.iter().map(|target| self.field_value(*target, &row.field));
        let value = values.next().flatten().filter(|first| values.all(|other| other.as_ref() == Some(first)));
        let ids = || distinct.iter().filter(|_| !row.is_read_only);
        RowState {
            text: value.as_ref().map(|value| words::value(&self.project, row.kind, value)).unwrap_or_default(),
            deviates: ids().any(|id| !self.resets(id, &row.field).is_empty()),
            can_apply: value.is_some() && ids().any(|id| !self.applies(id, &row.field).is_empty()),
            offers_picture_size: ids().any(|id| self.picture_size_edit(id, &row.field).is_some()),
            value,
        }
    }
}
