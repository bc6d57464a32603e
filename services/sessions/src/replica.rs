//! One process of the service: it starts sessions, takes over those whose process is gone, and sees each one out.

use crate::directory::{Directory, Entry, Home};
use crate::ledger::{Lease, Ledger, Write};
use crate::metrics::METRICS;
use crate::placement::{self, Housing};
use crate::recorder::{self, CRASHES, DOCUMENT, RECIPE, Recipe, Recorder};
use crate::run::{Run, has_scripts};
use crate::session::{Session, moved};
use crate::tenancy::Tenancy;
use crate::workers::Workers;
use pinwheel_catalog::Loaded;
use pinwheel_drive::Runtime;
use pinwheel_kit::{Service, Shutdown, blocking, client, status};
use pinwheel_model::{Code, Error, ErrorClass, FileKind, Id, Project, Result, SavedValues, parse_json};
use pinwheel_proto::{self as proto, CreateSessionRequest, LoadProjectRequest, create_session_request::Source};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};
use tokio::time::sleep;

const BEAT: Duration = Duration::from_millis(400);
const MAX_HOST_KEY_BYTES: usize = 128;

pub struct Replica {
    pub tenancy: Arc<Tenancy>,
    pub directory: Directory,
    /// `None` in a worker.
    pub workers: Option<Workers>,
    pub projects: client::Projects,
    pub assets: client::Assets,
    pub idle_limit: Duration,
    pub shutdown: Shutdown,
}

type Fonts = Vec<(String, Vec<u8>)>;

impl Replica {
    pub fn ledger(&self) -> &Ledger {
        &self.tenancy.ledger
    }

    pub async fn create(self: Arc<Self>, id: String, mut request: CreateSessionRequest) -> Result<proto::Session> {
        self.tenancy.term()?;
        let invalid = |message: String| Error::new(Code::ParamsInvalid, message);
        let saved = request.saved_json.as_ref().map(|json| parse_json(json.as_bytes()));
        let saved: SavedValues = saved.transpose().map_err(|error| error.within("/savedJson"))?.unwrap_or_default();
        let clock = proto::Clock::try_from(request.clock)
            .map_err(|_| invalid(format!("There is no clock number {}.", request.clock)))?;
        if request.host_key.len() > MAX_HOST_KEY_BYTES {
            return Err(invalid(format!("A host key has at most {MAX_HOST_KEY_BYTES} bytes.")));
        }
        if request.for_visitor && self.directory.is_crowded() {
            return Err(pinwheel_kit::limits::busy("visitors"));
        }
        let entry = self.directory.reserve(&id)?.ok_or_else(moved)?;
        let document = self.document(request.source.take()).await?;
        let load = move || Ok((recorder::sha256(&document), pinwheel_catalog::load(document.as_bytes())?, document));
        let (document_hash, Loaded { project, mut repairs }, document) = blocking(load).await?;
        if let Some(workers) = self.workers.as_ref().filter(|_| has_scripts(&project)) {
            request.source = Some(Source::DocumentJson(document));
            return workers.start(entry, async move |mut worker| worker.create(request).await).await;
        }

        // A game without a font still plays, and measures that text in the default face.
        let mut fonts = Fonts::new();
        for (_, file) in project.files().into_iter().filter(|(kind, _)| *kind == FileKind::Fonts) {
            self.font(file).await.map_or_else(|error| repairs.push(error), |font| fonts.push(font));
        }
        let CreateSessionRequest { scene_id, seed, breakpoints, event_level, host_key, .. } = request;
        let recipe = Recipe {
            project_id: project.id.clone(),
            project_name: project.name().to_owned(),
            document_hash,
            is_manual: clock == proto::Clock::Manual,
            event_level,
            host_key,
            fonts: fonts.iter().map(|(file, _)| file.clone()).collect(),
        };
        let (mut config, own_recipe) = (recipe.config(seed)?, recipe.clone());
        (config.scene, config.saved) = (scene_id, saved);
        let make_run = move |_: &mut Recorder| {
            let date =
                (!own_recipe.is_manual && asks_the_date(&project)).then(|| UNIX_EPOCH.elapsed().unwrap_or_default());
            let mut runtime = Runtime::new(Arc::new(project), config, fonts)?;
            date.into_iter().try_for_each(|date| runtime.input(pinwheel_runtime::Input::date(date.as_secs_f64())?))?;
            runtime.world_to_watch().set_breakpoints(breakpoints.into_iter().map(Id::from).collect());
            Ok(Run::new(runtime, &own_recipe))
        };
        let session = self.house(entry, Lease::default().passed_to(&self.tenancy.name), recipe, make_run)?;
        session.started().await?;
        tracing::info!(session = id, "started a session");
        Ok(proto::Session { repairs: repairs.into_iter().map(status::to_proto).collect(), ..session.describe() })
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

    async fn font(&self, file: String) -> Result<(String, Vec<u8>)> {
        client::download_normalised(&mut self.assets.clone(), FileKind::Fonts, &file).await.map(|bytes| (file, bytes))
    }

    /// Tries to take over a session whose holder is gone. Another replica may get it first.
    /// With `gets_scripts`, it goes to a worker although it has none yet.
    pub async fn adopt(self: Arc<Self>, entry: Entry, old: Lease, gets_scripts: bool) -> Result<()> {
        let (id, ledger) = (entry.id.clone(), self.ledger());
        let record = ledger.record(&id).await?;
        let part = |name: &str| record.get(name).cloned().unwrap_or_default();
        let crashes = part(CRASHES).first().copied().unwrap_or_default() + u8::from(!old.holder.is_empty());
        let (recipe, position) = match recorder::read_glance(&(part(RECIPE), part(crate::ledger::JOURNAL))) {
            Ok(read) => read,
            // A full Redis took its lease only.
            Err(_) if record.is_empty() && ledger.has_expiring_leases() => return ledger.erase(&id, &old).await,
            Err(_) if record.is_empty() => return Ok(()),
            Err(error) => return ledger.bury(&id, &old, &error).await,
        };
        match (placement::housing(position.note.has_scripts || gets_scripts, crashes), &self.workers) {
            (Housing::Nowhere, _) => {
                let message = format!("The session kept crashing its process at tick {}.", position.tick);
                tracing::warn!(session = id, "giving up a session that keeps crashing");
                return ledger.bury(&id, &old, &Error { message, ..crate::session::crashed() }).await;
            }
            (Housing::Worker, Some(workers)) => {
                // A worker takes its session over at the first call about it.
                return workers
                    .start(entry, async move |mut worker| worker.cancel(proto::CancelRequest { id }).await)
                    .await
                    .map(drop);
            }
            _ => {}
        }
        let fonts = match futures_util::future::try_join_all(recipe.fonts.iter().map(|file| self.font(file.clone())))
            .await
        {
            Err(error) if error.code.class() == ErrorClass::NotFound => return ledger.bury(&id, &old, &error).await,
            fonts => fonts?,
        };
        let lease = old.passed_to(&self.tenancy.name);
        if !ledger.pass(&id, &old, &lease).await? {
            return Ok(());
        }
        // The holder may have come back and written more before it was found dead.
        let record = ledger.record(&id).await?;
        ledger.write(&id, &lease, &[Write::Put(CRASHES.into(), vec![crashes])]).await.ok();
        let make_run = move |recorder: &mut Recorder| {
            let document = record.get(DOCUMENT).map(Vec::as_slice).unwrap_or_default();
            recorder.resume(pinwheel_catalog::load(document)?.project, fonts, &record)
        };
        let session = self.house(entry, lease, recipe, make_run)?;
        session.started().await?;
        METRICS.resumed.inc();
        tracing::info!(session = id, tick = session.describe().tick, crashes, "resumed a session");
        Ok(())
    }

    fn house(
        self: &Arc<Self>,
        entry: Entry,
        lease: Lease,
        recipe: Recipe,
        make_run: impl FnOnce(&mut Recorder) -> Result<Run> + Send + 'static,
    ) -> Result<Arc<Session>> {
        let description = recipe.describe(&entry.id);
        let recorder = Recorder::new(entry.id.clone(), lease.clone(), recipe, self.tenancy.clone());
        let session = Session::spawn(description, recorder, make_run, self.idle_limit, self.shutdown.child_token())?;
        entry.move_in(Home::Thread(session.clone()));
        tokio::spawn(self.clone().see_out(entry, lease, session.clone()));
        Ok(session)
    }

    async fn see_out(self: Arc<Self>, entry: Entry, lease: Lease, session: Arc<Session>) {
        session.ended().await;
        let (id, has_moved, nobodys) = (session.id(), session.has_moved(), lease.passed_to(""));
        loop {
            let outcome = match has_moved {
                true => self.ledger().pass(id, &lease, &nobodys).await.map(drop),
                false => self.ledger().erase(id, &lease).await,
            };
            if outcome.is_ok() {
                break;
            }
            sleep(BEAT).await;
        }
        tracing::info!(session = id, has_moved, "a session left this process");
        drop(entry);
        if self.workers.is_none() {
            self.shutdown.cancel();
        }
    }

    /// Goes on through a shutdown, as handing over needs the lease.
    pub async fn keep_tenancy(self: Arc<Self>) {
        let mut term = self.tenancy.term().ok();
        loop {
            sleep(BEAT).await;
            if self.tenancy.renew().await.is_ok() && term.replace(self.tenancy.term().unwrap_or_default()) != term {
                self.directory.threads().iter().for_each(|session| session.wake());
            }
        }
    }

    pub async fn keep_adopting(self: Arc<Self>) {
        while !self.shutdown.is_cancelled() {
            self.adopt_orphans().await.ok();
            sleep(BEAT).await;
        }
    }

    async fn adopt_orphans(self: &Arc<Self>) -> Result<()> {
        self.tenancy.term()?;
        // In this order, the holder of a new lease is never missed.
        let (leases, holders) = (self.ledger().leases().await?, self.ledger().holders().await?);
        let inherited = placement::inheritance(&holders, &leases, self.tenancy.address());
        for (id, lease) in leases {
            let is_own = lease.holder == self.tenancy.name && self.directory.home(&id).is_none();
            if (is_own || inherited.contains(&id) && self.may_take(&lease))
                && let Some(entry) = self.directory.reserve(&id)?
            {
                let adoption = self.clone().adopt(entry, lease, false);
                tokio::spawn(async move {
                    adoption
                        .await
                        .inspect_err(|error| tracing::warn!(session = id, %error, "could not resume a session"))
                });
            }
        }
        Ok(())
    }

    /// For a lease whose holder the ledger does not list.
    pub fn may_take(&self, lease: &Lease) -> bool {
        !self.shutdown.is_cancelled() && (lease.holder.is_empty() || self.tenancy.is_sure_of_deaths())
    }

    pub async fn list(&self) -> Result<Vec<proto::Session>> {
        let describe = |id: String| async move {
            if let Some(Home::Thread(session)) = self.directory.home(&id) {
                return Ok((!session.has_ended() || session.has_moved()).then(|| session.describe()));
            }
            let read = recorder::read_glance(&self.ledger().glance(&id, RECIPE).await?).ok();
            Ok::<_, Error>(read.map(|(recipe, at)| proto::Session {
                tick: at.tick,
                last_tick: at.last_tick,
                seed: at.seed,
                held: at.note.held,
                ..recipe.describe(&id)
            }))
        };
        let mut ids = std::collections::BTreeSet::from_iter(self.ledger().leases().await?.into_keys());
        // A full store leaves a session without a record.
        ids.extend(self.directory.threads().iter().map(|session| session.id().to_owned()));
        Ok(futures_util::future::try_join_all(ids.into_iter().map(describe)).await?.into_iter().flatten().collect())
    }
}

/// Other games keep it out of their logs and hashes.
fn asks_the_date(project: &Project) -> bool {
    project
        .assets()
        .any(|asset| asset.source.contains("get_unix") || asset.graph.nodes().any(|node| node.spec.id == "unix_time"))
}
