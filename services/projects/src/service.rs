//! The gRPC calls.

use crate::projects::Projects;
use futures_util::TryFutureExt;
use pinwheel_kit::status;
use pinwheel_proto::project_service_server::ProjectService;
use pinwheel_proto::*;
use std::sync::Arc;
use tonic::{Request, Response, Status};

type Reply<T> = Result<Response<T>, Status>;

pub struct Service(pub Arc<Projects>);

impl Service {
    async fn reply<T>(&self, work: impl Future<Output = pinwheel_model::Result<T>>) -> Reply<T> {
        status::reply(self.0.database.while_up(work).await)
    }
}

#[tonic::async_trait]
impl ProjectService for Service {
    async fn list(&self, _: Request<ListProjectsRequest>) -> Reply<ListProjectsResponse> {
        let database = &self.0.database;
        let listing = async {
            let seeds = database.seeds().await?.into_iter().collect();
            Ok(ListProjectsResponse { seeds, projects: database.list().await? })
        };
        self.reply(listing).await
    }

    async fn create(&self, request: Request<CreateProjectRequest>) -> Reply<StoredProject> {
        self.reply(self.0.create(request.into_inner().source)).await
    }

    async fn seed(&self, request: Request<SeedProjectRequest>) -> Reply<SeedProjectResponse> {
        self.reply(self.0.seed(request.into_inner())).await
    }

    async fn load(&self, request: Request<LoadProjectRequest>) -> Reply<StoredProject> {
        self.reply(self.0.load(request.into_inner().id)).await
    }

    async fn save(&self, request: Request<SaveProjectRequest>) -> Reply<StoredProject> {
        let SaveProjectRequest { id, document_json } = request.into_inner();
        self.reply(self.0.save(id, document_json)).await
    }

    async fn apply_edits(&self, request: Request<ApplyEditsRequest>) -> Reply<ApplyEditsResponse> {
        self.reply(self.0.apply_edits(request.into_inner()).map_ok(|revision| ApplyEditsResponse { revision })).await
    }

    async fn delete(&self, request: Request<DeleteProjectRequest>) -> Reply<DeleteProjectResponse> {
        self.reply(self.0.database.delete(&request.get_ref().id).map_ok(|()| DeleteProjectResponse {})).await
    }

    async fn list_revisions(&self, request: Request<ListRevisionsRequest>) -> Reply<ListRevisionsResponse> {
        let revisions = self.0.database.revisions(&request.get_ref().id);
        self.reply(revisions.map_ok(|revisions| ListRevisionsResponse { revisions })).await
    }

    async fn load_revision(&self, request: Request<RevisionRequest>) -> Reply<StoredProject> {
        self.reply(self.0.load_revision(request.into_inner())).await
    }

    async fn name_revision(&self, request: Request<NameRevisionRequest>) -> Reply<Revision> {
        self.reply(self.0.name_revision(request.into_inner())).await
    }

    async fn restore_revision(&self, request: Request<RevisionRequest>) -> Reply<StoredProject> {
        self.reply(self.0.restore_revision(request.into_inner())).await
    }

    async fn list_bin(&self, _: Request<ListBinRequest>) -> Reply<ListBinResponse> {
        self.reply(self.0.database.bin().map_ok(|projects| ListBinResponse { projects })).await
    }

    async fn undelete(&self, request: Request<BinRequest>) -> Reply<BinResponse> {
        self.reply(self.0.database.undelete(&request.get_ref().id).map_ok(|()| BinResponse {})).await
    }

    async fn purge(&self, request: Request<BinRequest>) -> Reply<BinResponse> {
        self.reply(self.0.database.purge(&request.get_ref().id).map_ok(|()| BinResponse {})).await
    }

    async fn set_play_link(&self, request: Request<SetPlayLinkRequest>) -> Reply<PlayLink> {
        let SetPlayLinkRequest { id, shared } = request.into_inner();
        self.reply(self.0.database.set_link(&id, shared)).await
    }

    async fn get_play_link(&self, request: Request<GetPlayLinkRequest>) -> Reply<PlayLink> {
        self.reply(self.0.database.link(&request.get_ref().id)).await
    }

    async fn resolve_play_link(&self, request: Request<PlayLink>) -> Reply<StoredProject> {
        self.reply(self.0.database.resolve_link(&request.get_ref().secret).and_then(|id| self.0.load(id))).await
    }
}
