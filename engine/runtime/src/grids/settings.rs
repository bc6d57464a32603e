//! A grid's properties as rules read and write them.

use crate::host::Context;
use crate::objects::Objects;
use pinwheel_model::rules::Setting;
use pinwheel_model::types::grid;
use pinwheel_model::{Handle, Slot, Value};
use pinwheel_rules::Settings;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What rules wrote, each with what the property then held. It reads so until something else changes the property.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Written(BTreeMap<Setting, [Value; 2]>);

/// These belong to the game rather than to a grid, and go along to the next stage.
pub(super) const CARRIED: [Setting; 4] = [Setting::Follow, Setting::Stage, Setting::Keys, Setting::Click];

fn slot_of(setting: Setting) -> Option<Slot> {
    Some(match setting {
        Setting::Columns => grid::COLUMNS,
        Setting::Rows => grid::ROWS,
        Setting::WrapX => grid::WRAP_X,
        Setting::WrapY => grid::WRAP_Y,
        Setting::SquareSize => grid::SQUARE_SIZE,
        _ => return None,
    })
}

fn from_properties(objects: &Objects, grid: u32, setting: Setting) -> Value {
    let record = objects.record(grid);
    match setting {
        Setting::Background if !record.values[grid::TEXTURE].text().is_empty() => record.values[grid::TEXTURE].clone(),
        Setting::Background => format!("#{:06x}", record.values[grid::COLOR].color()).as_str().into(),
        Setting::Follow => objects.at_rest(&record.values[grid::FOLLOW]).untagged(),
        Setting::Stage => (&record.id).into(),
        _ => slot_of(setting).map(|slot| record.values[slot].clone()).unwrap_or_default(),
    }
}

impl Written {
    pub fn settings(&self, objects: &Objects, grid: u32) -> Settings {
        let mut settings = Settings::default();
        for setting in Setting::ALL {
            let held = from_properties(objects, grid, setting);
            let written = self.0.get(&setting).filter(|[_, then]| *then == held);
            settings[setting] = written.map_or(held, |[text, _]| text.clone());
        }
        settings
    }
}

impl Context<'_> {
    pub(super) fn write_setting(&mut self, grid: Handle, setting: Setting, text: &Value) {
        if let Some((slot, value)) = slot_of(setting).zip(Settings::in_effect(setting, text)) {
            self.set_slot(grid, slot, value);
        } else if setting == Setting::Follow {
            let objects = &self.state.objects;
            let actor = objects.walk().find(|object| *object.record.id == *text.text());
            let actor = actor.map_or(Value::object(None), |actor| Value::Live(objects.handle(actor.index)));
            self.set_slot(grid, grid::FOLLOW, actor);
        } else if setting == Setting::Background {
            let picture = self.project.picture(text.text()).map(|_| (0xffffff.into(), text.clone()));
            let color = || Some((grid::SCHEMA.0[grid::COLOR].kind.accept(text)?, "".into()));
            if let Some((color, texture)) = picture.or_else(color) {
                self.set_slot(grid, grid::COLOR, color);
                self.set_slot(grid, grid::TEXTURE, texture);
            }
        }
        let held = from_properties(&self.state.objects, grid.index, setting);
        self.state.grids.runs.entry(grid).or_default().written.0.insert(setting, [text.clone(), held]);
    }
}
