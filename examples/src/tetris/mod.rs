//! Falling blocks: a board in a list, pieces as structs, and behaviors that call one another.

mod logic;

use crate::canvas::Canvas;
use crate::synth::{Mix, Wave, song};
use crate::{Builder, Example};
use pinwheel_model::types::{container, sprite, structure, variables};
use pinwheel_model::{Edit, Fields, Value, ValueKind, Variable};

/// Each in the square that it turns within.
const PIECES: [(u32, &str); 7] = [
    (0x7be8e0, ".... #### .... ...."),
    (0xffd24d, "## ##"),
    (0xb06ee8, ".#. ### ..."),
    (0x6fce5a, ".## ##. ..."),
    (0xe5484d, "##. .## ..."),
    (0x4fa9f2, "#.. ### ..."),
    (0xf7893b, "..# ### ..."),
];
const BLOCK: &str = "wwwwwwws wllllllS wlwwlllS wlwllllS wllllllS wllllllS wllllllS sSSSSSSS";

pub(crate) fn build() -> Example {
    let mut game = Builder::new("Tetris");
    game.tune(&game.holder.clone(), "background:#1a1626 gridSize:8");
    add_media(&mut game);
    add_data(&mut game);
    let phases = [
        ["Title", "begins", "Falling"],
        ["Falling", "lands", "Landed"],
        ["Landed", "settles", "Falling"],
        ["Falling", "tops out", "Over"],
    ];
    let phase = game.tidy_machine("Phase", &["Title", "Falling", "Landed", "Over"], &phases);
    game.tune(&phase, "scope:scene");
    add_flash(&mut game);
    logic::BEHAVIORS.into_iter().for_each(|(name, source)| drop(game.behavior(name, source)));
    ["Rules", "Controls", "Landing", "Draw"]
        .into_iter()
        .for_each(|name| drop(game.put(name, None, [-170, -96, 0], "")));

    let camera = game.add_camera([0, 0]);
    game.attach("Camera follow", Some(&camera), "calmTime:0.15");
    game.add_screen_parts();
    add_title(&mut game);
    game.end_screen("Game over screen", ["Game over", "#e5484d", "Score\nLines"]);
    ["Title screen", "Game over screen"].into_iter().for_each(|screen| drop(game.put(screen, None, [0, 0, 100], "")));
    add_panels(&mut game);
    add_well(&mut game);
    game.finish()
}

/// Large pieces lie around the panel.
fn add_title(game: &mut Builder) {
    let corners = [[-24, 58], [118, -30], [-150, -70], [-150, 66], [96, 66], [-152, -10], [70, -80]];
    let mut blocks = Vec::new();
    for ((color, rows), [left, top]) in PIECES.into_iter().zip(corners) {
        let look = format!("enabled:true scale:2 color:{color}");
        blocks.extend(cells(rows).map(|(x, y)| ([left + 16 * x, top + 16 * y], look.clone())));
    }
    let cast = Vec::from_iter(blocks.iter().map(|(at, look)| ("Block", *at, look.as_str())));
    game.title_screen(["Tetris", "#7be8e0", "Fill rows to clear them.\nFour at once score most."], 1.0, &cast);
}

fn cells(rows: &str) -> impl Iterator<Item = (i32, i32)> {
    (0..).zip(rows.split(' ')).flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x as i32, y)))
}

fn add_media(game: &mut Builder) {
    let grid = Canvas::paint(8, 9, |x, y| if x == 7 && y == 7 { 'd' } else { 'k' });
    let bricks = Canvas::paint(32, 17, |x, y| if y % 8 == 0 || (x + y / 8 * 8) % 16 == 0 { 'k' } else { 'n' });
    game.sheet("Tiles", &[("Bevel", Canvas::draw(BLOCK).recolored("sS", "ls")), ("Dots", grid), ("Bricks", bricks)]);
    ["Dots", "Bricks"].into_iter().for_each(|frame| game.slice(frame, [0, 0, 0, 1]));
    game.sprite("Block", "Bevel", "enabled:false");
    game.sprite("Grid", "Dots", "width:80 height:161");
    game.sprite("Wall", "Bricks", "width:352 height:209");
    game.make(&container::TYPE, "Folder", "");
    game.add_lettering();

    let mix = Mix::default;
    game.chip_sound("Turn sound", mix().tune(Wave::Pulse, 0.2, 0.03, "E5 B5"));
    game.chip_sound(
        "Land sound",
        mix().sweep(Wave::Triangle, 0.7, [190.0, 50.0], 0.12).sweep(Wave::Noise, 0.2, [1800.0, 600.0], 0.06),
    );
    game.chip_sound("Clear sound", mix().tune(Wave::Square, 0.35, 0.05, "D5 F5 A5 D6 F6 A6 - -"));
    game.chip_sound("Lose sound", mix().tune(Wave::Square, 0.35, 0.14, "D5 A4 F4 D4 - -"));
    let lead = "D5 - F5 E5 D5 - A4 -  A#4 - D5 C5 A#4 - F4 -  G4 - A#4 D5 G5 - F5 E5  A5 - E5 - C#5 - A4 .
        D5 - F5 G5 A5 - D6 -  C6 - A#5 A5 A#5 - G5 -  A5 - G5 F5 E5 - C#5 E5  D5 - A4 - D5 - . .";
    let bass = "D3 A3 D3 A3 D3 A3 D3 A3  A#2 F3 A#2 F3 A#2 F3 A#2 F3  G2 D3 G2 D3 G2 D3 G2 D3  A2 E3 A2 E3 A2 E3 A2 C#3
        D3 A3 D3 A3 D3 A3 D3 A3  G2 D3 G2 D3 G2 D3 G2 D3  A2 E3 A2 E3 A2 E3 A2 E3  D3 A3 D3 A2 D3 . D3 .";
    game.chip_sound("Theme", song(0.2, lead, bass, ". C9 C8 C9"));
}

fn piece((color, rows): (u32, &str)) -> Value {
    let struct_of = |fields: &[(&str, Value)]| {
        Value::from(Fields::from_iter(fields.iter().map(|(name, value)| ((*name).into(), value.clone()))))
    };
    let cells = cells(rows).map(|(x, y)| struct_of(&[("x", x.into()), ("y", y.into())])).collect();
    struct_of(&[("color", Value::Color(color)), ("size", (rows.split(' ').count() as i32).into()), ("cells", cells)])
}

fn add_data(game: &mut Builder) {
    let (cell, piece_type) = (game.make(&structure::TYPE, "Cell", ""), game.make(&structure::TYPE, "Piece", ""));
    let typed =
        |name, kind, of: &pinwheel_model::Id| Variable { struct_type: Some(of.clone()), ..Variable::new(name, kind) };
    let number = |name| Variable::new(name, ValueKind::Number);
    game.apply(Edit::declare(&cell, ["x", "y"].map(number)));
    let cells = typed("cells", ValueKind::List, &cell);
    game.apply(Edit::declare(&piece_type, [Variable::new("color", ValueKind::Color), number("size"), cells.clone()]));

    let all =
        Variable { value: Some(PIECES.into_iter().map(piece).collect()), ..typed("all", ValueKind::List, &piece_type) };
    let shapes = game.make(&variables::TYPE, "Shapes", "");
    game.apply(Edit::declare(&shapes, [all]));

    let state = game.variables("Game", "scope:scene", "score:0 lines:0 level:1 x:0 y:0 waited:0 board:[]");
    let mut declared = game.project.variables_of(&state).unwrap_or_default().to_vec();
    declared.extend(["piece", "next"].map(|name| typed(name, ValueKind::Struct, &piece_type)));
    declared.extend([cells, typed("bag", ValueKind::List, &piece_type)]);
    game.apply(Edit::declare(&state, declared));
    game.variables("Records", "persistent:true", "best:0");
}

/// A white bar over a full row, which widens and fades as sparks fly.
fn add_flash(game: &mut Builder) {
    game.bursts(&[]);
    game.make(&sprite::TYPE, "Glare", "width:80 height:8 color:#fff7ec");
    let fade =
        game.animation("Glare fading", &game.named("Glare"), &[("fps", 20.into()), ("playback", "onceHold".into())]);
    game.row(&fade, None, "height", "quadIn", [(0, 8), (7, 0)]);
    game.row(&fade, None, "width", "quadOut", [(0, 80), (7, 104)]);
    game.behavior("Animate", crate::platformer::logic::ANIMATE);
    game.container("Flash", "", |game| {
        let glare = game.attach("Glare", None, "");
        game.attach("Animate", Some(&glare), "animation:@Glare_fading");
        [-30, 0, 30].into_iter().for_each(|x| drop(game.put("Burst", None, [x, 0, 0], "color:#ffd24d weight:260")));
        game.attach("Lifetime", None, "seconds:0.6");
    });
}

fn panel(game: &mut Builder, heading: &str, [x, y]: [i32; 2], height: i32) -> pinwheel_model::Id {
    let panel = game.put("Panel", None, [x, y, 0], &format!("width:76 height:{height}"));
    game.rename(&panel, &format!("{heading} panel"));
    game.label(&format!("{heading} heading"), Some(&panel), [0, 11 - height / 2], heading, "color:#8b8fb0");
    panel
}

fn add_panels(game: &mut Builder) {
    for (name, y, color) in
        [("Score", -65, "#ffd24d"), ("Lines", -22, "#fff7ec"), ("Level", 22, "#fff7ec"), ("Best", 65, "#7be8e0")]
    {
        let panel = panel(game, name, [-88, y], 38);
        game.label(name, Some(&panel), [0, 6], "0", &format!("fontSize:16 color:{color}"));
    }
    let next = panel(game, "Next", [88, -60], 48);
    for index in 0..4 {
        let block = game.put("Block", Some(&next), [8 * index - 12, 0, 1], "");
        game.rename(&block, &format!("Next {index}"));
    }
    let keys = panel(game, "Keys", [88, 44], 80);
    game.label("Key list", Some(&keys), [0, 6], "← → Move\n↑ Turn\nZ Turn back\n↓ Hurry\nSpace Drop", "");
}

fn add_well(game: &mut Builder) {
    game.put("Wall", None, [0, 0, -10], "");
    let well = game.put("Panel", None, [0, 0, 0], "width:86 height:168");
    game.rename(&well, "Well");
    game.put("Grid", Some(&well), [0, 0, 1], "");
    let board = game.folder("Board");
    for index in 0..200 {
        let cell = game.put("Block", Some(&board), [index % 10 * 8 - 36, index / 10 * 8 - 76, 5], "");
        game.rename(&cell, &format!("Cell {index}"));
    }
}
