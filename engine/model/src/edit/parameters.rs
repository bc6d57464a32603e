//! Keeping the values of parameters in step with the nodes that declare them.

use super::renaming::{OBJECT_TYPE, PROPERTY, renamed_picks};
use super::{Edit, Transaction};
use crate::parameter::{self, Parameter};
use crate::{Asset, AssetType, Bag, Code, Error, Id, InstanceEdit, Node, Place, Project, Result, Value};

impl Transaction<'_> {
    /// Drops what an asset holds for parameters that it no longer has, or that is their default.
    pub(super) fn tidy_asset_parameters(&mut self) -> Result<()> {
        let (project, mut repairs) = (&*self.project, Vec::new());
        for asset in project.assets() {
            for (name, value) in asset.asset_type.parameters_in(&asset.properties) {
                let parameter = project.parameter(asset, &[], name);
                let kept = parameter.and_then(|it| Some(it.fit(Some(value))).filter(|fitted| *fitted != it.default));
                if kept.as_ref() != Some(value) {
                    repairs.push(Edit::Set { id: Some(asset.id.clone()), key: name.clone(), value: kept });
                }
            }
        }
        repairs.iter().try_for_each(|edit| self.run(edit))
    }

    /// Values, picks, Tween nodes and rows follow, unless another node of the graph has the old name or the new one.
    pub(super) fn rename_parameter(&mut self, node: &Id, old: &str, new: &str) -> Result<()> {
        let project = &*self.project;
        let Some(Place::Node(declarer)) = project.place(node) else { return Ok(()) };
        let declarer = project.require(&declarer)?;
        parameter::check_name(declarer.asset_type, new)?;
        let others = declarer.graph.nodes().filter(|other| other.id != *node).filter_map(Parameter::of_node);
        let is_shared = others.into_iter().any(|other| [old, new].contains(&&*other.name));
        let mut edits = vec![Edit::set(node, parameter::NAME, new)];
        if old != new && !is_shared && parameter::check_name(declarer.asset_type, old).is_ok() {
            edits.extend(project.renamed_values(declarer, old, new));
            edits.extend(project.renamed_in_graphs(declarer, old, new));
        }
        edits.iter().try_for_each(|edit| self.run(edit))
    }
}

impl Project {
    /// The edit that changes a setting of a node that declares a parameter; `None` for any other node.
    /// A new name is carried to all that uses it, and any other setting to the nodes of the same name.
    pub fn set_parameter_setting(&self, id: &Id, key: &str, value: &Value) -> Option<Edit> {
        let (node, Place::Node(declarer)) = (self.node(id)?, self.place(id)?) else { return None };
        let name = Parameter::of_node(node).filter(|_| node.spec.settings.find(key).is_some())?.name;
        if key == parameter::NAME {
            return Some(Edit::RenameVariable {
                id: id.clone(),
                path: vec![name.to_string()],
                name: value.text().into(),
            });
        }
        let is_twin =
            |other: &&Node| other.spec == node.spec && Parameter::of_node(other).is_some_and(|it| it.name == name);
        let twins = self.asset(&declarer)?.graph.nodes().filter(is_twin);
        Some(Edit::batch(twins.map(|twin| Edit::set(&twin.id, key, value.clone()))))
    }

    pub(super) fn check_parameter(&self, asset: &Asset, overrides: &[&Bag], name: &str, value: &Value) -> Result<()> {
        let parameters = self.parameters_with(asset, overrides);
        if let Some(parameter) = parameters.iter().find(|parameter| *parameter.name == *name) {
            return parameter.kind.check(name, value).map(drop);
        }
        let keys = asset.asset_type.schema.0.iter().map(|property| property.key);
        let keys = Vec::from_iter(keys.chain(parameters.iter().map(|parameter| &*parameter.name)));
        Err(Error::new(Code::ComponentUnknown, format!("There is no property {name:?}."))
            .hint(format!("It has {}.", keys.join(", "))))
    }

    fn renamed_values(&self, declarer: &Asset, old: &str, new: &str) -> Vec<Edit> {
        let has_it = |asset: &Asset, overrides: &[&Bag]| {
            asset.id == declarer.id || asset.asset_type.wears_shaders() && *asset.worn_shader(overrides) == *declarer.id
        };
        let moved = |id: &Id, value: &Value| [Edit::reset(id, old), Edit::set(id, new, value.clone())];
        let mut edits = Vec::new();
        for asset in self.assets() {
            let own = asset.properties.get(old).filter(|_| has_it(asset, &[]));
            edits.extend(own.into_iter().flat_map(|value| moved(&asset.id, value)));
            for object in asset.objects.all() {
                let own =
                    object.overrides.get(old).filter(|_| has_it(&self.assets[&object.asset_id], &[&object.overrides]));
                edits.extend(own.into_iter().flat_map(|value| moved(&object.id, value)));
                for (path, edit) in &object.instance_edits {
                    let Some((base, value)) = self.template_object(object, path).zip(edit.overrides.get(old)) else {
                        continue;
                    };
                    if has_it(&self.assets[&base.asset_id], &[&edit.overrides, &base.overrides]) {
                        let mut overrides = edit.overrides.clone();
                        overrides.remove(old);
                        overrides.insert(new.into(), value.clone());
                        let edit = InstanceEdit { overrides, ..edit.clone() };
                        edits.push(Edit::SetInstanceEdit { id: object.id.clone(), path: path.clone(), edit });
                    }
                }
            }
        }
        for (animation, row) in self.timeline_rows().filter(|(_, row)| *row.property == *old) {
            let is_meant = match &row.object {
                Some(id) => self.object(id).is_some_and(|it| has_it(&self.assets[&it.asset_id], &[&it.overrides])),
                None => self.root_of(animation).is_some_and(|root| has_it(root, &[])),
            };
            edits.extend(is_meant.then(|| Edit::set(&row.id, PROPERTY, new)));
        }
        edits
    }

    /// A name that several graphs declare may mean any of them, and stays.
    fn renamed_in_graphs(&self, declarer: &Asset, old: &str, new: &str) -> Vec<Edit> {
        let declares_it = |asset: &&Asset| asset.parameters().iter().any(|parameter| *parameter.name == *old);
        let declarers = Vec::from_iter(self.assets().filter(declares_it));
        let means_it = |node: &&Node| {
            let wearer = node.value(OBJECT_TYPE).and_then(|id| AssetType::find(id.text()).ok());
            let offering =
                declarers.iter().filter(|it| wearer.is_some_and(|own| own.takes_parameters_of(it.asset_type)));
            offering.map(|asset| &asset.id).eq([&declarer.id])
        };
        let mut edits = Vec::new();
        for node in self.assets().flat_map(|asset| asset.graph.nodes()).filter(means_it) {
            edits.extend(renamed_picks(node, old, new));
            edits.extend((node.text(PROPERTY) == old).then(|| Edit::set(&node.id, PROPERTY, new)));
        }
        edits
    }
}
