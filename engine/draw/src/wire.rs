//! The draw list's parts as protobuf messages.

use crate::{Blend, Body, Camera, Item, Look, Picture};
use pinwheel_geometry::vec2;
use pinwheel_proto::{DrawCamera, DrawItem, DrawLook, DrawPicture, DrawText, draw_look};
use pinwheel_text::{Align, TextBlock};
use std::sync::Arc;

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
    pub(crate) fn to_wire(&self, after: Option<u32>, look: Option<u32>) -> DrawItem {
        let Item { id, continuity, position, degrees: rotation, scale, flipped, size, color, opacity, .. } = *self;
        let clip = self.clip.iter().flat_map(|clip| clip.iter()).flat_map(|corner| corner.to_array()).collect();
        let ([x, y], [width, height]) = (position.to_array(), size.to_array());
        DrawItem { id, after, continuity, x, y, rotation, scale, flipped, width, height, color, opacity, clip, look }
    }

    pub(crate) fn from_wire(item: &DrawItem, look: Arc<Look>) -> Self {
        let DrawItem { id, continuity, x, y, rotation: degrees, scale, flipped, width, height, color, opacity, .. } =
            *item;
        let clip = (!item.clip.is_empty()).then(|| item.clip.as_chunks().0.iter().map(|&[x, y]| vec2(x, y)).collect());
        Item {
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
        }
    }
}

impl Look {
    pub(crate) fn to_wire(&self) -> DrawLook {
        let body = match &self.body {
            Body::Box => None,
            Body::Picture(picture) => Some(draw_look::Body::Picture(DrawPicture {
                file: picture.file.to_string(),
                frame: picture.frame.map(Vec::from).unwrap_or_default(),
                borders: picture.borders.map(Vec::from).unwrap_or_default(),
                repeat: picture.repeat,
            })),
            Body::Text(block) => Some(draw_look::Body::Text(DrawText {
                text: block.text.to_string(),
                font: block.font.as_deref().map(String::from),
                size: block.size(),
                align: block.align.name().into(),
            })),
        };
        let (shader, blend) = (self.shader.as_deref().map(String::from), self.blend.name().into());
        DrawLook { body, anchor_x: self.anchor.x, anchor_y: self.anchor.y, shader, blend, nearest: self.nearest }
    }

    pub(crate) fn from_wire(look: DrawLook) -> Self {
        let body = match look.body {
            None => Body::Box,
            Some(draw_look::Body::Picture(DrawPicture { file, frame, borders, repeat })) => Body::Picture(Picture {
                file: file.into(),
                frame: frame.try_into().ok(),
                borders: borders.try_into().ok(),
                repeat,
            }),
            Some(draw_look::Body::Text(DrawText { text, font, size, align })) => {
                Body::Text(TextBlock::new(&text, font.as_deref(), size, Align::parse(&align)))
            }
        };
        let (anchor, blend) = (vec2(look.anchor_x, look.anchor_y), Blend::parse(&look.blend));
        Look { body, anchor, shader: look.shader.map(Into::into), blend, nearest: look.nearest }
    }
}
