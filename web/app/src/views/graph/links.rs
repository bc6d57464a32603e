use super::layer::{fill, flag};
use crate::views::prelude::*;
use pinwheel_editor::graph::{Link, LinkMarks, Look};
use pinwheel_geometry::DVec2;
use std::rc::Rc;
use web_sys::Element;

pub fn create() -> Element {
    document().create_element_ns(Some("http://www.w3.org/2000/svg"), "g").expect("the tag name is valid")
}

pub fn draw(element: &Element, old: Option<&Look<Link, LinkMarks>>, new: &Look<Link, LinkMarks>) {
    if old.is_none_or(|old| !Rc::ptr_eq(&old.item, &new.item)) {
        fill(element, strokes(&new.item));
    }
    if old.and_then(|old| old.marks.as_ref()) != new.marks.as_ref() {
        let marks = new.marks.as_deref().copied().unwrap_or_default();
        flag(element, "data-lit", marks.is_lit);
        flag(element, "data-target", marks.is_target);
    }
}

fn pair(point: DVec2) -> String {
    format!("{} {}", point.x as f32, point.y as f32)
}

pub fn strokes(link: &Link) -> View {
    let [from, out, into, to] = link.curve.0.map(pair);
    let line = tags::path().attr("d", format!("M{from}C{out} {into} {to}"));
    if let Some(kind) = link.kind {
        return line
            .attr("class", if link.is_broken { "wire broken" } else { "wire" })
            .attr("data-kind", kind.name())
            .into();
    }
    let head = tags::polygon().attr("points", link.curve.head().map(pair).join(" "));
    let name = link.label.clone().map(|(name, at)| {
        View::from(tags::text().attr("x", at.x.to_string()).attr("y", at.y.to_string()).children(name))
    });
    (line.attr("class", "arrow"), head, name).into()
}
