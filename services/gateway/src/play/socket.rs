//! The WebSocket under a game.
//!
//! Socket buffers can hold minutes of frames. So each frame is followed by a ping that carries the count of frames,
//! which browsers echo by themselves, and the session sends more only as those echoes come back.

use crate::limits::Allowance;
use actix_ws::{AggregatedMessage, AggregatedMessageStream, CloseCode};
use pinwheel_kit::status;
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{PlayReply, PlayRequest, play_reply, play_request};
use prost::Message;
use std::time::{Duration, Instant};
use tokio::{sync::watch, time::timeout};

const SILENCE_LIMIT: Duration = Duration::from_secs(120);

pub struct Inbox {
    messages: AggregatedMessageStream,
    pub socket: Socket,
    /// How many frames the client has confirmed.
    pub received: watch::Sender<u64>,
    allowance: Allowance,
    /// The client closed the socket on purpose.
    pub has_said_goodbye: bool,
}

impl Inbox {
    pub fn new(socket: Socket, messages: AggregatedMessageStream) -> Self {
        Self {
            messages,
            socket,
            received: watch::Sender::new(0),
            allowance: Allowance::new(Instant::now()),
            has_said_goodbye: false,
        }
    }

    /// `None` once the client has gone.
    pub async fn next(&mut self) -> Result<Option<play_request::Kind>> {
        let unreadable = |cause: &str| Error::new(Code::Protocol, format!("A message cannot be read: {cause}."));
        while let Ok(Some(message)) = timeout(SILENCE_LIMIT, self.messages.recv()).await {
            self.allowance.spend(Instant::now())?;
            match message {
                Ok(AggregatedMessage::Binary(bytes)) => {
                    let request = PlayRequest::decode(bytes).ok().and_then(|request| request.kind);
                    return request.map(Some).ok_or_else(|| unreadable("it is no PlayRequest"));
                }
                Ok(AggregatedMessage::Text(_)) => return Err(unreadable("it is text, not protobuf")),
                Ok(AggregatedMessage::Ping(bytes)) => self.socket.0.pong(&bytes).await.unwrap_or_default(),
                Ok(AggregatedMessage::Pong(bytes)) => {
                    if let Ok(count) = bytes[..].try_into() {
                        self.received.send_replace(u64::from_be_bytes(count));
                    }
                }
                Ok(AggregatedMessage::Close(_)) => {
                    self.has_said_goodbye = true;
                    break;
                }
                Err(error) => return Err(unreadable(&error.to_string())),
            }
        }
        Ok(None)
    }
}

#[derive(Clone)]
pub struct Socket(pub actix_ws::Session);

impl Socket {
    /// A closed socket shows up at the next read or ping.
    pub async fn send(&mut self, kind: play_reply::Kind) {
        self.0.binary(PlayReply { kind: Some(kind) }.encode_to_vec()).await.ok();
    }

    pub async fn refuse(&mut self, error: Error) {
        self.send(play_reply::Kind::Error(status::to_proto(error))).await;
    }

    /// Answers whether the socket is still open.
    pub async fn ask_for_receipt(&mut self, frames_sent: u64) -> bool {
        self.0.ping(&frames_sent.to_be_bytes()).await.is_ok()
    }

    pub async fn close(mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.refuse(error).await;
        }
        self.0.close(Some(CloseCode::Normal.into())).await.ok();
    }
}
