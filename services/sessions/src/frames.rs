//! One client's stream. A frame is made only when the client can take it, from whatever is newest by then.

use crate::inspection::Insight;
use crate::run::View;
use crate::session::Session;
use futures_util::{Stream, StreamExt, stream};
use pinwheel_draw::DeltaEncoder;
use pinwheel_kit::{blocking, status};
use pinwheel_proto::{Frame, StreamRequest, TickRange, Voice, Voices};
use std::sync::Arc;
use tokio::sync::watch;
use tonic::{Status, Streaming};

pub struct Frames {
    views: watch::Receiver<View>,
    requests: stream::Fuse<Streaming<StreamRequest>>,
    /// Taken while a frame is being encoded, and gone after the last one.
    encoder: Option<Encoder>,
    window: u64,
    sent: u64,
    received: u64,
    session: Arc<Session>,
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
        requests: Streaming<StreamRequest>,
    ) -> pinwheel_model::Result<Self> {
        Ok(Self {
            views: session.subscribe().await?,
            requests: requests.fuse(),
            encoder: Some(Encoder::default()),
            window: if first.window == 0 { u64::MAX } else { first.window.into() },
            sent: 0,
            received: 0,
            session,
            stop_on_close: first.stop_on_close,
        })
    }

    pub fn into_stream(self) -> impl Stream<Item = Result<Frame, Status>> {
        stream::unfold(self, |mut frames| async { frames.next().await.map(|frame| (frame, frames)) })
    }

    async fn next(&mut self) -> Option<Result<Frame, Status>> {
        let mut encoder = self.encoder.take()?;
        let view = self.next_view().await?;
        self.sent += 1;
        let encoded = blocking(move || Ok((encoder.encode(view), encoder))).await;
        Some(encoded.map_err(status::to_status).map(|(frame, encoder)| {
            self.encoder = (!frame.ended).then_some(encoder);
            frame
        }))
    }

    async fn next_view(&mut self) -> Option<View> {
        loop {
            let has_room = self.sent.saturating_sub(self.received) < self.window;
            tokio::select! {
                Some(request) = self.requests.next() => self.received = request.ok()?.received,
                _ = self.views.changed(), if has_room => break,
                // The last frame needs no room, or a stalled client would hold up a shutdown.
                () = self.session.ended() => break,
            }
        }
        Some(self.views.borrow_and_update().clone())
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        if self.stop_on_close {
            self.session.stop();
        }
    }
}
