//! Runs script assets in Luau.
//!
//! A Luau state holds loaded code and nothing of a run, so any state will do for any tick. Each thread keeps its own,
//! which leaves a world free to move between threads and spares a seek from loading anything again.

mod batch;
mod bindings;
mod faults;
mod frozen;
mod header;
mod modules;
mod places;
#[allow(unsafe_code)]
mod raw;
mod sandbox;
mod values;
mod vm;

use pinwheel_logic::Host;
use pinwheel_model::{Asset, Error, Result, Value};
use pinwheel_runtime::scripts::{Fault, Outline, ScriptEngine, Sources, Turn};
use std::{cell::RefCell, rc::Rc, sync::Arc};
use vm::Vm;

/// Enough for a seek across an edit, or a test with two worlds.
const KEPT_EDITIONS: usize = 2;

thread_local! {
    static MACHINES: RefCell<Vec<Rc<Vm>>> = const { RefCell::new(Vec::new()) };
}

/// What [`pinwheel_runtime::World::use_scripts`] takes.
pub struct Luau;

/// The line and the message of the first syntax error. Nothing of the text is run.
pub fn syntax_error(source: &str) -> Option<(usize, String)> {
    sandbox::compile(source).err()
}

/// A number for the call that is under way, if one is. It means something only while one thread alone runs scripts.
pub fn call_under_way() -> Option<u64> {
    Some(raw::ACTIVITY.load(std::sync::atomic::Ordering::Relaxed)).filter(|count| count % 2 == 1)
}

#[inline]
fn machine(sources: Sources) -> Result<Rc<Vm>> {
    MACHINES.with_borrow_mut(|machines| {
        if let Some(known) = machines.iter().find(|vm| vm.edition == sources.edition && !vm.is_spent()) {
            return Ok(known.clone());
        }
        machines.retain(|vm| !vm.is_spent());
        machines.truncate(KEPT_EDITIONS - 1);
        machines.insert(0, Rc::new(Vm::new(sources)?));
        Ok(machines[0].clone())
    })
}

impl ScriptEngine for Luau {
    fn outline(&self, sources: Sources, script: &Asset) -> Result<Arc<Outline>> {
        let vm = machine(sources)?;
        Ok(vm.module(sources.project, vm.number_of(&script.id)?)?.outline.clone())
    }

    fn run(&self, sources: Sources, host: &mut dyn Host, turn: Turn) -> Result<Value, Fault> {
        machine(sources).map_err(|error| Fault { error: error.into(), ends_run: true })?.run(
            sources.project,
            host,
            turn,
        )
    }

    fn settle(&self, sources: Sources) -> Vec<Error> {
        machine(sources).map(|vm| vm.restore_locals()).unwrap_or_default()
    }
}
