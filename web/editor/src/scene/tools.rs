use super::objects::Mover;
use crate::gizmo::{Gizmo, Sides};
use crate::input::Gesture;
use crate::{Button, Editor, Pointer};
use pinwheel_draw::Item;
use pinwheel_geometry::{DVec2, Pose, Rect, clip_convex, degrees_of, wrap_degrees};
use pinwheel_model::{Edit, Id, ResolvedObject};

pub(super) const ROTATION_STEP_DEGREES: f64 = 15.0;

impl Editor {
    pub(super) fn sole_object(&self) -> Option<ResolvedObject> {
        self.stage().get(self.selection.first().filter(|_| self.selection.len() == 1)?).cloned()
    }

    /// For the one selected object, if it can be turned; with whether it has a size to set too.
    pub(super) fn gizmo(&self) -> Option<(Gizmo, ResolvedObject, bool)> {
        let object = self.sole_object()?;
        if let Some(gizmo) = self.knob_only(&object) {
            return Some((gizmo?, object, false));
        }
        let shape = object.asset_type.shape.filter(|shape| shape.resizable)?;
        Some((Gizmo { rect: (shape.rect)(&object.values), pose: object.world }, object, true))
    }

    /// Symbols, then drawn objects, topmost first.
    fn hits(&self, screen: DVec2) -> Vec<Id> {
        let symbols =
            self.symbols().into_iter().rev().filter(|symbol| symbol.rect.contains(screen)).map(|symbol| symbol.id);
        symbols.chain(self.drawn_at(self.viewport().to_content(screen))).collect()
    }

    pub(crate) fn press_scene(&mut self, pointer: &Pointer) {
        let (viewport, hits) = (self.viewport(), self.hits(pointer.stage));
        let (point, selected) =
            (viewport.to_content(pointer.stage), hits.iter().position(|id| self.selection.contains(id)));
        if self.press_grip(pointer) {
            return;
        }
        if pointer.button == Button::Secondary {
            return self.open_object_menu(hits.get(selected.unwrap_or(0)), pointer.window);
        }
        if let Some((gizmo, object, has_size)) = self.gizmo() {
            let parent = self.stage().scene.parent_pose(&object);
            if gizmo.is_on_knob(pointer.stage, &viewport) {
                return self.begin(pointer, Rotate { grabbed: point, object, parent });
            }
            if let Some(sides) = gizmo.handle_at(pointer.stage, &viewport).filter(|_| has_size) {
                return self.begin(pointer, Resize { gizmo, sides, object, parent });
            }
        }
        if pointer.shift {
            return self.begin_pan(pointer, hits.into_iter().next());
        }
        let Some(top) = hits.first() else { return self.begin_band(pointer, Self::objects_within) };
        if pointer.ctrl {
            return self.toggle_selected(top);
        }
        // Dragging what a selected placement or parent shows moves the whole selection, not the piece.
        let stage = self.stage();
        let lineage = std::iter::successors(stage.get(top), |object| {
            Some(&stage.scene.objects[object.parent.filter(|_| object.is_container_content)?])
        });
        let selected_placement = lineage.skip(1).find(|above| self.selection.contains(&above.id));
        let (grabbed, on_click) = match (selected, selected_placement) {
            (Some(at), _) if self.selection.len() == 1 => (&hits[at], &hits[(at + 1) % hits.len()]),
            (Some(at), _) => (&hits[at], &hits[at]),
            (None, Some(placement)) => (&placement.id, top),
            (None, None) => {
                self.select_and_reveal(vec![top.clone()]);
                (top, top)
            }
        };
        let anchor = stage.get(grabbed).map_or(point, |object| object.world.position);
        self.begin(pointer, MoveObjects { movers: self.movers(), grabbed: point, anchor, on_click: on_click.clone() });
    }

    /// Content stands for its placement, so that a band's catch can be moved, copied and removed as a whole.
    fn objects_within(&self, band: Rect) -> Vec<Id> {
        let (stage, viewport) = (self.stage(), self.viewport());
        let touches = |item: &&Item| {
            let Some(corners) = self.world_corners(&stage, item.id as usize) else { return false };
            Rect::around(corners).is_some_and(|bounds| bounds.overlaps(&band)) && {
                let shown = item.clip_polygon().map_or_else(|| corners.into(), |clip| clip_convex(&corners, &clip));
                !clip_convex(&shown, &band.corners()).is_empty()
            }
        };
        let drawn = stage.list.items.iter().filter(touches).map(|item| item.id as usize);
        let on_screen = Rect::between(viewport.to_screen(band.min), viewport.to_screen(band.max));
        let symbols = self
            .symbols()
            .into_iter()
            .filter(|symbol| symbol.rect.overlaps(&on_screen))
            .filter_map(|symbol| stage.index_of(&symbol.id));
        let stored = |index: usize| {
            std::iter::successors(stage.scene.objects.get(index), |object| stage.scene.objects.get(object.parent?))
                .find(|object| !object.is_container_content)
        };
        drawn.chain(symbols).filter_map(stored).map(|object| object.id.clone()).collect()
    }
}

struct MoveObjects {
    movers: Vec<Mover>,
    grabbed: DVec2,
    /// Where the object under the pointer was; this is the one that lands on the grid.
    anchor: DVec2,
    on_click: Id,
}

impl Gesture for MoveObjects {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let offset =
            editor.snapped(self.anchor + editor.viewport().to_content(pointer.stage) - self.grabbed) - self.anchor;
        editor.preview(Ok(Edit::batch(self.movers.iter().map(|mover| mover.edit(offset)))));
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.select_and_reveal(vec![self.on_click.clone()]);
    }
}

struct Resize {
    gizmo: Gizmo,
    sides: Sides,
    object: ResolvedObject,
    parent: Pose,
}

impl Gesture for Resize {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let (Gizmo { rect: before, pose }, id) = (self.gizmo, &self.object.id);
        let point = editor.viewport().to_content(pointer.stage);
        let after = self.gizmo.resized(self.sides, if editor.snaps() { editor.snapped(point) } else { point });
        let anchor = DVec2::select(before.size().cmpgt(DVec2::ZERO), -before.min / before.size(), DVec2::splat(0.5));
        let position = self.parent.local_point(pose.point(after.min + anchor * after.size()));
        let sizes = [(0, "width"), (1, "height")].into_iter().filter(|(axis, _)| self.sides[*axis] != 0.0);
        let sizes = sizes.map(|(axis, key)| Edit::set(id, key, after.size()[axis].round()));
        editor.preview(Ok(Edit::batch(sizes.chain([Edit::move_to(id, position)]))));
    }
}

struct Rotate {
    grabbed: DVec2,
    object: ResolvedObject,
    parent: Pose,
}

impl Gesture for Rotate {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let bearing = |point: DVec2| degrees_of(self.parent.local_vector(point - self.object.world.position));
        let turned = bearing(editor.viewport().to_content(pointer.stage)) - bearing(self.grabbed);
        let step = if pointer.shift { ROTATION_STEP_DEGREES } else { 1.0 };
        let rotation = self.object.transform().map_or(0.0, |transform| transform.rotation) + turned;
        editor.preview(Ok(Edit::set(&self.object.id, "rotation", wrap_degrees((rotation / step).round() * step))));
    }
}
