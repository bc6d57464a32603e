//! Sends each call to the process that has its session.

use crate::service::Sessions;
use crate::workers::{Worker, Workers};
use futures_util::future::join_all;
use futures_util::stream::{self, BoxStream, StreamExt};
use pinwheel_kit::blocking;
use pinwheel_kit::status::{reply, to_proto, to_status};
use pinwheel_model::Result;
use pinwheel_model::types::script;
use pinwheel_proto::{create_session_request::Source, session_service_server::SessionService, *};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Request, Response, Status, Streaming};

pub struct Front {
    pub own: Sessions,
    /// `None` in a worker.
    pub workers: Option<Workers>,
}

type Answer<T> = Result<Response<T>, Status>;

impl Front {
    fn worker_of(&self, session: &str) -> Option<Worker> {
        self.workers.as_ref()?.find(session)
    }

    /// Answers whether the document has scripts, and puts it into the request.
    async fn examine(&self, request: &mut CreateSessionRequest) -> Result<bool> {
        let document = self.own.document(request.source.take()).await?;
        let (has_scripts, document) = blocking(move || {
            let loaded =
                document.contains(script::TYPE.id).then(|| pinwheel_catalog::load(document.as_bytes())).transpose()?;
            Ok((loaded.is_some_and(|loaded| loaded.project.assets_of(&script::TYPE).next().is_some()), document))
        })
        .await?;
        request.source = Some(Source::DocumentJson(document));
        Ok(has_scripts)
    }
}

async fn relay<T>(worker: Worker, answer: Answer<T>) -> Answer<T> {
    match answer {
        Ok(response) => Ok(Response::new(response.into_inner())),
        Err(status) => Err(to_status(worker.explain(status).await)),
    }
}

fn forward(first: StreamRequest, mut later: Streaming<StreamRequest>) -> ReceiverStream<StreamRequest> {
    let (sender, receiver) = mpsc::channel(1);
    tokio::spawn(async move {
        let mut next = Some(first);
        while let Some(request) = next
            && sender.send(request).await.is_ok()
        {
            next = later.message().await.ok().flatten();
        }
    });
    ReceiverStream::new(receiver)
}

macro_rules! serve {
    (by session { $($method:ident($request:ident) -> $response:ident;)* } own { $($own:ident($own_request:ident) -> $own_response:ident;)* } { $($rest:tt)* }) => {
        #[tonic::async_trait]
        impl SessionService for Front {
            $(async fn $method(&self, request: Request<$request>) -> Answer<$response> {
                let Some(mut worker) = self.worker_of(&request.get_ref().id) else { return self.own.$method(request).await };
                let answer = worker.client.$method(request.into_inner()).await;
                relay(worker, answer).await
            })*
            $(async fn $own(&self, request: Request<$own_request>) -> Answer<$own_response> {
                self.own.$own(request).await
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
        edit(EditSessionRequest) -> Session;
        watch(WatchRequest) -> Session;
    }
    own {
        describe(DescribeRequest) -> Description;
        check_script(CheckScriptRequest) -> CheckScriptResponse;
    }
    {
        async fn create(&self, mut request: Request<CreateSessionRequest>) -> Answer<Session> {
            let Some(workers) = &self.workers else { return self.own.create(request).await };
            let has_scripts = self.examine(request.get_mut()).await.map_err(to_status)?;
            self.own.directory.check_room(workers.count()).map_err(to_status)?;
            if has_scripts { reply(workers.start(request.into_inner()).await) } else { self.own.create(request).await }
        }

        async fn stop(&self, request: Request<StopRequest>) -> Answer<StopResponse> {
            let id = request.get_ref().id.clone();
            let Some(mut worker) = self.worker_of(&id) else { return self.own.stop(request).await };
            let answer = worker.client.stop(request.into_inner()).await;
            self.workers.iter().for_each(|workers| workers.forget(&id));
            relay(worker, answer).await
        }

        /// The store has each worker's session as it was some seconds ago.
        async fn list(&self, request: Request<ListSessionsRequest>) -> Answer<ListSessionsResponse> {
            let mut listed = self.own.list(request).await?;
            let ask = |(id, mut worker): (String, Worker)| async move {
                worker.client.list(ListSessionsRequest {}).await.ok()?.into_inner().sessions.into_iter().find(|session| session.id == id)
            };
            for fresh in join_all(self.workers.iter().flat_map(Workers::all).map(ask).collect::<Vec<_>>()).await.into_iter().flatten() {
                listed.get_mut().sessions.iter_mut().filter(|session| session.id == fresh.id).for_each(|session| *session = fresh.clone());
            }
            Ok(listed)
        }

        type EventsStream = BoxStream<'static, Result<Event, Status>>;

        async fn events(&self, request: Request<EventsRequest>) -> Answer<Self::EventsStream> {
            let Some(mut worker) = self.worker_of(&request.get_ref().id) else { return self.own.events(request).await };
            let answer = worker.client.events(request.into_inner()).await;
            relay(worker, answer).await.map(|events| events.map(StreamExt::boxed))
        }

        type StreamStream = BoxStream<'static, Result<Frame, Status>>;

        /// If the worker dies, a last frame says why.
        async fn stream(&self, request: Request<Streaming<StreamRequest>>) -> Answer<Self::StreamStream> {
            let mut requests = request.into_inner();
            let first = requests.message().await?.unwrap_or_default();
            let Some(mut worker) = self.worker_of(&first.id) else { return self.own.open_stream(first, requests).await };
            let answer = worker.client.stream(forward(first, requests)).await;
            let frames = relay(worker.clone(), answer).await?.into_inner();
            let next = |state: Option<(Streaming<Frame>, Worker, u64)>| async move {
                let (mut frames, worker, tick) = state?;
                Some(match frames.message().await.transpose()? {
                    Ok(frame) => {
                        let tick = frame.tick;
                        (Ok(frame), Some((frames, worker, tick)))
                    }
                    Err(status) => {
                        let error = Some(to_proto(worker.explain(status).await));
                        (Ok(Frame { tick, ended: true, error, ..Frame::default() }), None)
                    }
                })
            };
            Ok(Response::new(stream::unfold(Some((frames, worker, 0)), next).boxed()))
        }
    }
}
