//! Choosing, making and deleting projects, on the start page and in dialogs.

use super::prelude::*;
use crate::io::api::{self, ProjectSummary};
use crate::io::transfer;
use pinwheel_editor::console::sentence;
use pinwheel_model::{Error, ErrorClass, Result};
use wasm_bindgen_futures::spawn_local;

pub fn brand() -> View {
    tags::h1().class("brand").children((tags::img().attr("src", "/favicon.svg").attr("alt", ""), "Pinwheel")).into()
}

/// Shown until a project has loaded.
pub fn opening(problem: ReadSignal<Option<Error>>) -> View {
    let is_waiting =
        part(problem, |problem| problem.as_ref().is_none_or(|error| error.code.class() == ErrorClass::Unavailable));
    let next = show(is_waiting, |is_waiting| match is_waiting {
        true => View::from(p().class("waiting").children((text("spinner", ()), "Opening the project…"))),
        false if api::is_guest() => p().class("muted").children("Ask whoever sent you the link for a new one.").into(),
        false => tags::a().attr("href", "/").children("See all projects").into(),
    });
    tags::main()
        .class("opening")
        .children((brand(), section().class("card").children((problem_line(problem), next))))
        .into()
}

pub fn problem_line(problem: ReadSignal<Option<Error>>) -> View {
    show(problem, |problem| {
        problem.map(|error| View::from(p().class("problem").attr("role", "alert").children(sentence(&error))))
    })
}

/// The view may be gone by the time the work ends.
pub fn attempt(problem: Signal<Option<Error>>, work: impl Future<Output = Result<()>> + 'static) {
    spawn_local(async move {
        let error = work.await.err();
        problem.is_alive().then(|| problem.set(error));
    });
}

/// Does nothing while an earlier attempt is under way.
pub fn attempt_once(
    is_busy: Signal<bool>,
    problem: Signal<Option<Error>>,
    work: impl Future<Output = Result<()>> + 'static,
) {
    if !is_busy.replace(true) {
        attempt(problem, async move {
            let outcome = work.await;
            is_busy.is_alive().then(|| is_busy.set(false));
            outcome
        });
    }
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

/// The server's picture of an example or a template. An icon stands in until it comes, or if the server cannot draw.
pub fn poster(row: &str, id: Option<&str>, stand_in: icons::Icon) -> View {
    let is_loaded = create_signal(false);
    let picture = id.map(|id| {
        let picture = tags::img().attr("src", format!("/api/{row}/{id}/thumbnail")).attr("alt", "");
        View::from(picture.bool_attr("data-loaded", *is_loaded).on(on::load, move |_| is_loaded.set(true)))
    });
    text("poster", (icon(stand_in), picture))
}

pub fn new_project_form() -> View {
    let (name, problem) = (create_signal("My game".to_owned()), create_signal(None));
    let (template, is_busy) = (create_signal(None::<String>), create_signal(false));
    let choice = move |id: Option<String>, name: String, about: String| {
        let face =
            poster("templates", id.as_deref(), if id.is_some() { icons::LuLayoutTemplate } else { icons::LuVideo });
        let compared = id.clone();
        let choice = button()
            .attr("type", "button")
            .attr("role", "radio")
            .attr("title", about)
            .attr("aria-checked", part(*template, move |template| (*template == compared).to_string()))
            .on(on::click, move |_| template.set(id.clone()));
        View::from(choice.children((face, text("name", name))))
    };
    let templates = fetched(api::list_exhibits("templates"), move |templates| {
        Vec::from_iter(templates.into_iter().map(|it| choice(Some(it.id), it.name, it.about))).into()
    });
    let blank = choice(None, "Blank".into(), "A scene and a camera.".into());
    let choices =
        div().class("templates").attr("role", "radiogroup").attr("aria-label", "Template").children((blank, templates));
    let field =
        input().attr("aria-label", "Project name").bool_attr("data-first", true).bind(sycamore::web::bind::value, name);
    let create = button().class("primary").children((when(*is_busy, || text("spinner", ())), "Create"));
    let form =
        tags::form().class("inline").children((field, create)).on(on::submit, move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            let (body, template) = (serde_json::json!({ "name": name.get_clone() }), template.get_clone());
            attempt_once(is_busy, problem, async move {
                let stored = match template {
                    Some(id) => api::create_from_template(&id, &body).await,
                    None => api::create_project(&body).await,
                };
                stored.map(|stored| transfer::go_to_project(&stored.id))
            });
        });
    (choices, form, problem_line(*problem)).into()
}

pub fn project_list(open: Option<String>) -> View {
    fetched(api::list_projects(), move |projects| {
        let (projects, problem, open) = (create_signal(projects), create_signal(None), open.clone());
        let rows =
            each(*projects, move |project| project_row(open.as_ref() == Some(&project.id), project, projects, problem));
        let empty = when(part(*projects, Vec::is_empty), || hint("None yet. Create one, or import a .pinwheel file."));
        (problem_line(*problem), div().class("projects").children((rows, empty))).into()
    })
}

fn project_row(
    is_open: bool,
    project: ProjectSummary,
    projects: Signal<Vec<ProjectSummary>>,
    problem: Signal<Option<Error>>,
) -> View {
    let link = tags::a().attr("href", format!("/?project={}", project.id)).children((
        icon(icons::LuGamepad2),
        text("name", project.name.clone()),
        moment(&project.modified, "short"),
    ));

    let play = tags::a()
        .class("icon-button")
        .attr("href", transfer::player_url(&project.id))
        .attr("aria-label", format!("Play {}", project.name))
        .attr("title", "Play full-window")
        .children(icon(icons::LuPlay));
    let name = project.name.clone();
    let delete = move || {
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
    div().class("project").children((link, play, deleter(&name, "Move to bin", delete))).into()
}

/// A button that asks first.
pub fn deleter(name: &str, confirmation: &'static str, delete: impl Fn() + 'static) -> View {
    let is_asking = create_signal(false);
    let question = span().class("question").bool_attr("hidden", move || !is_asking.get()).children((
        button().class("danger").on(on::click, move |_| delete()).children(confirmation),
        button().on(on::click, move |_| is_asking.set(false)).children("Keep"),
    ));
    let ask = icon_button(icons::LuTrash2, &format!("Delete {name}"))
        .bool_attr("hidden", *is_asking)
        .on(on::click, move |_| is_asking.set(true));
    (ask, question).into()
}

/// In the user's language and time zone. The time's style is `short`, or `medium` with seconds.
pub fn moment(rfc_3339: &str, time_style: &str) -> View {
    let style = format!(r#"{{"dateStyle": "medium", "timeStyle": "{time_style}"}}"#);
    let (style, language) = (js_sys::JSON::parse(&style).unwrap_or_default(), window().navigator().language());
    let words = js_sys::Date::new(&rfc_3339.into()).to_locale_string(&language.unwrap_or("en".into()), &style);
    tags::time().children(String::from(words)).into()
}
