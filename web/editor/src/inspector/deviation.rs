//! Reset and apply, for a row whose value differs from what lies below it.

use super::Field;
use super::editing::write;
use crate::popup::MenuItem;
use crate::{Command, Editor};
use pinwheel_geometry::DVec2;
use pinwheel_model::{Edit, Id};

type Choices = Vec<(String, Edit)>;

impl Editor {
    /// Each base that an object's row has: its name in a menu, and the thing that holds it. Nearest first.
    fn bases(&self, id: &Id, field: &Field) -> Vec<(String, Id)> {
        let levels = self.project.template_levels(id);
        let name = |container: &Id| match (levels.len(), self.project.asset(container)) {
            (2.., Some(container)) => format!("container {}", container.name),
            _ => "container".to_owned(),
        };
        let asset = self
            .project
            .object(id)
            .filter(|_| matches!(field, Field::Property(_)))
            .map(|object| ("asset".to_owned(), object.asset_id.clone()));
        levels.iter().map(|level| (name(&level.container), level.object.clone())).chain(asset).collect()
    }

    /// The bases that the row differs from.
    fn differing_bases(&self, id: &Id, field: &Field) -> Vec<(String, Id)> {
        let mut bases = self.bases(id, field);
        let own = (!bases.is_empty()).then(|| self.field_value(Some(id), field)).flatten();
        bases.retain(|(_, base)| self.field_value(Some(base), field) != own);
        bases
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
        let reset = |(name, base): (String, Id)| {
            Some((format!("Reset to {name}"), write(Some(id), field, &self.field_value(Some(&base), field)?)))
        };
        self.differing_bases(id, field).into_iter().filter_map(reset).collect()
    }

    /// Only the base is written: the deviation then equals it and goes, unless a level between still differs.
    pub(super) fn applies(&self, id: &Id, field: &Field) -> Choices {
        let apply = |(name, base): (String, Id)| {
            Some((format!("Apply to {name}"), write(Some(&base), field, &self.field_value(Some(id), field)?)))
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
