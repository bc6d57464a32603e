//! One inspector row, with the control that its kind calls for.

use super::prelude::*;
use pinwheel_editor::inspector::{Field, Row, RowState, Subject};
use pinwheel_model::{Kind, Value};
use std::rc::Rc;
use wasm_bindgen::JsCast;

pub fn field_id(subject: Subject, field: &Field) -> String {
    let scope = if subject == Subject::Project { "setting" } else { "field" };
    match field {
        Field::Name => format!("{scope}-of-name"),
        Field::Axis(axis) => format!("{scope}-of-{}", ["x", "y", "z"][*axis]),
        Field::Property(key) => format!("{scope}-{key}"),
    }
}

#[derive(Clone)]
struct Control {
    ui: Ui,
    subject: Subject,
    row: Rc<Row>,
    state: ReadSignal<RowState>,
}

pub fn field_row(ui: Ui, subject: Subject, row: Row) -> View {
    let row = Rc::new(row);
    let watched = row.clone();
    let control =
        Control { ui, subject, state: ui.select(move |editor| editor.row_state(subject, &watched)), row: row.clone() };
    let widget = match row.kind {
        _ if row.is_read_only => tags::output()
            .id(control.id())
            .class("name muted")
            .attr("title", control.text())
            .children(control.text())
            .into(),
        Kind::Boolean { .. } => control.switch(),
        Kind::Color { .. } => (control.swatch(), control.text_field(input().class("code"))).into(),
        Kind::Number { .. } => control.number(),
        Kind::Text { multiline: true, .. } => control.text_field(tags::textarea().attr("rows", "3")),

        Kind::Choice(_) | Kind::Reference(_) | Kind::Key { .. } => control.dropdown(),
        _ => control.text_field(input()),
    };
    let label = tags::label().attr("for", control.id()).attr("title", row.help).children(row.label.clone());
    div()
        .class("field")
        .bool_attr("data-deviates", part(control.state, |state| state.deviates))
        .children((label, div().class("control").children((widget, control.actions()))))
        .into()
}

impl Control {
    fn id(&self) -> String {
        field_id(self.subject, &self.row.field)
    }

    fn text(&self) -> ReadSignal<String> {
        part(self.state, |state| state.text.clone())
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

    fn switch(&self) -> View {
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
            text("fill", ()),
        )
            .into()
    }

    fn dropdown(&self) -> View {
        let Self { ui, subject, row, state } = self.clone();
        let label = part(state, |state| if state.value.is_some() { state.text.clone() } else { "Mixed".into() });
        button()
            .id(self.id())
            .class("dropdown")
            .attr("aria-haspopup", "listbox")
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
                    wasm_bindgen::JsValue::from(if state.value.is_some() { &state.text } else { "#808080" })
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
            .attr("placeholder", part(state, |state| state.value.is_none().then_some("Mixed")))
            .attr("aria-invalid", move || is_invalid.to_string())
            .on(on::input, move |event: web_sys::Event| {
                is_invalid.set(!ui.update(|editor| editor.type_into(subject, &row, &dom::text_of(&dom::this(&event)))))
            })
            .on(on::blur, move |_| {
                ui.update(|editor| {
                    if !editor.is_dragging() {
                        editor.commit()
                    }
                })
            })
            .on(on::keydown, move |event: KeyboardEvent| {
                match event.key().as_str() {
                    _ if dom::is_composing(&event) => return,
                    "Escape" => {
                        event.prevent_default();
                        ui.update(Editor::cancel);
                    }
                    "Enter" if !is_multiline || event.ctrl_key() || event.meta_key() => {}
                    _ => return,
                }
                let _ = dom::this::<HtmlElement>(&event).blur();
            })
            .into()
    }
}
