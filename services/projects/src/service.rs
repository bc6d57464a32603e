//! The gRPC calls.

use crate::projects::Projects;
use pinwheel_kit::status::reply;
use pinwheel_proto::project_service_server::ProjectService;
use pinwheel_proto::*;
use std::sync::Arc;
use tonic::{Request, Response, Status};

type Reply<T> = Result<Response<T>, Status>;

pub struct Service(pub Arc<Projects>);

#[tonic::async_trait]
impl ProjectService for Service {
    async fn list(&self, _: Request<ListProjectsRequest>) -> Reply<ListProjectsResponse> {
        let listing = async {
            Ok(ListProjectsResponse {
                seeds: self.0.database.seeds().await?.into_iter().collect(),
                projects: self.0.database.list().await?,
            })
        };
        reply(listing.await)
    }

    async fn create(&self, request: Request<CreateProjectRequest>) -> Reply<StoredProject> {
        reply(self.0.create(request.into_inner().source).await)
    }

    async fn seed(&self, request: Request<SeedProjectRequest>) -> Reply<SeedProjectResponse> {
        reply(self.0.seed(request.into_inner()).await)
    }

    async fn load(&self, request: Request<LoadProjectRequest>) -> Reply<StoredProject> {
        reply(self.0.load(request.into_inner().id).await)
    }

    async fn save(&self, request: Request<SaveProjectRequest>) -> Reply<StoredProject> {
        let SaveProjectRequest { id, document_json } = request.into_inner();
        reply(self.0.save(id, document_json).await)
    }

    async fn apply_edits(&self, request: Request<ApplyEditsRequest>) -> Reply<ApplyEditsResponse> {
        reply(self.0.apply_edits(request.into_inner()).await.map(|revision| ApplyEditsResponse { revision }))
    }

    async fn delete(&self, request: Request<DeleteProjectRequest>) -> Reply<DeleteProjectResponse> {
        reply(self.0.database.delete(&request.get_ref().id).await.map(|()| DeleteProjectResponse {}))
    }

    async fn list_revisions(&self, request: Request<ListRevisionsRequest>) -> Reply<ListRevisionsResponse> {
        let revisions = self.0.database.revisions(&request.get_ref().id).await;
        reply(revisions.map(|revisions| ListRevisionsResponse { revisions }))
    }

    async fn load_revision(&self, request: Request<RevisionRequest>) -> Reply<StoredProject> {
        reply(self.0.load_revision(request.into_inner()).await)
    }

    async fn name_revision(&self, request: Request<NameRevisionRequest>) -> Reply<Revision> {
        reply(self.0.name_revision(request.into_inner()).await)
    }

    async fn restore_revision(&self, request: Request<RevisionRequest>) -> Reply<StoredProject> {
        reply(self.0.restore_revision(request.into_inner()).await)
    }

    async fn list_bin(&self, _: Request<ListBinRequest>) -> Reply<ListBinResponse> {
        reply(self.0.database.bin().await.map(|projects| ListBinResponse { projects }))
    }

    async fn undelete(&self, request: Request<BinRequest>) -> Reply<BinResponse> {
        reply(self.0.database.undelete(&request.get_ref().id).await.map(|()| BinResponse {}))
    }

    async fn purge(&self, request: Request<BinRequest>) -> Reply<BinResponse> {
        reply(self.0.database.purge(&request.get_ref().id).await.map(|()| BinResponse {}))
    }

    async fn set_play_link(&self, request: Request<SetPlayLinkRequest>) -> Reply<PlayLink> {
        let SetPlayLinkRequest { id, shared } = request.into_inner();
        reply(self.0.database.set_link(&id, shared).await)
    }

    async fn get_play_link(&self, request: Request<GetPlayLinkRequest>) -> Reply<PlayLink> {
        reply(self.0.database.link(&request.get_ref().id).await)
    }

    async fn resolve_play_link(&self, request: Request<PlayLink>) -> Reply<StoredProject> {
        let secret = request.into_inner().secret;
        reply(async { self.0.load(self.0.database.resolve_link(&secret).await?).await }.await)
    }
}
