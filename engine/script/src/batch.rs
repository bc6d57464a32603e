//! The update of a batch script. Each column is a buffer of 64-bit floats.

use crate::places::Place;
use crate::raw::{lend, with_frame};
use crate::vm::Frame;
use mlua::{Function, Lua, Value};
use pinwheel_runtime::scripts::{ColumnRole, Outline};
use std::io::Read;

/// `q.entity(i)`, counted from 0 as the buffers are.
fn entity(_: &Lua, index: usize) -> mlua::Result<Value> {
    let found =
        with_frame(|frame| Ok(frame.running("q.entity")?.entities.and_then(|entities| entities.get(index).copied())))?;
    Ok(found.map_or(Value::Nil, |entity| Place::Object(entity).to_lua()))
}

/// Answers true. On an error the columns are as they were.
pub fn update(
    frame: &mut Frame,
    function: &Function,
    outline: &Outline,
    columns: &mut [Option<Vec<f64>>],
) -> mlua::Result<Value> {
    let (lua, running) = (&frame.vm.lua, frame.running("update")?);
    let context = lua.create_table_from([("dt", running.dt), ("tick", running.host.tick() as f64)])?;
    let query = lua.create_table_from([("count", running.entities.map_or(0, <[_]>::len))])?;
    query.set("entity", lua.create_function(entity)?)?;
    let groups = ["read", "write", "read_optional", "state"];
    groups.iter().try_for_each(|group| query.set(*group, lua.create_table()?))?;

    let mut written = Vec::new();
    for (column, numbers) in outline.columns.iter().flatten().zip(columns) {
        let Some(numbers) = numbers else { continue };
        let buffer = lua.create_buffer(bytemuck::cast_slice::<f64, u8>(numbers))?;
        let (group, is_written) = match column.role {
            ColumnRole::Read => (0, false),
            ColumnRole::Write => (1, true),
            ColumnRole::Optional => (2, false),
            ColumnRole::State(_) => (3, true),
        };
        query.get::<mlua::Table>(groups[group])?.set(&*column.name, &buffer)?;
        written.extend(is_written.then_some((buffer, numbers)));
    }
    lend(frame, || function.call::<()>((context, query)))?;
    written
        .into_iter()
        .try_for_each(|(buffer, numbers)| buffer.cursor().read_exact(bytemuck::cast_slice_mut(numbers)))?;
    Ok(Value::Boolean(true))
}
