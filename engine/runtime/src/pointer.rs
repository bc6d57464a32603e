//! Reading a world by JSON Pointer: `/<object>/<property>/…`.

use crate::World;
use crate::objects::{Objects, Visit};
use pinwheel_logic::Handle;
use pinwheel_model::{Code, Error, Position, Result};
use serde_json::{Value as Json, json};

impl World {
    /// The empty pointer lists the objects.
    pub fn get(&self, pointer: &str) -> Result<Json> {
        read(&self.state.objects, pointer).map_err(|error| error.at(pointer))
    }
}

fn read(objects: &Objects, pointer: &str) -> Result<Json> {
    if pointer.is_empty() {
        return Ok(objects.walk().map(|object| identity(objects, object.index)).collect());
    }
    let has_bad_escape = pointer.split('~').skip(1).any(|rest| !rest.starts_with(['0', '1']));
    let Some(path) = pointer.strip_prefix('/').filter(|_| !has_bad_escape) else {
        let error = Error::new(Code::PathInvalid, "This is not a JSON Pointer.");
        return Err(error.hint("Write it like /Hero/position/x, with ~1 for a / and ~0 for a ~ in a name."));
    };
    let (object, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let index = find(objects, &object.replace("~1", "/").replace("~0", "~"))?;

    let mut json = identity(objects, index);
    let [x, y, z] = objects.positions[index as usize].to_array();
    json["position"] = json!(Position { x, y, z });
    for (property, value) in objects.record(index).asset_type.schema.0.iter().zip(objects.values(index)) {
        json[property.key] = json!(value);
    }
    json.pointer(rest).cloned().ok_or_else(|| {
        let keys: Vec<_> = json.as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect();
        Error::new(Code::PathNotFound, "The object has nothing at this path.")
            .hint(format!("It has {}.", keys.join(", ")))
    })
}

fn identity(objects: &Objects, index: u32) -> Json {
    let record = objects.record(index);
    let parent = objects.parents[index as usize].map(|parent| objects.handle(parent).to_string());
    json!({ "handle": objects.handle(index).to_string(), "id": record.id, "name": record.name, "type": record.asset_type.id, "parent": parent })
}

/// By handle, else by id, else by unique name.
fn find(objects: &Objects, token: &str) -> Result<u32> {
    let unknown = || {
        Error::new(Code::EntityUnknown, format!("No object is called {token:?}.")).hint("The empty pointer lists them.")
    };
    if let Some(handle) = Handle::parse(token) {
        return match objects.generations.get(handle.index as usize) {
            _ if objects.is_alive(handle) => Ok(handle.index),
            Some(&current) if handle.generation < current => {
                Err(Error::new(Code::EntityStale, format!("{handle} was destroyed.")))
            }
            _ => Err(unknown()),
        };
    }
    if let Some(object) = objects.walk().find(|object| object.record.id.as_deref() == Some(token)) {
        return Ok(object.index);
    }
    let named: Vec<Visit> = objects.walk().filter(|object| *object.record.name == *token).take(2).collect();
    match &named[..] {
        [] => Err(unknown()),
        [only] => Ok(only.index),
        [first, ..] => {
            let error = Error::new(Code::EntityAmbiguous, format!("Several objects are called {token:?}."));
            Err(error.hint(format!("Use an id, or a handle such as {}.", objects.handle(first.index))))
        }
    }
}
