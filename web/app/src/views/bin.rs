//! Deleted projects, on the start page.

use super::prelude::*;
use super::projects::{attempt, deleter, fetched, moment, problem_line};
use crate::io::api::{self, BinnedProject};
use pinwheel_model::Error;

pub fn bin_list() -> View {
    fetched(api::list_bin(), |projects| {
        let (projects, problem) = (create_signal(projects), create_signal(None));
        let rows = each(*projects, move |project| row(project, projects, problem));
        let empty =
            when(part(*projects, Vec::is_empty), || hint("The bin is empty. A project that you delete waits here."));
        (problem_line(*problem), div().class("projects").children((rows, empty))).into()
    })
}

fn row(project: BinnedProject, projects: Signal<Vec<BinnedProject>>, problem: Signal<Option<Error>>) -> View {
    let BinnedProject { id, name, deleted } = project;
    let take_out = move |for_good: bool| {
        let id = id.clone();
        move || {
            let id = id.clone();
            attempt(problem, async move {
                if for_good { api::purge_project(&id).await } else { api::undelete_project(&id).await }?;
                projects.is_alive().then(|| projects.update(|projects| projects.retain(|other| other.id != id)));
                Ok(())
            })
        }
    };
    let restore = take_out(false);
    let restore = button()
        .class("quiet")
        .attr("aria-label", format!("Restore {name}"))
        .on(on::click, move |_| restore())
        .children((icon(icons::LuArchiveRestore), "Restore"));
    let face = text("binned", (icon(icons::LuGamepad2), text("name", name.clone()), moment(&deleted, "short")));
    div().class("project").children((face, restore, deleter(&name, "Delete for good", take_out(true)))).into()
}
