use crate::studio::*;
use pinwheel_geometry::dvec2;
use pinwheel_model::types::state_machine::{self, start_state, state_name};

#[tokio::test]
async fn states_are_named_joined_by_clicks_and_given_a_start() {
    let user = User::editing(framed()).await;
    user.new_asset("State machine", "Moves").await;
    let centre = user.centre(".stage").await;
    for (name, x, y) in [("Idle", -300.0, -100.0), ("Run", 100.0, -100.0), ("Fall", -100.0, 130.0)] {
        user.click_with(centre + dvec2(x, y), "right", 1).await;
        user.expect_texts("[role=menuitem]", &["State"]).await;
        user.press("Enter").await;
        user.type_on_node(name).await;
    }
    user.expect_count(".node .pin", 0).await;

    let transitions =
        [("Idle", "Run"), ("Run", "Idle"), ("Run", "Run"), ("Run", "Fall"), ("Run", "Fall"), ("Fall", "Idle")];
    for (count, (from, to)) in (1..).zip(transitions) {
        user.menu(&node(from), &["Make transition"]).await;
        user.hover(user.centre(&node(to)).await).await;
        user.expect_count(&format!("{}[data-target], .loose polygon", node(to)), 2).await;
        user.click(&node(to)).await;
        user.expect_count(".wires text", count).await;
    }
    user.menu(&node("Fall"), &["Make transition"]).await;
    user.hover(centre + dvec2(200.0, 200.0)).await;
    user.expect_words(".carried", "Click the state").await;
    user.keep_screenshot("aiming").await;
    user.press("Escape").await;
    user.expect_count(".loose polygon", 0).await;

    user.menu(&node("Run"), &["Set as start state"]).await;
    user.expect_texts(".state.start .name", &["Run"]).await;
    user.menu(".wires text|To Fall 2", &["Remove transition"]).await;
    user.expect_texts(".counts", &["3 nodes · 5 links"]).await;
    user.press("Control+z").await;

    let project = user.saved().await;
    let machine = project.assets_of(&state_machine::TYPE).next().unwrap();
    let name_of = |id: &str| state_name(machine.graph.node(id).unwrap());
    let mut saved: Vec<_> =
        machine.graph.edges().map(|edge| (name_of(&edge.from.node), name_of(&edge.to.node))).collect();
    let mut expected = transitions;
    saved.sort();
    expected.sort();
    assert_eq!((state_name(start_state(machine).unwrap()), &saved[..]), ("Run", &expected[..]));
}
