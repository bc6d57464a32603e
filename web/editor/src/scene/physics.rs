//! Colliders and joints in the scene view: their drawings, and the grips that shape them.

use super::Stage;
use crate::gizmo::{Gizmo, REACH_PIXELS};
use crate::input::Gesture;
use crate::menus::item;
use crate::overlay::{Overlay, Pen, Stroke};
use crate::popup::MenuItem;
use crate::{Button, Command, Editor, Pointer, icons};
use pinwheel_draw::sketch::{FLAW_COLOR, HINGE_ARC_PIXELS, Sketch};
use pinwheel_geometry::{DVec2, Figure, Pose, Rect, degrees_of, direction, edges};
use pinwheel_model::types::collider;
use pinwheel_model::types::joint::{self, JointType};
use pinwheel_model::{Edit, ResolvedObject};

const LIMIT_KEYS: [&str; 2] = ["lower", "upper"];
/// A shorter side has no room for a grip between those of its ends.
const SHORTEST_SPLIT_PIXELS: f64 = 28.0;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Radius,
    Corner(usize),
    /// Adds a corner at this index.
    NewCorner(usize),
    FarEnd,
    Limit(usize),
}

impl Stage {
    fn connected_pose(&self, object: &ResolvedObject) -> Option<&Pose> {
        Some(&self.get(&object.values[joint::CONNECTED].object_id()?.into())?.world)
    }

    fn far_end(&self, object: &ResolvedObject) -> DVec2 {
        joint::far_end(&object.values, &object.world, self.connected_pose(object))
    }

    /// Draws a collider or a joint, and nothing of any other object.
    pub(crate) fn sketch(&self, object: &ResolvedObject, sketch: &mut Sketch) {
        if object.asset_type.is(&collider::TYPE) {
            sketch.collider(&object.values, &object.world);
        } else if object.asset_type.is(&joint::TYPE) {
            let mut far = object.world;
            far.position = self.far_end(object);
            sketch.joint(&object.values, &object.world, &far);
        }
    }
}

pub(super) fn is_sketched(object: &ResolvedObject) -> bool {
    object.asset_type.is(&collider::TYPE) || object.asset_type.is(&joint::TYPE)
}

fn corners(object: &ResolvedObject) -> Vec<DVec2> {
    collider::figure(&object.values).outline()
}

fn set_corners(object: &ResolvedObject, corners: &[DVec2]) -> Edit {
    Edit::set(&object.id, "points", collider::points_value(corners))
}

impl Editor {
    /// For a selected collider or joint that has grips in place of the handles of a box: what its knob stands on.
    pub(super) fn knob_only(&self, object: &ResolvedObject) -> Option<Option<Gizmo>> {
        let rect = if object.asset_type.is(&joint::TYPE) {
            let room = DVec2::splat(24.0 / (self.viewport().zoom * object.world.scale));
            JointType::of(&object.values).axis().map(|_| Rect::centred(DVec2::ZERO, room))
        } else {
            match object.asset_type.is(&collider::TYPE).then(|| collider::figure(&object.values))? {
                Figure::Box(_) | Figure::Capsule(_) => return None,
                Figure::Circle(_) => None,
                polygon => Some(polygon.bounds()),
            }
        };
        Some(rect.map(|rect| Gizmo { rect, pose: object.world }))
    }

    /// Each with its place in the world.
    fn grips(&self, object: &ResolvedObject) -> Vec<(Grip, DVec2)> {
        let (pose, pixel) = (&object.world, 1.0 / (self.viewport().zoom * object.world.scale));
        let local = if object.asset_type.is(&joint::TYPE) {
            let joint_type = JointType::of(&object.values);
            if joint_type.has_two_ends() {
                return vec![(Grip::FarEnd, self.stage().far_end(object))];
            }
            let place =
                |limit| joint_type.axis().map_or(direction(limit) * HINGE_ARC_PIXELS * pixel, |axis| axis * limit);
            let limits = joint::limits(&object.values).into_iter().flat_map(|limits| limits.to_array());
            limits.enumerate().map(|(which, limit)| (Grip::Limit(which), place(limit))).collect()
        } else {
            match object.asset_type.is(&collider::TYPE).then(|| collider::figure(&object.values)) {
                Some(Figure::Circle(radius)) => {
                    [0.0, 90.0, 180.0, 270.0].map(|degrees| (Grip::Radius, direction(degrees) * radius)).into()
                }
                Some(Figure::Polygon(points)) => {
                    let has_room = |(a, b): &(DVec2, DVec2)| {
                        points.len() < collider::MAX_POINTS && a.distance(*b) >= SHORTEST_SPLIT_PIXELS * pixel
                    };
                    let sides = edges(&points).enumerate().filter(|(_, side)| has_room(side));
                    let middles = sides.map(|(index, (a, b))| (Grip::NewCorner(index + 1), a.midpoint(b)));
                    points
                        .iter()
                        .enumerate()
                        .map(|(index, &point)| (Grip::Corner(index), point))
                        .chain(middles)
                        .collect()
                }
                _ => Vec::new(),
            }
        };
        local.into_iter().map(|(grip, point)| (grip, pose.point(point))).collect()
    }

    pub(super) fn sketch_physics(&self, overlay: &mut Overlay) {
        let (stage, viewport) = (self.stage(), self.viewport());
        let mut sketch = Sketch::new(viewport.visible(), viewport.zoom);
        for object in stage.scene.objects.iter().filter(|object| is_sketched(object)) {
            let is_selected = self.selection.contains(&object.id);
            if !object.active && !is_selected {
                continue;
            }
            stage.sketch(object, &mut sketch);
            overlay.strokes.extend(sketch.lines.drain(..).map(|line| {
                let pen = match line.color {
                    FLAW_COLOR => Pen::Refused,
                    _ if is_selected => Pen::Selected,
                    color => Pen::Outline { color, dashed: false },
                };
                let points = line.points.into_iter().map(|point| viewport.to_screen(point)).collect();
                Stroke { points, is_closed: line.is_closed, pen }
            }));
            let partner = object.asset_type.is(&joint::TYPE).then(|| stage.connected_pose(object)).flatten();
            if let Some(partner) = partner {
                overlay.line([stage.far_end(object), partner.position].map(|end| viewport.to_screen(end)), Pen::Link);
            }
        }
        for (grip, at) in self.sole_object().iter().flat_map(|object| self.grips(object)) {
            overlay.grips.push((viewport.to_screen(at), matches!(grip, Grip::NewCorner(_))));
        }
    }

    /// Answers whether the pointer was on a grip.
    pub(super) fn press_grip(&mut self, pointer: &Pointer) -> bool {
        let Some(object) = self.sole_object() else { return false };
        let reach = |at: &DVec2| self.viewport().to_screen(*at).distance(pointer.stage);
        let nearest = self.grips(&object).into_iter().min_by(|a, b| reach(&a.1).total_cmp(&reach(&b.1)));
        let Some((grip, at)) = nearest.filter(|(_, at)| reach(at) <= REACH_PIXELS + 1.0) else { return false };
        match (pointer.button, grip) {
            (Button::Secondary, Grip::Corner(index)) => {
                let mut rest = corners(&object);
                rest.remove(index);
                let remove = MenuItem {
                    refusal: (rest.len() < 3).then(|| "A polygon needs three points.".into()),
                    ..item("Remove point", icons::LuTrash2, Command::perform(set_corners(&object, &rest)))
                };
                self.open_popup("Point", pointer.window, false, vec![remove]);
            }
            (Button::Secondary, _) => return false,
            _ => self.begin(pointer, Pull { grip, at, object }),
        }
        true
    }
}

struct Pull {
    grip: Grip,
    /// Where the grip was, in the world.
    at: DVec2,
    object: ResolvedObject,
}

impl Pull {
    fn edit(&self, editor: &Editor, to: DVec2, coarse: bool) -> Edit {
        let (object, id) = (&self.object, &self.object.id);
        let within = |pose: &Pose| match editor.snaps() {
            true => (pose.local_point(editor.snapped(to)) * 1000.0).round() / 1000.0,
            false => pose.local_point(to).round(),
        };
        let point = within(&object.world);
        match self.grip {
            Grip::Radius => Edit::set(id, "radius", point.length().round().max(1.0)),
            Grip::Corner(index) | Grip::NewCorner(index) => {
                let mut corners = corners(object);
                let replaced = usize::from(self.grip == Grip::Corner(index));
                corners.splice(index..index + replaced, [point]);
                set_corners(object, &corners)
            }
            Grip::FarEnd => {
                let end = within(editor.stage().connected_pose(object).unwrap_or(&object.world));
                Edit::batch([Edit::set(id, "endX", end.x), Edit::set(id, "endY", end.y)])
            }
            Grip::Limit(which) => {
                let step = if coarse { super::tools::ROTATION_STEP_DEGREES } else { 1.0 };
                let degrees = (degrees_of(object.world.local_point(to)) / step).round() * step;
                let limit = JointType::of(&object.values).axis().map_or(degrees, |axis| point.dot(axis));
                let other = joint::limits(&object.values).unwrap_or_default()[1 - which];
                Edit::set(id, LIMIT_KEYS[which], if which == 0 { limit.min(other) } else { limit.max(other) })
            }
        }
    }
}

impl Gesture for Pull {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.preview(Ok(self.edit(editor, editor.viewport().to_content(pointer.stage), pointer.shift)));
    }

    fn click(&mut self, editor: &mut Editor) {
        if matches!(self.grip, Grip::NewCorner(_)) {
            editor.perform(self.edit(editor, self.at, false));
        }
    }
}
