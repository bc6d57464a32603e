use crate::random_edits::Dice;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use pinwheel_catalog::NODES;
use pinwheel_examples::Builder;
use pinwheel_model::{Edit, types::shader};
use pinwheel_shading::{compile, fingerprint};

#[test]
fn a_random_graph_gives_valid_wgsl_or_an_error_on_a_node() {
    let mut outcomes = [0, 0];
    for seed in 0..300 {
        let (mut game, mut dice) = (Builder::new("Test"), Dice::new(seed));
        let mut graph = game.graph(&shader::TYPE, "Random");
        graph.node("output", [0.0; 2], &[]);
        let id = graph.asset;
        for _ in 0..40 {
            dice.graph_edit(&game.project, game.project.asset(&id).unwrap())
                .map(|edit| game.project.apply(&edit, &NODES));
        }
        let compiled = compile(&game.project.asset(&id).unwrap().graph);
        outcomes[usize::from(compiled.is_ok())] += 1;
        match compiled {
            Ok(wgsl) => drop(
                Validator::new(ValidationFlags::all(), Capabilities::empty())
                    .validate(&naga::front::wgsl::parse_str(&wgsl).expect(&wgsl))
                    .expect(&wgsl),
            ),
            Err(errors) => assert!(
                errors
                    .iter()
                    .all(|error| game.project.node(&error.path.as_ref().unwrap()["/nodes/".len()..]).is_some()),
                "seed {seed}"
            ),
        }
    }
    assert!(outcomes.iter().all(|count| *count > 20), "{outcomes:?}");
}

#[test]
fn only_what_changes_the_result_changes_the_fingerprint() {
    let mut game = Builder::new("Test");
    let mut graph = game.graph(&shader::TYPE, "Tint");
    let (color, output) = (graph.node("color", [0.0; 2], &[]), graph.node("output", [0.0; 2], &[]));
    graph.wire(&color, "color", &output, "color");
    let id = graph.asset;
    let mut after = |edit| {
        game.apply(edit);
        fingerprint(&game.project.asset(&id).unwrap().graph)
    };
    let first = after(Edit::batch([]));
    assert_eq!(
        after(Edit::batch([
            Edit::move_to(&color, [5.0, 5.0].into()),
            Edit::add_node(&id, &"idle".into(), "uv", 0.0, 0.0)
        ])),
        first
    );
    assert_ne!(after(Edit::set(&color, "value", "#f00")), first);
}
