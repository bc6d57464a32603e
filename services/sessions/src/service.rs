use crate::directory::Directory;
use crate::frames::Frames;
use crate::run::Run;
use crate::session::Session;
use futures_util::stream::{BoxStream, StreamExt};
use pinwheel_catalog::Loaded;
use pinwheel_kit::status::{self, reply, to_status};
use pinwheel_kit::{Service, Shutdown, blocking, client, json, random_id};
use pinwheel_model::{Code, Error, FileKind, Id, Project, Result, SavedValues, parse_json};
use pinwheel_proto::{
    self as proto, CreateSessionRequest, EditSessionRequest, Frame, GetRequest, GetResponse, HoldRequest, InputRequest,
    ListSessionsRequest, ListSessionsResponse, LoadProjectRequest, StepRequest, StepResponse, StopRequest,
    StopResponse, StreamRequest, WatchRequest, create_session_request::Source, session_service_server::SessionService,
};
use pinwheel_runtime::World;
use sha2::{Digest, Sha256};
use std::sync::Arc;
use std::time::Duration;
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
        let CreateSessionRequest { source, scene_id, seed, clock, saved_json } = request;
        let saved: SavedValues = saved_json
            .map(|json| parse_json(json.as_bytes()))
            .transpose()
            .map_err(|error| error.within("/savedJson"))?
            .unwrap_or_default();
        let clock = proto::Clock::try_from(clock)
            .map_err(|_| Error::new(Code::ParamsInvalid, format!("There is no clock number {clock}.")))?;
        let scene = scene_id.map(Id::from);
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
            let mut world = World::new(Arc::new(project), scene.as_ref(), seed)?;
            world.load_saved(&saved);
            fonts.into_iter().for_each(|(file, bytes)| world.add_font(&file, bytes));
            Ok(Run::new(world, clock))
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

    async fn document(&self, source: Option<Source>) -> Result<String> {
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

    fn find(&self, id: &str) -> Result<Arc<Session>, Status> {
        self.directory.find(id).map_err(to_status)
    }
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
        let session = self.find(&id)?;
        let outcome = session.call(move |worker| {
            worker.step(ticks.unwrap_or(1))?;
            Ok(StepResponse { tick: worker.run.world.tick(), hash: worker.run.hash() })
        });
        reply(outcome.await)
    }

    async fn get(&self, request: Request<GetRequest>) -> Result<Response<GetResponse>, Status> {
        let GetRequest { id, pointers } = request.into_inner();
        let session = self.find(&id)?;
        let outcome = session.call(move |worker| {
            let world = &worker.run.world;
            let values = pointers.into_iter().map(|pointer| world.get(&pointer).map(|value| (pointer, value)));
            let values = json::to_struct(values.collect::<Result<Vec<_>>>()?);
            Ok(GetResponse { tick: world.tick(), hash: worker.run.hash(), values: Some(values) })
        });
        reply(outcome.await)
    }

    type StreamStream = BoxStream<'static, Result<Frame, Status>>;

    async fn stream(&self, request: Request<Streaming<StreamRequest>>) -> Result<Response<Self::StreamStream>, Status> {
        let mut requests = request.into_inner();
        let first = requests.message().await?.unwrap_or_default();
        reply(Frames::open(self.find(&first.id)?, &first, requests).await.map(|frames| frames.into_stream().boxed()))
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
