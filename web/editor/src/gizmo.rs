//! The handles that resize a rectangle: an object's or a frame's.

use crate::Viewport;
use crate::overlay::Handle;
use pinwheel_geometry::{DVec2, Pose, Rect, degrees_of, dvec2};

pub(crate) const REACH_PIXELS: f64 = 6.0;
const KNOB_DISTANCE_PIXELS: f64 = 26.0;
/// A rectangle smaller than this on screen keeps its inside for dragging.
const CRAMPED_PIXELS: f64 = 24.0;

/// -1, 0 or 1 on each axis: which sides a handle moves.
pub(crate) type Sides = DVec2;

#[derive(Clone, Copy)]
pub(crate) struct Gizmo {
    pub rect: Rect,
    pub pose: Pose,
}

impl Gizmo {
    fn point(&self, sides: Sides, viewport: &Viewport) -> DVec2 {
        viewport.to_screen(self.pose.point(self.rect.centre() + sides * self.rect.size() / 2.0))
    }

    /// Corners first, each with its place on screen.
    fn handles(&self, viewport: &Viewport) -> [(Sides, DVec2); 8] {
        [(-1, -1), (1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| {
            let sides = dvec2(x.into(), y.into());
            (sides, self.point(sides, viewport))
        })
    }

    pub fn shown_handles(&self, viewport: &Viewport) -> Vec<Handle> {
        let shown = |(sides, at)| {
            let eighths = (degrees_of(self.pose.vector(sides)) / 45.0).round().rem_euclid(4.0);
            Handle { at, cursor: ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"][eighths as usize] }
        };
        self.handles(viewport).map(shown).into()
    }

    pub fn handle_at(&self, screen: DVec2, viewport: &Viewport) -> Option<Sides> {
        let is_cramped = self.rect.size().min_element() * self.pose.scale * viewport.zoom < CRAMPED_PIXELS;
        let inner = Rect::centred(self.rect.centre(), self.rect.size() * 0.7);
        if is_cramped && inner.contains(self.pose.local_point(viewport.to_content(screen))) {
            return None;
        }
        let nearest =
            self.handles(viewport).into_iter().min_by(|a, b| a.1.distance(screen).total_cmp(&b.1.distance(screen)));
        nearest.filter(|(_, at)| (*at - screen).abs().max_element() <= REACH_PIXELS).map(|(sides, _)| sides)
    }

    /// The middle of the top edge, and the knob above it.
    pub fn knob(&self, viewport: &Viewport) -> [DVec2; 2] {
        let edge = self.point(DVec2::NEG_Y, viewport);
        [edge, edge + self.pose.vector(DVec2::NEG_Y).normalize_or_zero() * KNOB_DISTANCE_PIXELS]
    }

    pub fn is_on_knob(&self, screen: DVec2, viewport: &Viewport) -> bool {
        self.knob(viewport)[1].distance(screen) <= REACH_PIXELS + 2.0
    }

    /// The rectangle with the given sides at a world point, in whole units. The opposite sides stay.
    pub fn resized(&self, sides: Sides, to: DVec2) -> Rect {
        let (to, mut rect) = (self.pose.local_point(to), self.rect);
        for axis in 0..2 {
            if sides[axis] > 0.0 {
                rect.max[axis] = rect.min[axis] + (to[axis] - rect.min[axis]).round().max(1.0);
            } else if sides[axis] < 0.0 {
                rect.min[axis] = rect.max[axis] - (rect.max[axis] - to[axis]).round().max(1.0);
            }
        }
        rect
    }
}
