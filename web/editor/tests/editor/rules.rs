//! Grids in the scene view, and the Rules tab.

use crate::desk::*;
use pinwheel_editor::rules::{AppearanceChange, Edge, Piece, RuleCommand, Spot, Tool, zones};
use pinwheel_editor::{Command, Over, Pointer};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::rules::{Appearance, DOOR_VARIABLES, Rule, Square, Trait};
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Edit, Id, Variable};
use serde_json::json;

const LEGEND: &[(char, &str)] = &[('H', "Hero"), ('O', "Rock"), ('D', "Door")];

/// The grid's corner is at the origin. Hero has two appearances and a variable, and is open.
fn field(map: &str, rules: &str) -> Desk {
    let mut game = Builder::new("Test");
    let [hero, _, door] = ["Hero", "Rock", "Door"].map(|name| game.asset(&character::TYPE, name, &[]));
    let appearances = vec![Appearance::new("a", "Calm", ""), Appearance::new("b", "Angry", "")];
    game.apply(Edit::SetAppearances { id: hero.clone(), appearances });
    game.apply(Edit::declare(&hero, [Variable::holding("lives", 3)]));
    game.apply(Edit::declare(&door, DOOR_VARIABLES.map(|name| Variable::holding(name, "1"))));
    let stage = game.object(&grid::TYPE, "Field", None, [0.0; 2], &[]);
    game.populate(&stage, LEGEND, map);
    game.rules("Hero", LEGEND, rules);
    let mut desk = Desk::new(game);
    desk.open("Hero");
    desk
}

fn over(zone: &str, share: DVec2) -> Pointer {
    let window = share * 1000.0 + zone.bytes().map(f64::from).sum::<f64>() * 10.0;
    Pointer { window, over: Over::Rules(zone.into(), share), ..Pointer::default() }
}

impl Desk {
    fn rules(&self) -> Vec<Rule> {
        self.project().asset(&self.asset("Hero")).unwrap().rules.to_vec()
    }

    fn rule(&mut self, command: RuleCommand) {
        self.run_command(command.into());
    }

    fn square(&self, zone: &str, [x, y]: [f64; 2]) -> Pointer {
        let view = self.recorder().unwrap().before.view;
        let from_corner = dvec2(x - f64::from(view.min.x), f64::from(view.max.y) - y) + 0.5;
        over(zone, from_corner / dvec2(view.size().x.into(), view.size().y.into()))
    }

    fn act(&mut self, zone: &str, from: [i32; 2], to: [i32; 2]) {
        let [from, to] = [from, to].map(|square| self.square(zone, square.map(f64::from)));
        self.press_board(&from);
        self.release_pointer(&to);
    }

    fn choose_at(&mut self, spot: Spot, label: &str) {
        self.open_spot_menu(&spot, DVec2::ZERO);
        self.pick(label);
    }

    /// The conditions, then the actions.
    fn sentences(&self) -> Vec<String> {
        let recorder = self.recorder().unwrap();
        recorder.conditions.iter().chain(&recorder.actions).map(|clause| clause.sentence()).collect()
    }

    fn outline(&self) -> String {
        fn names(rules: &[Rule]) -> String {
            let name = |rule: &Rule| {
                if rule.kind.is_group() { format!("[{}]", names(&rule.rules)) } else { rule.name.to_string() }
            };
            Vec::from_iter(rules.iter().map(name)).join(" ")
        }
        names(&self.rules())
    }

    fn carry_rule(&mut self, id: &str, zone: &str, down: f64) {
        self.press_rule(&id.into(), &Pointer::default());
        self.release_pointer(&over(zone, dvec2(0.5, down)));
    }
}

#[test]
fn a_push_is_recorded_by_dragging_in_after_and_saved_as_one_step_atop_the_idle_group() {
    let mut desk = field("O.../HO.O", "Old: @\nidle\n  Older: @");
    desk.no_step(|desk| {
        desk.rule(RuleCommand::Record);
        desk.act(zones::AFTER, [1, 0], [2, 0]);
        desk.act(zones::AFTER, [0, 0], [1, 0]);
        desk.choose_at(Spot::NewKey, "Right");
        desk.name_draft("Push");
    });
    assert_eq!(
        desk.sentences(),
        ["Hero's look is Calm", "Key Right is pressed", "Move Rock 1 right", "Move Hero 1 right"]
    );
    assert_eq!(desk.recorder().unwrap().before.sprites.len(), 4);
    desk.one_step(|desk| desk.rule(RuleCommand::Done));
    assert_eq!(desk.outline(), "Old [Push Older]");
    let pattern = desk.rules()[1].rules[0].pattern.clone().unwrap();
    assert_eq!(
        json!([pattern.frame, Vec::from_iter(pattern.actors.iter().map(|it| it.at))]),
        json!([{ "min": [0, 0], "max": [2, 0] }, [[0, 0], [1, 0]]])
    );
    let after = desk.rule_cards()[1].cards[0].after.clone().unwrap();
    assert_eq!(Vec::from_iter(after.sprites.iter().map(|it| (&*it.name, it.at.x))), [("Rock", 2), ("Hero", 1)]);
}

#[test]
fn a_rule_is_reopened_and_replaced_in_place_or_left_alone_by_cancel() {
    let mut desk = field("H", "First: @\nWalk: @. > .@\nLast: @");
    let walk = desk.rules()[1].id.clone();
    desk.no_step(|desk| {
        desk.rule(RuleCommand::Reopen(walk.clone()));
        desk.remove_action(0);
        desk.rule(RuleCommand::Cancel);
    });
    desk.rule(RuleCommand::Reopen(walk));
    desk.choose_at(Spot::Animation(0), "jumping");
    desk.require_click();
    desk.press("Ctrl+z");
    assert_eq!(desk.sentences(), ["Move Hero 1 right"]);
    desk.press("Ctrl+Shift+z");
    assert_eq!(desk.sentences()[0], "Hero is clicked");
    desk.one_step(|desk| desk.rule(RuleCommand::Done));
    assert_eq!(
        (&*desk.outline(), &json!(desk.rules()[1].actions[0])["animation"]),
        ("First Walk Last", &json!("jump"))
    );
}

#[test]
fn the_frame_is_sized_by_its_edges_and_keeps_the_main_actor_and_whoever_is_named() {
    let mut desk = field("H.O", "");
    desk.rule(RuleCommand::Record);
    let drag = |desk: &mut Desk, edge, to| {
        let to = desk.square(zones::BEFORE, to);
        desk.press_frame_edge(edge, &Pointer::default());
        desk.release_pointer(&to);
        json!(desk.recorder().unwrap().before.frame).to_string()
    };
    assert_eq!(drag(&mut desk, Edge::Top, [0.0, 1.4]), r#"{"min":[0,0],"max":[0,1]}"#);
    assert_eq!(drag(&mut desk, Edge::Left, [3.0, 0.0]), r#"{"min":[0,0],"max":[0,1]}"#);
    desk.choose_rule_tool(Tool::Ignore);
    desk.act(zones::BEFORE, [0, 1], [0, 1]);
    desk.choose_rule_tool(Tool::Erase);
    desk.act(zones::AFTER, [2, 0], [2, 0]);
    assert_eq!(drag(&mut desk, Edge::Right, [0.5, 0.0]), r#"{"min":[0,0],"max":[2,1]}"#);
    assert_eq!(
        (desk.recorder().unwrap().before.ignored, &*desk.sentences()[1]),
        (vec![Square::new(0, 1)], "Remove Rock")
    );

    desk.act(zones::BEFORE, [2, 0], [2, 0]);
    desk.choose_rule_tool(Tool::Move);
    desk.act(zones::BEFORE, [0, 0], [1, 0]);
    let before = desk.recorder().unwrap().before;
    assert_eq!(
        (desk.sentences().len(), before.frame.min, before.ignored),
        (1, Square::new(-1, 0), vec![Square::new(-1, 1)])
    );
}

#[test]
fn placing_records_a_create_and_a_door_a_teleport() {
    let mut desk = field("HD", "");
    desk.rule(RuleCommand::Record);
    let (rock, above) = (desk.asset("Rock"), desk.square(zones::AFTER, [0.0, 1.0]));
    desk.press_cast(&rock, &Pointer::default());
    desk.release_pointer(&above);
    desk.act(zones::AFTER, [0, 1], [-1, 1]);
    desk.act(zones::AFTER, [0, 0], [1, 0]);
    assert_eq!(
        desk.sentences()[1..],
        ["Add a new Rock 1 up", "Move Rock 1 left", "Move Hero 1 right", "Send Hero through Door"]
    );
    desk.remove_action(0);
    assert_eq!(desk.sentences().len(), 3);
    desk.act(zones::AFTER, [1, 0], [2, 0]);
    assert!(!desk.sentences().iter().any(|it| it.starts_with("Send")), "{:?}", desk.sentences());
}

#[test]
fn a_new_rule_starts_from_where_its_actor_is_and_stays_out_of_a_group_that_is_off() {
    let mut desk = field("..H", "idle\n  Old: @");
    desk.switch_rule(&"r1".into());
    desk.rule(RuleCommand::Record);
    desk.choose_at(Spot::NewCondition, "Hero's x");
    assert_eq!(desk.sentences()[1], "Hero's x is 3");
    desk.name_draft("New");
    desk.rule(RuleCommand::Done);
    assert_eq!(desk.outline(), "New [Old]");
}

#[test]
fn a_reopened_rule_shows_the_values_that_its_conditions_ask_for() {
    let (mut desk, lives) = (field("H", "Last: @ | if @.lives = 1"), Trait::Variable("lives".into()));
    desk.rule(RuleCommand::Reopen(desk.rules()[0].id.clone()));
    assert_eq!(desk.recorder().unwrap().chips[2].value, Piece::Field(Spot::Chip(lives), "1".into()));
}

#[test]
fn values_become_conditions_before_and_actions_after() {
    let (mut desk, lives) = (field("H", ""), Trait::Variable("lives".into()));
    desk.rule(RuleCommand::Record);
    desk.choose_at(Spot::Chip(Trait::Appearance), "Angry");
    desk.press_chip(&lives, &Pointer::default());
    desk.release_pointer(&over(zones::CONDITIONS, DVec2::ONE));
    assert_eq!(desk.sentences(), ["Hero's look is Angry", "Hero's lives is 3"]);
    desk.choose_at(Spot::Test(1), "is more than");
    desk.choose_at(Spot::Right(1), "Grid's rows");
    desk.remove_condition(0);
    desk.act(zones::AFTER, [0, 0], [0, 0]);
    ["5", "1"].into_iter().for_each(|typed| desk.type_at_spot(&Spot::Chip(lives.clone()), typed));
    desk.choose_at(Spot::Operation(0), "goes down by");
    assert_eq!(desk.sentences(), ["Hero's lives is more than Grid's rows", "Hero's lives goes down by 1"]);
    assert_eq!(desk.recorder().unwrap().chips[2].value, Piece::Field(Spot::Chip(lives), "2".into()));
}

#[test]
fn a_picture_shows_the_look_and_the_turn_that_its_conditions_ask_for() {
    let mut desk = field("H", "Rest: @ | if @.appearance = b | if @.orientation = 90");
    let card = desk.rule_cards().remove(0);
    assert_eq!([card.before, card.after].map(|it| it.unwrap().sprites[0].orientation.name()), ["90"; 2]);
    desk.rule(RuleCommand::Reopen(card.id));
    let look = |desk: &Desk| desk.recorder().unwrap().chips[0].value.clone();
    assert_eq!(look(&desk), Piece::Menu(Spot::Chip(Trait::Appearance), "Angry".into()));
    desk.choose_at(Spot::Right(0), "Calm");
    assert_eq!(look(&desk), Piece::Menu(Spot::Chip(Trait::Appearance), "Calm".into()));
}

#[test]
fn rules_are_dragged_nested_and_switched_off_and_a_group_gets_a_check() {
    let mut desk = field("H", "A: @\nB: @\nall\n  C: @");
    desk.one_step(|desk| desk.carry_rule("r1", "r3", 0.8));
    desk.one_step(|desk| desk.carry_rule("r2", "r4", 0.8));
    assert_eq!(desk.outline(), "[A C B]");
    desk.no_step(|desk| desk.carry_rule("r3", "r1", 0.2));
    desk.one_step(|desk| desk.carry_rule("r4", zones::END, 0.2));
    desk.one_step(|desk| desk.switch_rule(&"r4".into()));
    desk.one_step(|desk| {
        desk.open_group_menu(&"r3".into(), DVec2::ZERO);
        desk.pick("Repeat lives times");
    });
    desk.open_rule_menu(&"r3".into(), DVec2::ZERO);
    desk.pick("Add a check");
    assert!(desk.recorder().unwrap().after.is_none());
    desk.one_step(|desk| desk.rule(RuleCommand::Done));
    assert_eq!((&*desk.outline(), desk.rules()[0].pattern.is_some(), desk.rules()[1].off), ("[A B] C", true, true));
}

#[test]
fn a_rule_that_shows_a_deleted_character_is_marked_until_that_is_undone() {
    let mut desk = field("H", "Push: @O. > .@O");
    let rock = desk.asset("Rock");
    desk.perform(Edit::remove(&rock));
    assert_eq!(desk.rule_cards()[0].flaw.as_deref(), Some("It shows a character that has been deleted."));
    desk.run_command(Command::Undo);
    assert_eq!(desk.rule_cards()[0].flaw, None);
}

#[test]
fn a_footprint_is_sized_and_filled_square_by_square() {
    let mut desk = field("H", "");
    desk.toggle_appearance_form(&"b".into());
    for change in [
        AppearanceChange::Size(0, 2),
        AppearanceChange::Size(1, 2),
        AppearanceChange::Fill(1),
        AppearanceChange::Anchor(2),
    ] {
        desk.one_step(|desk| desk.change_appearance(change));
    }
    let angry = &desk.project().asset(&desk.asset("Hero")).unwrap().appearances[1];
    assert_eq!(json!([angry.footprint, angry.anchor]), json!([["#.", "##"], [0, 1]]));
}

#[test]
fn actors_land_on_squares_and_stay_on_them() {
    let mut desk = field("H", "");
    desk.show_tab(pinwheel_editor::tabs::Tab::Scene);
    desk.one_step(|desk| desk.drag([20.0, -20.0], [111.0, -47.0]));
    assert_eq!(desk.places("Hero"), [[100.0, -60.0]]);
    desk.one_step(|desk| _ = desk.press("ArrowRight"));
    let stage: Id = desk.object("Field").id;
    desk.one_step(|desk| _ = desk.perform(Edit::set(&stage, "squareSize", 10)));
    assert_eq!(desk.places("Hero"), [[35.0, -15.0]]);
}

#[test]
fn the_first_actor_of_a_scene_brings_its_grid() {
    let mut desk = Desk::new(Builder::new("Test"));
    desk.run_command(Command::NewAsset(&character::TYPE));
    desk.show_tab(pinwheel_editor::tabs::Tab::Scene);
    let character = desk.asset("Character");
    for _ in 0..2 {
        desk.one_step(|desk| desk.run_command(Command::Place(character.clone())));
    }
    assert_eq!((&*desk.tree(), desk.places("Character")), ("Grid .Character .Character", vec![[20.0, 0.0]; 2]));
}
