//! Who is at a game: the host, numbered players, and watchers.

use pinwheel_kit::access::is_same_secret;
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{Seat, seat::Role};
use std::collections::BTreeMap;

pub const MAX_STREAMS: usize = 64;
const MAX_KEY_BYTES: usize = 128;

/// One entry a stream. Someone who comes back may have two, until the old connection is found dead.
#[derive(Default)]
pub struct Seats {
    tickets: Vec<Ticket>,
    /// By player. Each guest counts their own inputs.
    pub acknowledged: BTreeMap<u32, u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ticket {
    key: String,
    /// `None` for a watcher.
    pub player: Option<u32>,
}

impl Seats {
    pub fn take(&mut self, seat: &Seat, host_key: &str) -> Result<Ticket> {
        let is_free = |player: &u32| self.tickets.iter().all(|ticket| ticket.player != Some(*player));
        let player = match seat.role() {
            Role::Host if !host_key.is_empty() && is_same_secret(&seat.key, host_key) => Some(0),
            Role::Host => return Err(Error::new(Code::Forbidden, "Only who started this game can be its host.")),
            _ if self.tickets.len() >= MAX_STREAMS || seat.key.len() > MAX_KEY_BYTES => {
                let message = format!("A game has room for {MAX_STREAMS} people, with keys of {MAX_KEY_BYTES} bytes.");
                return Err(Error::new(Code::Limit, message));
            }
            Role::Watcher => None,
            Role::Player => {
                let own = self.tickets.iter().filter(|ticket| !ticket.key.is_empty() && ticket.key == seat.key);
                let former =
                    Some(seat.player).filter(|player| (1..MAX_STREAMS as u32).contains(player) && is_free(player));
                own.filter_map(|ticket| ticket.player)
                    .find(|player| *player > 0)
                    .or(former)
                    .or_else(|| (1..).find(is_free))
            }
        };
        let ticket = Ticket { key: seat.key.clone(), player };
        self.acknowledged.extend(player.filter(|player| *player > 0).map(|player| (player, 0)));
        self.tickets.push(ticket.clone());
        Ok(ticket)
    }

    /// Answers the player who is now gone altogether.
    pub fn leave(&mut self, ticket: &Ticket) -> Option<u32> {
        self.tickets.remove(self.tickets.iter().position(|other| other == ticket)?);
        ticket.player.filter(|_| !self.tickets.contains(ticket)).inspect(|player| _ = self.acknowledged.remove(player))
    }

    pub fn guests(&self) -> u32 {
        self.tickets.iter().filter(|ticket| ticket.player != Some(0)).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(seats: &mut Seats, role: Role, key: &str, player: u32) -> Result<Ticket> {
        seats.take(&Seat { role: role.into(), key: key.into(), player }, "secret")
    }

    #[test]
    fn players_get_the_lowest_free_number_or_the_one_they_had() {
        let seats = &mut Seats::default();
        let comers = [("ann", 0), ("bo", 3), ("cy", 3), ("ann", 0), ("", 0), ("", 999)];
        let tickets = comers.map(|(key, player)| take(seats, Role::Player, key, player).unwrap());
        assert_eq!(tickets.each_ref().map(|ticket| ticket.player.unwrap()), [1, 3, 2, 1, 4, 5]);
        assert_eq!([0, 3, 3].map(|index| seats.leave(&tickets[index])), [None, Some(1), None]);
        assert_eq!(take(seats, Role::Player, "di", 0).unwrap().player, Some(1));
    }

    #[test]
    fn the_host_needs_the_key_and_finds_room_in_a_full_game() {
        let seats = &mut Seats::default();
        (0..MAX_STREAMS).for_each(|_| assert_eq!(take(seats, Role::Watcher, "", 0).unwrap().player, None));
        assert_eq!(take(seats, Role::Player, "late", 0).unwrap_err().code, Code::Limit);
        assert_eq!(take(seats, Role::Host, "guess", 0).unwrap_err().code, Code::Forbidden);
        assert!(seats.take(&Seat { role: Role::Host.into(), ..Default::default() }, "").is_err());
        assert_eq!(
            (take(seats, Role::Host, "secret", 0).unwrap().player, seats.guests()),
            (Some(0), MAX_STREAMS as u32)
        );
    }
}
