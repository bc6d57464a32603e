use crate::random_edits::Dice;
use pinwheel_catalog::NODES;
use pinwheel_examples::Builder;
use pinwheel_model::types::{particles, shader};
use pinwheel_model::{AssetType, Code, Edge, Edit, GraphKind, Kind, PortRef, Value};
use pinwheel_shading::{check, compile, fingerprint, to_glsl};

const USER_TEXT: &str = "injected";

/// Mostly wires towards the Output, so that the nodes count, and values at the ends of their ranges.
fn grow(game: &mut Builder, dice: &mut Dice, asset_type: &AssetType) -> pinwheel_model::Id {
    let mut graph = game.graph(asset_type, "Random");
    graph.node("output", [0.0; 2], &[]);
    let id = graph.asset;
    for step in 0..60 {
        let asset = game.project.asset(&id).unwrap();
        let (from, to) = (asset.graph.nodes().last().unwrap(), dice.pick(asset.graph.nodes()).unwrap());
        let edit = match step % 3 {
            0 => dice.graph_edit(&game.project, asset),
            1 => dice.pick(from.spec.outputs).zip(dice.pick(to.spec.inputs)).filter(|_| from != to).map(
                |(output, input)| {
                    Edit::Connect(Edge {
                        from: PortRef::new(&from.id, &output.name),
                        to: PortRef::new(&to.id, &input.name),
                    })
                },
            ),
            _ => {
                let inputs = to.spec.inputs.iter().map(|port| &*port.name);
                dice.pick(inputs.chain(to.spec.settings.0.iter().map(|setting| setting.key))).and_then(|key| {
                    let value: Value = match to.spec.value_kind(key).ok()? {
                        Kind::Number { .. } => dice.pick([0.0, -1.0, 0.5, 1e9, -1e9, 1e-40, 1e-300])?.into(),
                        _ => dice.pick([USER_TEXT, "injected); } $a {", "color", "mirror"])?.into(),
                    };
                    Some(Edit::set(&to.id, key, value))
                })
            }
        };
        edit.map(|edit| game.project.apply(&edit, &NODES));
    }
    id
}

#[test]
fn a_random_graph_gives_valid_wgsl_and_glsl_or_an_error_on_a_node() {
    for asset_type in [&shader::TYPE, &particles::TYPE] {
        let (mut refused, mut with_nodes) = (0, 0);
        for seed in 0..200 {
            let (mut game, mut dice) = (Builder::new("Test"), Dice::new(seed));
            let id = grow(&mut game, &mut dice, asset_type);
            match compile(asset_type, &game.project.asset(&id).unwrap().graph) {
                Ok(wgsl) => {
                    let glsl = to_glsl(asset_type, &wgsl).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
                    assert!(glsl.starts_with("#version 300 es") && !wgsl.contains(USER_TEXT), "seed {seed}");
                    with_nodes += usize::from(wgsl.contains("var v2"));
                }
                Err(errors) => {
                    let nodes = errors.iter().map(|error| game.project.node(&error.path.as_ref()?["/nodes/".len()..]));
                    assert!(nodes.collect::<Option<Vec<_>>>().is_some_and(|nodes| !nodes.is_empty()), "seed {seed}");
                    refused += 1;
                }
            }
        }
        assert!(refused > 20 && with_nodes > 50, "{refused} were refused, and {with_nodes} compiled with nodes");
    }
}

#[test]
fn every_node_compiles_on_literals_at_the_ends_of_their_ranges() {
    for (asset_type, kind) in [(&shader::TYPE, GraphKind::Shader), (&particles::TYPE, GraphKind::Particles)] {
        for literals in [[0.0; 3], [-1.0, 0.5, -2.0], [1e9, 1e9, -1e9], [1e9, 1e-40, 0.0]] {
            let mut game = Builder::new("Test");
            let mut graph = game.graph(asset_type, "All");
            let (mut last, mut port) = (graph.node("output", [0.0; 2], &[]), "color");
            for spec in pinwheel_shading::node_specs(kind).filter(|spec| !spec.outputs.is_empty()) {
                let numbers = spec.inputs.iter().filter(|port| matches!(port.inline, Some(Kind::Number { .. })));
                let values = Vec::from_iter(numbers.zip(literals).map(|(port, value)| (&*port.name, value.into())));
                let (node, sum) = (graph.node(spec.id, [0.0; 2], &values), graph.node("add", [0.0; 2], &[]));
                graph.wire(&node, &spec.outputs[0].name, &sum, "a");
                graph.wire(&sum, "result", &last, port);
                (last, port) = (sum, "b");
            }
            let id = graph.asset;
            let wgsl = compile(asset_type, &game.project.asset(&id).unwrap().graph).unwrap();
            to_glsl(asset_type, &wgsl).unwrap_or_else(|error| panic!("{error}"));
        }
    }
}

#[test]
fn each_fault_is_told_on_its_own_node() {
    let many = String::from_iter((0..32).map(|index| format!("p{index} = property name:p{index};")));
    let cases = [
        (
            "c = color; o = output; c.color > o.color; a = add; c.color > a.a; bad = noise; a.result > bad.u; bad.result > o.alpha",
            Code::PortKind,
        ),
        ("o = output; bad = property name:width", Code::ComponentValue),
        ("o = output; bad = property name:lifetime", Code::ComponentValue),
        ("o = output; bad = color_property name:x", Code::ComponentValue),
        ("o = output; p = property name:glow; bad = color_property name:glow", Code::GraphInvalid),
        ("o = output; a = second_texture; b = second_texture; bad = second_texture name:other", Code::Limit),
        (&format!("o = output; {many} bad = property"), Code::Limit),
        ("o = output; bad = add; bad.result > bad.a; bad.result > o.alpha", Code::Cycle),
    ];
    for (source, code) in cases {
        let mut game = Builder::new("Test");
        let mut graph = game.graph(&shader::TYPE, "Faulty");
        let (nodes, id) = (graph.write(source), graph.asset);
        let errors = compile(&shader::TYPE, &game.project.asset(&id).unwrap().graph).unwrap_err();
        let told = Vec::from_iter(errors.into_iter().map(|error| (error.code, error.path.unwrap())));
        assert_eq!(told, [(code, format!("/nodes/{}", nodes["bad"]))], "{source}");
    }
}

#[test]
fn only_well_formed_and_well_typed_modules_pass() {
    assert_eq!(check(&pinwheel_shading::plain()), Ok(()));
    for broken in ["fn main( {", "@fragment fn main() -> vec4f { return vec4f(1.0); }"] {
        assert_eq!(check(broken).unwrap_err().code, Code::GraphInvalid, "{broken}");
    }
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
        fingerprint(&shader::TYPE, &game.project.asset(&id).unwrap().graph)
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
