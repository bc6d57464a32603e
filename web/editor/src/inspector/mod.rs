//! The inspector's rows, made from the schemas of whatever is selected.

mod actions;
mod collections;
mod declarations;
mod deviation;
mod editing;
mod field;
mod keys;
mod names;
mod nodes;
mod parameters;
mod pickers;
mod row;
mod survey;
mod tools;

pub(crate) use collections::Unfolding;
pub use declarations::Flag;
pub use field::{Field, Step};
pub use row::{Look, Row, RowState};
pub(crate) use survey::Surveys;
pub use tools::Tool;

use crate::icons::{self, Icon};
use crate::{Editor, words};
use pinwheel_geometry::Figure;
use pinwheel_model::types::{character, collider, frame, placeable, settings, structure, variables};
use pinwheel_model::{Asset, Edit, Id, Kind, Place, Property, Value, ValueKind};
use survey::Survey;

const NAME: Property = Property::new("name", "Name", Kind::line(""), "What it is called in lists and pointers.");
const AXES: [Property; 3] = [
    Property::new("x", "X", Kind::number(0.0), "To the right of its parent."),
    Property::new("y", "Y", Kind::number(0.0), "Below its parent."),
    Property::new("z", "Z", Kind::number(0.0), "The draw order: higher is in front."),
];
const APPEARANCE: &str = character::SCHEMA.0[character::APPEARANCE].key;
const TRANSFORM_KEYS: [&str; 4] = ["scale", "rotation", "mirrorX", "mirrorY"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Selection,
    /// Its name and settings.
    Project,
}

/// A title, which no other section beside it has, and the rows under it.
pub type Section = (&'static str, Vec<Row>);

#[derive(Clone, Debug, PartialEq)]
pub struct Inspection {
    /// Tells one selection from the next, even where both have the same rows.
    pub selection_version: u64,
    pub icon: Icon,
    pub title: String,
    pub help: &'static str,
    /// The asset that the selected objects place.
    pub asset: Option<Id>,
    pub sections: Vec<Section>,
}

impl Editor {
    /// `None` stands for the project.
    fn targets(&self, subject: Subject) -> Vec<Option<&Id>> {
        match subject {
            Subject::Selection => self.selection.iter().map(Some).collect(),
            Subject::Project => vec![None],
        }
    }

    /// One edit for all targets.
    fn in_each(&self, subject: Subject, edit: impl Fn(Option<&Id>) -> Option<Edit>) -> Edit {
        Edit::batch(self.targets(subject).into_iter().filter_map(edit))
    }

    pub fn project_sections(&self) -> Vec<Section> {
        let (actions, plain): (Vec<_>, Vec<_>) =
            Row::all_of(settings::SCHEMA).into_iter().partition(|row| row.kind == Kind::Actions);
        let actions = actions.iter().flat_map(|setting| self.action_rows(setting)).collect();
        vec![("", [vec![Row::of(Field::Name, &NAME)], plain].concat()), ("Input actions", actions)]
    }

    /// While nothing is selected, a button with these words selects the open behavior.
    pub fn idle_shortcut(&self) -> Option<(Id, String)> {
        let asset = self.staged_asset().filter(|asset| asset.asset_type.declares())?;
        Some((asset.id.clone(), format!("Variables of {}", asset.name)))
    }

    /// Several things show the rows that they all have.
    pub fn inspection(&self) -> Option<Inspection> {
        let mut kinds = std::collections::BTreeSet::new();
        let kind_of = |id: &Id| {
            self.project
                .object(id)
                .map(|object| object.asset_id.clone())
                .or_else(|| self.project.node(id).map(|_| id.clone()))
                .or_else(|| Some(self.project.timeline_row(id)?.1.id.clone()))
        };
        let mut all = self.selection.iter().filter(|id| kinds.insert(kind_of(id))).filter_map(|id| self.inspect(id));
        let mut shared = all.next()?;
        for other in all {
            let has = |row: &Row| other.sections.iter().flat_map(|(_, rows)| rows).any(|theirs| theirs.is_like(row));
            shared.sections.iter_mut().for_each(|(_, rows)| rows.retain(has));
            shared.asset = None;
            if other.title != shared.title {
                shared.icon = icons::LuLayers;
            }
        }
        if self.selection.len() > 1 {
            (shared.title, shared.help) = (format!("{} selected", self.selection.len()), "");
            shared.sections.iter_mut().for_each(|(_, rows)| rows.retain(|row| self.is_shareable(row)));
        }
        shared.sections.retain(|(_, rows)| !rows.is_empty());
        Some(shared)
    }

    /// Items are told apart by their place alone, so they are only edited together in lists that are equal.
    fn is_shareable(&self, row: &Row) -> bool {
        let is_same = |field: &Field| self.common_value(Subject::Selection, field).is_some();
        match &row.field {
            _ if matches!(row.look, Look::Button | Look::Note) && row.tools != [Tool::ShowMore] => false,
            Field::Name | Field::Axis(_) | Field::Property(_) => true,
            Field::Part(..) => row.field.lineage().all(|field| match field {
                Field::Part(whole, step) => matches!(step, Step::Field(_)) && !row.has_name || is_same(whole),
                root => matches!(root, Field::Property(_)),
            }),
            _ => false,
        }
    }

    fn asset_sections(&self, asset: &Asset) -> Vec<Section> {
        let (general, transform, mut own) = self.split(asset, &asset.values());
        // Only a placed object can name another.
        own.retain(|row| row.kind != ValueKind::Object.picker());
        if asset.is(&variables::TYPE) {
            let help = "Forgets what this browser has saved of these variables.";
            own.push(Row::button(Field::Name, "Clear saved values", Tool::ClearSaved, help));
        }
        let (title, noun) = if asset.is(&structure::TYPE) { ("Fields", "Field") } else { ("Variables", "Variable") };
        let declared = asset.asset_type.declares().then(|| self.declaration_rows(&asset.id, &[], noun));
        vec![
            ("", general),
            ("Properties", own),
            ("Point", self.point_rows(asset)),
            (title, declared.unwrap_or_default()),
            ("Transform", transform),
        ]
    }

    fn inspect(&self, id: &Id) -> Option<Inspection> {
        let (icon, title, help, asset, sections) = match self.project.place(id)? {
            Place::Asset => {
                let asset = self.project.asset(id)?;
                let (asset_type, sections) = (asset.asset_type, self.asset_sections(asset));
                (icons::of_type(asset_type), format!("{} asset", asset_type.label), asset_type.help, None, sections)
            }
            Place::Object(_) | Place::Content(_) => {
                let object = self.project.object(id)?;
                let asset = self.project.asset(&object.asset_id)?;
                let (general, transform, own) = self.split(asset, &self.project.object_values(&object));
                let position = AXES.iter().enumerate().map(|(axis, property)| Row::of(Field::Axis(axis), property));
                let sections = vec![
                    ("", general),
                    ("Variables", self.placed_variable_rows(id, asset)),
                    ("Transform", position.chain(transform).collect()),
                    ("Properties", own),
                ];
                (
                    icons::of_type(asset.asset_type),
                    asset.asset_type.label.to_owned(),
                    "",
                    Some(asset.id.clone()),
                    sections,
                )
            }
            Place::Frame(_) => {
                let mut rectangle = Row::all_of(frame::SCHEMA);
                let slices = rectangle.split_off(frame::BORDERS);
                (
                    icons::LuFrame,
                    "Frame".to_owned(),
                    "",
                    None,
                    vec![("", vec![Row::of(Field::Name, &NAME)]), ("Rectangle", rectangle), ("Nine-slice", slices)],
                )
            }
            Place::Row(_) | Place::Key(..) => {
                let (title, sections) = self.timeline_sections(id)?;
                (self.project.keyframe(id).map_or(icons::LuRows3, |_| icons::LuDiamond), title, "", None, sections)
            }
            Place::Node(_) => {
                let spec = self.project.node(id)?.spec;
                (icons::LuWorkflow, spec.name.to_owned(), spec.help, None, self.node_sections(id)?)
            }
        };
        Some(Inspection { selection_version: self.selection_version, icon, title, help, asset, sections })
    }

    /// `None` where the targets differ.
    fn common_value(&self, subject: Subject, field: &Field) -> Option<Value> {
        let distinct = self.distinct_selection();
        let targets = match (subject, field) {
            (Subject::Selection, Field::Property(_) | Field::Part(..)) => distinct.iter().map(Some).collect(),
            _ => self.targets(subject),
        };
        let mut values = targets.iter().map(|target| self.field_value(*target, field));
        values.next().flatten().filter(|first| values.all(|other| other.as_ref() == Some(first)))
    }

    pub fn row_state(&self, subject: Subject, row: &Row) -> RowState {
        let Survey { value, deviates, can_apply, offers_picture_size } = self.survey(subject, row);
        let first = self.selection.first().filter(|_| subject == Subject::Selection);
        RowState {
            text: value.as_ref().map(|value| self.describe(row, value)).unwrap_or_default(),
            deviates,
            can_apply,
            offers_picture_size,
            is_folded: (first.filter(|_| row.look == Look::Collection))
                .is_some_and(|id| self.is_folded(id, &row.field, value.as_ref().unwrap_or(&Value::Null))),
            problem: first.zip(value.as_ref()).and_then(|(id, value)| self.problem(id, row, value)),
            value,
        }
    }

    fn describe(&self, row: &Row, value: &Value) -> String {
        match (&row.field, value) {
            (_, Value::Null) if row.is_read_only || row.look == Look::Collection => "Nothing".into(),
            _ if row.look == Look::Collection => collections::describe_size(value),
            (Field::TypeOf(path), _) if value.text().is_empty() => self.untyped_words(path, false).into(),
            _ if row.is(APPEARANCE)
                && let Some(name) = self.appearance_name(value.text()) =>
            {
                name
            }
            (_, Value::Text(id)) if id.is_empty() && row.is("object") => "The root".into(),
            _ if row.kind == Kind::Any => words::loose(value),
            _ => words::value(&self.project, row.kind, value),
        }
    }

    fn problem(&self, id: &Id, row: &Row, value: &Value) -> Option<String> {
        if row.kind == placeable::SHADER.kind {
            return self.drawing_problem(self.project.asset(value.text())?);
        }
        if row.kind == Kind::Points {
            return Some(format!("It {}.", collider::complaint(Figure::Polygon(collider::points(value)?).flaw()?)));
        }
        let Some(shared) = self.project.asset_of(&variables::TYPE, id) else {
            return self.node_problem(id, row, value).or_else(|| self.row_problem(id, row));
        };
        let is_unsaved = row.is("persistent") && value.is_on() && !variables::is_global(shared);
        is_unsaved.then(|| "Only global values are saved.".into())
    }

    /// The rows of an asset's schema: the general ones, those of the transform, and the rest.
    fn split(&self, asset: &Asset, values: &[Value]) -> (Vec<Row>, Vec<Row>, Vec<Row>) {
        let mut rows = Row::in_effect(asset.asset_type.schema, values);
        rows.iter_mut().filter(|row| row.is(placeable::TAGS.key)).for_each(|row| row.tools.push(Tool::Tags));
        rows.iter_mut().filter(|row| row.is(APPEARANCE)).for_each(|row| row.look = Look::Menu);
        let (enabled, rest): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.is("enabled"));
        let (transform, own) = rest.into_iter().partition(|row| TRANSFORM_KEYS.iter().any(|key| row.is(key)));
        ([vec![Row::of(Field::Name, &NAME)], enabled].concat(), transform, self.with_parameter_rows(own, asset, values))
    }
}
