//! The Texture tab: an image and its frames, in image pixels.

use crate::command::require;
use crate::gizmo::{Gizmo, Sides};
use crate::input::Gesture;
use crate::menus::item;
use crate::overlay::{Overlay, Pen, SYMBOL_HEIGHT, Symbol};
use crate::{Button, Command, Dialog, Editor, Pointer, icons, words};
use pinwheel_draw::{DrawList, Item, Look};
use pinwheel_geometry::{DVec2, Pose, Rect, dvec2};
use pinwheel_model::types::{frame, placeable};
use pinwheel_model::{Bag, Edit, Frame, Id, Result};
use std::sync::Arc;

const CHECKER_PIXELS: f64 = 16.0;
const MAX_SLICES: f64 = 4096.0;
const FRAME_PEN: Pen = Pen::Outline { color: 0xe8ecf4, dashed: false };

/// A regular grid of frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slicing {
    /// Columns and rows.
    pub count: DVec2,
    pub offset: DVec2,
    pub spacing: DVec2,
}

impl Slicing {
    /// Row by row.
    pub fn cells(&self, image: DVec2) -> Result<Vec<Rect>> {
        let whole = |vector: DVec2, least: f64| vector.fract() == DVec2::ZERO && vector.min_element() >= least;
        require(
            whole(self.count, 1.0) && whole(self.offset, 0.0) && whole(self.spacing, 0.0),
            "Use whole numbers, and at least one column and one row.",
        )?;
        require(self.count.element_product() <= MAX_SLICES, &format!("One cut makes at most {MAX_SLICES} frames."))?;
        let size = ((image - self.offset - self.spacing * (self.count - 1.0)) / self.count).floor();
        require(size.min_element() >= 1.0, "That many frames do not fit in the image.")?;
        let cell = |index: usize| dvec2(index as f64 % self.count.x, (index as f64 / self.count.x).floor());
        Ok((0..self.count.element_product() as usize)
            .map(|index| Rect::new(self.offset + cell(index) * (size + self.spacing), size))
            .collect())
    }
}

pub(crate) fn rect_of(frame: &Frame) -> Rect {
    let values = frame.values();
    Rect::new(placeable::pair(&values, frame::ORIGIN), placeable::pair(&values, frame::SIZE))
}

fn properties(rect: Rect) -> Bag {
    [("x", rect.min.x), ("y", rect.min.y), ("width", rect.size().x), ("height", rect.size().y)]
        .map(|(key, value)| (key.to_owned(), value.into()))
        .into()
}

fn reshape(id: &Id, rect: Rect) -> Edit {
    Edit::batch(properties(rect).into_iter().map(|(key, value)| Edit::set(id, &key, value)))
}

impl Editor {
    pub(crate) fn texture_bounds(&self) -> Option<Rect> {
        Some(Rect::new(DVec2::ZERO, self.picture_size(&self.staged_asset()?.id)?))
    }

    fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.staged_asset().into_iter().flat_map(|texture| texture.frames.values())
    }

    fn frame_gizmo(&self) -> Option<(Gizmo, &Frame)> {
        let frame = self.frames().find(|frame| self.selection.len() == 1 && self.selection.contains(&frame.id))?;
        Some((Gizmo { rect: rect_of(frame), pose: Pose::IDENTITY }, frame))
    }

    pub(crate) fn texture_picture(&self) -> DrawList {
        let mut list = DrawList { background: 0x14161c, ..DrawList::default() };
        let (Some(texture), Some(image)) = (self.staged_asset(), self.texture_bounds()) else { return list };
        let (viewport, plain) = (self.viewport(), Arc::<Look>::default());
        let (side, visible) = (CHECKER_PIXELS / viewport.zoom, viewport.visible());
        let [first, last] = [visible.min.max(image.min), visible.max.min(image.max)]
            .map(|corner| (corner / side).floor().to_array().map(|axis| axis as i64));
        let squares = (first[1]..=last[1])
            .flat_map(|y| (first[0]..=last[0]).map(move |x| (x, y)))
            .filter(|(x, y)| (x + y) % 2 == 0);
        let squares = squares
            .map(|(x, y)| dvec2(x as f64, y as f64) * side)
            .map(|min| Rect { min, max: (min + side).min(image.max) });
        list.items.push(Item::covering(image, 0x2a2e38, 1.0, plain.clone()));
        list.items.extend(squares.map(|square| Item::covering(square, 0x343945, 1.0, plain.clone())));
        // Frames are cut by the pixel, so pixels stay hard when magnified, whatever the filter.
        let look = Look { nearest: viewport.zoom > 1.0, ..Look::of_picture(&self.project, &texture.id) };
        list.items.push(Item::covering(image, 0xffffff, 1.0, look.into()));
        list
    }

    pub(crate) fn texture_overlay(&self) -> Overlay {
        let (viewport, mut overlay) = (self.viewport(), Overlay::default());
        let on_screen = |rect: Rect| Rect::between(viewport.to_screen(rect.min), viewport.to_screen(rect.max));
        for frame in self.frames() {
            let pen = if self.selection.contains(&frame.id) { Pen::Selected } else { FRAME_PEN };
            overlay.outline(on_screen(rect_of(frame)).corners(), pen);
            overlay.symbols.extend(self.frame_label(frame, on_screen(rect_of(frame))));
        }
        let slicing = self.slicing.filter(|_| matches!(self.dialog, Some(Dialog::Slice(_))));
        let cells = slicing.zip(self.texture_bounds()).and_then(|(slicing, image)| slicing.cells(image.size()).ok());
        for cell in cells.unwrap_or_default() {
            overlay.outline(on_screen(cell).corners(), Pen::Selected);
        }
        if let Some((gizmo, frame)) = self.frame_gizmo() {
            overlay.handles = gizmo.shown_handles(&viewport);
            let (values, Rect { min, max }) = (frame.values(), gizmo.rect);
            for side in (0..4).filter(|side| values[frame::BORDERS + side].number() > 0.0) {
                let (axis, border, mut ends) = (side % 2, values[frame::BORDERS + side].number(), [min, max]);
                ends.iter_mut()
                    .for_each(|end| end[axis] = if side < 2 { min[axis] + border } else { max[axis] - border });
                overlay.line(ends.map(|end| viewport.to_screen(end)), Pen::Outline { color: 0x4ade80, dashed: true });
            }
        }
        overlay
    }

    /// In the frame's corner, unless it would hide much of the frame.
    fn frame_label(&self, frame: &Frame, on_screen: Rect) -> Option<Symbol> {
        const INSET: f64 = 6.0;
        let is_in_view = on_screen.overlaps(&Rect::new(DVec2::ZERO, self.stage_size));
        let (label, size) =
            (is_in_view && on_screen.size().y >= 4.0 * SYMBOL_HEIGHT).then(|| self.symbol_label(&frame.name))?;
        (size.x + 2.0 * INSET <= on_screen.size().x).then(|| Symbol {
            id: frame.id.clone(),
            rect: Rect::new((on_screen.min + INSET).round(), size),
            icon: icons::LuFrame,
            label,
            is_selected: self.selection.contains(&frame.id),
        })
    }

    pub(crate) fn press_texture(&mut self, pointer: &Pointer) {
        let (Some(texture), Some(image)) =
            (self.staged_asset().map(|texture| texture.id.clone()), self.texture_bounds())
        else {
            return;
        };
        let (viewport, point) = (self.viewport(), self.viewport().to_content(pointer.stage));
        let hit = self.frames().filter(|frame| rect_of(frame).contains(point)).last().map(|frame| frame.id.clone());
        let handle = self.frame_gizmo().and_then(|(gizmo, frame)| {
            Some(ResizeFrame { sides: gizmo.handle_at(pointer.stage, &viewport)?, gizmo, id: frame.id.clone(), image })
        });
        match (handle, hit) {
            (_, hit) if pointer.button == Button::Secondary => self.open_texture_menu(texture, hit, pointer.window),
            (Some(resize), _) => self.begin(pointer, resize),
            (_, hit) if pointer.shift => self.begin_pan(pointer, hit),
            (_, Some(id)) if pointer.ctrl => self.toggle_selected(&id),
            (_, Some(id)) => {
                if !self.selection.contains(&id) {
                    self.select([id]);
                }
                let frames = self
                    .frames()
                    .filter(|frame| self.selection.contains(&frame.id))
                    .map(|frame| (frame.id.clone(), rect_of(frame)))
                    .collect();
                self.begin(pointer, MoveFrames { frames, grabbed: point, image });
            }
            (_, None) => {
                self.select([texture.clone()]);
                let (id, name) = (self.ids.fresh(), self.frame_names(1).concat());
                self.begin(pointer, CutFrame { texture, id, name, start: point, image });
            }
        }
    }

    fn open_texture_menu(&mut self, texture: Id, frame: Option<Id>, at: DVec2) {
        let items = match frame {
            Some(frame) => {
                if !self.selection.contains(&frame) {
                    self.select([frame.clone()]);
                }
                vec![
                    item("Create sprite from frame", icons::LuGhost, Command::SpriteFromPicture(frame)),
                    item("Remove", icons::LuTrash2, Command::Remove),
                ]
            }
            None => vec![item("Slice…", icons::LuGrid3x3, Command::Show(Dialog::Slice(texture)))],
        };
        self.open_popup("Frame", at, false, items);
    }

    fn frame_names(&self, count: usize) -> Vec<String> {
        let taken: std::collections::BTreeSet<_> = self.frames().map(|frame| &*frame.name).collect();
        (1..)
            .map(|number| format!("Frame {number}"))
            .filter(|name| !taken.contains(name.as_str()))
            .take(count)
            .collect()
    }

    /// What the Slice dialog says under its fields.
    pub fn describe_slicing(&self, texture: &Id, slicing: Slicing) -> Result<String> {
        let cells = slicing.cells(self.picture_size(texture).unwrap_or_default())?;
        Ok(format!("{} of {} × {} pixels", words::count(cells.len(), "frame"), cells[0].size().x, cells[0].size().y))
    }

    pub fn plan_slices(&mut self, texture: &Id, slicing: Slicing) -> Result<Edit> {
        let cells = slicing.cells(self.picture_size(texture).unwrap_or_default())?;
        let names = self.frame_names(cells.len());
        let frames = cells.into_iter().zip(names);
        Ok(Edit::batch(frames.map(|(cell, name)| Edit::AddFrame {
            texture: texture.clone(),
            id: self.ids.fresh(),
            name: name.into(),
            properties: properties(cell),
            index: None,
        })))
    }
}

struct CutFrame {
    texture: Id,
    id: Id,
    name: String,
    start: DVec2,
    image: Rect,
}

impl Gesture for CutFrame {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let [from, to] = [self.start, editor.viewport().to_content(pointer.stage)]
            .map(|point| point.round().clamp(self.image.min, self.image.max));
        let rect = Rect::between(from, to);
        let add = Edit::AddFrame {
            texture: self.texture.clone(),
            id: self.id.clone(),
            name: self.name.as_str().into(),
            properties: properties(rect),
            index: None,
        };
        editor.preview(Ok(Edit::batch((rect.size().min_element() >= 1.0).then_some(add))));
    }

    fn drop(&mut self, editor: &mut Editor, _: &Pointer) {
        if editor.project.place(&self.id).is_some() {
            editor.select([self.id.clone()]);
        }
    }
}

struct MoveFrames {
    frames: Vec<(Id, Rect)>,
    grabbed: DVec2,
    image: Rect,
}

impl Gesture for MoveFrames {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let all = Rect::around(self.frames.iter().flat_map(|(_, rect)| rect.corners())).unwrap_or_default();
        let offset = (editor.viewport().to_content(pointer.stage) - self.grabbed)
            .round()
            .min(self.image.max - all.max)
            .max(-all.min);
        editor.preview(Ok(Edit::batch(
            self.frames.iter().map(|(id, rect)| reshape(id, Rect::new(rect.min + offset, rect.size()))),
        )));
    }
}

struct ResizeFrame {
    id: Id,
    gizmo: Gizmo,
    sides: Sides,
    image: Rect,
}

impl Gesture for ResizeFrame {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let point = editor.viewport().to_content(pointer.stage).clamp(self.image.min, self.image.max);
        editor.preview(Ok(reshape(&self.id, self.gizmo.resized(self.sides, point))));
    }
}
