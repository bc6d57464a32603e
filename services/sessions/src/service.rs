use crate::directory::Directory;
use crate::frames::Frames;
use crate::run::Run;
use crate::session::{Session, Worker};
use crate::{capture, events};
use futures_util::stream::{BoxStream, StreamExt};
use pinwheel_catalog::Loaded;
use pinwheel_drive::{Config, Runtime, Stepped};
use pinwheel_kit::status::{self, reply, to_status};
use pinwheel_kit::{Service, Shutdown, blocking, client, json, random_id};
use pinwheel_model::types::script;
use pinwheel_model::{Code, Error, FileKind, Id, Project, Result, SavedValues, parse_json};
use pinwheel_proto::{self as proto, create_session_request::Source, session_service_server::SessionService, *};
use sha2::{Digest, Sha256};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use tonic::{Request, Response, Status, Streaming};

pub struct Sessions {
    pub directory: Arc<Directory>,
    pub projects: client::Projects,
    pub assets: client::Assets,
    pub idle_limit: Duration,
    pub shutdown: Shutdown,
}

impl Sessions {
    async fn start(&self, request: CreateSessionRequest) -> Result<proto::Session> {
        let CreateSessionRequest { source, scene_id, seed, clock, saved_json, breakpoints, event_level } = request;
        let saved: SavedValues = saved_json
            .map(|json| parse_json(json.as_bytes()))
            .transpose()
            .map_err(|error| error.within("/savedJson"))?
            .unwrap_or_default();
        let clock = proto::Clock::try_from(clock)
            .map_err(|_| Error::new(Code::ParamsInvalid, format!("There is no clock number {clock}.")))?;
        let mut config = Config::seeded(seed);
        // The console is made of events.
        config.event_level = events::level(&event_level)?.unwrap_or_default().min(config.event_level);
        (config.scene, config.saved) = (scene_id, saved);
        let document = self.document(source).await?;
        let (document_hash, Loaded { project, mut repairs }) = blocking(move || {
            let hash = Sha256::digest(&document).iter().map(|byte| format!("{byte:02x}")).collect();
            Ok((hash, pinwheel_catalog::load(document.as_bytes())?))
        })
        .await?;

        let description = proto::Session {
            id: random_id(),
            project_id: project.id.clone(),
            project_name: project.name().to_owned(),
            document_hash,
            seed,
            clock: clock.into(),
            ..Default::default()
        };
        let fonts = self.fonts(&project, &mut repairs).await;
        let make_run = move || {
            let date = (clock == proto::Clock::Realtime && asks_the_date(&project))
                .then(|| UNIX_EPOCH.elapsed().unwrap_or_default());
            let mut runtime = Runtime::new(Arc::new(project), config, fonts)?;
            date.into_iter().try_for_each(|date| runtime.input(pinwheel_runtime::Input::date(date.as_secs_f64())?))?;
            runtime.world_to_watch().set_breakpoints(breakpoints.into_iter().map(Id::from).collect());
            Ok(Run::new(runtime, clock))
        };
        let session = Session::start(description, make_run, self.idle_limit, self.shutdown.child_token()).await?;
        self.directory.add(session.clone()).await?;
        tracing::info!(id = session.id(), "started a session");
        Ok(proto::Session { repairs: repairs.into_iter().map(status::to_proto).collect(), ..session.describe() })
    }

    /// A game without a font still plays, and measures that text in the default face.
    async fn fonts(&self, project: &Project, warnings: &mut Vec<Error>) -> Vec<(String, Vec<u8>)> {
        let mut fonts = Vec::new();
        for (kind, file) in project.files().into_iter().filter(|(kind, _)| *kind == FileKind::Fonts) {
            match client::download_normalised(&mut self.assets.clone(), kind, &file).await {
                Ok(bytes) => fonts.push((file, bytes)),
                Err(error) => warnings.push(error),
            }
        }
        fonts
    }

    pub async fn document(&self, source: Option<Source>) -> Result<String> {
        match source {
            Some(Source::DocumentJson(document)) => Ok(document),
            Some(Source::ProjectId(id)) => {
                let loaded = self.projects.clone().load(LoadProjectRequest { id }).await;
                Ok(Service::Projects.answer(loaded)?.document_json)
            }
            None => Err(Error::new(Code::ParamsInvalid, "Give either a project id or a document.")),
        }
    }

    async fn change(
        &self,
        id: &str,
        change: impl FnOnce(&mut Run) -> Result<()> + Send + 'static,
    ) -> Result<Response<proto::Session>, Status> {
        let session = self.find(id)?;
        reply(session.call(move |worker| change(&mut worker.run)).await.map(|()| session.describe()))
    }

    async fn ask<T: Send + 'static>(
        &self,
        id: &str,
        job: impl FnOnce(&mut Worker) -> Result<T> + Send + 'static,
    ) -> Result<Response<T>, Status> {
        reply(self.find(id)?.call(job).await)
    }

    async fn drive(
        &self,
        id: &str,
        change: impl FnOnce(&mut Runtime) -> Result<()> + Send + 'static,
    ) -> Result<Response<Moment>, Status> {
        self.ask(id, |worker| worker.run.drive(change).map(|()| moment(worker))).await
    }

    pub async fn open_stream(
        &self,
        first: StreamRequest,
        requests: Streaming<StreamRequest>,
    ) -> Result<Response<BoxStream<'static, Result<Frame, Status>>>, Status> {
        reply(Frames::open(self.find(&first.id)?, &first, requests).await.map(|frames| frames.into_stream().boxed()))
    }

    fn find(&self, id: &str) -> Result<Arc<Session>, Status> {
        self.directory.find(id).map_err(to_status)
    }
}

/// Other games keep it out of their logs and hashes.
fn asks_the_date(project: &Project) -> bool {
    project
        .assets()
        .any(|asset| asset.source.contains("get_unix") || asset.graph.nodes().any(|node| node.spec.id == "unix_time"))
}

fn moment(worker: &Worker) -> Moment {
    Moment { tick: worker.run.runtime.tick(), hash: worker.run.runtime.hash_hex() }
}

fn step_response(stepped: Stepped, worker: &Worker) -> StepResponse {
    let (Moment { tick, hash }, halt) = (moment(worker), stepped.halt.map(|halt| halt.name().to_owned()));
    let hit = worker.run.runtime.breakpoint_hit().filter(|_| stepped.ticks > 0);
    StepResponse { tick, hash, halt, breakpoint: json::object_to_struct(serde_json::json!(hit)) }
}

fn snapshot_names(runtime: &Runtime) -> SnapshotNames {
    SnapshotNames { names: runtime.snapshot_names().map(String::from).collect() }
}

#[tonic::async_trait]
impl SessionService for Sessions {
    async fn create(&self, request: Request<CreateSessionRequest>) -> Result<Response<proto::Session>, Status> {
        reply(self.start(request.into_inner()).await)
    }

    async fn input(&self, request: Request<InputRequest>) -> Result<Response<proto::Session>, Status> {
        let InputRequest { id, input, sequence } = request.into_inner();
        self.change(&id, move |run| run.input(input, sequence)).await
    }

    async fn edit(&self, request: Request<EditSessionRequest>) -> Result<Response<proto::Session>, Status> {
        let EditSessionRequest { id, edit } = request.into_inner();
        self.change(&id, move |run| run.edit(edit.unwrap_or_default())).await
    }

    async fn watch(&self, request: Request<WatchRequest>) -> Result<Response<proto::Session>, Status> {
        let WatchRequest { id, watch } = request.into_inner();
        self.change(&id, move |run| {
            run.watch(watch.unwrap_or_default());
            Ok(())
        })
        .await
    }

    async fn hold(&self, request: Request<HoldRequest>) -> Result<Response<proto::Session>, Status> {
        let HoldRequest { id, held } = request.into_inner();
        self.change(&id, move |run| {
            run.hold(held);
            Ok(())
        })
        .await
    }

    async fn step(&self, request: Request<StepRequest>) -> Result<Response<StepResponse>, Status> {
        let StepRequest { id, ticks } = request.into_inner();
        self.ask(&id, move |worker| Ok(step_response(worker.step(ticks.unwrap_or(1))?, worker))).await
    }

    async fn advance(&self, request: Request<AdvanceRequest>) -> Result<Response<StepResponse>, Status> {
        let AdvanceRequest { id, seconds } = request.into_inner();
        self.ask(&id, move |worker| Ok(step_response(worker.advance(seconds)?, worker))).await
    }

    async fn cancel(&self, request: Request<CancelRequest>) -> Result<Response<proto::Session>, Status> {
        let session = self.find(&request.get_ref().id)?;
        session.cancel();
        Ok(Response::new(session.describe()))
    }

    async fn reset(&self, request: Request<ResetRequest>) -> Result<Response<Moment>, Status> {
        let ResetRequest { id, seed } = request.into_inner();
        self.drive(&id, move |runtime| runtime.reset_with_seed(seed.unwrap_or(runtime.seed()))).await
    }

    async fn seek(&self, request: Request<SeekRequest>) -> Result<Response<Moment>, Status> {
        let SeekRequest { id, tick, sequence } = request.into_inner();
        self.ask(&id, move |worker| worker.run.seek(tick, sequence).map(|()| moment(worker))).await
    }

    async fn r#loop(&self, request: Request<LoopRequest>) -> Result<Response<proto::Session>, Status> {
        let LoopRequest { id, ticks } = request.into_inner();
        self.change(&id, move |run| run.set_loop(ticks)).await
    }

    async fn get(&self, request: Request<GetRequest>) -> Result<Response<GetResponse>, Status> {
        let GetRequest { id, pointers } = request.into_inner();
        self.ask(&id, move |worker| {
            let values =
                pointers.into_iter().map(|pointer| worker.run.runtime.get(&pointer).map(|value| (pointer, value)));
            let (values, Moment { tick, hash }) =
                (json::to_struct(values.collect::<Result<Vec<_>>>()?), moment(worker));
            Ok(GetResponse { tick, hash, values: Some(values) })
        })
        .await
    }

    async fn set(&self, request: Request<WriteRequest>) -> Result<Response<Moment>, Status> {
        let WriteRequest { id, pointer, value } = request.into_inner();
        self.drive(&id, move |runtime| runtime.set(&pointer, value.map(json::from_proto))).await
    }

    async fn patch(&self, request: Request<WriteRequest>) -> Result<Response<Moment>, Status> {
        let WriteRequest { id, pointer, value } = request.into_inner();
        self.drive(&id, move |runtime| runtime.patch(&pointer, value.map(json::from_proto))).await
    }

    async fn remove(&self, request: Request<RemoveRequest>) -> Result<Response<Moment>, Status> {
        let RemoveRequest { id, pointer } = request.into_inner();
        self.drive(&id, move |runtime| runtime.remove(&pointer)).await
    }

    async fn spawn(&self, request: Request<SpawnRequest>) -> Result<Response<SpawnResponse>, Status> {
        let SpawnRequest { id, asset, values } = request.into_inner();
        let spawn = move |runtime: &mut Runtime| runtime.spawn(&asset, values.map(json::from_struct));
        self.ask(&id, |worker| Ok(SpawnResponse { handle: worker.run.drive(spawn)? })).await
    }

    async fn evaluate(&self, request: Request<EvaluateRequest>) -> Result<Response<EvaluateResponse>, Status> {
        let EvaluateRequest { id, object, code } = request.into_inner();
        let evaluate = move |runtime: &mut Runtime| runtime.evaluate(&object, &code);
        self.ask(&id, |worker| Ok(EvaluateResponse { value: Some(json::to_proto(worker.run.drive(evaluate)?)) })).await
    }

    async fn check_script(
        &self,
        request: Request<CheckScriptRequest>,
    ) -> Result<Response<CheckScriptResponse>, Status> {
        let source = request.into_inner().source;
        let check = move || {
            let (line, message) = match source.len() > script::MAX_SOURCE_BYTES {
                true => Some((1, format!("A script holds at most {} bytes.", script::MAX_SOURCE_BYTES))),
                false => pinwheel_script::syntax_error(&source),
            }
            .unzip();
            Ok(CheckScriptResponse { line: line.map(|line| line as u32), message })
        };
        reply(blocking(check).await)
    }

    async fn begin(&self, request: Request<BeginRequest>) -> Result<Response<Transaction>, Status> {
        let id = request.into_inner().id;
        self.ask(&id.clone(), |worker| Ok(Transaction { id, transaction: worker.run.runtime.begin()? })).await
    }

    async fn commit(&self, request: Request<Transaction>) -> Result<Response<Moment>, Status> {
        let Transaction { id, transaction } = request.into_inner();
        self.drive(&id, move |runtime| runtime.commit(transaction)).await
    }

    async fn rollback(&self, request: Request<Transaction>) -> Result<Response<Moment>, Status> {
        let Transaction { id, transaction } = request.into_inner();
        self.drive(&id, move |runtime| runtime.rollback(transaction)).await
    }

    async fn snapshot(&self, request: Request<SnapshotRequest>) -> Result<Response<SnapshotResponse>, Status> {
        let SnapshotRequest { id, name } = request.into_inner();
        self.ask(&id, move |worker| {
            let (Moment { tick, hash }, runtime) = (moment(worker), &mut worker.run.runtime);
            let file = match &*name {
                "" => runtime.snapshot()?.to_bytes()?,
                name => runtime.snapshot_named(name).map(|()| Vec::new())?,
            };
            Ok(SnapshotResponse { tick, hash, file })
        })
        .await
    }

    async fn restore(&self, request: Request<RestoreRequest>) -> Result<Response<Moment>, Status> {
        let RestoreRequest { id, source } = request.into_inner();
        self.drive(&id, move |runtime| match source {
            Some(restore_request::Source::Name(name)) => runtime.restore_named(&name),
            Some(restore_request::Source::File(bytes)) => {
                runtime.restore(&pinwheel_drive::Snapshot::from_bytes(&bytes)?)
            }
            None => Err(Error::new(Code::ParamsInvalid, "Give either a name or a file.")),
        })
        .await
    }

    async fn list_snapshots(&self, request: Request<ListSnapshotsRequest>) -> Result<Response<SnapshotNames>, Status> {
        self.ask(&request.get_ref().id, |worker| Ok(snapshot_names(&worker.run.runtime))).await
    }

    async fn drop_snapshot(&self, request: Request<SnapshotRequest>) -> Result<Response<SnapshotNames>, Status> {
        let SnapshotRequest { id, name } = request.into_inner();
        self.ask(&id, move |worker| {
            worker.run.runtime.drop_snapshot(&name).map(|()| snapshot_names(&worker.run.runtime))
        })
        .await
    }

    type EventsStream = BoxStream<'static, Result<Event, Status>>;

    async fn events(&self, request: Request<EventsRequest>) -> Result<Response<Self::EventsStream>, Status> {
        let request = request.into_inner();
        self.ask(&request.id.clone(), |Worker { run, .. }| {
            let mut events = run.listeners.add(&mut run.runtime, request)?;
            Ok(futures_util::stream::poll_fn(move |context| events.poll_recv(context)).map(Ok).boxed())
        })
        .await
    }

    async fn capture(&self, request: Request<CaptureRequest>) -> Result<Response<CaptureResponse>, Status> {
        let CaptureRequest { id, max_width } = request.into_inner();
        reply(capture::capture(&*self.find(&id)?, self.assets.clone(), max_width).await)
    }

    async fn record(&self, request: Request<RecordRequest>) -> Result<Response<Recording>, Status> {
        let record =
            |runtime: &Runtime| Ok(Recording { input_log: runtime.input_log(), scenario_json: runtime.to_scenario()? });
        self.ask(&request.get_ref().id, move |worker| record(&worker.run.runtime)).await
    }

    async fn describe(&self, request: Request<DescribeRequest>) -> Result<Response<Description>, Status> {
        let json = match &*request.get_ref().schema {
            "" => Ok(pinwheel_catalog::describe()),
            format => pinwheel_drive::schema(format),
        };
        reply(json.map(|json| Description { json: json.to_string() }))
    }

    type StreamStream = BoxStream<'static, Result<Frame, Status>>;

    async fn stream(&self, request: Request<Streaming<StreamRequest>>) -> Result<Response<Self::StreamStream>, Status> {
        let mut requests = request.into_inner();
        let first = requests.message().await?.unwrap_or_default();
        self.open_stream(first, requests).await
    }

    async fn list(&self, _: Request<ListSessionsRequest>) -> Result<Response<ListSessionsResponse>, Status> {
        reply(self.directory.list().await.map(|sessions| ListSessionsResponse { sessions }))
    }

    async fn stop(&self, request: Request<StopRequest>) -> Result<Response<StopResponse>, Status> {
        let id = &request.get_ref().id;
        self.find(id)?.stop();
        self.directory.removed(id).await;
        Ok(Response::new(StopResponse {}))
    }
}
