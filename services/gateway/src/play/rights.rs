//! What a socket may send and see, by how it came in and where it sits.

use crate::api::guests::{Door, Pass};
use pinwheel_model::{Code, Error, Result};
use pinwheel_proto::{Frame, PlayJoin, play_request::Kind, seat::Role};

#[derive(Clone, Copy)]
pub struct Rights {
    pub role: Role,
    /// It came in without a link, and so has the token if there is one.
    pub is_author: bool,
}

pub fn forbidden() -> Error {
    Error::new(Code::Forbidden, "This link only lets you play.")
}

/// The session itself checks a host's key.
pub fn check_join(pass: Option<&Pass>, join: &PlayJoin) -> Result<Role> {
    let role = join.seat.as_ref().map(|seat| seat.role()).unwrap_or_default();
    let is_allowed = pass.is_none_or(|pass| match pass.door {
        Door::Share => role == Role::Host,
        Door::Join => role != Role::Host && join.session == pass.secret,
    });
    is_allowed.then_some(role).ok_or_else(forbidden)
}

impl Rights {
    pub fn allow(self, request: &Kind) -> bool {
        match request {
            Kind::Input(_) => self.role != Role::Watcher,
            Kind::Hold(_) | Kind::Stop(_) => self.role == Role::Host,
            _ => self.role == Role::Host && self.is_author,
        }
    }

    pub fn censor(self, frame: &mut Frame) {
        if self.role != Role::Host {
            frame.saved_json = None;
        }
        if self.role != Role::Host || !self.is_author {
            (frame.inspection, frame.breakpoint_json, frame.console) = Default::default();
        }
    }
}
