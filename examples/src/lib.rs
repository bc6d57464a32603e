//! The example games. They are ordinary projects, made with the edits that the editor makes.

mod animations;
mod arena;
mod bench;
mod boulders;
mod breakout;
mod builder;
mod canvas;
mod first_game;
mod font;
mod media;
mod monkey;
mod parts;
mod platformer;
mod rule_notation;
mod screens;
mod scripts;
mod shorthand;
mod sounds;
mod synth;
mod templates;
mod tetris;

pub use bench::{
    ACTOR_COUNT, BIN, BOX_SIZE, LANE_ACTORS, MOVER_COUNT, PILE_COUNT, box_position, marchers, movers, pile,
    scripted_movers, with_gun, with_still_sprites,
};
pub use builder::{Builder, GraphBuilder};
pub use monkey::{GOLDEN_HASHES, GOLDEN_TICKS, random_input};

use pinwheel_model::{FileKind, Project};

pub struct Example {
    pub project: Project,
    /// The kind, the stored name and the bytes of each file that the project names.
    pub files: Vec<(FileKind, String, Vec<u8>)>,
}

type Build = fn() -> Example;

/// A game or a template on the start page.
pub struct Entry {
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub build: Build,
}

pub const GAMES: &[Entry] = &[
    Entry { id: "platformer", name: "Platformer", about: "Run and jump through two levels.", build: platformer::build },
    Entry { id: "tetris", name: "Tetris", about: "Falling blocks, from lists and structs.", build: tetris::build },
    Entry { id: "arena", name: "Arena", about: "Hold off three waves of slimes.", build: arena::build },
    Entry { id: "boulders", name: "Boulders", about: "Dig for gems, with picture rules.", build: boulders::build },
    Entry { id: "breakout", name: "Breakout", about: "Two walls of bricks, all in scripts.", build: breakout::build },
];

pub const TEMPLATES: &[Entry] = &[
    Entry { id: "platformer", name: "Platformer", about: "A fox that runs and jumps.", build: templates::platformer },
    Entry { id: "top-down", name: "Top-down", about: "A robot that walks in a room.", build: templates::top_down },
];

/// Examples that are not on the start page.
const OTHERS: &[(&str, Build)] = &[
    ("first-game", first_game::build),
    ("bench-movers", || movers(MOVER_COUNT, false).finish()),
    ("bench-movers-script", || scripted_movers(MOVER_COUNT, false).finish()),
    ("bench-movers-batch", || scripted_movers(MOVER_COUNT, true).finish()),
    ("bench-pile", || pile(PILE_COUNT, false).finish()),
];

fn all() -> impl Iterator<Item = (&'static str, Build)> {
    GAMES.iter().map(|game| (game.id, game.build)).chain(OTHERS.iter().copied())
}

/// What may follow `example:`.
pub fn names() -> Vec<&'static str> {
    all().map(|(name, _)| name).collect()
}

pub fn find(name: &str) -> Option<Example> {
    all().find(|(own, _)| *own == name).map(|(_, build)| build())
}
