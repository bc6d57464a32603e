//! State events and sent events, which are delivered after the kind of event that caused them.

use super::{Behaviors, Listener};
use crate::host::Context;
use crate::objects::Life;
use pinwheel_logic::{Entry, Event, Signal};
use pinwheel_model::types::state_machine::{self, start_state};
use pinwheel_model::{Asset, Code, Error, Handle, Result, Value};
use std::collections::VecDeque;

const MAX_CHAIN: u32 = 1000;
/// Counts each signal, and each event node that is asked about one.
const MAX_DELIVERIES: usize = 5_000_000;

#[derive(Default)]
pub(crate) struct Signals {
    /// Each with the length of the chain of signals that led to it.
    queue: VecDeque<(Signal, u32)>,
    current: Option<(Signal, u32)>,
    deliveries: usize,
}

impl Signals {
    pub fn begin_tick(&mut self) {
        self.deliveries = 0;
    }

    pub fn raise(&mut self, signal: Signal) -> Result<()> {
        let chain = self.current.as_ref().map_or(0, |(_, chain)| chain + 1);
        self.deliveries += 1;
        if chain > MAX_CHAIN {
            return Err(endless(format!("Events kept causing each other, more than {MAX_CHAIN} in a row.")));
        }
        self.check_deliveries()?;
        self.queue.push_back((signal, chain));
        Ok(())
    }

    fn check_deliveries(&self) -> Result<()> {
        match self.deliveries > MAX_DELIVERIES {
            true => Err(endless(format!("More than {MAX_DELIVERIES} events were sent or heard in one tick."))),
            false => Ok(()),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.queue
            .iter()
            .filter_map(|(signal, _)| if let Signal::Custom { value, .. } = signal { Some(value) } else { None })
    }

    pub fn current(&self) -> Option<&Signal> {
        self.current.as_ref().map(|(signal, _)| signal)
    }
}

fn endless(message: String) -> Error {
    Error::new(Code::GraphRunaway, message).hint("Look for events or states that lead back to themselves.")
}

impl Context<'_> {
    /// The start state counts as entered, unless the machine has been under way already.
    pub(super) fn enter_start_state(&mut self, machine: &Asset, holder: Option<Handle>) -> Result<()> {
        use pinwheel_logic::Game;
        let Some(state) = start_state(machine).filter(|_| self.state(holder, &machine.id).is_none()) else {
            return Ok(());
        };
        self.set_state(holder, &machine.id, &state.id);
        self.raise(Signal::State { machine: machine.id.clone(), state: state.id.clone(), entered: true, holder })
    }

    pub(super) fn start_shared_machines(&mut self) -> Result<()> {
        let mut shared =
            self.project.assets_of(&state_machine::TYPE).filter(|machine| !state_machine::is_local(machine));
        shared.try_for_each(|machine| self.enter_start_state(machine, None))
    }
}

impl Behaviors {
    /// Paused behaviors hear signals too: one that is missed would never come again.
    pub fn deliver_signals(&mut self, context: &mut Context) -> Result<()> {
        while let Some(next) = context.scratch.signals.queue.pop_front() {
            let listeners = self.audience(context, &next.0);
            context.scratch.signals.deliveries += listeners.len();
            if let (Some(first), Err(error)) = (listeners.first(), context.scratch.signals.check_deliveries()) {
                return Err(self.runner.blame(*first, error));
            }
            context.scratch.signals.current = Some(next);
            for listener in listeners {
                if !context.ignores_signal(listener.behavior) {
                    self.runner.run(context, listener, |status| status.is_active && status.has_started)?;
                }
            }
        }
        context.scratch.signals.current = None;
        Ok(())
    }

    fn audience(&mut self, context: &mut Context, signal: &Signal) -> Vec<Listener> {
        let (event, addressee) = match *signal {
            Signal::State { entered: true, holder, .. } => (Event::StateEntered, holder),
            Signal::State { holder, .. } => (Event::StateExited, holder),
            Signal::Custom { target, .. } => (Event::Custom, target),
        };
        let topic = if let Signal::Custom { name, .. } = signal { Entry::topic_of(name) } else { 0 };
        let about = |listeners: &[Listener], topic: u32| {
            let from = &listeners[listeners.partition_point(|listener| listener.entry.topic < topic)..];
            from[..from.partition_point(|listener| listener.entry.topic == topic)].to_vec()
        };
        let about_it = |listeners: &[Listener]| {
            let mut all = about(listeners, topic);
            if topic != Entry::ANY_TOPIC {
                all.extend(about(listeners, Entry::ANY_TOPIC));
                all.sort_by_key(|listener| listener.entry.order);
            }
            all
        };
        let objects = &context.state.objects;
        let behaviors = match addressee {
            None => return about_it(&self.listeners[self.range_of(event)]),
            Some(gone) if !objects.is_alive(gone) => Vec::new(),
            Some(holder) if event != Event::Custom => vec![holder.index],
            Some(target) => objects.subtree(target.index),
        };
        let alive = behaviors
            .into_iter()
            .filter(|index| objects.statuses[*index as usize].life == Life::Alive)
            .collect::<Vec<_>>();
        about_it(&self.runner.listeners(context, &alive, |kind| kind == event))
    }
}
