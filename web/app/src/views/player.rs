//! `/play/<project>`: the game, and nothing else.

use super::prelude::*;
use gloo_timers::future::TimeoutFuture;

const POLL_MS: u32 = 20;

pub fn player(ui: Ui) -> View {
    ui.update(Editor::become_player);
    let (id, name) = ui.read(|editor| (editor.project().id.clone(), editor.project().name().to_owned()));
    document().set_title(&name);
    dom::listen(&window(), "visibilitychange", move |_: &web_sys::Event| {
        ui.update(|editor| editor.set_held(document().hidden()))
    });

    // The game would otherwise be under way before it can be seen.
    let has_begun = create_signal(false);
    wasm_bindgen_futures::spawn_local(async move {
        while !ui.painter.is_ready() || document().hidden() {
            TimeoutFuture::new(POLL_MS).await;
        }
        ui.run(Command::PlayOrStop);
        has_begun.set(true);
    });

    let is_running = ui.select_live(|editor| editor.run.is_some());
    let problem = ui.select_live(|editor| editor.console.notice.clone().filter(|it| it.is_problem).map(|it| it.text));
    let outcome = create_selector(move || (!is_running.get()).then(|| (has_begun.get(), problem.get_clone())));
    let curtain = show(outcome, move |outcome| {
        let content = match outcome? {
            (false, None) => text("spinner", ()),
            (can_start, problem) => ending(ui, &id, can_start, problem),
        };
        Some(View::from(div().class("curtain").children((tags::h1().children(name.clone()), content))))
    });
    let is_muted = ui.select_live(move |editor| {
        editor.run.as_ref().is_some_and(|run| !run.is_held) && ui.io.speakers.awaits_gesture()
    });
    let muted = when(is_muted, || text("muted-game", (icon(icons::LuVolumeOff), "Click or press a key for sound")));
    tags::main().class("player").children((super::stage::stage(ui), muted, curtain)).into()
}

fn ending(ui: Ui, project: &str, can_start: bool, problem: Option<String>) -> View {
    borrow_focus(".curtain button");
    let words = match problem {
        Some(problem) => p().class("problem").attr("role", "alert").children(problem),
        None => p().class("muted").children("The game has ended."),
    };
    let again = can_start.then(|| {
        let again = button().class("primary").on(on::click, move |_| ui.run(Command::PlayOrStop));
        View::from(again.children((icon(icons::LuRotateCcw), "Play again")))
    });
    (words, again, tags::a().attr("href", format!("/?project={project}")).children("Open in the editor")).into()
}
