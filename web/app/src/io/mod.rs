//! Everything that leaves the page: HTTP, the play socket, files and the browser's storage.

pub mod api;
pub mod drafts;
pub mod gamepad;
pub mod health;
pub mod login;
pub mod play;
pub mod resources;
pub mod savegame;
pub mod saving;
pub mod speakers;
pub mod transfer;
pub mod web_audio;

pub struct Io {
    pub socket: play::Socket,
    pub speakers: speakers::Speakers,
    saver: saving::Saver,
    resources: std::cell::RefCell<resources::Resources>,
}

impl Io {
    pub fn new(drafts: drafts::Drafts) -> Self {
        Self {
            socket: Default::default(),
            speakers: Default::default(),
            saver: saving::Saver::new(drafts),
            resources: Default::default(),
        }
    }
}
