//! The play WebSocket: one socket is one person at one session.

mod rights;
mod socket;

use crate::State;
use crate::api::guests::{Door, Pass};
use crate::observe::METRICS;
use crate::reply::Reply;
use actix_web::HttpRequest;
use actix_web::web::{Path, Payload};
use pinwheel_kit::{Service::Sessions, limits::MAX_MESSAGE_BYTES, request_id};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{create_session_request::Source, play_request::Kind, seat::Role, *};
use rights::Rights;
use socket::{Inbox, Socket};
use std::time::Duration;
use tokio::time::timeout;
use tokio_stream::{StreamExt, wrappers::WatchStream};
use tonic::Streaming;

/// Enough for sixty frames a second over a round trip of 130 ms.
const FRAMES_IN_FLIGHT: u32 = 8;
const HEARTBEAT: Duration = Duration::from_secs(10);
const FAREWELL_LIMIT: Duration = Duration::from_secs(1);
/// A guest sends no document, only saved values.
const MAX_GUEST_MESSAGE_BYTES: usize = 4 << 20;

pub async fn connect(state: State, request: HttpRequest, payload: Payload) -> Reply {
    accept(state, None, &request, payload)
}

pub async fn connect_guest(state: State, pass: Path<Pass>, request: HttpRequest, payload: Payload) -> Reply {
    // Made-up secrets must not take up sockets.
    pass.document(&state).await?;
    accept(state, Some(pass.into_inner()), &request, payload)
}

fn accept(state: State, pass: Option<Pass>, request: &HttpRequest, payload: Payload) -> Reply {
    let (response, socket, messages) = actix_ws::handle(request, payload)
        .map_err(|error| Error::new(Code::Protocol, format!("This route is a WebSocket: {error}.")))?;
    let limit = if pass.is_some() { MAX_GUEST_MESSAGE_BYTES } else { MAX_MESSAGE_BYTES };
    let (socket, messages) =
        (Socket(socket), messages.max_frame_size(limit).aggregate_continuations().max_continuation_size(limit));
    let serve = async move {
        METRICS.sockets.inc();
        let playing = async {
            // Refused on the socket, since a browser cannot read why a handshake failed.
            let _admission = state.sockets.admit(pass.as_ref().map_or("", |pass| &pass.secret))?;
            play(&state, pass.as_ref(), Inbox::new(socket.clone(), messages)).await
        };
        let outcome = state.shutdown.run_until_cancelled(playing).await;
        timeout(FAREWELL_LIMIT, socket.close(outcome.unwrap_or(Ok(())))).await.ok();
        METRICS.sockets.dec();
    };
    actix_web::rt::spawn(request_id::scope(request_id::adopt(request_id::current().as_deref()), serve));
    Ok(response)
}

struct Player<'a> {
    state: &'a State,
    session: String,
    rights: Rights,
    /// For a guest who plays. A host's inputs keep the numbers that they come with.
    number: Option<u32>,
    has_seat: bool,
}

async fn play(state: &State, pass: Option<&Pass>, mut inbox: Inbox) -> Result<()> {
    let (id, seat, role, repairs) = match inbox.next().await? {
        Some(Kind::Start(start)) => {
            let key = start.host_key.clone();
            let session = create(state, pass, start).await?;
            let seat = (!key.is_empty()).then_some(Seat { role: Role::Host.into(), key, player: 0 });
            (session.id, seat, Role::Host, session.repairs)
        }
        Some(Kind::Join(join)) => {
            let role = rights::check_join(pass, &join)?;
            (join.session, Some(join.seat.unwrap_or_default()), role, Vec::new())
        }
        Some(_) => return Err(Error::new(Code::Protocol, "The first message must be `start` or `join`.")),
        None => return Ok(()),
    };

    // Without a seat to come back to, the session ends with this stream, however the socket or the gateway goes.
    let first =
        StreamRequest { id: id.clone(), window: FRAMES_IN_FLIGHT, stop_on_close: seat.is_none(), received: 0, seat };
    let receipts = WatchStream::from_changes(inbox.received.subscribe());
    let requests =
        tokio_stream::once(first).chain(receipts.map(|received| StreamRequest { received, ..<_>::default() }));
    let mut frames = Sessions.answer(state.sessions().stream(requests).await)?;
    let Some(frame) = next_frame(&mut frames).await? else { return Ok(()) };

    let mut socket = inbox.socket.clone();
    socket.send(play_reply::Kind::Started(id.clone())).await;
    for repair in repairs {
        socket.send(play_reply::Kind::Error(repair)).await;
    }
    let (rights, number) = (Rights { role, is_author: pass.is_none() }, frame.player.filter(|_| role == Role::Player));
    let player = Player { state, session: id, rights, number, has_seat: frame.player.is_some() };
    tokio::select! {
        outcome = player.forward_frames(frame, frames, socket) => outcome,
        outcome = player.forward_requests(inbox) => outcome,
    }
}

async fn create(state: &State, pass: Option<&Pass>, mut start: PlayStart) -> Result<Session> {
    if let Some(pass) = pass {
        (pass.door == Door::Share).then_some(()).ok_or_else(rights::forbidden)?;
        (start.document_json, start.scene_id, start.breakpoints) = (pass.document(state).await?, None, Vec::new());
    }
    let PlayStart { document_json, scene_id, seed, clock, saved_json, breakpoints, host_key } = start;
    let (source, event_level) = (Some(Source::DocumentJson(document_json)), String::new());
    let request = CreateSessionRequest {
        source,
        scene_id,
        seed,
        clock,
        saved_json,
        breakpoints,
        event_level,
        host_key,
        for_visitor: pass.is_some(),
    };
    Sessions.answer(state.sessions().create(request).await)
}

async fn next_frame(frames: &mut Streaming<Frame>) -> Result<Option<Frame>> {
    frames.message().await.map_err(|status| Sessions.error(status))
}

impl Player<'_> {
    async fn forward_frames(&self, first: Frame, mut frames: Streaming<Frame>, mut socket: Socket) -> Result<()> {
        let (mut sent, mut next) = (0, Some(first));
        loop {
            if let Some(mut frame) = next {
                self.rights.censor(&mut frame);
                socket.send(play_reply::Kind::Frame(frame)).await;
                METRICS.frames.inc();
                sent += 1;
            }
            if !socket.ask_for_receipt(sent).await {
                // Why it closed is for the reading half to find.
                return std::future::pending().await;
            }
            next = match timeout(HEARTBEAT, next_frame(&mut frames)).await {
                Ok(Ok(None)) => return Ok(()),
                Ok(frame) => frame?,
                Err(_) => None,
            };
        }
    }

    async fn forward_requests(&self, mut inbox: Inbox) -> Result<()> {
        while let Some(request) = inbox.next().await? {
            match self.forward(request, &mut inbox.socket).await {
                // Whether it took effect is unknown. Coming back tells the client, and lets go of its keys.
                Err(error) if error.code == Code::ServiceUnavailable && self.has_seat => return Err(error),
                Err(error) if error.code == Code::Protocol => return Err(error),
                // The stream of frames is what reports the end of a session.
                Err(error) if error.code != Code::SessionUnknown => inbox.socket.refuse(error).await,
                _ => {}
            }
        }
        if inbox.has_said_goodbye {
            self.forward(Kind::Stop(true), &mut inbox.socket).await.ok();
        }
        Ok(())
    }

    async fn forward(&self, request: Kind, socket: &mut Socket) -> Result<()> {
        self.rights.allow(&request).then_some(()).ok_or_else(rights::forbidden)?;
        let (mut sessions, id) = (self.state.sessions(), self.session.clone());
        let outcome = match request {
            Kind::Input(PlayInput { sequence, input }) => {
                let input = input.unwrap_or_default();
                let input = Some(Input { player: self.number.unwrap_or(input.player), ..input });
                sessions.input(InputRequest { id, input, sequence }).await.map(drop)
            }
            Kind::Hold(held) => sessions.hold(HoldRequest { id, held }).await.map(drop),
            Kind::Edit(edit) => sessions.edit(EditSessionRequest { id, edit: Some(edit) }).await.map(drop),
            Kind::Watch(watch) => sessions.watch(WatchRequest { id, watch: Some(watch) }).await.map(drop),
            Kind::Stop(_) => sessions.stop(StopRequest { id }).await.map(drop),
            Kind::Seek(PlaySeek { sequence, tick }) => {
                sessions.seek(SeekRequest { id, tick, sequence }).await.map(drop)
            }
            Kind::Step(ticks) => sessions.step(StepRequest { id, ticks: Some(ticks) }).await.map(drop),
            Kind::LoopTicks(ticks) => sessions.r#loop(LoopRequest { id, ticks }).await.map(drop),
            Kind::Record(_) => {
                let recording = Sessions.answer(sessions.record(RecordRequest { id }).await)?;
                socket.send(play_reply::Kind::ScenarioJson(recording.scenario_json)).await;
                Ok(())
            }
            Kind::Start(_) | Kind::Join(_) => return Err(Error::new(Code::Protocol, "A socket enters only one run.")),
        };
        outcome.map_err(|status| Sessions.error(status))
    }
}
