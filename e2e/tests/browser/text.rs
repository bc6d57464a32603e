use crate::driver::is_near;
use crate::studio::*;
use pinwheel_model::types::{behavior, sprite, text};
use serde_json::json;

/// An input method's own Enter or Escape, as browsers report it.
async fn compose(user: &User, draft: &str, key: &str, result: &str) {
    user.call("Input.imeSetComposition", json!({ "text": draft, "selectionStart": 1, "selectionEnd": 1 })).await;
    user.call(
        "Input.dispatchKeyEvent",
        json!({ "type": "rawKeyDown", "key": key, "code": key, "windowsVirtualKeyCode": 229 }),
    )
    .await;
    match result {
        "" => user.call("Input.imeSetComposition", json!({ "text": "", "selectionStart": 0, "selectionEnd": 0 })).await,
        _ => user.call("Input.insertText", json!({ "text": result })).await,
    };
}

#[tokio::test]
async fn composed_text_is_committed_once_and_its_enter_and_escape_do_nothing_else() {
    let mut game = framed();
    game.object(&text::TYPE, "Label", None, [-150.0, -60.0], &[]);
    game.asset(&behavior::TYPE, "Logic", &[]);
    let user = User::editing(game).await;
    user.click(&object("Label")).await;
    user.press("F2").await;
    compose(&user, "´", "Dead", "é").await;
    compose(&user, "ねこ", "Enter", "猫").await;
    user.expect("document.activeElement.id", "field-of-name").await;
    user.press("Enter").await;
    user.expect_texts(SELECTED_ROWS, &["é猫"]).await;
    user.press("Control+z").await;
    user.expect_texts(SELECTED_ROWS, &["Label"]).await;

    user.click("button|Play").await;
    user.click("#field-text").await;
    compose(&user, "いぬ", "Escape", "").await;
    compose(&user, "ねこ", "Enter", "猫").await;
    user.double_click(&asset("Logic")).await;
    let request = pinwheel_proto::GetRequest { id: user.session().await, pointers: vec!["/Label/text".into()] };
    user.until(async || {
        let values = user.studio.sessions().await.get(request.clone()).await.unwrap().into_inner().values.unwrap();
        let text = pinwheel_kit::json::from_struct(values)["/Label/text"].take();
        (text == "Text猫").then_some(()).ok_or(format!("the running text is {text}"))
    })
    .await;
    user.expect_texts(".line.warning .code", &["E_GLYPH_MISSING"]).await;

    user.click_with(user.centre(".stage").await, "right", 1).await;
    user.expect("document.activeElement.ariaLabel", "Search").await;
    compose(&user, "l", "Escape", "").await;
    compose(&user, "log", "Enter", "log").await;
    user.expect_texts(".popup input", &["log"]).await;
    user.expect_texts(".counts", &["0 nodes · 0 links"]).await;
    user.expect_count("button|Stop", 1).await;
}

#[tokio::test]
async fn a_text_takes_lines_a_font_and_its_filter() {
    let mut game = framed();
    game.object(
        &text::TYPE,
        "Label",
        None,
        [-150.0, -80.0],
        &[("color", "#f00".into()), ("fontSize", 40.into()), ("text", "HH".into())],
    );
    let user = User::editing(game).await;
    let size_where = async |holds: &dyn Fn(f64, f64) -> bool| {
        user.until(async || {
            user.extent_of(RED)
                .await
                .map(|ink| ink.size())
                .filter(|size| holds(size.x, size.y))
                .ok_or("the ink has another size".into())
        })
        .await
    };
    let one_line = size_where(&|_, height| (27.0..31.0).contains(&height)).await;
    user.click_at(user.view().await(-140, -80)).await;
    user.click("#field-text").await;
    user.press("Enter").await;
    user.type_text("H").await;
    size_where(&|width, height| (width, height) == (one_line.x, one_line.y + 50.0)).await;

    let font = user.folder.path().join("Bold.ttf");
    std::fs::write(&font, ttf_noto_sans::BOLD).unwrap();
    user.upload("Font", &[&font]).await;
    user.click("#field-filter").await;
    user.choose("Nearest").await;
    user.click(&object("Label")).await;
    user.pick("#field-font", "Bold").await;
    size_where(&|width, _| width > one_line.x + 1.0).await;
    user.keep_screenshot("text").await;
    user.click("[role=tab]|Game").await;
    user.until(async || {
        let (canvas, screen) = (user.bounds(".game canvas").await, user.screenshot().await);
        let inside =
            image::imageops::crop_imm(&screen, canvas.min.x as u32 + 1, canvas.min.y as u32 + 1, 638, 358).to_image();
        let is_hard = inside.pixels().all(|pixel| is_near(pixel, RED) || is_near(pixel, BACKGROUND));
        (is_hard && inside.pixels().any(|pixel| is_near(pixel, RED))).then_some(()).ok_or("the edges are soft".into())
    })
    .await;
}

#[tokio::test]
async fn the_canvas_matches_device_pixels_as_their_ratio_changes() {
    let mut game = framed();
    let board =
        game.texture("Board", (40, 40, paint(40, 40, |x, y| if (x + y) % 2 == 0 { RED } else { BLUE }).into_raw()));
    // Each board is as many world units as make its texels device pixels at one of the ratios.
    let ratios = [(1.0, -200.0), (1.25, -100.0), (2.0, 120.0)];
    for (ratio, x) in ratios {
        let size = 40.0 / ratio;
        game.object(
            &sprite::TYPE,
            &format!("At {ratio}"),
            None,
            [x, -80.0],
            &[("texture", (&board).into()), ("width", size.into()), ("height", size.into())],
        );
    }
    game.object(
        &text::TYPE,
        "Small",
        None,
        [0.0, 100.0],
        &[("text", "HHHH".into()), ("fontSize", 14.into()), ("color", "#0f0".into())],
    );
    let user = User::editing(game).await;
    for (ratio, x) in ratios {
        user.set_pixel_ratio(ratio).await;
        user.expect("{ const [canvas] = all('.view canvas'); Math.abs(canvas.width - canvas.getBoundingClientRect().width * devicePixelRatio) < 0.1 && devicePixelRatio * 100 }", (ratio * 100.0) as u32).await;
        let centre = user.centre(".view canvas").await;
        let board = centre + pinwheel_geometry::dvec2(x, -80.0);
        user.until(async || {
            let (screen, corner) = (user.screenshot().await, board * ratio - 15.0);
            let inside = image::imageops::crop_imm(&screen, corner.x as u32, corner.y as u32, 30, 30).to_image();
            let [red, blue] = [RED, BLUE].map(|color| inside.pixels().filter(|pixel| is_near(pixel, color)).count());
            let solid_text = screen.pixels().filter(|pixel| pixel[1] > 220 && pixel[0] < 20 && pixel[2] < 20).count();
            (red == 450 && blue == 450 && solid_text > 20)
                .then_some(())
                .ok_or(format!("{red} red, {blue} blue and {solid_text} of text at {ratio}"))
        })
        .await;
        let edge = 20.0 / ratio;
        for (offset, expected) in [(edge - 1.5, &[format!("At {ratio}")][..]), (edge + 8.0, &[])] {
            user.click_at(board + offset).await;
            user.expect_texts(SELECTED_ROWS, &expected.iter().map(String::as_str).collect::<Vec<_>>()).await;
        }
    }
}
