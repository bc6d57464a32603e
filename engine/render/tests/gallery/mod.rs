//! One scene with every shader node on every kind of wearer, and every particle node, beside what each pixel must
//! be, worked out without a GPU. The browser tests draw it too.

mod particles;
mod shaders;

use pinwheel_examples::Builder;
use pinwheel_model::types::camera;
use pinwheel_model::{GraphKind, Id};

/// The scene is checked after this many ticks.
pub const TICKS: u32 = 30;
const SECONDS: f64 = 0.5;
/// With no red, so that the red of a white text is its alpha.
const BACKGROUND: u32 = 0x003060;
const COLUMNS: usize = 11;
const BLOCK: i32 = 54;

/// Straight, from 0 to 1.
type Rgba = [f64; 4];
/// By place in the camera's picture.
pub type Pixels<'a> = &'a dyn Fn(i32, i32) -> [u8; 3];

pub struct Gallery {
    text_size: [f64; 2],
    sources: Vec<Id>,
}

impl Gallery {
    pub fn build() -> (Builder, Self) {
        let mut game = Builder::new("Gallery");
        game.set(&game.holder.clone(), &[("background", f64::from(BACKGROUND).into())]);
        game.object(&camera::TYPE, "Camera", None, [320.0, 180.0], &[]);
        let (text_size, sources) = (shaders::build(&mut game), particles::build(&mut game));
        let used =
            |id| game.project.assets().flat_map(|asset| asset.graph.nodes()).any(|node| std::ptr::eq(node.spec, id));
        for kind in [GraphKind::Shader, GraphKind::Particles] {
            let nodes =
                pinwheel_catalog::NODES.of(kind).filter(|spec| spec.category != pinwheel_model::Category::Layout);
            nodes.for_each(|spec| assert!(used(spec), "{} has no case for {kind:?}", spec.id));
        }
        (game, Self { text_size, sources })
    }

    /// The first wrong pixel of each case and wearer.
    pub fn check(&self, pixels: Pixels) -> Result<(), String> {
        let faults = [shaders::faults(pixels, self.text_size), particles::faults(pixels, &self.sources)].concat();
        if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
    }
}

fn rgba(color: u32) -> Rgba {
    let [_, red, green, blue] = color.to_be_bytes().map(|channel| f64::from(channel) / 255.0);
    [red, green, blue, 1.0]
}

fn mix(a: f64, b: f64, share: f64) -> f64 {
    a + (b - a) * share
}

fn over(below: Rgba, above: Rgba) -> Rgba {
    let above = above.map(|channel| channel.clamp(0.0, 1.0));
    std::array::from_fn(|channel| mix(below[channel], above[channel], above[3]))
}

fn fault(pixels: Pixels, [x, y]: [i32; 2], expected: Rgba) -> Option<String> {
    let (actual, expected) = (pixels(x, y), expected.map(|channel| (channel * 255.0).round() as u8));
    let is_near = actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 2);
    (!is_near).then(|| format!("({x}, {y}) is {actual:?}, not {:?}", &expected[..3]))
}

/// One round of PCG-RXS-M-XS.
fn hash(number: u32) -> u32 {
    let state = number.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
    let word = (state >> ((state >> 28) + 4) ^ state).wrapping_mul(277_803_737);
    word >> 22 ^ word
}

fn chance(first: u32, second: u32) -> f64 {
    f64::from(hash(hash(first).wrapping_add(second))) / 4_294_967_296.0
}
