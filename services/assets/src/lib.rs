//! The asset service: checks uploaded files and keeps each with its normalised copy.

mod bucket;
mod library;
mod objects;

pub use bucket::Bucket;

use futures_util::stream::{self, BoxStream, StreamExt};
use library::Library;
use pinwheel_kit::limits::{CHUNK_BYTES, MAX_FILE_BYTES, MAX_MESSAGE_BYTES, busy, too_large};
use pinwheel_kit::status::{reply, to_status};
use pinwheel_kit::{Shutdown, file_kind, server};
use pinwheel_model::Result;
use pinwheel_proto::asset_service_server::{AssetService, AssetServiceServer, SERVICE_NAME};
use pinwheel_proto::{DownloadRequest, FileChunk, ListFilesRequest, ListFilesResponse, StoredFile, UploadRequest};
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use tokio::sync::Semaphore;
use tonic::{Request, Response, Status, Streaming, service::Routes};

/// A permit for each byte of the uploads in progress.
static UPLOAD_MEMORY: Semaphore = Semaphore::const_new(1 << 30);

#[derive(Debug, clap::Args)]
pub struct Config {
    /// The data folder
    #[arg(long, env = "PINWHEEL_DATA", default_value = "data", value_name = "DIR")]
    pub data: PathBuf,
    #[command(flatten)]
    pub bucket: Bucket,
}

pub async fn serve(config: Config, listener: TcpListener, shutdown: Shutdown) -> Result<()> {
    let library = Arc::new(Library::new(objects::Objects::open(&config)?));
    let service = AssetServiceServer::new(Assets(library.clone())).max_decoding_message_size(MAX_MESSAGE_BYTES);
    server::serve(listener, SERVICE_NAME, Routes::new(service), || library.ping(), shutdown).await
}

struct Assets(Arc<Library>);

#[tonic::async_trait]
impl AssetService for Assets {
    async fn upload(&self, request: Request<Streaming<UploadRequest>>) -> Result<Response<StoredFile>, Status> {
        let mut messages = request.into_inner();
        let UploadRequest { kind, name, mut data } = messages.message().await?.unwrap_or_default();
        let kind = file_kind(&kind).map_err(to_status)?;
        let claim = |bytes: usize| UPLOAD_MEMORY.try_acquire_many(bytes as u32).map_err(|_| to_status(busy("uploads")));
        let mut claimed = claim(data.len())?;
        while data.len() <= MAX_FILE_BYTES {
            match messages.message().await? {
                Some(message) => {
                    claimed.merge(claim(message.data.len())?);
                    data.extend(message.data);
                }
                None => return reply(self.0.add(kind, &name, data.into()).await),
            }
        }
        reply(Err(too_large("file", MAX_FILE_BYTES)))
    }

    async fn list(&self, request: Request<ListFilesRequest>) -> Result<Response<ListFilesResponse>, Status> {
        let kind = file_kind(&request.get_ref().kind).map_err(to_status)?;
        reply(self.0.list(kind).await.map(|files| ListFilesResponse { files }))
    }

    type DownloadStream = BoxStream<'static, Result<FileChunk, Status>>;

    async fn download(&self, request: Request<DownloadRequest>) -> Result<Response<Self::DownloadStream>, Status> {
        let DownloadRequest { kind, file, normalised } = request.into_inner();
        let kind = file_kind(&kind).map_err(to_status)?;
        let bytes = self.0.read(kind, &file, normalised).await.map_err(to_status)?;
        let media_type = pinwheel_media::media_type(kind, &bytes).map_err(to_status)?;
        let chunks = (0..bytes.len()).step_by(CHUNK_BYTES).map(move |start| {
            let data = bytes[start..bytes.len().min(start + CHUNK_BYTES)].to_vec();
            Ok(match start {
                0 => FileChunk { data, media_type: media_type.to_owned(), size: bytes.len() as u64 },
                _ => FileChunk { data, ..Default::default() },
            })
        });
        Ok(Response::new(stream::iter(chunks).boxed()))
    }
}
