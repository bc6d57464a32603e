//! The gRPC service: it sends each call to the process that has its session.

use crate::calls::{self, Calls};
use crate::frames::Frames;
use crate::routing::{Away, FORWARDED, Route, Router, death_of, forwarded, see_through};
use crate::session::{Session as Running, moved};
use futures_util::future::{BoxFuture, FutureExt};
use futures_util::stream::{self, BoxStream, StreamExt};
use pinwheel_kit::status::{reply, to_proto, to_status};
use pinwheel_kit::{Service, random_id};
use pinwheel_model::types::script;
use pinwheel_model::{Code, Result};
use pinwheel_proto::{session_service_server::SessionService, *};
use std::sync::Arc;
use tokio::sync::watch;
use tokio_stream::wrappers::WatchStream;
use tonic::{Request, Response, Status, Streaming};

pub struct Front {
    pub router: Router,
    /// Set in a worker, whose one session gets this id.
    pub only_session: Option<String>,
}

type Answer<T> = Result<Response<T>, Status>;

fn open<T>(request: Request<T>) -> (bool, T) {
    (!request.metadata().contains_key(FORWARDED), request.into_inner())
}

/// It may be wrong in saying yes.
fn adds_a_script(request: &EditSessionRequest) -> bool {
    let kind = request.edit.as_ref().and_then(|edit| edit.kind.as_ref());
    let Some(run_edit::Kind::EditJson(json) | run_edit::Kind::PreviewJson(json)) = kind else { return false };
    let plain = serde_json::from_str::<serde_json::Value>(json).unwrap_or_default().to_string();
    plain.contains(&format!(r#""type":"{}""#, script::TYPE.id))
}

impl Front {
    fn calls(&self, session: Arc<Running>) -> Calls<'_> {
        Calls { session, replica: &self.router.replica }
    }

    async fn place(&self, (may_forward, request): (bool, CreateSessionRequest)) -> Result<Session> {
        if may_forward
            && self.only_session.is_none()
            && let Some((mut peer, _token)) = self.router.least_loaded_peer().await?
        {
            match Service::Sessions.answer(peer.create(forwarded(request.clone())).await) {
                Err(error) if error == Service::Sessions.unavailable() || error == moved() => {}
                outcome => return outcome,
            }
        }
        let id = self.only_session.clone().unwrap_or_else(random_id);
        see_through(self.router.replica.clone().create(id, request)).await
    }

    async fn try_edit(&self, may_forward: bool, request: EditSessionRequest) -> Result<Session> {
        match self.router.route(&request.id, may_forward).await? {
            Route::Here(session) => {
                let has_moved =
                    self.only_session.is_none() && adds_a_script(&request) && self.router.isolate(&session).await?;
                if has_moved { Err(moved()) } else { self.calls(session).edit(request).await }
            }
            Route::Away(away) => self.router.relay(away.clone(), away.client().edit(forwarded(request))).await,
        }
    }

    async fn try_stop(&self, may_forward: bool, request: StopRequest) -> Result<StopResponse> {
        let id = request.id.clone();
        let stopped = match self.router.route(&id, may_forward).await? {
            Route::Here(session) => self.calls(session).stop().await,
            Route::Away(away) => self.router.relay(away.clone(), away.client().stop(forwarded(request))).await,
        }?;
        // A worker takes up room until it has exited.
        self.router.replica.directory.removed(&id).await;
        Ok(stopped)
    }

    async fn try_events(
        &self,
        may_forward: bool,
        request: EventsRequest,
    ) -> Result<BoxStream<'static, Result<Event, Status>>> {
        match self.router.route(&request.id, may_forward).await? {
            Route::Here(session) => self.calls(session).events(request).await,
            Route::Away(away) => {
                Ok(self.router.relay(away.clone(), away.client().events(forwarded(request))).await?.boxed())
            }
        }
    }

    async fn try_stream(
        &self,
        may_forward: bool,
        first: StreamRequest,
        received: watch::Receiver<u64>,
    ) -> Result<BoxStream<'static, Result<Frame, Status>>> {
        match self.router.route(&first.id, may_forward).await? {
            Route::Here(session) => Ok(Frames::open(session, &first, received).await?.into_stream().boxed()),
            Route::Away(away) => {
                let requests = stream::iter([first]).chain(WatchStream::new(received).map(receipt_request));
                let frames = self.router.relay(away.clone(), away.client().stream(forwarded(requests))).await?;
                Ok(self.relay_frames(away, frames))
            }
        }
    }

    /// If the process ends the session by its death, a last frame says why.
    fn relay_frames(&self, away: Away, frames: Streaming<Frame>) -> BoxStream<'static, Result<Frame, Status>> {
        let death = death_of(away.clone(), self.router.replica.ledger().clone()).boxed();
        let next = |state: Option<(Streaming<Frame>, Away, u64, BoxFuture<'static, ()>)>| async move {
            let (mut frames, away, tick, mut death) = state?;
            let frame = tokio::select! {
                frame = frames.message() => frame.transpose()?,
                () = &mut death => Err(to_status(moved())),
            };
            Some(match frame {
                Ok(frame) => {
                    let tick = frame.tick;
                    (Ok(frame), Some((frames, away, tick, death)))
                }
                Err(status) => match away.explain(status).await {
                    error if error.code == Code::ServiceUnavailable => (Err(to_status(error)), None),
                    error => (Ok(Frame { tick, ended: true, error: Some(to_proto(error)), ..Frame::default() }), None),
                },
            })
        };
        stream::unfold(Some((frames, away, 0, death)), next).boxed()
    }
}

macro_rules! serve {
    (by session { $($method:ident($request:ident) -> $response:ident;)* } { $($rest:tt)* }) => {
        #[tonic::async_trait]
        impl SessionService for Front {
            $(async fn $method(&self, request: Request<$request>) -> Answer<$response> {
                let (may_forward, request) = &open(request);
                reply(self.router.persist(|| async move {
                    match self.router.route(&request.id, *may_forward).await? {
                        Route::Here(session) => self.calls(session).$method(request.clone()).await,
                        Route::Away(away) => self.router.relay(away.clone(), away.client().$method(forwarded(request.clone()))).await,
                    }
                }).await)
            })*
            $($rest)*
        }
    };
}

serve! {
    by session {
        input(InputRequest) -> Session;
        hold(HoldRequest) -> Session;
        step(StepRequest) -> StepResponse;
        advance(AdvanceRequest) -> StepResponse;
        cancel(CancelRequest) -> Session;
        reset(ResetRequest) -> Moment;
        seek(SeekRequest) -> Moment;
        r#loop(LoopRequest) -> Session;
        get(GetRequest) -> GetResponse;
        set(WriteRequest) -> Moment;
        patch(WriteRequest) -> Moment;
        remove(RemoveRequest) -> Moment;
        spawn(SpawnRequest) -> SpawnResponse;
        evaluate(EvaluateRequest) -> EvaluateResponse;
        begin(BeginRequest) -> Transaction;
        commit(Transaction) -> Moment;
        rollback(Transaction) -> Moment;
        snapshot(SnapshotRequest) -> SnapshotResponse;
        restore(RestoreRequest) -> Moment;
        list_snapshots(ListSnapshotsRequest) -> SnapshotNames;
        drop_snapshot(SnapshotRequest) -> SnapshotNames;
        capture(CaptureRequest) -> CaptureResponse;
        record(RecordRequest) -> Recording;
        get_document(GetDocumentRequest) -> SessionDocument;
        watch(WatchRequest) -> Session;
    }
    {
        async fn describe(&self, request: Request<DescribeRequest>) -> Answer<Description> {
            reply(calls::describe(request.into_inner()))
        }

        async fn check_script(&self, request: Request<CheckScriptRequest>) -> Answer<CheckScriptResponse> {
            reply(calls::check_script(request.into_inner()).await)
        }

        async fn list(&self, _: Request<ListSessionsRequest>) -> Answer<ListSessionsResponse> {
            reply(self.router.replica.list().await.map(|sessions| ListSessionsResponse { sessions }))
        }

        async fn create(&self, request: Request<CreateSessionRequest>) -> Answer<Session> {
            reply(self.place(open(request)).await)
        }

        async fn edit(&self, request: Request<EditSessionRequest>) -> Answer<Session> {
            let (may_forward, request) = open(request);
            reply(self.router.persist(|| self.try_edit(may_forward, request.clone())).await)
        }

        async fn stop(&self, request: Request<StopRequest>) -> Answer<StopResponse> {
            let (may_forward, request) = open(request);
            reply(self.router.persist(|| self.try_stop(may_forward, request.clone())).await)
        }

        type EventsStream = BoxStream<'static, Result<Event, Status>>;

        async fn events(&self, request: Request<EventsRequest>) -> Answer<Self::EventsStream> {
            let (may_forward, request) = open(request);
            reply(self.router.persist(|| self.try_events(may_forward, request.clone())).await)
        }

        type StreamStream = BoxStream<'static, Result<Frame, Status>>;

        async fn stream(&self, request: Request<Streaming<StreamRequest>>) -> Answer<Self::StreamStream> {
            let (may_forward, mut requests) = open(request);
            let first = requests.message().await?.unwrap_or_default();
            let received = follow_receipts(requests);
            reply(self.router.persist(|| self.try_stream(may_forward, first.clone(), received.clone())).await)
        }
    }
}

fn follow_receipts(mut requests: Streaming<StreamRequest>) -> watch::Receiver<u64> {
    let (receipt, received) = watch::channel(0);
    tokio::spawn(async move {
        while let Ok(Some(request)) = requests.message().await
            && receipt.send(request.received).is_ok()
        {}
    });
    received
}

fn receipt_request(received: u64) -> StreamRequest {
    StreamRequest { received, ..StreamRequest::default() }
}
