//! What each call does, in the process that has its session.

use crate::capture;
use crate::replica::Replica;
use crate::run::Run;
use crate::session::{Session, moved};
use crate::thread::Owner;
use futures_util::stream::{self, BoxStream, StreamExt};
use pinwheel_drive::{Runtime, Stepped};
use pinwheel_kit::{blocking, json, status::to_status};
use pinwheel_model::types::script;
use pinwheel_model::{Code, Error, Result, json_text};
use pinwheel_proto::{self as proto, *};
use std::sync::Arc;
use tonic::Status;

pub struct Calls<'a> {
    pub session: Arc<Session>,
    pub replica: &'a Replica,
}

fn moment(owner: &Owner) -> Moment {
    Moment { tick: owner.run.runtime.tick(), hash: owner.run.runtime.hash_hex() }
}

fn step_response(stepped: Stepped, owner: &Owner) -> StepResponse {
    let (Moment { tick, hash }, halt) = (moment(owner), stepped.halt.map(|halt| halt.name().to_owned()));
    let hit = owner.run.runtime.breakpoint_hit().filter(|_| stepped.ticks > 0);
    StepResponse { tick, hash, halt, breakpoint: json::object_to_struct(serde_json::json!(hit)) }
}

fn snapshot_names(runtime: &Runtime) -> SnapshotNames {
    SnapshotNames { names: runtime.snapshot_names().map(String::from).collect() }
}

impl Calls<'_> {
    async fn change(&self, change: impl FnOnce(&mut Run) -> Result<()> + Send + 'static) -> Result<proto::Session> {
        self.session.call(move |owner| change(&mut owner.run)).await.map(|()| self.session.describe())
    }

    async fn drive(&self, change: impl FnOnce(&mut Runtime) -> Result<()> + Send + 'static) -> Result<Moment> {
        self.session.call(|owner| owner.run.drive(change).map(|()| moment(owner))).await
    }

    pub async fn input(&self, request: InputRequest) -> Result<proto::Session> {
        let InputRequest { input, sequence, .. } = request;
        self.change(move |run| run.input(input, sequence)).await
    }

    pub async fn edit(&self, request: EditSessionRequest) -> Result<proto::Session> {
        let EditSessionRequest { edit, .. } = request;
        self.change(move |run| run.edit(edit.unwrap_or_default())).await
    }

    pub async fn watch(&self, request: WatchRequest) -> Result<proto::Session> {
        let WatchRequest { watch, .. } = request;
        self.change(move |run| {
            run.watch(watch.unwrap_or_default());
            Ok(())
        })
        .await
    }

    pub async fn hold(&self, request: HoldRequest) -> Result<proto::Session> {
        let HoldRequest { held, .. } = request;
        self.change(move |run| {
            run.hold(held);
            Ok(())
        })
        .await
    }

    pub async fn step(&self, request: StepRequest) -> Result<StepResponse> {
        let StepRequest { ticks, .. } = request;
        self.session.call(move |owner| Ok(step_response(owner.step(ticks.unwrap_or(1))?, owner))).await
    }

    pub async fn advance(&self, request: AdvanceRequest) -> Result<StepResponse> {
        let AdvanceRequest { seconds, .. } = request;
        self.session.call(move |owner| Ok(step_response(owner.advance(seconds)?, owner))).await
    }

    pub async fn cancel(&self, _: CancelRequest) -> Result<proto::Session> {
        self.session.cancel();
        if self.session.has_moved() { Err(moved()) } else { Ok(self.session.describe()) }
    }

    pub async fn reset(&self, request: ResetRequest) -> Result<Moment> {
        let ResetRequest { seed, .. } = request;
        self.drive(move |runtime| runtime.reset_with_seed(seed.unwrap_or(runtime.seed()))).await
    }

    pub async fn seek(&self, request: SeekRequest) -> Result<Moment> {
        let SeekRequest { tick, sequence, .. } = request;
        self.session.call(move |owner| owner.run.seek(tick, sequence).map(|()| moment(owner))).await
    }

    pub async fn r#loop(&self, request: LoopRequest) -> Result<proto::Session> {
        let LoopRequest { ticks, .. } = request;
        self.change(move |run| run.set_loop(ticks)).await
    }

    pub async fn get(&self, request: GetRequest) -> Result<GetResponse> {
        let GetRequest { pointers, .. } = request;
        self.session
            .call(move |owner| {
                let values =
                    pointers.into_iter().map(|pointer| owner.run.runtime.get(&pointer).map(|value| (pointer, value)));
                let (values, Moment { tick, hash }) =
                    (json::to_struct(values.collect::<Result<Vec<_>>>()?), moment(owner));
                Ok(GetResponse { tick, hash, values: Some(values) })
            })
            .await
    }

    pub async fn set(&self, request: WriteRequest) -> Result<Moment> {
        let WriteRequest { pointer, value, .. } = request;
        self.drive(move |runtime| runtime.set(&pointer, value.map(json::from_proto))).await
    }

    pub async fn patch(&self, request: WriteRequest) -> Result<Moment> {
        let WriteRequest { pointer, value, .. } = request;
        self.drive(move |runtime| runtime.patch(&pointer, value.map(json::from_proto))).await
    }

    pub async fn remove(&self, request: RemoveRequest) -> Result<Moment> {
        let RemoveRequest { pointer, .. } = request;
        self.drive(move |runtime| runtime.remove(&pointer)).await
    }

    pub async fn spawn(&self, request: SpawnRequest) -> Result<SpawnResponse> {
        let SpawnRequest { asset, values, .. } = request;
        let spawn = move |runtime: &mut Runtime| runtime.spawn(&asset, values.map(json::from_struct));
        self.session.call(|owner| Ok(SpawnResponse { handle: owner.run.drive(spawn)? })).await
    }

    pub async fn evaluate(&self, request: EvaluateRequest) -> Result<EvaluateResponse> {
        let EvaluateRequest { object, code, .. } = request;
        let evaluate = move |runtime: &mut Runtime| runtime.evaluate(&object, &code);
        self.session
            .call(|owner| Ok(EvaluateResponse { value: Some(json::to_proto(owner.run.drive(evaluate)?)) }))
            .await
    }

    pub async fn begin(&self, request: BeginRequest) -> Result<Transaction> {
        let id = request.id;
        self.session.call(|owner| Ok(Transaction { id, transaction: owner.run.runtime.begin()? })).await
    }

    pub async fn commit(&self, request: Transaction) -> Result<Moment> {
        let Transaction { transaction, .. } = request;
        self.drive(move |runtime| runtime.commit(transaction)).await
    }

    pub async fn rollback(&self, request: Transaction) -> Result<Moment> {
        let Transaction { transaction, .. } = request;
        self.drive(move |runtime| runtime.rollback(transaction)).await
    }

    pub async fn snapshot(&self, request: SnapshotRequest) -> Result<SnapshotResponse> {
        let SnapshotRequest { name, .. } = request;
        self.session
            .call(move |owner| {
                let (Moment { tick, hash }, runtime) = (moment(owner), &mut owner.run.runtime);
                let file = match &*name {
                    "" => runtime.snapshot()?.to_bytes()?,
                    name => runtime.snapshot_named(name).map(|()| Vec::new())?,
                };
                Ok(SnapshotResponse { tick, hash, file })
            })
            .await
    }

    pub async fn restore(&self, request: RestoreRequest) -> Result<Moment> {
        let RestoreRequest { source, .. } = request;
        self.drive(move |runtime| match source {
            Some(restore_request::Source::Name(name)) => runtime.restore_named(&name),
            Some(restore_request::Source::File(bytes)) => {
                runtime.restore(&pinwheel_drive::Snapshot::from_bytes(&bytes)?)
            }
            None => Err(Error::new(Code::ParamsInvalid, "Give either a name or a file.")),
        })
        .await
    }

    pub async fn list_snapshots(&self, _: ListSnapshotsRequest) -> Result<SnapshotNames> {
        self.session.call(|owner| Ok(snapshot_names(&owner.run.runtime))).await
    }

    pub async fn drop_snapshot(&self, request: SnapshotRequest) -> Result<SnapshotNames> {
        let SnapshotRequest { name, .. } = request;
        self.session
            .call(move |owner| owner.run.runtime.drop_snapshot(&name).map(|()| snapshot_names(&owner.run.runtime)))
            .await
    }

    pub async fn events(&self, request: EventsRequest) -> Result<BoxStream<'static, Result<Event, Status>>> {
        let (session, follows) = (self.session.clone(), request.follow);
        let mut events = session.call(|Owner { run, .. }| run.listeners.add(&mut run.runtime, request)).await?;
        let farewell = async move {
            if follows {
                session.ended().await;
            }
            (follows && session.has_moved()).then(|| Err(to_status(moved())))
        };
        let events = stream::poll_fn(move |context| events.poll_recv(context)).map(Ok);
        Ok(events.chain(stream::once(farewell).filter_map(std::future::ready)).boxed())
    }

    pub async fn capture(&self, request: CaptureRequest) -> Result<CaptureResponse> {
        capture::capture(&self.session, self.replica.assets.clone(), request.max_width).await
    }

    pub async fn record(&self, _: RecordRequest) -> Result<Recording> {
        let record =
            |runtime: &Runtime| Ok(Recording { input_log: runtime.input_log(), scenario_json: runtime.to_scenario()? });
        self.session.call(move |owner| record(&owner.run.runtime)).await
    }

    pub async fn get_document(&self, _: GetDocumentRequest) -> Result<SessionDocument> {
        let document = self.session.call(|owner| Ok(owner.run.runtime.world().document().clone())).await?;
        blocking(move || Ok(SessionDocument { document_json: json_text(&document) })).await
    }

    pub async fn stop(&self) -> Result<StopResponse> {
        self.session.stop();
        self.replica.directory.removed(self.session.id()).await;
        if self.session.has_moved() { Err(moved()) } else { Ok(StopResponse {}) }
    }
}

pub fn describe(request: DescribeRequest) -> Result<Description> {
    let json = match &*request.schema {
        "" => pinwheel_catalog::describe(),
        format => pinwheel_drive::schema(format)?,
    };
    Ok(Description { json: json.to_string() })
}

pub async fn check_script(CheckScriptRequest { source }: CheckScriptRequest) -> Result<CheckScriptResponse> {
    let check = move || {
        let (line, message) = match source.len() > script::MAX_SOURCE_BYTES {
            true => Some((1, format!("A script holds at most {} bytes.", script::MAX_SOURCE_BYTES))),
            false => pinwheel_script::syntax_error(&source),
        }
        .unzip();
        Ok(CheckScriptResponse { line: line.map(|line| line as u32), message })
    };
    blocking(check).await
}
