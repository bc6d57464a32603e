//! Reading a world by JSON Pointer: `/<object>/<property>/…`.

use crate::World;
use crate::objects::{Life, Objects, Visit};
use pinwheel_logic::Handle;
use pinwheel_model::types::state_machine;
use pinwheel_model::{Asset, Code, Error, Id, Position, Result, Value};
use serde_json::{Value as Json, json};

impl World {
    /// The empty pointer lists the objects.
    pub fn get(&self, pointer: &str) -> Result<Json> {
        read(self, pointer).map_err(|error| error.at(pointer))
    }
}

/// A name as one part of a pointer.
pub fn pointer_token(name: &str) -> String {
    name.replace('~', "~0").replace('/', "~1")
}

pub(crate) fn unescaped(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}

/// What the first part of a pointer names.
pub(crate) struct Subject<'a> {
    pub id: &'a Id,
    pub asset: Option<&'a Asset>,
    pub is_object: bool,
    pub json: Json,
}

fn read(world: &World, pointer: &str) -> Result<Json> {
    let objects = &world.state.objects;
    if pointer.is_empty() {
        return Ok(objects.walk().map(|object| identity(objects, object.index)).collect());
    }
    let (subject, rest) = locate(world, pointer)?;
    subject.json.pointer(rest).cloned().ok_or_else(|| not_found(&subject.json, rest))
}

/// The hint lists what the nearest thing above the path has.
pub(crate) fn not_found(json: &Json, path: &str) -> Error {
    let above = path.rmatch_indices('/').find_map(|(end, _)| json.pointer(&path[..end])).unwrap_or(json);
    let hint = match above {
        Json::Object(fields) => format!("It has {}.", Vec::from_iter(fields.keys().map(String::as_str)).join(", ")),
        Json::Array(items) => format!("The list has {} items, counted from 0.", items.len()),
        plain => format!("The value {plain} has no parts."),
    };
    Error::new(Code::PathNotFound, "The object has nothing at this path.").hint(hint)
}

/// Answers the rest of the pointer too.
pub(crate) fn locate<'a, 'p>(world: &'a World, pointer: &'p str) -> Result<(Subject<'a>, &'p str)> {
    let has_bad_escape = pointer.split('~').skip(1).any(|rest| !rest.starts_with(['0', '1']));
    let Some(path) = pointer.strip_prefix('/').filter(|_| !has_bad_escape) else {
        let error = Error::new(Code::PathInvalid, "This is not a JSON Pointer to an object.");
        return Err(error.hint("Write it like /Hero/position/x, with ~1 for a / and ~0 for a ~ in a name."));
    };
    let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let (token, objects) = (unescaped(token), &world.state.objects);
    let subject = match find(objects, &token) {
        Ok(index) => {
            let record = objects.record(index);
            let (asset, json) = (world.project.asset(&record.asset_id), describe(world, index));
            Subject { id: &record.id, asset, is_object: true, json }
        }
        Err(error) if error.code == Code::EntityUnknown => describe_shared(world, &token).ok_or(error)??,
        Err(error) => return Err(error),
    };
    Ok((subject, rest))
}

fn describe(world: &World, index: u32) -> Json {
    let objects = &world.state.objects;
    let (record, mut json) = (objects.record(index), json!({}));
    add_variables(&mut json, objects, world.project.asset(&record.asset_id), &objects.cells[index]);
    let [x, y, z] = objects.positions[index as usize].to_array();
    let mut own = identity(objects, index);
    own["position"] = json!(Position { x, y, z });
    if world.state.physics.has_body(index) {
        let (linear, angular) = world.state.physics.velocity(objects.handle(index));
        own["velocity"] =
            json!({ "x": Value::from(linear.x), "y": Value::from(linear.y), "spin": Value::from(angular) });
    }
    for (key, value) in [own, world.grid_facts(index)].iter().filter_map(Json::as_object).flatten() {
        // A variable may well be called name or position, and then that is what a user means.
        json.as_object_mut().map(|json| json.entry(key).or_insert(value.clone()));
    }

    for (property, value) in record.asset_type.schema.0.iter().zip(objects.values_at_rest(index)) {
        json[property.key] = json!(value);
    }
    for parameter in
        world.project.asset(&record.asset_id).iter().flat_map(|it| world.project.parameters(it, &record.values))
    {
        json[&*parameter.name] = json!(parameter.value(record.asset_type, &record.values));
    }
    json
}

/// A Variables asset, or a state machine that all share: by id, or else by unique name.
fn describe_shared<'a>(world: &'a World, token: &str) -> Option<Result<Subject<'a>>> {
    let (project, state) = (&*world.project, &world.state);
    let machines = || project.assets_of(&state_machine::TYPE).filter(|machine| !state_machine::is_local(machine));
    let all = || {
        state
            .shared
            .by_asset(project)
            .map(|(asset, values)| (asset, Some(values)))
            .chain(machines().map(|machine| (machine, None)))
    };
    let mut found = Vec::from_iter(all().filter(|(asset, _)| *asset.id == *token));
    if found.is_empty() {
        found.extend(all().filter(|(asset, _)| *asset.name == *token));
    }
    let (&(asset, values), others) = found.split_first()?;
    if !others.is_empty() {
        let error = Error::new(Code::EntityAmbiguous, format!("Several assets are called {token:?}."));
        return Some(Err(error.hint(format!("Use an id such as {}.", asset.id))));
    }
    let mut json = json!({});
    match values {
        Some(values) => add_variables(&mut json, &state.objects, Some(asset), values),
        None => {
            let current = state.states.get(&asset.id).and_then(|state| asset.graph.node(state));
            json["state"] = json!(current.or_else(|| state_machine::start_state(asset)).map(state_machine::state_name));
        }
    }
    Some(Ok(Subject { id: &asset.id, asset: Some(asset), is_object: false, json }))
}

fn add_variables(json: &mut Json, objects: &Objects, asset: Option<&Asset>, values: &[Value]) {
    for (variable, value) in asset.into_iter().flat_map(|asset| &asset.variables).zip(values) {
        let is_nothing = |leaf: &Value| match leaf {
            Value::Live(object) => !objects.is_alive(*object),
            _ => *leaf == Value::object(None),
        };
        json[&*variable.name] = json!(value.map_leaves(&|leaf| is_nothing(leaf).then_some(Value::Null)));
    }
}

fn identity(objects: &Objects, index: u32) -> Json {
    let record = objects.record(index);
    let parent = objects.parents[index as usize].map(|parent| objects.handle(parent).to_string());
    json!({ "handle": objects.handle(index).to_string(), "id": record.id, "name": record.name, "type": record.asset_type.id, "parent": parent })
}

/// By handle, else by id, else by unique name.
pub(crate) fn find(objects: &Objects, token: &str) -> Result<u32> {
    let unknown = || {
        Error::new(Code::EntityUnknown, format!("No object is called {token:?}.")).hint("The empty pointer lists them.")
    };
    if let Some(handle) = Handle::parse(token) {
        return match objects.statuses.get(handle.index as usize) {
            _ if objects.is_alive(handle) => Ok(handle.index),
            Some(status) if handle.generation < status.generation + u32::from(status.life == Life::Doomed) => {
                Err(Error::new(Code::EntityStale, format!("{handle} was destroyed."))
                    .hint("The empty pointer lists the objects with their handles."))
            }
            _ => Err(unknown()),
        };
    }
    if let Some(object) = objects.walk().find(|object| *object.record.id == *token) {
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
