//! Glides and reports, which never change the run.

use super::*;
use pinwheel_draw::{DrawList, Item};
use pinwheel_model::rules::{Appearance, Attempt, Failure, Reading, Square, Verdict};

/// The hero is the only white thing that is drawn in front.
fn hero_item(world: &World) -> Option<Item> {
    DrawList::of(world).items.into_iter().rfind(|item| item.color == 0xffffff)
}

/// Where the hero is drawn a quarter, a half, three quarters and all of the way through showing the first turn.
fn path(mut game: Builder) -> Vec<Option<f32>> {
    tune(&mut game, "Field", &[("interval", (40.0 / 60.0).into())]);
    let mut world = start(game);
    step(&mut world, 39);
    let mut client = crate::frames::Client::default();
    Vec::from_iter((0..4).map(|_| {
        step(&mut world, 10);
        client.follow(&mut world);
        hero_item(&world).map(|item| item.position.x)
    }))
}

#[test]
fn each_action_has_its_share_of_the_turn() {
    let walk = |rules: &str| path(ruled("H..", rules));
    assert_eq!(walk("Walk: @. > .@"), [30.0, 40.0, 50.0, 60.0].map(Some));
    assert_eq!(walk("Walk: @. > .@ | jump"), [Some(60.0); 4]);
    assert_eq!(walk("Walk: @. > .@ | skip"), [Some(60.0); 4]);
    assert_eq!(walk("Walk: @. > .@ | do @.orientation set 90"), [40.0, 60.0, 60.0, 60.0].map(Some));
    assert_eq!(walk("loop 2\n  Walk: @. > .@ | jump"), [60.0, 60.0, 100.0, 100.0].map(Some));
    assert_eq!(walk("all\n  Walk: @. > .@\n  Go: @ > ."), [Some(40.0), Some(60.0), None, None]);
}

#[test]
fn a_glide_is_only_a_picture_and_a_wrap_is_a_cut() {
    let mut game = ruled("H.", "Walk: @. > .@");
    tune(&mut game, "Field", &[("wrapX", true.into())]);
    let mut world = start(game);
    let first = hero_item(&world).unwrap();
    step(&mut world, TURN_TICKS + 14);
    let halfway = hero_item(&world).unwrap();
    assert_eq!(
        (halfway.position.x, halfway.continuity, number(&world, "/Hero/position/x")),
        (40.0, first.continuity, 60.0)
    );
    let restored = World::restore(world.document().clone(), &world.snapshot().unwrap()).unwrap();
    assert_eq!(hero_item(&restored), Some(halfway));
    step(&mut world, 16);
    let wrapped = hero_item(&world).unwrap();
    assert!(wrapped.position.x == 20.0 && wrapped.continuity != first.continuity);
}

#[test]
fn an_actor_is_drawn_over_its_footprint_by_layer_and_can_wear_a_shader() {
    let mut game = field("H");
    stack(&mut game, "O");
    let wide = Appearance { footprint: vec!["##".into()], anchor: [1, 0], ..Appearance::new("wide", "Wide", "") };
    game.apply(Edit::SetAppearances { id: game.named("Hero"), appearances: vec![wide] });
    let mut glow = game.graph(&pinwheel_model::types::shader::TYPE, "Glow");
    glow.node("property", [0.0; 2], &[]);
    let glow = glow.asset;
    tune(&mut game, "Field", &[("squareSize", 30.into())]);
    tune(&mut game, "Hero", &[("shader", (&glow).into()), ("amount", 0.5.into()), ("n", "kept".into())]);
    let world = start(game);
    let items = DrawList::of(&world).items;
    assert_eq!(
        Vec::from_iter(items.iter().map(|item| item.size.to_array())),
        [[30.0, 30.0], [30.0, 30.0], [60.0, 30.0]]
    );
    assert_eq!((items[2].look.anchor.to_array(), &items[2].look.values[..]), ([0.75, 0.5], &[0.5][..]));
    assert_eq!(text(&world, "/Hero/n"), "kept");
}

#[test]
fn a_report_says_why_each_rule_did_not_fire_even_after_a_restore_and_changes_no_hash() {
    let rules = "Walk: @. > .@\nEat: @G > .@\nBack: .@ > @.\nPush: @O. > .@O | if O.n > 2\nTake: @O | ignore 1,0 | with G 1,0 | do G.n set 1
key Space\n  Hidden: @\nRest: @ | do @.n add 1\nUnreached: @";
    for matching in ["oneToOne", "codako"] {
        let mut game = ruled("HO.", rules);
        tune(&mut game, "Field", &[("matching", matching.into())]);
        let (character, hero) = (game.named("Hero"), placed(&game, "Hero").remove(0));
        let unwatched = check(game, &["HO."]);
        let mut world = World::restore(unwatched.document().clone(), &unwatched.snapshot().unwrap()).unwrap();
        world.watch(Some(character), Some(hero.clone()));
        let report = world.trace().turn.unwrap();
        assert_eq!((&report.actor, report.turn, report.last_change), (&hero, 1, Some(30)));
        let [right, left] = [Square::new(1, 0), Square::new(-1, 0)];
        let of = |number: u32| report.attempts.get(&*format!("r{number}"));
        let failures = (1..=9).map(|number| of(number).map(|attempt| (attempt.fired, attempt.failure.clone())));
        let failed = [
            Failure::Square(right),
            Failure::Square(right),
            Failure::Square(left),
            Failure::Condition(0),
            Failure::MissingActor("G".into()),
            Failure::Event,
        ];
        let expected = failed.map(|failure| Some((0, Some(failure)))).into_iter().chain([None, Some((1, None)), None]);
        assert_eq!(Vec::from_iter(failures), Vec::from_iter(expected), "{matching}");
        let verdicts = [(1, 1), (2, 1), (3, 0)].map(|(number, index)| of(number).unwrap().squares[index].1);
        assert_eq!(verdicts, [Verdict::Count { wanted: 0, found: 1 }, Verdict::Mismatch, Verdict::OffGrid]);
        let Attempt { conditions, bindings, .. } = of(4).unwrap();
        assert_eq!(conditions[..], [Some(Reading { holds: false, left: Some("0".into()), right: Some("2".into()) })]);
        assert_eq!(bindings["@"], hero);
        assert_eq!((world.hash(), world.snapshot()), (unwatched.hash(), unwatched.snapshot()));
    }
}

#[test]
fn watching_an_actor_does_not_shuffle_its_random_group_again() {
    // Only an explanation looks past the gem, at the rock, whose count would then have the hero visited once more.
    let rules =
        "random\n  Left: @ | if grid.open = yes | do @.n set r2\n  Right: @ | if grid.open = yes | do @.n set r3";
    let mut game = field("HGO");
    game.apply(Edit::declare(&game.named("Field"), [Variable::holding("open", "no")]));
    game.rules("Hero", LEGEND, &format!("{rules}\nFar: @.O"));
    game.rules("Rock", LEGEND, "Count: @ | do @.n add 1");
    game.rules("Gem", LEGEND, "Open: @O | if O.n = 1 | do grid.open set yes");
    tune(&mut game, "Gem", &[("layer", 2.5.into())]);
    for seed in 0..8 {
        let mut world = World::new(game.project.clone().into(), None, seed).unwrap();
        turns(&mut world, 1);
        world.watch(Some(game.named("Hero")), None);
        assert_eq!(world.trace().turn.unwrap().attempts[&*text(&world, "/Hero/n")].fired, 1, "seed {seed}");
    }
}

#[test]
fn a_report_outlasts_an_edit_unless_that_changes_the_rules() {
    let game = ruled("H.O", "Walk: @. > .@");
    let (character, rock) = (game.named("Hero"), placed(&game, "Rock").remove(0));
    let mut world = check(game, &[".HO"]);
    world.watch(Some(character.clone()), None);
    world.edit(None, Edit::remove(&rock)).unwrap();
    assert_eq!(world.trace().turn.unwrap().attempts["r1"].fired, 1);
    world.edit(None, Edit::SetRules { id: character, rules: Vec::new() }).unwrap();
    assert_eq!(world.trace().turn, None);
}
