//! Line drawings of what is invisible in a game, for the scene view and for the Game tab's physics view.

use crate::{Camera, DrawList, Item, Look};
use pinwheel_geometry::{DVec2, Figure, Pose, Rect, arc, degrees_of, direction, dvec2, edges, vec2};
use pinwheel_model::Value;
use pinwheel_model::types::collider;
use pinwheel_model::types::joint::{self, JointType};
use std::sync::Arc;

pub const SOLID_COLOR: u32 = 0x4ade80;
pub const TRIGGER_COLOR: u32 = 0xf59e42;
pub const FLAW_COLOR: u32 = 0xff4d4d;
pub const JOINT_COLOR: u32 = 0x5eead4;
pub const CONTACT_COLOR: u32 = 0xff5ad1;
pub const RAY_COLOR: u32 = 0xfde047;
/// The radius, on screen, of the arc that shows a hinge's limits.
pub const HINGE_ARC_PIXELS: f64 = 48.0;
const MAX_SEGMENTS: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// In the world.
    pub points: Vec<DVec2>,
    pub is_closed: bool,
    pub color: u32,
    /// Tells the thing that it shows from others, so that it can glide from tick to tick.
    pub subject: u32,
}

pub struct Sketch {
    /// World units to a pixel, for marks that keep their size on screen.
    pixel: f64,
    visible: Rect,
    subject: u32,
    pub lines: Vec<Line>,
}

impl Sketch {
    pub fn new(visible: Rect, zoom: f64) -> Self {
        Self { pixel: 1.0 / zoom, visible, subject: 0, lines: Vec::new() }
    }

    /// Names what the next lines show.
    pub fn of(&mut self, subject: u32) -> &mut Self {
        self.subject = subject;
        self
    }

    fn add(&mut self, color: u32, is_closed: bool, points: impl IntoIterator<Item = DVec2>) {
        let points: Vec<_> = points.into_iter().collect();
        let bounds = Rect::around(points.iter().copied());
        if bounds.is_some_and(|bounds| bounds.size().is_finite() && bounds.overlaps(&self.visible)) {
            self.lines.push(Line { points, is_closed, color, subject: self.subject });
        }
    }

    pub fn line(&mut self, color: u32, points: impl IntoIterator<Item = DVec2>) {
        self.add(color, false, points);
    }

    pub fn figure(&mut self, color: u32, figure: &Figure, pose: &Pose) {
        self.add(color, true, figure.outline().into_iter().map(|point| pose.point(point)));
    }

    fn ring(&mut self, centre: DVec2, pixels: f64) {
        self.figure(JOINT_COLOR, &Figure::Circle(pixels * self.pixel), &Pose::at(centre));
    }

    fn arrow(&mut self, color: u32, from: DVec2, heading: DVec2, pixels: f64) {
        let (tip, barb) = (from + heading * pixels * self.pixel, heading * 4.0 * self.pixel);
        self.line(color, [from, tip, tip - barb + barb.perp(), tip, tip - barb - barb.perp()]);
    }

    /// A point, with the normal there.
    pub fn contact(&mut self, color: u32, point: DVec2, normal: DVec2) {
        self.figure(color, &Figure::Box(DVec2::splat(4.0 * self.pixel)), &Pose::at(point));
        self.arrow(color, point, normal, 14.0);
    }

    /// The outline comes first. A one-way collider has arrows on its blocking side.
    pub fn collider(&mut self, values: &[Value], pose: &Pose) {
        let figure = collider::figure(values);
        let reach = Rect::around(figure.bounds().corners().map(|corner| pose.point(corner)));
        if !reach.is_some_and(|reach| reach.overlaps(&self.visible)) {
            return;
        }
        let color = match figure.flaw() {
            Some(_) => FLAW_COLOR,
            None if values[collider::IS_TRIGGER].is_on() => TRIGGER_COLOR,
            None => SOLID_COLOR,
        };
        self.figure(color, &figure, pose);
        if let Some(side) = collider::blocking_side(values) {
            let (centre, half) = (figure.bounds().centre(), figure.bounds().size() / 2.0);
            for share in [-0.6, 0.6] {
                let foot = pose.point(centre + (side + side.perp() * share) * half);
                self.arrow(color, foot, pose.vector(side).normalize_or_zero(), 12.0);
            }
        }
    }

    /// `far` is where the other body holds it, and how that hold is turned. At rest only a rope's or a spring's differs.
    pub fn joint(&mut self, values: &[Value], pose: &Pose, far: &Pose) {
        let (joint_type, at, pixel) = (JointType::of(values), pose.position, self.pixel);
        let limits = joint::limits(values);
        match joint_type {
            JointType::Fixed => self.figure(JOINT_COLOR, &Figure::Box(DVec2::splat(10.0 * pixel / pose.scale)), pose),
            _ => self.ring(at, 5.0),
        }
        if joint_type == JointType::Wheel {
            self.ring(at, 9.0);
        }
        if joint_type.has_two_ends() {
            let span = far.position - at;
            let coils = if joint_type == JointType::Spring { 14 } else { 0 };
            let coil = |index: i32| {
                let aside = span.perp().normalize_or_zero() * f64::from(index % 2 * 12 - 6) * pixel;
                at + span * (0.15 + 0.7 * (f64::from(index) + 0.5) / f64::from(coils)) + aside
            };
            let ends = [[at, at + span * 0.15], [at + span * 0.85, far.position]];
            self.line(JOINT_COLOR, ends[0].into_iter().chain((0..coils).map(coil)).chain(ends[1]));
            self.ring(far.position, 3.0);
        } else if let Some(axis) = joint_type.axis() {
            let (reach, across) = (40.0 * pixel / far.scale, far.vector(axis.perp()) / far.scale * 6.0 * pixel);
            let ends = limits.unwrap_or(dvec2(-reach, reach)).to_array().map(|limit| far.point(axis * limit));
            self.line(JOINT_COLOR, ends);
            for (end, outwards) in ends.into_iter().zip([-1.0, 1.0]) {
                match limits {
                    Some(_) => self.line(JOINT_COLOR, [end - across, end + across]),
                    None => self.arrow(JOINT_COLOR, end, far.vector(axis * outwards) / far.scale, 4.0),
                }
            }
        } else if let Some(limits) = limits {
            let radius = HINGE_ARC_PIXELS * pixel / far.scale;
            let rim = arc(DVec2::ZERO, radius, limits.x, limits.y);
            self.add(JOINT_COLOR, true, rim.chain([DVec2::ZERO]).map(|point| far.point(point)));
            self.line(JOINT_COLOR, [at, pose.point(direction(0.0) * radius * 0.8)]);
        }
    }
}

impl Camera {
    /// Lets `draw` sketch what this camera sees, and answers the lines as items that have no ids yet.
    pub fn sketch(self, draw: impl FnOnce(&mut Sketch)) -> Vec<Item> {
        let visible = Rect::centred(self.centre.as_dvec2(), (self.size / self.zoom).as_dvec2());
        let mut sketch = Sketch::new(visible, self.zoom.into());
        draw(&mut sketch);
        let look = Arc::new(Look { anchor: vec2(0.0, 0.5), ..Look::default() });
        let segments = sketch.lines.iter().flat_map(|line| {
            let count = line.points.len() - usize::from(!line.is_closed);
            (0u32..).zip(edges(&line.points).take(count)).map(move |(index, ends)| (line, index, ends))
        });
        let items = segments.take(MAX_SEGMENTS).map(|(line, index, (from, to))| {
            let stroke = Rect::new(from, dvec2(from.distance(to), 1.25 * sketch.pixel));
            let continuity = (line.subject.wrapping_mul(0x9e37_79b9) ^ line.color).wrapping_add(index);
            Item {
                continuity,
                degrees: degrees_of(to - from) as f32,
                ..Item::covering(stroke, line.color, 1.0, look.clone())
            }
        });
        items.collect()
    }
}

impl DrawList {
    /// Gives the items the next ids.
    pub fn put_in_front(&mut self, items: Vec<Item>) {
        let first_id = self.items.iter().map(|item| item.id + 1).max().unwrap_or(0);
        self.items.extend((first_id..).zip(items).map(|(id, item)| Item { id, ..item }));
    }
}
