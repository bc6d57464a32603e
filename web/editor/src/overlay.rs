//! What the stage shows over the picture, in screen pixels.

use crate::Editor;
use crate::icons::Icon;
use crate::tabs::StageKind;
use pinwheel_draw::DrawList;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::Id;
use pinwheel_text::{Align, TextBlock};

pub(crate) const SYMBOL_HEIGHT: f64 = 20.0;
const SYMBOL_FONT_SIZE: f32 = 11.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub strokes: Vec<Stroke>,
    pub symbols: Vec<Symbol>,
    pub handles: Vec<Handle>,
    /// The round handles of colliders and joints, each with whether it adds a point.
    pub grips: Vec<(DVec2, bool)>,
    pub knob: Option<DVec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub points: Vec<DVec2>,
    pub is_closed: bool,
    pub pen: Pen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pen {
    Squares,
    Guide,
    Link,
    Outline { color: u32, dashed: bool },
    Selected,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub at: DVec2,
    /// As CSS names it.
    pub cursor: &'static str,
}

/// The icon and name of an object that draws nothing in the game, or of a frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub id: Id,
    pub rect: Rect,
    pub icon: Icon,
    pub label: String,
    pub is_selected: bool,
}

impl Overlay {
    pub(crate) fn outline(&mut self, corners: [DVec2; 4], pen: Pen) {
        self.strokes.push(Stroke { points: corners.into(), is_closed: true, pen });
    }

    pub(crate) fn line(&mut self, ends: [DVec2; 2], pen: Pen) {
        self.strokes.push(Stroke { points: ends.into(), is_closed: false, pen });
    }
}

impl Editor {
    /// As much of a name as a symbol shows, and the symbol's size.
    pub(crate) fn symbol_label(&self, name: &str) -> (String, DVec2) {
        let label: String = name.chars().take(24).collect();
        // The browser sets the label in its own font; the default face is close enough to it for hit tests.
        let [width, _] = self.typesetter.measure(&TextBlock::new(&label, None, SYMBOL_FONT_SIZE, Align::Left));
        (label, dvec2(SYMBOL_HEIGHT + 8.0 + f64::from(width), SYMBOL_HEIGHT).round())
    }

    pub fn overlay(&self) -> Overlay {
        match self.stage_kind() {
            StageKind::Objects => self.scene_overlay(),
            StageKind::Texture => self.texture_overlay(),
            StageKind::Timeline => self.timeline_overlay(),
            StageKind::Rules | StageKind::Script | StageKind::Graph | StageKind::Game | StageKind::Curve => {
                Overlay::default()
            }
        }
    }

    /// What the renderer draws under the overlay, for a screen with this many device pixels to a CSS pixel.
    pub fn picture(&self, pixel_ratio: f64) -> DrawList {
        match self.stage_kind() {
            StageKind::Texture => self.texture_picture(),
            StageKind::Timeline => self.timeline_picture(pixel_ratio),
            _ => self.scene_picture(pixel_ratio),
        }
    }
}
