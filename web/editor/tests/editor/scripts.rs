use pinwheel_editor::script::typing::{self, Replacement};
use pinwheel_editor::script::{KeyAnswer, Token, highlight};
use pinwheel_editor::{Command, Editor, Keystroke};
use pinwheel_examples::Builder;
use pinwheel_model::{Code, Error, Id, IdSource, types::script};

fn editing(source: &str) -> (Editor, Id) {
    let mut game = Builder::new("Test");
    game.sound("Big jump", 100, &[0; 10]);
    game.variables("Game", "", "coins:0");
    game.script("Maths", "", "local M = {} function M.twice(n) return 2 * n end return M");
    let id = game.script("Logic", "speed:1", source);
    let mut editor = Editor::new(game.project, IdSource::new(1));
    editor.run_command(Command::Open(id.clone()));
    (editor, id)
}

fn key(editor: &mut Editor, key: &str) -> KeyAnswer {
    editor.script_key(&Keystroke { key: key.into(), code: key.into(), ctrl: false, shift: false })
}

fn applied(source: &str, Replacement { range, text, .. }: Replacement) -> String {
    [&source[..range.start], &text, &source[range.end..]].concat()
}

#[test]
fn highlighting_keeps_every_letter_and_follows_strings_and_comments_across_lines() {
    let source = "local é = Entity.spawn('a\\'--') --[=[ end\n]] ]=] x.end1 = 1.5 .. [[\n\nif]] \"open\nend";
    let lines = highlight(source, 0..9);
    assert_eq!((highlight(source, 1..4), highlight("", 0..9).len()), (lines[1..4].to_vec(), 1));
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| String::from_iter(line.iter().map(|(_, text)| &**text)))).join("\n"),
        source
    );
    let coloured = lines
        .iter()
        .flatten()
        .filter(|(token, _)| *token != Token::Plain)
        .map(|(token, text)| format!("{}:{text}", token.class()));
    let expected = "keyword:local|engine:Entity|call:spawn|text:'a\\'--'|comment:--[=[ end|comment:]] ]=]|number:1.5|text:[[|text:if]]|text:\"open|keyword:end";
    assert_eq!(Vec::from_iter(coloured).join("|"), expected);
}

#[test]
fn suggestions_come_from_the_catalogue_the_project_and_the_text() {
    let cases = [
        ("Tra", Some("Transform")),
        ("Transform.set_p", Some("set_position")),
        ("x = 'a'..Entity.radi", Some("find_in_radius")),
        ("self.sp", Some("speed")),
        ("self.lives = 1 self.l", Some("lives")),
        ("function on_collision_en", Some("on_collision_enter(entity, other, contact)")),
        ("Audio.play_sound('ju", Some("Big jump")),
        ("if Input.is_key_pressed(\"Spa", Some("Space")),
        ("Tween.scale(e, f(1, 2), 1, 'bounceO", Some("bounceOut")),
        ("function hit(entity, damage) log(dam", Some("damage")),
        ("for _, foe in ipa", Some("ipairs")),
        ("function hit(e) local x = e", None),
        ("local s", None),
        ("entity.rot", Some("rotation")),
        ("other.spe", Some("speed")),
        ("local Game = require('Game')\nGame.", Some("coins")),
        ("local Maths = require \"Maths\"\nMaths.t", Some("twice")),
        ("-- Tra", None),
        ("log('Tra", None),
        ("log('a')", None),
        ("local ending\nend", None),
        ("x = 1.", None),
    ];
    let (mut editor, _) = editing("");
    for (text, first) in cases {
        editor.type_script(text, text.len(), true);
        assert_eq!(editor.script.suggestions.all.first().map(|suggestion| &*suggestion.text), first, "{text}");
    }
    editor.type_script("Timer.", 6, true);
    assert_eq!(key(&mut editor, "ArrowUp"), KeyAnswer::Taken);
    assert!(editor.script_help().unwrap().signature.starts_with("Timer.every(entity: Entity, seconds: number"));
    let KeyAnswer::Replace(replacement) = key(&mut editor, "Enter") else { panic!("nothing was chosen") };
    assert_eq!(applied("Timer.", replacement), "Timer.every");
    editor.type_script("Entity.spawn('a', f(1), {", 25, false);
    assert!(editor.script_help().unwrap().signature.starts_with("Entity.spawn("));
}

#[test]
fn keys_indent_outdent_and_comment() {
    let after_enter = |line: &str| applied(line, typing::new_line(line, line.len()..line.len()));
    assert_eq!(
        ["\tif a then -- why", "function f(a)", "\tf(a)"].map(after_enter),
        ["\tif a then -- why\n\t\t", "function f(a)\n\t", "\tf(a)\n\t"]
    );
    let closed = |text: &str| typing::close_block(text, text.len()).map(|replacement| applied(text, replacement));
    assert_eq!(["do\n\tf()\n\tend", "do\n\tdo\n\t\tf()\n\tend"].map(closed), [Some("do\n\tf()\nend".into()), None]);
    assert_eq!(["do\n\tf()\nendi", "do\n\tf()\nelsei"].map(closed), [Some("do\n\tf()\n\tendi".into()), None]);
    assert_eq!(
        [typing::toggle_comment("\tab", 2..2), typing::tab("\tab", 2..2, true)].map(|it| it.selection),
        [Some(5..5), Some(1..1)]
    );
    assert_eq!(
        (applied("\t\t", typing::tab("\t\t", 2..2, true)), typing::extent("a\tb\n日本語\n")),
        ("\t".into(), (3, 6))
    );
    let text = "a\n\n    b\nc";
    assert_eq!(applied(text, typing::tab(text, 0..9, false)), "\ta\n\n\t    b\nc");
    assert_eq!(applied(text, typing::tab(text, 5..5, true)), "a\n\nb\nc");
    let commented = applied(text, typing::toggle_comment(text, 0..8));
    assert_eq!(
        (&*commented, &*applied(&commented, typing::toggle_comment(&commented, 0..14))),
        ("-- a\n\n    -- b\nc", text)
    );
    assert_eq!((typing::byte_of_unit("😀é", 2), typing::unit_of_byte("😀é", 6)), (4, 3));
}

#[test]
fn a_draft_is_one_undo_step_and_a_running_game_gets_only_text_that_compiles() {
    let (mut editor, id) = editing("old");
    let source = |editor: &Editor| editor.project().asset(&id).unwrap().source.to_string();
    ["n", "ne", "new"].into_iter().for_each(|text| editor.type_script(text, text.len(), true));
    editor.script_checked("ne".into(), None);
    assert_eq!((source(&editor), editor.has_unkept_changes()), ("old".into(), true));
    editor.script_checked("new".into(), Some((7, "Incomplete.".into())));
    assert_eq!((source(&editor), editor.script_problems()), ("new".into(), [(1, "Incomplete.".into())].into()));
    editor.run_command(Command::Undo);
    assert_eq!((&*editor.script_text(), editor.script_problems().len()), ("old", 0));

    editor.run_command(Command::PlayOrStop);
    editor.run_command(Command::Open(id.clone()));
    editor.console.warn(&script::blame(&id, "Logic", 1, Error::new(Code::ScriptRuntime, "Oops.")));
    assert_eq!(editor.script_problems(), [(1, "Oops.".into())].into());
    editor.type_script("half", 4, true);
    assert_eq!(editor.script_problems().len(), 0);
    editor.script_checked("half".into(), Some((1, "Incomplete.".into())));
    assert_eq!((source(&editor), editor.unchecked_script()), ("old".into(), None));
    editor.type_script("Timer.", 6, true);
    editor.script_checked("Timer.".into(), Some((1, "Incomplete.".into())));
    assert_eq!(editor.script_problems().len(), 0);
    key(&mut editor, "Escape");
    assert_eq!(editor.script_problems().len(), 1);
    editor.type_script("whole()", 7, true);
    editor.script_checked("whole()".into(), None);
    assert_eq!(source(&editor), "whole()");
}
