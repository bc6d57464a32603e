//! Writing by JSON Pointer. A write becomes a live edit, and so gets the same checks and the same place in the log.

use crate::World;
use crate::pointer::{Subject, find, locate, not_found, pointer_token, unescaped};
use pinwheel_model::{
    Asset, Code, Edit, Error, Id, Kind, NewObject, Parenting, Position, Result, Value, ValueKind, from_json, variable,
};
use serde_json::{Map, Value as Json, json};
use std::{cell::RefCell, collections::BTreeSet};

/// How the id of an object begins that was spawned from outside.
const ADDED: &str = "added-";

#[derive(Clone, Copy)]
pub enum Write<'a> {
    Set(&'a Json),
    /// As in RFC 7396.
    Patch(&'a Json),
    Remove,
}

impl World {
    /// On an error nothing has changed.
    pub fn write(&mut self, pointer: &str, write: Write) -> Result<()> {
        let edit = locate(self, pointer).and_then(|(subject, path)| self.edit_for(&subject, path, write));
        let outcome = edit.and_then(|edit| if edit.is_empty() { Ok(()) } else { self.edit(None, edit).map(drop) });
        outcome.map_err(|error| error.at(pointer).or_hint("Get the object to see what it holds."))
    }

    /// Places an asset, given by id or by name, and answers the new object's handle.
    pub fn spawn(&mut self, asset: &str, values: &Json) -> Result<String> {
        let at_asset = |error: Error| error.at(format!("/{}", pointer_token(asset)));
        let (id, edit) = self.edit_that_spawns(asset, values).map_err(at_asset)?;
        self.edit(None, edit).map_err(|error| at_asset(error).or_hint("The catalogue lists what each type takes."))?;
        Ok(self.state.objects.handle(find(&self.state.objects, &id)?).to_string())
    }

    fn edit_that_spawns(&self, asset: &str, values: &Json) -> Result<(Id, Edit)> {
        let asset = self.placeable(asset)?;
        let added = self.state.objects.walk().filter_map(|object| object.record.id.strip_prefix(ADDED));
        let taken =
            BTreeSet::from_iter(added.filter(|it| !it.starts_with('0')).filter_map(|it| it.parse::<u64>().ok()));
        let mut ids = (1..).filter(|number| !taken.contains(number)).map(|number| Id::from(format!("{ADDED}{number}")));
        let id = ids.find(|id| self.project.place(id).is_none()).expect("ids never run out");
        let json = json!({ "name": null, "position": null, "parent": null });
        let subject = Subject { id: &id, asset: Some(asset), is_object: true, json };
        let mut edits = vec![Edit::AddObject(NewObject::new(&self.state.scene, &id, &asset.id))];
        for (key, value) in (!values.is_null()).then(|| fields(values)).transpose()?.into_iter().flatten() {
            edits.push(self.edit_of_key(&subject, key, Some(value))?);
        }
        Ok((id, Edit::batch(edits)))
    }

    fn placeable(&self, token: &str) -> Result<&Asset> {
        let all = || self.project.assets().filter(|asset| asset.asset_type.is_placeable());
        let by_id = all().find(|asset| *asset.id == *token);
        match (by_id, &Vec::from_iter(all().filter(|asset| *asset.name == *token))[..]) {
            (Some(asset), _) | (None, &[asset]) => Ok(asset),
            (None, []) => {
                let names = Vec::from_iter(all().map(|asset| &*asset.name).take(20)).join(", ");
                let error = Error::new(Code::IdUnknown, format!("No asset that can be placed is called {token:?}."));
                Err(error.hint(format!("Use one such as {names}.")))
            }
            (None, [first, ..]) => {
                Err(Error::new(Code::EntityAmbiguous, format!("Several assets are called {token:?}."))
                    .hint(format!("Use an id such as {}.", first.id)))
            }
        }
    }

    fn edit_for(&self, subject: &Subject, path: &str, write: Write) -> Result<Edit> {
        if let ("", Write::Remove) = (path, write) {
            return if subject.is_object { Ok(Edit::remove(subject.id)) } else { Err(read_only("An asset")) };
        }
        let (old, new) = (&subject.json, rewritten(&subject.json, path, write)?);
        let keys = BTreeSet::from_iter(fields(old)?.keys().chain(fields(&new)?.keys()));
        // As values, 3 equals 3.0.
        let read = |json: &Json, key: &str| json.get(key).map(Value::from_json);
        let changed = keys.into_iter().filter(|key| read(old, key) != read(&new, key));
        changed.map(|key| self.edit_of_key(subject, key, new.get(key))).collect::<Result<Vec<_>>>().map(Edit::batch)
    }

    /// Without a value, the key goes back to what the asset gives it.
    fn edit_of_key(&self, subject: &Subject, key: &str, json: Option<&Json>) -> Result<Edit> {
        let (id, asset) = (subject.id.clone(), subject.asset);
        let schema = asset.filter(|_| subject.is_object).map(|asset| asset.asset_type.schema);
        let property = schema.and_then(|schema| schema.find(key)).map(|(_, property)| property.kind == Kind::Object);
        let variable = asset.and_then(|asset| variable::find(&asset.variables, key));
        if subject.is_object && variable.is_some_and(|variable| variable.private) {
            return Err(read_only(&format!("The private variable {key}")));
        }
        let wearer = asset.filter(|_| subject.is_object).map(|asset| asset.asset_type);
        let is_parameter =
            || wearer.iter().flat_map(|it| self.project.possible_parameters(it)).any(|it| *it.name == *key);
        let holds_object = property.or(variable.map(|variable| variable.kind == ValueKind::Object));
        if let Some(holds_object) = holds_object.or_else(|| is_parameter().then_some(false)) {
            let value = json.map(|json| self.value_of(key, json, holds_object)).transpose()?;
            return Ok(Edit::Set { id: Some(id), key: key.into(), value });
        }
        match (key, json.unwrap_or(&Json::Null)) {
            _ if subject.json.get(key).is_none() => {
                let own = fields(&subject.json)?.keys().map(String::as_str);
                let keys = BTreeSet::from_iter(own.chain(schema.iter().flat_map(|it| it.0).map(|it| it.key)));
                let error = Error::new(Code::ComponentUnknown, format!("There is no property or variable {key:?}."));
                Err(error.hint(format!("It has {}.", Vec::from_iter(keys).join(", "))))
            }
            ("name", Json::String(name)) => Ok(Edit::Rename { id: Some(id), name: name.as_str().into() }),
            ("name", other) => Err(misfit(key, other, "a text")),
            ("position", json) => {
                let position = from_json(json.clone()).ok().filter(|_| json.is_object());
                let Position { x, y, z } = position.ok_or_else(|| misfit(key, json, "x, y and z as numbers"))?;
                Ok(Edit::Move { id, x: Some(x), y: Some(y), z: Some(z) })
            }
            ("parent", json @ (Json::Null | Json::String(_))) => {
                let parent_id = json.as_str().map(|token| self.id_of(token)).transpose()?;
                Ok(Edit::Reparent { id, parent_id, index: None, keep: Parenting::Local })
            }
            ("parent", other) => Err(misfit(key, other, "a handle, an id or a name, or null")),
            _ => Err(read_only(key)),
        }
    }

    fn id_of(&self, token: &str) -> Result<Id> {
        find(&self.state.objects, token).map(|index| self.state.objects.record(index).id.clone())
    }

    /// A document names objects by id, where a pointer also takes a handle or a name.
    fn value_of(&self, key: &str, json: &Json, holds_object: bool) -> Result<Value> {
        let value = match json {
            Json::String(token) if holds_object => Value::object(Some(&token.as_str().into())),
            Json::Null if !holds_object => return Err(misfit(key, json, "a value; remove it to reset it")),
            _ => Value::from_json(json)
                .ok_or_else(|| misfit(key, json, r#"plain JSON, or a tag like {"$color": 255}"#))?,
        };
        let failure = RefCell::new(None);
        let value = value.map_leaves(&|leaf| match leaf.object_id() {
            Some(token) => {
                let id = self.id_of(token).map_err(|error| failure.replace(Some(error)));
                Some(Value::object(id.ok().as_ref()))
            }
            None => (*leaf == Value::Null).then(|| Value::object(None)),
        });
        failure.take().map_or(Ok(value), Err)
    }
}

fn misfit(key: &str, value: &Json, expectation: &str) -> Error {
    Error::new(Code::ComponentValue, format!("{key} cannot be {value}.")).hint(format!("It must be {expectation}."))
}

fn read_only(what: &str) -> Error {
    Error::new(Code::ComponentReadonly, format!("{what} cannot be changed by pointer."))
        .hint("Properties, public variables, name, position and parent can.")
}

fn fields(json: &Json) -> Result<&Map<String, Json>> {
    json.as_object().ok_or_else(|| misfit("A whole object", json, r#"keys with values, as in {"width": 32}"#))
}

/// The subject's JSON as the write leaves it. Setting the whole sets only the keys that are given.
fn rewritten(old: &Json, path: &str, write: Write) -> Result<Json> {
    let mut new = old.clone();
    let Some((above, last)) = path.rsplit_once('/') else {
        match write {
            Write::Set(given) => fields(given)?.iter().for_each(|(key, value)| new[key] = value.clone()),
            Write::Patch(given) => fields(given).map(|_| merge(&mut new, given))?,
            Write::Remove => {}
        }
        return Ok(new);
    };
    let (key, exists) = (unescaped(last), old.pointer(path).is_some());
    match (new.pointer_mut(above), write) {
        (Some(Json::Object(fields)), Write::Set(value)) => drop(fields.insert(key, value.clone())),
        (Some(holder @ Json::Object(_)), Write::Patch(patch)) => merge(holder, &json!({ key: patch })),
        (Some(Json::Object(fields)), Write::Remove) if exists => drop(fields.remove(&key)),
        (Some(Json::Array(items)), Write::Set(value)) if key == "-" => items.push(value.clone()),
        (Some(Json::Array(items)), _) if exists => {
            let index: usize = key.parse().map_err(|_| not_found(old, path))?;
            match write {
                Write::Set(value) => items[index] = value.clone(),
                Write::Patch(patch) => merge(&mut items[index], patch),
                Write::Remove => drop(items.remove(index)),
            }
        }
        _ => return Err(not_found(old, path)),
    }
    Ok(new)
}

fn merge(target: &mut Json, patch: &Json) {
    let Json::Object(changes) = patch else { return *target = patch.clone() };
    let mut fields = if let Json::Object(fields) = target.take() { fields } else { Map::new() };
    for (key, change) in changes {
        match change {
            Json::Null => drop(fields.remove(key)),
            _ => merge(fields.entry(key).or_insert(Json::Null), change),
        }
    }
    *target = fields.into();
}
