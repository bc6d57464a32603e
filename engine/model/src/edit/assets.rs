use super::transaction::{checked_name, refused, slot_in};
use super::values::sparse_bag;
use super::{Edit, Transaction};
use crate::types::{Content, frame, script::MAX_SOURCE_BYTES};
use crate::{Asset, AssetType, Bag, Code, Error, Frame, Id, Place, Result};
use std::sync::Arc;

impl Transaction<'_> {
    pub(super) fn add_asset(
        &mut self,
        id: &Id,
        asset_type: &str,
        name: &str,
        properties: &Bag,
        index: Option<usize>,
    ) -> Result<()> {
        let (asset_type, name) = (AssetType::find(asset_type)?, checked_name(name)?);
        let properties = sparse_bag(properties, |key| asset_type.property_kind(key))?;
        let parameters = Vec::from_iter(asset_type.parameters_in(&properties).map(|(name, _)| name.clone()));
        self.claim(id, Place::Asset)?;
        let (objects, graph, frames, rows, variables, appearances, rules, source) = Default::default();
        let asset = Asset {
            id: id.clone(),
            name,
            asset_type,
            properties,
            objects,
            graph,
            frames,
            rows,
            variables,
            appearances,
            rules,
            source,
            parameters: Default::default(),
        };
        let assets = &mut self.project.assets;
        assets.shift_insert(slot_in(assets.len(), index), id.clone(), asset.into());
        self.bases_changed |= !parameters.is_empty();
        parameters.iter().for_each(|name| self.doubt(id, name, false));
        Ok(())
    }

    pub(super) fn remove_asset(&mut self, id: &Id) {
        let doomed_in = |holder: &Asset| {
            let doomed = holder.objects.all().filter(|object| object.asset_id == *id || holder.id == *id);
            (holder.id.clone(), doomed.map(|object| object.id.clone()).collect::<Vec<_>>())
        };
        for (holder, objects) in self.project.assets().map(doomed_in).collect::<Vec<_>>() {
            self.remove_objects(&holder, &objects);
        }
        while let Some(node) = self.project.assets[id].graph.nodes.keys().next_back().cloned() {
            self.remove_node(id, &node);
        }
        while let Some(frame) = self.project.assets[id].frames.keys().next_back().cloned() {
            self.remove_frame(id, &frame);
        }
        while let Some(row) = self.project.assets[id].rows.keys().next_back().cloned() {
            self.remove_row(id, &row);
        }
        self.clear_character(id);
        self.swap_source(id, "".into());
        self.detach_struct(id);
        self.swap_variables(id, Vec::new());
        self.project.places.remove(id);
        if let Some((index, id, asset)) = self.project.assets.shift_remove_full(id) {
            let (name, mut properties) = (asset.name.clone(), asset.properties.clone());
            properties.retain(|key, _| asset.asset_type.property_kind(key).is_ok());
            self.undo.push(Edit::AddAsset {
                id,
                asset_type: asset.asset_type.id.into(),
                name,
                properties,
                index: Some(index),
            });
        }
    }

    pub(super) fn set_source(&mut self, id: &Id, source: &str) -> Result<()> {
        if self.project.require(id)?.asset_type.content != Content::Source {
            return Err(refused("Only a script has a source."));
        }
        if source.len() > MAX_SOURCE_BYTES {
            let error = Error::new(Code::Limit, format!("A script holds at most {MAX_SOURCE_BYTES} bytes."));
            return Err(error.hint("Move a part of it into a script that it requires."));
        }
        self.swap_source(id, source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").into());
        Ok(())
    }

    fn swap_source(&mut self, id: &Id, source: Arc<str>) {
        if self.project.assets[id].source != source {
            let source = std::mem::replace(&mut self.project.asset_mut(id).source, source);
            self.undo.push(Edit::SetSource { id: id.clone(), source });
        }
    }

    pub(super) fn add_frame(
        &mut self,
        texture: &Id,
        id: &Id,
        name: &str,
        properties: &Bag,
        index: Option<usize>,
    ) -> Result<()> {
        if self.project.require(texture)?.asset_type.content != Content::Frames {
            return Err(refused("Only a texture has frames."));
        }
        let properties = sparse_bag(properties, |key| Ok(frame::SCHEMA.property(key)?.kind))?;
        let frame = Frame { id: id.clone(), name: checked_name(name)?, properties };
        self.claim(id, Place::Frame(texture.clone()))?;
        let frames = &mut self.project.asset_mut(texture).frames;
        frames.shift_insert(slot_in(frames.len(), index), id.clone(), frame);
        Ok(())
    }

    pub(super) fn remove_frame(&mut self, texture: &Id, id: &Id) {
        self.project.places.remove(id);
        if let Some((index, id, Frame { name, properties, .. })) =
            self.project.asset_mut(texture).frames.shift_remove_full(id)
        {
            self.undo.push(Edit::AddFrame { texture: texture.clone(), id, name, properties, index: Some(index) });
        }
    }
}
