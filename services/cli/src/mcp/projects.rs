//! The tools that read the catalogue and change what is stored.

use super::{Answer, Desk, answer};
use crate::{Code, Error, game};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use pinwheel_kit::{file_kind, io_error, random_id};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::path::PathBuf;

/// Without arguments, lists the ids of all asset types and nodes. With `ids`, gives their properties, ports and help.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Catalog {
    /// Asset types, nodes or error codes. "edit", "project", "input-log" and "scenario" give that format's JSON Schema.
    #[serde(default)]
    ids: Vec<String>,
}

/// Lists the stored projects.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {}

/// Stores a new project, and answers its id and its assets. Give one of the two arguments.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Create {
    /// For a blank project.
    name: Option<String>,
    /// What to copy: "example:NAME", or the path of a .pinwheel archive or a project's JSON.
    from: Option<PathBuf>,
}

/// Lists a project's settings and assets, or gives one asset whole, with its objects or its graph.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// An id or a name.
    project: String,
    /// An id or a name.
    asset: Option<String>,
}

/// Applies all of the edits or none. You choose the ids, which are unique in the project. Examples:
/// {"op":"addAsset","id":"box","type":"sprite","name":"Box","properties":{"width":32}},
/// {"op":"addObject","holder":SCENE,"id":"hero","assetId":"box","position":{"x":0,"y":0},"parentId":…},
/// {"op":"addNode","graph":BEHAVIOR,"id":"tick","type":"on_update","values":{}},
/// {"op":"connect","from":{"node":"tick","port":"out"},"to":{"node":"go","port":"in"}},
/// {"op":"set","id":"hero","key":"color","value":"#ff8000"}, {"op":"remove","id":"hero"}.
/// A behavior, a collider or a rigidbody acts on the object that it is placed under.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// An id or a name.
    project: String,
    /// `catalog` with the id "edit" has every form.
    edits: Vec<serde_json::Map<String, Json>>,
}

/// Stores an image, a font or a sound. Give the answer's `file`, and an image's size, to an asset as its properties.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    /// "textures", "fonts" or "sounds".
    kind: String,
    /// Of a file on this machine.
    path: Option<PathBuf>,
    /// The content, instead of a path.
    base64: Option<String>,
    name: Option<String>,
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn outline(mut document: Json) -> Json {
    let brief = |asset: &Json| json!({ "id": asset["id"], "name": asset["name"], "type": asset["type"] });
    document["assets"] = items(&document["assets"]).map(brief).collect();
    document
}

fn one_of(keys: &str) -> Error {
    Error::new(Code::ParamsInvalid, format!("Give either {keys}."))
}

impl Desk {
    pub async fn catalog(&mut self, Catalog { ids }: Catalog) -> Answer {
        let catalog = crate::catalog();
        let graphs = || catalog["nodes"].as_object().into_iter().flatten();
        if ids.is_empty() {
            let ids = |list| Json::from_iter(items(list).map(|entry| entry["id"].clone()));
            let nodes = Json::from_iter(graphs().map(|(graph, nodes)| (graph, ids(nodes))));
            let examples = pinwheel_examples::names();
            return answer(json!({ "assetTypes": ids(&catalog["assetTypes"]), "nodes": nodes, "examples": examples }));
        }
        let mut found = Vec::new();
        for id in ids {
            let before = found.len();
            let lists = ["assetTypes", "errors"].map(|key| (key, &catalog[key])).into_iter();
            for (among, list) in lists.chain(graphs().map(|(graph, nodes)| (graph.as_str(), nodes))) {
                for mut entry in items(list).filter(|entry| entry["id"] == id || entry["code"] == id).cloned() {
                    entry.as_object_mut().map(|entry| entry.remove("schema"));
                    entry["among"] = among.into();
                    found.push(entry);
                }
            }
            found.extend(crate::schema(&id).ok());
            if found.len() == before {
                let error = Error::new(Code::TypeUnknown, format!("The catalogue has no {id:?}."));
                return Err(error.hint("Without arguments, this tool lists the ids."));
            }
        }
        answer(found.into())
    }

    pub async fn list_projects(&mut self, _: List) -> Answer {
        answer(self.studio.json("projects", None).await?)
    }

    pub async fn create_project(&mut self, Create { name, from }: Create) -> Answer {
        let (route, body) = match (name, from) {
            (Some(name), None) => ("projects", json!({ "name": name }).to_string().into_bytes()),
            (None, Some(game)) => ("archives", game::open(&game)?.write()?),
            _ => return Err(one_of("name or from")),
        };
        answer(outline(self.studio.json(route, Some(body)).await?))
    }

    async fn document(&mut self, project: &str) -> crate::Result<Json> {
        self.studio.json(&format!("projects/{}", self.studio.find(project).await?.0), None).await
    }

    pub async fn read_project(&mut self, Read { project, asset }: Read) -> Answer {
        let document = self.document(&project).await?;
        let Some(wanted) = asset else { return answer(outline(document)) };
        let found = Vec::from_iter(items(&document["assets"]).filter(|it| it["id"] == wanted || it["name"] == wanted));
        let unknown = Error::new(Code::IdUnknown, format!("The project has no asset {wanted:?}."));
        if found.is_empty() {
            Err(unknown.hint("Without an asset, this tool lists them."))
        } else {
            answer(json!(found))
        }
    }

    pub async fn edit_project(&mut self, Edit { project, edits }: Edit) -> Answer {
        let document = self.document(&project).await?;
        let batch = json!({ "baseRevision": document["revision"], "batchId": random_id(), "edits": edits });
        let route = format!("projects/{}/edits", document["id"].as_str().unwrap_or_default());
        answer(self.studio.json(&route, Some(batch.to_string().into_bytes())).await?)
    }

    pub async fn upload_file(&mut self, Upload { kind, path, base64, name }: Upload) -> Answer {
        let bytes = match (&path, base64) {
            (Some(path), None) => std::fs::read(path).map_err(io_error(path))?,
            (None, Some(text)) => BASE64_STANDARD
                .decode(String::from_iter(text.split_whitespace()))
                .map_err(|error| Error::new(Code::ParamsInvalid, format!("This is not base64: {error}")))?,
            _ => return Err(one_of("path or base64")),
        };
        let name = name.or_else(|| Some(path?.file_name()?.display().to_string())).unwrap_or_default();
        let route =
            format!("files/{}?name={}", file_kind(&kind)?.as_str(), utf8_percent_encode(&name, NON_ALPHANUMERIC));
        answer(self.studio.json(&route, Some(bytes)).await?)
    }
}
