use super::{Field, Row, Subject};
use crate::input::Gesture;
use crate::{Editor, Effect, Pointer, words};
use pinwheel_catalog::NODES;
use pinwheel_model::{Code, Edit, Error, Id, Kind, Result, Value};

impl Editor {
    fn field_edit(&self, subject: Subject, field: &Field, value: &Value) -> Edit {
        self.in_each(subject, |target| self.write_entered(target, field, value))
    }

    pub(crate) fn set_field(&mut self, subject: Subject, field: &Field, value: &Value) {
        let edit = self.field_edit(subject, field, value);
        // What stops a list from being typed may be in any scene, so the reason stays in the console.
        match matches!(field, Field::TypeOf(_)).then(|| self.project.clone().apply(&edit, &NODES)) {
            Some(Err(error)) => self.console.report(&error),
            _ => drop(self.perform(edit)),
        }
    }

    /// The model follows the text as it is typed; [`Editor::finish_typing`] ends the gesture. Answers whether it could.
    pub fn type_into(&mut self, subject: Subject, row: &Row, text: &str) -> bool {
        if let Field::NameOf(named) = &row.field {
            let renames = self.targets(subject).into_iter().map(|target| self.rename_field(target, named, text));
            let edit = renames.collect::<Result<Vec<_>>>().map(Edit::batch);
            return self.typed_name.insert(edit).is_ok();
        }
        let typed = match row.kind {
            Kind::Any => Some(words::parse_loose(text)),
            Kind::Number { .. } => words::parse_number(text).map(Value::from),
            Kind::Color { .. } => Some(format!("#{}", text.trim().trim_start_matches('#')).as_str().into()),
            _ => Some(text.into()),
        };
        let value = typed.and_then(|typed| if typed == Value::Null { Some(typed) } else { row.kind.coerce(&typed) });
        let refusal = || Error::new(Code::ComponentValue, format!("{} must be {}.", row.label, row.kind.expectation()));
        // The edit is planned for the project that it will apply to.
        self.cancel();
        self.preview(value.as_ref().map(|value| self.field_edit(subject, &row.field, value)).ok_or_else(refusal));
        value.is_some()
    }

    /// Moves a number by `steps` from where the gesture found it, in each selected thing on its own.
    pub fn scrub(&mut self, subject: Subject, row: &Row, steps: f64) {
        let Kind::Number { step, .. } = row.kind else { return };
        self.cancel();
        let stepped = |target| {
            let number = self.field_value(target, &row.field)?.number() + steps * step;
            self.write(target, &row.field, row.kind.coerce(&((number * 1e6).round() / 1e6).into())?)
        };
        self.preview(Ok(Edit::batch(self.targets(subject).into_iter().filter_map(stepped))));
    }

    /// Dragging sideways scrubs the number; a click types into it.
    pub fn press_number(&mut self, row: &Row, pointer: &Pointer) {
        self.commit();
        self.begin(pointer, Scrub { row: row.clone(), start_x: pointer.window.x });
    }

    /// For the width or height of something that shows a picture of another size.
    pub(super) fn picture_size_edit(&self, id: &Id, field: &Field) -> Option<Edit> {
        let axis = ["width", "height"].iter().position(|key| matches!(field, Field::Property(own) if own == key))?;
        let size = Value::from(
            self.picture_size(self.field_value(Some(id), &Field::Property("texture".into()))?.text())?[axis],
        );
        (self.field_value(Some(id), field)? != size).then(|| self.write(Some(id), field, size))?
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
