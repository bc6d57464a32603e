use crate::graph_desk::*;
use pinwheel_editor::graph::{Form, LiveGraph, Presence};

fn machine(transitions: &[&str]) -> Desk {
    let mut game = boxes(&[]);
    let states = [("idle", "state", [0, 0]), ("run", "state", [400, 0]), ("fall", "state", [300, 300])];
    add_graph(&mut game, &state_machine::TYPE, "Moves", &states, transitions);
    for (id, name) in [("idle", "Idle"), ("run", "Run"), ("fall", "Fall")] {
        game.set(&id.into(), &[("name", name.into())]);
    }
    showing(game, "Moves")
}

fn aim_from(desk: &mut Desk, state: &str) {
    desk.right_click(desk.handle(state));
    desk.pick("Make transition");
}

fn is_on_border(rect: Rect, point: DVec2) -> bool {
    ((point - rect.centre()).abs() - rect.size() / 2.0).max_element().abs() < 1e-6
}

#[test]
fn the_palette_offers_only_states_and_each_gets_a_name_of_its_own() {
    let mut desk = machine(&[]);
    for (x, name) in [(0.0, "State"), (200.0, "State 2")] {
        desk.right_click([x, 600.0]);
        assert_eq!(desk.menu_labels(), ["State"]);
        desk.one_step(|desk| desk.choose(None));
        assert_eq!(desk.node_typing().unwrap().0.text, name);
    }
    desk.one_step(|desk| desk.type_and_enter("Swim"));
    desk.select_ids(&["idle"]);
    desk.run_command(Command::Copy);
    desk.one_step(|desk| desk.run_command(Command::Paste));
    let cards: Vec<_> = desk.graph_picture().nodes.iter().map(|look| look.item.card.clone()).collect();
    assert_eq!(
        Vec::from_iter(cards.iter().map(|card| &*card.title)),
        ["Idle", "Run", "Fall", "State", "Swim", "Idle 2"]
    );
    assert!(cards.iter().all(|card| card.inputs.is_empty() && card.outputs.is_empty()));
}

#[test]
fn make_transition_follows_the_pointer_until_a_state_is_clicked() {
    let mut desk = machine(&[]);
    for target in ["run", "run", "idle"] {
        aim_from(&mut desk, "idle");
        desk.hover(desk.handle(target));
        assert!(desk.marks(target).is_target && desk.feedback.graph.loose.is_some());
        desk.one_step(|desk| desk.click(desk.handle(target)));
    }
    assert_eq!(desk.wires(), ["idle.To Idle > idle.in", "idle.To Run 2 > run.in", "idle.To Run > run.in"]);
    aim_from(&mut desk, "run");
    desk.no_step(|desk| desk.click([0.0, 600.0]));
    aim_from(&mut desk, "run");
    desk.press("Escape");
    desk.no_step(|desk| desk.click(desk.handle("fall")));
}

#[test]
fn arrows_run_straight_from_border_to_border_and_side_by_side() {
    let transitions = ["idle.trip > fall.in", "idle.slip > fall.in", "fall.land > idle.in"];
    let mut desk = machine(&transitions);
    for place in [[372.0, 315.0], [72.0, 400.0], [-400.0, 15.0]] {
        desk.drag(desk.handle("fall"), place);
        let links = transitions.map(|text| (edge(text), desk.link(&edge(text)).unwrap()));
        let way = (desk.rect("fall").centre() - desk.rect("idle").centre()).normalize();
        let mut lanes = Vec::new();
        for (edge, link) in links {
            let [from, .., to] = link.curve.0;
            assert!(is_on_border(desk.rect(&edge.from.node), from) && is_on_border(desk.rect(&edge.to.node), to));
            assert!([to, link.curve.at(0.3)].iter().all(|point| (*point - from).perp_dot(way).abs() < 1e-6));
            assert_eq!(link.label.unwrap().0, edge.from.port);
            lanes.push(from.perp_dot(way));
        }
        lanes.sort_by(f64::total_cmp);
        assert!(lanes.windows(2).all(|pair| pair[1] - pair[0] >= 16.0), "{lanes:?}");
    }
}

#[test]
fn transitions_to_the_same_state_are_loops_above_it_one_around_the_other() {
    let loops = ["run.again > run.in", "run.dash > run.in"];
    let mut desk = machine(&loops);
    let [inner, outer] = loops.map(|text| desk.link(&edge(text)).unwrap().curve);
    let top = desk.rect("run").min.y;
    assert_eq!([inner.0[0].y, inner.0[3].y, outer.0[0].y, outer.0[3].y], [top; 4]);
    assert!(inner.at(0.5).y < top - 30.0 && outer.at(0.5).y < inner.at(0.5).y - 16.0);
    desk.right_click(desk.middle_of(loops[0]));
    desk.one_step(|desk| desk.pick("Remove transition"));
    assert_eq!(desk.link(&edge(loops[1])).unwrap().curve, inner);
}

#[test]
fn the_start_state_is_marked_and_can_be_changed() {
    let mut desk = machine(&["idle.go > run.in"]);
    let starts = |desk: &Desk, ids: &[&str]| {
        Vec::from_iter(ids.iter().map(|id| desk.card(id).form == Form::State { is_start: true }))
    };
    desk.right_click(desk.handle("idle"));
    assert!(desk.refusal("Set as start state").is_some());
    desk.right_click(desk.handle("run"));
    desk.one_step(|desk| desk.pick("Set as start state"));
    assert_eq!(starts(&desk, &["idle", "run", "fall"]), [false, true, false]);
    desk.one_step(|desk| assert!(desk.press("Delete")));
    assert_eq!((starts(&desk, &["idle", "fall"]), desk.wires().len()), (vec![true, false], 0));
}

#[test]
fn a_behavior_keeps_its_wire_when_a_state_is_renamed_and_shows_a_ghost_when_it_is_deleted() {
    let (mut desk, wire) = (machine(&[]), "pick.@run > log.in");
    desk.edit(Edit::add_asset(&"Logic".into(), &behavior::TYPE, "Logic"));
    desk.edit(Edit::add_node(&"Logic".into(), &"pick".into(), "state_branch", 0.0, 0.0));
    desk.edit(Edit::add_node(&"Logic".into(), &"log".into(), "log", 400.0, 0.0));
    desk.set("pick", "machine", "Moves");
    desk.open("Logic");
    desk.one_step(|desk| desk.wire("pick.@run", "log.in"));
    desk.set("run", "name", "Sprint");
    assert_eq!(desk.labels("pick", true), ["Idle", "Sprint", "Fall", "else"]);
    desk.edit(Edit::remove(&"run".into()));
    assert_eq!(desk.labels("pick", true), ["Idle", "Fall", "else", "missing state"]);
    assert!(desk.link(&edge(wire)).unwrap().is_broken);
    desk.press("Ctrl+z");
    assert!(!desk.link(&edge(wire)).unwrap().is_broken);
    desk.double_click(desk.handle("pick"));
    assert_eq!(&*desk.staged_asset().unwrap().name, "Moves");
}

#[test]
fn current_states_are_marked_and_the_selected_instance_strongly() {
    let mut desk = machine(&[]);
    let states = ["idle", "run"].map(Id::from).into();
    desk.live_graph = Some(LiveGraph { states, selected_state: Some("run".into()), ..LiveGraph::new("Moves".into()) });
    assert_eq!(
        ["idle", "run", "fall"].map(|id| desk.marks(id).presence),
        [Some(Presence::Others), Some(Presence::Selected), None]
    );
}
