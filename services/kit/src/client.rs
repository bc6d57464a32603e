//! Clients that connect on first use and again after a failure.

use crate::Service;
use crate::channel::CONNECT_TIMEOUT;
use crate::door::AILMENT_HEADER;
use crate::limits::{CHUNK_BYTES, MAX_MESSAGE_BYTES};
use futures_util::TryStreamExt;
use pinwheel_model::{FileKind, Result};
use pinwheel_proto::asset_service_client::AssetServiceClient;
use pinwheel_proto::project_service_client::ProjectServiceClient;
use pinwheel_proto::session_service_client::SessionServiceClient;
use pinwheel_proto::shader_service_client::ShaderServiceClient;
use pinwheel_proto::{DownloadRequest, StoredFile, UploadRequest};
use tonic_health::pb::{HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient};

pub use crate::channel::Channel;

pub type Projects = ProjectServiceClient<Channel>;
pub type Assets = AssetServiceClient<Channel>;
pub type Shaders = ShaderServiceClient<Channel>;
pub type Sessions = SessionServiceClient<Channel>;

/// Takes `host:port`.
pub fn channel(address: &str) -> Result<Channel> {
    Channel::new(address)
}

pub fn projects(channel: Channel) -> Projects {
    Projects::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES)
}

pub fn assets(channel: Channel) -> Assets {
    Assets::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES)
}

pub fn shaders(channel: Channel) -> Shaders {
    Shaders::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES)
}

pub fn sessions(channel: Channel) -> Sessions {
    Sessions::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES)
}

#[derive(Debug, PartialEq)]
pub enum Health {
    Serving,
    /// The process answers, but cannot work for this reason.
    Ailing(String),
    Away,
}

pub async fn health(channel: Channel) -> Health {
    let mut client = HealthClient::new(channel);
    match tokio::time::timeout(CONNECT_TIMEOUT, client.check(HealthCheckRequest::default())).await {
        Ok(Ok(response)) if response.get_ref().status() == ServingStatus::Serving => Health::Serving,
        Ok(Ok(response)) => response.metadata().get(AILMENT_HEADER).map_or(Health::Away, |ailment| {
            Health::Ailing(percent_encoding::percent_decode(ailment.as_bytes()).decode_utf8_lossy().into_owned())
        }),
        _ => Health::Away,
    }
}

pub async fn is_serving(channel: Channel) -> bool {
    health(channel).await == Health::Serving
}

impl Service {
    /// The answer to a call on this service, or the error behind its failure.
    pub fn answer<T>(self, outcome: Result<tonic::Response<T>, tonic::Status>) -> Result<T> {
        outcome.map(tonic::Response::into_inner).map_err(|status| self.error(status))
    }
}

pub async fn upload(assets: &mut Assets, kind: FileKind, name: &str, bytes: &[u8]) -> Result<StoredFile> {
    let header = UploadRequest { kind: kind.as_str().to_owned(), name: name.to_owned(), data: Vec::new() };
    let chunks = bytes.chunks(CHUNK_BYTES).map(|data| UploadRequest { data: data.to_vec(), ..Default::default() });
    let messages: Vec<_> = [header].into_iter().chain(chunks).collect();
    Service::Assets.answer(assets.upload(futures_util::stream::iter(messages)).await)
}

/// The original bytes of a stored file.
pub async fn download(assets: &mut Assets, kind: FileKind, file: &str) -> Result<Vec<u8>> {
    fetch(assets, DownloadRequest { kind: kind.as_str().to_owned(), file: file.to_owned(), normalised: false }).await
}

/// The copy that games use.
pub async fn download_normalised(assets: &mut Assets, kind: FileKind, file: &str) -> Result<Vec<u8>> {
    fetch(assets, DownloadRequest { kind: kind.as_str().to_owned(), file: file.to_owned(), normalised: true }).await
}

async fn fetch(assets: &mut Assets, request: DownloadRequest) -> Result<Vec<u8>> {
    let chunks = Service::Assets.answer(assets.download(request).await)?;
    chunks.map_ok(|chunk| chunk.data).try_concat().await.map_err(|status| Service::Assets.error(status))
}
