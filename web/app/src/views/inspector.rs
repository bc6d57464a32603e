use super::fields::field_row;
use super::prelude::*;
use pinwheel_editor::inspector::{Inspection, Subject};

pub fn panel(ui: Ui) -> View {
    let body = show(ui.select(Editor::inspection), move |inspection| match inspection {
        Some(inspection) => sections(ui, inspection),
        None => hint("Select an asset, an object or a node to see its properties."),
    });
    section()
        .class("panel inspector")
        .attr("aria-label", "Inspector")
        .children((panel_header("Inspector", ()), div().class("scroll").children(body)))
        .into()
}

fn sections(ui: Ui, inspection: Inspection) -> View {
    let asset = inspection.asset.map(|id| {
        let named = id.clone();
        let name = ui.select(move |editor| {
            editor.project().asset(&named).map(|asset| asset.name.to_string()).unwrap_or_default()
        });
        let link = button().class("quiet").attr("title", "Select the asset that this object places");
        View::from(
            link.on(on::click, move |_| ui.run(Command::Select(id.clone())))
                .children((text("name", name), icon(icons::LuArrowUpRight))),
        )
    });
    let heading =
        div().class("subject").children((icon(inspection.icon), tags::h3().children(inspection.title), asset));
    let help = (!inspection.help.is_empty()).then(|| View::from(p().class("help").children(inspection.help)));
    let section =
        |(title, rows): (&'static str, Vec<_>)| {
            let title = (!title.is_empty()).then(|| View::from(tags::h4().children(title)));
            View::from(div().class("fields").children((
                title,
                rows.into_iter().map(|row| field_row(ui, Subject::Selection, row)).collect::<Vec<_>>(),
            )))
        };
    (heading, help, inspection.sections.into_iter().map(section).collect::<Vec<_>>()).into()
}
