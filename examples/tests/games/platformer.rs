use crate::Pilot;

/// How far the fox slides after the key is let go.
const BRAKING: f64 = 5.0;

impl Pilot {
    #[track_caller]
    fn fox_x(&self) -> f64 {
        self.position("Fox")[0]
    }

    #[track_caller]
    fn land(&mut self) {
        self.step(2);
        self.until(|game| game.get("/Platformer movement/grounded") == true);
        self.hold(&[]);
        self.step(1);
    }

    #[track_caller]
    fn run_to(&mut self, x: f64) {
        self.hold(&["Right"]);
        self.until(|game| game.fox_x() >= x - BRAKING);
        self.hold(&[]);
    }

    #[track_caller]
    fn hop(&mut self, from: f64, to: f64) {
        self.hold(&["Right"]);
        self.until(|game| game.fox_x() >= from);
        self.hold(&["Right", "Space"]);
        self.until(|game| game.fox_x() >= to - BRAKING);
        self.hold(&["Space"]);
        self.land();
    }

    /// Jumps on the spot, so as to come down on the beetle as it walks back to `home`.
    #[track_caller]
    fn stomp(&mut self, home: f64) {
        let beetle = self.all("Beetle").remove(0);
        self.until(|game| game.position(&beetle)[0] > home + 60.0);
        self.run_to(home + 10.0);
        self.until(|game| game.position(&beetle)[0] < game.fox_x() + 18.0);
        self.hold(&["Space"]);
        self.land();
        assert!(!self.all("Beetle").contains(&beetle));
    }

    #[track_caller]
    fn finish_level(&mut self, flag: f64) {
        self.run_to(flag);
        self.step(2);
        assert!(self.is_heard("Flag sound"));
        self.step(65);
    }
}

fn cross_the_meadow(game: &mut Pilot) {
    game.run_to(125.0);
    game.step(2);
    assert!(game.is_heard("Coin sound") && game.all("Sparkle").len() == 1);
    game.expect("/Savings/coins", 1);
    game.hop(162.0, 215.0);
    game.hop(236.0, 285.0);
    game.hop(394.0, 465.0);
    game.stomp(504.0);
    game.hop(603.0, 675.0);
    game.run_to(812.0);
    game.step(20);
    assert!(game.position("Crate")[0] > 820.0);
    game.hop(0.0, 824.0);
    game.hop(0.0, 850.0);
    game.run_to(900.0);
    game.until(|game| game.position("Ferry")[0] < 937.0);
    game.hop(0.0, 936.0);
    game.until(|game| game.position("Ferry")[0] > 1063.0);
    assert!(game.position("Camera")[0] > 1000.0);
    game.hop(0.0, 1105.0);
    game.finish_level(1208.0);
}

fn cross_the_cavern(game: &mut Pilot) {
    for [from, to] in [[150.0, 210.0], [232.0, 290.0], [314.0, 370.0], [382.0, 450.0]] {
        game.hop(from, to);
    }
    game.stomp(472.0);
    game.run_to(562.0);
    game.until(|game| game.position("Lift")[1] > 135.0);
    game.hop(0.0, 600.0);
    game.until(|game| game.position("Lift")[1] < 67.0);
    for [from, to] in [[0.0, 640.0], [662.0, 730.0], [760.0, 820.0], [842.0, 900.0], [920.0, 985.0]] {
        game.hop(from, to);
    }
    game.stomp(1016.0);
    game.finish_level(1144.0);
}

#[test]
fn the_fox_reaches_both_flags() {
    let mut game = Pilot::playing("platformer", 0);
    cross_the_meadow(&mut game);
    game.expect("/Level rules/isLast", true);
    game.expect("/Title screen/enabled", false);
    cross_the_cavern(&mut game);
    game.expect("/Win screen/enabled", true);
    game.expect("/Run/falls", 0);
    let coins = game.get("/Run/coins");
    assert!(coins.as_u64() > Some(12));
    game.expect("/Savings/coins", coins.clone());
    game.check_scenario("platformer", "The fox reaches both flags");

    game.tap("Enter");
    game.step(5);
    game.expect("/Title screen/enabled", true);
    game.expect("/Run/coins", 0);
    game.expect("/Savings/coins", coins);
}

#[test]
fn the_title_holds_the_fox_and_a_fall_restarts_the_level_without_it() {
    let mut game = Pilot::of(pinwheel_examples::find("platformer").unwrap(), 0);
    game.step(5);
    game.hold(&["Right"]);
    game.step(30);
    game.expect("/Fox/position/x", 72);
    game.tap("Enter");
    game.hop(162.0, 215.0);
    game.hold(&["Right"]);
    let mut frames = std::collections::BTreeSet::new();
    while game.world.get("/Fox").is_ok() {
        frames.insert(game.get("/Fox picture/texture").to_string());
        game.step(1);
    }
    assert!(frames.len() >= 5 && game.is_heard("Hurt sound"), "{frames:?}");
    game.hold(&[]);
    game.step(60);
    game.expect("/Fox/position/x", 72);
    game.expect("/Run/falls", 1);
    game.expect("/Coin count/text", "0 / 17");
    game.expect("/Title screen/enabled", false);
}

#[test]
fn a_beetle_bites_and_spikes_prick() {
    let mut game = Pilot::playing("platformer", 0);
    for (falls, stomps) in [(1, false), (2, true)] {
        for [from, to] in [[162.0, 215.0], [236.0, 285.0], [394.0, 465.0]] {
            game.hop(from, to);
        }
        if stomps {
            game.stomp(504.0);
        }
        game.hold(&["Right"]);
        game.until(|game| game.all("Fox").is_empty());
        assert_eq!(game.position("Fur")[0] > 600.0, stomps);
        game.hold(&[]);
        game.step(60);
        game.expect("/Run/falls", falls);
    }
}
