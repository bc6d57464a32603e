use super::layout::{LABEL_WIDTH, Line, RULER_HEIGHT};
use super::{CopiedKeys, TimelineCommand};
use crate::input::Gesture;
use crate::{Button, Editor, Pointer, words};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Edit, Id};
use std::collections::{BTreeMap, BTreeSet};

const KEY_REACH_PIXELS: f64 = 9.0;
const DIVIDER_REACH_PIXELS: f64 = 4.0;
const SCROLLBAR_PIXELS: f64 = 10.0;
/// The grip that sets the length stands beside the last frame, which is for scrubbing.
const END_GRIP_PIXELS: std::ops::Range<f64> = 7.0..19.0;

impl Editor {
    fn key_under(&self, point: DVec2) -> Option<Id> {
        let Some(Line::Row(row)) = self.line_at(point).filter(|_| point.x >= LABEL_WIDTH) else { return None };
        let (frame, reach) = (self.to_cell(point).x, KEY_REACH_PIXELS / self.timeline_view().pixels_per_frame);
        let keys =
            self.project.timeline_row(&row)?.1.keys.values().map(|key| ((f64::from(key.frame) - frame).abs(), &key.id));
        keys.filter(|(distance, _)| *distance <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id.clone())
    }

    fn cell_under(&self, point: DVec2) -> Option<(Id, u32)> {
        let Some(Line::Row(row)) = self.line_at(point).filter(|_| point.x >= LABEL_WIDTH) else { return None };
        Some((row, self.frame_at(point)))
    }

    pub(crate) fn press_timeline(&mut self, pointer: &Pointer) {
        let (at, cells, top) = (pointer.stage, self.cells(), self.timeline_top());
        let is_panning = pointer.button == Button::Middle || pointer.button == Button::Primary && self.space_held;
        self.timelines.is_space_a_tap = false;
        match (self.key_under(at), self.line_at(at)) {
            _ if is_panning && at.y < top => self.begin_pan(pointer, None),
            _ if is_panning => self.begin(pointer, Scroll::new(self, at, DVec2::NEG_ONE)),
            _ if pointer.button == Button::Secondary && at.y < cells.min.y => {}
            (key, line) if pointer.button == Button::Secondary => {
                let label = line
                    .filter(|_| at.x < LABEL_WIDTH)
                    .and_then(|line| if let Line::Row(id) = line { Some(id) } else { None });
                let cell = self.cell_under(at).filter(|_| key.is_none());
                match key.or(label) {
                    Some(id) if self.selection.contains(&id) => {}
                    clicked => self.select(clicked),
                }
                self.open_key_menu(cell, pointer.window);
            }
            _ if (at.y - top).abs() <= DIVIDER_REACH_PIXELS => self.begin(pointer, Split { grabbed: at.y - top }),
            _ if at.y < top => self.press_preview(pointer),
            _ if at.y < cells.min.y - RULER_HEIGHT || at.y < cells.min.y && at.x < LABEL_WIDTH => {}
            _ if at.y < cells.min.y => self.press_ruler(pointer),
            _ if at.x > cells.max.x - SCROLLBAR_PIXELS && self.sheet_height() > cells.size().y => {
                self.begin(pointer, Scroll::new(self, at, dvec2(0.0, self.sheet_height() / cells.size().y)))
            }
            (Some(key), _) => self.press_key(key, pointer),
            (_, Some(Line::Row(row))) if at.x < LABEL_WIDTH => self.select([row]),
            _ => {
                let kept = if pointer.ctrl || pointer.shift { self.selected_keys() } else { BTreeSet::new() };
                self.select(kept.clone());
                self.begin(pointer, BandKeys { start: self.to_cell(at), kept });
            }
        }
    }

    fn selected_keys(&self) -> BTreeSet<Id> {
        self.selection.iter().filter(|id| self.project.keyframe(id).is_some()).cloned().collect()
    }

    fn press_ruler(&mut self, pointer: &Pointer) {
        let past_end = pointer.stage.x - self.from_cell(DVec2::X * self.clip().length).x;
        let frame = self.frame_at(pointer.stage).into();
        let stretches = END_GRIP_PIXELS.contains(&past_end).then_some(past_end);
        if stretches.is_none() {
            self.move_playhead(frame);
        }
        self.begin(pointer, DragRuler { frame, stretches });
    }

    fn press_key(&mut self, key: Id, pointer: &Pointer) {
        let (was_selected, adds) = (self.selection.contains(&key), pointer.ctrl || pointer.shift);
        let before = self.selected_keys();
        if !was_selected {
            self.select(before.iter().filter(|_| pointer.shift).cloned().chain([key.clone()]));
        }
        let keys = self.copy_keys();
        let copies = pointer.ctrl.then(|| self.ids_for_copies(&keys));
        let toggled = adds.then(|| before.symmetric_difference(&[key.clone()].into()).cloned().collect());
        self.begin(pointer, MoveKeys { keys, key, grabbed: self.to_cell(pointer.stage).x, copies, toggled });
    }

    pub fn double_click_timeline(&mut self, pointer: &Pointer) {
        match (self.key_under(pointer.stage), self.cell_under(pointer.stage)) {
            _ if pointer.ctrl || pointer.shift => {}
            (Some(_), _) => self.effects.push(crate::Effect::Focus(crate::inspector::Field::Property("value".into()))),
            (_, Some((row, frame))) => self.run_command(TimelineCommand::SetKey(row, Some(frame)).into()),
            _ => {}
        }
    }

    /// A gesture that leaves the cells at a side pulls more of the timeline into view.
    fn scroll_toward(&mut self, pointer: &Pointer) {
        let cells = self.cells();
        let beyond = pointer.stage.x - pointer.stage.x.clamp(cells.min.x, cells.max.x);
        self.scroll_timeline_to(self.timeline_scroll() + DVec2::X * beyond.clamp(-12.0, 12.0));
    }
}

struct Scroll {
    grabbed: DVec2,
    from: DVec2,
    /// Pixels scrolled for each that the pointer moves.
    rate: DVec2,
}

impl Scroll {
    fn new(editor: &Editor, grabbed: DVec2, rate: DVec2) -> Self {
        Self { grabbed, from: editor.timeline_scroll(), rate }
    }
}

impl Gesture for Scroll {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.feedback.is_panning = self.rate.x != 0.0;
        editor.scroll_timeline_to(self.from + (pointer.stage - self.grabbed) * self.rate);
    }
}

struct Split {
    grabbed: f64,
}

impl Gesture for Split {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let (before, viewport) = (editor.timeline_top(), editor.viewport());
        editor.timelines.split = ((pointer.stage.y - self.grabbed) / editor.stage_size.y).clamp(0.05, 1.0);
        let centre = viewport.centre + DVec2::Y * (before - editor.timeline_top()) / 2.0 / viewport.zoom;
        editor.set_viewport(crate::Viewport { centre, ..viewport });
    }
}

struct DragRuler {
    frame: f64,
    /// How far past the end its grip was taken, if it was.
    stretches: Option<f64>,
}

impl Gesture for DragRuler {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.scroll_toward(pointer);
        let frame = editor.frame_at(pointer.stage - DVec2::X * self.stretches.unwrap_or_default());
        match editor.animation().filter(|_| self.stretches.is_some()) {
            Some(animation) => {
                editor.preview(Ok(Edit::set(&animation.id, "length", f64::from(frame.max(1)))));
                editor.feedback.label = Some((pointer.window, words::count(frame.max(1) as usize, "frame")));
            }
            None => editor.move_playhead(frame.into()),
        }
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.move_playhead(self.frame);
    }
}

struct MoveKeys {
    keys: CopiedKeys,
    /// The one under the pointer.
    key: Id,
    grabbed: f64,
    copies: Option<BTreeMap<Id, Id>>,
    /// The selection after a click with Ctrl or Shift.
    toggled: Option<BTreeSet<Id>>,
}

impl Gesture for MoveKeys {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.cancel();
        editor.scroll_toward(pointer);
        let offset = self.keys.bounded(editor.to_cell(pointer.stage).x - self.grabbed);
        let frame = editor.project.keyframe(&self.key).map_or(0, |key| key.frame.saturating_add_signed(offset));
        editor.feedback.label = Some((pointer.window, format!("Frame {frame}")));
        editor.preview(Ok(Edit::batch(
            (offset != 0).then(|| editor.shift_keys(&self.keys, offset, self.copies.as_ref())),
        )));
    }

    fn drop(&mut self, editor: &mut Editor, _: &Pointer) {
        if let Some(copies) = self.copies.take().filter(|_| editor.is_previewing()) {
            editor.select(copies.into_values());
        }
    }

    fn click(&mut self, editor: &mut Editor) {
        if let Some(toggled) = self.toggled.take() {
            return editor.select(toggled);
        }
        editor.select([self.key.clone()]);
        editor.move_playhead(editor.project.keyframe(&self.key).map_or(0.0, |key| key.frame.into()));
    }
}

struct BandKeys {
    /// As a cell, so that it stays with the keys while they scroll.
    start: DVec2,
    kept: BTreeSet<Id>,
}

impl Gesture for BandKeys {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.scroll_toward(pointer);
        let (cells, band) = (editor.cells(), Rect::between(self.start, editor.to_cell(pointer.stage)));
        let [min, max] = [band.min, band.max].map(|corner| editor.from_cell(corner).clamp(cells.min, cells.max));
        editor.feedback.band = Some(Rect { min, max });
        let reach = dvec2(4.0 / editor.timeline_view().pixels_per_frame, 0.2);
        let (band, mut inside) = (Rect { min: band.min - reach, max: band.max + reach }, self.kept.clone());
        for (index, line) in editor.lines().into_iter().enumerate() {
            let Line::Row(row) = line else { continue };
            let keys = editor.project.timeline_row(&row).into_iter().flat_map(|(_, row)| row.keys.values());
            inside.extend(
                keys.filter(|key| band.contains(dvec2(key.frame.into(), index as f64 + 0.5))).map(|key| key.id.clone()),
            );
        }
        editor.select(inside);
    }
}
