//! Keeps a thousand elements in step with a picture by touching only those that differ. A signal for each would have
//! to be asked on every move of the pointer.

use crate::views::prelude::*;
use pinwheel_editor::graph::{GraphPicture, Look};
use web_sys::Element;

pub fn follow<T: 'static, Marks: PartialEq + 'static>(
    parent: NodeRef,
    picture: ReadSignal<GraphPicture>,
    looks: fn(&GraphPicture) -> &[Look<T, Marks>],
    create: fn() -> Element,
    draw: impl Fn(&Element, Option<&Look<T, Marks>>, &Look<T, Marks>) + 'static,
) {
    let mut shown = Vec::<(Look<T, Marks>, Element)>::new();
    create_effect(move || {
        picture.with(|picture| {
            let (looks, parent) = (looks(picture), parent.get());
            if !shown.iter().map(|(look, _)| look.slot).eq(looks.iter().map(|look| look.slot)) {
                let mut old = std::mem::take(&mut shown).into_iter().peekable();
                for look in looks {
                    while let Some((_, element)) = old.next_if(|(gone, _)| gone.slot < look.slot) {
                        element.remove();
                    }
                    shown.push(old.next_if(|(kept, _)| kept.slot == look.slot).unwrap_or_else(|| {
                        let element = create();
                        draw(&element, None, look);
                        let _ = parent.insert_before(&element, old.peek().map(|(_, next)| &**next));
                        (look.clone(), element)
                    }));
                }
                old.for_each(|(_, element)| element.remove());
            }
            for ((old, element), new) in shown.iter_mut().zip(looks) {
                if old != new {
                    draw(element, Some(old), new);
                    *old = new.clone();
                }
            }
        })
    });
}

pub fn set(element: &Element, attribute: &str, value: Option<&str>) {
    let _ = match value {
        Some(value) => element.set_attribute(attribute, value),
        None => element.remove_attribute(attribute),
    };
}

pub fn flag(element: &Element, attribute: &str, is_on: bool) {
    set(element, attribute, is_on.then_some(""));
}

/// The view must hold no signals.
pub fn fill(element: &Element, view: impl Into<View>) {
    element.set_text_content(None);
    sycamore::web::render_in_scope(|| view.into(), element);
}
