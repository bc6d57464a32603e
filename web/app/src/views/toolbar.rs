use super::prelude::*;
use pinwheel_editor::outbox::SaveStatus;

pub fn toolbar(ui: Ui) -> View {
    let menu = button()
        .class("project-menu")
        .attr("aria-label", "Menu")
        .attr("aria-haspopup", "menu")
        .on(on::click, move |event: MouseEvent| ui.update(|editor| editor.open_main_menu(dom::below(&event))))
        .children((
            tags::img().attr("src", "/favicon.svg").attr("alt", ""),
            text("name", ui.select(|editor| editor.project().name().to_owned())),
            icon(icons::LuChevronDown),
        ));
    let history = (
        command_button(ui, icons::LuUndo2, "Undo", Command::Undo),
        command_button(ui, icons::LuRedo2, "Redo", Command::Redo),
        command_button(ui, icons::LuSearch, "Find anything", Command::Find),
        command_button(ui, icons::LuShare2, "Share", Command::Show(Dialog::Share)),
    );
    let is_held = ui.select(|editor| editor.run.as_ref().is_some_and(|run| run.is_held).to_string());
    let pause = command_button(ui, icons::LuPause, "Pause", Command::Pause).attr("aria-pressed", is_held);
    tags::header()
        .class("toolbar")
        .children((
            div().class("group").children((menu, history)),
            div().class("group").children((play_button(ui), pause)),
            div().class("group end").children((notice(ui), save_status(ui))),
        ))
        .into()
}

fn play_button(ui: Ui) -> View {
    let is_running = ui.select(|editor| editor.run.is_some());
    button()
        .class("primary play")
        .bool_attr("data-running", is_running)
        .attr("title", move || if is_running.get() { "Stop (Esc)".into() } else { dom::shortcut("Play (Ctrl+Enter)") })
        .on(on::click, move |_| ui.run(Command::PlayOrStop))
        .children(show(is_running, |is_running| {
            if is_running { (icon(icons::LuSquare), "Stop") } else { (icon(icons::LuPlay), "Play") }
        }))
        .into()
}

fn notice(ui: Ui) -> View {
    let notice = ui.select_live(|editor| editor.console.notice.clone());
    let words = create_selector(move || {
        ui.busy.get_clone().or_else(|| notice.get_clone().map(|notice| notice.text)).unwrap_or_default()
    });
    let is_busy = part(*ui.busy, Option::is_some);
    let node = move || notice.get_clone().and_then(|notice| notice.node).filter(|_| !is_busy.get());
    let message = create_selector(move || (words.get_clone(), node()));
    div()
        .class("notice")
        .attr("role", "status")
        .attr("title", words)
        .bool_attr("data-problem", move || {
            !is_busy.get() && notice.with(|notice| notice.as_ref().is_some_and(|notice| notice.is_problem))
        })
        .children((
            when(is_busy, || text("spinner", ())),
            show(message, move |(words, node)| super::console::message(ui, "name", words, node)),
        ))
        .into()
}

/// Edits made while playing are not saved unless the user says so.
pub fn offer_banner(ui: Ui) -> View {
    when(ui.select(Editor::is_offering_changes), move || {
        let answer = |class, label: &'static str, keep| {
            button().class(class).on(on::click, move |_| ui.update(|editor| editor.answer_offer(keep))).children(label)
        };
        let words = text("name", "You changed assets while the game was running.");
        let buttons = (answer("primary", "Keep changes", true), answer("quiet", "Discard", false));
        div().class("offer").attr("role", "status").children((icon(icons::LuPencil), words, buttons)).into()
    })
}

fn save_status(ui: Ui) -> View {
    let status = show(ui.select(|editor| (editor.save_status(), editor.run.is_some())), move |(status, is_running)| {
        let (picture, words) = match &status {
            SaveStatus::Saved if is_running => (icons::LuCirclePause, "Autosave paused".to_owned()),
            SaveStatus::Saved => (icons::LuCheck, "Saved".to_owned()),
            SaveStatus::Saving => (icons::LuRefreshCw, "Saving…".to_owned()),
            SaveStatus::Waiting(reason) | SaveStatus::Stuck(reason) => {
                (icons::LuTriangleAlert, format!("Not saved. {reason}"))
            }
        };
        let content = (icon(picture), text("name", words.clone()));
        match status {
            SaveStatus::Stuck(_) => View::from(
                button()
                    .class("failed")
                    .attr("title", words)
                    .on(on::click, move |_| ui.run(Command::Show(Dialog::Conflict)))
                    .children(content),
            ),
            SaveStatus::Waiting(_) => span().class("failed").attr("title", words).children(content).into(),
            _ => span().children(content).into(),
        }
    });
    div().class("save-status").attr("role", "status").children(status).into()
}

pub fn outage_banner(ui: Ui) -> View {
    show(*ui.down, |down| {
        let subject = match &down[..] {
            [] => return None,
            [only] if only == "gateway" => "The gateway is".to_owned(),
            [only] => format!("The {only} service is"),
            [others @ .., last] => format!("The {} and {last} services are", others.join(", ")),
        };
        let words =
            format!("{subject} not answering. You can go on editing: your edits are kept, and Pinwheel keeps trying.");
        Some(View::from(div().class("outage").attr("role", "alert").children((icon(icons::LuCloudOff), words))))
    })
}
