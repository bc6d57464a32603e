//! One inspector row, with the control that its kind calls for.

use super::prelude::*;
use pinwheel_editor::inspector::{Field, Look, Row, RowState, Section, Subject, Tool};
use pinwheel_model::{Kind, Value};
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::JsCast;

fn field_id(subject: Subject, field: &Field) -> String {
    format!("{}-{}", if subject == Subject::Project { "setting" } else { "field" }, field.slug())
}

pub fn focus_field(ui: Ui, field: &Field) {
    let in_settings = ui.read(|editor| editor.dialog == Some(Dialog::Settings));
    let id = field_id(if in_settings { Subject::Project } else { Subject::Selection }, field);
    document().get_element_by_id(&id).inspect(|element| dom::focus(element.unchecked_ref()));
}

/// Rows come and go one by one, so the one being typed into keeps the focus.
pub fn field_sections(ui: Ui, subject: Subject, sections: ReadSignal<Vec<Section>>) -> View {
    let section = move |title: &'static str| {
        let rows = part(sections, move |sections| {
            sections.iter().filter(|(own, _)| *own == title).flat_map(|(_, rows)| rows.clone()).collect()
        });
        let heading = (!title.is_empty()).then(|| View::from(tags::h4().children(title)));
        div().class("fields").children((heading, each(rows, move |row| field_row(ui, subject, row)))).into()
    };
    each(part(sections, |sections| sections.iter().map(|(title, _)| *title).collect()), section)
}

#[derive(Clone)]
pub(super) struct Control {
    pub ui: Ui,
    pub subject: Subject,
    pub row: Rc<Row>,
    pub state: ReadSignal<RowState>,
}

fn field_row(ui: Ui, subject: Subject, row: Row) -> View {
    let control = Control::new(ui, subject, row);
    let row = &control.row;
    let class = match row.look {
        Look::Wide | Look::Button | Look::Note => "field wide",
        Look::Keys => "field keys",
        _ => "field",
    };
    let frame = div().class(class).attr("style", format!("--depth:{}", row.depth));
    let lead = div().class("lead");
    match row.look {
        Look::Button => return frame.children(lead.children(control.lone_button())).into(),
        Look::Note => return frame.children(lead.children(p().class("note").children(row.label.clone()))).into(),
        _ => {}
    }
    let name = row.name_row().map(|name| Control::new(ui, subject, name));
    let title = name.as_ref().map_or_else(|| *create_signal(row.label.clone()), Control::text);
    let label = match name {
        Some(name) => name.text_field(input().attr("aria-label", "Name").attr("title", title)),
        None => {
            let help = if row.help.is_empty() { row.label.clone() } else { row.help.into() };
            tags::label().attr("for", control.id()).attr("title", help).children(row.label.clone()).into()
        }
    };
    let kind = control.tools(|tool| matches!(tool, Tool::Kind(_)));
    let flags = control.tools(|tool| matches!(tool, Tool::Flag(_)));
    let flags = (!flags.is_empty()).then(|| View::from(div().class("flags").children(flags)));
    let tools = control.tools(|tool| !matches!(tool, Tool::Kind(_) | Tool::Flag(_)));
    let problem = show(part(control.state, |state| state.problem.clone()), |problem| {
        problem.map(|words| View::from(p().class("problem").attr("role", "alert").children(words)))
    });
    frame
        .attr("role", "group")
        .attr("aria-label", title)
        .bool_attr("data-named", row.has_name)
        .bool_attr("data-deviates", part(control.state, |state| state.deviates))
        .children((
            lead.children((kind, label)),
            div().class("control").children((control.widget(), tools, control.actions())),
            flags,
            problem,
        ))
        .into()
}

impl Control {
    fn new(ui: Ui, subject: Subject, row: Row) -> Self {
        let row = Rc::new(row);
        let watched = row.clone();
        Self { ui, subject, state: ui.select(move |editor| editor.row_state(subject, &watched)), row }
    }

    pub(super) fn id(&self) -> String {
        field_id(self.subject, &self.row.field)
    }

    pub(super) fn text(&self) -> ReadSignal<String> {
        part(self.state, |state| state.text.clone())
    }

    pub(super) fn text_or_mixed(&self) -> ReadSignal<String> {
        part(self.state, |state| if state.value.is_some() { state.text.clone() } else { "Mixed".into() })
    }

    fn widget(&self) -> View {
        match (self.row.look, self.row.kind) {
            (Look::Bare, _) => View::new(),
            (Look::Collection, _) => self.fold(),
            (Look::Keys, _) => self.keys(),
            (Look::Pick, _) => self.switch("Set"),
            (Look::Menu, _) => self.dropdown(),
            (_, kind) if self.row.is_read_only || matches!(kind, Kind::Points | Kind::Curve) => {
                let (output, help) = (tags::output().id(self.id()).class("name muted"), self.row.help);
                let title = part(self.state, move |state| format!("{}\n{help}", state.text).trim().to_owned());
                output.attr("title", title).children(self.text()).into()
            }
            (_, Kind::Boolean { .. }) => self.switch(""),
            (_, Kind::Color { .. }) => (self.swatch(), self.text_field(input().class("code"))).into(),
            (_, Kind::Number { .. }) => self.number(),
            (_, Kind::Text { multiline: true, .. }) => self.text_field(tags::textarea().attr("rows", "3")),
            (_, Kind::Choice(_) | Kind::Reference(_) | Kind::Key { .. } | Kind::Action | Kind::Layer) => {
                self.dropdown()
            }
            (_, Kind::Layers) => {
                super::layers::layer_switches(self.ui, self.subject, self.row.field.clone(), self.state)
            }
            (_, Kind::LayerNames) => super::layers::layer_list(self.ui),
            _ => self.text_field(input()),
        }
    }

    fn actions(&self) -> View {
        let action = |is_offered: fn(&RowState) -> bool,
                      picture,
                      label: &'static str,
                      act: fn(&mut Editor, &Field, pinwheel_geometry::DVec2)| {
            let Self { ui, row, state, .. } = self.clone();
            when(part(state, is_offered), move || {
                let row = row.clone();
                icon_button(picture, label)
                    .on(on::click, move |event: MouseEvent| {
                        ui.update(|editor| act(editor, &row.field, dom::below(&event)))
                    })
                    .into()
            })
        };
        let fit = action(
            |state| state.offers_picture_size,
            icons::LuScaling,
            "Set to picture size",
            |editor, field, _| editor.set_to_picture_size(field),
        );
        let apply = action(|state| state.can_apply, icons::LuArrowUpToLine, "Apply", Editor::apply_field);
        (fit, apply, action(|state| state.deviates, icons::LuRotateCcw, "Reset", Editor::reset_field)).into()
    }

    fn switch(&self, caption: &'static str) -> View {
        let Self { ui, subject, row, state } = self.clone();
        let toggle = move |_| {
            ui.run(Command::SetField(
                subject,
                row.field.clone(),
                (!state.with(|state| state.value.as_ref().is_some_and(Value::is_on))).into(),
            ))
        };
        let checked =
            part(state, |state| state.value.as_ref().map_or("mixed".into(), |value| value.is_on().to_string()));
        let mark = show(part(state, |state| state.value.is_some()), |is_known| {
            icon(if is_known { icons::LuCheck } else { icons::LuMinus })
        });
        (
            button()
                .id(self.id())
                .class("checkbox")
                .attr("role", "checkbox")
                .attr("aria-checked", checked)
                .on(on::click, toggle)
                .children(mark),
            (!caption.is_empty())
                .then(|| View::from(tags::label().class("caption").attr("for", self.id()).children(caption))),
            text("fill", ()),
        )
            .into()
    }

    fn dropdown(&self) -> View {
        let (Self { ui, subject, row, .. }, label) = (self.clone(), self.text_or_mixed());
        button()
            .id(self.id())
            .class("dropdown")
            .attr("aria-haspopup", "listbox")
            .attr("title", label)
            .on(on::click, move |event: MouseEvent| {
                ui.update(|editor| editor.open_picker(subject, &row, dom::below(&event)))
            })
            .children((text("name", label), icon(icons::LuChevronDown)))
            .into()
    }

    fn swatch(&self) -> View {
        let Self { ui, subject, row, state } = self.clone();
        input()
            .attr("type", "color")
            .attr("aria-label", format!("Pick {}", row.label))
            .prop(
                "value",
                part(state, |state| {
                    wasm_bindgen::JsValue::from(if state.text.starts_with('#') { &state.text } else { "#808080" })
                }),
            )
            .on(on::input, move |event: web_sys::Event| {
                ui.update(|editor| editor.type_into(subject, &row, &dom::text_of(&dom::this(&event))));
            })
            .on(on::change, move |_| ui.update(Editor::commit))
            .into()
    }

    fn number(&self) -> View {
        let (Self { ui, subject, row, state }, pressed) = (self.clone(), self.row.clone());
        let field = input()
            .class("number")
            .attr("inputmode", "decimal")
            .on(on::pointerdown, move |event: PointerEvent| {
                if event.button() == 0 && dom::focused() != Some(dom::this(&event)) {
                    event.prevent_default();
                    dom::focused().map(|other| other.blur());
                    ui.update(|editor| editor.press_number(&pressed, &dom::pointer(&event)));
                }
            })
            .on(on::keydown, move |event: KeyboardEvent| {
                let Some(direction) = ["ArrowDown", "ArrowUp"].iter().position(|key| *key == event.key()) else {
                    return;
                };
                event.prevent_default();
                let stepped = ui.update(|editor| {
                    editor.commit();
                    editor.scrub(subject, &row, [-1.0, 1.0][direction] * if event.shift_key() { 10.0 } else { 1.0 });
                    editor.commit();
                    editor.row_state(subject, &row).text
                });
                dom::set_text(&dom::this(&event), &stepped);
            });
        self.text_field(
            field.attr("aria-valuetext", part(state, |state| state.text.clone())).attr("role", "spinbutton"),
        )
    }

    /// The model follows each keystroke. Enter or leaving the field ends the gesture, and Escape takes it back.
    fn text_field<E: GlobalProps + GlobalAttributes + HtmlGlobalAttributes + Into<View>>(&self, element: E) -> View {
        let Self { ui, subject, row, state } = self.clone();
        let (node, is_invalid, is_multiline) =
            (create_node_ref(), create_signal(false), matches!(row.kind, Kind::Text { multiline: true, .. }));
        let element = element.r#ref(node).id(self.id());
        // A field that leaves the page gets no blur event.
        let is_unfinished = Rc::new(Cell::new(false));
        let (on_input, on_blur) = (is_unfinished.clone(), is_unfinished.clone());
        on_cleanup(move || {
            if is_unfinished.get() {
                ui.update(Editor::finish_typing);
            }
        });
        create_effect(move || {
            ui.track_content();
            let (text, field) = (state.with(|state| state.text.clone()), node.get().unchecked_into::<HtmlElement>());
            if dom::focused().as_ref() != Some(&field) {
                dom::set_text(&field, &text);
                is_invalid.set(false);
            }
        });
        element
            .attr("spellcheck", "false")
            .attr("autocomplete", "off")
            .attr(
                "placeholder",
                part(state, |state| {
                    state.value.as_ref().map_or(Some("Mixed"), |it| (*it == Value::Null).then_some("Nothing"))
                }),
            )
            .attr("aria-invalid", move || is_invalid.to_string())
            .on(on::input, move |event: web_sys::Event| {
                on_input.set(true);
                is_invalid.set(!ui.update(|editor| editor.type_into(subject, &row, &dom::text_of(&dom::this(&event)))))
            })
            .on(on::blur, move |_| {
                on_blur.set(false);
                ui.update(Editor::finish_typing)
            })
            .on(on::keydown, move |event: KeyboardEvent| {
                match event.key().as_str() {
                    _ if dom::is_composing(&event) => return,
                    "Escape" => {
                        event.prevent_default();
                        ui.update(Editor::cancel_typing);
                    }
                    "Enter" if !is_multiline || event.ctrl_key() || event.meta_key() => {}
                    _ => return,
                }
                let _ = dom::this::<HtmlElement>(&event).blur();
            })
            .into()
    }
}
