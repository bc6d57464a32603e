//! The draw list's parts as protobuf messages.

use crate::{Blend, Body, Camera, Emission, Item, Look, Mark, Origin, Picture, Source, SourceClock};
use pinwheel_geometry::vec2;
use pinwheel_proto::{
    DrawCamera, DrawEmission, DrawItem, DrawLook, DrawMark, DrawPicture, DrawSource, DrawText, draw_look,
};
use pinwheel_text::{Align, TextBlock};
use std::sync::Arc;

/// Ids index tables. A run's stay far below this.
const MAX_ITEM_ID: u32 = 1 << 23;

impl Camera {
    pub(crate) fn to_wire(self) -> DrawCamera {
        let Camera { centre, size, zoom, continuity } = self;
        DrawCamera { x: centre.x, y: centre.y, width: size.x, height: size.y, zoom, continuity }
    }

    pub(crate) fn from_wire(DrawCamera { x, y, width, height, zoom, continuity }: DrawCamera) -> Self {
        Camera { centre: vec2(x, y), size: vec2(width, height), zoom, continuity }
    }
}

impl Item {
    pub(crate) fn to_wire(&self, after: Option<u32>, look: Option<u32>, old: Option<&Item>) -> DrawItem {
        let Item { id, continuity, position, degrees: rotation, scale, flipped, size, color, opacity, .. } = *self;
        let clip = self.clip.iter().flat_map(|clip| clip.iter()).flat_map(|corner| corner.to_array()).collect();
        let ([x, y], [width, height]) = (position.to_array(), size.to_array());
        let known = old.and_then(|old| old.emission.as_deref());
        let emission = self.emission.as_deref().filter(|own| Some(*own) != known).map(|own| own.to_wire(known));
        DrawItem {
            id,
            after,
            continuity,
            x,
            y,
            rotation,
            scale,
            flipped,
            width,
            height,
            color,
            opacity,
            clip,
            look,
            emission,
        }
    }

    /// `None` if it does not follow from `old`.
    pub(crate) fn from_wire(item: &DrawItem, look: Arc<Look>, old: Option<&Item>) -> Option<Self> {
        if item.id > MAX_ITEM_ID {
            return None;
        }
        let known = old.and_then(|old| old.emission.clone()).filter(|_| matches!(look.body, Body::Particles(_)));
        let emission = match &item.emission {
            Some(emission) => Some(Emission::from_wire(emission, known.as_deref())?.into()),
            None => known,
        };
        let DrawItem { id, continuity, x, y, rotation: degrees, scale, flipped, width, height, color, opacity, .. } =
            *item;
        let clip = (!item.clip.is_empty()).then(|| item.clip.as_chunks().0.iter().map(|&[x, y]| vec2(x, y)).collect());
        Some(Item {
            id,
            continuity,
            position: vec2(x, y),
            degrees,
            scale,
            flipped,
            size: vec2(width, height),
            color,
            opacity,
            clip,
            look,
            emission,
        })
    }
}

impl Emission {
    /// A moving source adds a mark with each tick, so only those that are not `known` travel.
    fn to_wire(&self, known: Option<&Emission>) -> DrawEmission {
        let Emission { seed, started, clock: SourceClock { since, reading, scale }, rate, is_attached, .. } = *self;
        let known = known.map_or(&[][..], |known| &known.marks);
        let dropped = known.iter().take_while(|mark| Some(*mark) != self.marks.first()).count();
        let kept = known[dropped..].iter().zip(&self.marks).take_while(|(old, new)| old == new).count();
        let mark = |&Mark { time, emitted, origin: Origin { position, degrees, scale, flipped } }| DrawMark {
            time,
            emitted,
            x: position.x,
            y: position.y,
            rotation: degrees,
            scale,
            flipped,
        };
        let (marks, dropped, kept) = (self.marks[kept..].iter().map(mark).collect(), dropped as u32, kept as u32);
        DrawEmission { seed, started, since, reading, scale, rate, attached: is_attached, dropped, kept, marks }
    }

    fn from_wire(wire: &DrawEmission, known: Option<&Emission>) -> Option<Self> {
        let DrawEmission { seed, started, since, reading, scale, rate, attached: is_attached, dropped, kept, .. } =
            *wire;
        let kept = known.map_or(&[][..], |known| &known.marks).get(dropped as usize..)?.get(..kept as usize)?;
        let mark = |&DrawMark { time, emitted, x, y, rotation: degrees, scale, flipped }| Mark {
            time,
            emitted,
            origin: Origin { position: vec2(x, y), degrees, scale, flipped },
        };
        let marks = Vec::from_iter(kept.iter().copied().chain(wire.marks.iter().map(mark)));
        let clock = SourceClock { since, reading, scale };
        (!marks.is_empty()).then_some(Emission { seed, started, clock, rate, is_attached, marks })
    }
}

impl Picture {
    fn to_wire(&self) -> DrawPicture {
        let [frame, borders] = [self.frame, self.borders].map(|four| four.map(Vec::from).unwrap_or_default());
        DrawPicture { file: self.file.to_string(), frame, borders, repeat: self.repeat }
    }

    fn from_wire(DrawPicture { file, frame, borders, repeat }: DrawPicture) -> Self {
        Picture { file: file.into(), frame: frame.try_into().ok(), borders: borders.try_into().ok(), repeat }
    }
}

impl Look {
    pub(crate) fn to_wire(&self) -> DrawLook {
        let body = match &self.body {
            Body::Box => None,
            Body::Picture(picture) => Some(draw_look::Body::Picture(picture.to_wire())),
            Body::Particles(source) => Some(draw_look::Body::Source(DrawSource {
                graph: source.graph.to_string(),
                picture: source.picture.as_ref().map(Picture::to_wire),
                values: source.values.clone(),
                lifetime: source.lifetime,
                max_particles: source.max_particles,
            })),
            Body::Text(block) => Some(draw_look::Body::Text(DrawText {
                text: block.text.to_string(),
                font: block.font.as_deref().map(String::from),
                size: block.size(),
                align: block.align.name().into(),
            })),
        };
        let (shader, blend) = (self.shader.as_deref().map(String::from), self.blend.name().into());
        DrawLook {
            body,
            anchor_x: self.anchor.x,
            anchor_y: self.anchor.y,
            shader,
            blend,
            nearest: self.nearest,
            values: self.values.clone(),
            second: self.second.as_ref().map(Picture::to_wire),
            second_nearest: self.is_second_nearest,
        }
    }

    pub(crate) fn from_wire(look: DrawLook) -> Self {
        let body = match look.body {
            None => Body::Box,
            Some(draw_look::Body::Picture(picture)) => Body::Picture(Picture::from_wire(picture)),
            Some(draw_look::Body::Source(DrawSource { graph, picture, values, lifetime, max_particles })) => {
                Body::Particles(Source {
                    graph: graph.into(),
                    picture: picture.map(Picture::from_wire),
                    values,
                    lifetime,
                    max_particles,
                })
            }
            Some(draw_look::Body::Text(DrawText { text, font, size, align })) => {
                Body::Text(TextBlock::new(&text, font.as_deref(), size, Align::parse(&align)))
            }
        };
        let (anchor, blend) = (vec2(look.anchor_x, look.anchor_y), Blend::parse(&look.blend));
        Look {
            body,
            anchor,
            shader: look.shader.map(Into::into),
            blend,
            nearest: look.nearest,
            values: look.values,
            second: look.second.map(Picture::from_wire),
            is_second_nearest: look.second_nearest,
        }
    }
}
