use crate::Pilot;
use pinwheel_model::rules::Square;
use pinwheel_model::types::{behavior, grid};
use std::collections::{BTreeMap, VecDeque};

const WAYS: [(&str, Square); 4] = [
    ("Left", Square::new(-1, 0)),
    ("Right", Square::new(1, 0)),
    ("Up", Square::new(0, 1)),
    ("Down", Square::new(0, -1)),
];
const UP: Square = WAYS[2].1;

impl Pilot {
    fn is_on(&self, stage: &str) -> bool {
        self.get(&format!("/{stage}/enabled")) == true
    }

    /// The name of what is on each square.
    fn cave(&self, stage: &str) -> BTreeMap<Square, String> {
        let (id, objects) = (self.get(&format!("/{stage}/id")), self.world.run_state().objects);
        let actors = objects.iter().filter(|object| object.parent_id.as_deref() == id.as_str());
        actors.map(|actor| (grid::square_at(actor.position.xy(), 16.0), actor.name.to_string())).collect()
    }

    fn turn(&mut self, stage: &str, keys: &[&'static str]) {
        let (pointer, turns) = (format!("/{stage}/turns"), self.number(&format!("/{stage}/turns")));
        self.hold(keys);
        self.until(|game| game.number(&pointer) > turns);
    }

    /// Heads for the nearest gem or the exit, and turns down from under a boulder only where there is no other way.
    fn dig_through(&mut self, stage: &str) {
        for _ in 0..400 {
            if !self.is_on(stage) {
                return self.hold(&[]);
            }
            let (cave, gems) = (self.cave(stage), self.number(&format!("/{stage}/gems")));
            let at = |square| cave.get(&square).map_or("", String::as_str);
            let miner = *cave.iter().find(|(_, name)| *name == "Miner").unwrap().0;
            let (mut firsts, mut pending, mut key) = (BTreeMap::from([(miner, None)]), VecDeque::from([miner]), None);
            while let Some(from) = pending.pop_front().filter(|_| key.is_none()) {
                for (name, way) in WAYS {
                    let (to, first) = (from + way, firsts[&from].or(Some(name)));
                    let above =
                        (1..12).map(|count| at(to + Square::new(0, count))).find(|it| !["", "Miner"].contains(it));
                    let is_threatened =
                        above == Some("Boulder") && (name == "Down" || at(to).is_empty() || at(to + UP).is_empty());
                    let is_goal = at(to) == if gems > 0.0 { "Gem" } else { "Exit" };
                    if (is_goal || ["", "Dirt"].contains(&at(to))) && !is_threatened && !firsts.contains_key(&to) {
                        firsts.insert(to, first);
                        pending.push_back(to);
                        key = key.or(first.filter(|_| is_goal));
                    }
                }
            }
            self.turn(stage, key.or((at(miner + UP) == "Boulder").then_some("Down")).as_slice());
        }
        panic!("stuck in {stage} with {} gems left", self.get(&format!("/{stage}/gems")));
    }
}

fn begun() -> Pilot {
    let mut game = Pilot::of(pinwheel_examples::find("boulders").unwrap(), 0);
    game.step(10);
    game.expect("/Title screen/enabled", true);
    game.tap("Enter");
    game.until(|game| game.is_on("Cave 1"));
    game
}

#[test]
fn both_caves_are_cleared_with_nothing_but_picture_rules() {
    let mut game = begun();
    assert_eq!(game.world.document().assets_of(&behavior::TYPE).count(), 0);
    for (cave, next) in [("Cave 1", "Cave 2"), ("Cave 2", "Win screen")] {
        game.dig_through(cave);
        game.expect(&format!("/{cave}/gems"), 0);
        game.expect(&format!("/{next}/enabled"), true);
    }
    game.step(10);
    game.check_scenario("boulders", "Both caves are cleared");
}

#[test]
fn a_boulder_rests_on_the_miner_but_buries_one_that_it_falls_on() {
    let mut game = begun();
    for key in ["Down", "Right", "Right", "Right", "Right"] {
        game.turn("Cave 1", &[key]);
    }
    (0..3).for_each(|_| game.turn("Cave 1", &[]));
    assert!(game.is_on("Cave 1") && game.number("/Cave 1/gems") == 5.0);
    game.turn("Cave 1", &["Down"]);
    game.turn("Cave 1", &[]);
    assert!(game.is_on("Buried"));
    game.tap("Enter");
    game.until(|game| game.is_on("Cave 1"));
}
