use crate::json::{entries, is_truthy, items, number, text, token};
use crate::names::title;
use crate::{Declarations, Importer};
use pinwheel_model::Edit;
use pinwheel_model::rules::{Appearance, DOOR_VARIABLES};
use pinwheel_model::types::character;
use serde_json::Value as Json;

impl Importer<'_> {
    /// All but their rules, which may picture any character.
    pub fn characters(&mut self) {
        let all = entries(&self.data["characters"]);
        let layers = match &self.data["characterZOrder"] {
            Json::Array(listed) => Vec::from_iter(listed.iter().filter_map(text)),
            _ => all.clone().map(|(id, _)| id.to_owned()).collect(),
        };
        for (key, fields) in all {
            let name = title(&fields["name"], "Character");
            let id = self.add_asset(key, &character::TYPE, &name);
            let layer = layers.iter().position(|listed| listed == key).map_or(0, |index| index + 1);
            let appearances = self.appearances(key, &name, &fields["spritesheet"]);
            self.edits
                .extend([Edit::set(&id, "layer", layer as f64), Edit::SetAppearances { id: id.clone(), appearances }]);

            let mut variables = Declarations::new(id.clone(), &character::TYPE);
            let default = |variable: &Json| text(&variable["defaultValue"]).map(|value| self.names.value(&value));
            for name in DOOR_VARIABLES.into_iter().filter(|_| fields["kind"] == "door") {
                variables.declare_as(name, name, default(&fields["variables"][name]));
            }
            for (variable, declared) in entries(&fields["variables"]) {
                variables.declare(variable, &declared["name"], default(declared));
            }
            self.names.variables.insert(key.into(), variables);
            self.names.characters.insert(key.into(), id);
        }
    }

    fn appearances(&mut self, key: &str, character: &str, sheet: &Json) -> Vec<Appearance> {
        let read = |(id, images): (&str, &Json)| {
            let (name, info) = (&sheet["appearanceNames"][id], &sheet["appearanceInfo"][id]);
            let path = format!("/characters/{}/spritesheet/appearances/{}", token(key), token(id));
            let label = format!("{character} {}", title(name, "picture"));
            let url = items(images).first().unwrap_or(images).as_str().filter(|url| !url.is_empty());
            let picture = url.and_then(|url| self.picture(&label, url, &path));
            let mut appearance = Appearance::new(id, &text(name).unwrap_or_default(), picture.as_deref().unwrap_or(""));
            let side = |key| number(&info[key]).unwrap_or(1.0).clamp(1.0, Appearance::MAX_SIDE as f64) as usize;
            let fills = |column, row| info["filled"].is_null() || is_truthy(&info["filled"][format!("{column},{row}")]);
            appearance.reshape([side("width"), side("height")], fills);
            appearance.anchor = ["x", "y"].map(|axis| number(&info["anchor"][axis]).unwrap_or_default() as u8);
            appearance
        };
        // A footprint counts even where its image is gone.
        let unpainted = entries(&sheet["appearanceInfo"]).filter(|(id, _)| sheet["appearances"][id].is_null());
        let all = entries(&sheet["appearances"]).chain(unpainted.map(|(id, _)| (id, &Json::Null)));
        all.filter(|(id, _)| !id.is_empty()).map(read).collect()
    }
}
