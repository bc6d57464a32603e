//! Fox Trot: two levels of coins, beetles, spikes and lifts.

pub(crate) mod art;
pub(crate) mod levels;
pub(crate) mod logic;

use crate::{Builder, Example};
use levels::TILE;
use pinwheel_model::Id;
use pinwheel_model::types::{collider, container, rigidbody, scene};

pub(crate) const FOX_MOVEMENT: &str = "speed:105 acceleration:1100 jumpSpeed:285 gravity:760 maxFall:360";
pub(crate) const SKY: &str = "background:#8fd3f4 gravityY:760 gridSize:16";

pub(crate) fn build() -> Example {
    let mut game = Builder::new("Platformer");
    let (meadow, cavern) = (game.holder.clone(), game.make(&scene::TYPE, "Cavern", SKY));
    game.rename(&meadow, "Meadow");
    game.tune(&meadow, SKY);
    game.tune(&cavern, "background:#1a1626");

    add_ground(&mut game);
    add_sprites(&mut game);
    art::add_sounds(&mut game);
    game.bursts(&[
        ("Sparkle", "color:#ffd24d weight:0 speed:50"),
        ("Dust", "color:#fff7ec weight:-40 speed:24 burstCount:6 lifetime:0.35"),
        ("Fur", "color:#f7893b speed:120 weight:300 burstCount:28 lifetime:0.8 size:4"),
        ("Shell", "color:#b06ee8 speed:90 weight:400"),
        ("Confetti", "color:#fff7ec speed:110 burstCount:40 lifetime:0.9"),
    ]);
    game.variables("Savings", "persistent:true", "coins:0");
    game.variables("Run", "", "hasBegun:false coins:0 falls:0");
    game.variables("Level", "scope:scene", "coins:0 total:0");
    let poses =
        [["Stand", "runs", "Run"], ["Run", "stops", "Stand"], ["Run", "jumps", "Leap"], ["Leap", "lands", "Stand"]];
    game.tidy_machine("Pose", &["Stand", "Run", "Leap"], &poses);
    // Fox looks reads its variables, so it must be there first.
    game.add_ready("Platformer movement");
    logic::BEHAVIORS.into_iter().for_each(|(name, source)| drop(game.behavior(name, source)));
    add_actors(&mut game);
    add_view(&mut game);

    let rules = "thisLevel:@Meadow nextLevel:@Cavern";
    add_level(&mut game, levels::MEADOW, "Ground", rules, ["#7ab8dc", "#5fa9b4"]);
    let clouds = game.put("Clouds", None, [-160, 50, -30], "");
    game.attach("Parallax", Some(&clouds), "share:0.9");
    game.holder = cavern;
    add_level(&mut game, levels::CAVERN, "Stone", "thisLevel:@Cavern isLast:true", ["#211d33", "#292540"]);
    game.finish()
}

/// What a map's solid squares and planks are made of.
pub(crate) fn add_ground(game: &mut Builder) {
    art::add_pictures(game);
    game.sprite("Ground", "Turf", "");
    game.sprite("Plank", "Board", "");
    game.make(&container::TYPE, "Folder", "");
    game.make(&collider::TYPE, "Solid", "width:16 height:16");
    game.make(&collider::TYPE, "One-way", "width:48 height:4 oneWay:true");
    game.make(&collider::TYPE, "Fox shape", "width:10 height:14 friction:0");
}

fn add_sprites(game: &mut Builder) {
    art::add_backdrops(game);
    let sprites = [
        ("Stone", "Rock", ""),
        ("Bush", "Leaves", ""),
        ("Flowers", "Petals", ""),
        ("Crystal", "Gem", ""),
        ("Fox picture", "Fox stands", "anchorY:1"),
        ("Coin picture", "Coin 1", ""),
        ("Beetle picture", "Beetle 1", ""),
        ("Flag picture", "Flag 1", "anchorX:0.1 anchorY:1"),
        ("Spikes picture", "Points", ""),
        ("Crate picture", "Box", ""),
        ("Lift picture", "Girder", "width:36"),
        ("Far hills", "Peaks", "width:800 anchorX:0"),
        ("Near hills", "Slopes", "width:960 anchorX:0"),
        ("Clouds", "Puffs", "width:576 anchorX:0 opacity:0.85"),
    ];
    sprites.into_iter().for_each(|(name, frame, values)| drop(game.sprite(name, frame, values)));
    game.flipbook("Fox standing", "Fox picture", 2, &["Fox stands", "Fox breathes"]);
    game.flipbook("Fox running", "Fox picture", 12, &["Fox runs 1", "Fox runs 2", "Fox runs 3", "Fox runs 4"]);
    game.flipbook("Fox leaping", "Fox picture", 10, &["Fox leaps"]);
    game.flipbook("Coin turning", "Coin picture", 8, &["Coin 1", "Coin 2", "Coin 3", "Coin 4"]);
    game.flipbook("Beetle walking", "Beetle picture", 6, &["Beetle 1", "Beetle 2"]);
    game.flipbook("Flag waving", "Flag picture", 4, &["Flag 1", "Flag 2"]);
    for (name, width, height) in [("Stretch", 12, 20), ("Squash", 21, 11)] {
        let animation =
            game.animation(name, &game.named("Fox picture"), &[("fps", 20.into()), ("playback", "onceReset".into())]);
        game.row(&animation, None, "width", "quadOut", [(0, width), (4, 16)]);
        game.row(&animation, None, "height", "quadOut", [(0, height), (4, 16)]);
    }
}

fn animated(game: &mut Builder, sprite: &str, y: i32, animation: &str) -> Id {
    let picture = game.put(sprite, None, [0, y, 0], "");
    game.attach("Animate", Some(&picture), &format!("animation:@{animation}"))
}

fn add_actors(game: &mut Builder) {
    game.make(&collider::TYPE, "Sensor", "width:10 height:10 isTrigger:true");
    game.make(&rigidbody::TYPE, "Body", "fixedRotation:true");
    game.container("Fox", "tags:player", |game| {
        let picture = game.put("Fox picture", None, [0, 9, 0], "");
        game.attach("Fox looks", Some(&picture), "");
        game.put("Fox shape", None, [0, 1, 0], "");
        game.attach("Platformer movement", None, FOX_MOVEMENT);
        game.attach("Health", None, "health:1 maxHealth:1");
    });
    game.container("Coin", "tags:coin", |game| {
        animated(game, "Coin picture", 0, "Coin_turning");
        game.attach("Sensor", None, "");
        game.attach("Coin pickup", None, "");
    });
    game.container("Beetle", "", |game| {
        animated(game, "Beetle picture", 1, "Beetle_walking");
        game.put("Sensor", None, [0, 1, 0], "width:12 height:8");
        game.attach("Patrol", None, "distanceX:64 speed:26");
        game.attach("Beetle life", None, "");
    });
    game.container("Spikes", "", |game| {
        game.attach("Spikes picture", None, "");
        game.put("Sensor", None, [0, 2, 0], "width:12 height:4");
        game.attach("Damage", None, "");
    });
    game.container("Flag", "", |game| {
        animated(game, "Flag picture", 1, "Flag_waving");
        game.put("Sensor", None, [0, -40, 0], "height:80");
        game.attach("Goal", None, "");
    });
    game.container("Crate", "", |game| {
        game.attach("Crate picture", None, "");
        game.attach("Solid", None, "");
        game.attach("Body", None, "mass:1");
    });
    for (name, way) in [("Ferry", "distanceX:128"), ("Lift", "distanceX:0 distanceY:-80")] {
        game.container(name, "", |game| {
            game.attach("Lift picture", None, "");
            game.attach("One-way", None, "width:36");
            game.attach("Body", None, "bodyType:kinematic");
            game.attach("Patrol", None, &format!("{way} speed:44 pause:0.7 turnsAround:false"));
        });
    }
    game.container("Pit", "", |game| {
        game.attach("Sensor", None, "width:1280 height:64");
        game.attach("Damage", None, "");
    });
}

/// All that is fixed on the screen.
fn add_view(game: &mut Builder) {
    game.make(&pinwheel_model::types::camera::TYPE, "Camera", "zoom:2");
    game.add_lettering();
    game.add_screen_parts();
    let cast = [("Fox picture", [-118, 61], "scale:4"), ("Beetle picture", [124, 46], "scale:3 mirrorX:true")];
    game.title_screen(["Fox Trot", "#f7893b", "← → run\nSpace jumps, hold to go higher\nReach the flag!"], 0.0, &cast);
    game.end_screen("Win screen", ["You win!", "#ffd24d", "Coins\nFalls\nCoins in all your games"]);
    game.container("Display", "", |game| {
        game.put("Panel", None, [-124, -76, 0], "width:62 height:18");
        game.put("Coin picture", None, [-145, -76, 1], "");
        game.label("Coin count", None, [-137, -76], "0 / 0", "anchorX:0");
        ["Title screen", "Win screen"].into_iter().for_each(|screen| drop(game.put(screen, None, [0, 0, 10], "")));
    });
}

fn add_level(game: &mut Builder, map: &str, ground: &str, rules: &str, [far, near]: [&str; 2]) {
    let width = TILE * map.split_whitespace().next().map_or(0, str::len) as i32;
    game.attach("Level rules", None, rules);
    let camera = game.put("Camera", None, [160, 102, 0], "");
    game.attach("Camera follow", Some(&camera), &format!("minX:160 maxX:{} minY:102 maxY:102", width - 160));
    game.put("Display", Some(&camera), [0, 0, 100], "");
    game.place_things(map);
    game.lay_ground(map, ground);
    game.put("Pit", None, [width / 2, 240, 0], "");
    for (hills, y, z, color, share) in [("Far hills", 140, -20, far, 0.8), ("Near hills", 176, -10, near, 0.55)] {
        let hills = game.put(hills, None, [(160.0 * share) as i32 - 160, y, z], &format!("color:{color}"));
        game.attach("Parallax", Some(&hills), &format!("share:{share}"));
    }
}
