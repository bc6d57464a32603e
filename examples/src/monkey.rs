//! A player who presses at random whatever a game listens to.

use pinwheel_model::rules::{RuleKind, parse_key, walk};
use pinwheel_model::{Key, Kind, Project};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;
use std::collections::BTreeSet;

/// What each game's hash is after [`GOLDEN_TICKS`] of [`random_input`], with 1 for both seeds.
pub const GOLDEN_HASHES: &str = include_str!("../golden-hashes.json");
pub const GOLDEN_TICKS: u64 = 1000;

/// An input log as JSON lines: about six key changes and fifteen pointer moves a second.
pub fn random_input(project: &Project, seed: u64, ticks: u64) -> String {
    let mut keys =
        BTreeSet::from_iter(["Left", "Right", "Up", "Down", "Space", "MouseLeft"].into_iter().flat_map(Key::parse));
    keys.extend(project.actions().into_iter().flat_map(|action| [action.positive, action.negative]).flatten());
    for node in project.assets().flat_map(|asset| asset.graph.nodes()) {
        let settings = node.spec.settings.0.iter().filter(|setting| matches!(setting.kind, Kind::Key { .. }));
        keys.extend(settings.flat_map(|setting| Key::parse(setting.resolve(&[&node.values]).text())));
    }
    for rule in project.assets().flat_map(|asset| walk(&asset.rules)) {
        if let RuleKind::Key(key) = &rule.kind {
            keys.extend(parse_key(key));
        }
    }
    let (mut keys, mut random) =
        (Vec::from_iter(keys.into_iter().map(|key| (key, false))), Pcg64Mcg::seed_from_u64(seed));
    let (mut below, mut log) = (|bound: usize| (random.next_u64() % bound as u64) as usize, String::new());
    for tick in 0..ticks {
        if below(4) == 0 {
            log += &format!("{}\n", json!({ "tick": tick, "pointer": { "x": below(640), "y": below(360) } }));
        }
        if below(10) == 0 {
            let chosen = below(keys.len());
            let (key, is_down) = &mut keys[chosen];
            *is_down ^= true;
            log += &format!("{}\n", json!({ "tick": tick, "key": key.name(), "value": u8::from(*is_down) }));
        }
    }
    log
}
