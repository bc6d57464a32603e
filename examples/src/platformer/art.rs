use crate::Builder;
use crate::canvas::{Canvas, speckle};
use crate::synth::{Mix, Wave, song};

const FOX: &str = "
    .....o.....o..
    .....oo...oo..
    .....oiooooo..
    ....oooooooo..
    ....oookookoo.
    ....oookookoo.
    ....wwooowwwwk
    w....wwwwwww..
    ww...rrrrrr...
    woo.rRoowwo...
    .ooo.ooowwo...
    ..OOOOoowwo...";
const FOX_LEGS: [(&str, usize, &str); 7] = [
    ("Fox stands", 0, ".....OO..oo... .....uu..uu..."),
    ("Fox breathes", 1, ".............. .....uu..uu..."),
    ("Fox runs 1", 0, "....OO....oo.. ...uu......uu."),
    ("Fox runs 2", 1, ".............. ......uuuu...."),
    ("Fox runs 3", 0, ".....oo..OO... ....uu....uu.."),
    ("Fox runs 4", 1, ".............. .....uu.uu...."),
    ("Fox leaps", 0, "...uOO....oou. .............."),
];
const BEETLE: &str = "
    ...pppp.....y.
    .ppiipppp..y..
    pipppPppppddd.
    pppppPpppPdwkd
    ppppPPppPPdwkd
    PPPPPPPPPPddd.";
const COINS: [&str; 4] = [
    "..yyyy.. .ywwyyY. ywyyYyyY ywyyYyyY yyyyYyyY yyyyYyyY .yyyyyY. ..YYYY..",
    "...yy... ..ywyY.. .ywyYyY. .ywyYyY. .yyyYyY. .yyyYyY. ..yyyY.. ...YY...",
    "...wy... ...wy... ...wY... ...yY... ...yY... ...yY... ...yY... ...YY...",
    "...yy... ..Yywy.. .YyYywy. .YyYywy. .YyYyyy. .YyYyyy. ..Yyyy.. ...YY...",
];
const SPIKES: &str = "
    ...k.......k....
    ..kwk.....kwk...
    ..kwk.....kwk...
    .kwlsk...kwlsk..
    .kwlsk...kwlsk..
    kwllssk.kwllssk.
    kwllssk.kwllssk.
    kdddddkkkdddddkk";
const CRATE: &str = "
    tttttttttttttt
    tsTTTTTTTTTTst
    tTuuuuuuuuttTt
    tTuTTTTTTttuTt
    tTuTTTTTttuTTt
    tTuuuuuttuuuTt
    tTuTTTttuTTTTt
    tTuTTttuTTTTTt
    tTuuttuuuuuuTt
    tTuttuTTTTTTTt
    tTttuTTTTTTTTt
    tTTTTTTTTTTTTt
    tsttttttttttst
    uuuuuuuuuuuuuu";
const PLANK: &str = "
    .kkkkkkkkkkkkkkkkkk.
    ktttttttttktttttttTk
    kTTTsTTTTTkTTTTsTTTk
    kuuuuuuuuukuuuuuuuuk
    .kkkkkkkkkkkkkkkkkk.";
const BUSH: &str = "
    .......gggg...........
    .....gggggggg.........
    ....ggggGggggG..ggg...
    ..ggGggggggGgGGggggG..
    .ggggGggGgggGGggGggGG.
    gggGgggggGGGGGgggGGGG.
    gGgggGGGGGGhGGGGGGGhGh
    GGGGGGGhGGhhhGGGhGhhhh";
const FLOWERS: &str = ".w........ wyw....i.. .w....iyi. .G.....i.. .G.g...G.. gG.G.g.G.g";
const CRYSTAL: &str = "
    ....w.....
    ...wcC....
    ...wcC....
    ...ccC..c.
    .c.ccC.cC.
    .cCccCccC.
    .cCccCcCC.
    ..CCCCCC..";
const SHEET: &str = "Sprites";

fn fox(sinks: usize, legs: &str) -> Canvas {
    Canvas::blank(14, 14).with(&Canvas::draw(legs), [0, 12]).with(&Canvas::draw(FOX), [0, sinks]).outlined()
}

/// Eight pixels of border around a middle that repeats.
fn ground() -> Canvas {
    Canvas::paint(32, 32, |x, y| {
        let turf = 4 + [0, 1, 1, 0, 0, 1, 2, 1][x % 8];
        match (x.min(31 - x), y) {
            (0, 0) => '.',
            (0, _) | (_, 0 | 31) => 'k',
            _ if y < turf - 2 => 'g',
            _ if y < turf => 'G',
            (1, _) | (_, 30) => 'u',
            _ if y == turf => 'u',
            _ => ['u', 'u', 't'].get(speckle(x / 2, y, 36) as usize).copied().unwrap_or('T'),
        }
    })
}

fn flag(wave: usize) -> Canvas {
    let picture = Canvas::paint(14, 31, |x, y| {
        let cloth = y.wrapping_sub(3 + (x / 3 + wave) % 2 * usize::from(x > 3));
        match (x, y) {
            (0..2, 0..2) => 'y',
            (0, _) => 'l',
            (1, _) => 's',
            _ if cloth < 8 => ['w', 'r'][((x - 2) / 3 + cloth / 4) % 2],
            _ => '.',
        }
    });
    picture.outlined()
}

/// Rounded humps that repeat sideways, in white for a sprite to tint.
fn hills(humps: &[[i32; 3]]) -> Canvas {
    Canvas::paint(160, 128, |x, y| {
        let is_under = |&[middle, top, flatness]: &[i32; 3]| {
            let away = (x as i32 - middle + 240) % 160 - 80;
            y as i32 >= top + away * away / flatness
        };
        if humps.iter().any(is_under) { 'w' } else { '.' }
    })
}

fn clouds() -> Canvas {
    let puffs = [[20, 22, 7], [31, 18, 10], [43, 22, 7], [112, 48, 5], [121, 45, 8], [131, 47, 6], [139, 49, 4]];
    Canvas::paint(192, 64, |x, y| {
        let is_in = |&[cx, cy, radius]: &[i32; 3]| (x as i32 - cx).pow(2) + (y as i32 - cy).pow(2) <= radius * radius;
        if puffs.iter().any(is_in) && y < if x < 96 { 26 } else { 52 } { 'w' } else { '.' }
    })
}

pub(crate) fn add_pictures(game: &mut Builder) {
    let mut frames = Vec::from_iter(FOX_LEGS.map(|(name, sinks, legs)| (name, fox(sinks, legs))));
    let beetle = |legs| Canvas::draw(&format!("{BEETLE} {legs}")).outlined();
    frames.extend(
        ["Coin 1", "Coin 2", "Coin 3", "Coin 4"].into_iter().zip(COINS.map(|coin| Canvas::draw(coin).outlined())),
    );
    frames.extend([
        ("Beetle 1", beetle(".d...d...d....")),
        ("Beetle 2", beetle("...d...d...d..")),
        ("Flag 1", flag(0)),
        ("Flag 2", flag(1)),
        ("Turf", ground()),
        ("Rock", ground().recolored("gGTut", "cCdms")),
        ("Board", Canvas::draw(PLANK)),
        ("Girder", Canvas::draw(PLANK).recolored("tTus", "lsdy")),
        ("Box", Canvas::draw(CRATE).outlined()),
        ("Points", Canvas::draw(SPIKES)),
        ("Leaves", Canvas::draw(BUSH)),
        ("Petals", Canvas::draw(FLOWERS)),
        ("Gem", Canvas::draw(CRYSTAL)),
    ]);
    game.sheet(SHEET, &frames);
    ["Turf", "Rock"].into_iter().for_each(|frame| game.slice(frame, [8; 4]));
    ["Board", "Girder"].into_iter().for_each(|frame| game.slice(frame, [2, 0, 2, 0]));
}

pub(super) fn add_backdrops(game: &mut Builder) {
    let far = hills(&[[30, 0, 36], [105, 16, 50]]);
    let near = hills(&[[10, 10, 110], [70, 22, 70], [120, 4, 90]]);
    game.sheet("Backdrops", &[("Peaks", far), ("Slopes", near), ("Puffs", clouds())]);
    ["Peaks", "Slopes", "Puffs"].into_iter().for_each(|frame| game.slice(frame, [0, 0, 0, 1]));
}

pub(super) fn add_sounds(game: &mut Builder) {
    let mix = Mix::default;
    game.chip_sound("Jump sound", mix().sweep(Wave::Square, 0.35, [260.0, 720.0], 0.16));
    game.chip_sound("Coin sound", mix().tune(Wave::Pulse, 0.35, 0.06, "C6 G6 - - -"));
    game.chip_sound(
        "Stomp sound",
        mix().sweep(Wave::Triangle, 0.6, [420.0, 90.0], 0.16).sweep(Wave::Noise, 0.3, [3000.0, 800.0], 0.08),
    );
    game.chip_sound(
        "Hurt sound",
        mix().sweep(Wave::Square, 0.4, [520.0, 60.0], 0.45).sweep(Wave::Noise, 0.3, [4000.0, 500.0], 0.25),
    );
    game.chip_sound("Flag sound", mix().tune(Wave::Pulse, 0.35, 0.09, "C5 E5 G5 C6 - G5 C6 - - -"));
    let lead = "E5 - G5 - C6 - G5 E5  A5 - - G5 E5 - . .  F5 - A5 - C6 - A5 F5  G5 - D5 E5 D5 - . .
        E5 - G5 - C6 - D6 E6  C6 - - A5 E5 - G5 -  F5 - A5 G5 F5 E5 D5 B4  C5 - E5 - C5 - . .";
    let bass = "C3 . G3 . C3 . G3 .  A2 . E3 . A2 . E3 .  F2 . C3 . F2 . C3 .  G2 . D3 . G2 . B2 .
        C3 . G3 . C3 . G3 .  A2 . E3 . A2 . E3 .  F2 . C3 . G2 . D3 .  C3 . G2 . C3 . . .";
    game.chip_sound("Theme", song(0.19, lead, bass, "C6 . C9 . C8 . C9 C9"));
}
