//! Which replica gets a session, and whether one that crashed may run again.

use crate::ledger::{Holder, Lease};
use std::collections::BTreeMap;

/// By the address of each replica.
pub struct Loads(BTreeMap<String, Load>);

#[derive(Default)]
struct Load {
    sessions: usize,
    capacity: usize,
}

impl Loads {
    pub fn new(holders: &BTreeMap<String, Holder>, leases: &BTreeMap<String, Lease>) -> Self {
        let mut loads = Self(BTreeMap::new());
        for Holder { address, capacity } in holders.values().filter(|holder| holder.capacity > 0) {
            loads.0.insert(address.clone(), Load { sessions: 0, capacity: *capacity });
        }
        leases.values().filter_map(|lease| holders.get(&lease.holder)).for_each(|holder| loads.add(&holder.address, 1));
        loads
    }

    pub fn add(&mut self, address: &str, sessions: usize) {
        self.0.get_mut(address).into_iter().for_each(|load| load.sessions += sessions);
    }

    /// Counts one more session for the replica that has fewest, and answers its address. `favourite` wins a tie.
    pub fn place(&mut self, favourite: &str) -> Option<String> {
        let with_room = self.0.iter_mut().filter(|(_, load)| load.sessions < load.capacity);
        let (address, load) = with_room.min_by_key(|(address, load)| (load.sessions, *address != favourite))?;
        load.sessions += 1;
        Some(address.clone())
    }
}

/// The sessions without a living holder that fall to the replica at `address`. Every replica works out the same shares.
pub fn inheritance(holders: &BTreeMap<String, Holder>, leases: &BTreeMap<String, Lease>, address: &str) -> Vec<String> {
    let mut loads = Loads::new(holders, leases);
    let orphans = leases.iter().filter(|(_, lease)| !holders.contains_key(&lease.holder));
    orphans.filter(|_| loads.place("").as_deref() == Some(address)).map(|(id, _)| id.clone()).collect()
}

#[derive(Debug, PartialEq)]
pub enum Housing {
    Thread,
    Worker,
    Nowhere,
}

/// `crashes` counts the deaths of its process since the session last got ahead. Those that shared the process with the
/// culprit die as often, so a session is only given up once it has crashed a process of its own.
pub fn housing(has_scripts: bool, crashes: u8) -> Housing {
    match (has_scripts, crashes) {
        (false, 0..2) => Housing::Thread,
        (true, 0..2) | (false, 2) => Housing::Worker,
        _ => Housing::Nowhere,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a session held by the process of that name. `w` is a worker of `a`, and `c` has room for one.
    fn cluster(sessions: &str) -> (BTreeMap<String, Holder>, BTreeMap<String, Lease>) {
        let holders = [("a", "A", 9), ("w", "A", 0), ("b", "B", 9), ("c", "C", 1)];
        let holders =
            holders.map(|(name, address, capacity)| (name.into(), Holder { address: address.into(), capacity }));
        let lease = |(id, name): (usize, char)| (id.to_string(), Lease::default().passed_to(&name.to_string()));
        (holders.into(), sessions.chars().enumerate().map(lease).collect())
    }

    #[test]
    fn new_sessions_go_to_the_least_loaded_replica_that_has_room() {
        let (holders, leases) = cluster("aww");
        let mut loads = Loads::new(&holders, &leases);
        assert_eq!((0..6).filter_map(|_| loads.place("C")).collect::<String>(), "CBBBAB");
    }

    #[test]
    fn the_sessions_of_the_dead_are_shared_out_once_each() {
        let (holders, leases) = cluster("acxxxx");
        assert_eq!(["A", "B", "C"].map(|address| inheritance(&holders, &leases, address).concat()), ["35", "24", ""]);
    }

    #[test]
    fn a_session_that_keeps_crashing_is_isolated_and_then_ended() {
        use Housing::*;
        assert_eq!([0, 1, 2, 3].map(|crashes| housing(false, crashes)), [Thread, Thread, Worker, Nowhere]);
        assert_eq!([0, 1, 2].map(|crashes| housing(true, crashes)), [Worker, Worker, Nowhere]);
    }
}
