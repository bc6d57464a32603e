//! The Curve tab. In its content space, the square from (0, 0) to (1, 1) is [`PLOT`] large, with values going up.

use crate::command::require;
use crate::input::Gesture;
use crate::menus::item;
use crate::{Button, Command, Editor, Pointer, icons, words};
use pinwheel_animation::{Ease, preset};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::types::animation::EASES;
use pinwheel_model::types::curve;
use pinwheel_model::{Asset, Curve, CurvePoint, Edit, Id, Result};

pub const PRESETS_WIDTH: f64 = 212.0;
pub const MOTION_HEIGHT: f64 = 64.0;
pub const PLOT: DVec2 = dvec2(400.0, -280.0);
const REACH_PIXELS: f64 = 9.0;
/// The least t between two points.
const GAP: f64 = 0.001;
const SNAP: f64 = 0.05;
/// With more points than this, only the selected one shows its handles.
const FEW_POINTS: usize = 5;
/// The preview moves for the first of these times, and then rests.
const PASS_MS: [f64; 2] = [1500.0, 500.0];

#[derive(Default)]
pub(crate) struct Curves {
    /// The curve, and one of its points.
    selected: Option<(Id, usize)>,
    is_paused: bool,
    /// How far into a pass the preview is, and the time at which it last moved.
    pass_ms: f64,
    last_ms: Option<f64>,
}

/// In stage pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot {
    /// From (0, 0) to (1, 1).
    pub square: Rect,
    pub segments: Vec<[DVec2; 4]>,
    /// Each with whether it is selected.
    pub points: Vec<(DVec2, bool)>,
    pub handles: Vec<PlotHandle>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlotHandle {
    pub from: DVec2,
    pub at: DVec2,
    /// The point has no handle on this side until this one is dragged.
    pub is_offer: bool,
    point: usize,
    side: usize,
}

/// Each built-in ease by its name, as a curve.
pub fn presets() -> impl Iterator<Item = (&'static str, Curve)> {
    EASES.iter().filter(|name| **name != curve::TYPE_ID).map(|name| (*name, preset(&Ease::built_in(name))))
}

fn rounded(pair: DVec2, snaps: bool) -> DVec2 {
    let pair = if snaps { (pair / SNAP).round() * SNAP } else { pair };
    (pair * 1e3).round() / 1e3
}

/// Handles along the line between the neighbours, a third of the way to each.
fn smooth_handles(points: &[CurvePoint], index: usize) -> [DVec2; 2] {
    let [before, own, after] =
        [index.saturating_sub(1), index, (index + 1).min(points.len() - 1)].map(|at| points[at].at);
    let is_end = before == own || after == own;
    let slope = if is_end { 0.0 } else { (after.y - before.y) / (after.x - before.x) };
    [before, after].map(|neighbour| rounded(dvec2(1.0, slope) * (neighbour.x - own.x) / 3.0, false))
}

impl Editor {
    fn curve_asset(&self) -> Option<&Asset> {
        self.staged_asset().filter(|asset| asset.is(&curve::TYPE))
    }

    pub fn staged_curve(&self) -> Curve {
        self.curve_asset().map(Curve::of).unwrap_or_default()
    }

    fn reshape_curve(&self, points: Vec<CurvePoint>) -> Edit {
        Edit::batch(self.curve_asset().map(|asset| Edit::set(&asset.id, "points", Curve::new(points).to_value())))
    }

    fn change_points(&mut self, change: impl FnOnce(&mut Vec<CurvePoint>)) {
        let mut points = self.staged_curve().points().to_vec();
        change(&mut points);
        self.perform(self.reshape_curve(points));
    }

    /// It counts only while its curve is selected, and so shown in the inspector.
    pub(crate) fn selected_point(&self) -> Option<usize> {
        let (id, index) = self.curves.selected.as_ref()?;
        let is_shown = self.curve_asset()?.id == *id && self.selection.contains(id);
        Some(*index).filter(|index| is_shown && *index < self.staged_curve().points().len())
    }

    fn select_point(&mut self, index: Option<usize>) {
        let id = self.curve_asset().map(|asset| asset.id.clone());
        self.curves.selected = id.clone().zip(index);
        self.select(id.filter(|_| index.is_some()));
        self.selection_version += 1;
    }

    /// The least and the greatest t that a point can have.
    pub(crate) fn point_room(&self, index: usize) -> [f64; 2] {
        let curve = self.staged_curve();
        let own = curve.points()[index].at.x;
        match (curve.points()[..index].last(), curve.points().get(index + 1)) {
            (Some(before), Some(after)) => [(before.at.x + GAP).min(own), (after.at.x - GAP).max(own)],
            _ => [own; 2],
        }
    }

    fn to_plot(&self, point: DVec2) -> DVec2 {
        self.viewport().to_screen(point * PLOT)
    }

    fn to_curve(&self, screen: DVec2) -> DVec2 {
        self.viewport().to_content(screen) / PLOT
    }

    /// With room for an overshoot either way.
    pub(crate) fn curve_bounds(&self) -> Option<Rect> {
        let controls = Vec::from_iter(self.staged_curve().segments().flatten());
        Rect::around(controls.into_iter().chain([dvec2(-0.03, -0.25), dvec2(1.0, 1.25)]).map(|point| point * PLOT))
    }

    pub fn plot(&self) -> Plot {
        let (curve, selected) = (self.staged_curve(), self.selected_point());
        let points = curve.points();
        let shown = (0..points.len()).filter(|index| points.len() <= FEW_POINTS || selected == Some(*index));
        let handle = |(point, side): (usize, usize)| {
            let (own, neighbour) = (points[point], points.get((point + 2 * side).checked_sub(1)?)?);
            let is_offer = own.handles[side] == DVec2::ZERO;
            let offset = if is_offer { (neighbour.at - own.at) / 4.0 } else { own.handles[side] };
            Some(PlotHandle { from: self.to_plot(own.at), at: self.to_plot(own.at + offset), is_offer, point, side })
        };
        Plot {
            square: Rect::between(self.to_plot(DVec2::ZERO), self.to_plot(DVec2::ONE)),
            segments: curve.segments().map(|controls| controls.map(|control| self.to_plot(control))).collect(),
            points: points
                .iter()
                .enumerate()
                .map(|(index, point)| (self.to_plot(point.at), selected == Some(index)))
                .collect(),
            handles: shown.flat_map(|point| [(point, 0), (point, 1)]).filter_map(handle).collect(),
        }
    }

    /// The nearest point or handle within reach: the point's index, and the side of a handle.
    fn grip_under(&self, at: DVec2) -> Option<(usize, Option<usize>)> {
        let plot = self.plot();
        let points = plot.points.iter().enumerate().map(|(index, (point, _))| (point.distance(at), (index, None)));
        let handles = plot.handles.iter().map(|handle| (handle.at.distance(at), (handle.point, Some(handle.side))));
        let near = points.chain(handles).filter(|(distance, _)| *distance <= REACH_PIXELS);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, grip)| grip)
    }

    pub(crate) fn press_curve(&mut self, pointer: &Pointer) {
        let (grip, points) = (self.grip_under(pointer.stage), self.staged_curve().points().to_vec());
        self.select_point(grip.map(|(index, _)| index));
        match grip {
            Some((index, _)) if pointer.button == Button::Secondary => {
                let with = |handles| {
                    let mut points = points.clone();
                    points[index].handles = handles;
                    Command::perform(self.reshape_curve(points))
                };
                let items = vec![
                    item("Smooth", icons::LuSpline, with(smooth_handles(&points, index))),
                    item("Remove handles", icons::LuMinus, with([DVec2::ZERO; 2])),
                    item("Remove", icons::LuTrash2, Command::Remove),
                ];
                self.open_popup("Point", pointer.window, false, items);
            }
            Some((index, side)) => {
                let grabbed = self.to_curve(pointer.stage) - points[index].at;
                self.begin(pointer, DragPoint { room: self.point_room(index), points, index, side, grabbed });
            }
            None if pointer.button == Button::Primary => self.begin_pan(pointer, None),
            None => {}
        }
    }

    /// Adds a point; on a point, gives it handles or takes them away; on a handle, takes that away.
    pub fn double_click_curve(&mut self, pointer: &Pointer) {
        let (curve, mut at) = (self.staged_curve(), rounded(self.to_curve(pointer.stage), pointer.shift));
        let index = curve.points().partition_point(|point| point.at.x < at.x);
        let has_room = (GAP..=1.0 - GAP).contains(&at.x)
            && curve.points().len() < Curve::MAX_POINTS
            && curve.points().iter().all(|point| (point.at.x - at.x).abs() > GAP / 2.0);
        match self.grip_under(pointer.stage) {
            Some((index, None)) => self.change_points(|points| {
                let is_corner = points[index].handles == [DVec2::ZERO; 2];
                points[index].handles = if is_corner { smooth_handles(points, index) } else { [DVec2::ZERO; 2] };
            }),
            Some((index, Some(side))) if curve.points()[index].handles[side] != DVec2::ZERO => {
                self.change_points(|points| points[index].handles[side] = DVec2::ZERO)
            }
            _ if has_room => {
                if self.to_plot(at.with_y(curve.at(at.x))).distance(pointer.stage) <= REACH_PIXELS {
                    at = rounded(at.with_y(curve.at(at.x)), false);
                }
                self.change_points(|points| {
                    let is_bent =
                        points[index - 1].handles[1] != DVec2::ZERO || points[index].handles[0] != DVec2::ZERO;
                    points.insert(index, CurvePoint::corner(at));
                    points[index].handles = if is_bent { smooth_handles(points, index) } else { [DVec2::ZERO; 2] };
                });
                self.select_point(Some(index));
            }
            _ => {}
        }
    }

    pub(crate) fn check_point_removal(&self, index: usize) -> Result<()> {
        require(index > 0 && index + 1 < self.staged_curve().points().len(), "The first and the last point stay.")
    }

    pub(crate) fn remove_point(&mut self) {
        if let Some(index) = self.selected_point() {
            self.change_points(|points| points.drain(index..=index).for_each(drop));
            self.select_point(None);
        }
    }

    /// By a hundredth for each step.
    pub(crate) fn nudge_point(&mut self, steps: DVec2) {
        let Some(index) = self.selected_point() else { return };
        let [least, most] = self.point_room(index);
        self.change_points(|points| {
            let to = rounded(points[index].at + steps * dvec2(0.01, -0.01), false);
            points[index].at = to.with_x(to.x.clamp(least, most));
        });
    }

    pub fn use_preset(&mut self, curve: &Curve) {
        self.perform(self.reshape_curve(curve.points().to_vec()));
        self.select_point(None);
        self.curves.pass_ms = 0.0;
    }

    pub fn is_curve_playing(&self) -> bool {
        self.curve_asset().is_some() && !self.curves.is_paused
    }

    pub fn toggle_curve_motion(&mut self) {
        (self.curves.is_paused, self.curves.last_ms) = (!self.curves.is_paused, None);
    }

    pub(crate) fn advance_curve(&mut self, now_ms: f64) {
        if self.is_curve_playing() {
            let passed = now_ms - self.curves.last_ms.replace(now_ms).unwrap_or(now_ms);
            self.curves.pass_ms = (self.curves.pass_ms + passed).rem_euclid(PASS_MS[0] + PASS_MS[1]);
        }
    }

    /// The preview's t and value, and where that is on the stage.
    pub fn curve_motion(&self) -> (DVec2, DVec2) {
        let t = (self.curves.pass_ms / PASS_MS[0]).min(1.0);
        let point = dvec2(t, self.staged_curve().at(t));
        (point, self.to_plot(point))
    }
}

struct DragPoint {
    points: Vec<CurvePoint>,
    index: usize,
    side: Option<usize>,
    room: [f64; 2],
    /// From the point to the pointer.
    grabbed: DVec2,
}

impl Gesture for DragPoint {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let (mut points, to) = (self.points.clone(), editor.to_curve(pointer.stage));
        let point = &mut points[self.index];
        if let Some(side) = self.side {
            let [before, after] = point.handles.map(DVec2::normalize_or_zero);
            let mut handle = rounded(to - point.at, pointer.shift);
            handle.x = if side == 0 { handle.x.min(0.0) } else { handle.x.max(0.0) };
            point.handles[side] = handle;
            // Handles that were in line stay so, unless Ctrl breaks them.
            if before.dot(after) < -0.999 && !pointer.ctrl && handle != DVec2::ZERO {
                point.handles[1 - side] = rounded(-handle.normalize() * point.handles[1 - side].length(), false);
            }
        } else {
            let to = rounded(to - self.grabbed, pointer.shift);
            point.at = to.with_x(to.x.clamp(self.room[0], self.room[1]));
            let words = format!("t {}, value {}", words::number(point.at.x), words::number(point.at.y));
            editor.feedback.label = Some((pointer.window, words));
        }
        editor.preview(Ok(editor.reshape_curve(points)));
    }
}
