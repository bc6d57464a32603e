//! Editing the project's collision layers, and the properties that name them.

use crate::{Editor, words};
use pinwheel_model::types::settings;
use pinwheel_model::{Edit, MAX_LAYERS, Value};

impl Editor {
    pub fn layer_names(&self) -> Vec<String> {
        self.project.layers().names().map(String::from).collect()
    }

    fn change_layers(&mut self, change: impl FnOnce(&mut Vec<Value>)) {
        self.commit();
        let mut names = self.project.setting(settings::LAYERS).items().to_vec();
        change(&mut names);
        self.perform(Edit::Set { id: None, key: "layers".into(), value: Some(names.into()) });
    }

    pub fn can_add_layer(&self) -> bool {
        self.project.layers().names().count() < MAX_LAYERS
    }

    pub fn add_layer(&mut self) {
        let name = words::unique_name("Layer", self.project.layers().names());
        self.change_layers(|names| names.push(name.as_str().into()));
    }

    /// Colliders go on naming it, as they would a deleted asset, and count as being on the first layer.
    pub fn remove_layer(&mut self, index: usize) {
        self.change_layers(|names| drop(names.drain(index.min(names.len())..(index + 1).min(names.len()))));
    }

    pub fn rename_layer(&mut self, index: usize, name: &str) {
        self.commit();
        self.preview(self.project.rename_layer(index, name));
        self.commit();
    }

    pub fn set_has_layer(&self, set: &Value, index: usize) -> bool {
        self.project.layers().mask(set.text()) >> index & 1 == 1
    }

    pub fn set_with_layer_toggled(&self, set: &Value, index: usize) -> Value {
        let layers = self.project.layers();
        layers.set_of(layers.mask(set.text()) ^ 1 << index).as_str().into()
    }
}
