//! Letting others play: a project's play link, and the invitation to a game that is running.

use super::prelude::*;
use super::projects::{attempt_once, fetched, problem_line};
use crate::io::api;
use wasm_bindgen::JsCast;

pub fn dialog(ui: Ui) -> View {
    let project = ui.read(|editor| editor.project().id.clone());
    let asked = project.clone();
    let link =
        fetched(async move { api::play_link(&asked, None).await }, move |secret| play_link(project.clone(), secret));
    let invitation = show(session(ui), |session| match session {
        Some(session) => link_field("Invitation", format!("/join/{session}")),
        None => hint("Press Play first."),
    });
    let part = |title: &'static str, words: &'static str, content: View| {
        section().class("sharing").children((tags::h3().children(title), p().class("muted").children(words), content))
    };
    let is_local =
        window().location().hostname().is_ok_and(|host| ["localhost", "127.0.0.1", "[::1]"].contains(&&*host));
    let reach = "These links work only on this computer. For others, open the studio by its network address.";
    (
        part("Play link", "Anyone with it can play the saved game, and cannot open or change anything.", link),
        part("Invitation", "Others join the game that is running now, as numbered players or to watch.", invitation),
        is_local.then(|| View::from(p().class("muted aside").children((icon(icons::LuInfo), reach)))),
    )
        .into()
}

/// That of the game which this page hosts.
pub fn session(ui: Ui) -> ReadSignal<Option<String>> {
    ui.select_live(|editor| editor.run.as_ref().filter(|run| run.link.is_host())?.session.clone())
}

fn play_link(project: String, secret: Option<String>) -> View {
    let (secret, is_busy, problem) = (create_signal(secret), create_signal(false), create_signal(None));
    let controls = show(*secret, move |known| {
        let (project, is_shared) = (project.clone(), known.is_some());
        let switch = button().on(on::click, move |_| {
            let project = project.clone();
            attempt_once(is_busy, problem, async move {
                let new = api::play_link(&project, Some(!is_shared)).await?;
                secret.is_alive().then(|| secret.set(new));
                Ok(())
            });
        });
        match known {
            Some(secret) => View::from((
                link_field("Play link", format!("/share/{secret}")),
                switch.children((icon(icons::LuUnlink), "Stop sharing")),
            )),
            None => switch.class("primary").children((icon(icons::LuLink), "Create link")).into(),
        }
    });
    (controls, problem_line(*problem)).into()
}

pub fn link_field(label: &'static str, path: String) -> View {
    let (url, is_copied) = (window().location().origin().unwrap_or_default() + &path, create_signal(false));
    let field = input().attr("aria-label", label).attr("value", url).bool_attr("readonly", true);
    // The Clipboard API is missing on plain HTTP, which is how a classroom's server is reached.
    let copy = button().attr("aria-label", format!("Copy {}", label.to_lowercase())).on(on::click, move |_| {
        dom::find(&format!("input[aria-label='{label}']")).iter().for_each(dom::focus);
        is_copied.set(document().unchecked_into::<web_sys::HtmlDocument>().exec_command("copy") == Ok(true));
    });
    let face =
        show(
            *is_copied,
            |is_copied| if is_copied { (icon(icons::LuCheck), "Copied") } else { (icon(icons::LuCopy), "Copy") },
        );
    div().class("inline").children((field, copy.children(face))).into()
}
