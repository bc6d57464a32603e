//! Serving one gRPC service with health checks, reflection and a clean shutdown.

use crate::{Shutdown, door::Door};
use pinwheel_model::{Code, Error, Result};
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;
use tokio::sync::watch;
use tonic::service::Routes;
use tonic::transport::{Server, server::TcpIncoming};
use tonic_health::{ServingStatus, server::HealthReporter};

const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
/// How long calls in progress may take after shutdown begins. Health watchers never finish by themselves.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(3);

pub fn listen(address: SocketAddr) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    listener.map_err(|error| match error.kind() {
        std::io::ErrorKind::AddrInUse => {
            Error::new(Code::ListenFailed, format!("Another program listens on {address}."))
        }
        _ => Error::new(Code::ListenFailed, format!("Cannot listen on {address}: {error}.")),
    })
}

/// Serves `routes` until `shutdown`. The service called `full_name` is healthy while `probe` reaches its store.
pub async fn serve<Probe: Future<Output = Result<()>>>(
    listener: TcpListener,
    full_name: &str,
    routes: Routes,
    probe: impl Fn() -> Probe,
    shutdown: Shutdown,
) -> Result<()> {
    let (reporter, health) = tonic_health::server::health_reporter();
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(pinwheel_proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
            .with_service_name(full_name)
            .with_service_name("grpc.health.v1.Health")
    };
    let routes = routes
        .add_service(health)
        .add_service(reflection().build_v1().map_err(internal)?)
        .add_service(reflection().build_v1alpha().map_err(internal)?);

    let (ailment, ailments) = watch::channel(None);
    let report = || async {
        let outcome = tokio::time::timeout(PROBE_TIMEOUT, probe()).await;
        let cause = outcome.map_or(Some("Its store does not answer in time.".into()), |it| Some(it.err()?.message));
        let status = if cause.is_none() { ServingStatus::Serving } else { ServingStatus::NotServing };
        ailment.send_replace(cause);
        set_status(&reporter, full_name, status).await;
    };
    report().await;
    let keep_reporting = async {
        while shutdown.run_until_cancelled(tokio::time::sleep(PROBE_INTERVAL)).await.is_some() {
            report().await;
        }
        set_status(&reporter, full_name, ServingStatus::NotServing).await;
        tokio::time::sleep(SHUTDOWN_GRACE).await;
    };

    let listener = tokio::net::TcpListener::from_std(listener).map_err(internal)?;
    let server = Server::builder()
        .http2_keepalive_interval(Some(Duration::from_secs(30)))
        // For `GET /metrics`.
        .accept_http1(true)
        .layer(tower::layer::layer_fn(move |inner| Door { inner, ailment: ailments.clone() }))
        .add_routes(routes)
        .serve_with_incoming_shutdown(TcpIncoming::from(listener).with_nodelay(Some(true)), shutdown.cancelled());
    tokio::select! {
        outcome = server => outcome.map_err(internal),
        () = keep_reporting => Ok(()),
    }
}

async fn set_status(reporter: &HealthReporter, full_name: &str, status: ServingStatus) {
    for name in ["", full_name] {
        reporter.set_service_status(name, status).await;
    }
}

fn internal(error: impl std::fmt::Display) -> Error {
    Error::new(Code::Internal, format!("The gRPC server failed: {error}."))
}
