//! The History dialog.

use super::prelude::*;
use super::projects::{attempt, attempt_once, fetched, moment, problem_line};
use crate::io::api::{self, Revision};
use crate::io::{saving, transfer};
use pinwheel_model::{Code, Error};

pub fn history(ui: Ui) -> View {
    let listing = async move {
        saving::settled(ui).await;
        api::list_revisions(&project_id(ui)).await
    };
    let list = fetched(listing, move |revisions| {
        let (is_busy, problem) = (create_signal(false), create_signal(None));
        let rows = revisions.into_iter().enumerate().map(|(index, it)| row(ui, it, index == 0, is_busy, problem));
        let rows = div().class("revisions").children(Vec::from_iter(rows));
        (rows, problem_line(*problem)).into()
    });
    let about = "Name a revision to keep it for good. Restoring one keeps the current one too.";
    (p().class("muted").attr("tabindex", "-1").bool_attr("data-first", true).children(about), list).into()
}

fn row(ui: Ui, it: Revision, is_current: bool, is_busy: Signal<bool>, problem: Signal<Option<Error>>) -> View {
    let Revision { revision, modified, name } = it;
    let stored_name = create_signal(name.clone().unwrap_or_default());
    let rename = move |event: web_sys::Event| {
        let field = dom::this::<web_sys::HtmlInputElement>(&event);
        attempt(problem, async move {
            let outcome = api::name_revision(&project_id(ui), revision, &field.value()).await;
            if stored_name.is_alive() {
                outcome.iter().for_each(|named| stored_name.set(named.name.clone().unwrap_or_default()));
                field.set_value(&stored_name.get_clone());
            }
            outcome.map(drop)
        });
    };
    let field = input()
        .attr("aria-label", format!("Name of revision {revision}"))
        .attr("placeholder", "Add a name")
        .attr("maxlength", "100")
        .attr("value", name.unwrap_or_default())
        .on(on::change, rename);
    let restore = move |_| {
        attempt_once(is_busy, problem, async move {
            if !saving::settled(ui).await {
                return Err(Error::new(
                    Code::ServiceUnavailable,
                    "A revision can be restored once your last edits are saved.",
                ));
            }
            api::restore_revision(&project_id(ui), revision).await.map(|stored| transfer::go_to_project(&stored.id))
        })
    };
    let action = match is_current {
        true => text("current", "Current"),
        false => button()
            .attr("aria-label", format!("Restore revision {revision}"))
            .attr("aria-disabled", move || is_busy.get().to_string())
            .on(on::click, restore)
            .children("Restore")
            .into(),
    };
    let number = text("number", format!("#{revision}"));
    let row = div().class("revision").bool_attr("data-named", move || !stored_name.with(String::is_empty));
    row.children((icon(icons::LuBookmark), number, moment(&modified, "medium"), field, action)).into()
}

fn project_id(ui: Ui) -> String {
    ui.read(|editor| editor.project().id.clone())
}
