//! The play WebSocket: one socket is one session.
//!
//! Socket buffers can hold minutes of frames. So each frame is followed by a ping that carries the count of frames,
//! which browsers echo by themselves, and the session sends more only as those echoes come back.

use crate::State;
use crate::reply::Reply;
use actix_web::{HttpRequest, web::Payload};
use actix_ws::{AggregatedMessage, AggregatedMessageStream, CloseCode};
use pinwheel_kit::{Service::Sessions, limits::MAX_MESSAGE_BYTES, status};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{
    CreateSessionRequest, EditSessionRequest, Frame, HoldRequest, InputRequest, LoopRequest, PlayInput, PlayReply,
    PlayRequest, PlaySeek, PlayStart, RecordRequest, SeekRequest, StepRequest, StopRequest, StreamRequest,
    WatchRequest, create_session_request::Source, play_reply, play_request,
};
use prost::Message;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use tokio::{sync::watch, time::timeout};
use tokio_stream::{StreamExt, wrappers::WatchStream};
use tonic::Streaming;

/// Enough for sixty frames a second over a round trip of 130 ms.
const FRAMES_IN_FLIGHT: u32 = 8;
const HEARTBEAT: Duration = Duration::from_secs(10);
const SILENCE_LIMIT: Duration = Duration::from_secs(120);
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);

pub async fn connect(state: State, request: HttpRequest, payload: Payload) -> Reply {
    let (response, socket, messages) = actix_ws::handle(&request, payload)
        .map_err(|error| Error::new(Code::Protocol, format!("This route is a WebSocket: {error}.")))?;
    let messages =
        messages.max_frame_size(MAX_MESSAGE_BYTES).aggregate_continuations().max_continuation_size(MAX_MESSAGE_BYTES);
    actix_web::rt::spawn(async move {
        state.metrics.open_sockets.fetch_add(1, Relaxed);
        let inbox = Inbox { messages, socket: socket.clone(), received: watch::Sender::new(0) };
        let outcome = state.shutdown.run_until_cancelled(play(&state, inbox)).await;
        timeout(FAREWELL_LIMIT, close(socket, outcome.unwrap_or(Ok(())))).await.ok();
        state.metrics.open_sockets.fetch_sub(1, Relaxed);
    });
    Ok(response)
}

async fn play(state: &State, mut inbox: Inbox) -> Result<()> {
    let PlayStart { document_json, scene_id, seed, clock, saved_json, breakpoints } = match inbox.next().await? {
        Some(play_request::Kind::Start(start)) => start,
        Some(_) => return Err(Error::new(Code::Protocol, "The first message must be `start`.")),
        None => return Ok(()),
    };
    let (source, event_level) = (Some(Source::DocumentJson(document_json)), String::new());
    let request = CreateSessionRequest { source, scene_id, seed, clock, saved_json, breakpoints, event_level };
    let session = Sessions.answer(state.sessions().create(request).await)?;

    // The session ends with this stream, however the socket or the gateway goes.
    let first = StreamRequest { id: session.id.clone(), window: FRAMES_IN_FLIGHT, stop_on_close: true, received: 0 };
    let receipts = WatchStream::from_changes(inbox.received.subscribe());
    let requests =
        tokio_stream::once(first).chain(receipts.map(|received| StreamRequest { received, ..<_>::default() }));
    let frames = Sessions.answer(state.sessions().stream(requests).await)?;

    let mut socket = inbox.socket.clone();
    send(&mut socket, play_reply::Kind::Started(session.id.clone())).await;
    for repair in session.repairs {
        send(&mut socket, play_reply::Kind::Error(repair)).await;
    }
    tokio::select! {
        outcome = forward_frames(state, frames, socket) => outcome,
        outcome = forward_requests(state, &session.id, inbox) => outcome,
    }
}

async fn forward_frames(state: &State, mut frames: Streaming<Frame>, mut socket: actix_ws::Session) -> Result<()> {
    let mut sent: u64 = 0;
    loop {
        if let Ok(frame) = timeout(HEARTBEAT, frames.message()).await {
            let Some(frame) = frame.map_err(|status| Sessions.error(status))? else { return Ok(()) };
            send(&mut socket, play_reply::Kind::Frame(frame)).await;
            state.metrics.frames_sent.fetch_add(1, Relaxed);
            sent += 1;
        }
        if socket.ping(&sent.to_be_bytes()).await.is_err() {
            return Ok(());
        }
    }
}

async fn forward_requests(state: &State, id: &str, mut inbox: Inbox) -> Result<()> {
    let mut sessions = state.sessions();
    while let Some(request) = inbox.next().await? {
        let id = id.to_owned();
        let outcome = match request {
            play_request::Kind::Input(PlayInput { sequence, input }) => {
                sessions.input(InputRequest { id, input, sequence }).await.map(drop)
            }
            play_request::Kind::Hold(held) => sessions.hold(HoldRequest { id, held }).await.map(drop),
            play_request::Kind::Edit(edit) => {
                sessions.edit(EditSessionRequest { id, edit: Some(edit) }).await.map(drop)
            }
            play_request::Kind::Watch(watch) => sessions.watch(WatchRequest { id, watch: Some(watch) }).await.map(drop),
            play_request::Kind::Stop(_) => sessions.stop(StopRequest { id }).await.map(drop),
            play_request::Kind::Seek(PlaySeek { sequence, tick }) => {
                sessions.seek(SeekRequest { id, tick, sequence }).await.map(drop)
            }
            play_request::Kind::Step(ticks) => sessions.step(StepRequest { id, ticks: Some(ticks) }).await.map(drop),
            play_request::Kind::LoopTicks(ticks) => sessions.r#loop(LoopRequest { id, ticks }).await.map(drop),
            play_request::Kind::Record(_) => match sessions.record(RecordRequest { id }).await {
                Ok(recording) => {
                    send(&mut inbox.socket, play_reply::Kind::ScenarioJson(recording.into_inner().scenario_json)).await;
                    Ok(())
                }
                Err(status) => Err(status),
            },
            play_request::Kind::Start(_) => return Err(Error::new(Code::Protocol, "A socket starts only one run.")),
        };
        // The stream of frames is what reports the end of a session.
        if let Some(error) =
            outcome.err().map(|status| Sessions.error(status)).filter(|error| error.code != Code::SessionUnknown)
        {
            send(&mut inbox.socket, play_reply::Kind::Error(status::to_proto(error))).await;
        }
    }
    Ok(())
}

struct Inbox {
    messages: AggregatedMessageStream,
    socket: actix_ws::Session,
    /// How many frames the client has confirmed.
    received: watch::Sender<u64>,
}

impl Inbox {
    /// `None` once the client has gone.
    async fn next(&mut self) -> Result<Option<play_request::Kind>> {
        let unreadable = |cause: &str| Error::new(Code::Protocol, format!("A message cannot be read: {cause}."));
        while let Ok(Some(message)) = timeout(SILENCE_LIMIT, self.messages.recv()).await {
            match message.map_err(|error| unreadable(&error.to_string()))? {
                AggregatedMessage::Binary(bytes) => {
                    let request = PlayRequest::decode(bytes).ok().and_then(|request| request.kind);
                    return request.map(Some).ok_or_else(|| unreadable("it is no PlayRequest"));
                }
                AggregatedMessage::Text(_) => return Err(unreadable("it is text, not protobuf")),
                AggregatedMessage::Ping(bytes) => self.socket.pong(&bytes).await.unwrap_or_default(),
                AggregatedMessage::Pong(bytes) => {
                    if let Ok(count) = bytes[..].try_into() {
                        self.received.send_replace(u64::from_be_bytes(count));
                    }
                }
                AggregatedMessage::Close(_) => break,
            }
        }
        Ok(None)
    }
}

/// A closed socket shows up at the next read or ping.
async fn send(socket: &mut actix_ws::Session, kind: play_reply::Kind) {
    socket.binary(PlayReply { kind: Some(kind) }.encode_to_vec()).await.ok();
}

async fn close(mut socket: actix_ws::Session, outcome: Result<()>) {
    if let Err(error) = outcome {
        send(&mut socket, play_reply::Kind::Error(status::to_proto(error))).await;
    }
    socket.close(Some(CloseCode::Normal.into())).await.ok();
}
