//! One client's stream. A frame is made only when the client can take it, from whatever is newest by then.

use crate::run::View;
use crate::session::Session;
use futures_util::{Stream, StreamExt, stream};
use pinwheel_draw::DeltaEncoder;
use pinwheel_kit::{blocking, status};
use pinwheel_proto::{Frame, StreamRequest};
use std::sync::Arc;
use tokio::sync::watch;
use tonic::{Status, Streaming};

pub struct Frames {
    views: watch::Receiver<View>,
    requests: stream::Fuse<Streaming<StreamRequest>>,
    /// Taken while a frame is being encoded, and gone after the last one.
    encoder: Option<DeltaEncoder>,
    last_console_line: u64,
    window: u64,
    sent: u64,
    received: u64,
    session: Arc<Session>,
    stop_on_close: bool,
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
            encoder: Some(DeltaEncoder::default()),
            last_console_line: 0,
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
        let console = view.console.iter().filter(|line| line.number > self.last_console_line).cloned().collect();
        self.last_console_line = view.console.back().map_or(0, |line| line.number);
        self.sent += 1;

        let (encoder, draw) = match blocking(move || Ok((view.draw.map(|list| encoder.encode(list)), encoder))).await {
            Ok((draw, encoder)) => (encoder, draw),
            Err(error) => return Some(Err(status::to_status(error))),
        };
        self.encoder = (!view.ended).then_some(encoder);
        let View { tick, held, acknowledged, ended, error, .. } = view;
        Some(Ok(Frame { tick, held, acknowledged, draw, console, ended, error: error.map(status::to_proto) }))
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
