//! The way to a service: it spreads calls over the replicas, and gives each the token, the request id and a deadline.

use crate::access::{self, Token};
use crate::request_id;
use futures_util::future::{BoxFuture, poll_fn};
use http::{HeaderValue, Request, Response, header::AUTHORIZATION};
use pinwheel_model::{Code, Error, Result};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};
use tokio::{sync::Mutex, time::timeout};
use tonic::body::Body;
use tonic::transport::{Channel as Connection, Endpoint};

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// A frozen peer is found by unanswered pings long before a deadline passes.
const PING_INTERVAL: Duration = Duration::from_secs(2);
const PING_TIMEOUT: Duration = Duration::from_secs(6);
const LOOKUP_INTERVAL: Duration = Duration::from_secs(1);

type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone)]
pub struct Channel {
    target: Target,
    authorization: Option<HeaderValue>,
}

#[derive(Clone)]
enum Target {
    Address(Connection),
    Name(Arc<Replicas>),
}

/// All that a host name stands for.
struct Replicas {
    name: String,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    connections: BTreeMap<SocketAddr, Connection>,
    looked_up: Option<Instant>,
    turn: usize,
}

fn endpoint(address: SocketAddr) -> Endpoint {
    Endpoint::from_shared(format!("http://{address}"))
        .expect("an address makes a URL")
        .connect_timeout(CONNECT_TIMEOUT)
        .http2_keep_alive_interval(PING_INTERVAL)
        .keep_alive_timeout(PING_TIMEOUT)
}

/// In gRPC's form. It bounds the wait for an answer to begin, so a stream may go on for good.
fn deadline(path: &str) -> &'static str {
    match path.strip_prefix("/pinwheel.v1.SessionService/") {
        Some("Step" | "Advance" | "Seek" | "Restore") => "1H",
        _ => "60S",
    }
}

impl Channel {
    /// Takes `host:port`, and connects on first use.
    pub fn new(address: &str) -> Result<Self> {
        let name = address.trim_start_matches("http://").trim_end_matches('/');
        let target = match (name.parse(), name.parse::<http::uri::Authority>().map(|it| it.port_u16())) {
            (Ok(address), _) => Target::Address(endpoint(address).connect_lazy()),
            (_, Ok(port)) => {
                let name = if port.is_some() { name.into() } else { format!("{name}:80") };
                Target::Name(Arc::new(Replicas { name, pool: Mutex::default() }))
            }
            _ => return Err(Error::new(Code::ParamsInvalid, format!("{address:?} is not of the form host:port."))),
        };
        Ok(Self { target, authorization: None }.with_token(access::token()))
    }

    pub fn with_token(self, token: Option<&Token>) -> Self {
        Self { authorization: token.and_then(Token::header), ..self }
    }
}

impl Replicas {
    async fn pick(self: &Arc<Self>) -> Option<(SocketAddr, Connection)> {
        let is_due = |pool: &mut Pool| {
            pool.looked_up.take_if(|at| at.elapsed() > LOOKUP_INTERVAL);
            pool.looked_up.is_none() && pool.looked_up.replace(Instant::now()).is_none()
        };
        let mut pool = self.pool.lock().await;
        if pool.connections.is_empty() {
            drop(pool);
            self.look_up().await;
            pool = self.pool.lock().await;
        } else if is_due(&mut pool) {
            let replicas = self.clone();
            tokio::spawn(async move { replicas.look_up().await });
        }
        pool.turn = pool.turn.wrapping_add(1);
        let (address, connection) = pool.connections.iter().nth(pool.turn.checked_rem(pool.connections.len())?)?;
        Some((*address, connection.clone()))
    }

    /// Only an address that has taken a connection gets calls. A lookup that fails leaves the known ones.
    async fn look_up(&self) {
        let Ok(Ok(found)) = timeout(CONNECT_TIMEOUT, tokio::net::lookup_host(&self.name)).await else { return };
        let mut found = Vec::from_iter(found);
        let mut pool = self.pool.lock().await;
        pool.connections.retain(|address, _| found.contains(address));
        found.retain(|address| !pool.connections.contains_key(address));
        drop(pool);
        let connect = |address: SocketAddr| async move {
            if let Ok(connection) = endpoint(address).connect().await {
                self.pool.lock().await.connections.insert(address, connection);
            }
        };
        futures_util::future::join_all(found.into_iter().map(connect)).await;
    }
}

async fn send(mut connection: Connection, request: Request<Body>) -> Result<Response<Body>, Failure> {
    use tower::Service;
    poll_fn(|context| connection.poll_ready(context)).await?;
    Ok(connection.call(request).await?)
}

impl tower::Service<Request<Body>> for Channel {
    type Response = Response<Body>;
    type Error = Failure;
    type Future = BoxFuture<'static, Result<Response<Body>, Failure>>;

    fn poll_ready(&mut self, _: &mut Context) -> Poll<Result<(), Failure>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        let deadline = HeaderValue::from_static(deadline(request.uri().path()));
        let headers = request.headers_mut();
        headers.entry("grpc-timeout").or_insert(deadline);
        headers.extend(self.authorization.clone().map(|value| (AUTHORIZATION, value)));
        if let Some(id) = request_id::current().and_then(|id| id.parse().ok()) {
            headers.insert(request_id::HEADER, id);
        }
        match self.target.clone() {
            Target::Address(connection) => Box::pin(send(connection, request)),
            Target::Name(replicas) => Box::pin(async move {
                let (address, connection) = replicas.pick().await.ok_or("no replica takes connections")?;
                let outcome = send(connection, request).await;
                if outcome.is_err() {
                    replicas.pool.lock().await.connections.remove(&address);
                }
                outcome
            }),
        }
    }
}
