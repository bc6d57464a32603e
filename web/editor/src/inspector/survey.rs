//! What a row shows of a whole selection. One of thousands is mostly copies, so only one of each is read, and dragging
//! it changes nothing but positions, so the other rows are not read again.

use super::{Field, Row, Subject};
use crate::Editor;
use pinwheel_model::{Edit, Id, Place, Value};
use std::{collections::BTreeMap, rc::Rc};

#[derive(Clone)]
pub(super) struct Survey {
    /// `None` where the selected things differ.
    pub value: Option<Value>,
    pub deviates: bool,
    pub can_apply: bool,
    pub offers_picture_size: bool,
}

#[derive(Default)]
pub(crate) struct Surveys {
    /// How many of the document's versions only moved stored things.
    moves: u64,
    /// The content version, less those, that the rest is for.
    version: u64,
    distinct: Rc<[Id]>,
    /// By field, and whether its row is read-only.
    rows: BTreeMap<(Field, bool), Survey>,
}

impl Surveys {
    /// Takes the inverse of the edit that made the document's latest version.
    pub fn note(&mut self, inverse: &Edit) {
        fn only_moves(edit: &Edit) -> bool {
            match edit {
                Edit::Batch { edits } => edits.iter().all(only_moves),
                other => matches!(other, Edit::Move { z: None, .. }),
            }
        }
        self.moves += u64::from(only_moves(inverse));
    }
}

impl Editor {
    /// The selection, without stored objects whose asset and overrides are those of the one before.
    pub(super) fn distinct_selection(&self) -> Rc<[Id]> {
        let surveys = &mut *self.surveys.borrow_mut();
        let version = self.content_version() - surveys.moves;
        if std::mem::replace(&mut surveys.version, version) != version {
            let mut last_of_asset = BTreeMap::new();
            let mut is_copy = |id: &Id| {
                let Some(Place::Object(holder)) = self.project.place(id) else { return false };
                let Some(object) = self.project.asset(&holder).and_then(|it| it.objects.get(id)) else { return false };
                last_of_asset.insert(&object.asset_id, &object.overrides) == Some(&object.overrides)
            };
            surveys.distinct = self.selection.iter().filter(|id| !is_copy(id)).cloned().collect();
            surveys.rows.clear();
        }
        surveys.distinct.clone()
    }

    pub(super) fn survey(&self, subject: Subject, row: &Row) -> Survey {
        if subject == Subject::Project || self.selection.len() < 2 {
            return self.survey_anew(subject, row);
        }
        self.distinct_selection();
        let key = (row.field.clone(), row.is_read_only);
        let known = self.surveys.borrow().rows.get(&key).cloned();
        let is_unmoved = |known: &Survey| {
            !matches!(row.field, Field::Axis(0 | 1)) || known.value == self.common_value(subject, &row.field)
        };
        known.filter(is_unmoved).unwrap_or_else(|| {
            let survey = self.survey_anew(subject, row);
            self.surveys.borrow_mut().rows.insert(key, survey.clone());
            survey
        })
    }

    fn survey_anew(&self, subject: Subject, row: &Row) -> Survey {
        let distinct = if subject == Subject::Selection { self.distinct_selection() } else { Default::default() };
        let value = self.common_value(subject, &row.field);
        let ids = || distinct.iter().filter(|_| !row.is_read_only);
        Survey {
            deviates: ids().any(|id| !self.resets(id, &row.field).is_empty()),
            can_apply: value.is_some() && ids().any(|id| !self.applies(id, &row.field).is_empty()),
            offers_picture_size: ids().any(|id| self.picture_size_edit(id, &row.field).is_some()),
            value,
        }
    }
}
