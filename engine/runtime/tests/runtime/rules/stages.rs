use super::*;
use pinwheel_model::rules::DOOR_VARIABLES;

/// The door leads to 2, 1 of a second grid, Cellar, on which a gem counts its turns.
fn with_cellar(map: &str, rules: &str, leads_to: &str) -> Builder {
    let mut game = ruled(map, rules);
    let cellar = game.object(
        &grid::TYPE,
        "Cellar",
        None,
        [0.0; 2],
        &[("columns", 3.into()), ("rows", 1.into()), ("squareSize", 10.into())],
    );
    game.set(&cellar, &[("enabled", false.into())]);
    game.populate(&cellar, LEGEND, "G..");
    game.rules("Gem", LEGEND, "Age: @ | do @.n add 1");
    let values = DOOR_VARIABLES.into_iter().zip(["2", "1", leads_to]);
    game.apply(Edit::declare(&game.named("Door"), values.map(|(name, value)| Variable::holding(name, value))));
    game
}

#[test]
fn a_door_leads_to_a_square_here_or_on_another_stage_which_keeps_its_state() {
    check(with_cellar("..HD", "Enter: @D | teleport D", ""), &[".H.D"]);
    check(with_cellar("..HD", "Enter: @D | teleport D", "Nowhere"), &["..HD"]);
    check(with_cellar("..HD", "Enter: @D | teleport D", "Cellar"), &["...D"]);
    let rules =
        "Enter: @D | teleport D | do setting.stage set D.door-dest-stage\nLeave: G@ | do setting.stage set nowhere";
    let world = check(with_cellar("..HD", rules, "Cellar"), &["GH.", "...D", "...D"]);
    assert_eq!([text(&world, "/Gem/n"), text(&world, "/Field/settings/stage")], ["1", "nowhere"]);
}

#[test]
fn an_actor_that_has_left_by_a_door_finishes_its_rules_where_it_stood() {
    let rules = "all\n  Enter: @D | teleport D\n  Follow: @D | ignore 0,0 | do D.x subtract 1";
    check(with_cellar("..HD", rules, "Cellar"), &["..D."]);
}

#[test]
fn the_size_and_the_wrapping_change_at_once_and_read_as_they_were_written() {
    let rules = "all\n  Walk: @. > .@\n  Grow: @ | do setting.columns add 0.6";
    let world = check(ruled("H", rules), &[".H", ".H", "..H"]);
    assert_eq!(
        (text(&world, "/Field/settings/columns"), number(&world, "/Camera/width")),
        ("2.8000000000000003".into(), 120.0)
    );
    check(ruled(".H", "all\n  Walk: @. > .@\n  Wrap: @ | do setting.wrapX set Yes"), &["H."]);
    assert_eq!(
        number(
            &check(ruled("H", "Break: @ | do setting.rows set word"), &[&format!("{}H", "./".repeat(12))]),
            "/Field/rows"
        ),
        13.0
    );

    let world =
        check(ruled(".HO", "Zoom: @ | do setting.squareSize set 10 | do setting.background set #f00"), &[".HO"]);
    assert_eq!(
        ["/Rock/position/x", "/Field/color"].map(|pointer| number(&world, pointer)),
        [25.0, f64::from(0xff0000)]
    );
}

#[test]
fn the_camera_follows_an_actor_without_leaving_the_grid() {
    let mut game = ruled("H....", "Walk: @. > .@ | do setting.follow set @.id");
    tune(&mut game, "Camera", &[("width", 120.into())]);
    let mut world = start(game);
    let centres = [0; 5].map(|_| (turns(&mut world, 1), number(&world, "/Camera/position/x").round()).1);
    assert_eq!(centres, [60.0, 61.0, 101.0, 140.0, 140.0]);
}

#[test]
fn the_next_stage_follows_whoever_comes_along_or_else_its_own_actor() {
    for (rule, followed) in [("Go: @ |", "Gem"), ("Go: @D | teleport D |", "Hero")] {
        let mut game = with_cellar("..HD", &format!("{rule} do setting.stage set Cellar"), "Cellar");
        for (grid, actor) in [("Field", "Hero"), ("Cellar", "Gem")] {
            let actor = Value::object(Some(&placed(&game, actor)[0]));
            tune(&mut game, grid, &[("follow", actor)]);
        }
        let id = placed(&game, followed)[0].to_string();
        let mut world = start(game);
        turns(&mut world, 1);
        assert_eq!(text(&world, "/Cellar/settings/follow"), id, "{rule}");
    }
}
