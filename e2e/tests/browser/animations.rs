use crate::studio::*;
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::{animation, container, curve, shader, text};
use pinwheel_model::{Curve, Project};

fn lane(label: &str) -> String {
    format!(".lane[aria-label='{label}']")
}

impl User {
    /// The middle of a cell of a row, or with `.ruler` of the ruler.
    async fn cell(&self, row: &str, frame: u32) -> DVec2 {
        dvec2(self.centre(&format!(".ruler .frame|{frame}")).await.x, self.centre(row).await.y)
    }

    async fn expect_keys(&self, label: &str, keys: &[&str]) {
        let keys_in = format!("[...document.querySelectorAll(\"{} .key\")]", lane(label));
        self.expect(
            &format!("{keys_in}.sort((a, b) => a.dataset.frame - b.dataset.frame).map((key) => key.title)"),
            keys,
        )
        .await;
    }

    async fn preview_centre(&self) -> DVec2 {
        self.bounds(".stage").await.min.midpoint(self.bounds(".timeline").await.corners()[1])
    }

    async fn expect_playhead(&self, frame: u32) {
        self.expect_texts(".playhead", &[&frame.to_string()]).await;
    }

    /// A box of 64 units at `x`, in a picture with this origin and zoom.
    async fn expect_box_at(&self, color: u32, origin: DVec2, zoom: f64, x: f64) {
        let centre = origin + DVec2::X * x * zoom;
        self.expect_extent(color, centre - 32.0 * zoom, centre + 32.0 * zoom, 2.0).await;
    }
}

fn keys_of(project: &Project, property: &str) -> Vec<(u32, f64)> {
    let mut rows = project.assets_of(&animation::TYPE).flat_map(|animation| animation.rows.values());
    let keys = rows.find(|row| *row.property == *property).unwrap().keys_in_order();
    keys.into_iter().map(|key| (key.frame, key.value.number())).collect()
}

#[tokio::test]
async fn an_animation_is_keyed_previewed_and_played() {
    let mut game = framed();
    let hero = add_box(&mut game, "Hero", RED, [0.0; 2]);
    let slide = game.asset(&animation::TYPE, "Slide", &[]);
    let logic = game.behavior("Logic", &format!("go = on_start; p = play_animation animation:\"{slide}\"; go > p"));
    game.place(&logic, Some(&hero), [0.0; 2]);
    let user = User::editing(game).await;
    user.double_click(&asset("Slide")).await;
    user.expect_words(".stage-hint", "Choose a root").await;
    user.keep_screenshot("empty").await;
    user.pick(".timeline button|Root", "Hero").await;
    user.pick(".timeline button|Row", "X").await;
    let row = lane("X");
    for frame in [0, 4] {
        user.click_with(user.cell(&row, frame).await, "left", 2).await;
        user.expect_playhead(frame).await;
    }
    let (bounds, zoom) = user
        .until(async || user.extent_of(RED).await.map(|it| (it, it.size().x / 64.0)).ok_or("no preview".into()))
        .await;
    user.fill("#field-value", "40").await;
    user.expect_box_at(RED, bounds.centre(), zoom, 40.0).await;
    user.click_at(user.cell(&row, 0).await).await;
    user.pick("#field-ease", "Quad in").await;
    user.drag(user.cell(".ruler", 7).await, user.cell(".ruler", 2).await).await;
    user.expect_box_at(RED, bounds.centre(), zoom, 10.0).await;

    user.drag(user.cell(&row, 4).await, user.cell(&row, 2).await).await;
    user.key("Control", true).await;
    user.drag(user.cell(&row, 2).await, user.cell(&row, 5).await).await;
    user.key("Control", false).await;
    user.expect_keys("X", &["Frame 0: 0, quad in", "Frame 2: 40, linear", "Frame 5: 40, linear"]).await;
    user.drag(user.cell(&row, 3).await + DVec2::Y * 40.0, user.cell(&row, 0).await - 10.0).await;
    user.expect_texts(".subject h3", &["2 selected"]).await;
    user.press("Control+c").await;
    user.click_at(user.cell(".ruler", 8).await).await;
    user.press("Control+v").await;
    user.expect_count(".key .face", 5).await;
    user.click_at(user.cell(&row, 5).await).await;
    user.press("Delete").await;
    user.expect_count(".key .face", 4).await;
    let saved = user.saved().await;
    assert_eq!(keys_of(&saved, "x"), [(0, 0.0), (2, 40.0), (8, 0.0), (10, 40.0)]);
    assert_eq!(named(&saved, "Hero")[0].position.x, 0.0);
    user.press("Control+z").await;
    user.expect_count(".key .face", 5).await;

    user.click(".timeline button|Playback").await;
    user.choose("Once (hold)").await;
    user.click("button|Play preview").await;
    user.expect_playhead(10).await;
    user.expect_count("button|Play preview", 1).await;
    user.expect_box_at(RED, bounds.centre(), zoom, 40.0).await;

    user.click("button|Play").await;
    user.step(6).await;
    user.expect_box_at(RED, user.centre(".game canvas").await, 1.0, 10.0).await;
}

#[tokio::test]
async fn a_sheet_becomes_an_animation_and_the_timeline_zooms_under_the_pointer() {
    let mut game = framed();
    let colors = [RED, GREEN, BLUE];
    let sheet = game.texture("Run", (48, 16, paint(48, 16, |x, _| colors[x as usize / 16]).into_raw()));
    for (index, x) in [0, 16, 32].into_iter().enumerate() {
        let properties =
            [("x", x), ("width", 16), ("height", 16)].map(|(key, value)| (key.to_owned(), value.into())).into();
        let (id, name) = (game.ids.fresh(), format!("Step {index}").into());
        game.apply(pinwheel_model::Edit::AddFrame { texture: sheet.clone(), id, name, properties, index: None });
    }
    let user = User::editing(game).await;
    user.menu(&asset("Run"), &["Create animation from texture"]).await;
    let preview = user.preview_centre().await;
    for (frame, color) in (0..).zip(colors) {
        user.click_at(user.cell(".ruler", frame).await).await;
        user.expect_pixels(&[(preview, color), (user.cell(&lane("Texture"), frame).await + 5.0, color)]).await;
    }
    user.keep_screenshot("sheet").await;

    let (at, next) = (user.cell(&lane("Texture"), 8).await.round(), user.cell(".ruler", 9).await.x);
    let expect_ruler = async |eight: f64, nine: f64| {
        user.until(async || {
            let found = [user.cell(".ruler", 8).await.x, user.cell(".ruler", 9).await.x];
            DVec2::from(found)
                .abs_diff_eq(dvec2(eight, nine), 1.5)
                .then_some(())
                .ok_or(format!("8 and 9 are at {found:?}"))
        })
        .await
    };
    for with_control in [false, true] {
        user.key("Control", with_control).await;
        for _ in 0..60 {
            user.wheel(at, -2.0).await;
        }
        expect_ruler(at.x, at.x + (next - at.x) * 1.197).await;
        user.wheel(at, 120.0).await;
        expect_ruler(at.x, next).await;
    }
    user.key("Control", false).await;
    user.expect("visualViewport.scale * devicePixelRatio", 1).await;
    user.hover(at).await;
    user.key("Space", true).await;
    user.drag(at, at - DVec2::X * 100.0).await;
    user.key("Space", false).await;
    expect_ruler(at.x - 100.0, next - 100.0).await;
    user.press("Space").await;
    user.expect_count("button|Pause preview", 1).await;
}

#[tokio::test]
async fn every_kind_of_row_is_shown_and_outlasts_its_object() {
    let mut game = framed();
    let (scene, door) = (game.holder.clone(), game.asset(&container::TYPE, "Door", &[]));
    game.holder = door.clone();
    let panel = add_box(&mut game, "Panel", BLUE, [0.0; 2]);
    let sign = game.object(&text::TYPE, "Sign", Some(&panel), [0.0, -56.0], &[]);
    game.holder = scene;
    let open = game.animation("Open", &door, &[]);
    game.row(&open, Some(&panel), "+x", "backOut", [(0, 0), (8, 160), (20, 0)]);
    game.row(&open, Some(&panel), "rotation", "bounceOut", [(2, 0), (14, 90), (18, 90)]);
    game.row(&open, Some(&panel), "color", "linear", [(0, "#3672dc"), (10, "#f2c14e"), (20, "#c53d46")]);
    game.row(&open, Some(&sign), "text", "linear", [(0, "Closed"), (6, "Open"), (16, "Closing")]);
    game.row(&open, Some(&sign), "enabled", "linear", [(0, true), (18, false)]);
    game.row(&open, None, "$event", "linear", [(1, "creak"), (12, "slam")]);
    let user = User::editing(game).await;
    let original = user.saved().await.assets().map(|asset| serde_json::json!(asset)).collect::<Vec<_>>();
    user.double_click(&asset("Open")).await;
    user.click_at(user.cell(&lane("X"), 8).await).await;
    user.expect_texts(".lane .reading", &["160", "68.906", "#ccb16a", "Open", "On", ""]).await;
    user.keep_screenshot("rows").await;

    user.double_click(&asset("Door")).await;
    user.click(&object("Panel")).await;
    user.press("Delete").await;
    user.click("[role=tab]|Open").await;
    user.expect_count(".lane[data-missing]", 7).await;
    user.keep_screenshot("missing").await;
    for (chord, missing) in [("Control+z", 0), ("Control+y", 7), ("Control+z", 0)] {
        user.press(chord).await;
        user.expect_count(".lane[data-missing]", missing).await;
    }
    user.saved().await;
    user.reload_with("").await;
    assert_eq!(user.saved().await.assets().map(|asset| serde_json::json!(asset)).collect::<Vec<_>>(), original);
}

#[tokio::test]
async fn a_curve_is_drawn_within_its_rules_and_previewed() {
    let user = User::editing(framed()).await;
    user.new_asset("Curve", "Pop").await;
    let square = user.bounds(".plot .square").await;
    let at = |t: f64, value: f64| square.min + square.size() * dvec2(t, 1.0 - value);
    let saved = async || Curve::of(user.saved().await.assets_of(&curve::TYPE).next().unwrap());
    user.keep_screenshot("new").await;
    user.drag(at(0.25, 0.25), at(0.1, 0.9)).await;
    user.click_with(at(0.5, 1.1), "left", 2).await;
    user.expect_count(".knot", 3).await;
    user.key("Shift", true).await;
    user.drag(at(0.5, 1.1), at(0.6, 1.2)).await;
    user.drag(at(1.0, 1.0), at(0.2, 0.8)).await;
    user.key("Shift", false).await;
    user.expect_texts("#field-points--2--value", &["0.8"]).await;
    let curve = saved().await;
    assert_eq!(
        Vec::from_iter(curve.points().iter().map(|point| point.at.to_array())),
        [[0.0, 0.0], [0.6, 1.2], [1.0, 0.8]]
    );
    assert!(curve.points()[0].handles[1].abs_diff_eq(dvec2(0.1, 0.9), 0.01));
    user.expect_pixels(&[0.3, 0.85].map(|t| (at(t, curve.at(t)), 0x5b96f7))).await;
    user.keep_screenshot("drawn").await;

    user.click("button|Back out").await;
    user.expect_count(".preset[aria-pressed=true]|Back out", 1).await;
    assert!((saved().await.at(0.6) - 1.099).abs() < 0.001);
    let mover = "document.querySelector('.mover').offsetLeft / document.querySelector('.rail').clientWidth";
    user.expect(&format!("{mover} > 1.02"), true).await;
    user.press("Control+z").await;
    user.expect_count(".knot", 3).await;
}

#[tokio::test]
async fn a_shader_parameter_is_keyed_in_the_preview_and_in_the_game() {
    let mut game = framed();
    let mut graph = game.graph(&shader::TYPE, "Flash");
    graph.write(
        "o = output; p = property name:flash; from = color value:#000000; to = color value:#00ff00; m = mix;
         from.color > m.a; to.color > m.b; p.value > m.t; m.result > o.color",
    );
    let (flash, hero) = (graph.asset, add_box(&mut game, "Hero", RED, [0.0; 2]));
    game.set(&game.named("Hero"), &[("shader", (&flash).into())]);
    let glow = game.animation("Glow", &game.named("Hero"), &[]);
    game.row(&glow, None, "flash", "linear", [(0, 0), (5, 1)]);
    let logic = game.behavior("Logic", "go = on_start; p = play_animation animation:@Glow; go > p");
    game.place(&logic, Some(&hero), [0.0; 2]);
    let user = User::editing(game).await;
    user.double_click(&asset("Glow")).await;
    user.click_at(user.cell(".ruler", 2).await).await;
    user.expect_pixels(&[(user.preview_centre().await, 0x006600)]).await;
    user.click("button|Play").await;
    user.step(18).await;
    user.expect_pixels(&[(user.centre(".game canvas").await, 0x009900)]).await;
}
