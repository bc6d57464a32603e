//! Scripts with graphs, and with one another.

use crate::*;

pub const DOUBLE: &str =
    "s = start; s declares n:0; e = end; e declares twice:0; m = multiply b:2; s.$n > m.a; m.result > e.$twice; s > e";

#[test]
fn events_cross_between_graphs_and_scripts_with_any_value() {
    let source = "function init(entity) Event.send('ask', entity, {n = 2}) end
        function on_answer(_, data, sender) log('script', data.n, sender) end
        function on_event(_, name, _, data) log('any', name) end";
    let mut game = hero_with("", source);
    game.behavior("Graph", "e = on_event name:ask > log message<e.value > send_event name:answer value<e.value");
    game.attach("Graph", None, "");
    assert_eq!(heard(&mut start(game), 1), "{n: 2} | any ask | script 2 Graph");
}

#[test]
fn a_graph_calls_a_script_and_reaches_its_variables() {
    let mut game =
        hero_with("speed:2", "function faster(entity, by, caller) self.speed += by return `{caller} {self.speed}` end");
    let graph = "hero = object_by_name name:Hero; on_start > set = properties objectType:behavior speed:5 target<hero
        > c = call_script function:faster value:3 target<hero > log message<c.result > call_script function:slower target<hero";
    game.behavior("Graph", graph);
    game.attach("Graph", None, "");
    let mut world = start(game);
    assert_eq!(heard(&mut world, 1), "Graph 8 | E_COMPONENT_MISSING Graph: No script of Hero has a function slower.");
    assert_eq!(world.get("/Logic/speed"), Ok(json!(8)));
}

#[test]
fn a_called_graph_acts_on_the_owner_keeps_its_memory_and_may_call_back() {
    let source = "function update() self.list = {1} table.insert(self.list, 2) log(Script.run('Step', {by = 3}).count, self.list) end
        function count() table.insert(self.list, 3) return #self.list end";
    let mut game = hero_with("", source);
    game.behavior("Step", "s = start; s declares by:1; e = end; e declares count:0; s > once > m = move > c = call_script function:count > e; s.$by > m.dx; c.result > e.$count");
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "3 [1, 2, 3] | 0 [1, 2]");
    assert_eq!(world.get("/Hero/position/x"), Ok(json!(3)));
}

#[test]
fn a_script_that_was_just_spawned_can_be_called_and_has_a_self_of_its_own() {
    let mut game = hero_with(
        "",
        "function init(e) self.n = 1 local other = Entity.spawn('Counter') Script.call(e, other, 'add', 2) log(Script.call(e, other, 'add', 3), self.n) end",
    );
    game.script("Counter", "", "function add(_, by) self.n = (self.n or 0) + by return self.n end");
    assert_eq!(heard(&mut start(game), 1), "5 1");
}

#[test]
fn a_script_inherits_from_the_table_that_its_parent_returns() {
    let mut game = hero_with("", "script = { extends = 'Npc' } function init() log(super:greet(), shout('hi')) end");
    let creature = "local Creature = { species = 'creature' }
        function Creature.update(entity) entity.x += 1 self.steps = (self.steps or 0) + 1 log(self.steps) end
        function Creature.init() log('replaced') end
        function Creature:greet() return 'I am a ' .. self.species end
        Creature.shout = string.upper
        function on_enable() log('not inherited') end
        return Creature";
    game.script("Creature", "", creature);
    game.script("Npc", "", "script = { extends = 'Creature' } return { species = 'npc' }");
    let mut world = start(game);
    assert_eq!(heard(&mut world, 2), "I am a npc HI | 1 | 2");
    assert_eq!(world.get("/Hero/position/x"), Ok(json!(2)));
}

#[test]
fn a_script_that_does_not_load_refuses_play_and_names_its_line() {
    let cases = [
        ("\nfunction update(", "", "Logic, line 2: Expected"),
        ("\n\nlocal x = nil + 1", "", "Logic, line 3: Attempt to perform arithmetic"),
        ("\nrequire('Nothing')", "", "Logic, line 2: No script or Variables asset is called \"Nothing\"."),
        ("require('Other')", "\nrequire('Logic')", "Other, line 2: Logic requires or extends itself"),
        ("\nscript = { extends = 'Other' }", "return 1", "Logic, line 2: Other cannot be extended"),
        (
            "script = { extends = 'Other' }",
            "script = { extends = 'Logic' } return {}",
            "Other, line 1: Logic requires or extends itself",
        ),
        ("script = {\ntickrate = 1 }", "", "Logic, line 2: script has no setting tickrate."),
        ("script = { tick_rate = 0 }", "", "Logic, line 1: tick_rate cannot be 0."),
        (
            "system = { query = { read = { 'x' }, write = { 'x' } } }",
            "",
            "Logic, line 1: The query has the column x twice.",
        ),
        (
            "local a = Math.clamp(5, 0, 1)\nlocal b = math.random()",
            "",
            "Logic, line 2: math.random cannot be used at the top level",
        ),
        ("\u{feff}local a\r\n-- b\0\r\nlog(1)", "", "Logic, line 2: There is a NUL character here."),
        ("self.x = 1", "", "Logic, line 1: self cannot be used at the top level"),
    ];
    for (source, other, message) in cases {
        let mut game = hero_with("", source);
        game.script("Other", "", other);
        let error = try_start(game.project).err().unwrap();
        assert_starts(&error.message, message);
        assert_eq!(error.code, Code::ScriptLoad);
        assert!(error.path.unwrap().contains("/lines/"));
    }
}
