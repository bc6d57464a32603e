//! The pane beside a shader or a particle graph, and the generated code that can lie over the graph.

use super::prelude::*;
use crate::io::api;
use pinwheel_draw::DrawList;
use pinwheel_editor::graph_preview::{GraphPreview, Language, PreviewFrame, Slider};
use pinwheel_editor::{console, words};
use pinwheel_model::{Kind, Value};
use std::{cell::Cell, rc::Rc, sync::Arc};
use wasm_bindgen::JsValue;
use web_sys::{Event, WheelEvent};

pub const CANVAS: &str = ".graph-preview canvas";

pub fn pane(ui: Ui) -> View {
    let preview = ui.select(Editor::graph_preview);
    when(part(preview, Option::is_some), move || {
        // A new canvas is blank, whatever the last one showed.
        ui.painter.with_renderer(|_| ());
        let preview = part(preview, |preview| preview.clone().unwrap_or_default());
        let canvas = tags::canvas().attr("aria-label", "Preview").on(on::wheel, move |event: WheelEvent| {
            event.prevent_default();
            ui.update_live(|editor| editor.zoom_preview(dom::wheel_pixels(&event).y));
        });
        let problem = show(part(preview, |preview| preview.problem.clone()), |problem| {
            problem.map(|words| View::from(p().class("problem").children(words)))
        });
        let names = part(preview, |it| it.sliders.iter().map(|it| (it.name.clone(), it.kind.name())).collect());
        let caption = part(preview, |preview| preview.caption.clone());
        let languages = [(Language::Wgsl, "WGSL"), (Language::Glsl, "GLSL")].map(|(language, label)| {
            let toggle = button().class("quiet").attr("title", format!("Show the generated {label}"));
            toggle
                .attr("aria-pressed", part(preview, move |preview| (preview.code == Some(language)).to_string()))
                .on(on::click, move |_| ui.update(|editor| editor.toggle_code(language)))
                .children(label)
                .into()
        });
        let body = div().class("scroll").children((
            div().class("picture").children(canvas),
            p().class("caption").attr("title", caption).children(caption),
            when(part(preview, |preview| preview.has_clock), move || clock(ui, preview)),
            div().class("sliders").children(each(names, move |(name, _)| slider(ui, preview, name))),
            problem,
        ));
        let code = show(part(preview, |preview| preview.code), move |code| code.map(|language| listing(ui, language)));
        let pane = section().class("graph-preview").attr("aria-label", "Preview");
        (code, pane.children((panel_header("Preview", Vec::<View>::from(languages)), body))).into()
    })
}

fn clock(ui: Ui, preview: ReadSignal<GraphPreview>) -> View {
    let is_held = part(preview, |preview| preview.is_held);
    let hold =
        button().class("quiet hold").on(on::click, move |_| ui.update(Editor::toggle_preview_hold)).children((
            show(is_held, |is_held| icon(if is_held { icons::LuPlay } else { icons::LuPause })),
            move || if is_held.get() { "Run" } else { "Hold" },
        ));
    let restart = button().class("quiet").on(on::click, move |_| ui.update(Editor::restart_preview));
    let scrubber = show(part(preview, |preview| preview.span), move |span| {
        let scrub = move |event: Event| {
            let seconds = dom::text_of(&dom::this(&event)).parse().unwrap_or_default();
            ui.update(|editor| editor.hold_preview_at(seconds));
        };
        let range = input().attr("type", "range").attr("aria-label", "Time").attr("step", "0.01");
        Some(View::from(range.attr("max", span?.to_string()).on(on::input, scrub)))
    });
    let restart = restart.children((icon(icons::LuRotateCcw), "Restart"));
    div().class("clock").children((hold, restart, tags::output(), scrubber)).into()
}

/// What to draw now. The clock is set here too, as every frame is too often for the views to be asked.
pub fn picture(ui: Ui, now_ms: f64, ratio: f64) -> Option<(Arc<DrawList>, pinwheel_render::View)> {
    let pixels = (dom::bounds(&*dom::find(".graph-preview .picture")?).size().x * ratio / 2.0).floor() * 2.0;
    let PreviewFrame { list, zoom, seconds, more_follows } =
        ui.change_unseen(|editor| editor.preview_frame(now_ms, pixels / ratio))?;
    if more_follows {
        crate::paint::request(ui);
    }
    dom::find(".graph-preview .clock output")
        .inspect(|output| output.set_text_content(Some(&format!("{seconds:.2} s"))));
    dom::find(".graph-preview .clock input").inspect(|range| dom::set_text(range, &seconds.to_string()));
    Some((
        list.into(),
        pinwheel_render::View { centre: Default::default(), pixels_per_unit: zoom * ratio, size: [pixels as u32; 2] },
    ))
}

fn slider(ui: Ui, preview: ReadSignal<GraphPreview>, name: Arc<str>) -> View {
    let (own, reset, id) = (name.clone(), name.clone(), format!("preview-{name}"));
    let state = part(preview, move |preview| preview.sliders.iter().find(|slider| slider.name == own).cloned());
    let of = move |read: fn(&Slider) -> String| part(state, move |it| it.as_ref().map(read).unwrap_or_default());
    let label = tags::label().class("name").attr("for", id.clone()).attr("title", "Changes only the preview");
    let label = label.children(name.to_string());
    let control = show(part(state, |state| state.as_ref().map(|slider| slider.kind)), move |kind| {
        let (name, control) = (name.clone(), input().id(id.clone()));
        let control = match kind? {
            Kind::Number { min, max, step, .. } => {
                let [min, max, step] = [min, max, step].map(|number| number.to_string());
                control.attr("type", "range").attr("min", min).attr("max", max).attr("step", step)
            }
            _ => control.attr("type", "color"),
        };
        let set = move |event: Event| {
            let text = dom::text_of(&dom::this(&event));
            let value = words::parse_number(&text).map_or(text.as_str().into(), Value::from);
            ui.update(|editor| editor.set_preview_value(&name, Some(value)));
        };
        let shown = part(of(|slider| slider.text.clone()), |text| JsValue::from(text));
        Some(View::from(control.prop("value", shown).on(on::input, set)))
    });
    let reset = icon_button(icons::LuRotateCcw, "Reset")
        .bool_attr("disabled", part(state, |state| !state.as_ref().is_some_and(|slider| slider.is_changed)))
        .on(on::click, move |_| ui.update(|editor| editor.set_preview_value(&reset, None)));
    div()
        .class("slider")
        .children((label, tags::output().children(of(|slider| slider.text.clone())), reset, control))
        .into()
}

fn listing(ui: Ui, language: Language) -> View {
    let fingerprint = ui.select(|editor| {
        editor.previewed_asset().map(|asset| pinwheel_shading::fingerprint(asset.asset_type, &asset.graph))
    });
    let (source, newest) = (create_signal("Compiling…".to_owned()), Rc::new(Cell::new(0)));
    create_effect(move || {
        fingerprint.track();
        ui.down.track();
        let Some(asset) = ui.read(|editor| editor.previewed_asset().cloned()) else { return };
        let (newest, number) = (newest.clone(), newest.replace(newest.get() + 1) + 1);
        wasm_bindgen_futures::spawn_local(async move {
            let answer = api::compile_shader(asset.asset_type, &asset.graph, language == Language::Glsl).await;
            let text = answer.and_then(|compiled| match compiled.errors.into_iter().next() {
                Some(error) => Err(error),
                None => Ok(compiled.glsl.or(compiled.wgsl).unwrap_or_default()),
            });
            if source.is_alive() && newest.get() == number {
                source.set(
                    text.unwrap_or_else(|error| format!("There is no code to show. {}", console::sentence(&error))),
                );
            }
        });
    });
    let title = if language == Language::Glsl { "GLSL ES 3.00" } else { "WGSL" };
    let close = icon_button(icons::LuX, "Close the code")
        .on(on::click, move |_| ui.update(|editor| editor.toggle_code(language)));
    let code = tags::pre().attr("tabindex", "0").children(move || source.get_clone());
    section().class("listing").attr("aria-label", title).children((panel_header(title, close), code)).into()
}
