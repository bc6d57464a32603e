//! Slime Siege: three waves in one room, seen from above.

pub(crate) mod art;
mod logic;

use crate::platformer::levels::{TILE, blocks};
use crate::{Builder, Example};
use pinwheel_model::types::{clip, collider, container, shader};
use pinwheel_model::{Edit, Id};

const ROOM: &str = "
    ##########################
    #........................#
    #........................#
    #........................#
    #.....##..........##.....#
    #.....##..........##.....#
    #........................#
    #........................#
    #........................#
    #........................#
    #.....##..........##.....#
    #.....##..........##.....#
    #........................#
    #........................#
    #........................#
    ##########################";
pub(crate) const MIDDLE: [i32; 2] = [13 * TILE, 8 * TILE];

pub(crate) fn build() -> Example {
    let mut game = Builder::new("Arena");
    let layers = ["Walls", "Player", "Enemies", "Shots", "Pickups"].into_iter().map(Into::into).collect();
    game.apply(Edit::Set { id: None, key: "layers".into(), value: Some(layers) });
    add_room_parts(&mut game);
    add_sprites(&mut game);
    art::add_sounds(&mut game);
    game.bursts(&[
        ("Sparks", "color:#ffd24d weight:0 speed:60 burstCount:5 lifetime:0.2 size:2"),
        ("Goo", "color:#e5484d weight:0 speed:60 burstCount:20 size:4"),
        ("Scrap", "color:#c9d1e6 weight:0 speed:90 burstCount:36 lifetime:0.9 size:4"),
    ]);
    game.variables("Match", "scope:scene", "score:0 wave:0");
    game.variables("Records", "persistent:true", "best:0");
    let moods = [
        ["Patrol", "spots", "Chase"],
        ["Chase", "loses", "Patrol"],
        ["Chase", "reaches", "Attack"],
        ["Attack", "recovers", "Patrol"],
    ];
    game.tidy_machine("Slime mood", &["Patrol", "Chase", "Attack"], &moods);
    add_actors(&mut game);

    ["Waves", "Pause key"].into_iter().for_each(|behavior| drop(game.attach(behavior, None, "")));
    let camera = add_room(&mut game);
    add_display(&mut game);
    game.put("Display", Some(&camera), [0, 0, 100], "");
    game.put("Player", None, [MIDDLE[0], MIDDLE[1], 6], "");
    let gates = game.folder("Gates");
    for [x, y] in [[3, 3], [23, 3], [3, 13], [23, 13]] {
        let gate = game.put("Gate", Some(&gates), [x * TILE, y * TILE, -1], "");
        game.attach("Spin", Some(&gate), "degreesPerSecond:45");
    }
    game.finish()
}

pub(crate) fn add_room_parts(game: &mut Builder) {
    game.tune(&game.holder.clone(), "background:#1a1626 gravityY:0 gridSize:16");
    art::add_pictures(game);
    game.sprite("Floor", "Slabs", &format!("width:{} height:{}", 2 * MIDDLE[0] + 2, 2 * MIDDLE[1] + 2));
    game.sprite("Wall", "Block", "");
    game.make(&container::TYPE, "Folder", "");
    game.make(&collider::TYPE, "Solid", "friction:0");
}

/// Answers the camera.
pub(crate) fn add_room(game: &mut Builder) -> Id {
    let [x, y] = MIDDLE;
    let camera = game.add_camera(MIDDLE);
    game.attach("Camera follow", Some(&camera), &format!("minX:160 maxX:{} minY:90 maxY:{}", 2 * x - 160, 2 * y - 90));
    let room = game.folder("Room");
    game.put("Floor", Some(&room), [x, y, -5], "");
    for block in blocks(ROOM, b'#') {
        game.solid(["Wall", "Solid"], Some(&room), block.map(|side| side * TILE));
    }
    camera
}

fn add_sprites(game: &mut Builder) {
    game.graph(&shader::TYPE, "Flash").write(logic::FLASH);
    game.sprite("Robot picture", "Robot 1", "shader:@Flash");
    let slime = game.sprite("Slime picture", "Slime 1", "shader:@Flash anchorY:1");
    game.sprite("Heart picture", "Heart shape", "");
    game.sprite("Shot picture", "Bolt", "");
    game.sprite("Gate", "Ring", "tags:gate");
    game.sprite("Health bar", "Bar", "width:64");
    game.flipbook("Robot walking", "Robot picture", 6, &["Robot 1", "Robot 2"]);
    game.flipbook("Slime wobbling", "Slime picture", 4, &["Slime 1", "Slime 2"]);
    let crouch = game.animation("Crouch", &slime, &[("fps", 20.into()), ("playback", "onceReset".into())]);
    game.row(&crouch, None, "width", "quadOut", [(0, 16), (7, 22), (9, 12), (14, 16)]);
    game.row(&crouch, None, "height", "quadOut", [(0, 13), (7, 8), (9, 17), (14, 13)]);
}

fn add_actors(game: &mut Builder) {
    // Graphs name the containers that they spawn, and those hold graphs in turn.
    let [shot, heart, slime] = [("Shot", ""), ("Heart", ""), ("Slime", "tags:enemy")]
        .map(|(name, values)| game.make(&container::TYPE, name, values));
    // Waves sets the variables of Health, which must be there first.
    game.add_ready("Health");
    logic::BEHAVIORS.into_iter().for_each(|(name, source)| drop(game.behavior(name, source)));
    game.tune(&game.named("Pause key"), "runWhilePaused:true");
    game.make(&collider::TYPE, "Circle", "shape:circle radius:6 friction:0");
    let picture = |game: &mut Builder, name: &str, y, animation: &str| {
        let picture = game.put(name, None, [0, y, 0], "");
        game.attach("Animate", Some(&picture), &format!("animation:@{animation}"));
        game.attach("Hit flash", Some(&picture), "");
    };
    game.container("Player", "tags:player", |game| {
        picture(game, "Robot picture", -1, "Robot_walking");
        game.attach("Circle", None, "radius:5 layer:Player");
        game.attach("Robot control", None, "");
        game.attach("Health", None, "health:8 maxHealth:8 safeTime:0.8 destroysOwner:false");
    });
    game.fill(&slime, |game| {
        picture(game, "Slime picture", 7, "Slime_wobbling");
        game.attach("Circle", None, "layer:Enemies collidesWith:Walls,Enemies,Shots");
        let bite = game.attach("Circle", None, "radius:5 isTrigger:true layer:Enemies collidesWith:Player");
        game.rename(&bite, "Bite");
        for (behavior, overrides) in
            [("Slime mind", ""), ("Slime hits", ""), ("Health", "safeTime:0"), ("Damage", "onlyTag:player")]
        {
            game.attach(behavior, None, overrides);
        }
    });
    game.fill(&shot, |game| {
        game.attach("Shot picture", None, "");
        game.attach("Circle", None, "radius:3 isTrigger:true layer:Shots collidesWith:Walls,Enemies");
        for (behavior, overrides) in [("Projectile", "speed:260"), ("Damage", ""), ("Shot impact", "")] {
            game.attach(behavior, None, overrides);
        }
    });
    game.fill(&heart, |game| {
        game.attach("Heart picture", None, "");
        game.attach("Circle", None, "isTrigger:true layer:Pickups collidesWith:Player");
        for (behavior, overrides) in
            [("Heart pickup", ""), ("Oscillate", "distanceY:2 seconds:1"), ("Lifetime", "seconds:10")]
        {
            game.attach(behavior, None, overrides);
        }
    });
}

fn add_display(game: &mut Builder) {
    game.add_lettering();
    game.add_screen_parts();
    let cast = [
        ("Robot picture", [-118, 40], "scale:4"),
        ("Slime picture", [116, 72], "scale:4"),
        ("Slime picture", [134, 10], "scale:2"),
    ];
    game.title_screen(["Slime Siege", "#e5484d", "W A S D walk\nArrows or mouse shoot\nP pauses"], 0.0, &cast);
    game.end_screen("Win screen", ["All clear!", "#6fce5a", "Score\nBest"]);
    game.end_screen("Lose screen", ["Slimed!", "#e5484d", "Score\nBest"]);
    game.container("Pause menu", "enabled:false", |game| {
        game.dialog("Paused", "#ffd24d", 108);
        for (event, y) in [("Resume", 4), ("Restart", 30)] {
            let button = game.put("Panel", None, [0, y, 2], "width:80 height:20");
            game.rename(&button, &format!("{event} button"));
            game.label(&format!("{event} label"), Some(&button), [0, 0], event, "");
            game.attach("Button", Some(&button), &format!("event:{event} runWhilePaused:true"));
        }
    });
    game.make(&clip::TYPE, "Bar window", "width:64 height:6");
    game.container("Display", "", |game| {
        game.attach("Scoreboard", None, "");
        game.put("Panel", None, [-112, -78, 0], "width:88 height:16");
        game.put("Heart picture", None, [-147, -78, 1], "");
        let window = game.put("Bar window", None, [-106, -78, 1], "");
        game.attach("Health bar", Some(&window), "");
        game.put("Panel", None, [132, -78, 0], "width:48 height:16");
        game.label("Score", None, [132, -78], "0", "color:#ffd24d");
        game.label("Banner", None, [0, -44], "Wave 1", "fontSize:16 opacity:0");
        for screen in ["Title screen", "Pause menu", "Win screen", "Lose screen"] {
            game.put(screen, None, [0, 0, 10], "");
        }
    });
}
