//! What a service keeps its data in, and how to start the service on it.

use pinwheel_e2e::{Process, docker, free_ports, wait_for, wait_until};
use pinwheel_kit::client::is_serving;
use testcontainers::core::{ExecCommand, IntoContainerPort};
use testcontainers::{ContainerAsync, ContainerRequest, GenericImage, ImageExt, runners::AsyncRunner};

pub struct Store {
    flags: [String; 2],
    container: Option<ContainerAsync<GenericImage>>,
    _folder: Option<tempfile::TempDir>,
}

impl Store {
    pub fn folder() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // Characters that a database URL must escape.
        let path = folder.path().join("my data?#%41");
        Self { flags: ["--data".into(), path.to_str().unwrap().into()], container: None, _folder: Some(folder) }
    }

    pub async fn postgres() -> Option<Self> {
        let image = GenericImage::new("postgres", "15-bookworm").with_env_var("POSTGRES_PASSWORD", "test");
        let is_up = ["pg_isready", "--host", "127.0.0.1"];
        Self::container(image, 5432, &is_up, "--database-url", "postgres://postgres:test@").await
    }

    pub async fn redis() -> Option<Self> {
        let image = GenericImage::new("redis", "7.0-bookworm").into();
        Self::container(image, 6379, &["redis-cli", "ping"], "--redis-url", "redis://").await
    }

    async fn container(
        image: ContainerRequest<GenericImage>,
        port: u16,
        is_up: &[&str],
        flag: &str,
        url_start: &str,
    ) -> Option<Self> {
        docker::available_or_skip().then_some(())?;
        // A port of Docker's choosing would change when the container restarts.
        let [host_port] = free_ports();
        let container = image.with_mapped_port(host_port, port.tcp()).start().await.unwrap();
        wait_until("the store is up", async || {
            let check = container.exec(ExecCommand::new(is_up.iter().copied())).await.unwrap();
            wait_for("the check ends", async || check.exit_code().await.unwrap()).await == 0
        })
        .await;
        let flags = [flag.into(), format!("{url_start}127.0.0.1:{host_port}")];
        Some(Self { flags, container: Some(container), _folder: None })
    }

    pub fn url(&self) -> &str {
        &self.flags[1]
    }

    pub async fn start(&self, service: &str, more_flags: &[&str]) -> Process {
        Process::service(service, &[&[self.flags[0].as_str(), &self.flags[1]], more_flags].concat()).await
    }

    /// Stops the store, runs `meanwhile` and starts it again. The health of `service` must follow.
    pub async fn outage(&self, service: &Process, meanwhile: impl Future<Output = ()>) {
        let container = self.container.as_ref().unwrap();
        container.stop().await.unwrap();
        wait_until("the service reports ill health", async || !is_serving(service.channel()).await).await;
        meanwhile.await;
        container.start().await.unwrap();
        wait_until("the service recovers", async || is_serving(service.channel()).await).await;
    }

    /// With SIGKILL.
    pub async fn kill(&self) {
        let killing = tokio::process::Command::new("docker").args(["kill", self.container_id()]).output();
        assert!(killing.await.unwrap().status.success());
    }

    pub async fn revive(&self) {
        self.container.as_ref().unwrap().start().await.unwrap();
    }

    pub fn run_sql(&self, file: &std::path::Path) {
        let psql =
            ["exec", "--interactive", self.container_id(), "psql", "--username=postgres", "--set=ON_ERROR_STOP=1"];
        pinwheel_e2e::output_of(
            std::process::Command::new("docker").args(psql).stdin(std::fs::File::open(file).unwrap()),
        );
    }

    fn container_id(&self) -> &str {
        self.container.as_ref().unwrap().id()
    }

    pub async fn redis_keys(&self) -> Vec<String> {
        self.ask_redis(&["KEYS", "*"]).await
    }

    pub async fn ask_redis<T: redis::FromRedisValue>(&self, words: &[&str]) -> T {
        let mut connection = redis::Client::open(self.url()).unwrap().get_multiplexed_async_connection().await.unwrap();
        redis::cmd(words[0]).arg(&words[1..]).query_async(&mut connection).await.unwrap()
    }
}
