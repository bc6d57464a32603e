//! The example games. They are ordinary projects, made with the edits that the editor makes.

mod animations;
mod art;
mod bench;
mod builder;
mod first_game;
mod parts;
mod shorthand;
mod sounds;

pub use bench::{BIN, BOX_SIZE, MOVER_COUNT, PILE_COUNT, box_position, movers, pile};
pub use builder::{Builder, GraphBuilder};

use pinwheel_model::{FileKind, Project};

pub const NAMES: &[&str] = &["first-game", "bench-movers", "bench-pile"];

pub struct Example {
    pub project: Project,
    /// The kind, the stored name and the bytes of each file that the project names.
    pub files: Vec<(FileKind, String, Vec<u8>)>,
}

pub fn find(name: &str) -> Option<Example> {
    match name {
        "first-game" => Some(first_game::build()),
        "bench-movers" => Some(movers(MOVER_COUNT, false).finish()),
        "bench-pile" => Some(pile(PILE_COUNT, false).finish()),
        _ => None,
    }
}

/// A game or a template on the start page.
pub struct Entry {
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub build: fn() -> Example,
}

pub const GAMES: &[Entry] =
    &[Entry { id: "first-game", name: "First game", about: "A hero who falls and walks.", build: first_game::build }];
pub const TEMPLATES: &[Entry] =
    &[Entry { id: "platformer", name: "Platformer", about: "A hero who falls and walks.", build: first_game::build }];
