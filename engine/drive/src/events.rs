//! What a run has to tell. Events are output: no seek or restore takes one back or repeats it.

use crate::Runtime;
use pinwheel_model::{Code, Error, Result, json_text};
use serde::Serialize;
use serde_json::{Value as Json, json};
use std::collections::{BTreeMap, VecDeque};

const KEPT_EVENTS: usize = 10_000;

/// How much an event matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Contacts, spawns, states and signals, of which any tick may have many.
    Debug,
    /// What Log nodes print, and what happens to the run as a whole.
    #[default]
    Info,
    /// A fault that the run survives.
    Warning,
    /// The fault that ended it.
    Error,
}

impl Level {
    /// As JSON has it, and as it is parsed.
    pub fn name(self) -> &'static str {
        ["debug", "info", "warning", "error"][self as usize]
    }
}

impl std::str::FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = [Self::Debug, Self::Info, Self::Warning, Self::Error].into_iter();
        all.find(|level| level.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::new(Code::ParamsInvalid, format!("There is no level {name:?}."))
                .hint("Use debug, info, warning or error.")
        })
    }
}

/// One thing that happened. It displays as a line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Counts up from 1 without a gap, and is never used again.
    pub seq: u64,
    /// The run's tick at the time.
    pub tick: u64,
    /// How much it matters.
    pub level: Level,
    /// Such as `log` or `contact`. It decides which `fields` there are.
    pub kind: &'static str,
    /// Set for a warning or an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// For people; empty where the fields say it all.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The node that a warning or an error is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// A JSON object.
    pub fields: Json,
}

impl std::fmt::Display for Event {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&json_text(self))
    }
}

impl Event {
    fn new(tick: u64, level: Level, kind: &'static str, fields: Json) -> Self {
        Self { seq: 0, tick, level, kind, code: None, message: String::new(), path: None, fields }
    }
}

/// What a subscription has not seen yet.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Polled {
    /// Oldest first.
    pub events: Vec<Event>,
    /// How many events of any kind were pushed out before the subscription had looked at them.
    pub dropped: u64,
}

#[derive(Default)]
pub(crate) struct Events {
    kept: VecDeque<Event>,
    pub last_seq: u64,
    subscriptions: BTreeMap<u64, Subscription>,
    last_subscription: u64,
}

struct Subscription {
    level: Level,
    kinds: Vec<String>,
    seen: u64,
}

impl Events {
    pub fn clear(&mut self) {
        self.kept.clear();
    }

    fn after(&self, seq: u64) -> impl Iterator<Item = &Event> {
        self.kept.range(self.kept.partition_point(|event| event.seq <= seq)..)
    }
}

fn unknown(subscription: u64) -> Error {
    Error::new(Code::SubscriptionUnknown, format!("There is no subscription {subscription}."))
        .hint("Use the number that subscribing gave.")
}

impl Runtime {
    /// The last 10,000 events, oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.kept.iter()
    }

    /// Follows the events after number `after` that reach `level` and are of one of `kinds`, or of any kind if none
    /// is given. While it lasts, the run makes events of that level whatever its [`Config`](crate::Config) says.
    pub fn subscribe(&mut self, level: Level, kinds: &[&str], after: u64) -> u64 {
        let (events, kinds) = (&mut self.events, kinds.iter().map(|kind| kind.to_string()).collect());
        events.last_subscription += 1;
        events.subscriptions.insert(events.last_subscription, Subscription { level, kinds, seen: after });
        self.follow_event_level();
        self.events.last_subscription
    }

    /// What has come for a subscription since it was last polled.
    pub fn poll(&mut self, subscription: u64) -> Result<Polled> {
        let last_seq = self.events.last_seq;
        let own = self.events.subscriptions.get_mut(&subscription).ok_or_else(|| unknown(subscription))?;
        let seen = own.seen;
        own.seen = seen.max(last_seq);
        let (Subscription { level, kinds, .. }, unseen) =
            (&self.events.subscriptions[&subscription], || self.events.after(seen));
        let is_wanted =
            |event: &&Event| event.level >= *level && (kinds.is_empty() || kinds.iter().any(|kind| kind == event.kind));
        let dropped = last_seq.saturating_sub(seen) - unseen().count() as u64;
        Ok(Polled { events: unseen().filter(is_wanted).cloned().collect(), dropped })
    }

    /// Ends a subscription.
    pub fn unsubscribe(&mut self, subscription: u64) -> Result<()> {
        self.events.subscriptions.remove(&subscription).ok_or_else(|| unknown(subscription))?;
        self.follow_event_level();
        Ok(())
    }

    /// The least level of which events are being made.
    pub fn event_level(&self) -> Level {
        self.events
            .subscriptions
            .values()
            .map(|subscription| subscription.level)
            .fold(self.config.event_level, Ord::min)
    }

    pub(crate) fn follow_event_level(&mut self) {
        self.world.record_happenings(self.event_level() == Level::Debug);
    }

    fn emit(&mut self, event: Event) {
        if event.level < self.event_level() {
            return;
        }
        let events = &mut self.events;
        if events.kept.len() == KEPT_EVENTS {
            events.kept.pop_front();
        }
        events.last_seq += 1;
        events.kept.push_back(Event { seq: events.last_seq, ..event });
    }

    pub(crate) fn announce(&mut self, kind: &'static str, fields: Json) {
        self.emit(Event::new(self.tick(), Level::Info, kind, fields));
    }

    pub(crate) fn complain(&mut self, level: Level, Error { code, message, path, hint }: Error) {
        let message = hint.map_or(message.clone(), |hint| format!("{message} {hint}"));
        self.emit(Event { code: Some(code), message, path, ..Event::new(self.tick(), level, level.name(), json!({})) });
    }

    /// Turns what the world has said into events.
    pub(crate) fn collect_events(&mut self) {
        let happenings = self.world.take_happenings().into_iter();
        let mut events = Vec::from_iter(happenings.map(|it| Event::new(it.tick, Level::Debug, it.kind, it.fields)));
        events.extend(self.world.take_console().into_iter().map(|line| {
            let (level, kind) = if line.code.is_some() { (Level::Warning, "warning") } else { (Level::Info, "log") };
            Event {
                code: line.code,
                message: line.text,
                path: line.path,
                ..Event::new(line.tick, level, kind, json!({}))
            }
        }));
        events.sort_by_key(|event| event.tick);
        events.into_iter().for_each(|event| self.emit(event));
    }
}
