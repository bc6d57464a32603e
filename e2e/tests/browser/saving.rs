use crate::driver::Backend;
use crate::studio::*;
use serde_json::json;

async fn one_box() -> User {
    let mut game = framed();
    add_box(&mut game, "Red", RED, [-150.0, -60.0]);
    User::editing(game).await
}

#[tokio::test]
async fn edits_outlive_an_outage_and_a_reload_and_are_sent_when_the_store_is_back() {
    let user = one_box().await;
    let at = user.view().await;
    user.studio.take_away("projects").await;
    user.drag(at(-150, -50), at(150, -50)).await;
    user.expect_words(".save-status", "Not saved. The projects service is not answering").await;
    user.expect_words(".outage", "The projects service is not answering").await;
    user.keep_screenshot("outage").await;
    user.fill("#field-color", "#00f").await;

    user.reload_with("").await;
    user.expect_pixels(&[(at(150, -50), BLUE)]).await;
    user.expect_words(".save-status", "Not saved").await;
    user.studio.bring_back("projects").await;
    let red = user.saved_object("Red").await;
    assert_eq!((red.position.x, value(&red, "color")), (150.0, f64::from(BLUE).into()));
    user.expect_count(".outage", 0).await;

    user.studio.take_away("gateway").await;
    user.drag(at(150, -50), at(150, 110)).await;
    user.expect_words(".outage", "The gateway is not answering").await;
    user.studio.bring_back("gateway").await;
    assert_eq!(user.saved_object("Red").await.position.y, 100.0);
}

#[tokio::test]
async fn a_reload_right_after_an_edit_applies_it_once() {
    let user = one_box().await;
    for copies in 2..4 {
        user.place("Red", user.view().await(100, 100)).await;
        user.reload_with("").await;
        user.expect_count(&object("Red"), copies).await;
        assert_eq!(named(&user.saved().await, "Red").len(), copies);
    }
}

#[tokio::test]
async fn on_a_conflict_the_user_loads_the_other_version_or_keeps_a_copy() {
    let user = one_box().await;
    let (at, original) = (user.view().await, user.project_id().await);
    let collide = async |name: &str| {
        let batch = json!({ "baseRevision": user.saved().await.revision, "batchId": name, "edits": [{ "op": "rename", "name": name }] });
        user.studio
            .http
            .post(format!("{}/api/projects/{original}/edits", user.studio.url))
            .json(&batch)
            .send()
            .await
            .unwrap()
            .error_for_status()
            .unwrap();
        user.drag(at(-150, -50), at(150, -50)).await;
        user.expect_words(".dialog", "changed elsewhere").await;
    };
    collide("Theirs").await;
    user.keep_screenshot("conflict").await;
    user.click("button|Load the other version").await;
    user.expect_texts(".project-menu", &["Theirs"]).await;
    user.expect_pixels(&[(at(-150, -50), RED)]).await;

    collide("Newer").await;
    user.reload_with("").await;
    user.click("button|Keep mine as a copy").await;
    user.expect_texts(".project-menu", &["Theirs (copy)"]).await;
    assert_eq!(user.saved_object("Red").await.position.x, 150.0);
    user.go(&format!("{}/?project={original}", user.studio.url)).await;
    user.expect_texts(".project-menu", &["Newer"]).await;
    assert_eq!(user.saved_object("Red").await.position.x, -150.0);
}

#[tokio::test]
async fn a_revision_is_named_and_restored_and_a_deleted_project_comes_back_from_the_bin() {
    let user = one_box().await;
    let at = user.view().await;
    let from_menu = async |label| {
        user.click("button|Menu").await;
        user.choose(label).await;
    };
    for (from, to) in [(-150, 0), (0, 150)] {
        user.drag(at(from, -50), at(to, -50)).await;
        assert_eq!(user.saved_object("Red").await.position.x, f64::from(to));
    }
    from_menu("History…").await;
    user.expect_texts(".revision .number", &["#3", "#2", "#1"]).await;
    user.fill("input|Name of revision 2", "In the <b>middle</b>").await;
    user.expect_count(".revision[data-named]", 1).await;
    user.keep_screenshot("history").await;
    user.click("button|Restore revision 2").await;
    user.expect_count(".dialog", 0).await;
    user.expect_backend(Backend::WebGl2).await;
    user.expect_pixels(&[(at(0, -50), RED), (at(150, -50), BACKGROUND)]).await;
    from_menu("History…").await;
    user.expect("all('.revision input').map((it) => it.value)", ["", "", "In the <b>middle</b>", ""]).await;
    user.click("button|Restore revision 3").await;
    user.expect_count(".dialog", 0).await;
    user.expect_backend(Backend::WebGl2).await;
    user.expect_pixels(&[(at(150, -50), RED)]).await;

    let (id, name) = (user.project_id().await, user.saved().await.name().to_owned());
    let delete = async |confirmation: &str| {
        user.click(&format!("button|Delete {name}")).await;
        user.keep_screenshot(&confirmation.to_lowercase().replace(' ', "-")).await;
        user.click(&format!("button|{confirmation}")).await;
        user.expect_count(".project", 0).await;
    };
    user.go(&user.studio.url).await;
    delete("Move to bin").await;
    user.click("button|Bin").await;
    user.expect_texts(".binned .name", &[&name]).await;
    user.keep_screenshot("bin").await;
    user.click(&format!("button|Restore {name}")).await;
    user.expect_words(".recent .hint", "The bin is empty").await;
    user.click("button|Projects").await;
    user.click(&format!(".project a|{name}")).await;
    user.expect_backend(Backend::WebGl2).await;
    user.expect_pixels(&[(at(150, -50), RED)]).await;

    // The project is deleted under the open editor.
    let path = format!("{}/api/projects/{id}", user.studio.url);
    user.studio.http.delete(path).send().await.unwrap().error_for_status().unwrap();
    user.drag(at(150, -50), at(0, -50)).await;
    user.expect_words(".save-status", "Not saved").await;
    user.click("button|Keep mine as a copy").await;
    user.expect_texts(".project-menu", &[&format!("{name} (copy)")]).await;
    user.go(&user.studio.url).await;
    user.click("button|Bin").await;
    delete("Delete for good").await;
    assert_eq!(user.eval("fetch('/api/bin').then((it) => it.json())").await, json!([]));
}

#[tokio::test]
async fn the_editor_names_each_service_that_is_away_and_recovers_with_it() {
    let user = User::opening(pinwheel_examples::find("first-game").unwrap(), Backend::WebGl2, "&clock=manual").await;
    let forehead = user.view().await(0, -114);
    user.expect_pixels(&[(forehead, 0xff9a3c)]).await;
    user.studio.take_away("shaders").await;
    user.reload_with("").await;
    user.expect_words(".outage", "The shaders service is not answering").await;
    user.expect_words(".line", "Tint is drawn plain. The shaders service is not answering.").await;
    user.double_click(&asset("Tint")).await;
    user.expect_words(".graph-error", "drawn plain").await;
    user.click("[role=tab]|Scene").await;
    user.studio.bring_back("shaders").await;
    user.expect_count(".outage", 0).await;
    user.expect_pixels(&[(forehead, 0xff9a3c)]).await;

    user.click("button|Play").await;
    user.step(1).await;
    user.studio.take_away("sessions").await;
    user.expect_words(".notice", "sessions service").await;
    user.click("button|Stop").await;
    user.click("button|Clear").await;
    user.click("button|Play").await;
    user.expect_words(".line.error", "sessions service").await;
    user.studio.bring_back("sessions").await;
    user.click("button|Play").await;
    user.step(1).await;
    user.click("button|Stop").await;

    user.studio.take_away("assets").await;
    user.call("Network.clearBrowserCache", json!({})).await;
    user.reload_with("").await;
    user.expect_words(".line.warning", "Hero picture is drawn without its file. The assets service").await;
    user.studio.bring_back("assets").await;
    user.expect_count(".outage", 0).await;
    user.expect_pixels(&[(user.view().await(-30, -126), BACKGROUND), (forehead, 0xff9a3c)]).await;
}
