//! Scripts that a user may write by mistake, or that would reach beyond the game.

use crate::*;

#[test]
fn a_script_reaches_no_file_clock_or_address() {
    let absent = "os io debug coroutine loadstring load getfenv setfenv gcinfo collectgarbage newproxy _G dofile math.randomseed";
    let source = format!("function init() log({}) end", absent.replace(' ', " or "));
    assert_eq!(prints(&source, 1), "nil");
    assert_eq!(
        prints("function init() log(tostring({}), `{print}`, string.format('%* %d', buffer.create(1), 2)) end", 1),
        "table function buffer 2"
    );
    let refused = [
        ("require('./Cargo.toml')", "E_SCRIPT_LOAD"),
        ("setmetatable({}, { __mode = 'k' })", "E_SCRIPT_RUNTIME Logic, line 1: Weak tables"),
        ("string.upper = nil", "E_SCRIPT_STATE"),
        ("Entity.destroy = nil", "E_SCRIPT_STATE"),
        ("getmetatable('').__index = nil", "E_SCRIPT_"),
        ("getmetatable(self).__index = nil", "E_SCRIPT_RUNTIME"),
    ];
    for (code, start) in refused {
        assert_starts(&prints(&format!("function init()  {code} end"), 1), start);
    }
}

#[test]
fn a_runaway_ends_with_a_code_and_is_not_called_again_until_it_is_edited() {
    let runaways = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end) log('swallowed')",
        "string.find(string.rep('a', 40), string.rep('a*', 40) .. 'b')",
        "string.find(string.rep('a', 1e6), string.rep('a', 5e5) .. 'b', 1, true)",
        "table.move({}, 1, 2e9, 2)",
        "local function deeper() return 1 + deeper() end deeper()",
        "local function deeper() string.gsub('a', 'a', deeper) end deeper()",
        "local t = setmetatable({}, { __index = function(t, key) return t[key + 1] end }) log(t[1])",
        "Script.call(e, e, 'update')",
        "while true do Event.off('x', e) end",
    ];
    for code in runaways {
        let mut world = start(hero_with("", &format!("function update(e) e.x += 1\n{code} end")));
        let printed = heard(&mut world, 1);
        assert!(
            printed.starts_with("E_SCRIPT_BUDGET")
                && printed.ends_with("update is not called again until a script is edited."),
            "{code}: {printed}"
        );
        let x = world.get("/Hero/position/x").unwrap();
        assert_eq!((heard(&mut world, 2), world.get("/Hero/position/x").unwrap()), (String::new(), x));
        rewrite(&mut world, "Logic", "function update() log('mended') end");
        assert_eq!(heard(&mut world, 1), "mended");
    }
}

#[test]
fn a_top_level_that_never_ends_or_nests_too_deep_refuses_play() {
    let code_of = |source: &str| try_start(hero_with("", source).project).err().unwrap().code;
    assert_eq!(code_of("while true do end"), Code::ScriptBudget);
    for deep in
        [format!("return {}1", "(".repeat(50_000)), format!("return {}", "{".repeat(50_000)), "do ".repeat(50_000)]
    {
        assert_eq!(code_of(&deep), Code::ScriptLoad);
    }
}

#[test]
fn a_memory_hog_ends_the_run_even_inside_pcall_and_the_next_run_is_unharmed() {
    let hogs = [
        "local t = {} for i = 1, 1e6 do t[i] = string.rep('x', 1e5) .. i end",
        "local s = 'x' while true do s ..= s end",
        "pcall(function() local s = 'x' while true do s ..= s end end) log('swallowed')",
        "buffer.create(1e9)",
    ];
    for code in hogs {
        let project = Arc::new(
            hero_with("", &format!("function init() log('fine') end function on_key_down() {code} end")).project,
        );
        for _ in 0..2 {
            let mut world = try_start(project.clone()).unwrap();
            assert_eq!(heard(&mut world, 1), "fine");
            key(&mut world, "Space", true);
            assert_eq!(world.step().map_err(|error| error.code), Err(Code::ScriptMemory), "{code}");
            assert_eq!(world.take_console(), []);
        }
    }
}

#[test]
fn many_calls_that_each_keep_to_their_budget_cannot_hold_up_a_tick() {
    let mut game =
        hero_with("", "function update() string.find(string.rep('a', 1e6), string.rep('b', 6e4), 1, true) end");
    (0..30).for_each(|_| drop(game.attach("Logic", None, "")));
    assert_eq!(start(game).step().unwrap_err().code, Code::ScriptBudget);
}

#[test]
fn events_that_cause_each_other_come_to_an_end() {
    let printed =
        prints("function init(e) Event.send('again', e) end function on_again(e) Event.send('again', e) end", 1);
    assert_starts(&printed, "E_GRAPH_RUNAWAY Logic, line 1: Events kept causing each other");
}

#[test]
fn a_function_that_a_runaway_kept_calling_goes_on_working() {
    let source = "function update(e) while true do Script.call(e, e, 'work') end end
        function work() string.find(string.rep('a', 6e4), 'b') return 'done' end
        function on_key_down(e) log(Script.call(e, e, 'work')) end";
    let mut world = start(hero_with("", source));
    assert_starts(&heard(&mut world, 1), "E_SCRIPT_BUDGET Logic, line 1");
    key(&mut world, "Space", true);
    assert_eq!(heard(&mut world, 1), "done");
}
