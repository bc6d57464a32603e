use super::FORMAT;
use crate::types::Content;
use crate::{Asset, Graph, Project};
use serde::ser::{Serialize, SerializeMap, Serializer};

impl Project {
    /// Readable, and in a stable order so that two versions diff and merge.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a project holds only text keys and finite numbers") + "\n"
    }
}

impl Serialize for Project {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("revision", &self.revision)?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("settings", &self.settings)?;
        map.serialize_entry("assets", &self.assets().collect::<Vec<_>>())?;
        map.end()
    }
}

impl Serialize for Asset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("type", self.asset_type.id)?;
        map.serialize_entry("properties", &self.properties)?;
        if self.asset_type.declares() {
            map.serialize_entry("variables", &self.variables)?;
        }
        match self.asset_type.content {
            Content::Nothing | Content::Variables | Content::Curve => {}
            Content::Rules => {
                map.serialize_entry("appearances", &self.appearances)?;
                map.serialize_entry("rules", &self.rules)?
            }
            Content::Rows => map.serialize_entry("rows", &self.rows.values().collect::<Vec<_>>())?,
            Content::Objects => {
                map.serialize_entry("objects", &self.objects.walk().map(|(_, object)| object).collect::<Vec<_>>())?
            }
            // Line by line, so that two versions diff and merge.
            Content::Source => map.serialize_entry("source", &self.source.split('\n').collect::<Vec<_>>())?,
            Content::Graph(_) => map.serialize_entry("graph", &self.graph)?,
            Content::Frames => map.serialize_entry("frames", &self.frames.values().collect::<Vec<_>>())?,
        }
        map.end()
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("nodes", &self.nodes().collect::<Vec<_>>())?;
        map.serialize_entry("edges", &self.edges().collect::<Vec<_>>())?;
        map.end()
    }
}
