//! Bricks, a ball and a paddle, with all of the logic in scripts.

use crate::canvas::{Canvas, speckle};
use crate::synth::{Mix, Wave, song};
use crate::{Builder, Example};
use pinwheel_model::types::{collider, data_table, sprite, structure};
use pinwheel_model::{Edit, Fields, Value, ValueKind, Variable};

/// The name, the variables and the text of each.
const SCRIPTS: &[[&str; 3]] = &[
    ["Rules", "", include_str!("rules.luau")],
    ["Wall of bricks", "", include_str!("wall.luau")],
    ["Paddle control", "speed:210 reach:112", include_str!("paddle.luau")],
    ["Ball flight", "speed:130 vx:0 vy:0 isHeld:true", include_str!("ball.luau")],
    ["Crumble", "strength:1 points:10", include_str!("brick.luau")],
    ["Drift", "speed:4", include_str!("drift.luau")],
    ["Scoreboard", "", include_str!("scoreboard.luau")],
    ["Screen", "", include_str!("screen.luau")],
    ["Start on Enter", "", include_str!("title.luau")],
    ["Restart on Enter", "", include_str!("ending.luau")],
    ["Oscillate", "distanceY:0 seconds:1", include_str!("oscillate.luau")],
    ["Lifetime", "seconds:1", include_str!("lifetime.luau")],
];

/// The speed of the ball, and the rows of bricks. A letter is a colour, and # takes two hits.
const LEVELS: [(i32, &str); 2] = [
    (130, ".rrrrrrrrr. .ooooooooo. .yyyyyyyyy. .ggggggggg."),
    (160, "..p.....p.. ...p...p... ..bb#b#bb.. .bbbbbbbbb. .c.ccccc.c."),
];

pub(crate) fn build() -> Example {
    let mut game = Builder::new("Breakout");
    game.tune(&game.holder.clone(), "background:#1a1626 gridSize:4");
    add_media(&mut game);
    add_data(&mut game);
    for [name, variables, source] in SCRIPTS {
        game.script(name, variables, source);
    }
    for name in ["Start on Enter", "Restart on Enter", "Scoreboard", "Drift"] {
        game.tune(&game.named(name), "runWhilePaused:true");
    }
    game.bursts(&[]);
    game.container("Shards", "", |game| {
        game.attach("Burst", None, "burstCount:12 weight:320 speed:60");
        game.attach("Lifetime", None, "");
    });
    game.container("Brick", "tags:brick", |game| {
        game.attach("Tile", None, "");
        game.attach("Solid", None, "width:24 height:10");
        game.attach("Crumble", None, "");
    });

    game.add_camera([0, 0]);
    ["Rules", "Scoreboard"].into_iter().for_each(|script| drop(game.attach(script, None, "")));
    game.add_shade();
    game.title_screen(["Breakout", "#f7893b", "← → move the paddle.\nSpace serves the ball."], 0.0, &[]);
    game.end_screen("Game over screen", ["Game over", "#e5484d", "Score"]);
    game.end_screen("Victory screen", ["You win", "#6fce5a", "Score"]);
    for screen in ["Title screen", "Game over screen", "Victory screen"] {
        game.put(screen, None, [0, 0, 100], "");
    }
    add_court(&mut game);
    game.finish()
}

fn add_media(game: &mut Builder) {
    let tile = Canvas::paint(22, 8, |x, y| match (x, y) {
        (_, 0) | (0, _) | (2..=5, 2) => 'w',
        (_, 7) | (21, _) => 's',
        _ => 'l',
    });
    let paddle = Canvas::paint(38, 5, |x, y| match (x, y) {
        (0 | 37, 0 | 4) => '.',
        (0..=5 | 32.., 4) => 'R',
        (0..=5 | 32.., _) => 'r',
        (_, 0) => 'w',
        (_, 4) => 's',
        _ => 'l',
    });
    let girder = Canvas::paint(8, 9, |x, y| match (x, y) {
        (_, 0) | (0, _) => 's',
        (3..=4, 3..=4) | (_, 7..) | (7, _) => 'm',
        _ => 'd',
    });
    let ball = Canvas::draw(".www. wwwww wwwwl wwwll .lll.");
    game.sheet("Pieces", &[("Bevel", tile.outlined()), ("Bat", paddle.outlined()), ("Orb", ball), ("Rivets", girder)]);
    game.slice("Rivets", [0, 0, 0, 1]);
    for [name, frame] in [["Tile", "Bevel"], ["Paddle", "Bat"], ["Ball", "Orb"], ["Girder", "Rivets"]] {
        game.sprite(name, frame, "");
    }
    game.make(&sprite::TYPE, "Star", "width:1 height:1 color:#8b8fb0");
    game.make(&collider::TYPE, "Solid", "");
    game.make(&pinwheel_model::types::container::TYPE, "Folder", "");
    game.add_lettering();

    let mix = Mix::default;
    game.chip_sound("Bounce sound", mix().tune(Wave::Triangle, 0.6, 0.05, "A4"));
    game.chip_sound(
        "Brick sound",
        mix().tune(Wave::Pulse, 0.3, 0.04, "C5 G5").sweep(Wave::Noise, 0.15, [3000.0, 900.0], 0.08),
    );
    game.chip_sound("Miss sound", mix().sweep(Wave::Square, 0.35, [330.0, 60.0], 0.4));
    game.chip_sound("Clear sound", mix().tune(Wave::Square, 0.35, 0.07, "C5 E5 G5 C6 - -"));
    let lead = "E5 . G5 . A5 - G5 E5  D5 . E5 . C5 - A4 .  F5 . A5 . C6 - A5 F5  G5 . E5 . D5 - B4 .";
    let bass = "A2 A3 A2 A3 A2 A3 A2 A3  A2 A3 A2 A3 A2 A3 A2 A3  F2 F3 F2 F3 F2 F3 F2 F3  G2 G3 G2 G3 G2 G3 G2 G3";
    game.chip_sound("Theme", song(0.19, lead, bass, "C8 . C9 ."));
}

fn add_data(game: &mut Builder) {
    let (level, levels) = (game.make(&structure::TYPE, "Level", ""), game.make(&data_table::TYPE, "Levels", ""));
    game.apply(Edit::declare(&level, [Variable::holding("speed", 130), Variable::new("rows", ValueKind::List)]));
    let row = |(number, (speed, rows)): (u32, (i32, &str))| {
        let fields = [("speed".into(), speed.into()), ("rows".into(), rows.split(' ').map(Value::from).collect())];
        let value = Some(Fields::from(fields).into());
        Variable {
            value,
            struct_type: Some(level.clone()),
            ..Variable::new(&format!("Level {number}"), ValueKind::Struct)
        }
    };
    game.apply(Edit::declare(&levels, (1..).zip(LEVELS).map(row)));
    game.variables("Game", "scope:scene", "score:0 lives:3 level:0 bricks:0");
}

fn add_court(game: &mut Builder) {
    let paddle = game.put("Paddle", None, [0, 76, 5], "tags:paddle");
    game.attach("Solid", Some(&paddle), "width:40 height:6");
    game.attach("Paddle control", Some(&paddle), "");
    let ball = game.put("Ball", None, [0, 69, 6], "");
    game.attach("Solid", Some(&ball), "shape:circle radius:2.5");
    game.attach("Ball flight", Some(&ball), "");

    for (name, [x, y], [width, height]) in
        [("Left", [-136, 12], [8, 161]), ("Right", [136, 12], [8, 161]), ("Top", [0, -72], [280, 9])]
    {
        let size = format!("width:{width} height:{height}");
        let girder = game.put("Girder", None, [x, y, 4], &size);
        game.rename(&girder, &format!("{name} girder"));
        game.attach("Solid", Some(&girder), &size);
    }
    let labels =
        [("Score", -139, "anchorX:0 color:#ffd24d"), ("Stage", 0, ""), ("Lives", 139, "anchorX:1 color:#7be8e0")];
    for (name, x, style) in labels {
        game.label(name, None, [x, -83], name, style);
    }
    game.label("Serve hint", None, [0, 44], "Space serves", "color:#8b8fb0");

    let sky = game.folder("Sky");
    for index in 0..40 {
        let (x, y) = (speckle(index, 1, 264) as i32 - 132, speckle(index, 2, 158) as i32 - 68);
        let star = game.put("Star", Some(&sky), [x, y, -5], &format!("opacity:0.{}", 3 + index % 4 * 2));
        game.attach("Drift", Some(&star), &format!("speed:{}", 3 + index % 4 * 3));
    }
}
