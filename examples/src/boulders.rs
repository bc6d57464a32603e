//! Dig for gems under loose boulders. All of its logic is picture rules: it has no graph.

use crate::canvas::{Canvas, speckle};
use crate::rule_notation::Legend;
use crate::{Builder, Example};
use pinwheel_model::rules::Appearance;
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Edit, Id, Variable};

const LEGEND: Legend = &[
    ('M', "Miner"),
    ('O', "Boulder"),
    ('G', "Gem"),
    (':', "Dirt"),
    ('#', "Wall"),
    ('E', "Exit"),
    ('N', "Counter"),
    ('K', "Key listener"),
];

/// The counter in the top wall shows how many gems are left.
const CAVES: [&str; 2] = [
    "
    #########gN#########
    #M:::O::::::#::O:G:#
    #::::G:::O::#::::::#
    #::::::::G::#:O:####
    #######::::::::::::#
    #G:O.:#:::######:::#
    #:::::#::O..::G#:O:#
    #::::::::####:####:#
    #:O:::G::::::::::::#
    #:::::::::O:::::::E#
    ####################",
    "
    #########gN#########
    #M::#:OOO::#:::O::G#
    #:::#::G:::#:::O:::#
    #:O.:::::::::::G:::#
    #:#G#:::#####:::####
    #:###:O:#G.O::::::G#
    #::::::.#:.##:::O:O#
    #O:O:::.#:###:::::.#
    #G:G:::::::::::##:.#
    #::::::::O::::::::E#
    ####################",
];

/// For each arrow key: what lies ahead, and what stepping onto it does besides.
const STEPS: [(&str, char, &str); 4] = [
    ("Walk", '.', ""),
    ("Dig", ':', ""),
    ("Take a gem", 'G', " | do grid.gems subtract 1"),
    ("Leave", 'E', " | if E.appearance = open | do setting.stage set grid.next | do Game.next set grid.next"),
];

const BOULDER: &str = "
    Fall: @/. > ./@ | do @.falling set yes
    Hit: @/M | if @.falling = yes | do @.falling set no | do Game.next set setting.stage | do setting.stage set Buried
    # A boulder does not stay on top of another.
    Roll left: .@/.O > @./.O
    Roll right: @./O. > .@/O.
    Land: @ | if @.falling = yes | do @.falling set no";

const MINER: &str = "
    ....yyyyy.....
    ...yyyyyyyw...
    ..YYYYYYYYww..
    ...tttktkt....
    ...tttktkt....
    ...Tttttttt...
    ....TTTTT.....
    ...bbBbbBb....
    ..tbbBbbBbt...
    ..tbBBBBBbt...
    ...BBBBBBB....
    ...BBB.BBB....
    ...uuu.uuuu...
    ..............";
const ROCK: &str = "
    ....llllll....
    ..lllllssssd..
    .llwllssssssd.
    .lwllsssssssd.
    llllssssdsssdd
    lllssssssdssdd
    llssssssssssdd
    lsssdsssssssdd
    lssssdssssssdd
    ssssssssssdddd
    .ssssssssdddd.
    .dssssddddddd.
    ..dddddddddd..
    ....dddddd....";
const GEM: &str = "
    ..............
    ...cccccccc...
    ..cwwcccccCC..
    .cwwcccccccCC.
    cccccccccccCCC
    CCbbbbbbbbBBBB
    .CCbbbbbbbBBB.
    ..CCbbbbbBBB..
    ...CbbbbBBB...
    ....CbbbBB....
    .....CbBB.....
    ......CB......
    ..............
    ..............";
#[rustfmt::skip]
const DIGITS: [&str; 10] = [
    "yyy y.y y.y y.y yyy", ".y. yy. .y. .y. yyy", "yyy ..y yyy y.. yyy", "yyy ..y .yy ..y yyy", "y.y y.y yyy ..y ..y",
    "yyy y.. yyy ..y yyy", "yyy y.. yyy y.y yyy", "yyy ..y ..y .y. .y.", "yyy y.y yyy y.y yyy", "yyy y.y yyy ..y yyy",
];

pub(crate) fn build() -> Example {
    let mut game = Builder::new("Boulders");
    game.tune(&game.holder.clone(), "background:#1a1626 gridSize:16");
    game.add_camera([0, 0]);
    game.add_lettering();
    add_cast(&mut game);
    let stage = game.make(&grid::TYPE, "Stage", "columns:20 rows:11 squareSize:16 interval:0.125 color:#1a1626");
    game.apply(Edit::declare(&stage, [Variable::holding("gems", 0), Variable::holding("next", "")]));
    add_rules(&mut game);

    let [first, second, won] = ["Cave 1", "Cave 2", "Win screen"];
    let lines = "Take every gem, then find the exit.\nArrows dig and push. Mind your head!";
    add_screen(&mut game, "Title screen", ["Boulders", "#7be8e0", lines, "Press Enter"]);
    for (name, map, next) in [(first, CAVES[0], second), (second, CAVES[1], won)] {
        let cave = add_stage(&mut game, name, next);
        game.set(&cave, &[("gems", (map.matches('G').count() as i32).into())]);
        game.populate(&cave, &[LEGEND, &[('g', "Gem sign")]].concat(), map);
    }
    add_screen(&mut game, won, ["You win!", "#ffd24d", "Every gem is yours.", "Well dug."]);
    add_screen(&mut game, "Buried", ["Ouch!", "#e5484d", "A boulder fell on you.", "Enter digs you out"]);
    game.finish()
}

fn add_stage(game: &mut Builder, name: &str, next: &str) -> Id {
    let stage = game.put("Stage", None, [-160, 88, 0], &format!("enabled:{} next:{next:?}", name == "Title screen"));
    game.rename(&stage, name);
    stage
}

/// A stage with words on it, and an actor that nobody sees, which waits for Enter.
fn add_screen(game: &mut Builder, name: &str, [heading, color, lines, prompt]: [&str; 4]) {
    let screen = add_stage(game, name, "");
    let ground = format!("K/{}:G:O:::G::G:::O:G:::/{}", "./".repeat(8), "#".repeat(20));
    game.populate(
        &screen,
        &[('K', "Key listener"), ('G', "Gem"), ('#', "Wall"), (':', "Dirt"), ('O', "Boulder")],
        &ground,
    );
    let panel = game.put("Panel", Some(&screen), [160, -104, 1], "width:220 height:108");
    game.label(&format!("{name} heading"), Some(&panel), [0, -29], heading, &format!("fontSize:24 color:{color}"));
    game.label(&format!("{name} words"), Some(&panel), [0, 6], lines, "color:#c9d1e6");
    game.label(&format!("{name} prompt"), Some(&panel), [0, 38], prompt, "color:#7be8e0");
}

fn add_cast(game: &mut Builder) {
    let dirt = Canvas::paint(16, 16, |x, y| ['T', 'k', 'u'][speckle(x, y, 22).min(2) as usize]).recolored("k", "n");
    let wall = Canvas::paint(16, 16, |x, y| match (y % 8, (x + y / 8 * 8) % 16) {
        (7, _) | (_, 15) => 'n',
        (0, _) | (_, 0) => 's',
        _ => 'd',
    });
    let gate = |inside: fn(usize, usize) -> char| {
        let arch = Canvas::paint(12, 14, |x, y| if y < 2 && x.min(11 - x) < 2 - y { '.' } else { inside(x, y) });
        wall.with(&arch.outlined(), [1, 1])
    };
    let digit = |rows: &str| {
        let small = Canvas::draw(rows);
        Canvas::paint(16, 16, |_, _| 'k').with(&Canvas::paint(6, 10, |x, y| small.at(x / 2, y / 2)), [4, 3])
    };
    let gem = Canvas::draw(GEM).outlined();
    let numbers = Vec::from_iter((0..10).map(|number| number.to_string()));
    let cast = [
        ("Miner", 3, vec![("miner", Canvas::draw(MINER).outlined())]),
        ("Boulder", 2, vec![("boulder", Canvas::draw(ROCK).outlined())]),
        ("Gem", 1, vec![("gem", gem.clone())]),
        ("Dirt", 0, vec![("dirt", dirt)]),
        ("Wall", 0, vec![("wall", wall.clone())]),
        (
            "Exit",
            0,
            vec![
                ("shut", gate(|x, _| if x % 3 == 1 { 'l' } else { 'k' })),
                ("open", gate(|_, y| ['w', 'y', 'o'][y / 5])),
            ],
        ),
        ("Gem sign", 0, vec![("sign", Canvas::paint(16, 16, |_, _| 'k').with(&gem, [0, 1]))]),
        ("Counter", 0, numbers.iter().map(String::as_str).zip(DIGITS.map(digit)).collect()),
    ];
    let frame_name = |look: &str| format!("{look} tile");
    let frames =
        Vec::from_iter(cast.iter().flat_map(|(.., looks)| looks).map(|(look, art)| (frame_name(look), art.clone())));
    game.sheet("Tiles", &Vec::from_iter(frames.iter().map(|(name, art)| (name.as_str(), art.clone()))));
    for (name, layer, looks) in cast {
        let id = game.make(&character::TYPE, name, &format!("layer:{layer}"));
        let appearances = looks.iter().map(|(look, _)| Appearance::new(look, look, &game.named(&frame_name(look))));
        game.apply(Edit::SetAppearances { id, appearances: appearances.collect() });
    }
    game.make(&character::TYPE, "Key listener", "opacity:0");
    game.apply(Edit::declare(&game.named("Boulder"), [Variable::holding("falling", "no")]));
    game.variables("Game", "", "next:\"Cave 1\"");
}

fn add_rules(game: &mut Builder) {
    let mut miner = String::new();
    for (key, turn) in [("Left", "flip-x"), ("Right", "0"), ("Up", ""), ("Down", "")] {
        // The marks of a line of squares, from the miner onwards, as a picture.
        let line = |marks: &str| match key {
            "Left" => marks.chars().rev().collect(),
            "Right" => marks.to_owned(),
            "Up" => Vec::from_iter(marks.chars().rev().map(String::from)).join("/"),
            _ => Vec::from_iter(marks.chars().map(String::from)).join("/"),
        };
        let face = if turn.is_empty() { String::new() } else { format!(" | do @.orientation set {turn} | skip") };
        miner += &format!("key {key}\n");
        for (name, ahead, more) in STEPS {
            miner += &format!("  {name}: {} > {}{face}{more}\n", line(&format!("@{ahead}")), line(".@"));
        }
        if !turn.is_empty() {
            miner += &format!("  Push: {} > {}{face}\n", line("@O."), line(".@O"));
        }
    }
    game.rules("Miner", LEGEND, &miner);
    game.rules("Boulder", LEGEND, BOULDER);
    game.rules("Exit", LEGEND, "Open: @ | if grid.gems = 0 | if @.appearance = shut | do @.appearance set open");
    game.rules("Counter", LEGEND, "Count: @ | if @.appearance != grid.gems | do @.appearance set grid.gems");
    game.rules("Key listener", LEGEND, "key Enter\n  Go on: @ | do setting.stage set Game.next");
}
