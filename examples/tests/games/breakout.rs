use crate::Pilot;

const PADDLE_Y: f64 = 70.0;
const HALF_COURT: f64 = 129.5;

impl Pilot {
    /// Where a falling ball will reach the paddle.
    fn landing(&self) -> Option<f64> {
        let ([x, y], [vx, vy]) =
            (self.position("Ball"), ["vx", "vy"].map(|name| self.number(&format!("/Ball flight/{name}"))));
        let unfolded = (x + vx * (PADDLE_Y - y) / vy + HALF_COURT).rem_euclid(4.0 * HALF_COURT);
        (vy > 0.0).then(|| HALF_COURT - (unfolded - 2.0 * HALF_COURT).abs())
    }

    /// Serves if need be, and plays some ticks. The paddle goes where `aim` says for the place of landing.
    fn rally(&mut self, aim: impl Fn(f64) -> f64) {
        if self.get("/Ball flight/isHeld") == true {
            self.hold(&[]);
            self.step(8);
            self.tap("Space");
        }
        let way = self.landing().map_or(0.0, |landing| aim(landing).clamp(-112.0, 112.0) - self.position("Paddle")[0]);
        self.hold(if way > 4.0 {
            &["Right"]
        } else if way < -4.0 {
            &["Left"]
        } else {
            &[]
        });
        self.step(2);
    }
}

#[test]
fn some_bricks_break_and_three_misses_end_the_game() {
    let mut game = Pilot::playing("breakout", 0);
    assert!(game.world.document().assets().all(|asset| asset.asset_type.id != "behavior"));
    game.expect("/Game/bricks", 36);
    while game.number("/Game/bricks") > 28.0 {
        game.rally(|landing| landing - 8.0);
    }
    game.expect("/Game/lives", 3);
    assert!(game.is_heard("Brick sound") && game.all("Brick").len() <= 28);
    while game.get("/Game over screen/enabled") == false {
        game.rally(|landing| -100.0 * landing.signum());
    }
    game.hold(&[]);
    game.step(8);
    let score = game.get("/Game/score");
    game.expect("/Lives/text", "Lives 0");
    game.expect("/Score/text", format!("Score {score}"));
    game.check_scenario("breakout", "Eight bricks, then game over");
    assert_eq!(serde_json::json!(game.world.saved_values())["slot:records"]["best"], score);

    game.tap("Enter");
    game.step(8);
    game.expect("/Score/text", "Score 0");
    game.expect("/Title screen/enabled", true);
}

#[test]
fn clearing_both_walls_wins() {
    let mut game = Pilot::playing("breakout", 1);
    while game.get("/Victory screen/enabled") == false {
        assert!(
            game.world.tick() < 40_000 && game.number("/Game/lives") > 0.0,
            "{} bricks are left",
            game.get("/Game/bricks")
        );
        let brick = game.all("Brick").first().map_or(0.0, |brick| game.position(brick)[0]);
        let whim = (game.world.tick() / 300 % 3) as f64 * 4.0 - 4.0;
        game.rally(|landing| landing - ((brick - landing) / 8.0 + whim).clamp(-13.0, 13.0));
    }
    assert_eq!((game.get("/Game/level"), game.all("Brick").len()), (2.into(), 0));
}
