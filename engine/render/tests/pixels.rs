mod gallery;

use pinwheel_draw::{DocumentView, DrawList, Item};
use pinwheel_examples::Builder;
use pinwheel_geometry::{DVec2, Rect, vec2};
use pinwheel_model::types::{clip, particles, shader, sprite};
use pinwheel_model::{AssetType, Edit, Id, ResolvedScene, Value};
use pinwheel_render::{FrameStats, Image, Offscreen, View};

const BACKGROUND: [u8; 3] = [0x40; 3];
const VIEW: View = View { centre: DVec2::ZERO, pixels_per_unit: 1.0, size: [64, 64] };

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

    fn list(&self) -> DrawList {
        let project = &self.game.project;
        let scene = ResolvedScene::new(project, project.start_scene().unwrap());
        DrawList::of(&DocumentView { project, scene: &scene, background: 0x404040 })
    }

    fn draw(&mut self) -> (Image, FrameStats) {
        self.offscreen.draw(&self.list(), VIEW).unwrap()
    }

    fn run(&self, ticks: u32) -> DrawList {
        let mut world = pinwheel_runtime::World::new(self.game.project.clone().into(), None, 0).unwrap();
        (0..ticks).for_each(|_| world.step().unwrap());
        DrawList::of(&world)
    }

    fn draw_after(&mut self, ticks: u32) -> (Image, FrameStats) {
        self.offscreen.draw(&self.run(ticks), VIEW).unwrap()
    }

    fn graph(&mut self, asset_type: &AssetType, source: &str) -> Id {
        let mut graph = self.game.graph(asset_type, "Graph");
        graph.write(source);
        graph.asset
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
    let [same, sampled] = ["texture_color", "sample_texture"]
        .map(|node| easel.graph(&shader::TYPE, &format!("n = {node}; o = output; n.color > o.color")));
    let tile = easel.game.object(
        &sprite::TYPE,
        "Tile",
        None,
        [0.0; 2],
        &[("texture", (&centre).into()), ("width", 8.into()), ("height", 8.into())],
    );
    easel.load();

    for (filter, worn) in
        ["linear", "nearest"].into_iter().flat_map(|filter| ["", &same, &sampled].map(|worn| (filter, worn)))
    {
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
fn every_node_and_edge_mode_draws_as_computed_on_every_kind_of_wearer() {
    let (game, gallery) = gallery::Gallery::build();
    let mut easel = Easel { game, ..Easel::new() };
    easel.load();
    let list = easel.run(gallery::TICKS);
    let image = easel.offscreen.draw(&list, View::through(&list.camera.unwrap(), 1.0)).unwrap().0;
    let pixel = |x: i32, y: i32| *image.pixel(x as u32, y as u32).first_chunk().unwrap();
    gallery.check(&pixel).unwrap_or_else(|faults| panic!("{faults}"));
}

#[test]
fn sampling_a_nine_slice_at_its_own_uv_gives_its_own_pixels() {
    let mut easel = Easel::new();
    let picture = easel.texture(6, |x, y| ((x * 40) << 24 | (y * 40) << 16) | 0xff);
    let panel = easel.frame(&picture, &[("width", 6.into()), ("height", 6.into()), ("borderLeft", 2.into())]);
    let tile = easel.game.object(&sprite::TYPE, "Panel", None, [0.0; 2], &[("texture", (&panel).into())]);
    let worn = easel.graph(&shader::TYPE, "s = sample_texture; o = output; s.color > o.color");
    easel.game.set(&picture, &[("filter", "nearest".into())]);
    easel.load();
    let plain = easel.draw().0;
    easel.game.set(&tile, &[("shader", (&worn).into())]);
    assert!(easel.draw().0 == plain);
}

#[test]
fn wearers_with_equal_values_are_one_draw_call_and_each_other_value_reaches_its_own() {
    let mut easel = Easel::new();
    let worn = easel.graph(&shader::TYPE, "p = property; o = output; p.value > o.color");
    let dot = easel.game.asset(&sprite::TYPE, "Dot", &[("shader", (&worn).into()), ("width", 2.into())]);
    let dots = [0.0, 2.0, 4.0].map(|x| easel.game.place(&dot, None, [x, 0.0]));
    easel.load();
    assert_eq!(easel.draw().1.draw_calls, 1);
    easel.game.set(&dots[1], &[("amount", 0.2.into())]);
    easel.expect(&[([32, 32], [0; 3]), ([34, 32], [51; 3]), ([36, 32], [0; 3])]);
}

#[test]
fn a_source_of_100_000_is_one_draw_call_and_the_same_time_draws_the_same_particles() {
    let mut easel = Easel::new();
    let graph = "o = output; a = random max:360; s = random max:40; v = start_velocity; a.result > v.angle; s.result > v.speed; \
        v.x > o.x; v.y > o.y; c = random max:16777215; c.result > o.color";
    let spray = easel.graph(&particles::TYPE, graph);
    easel.game.set(
        &spray,
        &[("rate", 1e5.into()), ("maxParticles", 1e5.into()), ("size", 0.5.into()), ("prewarm", true.into())],
    );
    easel.game.place(&spray, None, [0.0; 2]);
    easel.load();
    let [first, later, again] = [10, 11, 10].map(|ticks| easel.draw_after(ticks));
    assert_eq!((first.1.draw_calls, first.1.items_drawn), (1, 1));
    assert!(first.0 == again.0 && first.0 != later.0);

    let last = easel
        .graph(&particles::TYPE, "o = output; i = index; s = step edge:99999; i.index > s.value; s.result > o.scaleX");
    easel.game.set(&last, &[("mode", "burst".into()), ("burstCount", 1e5.into()), ("maxParticles", 1e5.into())]);
    easel.game.apply(Edit::remove(&spray));
    easel.game.place(&last, None, [0.0; 2]);
    easel.load();
    easel.expect(&[([32, 32], [255; 3])]);
}

#[test]
fn particles_take_their_sources_transform_order_and_clip_and_a_trail_stays_behind() {
    let mut easel = Easel::new();
    let dot = easel.graph(&particles::TYPE, "o = output x:10 y:4 color:#ff0000");
    let area = easel.game.object(&clip::TYPE, "Area", None, [0.0; 2], &[]);
    let source = easel.game.place(&dot, Some(&area), [0.0; 2]);
    easel
        .game
        .set(&source, &[("size", 2.into()), ("scale", 2.into()), ("rotation", 90.into()), ("mirrorY", true.into())]);
    easel.load();
    easel.expect(&[([38, 50], [255, 0, 0]), ([41, 53], [255, 0, 0]), ([42, 53], BACKGROUND), ([24, 52], BACKGROUND)]);
    easel.game.set(&area, &[("height", 40.into())]);
    easel.expect(&[([40, 51], [255, 0, 0]), ([40, 52], BACKGROUND)]);
    let cover = easel.game.object(&sprite::TYPE, "Cover", None, [0.0; 2], &[]);
    easel.expect(&[([40, 51], [255; 3])]);
    easel.game.apply(Edit::Move { id: source.clone(), x: None, y: None, z: Some(1.0) });
    easel.expect(&[([40, 51], [255; 3])]);
    easel.game.set(&source, &[("sortWithParent", false.into())]);
    easel.expect(&[([40, 51], [255, 0, 0])]);

    easel.game.apply(Edit::batch([Edit::remove(&area), Edit::remove(&cover)]));
    let source = easel.game.place(&dot, None, [-30.0, 0.0]);
    let mover = easel.game.behavior("Mover", "up = on_update; m = move dx:2; up > m");
    easel.game.place(&mover, Some(&source), [0.0; 2]);
    for (is_attached, expected) in [(false, vec![11, 12, 23, 24, 35, 36, 47, 48]), (true, vec![51, 52])] {
        easel.game.set(&source, &[("size", 2.into()), ("rate", 10.into()), ("moveWithSource", is_attached.into())]);
        let image = easel.draw_after(20).0;
        assert_eq!(Vec::from_iter((0..64).filter(|x| image.pixel(*x, 36)[0] == 255)), expected);
    }
}

/// Four vertices and six indices.
const QUAD_BYTES: [usize; 2] = [4 * 56, 6 * 4];

#[test]
fn ten_thousand_sprites_of_one_texture_are_one_draw_call_and_only_what_is_in_view_and_changed_is_uploaded() {
    let mut easel = Easel::new();
    let picture = easel.texture(1, |_, _| 0xff0000ff);
    let dot = easel.game.asset(
        &sprite::TYPE,
        "Dot",
        &[("texture", (&picture).into()), ("width", 2.into()), ("height", 2.into())],
    );
    (0..20_000).for_each(|index| drop(easel.game.place(&dot, None, [f64::from(index % 2) * 1000.0, 0.0])));
    easel.load();
    let mut list = easel.list();
    let (image, first) = easel.offscreen.draw(&list, VIEW).unwrap();
    assert_eq!((first.draw_calls, first.items_drawn, image.pixel(32, 32)), (1, 10_000, [255, 0, 0, 255]));
    assert_eq!(first.bytes_uploaded / 10_000, QUAD_BYTES.iter().sum::<usize>());
    let mut uploaded = |list: &DrawList, view| easel.offscreen.draw(list, view).unwrap().1.bytes_uploaded;
    assert_eq!(uploaded(&list, VIEW), 0);

    list.items[1].position.x += 1.0;
    assert_eq!(uploaded(&list, VIEW), 0, "it is out of view");
    [0, 10_000].into_iter().for_each(|index| list.items[index].position.x += 10.0);
    assert_eq!(uploaded(&list, VIEW), 2 * QUAD_BYTES[0]);
    let scrolled = View { centre: DVec2::X, ..VIEW };
    assert_eq!(uploaded(&list, scrolled), 4, "the view's x");
    list.items.remove(2);
    assert_eq!(uploaded(&list, scrolled), 9998 * QUAD_BYTES[1], "the order of those in front of it");
}

#[test]
fn a_frame_is_the_same_whatever_was_drawn_before_it() {
    let mut used = Offscreen::new().unwrap();
    let mut random = 1_u32;
    let mut below = |bound: u32| {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (random >> 8) % bound
    };
    let window = [vec2(-20.0, 0.0), vec2(0.0, -20.0), vec2(20.0, 0.0), vec2(0.0, 20.0)];
    // The crowd leaves so many slots idle that they are all handed out anew.
    for count in [50, 50, 5, 200, 20_000, 30, 30, 60] {
        let item = |_| {
            let rect = Rect::new([0; 2].map(|_| f64::from(below(64)) - 36.0).into(), DVec2::splat(8.0));
            let plain = Item::covering(rect, below(1 << 24), 1.0, Default::default());
            Item { id: below(count), clip: (below(4) == 0).then(|| window.into()), ..plain }
        };
        let list = DrawList { items: (0..count).map(item).collect(), ..DrawList::default() };
        let [after_others, alone] =
            [&mut used, &mut Offscreen::new().unwrap()].map(|it| it.draw(&list, VIEW).unwrap().0);
        assert!(after_others == alone, "with {count} items");
    }
}
