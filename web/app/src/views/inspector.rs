use super::fields::field_sections;
use super::prelude::*;
use pinwheel_editor::inspector::{Inspection, Subject};

pub fn panel(ui: Ui) -> View {
    let inspection = ui.select(Editor::inspection);
    let subject = part(inspection, |shown| shown.as_ref().map(|it| Inspection { sections: Vec::new(), ..it.clone() }));
    let body = show(subject, move |subject| match subject {
        Some(subject) => {
            let sections = part(inspection, |shown| shown.iter().flat_map(|it| it.sections.clone()).collect());
            let fields = field_sections(ui, Subject::Selection, sections);
            div()
                .children((
                    heading(ui, subject),
                    super::waveform::waveform(ui),
                    super::rules::inspector_lights(ui),
                    fields,
                ))
                .into()
        }
        None => idle(ui),
    });
    section()
        .class("panel inspector")
        .attr("aria-label", "Inspector")
        .children((panel_header("Inspector", ()), div().class("scroll").children(body)))
        .into()
}

fn idle(ui: Ui) -> View {
    let shortcut = show(ui.select(Editor::idle_shortcut), move |shortcut| {
        let (id, words) = shortcut?;
        let button = button().on(on::click, move |_| ui.run(Command::Select(id.clone())));
        Some(View::from(button.children((icon(icons::LuVariable), text("name", words)))))
    });
    div().class("idle").children((hint("Select an asset, an object or a node to see its properties."), shortcut)).into()
}

fn heading(ui: Ui, inspection: Inspection) -> View {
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
    (heading, help).into()
}
