use super::*;
use pinwheel_model::rules::{Appearance, Rule};

const FIRE: &str = " | do @.n set fired";

fn fires(game: Builder) -> bool {
    n_after(game) == "fired"
}

fn with_matching(mut game: Builder, matching: &str) -> Builder {
    tune(&mut game, "Field", &[("matching", matching.into())]);
    game
}

#[test]
fn squares_hold_exactly_what_is_pictured_unless_they_are_ignored() {
    let cases = [
        ("HO", "@O", true),
        ("HG", "@O", false),
        ("H.", "@O", false),
        ("HO", "@.", false),
        ("HO", "@?", true),
        ("H", "@?", false),
        ("H.", "@O | ignore 1,0", true),
        ("H.", "@O | ignore 1,0 | if O.n = 0", false),
        ("HO", "@O | if O.n = 1", false),
        ("O/H", "O/@", true),
        ("H/O", "O/@", false),
    ];
    for (matching, (map, rule, expected)) in
        ["oneToOne", "codako"].into_iter().flat_map(|it| cases.map(|case| (it, case)))
    {
        let game = with_matching(ruled(map, &format!("Look: {rule}{FIRE}")), matching);
        assert_eq!(fires(game), expected, "{matching}: {rule} on {map}");
    }
}

#[test]
fn two_rocks_are_a_rock_and_a_gem_only_to_codako() {
    let two_rocks = |matching| {
        let mut game = with_matching(ruled("HO", &format!("Look: @O | with G 1,0{FIRE}")), matching);
        stack(&mut game, ".O");
        fires(game)
    };
    assert_eq!([two_rocks("codako"), two_rocks("oneToOne")], [true, false]);
}

#[test]
fn one_to_one_tries_every_way_to_meet_the_conditions() {
    for values in [["1", "2"], ["2", "1"]] {
        let mut game = ruled("HO", "Look: @O | with O2 1,0 | if O.n > O2.n | do @.n set O.n");
        stack(&mut game, ".O");
        placed(&game, "Rock").iter().zip(values).for_each(|(rock, n)| game.set(rock, &[("n", n.into())]));
        assert_eq!(n_after(game), "2");
    }
}

#[test]
fn pictures_and_moves_wrap() {
    let mut game = ruled("O.H", "Push: @O. > .@O");
    tune(&mut game, "Field", &[("wrapX", true.into())]);
    check(game, &["HO.", ".HO", "O.H"]);
    let mut game = ruled("H/.", "Rise: ./@ > @/.");
    tune(&mut game, "Field", &[("wrapY", true.into())]);
    check(game, &["./H", "H/."]);
}

#[test]
fn a_footprint_turns_about_its_anchor() {
    // The rock is in the middle, and its arm points right.
    let arm_at = |rotation: i32, is_mirrored: bool| {
        let touches = |(rock_at, map): (&str, &str)| {
            let mut game = ruled(map, &format!("Free: @\nTouched: @ | ignore 0,0{FIRE}"));
            let arm = Appearance { footprint: vec!["##".into()], ..Appearance::new("arm", "Arm", "") };
            game.apply(Edit::SetAppearances { id: game.named("Rock"), appearances: vec![arm] });
            tune(&mut game, "Rock", &[("rotation", rotation.into()), ("mirrorX", is_mirrored.into())]);
            fires(game).then(|| rock_at.to_owned())
        };
        String::from_iter(
            [("right", "OH"), ("down", "O/H"), ("left", "HO"), ("up", "H/O")].into_iter().filter_map(touches),
        )
    };
    assert_eq!([0, 90, 180, 270].map(|turn| arm_at(turn, false)), ["right", "down", "left", "up"]);
    assert_eq!([0, 90].map(|turn| arm_at(turn, true)), ["left", "up"]);
}

#[test]
fn only_to_codako_a_large_actor_is_missed_in_the_corner_and_an_empty_look_is_none() {
    let with_block = |matching, map, rule: &str| {
        let mut game = with_matching(ruled(map, rule), matching);
        let block = Appearance { footprint: vec!["##".into(); 2], anchor: [0, 1], ..Appearance::new("a", "Block", "") };
        game.apply(Edit::SetAppearances { id: game.named("Hero"), appearances: vec![block] });
        fires(game)
    };
    let whole = format!("Look: ../@.{FIRE}");
    assert_eq!([with_block("oneToOne", "../H.", &whole), with_block("codako", "../H.", &whole)], [true, false]);
    assert!(with_block("codako", ".../.H.", &whole));
    let blank = format!("all\n  Blank: @ | do @.appearance set (unset)\n  Look: @ | if @.appearance = a{FIRE}");
    assert_eq!([with_block("oneToOne", "H", &blank), with_block("codako", "H", &blank)], [true, false]);
}

#[test]
fn rules_past_two_million_pictured_squares_are_skipped() {
    let mut game = ruled("H", "Wide: @");
    let (id, mut rule) = (game.named("Hero"), game.project.asset(&game.named("Hero")).unwrap().rules[0].clone());
    rule.pattern.as_mut().unwrap().frame.max = [99, 99].into();
    let rules = (0..201).map(|number| Rule { id: format!("r{number}").into(), ..rule.clone() }).collect();
    game.apply(Edit::SetRules { id, rules });
    let warnings = check(game, &["H"]).take_console();
    assert!(warnings[0].text.ends_with("hold at most 2000000 squares in all."), "{warnings:?}");
}

#[test]
fn values_compare_as_texts_or_as_javascripts_numbers() {
    let cases = [
        ("1", "=", "1.0", false),
        ("1", "!=", "1.0", true),
        ("(unset)", "=", "null", true),
        ("(unset)", "<", "1", true),
        (" 2\n", ">", "1", true),
        ("", ">=", "0", true),
        ("0x10", ">", "15", true),
        ("1e3", "<=", "999", false),
        ("word", "<", "1", false),
        ("word", ">=", "1", false),
        ("inf", ">", "1", false),
        ("Infinity", ">", "1", true),
        ("Apple", "starts-with", "a", false),
        ("Apple", "ends-with", "le", true),
        ("Space", "contains", "a", true),
        ("Space,b", "contains", "a", false),
        ("Space,a", "contains", "a", true),
        ("Space", "includes", "a", false),
    ];
    for (left, test, right, expected) in cases {
        let mut game = ruled("H", &format!("Look: @ | if @.m {test} {right}{FIRE}"));
        tune(&mut game, "Hero", &[("m", left.into())]);
        assert_eq!(fires(game), expected, "{left:?} {test} {right}");
    }
}

#[test]
fn an_appearance_is_its_id_to_equality_and_its_name_otherwise() {
    for (condition, expected) in
        [("= a1", true), ("= Happy", false), ("starts-with Hap", true), ("starts-with a", false)]
    {
        let mut game = ruled("H", &format!("Look: @ | if @.appearance {condition}{FIRE}"));
        game.apply(Edit::SetAppearances {
            id: game.named("Hero"),
            appearances: vec![Appearance::new("a1", "Happy", "")],
        });
        assert_eq!(fires(game), expected, "{condition}");
    }
}

#[test]
fn a_rule_that_names_something_deleted_is_skipped_with_a_warning() {
    let rules = "Eat: @? > @G | do @.n set eaten\nCount: @ | do @.m add 1\nWalk: @. > .@";
    let mut game = ruled("H.", rules);
    game.apply(Edit::remove(&game.named("Gem")));
    game.apply(Edit::RemoveVariable { id: game.named("Hero"), path: vec!["m".into()] });
    let warnings = check(game, &[".H"]).take_console();
    assert!(warnings.iter().all(|line| line.code == Some(Code::RuleInvalid)));
    assert_eq!(
        Vec::from_iter(warnings.iter().map(|line| &*line.text)),
        [
            "The rule \"Eat\" of Hero is skipped. It shows a character that has been deleted.",
            "The rule \"Count\" of Hero is skipped. Hero has no variable m."
        ]
    );
}

#[test]
fn a_created_actor_is_known_by_an_id_that_a_variable_keeps() {
    let rules = "Know: @O | if @.m = O.id | do @.n set known\nNote: @O | do @.m set O.id\nMake: @. > @O";
    let mut world = start(ruled("H.", rules));
    turns(&mut world, 3);
    assert_eq!(text(&world, "/Hero/n"), "known");
}
