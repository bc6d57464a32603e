//! What goes on within a tick, for whoever follows a run's events. It costs nothing while nobody does.

use crate::World;
use crate::host::Context;
use pinwheel_logic::{Event, Signal};
use pinwheel_model::Handle;
use pinwheel_model::types::state_machine::state_name;
use serde_json::{Value as Json, json};

const MAX_UNREAD: usize = 100_000;

pub struct Happening {
    pub tick: u64,
    pub kind: &'static str,
    /// A JSON object.
    pub fields: Json,
}

impl World {
    pub fn record_happenings(&mut self, is_on: bool) {
        self.scratch.happenings = is_on.then(|| self.take_happenings());
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        self.scratch.happenings.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl Context<'_> {
    #[inline]
    pub fn tell<All: IntoIterator<Item = Json>>(&mut self, kind: &'static str, fields: impl FnOnce(&Self) -> All) {
        if let Some(mut unread) = self.scratch.happenings.take() {
            let (tick, room) = (self.state.tick, MAX_UNREAD - unread.len());
            unread.extend(fields(self).into_iter().take(room).map(|fields| Happening { tick, kind, fields }));
            self.scratch.happenings = Some(unread);
        }
    }

    /// An object that has just gone has no name any more.
    pub fn mention(&self, object: Handle) -> Json {
        let objects = &self.state.objects;
        let is_there = objects.handle(object.index) == object;
        let name = objects.records[object.index as usize].as_ref().filter(|_| is_there).map(|record| &record.name);
        json!({ "handle": object.to_string(), "name": name })
    }

    pub fn tell_of_objects(&mut self, kind: &'static str, indices: &[u32]) {
        self.tell(kind, |context| {
            let fields = |&index| json!({ "object": context.mention(context.state.objects.handle(index)) });
            Vec::from_iter(indices.iter().map(fields))
        });
    }

    pub fn tell_of_contacts(&mut self, owners: &[Handle]) {
        self.tell("contact", |context| {
            let mut all = Vec::new();
            for (event, started) in [(Event::CollisionEnter, true), (Event::CollisionExit, false)] {
                for &owner in owners {
                    all.extend(context.state.physics.collisions(owner, event).iter().map(|collision| {
                        let (object, other) = (context.mention(owner), context.mention(collision.other.object));
                        json!({ "object": object, "other": other, "started": started })
                    }));
                }
            }
            all
        });
    }

    pub fn tell_of_animations(&mut self) {
        self.tell("animation", |context| {
            Vec::from_iter(context.scratch.animation_notices.all().iter().map(|notice| {
                let animation = context.project.asset(&notice.animation).map(|animation| &animation.name);
                let (object, finished) = (notice.object.map(|object| context.mention(object)), notice.event.is_none());
                json!({ "animation": animation, "object": object, "event": notice.event, "finished": finished })
            }))
        });
    }

    pub fn tell_of_signal(&mut self, signal: &Signal) {
        match signal {
            Signal::State { entered: false, .. } => {}
            Signal::State { machine, state, holder, .. } => self.tell("state", |context| {
                let machine = context.project.asset(machine).map(|machine| &machine.name);
                let (state, object) = (context.project.node(state), holder.map(|holder| context.mention(holder)));
                [json!({ "machine": machine, "state": state.map(state_name), "object": object })]
            }),
            Signal::Custom { name, value, sender, target } => self.tell("signal", |context| {
                let (object, target) = (context.mention(*sender), target.map(|target| context.mention(target)));
                [json!({ "name": name, "value": value, "object": object, "target": target })]
            }),
        }
    }
}
