//! The globals `script` and `system`, by which a script says how it is to be run.

use crate::modules::Script;
use crate::values::from_lua;
use mlua::Table;
use pinwheel_logic::TICKS_PER_SECOND;
use pinwheel_model::{Code, Error, Result, Value};
use pinwheel_runtime::scripts::{Column, ColumnRole};

const MAX_COLUMNS: usize = 32;

pub struct Header {
    pub extends: Option<String>,
    pub order: i32,
    pub interval: u64,
    pub columns: Option<Vec<Column>>,
}

pub fn read(script: &Script, globals: &Table) -> Result<Header> {
    let wrong = |key: &str, message: String| script.blame(script.line_with(key), Error::new(Code::ScriptLoad, message));
    let only = |name: &str, table: Value, keys: &[&str]| match table
        .fields()
        .into_iter()
        .flatten()
        .find(|(key, _)| !keys.contains(&&***key))
    {
        _ if table.fields().is_none() && table != Value::Null && table != Vec::new().into() => {
            Err(wrong(name, format!("{name} must be a table with keys.")))
        }
        Some((key, _)) => {
            Err(wrong(key, format!("{name} has no setting {key}.")).hint(format!("It has {}.", keys.join(", "))))
        }
        None => Ok(table.clone()),
    };
    let global = |name: &str, keys: &[&str]| {
        let value = from_lua(&globals.raw_get(name).unwrap_or_default(), None);
        only(name, value.map_err(|_| wrong(name, format!("{name} must hold plain values.")))?, keys)
    };
    let (own, system) =
        (global("script", &["extends", "order", "tick_rate"])?, global("system", &["query", "tick_rate"])?);

    let interval = match own.field("tick_rate").or(system.field("tick_rate")) {
        None => 1,
        Some(Value::Number(rate)) if *rate > 0.0 => ((TICKS_PER_SECOND / rate + 1e-9) as u64).max(1),
        Some(other) => {
            return Err(wrong("tick_rate", format!("tick_rate cannot be {other}."))
                .hint("It is the updates per second, above 0."));
        }
    };
    let (order, extends) = match (own.field("order"), own.field("extends")) {
        (order @ (None | Some(Value::Number(_))), extends @ (None | Some(Value::Text(_)))) => (order, extends),
        (None | Some(Value::Number(_)), _) => {
            return Err(wrong("extends", "extends must be the name of a script.".into()));
        }
        _ => return Err(wrong("order", "order must be a number.".into())),
    };
    let query = only(
        "query",
        system.field("query").cloned().unwrap_or_default(),
        &["read", "write", "read_optional", "state"],
    )?;
    let columns =
        (system != Value::Null).then(|| columns(&query).map_err(|message| wrong("query", message))).transpose()?;
    Ok(Header {
        extends: extends.map(|name| name.text().into()),
        order: order.map_or(0, |order| order.number() as i32),
        interval,
        columns,
    })
}

fn columns(query: &Value) -> Result<Vec<Column>, String> {
    let mut columns = Vec::new();
    for (key, role) in
        [("read", ColumnRole::Read), ("write", ColumnRole::Write), ("read_optional", ColumnRole::Optional)]
    {
        match query.field(key) {
            None => {}
            Some(Value::List(names)) if names.iter().all(|name| !name.text().is_empty()) => {
                columns.extend(names.iter().map(|name| Column { name: name.text().into(), role }));
            }
            Some(_) => return Err(format!("{key} must be a list of names, such as {{ \"x\", \"y\" }}.")),
        }
    }
    let misshapen = || "state must give each name a number to start from, as in { age = 0 }.".to_owned();
    let state = query.field("state").unwrap_or(&Value::Null);
    if state.fields().is_none() && state.weight() + u32::from(!matches!(state, Value::Null | Value::List(_))) > 1 {
        return Err(misshapen());
    }
    for (name, initial) in state.fields().into_iter().flatten() {
        let Value::Number(initial) = initial.field("default").unwrap_or(initial) else { return Err(misshapen()) };
        columns.push(Column { name: name.clone(), role: ColumnRole::State(*initial) });
    }
    if columns.len() > MAX_COLUMNS {
        return Err(format!("A query has at most {MAX_COLUMNS} columns."));
    }
    match columns
        .iter()
        .enumerate()
        .find(|(index, column)| columns[..*index].iter().any(|other| other.name == column.name))
    {
        Some((_, twice)) => Err(format!("The query has the column {} twice.", twice.name)),
        None => Ok(columns),
    }
}
