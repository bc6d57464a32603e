//! Reset and apply, for a row whose value differs from what lies below it.

use super::Field;
use crate::popup::MenuItem;
use crate::{Command, Editor};
use pinwheel_geometry::DVec2;
use pinwheel_model::{Edit, Id, TemplateLevel, Value};

type Choices = Vec<(String, Edit)>;

/// A container's template, or else the asset, from which an object takes a value.
struct Base {
    /// In a menu.
    name: String,
    id: Id,
    level: Option<TemplateLevel>,
}

impl Base {
    /// A value of the object `id` as this base would hold it, unless it names an object that the base cannot.
    fn take(&self, id: &Id, value: &Value) -> Option<Value> {
        match &self.level {
            Some(level) => Some(level.inward(id, value)).filter(|inner| level.outward(id, inner) == *value),
            None => (!value.names_objects()).then(|| value.clone()),
        }
    }
}

impl Editor {
    /// Nearest first. A list or a struct deviates as a whole, so its parts have none.
    fn bases(&self, id: &Id, field: &Field) -> Vec<Base> {
        if !matches!(field, Field::Name | Field::Axis(_) | Field::Property(_)) {
            return Vec::new();
        }
        let levels = self.project.template_levels(id);
        let name = |container: &Id| match (levels.len(), self.project.asset(container)) {
            (2.., Some(container)) => format!("container {}", container.name),
            _ => "container".to_owned(),
        };
        let asset = self.project.object(id).filter(|_| matches!(field, Field::Property(_)));
        let asset = asset.map(|object| Base { name: "asset".into(), id: object.asset_id.clone(), level: None });
        let template = |level: &TemplateLevel| Base {
            name: name(&level.container),
            id: level.object.clone(),
            level: Some(level.clone()),
        };
        levels.iter().map(template).chain(asset).collect()
    }

    /// The bases that the row differs from, each with its value as the object would hold it.
    fn differing_bases(&self, id: &Id, field: &Field) -> Vec<(Base, Value)> {
        let bases = self.bases(id, field);
        let own = (!bases.is_empty()).then(|| self.field_value(Some(id), field)).flatten();
        let differing = |base: Base| {
            // An object may wear a shader that its asset does not.
            let unworn = || Some(self.parameter_at(id, field).filter(|_| base.level.is_none())?.0.default);
            let value = self.field_value(Some(&base.id), field).or_else(unworn)?;
            let value = base.level.as_ref().map(|level| level.outward(id, &value)).unwrap_or(value);
            (Some(&value) != own.as_ref()).then_some((base, value))
        };
        bases.into_iter().filter_map(differing).collect()
    }

    pub(super) fn resets(&self, id: &Id, field: &Field) -> Choices {
        if let (Some(asset), Field::Property(key)) = (self.project.asset(id), field) {
            let reset = Edit::Set { id: Some(id.clone()), key: key.clone(), value: None };
            return asset
                .properties
                .contains_key(key)
                .then(|| ("Reset to default".into(), reset))
                .into_iter()
                .collect();
        }
        let reset = |(base, value): (Base, Value)| {
            Some((format!("Reset to {}", base.name), self.write(Some(id), field, value)?))
        };
        self.differing_bases(id, field).into_iter().filter_map(reset).collect()
    }

    /// Only the base is written: the deviation then equals it and goes, unless a level between still differs.
    pub(super) fn applies(&self, id: &Id, field: &Field) -> Choices {
        let apply = |(base, _): (Base, Value)| {
            self.field_value(Some(&base.id), field)?;
            let value = base.take(id, &self.field_value(Some(id), field)?)?;
            Some((format!("Apply to {}", base.name), self.write(Some(&base.id), field, value)?))
        };
        self.differing_bases(id, field).into_iter().filter_map(apply).collect()
    }

    pub fn reset_field(&mut self, field: &Field, at: DVec2) {
        self.offer("Reset", at, |editor, id| editor.resets(id, field));
    }

    pub fn apply_field(&mut self, field: &Field, at: DVec2) {
        self.offer("Apply", at, |editor, id| editor.applies(id, field));
    }

    /// Does the one thing there is to do, or lets the user choose.
    fn offer(&mut self, title: &str, at: DVec2, choices_of: impl Fn(&Editor, &Id) -> Choices) {
        self.commit();
        let mut merged: Vec<(String, Vec<Edit>)> = Vec::new();
        for (label, edit) in self.selection.iter().flat_map(|id| choices_of(self, id)) {
            match merged.iter_mut().find(|(known, _)| *known == label) {
                Some((_, edits)) => edits.push(edit),
                None => merged.push((label, vec![edit])),
            }
        }
        let mut items: Vec<_> = merged
            .into_iter()
            .map(|(label, edits)| MenuItem::new(label, Command::perform(Edit::batch(edits))))
            .collect();
        match items.len() {
            0 => {}
            1 => self.run_command(items.remove(0).command),
            _ => self.open_popup(title, at, false, items),
        }
    }
}
