//! `/play/<project>`, `/share/<secret>` and `/join/<session>`: the game, and nothing else.

use super::prelude::*;
use super::share;
use crate::io::api;
use gloo_timers::future::TimeoutFuture;
use pinwheel_editor::run::Role;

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
        if api::page_part("/join/").is_none() {
            ui.run(Command::PlayOrStop);
        }
        has_begun.set(true);
    });

    let is_running = ui.select_live(|editor| editor.run.is_some());
    let problem = ui.select_live(|editor| editor.console.notice.clone().filter(|it| it.is_problem).map(|it| it.text));
    let outcome = create_selector(move || (!is_running.get()).then(|| (has_begun.get(), problem.get_clone())));
    let has_joined = create_signal(false);
    let curtain = show(outcome, move |outcome| {
        let content = match outcome? {
            (false, None) => text("spinner", ()),
            (true, None)
                if !has_joined.get()
                    && let Some(session) = api::page_part("/join/") =>
            {
                entrance(ui, session, has_joined)
            }
            (can_start, problem) => ending(ui, &id, can_start && !has_joined.get(), problem),
        };
        Some(View::from(div().class("curtain").children((tags::h1().children(name.clone()), content))))
    });
    let is_muted = ui.select_live(move |editor| {
        editor.run.as_ref().is_some_and(|run| !run.is_held) && ui.io.speakers.awaits_gesture()
    });
    let muted = when(is_muted, || text("muted-game", (icon(icons::LuVolumeOff), "Click or press a key for sound")));
    tags::main().class("player").children((super::stage::stage(ui), company(ui), muted, curtain)).into()
}

fn entrance(ui: Ui, session: String, has_joined: Signal<bool>) -> View {
    borrow_focus(".curtain button");
    let choice = |role: Role, picture, label: &'static str| {
        let session = session.clone();
        button().children((icon(picture), label)).on(on::click, move |_| {
            has_joined.set(true);
            ui.update(|editor| editor.join(session.clone(), role));
        })
    };
    let choices = (
        choice(Role::Player, icons::LuGamepad2, "Join as a player").class("primary"),
        choice(Role::Watcher, icons::LuEye, "Watch"),
    );
    (
        p().class("muted").children("You are invited to a game that is under way."),
        div().class("buttons").children(choices),
    )
        .into()
}

/// Who else is here, and the host's way to invite them.
fn company(ui: Ui) -> View {
    let standing = ui.select_live(|editor| {
        let run = editor.run.as_ref().filter(|run| run.session.is_some())?;
        Some(match (run.link.seat.role(), run.link.guests) {
            _ if run.link.is_broken() => "Reconnecting…".to_owned(),
            (Role::Host, 0) => return None,
            (Role::Host, guests) => format!("{guests} joined"),
            _ if run.is_held => "Paused by the host".to_owned(),
            (Role::Player, _) => format!("Player {}", run.link.seat.player),
            (Role::Watcher, _) => "Watching".to_owned(),
        })
    });
    let standing = show(standing, |words| {
        words.map(|words| View::from(span().class("standing").attr("role", "status").children(words)))
    });
    let is_open = create_signal(false);
    let invitation = show(share::session(ui), move |session| {
        let path = format!("/join/{}", session?);
        let invite = button().class("invite").attr("aria-expanded", move || is_open.get().to_string()).on(
            on::click,
            move |event: MouseEvent| {
                is_open.set(!is_open.get());
                dom::this::<HtmlElement>(&event).blur().ok();
            },
        );
        Some(View::from((
            when(*is_open, move || share::link_field("Invitation", path.clone())),
            invite.children((icon(icons::LuUserPlus), "Invite")),
        )))
    });
    div().class("company").children((standing, invitation)).into()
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
    let editor = tags::a().attr("href", format!("/?project={project}")).children("Open in the editor");
    (words, again, (!api::is_guest()).then(|| View::from(editor))).into()
}
