//! Data tables, save slots, values that outlast a scene, and checkpoints.

use super::{Body, IN, NodeDef, OUT};
use crate::call::Call;
use crate::{CheckpointStep, Store};
use pinwheel_model::types::data_table;
use pinwheel_model::{Asset, Code, Error, Kind, Port, PortKind, Result, Value, variable};

const TABLE: Port = Port::inline("table", PortKind::Text, Kind::Reference(&["datatable"]));
const SLOT: Port = Port::inline("slot", PortKind::Text, Kind::line("profile"));
const CHECKPOINT: Port = Port::inline("name", PortKind::Text, Kind::line("quick"));
const KEY: Port = Port::text("key");
const VALUE: Port = Port::any("value");
const FOUND: Port = Port::boolean("found");

pub(super) static NODES: &[NodeDef] = &[
    node!("table_value", "Table value", Data, "A field of a row of a data table, or with no field the whole row.",
    [TABLE, Port::text("row"), Port::text("field")] -> [VALUE, FOUND];
    Body::Query(|call| {
        let row = table(call).and_then(|table| variable::find(&table.variables, &call.text(1))).map(|row| row.initial(call.project));
        let (row, field) = (row.unwrap_or_default(), call.text(2));
        call.work += u64::from(row.weight());
        answer(call, if field.is_empty() { row } else { row.field(&field).cloned().unwrap_or_default() });
    })),
    node!("table_rows", "Table rows", Data, "The names of the rows of a data table, in order.", [TABLE] -> [Port::list("rows")];
        Body::Build(|call| Ok(table(call).iter().flat_map(|table| &table.variables).map(|row| Value::Text(row.name.clone())).collect()))),
    node!("read_save", "Read save", Data, "What a save slot holds under a key.", [SLOT, KEY] -> [VALUE, FOUND];
        Body::Query(|call| answer(call, call.host.stored(Store::Slot(&call.text(0)), &call.text(1))))),
    node!("write_save", "Write save", Data, "Puts a value into a save slot. Only Commit save makes it outlast the run.", [IN, SLOT, KEY, VALUE] -> [OUT];
        Body::Action(|call| { let slot = call.text(0); store(call, Store::Slot(&slot), 1) })),
    node!("commit_save", "Commit save", Data, "Stores a save slot in the browser, where later runs find it.", [IN, SLOT] -> [OUT];
        Body::Action(|call| call.host.commit_slot(&call.text(0)))),
    node!("clear_save", "Clear save", Data, "Empties a save slot. Commit save then removes it from the browser.", [IN, SLOT] -> [OUT];
        Body::Action(|call| { call.host.clear_store(Store::Slot(&call.text(0))); Ok(()) })),
    node!("recall", "Recall", Data, "The global variable of a name, or else what Remember was given under it.",
        [KEY] -> [VALUE, FOUND];
        Body::Query(|call| answer(call, call.host.stored(Store::Run, &call.text(0))))),
    node!("remember", "Remember", Data, "Writes the global variable of a name, or else keeps the value under it across scenes.", [IN, KEY, VALUE] -> [OUT];
        Body::Action(|call| store(call, Store::Run, 0))),
    node!("forget_all", "Forget all", Data, "Drops what Remember was given, and resets the global variables that are not persistent.", [IN] -> [OUT];
        Body::Action(|call| { call.host.clear_store(Store::Run); Ok(()) })),
    node!("save_checkpoint", "Save checkpoint", Data, "Keeps the whole running game under a name, as it is when this tick ends.", [IN, CHECKPOINT] -> [OUT];
        Body::Action(|call| plan(call, CheckpointStep::Save))),
    node!("load_checkpoint", "Load checkpoint", Data, "Puts the game back as a checkpoint has it, when this tick ends. Save slots and persistent variables stay.",
        [IN, CHECKPOINT] -> [OUT];
        Body::Action(|call| plan(call, CheckpointStep::Load))),
    node!("forget_checkpoint", "Forget checkpoint", Data, "Drops a checkpoint.", [IN, CHECKPOINT] -> [OUT];
        Body::Action(|call| plan(call, CheckpointStep::Forget))),
    node!("has_checkpoint", "Has checkpoint", Data, "Whether a checkpoint has been saved under a name.", [CHECKPOINT] -> [FOUND];
        Body::Query(|call| call.set_boolean(0, call.host.has_checkpoint(&call.text(0))))),
];

fn table<'a>(call: &mut Call<'a>) -> Option<&'a Asset> {
    let table = call.project.asset_of(&data_table::TYPE, call.datum(0).text());
    if table.is_none() {
        call.warn(Error::new(Code::IdUnknown, "There is no data table to read."));
    }
    table
}

fn answer(call: &mut Call, value: Value) {
    call.set_boolean(1, value != Value::Null);
    call.set_value(0, value);
}

fn store(call: &mut Call, store: Store, key: usize) -> Result<()> {
    call.work += u64::from(call.datum(key + 1).weight());
    call.host.store(store, &call.text(key), call.value(key + 1))
}

fn plan(call: &mut Call, step: CheckpointStep) -> Result<()> {
    call.host.plan_checkpoint(step, call.text(0)).unwrap_or_else(|warning| call.warn(warning));
    Ok(())
}
