//! The sections of a selected key, row or curve point, and the menu of eases.

use super::{Field, Look, Row, Section, Step, Subject};
use crate::menus::sections;
use crate::popup::MenuItem;
use crate::{Command, Editor, assets, icons};
use pinwheel_animation::{Ease, preset};
use pinwheel_model::types::animation::{KEY, ROW};
use pinwheel_model::types::curve;
use pinwheel_model::{Asset, Curve, Edit, Id, Kind, MAX_COORDINATE, Value};

impl Editor {
    pub(super) fn timeline_value(&self, id: &Id, key: &str) -> Option<Value> {
        match self.project.keyframe(id) {
            Some(keyframe) => keyframe.values().get(KEY.find(key)?.0).cloned(),
            None => self.project.timeline_row(id)?.1.values().get(ROW.find(key)?.0).cloned(),
        }
    }

    /// With the title over them.
    pub(super) fn timeline_sections(&self, id: &Id) -> Option<(String, Vec<Section>)> {
        let ((_, row), aim) = (self.project.timeline_row(id)?, self.aim(id));
        let kind = aim.as_ref().map_or(Kind::Any, |aim| aim.kind);
        let Some(key) = self.project.keyframe(id) else {
            let mut rows = Row::all_of(ROW);
            rows.iter_mut().filter(|it| it.is("property")).for_each(|it| it.look = Look::Menu);
            rows.retain(|it| !it.is("relative") || matches!(kind, Kind::Number { .. }));
            let note = Row::note("Each key has a name, which On animation event hears when the key is passed.");
            return Some(("Row".into(), vec![("", if row.is_events() { vec![note] } else { rows })]));
        };
        let mut rows = Row::in_effect(KEY, &key.values());
        for value in rows.iter_mut().filter(|it| it.is("value")) {
            value.kind = match kind {
                Kind::Number { step, .. } if row.relative => Kind::range(0.0, -MAX_COORDINATE, MAX_COORDINATE, step),
                kind => kind,
            };
            if row.is_events() {
                value.label = "Name".into();
            }
        }
        rows.retain(|it| it.is("frame") || it.is("value") || aim.as_ref().is_some_and(|aim| aim.blends()));
        let subject = if row.is_events() { "Event" } else { aim.as_ref().map_or(&*row.property, |aim| &aim.label) };
        Some((format!("{subject} key"), vec![("", rows)]))
    }

    /// What the object of a row offers.
    pub(super) fn keyable_names(&self, id: &Id) -> Option<Vec<String>> {
        let (animation, row) = self.project.timeline_row(id)?;
        let keyables = self.project.keyables(self.project.root_of(animation)?, row.object.as_ref());
        Some(keyables.into_iter().map(|keyable| keyable.key.into()).collect())
    }

    pub(super) fn row_problem(&self, id: &Id, row: &Row) -> Option<String> {
        let is_lost = row.is("property") && self.project.timeline_row(id).is_some() && self.aim(id).is_none();
        is_lost.then(|| "The root has no such object or property, so this row does nothing.".into())
    }

    pub(super) fn point_rows(&self, asset: &Asset) -> Vec<Row> {
        let Some(index) = self.selected_point().filter(|_| self.staged_asset().is_some_and(|it| it.id == asset.id))
        else {
            return Vec::new();
        };
        let (point, [least, most]) = (Field::Property("points".into()).part(Step::Item(index)), self.point_room(index));
        let row = |key: &str, label, kind, help| Row::new(point.part(Step::Field(key.into())), label, kind, help);
        vec![
            Row {
                is_read_only: least == most,
                ..row("t", "t", Kind::range(least, least, most, 0.01), "The share of the time.")
            },
            row("value", "Value", Kind::range(0.0, -Curve::MAX_VALUE, Curve::MAX_VALUE, 0.01), "The share of the way."),
        ]
    }

    /// The built-in eases, then each curve, which sets the curve beside the ease.
    pub(super) fn ease_menu(&mut self, mut built_in: Vec<MenuItem>) -> Vec<MenuItem> {
        let common =
            |key: &str| self.common_value(Subject::Selection, &Field::Property(key.into())).unwrap_or_default();
        let (ease, current) = (common("ease"), common(curve::AS_EASE.key));
        let start = [("points", preset(&Ease::built_in(ease.text())).to_value())];
        let (new, create) = self.plan_asset(&curve::TYPE, curve::TYPE.label, &start);
        let wear = |curve: &Id| {
            let set = |id| [Edit::set(id, "ease", curve::TYPE_ID), Edit::set(id, curve::AS_EASE.key, curve)];
            Edit::batch(self.selection.iter().flat_map(set))
        };
        let curves = assets::by_name(self.project.assets_of(&curve::TYPE)).into_iter().map(|asset| {
            MenuItem::new(&*asset.name, Command::perform(wear(&asset.id)))
                .icon(icons::of_type(&curve::TYPE))
                .current(ease.text() == curve::TYPE_ID && *current.text() == *asset.id)
        });
        let add = MenuItem::new("New curve", Command::perform(Edit::batch([create, wear(&new)]))).icon(icons::LuPlus);
        built_in.pop();
        sections([built_in, curves.chain([add]).collect()])
    }
}
