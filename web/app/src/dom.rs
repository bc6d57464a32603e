//! Small conveniences over web-sys.

use gloo_events::{EventListener, EventListenerOptions};
use pinwheel_editor::{Button, Over, Pointer};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use sycamore::web::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{
    Element, Event, EventTarget, HtmlElement, HtmlInputElement, HtmlTextAreaElement, KeyboardEvent, MouseEvent,
};

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn create<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("the tag name is valid").unchecked_into()
}

pub fn bounds(element: &Element) -> Rect {
    let rect = element.get_bounding_client_rect();
    Rect::new(dvec2(rect.x(), rect.y()), dvec2(rect.width(), rect.height()))
}

pub fn window_size() -> DVec2 {
    [window().inner_width(), window().inner_height()]
        .map(|side| side.ok().and_then(|side| side.as_f64()).unwrap_or_default())
        .into()
}

/// The element whose listener is running.
pub fn this<T: JsCast>(event: &Event) -> T {
    event.current_target().expect("the event is being dispatched").unchecked_into()
}

/// Where a menu opened by this control goes.
pub fn below(event: &Event) -> DVec2 {
    bounds(&this(event)).corners()[3] + dvec2(0.0, 4.0)
}

pub fn is_typing_in(target: Option<EventTarget>) -> bool {
    target.is_some_and(|target| {
        target.dyn_ref::<HtmlInputElement>().is_some_and(|input| input.type_() != "color")
            || target.has_type::<HtmlTextAreaElement>()
    })
}

/// An input method has this key: its Enter and Escape are not ours.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == 229
}

/// Of an input or a text area.
pub fn text_of(field: &HtmlElement) -> String {
    js_sys::Reflect::get(field, &"value".into()).ok().and_then(|value| value.as_string()).unwrap_or_default()
}

pub fn set_text(field: &HtmlElement, text: &str) {
    if text_of(field) != text {
        let _ = js_sys::Reflect::set(field, &"value".into(), &text.into());
    }
}

pub fn focus(element: &HtmlElement) {
    let _ = element.focus();
    element.dyn_ref::<HtmlInputElement>().inspect(|input| input.select());
}

pub fn focused() -> Option<HtmlElement> {
    document().active_element()?.dyn_into().ok()
}

pub fn is_mac() -> bool {
    window().navigator().platform().is_ok_and(|platform| platform.starts_with("Mac"))
}

pub fn shortcut(text: &str) -> String {
    if is_mac() { text.replace("Ctrl", "Cmd") } else { text.to_owned() }
}

pub fn query_parameter(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

pub fn now_ms() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

pub fn random_seed() -> u128 {
    let mut bytes = [0; 16];
    window()
        .crypto()
        .and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes))
        .expect("browsers have random numbers");
    u128::from_le_bytes(bytes)
}

/// Listens for as long as the page lives.
pub fn listen<E: JsCast>(target: &EventTarget, name: &'static str, mut handle: impl FnMut(&E) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, move |event| handle(event.unchecked_ref())).forget();
}

pub fn pointer(event: &MouseEvent) -> Pointer {
    let at = dvec2(event.client_x().into(), event.client_y().into());
    let zone = document()
        .element_from_point(at.x as f32, at.y as f32)
        .and_then(|element| element.closest("[data-zone]").ok()?);
    let over = zone.map_or(Over::Elsewhere, |zone| {
        match (zone.get_attribute("data-zone").as_deref(), zone.get_attribute("data-id")) {
            (Some("stage"), _) => Over::Stage,
            (Some("rules"), Some(id)) => Over::Rules(id.into(), (at - bounds(&zone).min) / bounds(&zone).size()),
            (_, Some(id)) => Over::Row(id.into(), (at.y - bounds(&zone).min.y) / bounds(&zone).size().y),
            _ => Over::Hierarchy,
        }
    });
    let button = match event.button() {
        1 => Button::Middle,
        2 => Button::Secondary,
        _ => Button::Primary,
    };
    let origin = find(".stage").map_or(DVec2::ZERO, |stage| bounds(&stage).min);
    Pointer {
        window: at,
        stage: at - origin,
        over,
        button,
        ctrl: event.ctrl_key() || event.meta_key(),
        shift: event.shift_key(),
    }
}

pub fn wheel_pixels(event: &web_sys::WheelEvent) -> DVec2 {
    dvec2(event.delta_x(), event.delta_y()) * [1.0, 40.0, 800.0][event.delta_mode().min(2) as usize]
}
