//! Timers, and what is kept from hearing events.

use crate::host::Context;
use pinwheel_logic::{Game, SLACK_TICKS, Scene, Scripting, Signal, Timer, Tween};
use pinwheel_model::{Code, Error, Handle, Id, Result, Value};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const MAX_TIMERS: usize = 100_000;
const MAX_IGNORED: usize = 100_000;
const MAX_NAME_BYTES: usize = 256;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Schedule {
    last_number: u64,
    /// Each with the age of its behavior at which it is due.
    timers: BTreeMap<u64, (Timer, f64)>,
    ignored: BTreeSet<(Handle, Arc<str>)>,
    /// The functions that ran out of steps, each with its script.
    pub stalled: BTreeSet<(Id, Arc<str>)>,
}

impl Schedule {
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.timers.values().map(|(timer, _)| &timer.value)
    }
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    let error = || Error::new(Code::RuntimeArg, format!("A name or a key has 1 to {MAX_NAME_BYTES} bytes."));
    (1..=MAX_NAME_BYTES).contains(&name.len()).then_some(()).ok_or_else(error)
}

impl pinwheel_logic::Schedule for Context<'_> {
    fn start_timer(&mut self, timer: Timer) -> Result<u64> {
        check_name(&timer.name)?;
        let (due, schedule) = (self.age(timer.by) + timer.ticks.max(2.0 * SLACK_TICKS), &mut self.state.schedule);
        if schedule.timers.len() >= MAX_TIMERS {
            return Err(Error::new(Code::Limit, format!("More than {MAX_TIMERS} timers are running.")));
        }
        schedule.last_number += 1;
        schedule.timers.insert(schedule.last_number, (timer, due));
        Ok(schedule.last_number)
    }

    fn cancel_timer(&mut self, timer: u64) {
        self.state.schedule.timers.remove(&timer);
    }

    fn start_tweens(&mut self, tweens: Vec<Tween>) -> u64 {
        self.state.schedule.last_number += 1;
        let number = self.state.schedule.last_number;
        tweens.into_iter().for_each(|tween| self.add_tween(tween, number));
        number
    }

    fn cancel_tweens(&mut self, ends: &dyn Fn(u64, Handle) -> bool) {
        self.state.tweens.cancel(ends);
    }

    fn set_listening(&mut self, object: Handle, name: Arc<str>, listens: bool) -> Result<()> {
        check_name(&name)?;
        let ignored = &mut self.state.schedule.ignored;
        match listens {
            true => ignored.remove(&(object, name)),
            false if ignored.len() < MAX_IGNORED => ignored.insert((object, name)),
            false => return Err(Error::new(Code::Limit, format!("More than {MAX_IGNORED} events are switched off."))),
        };
        Ok(())
    }
}

impl Context<'_> {
    /// Whether the event that is being delivered is switched off for a behavior.
    pub fn ignores_signal(&self, behavior: Handle) -> bool {
        let (objects, ignored) = (&self.state.objects, &self.state.schedule.ignored);
        let Some(Signal::Custom { name, .. }) = self.signal().filter(|_| !ignored.is_empty()) else { return false };
        objects.lineage(behavior.index).any(|above| ignored.contains(&(objects.handle(above), name.clone())))
    }

    /// Those that are due go off in the order in which they were started.
    pub fn fire_timers(&mut self) -> Result<()> {
        let (objects, schedule) = (&self.state.objects, &mut self.state.schedule);
        if schedule.timers.is_empty() && schedule.ignored.is_empty() {
            return Ok(());
        }
        schedule.ignored.retain(|(object, _)| objects.is_alive(*object));
        schedule.timers.retain(|_, (timer, _)| objects.is_alive(timer.by) && objects.is_alive(timer.target));
        let age = |timer: &Timer| objects.ages[timer.by.index as usize];
        let due = schedule.timers.iter().filter(|(_, (timer, due))| age(timer) + SLACK_TICKS >= *due);
        for (number, now) in Vec::from_iter(due.map(|(number, (timer, _))| (*number, age(timer)))) {
            let Some((timer, due)) = self.state.schedule.timers.remove(&number) else { continue };
            if timer.repeats {
                self.state
                    .schedule
                    .timers
                    .insert(number, (timer.clone(), (due + timer.ticks).max(now + 2.0 * SLACK_TICKS)));
            }
            self.go_off(timer)?;
        }
        Ok(())
    }

    /// A script that sets a timer on its own object means its own function, whatever other scripts that has.
    fn go_off(&mut self, Timer { by, target, name, value, .. }: Timer) -> Result<()> {
        let own = (self.owner(by) == Some(target)).then_some(by);
        for holder in own.into_iter().chain([target]) {
            if !self.is_alive(holder) || self.call_script(holder, &name, std::slice::from_ref(&value))?.is_some() {
                return Ok(());
            }
        }
        self.raise(Signal::Custom { name, value, sender: self.owner(by).unwrap_or(by), target: Some(target) })
    }
}
