use super::*;
use pinwheel_model::rules::{Deed, Square};
use pinwheel_model::types::variables;

#[test]
fn arithmetic_prints_as_javascript_does() {
    let cases = [
        ("0.1", "add 0.2", "0.30000000000000004"),
        ("word", "add 1", "NaN"),
        ("", "subtract 2", "-2"),
        ("1e21", "add 1", "1e+21"),
        ("(unset)", "add 1", "1"),
        ("1", "set 1.0", "1.0"),
    ];
    for (old, change, expected) in cases {
        let mut game = ruled("H", &format!("Sum: @ | do @.n {change}"));
        tune(&mut game, "Hero", &[("n", old.into())]);
        assert_eq!(n_after(game), expected);
    }
}

#[test]
fn variables_of_other_kinds_keep_their_kind_and_graphs_share_the_globals() {
    let mut game = field("H");
    let shared = game.asset(&variables::TYPE, "Shared", &[]);
    game.apply(Edit::declare(&shared, [Variable::holding("score", 1), Variable::holding("won", false)]));
    game.rules(
        "Hero",
        LEGEND,
        "Win: @ | if Shared.won = false | do Shared.score add 2 | do Shared.score add word | do Shared.won set yes",
    );
    let world = check(game, &["H", "H"]);
    assert_eq!(world.get("/Shared").unwrap(), json!({ "score": 3, "won": true }));
}

#[test]
fn orientations_compose_and_show_as_mirror_and_rotation() {
    let cases = [
        ("set 90 | do @.orientation add flip-x", "d1", 270, true),
        ("set flip-x | do @.orientation add 90", "d2", 90, true),
        ("subtract 90", "270", 270, false),
        ("set flip-y | do @.orientation add sideways", "flip-y", 180, true),
    ];
    for (change, name, rotation, is_mirrored) in cases {
        let hero = check(ruled("H", &format!("Turn: @ | do @.orientation {change}")), &["H"]).get("/Hero").unwrap();
        assert_eq!(
            json!([hero["orientation"], hero["rotation"], hero["mirrorX"]]),
            json!([name, rotation, is_mirrored])
        );
    }
}

#[test]
fn off_the_grid_a_move_fails_the_rule_but_a_shift_or_a_written_x_only_skips_itself() {
    let with = |deed: Deed| {
        let mut game = ruled("H", "Go: @ | do @.n add 1 | do @.x add 1 | do @.y set word");
        let (id, mut rules) = (game.named("Hero"), game.project.asset(&game.named("Hero")).unwrap().rules.to_vec());
        rules[0].actions.insert(0, deed.into());
        game.apply(Edit::SetRules { id, rules });
        text(&check(game, &["H"]), "/Hero/n")
    };
    let (actor, right) = (std::sync::Arc::<str>::from("@"), Square::new(1, 0));
    assert_eq!(
        [with(Deed::Move { actor: actor.clone(), to: right }), with(Deed::Shift { actor, by: right })],
        ["0", "1"]
    );
    check(ruled("H..", "Go: @ | do @.x add 2"), &["..H"]);
}

#[test]
fn a_created_actor_can_be_changed_and_matched_at_once_and_acts_from_the_next_turn() {
    let mut game = ruled("H..", "all\n  Lay: @. > @G | if @.n = 0 | do G.n set new\n  See: @G | do @.n set G.n");
    game.rules("Gem", LEGEND, "Roll: @. > .@");
    let world = check(game, &["HG.", "H.G"]);
    assert_eq!([text(&world, "/Hero/n"), text(&world, "/Gem/id")], ["new", "actor:00000001"]);
}

#[test]
fn a_deleted_actor_loses_its_turn_and_its_behaviors_hear_of_it() {
    let mut game = ruled("HG.", "Eat: @G > .@");
    game.rules("Gem", LEGEND, "Flee: @. > .@");
    let gem = placed(&game, "Gem").remove(0);
    script(&mut game, Some(&gem), &says(&[("gone", "on_destroy")]));
    assert_eq!(logged(&mut check(game, &[".H."])), "gone");
}

#[test]
fn edits_during_a_run_reach_the_next_turn() {
    let game = ruled("H..O", "Walk: @. > .@");
    let (rock, hero) = (placed(&game, "Rock").remove(0), game.named("Hero"));
    let edited = ruled("H..O", "Back: .@ > @. | do @.n add 1");
    let mut world = check(game, &[".H.O"]);
    world.edit(None, Edit::Move { id: rock, x: Some(95.0), y: None, z: None }).unwrap();
    turns(&mut world, 1);
    assert_eq!(map_of(&world), ".HO.");
    let rules = edited.project.asset(&hero).unwrap().rules.to_vec();
    world.edit(None, Edit::SetRules { id: hero.clone(), rules }).unwrap();
    world.edit(None, Edit::RenameVariable { id: hero, path: vec!["n".into()], name: "steps".into() }).unwrap();
    turns(&mut world, 1);
    assert_eq!([map_of(&world), text(&world, "/Hero/steps")], ["H.O.", "1"]);
}
