use crate::*;
use pinwheel_model::types::text;

#[test]
fn a_tick_rate_spaces_updates_and_sums_their_time_but_leaves_events_alone() {
    let source = "script = { tick_rate = 20 } function update(_, dt) log(math.round(dt * 120)) end function on_key_down() Time.set_scale(0.5) end";
    let mut world = start(hero_with("", source));
    assert_eq!(heard(&mut world, 6), "6 | 6");
    key(&mut world, "Space", true);
    assert_eq!(heard(&mut world, 6), "4 | 3");
}

#[test]
fn a_graph_a_script_and_a_batch_move_the_same_movers_alike() {
    let games = [
        pinwheel_examples::movers(70, false),
        pinwheel_examples::scripted_movers(70, false),
        pinwheel_examples::scripted_movers(70, true),
    ];
    let [graph, script, batch] = games.map(|game| {
        let mut world = start(game);
        assert_eq!(heard(&mut world, 70), "");
        [0, 33, 69].map(|index| world.get(&format!("/Mover{index}/position")).unwrap())
    });
    assert_eq!([&script, &batch], [&graph; 2]);
}

const BATCH: &str = "system = { query = { read = { 'speed', 'y' }, write = { 'x', 'opacity' }, read_optional = { 'fontSize' }, state = { age = 10 } } }
    function init(e) log('init', e) end
    function on_key_down(e) log(self.age) Entity.destroy(Entity.find_by_name('First')) end
    function update(ctx, q)
        log(q.count, q.entity(0), q.read_optional.fontSize and buffer.readf64(q.read_optional.fontSize, 0))
        for at = 0, q.count * 8 - 8, 8 do
            buffer.writef64(q.write.x, at, buffer.readf64(q.write.x, at) + buffer.readf64(q.read.speed, at) * ctx.dt * 60)
            buffer.writef64(q.write.opacity, at, 0.5)
            buffer.writef64(q.read.y, at, 99)
            buffer.writef64(q.state.age, at, buffer.readf64(q.state.age, at) + 1)
        end
    end";

#[test]
fn a_batch_is_called_once_for_each_set_of_optional_columns_and_leaves_out_what_does_not_match() {
    let mut game = Builder::new("Test");
    game.script("Batch", "speed:1", BATCH);
    game.behavior("Between", "on_update");
    let kinds = [
        ("First", &sprite::TYPE),
        ("Label", &text::TYPE),
        ("Camera", &pinwheel_model::types::camera::TYPE),
        ("Last", &sprite::TYPE),
    ];
    for (speed, (name, asset_type)) in (1..).zip(kinds) {
        let owner = game.object(asset_type, name, None, [0.0; 2], &[]);
        game.attach("Batch", Some(&owner), &format!("speed:{speed}"));
        game.attach("Between", Some(&owner), "");
    }
    let mut world = start(game);
    assert_eq!(heard(&mut world, 1), "init First | init Label | init Camera | init Last | 1 Label 24 | 2 First nil");
    key(&mut world, "Space", true);
    assert_starts(&heard(&mut world, 1), "11 | 11 | E_ENTITY_STALE");
    assert_eq!(heard(&mut world, 1), "1 Label 24 | 1 Last nil");
    let values = ["/Last/position/x", "/Last/position/y", "/Last/opacity", "/Camera/position/x"]
        .map(|pointer| world.get(pointer).unwrap());
    assert_eq!(values, [json!(12), json!(0), json!(0.5), json!(0)]);
}

#[test]
fn a_batch_that_fails_writes_nothing_and_one_with_a_tick_rate_gets_the_summed_time() {
    let update = |rest: &str| {
        format!(
            "system = {{ query = {{ write = {{ 'x' }} }}, tick_rate = 30 }} function update(ctx, q) buffer.writef64(q.write.x, 0, ctx.dt * 60) {rest} end"
        )
    };
    let mut world = start(hero_with("", &update("log(self.x)")));
    assert_starts(&heard(&mut world, 2), "E_SCRIPT_RUNTIME Logic, line 1: The update of a batch script has no self");
    assert_eq!(world.get("/Hero/position/x"), Ok(json!(0)));
    rewrite(&mut world, "Logic", &update("log(ctx.tick)"));
    assert_eq!((heard(&mut world, 4), world.get("/Hero/position/x").unwrap()), ("4 | 6".into(), json!(2)));
}

#[test]
fn a_tick_rate_that_an_edit_took_away_starts_afresh() {
    let update = "function update(_, dt) log(math.round(dt * 60)) end";
    let throttled = format!("script = {{ tick_rate = 20 }} {update}");
    let mut world = start(hero_with("", &throttled));
    heard(&mut world, 3);
    rewrite(&mut world, "Logic", update);
    heard(&mut world, 30);
    rewrite(&mut world, "Logic", &throttled);
    assert_eq!(heard(&mut world, 3), "3");
}

fn batch_of_two(source: &str) -> Builder {
    let mut game = hero_with("", source);
    let other = game.object(&sprite::TYPE, "Other", None, [0.0; 2], &[]);
    game.attach("Logic", Some(&other), "");
    game
}

#[test]
fn a_batch_keeps_what_it_wrote_past_its_columns_and_a_timer_belongs_to_its_row() {
    let source = "system = { query = { write = { 'x', 'y', 'width' } } }
        function ring(e) log('ring', e) end
        function update(ctx, q)
            if ctx.tick > 1 then return end
            local other = q.entity(1)
            Entity.destroy(q.entity(0))
            other.x, other.width = 7, 8
            buffer.writef64(q.write.y, 8, 9)
            Timer.after(other, 2 / 60, 'ring')
            log(q.entity(-1), q.entity(2))
        end";
    let mut world = start(batch_of_two(source));
    assert_eq!(heard(&mut world, 3), "nil nil | ring Other");
    let values = ["/Other/position/x", "/Other/width", "/Other/position/y"].map(|pointer| world.get(pointer).unwrap());
    assert_eq!(values, [json!(7), json!(8), json!(9)]);
}

#[test]
fn an_object_joins_a_batch_as_soon_as_its_shader_gives_it_the_column() {
    let source = "system = { query = { read = { 'flash' } } }
        function on_key_down(e) Material.set(e, 'Flash') end function update(_, q) log(q.count) end";
    let mut game = batch_of_two(source);
    game.graph(&pinwheel_model::types::shader::TYPE, "Flash").write("output alpha<(property name:flash)");
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "");
    key(&mut world, "Space", true);
    assert_eq!(heard(&mut world, 1), "2");
}

/// A batch's update is machine code, and any other is interpreted.
#[test]
fn a_batch_works_out_the_same_numbers_and_meets_the_same_errors_as_any_script() {
    let sums = "local sum = 0
        for i = 1, 2000 do
            local x = math.random() * 200 - 100
            sum = sum * 0.5 + math.lerp(x, i / 7, x / 3) + x % 0.7 + x // 0.3 + x ^ 2 + math.abs(x) ^ 0.5 + x / 10
                + math.round(x) + math.clamp(x, -3, 3) + math.min(x, 0.1) + math.sin(x) + math.deg(x) + math.sign(x)
                + bit32.bxor(i * 77777, x) + math.fmod(x, 1.3)
            if i % 100 == 0 then log(string.format('%.17g %.17g', sum, math.lerp(x, i / 7, x / 3))) end
        end";
    let faults = ["buffer.readf64(buffer.create(8), 1)", "local t = nil log(t.x)", "while true do end", "update()"];
    for body in faults.into_iter().chain([sums]) {
        let [plain, batch] = ["", "system = { query = { write = { 'x' } } }"]
            .map(|header| prints(&format!("{header} function update()\n{body} end"), 1));
        assert_eq!(batch, plain);
        assert_eq!(plain.starts_with("E_SCRIPT_"), body != sums, "{plain}");
    }
}
