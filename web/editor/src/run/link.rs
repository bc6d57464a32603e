//! The connection to a session, and picking a run up again after it broke.

use crate::console::{Notice, sentence};
use crate::{Editor, Effect};
use pinwheel_model::{Code, Error, ErrorClass};
use pinwheel_proto::{Frame, PlayJoin, RunEdit, Seat, run_edit, seat::Role};

/// The browser waits half a second before each, and a session waits two minutes.
const MAX_ATTEMPTS: u32 = 240;
const RECONNECTING: &str = "Reconnecting to the game…";

pub struct Link {
    pub seat: Seat,
    pub guests: u32,
    /// Since the connection broke; 0 while it holds.
    attempts: u32,
    /// Edits that the session may not have.
    unconfirmed: Vec<RunEdit>,
    /// A new connection repeats the console.
    pub(super) last_line: u64,
}

impl Link {
    pub(super) fn new(role: Role, key: String) -> Self {
        let seat = Seat { role: role.into(), key, player: 0 };
        Self { seat, guests: 0, attempts: 0, unconfirmed: Vec::new(), last_line: 0 }
    }

    pub fn is_broken(&self) -> bool {
        self.attempts > 0
    }

    pub fn is_host(&self) -> bool {
        self.seat.role() == Role::Host
    }

    pub(super) fn remember(&mut self, edit: &RunEdit) {
        if !matches!(edit.kind, Some(run_edit::Kind::PreviewJson(_))) {
            self.unconfirmed.push(edit.clone());
        }
    }

    pub(super) fn follow(&mut self, frame: &Frame) {
        (self.guests, self.seat.player) = (frame.guests, frame.player.unwrap_or_default());
        self.unconfirmed.retain(|edit| edit.sequence > frame.acknowledged);
    }
}

impl Editor {
    pub fn receive_error(&mut self, error: &Error) {
        let Some(run) = &self.run else { return };
        match (run.session.is_some(), error.code.class() == ErrorClass::Unavailable) {
            // The socket closes next.
            (true, true) => self.console.notice = Some(Notice::plain(format!("{RECONNECTING} {}", sentence(error)))),
            (true, false) if !run.link.is_broken() => self.console.report(error),
            _ => self.fail(error),
        }
    }

    /// The socket closed while the game was running.
    pub fn connection_lost(&mut self) {
        let Some(run) = &mut self.run else { return };
        run.link.attempts += 1;
        match run.session.clone().filter(|_| run.link.attempts <= MAX_ATTEMPTS) {
            Some(session) => {
                self.effects.push(Effect::Join(PlayJoin { session, seat: Some(run.link.seat.clone()) }));
                let told = self.console.notice.take().filter(|notice| notice.text.starts_with(RECONNECTING));
                self.console.notice = told.or(Some(Notice::plain(RECONNECTING)));
            }
            None => self.fail(&Error::new(Code::ServiceUnavailable, "The connection to the game was lost.")),
        }
    }

    /// After the first frame on a new connection: tells the session all that it has missed.
    pub(super) fn pick_run_up(&mut self, is_held_there: bool) {
        let Some(run) = &mut self.run else { return };
        (run.link.attempts, run.sent) = (0, run.acknowledged);
        let (edits, keys) = (std::mem::take(&mut run.link.unconfirmed), std::mem::take(&mut run.keys));
        if run.is_held != is_held_there {
            let request = pinwheel_proto::play_request::Kind::Hold(run.is_held);
            self.send(request);
        }
        edits.into_iter().filter_map(|edit| edit.kind).for_each(|edit| self.send_edit(edit));
        keys.into_iter().for_each(|(key, value)| _ = self.press(key, value));
        self.console.notice.take_if(|notice| notice.text.starts_with(RECONNECTING));
    }
}
