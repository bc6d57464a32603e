//! The start page.

use super::prelude::*;
use super::projects::{attempt, attempt_once, brand, fetched, new_project_form, poster, problem_line, project_list};
use crate::io::api::{self, Exhibit};
use crate::io::transfer;

pub fn home() -> View {
    let problem = create_signal(None);
    let import = button().class("quiet").children((icon(icons::LuUpload), "Import…")).on(on::click, move |_| {
        transfer::pick_project(move |file| attempt(problem, async move { transfer::import(&file).await }))
    });
    let examples =
        fetched(api::list_exhibits("examples"), |examples| Vec::from_iter(examples.into_iter().map(example)).into());
    let new =
        section().class("card").children((tags::header().children(h2().children("New project")), new_project_form()));
    let shows_bin = create_signal(false);
    let switch = button().class("quiet").on(on::click, move |_| shows_bin.set(!shows_bin.get())).children(show(
        *shows_bin,
        |is_bin| {
            if is_bin { (icon(icons::LuArrowLeft), "Projects") } else { (icon(icons::LuTrash2), "Bin") }
        },
    ));
    let title = h2().class("fill").children(move || if shows_bin.get() { "Bin" } else { "Recent projects" });
    let recent = section().class("card recent").children((
        tags::header().children((title, import.bool_attr("hidden", *shows_bin), switch)),
        problem_line(*problem),
        show(*shows_bin, |is_bin| if is_bin { super::bin::bin_list() } else { project_list(None) }),
    ));
    let tagline =
        p().class("muted").children("Play an example, open it to see how it works, or make a game of your own.");
    let page = tags::main().class("home").children((
        tags::header().children((brand(), tagline)),
        section().class("examples").attr("aria-label", "Examples").children(examples),
        div().class("work").children((new, recent)),
    ));
    div().class("home-scroll").children(page).into()
}

fn example(Exhibit { id, name, about }: Exhibit) -> View {
    let (is_busy, problem) = (create_signal(false), create_signal(None));
    let going = |go: fn(&str)| {
        let id = id.clone();
        move |_: MouseEvent| {
            let id = id.clone();
            attempt_once(is_busy, problem, async move { api::seed_example(&id).await.map(|stored| go(&stored.id)) })
        }
    };
    let play: fn(&str) = |id| drop(window().location().assign(&transfer::player_url(id)));
    let cover = button().class("cover").attr("aria-label", format!("Play {name}")).on(on::click, going(play)).children(
        (poster("examples", Some(&id), icons::LuGamepad2), text("invitation", (icon(icons::LuPlay), "Play"))),
    );
    let open =
        button().attr("aria-label", format!("Open {name}")).on(on::click, going(transfer::go_to_project)).children((
            show(*is_busy, |is_busy| if is_busy { text("spinner", ()) } else { icon(icons::LuPencil) }),
            "Open",
        ));
    let words = div().children((h2().children(name), p().class("muted").children(about), problem_line(*problem)));
    tags::article().class("example").children((cover, tags::footer().children((words, open)))).into()
}
