//! The update of a batch script. Each column is a buffer of 64-bit floats.

use crate::modules::Module;
use crate::places::Place;
use crate::raw::{lend, with_frame};
use crate::vm::{Frame, Running};
use mlua::{Lua, Value};
use pinwheel_runtime::scripts::{Batch, ColumnRole};
use std::io::Read;

/// `q.entity(i)`, counted from 0 as the buffers are. Functions then act on behalf of that row.
fn entity(_: &Lua, index: f64) -> mlua::Result<Value> {
    with_frame(|frame| {
        let (running, row) = (frame.running("q.entity")?, index as usize);
        let Some(rows) = running.rows.filter(|rows| index >= 0.0 && row < rows.entities.len()) else {
            return Ok(Value::Nil);
        };
        running.this = rows.instances[row];
        Ok(Place::Object(rows.entities[row]).to_lua())
    })
}

/// Answers true.
pub fn update(frame: &mut Frame, module: &Module, function: usize, batch: &mut Batch) -> mlua::Result<Value> {
    let (vm, project) = (frame.vm, frame.project);
    let (lua, Running { host, this, script, dt, .. }) = (&vm.lua, frame.running("update")?);
    let context = lua.create_table_from([("dt", *dt), ("tick", host.tick() as f64)])?;
    let query = lua.create_table_from([("count", batch.rows.entities.len())])?;
    query.set("entity", lua.create_function(entity)?)?;
    let groups = ["read", "write", "read_optional", "state"];
    groups.iter().try_for_each(|group| query.set(*group, lua.create_table()?))?;

    let (mut spare, mut lent) = (module.buffers.take(), Vec::new());
    let columns = batch.columns.iter().zip(&mut batch.results);
    for (column, (numbers, result)) in module.outline.columns.iter().flatten().zip(columns) {
        let Some(numbers) = numbers else { continue };
        let bytes = bytemuck::cast_slice::<f64, u8>(numbers);
        let buffer = spare.pop().filter(|buffer| buffer.len() == bytes.len());
        let buffer = buffer.map_or_else(|| lua.create_buffer_with_capacity(bytes.len()), Ok)?;
        buffer.write_bytes(0, bytes);
        let (group, is_written) = match column.role {
            ColumnRole::Read => (0, false),
            ColumnRole::Write => (1, true),
            ColumnRole::Optional => (2, false),
            ColumnRole::State(_) => (3, true),
        };
        query.get::<mlua::Table>(groups[group])?.set(&*column.name, &buffer)?;
        lent.push((buffer, is_written.then_some(result)));
    }
    let running = Running { host: &mut **host, this: *this, script: *script, dt: *dt, rows: Some(&batch.rows) };
    let mut frame = Frame { vm, project, running: Some(running) };
    lend(&mut frame, || module.functions[function].call::<()>((context, query)))?;
    for (buffer, result) in &mut lent {
        if let Some(numbers) = result {
            numbers.resize(batch.rows.entities.len(), 0.0);
            buffer.clone().cursor().read_exact(bytemuck::cast_slice_mut(numbers))?;
        }
    }
    module.buffers.set(lent.into_iter().map(|(buffer, _)| buffer).collect());
    Ok(Value::Boolean(true))
}
