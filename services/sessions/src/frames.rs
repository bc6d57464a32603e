//! One client's stream. A frame is made only when the client can take it, from whatever is newest by then.

use crate::inspection::Insight;
use crate::run::View;
use crate::seats::Ticket;
use crate::session::{Session, moved};
use futures_util::{Stream, stream};
use pinwheel_draw::DeltaEncoder;
use pinwheel_kit::{blocking, status};
use pinwheel_proto::{Frame, StreamRequest, TickRange, Voice, Voices};
use std::sync::Arc;
use tokio::sync::watch;
use tonic::Status;

pub struct Frames {
    views: watch::Receiver<View>,
    /// How many frames the client has consumed.
    received: watch::Receiver<u64>,
    /// Taken while a frame is being encoded, and gone after the last one.
    encoder: Option<Encoder>,
    window: u64,
    sent: u64,
    place: Place,
}

/// A client's presence at a session, which ends when this is dropped.
struct Place {
    session: Arc<Session>,
    ticket: Option<Ticket>,
    stop_on_close: bool,
}

/// What the client has been sent so far.
#[derive(Default)]
struct Encoder {
    draw: DeltaEncoder,
    voices: Vec<Voice>,
    last_console_line: u64,
    saved_json: Option<Arc<str>>,
    insight: Option<Insight>,
    jumps: u64,
    breakpoint_json: Option<Arc<str>>,
}

impl Encoder {
    fn encode(&mut self, view: View) -> Frame {
        let View { tick, held, acknowledged, draw, voices, console, saved_json, insight, ended, error, .. } = view;
        let is_new_hit = |hit: &&Arc<str>| !self.breakpoint_json.as_ref().is_some_and(|sent| Arc::ptr_eq(sent, hit));
        let breakpoint_json = view.breakpoint_json.as_ref().filter(is_new_hit).map(|hit| hit.to_string());
        self.breakpoint_json = view.breakpoint_json;
        let frame = Frame {
            player: None,
            guests: view.guests,
            last_tick: view.last_tick,
            looped: view.looped.map(|ticks| TickRange { start: ticks.start, end: ticks.end }),
            jumped: std::mem::replace(&mut self.jumps, view.jumps) != view.jumps,
            breakpoint_json,
            tick,
            held,
            acknowledged,
            draw: draw.map(|list| self.draw.encode(list)),
            voices: (voices != self.voices).then(|| Voices { voices: voices.clone() }),
            console: console.iter().filter(|line| line.number > self.last_console_line).cloned().collect(),
            saved_json: saved_json.as_ref().filter(|_| saved_json != self.saved_json).map(|json| json.to_string()),
            inspection: insight.as_ref().map(|insight| insight.since(self.insight.as_ref())),
            ended,
            error: error.map(status::to_proto),
        };
        self.voices = voices;
        self.last_console_line = console.back().map_or(0, |line| line.number);
        (self.saved_json, self.insight) = (saved_json, insight.or(self.insight.take()));
        frame
    }
}

impl Frames {
    pub async fn open(
        session: Arc<Session>,
        first: &StreamRequest,
        received: watch::Receiver<u64>,
    ) -> pinwheel_model::Result<Self> {
        let (seat, stop_on_close, own) = (first.seat.clone(), first.stop_on_close, session.clone());
        // The place is made there, so that it is given up even if the client has gone by then.
        let enter = session.call(move |owner| {
            let ticket = seat.map(|seat| owner.run.take_seat(&seat)).transpose()?;
            Ok((owner.subscribe(), Place { session: own, ticket, stop_on_close }))
        });
        let (mut views, place) = enter.await?;
        views.mark_changed();
        let window = if first.window == 0 { u64::MAX } else { first.window.into() };
        Ok(Self { views, received, encoder: Some(Encoder::default()), window, sent: 0, place })
    }

    pub fn into_stream(self) -> impl Stream<Item = Result<Frame, Status>> {
        stream::unfold(self, |mut frames| async { frames.next().await.map(|frame| (frame, frames)) })
    }

    async fn next(&mut self) -> Option<Result<Frame, Status>> {
        let mut encoder = self.encoder.take()?;
        let mut view = self.next_view().await;
        if view.error == Some(moved()) {
            return Some(Err(status::to_status(moved())));
        }
        self.sent += 1;
        let player = self.place.ticket.as_ref().and_then(|ticket| ticket.player);
        view.acknowledged =
            *player.and_then(|player| view.guests_acknowledged.get(&player)).unwrap_or(&view.acknowledged);
        let encoded = blocking(move || Ok((encoder.encode(view), encoder))).await;
        Some(encoded.map_err(status::to_status).map(|(frame, encoder)| {
            self.encoder = (!frame.ended).then_some(encoder);
            Frame { player, ..frame }
        }))
    }

    async fn next_view(&mut self) -> View {
        loop {
            let has_room = self.sent.saturating_sub(*self.received.borrow_and_update()) < self.window;
            tokio::select! {
                Ok(()) = self.received.changed(), if !has_room => {}
                _ = self.views.changed(), if has_room => break,
                // The last frame needs no room, or a stalled client would hold up a shutdown.
                () = self.place.session.ended() => break,
            }
        }
        self.views.borrow_and_update().clone()
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if self.stop_on_close {
            return self.session.stop();
        }
        // Even without a seat, as the session counts its idle time from here.
        let ticket = self.ticket.take();
        self.session.tell(move |run| ticket.iter().for_each(|ticket| run.leave_seat(ticket)));
    }
}
