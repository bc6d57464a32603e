//! Squares and actors as elements. A list has dozens of these small pictures, which the browser lays out and scrolls.

use crate::io::api::normalised_url;
use crate::views::prelude::*;
use pinwheel_editor::rules::{Picture, Sprite};
use pinwheel_geometry::DVec2;
use pinwheel_model::FileKind;
use pinwheel_model::rules::{Area, Square};

/// Sets the variables that the style sheet places things by, counted in squares from the top left.
pub fn placed(view: Area, area: Area) -> String {
    let size = area.size();
    format!("--x:{};--y:{};--w:{};--h:{}", area.min.x - view.min.x, view.max.y - area.max.y, size.x, size.y)
}

pub fn board_size(view: Area) -> String {
    format!("--columns:{};--rows:{}", view.size().x, view.size().y)
}

fn paint(sprite: &Sprite) -> String {
    let Some((file, part)) = &sprite.image else {
        return format!("background:#{:06x};border-radius:12%;box-shadow:inset 0 0 0 1px #0006", sprite.color);
    };
    let size = 100.0 / part.size();
    let place = part.min / (1.0 - part.size()).max(DVec2::splat(1e-9)) * 100.0;
    let url = normalised_url(FileKind::Textures, file);
    format!("background:url({url}) {}% {}% / {}% {}%", place.x, place.y, size.x, size.y)
}

pub fn thumbnail(sprite: &Sprite) -> View {
    let [columns, rows] = sprite.size.map(|side| side as f64 * 100.0 / sprite.size[0].max(sprite.size[1]) as f64);
    let image = span().attr("style", format!("width:{columns}%;height:{rows}%;{}", paint(sprite)));
    span().class("miniature").children(image).into()
}

fn figure(view: Area, sprite: &Sprite) -> View {
    let ([columns, rows], [left, top]) = (sprite.size.map(|side| side as i32), sprite.anchor.map(i32::from));
    let corner = sprite.at + Square::new(-left, top);
    let area = Area { min: corner - Square::new(0, rows - 1), max: corner + Square::new(columns - 1, 0) };
    let [x, y] =
        [(left, columns), (top, rows)].map(|(anchor, count)| (f64::from(anchor) + 0.5) * 100.0 / f64::from(count));
    let (degrees, side) =
        (sprite.orientation.quarter_turns() * 90, if sprite.orientation.is_mirrored() { -1 } else { 1 });
    let turn = format!("transform-origin:{x}% {y}%;transform:rotate({degrees}deg) scaleX({side})");
    div()
        .class("figure")
        .attr("title", sprite.name.to_string())
        .attr("data-square", format!("{},{}", sprite.at.x, sprite.at.y))
        .bool_attr("data-main", sprite.is_main)
        .attr("style", format!("{};{turn};{}", placed(view, area), paint(sprite)))
        .into()
}

pub fn mark(class: &'static str, view: Area, square: Square) -> View {
    div().class(class).attr("style", placed(view, Area { min: square, max: square })).into()
}

pub fn contents(picture: &Picture) -> View {
    let ignored = picture.ignored.iter().map(|square| mark("ignored", picture.view, *square));
    Vec::from_iter(ignored.chain(picture.sprites.iter().map(|sprite| figure(picture.view, sprite)))).into()
}
