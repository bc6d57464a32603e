use pinwheel_draw::{DocumentView, DrawList};
use pinwheel_examples::Builder;
use pinwheel_geometry::DVec2;
use pinwheel_model::types::{clip, shader, sprite};
use pinwheel_model::{Edit, Id, ResolvedScene, Value};
use pinwheel_render::{FrameStats, Image, Offscreen, View};

const BACKGROUND: [u8; 3] = [0x40; 3];

/// A project on a 64 by 64 picture, whose pixel (32, 32) starts at the origin.
struct Easel {
    game: Builder,
    offscreen: Offscreen,
}

impl Easel {
    fn new() -> Self {
        Self { game: Builder::new("Test"), offscreen: Offscreen::new().unwrap() }
    }

    fn load(&mut self) {
        let files = self.game.files().to_vec();
        self.offscreen
            .load(&self.game.project, &|_, name| Ok(files.iter().find(|file| file.1 == name).unwrap().2.clone()))
            .unwrap();
    }

    fn draw(&mut self) -> (Image, FrameStats) {
        let project = &self.game.project;
        let scene = ResolvedScene::new(project, project.start_scene().unwrap());
        let list = DrawList::of(&DocumentView { project, scene: &scene, background: 0x404040 });
        self.offscreen.draw(&list, View { centre: DVec2::ZERO, pixels_per_unit: 1.0, size: [64, 64] }).unwrap()
    }

    #[track_caller]
    fn expect(&mut self, pixels: &[([u32; 2], [u8; 3])]) {
        let image = self.draw().0;
        for ([x, y], expected) in pixels {
            let actual = image.pixel(*x, *y);
            assert!(
                expected.iter().zip(actual).all(|(expected, actual)| expected.abs_diff(actual) <= 1),
                "({x}, {y}) is {actual:?}, not {expected:?}"
            );
        }
    }

    fn texture(&mut self, size: u32, rgba_at: impl Fn(u32, u32) -> u32) -> Id {
        self.game.texture(
            "Picture",
            (size, size, (0..size * size).flat_map(|at| rgba_at(at % size, at / size).to_be_bytes()).collect()),
        )
    }

    fn frame(&mut self, texture: &Id, values: &[(&str, Value)]) -> Id {
        let id = self.game.ids.fresh();
        self.game.apply(Edit::AddFrame {
            texture: texture.clone(),
            id: id.clone(),
            name: "Frame".into(),
            properties: Default::default(),
            index: None,
        });
        self.game.set(&id, values);
        id
    }
}

#[test]
fn no_neighbouring_frame_bleeds_in_and_no_edge_row_is_lost() {
    let mut easel = Easel::new();
    // The centre cell is green, and darker along its edges.
    let shade = |x: u32, y: u32| if [x, y].iter().any(|at| [8, 15].contains(at)) { 0x008000ff } else { 0x00ff00ff };
    let sheet = easel.texture(24, |x, y| if (x / 8, y / 8) == (1, 1) { shade(x, y) } else { 0xff00ffff });
    let centre = easel.frame(&sheet, &["x", "y", "width", "height"].map(|key| (key, 8.into())));
    let mut graph = easel.game.graph(&shader::TYPE, "Same");
    let (own, output) = (graph.node("texture_color", [0.0; 2], &[]), graph.node("output", [0.0; 2], &[]));
    graph.wire(&own, "color", &output, "color");
    let same = graph.asset;
    let tile = easel.game.object(
        &sprite::TYPE,
        "Tile",
        None,
        [0.0; 2],
        &[("texture", (&centre).into()), ("width", 8.into()), ("height", 8.into())],
    );
    easel.load();

    for (filter, worn) in ["linear", "nearest"].into_iter().flat_map(|filter| [(filter, ""), (filter, &*same)]) {
        for (offset, scale) in
            [0.0, 0.1, 0.5].into_iter().flat_map(|offset| [1.0, 1.5, 3.3].map(|scale| (offset, scale)))
        {
            easel.game.apply(Edit::batch([
                Edit::set(&sheet, "filter", filter),
                Edit::set(&tile, "shader", worn),
                Edit::set(&tile, "scale", scale),
                Edit::move_to(&tile, DVec2::splat(offset)),
            ]));
            let (image, case) = (easel.draw().0, format!("{filter}, shader {worn:?}, offset {offset}, scale {scale}"));
            assert!(
                image.pixels.chunks(4).all(|pixel| pixel[..3] == BACKGROUND || pixel[0] == 0 && pixel[2] == 0),
                "magenta with {case}"
            );
            for line in
                [(0..64).map(|x| image.pixel(x, 32)).collect::<Vec<_>>(), (0..64).map(|y| image.pixel(32, y)).collect()]
            {
                let greens: Vec<_> = line.iter().filter(|pixel| pixel[0] == 0).map(|pixel| pixel[1]).collect();
                assert!(
                    (greens.len() as f64 - 8.0 * scale).abs() < 1.0
                        && greens[0] < 200
                        && greens[greens.len() - 1] < 200,
                    "{greens:?} with {case}"
                );
            }
        }
    }
}

#[test]
fn blend_modes_opacity_and_transparent_texels_mix_as_computed() {
    let mut easel = Easel::new();
    let tile = easel.game.object(
        &sprite::TYPE,
        "Tile",
        None,
        [0.0; 2],
        &[("color", "#ff8000".into()), ("opacity", 0.5.into())],
    );
    for (blend, expected) in
        [("normal", [160, 96, 32]), ("add", [191, 128, 64]), ("multiply", [64, 48, 32]), ("screen", [160, 112, 64])]
    {
        easel.game.set(&tile, &[("blend", blend.into())]);
        easel.expect(&[([32, 32], expected)]);
    }
    let half_hidden = easel.texture(2, |x, _| if x == 0 { 0xffffffff } else { 0x0000ff00 });
    easel.game.set(
        &tile,
        &[
            ("texture", (&half_hidden).into()),
            ("blend", "normal".into()),
            ("opacity", 1.into()),
            ("color", "#fff".into()),
        ],
    );
    easel.load();
    easel.expect(&[([0, 32], [255; 3]), ([32, 32], [157; 3]), ([63, 32], BACKGROUND)]);
}

#[test]
fn a_picture_turns_mirrors_and_is_cut_by_a_turned_clip_area() {
    let mut easel = Easel::new();
    let corner = easel.texture(2, |x, y| if (x, y) == (0, 0) { 0xff0000ff } else { 0xffffffff });
    let area = easel.game.object(&clip::TYPE, "Area", None, [0.0; 2], &[]);
    let tile = easel.game.object(&sprite::TYPE, "Tile", Some(&area), [0.0; 2], &[("texture", (&corner).into())]);
    easel.load();
    for (rotation, mirror_x, mirror_y, red) in
        [(0, false, false, [4, 4]), (90, false, false, [60, 4]), (0, false, true, [4, 60]), (90, true, false, [60, 60])]
    {
        easel
            .game
            .set(&tile, &[("rotation", rotation.into()), ("mirrorX", mirror_x.into()), ("mirrorY", mirror_y.into())]);
        easel.expect(&[(red, [255, 0, 0]), (red.map(|axis| 64 - axis), [255; 3])]);
    }
    easel.game.set(&tile, &[("texture", "".into())]);
    easel.game.set(&area, &[("rotation", 45.into()), ("height", 10.into())]);
    easel.expect(&[([48, 48], [255; 3]), ([48, 16], BACKGROUND), ([48, 32], BACKGROUND)]);
}

#[test]
fn a_nine_slice_repeats_its_middle() {
    let mut easel = Easel::new();
    let stripes =
        easel.texture(6, |x, _| [0x0000ffff, 0xff0000ff, 0xff0000ff, 0x00ff00ff, 0x00ff00ff, 0x0000ffff][x as usize]);
    let panel = easel.frame(
        &stripes,
        &[
            ("width", 6.into()),
            ("height", 6.into()),
            ("borderLeft", 1.into()),
            ("borderRight", 1.into()),
            ("fill", "repeat".into()),
        ],
    );
    easel.game.object(&sprite::TYPE, "Panel", None, [0.0; 2], &[("texture", (&panel).into())]);
    easel.load();
    let expected = (0..64).map(|x| {
        ([x, 9], if x % 63 == 0 { [0, 0, 255] } else { [[255, 0, 0], [0, 255, 0]][(x as usize - 1) / 2 % 2] })
    });
    easel.expect(&expected.collect::<Vec<_>>());
}

#[test]
fn each_shader_node_computes_what_it_says() {
    // The node, its output, its values, the input that takes the sprite's own colour, and the pixel at u = 0.258.
    type Case<'a> = (&'a str, &'a str, Vec<(&'a str, Value)>, Option<&'a str>, [u8; 3]);
    let cases: [Case; 10] = [
        ("texture_color", "color", vec![], None, [200, 100, 0]),
        ("texture_alpha", "alpha", vec![], None, [255; 3]),
        ("uv", "u", vec![], None, [66; 3]),
        ("color", "color", vec![("value", "#123456".into())], None, [0x12, 0x34, 0x56]),
        ("number", "value", vec![("value", 0.2.into())], None, [51; 3]),
        ("add", "result", vec![("b", 0.4.into())], Some("a"), [255, 202, 102]),
        ("subtract", "result", vec![("a", 1.into())], Some("b"), [55, 155, 255]),
        ("multiply", "result", vec![("b", 0.5.into())], Some("a"), [100, 50, 0]),
        ("mix", "result", vec![("t", 0.2.into())], Some("a"), [211, 131, 51]),
        ("luminance", "result", vec![], Some("color"), [114; 3]),
    ];
    assert_eq!(cases.len() + 1, pinwheel_shading::node_specs().count(), "each node but Output has a case");
    let mut easel = Easel::new();
    let tile = easel.game.object(&sprite::TYPE, "Tile", None, [0.0; 2], &[("color", "#c86400".into())]);
    for (node_type, port, values, fed, expected) in cases {
        let mut graph = easel.game.graph(&shader::TYPE, node_type);
        let [own, node, output] = [("texture_color", &[][..]), (node_type, &values), ("output", &[])]
            .map(|(id, values)| graph.node(id, [0.0; 2], values));
        fed.into_iter().for_each(|input| graph.wire(&own, "color", &node, input));
        graph.wire(&node, port, &output, "color");
        let worn = graph.asset;
        easel.game.set(&tile, &[("shader", (&worn).into())]);
        easel.load();
        easel.expect(&[([16, 40], expected)]);
    }
}

#[test]
fn sprites_of_one_texture_are_one_draw_call_and_those_out_of_view_are_culled() {
    let mut easel = Easel::new();
    let picture = easel.texture(1, |_, _| 0xff0000ff);
    let dot = easel.game.asset(
        &sprite::TYPE,
        "Dot",
        &[("texture", (&picture).into()), ("width", 1.into()), ("height", 1.into())],
    );
    (0..2000).for_each(|index| drop(easel.game.place(&dot, None, [f64::from(index % 2) * 1000.0, 0.0])));
    easel.load();
    assert_eq!(easel.draw().1, FrameStats { draw_calls: 1, items_drawn: 1000 });
}
