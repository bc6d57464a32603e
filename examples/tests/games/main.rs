//! Each game is played to its end by a program that sees only what a pointer can read, and presses only keys.

mod arena;
mod boulders;
mod breakout;
mod frames;
mod pilot;
mod platformer;
mod tetris;

use pilot::Pilot;
use pinwheel_examples::{GAMES, TEMPLATES};

#[test]
fn each_game_and_template_loads_unrepaired_with_its_files() {
    for entry in GAMES.iter().chain(TEMPLATES) {
        let example = (entry.build)();
        let loaded = pinwheel_catalog::load(example.project.to_json().as_bytes()).unwrap();
        assert_eq!(loaded.repairs, [], "{}", entry.id);
        let mut files = Vec::from_iter(example.files.into_iter().map(|(kind, name, _)| (kind, name)));
        files.sort();
        assert_eq!(files, loaded.project.files());
    }
}

#[test]
fn the_templates_play_at_once() {
    for (template, key, axis) in
        [(&TEMPLATES[0], "Space", "y"), (&TEMPLATES[0], "Left", "x"), (&TEMPLATES[1], "W", "y")]
    {
        let (mut pilot, pointer) = (Pilot::of((template.build)(), 0), format!("/Player/position/{axis}"));
        pilot.step(10);
        let before = pilot.number(&pointer);
        pilot.hold(&[key]);
        pilot.step(20);
        assert!(pilot.number(&pointer) < before - 20.0, "{key} in {}", template.id);
    }
}
