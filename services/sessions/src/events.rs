//! The streams that follow a run's events.

use pinwheel_drive::{Event, Level, Runtime};
use pinwheel_kit::json;
use pinwheel_model::Result;
use pinwheel_proto::{self as proto, EventsRequest};
use tokio::sync::mpsc::{self, error::TrySendError};

/// Room for all that a run keeps, and as much again for a slow reader.
const BACKLOG: usize = 20_000;

#[derive(Default)]
pub struct Listeners(Vec<Listener>);

struct Listener {
    subscription: u64,
    stream: mpsc::Sender<proto::Event>,
    follows: bool,
    dropped: u64,
}

pub fn level(name: &str) -> Result<Option<Level>> {
    (!name.is_empty()).then(|| name.parse()).transpose()
}

fn to_proto(Event { seq, tick, level, kind, code, message, path, fields, .. }: Event, dropped: u64) -> proto::Event {
    let (level, code) = (level.name().to_owned(), code.map(|code| code.as_str().to_owned()));
    proto::Event {
        seq,
        tick,
        level,
        kind: kind.into(),
        code,
        message,
        path,
        fields: json::object_to_struct(fields),
        dropped,
    }
}

impl Listeners {
    pub fn add(&mut self, runtime: &mut Runtime, request: EventsRequest) -> Result<mpsc::Receiver<proto::Event>> {
        let level = level(&request.level)?.unwrap_or(runtime.event_level());
        let kinds = Vec::from_iter(request.kinds.iter().map(String::as_str));
        let (subscription, (stream, events)) =
            (runtime.subscribe(level, &kinds, request.after), mpsc::channel(BACKLOG));
        self.0.push(Listener { subscription, stream, follows: request.follow, dropped: 0 });
        self.deliver(runtime);
        Ok(events)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn deliver(&mut self, runtime: &mut Runtime) {
        self.0.retain_mut(|listener| {
            let polled = runtime.poll(listener.subscription).unwrap_or_default();
            listener.dropped += polled.dropped;
            for event in polled.events {
                let is_full =
                    matches!(listener.stream.try_send(to_proto(event, listener.dropped)), Err(TrySendError::Full(_)));
                listener.dropped = if is_full { listener.dropped + 1 } else { 0 };
            }
            let stays = listener.follows && !listener.stream.is_closed();
            stays || runtime.unsubscribe(listener.subscription).is_err()
        });
    }
}
