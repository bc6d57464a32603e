use crate::Pilot;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_runtime::Input;

const MIDDLE: DVec2 = dvec2(208.0, 128.0);
const WALK: [&str; 4] = ["A", "D", "W", "S"];
const SHOOT: [&str; 4] = ["Left", "Right", "Up", "Down"];

fn directions() -> impl Iterator<Item = DVec2> {
    [0.0, -1.0, 1.0].into_iter().flat_map(|x| [0.0, -1.0, 1.0].map(|y| dvec2(x, y).normalize_or_zero()))
}

fn keys_for(way: DVec2, keys: [&'static str; 4]) -> Vec<&'static str> {
    keys.into_iter().zip([-way.x, way.x, -way.y, way.y]).filter(|(_, pull)| *pull > 0.0).map(|(key, _)| key).collect()
}

fn least(cost: impl Fn(DVec2) -> f64) -> DVec2 {
    directions().min_by(|a, b| cost(*a).total_cmp(&cost(*b))).unwrap()
}

impl Pilot {
    fn slimes(&self) -> Vec<DVec2> {
        self.all("Slime").iter().map(|slime| self.position(slime).into()).collect()
    }

    /// For a fifth of a second, shoots at the nearest slime, and keeps near the middle and away from them all.
    fn fight(&mut self) {
        let (here, slimes) = (DVec2::from(self.position("Player")), self.slimes());
        let nearest = slimes.iter().min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
        let aim = least(|way| nearest.map_or(0.0, |slime| -way.dot(*slime - here)));
        let walk = least(|way| {
            let there = here + way * 19.0;
            let danger: f64 = slimes.iter().map(|slime| (56.0 - slime.distance(there)).max(0.0)).sum();
            let miss = nearest.map_or(0.0, |slime| aim.perp_dot(*slime - there).abs());
            2.0 * danger + 2.0 * (there.distance(MIDDLE) - 60.0).max(0.0) + miss + 4.0 * way.length()
        });
        self.hold(&[keys_for(walk, WALK), keys_for(aim, SHOOT)].concat());
        self.step(12);
    }
}

#[test]
fn three_waves_are_beaten() {
    let mut game = Pilot::playing("arena", 0);
    while game.get("/Win screen/enabled") == false && game.get("/Lose screen/enabled") == false {
        game.fight();
    }
    game.hold(&[]);
    game.expect("/Win screen/enabled", true);
    game.expect("/Match/wave", 3);
    // 24 slimes, of which 5 are giants.
    game.expect("/Score/text", "3400");
    game.expect("/Records/best", 3400);
    game.check_scenario("arena", "Three waves are beaten");
}

#[test]
fn a_robot_that_stands_still_is_bitten_flashes_and_loses() {
    let mut game = Pilot::playing("arena", 1);
    game.until(|game| game.get("/Match/wave") == 1 && !game.all("Slime mind").is_empty());
    let mind = game.all("Slime mind").remove(0);
    let pace = |game: &Pilot| game.number(&format!("/{mind}/pace")).round();
    for expected in [27.0, 34.0, 0.0, 190.0] {
        game.until(|game| pace(game) == expected);
    }
    game.until(|game| game.is_heard("Hurt sound"));
    assert!(game.number("/Robot picture/flash") > 0.8);
    game.step(30);
    assert_eq!((game.number("/Robot picture/flash"), game.position("Health bar")[0].round()), (0.0, -8.0));
    game.until(|game| game.get("/Lose screen/enabled") == true);
    game.expect("/Player/enabled", false);
}

#[test]
fn a_pillar_hides_the_player() {
    let (mut game, mut seen) = (Pilot::playing("arena", 2), std::collections::BTreeSet::new());
    game.hold(&["A"]);
    game.step(40);
    game.hold(&[]);
    for _ in 0..400 {
        for mind in game.all("Slime mind").iter().map(|mind| game.get(&format!("/{mind}"))) {
            seen.extend(mind["gap"].as_f64().filter(|gap| (1.0..140.0).contains(gap)).map(|_| mind["sees"] == true));
        }
        game.step(1);
    }
    assert_eq!(seen.len(), 2, "slimes within range both see and fail to see");
}

#[test]
fn the_pause_menu_holds_the_slimes_and_its_button_resumes() {
    let mut game = Pilot::playing("arena", 0);
    game.step(200);
    game.tap("P");
    let before = game.slimes();
    game.step(30);
    assert!(!before.is_empty() && game.slimes() == before);
    game.expect("/Pause menu/enabled", true);
    game.world.input(Input::pointer(320.0, 188.0, 0).unwrap()).unwrap();
    game.tap("MouseLeft");
    game.step(5);
    game.expect("/Pause menu/enabled", false);
    assert_ne!(game.slimes(), before);
}

#[test]
fn the_mouse_aims_a_heart_heals_and_the_menu_restarts() {
    let mut game = Pilot::playing("arena", 1);
    game.world.input(Input::pointer(320.0, 0.0, 0).unwrap()).unwrap();
    game.tap("MouseLeft");
    assert!((game.number("/Shot/rotation") + 90.0).abs() <= 3.0);

    let health = format!("/{}/health", game.all("Health")[0]);
    game.until(|game| game.number(&health) <= 6.0);
    while game.all("Heart").is_empty() {
        assert!(game.world.tick() < 6000, "no heart was dropped");
        game.fight();
    }
    let (heart, mut before) = (game.all("Heart").remove(0), 0.0);
    while game.all("Heart").contains(&heart) {
        before = game.number(&health);
        let way = DVec2::from(game.position(&heart)) - DVec2::from(game.position("Player"));
        game.hold(&keys_for(least(|own| -own.dot(way)), WALK));
        game.step(1);
    }
    assert!(game.is_heard("Heal sound") && game.number(&health) > before);

    game.tap("P");
    game.world.input(Input::pointer(320.0, 240.0, 0).unwrap()).unwrap();
    game.step(1);
    game.tap("MouseLeft");
    game.step(3);
    game.expect("/Match/score", 0);
    game.expect("/Title screen/enabled", true);
}
