//! The parts of an inspector row that declare, fold, add and remove.

use super::fields::Control;
use super::prelude::*;
use pinwheel_editor::inspector::{Step, Tool};
use pinwheel_editor::words;
use sycamore::web::tags::HtmlButton;

impl Control {
    fn using(&self, tool: &Tool, button: HtmlButton) -> View {
        let (Self { ui, subject, row, .. }, tool) = (self.clone(), tool.clone());
        let press =
            move |event: MouseEvent| ui.update(|editor| editor.use_tool(subject, &row, &tool, dom::below(&event)));
        button.on(on::click, press).into()
    }

    pub(super) fn tools(&self, is_wanted: fn(&Tool) -> bool) -> Vec<View> {
        let view = |tool: &Tool| {
            let button = match tool {
                Tool::AddItem(_) | Tool::AddField => {
                    button().class("quiet add").children((icon(tool.icon()), tool.label()))
                }
                Tool::Follow { .. } => {
                    let link = button().class("quiet link").attr("title", tool.label());
                    link.children((icon(tool.icon()), text("name", self.text())))
                }
                Tool::Flag(flag) => {
                    button().class("quiet").attr("title", flag.help()).children((icon(tool.icon()), tool.label()))
                }
                _ => icon_button(tool.icon(), &tool.label()),
            };
            self.using(tool, button)
        };
        self.row.tools.iter().filter(|tool| is_wanted(tool)).map(view).collect()
    }

    pub(super) fn lone_button(&self) -> Vec<View> {
        let view = |tool: &Tool| {
            let button = button().class("quiet").attr("title", self.row.help);
            self.using(tool, button.children((icon(tool.icon()), self.row.label.clone())))
        };
        self.row.tools.iter().map(view).collect()
    }

    pub(super) fn fold(&self) -> View {
        let Self { ui, row, state, .. } = self.clone();
        button()
            .id(self.id())
            .class("quiet fold")
            .attr("aria-expanded", part(state, |state| (!state.is_folded).to_string()))
            .on(on::click, move |_| ui.update(|editor| editor.toggle_collection(&row.field)))
            .children((icon(icons::LuChevronDown), text("name", self.text_or_mixed())))
            .into()
    }

    pub(super) fn keys(&self) -> View {
        let Self { ui, subject, row, state } = self.clone();
        let chip = move |(index, name): (usize, String)| {
            let (field, label) = (row.field.part(Step::Item(index)), words::key(&name));
            let remove = icon_button(icons::LuX, &format!("Unbind {label}"))
                .on(on::click, move |_| ui.update(|editor| editor.remove_field(subject, &field)));
            text("chip", (icon(icons::of_key(&name).1), text("name", label), remove))
        };
        let names = part(state, |state| {
            state.value.iter().flat_map(|keys| keys.items()).map(|key| key.text().to_owned()).enumerate().collect()
        });
        each(names, chip)
    }
}
