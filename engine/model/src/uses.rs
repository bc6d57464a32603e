//! Where an asset is used.

use crate::{Asset, Bag, Id, Project, Value, Variable, rules};

impl Project {
    /// An entry for each object that places the asset, and for each value that names it or one of its frames: the
    /// asset, object, node or row concerned, or `None` for the project's settings.
    pub fn uses(&self, used: &Asset) -> Vec<Option<Id>> {
        let names_it = |value: &Value| {
            value.any_leaf(&mut |leaf| *leaf.text() == *used.id || used.frames.contains_key(leaf.text()))
        };
        let in_bag = |bag: &Bag| bag.values().filter(|value| names_it(value)).count();
        let in_declarations = |declared: &[Variable]| {
            let (mut pending, mut count) = (Vec::from_iter(declared), 0);
            while let Some(variable) = pending.pop() {
                count +=
                    usize::from(variable.struct_type.as_ref() == Some(&used.id) || variable.value.iter().any(names_it));
                pending.extend(&variable.fields);
            }
            count
        };
        let mut uses = vec![None; in_bag(&self.settings)];
        let mut note = |id: &Id, count| uses.extend(std::iter::repeat_n(Some(id.clone()), count));
        for asset in self.assets() {
            note(&asset.id, in_bag(&asset.properties) + in_declarations(&asset.variables));
            for (_, object) in asset.objects.walk() {
                note(&object.id, usize::from(object.asset_id == used.id) + in_bag(&object.overrides));
                for (path, edit) in &object.instance_edits {
                    note(&object.id.content(&Id::from_path(path)), in_bag(&edit.overrides));
                }
            }
            for node in asset.graph.nodes() {
                note(&node.id, in_bag(&node.values) + in_declarations(&node.variables));
            }
            let pictured =
                asset.appearances.iter().filter(|appearance| names_it(&Value::Text(appearance.picture.clone())));
            let in_rules = rules::walk(&asset.rules).filter(|rule| asset.id != used.id && rule.names(&used.id));
            note(&asset.id, pictured.count() + in_rules.count());
            for row in asset.rows.values() {
                note(&row.id, row.keys.values().filter(|key| key.values().iter().any(names_it)).count());
            }
        }
        uses
    }
}
