//! The project service: documents and their revisions, in PostgreSQL or SQLite.

mod database;
mod projects;

use database::Database;
use pinwheel_kit::{Shutdown, limits::MAX_MESSAGE_BYTES, server, status::reply};
use pinwheel_model::Result;
use pinwheel_proto::project_service_server::{ProjectService, ProjectServiceServer, SERVICE_NAME};
use pinwheel_proto::{
    ApplyEditsRequest, ApplyEditsResponse, CreateProjectRequest, DeleteProjectRequest, DeleteProjectResponse,
    ListProjectsRequest, ListProjectsResponse, LoadProjectRequest, SaveProjectRequest, SeedProjectRequest,
    SeedProjectResponse, StoredProject,
};
use std::net::TcpListener;
use std::path::PathBuf;
use tonic::{Request, Response, Status, service::Routes};

#[derive(Debug, clap::Args)]
pub struct Config {
    /// Such as postgres://user:password@localhost/pinwheel. Without it, SQLite in the data folder
    #[arg(long, env = "PINWHEEL_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database_url: Option<String>,
    /// The data folder
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    pub data: PathBuf,
}

pub async fn serve(config: Config, listener: TcpListener, shutdown: Shutdown) -> Result<()> {
    let url = config.database_url.map_or_else(|| database::sqlite_url(&config.data), Ok)?;
    let database = Database::open(&url).await?;
    let service = ProjectServiceServer::new(Projects(database.clone())).max_decoding_message_size(MAX_MESSAGE_BYTES);
    let outcome = server::serve(listener, SERVICE_NAME, Routes::new(service), || database.ping(), shutdown).await;
    database.close().await;
    outcome
}

struct Projects(Database);

#[tonic::async_trait]
impl ProjectService for Projects {
    async fn list(&self, _: Request<ListProjectsRequest>) -> Result<Response<ListProjectsResponse>, Status> {
        let listing = async {
            Ok(ListProjectsResponse {
                seeds: self.0.seeds().await?.into_iter().collect(),
                projects: self.0.list().await?,
            })
        };
        reply(listing.await)
    }

    async fn create(&self, request: Request<CreateProjectRequest>) -> Result<Response<StoredProject>, Status> {
        reply(projects::create(&self.0, request.into_inner().source).await)
    }

    async fn seed(&self, request: Request<SeedProjectRequest>) -> Result<Response<SeedProjectResponse>, Status> {
        reply(projects::seed(&self.0, request.into_inner()).await)
    }

    async fn load(&self, request: Request<LoadProjectRequest>) -> Result<Response<StoredProject>, Status> {
        reply(projects::load(&self.0, &request.get_ref().id).await)
    }

    async fn save(&self, request: Request<SaveProjectRequest>) -> Result<Response<StoredProject>, Status> {
        let SaveProjectRequest { id, document_json } = request.into_inner();
        reply(projects::save(&self.0, id, document_json).await)
    }

    async fn apply_edits(&self, request: Request<ApplyEditsRequest>) -> Result<Response<ApplyEditsResponse>, Status> {
        reply(
            projects::apply_edits(&self.0, request.into_inner()).await.map(|revision| ApplyEditsResponse { revision }),
        )
    }

    async fn delete(&self, request: Request<DeleteProjectRequest>) -> Result<Response<DeleteProjectResponse>, Status> {
        reply(self.0.delete(&request.get_ref().id).await.map(|()| DeleteProjectResponse {}))
    }
}
