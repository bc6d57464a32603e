//! Between Luau's values and the engine's.
//!
//! A table with the keys 1 to n is a list, and any other a struct. A struct's keys are texts, so the other kinds of
//! key are spelled in brackets there: `[3]`, `[true]`, `[#7.2]`.

use crate::places::Place;
use crate::raw::Meter;
use mlua::{Lua, Table};
use pinwheel_logic::finite;
use pinwheel_model::{Code, Error, Fields, Handle, Value, ValueKind};
use std::sync::Arc;

/// Beyond what any value may have, so that `Value::excess` gives the reason.
const GIVE_UP_DEPTH: u32 = 50;
const GIVE_UP_COUNT: u32 = 1_000_001;

/// Why a value cannot be kept.
pub struct Refusal {
    /// From the value to the culprit, as in `[2].callback`.
    path: String,
    problem: String,
    remedy: &'static str,
}

impl Refusal {
    fn new(problem: impl Into<String>, remedy: &'static str) -> Box<Self> {
        Self { path: String::new(), problem: problem.into(), remedy }.into()
    }

    pub fn error(&self, subject: &str) -> Error {
        Error::new(Code::ScriptState, format!("{subject}{} {}, which a snapshot cannot hold.", self.path, self.problem))
            .hint(self.remedy)
    }

    pub fn of(&self, subject: &str) -> mlua::Error {
        mlua::Error::external(self.error(subject))
    }
}

#[inline]
pub fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    Ok(match value {
        Value::Null | Value::Reference(ValueKind::Object, _) => mlua::Value::Nil,
        Value::Number(_) | Value::Color(_) => mlua::Value::Number(value.number()),
        Value::Boolean(is_on) => mlua::Value::Boolean(*is_on),
        Value::Live(object) => Place::Object(*object).to_lua(),
        Value::Text(text) | Value::Reference(_, text) => mlua::Value::String(lua.create_string(&**text)?),
        Value::List(_) | Value::Struct(_) => mlua::Value::Table(to_table(lua, value)?),
    })
}

fn to_table(lua: &Lua, value: &Value) -> mlua::Result<Table> {
    let count = value.fields().map_or(0, Fields::len);
    Meter::charge((value.items().len() + count) as u64);
    let table = lua.create_table_with_capacity(value.items().len(), count)?;
    for (index, item) in (1..).zip(value.items()) {
        table.raw_seti(index, to_lua(lua, item)?)?;
    }
    for (key, field) in value.fields().into_iter().flatten() {
        table.raw_set(to_lua(lua, &read_key(key))?, to_lua(lua, field)?)?;
    }
    Ok(table)
}

fn read_key(key: &Arc<str>) -> Value {
    let bracketed = |inner: &str| {
        let text = || Some(inner.strip_prefix('"')?.into());
        let number = || inner.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Number);
        text()
            .or_else(number)
            .or_else(|| inner.parse().ok().map(Value::Boolean))
            .or_else(|| Handle::parse(inner).map(Value::Live))
    };
    key.strip_prefix('[')
        .and_then(|key| key.strip_suffix(']'))
        .and_then(bracketed)
        .unwrap_or_else(|| Value::Text(key.clone()))
}

fn spell_key(key: &Value) -> Arc<str> {
    match key {
        // JSON gives a key that starts with $ a meaning.
        Value::Text(text) if text.starts_with(['[', '$']) => format!("[\"{text}]").into(),
        Value::Text(text) => text.clone(),
        other => format!("[{other}]").into(),
    }
}

/// `this` is what `self` stands for.
#[inline]
pub fn from_lua(value: &mlua::Value, this: Option<Handle>) -> Result<Value, Box<Refusal>> {
    match value {
        mlua::Value::Nil => Ok(Value::Null),
        mlua::Value::Number(number) => Ok(finite(*number).into()),
        mlua::Value::Integer(number) => Ok((*number as f64).into()),
        mlua::Value::LightUserData(_) => Reader { this, count: 0 }.read(value, 0),
        _ => {
            let value = Reader { this, count: 0 }.read(value, 0)?;
            Meter::charge(value.weight().into());
            value.excess().map_or(Ok(value), |excess| Err(too_large(&excess)))
        }
    }
}

fn is_nil(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Reference(ValueKind::Object, _))
}

/// Whether `new` is what a table that was made of `old` gives. It has no tags, and no entries for what reads as nil.
pub fn is_unchanged(old: &Value, new: &Value) -> bool {
    let count = |value: &Value| {
        let fields = value.fields().into_iter().flat_map(Fields::values);
        value.items().iter().chain(fields).filter(|entry| !is_nil(entry)).count()
    };
    let has = |old: &Value, new: Option<&Value>| is_nil(old) || new.is_some_and(|new| is_unchanged(old, new));
    match (old, new) {
        (Value::List(items), Value::List(_) | Value::Struct(_)) => {
            let item = |at: usize| new.items().get(at).or_else(|| new.field(&format!("[{}]", at + 1)));
            count(old) == count(new) && items.iter().enumerate().all(|(at, old)| has(old, item(at)))
        }
        (Value::Struct(fields), Value::List(_) | Value::Struct(_)) => {
            count(old) == count(new) && fields.iter().all(|(key, old)| has(old, new.field(key)))
        }
        _ => old.untagged() == *new,
    }
}

fn too_large(excess: &str) -> Box<Refusal> {
    Refusal::new(format!("is too large ({})", excess.trim_end_matches('.').replacen('A', "a", 1)), "Keep less of it.")
}

struct Reader {
    this: Option<Handle>,
    count: u32,
}

impl Reader {
    fn read(&mut self, value: &mlua::Value, depth: u32) -> Result<Value, Box<Refusal>> {
        self.count += 1 + value.as_string().map_or(0, |text| (text.as_bytes().len() / 32) as u32);
        Ok(match value {
            _ if self.count > GIVE_UP_COUNT => return Err(too_large("more than a million values")),
            mlua::Value::Nil | mlua::Value::Number(_) | mlua::Value::Integer(_) => from_lua(value, None)?,
            mlua::Value::Boolean(is_on) => (*is_on).into(),
            mlua::Value::String(text) => Value::Text(String::from_utf8_lossy(&text.as_bytes()).into()),
            mlua::Value::LightUserData(pointer) => match Place::of(*pointer).object(self.this) {
                Some(object) => Value::Live(object),
                None => return Err(Refusal::new("is a Variables asset", "Require it where it is used.")),
            },
            mlua::Value::Table(_) if depth > GIVE_UP_DEPTH => {
                return Err(Refusal::new(
                    "contains itself, or nests too deep",
                    "Refer to a table by a key or an index instead.",
                ));
            }
            mlua::Value::Table(table) if table.has_metatable() => {
                return Err(Refusal::new(
                    "has a metatable",
                    "Keep plain fields, and pass them to the functions of a module.",
                ));
            }
            mlua::Value::Table(table) => self.read_table(table, depth)?,
            mlua::Value::Function(_) => {
                return Err(Refusal::new(
                    "is a function",
                    "Keep the name of a top-level function, and call that with Timer.after or Script.call.",
                ));
            }
            other => {
                return Err(Refusal::new(
                    format!("is a {}", other.type_name()),
                    "Keep numbers, texts, booleans, objects, and tables of those.",
                ));
            }
        })
    }

    fn read_table(&mut self, table: &Table, depth: u32) -> Result<Value, Box<Refusal>> {
        let mut entries = Vec::new();
        for (key, value) in table.pairs::<mlua::Value, mlua::Value>().flatten() {
            if key.is_table() || key.is_function() {
                return Err(Refusal::new(
                    format!("has a {} as a key", key.type_name()),
                    "Use texts, numbers or objects as keys.",
                ));
            }
            self.count -= 1;
            let key = self.read(&key, depth + 1)?;
            let value = self.read(&value, depth + 1).map_err(|mut refusal| {
                let step = if let Value::Text(name) = &key { format!(".{name}") } else { spell_key(&key).to_string() };
                // A cycle would have its whole way spelled out.
                refusal.path = if depth < 4 { step + &refusal.path } else { String::new() };
                refusal
            })?;
            entries.push((key, value));
        }
        let count = entries.len() as f64;
        if entries.iter().all(
            |(key, _)| matches!(key, Value::Number(index) if index.fract() == 0.0 && (1.0..=count).contains(index)),
        ) {
            entries.sort_by(|a, b| a.0.number().total_cmp(&b.0.number()));
            return Ok(entries.into_iter().map(|(_, item)| item).collect());
        }
        Ok(Fields::from_iter(entries.into_iter().map(|(key, value)| (spell_key(&key), value))).into())
    }
}
