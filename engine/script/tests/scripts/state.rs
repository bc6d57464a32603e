//! Where a script may keep things, and that a restored run goes on as the first.

use crate::*;
use pinwheel_model::{ValueKind, Variable};

#[test]
fn tables_in_self_work_as_plain_tables_and_last() {
    let source = "function init(e)
            local list = { 3, 1 } self.list = list table.insert(list, 2)
            self.map = { [10] = 'ten', [e] = 'me', [true] = 1, ['[10]'] = 'text', ['$x'] = 2, [1.5] = 3, nested = { {} } }
        end
        function update(e)
            table.sort(self.list) self.list[1], self.list[2] = self.list[2], self.list[1]
            table.insert(self.map.nested[1], table.remove(self.list))
            local map = self.map
            log(self.list, map[10], map[e], map[true], map['[10]'], map['$x'], map[1.5], map.nested)
        end";
    assert_eq!(prints(source, 2), "[2, 1] ten me 1 text 2 3 [[3]] | [2] ten me 1 text 2 3 [[3, 1]]");
}

#[test]
fn declared_and_shared_variables_keep_their_kind_and_show_outside() {
    let mut game = hero_with("count:0 items:[]", "local Shared = require('Shared')
        function update() self.count = '4' table.insert(self.items, 1) Shared.best += 1 table.insert(Shared.seen, Shared.best) end");
    game.variables("Shared", "", "best:1 seen:[]");
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "");
    assert_eq!(
        ["/Logic/count", "/Logic/items", "/Shared/seen"].map(|pointer| world.get(pointer).unwrap()),
        [json!(4), json!([1, 1]), json!([2, 3])]
    );
}

#[test]
fn state_that_no_snapshot_holds_is_refused_by_name_with_the_way_to_keep_it() {
    let top = |name: &str| {
        format!(
            "{name} belongs to the top level of the script, which cannot change once that has run. Keep it in self.{name},"
        )
    };
    let cases = [
        ("local count = 0\nfunction update()\n count += 1 end", 3, top("count")),
        ("function update()\n score = 1 end", 2, top("score")),
        ("score = 0 function update()\n if true then score += 1 end end", 2, top("score")),
        ("local seen = {}\nfunction update(e)\n seen[e] = true end", 3, top("seen")),
        ("local deep = { list = {} }\nfunction update()\n table.insert(deep.list, 1) end", 3, top("deep")),
        (
            "local function counter() local n = 0 return function()\n n += 1 end end local tick = counter() function update() tick() end",
            2,
            top("n"),
        ),
        (
            "function update()\n self.later = function() end end",
            2,
            "self.later is a function, which a snapshot cannot hold. Keep the name".into(),
        ),
        ("function update()\n self.t = { { call = print } } end", 2, "self.t[1].call is a function".into()),
        (
            "function init() self.bag = {} end function update() self.bag.x = buffer.create(1) end",
            1,
            "self.bag.x is a buffer".into(),
        ),
        ("function update() local t = {} t.t = t self.ring = t end", 1, "self.ring.t.t.t.t contains itself".into()),
        ("function update() self.o = setmetatable({}, {}) end", 1, "self.o has a metatable".into()),
        ("function update() self.k = { [{}] = 1 } end", 1, "self.k has a table as a key".into()),
        ("function update() local t = {} for _ = 1, 40 do t = { t, t } end self.vast = t end", 1, "self.vast".into()),
        ("function update() self.long = string.rep('x', 70000) end", 1, "self.long is too large".into()),
    ];
    for (source, line, message) in cases {
        assert_starts(&prints(source, 1), &format!("E_SCRIPT_STATE Logic, line {line}: {message}"));
    }
    let error = try_start(hero_with("", "local bytes = buffer.create(8) function update() return bytes end").project)
        .err()
        .unwrap();
    assert_starts(&error.message, "Logic, line 1: bytes holds a buffer");
}

#[test]
fn a_changed_local_is_put_back() {
    let printed = prints("local count = 0 function update() count += 1 log(count) end", 3);
    assert!(printed.starts_with("1 | E_SCRIPT_STATE") && printed.ends_with("| 1 | 1"), "{printed}");
}

const BUSY: &str = "script = { tick_rate = 30 }
    local calls = 0
    function init(e) self.bag = {} Timer.every(e, 0.1, 'shuffle') State.save('start') end
    function shuffle(e)
        self.bag['k' .. math.random(50)] = math.sin(Time.get_elapsed())
        for key in self.bag do if math.random() < 0.2 then self.bag[key] = nil end end
        self.bag[Entity.spawn('Hero', math.random(9))] = 1
        Tween.rotation(e, math.random(360), 0.3)
        if math.random(12) == 1 then State.load('start') Save.set('slot', 'loads', (Save.get('slot', 'loads') or 0) + 1) end
    end
    function update(e, dt)
        calls += 1
        for _, value in self.bag do e.x = e.x * 0.5 + value * dt + calls + #tostring(self.bag) end
    end";

#[test]
fn a_run_restored_in_a_fresh_state_of_luau_has_every_hash_of_the_first() {
    let hashes =
        |world: &mut World, ticks| Vec::from_iter((0..ticks).map(|_| world.step().map(|()| world.hash()).unwrap()));
    let project = Arc::new(hero_with("", BUSY).project);
    let mut world = try_start(project.clone()).unwrap();
    for _ in 0..3 {
        hashes(&mut world, 47);
        let (snapshot, project) = (world.snapshot().unwrap(), project.clone());
        let elsewhere = std::thread::spawn(move || {
            let mut world = World::restore(project, &snapshot).unwrap();
            world.use_scripts(&Luau).unwrap();
            hashes(&mut world, 150)
        });
        assert_eq!(elsewhere.join().unwrap(), hashes(&mut world, 150));
    }
}

#[test]
fn all_that_a_script_keeps_is_in_the_hash() {
    let keepers = [
        "",
        "self.x = 1",
        "Timer.after(e, 9, 'f')",
        "Event.off('x', e)",
        "Persistent.set_number('n', 1)",
        "Save.set('s', 'k', 1)",
        "State.save('s')",
        "Audio.set_master_volume(0.5)",
    ];
    let hash = |code: &&str| {
        let mut world = start(hero_with("", &format!("function init(e) {code} end")));
        assert_eq!(heard(&mut world, 1), "");
        world.hash()
    };
    assert_eq!(std::collections::BTreeSet::from_iter(keepers.iter().map(hash)).len(), keepers.len());
}

#[test]
fn only_a_committed_slot_reaches_the_next_run() {
    let source = "function init(e) log(Save.get('a', 'k'), Save.get('b', 'k'))
        Save.set('a', 'k', { [3] = 'x', ['$y'] = 1, who = e }) Save.commit('a') Save.set('b', 'k', 1) end";
    let mut first = start(hero_with("", source));
    let version = first.shared_version();
    assert_eq!(heard(&mut first, 1), "nil nil");
    assert_ne!(first.shared_version(), version);
    let mut second = start(hero_with("", source));
    second.load_saved(&serde_json::from_str(&serde_json::to_string(&first.saved_values()).unwrap()).unwrap());
    assert_eq!(heard(&mut second, 1), "{[\"$y]: 1, [3]: x} nil");
}

#[test]
fn a_checkpoint_brings_back_velocities_and_outlasts_an_edit_to_a_script_but_not_to_a_graph() {
    let source = "function on_key_down(e, key) if key == 'S' then State.save('s') else State.load('s') end end";
    let mut game = hero_with("", source);
    let stone = game.object(&sprite::TYPE, "Stone", None, [0.0; 2], &[]);
    game.object(&pinwheel_model::types::rigidbody::TYPE, "Body", Some(&stone), [0.0; 2], &[]);
    let graph = game.behavior("Graph", "on_start");
    let mut world = start(game);
    let fall_after = |world: &mut World, name: &str| {
        [true, false].into_iter().for_each(|down| key(world, name, down));
        (heard(world, 20), world.get("/Stone/position/y").unwrap())
    };
    heard(&mut world, 10);
    let first = fall_after(&mut world, "S");
    rewrite(&mut world, "Logic", &format!("{source} -- changed"));
    assert_eq!(fall_after(&mut world, "L"), first);
    world.edit(None, Edit::declare(&graph, [pinwheel_model::Variable::holding("new", 1)])).unwrap();
    assert_starts(&fall_after(&mut world, "L").0, "E_RUNTIME_ARG");
}

#[test]
fn a_declared_table_keeps_its_empty_objects_whether_it_is_only_read_or_changed() {
    let source =
        "function init(e) self.slots = { [2] = e } table.insert(self.foes, { health = 1 }) self.foe.target = e end
        function update(e) log(self.slots[2], self.foes[1].health, self.foe.target) self.foe = { health = 2 } end
        function on_key_down(e) self.slots[3] = e self.foes[1].health += 1 self.foe.target = nil end
        function on_key_up() self.slots = { name = 1 } end";
    let mut game = hero_with("", source);
    let shape = game.make(&pinwheel_model::types::structure::TYPE, "Foe", "");
    game.apply(Edit::declare(&shape, [Variable::holding("health", 5), Variable::new("target", ValueKind::Object)]));
    let typed = |name, kind| Variable { struct_type: Some(shape.clone()), ..Variable::new(name, kind) };
    let declared =
        [Variable::new("slots", ValueKind::List), typed("foes", ValueKind::List), typed("foe", ValueKind::Struct)];
    game.apply(Edit::declare(&game.named("Logic"), declared));
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "Hero 1 Hero | Hero 1 Hero");
    key(&mut world, "Space", true);
    assert_eq!(heard(&mut world, 1), "Hero 2 nil");
    key(&mut world, "Space", false);
    assert_starts(
        &heard(&mut world, 1),
        "E_TYPE_MISMATCH Logic, line 4: slots is declared as a list, and refused {name}.",
    );
    assert_eq!(world.get("/Logic/slots").unwrap().as_array().map(Vec::len), Some(3));
}

#[test]
fn a_module_is_the_same_whenever_it_is_first_required() {
    let source =
        "local Ids = require('Ids') function update() Ids.next() log(require('A'), require('B'), Ids.next()) end";
    let mut game = hero_with("", source);
    game.script("Ids", "", "local last = 0 return { next = function() last += 1 return last end }");
    ["A", "B"].into_iter().for_each(|name| drop(game.script(name, "", "return require('Ids').next()")));
    let printed = heard(&mut start(game), 2);
    assert!(printed.starts_with("1 1 2 | E_SCRIPT_STATE Ids") && printed.ends_with("| 1 1 2"), "{printed}");
}

#[test]
fn not_even_the_sign_of_a_zero_or_a_weak_table_lasts_at_the_top_level() {
    let printed = prints("local zero = 0 function update() log(1 / zero > 0) zero = -zero end", 2);
    assert!(printed.starts_with("true | E_SCRIPT_STATE") && printed.ends_with("| true"), "{printed}");
    let weak = "local mode = {} local cache = setmetatable({ {} }, mode) mode.__mode = 'v' function update() return #cache end";
    assert_starts(
        &try_start(hero_with("", weak).project).err().unwrap().message,
        "Logic, line 1: cache holds a weak table",
    );
}
