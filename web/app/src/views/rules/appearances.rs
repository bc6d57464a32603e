use super::{field, labelled, opening, picture};
use crate::views::prelude::*;
use pinwheel_editor::rules::{AppearanceChange, AppearanceForm, Sprite};

pub fn appearances(ui: Ui) -> View {
    let entry = move |(sprite, name, is_open): (Sprite, String, bool)| {
        let face = (picture::thumbnail(&sprite), text("name", name.clone()));
        let entry =
            button().class("look").attr("title", format!("Change {name}")).attr("aria-expanded", is_open.to_string());
        View::from(
            entry.on(on::click, move |_| ui.update(|editor| editor.toggle_appearance_form(&sprite.id))).children(face),
        )
    };
    let all = show(ui.select(Editor::appearances), move |all| Vec::from_iter(all.into_iter().map(entry)));
    let add =
        opening(ui, icon_button(icons::LuImagePlus, "Add a look"), |editor, at| editor.open_picture_menu(true, at));
    let form = show(ui.select(Editor::appearance_form), move |shown| shown.map(|shown| form(ui, shown)));
    section()
        .class("appearances")
        .attr("aria-label", "Looks")
        .children((div().class("looks").children((tags::h3().children("Looks"), all, add)), form))
        .into()
}

fn form(ui: Ui, AppearanceForm { name, picture, size, squares }: AppearanceForm) -> View {
    let change = move |change: AppearanceChange| ui.update(|editor| editor.change_appearance(change));
    let row = |label: &'static str, control: View| tags::label().children((text("muted", label), control));
    let name = field(ui, "Name", name, |editor, name| editor.change_appearance(AppearanceChange::Name(name.into())));
    let picture = button().class("dropdown").children((text("name", picture), icon(icons::LuChevronDown)));
    let picture = opening(ui, picture, |editor, at| editor.open_picture_menu(false, at));
    let side = |axis: usize, label| {
        let resize = move |editor: &mut Editor, typed: &str| {
            typed
                .trim()
                .parse()
                .into_iter()
                .for_each(|count| editor.change_appearance(AppearanceChange::Size(axis, count)))
        };
        row(label, field(ui, label, size[axis].to_string(), resize).attr("type", "number").attr("min", "1").into())
    };
    let square = |(place, (is_filled, is_anchor)): (usize, (bool, bool))| {
        let act = move |event: MouseEvent| {
            change(if event.shift_key() { AppearanceChange::Anchor(place) } else { AppearanceChange::Fill(place) })
        };
        let square =
            button().attr("aria-label", format!("Square {}", place + 1)).attr("aria-pressed", is_filled.to_string());
        View::from(square.on(on::click, act).children(is_anchor.then(|| icon(icons::LuAnchor))))
    };
    let footprint = (size != [1, 1]).then(|| {
        let squares = Vec::from_iter(squares.into_iter().enumerate().map(square));
        let squares = div().class("footprint").attr("style", format!("--columns:{}", size[0])).children(squares);
        View::from((squares, text("muted", "Click the squares that it fills. Shift+click the one that it stands on.")))
    });
    let remove =
        labelled(icons::LuTrash2, "Remove").class("quiet").on(on::click, move |_| change(AppearanceChange::Remove));
    let rows = (row("Name", name.into()), row("Picture", picture.into()), side(0, "Columns"), side(1, "Rows"), remove);
    div().class("appearance-form").children((div().children(rows), div().children(footprint))).into()
}
