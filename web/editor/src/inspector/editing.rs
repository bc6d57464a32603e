use super::{Field, Row, Subject};
use crate::input::Gesture;
use crate::popup::MenuItem;
use crate::{Command, Editor, Effect, Pointer, assets, icons, words};
use pinwheel_geometry::DVec2;
use pinwheel_model::{Code, Edit, Error, Id, Key, Kind, Value};

pub(super) fn write(target: Option<&Id>, field: &Field, value: &Value) -> Edit {
    match (field, target) {
        (Field::Axis(axis), Some(id)) => {
            let [x, y, z] = [0, 1, 2].map(|other| (other == *axis).then(|| value.number()));
            Edit::Move { id: id.clone(), x, y, z }
        }
        (Field::Property(key), _) => Edit::Set { id: target.cloned(), key: key.clone(), value: Some(value.clone()) },
        _ => Edit::Rename { id: target.cloned(), name: value.text().into() },
    }
}

impl Editor {
    pub(crate) fn field_edit(&self, subject: Subject, field: &Field, value: &Value) -> Edit {
        Edit::batch(self.targets(subject).into_iter().map(|target| write(target, field, value)))
    }

    /// The model follows the text as it is typed; [`Editor::commit`] ends the gesture. Answers whether it could.
    pub fn type_into(&mut self, subject: Subject, row: &Row, text: &str) -> bool {
        let typed = match row.kind {
            Kind::Number { .. } => words::parse_number(text).map(Value::from),
            Kind::Color { .. } => Some(format!("#{}", text.trim().trim_start_matches('#')).as_str().into()),
            _ => Some(text.into()),
        };
        let value = typed.and_then(|typed| row.kind.coerce(&typed));
        let refusal = || Error::new(Code::ComponentValue, format!("{} must be {}.", row.label, row.kind.expectation()));
        self.preview(value.as_ref().map(|value| self.field_edit(subject, &row.field, value)).ok_or_else(refusal));
        value.is_some()
    }

    /// Moves a number by `steps` from where the gesture found it, in each selected thing on its own.
    pub fn scrub(&mut self, subject: Subject, row: &Row, steps: f64) {
        let Kind::Number { step, .. } = row.kind else { return };
        self.cancel();
        let stepped = |target| {
            let number = self.field_value(target, &row.field)?.number() + steps * step;
            Some(write(target, &row.field, &row.kind.coerce(&((number * 1e6).round() / 1e6).into())?))
        };
        self.preview(Ok(Edit::batch(self.targets(subject).into_iter().filter_map(stepped))));
    }

    /// Dragging sideways scrubs the number; a click types into it.
    pub fn press_number(&mut self, row: &Row, pointer: &Pointer) {
        self.commit();
        self.begin(pointer, Scrub { row: row.clone(), start_x: pointer.window.x });
    }

    /// The dropdown of a choice, a key or a reference.
    pub fn open_picker(&mut self, subject: Subject, row: &Row, at: DVec2) {
        let current = self.row_state(subject, row).value;
        let option = |value: &str| {
            let value = Value::from(value);
            let (label, is_current) = (words::value(&self.project, row.kind, &value), Some(&value) == current.as_ref());
            MenuItem::new(label, Command::SetField(subject, row.field.clone(), value)).current(is_current)
        };
        let items = match row.kind {
            Kind::Choice(choices) => choices.iter().map(|choice| option(choice)).collect(),
            Kind::Key { .. } => Key::all().map(|key| option(key.name())).collect(),
            Kind::Reference(types) => {
                let assets =
                    assets::by_name(self.project.assets().filter(|asset| types.contains(&asset.asset_type.id)));
                let options = assets.into_iter().flat_map(|asset| {
                    let frames = asset
                        .frames
                        .keys()
                        .filter(|_| types.contains(&"frame"))
                        .map(|id| option(id).icon(icons::LuFrame));
                    std::iter::once(option(&asset.id).icon(icons::of_type(asset.asset_type))).chain(frames)
                });
                std::iter::once(option("").icon(icons::LuBan)).chain(options).collect()
            }
            _ => return,
        };
        self.open_popup(&row.label, at, !matches!(row.kind, Kind::Choice(_)), items);
    }

    /// For the width or height of something that shows a picture of another size.
    pub(super) fn picture_size_edit(&self, id: &Id, field: &Field) -> Option<Edit> {
        let axis = ["width", "height"].iter().position(|key| matches!(field, Field::Property(own) if own == key))?;
        let size = Value::from(
            self.picture_size(self.field_value(Some(id), &Field::Property("texture".into()))?.text())?[axis],
        );
        (self.field_value(Some(id), field)? != size).then(|| write(Some(id), field, &size))
    }

    pub fn set_to_picture_size(&mut self, field: &Field) {
        self.commit();
        self.perform(Edit::batch(self.selection.iter().filter_map(|id| self.picture_size_edit(id, field))));
    }
}

struct Scrub {
    row: Row,
    start_x: f64,
}

impl Gesture for Scrub {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.scrub(Subject::Selection, &self.row, (pointer.window.x - self.start_x).round());
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.effects.push(Effect::Focus(self.row.field.clone()));
    }
}
