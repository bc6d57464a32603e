use crate::World;
use pinwheel_model::types::container;
use pinwheel_model::{Bag, Id, Object, Position, RunState, Value};
use std::collections::BTreeMap;

/// The values of the assets met so far.
pub(super) type Bases<'a> = BTreeMap<&'a Id, Vec<Value>>;

impl World {
    pub fn run_state(&self) -> RunState {
        let mut bases = Bases::default();
        RunState {
            scene: self.state.scene.clone(),
            objects: self.state.objects.walk().filter_map(|object| self.describe(object.index, &mut bases)).collect(),
            shared: self.shared_state(),
        }
    }

    pub(super) fn describe<'a>(&'a self, index: u32, bases: &mut Bases<'a>) -> Option<Object> {
        let (project, objects) = (&*self.project, &self.state.objects);
        let record = objects.record(index);
        let asset = project.asset(&record.asset_id)?;
        let base = bases.entry(&record.asset_id).or_insert_with(|| asset.values());
        let properties = record.asset_type.schema.0.iter().zip(objects.values_at_rest(index)).zip(base.iter());
        let differing = properties.filter(|((_, value), base)| value != *base);
        let mut overrides: Bag = differing.map(|((property, value), _)| (property.key.to_owned(), value)).collect();
        for parameter in project.parameters(asset, &record.values) {
            let [value, below] = [&*record.values, base].map(|values| parameter.value(record.asset_type, values));
            overrides.extend((value != below).then(|| (parameter.name.to_string(), value)));
        }
        let variables = objects.cells[index].iter().map(|value| objects.at_rest(value));
        overrides.extend(
            project.deviations(asset, variables).into_iter().filter(|(name, _)| asset.public_variable(name).is_some()),
        );
        let [x, y, z] = objects.positions[index as usize].to_array();
        Some(Object {
            id: record.id.clone(),
            asset_id: record.asset_id.clone(),
            name: record.name.clone(),
            position: Position { x, y, z },
            parent_id: objects.parents[index as usize].map(|parent| objects.record(parent).id.clone()),
            overrides,
            instance_edits: BTreeMap::new(),
            is_baked: asset.is(&container::TYPE),
        })
    }

    pub(super) fn shared_state(&self) -> BTreeMap<Id, Bag> {
        let (project, objects) = (&*self.project, &self.state.objects);
        let shared = self.state.shared.by_asset(project).map(|(asset, values)| {
            (asset.id.clone(), project.deviations(asset, values.iter().map(|value| objects.at_rest(value))))
        });
        shared.collect()
    }

    /// With disabled ones.
    pub fn object_count(&self) -> usize {
        self.state.objects.records.len() - self.state.objects.free.len()
    }
}
