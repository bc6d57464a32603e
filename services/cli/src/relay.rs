//! `pinwheel service relay`: Compose can publish a port for only one container, so this one stands in for all replicas.

use crate::process::failed;
use futures_util::future::try_join_all;
use pinwheel_kit::{Service, Shutdown, server};
use pinwheel_model::Result;
use std::net::IpAddr;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream, lookup_host};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

/// Any more wait to be accepted.
static CONNECTIONS: Semaphore = Semaphore::const_new(10_000);

/// Each port goes to the same port of the host that has the service's name.
#[derive(clap::Args)]
pub struct Config {
    /// The address at which the ports are really reached, if a container runtime publishes them
    #[arg(long, value_name = "IP")]
    pub published_on: Option<IpAddr>,
}

pub async fn serve(listener: std::net::TcpListener, shutdown: Shutdown) -> Result<()> {
    let address = listener.local_addr().map_err(failed)?.ip();
    let mut routes = vec![pass_on(listener, "gateway")];
    for service in Service::ALL {
        routes.push(pass_on(server::listen((address, service.default_port()).into())?, service.name()));
    }
    shutdown.run_until_cancelled(try_join_all(routes)).await.transpose().map(drop)
}

async fn pass_on(listener: std::net::TcpListener, host: &'static str) -> Result<()> {
    let (port, listener) =
        (listener.local_addr().map_err(failed)?.port(), TcpListener::from_std(listener).map_err(failed)?);
    for turn in 0.. {
        let permit = CONNECTIONS.acquire().await;
        let Ok((mut client, _)) = listener.accept().await else {
            sleep(ACCEPT_RETRY).await;
            continue;
        };
        tokio::spawn(async move {
            let (_permit, mut replica) = (permit, connect(host, port, turn).await?);
            client.set_nodelay(true).and(replica.set_nodelay(true)).ok()?;
            tokio::io::copy_bidirectional(&mut client, &mut replica).await.ok()
        });
    }
    Ok(())
}

async fn connect(host: &str, port: u16, turn: usize) -> Option<TcpStream> {
    let mut replicas = Vec::from_iter(timeout(CONNECT_TIMEOUT, lookup_host((host, port))).await.ok()?.ok()?);
    replicas.sort();
    let first = turn.checked_rem(replicas.len())?;
    replicas.rotate_left(first);
    for replica in replicas {
        if let Ok(Ok(stream)) = timeout(CONNECT_TIMEOUT, TcpStream::connect(replica)).await {
            return Some(stream);
        }
    }
    None
}
