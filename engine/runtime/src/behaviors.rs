//! Who hears which event, and in what order.

use crate::TICK_SECONDS;
use crate::host::Context;
use crate::objects::Objects;
use pinwheel_logic::{Event, Handle, Machine, Program, Pulse, compile};
use pinwheel_model::types::behavior;
use pinwheel_model::{Asset, Error, Id, Project, Result};
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct Behaviors {
    compiled: Vec<Compiled>,
    by_asset: BTreeMap<Id, usize>,
    /// By event, then Order, then hierarchy order, then node creation order.
    listeners: Vec<Listener>,
    starting: Vec<Handle>,
    seen_version: Option<u64>,
}

struct Compiled {
    asset: Id,
    program: Program,
    machine: Machine,
}

#[derive(Clone, Copy)]
struct Listener {
    event: Event,
    behavior: Handle,
    compiled: usize,
    entry: usize,
}

impl Behaviors {
    /// A behavior spawned during a tick is first heard from in the next.
    pub fn refresh(&mut self, project: &Project, objects: &Objects) -> Result<()> {
        if self.seen_version.replace(objects.structure_version) == Some(objects.structure_version) {
            return Ok(());
        }
        self.listeners.clear();
        self.starting.clear();
        for object in objects.walk_active().filter(|object| object.record.asset_type.is(&behavior::TYPE)) {
            let Some(asset) = project.asset(&object.record.asset_id) else { continue };
            let (compiled, behavior) = (self.compile(asset)?, objects.handle(object.index));
            let entries = self.compiled[compiled].program.entries.iter().enumerate();
            self.listeners.extend(entries.map(|(entry, listens)| Listener {
                event: listens.event,
                behavior,
                compiled,
                entry,
            }));
            self.starting.extend((!object.record.has_started).then_some(behavior));
        }
        self.listeners.sort_by_key(|listener| {
            (listener.event, self.compiled[listener.compiled].program.entries[listener.entry].order)
        });
        Ok(())
    }

    fn compile(&mut self, asset: &Asset) -> Result<usize> {
        if let Some(&index) = self.by_asset.get(&asset.id) {
            return Ok(index);
        }
        let program = compile(&asset.graph).map_err(|error| in_behavior(error, asset))?;
        self.compiled.push(Compiled { asset: asset.id.clone(), machine: Machine::new(&program), program });
        self.by_asset.insert(asset.id.clone(), self.compiled.len() - 1);
        Ok(self.compiled.len() - 1)
    }

    pub fn start(&mut self, context: &mut Context) -> Result<()> {
        if self.starting.is_empty() {
            return Ok(());
        }
        self.deliver(Event::Start, context)?;
        let objects = &mut context.state.objects;
        for behavior in self.starting.drain(..) {
            if objects.is_alive(behavior) {
                objects.record_mut(behavior.index).has_started = true;
            }
        }
        Ok(())
    }

    pub fn deliver(&mut self, event: Event, context: &mut Context) -> Result<()> {
        let first = self.listeners.partition_point(|listener| listener.event < event);
        for listener in self.listeners[first..].iter().take_while(|listener| listener.event == event) {
            let Compiled { asset, program, machine } = &mut self.compiled[listener.compiled];
            let (entry, this) = (&program.entries[listener.entry], listener.behavior);
            let (objects, input) = (&context.state.objects, &context.state.input);
            let changes =
                |down| input.changes.iter().filter(|change| Some(change.0) == entry.key && change.1 == down).count();
            let pulses = match event {
                Event::Start => usize::from(objects.is_alive(this) && !objects.record(this.index).has_started),
                Event::KeyDown => changes(true),
                Event::KeyUp => changes(false),
                Event::KeyHeld => usize::from(entry.key.is_some_and(|key| input.is_down(key))),
                Event::Update => 1,
            };
            for _ in 0..pulses {
                if context.state.objects.is_alive(this) {
                    let ran = machine.run(program, Pulse { entry, this, dt: TICK_SECONDS }, context);
                    ran.map_err(|error| context.project.asset(asset).into_iter().fold(error, in_behavior))?;
                }
            }
        }
        Ok(())
    }
}

fn in_behavior(error: Error, asset: &Asset) -> Error {
    Error { message: format!("{}: {}", asset.name, error.message), ..error }
        .within(format_args!("/assets/{}", asset.id))
}
