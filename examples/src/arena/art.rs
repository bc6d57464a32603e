use crate::Builder;
use crate::canvas::{Canvas, speckle};
use crate::synth::{Mix, Wave, song};

const ROBOT: &str = "
    .....yy.....
    ......s.....
    ..wwwwwwww..
    .wllllllllw.
    .llnnnnnnnl.
    slnnnccnccn.
    slnnnccnccn.
    .llnnnnnnnl.
    ..ssssssss..
    .b.bbbbbb.b.
    .l.bbyybB.l.
    ...BBBBBB...";
const SLIME: [&str; 2] = [
    "
    ..............
    .....rrrr.....
    ...rriirrrr...
    ..rriirrrrrr..
    ..rirrrrrrrr..
    .rrrrkrrrrkrr.
    .rrrrwkrrkwrr.
    .rrrrwkrrkwrR.
    .rrrrrrrrrrrR.
    .RrrrrkkkkrRR.
    ..RRRRRRRRRR..",
    "
    ..............
    ..............
    ..............
    ....rrrrrr....
    ..rriiirrrrr..
    .rrirrrrrrrrr.
    rrrrrkrrrrkrrr
    rrrrrwkrrkwrrR
    rrrrrwkrrkwrrR
    RrrrrrrkkrrrRR
    .RRRRRRRRRRRR.",
];
const HEART: &str = ".rr.rr. rirrrrr rrrrrrR .rrrrR. ..rrR.. ...R...";
const BOLT: &str = "....yyyy. .ooyywwwy ooyywwwwy .ooyywwwy ....yyyy.";
const BAR: &str = ".gggggg. gwwwwwwg gggggggg gggggggg GGGGGGGG .GGGGGG.";

/// Four slabs, with a border of one pixel that is never in view.
fn floor() -> Canvas {
    Canvas::paint(34, 34, |x, y| match ((x + 15) % 16, (y + 15) % 16) {
        (15, _) | (_, 15) => 'n',
        (2 | 12, 2 | 12) => 'd',
        _ if speckle(x, y, 40) == 0 => 'n',
        _ => 'm',
    })
}

/// A top, and a front face of six pixels.
fn wall() -> Canvas {
    Canvas::paint(24, 28, |x, y| match (x.min(23 - x), y) {
        (0, 0 | 27) => '.',
        (0, _) | (_, 0 | 27) => 'k',
        (_, 1) => 'l',
        (_, 23) if x % 8 < 4 => 'c',
        (_, 21..) => 'd',
        (1, _) | (_, 20) => 'l',
        _ if (x + y) % 8 == 0 && y % 4 == 2 => 'd',
        _ => 's',
    })
}

fn gate() -> Canvas {
    Canvas::paint(24, 24, |x, y| {
        let [x, y] = [x, y].map(|axis| 2 * axis as i32 - 23);
        match x * x + y * y {
            0..90 => 'k',
            90..200 => 'P',
            200..330 => 'n',
            330..500 if x.abs().min(y.abs()) > 3 => 'p',
            _ => '.',
        }
    })
}

pub(crate) fn add_pictures(game: &mut Builder) {
    let robot = |legs| Canvas::draw(&format!("{ROBOT} {legs}")).outlined();
    let frames = [
        ("Robot 1", robot("...ss..ss... ...ll.......")),
        ("Robot 2", robot("...ss..ss... .......ll...")),
        ("Slime 1", Canvas::draw(SLIME[0]).outlined()),
        ("Slime 2", Canvas::draw(SLIME[1]).outlined()),
        ("Heart shape", Canvas::draw(HEART).outlined()),
        ("Bolt", Canvas::draw(BOLT)),
        ("Bar", Canvas::draw(BAR)),
        ("Ring", gate()),
        ("Slabs", floor()),
        ("Block", wall()),
    ];
    game.sheet("Sprites", &frames);
    game.slice("Bar", [2, 0, 2, 0]);
    game.slice("Slabs", [1; 4]);
    game.slice("Block", [4, 4, 4, 8]);
}

pub(super) fn add_sounds(game: &mut Builder) {
    let mix = Mix::default;
    game.chip_sound("Shot sound", mix().sweep(Wave::Pulse, 0.22, [1100.0, 300.0], 0.1));
    game.chip_sound(
        "Hit sound",
        mix().sweep(Wave::Noise, 0.35, [5000.0, 1500.0], 0.07).sweep(Wave::Square, 0.2, [300.0, 200.0], 0.07),
    );
    game.chip_sound(
        "Splat sound",
        mix().sweep(Wave::Noise, 0.45, [2400.0, 300.0], 0.3).sweep(Wave::Triangle, 0.5, [200.0, 40.0], 0.25),
    );
    game.chip_sound("Hurt sound", mix().sweep(Wave::Square, 0.5, [240.0, 70.0], 0.3));
    game.chip_sound("Heal sound", mix().tune(Wave::Triangle, 0.5, 0.06, "E5 A5 C#6 E6 - -"));
    game.chip_sound("Wave sound", mix().tune(Wave::Square, 0.3, 0.1, "A4 . A4 E5 - - -"));
    game.chip_sound("End sound", mix().tune(Wave::Pulse, 0.35, 0.12, "A4 E5 A5 - E5 A5 - - -"));
    let lead = "A4 . A4 C5 . E5 - D5  C5 . A4 - - . G4 .  F4 . F4 A4 . C5 - A4  B4 - G#4 - E4 - . .
        A4 . A4 C5 . E5 - G5  A5 . G5 E5 - . D5 .  F5 - E5 D5 - C5 D5 -  E5 - - B4 G#4 - B4 -";
    let bass = "A2 A2 A3 A2 A2 A3 A2 A3  A2 A2 A3 A2 G2 G3 G2 G3  F2 F2 F3 F2 F2 F3 F2 F3  E2 E2 E3 E2 E2 E3 G#2 B2";
    game.chip_sound("Theme", song(0.16, lead, bass, "C6 C9 C8 C9 C6 C6 C8 C9"));
}
