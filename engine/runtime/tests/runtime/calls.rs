use crate::*;

pub const DOUBLE: &str =
    "s = start; s declares n:0; e = end; e declares twice:0; m = multiply b:2; s.$n > m.a; m.result > e.$twice; s > e";

#[test]
fn a_callee_starts_afresh_unless_a_variable_is_kept_for_that_node_and_object() {
    let mut game = Builder::new("Test");
    let counter = game.behavior(
        "Count",
        "var fresh:0 kept:0; s = start; v = variables picks:fresh,kept sets:fresh,kept; a = add b:1; b = add b:1; s > v;
         v.$fresh > a.a; a.result > v.$fresh; v.$kept > b.a; b.result > v.$kept; j = join_text; v.$fresh > j.a; v.$kept > j.b; l = log; j.text > l.message; v > l",
    );
    game.apply(Edit::declare(
        &counter,
        [Variable::holding("fresh", 0), Variable { keep: true, ..Variable::holding("kept", 0) }],
    ));
    let caller = game.behavior("Caller", "up = on_update; a = run_behavior behavior:@Count; up > a; k = on_key_down; b = run_behavior behavior:@Count; k > b");
    game.place(&caller, None, [0.0; 2]);
    game.place(&caller, None, [0.0; 2]);
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "11 11 12 12");
    tap(&mut world, "Space");
    assert_eq!(heard(&mut world, 1), "11 11 13 13");
}

#[test]
fn calls_nest_and_each_has_a_cache_of_its_own() {
    let mut game = Builder::new("Test");
    game.behavior("Double", DOUBLE);
    game.behavior(
        "Quadruple",
        "s = start; s declares n:0; e = end; e declares out:0; a = run_behavior behavior:@Double; b = run_behavior behavior:@Double;
         s > a; a > b; b > e; s.$n > a.$n; a.$twice > b.$n; b.$twice > e.$out",
    );
    script(
        &mut game,
        None,
        "go = on_start; r = repeat count:3; c = run_behavior behavior:@Quadruple; l = log; go > r; r.body > c; r.index > c.$n; c > l; c.$out > l.message",
    );
    assert_eq!(heard(&mut start(game), 1), "0 4 8");
}

#[test]
fn a_formula_compiles_to_the_same_code_as_its_nodes() {
    let code = |source: &str| {
        let mut game = Builder::new("Test");
        let asset = game.behavior("Logic", &format!("up = on_update; m = move; up > m; {source}; r.result > m.dx"));
        let program = pinwheel_logic::compile(&game.project, game.project.asset(&asset).unwrap(), &Default::default());
        let listing = format!("{program:?}");
        let is_arithmetic = |word: &&str| word.starts_with("0x") || ["Add", "Multiply", "Copy"].contains(word);
        Vec::from_iter(listing.split([' ', ',', '(', '[']).filter(is_arithmetic).map(str::to_owned))
    };
    let nodes = code("c = cos; p = multiply a:3; r = add b:2; up.dt > c.degrees; c.result > p.b; p.result > r.a");
    assert_eq!(nodes.len(), 3);
    assert_eq!(code("r = formula formula:speed*cos(angle)+2; up.dt > r.$angle"), nodes);
}

#[test]
fn a_call_can_feed_on_its_last_result_and_leaves_the_way_in_of_its_reader_alone() {
    let mut game = Builder::new("Test");
    game.state_machine("Mood", &["Calm", "Angry"], &[]);
    game.behavior(
        "Next",
        "s = start; s declares n:0; e = end; e declares n:0; a = add b:1; s.$n > a.a; a.result > e.$n; s > e",
    );
    game.behavior(
        "Which",
        r#"s = start valuesOnly:true; e = end; e declares id:""; m = statemachine value:@Mood; m.value > e.$id"#,
    );
    let source = "go = on_start; r = repeat count:3; c = run_behavior behavior:@Next; l = log; go > r; r.body > c; c.$n > c.$n; c > l; c.$n > l.message;
                  s = set_state machine:@Mood; w = run_behavior behavior:@Which; w.$id > s.machine; r.done > s.@Angry;
                  now = current_state machine:@Mood; m = log; now.name > m.message; s > m";
    script(&mut game, None, source);
    assert_eq!(heard(&mut start(game), 1), "1 2 3 Angry");
}
