use super::*;
use pinwheel_model::types::particles;

const TOP: i32 = 4 * BLOCK;
const HEIGHT: i32 = 36;
const SIZE: f64 = 4.0;
const LIFETIME: f64 = 2.0;

/// What a graph can know of one particle.
struct Of {
    index: f64,
    age: f64,
    seed: u32,
}

impl Of {
    fn random(&self, node: u32) -> f64 {
        chance(self.index as u32, hash(hash(self.seed).wrapping_add(node)))
    }
}

#[derive(Clone, Copy)]
struct Particle {
    x: f64,
    y: f64,
    scale: [f64; 2],
    degrees: f64,
    color: Rgba,
}

const PLAIN: Particle = at(0.0, 0.0);

const fn at(x: f64, y: f64) -> Particle {
    Particle { x, y, scale: [1.0; 2], degrees: 0.0, color: [1.0; 4] }
}

/// The node `n` with any more statements, the output that becomes x, and the result. The source makes 7 a second.
type Case = (&'static str, &'static str, fn(&Of) -> Particle);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("age; m = multiply b:90; n.age > m.a", "m.result", |of| at(of.age / LIFETIME * 90.0, 0.0)),
    ("age_seconds; m = multiply b:45; n.seconds > m.a", "m.result", |of| at(of.age * 45.0, 0.0)),
    ("time; m = multiply b:20; n.seconds > m.a", "m.result", |_| at(SECONDS * 20.0, 0.0)),
    ("index; m = multiply b:-7; n.index > m.a", "m.result", |of| at(of.index * -7.0, 0.0)),
    ("random min:-20 max:20; r = random min:-12 max:12; r.result > o.y", "result", |of| at(of.random(0) * 40.0 - 20.0, of.random(1) * 24.0 - 12.0)),
    ("start_velocity angle:-30 speed:50; n.y > o.y", "x", |of| at(0.75_f64.sqrt() * 50.0 * of.age, -25.0 * of.age)),
    ("gravity strength:100; n.y > o.y", "x", |of| at(0.0, 50.0 * of.age * of.age)),
    ("gravity strength:100 angle:180; n.y > o.y", "x", |of| at(-50.0 * of.age * of.age, 0.0)),
    ("property max:20", "value", |_| at(13.0, 0.0)),
    ("number value:-9; c = color_property; c.color > o.color", "value", |_| Particle { color: rgba(0x336699), ..at(-9.0, 0.0) }),
    ("number; c = color value:#fe0180; c.color > o.color", "value", |_| Particle { color: rgba(0xfe0180), ..PLAIN }),
    ("number; c = mix_color a:#ff0000 b:#0080ff t:0.25; c.color > o.color", "value", |_| Particle { color: rgba(0xbf2040), ..PLAIN }),
    ("add a:3 b:9", "result", |_| at(12.0, 0.0)),
    ("subtract a:3 b:9", "result", |_| at(-6.0, 0.0)),
    ("divide a:30 b:4; z = divide a:9 b:0; z.result > o.y", "result", |_| at(7.5, 0.0)),
    ("min a:3 b:9; m = max a:3 b:9; m.result > o.y", "result", |_| at(3.0, 9.0)),
    ("clamp value:30 max:11; c = clamp value:-30 min:-5; c.result > o.y", "result", |_| at(11.0, -5.0)),
    ("mix a:-10 b:30 t:0.75", "result", |_| at(20.0, 0.0)),
    ("sin degrees:390; m = multiply b:20; n.result > m.a", "m.result", |_| at(10.0, 0.0)),
    ("cos degrees:120; m = multiply b:20; n.result > m.a", "m.result", |_| at(-10.0, 0.0)),
    ("sqrt value:81; s = sqrt value:-4; s.result > o.y", "result", |_| at(9.0, 0.0)),
    ("abs value:-14", "result", |_| at(14.0, 0.0)),
    ("floor value:-7.2", "result", |_| at(-8.0, 0.0)),
    ("fract value:-7.25; m = multiply b:20; n.result > m.a", "m.result", |_| at(15.0, 0.0)),
    ("step edge:2; i = index; i.index > n.value; m = multiply b:10; n.result > m.a", "m.result", |of| at(f64::from(of.index >= 2.0) * 10.0, 0.0)),
    ("pow a:-2 b:3; p = pow a:-4 b:0.5; p.result > o.y", "result", |_| at(-8.0, 0.0)),
    ("number value:5; n.value > o.scaleX; h = number value:2; h.value > o.scaleY; r = number value:30; r.value > o.rotation", "value",
        |_| Particle { scale: [5.0, 2.0], degrees: 30.0, ..at(5.0, 0.0) }),
    ("number value:0.25; n.value > o.alpha", "value", |_| Particle { color: [1.0, 1.0, 1.0, 0.25], ..at(0.25, 0.0) }),
];

fn centre(case: usize) -> [i32; 2] {
    [(case % COLUMNS) as i32 * BLOCK + BLOCK / 2, TOP + (case / COLUMNS) as i32 * HEIGHT + HEIGHT / 2]
}

pub fn build(game: &mut Builder) -> Vec<Id> {
    let place = |(index, (node, output, _)): (usize, &Case)| {
        let output = if output.contains('.') { output.to_string() } else { format!("n.{output}") };
        let mut graph = game.graph(&particles::TYPE, "Case");
        graph.write(&format!("o = output; n = {node}; {output} > o.x"));
        let asset = graph.asset;
        game.set(&asset, &[("rate", 7.into()), ("size", SIZE.into()), ("lifetime", LIFETIME.into())]);
        let source = game.place(&asset, None, centre(index).map(f64::from));
        for parameter in game.project.asset(&asset).unwrap().parameters() {
            game.set(
                &source,
                &[(&parameter.name, if &*parameter.name == "tint" { "#336699".into() } else { 13.into() })],
            );
        }
        source
    };
    CASES.iter().enumerate().map(place).collect()
}

pub fn faults(pixels: Pixels, sources: &[Id]) -> Vec<String> {
    let check = |(index, ((node, _, particle), id)): (usize, (&Case, &Id))| {
        let seed = id.bytes().fold(0, |seed: u32, byte| seed.wrapping_mul(0x0100_0193) ^ u32::from(byte));
        let living = [0.0, 1.0, 2.0, 3.0].map(|index| particle(&Of { index, age: SECONDS - index / 7.0, seed }));
        let wrong = (0..BLOCK * HEIGHT).find_map(|at| {
            let (x, y, mut color) = (at % BLOCK - BLOCK / 2, at / BLOCK - HEIGHT / 2, rgba(BACKGROUND));
            for particle in living {
                let (dx, dy) = (f64::from(x) + 0.5 - particle.x, f64::from(y) + 0.5 - particle.y);
                let (sin, cos) = libm::sincos(particle.degrees.to_radians());
                let [half_width, half_height] = particle.scale.map(|scale| scale * SIZE / 2.0);
                let depth = (half_width - (dx * cos + dy * sin).abs()).min(half_height - (dy * cos - dx * sin).abs());
                // A rasteriser may give a pixel on the very edge to either side.
                if depth.abs() < 0.07 {
                    return None;
                }
                color = if depth > 0.0 { over(color, particle.color) } else { color };
            }
            fault(pixels, [centre(index)[0] + x, centre(index)[1] + y], color)
        });
        wrong.map(|wrong| format!("particles of {node}: {wrong}"))
    };
    CASES.iter().zip(sources).enumerate().filter_map(check).collect()
}
