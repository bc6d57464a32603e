use crate::driver::{Backend, Window};
use crate::studio::*;
use pinwheel_e2e::Studio;
use pinwheel_examples::{GAMES, TEMPLATES};
use serde_json::json;

const POSTERS: &str = ".poster img[data-loaded]";

#[tokio::test]
async fn the_start_page_shows_plays_and_opens_examples_and_makes_projects_from_templates() {
    let user = User::at_home(Studio::seeded().await, Backend::WebGl2).await;
    let (game, home) = (&GAMES[0], async || user.go(&user.studio.url).await);
    let project = (game.build)().project;
    user.expect_texts(".example h2", &Vec::from_iter(GAMES.iter().map(|game| game.name))).await;
    user.expect_count(POSTERS, GAMES.len() + TEMPLATES.len()).await;
    user.expect_count(".project", GAMES.len()).await;
    user.expect("all('.poster img').every((it) => getComputedStyle(it).opacity === '1')", true).await;
    user.expect("all('.home-scroll').map((it) => it.scrollHeight)[0]", 720).await;
    user.keep_screenshot("start").await;

    let captured = user.folder.path().join("capture.png");
    let example = format!("example:{}", game.id);
    pinwheel_e2e::output_of(pinwheel_e2e::pinwheel(&["run", &example, "--frames", "30", "--capture"]).arg(&captured));
    let thumbnail = user.studio.http.get(format!("{}/api/examples/{}/thumbnail", user.studio.url, game.id)).send();
    let thumbnail = image::load_from_memory(&thumbnail.await.unwrap().bytes().await.unwrap()).unwrap();
    assert!(thumbnail == image::open(captured).unwrap(), "the thumbnail is the game's own picture");

    user.click(&format!("button|Play {}", game.name)).await;
    user.expect("all('.player .game')[0].dataset.tick > 0", true).await;
    let played = user.eval("location.pathname").await;
    home().await;
    user.click(&format!("button|Open {}", game.name)).await;
    user.expect_texts(".project-menu", &[project.name()]).await;
    assert_eq!(format!("/play/{}", user.project_id().await), played);

    home().await;
    user.click(&format!("button|Delete {}", project.name())).await;
    user.click("button|Move to bin").await;
    user.expect_count(".project", GAMES.len() - 1).await;
    user.click(&format!("button|Open {}", game.name)).await;
    user.expect_texts(".project-menu", &[project.name()]).await;

    home().await;
    user.click(&format!("[role=radio]|{}", TEMPLATES[0].name)).await;
    user.fill("input|Project name", "Jumper").await;
    user.expect_texts(".project-menu", &["Jumper"]).await;
    assert_eq!(user.saved().await.assets().count(), (TEMPLATES[0].build)().project.assets().count());

    user.click("button|Menu").await;
    user.choose("New project").await;
    user.expect_count(POSTERS, TEMPLATES.len()).await;
    user.keep_screenshot("new").await;
    user.fill("input|Project name", "Empty").await;
    user.expect_texts(ROWS, &["Camera"]).await;
    user.expect_words(".stage-hint", "Drop an image").await;
    home().await;
    user.expect("all('.project .name').slice(0, 2).map((it) => it.textContent)", ["Empty", "Jumper"]).await;
}

#[tokio::test]
async fn without_an_adapter_icons_stand_in_for_the_thumbnails() {
    let studio = Studio::serve_with(&[("VK_DRIVER_FILES", "none"), ("VK_ICD_FILENAMES", "none")]).await;
    let user = User::at_home(studio, Backend::WebGl2).await;
    user.expect("all('.poster img').filter((it) => it.complete).length", GAMES.len() + TEMPLATES.len()).await;
    user.expect_count(POSTERS, 0).await;
    user.expect_count(".example .poster .icon", GAMES.len()).await;
    user.expect_count(".problem", 0).await;
    user.keep_screenshot("start").await;
    user.click(&format!("button|Open {}", GAMES[0].name)).await;
    user.expect_backend(Backend::WebGl2).await;
}

#[tokio::test]
async fn a_bar_fills_as_the_editor_downloads() {
    const SHARE: &str = "document.querySelector('#splash progress').position";
    let (studio, window) = tokio::join!(Studio::serve(), Window::open(Backend::WebGl2));
    let throttle = async |bytes_per_second: i32| {
        let conditions =
            json!({ "offline": false, "latency": 0, "downloadThroughput": bytes_per_second, "uploadThroughput": -1 });
        window.call("Network.emulateNetworkConditions", conditions).await;
    };
    throttle(500_000).await;
    window.call("Page.navigate", json!({ "url": studio.url })).await;
    window.expect(&format!("{SHARE} > 0.1 && {SHARE} < 0.9"), true).await;
    let bar = window.bounds("#splash progress").await;
    let [left, right] = [bar.min.x + 4.0, bar.max.x - 4.0].map(|x| bar.centre().with_x(x));
    window.expect_pixels(&[(left, 0x5b96f7), (right, 0x2b2f3a)]).await;
    window.keep_screenshot("loading").await;
    throttle(-1).await;
    window.expect_count("#splash", 0).await;
    window.expect(SHARE, 1).await;
}
