//! The Script tab.

use crate::driver::Backend;
use crate::studio::*;
use pinwheel_geometry::dvec2;

const TEXT: &str = "document.querySelector('.script textarea').value";

impl User {
    async fn type_lines(&self, lines: &[&str]) {
        for line in lines {
            self.type_text(line).await;
            self.press("Enter").await;
        }
    }
}

#[tokio::test]
async fn a_script_is_written_with_help_mended_on_its_line_and_changed_while_it_runs() {
    let mut game = framed();
    add_box(&mut game, "Red", RED, [-200.0, 0.0]);
    let user = User::editing(game).await;
    user.menu(&object("Red"), &["Add script…", "New script"]).await;
    user.expect_texts(".script-line .keyword", &["function", "end", "function", "end"]).await;
    user.click(".script textarea").await;
    user.press("Control+a").await;
    user.type_text("function upd").await;
    user.expect_texts(".suggestions [role=option]", &["update(entity, dt)"]).await;
    user.press("Enter").await;
    user.press("Enter").await;
    user.type_lines(&["self.x = (self.x or -200) + 2 -- é😀"]).await;
    user.type_text("Transform.se").await;
    user.expect_texts(".suggestions [role=option]", &["set_position", "set_rotation", "set_scale"]).await;
    user.expect_words(".script-help", "Puts an object at a position").await;
    user.keep_screenshot("suggestions").await;
    user.click("[role=option]|set_position").await;
    user.type_text("(entity, self.x, 0)").await;
    user.expect_words(".script-problem", "Line 3: Expected 'end'").await;
    user.expect_texts(".script-line[data-problem] .line-number", &["3"]).await;
    user.keep_screenshot("syntax-error").await;
    user.press("Enter").await;
    user.type_text("end").await;
    let written = "function update(entity, dt)\n\tself.x = (self.x or -200) + 2 -- é😀\n\tTransform.set_position(entity, self.x, 0)\nend";
    user.expect(TEXT, written).await;
    user.expect_count(".script-problem", 0).await;

    user.press("Control+Enter").await;
    user.step(10).await;
    let at = user.view().await;
    user.expect_extent(RED, at(-212, -32), at(-148, 32), 1.0).await;

    user.click("[role=tab]|Red script").await;
    user.click(".script textarea").await;
    user.press("Control+a").await;
    user.type_lines(&["function update(entity)", "entity.y = self.x + 240", "entity.colour = 0"]).await;
    user.type_text("end").await;
    user.press("Escape").await;
    user.click("[role=tab]|Game").await;
    user.step(1).await;
    user.expect_extent(RED, at(-212, 28), at(-148, 92), 1.0).await;
    user.click(".line .to-node").await;
    user.expect_words(".script-line[data-problem]", "Red has no colour.").await;
    user.expect("document.activeElement.selectionStart", 49).await;
    user.keep_screenshot("runtime-error").await;

    user.click("button|Stop").await;
    user.until(async || {
        let saved = user.saved().await;
        saved.assets().any(|asset| *asset.source == *written).then_some(()).ok_or("the script is not saved".to_owned())
    })
    .await;
    user.expect_no_faults().await;
}

#[tokio::test]
async fn the_time_bar_takes_a_game_of_scripts_back_and_forth() {
    let user = User::opening(pinwheel_examples::find("breakout").unwrap(), Backend::WebGl2, "&clock=manual").await;
    user.click("button|Play").await;
    user.step(10).await;
    for (key, ticks) in [("Enter", 10), ("Space", 100)] {
        user.press(key).await;
        user.step(ticks).await;
    }
    let (ball, bricks) = (user.game_value("/Ball/position").await, user.game_value("/Game/bricks").await);
    assert!(bricks.as_u64() < Some(36));
    let bar = user.bounds(".time-bar input").await;
    let along = |share: f64| dvec2(bar.min.x + 6.0 + (bar.size().x - 12.0) * share, bar.centre().y);
    for (share, tick, expected) in [(0.25, "30", &36.into()), (1.0, "120", &bricks)] {
        user.click_at(along(share)).await;
        user.expect("document.querySelector('.game').dataset.tick", tick).await;
        assert_eq!(user.game_value("/Game/bricks").await, *expected);
    }
    assert_eq!(user.game_value("/Ball/position").await, ball);
    user.press("Control+k").await;
    user.type_text("Ball flight").await;
    user.press("Enter").await;
    user.expect_count(".script textarea", 1).await;
    user.keep_screenshot("script").await;
    user.expect_count(".line", 0).await;
    user.expect_no_faults().await;
}

#[tokio::test]
async fn a_long_script_keeps_its_caret_in_sight_and_its_typing_can_be_undone() {
    const IN_SIGHT: &str = "(() => {
        const [line, view] = ['.script-line[data-current]', '.script-scroll'].map((it) => document.querySelector(it));
        const [own, all] = [line, view].map((it) => it?.getBoundingClientRect());
        return own?.top >= all.top && own.bottom <= all.bottom + 4 && `${line.firstChild.textContent} ${view.scrollLeft > 0}`;
    })()";
    const CURRENT: &str = ".script-line[data-current] .words";
    let mut game = framed();
    let helpers = (0..250).map(|n| format!("function helper{n}(entity)\n\tentity.x += {n} -- moves it\nend\n\n"));
    game.script("Long", "", &format!("{}local wide = \"{}\"", String::from_iter(helpers), "word ".repeat(60)));
    let user = User::editing(game).await;
    user.press("Control+k").await;
    user.type_text("Long").await;
    user.press("Enter").await;
    user.expect_words(".script-page", "helper0").await;
    user.click_at(user.centre(".script-scroll").await).await;
    user.press("Control+End").await;
    user.expect(IN_SIGHT, "1001 true").await;
    user.expect("document.querySelectorAll('.script-line').length < 200", true).await;
    user.keep_screenshot("long-line").await;

    user.press("Enter").await;
    user.expect(IN_SIGHT, "1002 false").await;
    user.type_lines(&["function update(entity)", "ending = 1"]).await;
    user.type_text("entity.rot").await;
    user.expect_texts(".suggestions [role=option]", &["rotation"]).await;
    user.expect(IN_SIGHT, "1004 false").await;
    user.keep_screenshot("long-script").await;
    user.press("Tab").await;
    user.expect(&format!("{TEXT}.split('\\n').slice(-2).join()"), "\tending = 1,\tentity.rotation").await;
    for (chord, line) in [("Shift+Tab", "entity.rotation"), ("Control+z", "\tentity.rotation")] {
        user.press(chord).await;
        user.expect(&format!("{TEXT}.split('\\n').pop()"), line).await;
    }
    user.press("Control+Home").await;
    user.expect(IN_SIGHT, "1 false").await;
    user.click(".script-problem").await;
    user.expect(IN_SIGHT, "1004 false").await;
    user.expect_words(CURRENT, "entity.rotation").await;
    user.keep_screenshot("long-error").await;
    user.expect_no_faults().await;
}
