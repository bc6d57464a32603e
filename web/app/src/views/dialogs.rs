use super::fields::field_sections;
use super::prelude::*;
use super::projects;
use crate::io::transfer::{self, Meant};
use crate::io::{api, saving};
use pinwheel_editor::assets::StoredFile;
use pinwheel_editor::inspector::Subject;
use pinwheel_editor::shortcuts::{self, Shortcut};
use pinwheel_editor::sound::duration_words;
use pinwheel_editor::texture::Slicing;
use pinwheel_editor::words;
use pinwheel_geometry::dvec2;
use pinwheel_model::{Code, Edit, FileKind, Id};
use wasm_bindgen_futures::spawn_local;

pub fn dialog(ui: Ui) -> View {
    show(ui.select(|editor| editor.dialog.clone()), move |dialog| {
        let (title, body): (String, View) = match dialog? {
            Dialog::NewProject => ("New project".into(), projects::new_project_form()),
            Dialog::OpenProject => {
                ("Open project".into(), projects::project_list(Some(ui.read(|editor| editor.project().id.clone()))))
            }
            Dialog::History => ("History".into(), super::revisions::history(ui)),
            Dialog::Settings => {
                let sections = field_sections(ui, Subject::Project, ui.select(Editor::project_sections));
                ("Project settings".into(), div().class("settings").children(sections).into())
            }
            Dialog::Share => ("Share".into(), super::share::dialog(ui)),
            Dialog::Shortcuts => ("Shortcuts".into(), shortcut_list()),
            Dialog::DeleteAsset(id) => delete_asset(ui, id),
            Dialog::PickFile(kind) => file_picker(ui, kind),
            Dialog::Slice(texture) => ("Slice into frames".into(), slicer(ui, texture)),
            Dialog::Conflict => ("Your edits are not saved".into(), conflict(ui)),
        };
        borrow_focus(".dialog [data-first]");
        let header = tags::header().children((
            h2().children(title.clone()),
            icon_button(icons::LuX, "Close (Esc)").on(on::click, move |_| close(ui)),
        ));
        let dialog = div().class("dialog").attr("role", "dialog").attr("aria-modal", "true").attr("aria-label", title);
        Some(View::from(
            div().class("scrim").children(dialog.children((header, div().class("dialog-body").children(body)))),
        ))
    })
}

fn close(ui: Ui) {
    ui.update(|editor| editor.dialog = None);
}

fn buttons(ui: Ui, confirm: tags::HtmlButton) -> View {
    div()
        .class("buttons")
        .children((button().attr("type", "button").on(on::click, move |_| close(ui)).children("Cancel"), confirm))
        .into()
}

fn shortcut_list() -> View {
    let row = |shortcut: &Shortcut| {
        let keys = shortcut.keys.iter().map(|keys| View::from(tags::kbd().children(dom::shortcut(keys))));
        View::from(tags::li().children((icon(shortcut.icon), text("name", shortcut.label), keys.collect::<Vec<_>>())))
    };
    let group = |shortcuts: &[Shortcut]| {
        let rows = tags::ul().children(shortcuts.iter().map(row).collect::<Vec<_>>());
        View::from(section().children((tags::h4().children(shortcuts[0].group), rows)))
    };
    let groups: Vec<_> = shortcuts::all().chunk_by(|a, b| a.group == b.group).map(group).collect();
    div()
        .class("shortcuts")
        .attr("tabindex", "-1")
        .bool_attr("data-first", true)
        .children(div().children(groups))
        .into()
}

fn delete_asset(ui: Ui, id: Id) -> (String, View) {
    let (question, words) = ui.read(|editor| editor.describe_deletion(&id)).unwrap_or_default();
    let confirm = button().class("danger").bool_attr("data-first", true).children("Delete").on(on::click, move |_| {
        close(ui);
        ui.run(Command::perform(Edit::remove(&id)));
    });
    (question, (p().children(words), buttons(ui, confirm)).into())
}

fn file_picker(ui: Ui, kind: FileKind) -> (String, View) {
    let (title, formats) = match kind {
        FileKind::Textures => ("New texture", "Upload a PNG, JPEG, WebP, GIF or BMP image."),
        FileKind::Fonts => ("New font", "Upload a TTF, OTF, WOFF or WOFF2 font."),
        FileKind::Sounds => ("New sound", "Upload a WAV, MP3, Ogg, M4A or FLAC sound."),
    };
    let tile = move |stored: StoredFile| {
        let face = match kind {
            FileKind::Textures => tags::img()
                .attr("src", api::normalised_url(kind, &stored.file))
                .attr("loading", "lazy")
                .attr("alt", "")
                .into(),
            FileKind::Fonts => icon(icons::LuCaseSensitive),
            FileKind::Sounds => {
                (icon(icons::LuAudioLines), stored.duration.map(duration_words).unwrap_or_default()).into()
            }
        };
        let tile = button()
            .class("tile")
            .attr("title", stored.name.clone())
            .children((text("thumbnail", face), text("name", stored.name.clone())));
        View::from(tile.on(on::click, move |_| {
            close(ui);
            ui.update(|editor| editor.add_files(&[(kind, stored.clone())]));
        }))
    };
    let upload = button()
        .class("primary")
        .bool_attr("data-first", true)
        .children((icon(icons::LuUpload), "Upload…"))
        .on(on::click, move |_| {
            transfer::pick_files(true, move |files| {
                close(ui);
                transfer::take_files(ui, files, Meant::Asset(kind));
            });
        });
    let stored = projects::fetched(api::list_files(kind), move |files| match files.is_empty() {
        true => hint(format!("The server holds none yet. {formats}")),
        false => div().class("tiles").children(files.into_iter().map(tile).collect::<Vec<_>>()).into(),
    });
    (title.into(), (stored, buttons(ui, upload)).into())
}

fn slicer(ui: Ui, texture: Id) -> View {
    let fields =
        [("Columns", "4"), ("Rows", "1"), ("Offset X", "0"), ("Offset Y", "0"), ("Spacing X", "0"), ("Spacing Y", "0")];
    let typed = fields.map(|(_, initial)| create_signal(initial.to_owned()));
    let slicing = create_memo(move || {
        let [columns, rows, left, top, across, down] =
            typed.map(|text| text.with(|text| words::parse_number(text)).unwrap_or(-1.0));
        Slicing { count: dvec2(columns, rows), offset: dvec2(left, top), spacing: dvec2(across, down) }
    });
    create_effect(move || {
        let slicing = slicing.get();
        ui.update_live(|editor| editor.slicing = Some(slicing));
    });
    let described = texture.clone();
    let outcome = create_memo(move || ui.read(|editor| editor.describe_slicing(&described, slicing.get())));
    let rows = fields.iter().zip(typed).enumerate().map(|(index, ((label, _), text))| {
        let field = input()
            .attr("inputmode", "numeric")
            .attr("aria-label", *label)
            .bool_attr("data-first", index == 0)
            .bind(sycamore::web::bind::value, text);
        View::from(tags::label().class("field").children((*label, field)))
    });
    let summary =
        p().attr("role", "status").class(move || if outcome.with(Result::is_ok) { "muted" } else { "problem" });
    tags::form()
        .on(on::submit, move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            if let Ok(edit) = ui.update(|editor| editor.plan_slices(&texture, slicing.get())) {
                close(ui);
                ui.run(Command::perform(edit));
            }
        })
        .children((
            div().class("slicing").children(rows.collect::<Vec<_>>()),
            summary.children(move || outcome.get_clone().unwrap_or_else(|error| error.message)),
            buttons(
                ui,
                button()
                    .class("primary")
                    .attr("aria-disabled", move || outcome.with(Result::is_err).to_string())
                    .children("Slice"),
            ),
        ))
        .into()
}

fn conflict(ui: Ui) -> View {
    let words = match ui.read(|editor| editor.outbox.trouble().cloned()) {
        Some(error) if error.code != Code::RevisionStale => format!("The store refused them. {}", error.message),
        _ => "The project changed elsewhere, perhaps in another tab, and saving would overwrite that.".into(),
    };
    let load = button()
        .on(on::click, move |_| spawn_local(saving::load_stored_version(ui)))
        .children("Load the other version");
    let keep = button().class("primary").bool_attr("data-first", true).children("Keep mine as a copy").on(
        on::click,
        move |_| {
            spawn_local(async move {
                if let Err(error) = saving::keep_as_copy(ui).await {
                    ui.update(|editor| editor.console.report(&error));
                }
            });
        },
    );
    let choice = "Loading the other version gives up the edits made here. A copy keeps both.";
    (p().children(words), p().class("muted").children(choice), div().class("buttons").children((load, keep))).into()
}
