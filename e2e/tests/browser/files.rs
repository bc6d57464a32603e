use crate::driver::Backend;
use crate::studio::*;
use image::ImageEncoder;
use pinwheel_e2e::{output_of, pinwheel, wait_until};
use pinwheel_geometry::dvec2;
use pinwheel_model::types::texture;
use serde_json::json;

const MAGENTA: u32 = 0xff00ff;

pub async fn drop_files(user: &User, files: &[&std::path::Path]) {
    for kind in ["dragEnter", "dragOver", "drop"] {
        user.call("Input.dispatchDragEvent", json!({ "type": kind, "x": 600, "y": 300, "data": { "items": [], "files": files, "dragOperationsMask": 1 } })).await;
        if kind != "dragEnter" {
            user.expect_count("body[data-files]", usize::from(kind == "dragOver")).await;
        }
    }
}

#[tokio::test]
async fn images_arrive_by_drop_paste_and_picker_and_a_bad_file_is_refused() {
    let user = User::editing(framed()).await;
    let good = user.write_image("Grass.txt", &paint(40, 20, |_, _| GREEN));
    let (cut_off, bytes) = (user.folder.path().join("cut.png"), std::fs::read(&good).unwrap());
    std::fs::write(&cut_off, &bytes[..bytes.len() - 30]).unwrap();
    drop_files(&user, &[&cut_off, &good]).await;
    user.expect_words(".line.error", "cut.png: ").await;
    let at = user.view().await;
    user.place("Grass", at(-150, -60)).await;
    user.expect_extent(GREEN, at(-170, -70), at(-130, -50), 1.0).await;
    user.fill("#field-width", "100").await;
    user.click(&action("#field-width", "Set to picture size")).await;
    user.expect_texts("#field-width", &["40"]).await;

    let copy = format!(
        "navigator.clipboard.write([new ClipboardItem({{ 'image/png': new Blob([new Uint8Array({bytes:?})], {{ type: 'image/png' }}) }})])"
    );
    user.call("Runtime.evaluate", json!({ "expression": copy, "userGesture": true, "awaitPromise": true })).await;
    user.press("Control+v").await;
    user.expect_count(&asset("image"), 1).await;

    user.click("button|New asset").await;
    user.choose("Texture").await;
    user.bounds(".tile|Grass.txt").await;
    user.keep_screenshot("picker").await;
    user.click(".tile|Grass.txt").await;
    user.expect_count(&asset("Grass 2"), 1).await;
}

#[tokio::test]
async fn frames_are_sliced_cut_adjusted_and_nine_sliced() {
    let mut game = framed();
    let sheet = paint(30, 30, |x, y| if (x / 10, y / 10) == (1, 1) { GREEN } else { MAGENTA });
    game.texture("Sheet", (30, 30, sheet.into_raw()));
    let sprite = add_box(&mut game, "Tile", 0xffffff, [-150.0, -60.0]);
    game.set(&sprite, &[("width", 200.into()), ("height", 100.into())]);
    let user = User::editing(game).await;
    let at = user.view().await;
    user.double_click(&asset("Sheet")).await;
    user.expect_extent(GREEN, at(-77, -77), at(77, 77), 1.5).await;
    let pixel = |x: f64, y: f64| at(0, 0) + (dvec2(x, y) - 15.0) * 15.4;

    user.drag(pixel(2.0, 2.0), pixel(20.0, 20.0)).await;
    user.drag(pixel(10.0, 10.0), pixel(8.0, 8.0)).await;
    user.drag(pixel(18.0, 18.0), pixel(33.0, 31.0)).await;
    user.expect_texts(".inspector .number", &["0", "0", "30", "30", "0", "0", "0", "0"]).await;
    user.fill("#field-of-name", "Panel").await;
    for side in ["Left", "Top", "Right", "Bottom"] {
        user.fill(&format!("#field-border{side}"), "10").await;
    }
    user.keep_screenshot("frame").await;
    user.click("button|Slice…").await;
    user.type_text("3").await;
    user.click("input|Rows").await;
    user.press("Control+a").await;
    user.type_text("3").await;
    user.expect_words(".dialog", "9 frames of 10 × 10 pixels").await;
    user.expect("all('.strokes .selected')[0].getAttribute('d').split('Z').length - 1", 1 + 9).await;
    user.keep_screenshot("slice").await;
    user.press("Enter").await;

    user.click("[role=tab]|Scene").await;
    user.click(&object("Tile")).await;
    user.pick("#field-texture", "sheet / panel").await;
    user.expect_extent(GREEN, at(-240, -100), at(-60, -20), 0.0).await;
    user.pick("#field-texture", "frame 5").await;
    user.expect_texts("#field-texture", &["Sheet / Frame 5"]).await;
    user.click_at(at(200, 100)).await;
    user.expect_extent(GREEN, at(-250, -110), at(-50, -10), 0.0).await;
    assert_eq!(user.extent_of(MAGENTA).await, None);
}

#[tokio::test]
async fn photos_are_upright_in_the_store_the_slicer_and_the_game() {
    let user = User::editing(framed()).await;
    let upright =
        image::DynamicImage::from(paint(48, 32, |x, y| if x < 16 && y < 16 { 0xffffff } else { 0 })).into_luma8();
    let photo = |orientation: u8| {
        // Each orientation undoes itself, but for the two quarter turns, which undo each other.
        let undoing = [1, 2, 3, 4, 5, 8, 7, 6][usize::from(orientation) - 1];
        let mut stored = image::DynamicImage::from(upright.clone());
        stored.apply_orientation(image::metadata::Orientation::from_exif(undoing).unwrap());
        let path = user.folder.path().join(format!("Photo {orientation}.jpg"));
        let mut encoder =
            image::codecs::jpeg::JpegEncoder::new_with_quality(std::fs::File::create(&path).unwrap(), 100);
        encoder
            .set_exif_metadata(
                [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..]].concat(),
            )
            .unwrap();
        stored.write_with_encoder(encoder).unwrap();
        path
    };
    let photos: Vec<_> = (1..=8).map(photo).collect();
    user.upload("Texture", &photos.iter().map(|path| path.as_path()).collect::<Vec<_>>()).await;

    let (at, mut expected) = (user.view().await, Vec::new());
    for orientation in 1..=8 {
        let x = orientation * 60 - 270;
        user.place(&format!("Photo {orientation}"), at(x, -80)).await;
        if orientation == 1 {
            user.click(".row.heading|Sprites").await;
        }

        expected.extend([(at(x - 16, -88), 0xffffff), (at(x + 16, -88), 0), (at(x - 16, -72), 0)]);
    }
    let sizes: Vec<_> = user
        .saved()
        .await
        .assets_of(&texture::TYPE)
        .map(|photo| photo.values()[texture::SIZE..][..2].to_vec())
        .collect();
    assert_eq!(sizes, vec![vec![48.into(), 32.into()]; 8]);
    user.double_click(&asset("Photo 6")).await;
    user.expect_pixels(&[(at(-220, -110), 0xffffff), (at(330, -110), 0)]).await;
    user.click("button|Play").await;
    user.step(1).await;
    user.expect_pixels(&expected).await;
}

#[tokio::test]
async fn an_export_imports_as_a_new_project_and_the_server_draws_the_browsers_pixels() {
    let user = User::opening(pinwheel_examples::find("first-game").unwrap(), Backend::WebGl2, "").await;
    let (original, font) = (user.project_id().await, user.folder.path().join("Bold.bin"));
    std::fs::write(&font, ttf_noto_sans::BOLD).unwrap();
    drop_files(&user, &[&font]).await;
    user.expect_texts("#field-family", &["Noto Sans"]).await;
    user.new_asset("Text", "Title").await;
    user.pick("#field-font", "Bold").await;
    user.place("Title", user.view().await(-150, -120)).await;
    user.click("button|Menu").await;
    user.choose("Export").await;
    let archive = user.folder.path().join("First game.pinwheel");
    wait_until("the archive is downloaded", async || archive.exists()).await;

    user.click("button|Menu").await;
    user.pick_files("[role=menuitem]|Import…", &[&archive]).await;
    user.expect(&format!("!location.search.includes({original:?}) && all('.shell').length"), 1).await;
    user.click("[role=tab]|Game").await;

    let capture = user.folder.path().join("capture.png");
    output_of(&mut pinwheel(&[
        "run",
        archive.to_str().unwrap(),
        "--frames",
        "0",
        "--capture",
        capture.to_str().unwrap(),
    ]));
    let (server, corner) = (image::open(capture).unwrap().into_rgb8(), user.view().await(-320, -180));
    assert!(
        server.enumerate_pixels().any(|(x, y, pixel)| x < 220 && y < 80 && pixel.0 == [255; 3]),
        "the title is in the capture"
    );
    let color = |pixel: &image::Rgb<u8>| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
    let expected: Vec<_> =
        server.enumerate_pixels().map(|(x, y, pixel)| (corner + dvec2(x.into(), y.into()), color(pixel))).collect();
    user.expect_pixels(&expected).await;
}
