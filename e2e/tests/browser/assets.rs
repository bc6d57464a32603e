use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::{behavior, sprite};

#[tokio::test]
async fn the_panel_groups_sorts_and_folds_and_deleting_asks_and_undoes() {
    let mut game = framed();
    let picture = game.texture("Picture", (1, 1, vec![0, 255, 0, 255]));
    game.asset(&sprite::TYPE, "tile 10", &[]);
    let parent = game.object(&sprite::TYPE, "Tile 2", None, [-150.0, -60.0], &[("texture", (&picture).into())]);
    game.object(&sprite::TYPE, "Child", Some(&parent), [300.0, 0.0], &[("color", "#f00".into())]);
    let user = User::editing(game).await;
    let (at, original) = (user.view().await, user.saved().await);
    let rows = ".assets .row";
    user.expect_texts(
        rows,
        &[
            "Scenes1",
            "Mainstart",
            "Sprites3",
            "Child",
            "Tile 2",
            "tile 10",
            "Cameras1",
            "Camera",
            "Textures1",
            "Picture",
        ],
    )
    .await;
    user.click(".row.heading|Scenes").await;
    user.expect_count(rows, 9).await;
    user.click("button|New asset").await;
    user.expect_texts(".popup h4", &["To place in a scene", "Not placed"]).await;
    user.keep_screenshot("new-asset").await;
    user.press("Escape").await;

    user.double_click(&asset("Picture")).await;
    user.menu(&asset("Picture"), &["Delete…"]).await;
    user.expect_words(".dialog", "used in 1 place.").await;
    user.keep_screenshot("delete").await;
    user.press("Enter").await;
    user.expect_texts("[role=tab]", &["Scene", "Game"]).await;
    user.click(&object("Tile 2")).await;
    user.expect_texts("#field-texture", &["(missing)"]).await;
    user.expect_pixels(&[(at(-140, -50), 0xffffff)]).await;

    user.menu(&asset("Tile 2"), &["Delete…"]).await;
    user.press("Escape").await;
    user.press("Delete").await;
    user.click("button|Delete").await;
    user.expect_texts(ROWS, &["Camera"]).await;
    for chord in ["Control+z", "Control+y", "Control+z", "Control+z"] {
        user.press(chord).await;
    }
    let mut restored = user.saved().await;
    restored.revision = original.revision;
    assert_eq!(restored.to_json(), original.to_json());
    user.reload_with("").await;
    user.expect_pixels(&[(at(-140, -50), GREEN), (at(140, -50), RED)]).await;
}

#[tokio::test]
async fn tabs_keep_their_view_and_close_and_dividers_drag() {
    let mut game = framed();
    for name in ["One", "Two"] {
        game.asset(&behavior::TYPE, name, &[]);
    }
    let many = Vec::from_iter((0..8).map(|number| format!("Behavior {number}")));
    many.iter().for_each(|name| drop(game.asset(&behavior::TYPE, name, &[])));
    let user = User::editing(game).await;
    user.double_click(&asset("One")).await;
    user.wheel(user.centre(".stage").await, 462.0).await;
    user.expect_texts(".zoom", &["50 %"]).await;
    user.double_click(&asset("Two")).await;
    user.expect_texts(".zoom", &["100 %"]).await;
    user.click_with(user.centre("[role=tab]|Two").await, "middle", 1).await;
    user.expect_texts("[role=tab][aria-selected=true]", &["One"]).await;
    user.expect_texts(".zoom", &["50 %"]).await;
    user.click("button|Close tab").await;
    user.expect_texts("[role=tab]", &["Scene", "Game"]).await;
    // It would say that there is nothing to paste.
    user.expect("document.querySelector('.notice').textContent", "").await;

    for name in &many {
        user.double_click(&asset(name)).await;
    }
    user.expect("all('.document-tabs')[0].scrollLeft > 0", true).await;
    let is_uncovered = "(tab) => { const { right, y } = tab.getBoundingClientRect(); \
        return tab.contains(document.elementFromPoint(right - 2, y + 8)) }";
    let wanted = "['Scene', 'Game', 'Behavior 7'].flatMap((name) => all('[role=tab]|' + name))";
    user.expect(&format!("{wanted}.map({is_uncovered})"), [true; 3]).await;
    user.keep_screenshot("many-tabs").await;

    let dividers = [
        ("Width of the left column", ".assets", dvec2(40.0, 0.0), dvec2(40.0, 0.0)),
        ("Height of Assets", ".assets", dvec2(0.0, -50.0), dvec2(0.0, -50.0)),
        ("Height of the console", ".console", dvec2(0.0, -60.0), dvec2(0.0, 60.0)),
        ("Width of the inspector", ".inspector", dvec2(-30.0, 0.0), dvec2(30.0, 0.0)),
    ];
    for (divider, panel, pull, growth) in dividers {
        let (from, before) = (user.centre(&format!(".divider|{divider}")).await, user.bounds(panel).await.size());
        user.drag(from, from + pull).await;
        assert!((user.bounds(panel).await.size() - before).abs_diff_eq(growth, 1.0), "{divider}");
    }
}

#[tokio::test]
async fn projects_are_made_opened_renamed_and_deleted_from_the_menu() {
    let user = User::editing(framed()).await;
    let from_menu = async |label| {
        user.click("button|Menu").await;
        user.choose(label).await;
    };
    from_menu("Project settings…").await;
    user.fill("#setting-of-name", "Old <b>one</b>").await;
    user.keep_screenshot("settings").await;
    user.press("Escape").await;
    assert_eq!(user.saved().await.name(), "Old <b>one</b>");

    from_menu("New project").await;
    user.fill("input|Project name", "Second").await;
    user.expect_texts(".project-menu", &["Second"]).await;
    from_menu("Open project…").await;
    user.click(".project a|Old <b>one</b>").await;
    user.expect_texts(ROWS, &["Camera"]).await;
    from_menu("Open project…").await;
    user.click("button|Delete Second").await;
    user.keep_screenshot("open").await;
    user.click("button|Move to bin").await;
    user.expect_texts(".project .name", &["Old <b>one</b>"]).await;

    user.go(&format!("{}/?project=missing", user.studio.url)).await;
    user.click("a|See all projects").await;
    user.expect_texts(".project .name", &["Old <b>one</b>"]).await;
}
