//! Who hears which event, and in what order.

mod crowds;
mod programs;
mod roster;
mod runner;
mod signals;

pub(crate) use signals::Signals;

use crate::host::Context;
use crate::objects::{Life, Objects, Slots, Status};
use pinwheel_logic::Event;
use pinwheel_model::types::{behavior, state_machine};
use pinwheel_model::{Handle, Result};
use runner::{Listener, Runner};
use std::ops::RangeBounds;

#[derive(Default)]
pub(crate) struct Behaviors {
    pub runner: Runner,
    /// The owners of the running behaviors that have a collision event, in order.
    pub collision_owners: Vec<Handle>,
    roster: roster::Roster,
    /// The active behaviors that the pause, if there is one, lets run; in hierarchy order.
    running: Vec<u32>,
    /// Those of them that have been switched on.
    ageing: Slots,
    /// Theirs for the events of each tick, and for signals those of paused behaviors too.
    unmerged: [Vec<Listener>; 2],
    /// The same as one list, with a single listener for each batch script.
    listeners: Vec<Listener>,
    crowds: Vec<crowds::Crowd>,
    places: crowds::Places,
    /// The structure version and the pause that these lists were made for.
    made_for: Option<(u64, bool)>,
}

impl Behaviors {
    /// For when programs have been compiled anew.
    pub fn invalidate(&mut self) {
        self.made_for = None;
    }

    /// Makes the lists anew if they are out of date, and then answers the behaviors that have just been disabled.
    pub fn refresh(&mut self, context: &mut Context) -> Option<Vec<u32>> {
        let (objects, is_paused) = (&context.state.objects, context.state.clock.is_paused);
        let version = Some((objects.structure_version, is_paused));
        let made_for = std::mem::replace(&mut self.made_for, version);
        if made_for == version {
            return None;
        }
        let mut disabled = Vec::new();
        let is_sound = made_for.is_some_and(|(_, was_paused)| was_paused == is_paused);
        let turnover = self.roster.follow(objects).filter(|_| is_sound);
        if is_sound && turnover.is_none() {
            return Some(disabled);
        }
        let may_run = |objects: &Objects, index: u32| {
            !is_paused || objects.record(index).values[behavior::RUN_WHILE_PAUSED].is_on()
        };
        self.running.clear();
        for &index in &self.roster.0 {
            let status = objects.statuses[index as usize];
            match may_run(objects, index) {
                true if status.is_active => self.running.push(index),
                true if status.is_on => disabled.push(index),
                _ => {}
            }
        }
        let concerned = turnover.as_ref().map_or(&self.roster.0, |turnover| &turnover.present).iter().copied();
        let active = Vec::from_iter(concerned.filter(|&index| objects.statuses[index as usize].is_active));
        let running = Vec::from_iter(active.iter().copied().filter(|&index| may_run(objects, index)));
        let new = [
            self.runner.listeners(context, &running, Event::is_each_tick),
            self.runner.listeners(context, &active, Event::is_signal),
        ];
        let objects = &context.state.objects;
        for (list, new) in self.unmerged.iter_mut().zip(new) {
            list.retain(|it| turnover.as_ref().is_some_and(|turnover| !turnover.concerns(it.behavior.index)));
            roster::merge(list, &new, |a, b| {
                a.turn().cmp(&b.turn()).then_with(|| objects.hierarchy_order(a.behavior.index, b.behavior.index))
            });
        }
        self.listeners.clone_from(&self.unmerged[0]);
        self.runner.merge_batches(&mut self.listeners);
        self.crowds = self.runner.crowds(objects, &self.listeners, &mut self.places);
        self.listeners.extend(&self.unmerged[1]);
        self.collision_owners = self.find_collision_owners(context);
        Some(disabled)
    }

    /// Delivers On disable, On start and On enable. A behavior that is spawned or enabled later waits for the next tick.
    pub fn begin_tick(&mut self, context: &mut Context) -> Result<()> {
        let Some(disabled) = self.refresh(context) else { return Ok(()) };
        let statuses = &context.state.objects.statuses;
        let enabled = Vec::from_iter(self.running.iter().copied().filter(|&index| !statuses[index as usize].is_on));
        self.disable(context, &disabled)?;
        self.start(context, &enabled)?;
        self.announce(
            context,
            Event::Enable,
            &enabled,
            |status| status.is_active && status.has_started,
            |status| status.is_on = true,
        )?;
        let statuses = &context.state.objects.statuses;
        self.ageing = self.running.iter().copied().filter(|&index| statuses[index as usize].is_on).collect();
        Ok(())
    }

    fn disable(&mut self, context: &mut Context, behaviors: &[u32]) -> Result<()> {
        let statuses = &context.state.objects.statuses;
        let on = Vec::from_iter(behaviors.iter().copied().filter(|&index| statuses[index as usize].is_on));
        self.announce(context, Event::Disable, &on, |status| status.life != Life::Doomed, |status| status.is_on = false)
    }

    fn start(&mut self, context: &mut Context, enabled: &[u32]) -> Result<()> {
        let statuses = &context.state.objects.statuses;
        let new = Vec::from_iter(enabled.iter().copied().filter(|&index| !statuses[index as usize].has_started));
        context.start_shared_machines()?;
        let project = context.project;
        for &index in &new {
            let (objects, holder) = (&context.state.objects, context.state.objects.handle(index));
            let program = self.runner.programs.of(project, &objects.record(index).asset_id);
            let machines = program.into_iter().flat_map(|program| &program.machines);
            for machine in machines.filter_map(|id| project.asset_of(&state_machine::TYPE, id)) {
                context.enter_start_state(machine, state_machine::is_local(machine).then_some(holder))?;
            }
        }
        self.announce(context, Event::Start, &new, |status| status.is_active, |status| status.has_started = true)?;
        // One that was switched off before its turn enters its start states when it really starts.
        let objects = &mut context.state.objects;
        for index in new.into_iter().filter(|&index| !objects.statuses[index as usize].has_started) {
            objects.instances[index as usize].states.clear();
        }
        Ok(())
    }

    /// One step of the lifecycle. It is `noted` for each behavior that `hears` it, with a node for it or without.
    fn announce(
        &mut self,
        context: &mut Context,
        event: Event,
        behaviors: &[u32],
        hears: fn(&Status) -> bool,
        noted: fn(&mut Status),
    ) -> Result<()> {
        let note = |context: &mut Context, index: u32| {
            Some(&mut context.state.objects.statuses[index as usize])
                .filter(|status| hears(status))
                .into_iter()
                .for_each(noted);
        };
        for listener in self.runner.listeners(context, behaviors, |kind| kind == event) {
            note(context, listener.behavior.index);
            self.runner.run(context, listener, hears)?;
        }
        behaviors.iter().for_each(|&index| note(context, index));
        self.deliver_signals(context)
    }

    pub fn grow_older(&self, context: &mut Context, ticks: f64) {
        context.state.objects.ages.change_each(&self.ageing, |age| *age += ticks);
    }

    fn range_of(&self, event: Event) -> std::ops::Range<usize> {
        let before = |listener: &Listener| listener.entry.event < event;
        let through = |listener: &Listener| listener.entry.event <= event;
        self.listeners.partition_point(before)..self.listeners.partition_point(through)
    }

    fn find_collision_owners(&self, context: &Context) -> Vec<Handle> {
        let (objects, range) = (
            &context.state.objects,
            self.range_of(Event::CollisionEnter).start..self.range_of(Event::CollisionExit).end,
        );
        let owners =
            self.listeners[range].iter().filter_map(|listener| objects.parents[listener.behavior.index as usize]);
        std::collections::BTreeSet::from_iter(owners).into_iter().map(|owner| objects.handle(owner)).collect()
    }

    /// Goes through these among the kinds of event that any tick may have.
    pub fn deliver_events(&mut self, context: &mut Context, events: impl RangeBounds<Event>) -> Result<()> {
        let mut next = 0;
        while let Some(event) =
            self.listeners.get(next).map(|first| first.entry.event).filter(|event| event.is_each_tick())
        {
            let range = self.range_of(event);
            next = range.end;
            if events.contains(&event) && context.may_fire(event) {
                self.deliver(context, range)?;
                self.deliver_signals(context)?;
            }
        }
        Ok(())
    }

    fn deliver(&mut self, context: &mut Context, range: std::ops::Range<usize>) -> Result<()> {
        let mut next = range.start;
        for crowd in self.crowds.iter_mut().filter(|crowd| range.contains(&crowd.range.start)) {
            self.runner.run_each(context, &self.listeners[next..crowd.range.start])?;
            next = crowd.range.end;
            let members = &self.listeners[crowd.range.clone()];
            self.runner.run_crowd(context, (crowd, members), &mut self.places)?;
        }
        self.runner.run_each(context, &self.listeners[next..range.end])
    }

    /// Does for a snippet what a tick would have done after it.
    pub fn conclude_snippet(&mut self, context: &mut Context) -> Result<()> {
        self.refresh(context);
        self.deliver_signals(context)?;
        self.bury(context)?;
        // The next tick must still find who was enabled or disabled.
        self.invalidate();
        context.physics();
        context.scratch.request.take().map_or(Ok(()), |request| context.carry_out(request, self))
    }

    /// Removes what has been destroyed, after its farewell, which may destroy more.
    pub fn bury(&mut self, context: &mut Context) -> Result<()> {
        while !context.state.objects.doomed.is_empty() {
            let objects = &mut context.state.objects;
            let mut leaving = std::mem::take(&mut objects.doomed);
            leaving.iter().for_each(|&index| objects.statuses[index as usize].life = Life::Leaving);
            if leaving.iter().filter(|&&index| objects.statuses[index as usize].has_started).nth(1).is_some() {
                leaving.sort_by(|&a, &b| objects.hierarchy_order(a, b));
            }
            context.scratch.index.remove(objects, &leaving);
            context.tell_of_objects("destroy", &leaving);
            self.bid_farewell(context, &leaving)?;
            context.state.objects.remove(&leaving);
        }
        Ok(())
    }

    /// On disable and On destroy, for objects in hierarchy order.
    pub fn bid_farewell(&mut self, context: &mut Context, objects: &[u32]) -> Result<()> {
        self.disable(context, objects)?;
        let statuses = &context.state.objects.statuses;
        let started = Vec::from_iter(objects.iter().copied().filter(|&index| statuses[index as usize].has_started));
        self.announce(context, Event::Destroy, &started, |_| true, |status| status.has_started = false)
    }
}

impl Context<'_> {
    /// Spares the listeners of input that did not come.
    fn may_fire(&self, event: Event) -> bool {
        let input = &self.state.input;
        match event {
            Event::KeyDown | Event::KeyUp | Event::KeyHeld => !input.keys.is_empty() || !input.key_changes.is_empty(),
            Event::AnimationEvent | Event::AnimationFinished => !self.scratch.animation_notices.is_empty(),
            Event::Click => !input.clicks.is_empty(),
            Event::Wheel => input.wheel != 0.0,
            _ => true,
        }
    }
}
