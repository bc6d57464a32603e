use super::Context;

use pinwheel_logic::{Game, Request, Signal, Storage};
use pinwheel_model::{Error, Handle, Id, Result, Value};
use rand_core::Rng;

const MAX_TIME_SCALE: f64 = 100.0;

impl Game for Context<'_> {
    fn tick(&self) -> u64 {
        self.state.tick
    }

    fn seconds(&self) -> f64 {
        self.state.clock.seconds()
    }

    fn age(&self, behavior: Handle) -> f64 {
        self.state.objects.ages[behavior.index as usize]
    }

    fn is_paused(&self) -> bool {
        self.state.clock.is_paused
    }

    fn set_paused(&mut self, paused: bool) {
        self.state.clock.is_paused = paused;
    }

    fn time_scale(&self) -> f64 {
        self.state.clock.scale
    }

    fn set_time_scale(&mut self, scale: f64) {
        self.state.clock.scale = if scale > 0.0 { scale.min(MAX_TIME_SCALE) } else { 0.0 };
    }

    fn request(&mut self, request: Request) {
        let weight = |request: &Request| match request {
            Request::LoadScene(_) => 0,
            Request::Restart => 1,
            Request::Stop => 2,
        };
        if self.scratch.request.as_ref().is_none_or(|earlier| weight(earlier) <= weight(&request)) {
            self.scratch.request = Some(request);
        }
    }

    fn random(&mut self) -> f64 {
        (self.state.random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn spend(&mut self, effort: u64) -> Result<()> {
        self.charge(effort)
    }

    fn log(&mut self, text: String) {
        self.scratch.console.log(self.state.tick, text);
    }

    fn warn(&mut self, warning: Error) {
        self.report(warning);
    }

    fn reach_breakpoint(&mut self, behavior: Handle, place: [&Id; 2], ports: [Vec<(String, Value)>; 2]) {
        self.note_breakpoint(behavior, place, ports);
    }

    #[inline]
    fn cells(&self, behavior: Handle, storage: Storage) -> &[Value] {
        match storage {
            Storage::Instance => &self.state.objects.cells[behavior.index],
            Storage::Shared(index) => &self.state.shared.0[index as usize],
        }
    }

    #[inline]
    fn cells_mut(&mut self, behavior: Handle, storage: Storage) -> &mut [Value] {
        match storage {
            Storage::Instance => &mut self.state.objects.cells[behavior.index],
            Storage::Shared(index) => {
                self.scratch.shared_version += 1;
                &mut self.state.shared.0[index as usize]
            }
        }
    }

    fn state(&self, holder: Option<Handle>, machine: &Id) -> Option<&Id> {
        holder
            .map_or(&self.state.states, |holder| &self.state.objects.instances[holder.index as usize].states)
            .get(machine)
    }

    fn set_state(&mut self, holder: Option<Handle>, machine: &Id, state: &Id) {
        let states = match holder {
            Some(holder) => &mut self.state.objects.instances[holder.index as usize].states,
            None => &mut self.state.states,
        };
        states.insert(machine.clone(), state.clone());
    }

    fn raise(&mut self, signal: Signal) -> Result<()> {
        self.tell_of_signal(&signal);
        self.scratch.signals.raise(signal)
    }

    fn signal(&self) -> Option<&Signal> {
        self.scratch.signals.current()
    }
}
