use crate::ears::{add_tone, worst_deviation};
use crate::files::drop_files;
use crate::studio::*;
use pinwheel_e2e::workspace_root;
use pinwheel_examples::Builder;
use pinwheel_model::types::{scene, sound, sprite};
use serde_json::json;

/// Holds back each sound file until `deliver()`.
const SLOW_NETWORK: &str = "
    const gate = new Promise((open) => window.deliver = open), plainFetch = fetch;
    window.fetch = async (request) => (request.url?.includes('/sounds/') && await gate, plainFetch(request));";

/// Each key runs one node, on an object of its own. Low, Mid and High are loops of 400, 600 and 1000 Hz.
fn keyboard(keys: &[(&str, &str)]) -> Builder {
    let mut game = framed();
    game.asset(&scene::TYPE, "Next", &[]);
    for (name, hertz) in [("Low", 400.0), ("Mid", 600.0), ("High", 1000.0)] {
        let tone = add_tone(&mut game, name, hertz, 0.2);
        game.set(&tone, &[("loop", true.into())]);
    }
    for (key, node) in keys {
        let owner = game.object(&sprite::TYPE, key, None, [0.0; 2], &[]);
        let source = format!("k = on_key_down key:{key}; n = {node}; k > n; x = on_key_down key:X; d = destroy; x > d");
        let behavior = game.behavior(&format!("On {key}"), &source);
        game.place(&behavior, Some(&owner), [0.0; 2]);
    }
    game
}

async fn playing(game: Builder) -> User {
    let user = User::editing(game).await;
    user.open_ears().await;
    user.click("button|Play").await;
    user.step(1).await;
    user
}

async fn strike(user: &User, key: &str) {
    user.press(key).await;
    user.step(1).await;
}

#[tokio::test]
async fn voices_overlap_loop_hold_and_end_with_their_owner_or_the_run() {
    let user = playing(keyboard(&[
        ("A", "play_sound sound:@Low"),
        ("B", "play_sound sound:@Low pitch:2 volume:0.5 pan:1 detached:true"),
        ("C", "play_sound sound:@Mid pan:-1"),
        ("D", "play_sound sound:@High loop:off"),
        ("S", "stop_sound sound:@Mid"),
    ]))
    .await;
    strike(&user, "a").await;
    user.expect_levels(&[(400, 40, 40)]).await;

    user.eval("window.mark = contexts[0].sides[0].length").await;
    strike(&user, "d").await;
    user.expect("contexts[0].sides[0].slice(mark).some((sample) => sample > 0.5)", true).await;
    user.expect_levels(&[(400, 40, 40), (1000, 0, 0)]).await;

    strike(&user, "b").await;
    strike(&user, "c").await;
    let chord = [(400, 40, 40), (800, 0, 28), (600, 57, 0)];
    user.expect_levels(&chord).await;

    user.click("button|Pause").await;
    user.expect("contexts[0].state", "suspended").await;
    user.click("button|Pause").await;
    user.record(1).await;
    user.expect_levels(&chord).await;

    strike(&user, "s").await;
    user.expect_levels(&[(400, 40, 40), (800, 0, 28), (600, 0, 0)]).await;
    assert!(worst_deviation(&user.record(1).await, 400.0) < 0.01);
    user.click(&asset("Low")).await;
    user.fill("#field-volume", "0.5").await;
    user.expect_levels(&[(400, 20, 20), (800, 0, 14)]).await;

    user.click(".game").await;
    strike(&user, "x").await;
    user.expect_levels(&[(400, 0, 0), (800, 0, 14)]).await;
    user.click("button|Stop").await;
    user.expect_silence().await;
    user.expect_count(".line", 0).await;
}

#[tokio::test]
async fn music_crossfades_and_outlives_its_scene() {
    let user = playing(keyboard(&[
        ("A", "play_music sound:@Low fade:0"),
        ("B", "play_music sound:@High fade:2 volume:0.5"),
        ("C", "play_sound sound:@Mid"),
        ("L", "load_scene scene:@Next"),
    ]))
    .await;
    strike(&user, "a").await;
    user.expect_levels(&[(400, 40, 40)]).await;
    strike(&user, "b").await;
    user.expect_levels(&[(400, 0, 0), (1000, 20, 20)]).await;
    let tenths = "Array.from({ length: 100 }, (_, ago) => [level(400, 0, ago), level(1000, 0, ago)])";
    let tenths: Vec<[Option<f64>; 2]> = serde_json::from_value(user.eval(tenths).await).unwrap();
    let mixed =
        Vec::from_iter(tenths.iter().filter_map(|[old, new]| old.zip(*new)).filter(|(old, new)| old.min(*new) > 4.0));
    let is_level = |(old, new): &(f64, f64)| (old.hypot(2.0 * new) - 40.0).abs() < 2.5;
    assert!((12..=20).contains(&mixed.len()) && mixed.iter().all(is_level), "{mixed:?}");

    strike(&user, "c").await;
    user.expect_levels(&[(600, 40, 40), (1000, 20, 20)]).await;
    strike(&user, "l").await;
    user.expect_levels(&[(600, 0, 0), (1000, 20, 20)]).await;
}

#[tokio::test]
async fn a_loop_waits_for_late_bytes_and_a_stop_wins_over_them() {
    let user = User::editing(keyboard(&[
        ("A", "play_sound sound:@Low"),
        ("B", "play_sound sound:@Mid"),
        ("C", "play_sound sound:@High loop:off"),
        ("S", "stop_sound sound:@Mid"),
    ]))
    .await;
    user.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": SLOW_NETWORK })).await;
    user.open_ears().await;
    user.click("button|Play").await;
    for key in ["a", "b", "c", "s"] {
        strike(&user, key).await;
    }
    user.step(20).await;
    user.eval("deliver()").await;
    user.expect_levels(&[(400, 40, 40), (600, 0, 0), (1000, 0, 0)]).await;
    user.record(1).await;
    user.expect("contexts[0].sides[0].every((sample) => Math.abs(sample) < 0.41)", true).await;
}

#[tokio::test]
async fn imported_sounds_preview_and_every_format_loops_without_a_gap() {
    let mut game = framed();
    let source = "var song:{\"$sound\":\"\"}; k = on_key_down key:A; hush = stop_sound; n = play_sound loop:on;
        v = variables picks:song; v.$song > n.sound; k > hush; hush > n";
    let behavior = game.behavior("Jukebox", source);
    game.place(&behavior, None, [0.0; 2]);
    let user = User::editing(game).await;
    user.open_ears().await;
    let formats = ["wav", "ogg", "opus", "mp3", "m4a"];
    let files = formats.map(|format| workspace_root().join(format!("e2e/tests/browser/loops/{format}.{format}")));
    drop_files(&user, &[&files[0], &files[1], &files[2]]).await;
    user.expect_count(&asset("opus"), 1).await;
    user.upload("Sound", &[&files[3], &files[4]]).await;
    user.expect_texts("#field-of-name", &["m4a"]).await;
    let saved = user.saved().await;
    assert_eq!(Vec::from_iter(saved.assets_of(&sound::TYPE).map(|it| it.value(sound::DURATION).number())), [0.25; 5]);
    user.click("button|New asset").await;
    user.choose("Sound").await;
    user.expect_count(".tile", 5).await;
    user.keep_screenshot("picker").await;
    user.press("Escape").await;

    user.click(&asset("wav")).await;
    user.expect_texts(".audition time", &["0.25 s"]).await;
    user.expect("all('.wave path')[0].getAttribute('d').split('V0.50').length - 1", 80).await;
    user.click("#field-loop").await;
    user.click("button|Preview").await;
    user.expect_levels(&[(400, 35, 35)]).await;
    user.keep_screenshot("inspector").await;
    user.fill("#field-volume", "0.4").await;
    user.expect_levels(&[(400, 14, 14)]).await;
    user.click("#field-loop").await;
    user.expect_count("button|Preview", 1).await;
    user.expect_silence().await;

    user.click("button|Play").await;
    for format in formats {
        user.click(&object("Jukebox")).await;
        user.pick("#field-song", format).await;
        user.click(".game").await;
        strike(&user, "a").await;
        user.record(1).await;
        let deviation = worst_deviation(&user.record(1).await, 400.0);
        assert!(deviation < 0.1, "{format} strays by {deviation}");
    }
}
