//! Reading one JSON object of a document, forgivingly, and noting each thing that had to be repaired.

use crate::{Bag, Code, Error, Id, Kind, Result, Value};
use serde_json::{Map, Value as Json};
use std::{cell::RefCell, sync::Arc};

/// Those that are reported; any number are made.
const MAX_REPAIRS: usize = 1000;
/// Of a key in a path, which is repeated for all that lies below it. No id is longer.
const MAX_KEY_BYTES: usize = 4096;

pub(super) type Repairs = RefCell<Vec<Error>>;

#[derive(Clone)]
pub(super) struct Fields<'a> {
    map: &'a Map<String, Json>,
    pub path: String,
    repairs: &'a Repairs,
}

impl<'a> Fields<'a> {
    pub fn new(json: &'a Json, path: String, repairs: &'a Repairs) -> Result<Self> {
        match json.as_object() {
            Some(map) => Ok(Self { map, path, repairs }),
            None => Err(Error::new(Code::SceneSchema, "Expected a JSON object.").at(path)),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Json> {
        self.map.get(key).filter(|json| !json.is_null())
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.map.keys().map(String::as_str)
    }

    pub fn path_of(&self, key: &str) -> String {
        let key = &key[..key.floor_char_boundary(MAX_KEY_BYTES)];
        format!("{}/{}", self.path, key.replace('~', "~0").replace('/', "~1"))
    }

    pub fn repaired(&self, key: &str, code: Code, message: impl Into<String>) {
        self.report(|| Error::new(code, message).at(self.path_of(key)));
    }

    pub fn dropped(&self, cause: Error) {
        self.report(|| Error::new(cause.code, format!("Dropped: {}", cause.message)).at(&self.path));
    }

    fn report(&self, repair: impl FnOnce() -> Error) {
        let mut repairs = self.repairs.borrow_mut();
        match repairs.len() {
            ..MAX_REPAIRS => repairs.push(repair()),
            MAX_REPAIRS => repairs.push(Error::new(Code::Limit, "More was repaired than is listed here.")),
            _ => {}
        }
    }

    pub fn expect_only(&self, known: &[&str]) {
        for key in self.keys().filter(|key| !known.contains(key)) {
            self.repaired(key, Code::SceneSchema, format!("Dropped the unknown key {key:?}."));
        }
    }

    pub fn invalid(&self, key: &str, expected: &str) -> Error {
        Error::new(Code::SceneSchema, format!("{key:?} must be {expected}.")).at(self.path_of(key))
    }

    pub fn text(&self, key: &str) -> Result<&'a str> {
        self.get(key).and_then(Json::as_str).ok_or_else(|| self.invalid(key, "a text"))
    }

    /// A text, given whole or as a list of lines.
    pub fn lines(&self, key: &str) -> Result<String> {
        let lines = match self.get(key) {
            None => Some(Vec::new()),
            Some(Json::Array(lines)) => lines.iter().map(Json::as_str).collect(),
            Some(whole) => whole.as_str().map(|text| vec![text]),
        };
        Ok(lines.ok_or_else(|| self.invalid(key, "a text or a list of lines"))?.join("\n"))
    }

    pub fn id(&self, key: &str) -> Result<Id> {
        self.text(key).map(Id::from)
    }

    pub fn name(&self, fallback: &str) -> Arc<str> {
        let given = self.value("name", Kind::line("")).unwrap_or_else(|| fallback.into());
        let line: String =
            given.text().trim().chars().map(|c| if c.is_control() { ' ' } else { c }).take(200).collect();
        let name = if line.trim().is_empty() { fallback } else { line.trim() };
        if name != given.text() {
            self.repaired("name", Code::ComponentValue, format!("Read the name {given} as {name:?}."));
        }
        name.into()
    }

    pub fn child(&self, key: &str) -> Result<Option<Fields<'a>>> {
        self.get(key).map(|json| Fields::new(json, self.path_of(key), self.repairs)).transpose()
    }

    pub fn list(&self, key: &str) -> Result<Vec<Fields<'a>>> {
        let Some(json) = self.get(key) else { return Ok(Vec::new()) };
        let (items, path) = (json.as_array().ok_or_else(|| self.invalid(key, "a list"))?, self.path_of(key));
        items
            .iter()
            .enumerate()
            .map(|(index, item)| Fields::new(item, format!("{path}/{index}"), self.repairs))
            .collect()
    }

    pub fn typed_list<T: serde::de::DeserializeOwned>(&self, key: &str) -> Result<Vec<T>> {
        let read = |item: &Fields| {
            super::from_json(item.map.clone().into())
                .map_err(|error| Error { code: Code::SceneSchema, ..error }.at(&item.path))
        };
        self.list(key)?.iter().map(read).collect()
    }

    pub fn value(&self, key: &str, kind: Kind) -> Option<Value> {
        let given = Value::from_json(self.get(key)?);
        given.as_ref().and_then(|given| kind.accept(given)).or_else(|| {
            let coerced = given.as_ref().and_then(|given| kind.coerce(given));
            let message = match given.as_ref().zip(coerced.as_ref()) {
                Some((given, coerced)) => format!("Read {given} as {coerced}."),
                None => format!("Dropped {key}, which must be {}.", kind.expectation()),
            };
            self.repaired(key, Code::ComponentValue, message);
            coerced
        })
    }

    pub fn bag(&self, key: &str, kind_of: impl Fn(&str) -> Result<Kind>) -> Result<Bag> {
        let Some(bag) = self.child(key)? else { return Ok(Bag::new()) };
        let entry = |key: &str| {
            let kind = kind_of(key)
                .map_err(|error| bag.repaired(key, error.code, format!("Dropped the unknown property {key:?}.")));
            Some((key.to_owned(), bag.value(key, kind.ok()?)?))
        };
        Ok(bag.keys().filter_map(entry).collect())
    }
}
