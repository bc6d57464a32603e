use crate::desk::*;
use pinwheel_editor::find::Used;
use pinwheel_editor::shortcuts::{self, Binding};
use pinwheel_editor::{Command, Dialog, Keystroke};
use pinwheel_model::types::{container, sprite, structure, variables};
use pinwheel_model::{Edit, Variable};

fn project() -> Desk {
    let mut game = boxes(&[("Hero", [0.0; 2]), ("Far away", [5000.0, 0.0])]);
    let (coin, art) = (game.sound("Coin", 8000, &[0; 80]), game.texture("Art", (1, 1, vec![0; 4])));
    let (score, point) = (game.asset(&variables::TYPE, "Score", &[]), game.asset(&structure::TYPE, "Point", &[]));
    game.apply(Edit::declare(&score, vec![Variable::holding("points", 0), Variable::holding("lives", 3)]));
    game.apply(Edit::declare(&point, vec![Variable::holding("across", 0)]));
    let walk = game.behavior("Walk", "var speed:1; v = variables picks:speed; n = play_sound sound:@Coin");
    game.behavior("Fly", "var speed:1; v = variables picks:speed");
    let other = "s = variables variables:@Score picks:points; p = properties objectType:behavior picks:speed;
        e = expand type:@Point; l = log; e.$across > l.message";
    game.behavior("Other", other);
    let placed = game.place(&walk, None, [0.0; 2]);
    game.set(&placed, &[("speed", 2.into())]);
    game.place(&walk, None, [0.0; 2]);
    game.set(&game.named("Hero"), &[("texture", (&art).into())]);

    let (main, crate_asset) = (game.holder.clone(), game.asset(&container::TYPE, "Crate", &[]));
    game.holder = crate_asset.clone();
    let lid = game.object(&sprite::TYPE, "Lid", None, [0.0; 2], &[]);
    game.holder = main;
    let placement = game.place(&crate_asset, None, [0.0; 2]);
    game.set(&placement.content(&lid), &[("texture", (&art).into())]);
    assert_eq!(game.project.uses(game.project.asset(&coin).unwrap()).len(), 1);
    Desk::new(game)
}

fn rows(desk: &Desk) -> Vec<String> {
    desk.popup.iter().flat_map(|popup| popup.shown()).map(|item| format!("{} | {}", item.label, item.detail)).collect()
}

fn find(desk: &mut Desk, query: &str) {
    desk.press("Ctrl+k");
    desk.popup.as_mut().unwrap().search(query.into());
    desk.choose(None);
}

#[test]
fn the_finder_goes_to_assets_objects_and_nodes_and_runs_commands() {
    let mut desk = project();
    find(&mut desk, "far object");
    assert!(desk.selected() == ["Far away"] && desk.viewport().visible().contains([5000.0, 0.0].into()));
    find(&mut desk, "lid crate");
    assert_eq!((desk.tab_title(desk.tab()).1, desk.selected()), ("Crate".into(), vec!["Lid".into()]));
    find(&mut desk, "play sound: coin");
    assert_eq!((desk.tab_title(desk.tab()).1, desk.inspection().unwrap().title), ("Walk".into(), "Play sound".into()));
    desk.one_step(|desk| find(desk, "stop music"));
    assert_eq!(desk.inspection().unwrap().title, "Stop music");
    find(&mut desk, "lives");
    assert_eq!(desk.selection().first(), Some(&desk.asset("Score")));
    desk.one_step(|desk| find(desk, "new camera"));
    desk.one_step(|desk| find(desk, "platformer movement"));
    desk.select([]);
    desk.no_step(|desk| find(desk, "platformer movement"));
    assert_eq!(desk.selection().first(), Some(&desk.asset("Platformer movement")));
    find(&mut desk, "project settings");
    assert_eq!(desk.dialog, Some(Dialog::Settings));
}

#[test]
fn uses_of_assets_and_variables_are_listed() {
    let mut desk = project();
    let asset = |name| Used::Asset(desk.asset(name));
    let variable = |owner, name: &str| Used::Variable(desk.asset(owner), vec![name.into()]);
    let cases: [(Used, &[&str]); 8] = [
        (asset("Coin"), &["Play sound: Coin | Node in Walk"]),
        (asset("Art"), &["Lid | Object in Main", "Hero | Sprite asset"]),
        (asset("Main"), &["Project settings | "]),
        (asset("Fly"), &[]),
        (variable("Score", "points"), &["Variables: points, Score | Node in Other"]),
        (
            variable("Walk", "speed"),
            &[
                "Walk | Object in Main",
                "Variables: speed | Node in Walk",
                "Properties: behavior, speed | Node in Other",
            ],
        ),
        (variable("Point", "across"), &["Expand: Point | Node in Other"]),
        (variable("Score", "lives"), &[]),
    ];
    for (used, expected) in cases {
        desk.popup = None;
        desk.no_step(|desk| desk.run_command(Command::FindUses(Some(used.clone()))));
        assert_eq!(rows(&desk), expected, "{used:?}");
    }
    assert_eq!(desk.notice(), "Nothing uses lives.");
}

#[test]
fn every_listed_shortcut_runs_its_command_and_none_shadows_another() {
    for shortcut in shortcuts::all() {
        for chord in shortcut.keys {
            let key = chord.rsplit('+').next().unwrap().replace("Arrows", "ArrowDown");
            let stroke =
                Keystroke { key, code: String::new(), ctrl: chord.contains("Ctrl+"), shift: chord.contains("Shift+") };
            let expected = match &shortcut.binding {
                Binding::Run(command) => Some(command.clone()),
                Binding::Nudge(distance) => Some(Command::Nudge([0.0, *distance].into())),
                Binding::Clipboard(_) | Binding::Contextual => None,
            };
            assert_eq!(Command::for_keystroke(&stroke), expected, "{chord}");
        }
    }
    let mut desk = project();
    desk.press("Shift+?");
    assert_eq!(desk.dialog, Some(Dialog::Shortcuts));
}
