//! Choosing, making and deleting projects: the home page, and the same parts in dialogs.

use super::prelude::*;
use crate::io::api::{self, ProjectSummary};
use crate::io::transfer;
use pinwheel_editor::console::sentence;
use pinwheel_model::{Error, ErrorClass, Result};
use wasm_bindgen_futures::spawn_local;

fn page(content: impl Into<View>) -> View {
    let brand = tags::h1().children((tags::img().attr("src", "/favicon.svg").attr("alt", ""), "Pinwheel"));
    tags::main().class("home").children((brand, content.into())).into()
}

pub fn home() -> View {
    borrow_focus(".home [data-first]");
    let problem = create_signal(None);
    let import = button().class("quiet").children((icon(icons::LuUpload), "Import…"));
    let import = import.on(on::click, move |_| {
        transfer::pick_project(move |file| attempt(problem, async move { transfer::import(&file).await }))
    });
    page((
        section().class("card").children((h2().children("New project"), new_project_form())),
        section().class("card").children((
            tags::header().children((h2().children("Your projects"), import)),
            problem_line(*problem),
            project_list(None),
        )),
    ))
}

/// Shown until a project has loaded.
pub fn opening(problem: ReadSignal<Option<Error>>) -> View {
    let is_waiting =
        part(problem, |problem| problem.as_ref().is_none_or(|error| error.code.class() == ErrorClass::Unavailable));
    let next = show(is_waiting, |is_waiting| match is_waiting {
        true => View::from(p().class("waiting").children((text("spinner", ()), "Opening the project…"))),
        false => tags::a().attr("href", "/").children("See all projects").into(),
    });
    page(section().class("card").children((problem_line(problem), next)))
}

fn problem_line(problem: ReadSignal<Option<Error>>) -> View {
    show(problem, |problem| {
        problem.map(|error| View::from(p().class("problem").attr("role", "alert").children(sentence(&error))))
    })
}

/// The view may be gone by the time the work ends.
fn attempt(problem: Signal<Option<Error>>, work: impl Future<Output = Result<()>> + 'static) {
    spawn_local(async move {
        let error = work.await.err();
        problem.is_alive().then(|| problem.set(error));
    });
}

/// A spinner, and then the answer or its error.
pub fn fetched<T: Clone + 'static>(
    request: impl Future<Output = Result<T>> + 'static,
    view: impl Fn(T) -> View + 'static,
) -> View {
    let (answer, problem) = (create_signal(None), create_signal(None));
    attempt(problem, async move {
        let value = request.await?;
        answer.is_alive().then(|| answer.set(Some(value)));
        Ok(())
    });
    let is_waiting = create_selector(move || answer.with(Option::is_none) && problem.with(Option::is_none));
    (
        when(is_waiting, || hint(text("spinner", ()))),
        problem_line(*problem),
        show(*answer, move |answer| answer.map(&view)),
    )
        .into()
}

pub fn new_project_form() -> View {
    let (name, problem) = (create_signal("My game".to_owned()), create_signal(None));
    let field =
        input().attr("aria-label", "Project name").bool_attr("data-first", true).bind(sycamore::web::bind::value, name);
    let form = tags::form().class("inline").children((field, button().class("primary").children("Create"))).on(
        on::submit,
        move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            let body = serde_json::json!({ "name": name.get_clone() });
            attempt(problem, async move {
                api::create_project(&body).await.map(|stored| transfer::go_to_project(&stored.id))
            });
        },
    );
    (form, problem_line(*problem)).into()
}

pub fn project_list(open: Option<String>) -> View {
    fetched(api::list_projects(), move |projects| {
        let (projects, problem, open) = (create_signal(projects), create_signal(None), open.clone());
        let rows =
            each(*projects, move |project| project_row(open.as_ref() == Some(&project.id), project, projects, problem));
        let empty =
            when(part(*projects, Vec::is_empty), || hint("None yet. Create one above, or import a .pinwheel file."));
        (problem_line(*problem), div().class("projects").children((rows, empty))).into()
    })
}

fn project_row(
    is_open: bool,
    project: ProjectSummary,
    projects: Signal<Vec<ProjectSummary>>,
    problem: Signal<Option<Error>>,
) -> View {
    let modified = js_sys::Date::new(&project.modified.as_str().into());
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    let modified =
        String::from(modified.to_locale_string(&window().navigator().language().unwrap_or("en".into()), &style));
    let link = tags::a().attr("href", format!("/?project={}", project.id)).children((
        icon(icons::LuGamepad2),
        text("name", project.name.clone()),
        tags::time().children(modified),
    ));

    let is_asking = create_signal(false);
    let delete = move |_| {
        let id = project.id.clone();
        attempt(problem, async move {
            api::delete_project(&id).await?;
            match is_open {
                true => drop(window().location().assign("/")),
                false if projects.is_alive() => projects.update(|projects| projects.retain(|other| other.id != id)),
                false => {}
            }
            Ok(())
        });
    };
    let question = span().class("question").bool_attr("hidden", move || !is_asking.get()).children((
        button().class("danger").on(on::click, delete).children("Delete for good"),
        button().on(on::click, move |_| is_asking.set(false)).children("Keep"),
    ));
    let ask = icon_button(icons::LuTrash2, &format!("Delete {}", project.name))
        .bool_attr("hidden", *is_asking)
        .on(on::click, move |_| is_asking.set(true));
    div().class("project").children((link, ask, question)).into()
}
