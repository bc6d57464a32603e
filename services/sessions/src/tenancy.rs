//! This process's right to run the sessions that it holds. It lapses here before any other replica may take them.

use crate::ledger::{Holder, LEASE_TIME, Ledger};
use pinwheel_model::{Code, Error, Result};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

/// For a tick that begins at the last moment.
const MARGIN: Duration = Duration::from_millis(500);

pub struct Tenancy {
    pub name: String,
    pub ledger: Ledger,
    capacity: usize,
    listens_on: SocketAddr,
    redis_url: Option<String>,
    address: OnceLock<String>,
    standing: Mutex<Standing>,
}

#[derive(Default)]
struct Standing {
    /// Goes up whenever the store may have forgotten something, or given it away.
    term: u64,
    valid_until: Option<Instant>,
    has_failed: bool,
    /// After an outage, the others get time to renew before they are taken for dead.
    trusting_until: Option<Instant>,
}

impl Standing {
    fn term_at(&self, now: Instant) -> Option<u64> {
        self.valid_until.filter(|until| now < *until).map(|_| self.term)
    }

    fn renew(&mut self, asked_at: Instant, now: Instant, was_alive: bool) {
        if std::mem::take(&mut self.has_failed) || !was_alive || self.term_at(now).is_none() {
            self.trusting_until = self.valid_until.map(|_| now + LEASE_TIME);
            self.term += 1;
        }
        self.valid_until = Some(asked_at + LEASE_TIME - MARGIN);
    }
}

impl Tenancy {
    pub fn new(name: String, config: &crate::Config, listens_on: SocketAddr, capacity: usize) -> Result<Self> {
        Ok(Self {
            name,
            ledger: Ledger::open(&config.store)?,
            capacity,
            listens_on,
            redis_url: config.store.redis_url.clone(),
            address: config.advertise.clone().map(OnceLock::from).unwrap_or_default(),
            standing: Mutex::default(),
        })
    }

    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().expect("nothing panics under it")
    }

    /// Where the other replicas reach this one. Empty until the first renewal.
    pub fn address(&self) -> &str {
        self.address.get().map_or("", String::as_str)
    }

    /// An error while the right has lapsed.
    pub fn term(&self) -> Result<u64> {
        let lapsed = || Error::new(Code::ServiceUnavailable, "The Redis server is not answering, so games are paused.");
        if self.ledger.has_expiring_leases() {
            self.standing().term_at(Instant::now()).ok_or_else(lapsed)
        } else {
            Ok(0)
        }
    }

    /// Whether a process that the store does not list is really dead.
    pub fn is_sure_of_deaths(&self) -> bool {
        !self.ledger.has_expiring_leases() || self.standing().trusting_until.is_none_or(|until| Instant::now() > until)
    }

    pub async fn renew(&self) -> Result<()> {
        if self.address.get().is_none() {
            let found =
                self.find_address().await.map_err(|error| pinwheel_kit::store_unavailable("Redis server", error))?;
            self.address.set(found.to_string()).ok();
        }
        let (holder, asked_at) = (Holder { address: self.address().into(), capacity: self.capacity }, Instant::now());
        let was_alive =
            self.ledger.announce(&self.name, &holder).await.inspect_err(|_| self.standing().has_failed = true)?;
        self.standing().renew(asked_at, Instant::now(), was_alive);
        Ok(())
    }

    /// Of a process that listens on every interface, the one that leads to Redis.
    async fn find_address(&self) -> std::io::Result<SocketAddr> {
        if !self.listens_on.ip().is_unspecified() {
            return Ok(self.listens_on);
        }
        let client = self.redis_url.as_deref().and_then(|url| redis::Client::open(url).ok());
        let Some(redis::ConnectionAddr::Tcp(host, port)) = client.map(|it| it.get_connection_info().addr().clone())
        else {
            return Ok((Ipv4Addr::LOCALHOST, self.listens_on.port()).into());
        };
        let fits = |redis: &SocketAddr| redis.is_ipv4() || self.listens_on.is_ipv6();
        let redis = tokio::net::lookup_host((host, port)).await?.find(fits).ok_or(std::io::ErrorKind::NotFound)?;
        let any: SocketAddr =
            if redis.is_ipv4() { (Ipv4Addr::UNSPECIFIED, 0).into() } else { (Ipv6Addr::UNSPECIFIED, 0).into() };
        // Connecting a UDP socket only picks a route; it sends nothing.
        let socket = std::net::UdpSocket::bind(any)?;
        socket.connect(redis)?;
        Ok((socket.local_addr()?.ip(), self.listens_on.port()).into())
    }
}

#[test]
fn the_right_lapses_before_the_lease_and_any_gap_begins_a_new_term() {
    let (start, mut standing) = (Instant::now(), Standing::default());
    let at = |ms| start + Duration::from_millis(ms);
    assert_eq!(standing.term_at(start), None);
    standing.renew(at(0), at(10), false);
    standing.renew(at(500), at(2000), true);
    assert_eq!((standing.term_at(at(2900)), standing.trusting_until), (Some(1), None));
    assert_eq!(standing.term_at(at(500) + LEASE_TIME - Duration::from_millis(400)), None);

    standing.renew(at(2950), at(3100), true);
    assert_eq!((standing.term_at(at(3100)), standing.trusting_until), (Some(2), Some(at(3100) + LEASE_TIME)));
    standing.renew(at(3500), at(3510), false);
    assert_eq!(standing.term_at(at(3600)), Some(3));
}
