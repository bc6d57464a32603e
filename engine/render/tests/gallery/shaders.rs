use super::*;
use pinwheel_model::types::{particles, shader, sprite, text};
use pinwheel_model::{Edit, Value};

const TINT: u32 = 0xffe0c0;
const FONT_SIZE: i32 = 16;
/// The clear border that a text's picture has around its box.
const MARGIN: i32 = 12;

#[derive(Clone, Copy)]
enum Edge {
    Clamp,
    Mirror,
    Repeat,
}
use Edge::*;

/// What a graph can know at one pixel.
struct At<'a> {
    u: f64,
    v: f64,
    own: Rgba,
    size: [f64; 2],
    sample: &'a dyn Fn(f64, f64, Edge) -> Rgba,
}

impl At<'_> {
    fn grey(&self, level: f64) -> Rgba {
        [level, level, level, self.own[3]]
    }

    fn each(&self, channel: impl Fn(f64) -> f64) -> Rgba {
        [channel(self.own[0]), channel(self.own[1]), channel(self.own[2]), self.own[3]]
    }

    /// Over three widths and heights of the picture.
    fn tiled(&self, edge: Edge) -> Rgba {
        (self.sample)(self.u * 3.0 - 1.0, self.v * 3.0 - 1.0, edge)
    }
}

const GIVEN: &str = "own = texture_color; uv = uv; o = output";
const TILED: &str =
    "a = mix a:-1 b:2; b = mix a:-1 b:2; uv.u > a.t; uv.v > b.t; a.result > n.u; b.result > n.v; n.alpha > o.alpha";

/// The node `n` with any more statements, the output that becomes the colour, and the result.
type Case = (&'static str, &'static str, fn(&At) -> Rgba);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("texture_color", "color", |at| at.own),
    ("texture_alpha", "alpha", |at| at.grey(at.own[3])),
    ("uv; n.v > o.alpha", "u", |at| [at.u, at.u, at.u, at.v]),
    ("sample_texture; n.alpha > o.alpha", "color", |at| at.own),
    ("sample_texture; TILED", "color", |at| at.tiled(Clamp)),
    ("sample_texture; TILED; MIRROR", "color", |at| at.tiled(Mirror)),
    ("sample_texture; TILED; REPEAT", "color", |at| at.tiled(Repeat)),
    ("second_texture default:@Whole; a = add b:0.01; uv.v > a.a; a.result > n.v", "color",
        |at| { let [r, g, b, _] = whole(at.u, at.v + 0.01, Clamp); [r, g, b, at.own[3]] }),
    ("second_texture name:cut edge:mirror; TILED", "color", |at| cut(at.u * 3.0 - 1.0, at.v * 3.0 - 1.0, Mirror)),
    ("second_texture name:cut edge:repeat; TILED", "color", |at| cut(at.u * 3.0 - 1.0, at.v * 3.0 - 1.0, Repeat)),
    ("second_texture", "color", |at| at.grey(1.0)),
    ("texture_size; d = divide b:32; n.width > d.a; e = divide b:32; n.height > e.a; e.result > o.alpha", "d.result",
        |at| [at.size[0], at.size[0], at.size[0], at.size[1]].map(|side| side / 32.0)),
    ("noise scale:3", "result", |at| at.grey(noise(at.u * 3.0, at.v * 3.0))),
    ("time", "seconds", |at| at.grey(SECONDS)),
    ("property name:unset default:0.3", "value", |at| at.grey(0.3)),
    ("property name:first; a = property name:b; b = property name:c; c = property name:d; p = property", "p.value", |at| at.grey(0.8)),
    ("color_property", "color", |at| [0.2, 0.4, 0.6, at.own[3]]),
    ("color value:#663399", "color", |at| [0.4, 0.2, 0.6, at.own[3]]),
    ("number value:0.2", "value", |at| at.grey(0.2)),
    ("add b:0.25; own.color > n.a", "result", |at| at.each(|own| own + 0.25)),
    ("subtract a:1; own.color > n.b", "result", |at| at.each(|own| 1.0 - own)),
    ("multiply; own.color > n.a; uv.u > n.b", "result", |at| at.each(|own| own * at.u)),
    ("divide b:4; own.color > n.a", "result", |at| at.each(|own| own / 4.0)),
    ("divide a:0.5; c = color value:#ff00ff; c.color > n.b", "result", |at| [0.5, 0.0, 0.5, at.own[3]]),
    ("min b:0.4; own.color > n.a", "result", |at| at.each(|own| own.min(0.4))),
    ("max b:0.6; own.color > n.a", "result", |at| at.each(|own| own.max(0.6))),
    ("clamp min:0.3 max:0.7; uv.u > n.value", "result", |at| at.grey(at.u.clamp(0.3, 0.7))),
    ("mix b:0.1; own.color > n.a; uv.v > n.t", "result", |at| at.each(|own| mix(own, 0.1, at.v))),
    ("luminance; own.color > n.color", "result", |at| at.grey(0.2126 * at.own[0] + 0.7152 * at.own[1] + 0.0722 * at.own[2])),
    ("sin; m = multiply b:9; uv.u > m.a; m.result > n.radians", "result", |at| at.grey(libm::sin(at.u * 9.0))),
    ("step edge:0.41; uv.u > n.value", "result", |at| at.grey(f64::from(at.u >= 0.41))),
    ("abs; s = subtract b:0.5; uv.u > s.a; s.result > n.value", "result", |at| at.grey((at.u - 0.5).abs())),
    ("floor; m = multiply b:4; uv.v > m.a; m.result > n.value; d = divide b:4; n.result > d.a", "d.result", |at| at.grey((at.v * 4.0).floor() / 4.0)),
    ("fract; m = multiply b:-2; uv.v > m.a; m.result > n.value", "result", |at| at.grey((at.v * -2.0).rem_euclid(1.0))),
    ("sqrt; s = subtract b:0.25; uv.u > s.a; s.result > n.value", "result", |at| at.grey((at.u - 0.25).max(0.0).sqrt())),
    ("pow b:2; own.color > n.a", "result", |at| at.each(|own| own * own)),
    ("pow b:3; s = subtract b:1; uv.u > s.a; s.result > n.a; a = add b:1; n.result > a.a", "a.result", |at| at.grey(libm::pow(at.u - 1.0, 3.0) + 1.0)),
];

/// The picture that all but the text show, 8 by 8.
fn texel(x: i32, y: i32) -> [u8; 4] {
    [40 + 30 * x, 250 - 30 * y, (x + y) % 2 * 200, if (x, y) == (2, 5) || x == 6 { 153 } else { 255 }]
        .map(|level| level as u8)
}

fn premultiplied(texel: [u8; 4]) -> Rgba {
    let [red, green, blue, alpha] = texel.map(|level| f64::from(level) / 255.0);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

/// At a place in texels of a picture of premultiplied texels.
fn sample(picture: &dyn Fn(i32, i32) -> Rgba, size: [i32; 2], at: [f64; 2], edge: Edge, is_linear: bool) -> Rgba {
    let inside = |texel: i32, size: i32| match edge {
        Clamp => texel.clamp(0, size - 1),
        Repeat => texel.rem_euclid(size),
        Mirror if texel.div_euclid(size) % 2 == 0 => texel.rem_euclid(size),
        Mirror => size - 1 - texel.rem_euclid(size),
    };
    let [x, y] = at.map(|at| if is_linear { at - 0.5 } else { at.floor() });
    let mut sum = [0.0; 4];
    for (column, row) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(a, b)| (x.floor() + a, y.floor() + b)) {
        let weight = (1.0 - (x - column).abs()) * (1.0 - (y - row).abs());
        let texel = picture(inside(column as i32, size[0]), inside(row as i32, size[1]));
        sum = std::array::from_fn(|channel| sum[channel] + weight * texel[channel]);
    }
    std::array::from_fn(|channel| if channel == 3 { sum[3] } else { sum[channel] / sum[3].max(1e-6) })
}

fn whole(u: f64, v: f64, edge: Edge) -> Rgba {
    sample(&|x, y| premultiplied(texel(x, y)), [8; 2], [u * 8.0, v * 8.0], edge, false)
}

fn cut(u: f64, v: f64, edge: Edge) -> Rgba {
    sample(&|x, y| premultiplied(texel(x, y)), [8; 2], [u * 8.0, v * 8.0], edge, true)
}

fn noise(x: f64, y: f64) -> f64 {
    let corner = |right: i32, down: i32| chance((x.floor() as i32 + right) as u32, (y.floor() as i32 + down) as u32);
    let [across, down] = [x, y].map(|at| at.rem_euclid(1.0)).map(|share| share * share * (3.0 - 2.0 * share));
    mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down)
}

/// The top left of the sprite, the frame, the particle and the text of a case. After the last comes a plain text.
fn places(case: usize) -> [[i32; 2]; 4] {
    let (x, y) = ((case % COLUMNS) as i32 * BLOCK, (case / COLUMNS) as i32 * BLOCK);
    [[x, y], [x, y + 18], [x, y + 36], [x + 17 + MARGIN, y + MARGIN]]
}

/// Answers the size of the text's box.
pub fn build(game: &mut Builder) -> [f64; 2] {
    let whole = game.texture("Whole", (8, 8, (0..64).flat_map(|at| texel(at % 8, at / 8)).collect()));
    game.set(&whole, &[("filter", "nearest".into())]);
    let cell = |x: i32, y: i32| if (x / 8, y / 8) == (1, 1) { texel(x % 8, y % 8) } else { [255, 0, 255, 255] };
    let texture = game.texture("Sheet", (24, 24, (0..576).flat_map(|at| cell(at % 24, at / 24)).collect()));
    let (frame, properties) =
        (game.ids.fresh(), ["x", "y", "width", "height"].map(|key| (key.into(), 8.into())).into());
    game.apply(Edit::AddFrame { texture, id: frame.clone(), name: "Middle".into(), properties, index: None });

    let number = |key, number: i32| (key, Value::from(number));
    let (corner, tint) = ([number("anchorX", 0), number("anchorY", 0)], ("color", Value::from(f64::from(TINT))));
    let [picture, piece] = [&whole, &frame].map(|shown| {
        let own = [("texture", shown.into()), number("width", 16), number("height", 16), tint.clone()];
        game.asset(&sprite::TYPE, "Picture", &[&own[..], &corner].concat())
    });
    let label = game.asset(
        &text::TYPE,
        "Label",
        &[&[("text", "R".into()), number("fontSize", FONT_SIZE)], &corner[..]].concat(),
    );
    let mut graph = game.graph(&particles::TYPE, "One");
    graph.write("o = output x:8 y:8");
    let source = graph.asset;
    game.set(
        &source,
        &[("texture", (&frame).into()), number("size", 16), ("mode", "burst".into()), number("burstCount", 1), tint],
    );

    for (index, (node, output, _)) in CASES.iter().enumerate() {
        let edge = ["MIRROR", "REPEAT"].into_iter().find(|edge| node.contains(edge)).unwrap_or("clamp");
        let node = node.replace("TILED", TILED).replace(&edge.to_uppercase(), "");
        let output = if output.contains('.') { output.to_string() } else { format!("n.{output}") };
        let mut graph = game.graph(&shader::TYPE, "Case");
        graph.write(&format!("{GIVEN} edge:{edge}; n = {node}; {output} > o.color"));
        let worn = graph.asset;
        let values = [("amount", 0.8.into()), ("tint", "#336699".into()), ("cut", Value::from(&frame))];
        let declared = game.project.asset(&worn).unwrap().parameters();
        let values = values.into_iter().filter(|(name, _)| declared.iter().any(|parameter| *parameter.name == **name));
        let values = Vec::from_iter(values.chain([("shader", (&worn).into())]));
        for (asset, at) in [&picture, &piece, &source, &label].into_iter().zip(places(index)) {
            let wearer = game.place(asset, None, at.map(f64::from));
            game.set(&wearer, &values);
        }
    }
    game.place(&label, None, places(CASES.len())[3].map(f64::from));
    let rect = pinwheel_draw::drawn_rect(&game.project, game.project.asset(&label).unwrap(), &Default::default());
    rect.unwrap().size().to_array()
}

pub fn faults(pixels: Pixels, text_size: [f64; 2]) -> Vec<String> {
    let (plain, bitmap) = (places(CASES.len())[3], text_size.map(|side| side.ceil() as i32 + 2 * MARGIN));
    let ink = |x, y| [f64::from(pixels(plain[0] - MARGIN + x, plain[1] - MARGIN + y)[0]) / 255.0; 4];
    let of_text = |u: f64, v: f64, edge| {
        sample(&ink, bitmap, [u * text_size[0], v * text_size[1]].map(|at| at + f64::from(MARGIN)), edge, true)
    };
    let inked = (0..bitmap[0] * bitmap[1]).filter(|at| ink(at % bitmap[0], at / bitmap[0])[3] > 0.5).count();
    let mut faults = Vec::from_iter((inked < 20).then(|| "The plain text is not drawn.".to_owned()));

    type Wearer<'a> = (&'a str, &'a dyn Fn(f64, f64, Edge) -> Rgba);
    let wearers: [Wearer; 4] = [("sprite", &whole), ("frame", &cut), ("particle", &cut), ("text", &of_text)];
    for (index, (node, _, shade)) in CASES.iter().enumerate() {
        for ((name, untinted), [left, top]) in wearers.into_iter().zip(places(index)) {
            let (tint, size, span, margin, covered) = match name {
                "text" => ([1.0; 4], text_size, text_size, MARGIN, bitmap),
                _ => (rgba(TINT), [8.0; 2], [16.0; 2], 0, [16; 2]),
            };
            let sample = |u, v, edge| std::array::from_fn(|channel| untinted(u, v, edge)[channel] * tint[channel]);
            let wrong = (0..covered[0] * covered[1]).find_map(|at| {
                let (x, y) = (at % covered[0] - margin, at / covered[0] - margin);
                let (u, v) = ((f64::from(x) + 0.5) / span[0], (f64::from(y) + 0.5) / span[1]);
                let shaded = shade(&At { u, v, own: sample(u, v, Clamp), size, sample: &sample });
                fault(pixels, [left + x, top + y], over(rgba(BACKGROUND), shaded))
            });
            faults.extend(wrong.map(|wrong| format!("{node} on the {name}: {wrong}")));
        }
    }
    faults
}
